//! Adding an export to a history that may hold part of it already.
//!
//! A workout is known by the minute that it started, since spreadsheets drop the seconds. Its
//! sets are then paired one to one, so two sets that are alike stay two.

use std::collections::{BTreeSet, VecDeque};

use jiff::civil::{Date, DateTime};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{LoggedSet, LoggedWorkout, SetKind, Weight};
use crate::text;

/// Weights this close are one weight, exported in two units.
const SAME_GRAMS: i64 = 60;
/// So many sets with the same numbers are the same workout, even under other exercise names.
const TELLING_SETS: usize = 3;
/// How many workouts that start in one minute are compared set by set.
const COMPARED: usize = 8;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Changes {
    pub workouts_added: usize,
    pub sets_added: usize,
    /// Stored before, and changed in the app since.
    pub sets_corrected: usize,
    pub sets_already_stored: usize,
}

#[derive(Debug, Default)]
pub struct Merged {
    /// What to store, each with the position among `imported` of the workout that it replaces.
    pub workouts: Vec<(Option<usize>, LoggedWorkout)>,
    pub changes: Changes,
}

/// What `incoming` adds to a history. Workouts that were `imported` may gain and correct sets;
/// those `logged` in Spotter are only recognised.
pub fn merge(
    incoming: Vec<LoggedWorkout>,
    imported: &[LoggedWorkout],
    logged: &[LoggedWorkout],
) -> Merged {
    let mut merged = Merged::default();
    let (mut imported_left, mut logged_left) = (Unclaimed::of(imported), Unclaimed::of(logged));
    let mut untitled = Vec::new();
    // Titles go first, so that a look-alike can't take a workout from its namesake.
    for workout in incoming {
        if logged_left.claim(&workout, |stored| all_paired(stored, &workout)).is_some() {
            merged.changes.sets_already_stored += workout.sets.len();
        } else if let Some(at) = imported_left.claim_by_title(&workout) {
            merged.update(at, &imported[at], workout);
        } else {
            untitled.push(workout);
        }
    }
    for workout in untitled {
        let shares_a_set = |stored: &_| pair(stored, &workout).iter().any(Option::is_some);
        match imported_left.claim(&workout, shares_a_set) {
            Some(at) => merged.update(at, &imported[at], workout),
            None => merged.add(workout),
        }
    }
    merged
}

impl Merged {
    fn add(&mut self, workout: LoggedWorkout) {
        self.changes.workouts_added += 1;
        self.changes.sets_added += workout.sets.len();
        self.workouts.push((None, workout));
    }

    /// A set with no pair is new, or corrects a stored set of its exercise that has none either.
    fn update(&mut self, at: usize, stored: &LoggedWorkout, incoming: LoggedWorkout) {
        let pairs = pair(stored, &incoming);
        let mut stale = stale_sets(stored, &incoming, &pairs);
        let mut workout = stored.clone();
        workout.notes = incoming.notes.or(workout.notes);
        for (set, pair) in incoming.sets.into_iter().zip(pairs) {
            let mut corrected = || stale.get_mut(&text::squashed(&set.name))?.pop_front();
            let (place, new) = match pair.map(|place| (place, &stored.sets[place])) {
                Some((place, old)) => {
                    let notes = set.notes.or_else(|| old.notes.clone());
                    (Some(place), LoggedSet { notes, rpe: set.rpe.or(old.rpe), ..old.clone() })
                }
                None => (corrected(), set),
            };
            match place.map(|place| &mut workout.sets[place]) {
                Some(old) if *old == new => self.changes.sets_already_stored += 1,
                Some(old) => {
                    *old = new;
                    self.changes.sets_corrected += 1;
                }
                None => {
                    workout.sets.push(new);
                    self.changes.sets_added += 1;
                }
            }
        }
        if workout != *stored {
            self.workouts.push((Some(at), workout));
        }
    }
}

/// The stored sets with no pair, by exercise. None are stale if `incoming` has fewer sets of
/// any exercise, as it is then a piece of the workout and not a newer copy.
fn stale_sets(
    stored: &LoggedWorkout,
    incoming: &LoggedWorkout,
    pairs: &[Option<usize>],
) -> FxHashMap<String, VecDeque<usize>> {
    let paired: BTreeSet<usize> = pairs.iter().flatten().copied().collect();
    let mut stale: FxHashMap<String, VecDeque<usize>> = FxHashMap::default();
    for (place, set) in stored.sets.iter().enumerate().filter(|(at, _)| !paired.contains(at)) {
        stale.entry(text::squashed(&set.name)).or_default().push_back(place);
    }
    let mut unpaired: FxHashMap<String, usize> = FxHashMap::default();
    for (set, _) in incoming.sets.iter().zip(pairs).filter(|(_, pair)| pair.is_none()) {
        *unpaired.entry(text::squashed(&set.name)).or_default() += 1;
    }
    let is_whole = stale.iter().all(|(name, sets)| unpaired.get(name) >= Some(&sets.len()));
    if is_whole { stale } else { FxHashMap::default() }
}

fn all_paired(stored: &LoggedWorkout, incoming: &LoggedWorkout) -> bool {
    pair(stored, incoming).iter().all(Option::is_some)
}

