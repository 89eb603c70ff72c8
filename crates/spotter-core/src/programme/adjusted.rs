//! One session's slots and their exercises, after its swaps and what was added or dropped for it.

use std::borrow::Cow;

use jiff::civil::Date;

use super::edit::GONE;
use super::unfold::Coach;
use super::{Adjustment, Line, NumberOr, Sessions, Slot};
use crate::catalog::{Exercise, Ix};
use crate::history::BlockType;
use crate::limit::Days;
use crate::load::OneOff;

/// The position and the track of an exercise that was added to some sessions only.
pub(super) const ADDED: usize = GONE - 1;
/// For a slot that is given reps, and had no number of sets.
pub(super) const USUAL_SETS: u32 = 3;

/// The description's slots come first, and then one for each of `added`.
pub(super) struct Adjusted<'a> {
    pub slots: Cow<'a, [Slot]>,
    /// What fills each, before the swaps and after them.
    pub usual: Vec<Option<Ix>>,
    pub chosen: Vec<Option<Ix>>,
    added: Vec<&'a Adjustment>,
    dropped: Vec<usize>,
}

impl<'a> Adjusted<'a> {
    fn own(&self) -> usize {
        self.slots.len() - self.added.len()
    }

    /// What added the slot at `at`, unless it is the description's.
    pub fn addition(&self, at: usize) -> Option<&'a Adjustment> {
        Some(self.added[at.checked_sub(self.own())?])
    }

    /// The positions of the slots that are left, in the order that they are done.
    pub fn order(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.own());
        for at in self.own()..self.slots.len() {
            let place = self.slots[at].place_among(order.iter().map(|&it| &self.slots[it]));
            order.insert(place, at);
        }
        order.retain(|at| !self.dropped.contains(at));
        order
    }
}

impl<'a> Coach<'a> {
    /// The session at position `place` of `week`, whose own slots are filled by `usual`.
    pub(super) fn adjusted(
        &self,
        (week, place): (u32, usize),
        date: Date,
        usual: Vec<Option<Ix>>,
    ) -> Adjusted<'a> {
        let (programme, catalog) = (self.programme, self.trainee.catalog);
        let (day, chosen) = (programme.day_of(week, place), self.swapped(&usual, date));
        let slots = Cow::Borrowed(&programme.slots[day][..]);
        let mut all = Adjusted { slots, usual, chosen, added: Vec::new(), dropped: Vec::new() };
        let applies = |it: &&Adjustment| match it.sessions {
            Sessions::Between { days, day: only } => {
                days.includes(Days::only(date)) && only.is_none_or(|it| it == day)
            }
            one => one == Sessions::One { week, place },
        };
        for adjustment in programme.bends.adjustments.iter().filter(applies) {
            let Some(ix) = catalog.by_id(adjustment.exercise.as_str()) else { continue };
            // What stands in for it goes and comes back with it.
            let is_its = |&at: &usize| {
                let named = self.filler.named(&all.slots[at]).filter(|_| all.slots[at].is_fixed());
                [all.usual[at], all.chosen[at], named].contains(&Some(ix))
            };
            let its = Vec::from_iter((0..all.slots.len()).filter(is_its));
            let is_there = |at: &usize| !all.dropped.contains(at) && all.chosen[*at] == Some(ix);
            match adjustment.added {
                None => all.dropped.extend(its),
                Some(_) if its.iter().any(is_there) => {}
                Some(dose)
                    if dose == OneOff::default()
                        && its.iter().any(|at| all.dropped.contains(at)) =>
                {
                    all.dropped.retain(|at| !its.contains(at));
                }
                Some(dose) => {
                    all.slots.to_mut().push(Slot::added(&catalog[ix], dose));
                    all.usual.push(self.trainee.can_do(ix).then_some(ix));
                    all.added.push(adjustment);
                    all.chosen = self.swapped(&all.usual, date);
                }
            }
        }
        all.dropped.iter().for_each(|&at| all.chosen[at] = None);
        all
    }
}

impl Slot {
    /// One that says nothing but that `exercise` is added to a day.
    pub(super) fn for_another(exercise: &Exercise) -> Self {
        let kind = if exercise.is_drill() { BlockType::Cooldown } else { BlockType::Accessory };
        Self { exercise_id: Some(exercise.id.clone()), ..Self::of(kind) }
    }

    /// Its reps are spelt out, so that they are as asked whatever was lifted before.
    fn added(exercise: &Exercise, dose: OneOff) -> Self {
        let OneOff { sets, reps, seconds, distance_m, rpe, rest_seconds, .. } = dose;
        let count = sets.or(Some(USUAL_SETS));
        let line = Line { count, reps, percent: None, rpe: None, start_load: None };
        let sets = reps.map(|_| NumberOr::Other(vec![line])).or(sets.map(NumberOr::Number));
        Self { sets, reps, seconds, distance_m, rpe, rest_seconds, ..Self::for_another(exercise) }
    }

    /// Where it goes when it is added to `others`: after the lifts, or last if it is a cool-down.
    pub(super) fn place_among<'a>(&self, others: impl Iterator<Item = &'a Self>) -> usize {
        let is_before = |it: &Self| {
            self.kind == BlockType::Cooldown || it.progresses() || it.kind == BlockType::Warmup
        };
        others.zip(1..).filter(|(it, _)| is_before(it)).last().map_or(0, |(_, after)| after)
    }
}
