//! Logging one set, once however often it is sent.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::care::CARE_PLAN_NAME;
use spotter_core::catalog::Catalog;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::history::{
    BlockType, LogKey, LoggedSet, LoggedWorkout, SetDone, SetId, SetKind, SetSource,
};
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::programme::day_done;

use super::SetReply;
use super::rewrite::Draft;
use crate::plans::diary::not_found;
use crate::plans::worksheet::log_key;
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

/// Adds one set to a workout's log, and nothing else of its plan. Sending it again changes nothing.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LogSet {
    pub athlete: UserId,
    /// A planned workout, a log, `class-` and a class's id, or `care-` and a date.
    pub workout_id: String,
    /// A random number of the sender's choosing, below 2^53. It becomes the set's id.
    pub set_id: SetId,
    pub exercise_id: ExerciseId,
    pub set: SetDone,
    /// `normal` unless given.
    #[serde(default)]
    pub kind: Option<SetKind>,
    #[serde(default)]
    pub block_type: Option<BlockType>,
    #[serde(default)]
    pub superset: Option<u32>,
    /// For a planned workout's first set, the day that it was done. Today unless given.
    #[serde(default)]
    pub date: Option<Date>,
}

impl Operation for LogSet {
    type Reply = SetReply;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<SetReply> {
        let (athlete, key) =
            (context.athlete(Some(&self.athlete)).await?, log_key(&self.workout_id)?);
        let mut faults = Faults::default();
        faults.keep(self.set_id.checked().map_err(|fault| fault.at("set_id")));
        faults.keep(self.set.check().map_err(|faults| faults.at("set")));
        let day = faults.keep(day_done(key.care_day().or(self.date), None, context.today()));
        let day = faults.or(day)?.unwrap_or(context.today());
        let unit = context.unit_for(&athlete, &self.set).await?;
        let catalog = context.catalog_of(&athlete.id).await?;
        let holder = context.read().log_with_set(&athlete.id, self.set_id).await?;
        let add = |Draft { key, log }: Draft| {
            if holder.as_ref().is_some_and(|holder| *holder != key) {
                let message = "a set of another workout has this id; choose a random one";
                return Err(Error::new(ErrorKind::Conflict, Code::IdempotencyConflict, message));
            }
            let mut log = self.log_to_add_to(&key, log, day)?;
            let set = self.set.clone().written_on(&self.blank(&key, &log, &catalog)?, unit);
            let is_new = log.add_once(set.clone())?;
            let set = log.set(self.set_id).cloned().unwrap_or(set);
            Ok((log, (set, !is_new, key)))
        };
        let (set, replayed, stored_in) = context.rewrite(&athlete, &key, add).await?;
        let warnings = context.pain_warnings(&athlete.id, &stored_in, &set).await?;
        Ok(SetReply {
            athlete: athlete.id,
            workout_id: key.id().to_owned(),
            set,
            replayed,
            warnings,
        })
    }
}

impl LogSet {
    fn log_to_add_to(
        &self,
        key: &LogKey,
        log: Option<LoggedWorkout>,
        day: Date,
    ) -> Result<LoggedWorkout> {
        match log {
            Some(log) if !log.sets.is_empty() || key.class_id().is_some() => Ok(log),
            Some(log) => Ok(LoggedWorkout { started: day.into(), ..log }),
            None if key.care_day().is_some() => Ok(LoggedWorkout {
                title: Some(CARE_PLAN_NAME.into()),
                ..LoggedWorkout::new(day.into())
            }),
            None => Err(not_found(Code::UnknownWorkout, "workout", &self.workout_id)),
        }
    }

    /// Any exercise will do, and not only the plan's: a log records what happened.
    fn blank(&self, key: &LogKey, log: &LoggedWorkout, catalog: &Catalog) -> Result<LoggedSet> {
        let id = self.exercise_id.as_str();
        // The clinic's exercises are the built-in ones, whatever the business's catalogue is.
        let of_clinic = || key.care_day().and(Catalog::builtin().get(id));
        let logged = log.sets.iter().find(|set| set.exercise_id == self.exercise_id);
        let name =
            logged.map(|set| &set.name).or(catalog.get(id).or_else(of_clinic).map(|it| &it.name));
        let name =
            name.ok_or_else(|| Fault::unknown(Code::UnknownExercise, id, []).at("exercise_id"))?;
        let source = if key.class_id().is_some() { SetSource::Class } else { SetSource::Workout };
        Ok(LoggedSet {
            id: Some(self.set_id),
            kind: self.kind.unwrap_or(SetKind::Normal),
            block_type: self.block_type,
            superset: self.superset,
            ..LoggedSet::new(source, self.exercise_id.clone(), name)
        })
    }
}
