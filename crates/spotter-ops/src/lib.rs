//! Spotter's use cases, each written once: a typed request in, a typed reply out.
//!
//! The command line, the API, MCP and the web app all call [`Context::run`].

pub mod athletes;
pub mod catalog;
mod catalog_cache;
mod context;
mod error;
pub mod lookup;
mod operation;

pub use context::{Actor, Clock, Context, Role};
pub use error::{Error, ErrorKind, Result};
pub use operation::Operation;
pub use spotter_store::{Database, testing};
