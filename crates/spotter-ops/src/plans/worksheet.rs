//! Reading any workout set by set.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::athlete::Athlete;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::history::LogKey;
use spotter_core::ids::{self, UserId};
use spotter_core::rehab::Language;
use spotter_core::session::SessionId;
use spotter_core::worksheet::{Source, Worksheet};

use super::diary::{Diary, not_found};
use super::training::LOGS_COMPARED;
use crate::classes::ShowClassWorkout;
use crate::{Context, ErrorKind, Lane, Operation, Result, Role};

/// Reads a workout set by set: each target, what was logged, last time, and safe swaps.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowWorksheet {
    /// May be left out when there is only one.
    #[serde(default)]
    pub athlete: Option<UserId>,
    /// A planned workout, a log, `class-` and a class's id, or `care-` and a date.
    pub workout_id: String,
    /// For a care plan's names and instructions.
    #[serde(default)]
    pub language: Language,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WorksheetReply {
    pub athlete: UserId,
    pub athlete_name: String,
    pub workout_id: String,
    /// It is a planned workout whose day has passed with nothing logged.
    pub is_missed: bool,
    #[serde(flatten)]
    pub sheet: Worksheet,
}

impl Operation for ShowWorksheet {
    type Reply = WorksheetReply;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<WorksheetReply> {
        let (athlete, key) =
            (context.athlete(self.athlete.as_ref()).await?, log_key(&self.workout_id)?);
        let reply = |sheet, is_missed| WorksheetReply {
            athlete: athlete.id.clone(),
            athlete_name: athlete.distinct_name(),
            workout_id: key.id().to_owned(),
            is_missed,
            sheet,
        };
        if let Some(class) = key.class_id() {
            let own =
                ShowClassWorkout { session_id: SessionId::new(class), athlete: athlete.id.clone() };
            match own.perform(context).await {
                // A log outlasts its class.
                Err(error) if error.kind == ErrorKind::NotFound => {}
                class => return Ok(reply(class?.sheet, false)),
            }
        }
        if !athlete.is_on_hold() && context.is_planned(&athlete.id, &key).await? {
            let diary = Diary::read(context, Some(&athlete.id), Some(key.id())).await?;
            let found = diary.find(key.id())?;
            let source = found.plan().map_or(Source::Log, |plan| Source::Workout(&plan.workout));
            let key = found.log().map_or(&key, |log| log.key);
            let sheet = Worksheet::new(source, key, &diary.history, diary.trainee(), diary.today);
            let is_missed = found.log().is_none() && sheet.date < diary.today;
            return Ok(reply(sheet, is_missed));
        }
        Ok(reply(unplanned(context, &athlete, &key, self.language).await?, false))
    }
}

/// A day of a care plan, or a log alone.
async fn unplanned(
    context: &Context,
    athlete: &Athlete,
    key: &LogKey,
    language: Language,
) -> Result<Worksheet> {
    let (mut reader, today) = (context.read(), context.today());
    let day = reader.day_of_workout(&athlete.id, key).await?.or(key.care_day()).unwrap_or(today);
    let history = reader.recalled_history(&athlete.id, day, LOGS_COMPARED, false).await?;
    let log = history.log(key);
    let care = match key.care_day() {
        Some(day) => context.care_plan(athlete, day, language).await?.map(|(plan, _)| plan),
        None => None,
    };
    if care.is_none() && log.is_none() {
        context.person(athlete.clone()).await?;
        return Err(not_found(Code::UnknownWorkout, "workout", key.id()));
    }
    let person = context.person_even_on_hold(athlete.clone()).await?;
    let most_pain = match &care {
        Some(plan) => context.pain_day(&athlete.id, plan.date).await?.most_at_home,
        None => None,
    };
    let source = care
        .as_ref()
        .zip(most_pain)
        .map_or(Source::Log, |(plan, most_pain)| Source::Care { plan, most_pain });
    Ok(Worksheet::new(source, key, &history, person.trainee(history.workouts()), today))
}

pub(super) fn log_key(workout_id: &str) -> Result<LogKey, Fault> {
    ids::checked(workout_id).map(LogKey::of_id).map_err(|fault| fault.at("workout_id"))
}

impl Context {
    /// Whether `key` is for one of the athlete's single workouts, or a session of their programmes.
    pub(super) async fn is_planned(&self, athlete: &UserId, key: &LogKey) -> Result<bool> {
        // A session's id starts with its programme's.
        let Some(id) = key.workout_id().and_then(|id| id.split('-').next()) else {
            return Ok(false);
        };
        Ok(self.read().plan_owner(id).await?.as_ref() == Some(athlete))
    }
}
