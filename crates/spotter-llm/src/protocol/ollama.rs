//! Ollama's own chat API. Its copy of OpenAI's has no way to ask for a longer context.

use serde_json::{Value, json};

use super::{Ending, Protocol, Reply, messages, text_of, without};
use crate::Prompt;

pub struct Ollama;

impl Protocol for Ollama {
    fn path(&self, base: &str) -> String {
        format!("{}/api/chat", without(base, &["/api/chat", "/api", "/v1"]))
    }

    fn takes_bounds(&self, _: &str) -> bool {
        true
    }

    fn request(&self, model: &str, prompt: &Prompt, schema: Value) -> Value {
        // Ollama cuts a prompt that outgrows its context without saying so, and reloads the
        // model when the size changes. So the size is ample and nearly always the same.
        const USUAL_CONTEXT: usize = 16_384;
        let needed = prompt.most_input_tokens() + prompt.most_output_tokens();
        json!({
            "model": model,
            "messages": messages(prompt),
            "stream": false,
            "think": false,
            "format": schema,
            "options": {
                "temperature": 0,
                "num_ctx": needed.next_multiple_of(USUAL_CONTEXT),
                "num_predict": prompt.most_output_tokens(),
            },
        })
    }

    fn reply(&self, body: &Value) -> Option<Reply> {
        let is_cut_off = body["done_reason"] == "length" || body["done"] == false;
        Some(Reply {
            text: text_of(body["message"].get("content")?),
            ending: if is_cut_off { Ending::CutOff } else { Ending::Complete },
            input_tokens: body["prompt_eval_count"].as_u64(),
            output_tokens: body["eval_count"].as_u64(),
        })
    }
}
