//! The cookie that keeps a browser signed in, and the rules that every cookie has.

use std::time::Duration;

use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use spotter_ops::accounts::SignedIn;

use super::Server;

pub const NAME: &str = "spotter_session";

pub fn start(server: &Server, signed_in: &SignedIn) -> CookieJar {
    set(server, NAME, &signed_in.secret, signed_in.life.unsigned_abs().as_secs())
}

pub fn end(server: &Server) -> CookieJar {
    set(server, NAME, "", 0)
}

/// A part of a reply, as in `(cookie::set(..), Redirect::to("/"))`.
pub fn set(server: &Server, name: &'static str, secret: &str, seconds: u64) -> CookieJar {
    let life = Duration::from_secs(seconds).try_into().unwrap_or_default();
    let cookie = Cookie::build((name, secret.to_owned())).path("/").max_age(life);
    CookieJar::new().add(cookie.http_only(true).same_site(SameSite::Lax).secure(server.is_https()))
}
