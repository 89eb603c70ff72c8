//! Training that was done, whether imported from an app or logged against a plan.

mod log;
mod weight;

pub use log::{BlockType, LoggedSet, LoggedWorkout, SetKind};
pub use weight::{Unit, Weight, epley, estimated_max};
