//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::{Ending, Protocol, Reply, text_of, without};
use crate::{Model, Prompt, Thinking};

pub struct Anthropic;

impl Protocol for Anthropic {
    fn path(&self, base: &str) -> String {
        format!("{}/v1/messages", without(base, &["/v1/messages", "/v1"]))
    }

    fn headers(&self, key: Option<&str>) -> Vec<(&'static str, String)> {
        let key = key.map(|key| ("x-api-key", key.to_owned()));
        key.into_iter().chain([("anthropic-version", "2023-06-01".to_owned())]).collect()
    }

    /// `maxItems`, `maxLength` and a `minItems` over 1 are each answered with a 400.
    fn takes_bounds(&self, _: &str) -> bool {
        false
    }

    fn request(&self, model: &Model, prompt: &Prompt, schema: Value) -> Value {
        let mut request = json!({
            "model": model.name.name,
            "system": prompt.system,
            "messages": [{"role": "user", "content": prompt.user}],
            "max_tokens": model.effort.tokens(prompt, model.is_at_its_provider()),
            "output_config": {"format": {"type": "json_schema", "schema": schema}},
        });
        match model.effort.thinking {
            None => {}
            Some(Thinking::Off) => request["thinking"] = json!({"type": "disabled"}),
            Some(level) => {
                request["thinking"] = json!({"type": "adaptive"});
                request["output_config"]["effort"] = json!(level);
            }
        }
        request
    }

    fn reply(&self, body: &Value) -> Option<Reply> {
        let ending = match body["stop_reason"].as_str() {
            Some("refusal") => Ending::Refused,
            Some("max_tokens" | "model_context_window_exceeded" | "schema_enforcement_failed") => {
                Ending::CutOff
            }
            _ => Ending::Complete,
        };
        Some(Reply {
            text: text_of(body.get("content")?),
            ending,
            input_tokens: body["usage"]["input_tokens"].as_u64(),
            output_tokens: body["usage"]["output_tokens"].as_u64(),
        })
    }
}
