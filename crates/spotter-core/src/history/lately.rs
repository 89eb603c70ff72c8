//! What the last weeks of a history say.

use std::collections::BTreeSet;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

use super::muscles::MuscleTally;
use super::{
    Endurance, Length, LoggedWorkout, MuscleSets, Stall, WeeklyLoad, between, four_weeks_start,
    neglected_patterns, stalls,
};
use crate::catalog::{Catalog, Pattern};
use crate::dose::Unit;
use crate::ids::ExerciseId;
use crate::limit::Filter;
use crate::vocab::{Set, Vocabulary};

/// This many days without training cost some strength, and leave nothing to deload from.
pub const LAY_OFF_DAYS: i32 = 15;

/// One person's history as it is read on one day.
#[derive(Clone, Copy)]
pub struct Review<'a> {
    /// Oldest first, with nothing after `today`.
    pub history: &'a [LoggedWorkout],
    pub catalog: &'a Catalog,
    pub today: Date,
    /// The first day of each week of a planned deload.
    pub deloads: &'a [Date],
    pub unit: Unit,
    /// Miles or kilometres.
    pub length: Length,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Lately {
    /// Main lifts that are still trained, with no gain in six weeks. The longest first.
    pub stalled: Vec<Stall>,
    /// Main patterns, the lunge and the core, with next to no work in four weeks. None is one that a limit bars.
    pub neglected_patterns: Set<Pattern>,
    /// Days since the last workout, once that is a lay-off, in which all is neglected alike.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days_off: Option<i32>,
    /// Working sets in those four weeks. A secondary muscle counts for half.
    #[schemars(with = "std::collections::BTreeMap<String, f64>")]
    pub muscle_sets: MuscleSets,
    /// Exercises of those weeks that count for no pattern until they are labelled or mapped.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unlabelled: BTreeSet<ExerciseId>,
    pub weekly_load: WeeklyLoad,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub endurance: Vec<Endurance>,
}

/// The days from the last workout of `history` to `today`, if they are a lay-off.
pub fn days_off(history: &[LoggedWorkout], today: Date) -> Option<i32> {
    Some((today - history.last()?.date()).get_days()).filter(|&days| days >= LAY_OFF_DAYS)
}

impl Lately {
    /// `chest 12, triceps 6, calves 0`, the most first.
    pub fn muscles_in_words(&self) -> String {
        let mut all = Vec::from_iter(&self.muscle_sets);
        all.sort_by(|a, b| b.1.get().total_cmp(&a.1.get()));
        let words = all.iter().map(|(muscle, sets)| format!("{} {sets}", muscle.label()));
        words.collect::<Vec<_>>().join(", ")
    }
}

impl Review<'_> {
    /// `limits` are those in force on any day from [`four_weeks_start`] on.
    pub fn lately(self, limits: &Filter) -> Lately {
        let Self { history, catalog, today, deloads, unit, length } = self;
        let (mut muscles, mut unlabelled) = (MuscleTally::default(), BTreeSet::new());
        let four_weeks = between(history, four_weeks_start(today), today);
        for sets in four_weeks.iter().flat_map(LoggedWorkout::runs) {
            muscles.add(sets, catalog);
            if sets[0].label(catalog, |it| it.movement_pattern).is_none() {
                unlabelled.insert(sets[0].exercise_id.clone());
            }
        }
        Lately {
            stalled: stalls(history, catalog, today, deloads),
            neglected_patterns: neglected_patterns(history, catalog, limits, today),
            days_off: days_off(history, today),
            muscle_sets: muscles.finish(),
            unlabelled,
            weekly_load: WeeklyLoad::of(history, catalog, unit, today),
            endurance: Endurance::of(history, catalog, length, today),
        }
    }
}
