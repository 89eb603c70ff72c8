//! Adding an export to a history that may hold part of it already.
//!
//! A workout is known by the minute that it started, since spreadsheets drop the seconds. A
//! stored set changes only if the export is plainly a newer copy of its workout, or if the
//! person says so.

mod edits;
mod moved;
mod pairing;

use std::collections::BTreeSet;

use jiff::civil::{Date, DateTime, Time};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use self::edits::{is_small_correction, merged_note};
use self::pairing::{Copies, Places, effort};
use super::{LoggedSet, LoggedWorkout};
use crate::catalog::Catalog;
use crate::code::Code;
use crate::dose::Unit;
use crate::fault::Fault;
use crate::text;
use crate::vocab::Set;

/// How many days a question names.
const DAYS_NAMED: usize = 5;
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

/// Which of a file's units are only the athlete's usual ones: nobody stated them for this file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Assumed {
    pub weight: bool,
    pub distance: bool,
}

/// What to do with a workout that would overwrite a stored one, and isn't plainly the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OnClash {
    Ask,
    KeepBoth,
    Replace,
}

#[derive(Debug, Clone, Copy)]
pub struct Terms<'a> {
    pub catalog: &'a Catalog,
    pub assumed: Assumed,
    pub on_clash: OnClash,
}

#[derive(Debug, Default)]
pub struct Merged {
    /// What to store, each with the position among `imported` of the workout that it replaces.
    pub workouts: Vec<(Option<usize>, LoggedWorkout)>,
    pub changes: Changes,
    clashes: BTreeSet<Date>,
    /// The days of stored workouts that the file has at another time.
    moved: BTreeSet<Date>,
}

/// What `incoming` adds to a history, or the question that must be answered first. Workouts
/// that were `imported` may gain and correct sets; those `logged` in Spotter are only recognised.
pub fn merge(
    mut incoming: Vec<LoggedWorkout>,
    imported: &[LoggedWorkout],
    logged: &[LoggedWorkout],
    terms: Terms<'_>,
) -> Result<Merged, Fault> {
    let stored = imported.iter().chain(logged);
    let other_unit = terms.assumed.weight.then(|| take_stored_units(&mut incoming, stored));
    let pairs = |stored: &LoggedWorkout, incoming: &LoggedWorkout| {
        Copies { stored, incoming, catalog: terms.catalog }.pairs()
    };
    let mut merged = Merged::default();
    merged.changes.sets_already_stored +=
        moved::drop_regrouped(&mut incoming, imported, terms.catalog);
    let (mut imported_left, mut logged_left) = (Unclaimed::of(imported), Unclaimed::of(logged));
    // Whole copies go first, so that a look-alike can't take a log from its own copy.
    incoming.retain(|workout| {
        let has_every_set = |stored: &_| pairs(stored, workout).iter().all(Option::is_some);
        let is_logged = logged_left.claim(workout, has_every_set).is_some();
        if is_logged {
            merged.changes.sets_already_stored += workout.sets.len();
        }
        !is_logged
    });
    let mut untitled = Vec::new();
    // For the same reason, titles go before shared sets.
    for mut workout in incoming {
        let is_mostly_repeated = |stored: &LoggedWorkout| {
            pairs(stored, &workout).iter().flatten().count() * 2 > stored.sets.len()
        };
        if let Some(at) = logged_left.claim(&workout, is_mostly_repeated) {
            merged.changes.sets_already_stored +=
                drop_logged(&mut workout, &logged[at], terms.catalog);
            if workout.sets.is_empty() {
                continue;
            }
        }
        if let Some(at) = imported_left.claim_by_title(&workout) {
            merged.update(at, &imported[at], workout, terms)?;
        } else {
            untitled.push(workout);
        }
    }
    let mut unknown = Vec::new();
    for workout in untitled {
        let shares_a_set = |stored: &_| pairs(stored, &workout).iter().any(Option::is_some);
        match imported_left.claim(&workout, shares_a_set) {
            Some(at) => merged.update(at, &imported[at], workout, terms)?,
            None => unknown.push(workout),
        }
    }
    for workout in unknown {
        let is_moved = |stored: &_| moved::is_on_another_clock(stored, &workout, terms.catalog);
        match (imported_left.claim_near(&workout, is_moved), terms.on_clash) {
            (Some(at), OnClash::Ask) => {
                merged.moved.insert(imported[at].date());
            }
            (Some(at), OnClash::Replace) => {
                merged.update_at_its_start(at, &imported[at], workout, terms)?
            }
            _ => merged.add(workout),
        }
    }
    match other_unit.flatten() {
        // The sets that are stored cast doubt on the unit of those that aren't.
        Some(unit) if merged.changes.sets_added > 0 => Err(which_unit(unit)),
        _ if !merged.clashes.is_empty() => Err(keep_or_replace(format!(
            "has other sets for {} than are stored",
            named(&merged.clashes)
        ))),
        _ if !merged.moved.is_empty() => Err(keep_or_replace(format!(
            "has the sets that are stored for {} at another time, as an export from another time zone would",
            named(&merged.moved)
        ))),
        _ => Ok(merged),
    }
}

