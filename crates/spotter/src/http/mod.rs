//! The JSON API. The table in [`routes`] gives both the router and the OpenAPI document.

mod files;
mod input;
mod openapi;
mod route;
mod routes;

use std::sync::LazyLock;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

use crate::server::Server;

const JSON: &str = "application/json";

pub fn router() -> Router<Server> {
    static DOCUMENT: LazyLock<String> =
        LazyLock::new(|| openapi::document(&routes::areas()).to_string());
    let document = get(async || ([(CONTENT_TYPE, JSON)], DOCUMENT.as_str()));
    let routes = routes::areas().into_iter().flat_map(|area| area.routes);
    routes.fold(Router::new().route("/api/openapi.json", document), |router, route| {
        router.route(&route.path.clone(), route.into_handler())
    })
}
