//! What the mock can do, in each provider's documented form.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde_json::{Value, json};

use crate::{Protocol, Request};

#[derive(Debug, Clone)]
pub enum Behaviour {
    Answer(Value),
    /// Any text in place of bare JSON.
    Say(String),
    Refuse,
    CutOff,
    Oversized,
    /// Never answers.
    Hang,
    RateLimit {
        retry_after: u64,
    },
    /// A 5xx with a `Retry-After` of seconds or a date.
    Busy {
        status: u16,
        retry_after: &'static str,
    },
    NoCredit,
    /// A 5xx whose message quotes the key.
    Fail(u16),
    /// A 401 whose message quotes the key.
    WrongKey,
    /// A 403 with this message.
    Forbid(String),
    UnknownModel,
    BadRequest(String),
    RedirectTo(String),
    /// What some other program on the same port might say.
    WebPage,
}

#[derive(Clone, Copy)]
enum Stop {
    End,
    Length,
    Refusal,
}

impl Behaviour {
    pub(crate) async fn respond(self, request: &Request) -> Response {
        let (key, model) = (request.key().unwrap_or_default(), request.model());
        let say = |text: &str, stop| Json(reply(request, text, stop)).into_response();
        let fail = |status, code, message: &str| error(request.protocol, status, code, message);
        match self {
            Self::Answer(json) => say(&json.to_string(), Stop::End),
            Self::Say(text) => say(&text, Stop::End),
            Self::Refuse => say("I can't help with that.", Stop::Refusal),
            Self::CutOff => say(r#"{"picks": {"client_1": {}, "cli"#, Stop::Length),
            Self::Oversized => {
                ([(header::CONTENT_TYPE, "application/json")], " ".repeat(2 << 20)).into_response()
            }
            Self::Hang => std::future::pending().await,
            Self::RateLimit { retry_after } => {
                let wait = [(header::RETRY_AFTER, retry_after.to_string())];
                (wait, fail(429, "rate_limit_exceeded", "Rate limit reached")).into_response()
            }
            Self::Busy { status, retry_after } => {
                let wait = [(header::RETRY_AFTER, retry_after)];
                (wait, fail(status, "server_error", "Overloaded")).into_response()
            }
            Self::Forbid(message) => fail(403, "request_forbidden", &message),
            Self::NoCredit if request.protocol == Protocol::OpenAi => {
                fail(429, "credit_balance_exhausted", "Check your plan and billing details")
            }
            Self::NoCredit => fail(402, "billing_error", "Check your billing details"),
            Self::Fail(status) => fail(status, "server_error", &format!("Overloaded for {key}")),
            Self::WrongKey => fail(401, "invalid_api_key", &format!("Incorrect API key: {key}")),
            Self::UnknownModel => {
                let message = match request.protocol {
                    Protocol::OpenAi => format!("The model `{model}` does not exist"),
                    Protocol::Anthropic => format!("model: {model}"),
                    Protocol::Ollama => format!("model '{model}' not found"),
                };
                fail(404, "model_not_found", &message)
            }
            Self::BadRequest(message) => fail(400, "invalid_request", &message),
            Self::RedirectTo(url) => Redirect::temporary(&url).into_response(),
            Self::WebPage => Html("<h1>It works</h1>").into_response(),
        }
    }
}

/// Every reply claims 100 tokens in and 20 out.
fn reply(request: &Request, text: &str, stop: Stop) -> Value {
    let reason = |reasons: [&'static str; 3]| reasons[stop as usize];
    match request.protocol {
        Protocol::OpenAi => {
            let (content, refusal) = match stop {
                Stop::Refusal => (None, Some(text)),
                _ => (Some(text), None),
            };
            json!({
                "object": "chat.completion",
                "choices": [{
                    "index": 0,
                    "message": {"role": "assistant", "content": content, "refusal": refusal},
                    "finish_reason": reason(["stop", "length", "stop"]),
                }],
                "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120},
            })
        }
        Protocol::Anthropic => json!({
            "type": "message",
            "role": "assistant",
            "content": [{"type": "thinking", "thinking": "{}"}, {"type": "text", "text": text}],
            "stop_reason": reason(["end_turn", "max_tokens", "refusal"]),
            "usage": {"input_tokens": 100, "output_tokens": 20},
        }),
        // Ollama has no mark for a refusal, which arrives as prose.
        Protocol::Ollama => json!({
            "message": {"role": "assistant", "content": text},
            "done": true,
            "done_reason": reason(["stop", "length", "stop"]),
            "prompt_eval_count": 100,
            "eval_count": 20,
        }),
    }
}

fn error(protocol: Protocol, status: u16, code: &str, message: &str) -> Response {
    let kind = match status {
        401 => "authentication_error",
        403 => "permission_error",
        404 => "not_found_error",
        429 => "rate_limit_error",
        500.. => "api_error",
        _ => "invalid_request_error",
    };
    let body = match protocol {
        Protocol::OpenAi => json!({"error": {"message": message, "type": kind, "code": code}}),
        Protocol::Anthropic => {
            json!({"type": "error", "error": {"type": kind, "message": message}})
        }
        Protocol::Ollama => json!({"error": message}),
    };
    (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
}
