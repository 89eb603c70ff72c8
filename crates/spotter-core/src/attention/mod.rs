//! What a coach should hear about somebody's training. [`ConcernKind`] lists it.

mod outgrown;
mod outings;
mod record;

use std::collections::{BTreeMap, BTreeSet};

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

pub use outgrown::Raise;
pub use outings::Asked;

use crate::athlete::Athlete;
use crate::catalog::Catalog;
use crate::history::{
    History, JUDGED_WEEKS, LoggedWorkout, SEVERE_PAIN, STALL_WEEKS, Stall, TELLING_PAIN,
    milder_before, stalls,
};
use crate::ids::ExerciseId;
use crate::limit::Limit;
use crate::programme::{PhaseKind, Programme};
use crate::progress::Note;

/// Pain and missed sessions are news for this long.
const RECENT_DAYS: i32 = 14;
/// What was done is compared with what was asked up to this far back.
const ASKED_WEEKS: i32 = 6;
/// Somebody had a habit if they came on this many days in the weeks up to their last.
const HABIT_DAYS: usize = 3;
const HABIT_WEEKS: i32 = 4;

/// The most pressing first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ConcernKind {
    Pain,
    LimitLapsing,
    MissedReps,
    StoppedComing,
    Missed,
    RanOut,
    Outgrown,
    Stalled,
    Record,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Concern {
    pub kind: ConcernKind,
    /// When it last happened. For pain, when it was worst, and for a limit, its last day.
    pub date: Date,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exercise_id: Option<ExerciseId>,
    pub message: String,
    /// For a level that is outgrown: the change to the athlete that would raise it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub raise: Option<Raise>,
}

impl Concern {
    fn new(kind: ConcernKind, date: Date, message: String) -> Self {
        Self { kind, date, exercise_id: None, message, raise: None }
    }

    fn about(self, exercise: &ExerciseId) -> Self {
        Self { exercise_id: Some(exercise.clone()), ..self }
    }
}

/// One person's recent training.
#[derive(Clone, Copy)]
pub struct Recent<'a> {
    pub catalog: &'a Catalog,
    pub athlete: &'a Athlete,
    /// From [`history_start`] on.
    pub history: &'a History,
    /// From before then, the best set at each weight of the [`Recent::possible_records`].
    pub earlier_bests: &'a [LoggedWorkout],
    /// From [`asked_start`] on.
    pub asked: &'a Asked,
    /// The days on which they were in a class, from [`history_start`] on.
    pub class_days: &'a [Date],
    /// The days of the workouts that were asked of them, and are neither logged nor skipped.
    pub open_days: &'a [Date],
    /// The [`deload_weeks`] of their programmes.
    pub deloads: &'a [Date],
    /// The last day of their programme, if it has run out with nothing planned after it.
    pub ran_out_on: Option<Date>,
    /// The last day of the latest pause in a programme of theirs that has begun.
    pub paused_until: Option<Date>,
    /// Records from before this day are left out.
    pub records_from: Option<Date>,
    /// The notes in their journal that mention pain, from [`recent_start`] on, newest first.
    pub pain_notes: &'a [Note],
    pub today: Date,
}

/// The first day of the logs that matter.
pub fn history_start(today: Date) -> Date {
    today.saturating_sub(JUDGED_WEEKS.weeks())
}

/// The first day of the plans that matter.
pub fn asked_start(today: Date) -> Date {
    today.saturating_sub(ASKED_WEEKS.weeks())
}

/// The first day on which pain or a missed session is still news.
pub fn recent_start(today: Date) -> Date {
    today.saturating_sub(RECENT_DAYS.days())
}

/// The last day on which somebody logged a workout or was in a class.
pub fn last_seen(history: &History, class_days: &[Date]) -> Option<Date> {
    let logged = history.workouts().last().map(LoggedWorkout::date);
    logged.max(class_days.iter().copied().max())
}

