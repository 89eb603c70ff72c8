//! The routes that need no token, and that start or end a browser's session.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method};
use axum::{Extension, Json};
use axum_extra::extract::CookieJar;
use schemars::JsonSchema;
use serde::Serialize;
use spotter_ops::accounts::{Me, SetUp, ShowMe, SignIn, SignedIn};

use crate::http::input;
use crate::http::route::{Route, Terms};
use crate::server::{Failure, Server, cookie};

type Reply<T> = Result<(CookieJar, Json<T>), Failure>;

/// Ends the session in the request's cookie, if there is one.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct SignOut {}

#[derive(Serialize, JsonSchema)]
struct SignedOut {}

pub fn routes() -> Vec<Route> {
    vec![
        Route::custom::<SetUp, Me, _>(Method::POST, "/setup", "Set up an empty server", set_up),
        Route::custom::<SignIn, Me, _>(Method::POST, "/sign-in", "Sign in", sign_in),
        Route::custom::<SignOut, SignedOut, _>(Method::POST, "/sign-out", "Sign out", sign_out),
    ]
}

async fn set_up(
    State(server): State<Server>,
    Extension(terms): Extension<Arc<Terms>>,
    request: Request,
) -> Reply<Me> {
    let request = input::read(request, &terms).await?;
    welcome(&server, server.set_up(request).await?).await
}

async fn sign_in(
    State(server): State<Server>,
    Extension(terms): Extension<Arc<Terms>>,
    request: Request,
) -> Reply<Me> {
    let request = input::read(request, &terms).await?;
    welcome(&server, server.sign_in(request).await?).await
}

async fn sign_out(State(server): State<Server>, headers: HeaderMap) -> Reply<SignedOut> {
    Ok((server.sign_out(&headers).await?, Json(SignedOut {})))
}

async fn welcome(server: &Server, signed_in: SignedIn) -> Reply<Me> {
    Ok((cookie::start(server, &signed_in), Json(signed_in.context.run(ShowMe {}).await?)))
}
