//! Reading and removing workouts.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::code::Code;
use spotter_core::warning::Warning;

use spotter_core::caps::Cap;
use spotter_core::ids::UserId;
use spotter_core::programme::{Status, WorkoutPlan};

use super::amend::Amendment;
use super::create::distinct;
use super::diary::{Diary, Entry};
use super::logbook::Found;
use super::recent::recent;
use super::training::{PLANS, Training};
use super::{Legend, PlannedWorkout, RecentExercise, RecentWorkout};
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

const PAGE: Cap = Cap::new(400, "workouts in a page");
const USUAL_PAGE: usize = 50;

/// Reads one workout, planned or logged. One that is still to come is verified against today's limits.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShowWorkout {
    pub athlete: Option<UserId>,
    /// Default: the athlete's next.
    pub workout_id: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WorkoutReply {
    pub athlete: UserId,
    #[serde(flatten)]
    pub planned: PlannedWorkout,
    /// The working sets of its log.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub logged: Vec<RecentExercise>,
    /// The notes of its log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub logged_notes: Option<String>,
    pub exercises: Legend,
    pub warnings: Vec<Warning>,
}

impl Operation for ShowWorkout {
    type Reply = WorkoutReply;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<WorkoutReply> {
        let id = self.workout_id.as_deref();
        let athlete = context.owner(self.athlete, id).await?;
        let diary = Diary::read(context, athlete.as_ref(), id).await?;
        let Some(id) = id.or(diary.next().map(|next| next.row.id.as_str())) else {
            let message = format!("{} has no workout to come", diary.person.profile.name);
            return Err(Error::new(ErrorKind::NotFound, Code::NoWorkout, message));
        };
        let found = diary.find(id)?;
        let (planned, warnings) = match found {
            Found::Planned(entry, _) => {
                (entry.into(), [entry.warnings.clone(), outdated(entry, &diary)].concat())
            }
            Found::Unplanned(_, log) => (PlannedWorkout::unplanned(id, log.workout), Vec::new()),
        };
        let (logged, logged_notes) =
            found.log().map(recent).map(|log| (log.exercises, log.notes)).unwrap_or_default();
        let catalog = &diary.person.catalog;
        Ok(WorkoutReply {
            athlete: diary.person.athlete.id.clone(),
            exercises: Legend::of([&planned])
                .with(logged.iter().map(|done| &done.exercise_id), catalog),
            planned,
            logged,
            logged_notes,
            warnings,
        })
    }
}

/// A missed or skipped workout stays as it was, but somebody may be about to catch up on it.
fn outdated(entry: &Entry, diary: &Diary) -> Vec<Warning> {
    if !matches!(entry.status, Status::Missed | Status::Skipped) {
        return Vec::new();
    }
    let mut workout = entry.row.workout.clone();
    workout.date = workout.date.max(diary.today);
    let faults = WorkoutPlan::verify(workout, diary.trainee()).err();
    let faults = faults.unwrap_or_default().0.into_iter();
    distinct(
        faults.map(|fault| Warning::new(Code::Outdated, format!("since then, {}", fault.message))),
    )
}

/// Reads an athlete's planned workouts whole, programme sessions too, in order of date.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListWorkouts {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// Default: as far back as `limit` leaves room for, after those to come.
    pub from: Option<Date>,
    /// The last day to include.
    pub to: Option<Date>,
    /// 50 unless given.
    #[schemars(range(min = 1, max = 400))]
    pub limit: Option<usize>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WorkoutList {
    pub athlete: UserId,
    pub workouts: Vec<PlannedWorkout>,
    /// The latest logs in those dates that have no plan, as many as `limit`, newest first.
    /// With `from`, imports and classes are among them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unplanned: Vec<RecentWorkout>,
    /// With `from`, the same for the logs of planned workouts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub logged: Vec<RecentWorkout>,
    /// How many more the dates cover. Give `from` and `to` to reach them.
    pub more: usize,
    pub exercises: Legend,
    pub warnings: Vec<Warning>,
}

