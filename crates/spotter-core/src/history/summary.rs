//! What an athlete's history adds up to.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

use super::join::{counted_for, next_in_line};
use super::tally::{Tally, tenths};
use super::{EstimatedMax, ExerciseTotals, Lately, LoggedWorkout, Records, Slips, usual_unit};
use crate::catalog::{Catalog, Muscle, Pattern};
use crate::dose::{Unit, Weight};
use crate::ids::ExerciseId;

/// The totals count each set once. The lists by exercise, most done first, show a set under
/// its own exercise and under those that it maps to.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Summary {
    pub workouts: usize,
    pub sets: usize,
    /// Weight × reps over all sets.
    pub volume_kg: f64,
    /// The same, where `unit` is pounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub volume_lb: Option<f64>,
    pub first_date: Option<Date>,
    pub last_date: Option<Date>,
    /// To show weights in: the athlete's own, or the one that they log in.
    pub unit: Unit,
    #[serde(flatten)]
    pub lately: Lately,
    pub exercises: Vec<ExerciseTotals>,
    pub records: Vec<Records>,
    pub estimated_one_rep_maxes: Vec<EstimatedMax>,
    /// Oldest first. A week with no working set is left out.
    pub weekly_sets: Vec<Week>,
}

/// A week's working sets.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Week {
    /// Its Monday.
    pub start: Date,
    pub sets: usize,
    /// By primary muscle. An exercise that has none yet is only in `sets`.
    #[schemars(with = "BTreeMap<String, usize>")]
    pub muscles: BTreeMap<Muscle, usize>,
    #[schemars(with = "BTreeMap<String, usize>")]
    pub patterns: BTreeMap<Pattern, usize>,
}

impl Summary {
    /// Adds up the part of `history`, which is oldest first, from the day `since` on.
    ///
    /// `lately` is left empty, for [`Review::lately`](super::Review::lately) to fill.
    pub fn of(
        history: &[LoggedWorkout],
        since: Option<Date>,
        catalog: &Catalog,
        unit: Option<Unit>,
        body: Option<Weight>,
    ) -> Self {
        let workouts = &history[history.partition_point(|workout| Some(workout.date()) < since)..];
        let slips = Slips::among(history, catalog);
        let sets = || workouts.iter().flat_map(|workout| &workout.sets);
        let volume_kg = workouts.iter().fold(0.0, |sum, it| sum + it.volume_kg(catalog));
        let unit = usual_unit(unit, history);
        let mut summary = Self {
            workouts: workouts.len(),
            sets: sets().count(),
            volume_kg: tenths(volume_kg),
            volume_lb: (unit == Unit::Lb).then(|| (volume_kg / unit.kg()).round()),
            first_date: workouts.first().map(LoggedWorkout::date),
            last_date: workouts.last().map(LoggedWorkout::date),
            unit,
            lately: Lately::default(),
            exercises: Vec::new(),
            records: Vec::new(),
            estimated_one_rep_maxes: Vec::new(),
            weekly_sets: weeks(workouts, catalog),
        };
        for (totals, records, max) in
            tallies(workouts, catalog, &slips, body).into_iter().map(Tally::finish)
        {
            summary.exercises.push(totals);
            summary.records.extend(records);
            summary.estimated_one_rep_maxes.extend(max);
        }
        summary
    }

    /// How many different exercises were done. One that maps to another is that other.
    pub fn exercise_count(&self) -> usize {
        self.exercises.iter().filter(|each| each.map_to.is_none()).count()
    }
}

fn tallies(
    workouts: &[LoggedWorkout],
    catalog: &Catalog,
    slips: &Slips<'_>,
    body: Option<Weight>,
) -> Vec<Tally> {
    let mut tallies: BTreeMap<&ExerciseId, Tally> = BTreeMap::new();
    for (number, workout) in workouts.iter().enumerate() {
        for sets in workout.runs() {
            let (set, loading) = (&sets[0], sets[0].loading(catalog));
            let mut count = |id, name, map_to| {
                let tally = tallies.entry(id).or_insert_with(|| Tally::new(id, name, map_to, body));
                tally.add(number, workout.date(), sets, loading, slips);
            };
            let Some(own) = set.find_in(catalog) else {
                count(&set.exercise_id, &set.name, None);
                continue;
            };
            for ix in counted_for(catalog, own) {
                let map_to = next_in_line(catalog, ix).map(|target| &catalog[target].id);
                count(&catalog[ix].id, &catalog[ix].name, map_to);
            }
        }
    }
    let mut tallies: Vec<Tally> = tallies.into_values().collect();
    tallies.sort_by_key(|tally| Reverse(tally.totals.sets));
    tallies
}

