//! Dated goals, and whether each is in reach.

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

use super::Gauge;
use super::gauge::{days_of, is_all_lifted};
use super::trend::{Series, weeks_between};
use crate::caps::Cap;
use crate::catalog::{Loading, Named};
use crate::code::Code;
use crate::dose::{Unit, Weight};
use crate::fault::{Fault, Faults};
use crate::fields::{Fields, positive};
use crate::history::{
    Figure, HEAVIEST_KG, LoggedSet, PersonalBest, Review, SAME_KG, estimated_max, stalls,
};
use crate::ids::ExerciseId;

pub const GOALS: Cap = Cap::new(50, "goals for one athlete");
/// Somebody stands where their best of this many weeks puts them.
const STANDING_WEEKS: i32 = 4;
/// A watch may measure a course this much short.
const DISTANCE_SHARE: f64 = 0.99;

crate::id_type!(
    /// Tells a goal from the athlete's others.
    GoalId
);

/// One set to be done: a weight with or without reps, reps, a time, or a distance with or without a time.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Aim {
    pub weight: Option<Weight>,
    pub reps: Option<u32>,
    pub distance_m: Option<f64>,
    pub seconds: Option<f64>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct DatedGoal {
    pub id: GoalId,
    pub exercise: Named,
    pub aim: Aim,
    pub set_on: Date,
    pub by: Date,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GoalStatus {
    /// A set that meets it has been logged since it was set.
    Reached,
    OnCourse,
    Behind,
    /// Its day has gone.
    Missed,
    /// Too little has been logged lately to say.
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct GoalProgress {
    pub id: GoalId,
    pub exercise_id: ExerciseId,
    /// In words: `Barbell Deadlift, 405 lb × 1`.
    pub goal: String,
    pub by: Date,
    pub status: GoalStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reached_on: Option<Date>,
    /// What the figures are, and their unit.
    pub measure: String,
    pub target: Figure,
    /// The best of the last four weeks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub now: Option<Figure>,
    /// The usual change in a week, lately. It is 0 for a lift that has stalled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_week: Option<Figure>,
    /// The change in each week from here that would get there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needed_per_week: Option<Figure>,
}

impl Aim {
    /// Checks it as a goal that is set `today`, to be reached `by` a day.
    pub fn check(self, today: Date, by: Date) -> Result<(), Faults> {
        let (Self { weight, reps, distance_m, seconds }, mut fields) = (self, Fields::default());
        let loads = positive(weight.map(|it| it.unit), &(0.0..=HEAVIEST_KG));
        fields.number("weight", weight.map(|it| it.amount), loads);
        fields.number("reps", reps, 1.0..=10_000.0);
        fields.number("distance_m", distance_m, 1.0..=1e6);
        fields.number("seconds", seconds, 1.0..=1e6);
        match (weight.is_some() || reps.is_some(), distance_m.is_some() || seconds.is_some()) {
            (true, true) => fields.refuse(
                "distance_m",
                "give a weight and reps, or a distance and seconds, but not both",
            ),
            (false, false) => {
                fields.0.push(Fault::new(
                    Code::MissingField,
                    "a goal needs a weight, reps, distance_m or seconds",
                ));
            }
            _ => {}
        }
        fields.date("by", Some(by));
        if by < today {
            fields.refuse("by", format!("{by} has gone; today is {today}"));
        }
        fields.or(())
    }

    /// This, with what it leaves out taken from an `earlier` aim of the same kind.
    #[must_use]
    pub fn over(self, earlier: Self) -> Self {
        let is_lifted = |it: Self| it.weight.is_some() || it.reps.is_some();
        if self != Self::default() && is_lifted(self) != is_lifted(earlier) {
            return self;
        }
        Self {
            weight: self.weight.or(earlier.weight),
            reps: self.reps.or(earlier.reps),
            distance_m: self.distance_m.or(earlier.distance_m),
            seconds: self.seconds.or(earlier.seconds),
        }
    }

    /// What it is judged by, and the figure to reach. Help is a negative weight.
    fn gauge(self, loading: Loading, unit: Unit) -> (Gauge, f64) {
        let reps = self.reps.unwrap_or(1);
        match (self.weight.map(|it| it.to(unit).amount), self.distance_m, self.seconds) {
            (Some(help), ..) if loading == Loading::Assisted => (Gauge::Heaviest(reps), -help),
            (Some(load), ..) if is_all_lifted(loading) && estimated_max(load, reps).is_some() => {
                (Gauge::WeightFor(reps), load)
            }
            (Some(load), ..) => (Gauge::Heaviest(reps), load),
            (None, Some(metres), Some(seconds)) => (Gauge::TimeFor(metres), seconds),
            (None, Some(metres), None) => (Gauge::Distance, metres),
            (None, None, Some(seconds)) => (Gauge::Seconds, seconds),
            (None, None, None) => (Gauge::Reps, reps.into()),
        }
    }

    fn is_met_by(self, set: &LoggedSet, loading: Loading) -> bool {
        let is_far_enough = |metres: f64| set.distance_m >= Some(metres * DISTANCE_SHARE);
        let has_reps = set.reps >= Some(self.reps.unwrap_or(1));
        match (self.gauge(loading, Unit::Kg), set.load(loading)) {
            ((Gauge::WeightFor(_) | Gauge::Heaviest(_), kg), load) => {
                has_reps && load.is_some_and(|load| load.kg() > kg - SAME_KG)
            }
            ((Gauge::TimeFor(metres), seconds), _) => {
                is_far_enough(metres)
                    && set
                        .timed_distance()
                        .is_some_and(|(far, time)| time / far <= seconds / metres)
            }
            ((Gauge::Distance, metres), _) => is_far_enough(metres),
            ((Gauge::Seconds, seconds), _) => set.seconds >= Some(seconds),
            ((Gauge::Reps | Gauge::Pace, _), _) => has_reps,
        }
    }
}

impl DatedGoal {
    /// `review` needs the history from `set_on`, and that of the last [`TREND_WEEKS`](super::TREND_WEEKS).
    pub fn progress(&self, review: Review) -> GoalProgress {
        let review = Review { unit: self.aim.weight.map_or(review.unit, |it| it.unit), ..review };
        let Review { history, catalog, today, deloads, unit, .. } = review;
        let ix = self.exercise.find_in(catalog).map(|ix| catalog.canonical(ix));
        let loading = ix.map_or(Loading::None, |ix| catalog[ix].loading);
        let mut days = ix.map(|ix| days_of(review, ix)).unwrap_or_default();
        if loading != Loading::Assisted && self.aim.weight.is_none() {
            // With help, a pull-up is another exercise.
            for day in &mut days {
                day.sets.retain(|set| set.weight.is_none_or(|weight| weight.amount >= 0.0));
            }
        }
        let (gauge, target) = self.aim.gauge(loading, unit);
        let mut since_set = days.iter().filter(|day| day.date >= self.set_on);
        let reached =
            since_set.find(|day| day.sets.iter().any(|it| self.aim.is_met_by(it, loading)));

        let series = Series::of(gauge, &days, loading, review);
        let lately = today.saturating_sub(STANDING_WEEKS.weeks());
        let fresh = series.points.iter().filter(|it| it.0 > lately).map(|it| it.1);
        let now = fresh.reduce(|a, b| gauge.better(a, b));
        let has_stalled = || {
            let id = ix.map(|ix| &catalog[ix].id);
            stalls(history, catalog, today, deloads).iter().any(|it| Some(&it.id) == id)
        };
        let slope = series.slope().filter(|_| now.is_some());
        let slope = slope.map(|it| if it * gauge.sign() > 0.0 && has_stalled() { 0.0 } else { it });
        let weeks_left = weeks_between(today, self.by);
        let is_enough = |value: f64| (value - target) * gauge.sign() >= 0.0;
        let status = match (now, slope) {
            _ if reached.is_some() => GoalStatus::Reached,
            _ if self.by < today => GoalStatus::Missed,
            (Some(now), Some(slope)) if is_enough(now + slope * weeks_left) => GoalStatus::OnCourse,
            (Some(now), _) if is_enough(now) => GoalStatus::OnCourse,
            (_, Some(_)) => GoalStatus::Behind,
            (_, None) => GoalStatus::Unknown,
        };
        let is_open = !matches!(status, GoalStatus::Reached | GoalStatus::Missed);
        let short_of_it = now.filter(|&now| is_open && !is_enough(now));
        let Aim { weight, reps, distance_m, seconds } = self.aim;
        let set = PersonalBest { date: self.by, weight, reps, seconds, distance_m };
        GoalProgress {
            id: self.id.clone(),
            exercise_id: self.exercise.id.clone(),
            goal: format!("{}, {}", self.exercise.name, set.in_words(unit)),
            by: self.by,
            status,
            reached_on: reached.map(|day| day.date),
            measure: gauge.in_words(review),
            target: Figure::tenths(target),
            now: now.map(Figure::tenths),
            per_week: slope.filter(|_| is_open).map(Figure::hundredths),
            needed_per_week: short_of_it
                .map(|now| Figure::hundredths((target - now) / weeks_left.max(1.0))),
        }
    }
}

impl GoalStatus {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Reached => "Reached",
            Self::OnCourse => "On course",
            Self::Behind => "Behind",
            Self::Missed => "Missed",
            Self::Unknown => "Too soon to say",
        }
    }
}

impl GoalProgress {
    /// Where they stand, and the pace that they have and need.
    pub fn in_words(&self) -> String {
        let Self { target, measure, .. } = self;
        let now = match (self.reached_on, self.now) {
            (Some(day), _) => return format!("Done on {}.", day.strftime("%-d %b %Y")),
            (None, Some(now)) => format!("Now {now}, aiming for {target} ({measure})."),
            (None, None) => return "No set in the last four weeks shows where this stands.".into(),
        };
        let rates = [("Moving", self.per_week), ("Needs", self.needed_per_week)].into_iter();
        now + &rates
            .filter_map(|(verb, rate)| Some(format!(" {verb} {:+} a week.", rate?.get())))
            .collect::<String>()
    }
}
