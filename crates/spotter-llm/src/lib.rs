//! Spotter's language-model client and prompts.
//!
//! A model is an adviser: this crate asks it and reads what it proposes. Nothing here can make a
//! plan or a prescription, which only the verifiers in `spotter-core` do.

pub mod checkin;
mod client;
mod effort;
mod failure;
pub mod group;
mod model;
mod privacy;
mod prompt;
mod protocol;
mod reading;
pub mod rehab;
mod shape;

pub use client::{Consultation, Usage};
pub use effort::{Effort, Thinking};
pub use failure::Failure;
pub use model::{Address, Key, Model, ModelName, Provider, Server};
pub use privacy::Names;
pub use prompt::Prompt;
pub use shape::Shape;
