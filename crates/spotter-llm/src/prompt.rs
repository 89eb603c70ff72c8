//! One question for a model.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::Shape;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Prompt {
    /// The job's name, which also names the schema.
    pub task: &'static str,
    /// The standing instructions.
    pub system: String,
    /// The facts of this case.
    pub user: String,
    /// The JSON Schema of the answer.
    #[serde(rename = "schema")]
    #[schemars(with = "Value")]
    pub shape: Shape,
}

impl Prompt {
    /// A question that any working model can answer, to test a set-up.
    pub fn greeting() -> Self {
        Self {
            task: "check",
            system: "Answer in JSON.".to_owned(),
            user: r#"Reply with {"status": "ready"}."#.to_owned(),
            shape: Shape::object([("status", Shape::choice("status", ["ready"]))]),
        }
    }

    /// More tokens than the two messages will take.
    pub(crate) fn most_input_tokens(&self) -> usize {
        (self.system.len() + self.user.len()) / 2
    }

    /// Enough tokens for the longest answer.
    pub(crate) fn most_answer_tokens(&self) -> usize {
        self.shape.longest_answer() / 2
    }
}
