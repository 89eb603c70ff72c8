//! What the network doors share, and the one router that joins them.
//!
//! A handler takes a [`Caller`] for its context and runs operations through [`Server::run`].

mod auth;
pub mod body;
mod connections;
pub mod cookie;
mod entry;
mod failure;
pub mod guard;
pub mod issuer;
mod listen;
pub mod live;
pub mod logs;
mod metrics;
mod observe;
mod probes;
mod queue;
pub mod signals;
mod state;
#[cfg(test)]
pub mod tests;

use axum::Router;
use axum::middleware::from_fn_with_state;

pub use auth::Caller;
pub use failure::{Failure, Refusal};
pub use listen::Listener;
pub use queue::Queue;
pub use state::{PublicUrl, Server};

/// Every door, behind the same guards.
pub fn router(server: &Server) -> Router {
    Router::new()
        .merge(crate::http::router())
        .merge(crate::mcp::router())
        .merge(crate::web::router(server))
        .layer(from_fn_with_state(server.clone(), entry::shed))
        // Probes are added after shedding, since they must answer under any load.
        .merge(probes::router())
        .fallback(failure::unknown_route)
        .method_not_allowed_fallback(failure::unknown_method)
        .layer(from_fn_with_state(server.clone(), guard::refuse_other_sites))
        .layer(from_fn_with_state(server.clone(), observe::observe))
        .layer(from_fn_with_state(server.clone(), guard::add_headers))
        .with_state(server.clone())
}
