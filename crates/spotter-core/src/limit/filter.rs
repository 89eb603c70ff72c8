//! The one filter: the limits in force, compiled against a catalogue.

use super::adaptation::LIGHT_RPE;
use super::{Adaptation, Exclusion, stays_open};
use crate::catalog::{Catalog, Demand, Exercise, Ix, Joint, Loading, Pattern};
use crate::dose::Sides;
use crate::vocab::Set;

/// Limits can only be added to one, so a request can never loosen what is stored.
///
/// Each set of joints has those named and those that overlap them. Each list of exercises is
/// sorted and canonical, so that it covers their twins.
#[derive(Debug, Clone, Default)]
pub struct Filter {
    pub(super) is_on_hold: bool,
    /// Nothing is known to be safe for a condition that the catalogue lacks.
    pub(super) has_unknown_condition: bool,
    /// Those that nothing may load.
    pub(super) joints: Set<Joint>,
    /// The same on one arm alone.
    pub(super) left: Set<Joint>,
    pub(super) right: Set<Joint>,
    /// Those that nothing may load heavily.
    pub(super) light: Set<Joint>,
    /// Those that bar every exercise.
    pub(super) demands: Set<Demand>,
    /// For each of the clinic's plans, the demands that bar all but what it prescribed.
    pub(super) plans: Vec<(Set<Demand>, Vec<Ix>)>,
    pub(super) avoided: Vec<Ix>,
    /// What a condition leaves out by kind, and what it favours.
    pub(super) precluded: Vec<Ix>,
    pub(super) favoured: Vec<Ix>,
    /// What a condition adds to a programme, in its own order.
    pub(super) added: Vec<Ix>,
    pub(super) max_rpe: Option<u8>,
    pub(super) is_weakened: bool,
    pub(super) cools_down_longer: bool,
    pub(super) cues: Vec<String>,
    pub(super) reasons: Vec<String>,
}

impl Filter {
    /// The limit that `ix` breaks, if any. No request or swap gets round these.
    ///
    /// What passes may still need its [`Filter::adaptation`].
    pub fn exclusion(&self, catalog: &Catalog, ix: Ix) -> Option<Exclusion> {
        let is_in = |list: &[Ix]| list.binary_search(&catalog.canonical(ix)).is_ok();
        if self.is_on_hold {
            return Some(Exclusion::OnHold);
        } else if is_in(&self.avoided) {
            return Some(Exclusion::Avoided);
        } else if self.has_unknown_condition || is_in(&self.precluded) {
            return Some(Exclusion::Precaution);
        }
        let is_exempt = |prescribed: &[Ix]| prescribed.contains(&ix) || stays_open(&catalog[ix].id);
        let barring = self.plans.iter().filter(|(_, prescribed)| !is_exempt(prescribed));
        let demands = barring.fold(self.demands, |all, it| all | it.0);
        if self.all_joints().is_empty() && demands.is_empty() {
            return None;
        }
        let exercise = &catalog[ix];
        let joints = match self.free_side(exercise) {
            Some(_) => self.joints,
            None => self.joints | self.left | self.right,
        };
        let loaded = exercise.loaded_joints.unwrap_or_default();
        let demanded = exercise.demands.unwrap_or_default();
        // What takes a held breath can't be done at a light effort, whichever joint does the work.
        let heavy =
            if demanded.contains(Demand::Straining) { loaded } else { exercise.heavy_joints() };
        let doubted = (exercise.suspected.joints & (joints | self.light))
            | (exercise.suspected.heavy & self.light);
        Some(if loaded.intersects(joints) {
            Exclusion::Joint(loaded & joints)
        } else if heavy.intersects(self.light) {
            Exclusion::HeavyJoint(heavy & self.light)
        } else if demanded.intersects(demands) {
            Exclusion::Demand(demanded & demands)
        } else if exercise.loaded_joints.is_none() && !self.all_joints().is_empty() {
            Exclusion::UnknownJoints
        } else if !demands.is_empty() && exercise.unknown_demands().intersects(demands) {
            Exclusion::UnknownDemands
        } else if !doubted.is_empty() {
            Exclusion::DoubtfulJoint(doubted)
        } else if exercise.suspected.demands.intersects(demands) {
            Exclusion::DoubtfulDemand(exercise.suspected.demands & demands)
        } else {
            return None;
        })
    }

    /// The same where there is no way to say "one side only", as in a drill that a class shares.
    pub fn exclusion_on_both_sides(&self, catalog: &Catalog, ix: Ix) -> Option<Exclusion> {
        let sore = || Exclusion::Joint(may_load(&catalog[ix]) & (self.left | self.right));
        self.exclusion(catalog, ix).or_else(|| self.free_side(&catalog[ix]).map(|_| sore()))
    }

