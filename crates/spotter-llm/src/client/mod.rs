//! Asking a model: bounded retries inside one deadline.
//!
//! This is written on reqwest, not on a multi-provider library. The three requests are a dozen
//! lines each, and what matters is what such a library keeps to itself: the size of a reply as it
//! arrives, `Retry-After`, redirects, and every string that could carry the key.

mod answer;
mod http;

use std::time::Duration;

use serde_json::Value;
use tokio::time::{Instant, sleep, timeout_at};

use crate::protocol::{self, Ending, Reply};
use crate::shape::Dialect;
use crate::{Failure, Model, Prompt};

/// The pause before each retry, where the server names none.
const PAUSES: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(1)];

/// What a job has cost so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Usage {
    pub calls: u32,
    pub retries: u32,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

/// All the calls of one job, which share one deadline.
pub struct Consultation {
    limit: Duration,
    deadline: Instant,
    usage: Usage,
}

impl Consultation {
    pub fn begin(limit: Duration) -> Self {
        Self { limit, deadline: Instant::now() + limit, usage: Usage::default() }
    }

    pub fn usage(&self) -> Usage {
        self.usage
    }

    /// The JSON that `model` answers with. It may be of any shape.
    pub async fn ask(&mut self, model: &Model, prompt: &Prompt) -> Result<Value, Failure> {
        model.check_key()?;
        let timed_out = Failure::TimedOut { limit: self.limit };
        if Instant::now() >= self.deadline {
            return Err(timed_out);
        }
        let reply = timeout_at(self.deadline, self.call(model, prompt)).await;
        let reply = reply.unwrap_or(Err(timed_out))?;
        let add = |sum: u64, tokens: Option<u64>| sum.saturating_add(tokens.unwrap_or(0));
        self.usage.input_tokens = add(self.usage.input_tokens, reply.input_tokens);
        self.usage.output_tokens = add(self.usage.output_tokens, reply.output_tokens);
        match reply.ending {
            Ending::Refused => Err(Failure::Refused),
            Ending::CutOff => Err(Failure::CutOff),
            Ending::Complete => answer::read(&reply.text, model),
        }
    }

    async fn call(&mut self, model: &Model, prompt: &Prompt) -> Result<Reply, Failure> {
        let exact = request(model, prompt, false)?;
        self.usage.calls += 1;
        match self.send(model, &exact).await {
            // Anthropic has a limit on a compiled schema that can only be found by trying.
            Err(Failure::SchemaTooComplex) => {
                self.usage.retries += 1;
                self.send(model, &request(model, prompt, true)?).await
            }
            outcome => outcome,
        }
    }

    async fn send(&mut self, model: &Model, request: &Value) -> Result<Reply, Failure> {
        for usual_pause in PAUSES {
            let failure = match http::post(model, request).await {
                Err(failure) if failure.is_passing() => failure,
                outcome => return outcome,
            };
            let pause = match failure {
                Failure::RateLimited { wait: Some(wait) }
                | Failure::ServerError { wait: Some(wait), .. } => wait,
                _ => usual_pause,
            };
            if pause >= self.deadline.saturating_duration_since(Instant::now()) {
                return Err(failure);
            }
            sleep(pause).await;
            self.usage.retries += 1;
        }
        http::post(model, request).await
    }
}

fn request(model: &Model, prompt: &Prompt, pooled: bool) -> Result<Value, Failure> {
    let protocol = protocol::of(&model.name);
    let dialect = Dialect { bounds: protocol.takes_bounds(&model.name.name), pooled };
    Ok(protocol.request(model, prompt, prompt.shape.fitted_schema(dialect)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Effort, Server};

    #[test]
    fn only_openai_itself_is_told_not_to_store() {
        let store = |name: &str, url: Option<&str>| {
            let address = url.map(|url| url.parse().unwrap());
            let server = address.map(|address| Server { address, key: None, key_variable: "KEY" });
            let model = Model::new(name.parse().unwrap(), server, None);
            request(&model, &Prompt::greeting(), false).unwrap().get("store").cloned()
        };
        assert_eq!(store("openai:m", None), Some(false.into()));
        assert_eq!(store("openai:m", Some("https://api.openai.com/v1/")), Some(false.into()));
        assert_eq!(store("openai:m", Some("https://models.example/v1")), None);
        assert_eq!(store("anthropic:m", None), None);
    }

    #[test]
    fn a_providers_own_models_have_room_to_think() {
        let sent = |name: &str, most_tokens| {
            let model = Model::new(name.parse().unwrap(), None, None);
            let model = model.with_effort(Effort { most_tokens, thinking: None });
            request(&model, &Prompt::greeting(), false).unwrap()
        };
        assert_eq!(sent("openai:m", None).get("max_completion_tokens"), None);
        assert_eq!(sent("openai:m", Some(900))["max_completion_tokens"], 900);
        assert!(sent("anthropic:m", None)["max_tokens"].as_u64() > Some(25_000));

        let (usual, gpt_oss) = (sent("ollama:qwen3:8b", None), sent("ollama:gpt-oss:20b", None));
        assert_eq!(usual["think"], false);
        assert_eq!(usual["options"]["num_ctx"], 16_384);
        assert_eq!(gpt_oss["think"], "low");
        assert!(gpt_oss["options"]["num_predict"].as_u64() > Some(25_000));
        assert_eq!(gpt_oss["options"]["num_ctx"], 32_768);
    }
}
