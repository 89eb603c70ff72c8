//! Who is calling: a program with a bearer token, or a browser with a cookie.

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use axum_extra::extract::CookieJar;
use spotter_core::code::Code;
use spotter_ops::accounts::{Credential, SetUp, SignIn, SignedIn};
use spotter_ops::oauth::is_access_token;
use spotter_ops::{Context, Error, ErrorKind};

use super::{Failure, Server, cookie};

/// The context of whoever made the request. With none, the reply is 401.
///
/// A page that would rather send a stranger to sign in takes an `Option<Caller>`.
pub struct Caller(pub Context);

impl OptionalFromRequestParts<Server> for Caller {
    type Rejection = Failure;

    async fn from_request_parts(
        parts: &mut Parts,
        server: &Server,
    ) -> Result<Option<Self>, Failure> {
        Ok(Self::of(server, &parts.headers).await?.map(Self::new))
    }
}

impl Caller {
    fn new(context: Context) -> Self {
        tracing::Span::current().record("business", context.business.as_str());
        Self(context)
    }

    /// Whoever these headers let in now.
    pub async fn of(server: &Server, headers: &HeaderMap) -> Result<Option<Context>, Error> {
        match credential(headers, &CookieJar::from_headers(headers)) {
            Some(credential) => server.reception().admit(credential).await,
            None => Ok(None),
        }
    }

    /// The caller at `/mcp`, which is the only place where an OAuth access token counts.
    pub async fn at_mcp(parts: &mut Parts, server: &Server) -> Result<Self, Failure> {
        match (bearer(&parts.headers), server.issuer(&parts.headers)) {
            (Some(secret), Some(issuer)) if is_access_token(secret) => {
                let context = server.reception().admit_assistant(secret, &issuer).await?;
                let message = "this access token is unknown, has expired or has been revoked";
                context.map(Self::new).ok_or_else(|| unauthenticated(message))
            }
            _ => <Self as FromRequestParts<Server>>::from_request_parts(parts, server).await,
        }
    }
}

fn unauthenticated(message: &str) -> Failure {
    Error::new(ErrorKind::Unauthenticated, Code::Unauthenticated, message).into()
}

impl FromRequestParts<Server> for Caller {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, server: &Server) -> Result<Self, Failure> {
        let caller = Option::<Self>::from_request_parts(parts, server).await?;
        caller.ok_or_else(|| {
            let cookies = CookieJar::from_headers(&parts.headers);
            unauthenticated(match credential(&parts.headers, &cookies) {
                Some(Credential::Token(secret)) if is_access_token(secret) => {
                    "an OAuth access token opens only /mcp, at the address that it was given for"
                }
                Some(Credential::Token(_)) => "this token is unknown or has been revoked",
                Some(Credential::Session(_)) => "this session has ended; sign in again",
                None => "sign in, or send a token as `Authorization: Bearer TOKEN`",
            })
        })
    }
}

/// A bearer token wins over a cookie, even a wrong one.
pub(super) fn credential<'a>(
    headers: &'a HeaderMap,
    cookies: &'a CookieJar,
) -> Option<Credential<'a>> {
    let session = cookies.get(cookie::NAME).map(|it| Credential::Session(it.value()));
    bearer(headers).map(Credential::Token).or(session)
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// Passwords are slow to hash on purpose, so they wait in the queue.
impl Server {
    pub async fn sign_in(&self, request: SignIn) -> Result<SignedIn, Error> {
        let reception = self.reception().clone();
        self.run_for_visitor(async move { reception.sign_in(request).await }).await
    }

    pub async fn set_up(&self, request: SetUp) -> Result<SignedIn, Error> {
        let reception = self.reception().clone();
        self.run_for_visitor(async move { reception.set_up(request).await }).await
    }

    /// Ends the browser's session, and gives the header that makes it forget the cookie.
    pub async fn sign_out(&self, headers: &HeaderMap) -> Result<CookieJar, Error> {
        if let Some(session) = CookieJar::from_headers(headers).get(cookie::NAME) {
            self.reception().sign_out(session.value()).await?;
        }
        Ok(cookie::end(self))
    }
}
