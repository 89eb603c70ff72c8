//! One workout, set by set: what to do, what was done, and what was done last time.
//!
//! A class, a planned workout, a day of a care plan and an imported log all make the same
//! [`Worksheet`]. `cards` lays the plan out, `fill` puts each logged set on a line, and `stop`
//! takes off what has hurt too much.

mod cards;
mod fill;
mod recall;
mod stop;
#[cfg(test)]
mod tests;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

use self::recall::Past;
use crate::assigned::AssignedWorkout;
use crate::catalog::Guide;
use crate::dose::{Dose, Unit};
use crate::history::{BlockType, History, LogKey, LoggedSet, SetKind, known_unit};
use crate::ids::ExerciseId;
use crate::programme::Trainee;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Worksheet {
    /// The day that it was done, or else the day that it is for.
    pub date: Date,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The plan's, and then the log's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The one to show every weight in.
    pub unit: Unit,
    pub blocks: Vec<Block>,
    /// It is a day of a care plan, which a page words for a patient.
    #[serde(skip)]
    pub is_care: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "WorksheetBlock")]
pub struct Block {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Missing for the sets that no plan asked for.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub kind: Option<BlockType>,
    /// How it runs against the clock, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timing: Option<String>,
    /// Each planned exercise is followed by its swaps.
    pub exercises: Vec<Card>,
}

/// One exercise and its sets.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "WorksheetExercise")]
pub struct Card {
    pub exercise_id: ExerciseId,
    pub name: String,
    /// It is a safe swap for this planned exercise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instead_of: Option<ExerciseId>,
    /// Its weights are help.
    pub is_assisted: bool,
    /// A set of it says little without a weight.
    pub needs_weight: bool,
    /// Exercises that share this number are done back to back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub superset: Option<u32>,
    /// Why its load is what it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The plan's notes, and the exercise's cue.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// What the person's limits ask for beyond the dose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
    /// A limit has ruled it out since it was planned, so it has only the sets that were done.
    pub is_withheld: bool,
    /// The least pain, out of 10, at which they are to stop it. Missing for a workout that is past.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop_at_pain: Option<u8>,
    /// It or a swap for it has hurt that much today, so it has only the sets that were done.
    pub is_stopped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_time: Option<LastTime>,
    pub sets: Vec<Line>,
    /// For a page.
    #[serde(skip)]
    pub guide: Guide,
}

/// One set: planned, done, or both.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "WorksheetSet")]
pub struct Line {
    pub kind: SetKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block_type: Option<BlockType>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Dose>,
    /// What to put on the bar for the target, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plates: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub done: Option<LoggedSet>,
    /// Its weight looks mistyped, and counts for nothing until it is confirmed or corrected.
    pub is_doubted: bool,
}

/// The working sets of an exercise in the last workout that had it.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct LastTime {
    pub date: Date,
    pub sets: Vec<LoggedSet>,
}

/// What a worksheet's targets come from.
#[derive(Debug, Clone, Copy)]
pub enum Source<'a> {
    /// A single workout or a programme's. It has its loads, and may be older than a limit.
    Workout(&'a AssignedWorkout),
    /// One person's part of a class, which has been held to their limits already.
    Class(&'a AssignedWorkout),
    /// What a clinician signed, which only a clinician may swap, and the most pain that it allows.
    Care { plan: &'a AssignedWorkout, most_pain: u8 },
    /// No plan: only the log.
    Log,
}

impl<'a> Source<'a> {
    fn plan(self) -> Option<&'a AssignedWorkout> {
        match self {
            Self::Workout(plan) | Self::Class(plan) | Self::Care { plan, .. } => Some(plan),
            Self::Log => None,
        }
    }
}

impl Worksheet {
    /// The sheet whose sets are logged under `key` in `history`, which is the trainee's.
    ///
    /// Its own sets play no part in its loads or swaps, so no target moves as they come in.
    pub fn new(
        source: Source<'_>,
        key: &LogKey,
        history: &History,
        trainee: Trainee<'_>,
        today: Date,
    ) -> Self {
        let (plan, log) = (source.plan(), history.log(key).map(|log| log.workout));
        let date = log.map(|log| log.date()).or(plan.map(|plan| plan.date)).unwrap_or(today);
        let unit = unit_for(trainee, plan);
        let past = Past::new(history, key, date, trainee.catalog);
        let trainee = Trainee { unit: Some(unit), history: past.workouts(), ..trainee };
        let mut blocks = cards::lay_out(source, trainee, today);
        fill::enter(&mut blocks, log.map_or(&[], |log| &log.sets), trainee.catalog);
        if date >= today || log.is_none() {
            stop::set_pain_limits(&mut blocks, source, history.workouts(), trainee.catalog, today);
        }
        if date <= today {
            stop::stop_what_hurt(&mut blocks, history.workouts(), trainee.catalog, today);
        }
        for card in blocks.iter_mut().flat_map(|block| &mut block.exercises) {
            card.guide = trainee.catalog.guide(card.exercise_id.as_str());
            card.last_time = past.last_time(&card.exercise_id);
            for line in &mut card.sets {
                line.is_doubted = line.done.as_ref().is_some_and(|set| past.doubts(set));
            }
        }
        let notes = [plan.map(|plan| &plan.notes), log.map(|log| &log.notes)];
        let names = [plan.map(|plan| &plan.name), log.map(|log| &log.title)];
        Self {
            date,
            name: names.into_iter().flatten().find_map(Clone::clone),
            notes: notes.into_iter().flatten().flatten().cloned().collect(),
            unit,
            blocks,
            is_care: matches!(source, Source::Care { .. }),
        }
    }

    pub fn cards(&self) -> impl Iterator<Item = &Card> {
        self.blocks.iter().flat_map(|block| &block.exercises)
    }
}

/// Somebody who has chosen no unit and logged no weight is shown the plan's.
fn unit_for(trainee: Trainee<'_>, plan: Option<&AssignedWorkout>) -> Unit {
    let planned = || plan?.exercises().find_map(|(_, work)| Some(work.dose.load?.unit));
    known_unit(trainee.unit, trainee.history).or_else(planned).unwrap_or(Unit::Kg)
}

impl Line {
    /// Any set but a warm-up.
    pub fn is_working(&self) -> bool {
        self.kind != SetKind::Warmup && self.block_type != Some(BlockType::Warmup)
    }
}
