//! Every form acts once.
//!
//! Each page has a random key in all its forms. A post that repeats an earlier one, key and all,
//! gets that one's answer and never reaches its handler. A corrected form differs in its fields,
//! and a second use in its key, so both act. `assets/once.js` is the browser's side of this.

use std::panic::resume_unwind;

use axum::body::{Body, to_bytes};
use axum::extract::{FromRequestParts, Request, State};
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method};
use axum::middleware::Next;
use axum::response::Response;
use axum_extra::extract::CookieJar;
use serde::{Deserialize, Serialize};
use spotter_core::caps::{Cap, FILE_BYTES};
use spotter_core::code::Code;
use spotter_ops::sent_form::{Sending, new_key};
use spotter_ops::{Error, ErrorKind};
use tracing::Instrument;

use super::problem::SignedOut;
use super::{Form, Result, held, ui};
use crate::server::{Caller, Server, body, cookie};

/// The field that holds the key.
pub const KEY: &str = "_once";
/// A preview sends its file on in base64. Each route has its own, lower, limit.
const UPLOAD_BYTES: Cap = Cap::new(2 * FILE_BYTES.most, "bytes (100 MB) in a form with a file");

/// `html` with one new key in each form that can post. Users' text has no `<`, being escaped.
pub fn with_key(html: &str) -> String {
    const END: &str = "</form>";
    let field = ui::hidden(KEY, new_key()).into_string();
    let mut keyed = String::with_capacity(html.len());
    for piece in html.split_inclusive(END) {
        match piece.strip_suffix(END).filter(|form| form.contains(r#"method="post""#)) {
            Some(form) => keyed.extend([form, &field, END]),
            None => keyed.push_str(piece),
        }
    }
    keyed
}

/// The layer around all the app's routes. A post with no key, such as a logged set, passes by.
pub async fn act_once(State(server): State<Server>, request: Request, next: Next) -> Result {
    if request.method() != Method::POST {
        return Ok(next.run(request).await);
    }
    let (mut head, body) = request.into_parts();
    let boundary = boundary(&head);
    let (bytes, upload_turn) = match boundary {
        None => (body::read(body, body::BODY_BYTES).await?, None),
        Some(_) => {
            let caller = Option::<Caller>::from_request_parts(&mut head, &server).await?;
            // No handler takes a stranger's file, so it is never read.
            let Some(Caller(context)) = caller else {
                return Ok(next.run(Request::from_parts(head, Body::empty())).await);
            };
            let turn = server.queue().upload_turn(&context).await?;
            (body::read(body, UPLOAD_BYTES).await?, Some(turn))
        }
    };
    let (form, content) = match &boundary {
        None => (Form::parse(&bytes), vec![bytes.as_slice()]),
        Some(boundary) => (Form::default(), between(&bytes, boundary.as_bytes())),
    };
    let has_key = !form.get(KEY).is_empty() || content.iter().any(|part| is_key(part));
    let sending = has_key.then(|| sending(&server, &head, content)).transpose()?;
    let address = head.uri.to_string();
    let request = Request::from_parts(head, bytes.into());
    let Some(sending) = sending else { return Ok(next.run(request).await) };
    // A second tap makes the browser hang up on the first, which must still leave its answer.
    let task = async move {
        let _held = upload_turn;
        answer(sending, request, next).await
    };
    let response = match tokio::spawn(task.in_current_span()).await {
        Ok(response) => response?,
        Err(error) if error.is_panic() => resume_unwind(error.into_panic()),
        Err(error) => return Err(internal(error).into()),
    };
    match response.extensions().get::<SignedOut>() {
        Some(_) => held::ask_to_sign_in(&address, form),
        None => Ok(response),
    }
}

/// Whose request it is counts, so that nobody who has the browser later is shown the answer.
fn sending(server: &Server, head: &Parts, content: Vec<&[u8]>) -> Result<Sending, Error> {
    let (address, cookies) = (head.uri.to_string(), CookieJar::from_headers(&head.headers));
    let session = cookies.get(cookie::NAME).map_or("", |it| it.value());
    let token = head.headers.get(AUTHORIZATION).map(HeaderValue::as_bytes).unwrap_or_default();
    let sender = [address.as_bytes(), session.as_bytes(), token];
    Sending::of(server.reception(), sender.into_iter().chain(content))
}

async fn answer(sending: Sending, request: Request, next: Next) -> Result<Response, Error> {
    if let Some(earlier) = sending.claim().await? {
        return serde_json::from_slice::<Answer>(&earlier).map_err(internal)?.response();
    }
    let response = next.run(request).await;
    let is_refused =
        response.status().as_u16() >= 400 || response.extensions().get::<SignedOut>().is_some();
    let (response, noted) = if is_refused {
        (response, sending.failed().await)
    } else {
        let answer = Answer::of(response).await?;
        (answer.response()?, sending.answered(serde_json::to_vec(&answer).map_err(internal)?).await)
    };
    // The handler's answer is true all the same, and a repeat is told that it may have worked.
    if let Err(error) = noted {
        tracing::warn!(code = error.code.as_str(), "a form's outcome was not stored");
    }
    Ok(response)
}

/// A response as it is kept. Every form is answered with text.
#[derive(Serialize, Deserialize)]
struct Answer {
    status: u16,
    headers: Vec<(String, String)>,
    body: String,
}

impl Answer {
    async fn of(response: Response) -> Result<Self, Error> {
        let (head, body) = response.into_parts();
        let body = to_bytes(body, usize::MAX).await.map_err(internal)?;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let headers =
            head.headers.iter().map(|(name, value)| (name.to_string(), text(value.as_bytes())));
        Ok(Self { status: head.status.as_u16(), headers: headers.collect(), body: text(&body) })
    }

    fn response(&self) -> Result<Response, Error> {
        let start = Response::builder().status(self.status);
        let head = self.headers.iter().fold(start, |it, (name, value)| it.header(name, value));
        head.body(self.body.clone().into()).map_err(internal)
    }
}

/// What separates the parts of a form that sends a file.
fn boundary(head: &Parts) -> Option<String> {
    let kind = head.headers.get(CONTENT_TYPE)?.to_str().ok()?.strip_prefix("multipart/")?;
    Some(format!("--{}", kind.split_once("boundary=")?.1.trim_matches('"')))
}

/// A browser picks another boundary each time, so only what lies between them is compared.
fn between<'a>(mut body: &'a [u8], boundary: &[u8]) -> Vec<&'a [u8]> {
    /// Far more than any form has. Whatever follows is taken as one part.
    const MOST_PARTS: usize = 10_000;
    let mut parts = Vec::new();
    while parts.len() < MOST_PARTS
        && let Some(at) = body.windows(boundary.len()).position(|it| it == boundary)
    {
        parts.push(&body[..at]);
        body = &body[at + boundary.len()..];
    }
    parts.push(body);
    parts
}

fn is_key(part: &[u8]) -> bool {
    let heading = format!("\r\nContent-Disposition: form-data; name=\"{KEY}\"");
    part.strip_prefix(heading.as_bytes()).is_some_and(|key| !key.trim_ascii().is_empty())
}

fn internal(cause: impl ToString) -> Error {
    Error::new(ErrorKind::Internal, Code::Internal, cause.to_string())
}
