//! Correcting and deleting a logged set.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::athlete::Athlete;
use spotter_core::history::{Correction, LogKey, LoggedSet, LoggedWorkout, SetDone, SetId};
use spotter_core::ids::UserId;

use super::SetReply;
use super::rewrite::Draft;
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

/// Corrects one logged set, however it came in. The loads that are still to come follow.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CorrectSet {
    /// May be left out when there is only one.
    #[serde(default)]
    pub athlete: Option<UserId>,
    pub set_id: SetId,
    /// If given, the set must be in this log.
    #[serde(default)]
    pub workout_id: Option<String>,
    /// What changes.
    #[serde(default)]
    pub set: SetDone,
    /// Clear whatever `set` leaves out.
    #[serde(default)]
    pub replace: bool,
    /// Its weight is right, though it was flagged as mistyped.
    #[serde(default)]
    pub confirmed: Option<bool>,
}

impl Operation for CorrectSet {
    type Reply = SetReply;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<SetReply> {
        let Self { athlete, set_id, workout_id, set, replace, confirmed } = self;
        let athlete = context.athlete(athlete.as_ref()).await?;
        let unit = context.unit_for(&athlete, &set).await?;
        let correction = Correction { said: set, replace, confirmed };
        let correct =
            |log: &mut LoggedWorkout| Ok(log.correct(set_id, correction.clone(), unit)?);
        let (key, reply) = change(context, athlete, set_id, workout_id, correct).await?;
        Ok(SetReply {
            warnings: context.pain_warnings(&reply.athlete, &key, &reply.set).await?,
            ..reply
        })
    }
}

/// Deletes one logged set. A workout that is left with none has no log, and its plan is open again.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeleteSet {
    /// May be left out when there is only one.
    #[serde(default)]
    pub athlete: Option<UserId>,
    pub set_id: SetId,
    /// If given, the set must be in this log.
    #[serde(default)]
    pub workout_id: Option<String>,
}

impl Operation for DeleteSet {
    type Reply = SetReply;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<SetReply> {
        let Self { athlete, set_id, workout_id } = self;
        let athlete = context.athlete(athlete.as_ref()).await?;
        Ok(change(context, athlete, set_id, workout_id, |log| Ok(log.remove(set_id)?)).await?.1)
    }
}

/// The reply, and the key of the log that was changed.
async fn change(
    context: &Context,
    athlete: Athlete,
    id: SetId,
    within: Option<String>,
    edit: impl Fn(&mut LoggedWorkout) -> Result<LoggedSet> + Send + Sync,
) -> Result<(LogKey, SetReply)> {
    let unknown = || Error::listing(ErrorKind::NotFound, id.unknown().into());
    let key = context.read().log_with_set(&athlete.id, id).await?;
    let key = key.filter(|key| within.is_none_or(|it| it == key.id())).ok_or_else(unknown)?;
    let edited = |Draft { log, .. }| {
        let mut log = log.filter(|log| log.set(id).is_some()).ok_or_else(unknown)?;
        let set = edit(&mut log)?;
        Ok((log, set))
    };
    let set = context.rewrite(&athlete, &key, edited).await?;
    let (athlete, workout_id) = (athlete.id, key.id().to_owned());
    Ok((key, SetReply { athlete, workout_id, set, replayed: false, warnings: Vec::new() }))
}
