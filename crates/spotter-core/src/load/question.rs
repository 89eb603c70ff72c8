//! What is asked about one exercise: its sets and range, and how its load is to move.

use jiff::civil::Date;

use super::Reps;
use crate::catalog::{Ix, Level, Measure};
use crate::history::epley;
use crate::limit::Adaptation;
use crate::vocabulary;

vocabulary! {
    /// How a slot's load moves from one session to the next.
    Rule as "progression" { Linear = "linear", Double = "double", Percent = "percent", Rpe = "rpe" }
    synonyms {
        "double progression" => [Double], "percentage" => [Percent], "percent of max" => [Percent],
        "percent of estimated max" => [Percent],
    }
}

/// For an exercise that can't be lifted heavy, or mustn't be.
pub const MIDDLING: Reps = Reps::new(8, 12);

/// Under a cap on effort, a hold grows to no more seconds than this.
const LONGEST_CAPPED_HOLD: u32 = 45;

/// Equal sets, before any load is known.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scheme {
    pub rule: Rule,
    pub sets: u32,
    pub dose: Measure,
    /// In reps, seconds or metres, as `dose` says.
    pub range: Reps,
    /// Only the load may move, and never the amount out of `range`.
    pub keeps_range: bool,
    pub percent: Option<f64>,
    pub rpe: Option<f64>,
    pub is_deload: bool,
}

/// Sets on one track progress together. A heavy day and a light day are on two.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Track(pub usize, pub usize);

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stage {
    pub sets: u32,
    pub reps: Reps,
}

/// The load to begin the first stage again with, after the last has failed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Restart {
    /// Of the load that failed.
    Share(f64),
    /// This much over the last load of the first stage.
    Above(f64),
}

/// A max that is set low on purpose, and moves by the cycle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TrainingMax {
    /// Of the one-rep max, at the start.
    pub share: f64,
    pub cycle_weeks: u32,
}

/// The first session from a date is as somebody chose, whatever came before.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FreshStart {
    pub from: Date,
    /// None for a long stretch, which starts again from its written length.
    pub load: Option<f64>,
}

/// What a programme says of a load. Each weight is in the person's unit.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Method {
    pub start_load: Option<f64>,
    pub fresh_start: Option<FreshStart>,
    /// Of the max.
    pub start_percent: Option<f64>,
    pub increment: Option<f64>,
    /// The load rises only when a set has this many reps.
    pub rise_at: Option<u32>,
    /// A failure moves to the next of these, at the same load.
    pub stages: Vec<Stage>,
    pub restart: Option<Restart>,
    pub training_max: Option<TrainingMax>,
    /// The percents rise by the week, so the max need hardly grow, and no week repeats the last.
    pub builds: bool,
    /// With no load to add, it can still be made harder, as by a thicker band or a lower seat.
    pub has_notches: bool,
    /// It gets harder no more than once in the week that begins on this day.
    pub rises_weekly_from: Option<Date>,
    /// It comes in part-way, so its first load follows from what related lifts have reached by now.
    pub carries_over: bool,
    /// It comes in like that in place of another lift, whose work it is to go on with.
    pub stands_in: bool,
    /// It stands in on a trip for a heavier lift, and starts at this many reps.
    pub makeshift_reps: Option<u32>,
    /// By design its day comes round this many days more than a week apart, which is no break.
    pub extra_days_apart: i32,
    /// It is one long stretch, such as a run, which grows by the week.
    pub lengthens: bool,
    /// It had stopped gaining before the programme began.
    pub had_stalled: bool,
}

#[derive(Debug, Clone)]
pub struct Question {
    pub exercise: Ix,
    pub date: Date,
    pub scheme: Scheme,
    pub method: Method,
    pub track: Track,
    pub is_warmup: bool,
    /// The programme's first day, or else `date`.
    pub start: Date,
    /// The first day of the working phase that is under way, or that a deload follows.
    pub phase_start: Date,
    pub adaptation: Adaptation,
    pub strength: Level,
}

impl Scheme {
    /// Under a cap on effort: no heavy sets of few reps, and enough reps left in reserve.
    #[must_use]
    pub(super) fn capped(self, max_rpe: f64, takes_load: bool) -> Self {
        let is_heavy = self.dose == Measure::Reps && self.range.low < MIDDLING.low;
        let range = if is_heavy && takes_load && !self.keeps_range {
            Reps::new(MIDDLING.low, self.range.high.max(MIDDLING.low))
        } else if self.dose == Measure::Time {
            Reps::new(self.range.low, self.range.high.min(self.range.low.max(LONGEST_CAPPED_HOLD)))
        } else {
            Reps { amrap: false, ..self.range }
        };
        let most = 100.0 / epley(f64::from(range.low) + 10.0 - max_rpe);
        let easier = epley(f64::from(self.range.low)) / epley(f64::from(range.low));
        let percent = self.percent.map(|percent| most.min(percent * easier));
        Self { range, percent, rpe: self.rpe.map(|rpe| rpe.min(max_rpe)), ..self }
    }
}