    /// How `exercise`, which passes, is to be done.
    pub fn adaptation(&self, exercise: &Exercise) -> Adaptation {
        // A weight in the hands hangs from the whole arm, even where the legs do the lifting.
        let is_lying = exercise.has_demand(Demand::Supine);
        let is_carried =
            exercise.is_loaded() && !is_lying && exercise.light_joints.contains(Joint::Wrists);
        let is_held_for_the_legs = exercise.is_leg_work()
            || (exercise.movement_pattern == Some(Pattern::LegIsolation)
                && exercise.needs("dumbbells"));
        let arm = if is_carried && is_held_for_the_legs { Joint::of_an_arm() } else { Set::EMPTY };
        let is_light = (exercise.light_joints | arm).intersects(self.light);
        let caps = [self.max_rpe, is_light.then_some(LIGHT_RPE)];
        let max_rpe = caps.into_iter().flatten().min().filter(|_| !exercise.is_drill());
        let is_weighted = is_light && exercise.is_loaded();
        let is_on_forearms = self.all_joints().contains(Joint::Wrists)
            && !may_load(exercise).contains(Joint::Wrists)
            && may_load(exercise).contains(Joint::Elbows)
            && exercise.id.as_str().contains("plank");
        Adaptation {
            max_rpe,
            is_light,
            is_weakened: self.is_weakened,
            is_weighted,
            is_on_forearms,
            only: self.free_side(exercise),
        }
    }

    /// Whether a plan of the clinic's would bar `ix`, had it not prescribed it.
    pub fn only_as_prescribed(&self, catalog: &Catalog, ix: Ix) -> bool {
        self.plans.iter().any(|(barred, prescribed)| {
            prescribed.contains(&ix) && catalog[ix].demands.is_none_or(|it| it.intersects(*barred))
        })
    }

    /// Whether a condition of theirs calls for more of `ix`.
    pub fn favours(&self, catalog: &Catalog, ix: Ix) -> bool {
        !self.favoured.is_empty() && self.favoured.binary_search(&catalog.canonical(ix)).is_ok()
    }

    /// The exercises that their conditions call for in every session. Other limits may bar some.
    pub fn added(&self) -> &[Ix] {
        &self.added
    }

    pub fn is_on_hold(&self) -> bool {
        self.is_on_hold
    }

    /// Whether nothing may load `joint`, on either side.
    pub fn spares(&self, joint: Joint) -> bool {
        self.joints.contains(joint)
    }

    pub fn caps_effort(&self) -> bool {
        self.max_rpe.is_some()
    }

    pub fn cools_down_longer(&self) -> bool {
        self.cools_down_longer
    }

    /// What their conditions ask of them in every workout. For them and for staff.
    pub fn cues(&self) -> &[String] {
        &self.cues
    }

    /// Their limits on joints and demands, and their conditions, in words. Health data.
    pub fn reasons(&self) -> &[String] {
        &self.reasons
    }

    /// Whether it goes by an exercise's labels, so that a missing or doubtful one matters.
    pub fn reads_labels(&self) -> bool {
        let has_demands = |(demands, _): &(Set<Demand>, _)| !demands.is_empty();
        !self.all_joints().is_empty()
            || !self.demands.is_empty()
            || self.plans.iter().any(has_demands)
    }

    /// Whether each joint that is limited, if any, is of the legs.
    fn has_only_leg_joints(&self) -> bool {
        (self.all_joints() - Set::of(&[Joint::Ankles, Joint::Knees, Joint::Hips])).is_empty()
    }

    /// Whether nothing stands against holding a weight to make leg work harder.
    pub fn lets_them_hold_a_weight(&self) -> bool {
        self.has_only_leg_joints()
            && !self.demands.contains(Demand::StandingLoad)
            && self.plans.is_empty()
            && !self.is_weakened
    }

    /// Whether nothing is limited but joints of the legs, if anything is.
    pub fn spares_only_the_legs(&self) -> bool {
        self.has_only_leg_joints()
            && self.demands.is_empty()
            && self.plans.is_empty()
            && self.precluded.is_empty()
            && self.max_rpe.is_none()
    }

    /// Whether no exercise may make `demand`.
    pub fn bars(&self, demand: Demand) -> bool {
        self.demands.contains(demand)
    }

    /// Every joint that is limited, however lightly and on either side.
    pub fn all_joints(&self) -> Set<Joint> {
        self.joints | self.left | self.right | self.light
    }

    /// The arm that can do `exercise` alone, where it would load a sore joint of the other.
    fn free_side(&self, exercise: &Exercise) -> Option<Sides> {
        let loaded = may_load(exercise);
        match (loaded.intersects(self.left), loaded.intersects(self.right)) {
            _ if !exercise.one_arm || exercise.suspected.both_arms => None,
            // The other hand goes to a swung weight without thinking.
            _ if exercise.has_demand(Demand::Ballistic) => None,
            // The load on record is for both arms, and one would be given all of it.
            _ if exercise.loading == Loading::Machine && !exercise.per_side => None,
            (true, false) => Some(Sides::RightOnly),
            (false, true) => Some(Sides::LeftOnly),
            _ => None,
        }
    }
}

/// Even a band is better held in the sound hand, where the other needn't hold it.
fn may_load(exercise: &Exercise) -> Set<Joint> {
    let is_held = exercise.one_arm && !exercise.equipment.is_empty();
    let grip = is_held.then_some(Joint::Wrists).into_iter().collect();
    exercise.loaded_joints.unwrap_or_default() | exercise.suspected.joints | grip
}
