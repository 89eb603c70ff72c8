//! Ollama's own chat API. Its copy of OpenAI's has no way to ask for a longer context.

use serde_json::{Value, json};

use super::{Ending, Protocol, Reply, messages, text_of, without};
use crate::{Effort, Model, Prompt, Thinking};

pub struct Ollama;

impl Protocol for Ollama {
    fn path(&self, base: &str) -> String {
        format!("{}/api/chat", without(base, &["/api/chat", "/api", "/v1"]))
    }

    fn takes_bounds(&self, _: &str) -> bool {
        true
    }

    fn request(&self, model: &Model, prompt: &Prompt, schema: Value) -> Value {
        // Ollama cuts a prompt that outgrows its context without saying so, and reloads the
        // model when the size changes. So the size is ample and nearly always the same.
        const USUAL_CONTEXT: usize = 16_384;
        let thinking = thinking(model);
        let tokens = Effort { thinking, ..model.effort }.tokens(prompt, false);
        let needed = prompt.most_input_tokens() + tokens;
        json!({
            "model": model.name.name,
            "messages": messages(prompt),
            "stream": false,
            "think": thinking.map_or(json!(false), |level| json!(level)),
            "format": schema,
            "options": {
                "temperature": 0,
                "num_ctx": needed.next_multiple_of(USUAL_CONTEXT),
                "num_predict": tokens,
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

/// `None` for no thinking. gpt-oss takes only levels, and with none it thinks at `medium`.
fn thinking(model: &Model) -> Option<Thinking> {
    let least = model.name.name.to_lowercase().contains("gpt-oss").then_some(Thinking::Low);
    model.effort.thinking.filter(|&level| level != Thinking::Off).or(least)
}
