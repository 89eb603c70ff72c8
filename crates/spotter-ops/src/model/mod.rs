//! A language model's part in each operation: it is asked, and the rules decide what to keep.
//!
//! With no model set, none of this runs and no connection is opened.

mod check;
pub(crate) mod checkin;
mod eval;
pub(crate) mod group;
mod referee;
mod rehab;
mod report;
pub mod samples;
mod settings;
#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::Serialize;
use spotter_llm::Names;
pub use spotter_llm::rehab::{Guidelines, Stage};
pub use spotter_llm::{Address, Effort, Key, ModelName, Prompt, Provider, Thinking};

use crate::{Context, Result};
pub use check::{CheckModel, Checked, SetUp};
pub use checkin::ShowCheckInPrompt;
pub use eval::{Case, EvaluateModel, Evaluation, Tally};
pub use group::ShowClassPrompt;
pub(crate) use rehab::Panel;
pub use rehab::ShowKneePrompts;
pub use report::{ModelReport, Repair};
pub use settings::{ModelChoice, Models};

impl Context {
    /// Everybody whom this business has on record, none of whom is named to a model.
    async fn names_on_record(&self) -> Result<Names> {
        Ok(Names::new(self.read().everybodys_names().await?.iter().map(String::as_str)))
    }
}

/// What a job would send to a model, a prompt for each call.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Prompts {
    pub prompts: Vec<Prompt>,
}
