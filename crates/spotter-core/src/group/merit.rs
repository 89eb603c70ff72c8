//! The terms that one pick earns by itself. Each is a weight times a number of steps.

use super::training::is_lift;
use super::turns::SetUp;
use super::{Class, Member, Terms, strain};
use crate::catalog::{
    Demand, Exercise, Function, Ix, Joint, Level, Loading, Muscle, Pattern, Worth,
};
use crate::points::Points;
use crate::select::{Goal, Profile};
use crate::vocab::{Set, Vocabulary};

/// Values the picks of one client.
pub(super) struct Judge<'a> {
    class: &'a Class,
    client: usize,
    member: &'a Member,
}

impl<'a> Judge<'a> {
    pub fn new(class: &'a Class, client: usize) -> Self {
        Self { class, client, member: &class.members[client] }
    }

    pub fn pick(&self, block: usize, ix: Ix) -> Terms {
        self.anywhere(ix, self.class.score(self.client, ix)) + self.in_block(block, ix)
    }

    /// The terms that are the same in every block.
    pub fn anywhere(&self, ix: Ix, score: Points) -> Terms {
        let (Class { catalog, weights, .. }, Member { profile, training, .. }) =
            (self.class, self.member);
        let exercise = &catalog[ix];
        let is_favoured = profile.filter().favours(catalog, ix);
        let is_asked_for =
            profile.requested(ix) || profile.is_favorite(catalog, ix) || training.is_due(ix);
        // A condition calls for small drills too, and never for a lift or a march that is too easy.
        let is_wanted =
            is_asked_for || (is_favoured && !exercise.is_main_lift() && !is_on_the_spot(exercise));
        let is_scaled = self.class.is_coached() && exercise.loading.is_implement();
        let adaptation = profile.filter().adaptation(exercise);
        // Somebody who must go gently is not held to their usual level.
        let is_gentle =
            adaptation.max_rpe.is_some_and(|rpe| rpe <= GENTLE_RPE) && self.class.is_coached();
        let under = match levels_under(profile, exercise) {
            under @ 2.. if is_gentle && adaptation.is_light => under - 1,
            2.. if is_gentle => 1,
            under => under,
        };
        let is_too_easy = under >= 2 && exercise.is_main_lift();
        let is_held = training.held.contains(&ix);
        let outgrown = OUTGROWN_STEPS * i32::from(training.outgrown.contains(&ix));
        let is_circuit = self.class.template.circuit.is_some();
        let is_hurried =
            is_circuit && ((needs_time(profile) && takes_time(exercise)) || is_few_reps(exercise));
        let is_pull = matches!(
            exercise.movement_pattern,
            Some(Pattern::HorizontalPull | Pattern::VerticalPull)
        );
        let is_repeat = !is_lift(exercise) && training.near.contains(&ix);
        Terms {
            scores: score,
            staple: weights.staple.when(exercise.staple),
            recent: weights.recent.when(profile.did_recently(catalog, ix)),
            too_easy: weights
                .too_easy
                .when(is_too_easy && !is_scaled && !is_favoured && !profile.requested(ix)),
            worth: weights.worth.times(worth(if is_wanted {
                exercise.worth.max(Worth::Good)
            } else {
                exercise.worth
            })),
            under_level: weights
                .under_level
                .times(ease(profile, exercise, under, is_circuit) + outgrown)
                .when(!is_wanted),
            loaded: weights.loaded.when(takes_load(exercise)),
            pull: weights.pull.when(is_pull && is_lift(exercise)),
            goal: weights.goal.when(profile.goal.suits(exercise)),
            technical: weights
                .technical
                .times(difficulty(profile, exercise))
                .when(!is_asked_for && !is_held),
            kit: weights.kit * exercise.equipment.len().saturating_sub(1)
                + weights.kit.times(NUISANCE_STEPS).when(!is_asked_for && self.is_a_nuisance(ix)),
            sore_joint: weights.sore_joint.times(strain::steps(
                profile,
                exercise,
                adaptation.is_light,
            )),
            frail: weights.frail.when(is_hard_on_the_frail(profile, exercise)),
            hurried: weights.hurried.when(is_hurried),
            held: weights.held.times(i32::from(is_held) - i32::from(training.stale.contains(&ix))),
            familiar: weights.familiar.when(training.familiar.contains(&ix)),
            due: weights.due.when(training.is_due(ix)),
            rotation: weights.rotation.times(REPEAT_STEPS).when(is_repeat),
            back_to_back: weights.back_to_back.times(training.soreness(exercise, catalog)),
            ..Terms::default()
        }
    }

