//! How one exercise is going.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

use super::gauge::{Day, days_of};
use super::trend::Series;
use super::{Direction, Gauge, Trend};
use crate::assigned::{AssignedExercise, AssignedWorkout};
use crate::catalog::resolver::{DEFAULT_THRESHOLD, Resolution};
use crate::catalog::{Catalog, Ix, Loading};
use crate::code::Code;
use crate::dose::{Dose, Unit, Weight};
use crate::fault::Fault;
use crate::history::{
    Deloads, Endurance, Figure, LoggedSet, LoggedWorkout, Review, SAME_KG, Sport, Stall, Usage,
    heart_rate, seconds_a_metre, stalls,
};
use crate::ids::{self, ExerciseId};
use crate::text;

/// The gauge is chosen by this many of the latest days.
const TELLING_DAYS: usize = 12;
/// A fall is the plan's doing if this many of the latest weeks were done as planned.
const LIGHTENED_WEEKS: usize = 3;
/// A lift is not improving if reps were missed in this many of its latest working sessions.
const MISSED_SESSIONS: usize = 3;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct ExerciseHistory {
    /// The canonical exercise. Its twins, and all that maps to it, count for it.
    pub id: ExerciseId,
    pub name: String,
    pub unit: Unit,
    /// How many days it has ever been done on.
    pub days_trained: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trend: Option<Trend>,
    /// The best day ever by the trend's measure, and its figure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<(Date, Figure)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stalled: Option<Stall>,
    /// Of its whole sport: running on a treadmill counts with running outside.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub endurance: Option<Endurance>,
    /// Newest first.
    pub sessions: Vec<ExerciseDay>,
    /// Present when there are older sessions. Send it as `before`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<Date>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct ExerciseDay {
    pub date: Date,
    /// Its working sets, without any whose weight looks mistyped: `2 × 5 at 60 kg, 1 × 3 at 60 kg`.
    pub sets: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pace: Option<String>,
    /// The average, in beats a minute.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heart_rate: Option<Figure>,
    /// The worst, from 1 to 10.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pain: Option<u8>,
    /// Those of its sets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
}

/// The canonical exercise that an id or a loose name means to somebody with this `history`.
///
/// Of those that the name may mean, one that they have done comes before one that they have not.
pub fn exercise_meant(
    name: &str,
    history: &[LoggedWorkout],
    catalog: &Catalog,
) -> Result<Ix, Fault> {
    let name = ids::checked(name)?;
    if let Some(ix) = catalog.by_id(name) {
        return Ok(catalog.canonical(ix));
    }
    let usage = Usage::of(history, catalog);
    let resolver = catalog.resolver().with_hidden().with_usage(usage.usual_versions(catalog));
    let answer = resolver.resolve(name, DEFAULT_THRESHOLD);
    let done = || answer.matches().find(|it| usage.get(catalog, it.ix).is_some());
    let is_known = !matches!(answer, Resolution::NotFound(_));
    let found = answer.best().or_else(|| done().filter(|_| is_known)).ok_or_else(|| {
        let message = format!("no one exercise is called {}", text::quoted(name));
        let likeliest = answer.matches().take(3).map(|it| it.id.as_str());
        Fault::new(Code::UnknownExercise, message).suggesting(likeliest)
    })?;
    Ok(catalog.canonical(found.ix))
}

impl ExerciseHistory {
    /// Of the canonical exercise `ix`, with at most `limit` of the sessions `before` a day.
    pub fn of(review: Review, ix: Ix, before: Option<Date>, limit: usize) -> Self {
        let Review { history, catalog, today, deloads, unit, length } = review;
        let (exercise, days) = (&catalog[ix], days_of(review, ix));
        let (loading, sport) = (exercise.loading, Sport::of(exercise));
        let stalled =
            stalls(history, catalog, today, deloads).into_iter().find(|it| it.id == exercise.id);
        let gauge = gauge_for(&days, loading, sport, review);
        let mut trend = gauge.map(|it| Series::of(it, &days, loading, review).trend(review));
        // Gains from before a stall may outweigh it, and are no longer the news.
        if let Some(trend) = trend.as_mut().filter(|it| it.direction == Direction::Improving)
            && stalled.is_some()
        {
            (trend.direction, trend.per_week) = (Direction::Level, Some(Figure::default()));
        }
        let best = gauge.and_then(|gauge| {
            let values =
                days.iter().filter_map(|it| Some((it.date, gauge.of(it, loading, review)?)));
            values.reduce(|a, b| if gauge.better(a.1, b.1) == a.1 { a } else { b })
        });
        let earlier = &days[..days.partition_point(|day| before.is_none_or(|it| day.date < it))];
        let (older, page) = earlier.split_at(earlier.len().saturating_sub(limit));
        let endurance = Endurance::of(history, catalog, length, today);
        Self {
            id: exercise.id.clone(),
            name: exercise.name.clone(),
            unit,
            days_trained: days.len(),
            trend,
            best: best.map(|(date, value)| (date, Figure::tenths(value))),
            stalled,
            endurance: endurance.into_iter().find(|it| Some(it.sport) == sport),
            sessions: page.iter().rev().map(|day| session(day, loading, sport, review)).collect(),
            next: page.first().filter(|_| !older.is_empty()).map(|day| day.date),
        }
    }
}

