//! Work that takes no load moves to a harder or an easier version.

use super::Choice;
use crate::catalog::{Demand, Exercise, Function, Ix, Level, Loading, Measure, Worth};
use crate::history::BlockType;
use crate::load::{MIDDLING, Standing};
use crate::programme::fit::own_reps;
use crate::programme::scheme::is_long;
use crate::programme::trainee::is_core;

/// The amounts at which a harder version takes over, unless the slot asks for others.
const OUTGROWN_REPS: u32 = 12;
const OUTGROWN_SECONDS: u32 = 40;
/// Sessions of the version before it, to be ready for a feat of skill or to do without a band's help.
const SESSIONS_FOR_A_FEAT: usize = 6;

/// The core work that is worth moving on to, from the easiest level to the hardest.
#[rustfmt::skip]
const CORE_STAPLES: [&str; 30] = [
    "wall-plank", "standing-bird-dog", "kneeling-plank", "quadruped-single-limb-reach", "wall-side-plank", "seated-band-pallof-press",
    "mcgill-curl-up",
    "incline-plank", "kneeling-side-plank", "supine-hip-lowering", "bird-dog",
    "plank", "side-plank", "dead-bug", "plank-shoulder-tap", "reverse-crunch", "band-pallof-press",
    "cable-pallof-press", "tuck-hollow-hold",
    "hollow-body-hold", "lying-leg-raise",
    "ab-wheel-rollout", "hanging-knee-raise", "side-plank-hip-dip", "v-up",
    "plank-walkout", "side-plank-reach-through",
    "hanging-leg-raise", "long-lever-plank", "swiss-ball-pike",
];

pub(super) fn is_a_core_staple(exercise: &Exercise) -> bool {
    is_core(exercise) && CORE_STAPLES.contains(&exercise.id.as_str())
}

/// A handstand push-up. Reps of something easier don't show that somebody is safe upside down.
pub fn needs_teaching(exercise: &Exercise) -> bool {
    exercise.skill_level == Level::High && exercise.has_demand(Demand::HeadDown)
}

fn is_primary(exercise: &Exercise) -> bool {
    exercise.function_tags.contains(Function::PrimaryStrength)
}

