//! Logging, correcting and deleting one set, in any kind of workout.

mod add;
mod correct;
mod rewrite;

use schemars::JsonSchema;
use serde::Serialize;
use spotter_core::history::LoggedSet;
use spotter_core::ids::UserId;
use spotter_core::warning::Warning;

pub use add::LogSet;
pub use correct::{CorrectSet, DeleteSet};

#[derive(Debug, Serialize, JsonSchema)]
pub struct SetReply {
    pub athlete: UserId,
    pub workout_id: String,
    /// As it now is or, if it was deleted, as it was.
    pub set: LoggedSet,
    /// It was stored already, and nothing has changed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub replayed: bool,
    /// What to do about its pain.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}
