//! The coach's answer to a request that was made at check-in.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::code::Code;
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::session::{SessionId, Standing};

use super::ClassDetails;
use super::edit::{Edit, Revision, revise};
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

/// Approves or declines a request made at check-in. No approval gets round a limit.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DecideRequest {
    pub session_id: SessionId,
    pub athlete: UserId,
    pub exercise: ExerciseId,
    pub approve: bool,
}

impl Operation for DecideRequest {
    type Reply = ClassDetails;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<ClassDetails> {
        if self.approve {
            context.check_in_person("approve a request")?;
        }
        Ok(revise(context, &self.session_id, None, &self).await?.stored.into())
    }
}

impl Revision for DecideRequest {
    async fn apply(&self, _: &Context, edit: &mut Edit) -> Result<()> {
        edit.stored.place(&self.athlete)?;
        let own = edit.stored.roster.iter_mut().filter(|place| place.athlete.id == self.athlete);
        let mut asks =
            own.flat_map(|place| &mut place.check_in).flat_map(|said| &mut said.requests);
        let ask = asks.find(|ask| ask.exercise.id == self.exercise);
        let gone =
            || Error::new(ErrorKind::NotFound, Code::UnknownRequest, "they don't ask for that");
        ask.ok_or_else(gone)?.standing =
            if self.approve { Standing::Accepted } else { Standing::Declined };
        (edit.answered, edit.bears_on_check_ins) = (Some(self.athlete.clone()), true);
        edit.refit(None)
    }
}
