//! Choosing the exercise for each slot of a day.

mod merit;
mod regrade;
mod stand_in;

use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};

pub use regrade::needs_teaching;
pub use stand_in::is_for_the_rear_shoulder;

use super::timetable::PhasedWeek;
use super::{PhaseKind, Slot, Trainee};
use crate::catalog::{Exercise, Ix, Pattern};
use crate::history::BlockType;
use crate::load::Lifter;
use crate::select::Scores;
use crate::vocab::Set;

const MAIN_PATTERNS: [Pattern; 7] = {
    use Pattern::*;
    [Squat, Hinge, Lunge, HorizontalPush, VerticalPush, HorizontalPull, VerticalPull]
};

/// Remembers each slot's exercise, since a load can only progress on one that stays.
#[derive(Clone)]
pub struct Filler<'a> {
    /// Each day's slots.
    days: &'a [Vec<Slot>],
    start: Date,
    trainee: Trainee<'a>,
    scores: Scores,
    /// By day and slot.
    current: FxHashMap<(usize, usize), Ix>,
    /// The same for what a dated limit has put out of its slot.
    displaced: FxHashMap<(usize, usize), Ix>,
    /// All that the limits of earlier days allowed.
    once_allowed: FxHashSet<Ix>,
}

/// One day being filled.
#[derive(Clone, Copy)]
pub struct Occasion<'a> {
    pub day: usize,
    pub date: Date,
    /// None for a single workout.
    pub week: Option<PhasedWeek<'a>>,
    pub lifter: &'a Lifter<'a>,
}

impl Occasion<'_> {
    fn is_deload(&self) -> bool {
        self.week.is_some_and(|it| it.phase.kind == PhaseKind::Deload)
    }
}

impl<'a> Filler<'a> {
    pub fn new(days: &'a [Vec<Slot>], start: Date, trainee: Trainee<'a>) -> Self {
        let (current, displaced, once_allowed) = Default::default();
        Self {
            days,
            start,
            trainee,
            scores: scores(days, trainee),
            current,
            displaced,
            once_allowed,
        }
    }

    /// Goes on for the same person under other limits.
    ///
    /// A stand-in lasts only as long as the limit that called for it. A slot then gets its exercise
    /// back, or is filled afresh if it never had the choice that it has now.
    pub fn turn_to(&mut self, trainee: Trainee<'a>) {
        self.once_allowed.extend(self.scores.iter().map(|(ix, _)| ix));
        (self.trainee, self.scores) = (trainee, scores(self.days, trainee));
        let allowed = self.scores.iter().map(|(ix, _)| ix);
        let new: Vec<Ix> = allowed.filter(|ix| !self.once_allowed.contains(ix)).collect();
        for (place @ (day, at), ix) in std::mem::take(&mut self.current) {
            let slot = self.days[day].get(at);
            let fits = |&ix: &Ix| slot.is_some_and(|slot| self.matches(slot, &trainee.catalog[ix]));
            let has_more_choice = new.iter().any(fits);
            let usual = self.displaced.remove(&place).unwrap_or(ix);
            if !self.is_allowed(usual) {
                self.displaced.insert(place, usual);
                self.current.insert(place, ix);
            } else if !has_more_choice {
                self.current.insert(place, usual);
            }
        }
    }

    pub fn remember(&mut self, day: usize, slot: usize, ix: Ix) {
        let catalog = self.trainee.catalog;
        let mut allowed = self.scores.iter().map(|(other, _)| other);
        let other_name = match self.is_allowed(ix) {
            true => None,
            false => allowed.find(|&other| catalog.canonical(other) == catalog.canonical(ix)),
        };
        self.current.insert((day, slot), other_name.unwrap_or(ix));
    }

    pub fn remembers(&self, day: usize, slot: usize, ix: Ix) -> bool {
        let canonical = |ix| self.trainee.catalog.canonical(ix);
        self.current.get(&(day, slot)).is_some_and(|&known| canonical(known) == canonical(ix))
    }

