//! What a load balancer and a monitor ask. They need no token.

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use super::{Failure, Server};

pub fn router() -> Router<Server> {
    Router::new()
        .route("/healthz", get(alive))
        .route("/readyz", get(ready))
        .route("/metrics", get(metrics))
}

async fn alive() -> Json<Value> {
    Json(json!({"status": "ok"}))
}

async fn ready(State(server): State<Server>) -> Result<Json<Value>, Failure> {
    server.reception().check_database().await?;
    Ok(alive().await)
}

async fn metrics(State(server): State<Server>) -> impl IntoResponse {
    let media_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(CONTENT_TYPE, media_type)], server.metrics().text(server.entry(), server.queue()))
}
