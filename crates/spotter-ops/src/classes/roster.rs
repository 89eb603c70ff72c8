//! Who is in a class. These edits overwrite nothing, so they need no version.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::athlete::Athlete;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::ids::UserId;
use spotter_core::session::{Place, SessionId, Step};
use spotter_core::{caps, text};
use spotter_store::Reader;

use super::ClassDetails;
use super::edit::{Edit, Revision, revise};
use super::tick::check_may_drop;
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

/// Adds athletes to a class. If it has a plan, they are fitted into the rounds still to come.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddToClass {
    pub session_id: SessionId,
    pub athletes: Vec<UserId>,
}

impl Operation for AddToClass {
    type Reply = ClassDetails;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<ClassDetails> {
        Ok(revise(context, &self.session_id, None, &self).await?.stored.into())
    }
}

impl Revision for AddToClass {
    async fn apply(&self, context: &Context, edit: &mut Edit) -> Result<()> {
        let mut reader = context.read();
        for athlete in on_record(&mut reader, &self.athletes).await? {
            if edit.stored.place(&athlete.id).is_err() {
                edit.joining.push(athlete.id.clone());
                edit.stored.roster.push(Place { athlete, check_in: None, has_link: false });
            }
        }
        if edit.joining.is_empty() {
            return Ok(());
        }
        let roster = &mut edit.stored.roster;
        caps::CLIENTS.check(roster.len())?;
        roster
            .sort_by_cached_key(|it| (text::person_key(it.athlete.name()), it.athlete.id.clone()));
        edit.dislikes.extend(reader.dislikes_of(&edit.joining).await?);
        edit.recall(context).await?;
        edit.refit(Some(Step::Latecomer))
    }
}

/// Takes an athlete off a class, with their check-in. The rounds that they finished stay.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveFromClass {
    pub session_id: SessionId,
    pub athlete: UserId,
}

impl Operation for RemoveFromClass {
    type Reply = ClassDetails;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<ClassDetails> {
        Ok(revise(context, &self.session_id, None, &self).await?.stored.into())
    }
}

impl Revision for RemoveFromClass {
    async fn apply(&self, context: &Context, edit: &mut Edit) -> Result<()> {
        edit.drop_limits(context, &self.athlete)?;
        edit.take_off(context, &self.athlete)?;
        edit.refit(None)
    }
}

impl Edit {
    pub fn take_off(&mut self, context: &Context, athlete: &UserId) -> Result<()> {
        if let Ok(place) = self.stored.place(athlete) {
            check_may_drop(context, std::slice::from_ref(place), self.stored.session.date)?;
        }
        self.stored.roster.retain(|place| place.athlete.id != *athlete);
        self.leaving.push(athlete.clone());
        self.bears_on_check_ins = true;
        Ok(())
    }
}

/// The athletes with these ids, each of which must be on record.
pub(super) async fn on_record(reader: &mut Reader, ids: &[UserId]) -> Result<Vec<Athlete>> {
    caps::CLIENTS.check(ids.len())?;
    let athletes = reader.athletes_with(ids).await?;
    let strangers = ids.iter().filter(|&id| athletes.iter().all(|athlete| athlete.id != *id));
    let faults =
        Faults(strangers.map(|id| Fault::unknown(Code::UnknownAthlete, id.as_str(), [])).collect());
    faults.or(athletes).map_err(|faults| Error::listing(ErrorKind::NotFound, faults))
}