    /// Whether it takes two of too few kettlebells, or changes the set-up of what others share.
    fn is_a_nuisance(&self, ix: Ix) -> bool {
        let (class, exercise) = (self.class, &self.class.catalog[ix]);
        let people = class.members.len();
        class.catalog.needs(ix).iter().any(|&kind| {
            let (stock, equipment) = (class.stock(kind), &class.catalog.kinds()[usize::from(kind)]);
            if equipment.as_str() == "kettlebell" {
                return stock < 2 * people && exercise.id.as_str().contains("double");
            }
            let set_up = || SetUp::of(exercise, equipment);
            if class.template.circuit.is_some() {
                return stock < people && matches!(set_up(), SetUp::Tilted | SetUp::Upright);
            }
            class.turns(kind) > 1 && stock <= people / 2 && set_up() != SetUp::Usual
        })
    }

    /// The steps of `off_block` for a stand-in. Leg work gives way to leg work while there is any.
    fn distance(&self, block: usize, ix: Ix) -> i32 {
        let (patterns, exercise) = (self.class.patterns(block), &self.class.catalog[ix]);
        let ((near, far), (poor, off_the_legs)) = (STAND_IN_STEPS, LEG_STAND_IN_STEPS);
        match !patterns.is_empty() && (patterns - Set::of(&LEGS)).is_empty() {
            true if matches!(exercise.primary_muscle, Some(Muscle::Calves | Muscle::Shins)) => poor,
            true if tires_the_back(exercise) && self.has_hinge_block_besides(block) => poor,
            true if exercise.is_for_the_legs() => near,
            true => off_the_legs,
            false if self.class.is_near(block, ix) => near,
            false => far,
        }
    }

    /// Whether another opening block is for the main hinge.
    fn has_hinge_block_besides(&self, block: usize) -> bool {
        let mut others = (0..self.class.main_blocks).filter(|&it| it != block);
        others.any(|it| self.class.patterns(it) == Set::of(&[Pattern::Hinge]))
    }

    /// The steps of `late_lift`, after the opening blocks.
    fn lateness(&self, block: usize, exercise: &Exercise) -> i32 {
        let strength = self.member.profile.strength;
        let tagged = |function| exercise.function_tags.contains(function);
        let is_taxing = tagged(Function::PrimaryStrength)
            && exercise.is_leg_work()
            && (strength < Level::High || !tagged(Function::SecondaryStrength));
        let is_another_hinge = exercise.movement_pattern == Some(Pattern::Hinge)
            && (strength <= Level::Low || tires_the_back(exercise))
            && self.has_hinge_block_besides(block);
        i32::from(exercise.loading == Loading::Barbell) * (1 + i32::from(is_taxing))
            + ANOTHER_HINGE_STEPS * i32::from(is_another_hinge)
    }

    /// The terms that depend on the block.
    pub fn in_block(&self, block: usize, ix: Ix) -> Terms {
        let (class, Member { profile, training, .. }) = (self.class, self.member);
        let (exercise, weights) = (&class.catalog[ix], &class.weights);
        let is_named = profile.requested(ix) || training.is_due(ix);
        let misfit = match class.suits(block, ix) || (is_named && class.takes(block, ix)) {
            true => 0,
            false if !class.is_coached() => i32::from(!class.takes(block, ix)),
            false if is_named => 1,
            false => self.distance(block, ix),
        };
        let (has_bar, pattern) = (exercise.loading == Loading::Barbell, exercise.movement_pattern);
        let among = |patterns: Set<Pattern>| pattern.is_some_and(|it| patterns.contains(it));
        let rotation = match block {
            0 if class.main_blocks > 0 => OPENED_STEPS * i32::from(among(training.opened)),
            _ => LIFTED_STEPS * i32::from(is_lift(exercise) && among(training.lifted)),
        };
        let terms = Terms { off_block: weights.off_block.times(misfit), ..Terms::default() };
        if let Some(version) = class.version(block, ix) {
            return Terms { written: weights.written * version.steps.into(), ..terms };
        }
        // The very weak need their legs more than a curl.
        let is_a_luxury = profile.strength == Level::VeryLow
            && among(Set::of(&[Pattern::ArmIsolation, Pattern::ShoulderIsolation]))
            && class.patterns(block).intersects(Set::of(&LEGS))
            && !is_named;
        let frail = weights.frail.when(is_a_luxury);
        let terms = Terms { rotation: weights.rotation.times(rotation), frail, ..terms };
        let is_primary = exercise.function_tags.contains(Function::PrimaryStrength);
        if block >= class.main_blocks {
            return Terms {
                late_lift: weights.late_lift.times(self.lateness(block, exercise)),
                ..terms
            };
        }
        let size = match pattern.filter(|_| block == 0) {
            // One lift a day that takes everything is enough.
            None if block > 0 && !exercise.function_tags.contains(Function::SecondaryStrength) => {
                -2
            }
            Some(Pattern::Squat | Pattern::Hinge) if !is_on_the_floor(exercise) => 3,
            Some(Pattern::Lunge) => 2,
            Some(Pattern::HorizontalPush | Pattern::VerticalPush) if takes_load(exercise) => 1,
            _ => 0,
        };
        let bar = match (profile.strength, profile.goal) {
            (Level::VeryLow | Level::Low, _) | (_, Goal::Mobility) => 0,
            (strength, goal) => {
                i32::from(strength == Level::High) + 2 * i32::from(goal == Goal::Strength)
            }
        };
        let is_prime = exercise.worth == Worth::Prime;
        let is_heavy = takes_load(exercise) && profile.strength > Level::VeryLow;
        let steps = 1 + size + i32::from(is_prime) + i32::from(is_heavy);
        Terms {
            main_lift: weights.main_lift.times(steps).when(is_primary),
            barbell: weights.barbell.times(bar).when(has_bar && is_primary),
            ..terms
        }
    }
}

