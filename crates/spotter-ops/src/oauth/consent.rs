//! A person's answer to an assistant that asks to be let in.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use jiff::SignedDuration;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::access::{Grant, GrantId};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_store::{GrantTerms, OauthClient, random_id};

use super::address::Redirect;
use super::{Issuer, Objection, Reason};
use crate::accounts::secrets::{digest, new_secret};
use crate::accounts::{Reception, in_person, own_account};
use crate::{Context, Error, Operation, Result, Role};

pub const CODE_LIFE: SignedDuration = SignedDuration::from_mins(5);
pub(super) const CODE_PREFIX: &str = "spc_";
/// A client outlasts its grants, since some keep their id and ask again after one is revoked.
const USED_CLIENT_LIFE: SignedDuration = SignedDuration::from_hours(365 * 24);
/// Some clients ask anew each time they start, so an account's idlest give way beyond this many.
const MOST_GRANTS: usize = 20;

/// The query that a client sends a person's browser with. Other fields are ignored, as OAuth asks.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct AuthorizationRequest {
    response_type: String,
    client_id: String,
    redirect_uri: String,
    state: Option<String>,
    code_challenge: String,
    code_challenge_method: String,
    resource: String,
}

/// A request from a known client, with one of its own addresses to answer at.
struct Asking {
    request: AuthorizationRequest,
    issuer: Issuer,
    client: OauthClient,
    redirect: Redirect,
}

impl Asking {
    /// Until both are known to be good, nobody is sent anywhere.
    async fn new(context: &Context, request: AuthorizationRequest, issuer: Issuer) -> Result<Self> {
        in_person(context)?;
        let client = Reception::new(context).client(&request.client_id).await?;
        let client = client.ok_or_else(unknown_client)?;
        let asked = match (request.redirect_uri.as_str(), client.redirect_uris.as_slice()) {
            ("", [only]) => only,
            (asked, _) => asked,
        };
        let redirect = Redirect::new(asked).map_err(|fault| fault.at("redirect_uri"))?;
        if !client.redirect_uris.iter().any(|registered| redirect.matches(registered)) {
            let message = "is not an address that this assistant registered";
            return Err(Fault::new(Code::InvalidUrl, message).at("redirect_uri").into());
        }
        Ok(Self { request, issuer, client, redirect })
    }

    fn check(&self) -> Result<(), Objection> {
        let request = &self.request;
        if request.response_type != "code" {
            return Err(Reason::UnsupportedResponseType.because("response_type must be code"));
        }
        let challenge = BASE64_URL_SAFE_NO_PAD.decode(&request.code_challenge);
        if request.code_challenge_method != "S256" || !challenge.is_ok_and(|it| it.len() == 32) {
            let message = "PKCE is required: send a code_challenge with code_challenge_method S256";
            return Err(Reason::InvalidRequest.because(message));
        }
        self.issuer.check_resource(&request.resource)
    }

    /// Every reply names the issuer (RFC 9207), so that a client can't take it for another's.
    fn way_back(&self, outcome: impl Serialize) -> WayBack {
        #[derive(Serialize)]
        struct Reply<'a, T> {
            #[serde(flatten)]
            outcome: T,
            state: Option<&'a str>,
            iss: &'a str,
        }
        let (state, iss) = (self.request.state.as_deref(), self.issuer.as_str());
        WayBack { address: self.redirect.with(Reply { outcome, state, iss }) }
    }
}

fn unknown_client() -> Error {
    let message = "this assistant is not registered here, or its registration has expired; \
        remove Spotter from it and add it again";
    Fault::new(Code::UnknownAssistant, message).into()
}

/// Says who is asking to be let in.
pub struct ShowConsent {
    pub request: AuthorizationRequest,
    pub issuer: Issuer,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Consent {
    /// What the assistant calls itself. Nobody has checked it.
    pub client_name: String,
    /// The host that the answer goes to.
    pub returns_to: String,
    /// That host is the person's own machine, where any program could be listening.
    pub is_loopback: bool,
    /// Why the request can't be allowed.
    pub fault: Option<String>,
}

impl Operation for ShowConsent {
    type Reply = Consent;
    const ROLES: &'static [Role] = Role::ANYONE;
    const IS_ABOUT_CREDENTIALS: bool = true;

    async fn perform(self, context: &Context) -> Result<Consent> {
        let asking = Asking::new(context, self.request, self.issuer).await?;
        Ok(Consent {
            fault: asking.check().err().map(|objection| objection.description),
            returns_to: asking.redirect.host().to_owned(),
            is_loopback: asking.redirect.is_loopback(),
            client_name: asking.client.name,
        })
    }
}

/// Lets an assistant act as the caller, or turns it away.
pub struct AnswerConsent {
    pub request: AuthorizationRequest,
    pub issuer: Issuer,
    pub allow: bool,
}

/// Where to send the browser. It may hold a code, which is a secret.
#[derive(Serialize, JsonSchema)]
pub struct WayBack {
    pub address: String,
}

impl Operation for AnswerConsent {
    type Reply = WayBack;
    const ROLES: &'static [Role] = Role::ANYONE;
    const IS_ABOUT_CREDENTIALS: bool = true;

    async fn perform(self, context: &Context) -> Result<WayBack> {
        let asking = Asking::new(context, self.request, self.issuer).await?;
        if let Err(objection) = asking.check() {
            return Ok(asking.way_back(objection));
        }
        if !self.allow {
            return Ok(asking.way_back(Reason::AccessDenied.because("the person said no")));
        }
        let (now, code) = (context.now(), new_secret(CODE_PREFIX));
        let mut writer = context.write().await?;
        let account = own_account(&mut writer, context).await?;
        if !writer.keep_oauth_client(&asking.client.id, now + USED_CLIENT_LIFE).await? {
            return Err(unknown_client());
        }
        let grant = Grant {
            id: GrantId::new(random_id()),
            account: account.id,
            account_name: account.name,
            client_name: asking.client.name.clone(),
            returns_to: asking.redirect.host().to_owned(),
            created: now,
            renewed: now,
        };
        let terms = GrantTerms {
            client_id: asking.client.id.clone(),
            redirect_uri: asking.redirect.text.clone(),
            resource: asking.issuer.resource(),
            verifier_hash: asking.request.code_challenge.clone(),
            refresh_hash: None,
        };
        writer.add_grant(&grant, &terms, &digest(&code), now + CODE_LIFE, MOST_GRANTS).await?;
        writer.commit().await?;
        Ok(asking.way_back(serde_json::json!({"code": code})))
    }
}
