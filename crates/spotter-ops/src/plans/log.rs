//! Recording what was done.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::code::Code;
use spotter_core::dose::Unit;
use spotter_core::fault::Fault;
use spotter_core::history::{KeyedLog, LogKey, LoggedSet, LoggedWorkout, doubts};
use spotter_core::ids::UserId;
use spotter_core::programme::{Done, Log, Outcome, Status, both_notes, day_done, skipped};
use spotter_core::warning::Warning;
use spotter_store::PlannedRow;

use super::amend::Amendment;
use super::create::{distinct, short_id};
use super::diary::{Diary, Entry};
use super::logbook::Found;
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

/// Records a workout, in full or as its differences from a plan. Logging it again merges.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LogWorkout {
    pub athlete: Option<UserId>,
    /// A plan or a log. What `sets` doesn't mention is as logged, or planned.
    pub workout_id: Option<String>,
    /// Default: the plan's if past, or today.
    pub date: Option<Date>,
    pub sets: Vec<Done>,
    /// Only `sets` was done, and not the rest of the plan.
    pub full: bool,
    /// The planned workout was not done, or won't be.
    pub skipped: bool,
    /// Discard its earlier log.
    pub replace: bool,
    pub notes: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Logged {
    pub athlete: UserId,
    /// Corrects or deletes this log.
    pub workout_id: String,
    pub status: Status,
    pub date: Date,
    pub sets: usize,
    /// Weight × reps over all its sets.
    pub volume_kg: f64,
    /// The same, for somebody who lifts in pounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub volume_lb: Option<f64>,
    pub warnings: Vec<Warning>,
}

impl Operation for LogWorkout {
    type Reply = Logged;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<Logged> {
        if self.skipped && !self.sets.is_empty() {
            let fault = Fault::new(Code::InvalidValue, "a skipped workout has no sets");
            return Err(fault.at("skipped").into());
        }
        let athlete = context.owners_id(self.athlete.clone(), self.workout_id.as_deref()).await?;
        let (writer, reply) = context.amend(&athlete, |diary| self.enter_in(diary)).await?;
        writer.commit().await?;
        Ok(reply)
    }
}

impl LogWorkout {
    fn enter_in(&self, diary: &Diary) -> Result<(Amendment, Logged)> {
        let found = self.workout_in(diary)?;
        // A note alone says nothing of what was done, so a skipped workout stays skipped.
        let was_skipped =
            found.and_then(Found::plan).is_some_and(|it| it.outcome == Outcome::Skipped);
        match self.skipped || (was_skipped && self.is_note_alone()) {
            true => self.skip(found, diary),
            false => self.record(found, diary),
        }
    }

    fn is_note_alone(&self) -> bool {
        self.notes.is_some() && self.sets.is_empty() && !self.replace
    }

