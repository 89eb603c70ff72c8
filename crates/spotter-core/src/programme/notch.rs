//! Making an exercise harder where it has no weight to add: by a band, by leverage or by a held weight.

use super::Trainee;
use crate::catalog::{Demand, Exercise, Ix, Level, Loading, Measure, Pattern};

const THINNER_BAND: &str = "Move to the next thinner band, and keep it.";
const THICKER_BAND: &str = "Move to the next thicker band, or shorten this one, and keep that.";
const PAUSE: &str = "Hold the hardest point of each rep a second longer, and keep that.";
const LIGHT_BACKPACK: &str = "Use a backpack with about 2 kg (5 lb) more than before, and keep it.";
const BACKPACK: &str = "Use a backpack with about 5 kg (10 lb) more than before, and keep it.";
const LIGHT_WEIGHT: &str =
    "Hold about 2 kg (5 lb) more than before, close to your chest, and keep it.";
const WEIGHT: &str = "Hold about 5 kg (10 lb) more than before, close to your chest, and keep it.";
const LESS_SUPPORT: &str = "If you are steady, use less of the rail: a hand, then fingertips, then a \
    hand just above it. Stay beside it.";

/// The first entry with a word that is in an exercise's id is its notch.
#[rustfmt::skip]
const LEVERAGE: [(&[&str], &str); 10] = [
    (&["wall-push-up"], "Stand a foot's length further from the wall, and keep that."),
    (&["countertop-push-up", "incline-push-up", "incline-pike"], "Put your hands on something about 15 cm (6 in) lower, and keep that."),
    (&["kneeling-push-up"], "Set your knees a hand's length further back, and keep that."),
    (&["pike-push-up"], "Walk your feet closer to your hands, so that more weight is on them, and keep that."),
    (&["doorway-row", "door-row", "trx-row", "ring-row", "trx-chest-press"], "Move your feet to lean further than before, and keep that."),
    (&["sit-to-stand", "box-squat"], "Use a seat about 5 cm (2 in) lower, and keep that."),
    (&["supported-"], "Go a little deeper with less help from your hands, and keep that."),
    (&["negative-"], "Add a pause on the way down, or once there are three a light backpack, and keep that."),
    (&["nordic"], "Lower further before your hands catch you, and keep that."),
    (&["chair-dip", "bench-dip"], "Set your feet further out, and keep that."),
];

/// Those whose notch changes nothing that a limit could be about. Depth and support are such things.
const UPRIGHT: [&str; 3] = ["wall-push-up", "countertop-push-up", "kneeling-push-up"];

/// What can be done with a backpack on, or held, whatever its pattern.
const CARRIES_A_BACKPACK: [&str; 4] = ["push-up", "table-row", "inverted-row", "calf-raise"];

fn is_banded(exercise: &Exercise) -> bool {
    matches!(exercise.loading, Loading::Band | Loading::Assisted) && exercise.needs("bands")
}

impl Trainee<'_> {
    /// How they can make `ix` harder without making it another exercise.
    pub(super) fn notch(&self, ix: Ix) -> Option<&'static str> {
        let (exercise, filter) = (&self.catalog[ix], self.profile.filter());
        if exercise.is_balance_work() {
            return Some(LESS_SUPPORT);
        } else if filter.adaptation(exercise).is_light {
            return None;
        } else if is_banded(exercise) {
            return Some(if exercise.loading == Loading::Band {
                THICKER_BAND
            } else {
                THINNER_BAND
            });
        }
        let is_plain = exercise.loading == Loading::None
            && exercise.dose == Measure::Reps
            && exercise.movement_pattern != Some(Pattern::Core);
        let is_named = |words: &[&str]| words.iter().any(|it| exercise.id.as_str().contains(it));
        let is_light = self.profile.strength <= Level::Low || exercise.skill_level == Level::High;
        let has_free_hands = exercise.is_leg_work()
            && exercise.is_main_lift()
            && exercise.has_demand(Demand::StandingLoad)
            && !is_named(&["supported-", "assisted-", "trx-"]);
        let leverage = LEVERAGE.iter().find(|(words, _)| is_named(words)).map(|&(_, how)| how);
        let is_unlimited = filter.lets_them_hold_a_weight();
        if !is_plain {
            return None;
        } else if has_free_hands && is_unlimited && self.has_hand_weights() {
            return Some(if is_light { LIGHT_WEIGHT } else { WEIGHT });
        } else if !filter.spares_only_the_legs() {
            // A lower seat or a backpack changes what an exercise demands, and no label says how.
            let is_well = filter.cues().is_empty()
                && filter.adaptation(exercise).max_rpe.is_none()
                && !filter.only_as_prescribed(self.catalog, ix);
            let is_upright = filter.all_joints().is_empty()
                && is_named(&UPRIGHT)
                && !filter.only_as_prescribed(self.catalog, ix);
            return leverage.filter(|_| is_upright).or(is_well.then_some(PAUSE));
        }
        let takes_one =
            exercise.is_leg_work() && exercise.is_main_lift() || is_named(&CARRIES_A_BACKPACK);
        let backpack = takes_one.then_some(if is_light { LIGHT_BACKPACK } else { BACKPACK });
        leverage.or(backpack).or(Some(PAUSE))
    }

    fn has_hand_weights(&self) -> bool {
        let kinds = self.catalog.kinds().iter();
        kinds
            .filter(|kind| matches!(kind.as_str(), "dumbbells" | "kettlebell"))
            .any(|kind| kind.is_among(self.equipment))
    }
}

/// How to choose a band, for somebody who has yet to do `exercise`.
pub fn first_band(exercise: &Exercise) -> Option<&'static str> {
    is_banded(exercise).then_some("Choose a band that leaves about 4 reps to spare.")
}
