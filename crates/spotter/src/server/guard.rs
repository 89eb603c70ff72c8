//! What keeps a browser from being turned against its user.

use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, REFERRER_POLICY,
    STRICT_TRANSPORT_SECURITY, X_CONTENT_TYPE_OPTIONS, X_FRAME_OPTIONS,
};
use axum::http::{HeaderMap, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;
use axum_extra::extract::CookieJar;
use spotter_core::code::Code;
use spotter_ops::accounts::Credential;
use spotter_ops::{Error, ErrorKind};

use super::{Failure, Server, auth};

/// Nothing inline and nothing from another host.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; font-src 'self'; connect-src 'self'; manifest-src 'self'; \
    form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// The policy for a page whose form is answered with a redirect to another site.
///
/// Chromium holds every redirect after a form to `form-action`. Naming the site would not do: it
/// may redirect again, and the directive has no way to write `[::1]`.
pub fn letting_a_form_lead_away() -> [(HeaderName, String); 1] {
    [(CONTENT_SECURITY_POLICY, CONTENT_POLICY.replace("form-action 'self'; ", ""))]
}

/// On every reply that doesn't set its own.
const HEADERS: [(HeaderName, &str); 5] = [
    (CONTENT_SECURITY_POLICY, CONTENT_POLICY),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (X_FRAME_OPTIONS, "DENY"),
    // With `no-referrer`, browsers would blank the Origin header that is checked below.
    (REFERRER_POLICY, "same-origin"),
    (CACHE_CONTROL, "no-store"),
];

pub async fn add_headers(State(server): State<Server>, request: Request, next: Next) -> Response {
    let mut response = next.run(request).await;
    let only_https = server.is_https().then_some((STRICT_TRANSPORT_SECURITY, "max-age=31536000"));
    for (name, value) in HEADERS.into_iter().chain(only_https) {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Refuses cross-site request forgery, by the headers that a page can't set.
///
/// It covers every route, signing in too, so no form has a token to forget.
pub async fn refuse_other_sites(
    State(server): State<Server>,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    if request.method().is_safe() || may_change(&server, request.headers()) {
        return Ok(next.run(request).await);
    }
    let message =
        "a browser's request must come from this site's own pages; a program uses a token";
    Err(Error::new(ErrorKind::Forbidden, Code::CrossSiteRequest, message).into())
}

fn may_change(server: &Server, headers: &HeaderMap) -> bool {
    let header = |name| headers.get(name).and_then(|value| value.to_str().ok());
    match (header("sec-fetch-site"), header(ORIGIN.as_str())) {
        (Some(site), _) => site == "same-origin",
        // Over plain HTTP, as on a gym's own network, browsers send only Origin.
        (None, Some(origin)) => {
            let host = origin.split_once("://").map(|(_, host)| host);
            host.is_some_and(|host| Some(host) == header(HOST.as_str()))
                || server.public_url().is_some_and(|url| url.as_str() == origin)
        }
        (None, None) => {
            let cookies = CookieJar::from_headers(headers);
            !matches!(auth::credential(headers, &cookies), Some(Credential::Session(_)))
        }
    }
}
