//! What a session says of an exercise that is not the one asked for, or that has been outgrown.

use super::fill::{is_for_the_rear_shoulder, needs_teaching};
use super::fit::is_lowering;
use super::unfold::Coach;
use super::{Slot, Trainee};
use crate::catalog::{Ix, Loading, Pattern};
use crate::text;
use crate::vocab::Vocabulary;

const A_FIRST_REP: &str = "While fresh, try one full rep with no help. Once that is clean, start \
    each set with one.";
const TO_A_HANDSTAND: &str = "Towards a handstand push-up: with a coach, learn a 30 s wall handstand, \
    then slow lowerings to a pad.";

impl Coach<'_> {
    /// Says so if `ix` is not what the slot asks for.
    pub(super) fn why_another(&self, slot: &Slot, ix: Ix) -> Option<String> {
        let named = self.filler.named(slot);
        match named.filter(|&named| slot.is_fixed() && self.trainee.can_do(named)) {
            Some(named) if named != ix => {
                Some(format!("Moved on from {}.", self.trainee.catalog[named].name))
            }
            Some(_) => None,
            None if !slot.is_fixed() && self.filler.matches(slot, &self.trainee.catalog[ix]) => {
                None
            }
            None if !slot.is_fixed()
                && is_for_the_rear_shoulder(slot, &self.trainee.catalog[ix]) =>
            {
                Some("In place of a second row.".to_owned())
            }
            None => Some(format!("A stand-in: {}.", self.obstacle(slot))),
        }
    }

    /// Why the slot can't have what it asks for.
    pub(super) fn obstacle(&self, slot: &Slot) -> String {
        let named = self.filler.named(slot).and_then(|ix| {
            let name = &self.trainee.catalog[ix].name;
            let lacking = || Some(format!("{name} needs {}", self.trainee.lacks(ix)?.label()));
            self.trainee.bar(ix).map(|bar| format!("{name} {bar}")).or_else(lacking)
        });
        match (&slot.exercise_id, named) {
            (Some(_), Some(why)) if slot.is_fixed() => why,
            (Some(id), None) if slot.is_fixed() => format!("{id} is not in the catalogue"),
            _ => {
                let patterns = slot.patterns.iter().map(Vocabulary::label);
                let words = patterns.chain(slot.muscles.iter().map(Vocabulary::label));
                let what = Some(text::list(words, "or")).filter(|what| !what.is_empty());
                let what = what.unwrap_or_else(|| slot.kind.label());
                format!("no {what} exercise fits their limits and equipment")
            }
        }
    }

    /// How to get from `ix` to what no number of its reps leads to: a first pull-up, or a handstand.
    pub(super) fn bridge(&self, ix: Ix, is_mastered: bool) -> Option<&'static str> {
        let Trainee { catalog, profile, .. } = self.trainee;
        let exercise = &catalog[ix];
        let harder = exercise.harder.iter().filter_map(|id| catalog.by_id(id.as_str()));
        let is_unlimited =
            |&it: &Ix| self.trainee.can_do(it) && profile.adaptation(catalog, it).max_rpe.is_none();
        harder.filter(is_unlimited).find_map(|next| {
            let is_a_pull_up = catalog[next].family.as_deref() == Some("pull-up")
                && catalog[next].loading == Loading::BodyWeight
                && !is_lowering(&catalog[next]);
            let is_nearly_there = is_lowering(exercise) || (is_mastered && exercise.needs("bands"));
            match is_a_pull_up && is_nearly_there {
                true => Some(A_FIRST_REP),
                false => {
                    let is_a_handstand = needs_teaching(&catalog[next])
                        && catalog[next].movement_pattern == Some(Pattern::VerticalPush);
                    (is_mastered && is_a_handstand && self.filler.is_allowed(next))
                        .then_some(TO_A_HANDSTAND)
                }
            }
        })
    }

    /// Only staff raise a level or lift a limit, so say when one is all that holds them back.
    pub(super) fn held_back(&self, ix: Ix) -> Option<String> {
        let Trainee { catalog, profile, .. } = self.trainee;
        if catalog[ix].is_balance_work() {
            return None;
        } else if profile.adaptation(catalog, ix).is_light {
            return Some("If it has stayed pain-free, review their limit.".to_owned());
        } else if catalog[ix].needs("bands") {
            return None;
        }
        let harder = catalog[ix].harder.iter().filter_map(|id| catalog.by_id(id.as_str()));
        harder.filter(|&ix| self.trainee.can_do(ix)).find_map(|ix| {
            let level = profile.above_level(catalog, ix)?;
            Some(format!("Next is {}, which {level}: review their level.", catalog[ix].name))
        })
    }
}
