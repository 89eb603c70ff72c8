//! Routes whose body or reply is a file, and not JSON.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::Method;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use spotter_core::caps::FILE_BYTES;
use spotter_formats::Source;
use spotter_ops::{Context, Lane, Result};

use super::input::Address;
use super::route::{Carries, Route, Served, Terms, perform};
use crate::server::{Caller, Failure, Server, body};

/// In the query of any upload, this names a sheet of a workbook.
pub const SHEET: &str = "sheet";

/// An operation that takes a file, exactly as it was saved.
pub trait Uploaded: Served {
    /// The field that the file fills.
    const FIELD: &'static str;

    fn from_upload(address: Address, file: Source) -> Result<Self>;
}

/// An operation that gives a file.
pub trait Downloaded: Served {
    const MEDIA_TYPE: &'static str;
    const FILE_NAME: &'static str;

    fn contents(reply: Self::Reply) -> String;
}

pub fn upload<O: Uploaded>(path: &str, summary: &'static str) -> Route {
    let mut route = Route::custom::<O, O::Reply, _>(Method::POST, path, summary, receive::<O>);
    route.terms.body = Carries::File(O::FIELD);
    route.for_roles(O::ROLES)
}

pub fn download<O: Downloaded>(path: &str, summary: &'static str) -> Route {
    let mut route = Route::custom::<O, String, _>(Method::GET, path, summary, send::<O>);
    route.media_type = O::MEDIA_TYPE;
    route.for_roles(O::ROLES)
}

async fn receive<O: Uploaded>(
    State(server): State<Server>,
    Caller(context): Caller,
    Extension(terms): Extension<Arc<Terms>>,
    request: Request,
) -> Result<Response, Failure> {
    context.permit::<O>()?;
    let (mut address, file) = Address::of(request, &terms).await?;
    let _turn = server.queue().upload_turn(&context).await?;
    let file = Source::new("the file", body::read(file, FILE_BYTES).await?)?;
    let file = file.with_sheets(address.take(SHEET));
    let work = |context: Context| async move { context.run(O::from_upload(address, file)?).await };
    Ok((terms.status, Json(server.queue().run(Lane::Planning, &context, work).await?))
        .into_response())
}

async fn send<O: Downloaded>(
    State(server): State<Server>,
    Caller(context): Caller,
    Extension(terms): Extension<Arc<Terms>>,
    request: Request,
) -> Result<Response, Failure> {
    let reply = perform::<O>(&server, &context, &terms, request).await?;
    let headers = [
        (CONTENT_TYPE, format!("{}; charset=utf-8", O::MEDIA_TYPE)),
        (CONTENT_DISPOSITION, format!(r#"attachment; filename="{}""#, O::FILE_NAME)),
    ];
    Ok((headers, O::contents(reply)).into_response())
}
