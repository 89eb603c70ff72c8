//! Reading and removing planned workouts.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::fault::Warning;

use spotter_core::ids::UserId;
use spotter_core::limits::Limit;
use spotter_core::programme::{Status, WorkoutPlan};

use super::create::distinct;
use super::diary::{Diary, Entry};
use super::{Legend, PlannedWorkout, RecentExercise, WorkoutStub};
use crate::{Context, Error, ErrorKind, Operation, Result, Role};

const PAGE: Limit = Limit::new(400, "workouts in a page");
const USUAL_PAGE: usize = 50;

/// Reads one planned workout. One that is still to come is verified against today's limits.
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
    /// The working sets logged on the day that it was done.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub logged: Vec<RecentExercise>,
    pub exercises: Legend,
    pub warnings: Vec<Warning>,
}

impl Operation for ShowWorkout {
    type Reply = WorkoutReply;
    const ROLES: &'static [Role] = Role::ANYONE;
    const IS_HEAVY: bool = true;

    async fn perform(self, context: &Context) -> Result<WorkoutReply> {
        let id = self.workout_id.as_deref();
        let diary = Diary::open(context, context.owner(self.athlete, id).await?).await?;
        let entry = match id {
            Some(id) => &diary.entries[diary.position(id)?],
            None => diary.next().ok_or_else(|| {
                let message = format!("{} has no workout to come", diary.person.profile.name);
                Error::new(ErrorKind::NotFound, "no_workout", message)
            })?,
        };
        let done_on = entry.row.outcome.done_on();
        let logs = diary.history.iter().filter(|log| Some(log.date()) == done_on);
        let logged: Vec<_> = logs.flat_map(|log| super::briefing::recent(log).exercises).collect();
        let (planned, catalog) = (PlannedWorkout::from(entry), &diary.person.catalog);
        Ok(WorkoutReply {
            athlete: diary.person.athlete.id.clone(),
            exercises: Legend::of([&planned], catalog)
                .with(logged.iter().map(|done| &done.exercise_id), catalog),
            planned,
            logged,
            warnings: entry.warnings.iter().cloned().chain(outdated(entry, &diary)).collect(),
        })
    }
}

/// A missed workout stays as it was, but somebody may be about to catch up on it.
fn outdated(entry: &Entry, diary: &Diary) -> Vec<Warning> {
    let missed = Some(&entry.row.workout).filter(|_| entry.status == Status::Missed);
    let faults =
        missed.and_then(|workout| WorkoutPlan::verify(workout.clone(), diary.trainee()).err());
    let faults = faults.unwrap_or_default().0.into_iter();
    distinct(faults.map(|fault| Warning::new("outdated", format!("since then, {}", fault.message))))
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
    /// How many more the dates cover. Give `from` and `to` to reach them.
    pub more: usize,
    pub exercises: Legend,
    pub warnings: Vec<Warning>,
}

impl Operation for ListWorkouts {
    type Reply = WorkoutList;
    const ROLES: &'static [Role] = Role::ANYONE;
    const IS_HEAVY: bool = true;

    async fn perform(self, context: &Context) -> Result<WorkoutList> {
        let limit = self.limit.unwrap_or(USUAL_PAGE).max(1);
        PAGE.check(limit).map_err(|fault| fault.at("limit"))?;
        let diary = Diary::open(context, context.person(self.athlete.as_ref()).await?).await?;
        let dates = self.from.unwrap_or(Date::MIN)..=self.to.unwrap_or(Date::MAX);
        let all: Vec<_> =
            diary.entries.iter().filter(|entry| dates.contains(&entry.date())).collect();
        let past = all.partition_point(|entry| self.from.is_none() && entry.date() < diary.today);
        let first = past.min(all.len().saturating_sub(limit));
        let page = &all[first..all.len().min(first + limit)];
        let workouts: Vec<_> = page.iter().map(|&entry| PlannedWorkout::from(entry)).collect();
        Ok(WorkoutList {
            athlete: diary.person.athlete.id.clone(),
            more: all.len() - page.len(),
            exercises: Legend::of(&workouts, &diary.person.catalog),
            warnings: distinct(page.iter().flat_map(|entry| entry.warnings.clone())),
            workouts,
        })
    }
}

/// Removes a single workout that hasn't been done.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeleteWorkout {
    pub workout_id: String,
}

impl Operation for DeleteWorkout {
    type Reply = WorkoutStub;
    const ROLES: &'static [Role] = Role::ANYONE;
    const IS_HEAVY: bool = true;

    async fn perform(self, context: &Context) -> Result<WorkoutStub> {
        let person = context.owner(None, Some(&self.workout_id)).await?;
        let mut writer = context.write().await?;
        let diary = Diary::read(&mut writer, person, context.today()).await?;
        let entry = &diary.entries[diary.position(&self.workout_id)?];
        let refuse = |why| Err(Error::new(ErrorKind::Conflict, "not_deletable", why));
        if entry.programme().is_some() {
            return refuse(
                "this session is part of a programme; log it as skipped, or end the programme",
            );
        } else if entry.status == Status::Done {
            return refuse("this workout was done, and the past doesn't change");
        }
        writer.delete_planned(&self.workout_id).await?;
        writer.commit().await?;
        Ok(WorkoutStub { id: self.workout_id, date: entry.date() })
    }
}
