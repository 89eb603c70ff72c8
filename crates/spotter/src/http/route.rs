//! One line of the API's table: an operation at a method and a path.

use std::sync::{Arc, OnceLock};

use axum::extract::{Request, State};
use axum::handler::Handler;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, MethodRouter, on};
use axum::{Extension, Json};
use futures_util::future::BoxFuture;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use spotter_ops::{Context, Operation, Role};

use super::input::{self, Input};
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
    pub reply: Describe,
    pub media_type: &'static str,
    pub terms: Terms,
    handler: MethodRouter<Server>,
}

/// What a handler must know of its route.
pub struct Terms {
    pub status: StatusCode,
    pub body: Carries,
    pub request: Describe,
    /// The field that `{id}` in the path fills.
    id_field: &'static str,
    schema: OnceLock<Schema>,
}

/// What the body is, on a route that has one.
#[derive(Clone, Copy, PartialEq)]
pub enum Carries {
    /// A JSON object of every field that is not in the path.
    Fields,
    /// The JSON of this one field. The query has the rest.
    Field(&'static str),
    /// A file for this field. The query has the rest.
    File(&'static str),
}

impl Terms {
    /// The field that a path parameter fills.
    pub fn field<'a>(&self, parameter: &'a str) -> &'a str {
        if parameter == "id" { self.id_field } else { parameter }
    }

    /// Whether the request's `field` is a number or a flag.
    pub fn is_literal(&self, field: &str) -> bool {
        let schema = self.schema.get_or_init(|| (self.request)(&mut SchemaGenerator::default()));
        let types = &schema.as_value()["properties"][field]["type"];
        let first = types.get(0).unwrap_or(types).as_str();
        matches!(first, Some("integer" | "number" | "boolean"))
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
        let handler = usual_handler(&method, Context::permit::<O>, answer::<O>);
        Self::new::<O, O::Reply>(method, path, summary, handler).for_roles(O::ROLES)
    }

    /// A route with a handler of its own, which reads an `In` and sends an `Out`.
    pub fn custom<In: JsonSchema, Out: JsonSchema, T: 'static>(
        method: Method,
        path: &str,
        summary: &'static str,
        handler: impl Handler<T, Server>,
    ) -> Self {
        let handler = on(filter(&method), handler);
        Self::new::<In, Out>(method, path, summary, handler)
    }

    fn new<In: JsonSchema, Out: JsonSchema>(
        method: Method,
        path: &str,
        summary: &'static str,
        handler: MethodRouter<Server>,
    ) -> Self {
        Self {
            method,
            path: format!("/api{path}"),
            summary,
            operation: In::schema_name().into_owned(),
            roles: None,
            reply: SchemaGenerator::subschema_for::<Out>,
            media_type: super::JSON,
            terms: Terms {
                status: StatusCode::OK,
                body: Carries::Fields,
                request: In::json_schema,
                id_field: "id",
                schema: OnceLock::new(),
            },
            handler,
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

    /// Takes the body as this one field, and the others from the query.
    pub fn body_is(mut self, field: &'static str) -> Self {
        self.terms.body = Carries::Field(field);
        self
    }

    /// The names in braces in the path.
    pub fn path_parameters(&self) -> impl Iterator<Item = &str> {
        self.path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'))
    }

    pub fn into_handler(self) -> MethodRouter<Server> {
        self.handler.layer(Extension(Arc::new(self.terms)))
    }
}

fn filter(method: &Method) -> MethodFilter {
    MethodFilter::try_from(method.clone()).expect("the table's methods are usual")
}

type Permit = fn(&Context) -> spotter_ops::Result<()>;
type Answering<'a> = BoxFuture<'a, Result<Response, Failure>>;
type Answer = for<'a> fn(&'a Server, &'a Context, Input, StatusCode) -> Answering<'a>;

/// Not generic, or axum's extractors and services would be compiled again for every operation.
fn usual_handler(method: &Method, permit: Permit, answer: Answer) -> MethodRouter<Server> {
    let handler = move |State(server): State<Server>,
                        Caller(context): Caller,
                        Extension(terms): Extension<Arc<Terms>>,
                        request: Request| async move {
        let input = admit(&context, permit, &terms, request).await?;
        answer(&server, &context, input, terms.status).await
    };
    on(filter(method), handler)
}

fn answer<'a, O: Served>(
    server: &'a Server,
    context: &'a Context,
    input: Input,
    status: StatusCode,
) -> Answering<'a> {
    Box::pin(async move {
        let respond = move |reply: O::Reply| (status, Json(reply)).into_response();
        Ok(server.queue().perform(context, input.decode::<O>()?, respond).await?)
    })
}

/// A caller who may not ask is told so before their body is read.
async fn admit(
    context: &Context,
    permit: Permit,
    terms: &Terms,
    request: Request,
) -> Result<Input, Failure> {
    permit(context)?;
    input::gather(request, terms).await
}

pub async fn perform<O: Served>(
    server: &Server,
    context: &Context,
    terms: &Terms,
    request: Request,
) -> Result<O::Reply, Failure> {
    let input = admit(context, Context::permit::<O>, terms, request).await?;
    Ok(server.run(context, input.decode::<O>()?).await?)
}