const GENTLE_RPE: u8 = 6;
/// Of `under_level`, for work that their log shows they have mastered.
const OUTGROWN_STEPS: i32 = 2;
/// Of `off_block`, for a stand-in that works the block's muscles, and for any other.
const STAND_IN_STEPS: (i32, i32) = (3, 6);
/// In a block for the legs: for poor leg work, and for work that leaves them out.
const LEG_STAND_IN_STEPS: (i32, i32) = (9, 16);
const LEGS: [Pattern; 4] = [Pattern::Squat, Pattern::Hinge, Pattern::Lunge, Pattern::LegIsolation];
/// Of `kit`.
const NUISANCE_STEPS: i32 = 10;
/// Of `late_lift`.
const ANOTHER_HINGE_STEPS: i32 = 3;
/// Of `under_level`, for each level that a `minor` lift with no implement is under the client.
const TOKEN_STEPS: i32 = 8;
/// Of `rotation`, for opening with a pattern that opens another day within a week.
const OPENED_STEPS: i32 = 10;
/// For a later lift of a pattern that they lift on a day near this one.
const LIFTED_STEPS: i32 = 3;
/// For small work that they do on such a day.
const REPEAT_STEPS: i32 = 2;

fn worth(worth: Worth) -> i32 {
    match worth {
        Worth::Prime => 3,
        Worth::Good => 2,
        Worth::Fair => 0,
        Worth::Minor => -3,
        Worth::Odd => -6,
    }
}

/// The steps of `technical`.
fn difficulty(profile: &Profile, exercise: &Exercise) -> i32 {
    let is_too_soon = profile.strength <= Level::Low
        && exercise.movement_pattern == Some(Pattern::Lunge)
        && exercise.loading.is_implement();
    i32::from(exercise.skill_level == Level::High)
        + 2 * i32::from(is_too_soon || exercise.is_jump())
}

/// A weight taken to the floor by the very weak, or lifted bent over with no support by them or by
/// anybody with a condition, or pressed overhead under a cap on effort.
fn is_hard_on_the_frail(profile: &Profile, exercise: &Exercise) -> bool {
    let is_bent_over = matches!(
        exercise.movement_pattern,
        Some(Pattern::HorizontalPull | Pattern::ShoulderIsolation)
    ) && tires_the_back(exercise);
    let is_floored = profile.strength == Level::VeryLow && is_on_the_floor(exercise);
    let is_overhead =
        exercise.movement_pattern == Some(Pattern::VerticalPush) && profile.filter().caps_effort();
    exercise.loading.is_implement()
        && (is_floored || is_overhead || (is_bent_over && needs_time(profile)))
}

fn tires_the_back(exercise: &Exercise) -> bool {
    exercise.heavy_joints().contains(Joint::LowerBack)
}

fn levels_under(profile: &Profile, exercise: &Exercise) -> i32 {
    profile.strength.index().saturating_sub(exercise.strength_level.index()) as i32
}

