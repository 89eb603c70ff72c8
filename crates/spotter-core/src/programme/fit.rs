//! Fitting a slot to the exercise that fills it: a stand-in never keeps a dose that was meant for
//! something else, and what the slot leaves unsaid suits the exercise.

use super::Slot;
use super::scheme::{MOST_SETS, is_long, lifts_heavy, rule, stated_dose};
use super::slot::NumberOr;
use super::trainee::is_core;
use crate::catalog::{Exercise, Level, Loading, Measure};
use crate::history::BlockType;
use crate::load::{MIDDLING, Reps, Rule};

/// For curls, raises and the like.
const LIGHT: Reps = Reps::new(10, 15);
/// For the hardest work with body weight.
const HARD: Reps = Reps::new(6, 8);
/// For core work, and the hardest of it. Few have a harder version at hand, so the reps go on.
const CORE: Reps = Reps::new(8, 14);
const HARD_CORE: Reps = Reps::new(6, 12);
/// For a feat of skill, and for work that is all lowering.
const FEW: Reps = Reps::new(3, 5);
/// For barbell lifts whose form goes before the muscles tire.
const TECHNICAL: Reps = Reps::new(5, 7);
/// Where a hard hold starts, such as a hollow hold.
const HARD_HOLD_SECONDS: u32 = 20;
/// Longer sets than these are only for what can be kept up, or for what they were written for.
const MOST_SECONDS: u32 = 90;
const MOST_DRILL_SECONDS: u32 = 600;
const MOST_METRES: u32 = 100;
const MOST_REPS: u32 = 20;
/// A run or a ride of no stated length, as main work and otherwise.
const STEADY_SECONDS: (u32, u32) = (1_200, 600);
/// Sets, seconds and rest, in place of a long stretch that nothing at hand can be kept up for.
const INTERVALS: (u32, u32, u32) = (8, 40, 20);

impl Slot {
    /// `named` is the exercise that it was written for, if any.
    pub(super) fn fitted_to(
        &self,
        exercise: &Exercise,
        named: Option<&Exercise>,
        has_max: bool,
    ) -> Self {
        let mut slot = self.clone();
        if named.is_none_or(|named| named.id != exercise.id) {
            slot.drop_what_was_for(named, exercise, has_max);
            slot.drop_an_unfit_amount(exercise, named);
        }
        if stated_dose(&slot).is_none() {
            slot.give_an_amount(exercise);
        }
        if self.reps.is_none()
            || !self.is_fixed() && is_lowering(exercise)
            || self.exercise_id.is_some() && named.is_none_or(|named| named.id != exercise.id)
        {
            slot.shorten_for(exercise);
        }
        slot
    }

    fn drop_what_was_for(&mut self, named: Option<&Exercise>, exercise: &Exercise, has_max: bool) {
        if self.exercise_id.is_none() && named.is_none() {
            return;
        }
        (self.start_load, self.tempo, self.notes) = (None, None, None);
        let heavy = lifts_heavy(exercise, has_max, rule(self, None))
            && exercise.loading == Loading::Barbell;
        if !heavy {
            (self.increment, self.start_percent, self.rise_at) = (None, None, None);
            if self.reps.is_some_and(|reps| reps.amrap) {
                self.reps = Some(MIDDLING);
                self.sets = self.count().map(|sets| NumberOr::Number(sets.min(MOST_SETS)));
            }
        }
        let states_loads = self
            .listed()
            .iter()
            .chain(self.weeks.iter().flatten())
            .any(|it| it.start_load.is_some());
        if (self.is_spelt_out() || self.training_max.is_some()) && (!heavy || states_loads) {
            let Self { exercise_id, patterns, muscles, superset, .. } = self.clone();
            *self = Self { exercise_id, patterns, muscles, superset, ..Self::of(self.kind) };
        }
    }

