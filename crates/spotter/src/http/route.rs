//! One line of the API's table: an operation at a method and a path.

use axum::extract::{Request, State};
use axum::handler::Handler;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, MethodRouter, on};
use axum::{Extension, Json};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use spotter_core::limits::Limit;
use spotter_ops::{Operation, Role};

use super::input::Input;
use crate::server::body::BODY_BYTES;
use crate::server::{Caller, Failure, Server};

/// An operation that can be read from a request and described in the document.
pub trait Served: Operation<Reply: 'static> + DeserializeOwned + JsonSchema + 'static {}

impl<O: Operation<Reply: 'static> + DeserializeOwned + JsonSchema + 'static> Served for O {}

pub type Describe = fn(&mut SchemaGenerator) -> Schema;

pub struct Route {
    pub method: Method,
    /// Each `{name}` in it fills the request's field of that name.
    pub path: String,
    pub summary: &'static str,
    /// The request type's name.
    pub operation: String,
    /// None if it needs no signing in.
    pub roles: Option<&'static [Role]>,
    pub request: Describe,
    pub reply: Describe,
    pub media_type: &'static str,
    pub terms: Terms,
    handler: MethodRouter<Server>,
}

/// What a handler must know of its route.
#[derive(Clone, Copy)]
pub struct Terms {
    pub status: StatusCode,
    pub body_limit: Limit,
    /// The field that `{id}` in the path fills.
    pub id_field: &'static str,
}

impl Terms {
    pub const USUAL: Self = Self { status: StatusCode::OK, body_limit: BODY_BYTES, id_field: "id" };

    /// The field that a path parameter fills.
    pub fn field(self, parameter: &str) -> &str {
        if parameter == "id" { self.id_field } else { parameter }
    }
}

pub fn get<O: Served>(path: &str, summary: &'static str) -> Route {
    Route::of::<O>(Method::GET, path, summary)
}

pub fn post<O: Served>(path: &str, summary: &'static str) -> Route {
    Route::of::<O>(Method::POST, path, summary)
}

pub fn put<O: Served>(path: &str, summary: &'static str) -> Route {
    Route::of::<O>(Method::PUT, path, summary)
}

pub fn patch<O: Served>(path: &str, summary: &'static str) -> Route {
    Route::of::<O>(Method::PATCH, path, summary)
}

pub fn delete<O: Served>(path: &str, summary: &'static str) -> Route {
    Route::of::<O>(Method::DELETE, path, summary)
}

impl Route {
    fn of<O: Served>(method: Method, path: &str, summary: &'static str) -> Self {
        Self::custom::<O, O::Reply, _>(method, path, summary, answer::<O>).for_roles(O::ROLES)
    }

    /// A route with a handler of its own, which reads an `In` and sends an `Out`.
    pub fn custom<In: JsonSchema, Out: JsonSchema, T: 'static>(
        method: Method,
        path: &str,
        summary: &'static str,
        handler: impl Handler<T, Server>,
    ) -> Self {
        let filter = MethodFilter::try_from(method.clone()).expect("the table's methods are usual");
        Self {
            method,
            path: format!("/api{path}"),
            summary,
            operation: In::schema_name().into_owned(),
            roles: None,
            request: In::json_schema,
            reply: SchemaGenerator::subschema_for::<Out>,
            media_type: super::JSON,
            terms: Terms::USUAL,
            handler: on(filter, handler),
        }
    }

    /// States in the document whom the handler lets in.
    pub fn for_roles(self, roles: &'static [Role]) -> Self {
        Self { roles: Some(roles), ..self }
    }

    /// Succeeds with 201.
    pub fn created(mut self) -> Self {
        self.terms.status = StatusCode::CREATED;
        self
    }

    /// Has `{id}` in the path fill a field of another name.
    pub fn id_is(mut self, field: &'static str) -> Self {
        self.terms.id_field = field;
        self
    }

    /// The names in braces in the path.
    pub fn path_parameters(&self) -> impl Iterator<Item = &str> {
        self.path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'))
    }

    pub fn into_handler(self) -> MethodRouter<Server> {
        self.handler.layer(Extension(self.terms))
    }
}

async fn answer<O: Served>(
    State(server): State<Server>,
    Caller(context): Caller,
    Extension(terms): Extension<Terms>,
    request: Request,
) -> Result<Response, Failure> {
    // A caller who may not ask is told so before their body is read.
    context.permit::<O>()?;
    let operation: O = Input::read(request, terms).await?.decode()?;
    let reply = server.run(&context, operation).await?;
    Ok((terms.status, Json(reply)).into_response())
}