    /// The workout that is named or, for a log with no sets, the only one on its date.
    /// Sets with no id are a new workout, unless they `replace` that day's.
    fn workout_in<'a>(&self, diary: &'a Diary) -> Result<Option<Found<'a>>> {
        if let Some(id) = &self.workout_id {
            return diary.find(id).map(Some);
        }
        let date = self.date.unwrap_or(diary.today);
        let unplanned = || diary.unplanned().filter(|(_, log)| log.workout.date() == date);
        if !self.sets.is_empty() && (!self.replace || unplanned().next().is_none()) {
            return Ok(None);
        }
        let is_on_date =
            |entry: &&Entry| entry.date() == date || entry.row.outcome.done_on() == Some(date);
        let planned = diary.entries.iter().filter(is_on_date).filter(|_| self.sets.is_empty());
        let mut ids: Vec<&str> = planned.map(|entry| entry.row.id.as_str()).collect();
        if ids.is_empty() {
            ids.extend(unplanned().map(|(id, _)| id));
        }
        if let [only] = ids[..] {
            return diary.find(only).map(Some);
        }
        ids.extend(diary.next().filter(|_| ids.is_empty()).map(|next| next.row.id.as_str()));
        let message = "say which workout this is with --workout, or list the sets that were done";
        Err(Fault::new(Code::MissingField, message).at("workout_id").suggesting(ids).into())
    }

    fn record(&self, found: Option<Found<'_>>, diary: &Diary) -> Result<(Amendment, Logged)> {
        let (plan, stored) = (found.and_then(Found::plan), found.and_then(Found::log));
        let begun = || diary.begun_without_id(plan?, self.date).filter(|_| self.is_note_alone());
        // A class or a day of care that counted for a session is more than that session's log.
        let is_more = |log: &KeyedLog| log.key.class_id().is_some() || log.key.care_day().is_some();
        let starts_over = self.replace && plan.is_some();
        let stored = stored.or_else(begun).filter(|log| !(starts_over && is_more(log)));
        let usual = stored.map(|log| log.workout.date()).or(plan.map(|plan| plan.workout.date));
        let date = day_done(self.date, usual, diary.today)?;
        let log = Log { date, notes: self.notes.clone(), sets: self.sets.clone(), full: self.full };
        let earlier = stored.filter(|_| !self.replace).map(|log| log.workout);
        let (mut done, mut warnings) =
            log.record(plan.map(|plan| &plan.workout), earlier, diary.trainee())?;
        if let Some(log) = stored {
            done.keep_ids_of(log.workout, &diary.person.catalog);
        }
        let others = diary.history.logs().filter(|log| stored.is_none_or(|it| it.key != log.key));
        let (others, catalog) = (others.map(|log| log.workout), &diary.person.catalog);
        warnings.extend(doubts(std::slice::from_ref(&done), others, catalog));
        let id = match found {
            Some(found) => found.id().to_owned(),
            None => unplanned_id(diary, &mut done, &mut warnings),
        };
        let athlete = &diary.person.athlete.id;
        let volume: f64 = done.volume_kg(catalog);
        let reply = Logged {
            athlete: athlete.clone(),
            status: Status::Done,
            date,
            sets: done.sets.len(),
            volume_kg: (volume * 10.0).round() / 10.0,
            volume_lb: (diary.trainee().unit() == Unit::Lb)
                .then(|| (volume / Unit::Lb.kg()).round()),
            warnings: distinct(warnings),
            workout_id: id,
        };
        let mut planned = stored.map(|log| diary.reopened_without(log)).unwrap_or_default();
        planned
            .extend(plan.map(|plan| PlannedRow { outcome: Outcome::DoneOn(date), ..plan.clone() }));
        let key =
            stored.map_or_else(|| LogKey::of_workout(&reply.workout_id), |log| log.key.clone());
        Ok((Amendment { log: Some((key, Some(done))), planned, ..Amendment::default() }, reply))
    }

    fn skip(&self, found: Option<Found<'_>>, diary: &Diary) -> Result<(Amendment, Logged)> {
        let refuse = |why| Err(Error::new(ErrorKind::Conflict, Code::AlreadyDone, why));
        let Some(Found::Planned(entry, log)) = found else {
            return refuse("this log has no plan to skip; to remove it, delete the workout");
        };
        // An import, a class or a day of care only counted for the session, and stays.
        let log = log.filter(|log| log.key.workout_id().is_some() && log.key.care_day().is_none());
        if log.is_some() && !self.replace {
            return refuse(
                "this workout is logged as done; to discard that log and skip it, \
                 add --replace (\"replace\": true)",
            );
        }
        let workout = skipped(&entry.row.workout, self.notes.as_deref())?;
        let row = PlannedRow { workout, outcome: Outcome::Skipped, ..entry.row.clone() };
        let reply = Logged {
            athlete: diary.person.athlete.id.clone(),
            workout_id: row.id.clone(),
            status: Status::Skipped,
            date: self.date.unwrap_or(row.workout.date),
            sets: 0,
            volume_kg: 0.0,
            volume_lb: None,
            warnings: Vec::new(),
        };
        let log = log.map(|log| (log.key.clone(), None));
        Ok((Amendment { log, planned: vec![row], ..Amendment::default() }, reply))
    }
}

/// The id of the log that `done` repeats, which makes a second tap harmless, or else a new one.
fn unplanned_id(diary: &Diary, done: &mut LoggedWorkout, warnings: &mut Vec<Warning>) -> String {
    let date = done.date();
    let that_day = || diary.unplanned().filter(|(_, log)| log.workout.date() == date);
    let is_repeated = |log: &LoggedWorkout| {
        LoggedSet::are_alike(&log.sets, &done.sets)
            && both_notes(log.notes.as_deref(), done.notes.as_deref()) == log.notes
    };
    if let Some((id, log)) = that_day().find(|(_, log)| is_repeated(log.workout)) {
        *done = log.workout.clone();
        return id.to_owned();
    }
    let is_in_both = |set: &LoggedSet| done.has(&set.exercise_id, &diary.person.catalog);
    if let Some((id, _)) = that_day().rfind(|(_, log)| log.workout.sets.iter().any(is_in_both)) {
        let message = format!(
            "workout {id} has the same exercise on this day, and both count; if this corrects it, \
             remove it with `spotter workout delete {id}`"
        );
        warnings.push(Warning::new(Code::LoggedTwice, message));
    }
    short_id('l')
}