    fn drop_an_unfit_amount(&mut self, exercise: &Exercise, named: Option<&Exercise>) {
        let is_drill = self.kind.is_drill();
        let is_fit = match stated_dose(self) {
            None => true,
            Some(Measure::Reps) => {
                exercise.dose == Measure::Reps
                    && (named.is_none() || self.reps.is_none_or(|reps| reps.low <= MOST_REPS))
            }
            Some(Measure::Time) if exercise.is_steady() => true,
            Some(Measure::Time) if is_drill && exercise.dose == Measure::Time => {
                self.seconds <= Some(MOST_DRILL_SECONDS)
            }
            Some(Measure::Time) => self.seconds <= Some(MOST_SECONDS),
            Some(Measure::Distance) if exercise.is_steady() => {
                named.is_none_or(|named| named.is_on_foot() && exercise.is_on_foot())
            }
            Some(Measure::Distance) => {
                exercise.dose == Measure::Distance && self.distance_m <= Some(MOST_METRES)
            }
        };
        if is_fit {
            return;
        }
        let was_long = is_long(self);
        (self.reps, self.seconds, self.distance_m) = (None, None, None);
        (self.weeks, self.stages) = (Vec::new(), Vec::new());
        self.sets =
            self.count().filter(|_| !was_long && !exercise.is_steady()).map(NumberOr::Number);
        if was_long && !is_drill && !exercise.is_steady() {
            let (sets, seconds, rest) = INTERVALS;
            (self.sets, self.seconds) = (Some(NumberOr::Number(sets)), Some(seconds));
            self.rest_seconds = Some(rest);
        }
    }

    fn shorten_for(&mut self, exercise: &Exercise) {
        let keeps_range = self.is_fixed() && self.reps.is_some_and(Reps::is_range);
        let is_short = self.reps.map_or(self.kind == BlockType::Main, |it| it.low < MIDDLING.low);
        let applies = |&reps: &Reps| match reps {
            TECHNICAL => !is_short && !self.is_fixed() && self.percent.is_none(),
            HARD | HARD_CORE => !keeps_range,
            _ => true,
        };
        let is_counted = self.progresses() && !self.is_spelt_out() && self.seconds.is_none();
        if let Some(reps) = own_reps(exercise).filter(applies).filter(|_| is_counted) {
            (self.reps, self.percent, self.progression) = (Some(reps), None, Some(Rule::Double));
        }
    }

    fn give_an_amount(&mut self, exercise: &Exercise) {
        let is_heavy = exercise.loading == Loading::Barbell && exercise.is_main_lift();
        match self.kind {
            BlockType::Warmup | BlockType::Cooldown if exercise.is_steady() => {
                self.seconds = Some(300)
            }
            BlockType::Warmup | BlockType::Cooldown => {}
            _ if exercise.is_steady() && (self.count() > Some(1) || self.block.is_some()) => {
                self.seconds = Some(60)
            }
            BlockType::Main if exercise.is_steady() => self.seconds = Some(STEADY_SECONDS.0),
            _ if exercise.is_steady() => self.seconds = Some(STEADY_SECONDS.1),
            BlockType::Main
                if exercise.dose == Measure::Reps
                    && !is_heavy
                    && rule(self, None) != Rule::Percent =>
            {
                self.reps = Some(if exercise.is_main_lift() { MIDDLING } else { LIGHT });
            }
            BlockType::Accessory if exercise.dose == Measure::Reps && is_core(exercise) => {
                self.reps = Some(if exercise.is_loaded() { MIDDLING } else { CORE });
            }
            BlockType::Accessory
                if exercise.dose == Measure::Time && exercise.strength_level >= Level::Moderate =>
            {
                self.seconds = Some(HARD_HOLD_SECONDS);
            }
            _ => {}
        }
    }
}

/// Whether its work is all on the way down.
pub fn is_lowering(exercise: &Exercise) -> bool {
    let name = exercise.name.to_lowercase();
    ["negative", "nordic", "eccentric"].iter().any(|word| name.contains(word))
}

/// The range of an exercise that doesn't suit a dozen reps: a pistol squat, a Nordic curl or a
/// front squat.
pub fn own_reps(exercise: &Exercise) -> Option<Reps> {
    let is_technical =
        matches!(exercise.family.as_deref(), Some("front-squat" | "overhead-squat" | "deadlift"));
    match exercise.loading {
        _ if exercise.dose != Measure::Reps => None,
        Loading::Barbell if is_technical => Some(TECHNICAL),
        loading if loading.is_implement() => None,
        _ if is_lowering(exercise) && exercise.strength_level > Level::Low => Some(FEW),
        _ if exercise.strength_level < Level::High => None,
        _ if exercise.skill_level == Level::High => Some(FEW),
        _ => Some(if is_core(exercise) { HARD_CORE } else { HARD }),
    }
}