fn weeks(workouts: &[LoggedWorkout], catalog: &Catalog) -> Vec<Week> {
    let mut weeks: BTreeMap<Date, Week> = BTreeMap::new();
    for workout in workouts {
        let date = workout.date();
        let start = date.saturating_sub(date.weekday().to_monday_zero_offset().days());
        for sets in workout.runs() {
            let (set, count) = (&sets[0], sets.iter().filter(|set| set.is_working()).count());
            if count == 0 {
                continue;
            }
            let week = weeks.entry(start).or_insert_with(|| Week { start, ..Week::default() });
            week.sets += count;
            if let Some((_, muscle)) = set.label(catalog, |exercise| exercise.primary_muscle) {
                *week.muscles.entry(muscle).or_default() += count;
            }
            if let Some((_, pattern)) = set.label(catalog, |exercise| exercise.movement_pattern) {
                *week.patterns.entry(pattern).or_default() += count;
            }
        }
    }
    weeks.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::history::testing::workout;

    fn summary() -> Summary {
        let workouts = [
            workout(
                "2026-02-01",
                "goblet-squat 40x10 warmup, goblet-squat 30x6, goblet-squat 50x0",
            ),
            workout("2026-02-02", "goblet-squat 30x6, goblet-squat 20x15, lost-exercise 10x1"),
        ];
        Summary::of(&workouts, None, Catalog::builtin(), None, None)
    }

    #[test]
    fn every_set_is_in_the_totals() {
        let Summary { workouts, sets, volume_kg, exercises, .. } = summary();
        assert_eq!((workouts, sets, volume_kg), (2, 6, 1070.0));
        let each: Vec<_> = exercises.iter().map(|e| (e.id.as_str(), e.workouts, e.sets)).collect();
        assert_eq!(each, [("goblet-squat", 2, 5), ("lost-exercise", 1, 1)]);
    }

    #[test]
    fn warm_ups_and_missed_lifts_set_no_record() {
        let Summary { records, estimated_one_rep_maxes, .. } = summary();
        let (heaviest, most_reps) = (records[0].heaviest.unwrap(), records[0].most_reps.unwrap());
        assert_eq!((heaviest.weight.unwrap().amount, heaviest.date.day()), (30.0, 1));
        assert_eq!((most_reps.reps, estimated_one_rep_maxes[0].best_kg), (Some(15), 36.0));
    }

    #[test]
    fn a_mistyped_weight_sets_no_record_in_any_stretch_of_time() {
        let history = [
            workout("2026-02-01", "goblet-squat 30x6, goblet-squat 30x6"),
            workout("2026-02-08", "goblet-squat 300x6, goblet-squat 30x6"),
        ];
        for since in [None, Some(history[1].date())] {
            let summary = Summary::of(&history, since, Catalog::builtin(), None, None);
            assert_eq!(summary.records[0].heaviest.unwrap().weight.unwrap().amount, 30.0);
            assert_eq!(summary.estimated_one_rep_maxes[0].best_kg, 36.0);
        }
    }

    #[test]
    fn help_of_either_sign_adds_no_volume_and_the_least_is_the_record() {
        let sets = "assisted-pull-up 30x8, assisted-pull-up -20x8, assisted-pull-up 25x8";
        let summary =
            Summary::of(&[workout("2026-02-01", sets)], None, Catalog::builtin(), None, None);
        assert_eq!((summary.volume_kg, summary.exercises[0].volume_kg), (0.0, 0.0));
        assert_eq!(summary.records[0].heaviest.unwrap().weight.unwrap().amount, -20.0);
        assert_eq!(summary.estimated_one_rep_maxes, []);
    }

    #[test]
    fn the_max_of_a_weighted_pull_up_includes_the_body_or_there_is_none() {
        let history = [workout("2026-02-01", "weighted-pull-up 20x6")];
        let maxes = |body| {
            Summary::of(&history, None, Catalog::builtin(), None, body).estimated_one_rep_maxes
        };
        assert_eq!(maxes(Some(Weight::from_kg(80.0)))[0].best_kg, 120.0);
        assert_eq!(maxes(None), []);
    }

    #[test]
    fn weeks_start_on_monday_and_count_working_sets() {
        let weeks = summary().weekly_sets;
        let week = |w: &Week| (w.start.to_string(), w.sets, w.patterns[&Pattern::Squat]);
        let weeks: Vec<_> = weeks.iter().map(week).collect();
        assert_eq!(weeks, [("2026-01-26".into(), 2, 2), ("2026-02-02".into(), 3, 2)]);
    }
}
