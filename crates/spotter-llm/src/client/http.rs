//! One request over HTTP, and what its status means.

use std::error::Error;
use std::time::Duration;

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use reqwest::header::{HeaderMap, RETRY_AFTER};
use reqwest::{Client, Response, redirect};
use serde_json::Value;
use spotter_core::text;

use crate::protocol::{self, Reply};
use crate::reading::one_line;
use crate::{Address, Failure, Key, Model};

const MOST_BYTES: usize = 1024 * 1024;

pub async fn post(model: &Model, request: &Value) -> Result<Reply, Failure> {
    let (protocol, address) = (protocol::of(&model.name), model.address());
    let unreachable = |error: reqwest::Error| Failure::Unreachable {
        address: address.to_string(),
        cause: model.without_key(&root_cause(&error.without_url())),
    };
    let url = address.with_path(&protocol.path(address.path()));
    let mut post = client(address).map_err(unreachable)?.post(url).json(request);
    for (name, value) in protocol.headers(model.key.as_ref().map(Key::expose)) {
        post = post.header(name, value);
    }
    let response = post.send().await.map_err(unreachable)?;
    let (status, wait) = (response.status(), retry_after(response.headers(), Timestamp::now()));
    let bytes = bounded_body(response).await.map_err(unreachable)?;
    let bytes = bytes.ok_or(Failure::Oversized { most_bytes: MOST_BYTES })?;
    let body: Value = match serde_json::from_slice(&bytes) {
        Err(error) if error.is_eof() && status.is_success() => return Err(Failure::CutOff),
        parsed => parsed.unwrap_or_default(),
    };
    let reply = protocol.reply(&body).filter(|_| status.is_success());
    reply.ok_or_else(|| diagnose(model, status.as_u16(), wait, &body))
}

fn client(address: &Address) -> reqwest::Result<Client> {
    // This fails only if a provider is installed already, which is as good.
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, but sqlx links it already"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    // A redirect would carry the key and the facts to an address that nobody configured.
    let mut client = Client::builder()
        .redirect(redirect::Policy::none())
        .user_agent(concat!("spotter/", env!("CARGO_PKG_VERSION")));
    if address.is_this_machine() {
        client = client.no_proxy();
    }
    if !address.is_encrypted() {
        // Reading the system's certificates is slow, and fails on a machine that has none.
        client = client.tls_certs_only([]);
    }
    client.build()
}

/// `None` as soon as the body outgrows the limit.
async fn bounded_body(mut response: Response) -> reqwest::Result<Option<Vec<u8>>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > MOST_BYTES {
            return Ok(None);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Some(body))
}

/// The header holds seconds or a date.
fn retry_after(headers: &HeaderMap, now: Timestamp) -> Option<Duration> {
    let value = headers.get(RETRY_AFTER)?.to_str().ok()?;
    match value.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => {
            let moment = DateTimeParser::new().parse_timestamp(value).ok()?;
            Some(moment.duration_since(now).try_into().unwrap_or_default())
        }
    }
}

fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

/// Why a response holds no reply. A refused key's message is not repeated: it quotes the key.
fn diagnose(model: &Model, status: u16, wait: Option<Duration>, body: &Value) -> Failure {
    let error = &body["error"];
    let message = [&error["message"], error, &body["message"]].into_iter().find_map(Value::as_str);
    let hidden = message.map(|it| model.address().hide_secrets_in(&model.without_key(it)));
    let said = hidden.map_or("no reason given".to_owned(), |it| excerpt(&it));
    let lower = said.to_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| lower.contains(word));
    let lacks_model = error["code"] == "model_not_found"
        || (status == 404 && mentions(&["model"]))
        || (mentions(&["model"]) && mentions(&["not found", "not a valid", "does not exist"]));
    let codes = [&error["code"], &error["type"], &error["details"]["error_code"]];
    let lacks_credit = codes.into_iter().filter_map(Value::as_str).any(|code| {
        ["insufficient_quota", "credit_balance", "spend_limit", "usage_limit"]
            .iter()
            .any(|word| code.contains(word))
    });
    match status {
        400..=404 if lacks_model => {
            Failure::UnknownModel { name: text::quoted(&model.name.name), said }
        }
        401 => Failure::WrongKey { variable: model.key_variable },
        403 => Failure::Forbidden { said },
        400 if mentions(&["too complex", "grammar is too large"]) => Failure::SchemaTooComplex,
        // An empty account or a spending cap is a 429 too, which no wait will mend.
        429 if !lacks_credit => Failure::RateLimited { wait },
        408 | 500.. => Failure::ServerError { status, said, wait },
        200..300 if message.is_some() => Failure::Rejected { status, said },
        ..400 | 404 | 405 => Failure::WrongAddress { address: model.address().to_string(), status },
        _ => Failure::Rejected { status, said },
    }
}

fn excerpt(message: &str) -> String {
    const LONGEST: usize = 240;
    one_line(message, LONGEST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let now = "2026-03-01T10:00:00Z".parse().unwrap();
        let wait = |value: &str| {
            let headers = HeaderMap::from_iter([(RETRY_AFTER, value.parse().unwrap())]);
            retry_after(&headers, now).map(|wait| wait.as_secs())
        };
        assert_eq!(wait("7"), Some(7));
        assert_eq!(wait("Sun, 01 Mar 2026 10:00:30 GMT"), Some(30));
        assert_eq!(wait("Sun, 01 Mar 2026 09:00:00 GMT"), Some(0));
        assert_eq!([wait("-1"), wait("1e300"), wait("soon")], [None; 3]);
    }
}