/// Takes out of `incoming` each set that is `logged`, if only with a small correction, and says
/// how many that was.
fn drop_logged(incoming: &mut LoggedWorkout, logged: &LoggedWorkout, catalog: &Catalog) -> usize {
    let copies = Copies { stored: logged, incoming: &*incoming, catalog };
    let pairs = copies.pairs();
    let corrections = copies.corrections(&pairs);
    let before = incoming.sets.len();
    for ((set, pair), correction) in
        std::mem::take(&mut incoming.sets).into_iter().zip(pairs).zip(corrections)
    {
        let is_corrected = correction.is_some_and(|at| is_small_correction(&set, &logged.sets[at]));
        if pair.is_none() && !is_corrected {
            incoming.sets.push(set);
        }
    }
    before - incoming.sets.len()
}

/// Gives each incoming set the unit in which its very numbers are stored, and returns that unit
/// if it was another.
fn take_stored_units<'a>(
    incoming: &mut [LoggedWorkout],
    stored: impl Iterator<Item = &'a LoggedWorkout>,
) -> Option<Unit> {
    let key =
        |started, set: &LoggedSet| Some((minute(started), set.weight?.amount.to_bits(), set.reps));
    let assumed = incoming.iter().flat_map(|each| &each.sets).find_map(|set| set.weight)?.unit;
    let mut units: FxHashMap<_, Set<Unit>> = FxHashMap::default();
    let has_another = |workout: &&LoggedWorkout| {
        workout.sets.iter().any(|set| set.weight.is_some_and(|weight| weight.unit != assumed))
    };
    for workout in stored.filter(has_another) {
        for set in &workout.sets {
            if let Some((key, weight)) = key(workout.started, set).zip(set.weight) {
                units.entry(key).or_default().insert(weight.unit);
            }
        }
    }
    let mut other = None;
    for workout in incoming {
        for set in &mut workout.sets {
            let stored = key(workout.started, set).and_then(|key| units.get(&key));
            let unit =
                stored.filter(|units| !units.contains(assumed)).and_then(|u| u.iter().next());
            if let Some((weight, unit)) = set.weight.as_mut().zip(unit) {
                (weight.unit, other) = (unit, Some(unit));
            }
        }
    }
    other
}

impl Merged {
    fn add(&mut self, workout: LoggedWorkout) {
        self.changes.workouts_added += 1;
        self.changes.sets_added += workout.sets.len();
        self.workouts.push((None, workout));
    }

    /// The stored workout takes the file's time, if the file has one.
    fn update_at_its_start(
        &mut self,
        at: usize,
        stored: &LoggedWorkout,
        incoming: LoggedWorkout,
        terms: Terms<'_>,
    ) -> Result<(), Fault> {
        let timed = if incoming.started.time() == Time::midnight() { stored } else { &incoming };
        let moved =
            LoggedWorkout { started: timed.started, instant: timed.instant, ..stored.clone() };
        let before = self.workouts.len();
        self.update(at, &moved, incoming, terms)?;
        if self.workouts.len() == before && moved != *stored {
            self.workouts.push((Some(at), moved));
        }
        Ok(())
    }