impl Choice<'_> {
    pub(super) fn regraded(&self, ix: Ix) -> Option<Ix> {
        let (exercise, catalog) = (self.exercise(ix), self.filler.trainee.catalog);
        let stays =
            exercise.loading.is_implement() || !self.slot.progresses() || is_long(self.slot);
        if stays || self.occasion.is_deload() {
            return None;
        }
        let last = self.occasion.lifter.standing(ix, self.occasion.date).filter(|it| it.is_bare)?;
        let is_outgrown = self.is_outgrown(ix, last.amount);
        let is_light = self.filler.trainee.profile.adaptation(catalog, ix).is_light;
        // A pull-up or a dip takes added weight instead.
        let is_weighted_next = exercise.loading == Loading::BodyWeight;
        if last.needs_reset && !is_outgrown {
            let easier = exercise.easier.iter().filter_map(|id| catalog.by_id(id.as_str()));
            easier.filter(|&ix| self.is_open(ix)).min_by_key(|&ix| self.is_unloaded(ix))
        } else if last.went_well && is_outgrown && !is_light && !is_weighted_next {
            self.harder(ix, last).filter(|_| !self.slot.rotate)
        } else {
            None
        }
    }

    /// It fits, and no slot of the week has it, unless it is the next version of a main lift.
    fn is_open(&self, ix: Ix) -> bool {
        let kind = |ix| (self.exercise(ix).movement_pattern, self.exercise(ix).per_side);
        let is_its_like =
            self.slot.kind == BlockType::Main && self.previous.map(kind) == Some(kind(ix));
        self.fits(ix) && (is_its_like || !self.is_in_the_week(ix))
    }

    fn is_in_the_week(&self, ix: Ix) -> bool {
        self.filler.current.values().any(|&other| other == ix)
    }

    /// Whether they have done its harder version in this programme.
    pub(super) fn is_a_step_back(&self, ix: Ix) -> bool {
        let catalog = self.filler.trainee.catalog;
        let mut harder = catalog[ix].harder.iter().filter_map(|id| catalog.by_id(id.as_str()));
        harder.any(|it| self.was_in_the_programme(it))
    }

    fn is_unloaded(&self, ix: Ix) -> bool {
        !self.exercise(ix).loading.is_implement()
    }

    /// The catalogue's next version. An open slot may also go from two limbs to one, and its core
    /// work to something new.
    fn harder(&self, ix: Ix, last: Standing) -> Option<Ix> {
        let (exercise, trainee) = (self.exercise(ix), self.filler.trainee);
        let (catalog, filter) = (trainee.catalog, trainee.profile.filter());
        let is_ready = |other: Ix| {
            let is_a_feat = self.exercise(other).skill_level == Level::High
                || exercise.loading == Loading::Assisted && exercise.needs("bands");
            (!is_a_feat || last.sessions >= SESSIONS_FOR_A_FEAT)
                && !needs_teaching(self.exercise(other))
        };
        // A main lift gives way to no drill, and what a condition calls for to nothing else.
        let keeps_its_worth = |other: Ix| {
            let is_main = self.slot.kind == BlockType::Main && is_primary(exercise);
            let is_open_core = is_core(exercise) && !self.slot.is_fixed();
            (!is_main || is_primary(self.exercise(other)))
                && (!is_open_core || self.exercise(other).worth >= Worth::Fair)
                && (filter.favours(catalog, other) || !filter.favours(catalog, ix))
        };
        let is_new = |other| {
            let may_return = self.slot.is_fixed() || self.is_in_the_week(other);
            self.is_open(other) && (may_return || !self.was_in_the_programme(other))
        };
        let is_next = |other| is_new(other) && is_ready(other) && keeps_its_worth(other);
        let linked = exercise.harder.iter().filter_map(|id| catalog.by_id(id.as_str()));
        let linked = linked.filter(|&it| is_next(it)).min_by_key(|&it| self.is_unloaded(it));
        let has_notches = exercise.needs("bands") || exercise.is_balance_work();
        if linked.is_some() || self.slot.is_fixed() || has_notches {
            return linked;
        }
        if is_core(exercise) {
            let is_worthy = |other: Ix| {
                is_a_core_staple(self.exercise(other)) || filter.favours(catalog, other)
            };
            let is_no_easier = |it| {
                let other = self.exercise(it);
                // The floor is a step down from a bar or a wheel.
                other.strength_level >= exercise.strength_level
                    && (exercise.equipment.is_empty() || !other.equipment.is_empty())
            };
            let is_other = |it| is_worthy(it) && is_new(it) && !self.is_a_step_back(it);
            return self.best(|other| is_other(other) && is_no_easier(other));
        }
        let is_one_limbed = |other: &Exercise| {
            other.per_side
                && other.strength_level >= exercise.strength_level
                && other.dose == exercise.dose
                && other.equipment == exercise.equipment
                && other.skill_level < Level::High
                && is_primary(other)
                && (other.family == exercise.family || other.is_leg_work())
        };
        let is_harder = |it| is_one_limbed(self.exercise(it)) && is_next(it);
        (!exercise.per_side).then(|| self.best(is_harder))?
    }

    /// Whether `amount` of a bodyweight exercise is enough to move on from it.
    pub(super) fn is_outgrown(&self, ix: Ix, amount: u32) -> bool {
        let (exercise, slot) = (self.exercise(ix), self.slot);
        let own = own_reps(exercise).filter(|_| !slot.is_fixed());
        match (exercise.dose, slot.reps) {
            (Measure::Reps, _) if own.is_some() => own.is_some_and(|own| amount >= own.high),
            (Measure::Reps, Some(reps))
                if reps.is_range()
                    && (reps.low >= MIDDLING.low
                        || slot.is_fixed() && reps.high >= MIDDLING.low) =>
            {
                amount >= reps.high
            }
            (Measure::Reps, reps) => amount >= reps.map_or(0, |reps| reps.high).max(OUTGROWN_REPS),
            (Measure::Time, _) => {
                amount >= slot.seconds.map_or(0, |seconds| seconds + 1).max(OUTGROWN_SECONDS)
            }
            (Measure::Distance, _) => false,
        }
    }
}