    pub fn named(&self, slot: &Slot) -> Option<Ix> {
        self.trainee.catalog.by_id(slot.exercise_id.as_ref()?.as_str())
    }

    pub fn is_allowed(&self, ix: Ix) -> bool {
        self.scores.get(ix).is_some()
    }

    /// An exercise for each slot of the day, or none where nothing safe is like it.
    pub fn fill(&mut self, occasion: Occasion) -> Vec<Option<Ix>> {
        let slots = &self.days[occasion.day];
        // What stays is settled first, so that a newcomer can't take it from its slot.
        let mut chosen: Vec<_> =
            slots.iter().enumerate().map(|(at, _)| self.fixed(occasion, at)).collect();
        for is_choosing in [false, true] {
            for (at, slot) in slots.iter().enumerate() {
                if chosen[at].is_none() {
                    let previous = self.current.get(&(occasion.day, at)).copied();
                    let choice = Choice { filler: self, slot, previous, occasion, taken: &chosen };
                    chosen[at] = if is_choosing { choice.afresh() } else { choice.as_before() };
                }
                self.current.extend(chosen[at].map(|ix| ((occasion.day, at), ix)));
            }
        }
        chosen
    }

    /// The exercise that a slot names, or the harder version that a range of reps has led to.
    fn fixed(&self, occasion: Occasion, at: usize) -> Option<Ix> {
        let slot = &self.days[occasion.day][at];
        let named = self.named(slot).filter(|&ix| slot.is_fixed() && self.trainee.can_do(ix))?;
        if !slot.reps.is_some_and(|reps| reps.is_range()) {
            return Some(named);
        }
        let catalog = self.trainee.catalog;
        let alone = Choice { filler: self, slot, previous: None, occasion, taken: &[] };
        let was_earned = |&ix: &Ix| {
            let standing = occasion.lifter.standing(named, occasion.date);
            standing
                .is_some_and(|it| it.is_bare && it.went_well && alone.is_outgrown(named, it.amount))
                && catalog[ix].movement_pattern == catalog[named].movement_pattern
                && catalog[ix].strength_level >= catalog[named].strength_level
                && self.is_allowed(ix)
        };
        let previous = self.current.get(&(occasion.day, at)).copied().filter(was_earned);
        let others: Vec<_> = self.days[occasion.day]
            .iter()
            .map(|it| self.named(it).filter(|&ix| ix != named))
            .collect();
        let choice = Choice { filler: self, slot, previous, occasion, taken: &others };
        let is_no_easier = |&ix: &Ix| ix == named || was_earned(&ix);
        choice.regraded(previous.unwrap_or(named)).filter(is_no_easier).or(previous).or(Some(named))
    }

    /// Whether `exercise` is what the slot asks for, whoever does it.
    pub fn matches(&self, slot: &Slot, exercise: &Exercise) -> bool {
        let named = self.named(slot).map(|ix| &self.trainee.catalog[ix]);
        let is_open = slot.patterns.is_empty() && slot.muscles.is_empty();
        let patterns = match named {
            Some(named) if is_open => named.movement_pattern.into_iter().collect(),
            None if is_open && slot.kind == BlockType::Main => Set::of(&MAIN_PATTERNS),
            _ => slot.patterns,
        };
        let is_pattern = exercise.movement_pattern.is_some_and(|own| patterns.contains(own));
        let is_muscle = exercise.primary_muscle.is_some_and(|own| slot.muscles.contains(own));
        let is_kind = match slot.kind {
            BlockType::Main | BlockType::Accessory => !exercise.is_drill(),
            _ => slot.kind.suits(exercise) || (!is_open && slot.kind == BlockType::Finisher),
        };
        (is_pattern || (patterns.is_empty() && !slot.is_fixed()))
            && (is_muscle || slot.muscles.is_empty())
            && is_kind
    }
}

