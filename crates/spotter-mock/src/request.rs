//! A request as each provider reads it, with the checks that their documentation promises.

use axum::http::HeaderMap;
use serde_json::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    OpenAi,
    Anthropic,
    Ollama,
}

impl Protocol {
    /// The word for each in `--model`.
    pub const NAMES: [&str; 3] = ["openai", "anthropic", "ollama"];
}

#[derive(Debug, Clone)]
pub struct Request {
    pub protocol: Protocol,
    pub body: Value,
    headers: HeaderMap,
}

impl Request {
    pub(crate) fn read(path: &str, headers: HeaderMap, body: &str) -> Option<Self> {
        let protocol = match path {
            "/v1/chat/completions" => Protocol::OpenAi,
            "/v1/messages" => Protocol::Anthropic,
            "/api/chat" => Protocol::Ollama,
            _ => return None,
        };
        Some(Self { protocol, body: serde_json::from_str(body).ok()?, headers })
    }

    pub fn key(&self) -> Option<&str> {
        let header = |name| self.headers.get(name)?.to_str().ok();
        match self.protocol {
            Protocol::Anthropic => header("x-api-key"),
            _ => header("authorization")?.strip_prefix("Bearer "),
        }
    }

    pub fn model(&self) -> &str {
        self.body["model"].as_str().unwrap_or_default()
    }

    pub fn system(&self) -> &str {
        let first_message = &self.body["messages"][0]["content"];
        self.body.get("system").unwrap_or(first_message).as_str().unwrap_or_default()
    }

    pub fn user(&self) -> &str {
        let last = self.body["messages"].as_array().and_then(|messages| messages.last());
        last.and_then(|message| message["content"].as_str()).unwrap_or_default()
    }

    pub fn schema(&self) -> &Value {
        match self.protocol {
            Protocol::OpenAi => &self.body["response_format"]["json_schema"]["schema"],
            Protocol::Anthropic => &self.body["output_config"]["format"]["schema"],
            Protocol::Ollama => &self.body["format"],
        }
    }

    /// An answer that keeps to the schema, with `count` items in each list. It takes the last
    /// choices, so that it differs from anybody's best.
    pub fn last_choices(&self, count: usize) -> Value {
        answer(self.schema(), count, 0)
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let body = &self.body;
        require(!self.model().is_empty() && !self.user().is_empty(), "model and messages")?;
        require(self.schema()["type"] == "object", "an object at the schema's root")?;
        match self.protocol {
            Protocol::OpenAi => {
                require(body["response_format"]["type"] == "json_schema", "a format type")?;
                require(body["response_format"]["json_schema"]["name"].is_string(), "a name")?;
                require(body.get("max_tokens").is_none(), "max_completion_tokens")?;
                require(self.check_schema(self.schema())? <= 1000, "at most 1000 enum values")
            }
            Protocol::Anthropic => {
                require(self.headers.contains_key("anthropic-version"), "anthropic-version")?;
                require(body["max_tokens"].is_u64(), "max_tokens")?;
                require(body["messages"][0]["role"] == "user", "no system role in messages")?;
                self.check_schema(self.schema()).map(drop)
            }
            Protocol::Ollama => require(body["stream"] == false, "stream: false, for one reply"),
        }
    }

    /// Counts the enum values under `node`.
    fn check_schema(&self, node: &Value) -> Result<usize, String> {
        if let Some(properties) = node["properties"].as_object() {
            require(node["additionalProperties"] == false, "additionalProperties: false")?;
            let required = node["required"].as_array().map(Vec::len);
            require(required == Some(properties.len()), "every property in required")?;
        }
        if self.protocol == Protocol::Anthropic {
            let has_bound = ["maxItems", "maxLength"].iter().any(|key| node.get(key).is_some());
            require(!has_bound && node["minItems"].as_u64() <= Some(1), "no length bounds")?;
        }
        let words = node["enum"].as_array().map(Vec::len);
        require(words != Some(0), "a value in each enum")?;
        let named = ["properties", "$defs"].into_iter().filter_map(|key| node[key].as_object());
        let mut children = named.flat_map(|each| each.values()).chain(node.get("items"));
        children.try_fold(words.unwrap_or(0), |sum, child| Ok(sum + self.check_schema(child)?))
    }
}

fn answer(node: &Value, count: usize, from_last: usize) -> Value {
    if let Some(properties) = node["properties"].as_object() {
        properties.iter().map(|(name, it)| (name, answer(it, count, from_last))).collect()
    } else if let Some(item) = node.get("items") {
        (0..count).map(|from_last| answer(item, count, from_last)).collect()
    } else if let Some(words) = node["enum"].as_array() {
        words[words.len() - 1 - from_last % words.len()].clone()
    } else {
        "Because I say so.".into()
    }
}

fn require(holds: bool, what: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("the request needs {what}")) }
}
