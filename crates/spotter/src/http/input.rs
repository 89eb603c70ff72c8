//! A request's path, query and body, merged into one object and read as the CLI reads a file.

use axum::RequestExt;
use axum::body::Body;
use axum::extract::{Path, Query, Request};
use axum::http::Method;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::text;
use spotter_formats::{Source, json};

use super::route::{Carries, Terms};
use crate::server::Failure;
use crate::server::body::{self, BODY_BYTES};

type Fields = Map<String, Value>;
type Pairs = Vec<(String, String)>;

/// All of a request's fields.
pub enum Input {
    /// From an address alone, where a number or a flag is still text.
    Text(Value),
    Json(Value),
}

impl Input {
    pub fn decode<T: DeserializeOwned>(self) -> Result<T, Faults> {
        match self {
            Self::Text(fields) => json::decode_cells(&fields),
            Self::Json(fields) => json::decode(&fields),
        }
    }
}

pub async fn read<T: DeserializeOwned>(request: Request, terms: &Terms) -> Result<T, Failure> {
    Ok(gather(request, terms).await?.decode()?)
}

pub async fn gather(request: Request, terms: &Terms) -> Result<Input, Failure> {
    let (has_body, is_removal) = (has_body(request.method()), *request.method() == Method::DELETE);
    let (address, body) = Address::of(request, terms).await?;
    if !has_body {
        if is_removal {
            refuse_fields(&source(body).await?)?;
        }
        return Ok(address.with(Fields::new())?);
    }
    let body = source(body).await?;
    let fields = match terms.body {
        Carries::Field(name) => Fields::from_iter([(name.to_owned(), json::parse(&body)?)]),
        _ => {
            address.refuse_query()?;
            body_fields(&body)?
        }
    };
    Ok(Input::Json(merged(fields, address.typed(terms))?))
}

pub fn has_body(method: &Method) -> bool {
    [Method::POST, Method::PUT, Method::PATCH].contains(method)
}

/// The fields in a request's path and query, as text.
pub struct Address {
    path: Pairs,
    query: Pairs,
}

impl Address {
    pub async fn of(mut request: Request, terms: &Terms) -> Result<(Self, Body), Fault> {
        let garbled = || Fault::new(Code::InvalidUrl, "the address is not valid UTF-8");
        let Path(path): Path<Pairs> = request.extract_parts().await.map_err(|_| garbled())?;
        let path = path.into_iter().map(|(name, value)| (terms.field(&name).to_owned(), value));
        let Query(query) = Query::try_from_uri(request.uri()).map_err(|_| garbled())?;
        Ok((Self { path: path.collect(), query }, request.into_body()))
    }

    /// Reads a `T` from these fields and some `others`.
    pub fn decode_with<T: DeserializeOwned>(self, others: Fields) -> Result<T, Faults> {
        self.with(others)?.decode()
    }

    fn with(self, others: Fields) -> Result<Input, Faults> {
        // A name that is repeated makes a list.
        let mut query = Fields::new();
        for (name, value) in self.query {
            match query.entry(name).or_insert(Value::Null) {
                first @ Value::Null => *first = value.into(),
                Value::Array(values) => values.push(value.into()),
                second => *second = vec![second.take(), value.into()].into(),
            }
        }
        let path = self.path.into_iter().map(|(name, value)| (name, value.into()));
        Ok(Input::Text(merged(others, query.into_iter().chain(path))?))
    }

    /// Takes each value of `name` out of the query.
    pub fn take(&mut self, name: &str) -> Vec<String> {
        self.query.extract_if(.., |(known, _)| known == name).map(|(_, value)| value).collect()
    }

    pub fn refuse_query(&self) -> Result<(), Fault> {
        self.query.first().map_or(Ok(()), |(name, _)| {
            let message = format!("{} doesn't belong in this route's query", text::quoted(name));
            Err(Fault::new(Code::UnknownField, message))
        })
    }

    /// Beside a JSON body, which is read strictly, a number or a flag must stop being text.
    fn typed(self, terms: &Terms) -> impl Iterator<Item = (String, Value)> {
        self.query.into_iter().chain(self.path).map(|(name, text)| {
            let literal = serde_json::from_str(&text).ok().filter(|_| terms.is_literal(&name));
            (name, literal.unwrap_or(Value::String(text)))
        })
    }
}

async fn source(body: Body) -> Result<Source, Failure> {
    Ok(Source::new("request body", body::read(body, BODY_BYTES).await?)?)
}

/// A field that was passed over might have been meant to narrow a removal, or to hold it back.
fn refuse_fields(body: &Source) -> Result<(), Fault> {
    let Some((name, _)) = body_fields(body)?.into_iter().next() else { return Ok(()) };
    let message =
        format!("{} is in the body, and DELETE reads only the query", text::quoted(&name));
    Err(Fault::new(Code::UnknownField, message))
}

fn body_fields(body: &Source) -> Result<Fields, Fault> {
    if body.bytes().is_empty() {
        return Ok(Fields::new());
    }
    match json::parse(body)? {
        Value::Object(fields) => Ok(fields),
        _ => Err(body.fault(Code::InvalidValue, "must be a JSON object")),
    }
}

/// The body may repeat what the path says, but never contradict it.
fn merged(mut fields: Fields, more: impl Iterator<Item = (String, Value)>) -> Result<Value, Fault> {
    for (name, value) in more {
        if fields.get(&name).is_some_and(|given| !given.is_null() && *given != value) {
            return Err(Fault::new(Code::InvalidValue, "is given twice, and differently").at(name));
        }
        fields.insert(name, value);
    }
    Ok(Value::Object(fields))
}
