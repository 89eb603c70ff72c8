//! A request's path, query and body, merged into one object and read as the CLI reads a file.

use axum::RequestExt;
use axum::extract::{Path, Query, Request};
use axum::http::Method;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use spotter_core::fault::{Fault, Faults};
use spotter_core::text;
use spotter_formats::{Source, json};

use super::route::Terms;
use crate::server::{Failure, body};

type Pairs = Vec<(String, String)>;

pub struct Input {
    path: Pairs,
    query: Pairs,
    body: Option<Source>,
}

/// Whether a route of this method has its fields in a body, and not in the query.
pub fn has_body(method: &Method) -> bool {
    [Method::POST, Method::PUT, Method::PATCH].contains(method)
}

impl Input {
    pub async fn read(mut request: Request, terms: Terms) -> Result<Self, Failure> {
        let garbled = || Fault::new("invalid_url", "the address is not valid UTF-8");
        let Path(path): Path<Pairs> = request.extract_parts().await.map_err(|_| garbled())?;
        let path = path.into_iter().map(|(name, value)| (terms.field(&name).to_owned(), value));
        let Query(query) = Query::try_from_uri(request.uri()).map_err(|_| garbled())?;
        let body = if has_body(request.method()) {
            Some(Source::new(
                "request body",
                body::read(request.into_body(), terms.body_limit).await?,
            )?)
        } else {
            None
        };
        Ok(Self { path: path.collect(), query, body })
    }

    pub fn decode<T: DeserializeOwned>(self) -> Result<T, Faults> {
        let Some(body) = self.body else {
            return json::decode_cells(&with_path(query_fields(self.query), self.path)?);
        };
        if let Some((name, _)) = self.query.first() {
            let message = format!("{} belongs in the body, not the query", text::quoted(name));
            return Err(Fault::new("unknown_field", message).into());
        }
        json::decode(&with_path(body_fields(&body)?, self.path)?)
    }
}

/// A name that is repeated makes a list.
fn query_fields(query: Pairs) -> Map<String, Value> {
    let mut fields = Map::new();
    for (name, value) in query {
        match fields.entry(name).or_insert(Value::Null) {
            first @ Value::Null => *first = value.into(),
            Value::Array(values) => values.push(value.into()),
            second => *second = vec![second.take(), value.into()].into(),
        }
    }
    fields
}

fn body_fields(body: &Source) -> Result<Map<String, Value>, Fault> {
    if body.bytes().is_empty() {
        return Ok(Map::new());
    }
    match json::parse(body)? {
        Value::Object(fields) => Ok(fields),
        _ => Err(body.fault("invalid_value", "must be a JSON object")),
    }
}

/// The body may repeat what the path says, so that what was read can be sent back.
fn with_path(mut fields: Map<String, Value>, path: Pairs) -> Result<Value, Fault> {
    for (name, value) in path {
        let given = fields.insert(name.clone(), value.as_str().into());
        if given.is_some_and(|given| !given.is_null() && given != value) {
            let message = format!("differs from the path, which has {}", text::quoted(&value));
            return Err(Fault::new("invalid_value", message).at(name));
        }
    }
    Ok(Value::Object(fields))
}
