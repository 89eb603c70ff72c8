//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::{Ending, Protocol, Reply, text_of, without};
use crate::Prompt;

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

    fn request(&self, model: &str, prompt: &Prompt, schema: Value) -> Value {
        json!({
            "model": model,
            "system": prompt.system,
            "messages": [{"role": "user", "content": prompt.user}],
            "max_tokens": prompt.most_output_tokens(),
            "output_config": {"format": {"type": "json_schema", "schema": schema}},
        })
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
