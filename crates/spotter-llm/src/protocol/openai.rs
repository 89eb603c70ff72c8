//! OpenAI's Chat Completions, which llama.cpp, vLLM and OpenRouter also speak.

use serde_json::{Value, json};

use super::{Ending, Protocol, Reply, messages, text_of, without};
use crate::{Model, Prompt, Thinking};

pub struct OpenAi;

impl Protocol for OpenAi {
    fn path(&self, base: &str) -> String {
        let base = if base.is_empty() { "/v1" } else { without(base, &["/chat/completions"]) };
        format!("{base}/chat/completions")
    }

    /// Fine-tuned models take no lengths.
    fn takes_bounds(&self, model: &str) -> bool {
        !model.starts_with("ft:")
    }

    /// Reasoning models refuse `temperature` and the older `max_tokens`, so neither is sent.
    fn request(&self, model: &Model, prompt: &Prompt, schema: Value) -> Value {
        let mut request = json!({
            "model": model.name.name,
            "messages": messages(prompt),
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": prompt.task, "strict": true, "schema": schema},
            },
        });
        // Other servers may refuse the field.
        if model.is_at_its_provider() {
            request["store"] = false.into();
        }
        // No one limit suits OpenAI's own models: those that reason need more than others accept.
        if !model.is_at_its_provider() || model.effort.most_tokens.is_some() {
            request["max_completion_tokens"] = model.effort.tokens(prompt, false).into();
        }
        match model.effort.thinking {
            None => {}
            Some(Thinking::Off) => request["reasoning_effort"] = json!("none"),
            Some(level) => request["reasoning_effort"] = json!(level),
        }
        request
    }

    fn reply(&self, body: &Value) -> Option<Reply> {
        let choice = &body["choices"][0];
        let message = choice.get("message")?;
        let ending = match choice["finish_reason"].as_str() {
            _ if !text_of(&message["refusal"]).is_empty() => Ending::Refused,
            Some("content_filter") => Ending::Refused,
            Some("length") => Ending::CutOff,
            _ => Ending::Complete,
        };
        Some(Reply {
            text: text_of(&message["content"]),
            ending,
            input_tokens: body["usage"]["prompt_tokens"].as_u64(),
            output_tokens: body["usage"]["completion_tokens"].as_u64(),
        })
    }
}