impl Recent<'_> {
    /// The most pressing first.
    pub fn concerns(&self) -> Vec<Concern> {
        let outings = outings::by_exercise(self);
        let mut all = self.pains();
        all.extend(self.noted_pain());
        all.extend(self.lapsing());
        all.extend(outings::missed_reps(self, &outings));
        all.extend(self.stopped_coming());
        all.extend(self.missed_all().or_else(|| self.missed()));
        all.extend(self.ran_out());
        all.extend(outgrown::outgrown(self, &outings));
        all.extend(self.stalled());
        all.extend(record::records(self));
        all
    }

    fn lapsing(&self) -> impl Iterator<Item = Concern> {
        let concern = |limit: &Limit| {
            let (what, last) = (limit.subject.advice(), limit.days.until?);
            let message = format!("{what}, until {}, is about to lapse", last.strftime("%-d %B"));
            Some(Concern::new(ConcernKind::LimitLapsing, last, message))
        };
        let (limits, today) = (&self.athlete.limits, self.today);
        limits.standing().filter(move |it| limits.is_lapsing(it, today)).filter_map(concern)
    }

    /// An import is no habit of coming here, though it does show that they still train.
    fn stopped_coming(&self) -> Option<Concern> {
        let last = last_seen(self.history, self.class_days)?;
        if Some(last).max(self.paused_until) >= Some(recent_start(self.today))
            || self.athlete.is_on_hold()
        {
            return None;
        }
        let here = self.history.logs().filter(|log| !log.key.is_import());
        let days = here.map(|log| log.workout.date()).chain(self.class_days.iter().copied());
        let since = last.saturating_sub(HABIT_WEEKS.weeks());
        let days: BTreeSet<Date> = days.filter(|&day| day > since).collect();
        let message = format!("Used to train regularly, and was last seen on {}", day(last));
        (days.len() >= HABIT_DAYS).then(|| Concern::new(ConcernKind::StoppedComing, last, message))
    }

    /// The worst on each exercise, and of those the worst first.
    fn pains(&self) -> Vec<Concern> {
        let since = recent_start(self.today);
        let mut worst = BTreeMap::<&ExerciseId, (u8, Date, &str)>::new();
        for workout in self.history.workouts().iter().filter(|it| it.date() >= since) {
            for set in &workout.sets {
                let Some(pain) = set.pain.filter(|&pain| pain >= TELLING_PAIN) else { continue };
                let name =
                    set.canonical(self.catalog).map_or(&set.name, |ix| &self.catalog[ix].name);
                let report = (pain, workout.date(), name.as_str());
                let known = worst.entry(set.canonical_id(self.catalog)).or_insert(report);
                *known = report.max(*known);
            }
        }
        let mut worst: Vec<_> = worst.into_iter().collect();
        worst.sort_by_key(|&(_, (pain, date, _))| std::cmp::Reverse((pain, date)));
        let concern = |(id, (pain, date, name)): (&ExerciseId, (u8, Date, &str))| {
            let mut message = format!("{name} hurt, {pain} out of 10, on {}", day(date));
            let before = milder_before(self.history.workouts(), self.catalog, id, (pain, date));
            message
                .extend(before.map(|(pain, date)| format!(", worse than {pain} on {}", day(date))));
            if pain >= SEVERE_PAIN || before.is_some() {
                message.push_str(". They should stop it and see a clinician");
            }
            Concern::new(ConcernKind::Pain, date, message).about(id)
        };
        worst.into_iter().map(concern).collect()
    }

    fn noted_pain(&self) -> Option<Concern> {
        let Note { date, text, .. } = self.pain_notes.first()?.clone().excerpt();
        let message = format!("Their journal mentions pain on {}: “{text}”", day(date));
        Some(Concern::new(ConcernKind::Pain, date, message))
    }

    /// A run of them since they last trained. It is news for longer, and is counted whole.
    fn missed_all(&self) -> Option<Concern> {
        let seen = last_seen(self.history, self.class_days);
        let past = self.open_days.iter().filter(|&&date| date < self.today);
        let run = past.clone().filter(|&&date| Some(date) > seen);
        let (count, &first, &last) = (run.clone().count(), run.clone().min()?, run.max()?);
        let says_it_all = first < recent_start(self.today) || count == past.count();
        let message = format!("Missed all {count} sessions since {}", day(first));
        (count > 1 && says_it_all).then(|| Concern::new(ConcernKind::Missed, last, message))
    }

    /// Somebody who has come to a class since has something to do.
    fn ran_out(&self) -> Option<Concern> {
        let end = self.ran_out_on.filter(|&end| end >= asked_start(self.today))?;
        let message = format!("Their programme ended on {}, and nothing is planned", day(end));
        let is_idle = self.class_days.iter().all(|&day| day <= end) && !self.athlete.is_on_hold();
        is_idle.then(|| Concern::new(ConcernKind::RanOut, end, message))
    }

    /// Somebody who trained that day, in a class or another app, didn't miss it.
    fn missed(&self) -> Option<Concern> {
        let days = recent_start(self.today)..self.today;
        let has_trained =
            |date: Date| self.history.has_log_on(date) || self.class_days.contains(&date);
        let is_missed = |date: &&Date| days.contains(*date) && !has_trained(**date);
        let missed = self.open_days.iter().filter(is_missed);
        let (count, &date) = (missed.clone().count(), missed.max()?);
        let message = match count {
            1 => format!("Missed the session on {}", day(date)),
            _ => format!("Missed {count} sessions in two weeks, the last on {}", day(date)),
        };
        Some(Concern::new(ConcernKind::Missed, date, message))
    }

    fn stalled(&self) -> impl Iterator<Item = Concern> {
        let concern = |Stall { id, name, last_date, rebuilding, .. }| {
            let mut message = format!("{name} has not gained in {STALL_WEEKS} weeks or more");
            message.extend(rebuilding.then_some(", and is building back up"));
            Concern::new(ConcernKind::Stalled, last_date, message).about(&id)
        };
        stalls(self.history.workouts(), self.catalog, self.today, self.deloads)
            .into_iter()
            .map(concern)
    }
}

/// The first day of each deload week of `programme`, up to the day that it `ended_on`.
pub fn deload_weeks(programme: &Programme, ended_on: Option<Date>) -> Vec<Date> {
    let starts = programme.weeks().filter(|it| it.phase == PhaseKind::Deload).map(|it| it.start);
    starts.filter(|&start| ended_on.is_none_or(|end| start < end)).collect()
}

fn day(date: Date) -> String {
    date.strftime("%a %-d %b").to_string()
}

#[cfg(test)]
mod tests;