/// The score of all that they may do and have the equipment for.
///
/// Twins and mapped names are one exercise, which is there once: as a slot or a request names it,
/// or else as the one that stands for the rest.
fn scores(days: &[Vec<Slot>], trainee: Trainee) -> Scores {
    let Trainee { profile, catalog, .. } = trainee;
    let mut allowed = profile.allowed(catalog);
    allowed.retain(|&ix| trainee.lacks(ix).is_none());
    let in_slots = days.iter().flatten().filter_map(|slot| slot.exercise_id.as_ref());
    let in_slots: FxHashSet<Ix> = in_slots.filter_map(|id| catalog.by_id(id.as_str())).collect();
    let rank = |ix| (!in_slots.contains(&ix), !profile.requested(ix), ix != catalog.canonical(ix));
    let mut chosen: FxHashMap<Ix, Ix> = FxHashMap::default();
    for &ix in &allowed {
        let best = chosen.entry(catalog.canonical(ix)).or_insert(ix);
        if rank(ix) < rank(*best) {
            *best = ix;
        }
    }
    allowed.retain(|&ix| in_slots.contains(&ix) || chosen[&catalog.canonical(ix)] == ix);
    Scores::new(profile, catalog, &allowed)
}

/// One slot being filled.
struct Choice<'a> {
    filler: &'a Filler<'a>,
    slot: &'a Slot,
    previous: Option<Ix>,
    occasion: Occasion<'a>,
    taken: &'a [Option<Ix>],
}

impl Choice<'_> {
    fn exercise(&self, ix: Ix) -> &Exercise {
        &self.filler.trainee.catalog[ix]
    }

    /// Safe, at hand, and not of a family that the day has already.
    fn is_free(&self, ix: Ix) -> bool {
        let family = |ix| self.filler.trainee.catalog.family(ix);
        self.filler.is_allowed(ix) && self.taken.iter().flatten().all(|&t| family(t) != family(ix))
    }

    fn fits(&self, ix: Ix) -> bool {
        self.filler.matches(self.slot, self.exercise(ix)) && self.is_free(ix)
    }

    fn rotates(&self) -> bool {
        let is_new_phase = self.occasion.week.is_some_and(|it| it.in_phase == 0);
        self.slot.rotate && is_new_phase && !self.occasion.is_deload()
    }

    fn as_before(&self) -> Option<Ix> {
        let previous = self.previous.filter(|&ix| self.fits(ix) && !self.rotates())?;
        Some(self.regraded(previous).unwrap_or(previous))
    }

    fn afresh(&self) -> Option<Ix> {
        if self.slot.is_fixed()
            && self.filler.named(self.slot).is_some_and(|ix| self.exercise(ix).is_steady())
        {
            return self.filler.trainee.substitutes(self.filler.named(self.slot)?).first().copied();
        }
        match self.best(|ix| self.fits(ix)) {
            Some(best) => {
                let better = self.more_than_a_token(best).or_else(|| self.not_a_second_row(best));
                better.or_else(|| self.same_muscle_harder(best)).or(Some(best))
            }
            None => self.stand_in(),
        }
    }

    /// The one of most worth among those that they may do and that are `wanted`.
    fn best(&self, wanted: impl Fn(Ix) -> bool) -> Option<Ix> {
        let candidates = self.filler.scores.iter().filter(|&(ix, _)| wanted(ix));
        let worth = candidates.map(|(ix, score)| (-score.quarters() - self.merit(ix), ix));
        worth.min().map(|(_, ix)| ix)
    }

    /// Whether it has been done since the start.
    fn was_in_the_programme(&self, ix: Ix) -> bool {
        let days_in = (self.occasion.date - self.filler.start).get_days();
        self.occasion.lifter.days_since(ix, self.occasion.date).is_some_and(|days| days <= days_in)
    }
}