/// For each incoming set, the position of the stored set that it repeats.
fn pair(stored: &LoggedWorkout, incoming: &LoggedWorkout) -> Vec<Option<usize>> {
    let count = incoming.sets.len();
    let same_numbers = |(a, b)| effort(a) == effort(b) && (grams(a) - grams(b)).abs() <= SAME_GRAMS;
    if count >= TELLING_SETS
        && count == stored.sets.len()
        && stored.sets.iter().zip(&incoming.sets).all(same_numbers)
    {
        return (0..count).map(Some).collect();
    }
    let kind = |set: &LoggedSet| (text::squashed(&set.name), effort(set));
    let mut free: FxHashMap<_, BTreeSet<(i64, usize)>> = FxHashMap::default();
    for (place, set) in stored.sets.iter().enumerate() {
        free.entry(kind(set)).or_default().insert((grams(set), place));
    }
    let take = |set| {
        let alike = free.get_mut(&kind(set))?;
        let near = (grams(set) - SAME_GRAMS, 0)..=(grams(set) + SAME_GRAMS, usize::MAX);
        let first = *alike.range(near).next()?;
        alike.take(&first).map(|(_, place)| place)
    };
    incoming.sets.iter().map(take).collect()
}

/// Type, reps, whole seconds and tens of metres.
fn effort(set: &LoggedSet) -> (SetKind, u32, i64, i64) {
    let whole = |amount: Option<f64>, step: f64| (amount.unwrap_or(0.0) / step).round() as i64;
    (set.kind, set.reps.unwrap_or(0), whole(set.seconds, 1.0), whole(set.distance_m, 10.0))
}

fn grams(set: &LoggedSet) -> i64 {
    (set.weight.map_or(0.0, Weight::kg) * 1000.0).round() as i64
}

type Minute = (Date, i8, i8);

fn minute(moment: DateTime) -> Minute {
    (moment.date(), moment.hour(), moment.minute())
}

/// Stored workouts that no incoming one has been taken for yet.
struct Unclaimed<'a> {
    workouts: &'a [LoggedWorkout],
    by_start: BTreeSet<(Minute, Option<&'a str>, usize)>,
}

impl<'a> Unclaimed<'a> {
    fn of(workouts: &'a [LoggedWorkout]) -> Self {
        let keys = workouts.iter().enumerate().map(|(at, workout)| Self::key(workout, at));
        Self { workouts, by_start: keys.collect() }
    }

    fn key(workout: &LoggedWorkout, at: usize) -> (Minute, Option<&str>, usize) {
        (minute(workout.started), workout.title.as_deref(), at)
    }

    fn claim_by_title(&mut self, like: &LoggedWorkout) -> Option<usize> {
        let namesakes = Self::key(like, 0)..=Self::key(like, usize::MAX);
        let &(_, _, at) = self.by_start.range(namesakes).next()?;
        Some(self.take(at))
    }

    fn claim(
        &mut self,
        like: &LoggedWorkout,
        is_it: impl Fn(&LoggedWorkout) -> bool,
    ) -> Option<usize> {
        let start = minute(like.started);
        let together = self.by_start.range((start, None, 0)..).take_while(|key| key.0 == start);
        let at = together.take(COMPARED).map(|key| key.2).find(|&at| is_it(&self.workouts[at]))?;
        Some(self.take(at))
    }

    fn take(&mut self, at: usize) -> usize {
        self.by_start.remove(&Self::key(&self.workouts[at], at));
        at
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::history::testing::workout;

    const DAY: &str = "2026-02-03";

    /// Sets added, corrected and already stored.
    fn counts(stored: &str, incoming: &str) -> (usize, usize, usize) {
        let changes = merge(vec![workout(DAY, incoming)], &[workout(DAY, stored)], &[]).changes;
        (changes.sets_added, changes.sets_corrected, changes.sets_already_stored)
    }

    #[test]
    fn sets_pair_one_to_one() {
        assert_eq!(counts("squat 60x5, squat 60x5", "squat 60x5, squat 60x5"), (0, 0, 2));
        assert_eq!(counts("squat 60x5", "squat 60x5, squat 60x5"), (1, 0, 1));
        assert_eq!(counts("squat 92.99x5", "Squat 92.986x5"), (0, 0, 1));
    }

    #[test]
    fn a_newer_copy_corrects_and_a_piece_only_adds() {
        assert_eq!(counts("squat 600x5, row 40x8", "squat 60x5, row 40x8"), (0, 1, 1));
        assert_eq!(counts("squat 60x5, row 40x8", "row 45x8, curl 10x8"), (2, 0, 0));
    }

    #[test]
    fn a_renamed_or_translated_workout_is_known_by_its_numbers() {
        let stored = workout("2026-02-03T07:00:41", "squat 60x5, squat 60x4, row 40x8");
        let mut again = workout("2026-02-03T07:00", "kniebeuge 60x5, kniebeuge 60x4, rudern 40x8");
        again.title = Some("Beine".into());
        assert!(merge(vec![again], &[stored], &[]).workouts.is_empty());
    }

    #[test]
    fn a_workout_logged_here_is_recognised_and_never_changed() {
        let logged = [workout(DAY, "squat 60x5")];
        assert!(merge(logged.to_vec(), &[], &logged).workouts.is_empty());
        assert_eq!(merge(vec![workout(DAY, "squat 70x5")], &[], &logged).workouts[0].0, None);
    }

    proptest! {
        #[test]
        fn a_whole_export_after_any_piece_of_it_leaves_the_whole(
            sets in prop::collection::vec("[ab] [12]0x[56]", 1..9),
            cuts in [0..9_usize, 0..9_usize],
        ) {
            let from = cuts[0] % sets.len();
            let piece = workout(DAY, &sets[from..=from.max(cuts[1] % sets.len())].join(","));
            let whole = workout(DAY, &sets.join(","));
            let merged = merge(vec![whole.clone()], std::slice::from_ref(&piece), &[]);
            let now = merged.workouts.into_iter().next().map_or(piece.clone(), |(_, now)| now);
            prop_assert!(now.sets.len() == sets.len() && all_paired(&now, &whole));
            prop_assert!(merge(vec![piece], &[now], &[]).workouts.is_empty());
        }
    }
}