/// The steps of `under_level`. More weight or more pace makes up for a low level, though no weight
/// that the hands can hold is enough for a strong person's two legs, outside a circuit.
fn ease(profile: &Profile, exercise: &Exercise, under: i32, is_circuit: bool) -> i32 {
    let is_lift = exercise.is_main_lift();
    let is_for_the_frail = exercise.strength_level == Level::VeryLow;
    let is_held_for_two_legs =
        is_lift && exercise.is_leg_work() && !exercise.per_side && !is_on_the_floor(exercise);
    // Core work that takes no skill, such as an incline plank, is for beginners.
    let is_a_first_step =
        exercise.movement_pattern == Some(Pattern::Core) && exercise.skill_level == Level::VeryLow;
    let is_scaled = |loading: Loading| {
        loading.is_implement() || is_paced(exercise) || (loading == Loading::Band && !is_lift)
    };
    match exercise.loading {
        Loading::Assisted if profile.strength == Level::High => 2 * under + 2,
        Loading::Dumbbell | Loading::Kettlebell if is_held_for_two_legs && !is_circuit => {
            let is_one_bell =
                exercise.loading == Loading::Kettlebell && exercise.strength_level <= Level::Low;
            let is_a_goblet =
                exercise.family.as_deref() == Some("goblet-squat") && !is_for_the_frail;
            (under - i32::from(!is_one_bell)).max(0)
                + 2 * i32::from(is_a_goblet && profile.strength == Level::High)
        }
        loading if is_scaled(loading) => {
            i32::from(is_for_the_frail && under >= 2 && exercise.worth < Worth::Prime)
        }
        // A band pulldown does more than a second row, unless they are strong or train to be.
        Loading::Band
            if exercise.movement_pattern == Some(Pattern::VerticalPull)
                && profile.strength < Level::High
                && profile.goal != Goal::Strength =>
        {
            under
        }
        // One leg has twice the weight to lift, and two legs soon have too little.
        _ if is_lift && exercise.is_leg_work() && exercise.worth > Worth::Minor => {
            match exercise.per_side {
                _ if profile.strength <= Level::Low => 2 * under,
                true if exercise.movement_pattern == Some(Pattern::Hinge) => 3 * under,
                true if is_for_the_frail => 3 * under,
                true => (3 * under - 2).max(0),
                false => 6 * under,
            }
        }
        _ if is_lift && exercise.worth == Worth::Minor => TOKEN_STEPS * under,
        _ if is_lift => 2 * under,
        _ if is_on_the_spot(exercise) => under * if is_for_the_frail { 3 } else { 1 },
        _ if is_a_first_step => 3 * under,
        _ if is_for_the_frail => 2 * under - i32::from(exercise.staple && under > 0),
        _ => (under - i32::from(exercise.staple)).max(0),
    }
}

/// Conditioning with no equipment, such as a march or a jumping jack.
fn is_on_the_spot(exercise: &Exercise) -> bool {
    exercise.movement_pattern == Some(Pattern::Conditioning) && exercise.equipment.is_empty()
}

/// A rower, a bike or a sled, which is as hard as one makes it.
fn is_paced(exercise: &Exercise) -> bool {
    exercise.is_steady() || exercise.needs("sled")
}

fn takes_load(exercise: &Exercise) -> bool {
    let is_for_the_breath =
        exercise.function_tags.intersects(Set::of(&[Function::Capacity, Function::Core]));
    let is_weighted = exercise.loading.is_implement() || exercise.loading == Loading::BodyWeight;
    is_paced(exercise) || (is_weighted && (is_lift(exercise) || !is_for_the_breath))
}

/// A lift or a hang that even the strong can't keep up for an interval.
fn is_few_reps(exercise: &Exercise) -> bool {
    (exercise.is_main_lift() && exercise.strength_level == Level::High)
        || exercise.needs("pull_up_bar")
}

/// Whether they should not race a clock: they are frail, or have a condition that caps their
/// effort or bars fast lifts. One that touches a single joint does neither.
pub(super) fn needs_time(profile: &Profile) -> bool {
    let filter = profile.filter();
    profile.strength == Level::VeryLow
        || (!filter.cues().is_empty() && (filter.caps_effort() || filter.bars(Demand::Ballistic)))
}

fn takes_time(exercise: &Exercise) -> bool {
    exercise.needs("treadmill") || is_on_the_floor(exercise) || exercise.has_demand(Demand::Supine)
}

pub(super) fn is_on_the_floor(exercise: &Exercise) -> bool {
    exercise.has_demand(Demand::Floor)
}