    /// A set with no pair is new, or corrects a stored set of its exercise that has none either.
    fn update(
        &mut self,
        at: usize,
        stored: &LoggedWorkout,
        incoming: LoggedWorkout,
        terms: Terms<'_>,
    ) -> Result<(), Fault> {
        let copies = Copies { stored, incoming: &incoming, catalog: terms.catalog };
        let mut pairs = copies.pairs();
        let mut corrections = copies.corrections(&pairs);
        let is_same = is_plainly_the_same(copies, &pairs, &corrections);
        if !is_same && corrections.iter().any(Option::is_some) {
            match terms.on_clash {
                OnClash::Ask => {
                    self.clashes.insert(stored.date());
                }
                OnClash::KeepBoth => {
                    pairs.fill(None);
                    corrections.fill(None);
                }
                OnClash::Replace => {}
            }
        }
        let mut workout = stored.clone();
        workout.notes = merged_note(stored.notes.as_deref(), incoming.notes);
        for ((set, pair), correction) in incoming.sets.into_iter().zip(pairs).zip(corrections) {
            let Some(old) = pair.or(correction).map(|place| &mut workout.sets[place]) else {
                workout.sets.push(set);
                self.changes.sets_added += 1;
                continue;
            };
            let notes = merged_note(old.notes.as_deref(), set.notes.clone());
            let (rpe, pain) = (set.rpe.or(old.rpe), set.pain.or(old.pain));
            let heart_rate = set.heart_rate.or(old.heart_rate);
            let confirmed =
                set.confirmed || old.confirmed && (pair.is_some() || set.weight == old.weight);
            let numbers = if pair.is_some() { old.clone() } else { set };
            let new = LoggedSet {
                id: old.id,
                source: old.source,
                notes,
                rpe,
                pain,
                heart_rate,
                confirmed,
                ..numbers
            };
            if *old == new {
                self.changes.sets_already_stored += 1;
            } else {
                terms.assumed.check_may_rewrite(old, &new, stored.date())?;
                *old = new;
                self.changes.sets_corrected += 1;
            }
        }
        if workout != *stored {
            self.workouts.push((Some(at), workout));
        }
        Ok(())
    }
}

/// They started in the same minute of the day or, where only the day is known, most of the
/// stored sets come again, if only in another unit, and the rest are changed only a little.
fn is_plainly_the_same(copies: Copies<'_>, pairs: &Places, corrections: &Places) -> bool {
    let numbers = |set: &LoggedSet| {
        (set.canonical_id(copies.catalog).clone(), set.weight.map(|it| it.amount), effort(set))
    };
    let differs_in_unit = |&(new, place): &(&LoggedSet, &Option<usize>)| {
        place.is_some_and(|at| numbers(&copies.stored.sets[at]) == numbers(new))
    };
    let in_another_unit = copies.incoming.sets.iter().zip(corrections).filter(differs_in_unit);
    let repeated = pairs.iter().flatten().count() + in_another_unit.count();
    let are_small = copies.incoming.sets.iter().zip(corrections).all(|(new, place)| {
        place.is_none_or(|at| is_small_correction(&copies.stored.sets[at], new))
    });
    copies.is_timed() || repeated * 2 > copies.stored.sets.len() && are_small
}

impl Assumed {
    fn check_may_rewrite(self, old: &LoggedSet, new: &LoggedSet, day: Date) -> Result<(), Fault> {
        match (old.weight.zip(new.weight), old.distance_m.zip(new.distance_m)) {
            (Some((old, new)), _) if self.weight && old.unit != new.unit => {
                Err(which_unit(old.unit))
            }
            (_, Some((before, now))) if self.distance && before != now => {
                let message = format!(
                    "{} on {day} is stored as {before} m, and the file states no unit for it; \
                     give --distance-unit m, km or mi (distance_unit in the API)",
                    text::quoted(&old.name)
                );
                Err(Fault::new(Code::DistanceUnitNeeded, message))
            }
            _ => Ok(()),
        }
    }
}

fn which_unit(stored: Unit) -> Fault {
    let message = format!(
        "states no unit, and some of its sets are stored in {stored}, which is not the athlete's; \
         give --unit kg or --unit lb (unit in the API)"
    );
    Fault::new(Code::UnitNeeded, message)
}

fn named(days: &BTreeSet<Date>) -> String {
    let more = days.len().saturating_sub(DAYS_NAMED);
    let more = (more > 0).then(|| text::counted(more, "more day"));
    text::list(days.iter().take(DAYS_NAMED).map(Date::to_string).chain(more), "and")
}

fn keep_or_replace(clash: String) -> Fault {
    let message = format!(
        "{clash}; give --keep-both if both were done, or --replace if the file corrects them \
         (keep_both or replace in the API)"
    );
    Fault::new(Code::WorkoutClash, message)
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

    /// Looks on the day before `like` and the day after too.
    fn claim_near(
        &mut self,
        like: &LoggedWorkout,
        is_it: impl Fn(&LoggedWorkout) -> bool,
    ) -> Option<usize> {
        let (first, last) = (like.date().yesterday().ok()?, like.date().tomorrow().ok()?);
        let near =
            self.by_start.range(((first, 0, 0), None, 0)..).take_while(|key| key.0.0 <= last);
        let at = near.take(3 * COMPARED).map(|key| key.2).find(|&at| is_it(&self.workouts[at]))?;
        Some(self.take(at))
    }

    fn take(&mut self, at: usize) -> usize {
        self.by_start.remove(&Self::key(&self.workouts[at], at));
        at
    }
}

#[cfg(test)]
mod tests;
