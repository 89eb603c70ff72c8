//! A log line and a measurement for each request.
//!
//! Both name the route's pattern. The path, query and body may hold a name, a secret or
//! health data, and never get here.

use std::panic::AssertUnwindSafe;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use spotter_core::code::Code;
use spotter_ops::{Error, ErrorKind};
use tracing::Instrument;
use tracing::field::Empty;

use super::metrics::Labels;
use super::{Failure, Server};

/// A made-up method is counted as `OTHER`, so that callers can't add labels without end.
const METHODS: [&str; 6] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];

pub async fn observe(State(server): State<Server>, request: Request, next: Next) -> Response {
    let started = Instant::now();
    let method = METHODS.into_iter().find(|&known| known == request.method()).unwrap_or("OTHER");
    let route = request.extensions().get::<MatchedPath>();
    let route = route.map_or("unknown", MatchedPath::as_str).to_owned();
    let span = tracing::info_span!("request", method, route, business = Empty);

    let handled = AssertUnwindSafe(next.run(request)).catch_unwind().instrument(span.clone());
    let response = handled.await.unwrap_or_else(|_| {
        let error = Error::new(ErrorKind::Internal, Code::Internal, "a handler panicked");
        span.in_scope(|| Failure::from(error).into_response())
    });

    let (status, took) = (response.status().as_u16(), started.elapsed());
    tracing::info!(parent: &span, status, ms = took.as_micros() as f64 / 1000.0, "answered");
    server.metrics().record(&Labels { route, method, status }, took);
    response
}
