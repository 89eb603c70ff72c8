//! What each provider's chat API is sent, and what its reply means.

mod anthropic;
mod ollama;
mod openai;

use serde_json::{Value, json};

use crate::{Model, ModelName, Prompt, Provider};

pub(crate) trait Protocol: Sync {
    /// The chat endpoint's path, given the path of the address that was configured.
    fn path(&self, base: &str) -> String;

    fn headers(&self, key: Option<&str>) -> Vec<(&'static str, String)> {
        key.map(|key| ("authorization", format!("Bearer {key}"))).into_iter().collect()
    }

    /// Whether a schema may state the lengths of lists and texts.
    fn takes_bounds(&self, model: &str) -> bool;

    fn request(&self, model: &Model, prompt: &Prompt, schema: Value) -> Value;

    /// `None` if `body` is not this protocol's reply.
    fn reply(&self, body: &Value) -> Option<Reply>;
}

pub(crate) fn of(model: &ModelName) -> &'static dyn Protocol {
    match model.provider {
        Provider::OpenAi => &openai::OpenAi,
        Provider::Anthropic => &anthropic::Anthropic,
        Provider::Ollama => &ollama::Ollama,
    }
}

pub(crate) struct Reply {
    pub text: String,
    pub ending: Ending,
    pub input_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
}

pub(crate) enum Ending {
    Complete,
    CutOff,
    Refused,
}

fn messages(prompt: &Prompt) -> Value {
    json!([{"role": "system", "content": prompt.system}, {"role": "user", "content": prompt.user}])
}

/// A message's text, whether it is one string or a list of parts.
fn text_of(content: &Value) -> String {
    match content.as_array() {
        Some(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        None => content.as_str().unwrap_or_default().to_owned(),
    }
}

/// `base` without whichever of `endings` it has, since people paste an address at any length.
fn without<'a>(base: &'a str, endings: &[&str]) -> &'a str {
    endings.iter().find_map(|ending| base.strip_suffix(ending)).unwrap_or(base)
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_address_may_be_given_at_any_length() {
        let cases: [(&str, &[&str], &str); 4] = [
            ("openai:m", &["", "/v1", "/v1/chat/completions"], "/v1/chat/completions"),
            ("openai:m", &["/api/v1"], "/api/v1/chat/completions"),
            ("anthropic:m", &["", "/v1", "/v1/messages"], "/v1/messages"),
            ("ollama:m", &["", "/v1", "/api", "/api/chat"], "/api/chat"),
        ];
        for (model, bases, path) in cases {
            for base in bases {
                assert_eq!(super::of(&model.parse().unwrap()).path(base), path);
            }
        }
    }
}
