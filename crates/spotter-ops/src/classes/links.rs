//! Checking in with no password.
//!
//! A class's QR code opens the names that nobody has claimed. Claiming one gives a link of one's
//! own, which acts as that client in that class alone. Both end with the class.

use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::code::Code;
use spotter_core::ids::{BusinessId, UserId};
use spotter_core::session::{SessionId, TrainingSession};
use spotter_store::Writer;

use super::{ClassHeading, LoadedClass};
use crate::accounts::secrets::{digest, new_secret};
use crate::accounts::{Reception, in_person};
use crate::{Actor, Context, Error, ErrorKind, Operation, Result, Role};

/// Whether a class's links work on this day, at this moment.
type Validity = fn(&TrainingSession, Date, Timestamp) -> bool;

/// What a class's QR code opens.
pub struct Entrance {
    pub business_name: String,
    pub class: ClassHeading,
    /// The id and name of each person whom nobody has claimed.
    pub names: Vec<(UserId, String)>,
}

/// The holder of a link. A door must use this context for that class alone.
pub struct Guest {
    pub context: Context,
    pub session_id: SessionId,
}

impl Reception {
    pub async fn entrance(&self, join_code: &str) -> Result<Entrance> {
        let (context, stored) = self.by_code(join_code).await?;
        let unclaimed = stored.roster.iter().filter(|place| place.is_unclaimed());
        let everyone = || stored.roster.iter().map(|place| &place.athlete);
        Ok(Entrance {
            business_name: context.read().business_name().await?.unwrap_or_default(),
            class: (&stored.session).into(),
            names: unclaimed
                .map(|p| (p.athlete.id.clone(), p.athlete.name_among(everyone())))
                .collect(),
        })
    }

    /// The secret of a link for `athlete`, for the first who asks.
    pub async fn claim(&self, join_code: &str, athlete: &UserId) -> Result<String> {
        let (context, LoadedClass { session, .. }) = self.by_code(join_code).await?;
        let mut writer = context.write().await?;
        if !LoadedClass::read(&context, &mut writer, &session.id)
            .await?
            .place(athlete)?
            .is_unclaimed()
        {
            let message = "somebody has checked in under that name; ask your coach for your link";
            return Err(Error::new(ErrorKind::Conflict, Code::NameClaimed, message));
        }
        issue(writer, &session.id, athlete).await
    }

    pub async fn guest(&self, secret: &str) -> Result<Guest> {
        self.holder(secret, TrainingSession::is_open).await
    }

    /// Undoes a wrong tap: ends a link, and puts its name back on the list. Gives the class's code.
    pub async fn give_back(&self, secret: &str) -> Result<String> {
        let Guest { context, session_id } = self.guest(secret).await?;
        let (mut writer, athlete) = (context.write().await?, &context.actor.id);
        let stored = LoadedClass::read(&context, &mut writer, &session_id).await?;
        if stored.place(athlete)?.check_in.is_some() {
            let message = "a check-in is saved under that name, so ask your coach to put it right";
            return Err(Error::new(ErrorKind::Conflict, Code::NameClaimed, message));
        }
        writer.remove_link(&session_id, athlete).await?;
        writer.commit().await?;
        Ok(stored.session.join_code)
    }

    /// The holder of a link that may have ended with its class. A door must use it only to take
    /// in the sets that their phone kept, and show it nothing.
    pub async fn late_guest(&self, secret: &str) -> Result<Guest> {
        self.holder(secret, TrainingSession::takes_late_sets).await
    }

    async fn holder(&self, secret: &str, is_valid: Validity) -> Result<Guest> {
        let place = self.root.database().visitors().place_by_link(&digest(secret)).await?;
        let (business, session_id, id) = place.ok_or_else(expired)?;
        let (operator, _) = self.open_class(business, &session_id, is_valid).await?;
        let actor = Actor { id, role: Role::Client, is_assistant: false };
        Ok(Guest { context: operator.acting_as(operator.business.clone(), actor), session_id })
    }

    async fn by_code(&self, join_code: &str) -> Result<(Context, LoadedClass)> {
        // Anything else is no code, and PostgreSQL would refuse a NUL as a fault of its own.
        let code = Some(join_code).filter(|code| code.chars().all(|c| c.is_ascii_alphanumeric()));
        let class =
            self.root.database().visitors().class_by_code(code.ok_or_else(expired)?).await?;
        let (business, id) = class.ok_or_else(expired)?;
        let (context, session) = self.open_class(business, &id, TrainingSession::is_open).await?;
        let stored = LoadedClass::with_roster(&context, &mut context.read(), session).await?;
        Ok((context, stored))
    }

    async fn open_class(
        &self,
        business: BusinessId,
        id: &SessionId,
        is_valid: Validity,
    ) -> Result<(Context, TrainingSession)> {
        let context = self.root.acting_as(business, self.root.actor.clone()).in_its_zone().await?;
        let session = context.read().class(id).await?.map(|it| it.at(context.now()));
        let session = session.filter(|it| is_valid(it, context.today(), context.now()));
        Ok((context, session.ok_or_else(expired)?))
    }
}

/// Makes a new check-in link for one athlete. Their earlier one stops working.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct IssueLink {
    pub session_id: SessionId,
    pub athlete: UserId,
}

#[derive(Serialize, JsonSchema)]
pub struct IssuedLink {
    /// The link is `/me/` and this. It is shown once, and only its hash is stored.
    pub secret: String,
}

impl Operation for IssueLink {
    type Reply = IssuedLink;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<IssuedLink> {
        in_person(context)?;
        let mut writer = context.write().await?;
        let stored = LoadedClass::read(context, &mut writer, &self.session_id).await?;
        stored.place(&self.athlete)?;
        stored.check_unfinished()?;
        Ok(IssuedLink { secret: issue(writer, &self.session_id, &self.athlete).await? })
    }
}

async fn issue(mut writer: Writer, class: &SessionId, athlete: &UserId) -> Result<String> {
    let secret = new_secret("");
    writer.save_link(class, athlete, &digest(&secret)).await?;
    writer.commit().await?;
    Ok(secret)
}

fn expired() -> Error {
    let message = "this link has ended with its class, or a newer one has replaced it";
    Error::new(ErrorKind::NotFound, Code::LinkExpired, message)
}
