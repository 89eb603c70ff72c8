//! Spotter's use cases, each written once: a typed request in, a typed reply out.
//!
//! The command line, the API, MCP and the web app all call [`Context::run`].

mod abandon;
pub mod accounts;
pub mod athletes;
pub mod attention;
pub mod backup;
pub mod catalog;
mod catalog_cache;
pub mod checkin;
pub mod classes;
pub mod clock;
pub mod conditions;
mod context;
pub mod demo;
mod error;
mod follow_up;
mod gate;
pub mod goals;
pub mod group;
pub mod history;
pub mod journal;
pub mod live;
pub mod lookup;
pub mod model;
pub mod oauth;
mod operation;
pub mod own_exercises;
mod paging;
pub mod plans;
pub mod rehab;
pub mod safety;
pub mod screens;
pub mod sent_form;
pub mod suggest;
pub mod turn;
pub mod weights;

pub use abandon::Interest;
pub use clock::Clock;
pub use context::{Context, LOCAL_USER};
pub use error::{Error, ErrorKind, Result};
pub use gate::{Gate, Turn};
pub use operation::Operation;
pub use paging::PageSize;
pub use spotter_core::access::{Actor, Role};
pub use spotter_store::{Cancellation, Database, Wanted, testing};
pub use turn::Lane;