impl ExerciseHistory {
    /// Sets that were done as `planned` show what was asked for, and no loss of strength. Reps
    /// that keep being missed, with no new best, show that the gains have stopped.
    #[must_use]
    pub fn beside(mut self, planned: &[(Date, &AssignedWorkout)], review: Review) -> Self {
        let (catalog, best) = (review.catalog, self.best.map(|(date, _)| date));
        let trend = self.trend.as_mut();
        let (Some(trend), Some(ix)) = (trend, catalog.by_id(self.id.as_str())) else { return self };
        let (days, loading) = (days_of(review, ix), catalog[ix].loading);
        let is_own = |it: &AssignedExercise| {
            catalog.by_id(it.exercise_id.as_str()).is_some_and(|it| catalog.canonical(it) == ix)
        };
        let asked_on = |date: Date| -> Vec<Dose> {
            let entries = planned.iter().filter(|it| it.0 == date).flat_map(|it| it.1.exercises());
            let asked = entries.filter(|(kind, work)| !kind.is_drill() && is_own(work));
            asked.map(|(_, work)| work.dose).collect()
        };
        let was_as_planned = |date: Date| {
            let (asked, day) = (asked_on(date), days.iter().find(|day| day.date == date));
            !asked.is_empty()
                && asked.iter().all(|dose| day.is_some_and(|day| meets(day, dose, loading)))
        };
        let deloads = Deloads::among(review.deloads, review.history);
        let working = days.iter().rev().filter(|day| !deloads.cover(day.date));
        let working = Vec::from_iter(working.take(MISSED_SESSIONS));
        let keeps_missing = working.len() == MISSED_SESSIONS
            && Some(working[0].date) > best
            && working
                .iter()
                .all(|day| asked_on(day.date).iter().any(|dose| misses_reps(day, dose, loading)));
        if trend.direction == Direction::Improving && keeps_missing {
            (trend.direction, trend.per_week) = (Direction::Level, Some(Figure::default()));
        }
        if trend.direction != Direction::Declining {
            return self;
        }
        let since_the_best = trend.weeks.iter().rev().take_while(|week| Some(week.0) > best);
        let mut latest = since_the_best.take(LIGHTENED_WEEKS).peekable();
        if latest.peek().is_some() && latest.all(|week| was_as_planned(week.0)) {
            trend.direction = Direction::Lightened;
        }
        self
    }
}

/// Whether `day` has every set and rep of `dose`, at its load or more.
fn meets(day: &Day, dose: &Dose, loading: Loading) -> bool {
    let wanted = dose.load.map_or(0.0, |it| if dose.assisted { -it.kg().abs() } else { it.kg() });
    let is_whole = |set: &&&LoggedSet| {
        dose.reps.is_some_and(|reps| set.reps >= Some(reps.min))
            && set.load(loading).map_or(0.0, Weight::kg) > wanted - SAME_KG
    };
    day.sets.iter().filter(is_whole).count() >= dose.sets as usize
}

/// Whether `day` falls short of `dose`, and has a set with too few reps.
fn misses_reps(day: &Day, dose: &Dose, loading: Loading) -> bool {
    let least = dose.reps.map_or(0, |reps| reps.min);
    day.sets.iter().filter_map(|set| set.reps).any(|reps| reps < least)
        && !meets(day, dose, loading)
}

/// The first that half of the latest days have and that varies, or else the first that they have.
fn gauge_for(
    days: &[Day],
    loading: Loading,
    sport: Option<Sport>,
    review: Review,
) -> Option<Gauge> {
    use Gauge::*;
    let days = &days[days.len().saturating_sub(TELLING_DAYS)..];
    let gauges =
        sport.map(|_| Pace).into_iter().chain([WeightFor(1), Heaviest(1), Reps, Distance, Seconds]);
    let known = gauges.filter_map(|gauge| {
        let values: Vec<_> = days.iter().filter_map(|day| gauge.of(day, loading, review)).collect();
        let varies = values.iter().any(|value| *value != values[0]);
        (!values.is_empty() && values.len() * 2 >= days.len()).then_some((gauge, varies))
    });
    known.min_by_key(|&(_, varies)| !varies).map(|(gauge, _)| gauge)
}

fn session(day: &Day, loading: Loading, sport: Option<Sport>, review: Review) -> ExerciseDay {
    let in_unit = |set: &&LoggedSet| LoggedSet {
        weight: set.load(loading).map(|load| load.to(review.unit)),
        ..(*set).clone()
    };
    let shown: Vec<_> = day.sets.iter().map(in_unit).collect();
    let pace = sport.zip(seconds_a_metre(&day.sets));
    ExerciseDay {
        date: day.date,
        sets: LoggedSet::in_words(&Vec::from_iter(&shown)),
        pace: pace.map(|(sport, pace)| sport.pace(pace, review.length)),
        heart_rate: heart_rate(&day.sets),
        pain: day.sets.iter().filter_map(|set| set.pain).max().filter(|&pain| pain > 0),
        notes: LoggedSet::notes_of(&day.sets),
    }
}

impl ExerciseDay {
    /// All but its date and its sets.
    pub fn remarks(&self) -> String {
        let heart_rate = self.heart_rate.map(|rate| format!("{rate} bpm"));
        let pain = self.pain.map(|pain| format!("pain {pain}"));
        let parts = [self.pace.clone(), heart_rate, pain, self.notes.clone()];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}