impl Operation for ListWorkouts {
    type Reply = WorkoutList;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<WorkoutList> {
        let limit = self.limit.unwrap_or(USUAL_PAGE).max(1);
        PAGE.check(limit).map_err(|fault| fault.at("limit"))?;
        let plans = match self.from {
            Some(from) => context.plans_near(self.athlete.as_ref(), from).await?,
            None => context.dossier(self.athlete.as_ref(), PLANS).await?,
        };
        let dossier = context.recalled(plans, 0, self.from.is_none()).await?;
        let diary = Diary::of(Training::of(context, dossier).await?)?;
        let dates = self.from.unwrap_or(Date::MIN)..=self.to.unwrap_or(Date::MAX);
        let all: Vec<_> =
            diary.entries.iter().filter(|entry| dates.contains(&entry.date())).collect();
        let past = all.partition_point(|entry| self.from.is_none() && entry.date() < diary.today);
        let first = past.min(all.len().saturating_sub(limit));
        let page = &all[first..all.len().min(first + limit)];
        let workouts: Vec<_> = page.iter().map(|&entry| PlannedWorkout::from(entry)).collect();
        let dated = match self.from {
            Some(from) => Some(context.read().history(&diary.person.athlete.id, Some(from)).await?),
            None => None,
        };
        let logs = |has_plan: bool| {
            let logs = dated.as_ref().unwrap_or(&diary.history).logs().rev();
            let logs =
                logs.filter(|log| dated.is_some() || (!has_plan && log.key.workout_id().is_some()));
            let logs = logs.filter(|log| dates.contains(&log.workout.date()));
            logs.filter(|&log| diary.is_planned(log) == has_plan).take(limit).map(recent).collect()
        };
        let (unplanned, logged): (Vec<_>, Vec<_>) = (logs(false), logs(true));
        let done = unplanned.iter().chain(&logged).flat_map(|log| &log.exercises);
        let catalog = &diary.person.catalog;
        Ok(WorkoutList {
            athlete: diary.person.athlete.id.clone(),
            more: all.len() - page.len(),
            exercises: Legend::of(&workouts).with(done.map(|it| &it.exercise_id), catalog),
            warnings: distinct(page.iter().flat_map(|entry| entry.warnings.clone())),
            workouts,
            unplanned,
            logged,
        })
    }
}

/// Removes a workout's log or, if it has none, a single planned workout.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeleteWorkout {
    pub workout_id: String,
    /// Needed only if two athletes have a log with this id.
    pub athlete: Option<UserId>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Deleted {
    pub id: String,
    pub date: Date,
    /// Only its log was removed, and its plan is open again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub plan_kept: bool,
}

impl Operation for DeleteWorkout {
    type Reply = Deleted;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<Deleted> {
        let athlete = context.owners_id(self.athlete.clone(), Some(&self.workout_id)).await?;
        let (writer, reply) = context.amend(&athlete, |diary| self.remove_from(diary)).await?;
        writer.commit().await?;
        Ok(reply)
    }
}

impl DeleteWorkout {
    fn remove_from(&self, diary: &Diary) -> Result<(Amendment, Deleted)> {
        let (found, mut amendment) = (diary.find(&self.workout_id)?, Amendment::default());
        let refuse = |why| Err(Error::new(ErrorKind::Conflict, Code::NotDeletable, why));
        let date = match found {
            Found::Planned(_, Some(log)) if log.key.workout_id().is_none() => {
                return refuse("this session was done in a class or came by import");
            }
            Found::Planned(_, Some(log)) | Found::Unplanned(_, log) => {
                amendment.planned = diary.reopened_without(log);
                amendment.log = Some((log.key.clone(), None));
                log.workout.date()
            }
            Found::Planned(entry, None) if entry.programme().is_some() => {
                return refuse(
                    "this session is part of a programme; log it as skipped, or end the programme",
                );
            }
            Found::Planned(entry, None) => {
                amendment.removed.push(entry.row.id.clone());
                entry.date()
            }
        };
        let plan_kept = matches!(found, Found::Planned(_, Some(_)));
        Ok((amendment, Deleted { id: self.workout_id.clone(), date, plan_kept }))
    }
}
