//! A member's personal link, which signs them in with no password.
//!
//! Any member of staff can make one, and so could use it. What it opens is therefore no more than
//! both that member and a coach may do: see [`Context::permit`]. One that a clinician made opens
//! the member's home programme too.

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::access::Account;
use spotter_core::athlete::Athlete;
use spotter_core::code::Code;
use spotter_core::ids::{BusinessId, UserId};
use spotter_core::text;
use spotter_store::Writer;

use super::secrets::{digest, new_secret};
use super::{Reception, SignedIn, in_person};
use crate::{Context, Error, ErrorKind, Operation, Result, Role};

/// Long, since a member who scanned a code once has nothing to sign in with again.
const SESSION_LIFE: SignedDuration = SignedDuration::from_hours(365 * 24);
/// Each handout that is printed has its own, and the oldest give way.
const CARE_LINKS: usize = 20;
const PREFIX: &str = "spl_";

/// Makes a member's personal link. Their earlier one is revoked.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MakePersonalLink {
    pub athlete: UserId,
}

#[derive(Serialize, JsonSchema)]
pub struct PersonalLink {
    pub athlete: UserId,
    /// Follows the server's address. It is shown this once, and only its secret's hash is stored.
    pub path: String,
}

impl Operation for MakePersonalLink {
    type Reply = PersonalLink;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<PersonalLink> {
        in_person(context)?;
        let athlete = context.athlete(Some(&self.athlete)).await?;
        let mut writer = context.write().await?;
        open_account(&mut writer, &athlete).await?;
        let secret = new_secret(PREFIX);
        writer.save_personal_link(&athlete.id, &digest(&secret), context.now()).await?;
        if context.may_see_care() {
            writer.add_care_link(&athlete.id, &digest(&secret), context.now(), CARE_LINKS).await?;
        }
        writer.commit().await?;
        Ok(PersonalLink { athlete: athlete.id, path: format!("/in/{secret}") })
    }
}

impl Context {
    /// The path of one more link to their home programme.
    pub(crate) async fn new_care_link(&self, athlete: &Athlete) -> Result<String> {
        let (mut writer, secret) = (self.write().await?, new_secret(PREFIX));
        open_account(&mut writer, athlete).await?;
        writer.add_care_link(&athlete.id, &digest(&secret), self.now(), CARE_LINKS).await?;
        writer.commit().await?;
        Ok(format!("/in/{secret}"))
    }
}

/// Gives `athlete` a member's account, if they have none.
async fn open_account(writer: &mut Writer, athlete: &Athlete) -> Result<()> {
    match writer.account(athlete.id.as_str()).await? {
        Some(account) if account.role == Role::Client => Ok(()),
        Some(_) => {
            let id = text::quoted(athlete.id.as_str());
            let message = format!("{id} is also the id of a member of staff's account");
            Err(Error::new(ErrorKind::Conflict, Code::AccountExists, message))
        }
        None => {
            let (id, name) = (athlete.id.clone(), athlete.name().to_owned());
            Ok(writer
                .save_account(&Account { id, name, role: Role::Client, email: None })
                .await
                .map(drop)?)
        }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct LinkState {
    pub athlete: UserId,
    /// When their link was made. Null if they have none.
    pub created: Option<Timestamp>,
}

/// Says whether a member has a personal link.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowPersonalLink {
    pub athlete: UserId,
}

impl Operation for ShowPersonalLink {
    type Reply = LinkState;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<LinkState> {
        let athlete = context.athlete(Some(&self.athlete)).await?.id;
        Ok(LinkState { created: context.read().personal_link(&athlete).await?, athlete })
    }
}

/// Revokes a member's personal link and those on their handouts, and signs out their devices.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RevokePersonalLink {
    pub athlete: UserId,
}

impl Operation for RevokePersonalLink {
    type Reply = LinkState;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<LinkState> {
        in_person(context)?;
        let athlete = context.athlete(Some(&self.athlete)).await?.id;
        let mut writer = context.write().await?;
        writer.revoke_links(&athlete).await?;
        writer.commit().await?;
        Ok(LinkState { athlete, created: None })
    }
}

/// Whom a link would sign in.
pub struct LinkHolder {
    pub business: BusinessId,
    pub business_name: String,
    pub athlete: UserId,
    pub name: String,
    /// A clinician made it.
    pub opens_care: bool,
}

impl Reception {
    pub async fn link_holder(&self, secret: &str) -> Result<LinkHolder> {
        let holder = self.root.database().visitors().link_holder(&digest(secret)).await?;
        let (business, athlete, opens_care) = holder.ok_or_else(revoked)?;
        let mut reader = self.root.database().read(&business);
        let name = reader.athlete(&athlete).await?.ok_or_else(revoked)?.name().to_owned();
        let business_name = reader.business_name().await?.unwrap_or_default();
        Ok(LinkHolder { business, business_name, athlete, name, opens_care })
    }

    /// Starts a session that ends when the link is revoked.
    pub async fn sign_in_by_link(&self, secret: &str) -> Result<SignedIn> {
        let LinkHolder { business, athlete, .. } = self.link_holder(secret).await?;
        let mut writer = self.root.database().write(&business).await?;
        let session = self.add_session(&mut writer, &athlete, SESSION_LIFE).await?;
        if !writer.tie_to_link(&session.id, &digest(secret)).await? {
            return Err(revoked());
        }
        self.open(writer, session).await
    }
}

fn revoked() -> Error {
    let message = "this link has been revoked or replaced; ask your coach for a new one";
    Error::new(ErrorKind::NotFound, Code::LinkExpired, message)
}
