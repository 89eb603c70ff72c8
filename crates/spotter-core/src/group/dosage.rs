//! Sets, reps and rest.

use std::ops::RangeInclusive;

use super::menu::is_elsewhere;
use super::merit::needs_time;
use super::template::Circuit;
use super::training::is_lift;
use crate::catalog::{Demand, Exercise, Function, Level, Loading, Measure, Pattern, Worth};
use crate::dose::{Dose, Sides, Span};
use crate::select::{Goal, Intensity, Profile};
use crate::vocab::{Set, Vocabulary};

/// A client's total sets: a row for each strength level, a column for each intensity.
const TOTAL_SETS: [[RangeInclusive<u32>; 3]; 4] = [
    [14..=16, 16..=18, 18..=20],
    [16..=18, 18..=20, 20..=22],
    [17..=19, 19..=22, 22..=25],
    [18..=20, 22..=25, 25..=27],
];
const SETS_OF_ONE: RangeInclusive<u32> = 2..=5;
const MOST_GENTLE_SETS: u32 = 3;
/// Of a hold, core work or `minor` work.
const MOST_BRACING_SETS: u32 = 3;
/// Of other small work.
const MOST_SMALL_SETS: u32 = 4;

/// By strength level.
const HOLD_SECONDS: [RangeInclusive<u32>; 4] = [15..=20, 20..=30, 30..=40, 40..=60];
const CARRY_METRES: [RangeInclusive<u32>; 4] = [15..=20, 20..=30, 30..=40, 30..=40];
const CRAWL_METRES: RangeInclusive<u32> = 10..=15;

/// For a rower, a bike or a march.
const INTERVAL_SECONDS: RangeInclusive<u32> = 45..=60;
/// For jumping jacks and the like.
const BURST_SECONDS: RangeInclusive<u32> = 30..=40;
/// At a station, for somebody who should not race the clock.
const UNHURRIED_REPS: RangeInclusive<u32> = 6..=8;
const UNHURRIED_RPE: f64 = 6.0;

/// What an exercise is doing in a client's workout. Sets are dealt in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// A primary lift with a bar.
    Barbell,
    /// Any other primary lift that takes a real load.
    Heavy,
    /// A pull-up, a dip or a deep squat on one leg.
    Whole,
    /// So hard that form goes after a few reps.
    Demanding,
    Strength,
    /// A lift with no load to add, which the client has outgrown, so reps must make it hard.
    Light,
    Jump,
    Accessory,
    Core,
    Capacity,
}

/// Reps, and seconds of rest.
fn reps_and_rest(role: Role, goal: Goal) -> (RangeInclusive<u32>, u32) {
    match (role, goal) {
        (Role::Barbell, Goal::Strength) => (4..=5, 150),
        (Role::Barbell, _) => (6..=8, 120),
        (Role::Heavy, Goal::Strength) => (6..=8, 90),
        (Role::Heavy, Goal::Hypertrophy) => (8..=12, 90),
        (Role::Heavy, Goal::BurnFat) => (10..=12, 75),
        (Role::Heavy, _) => (8..=10, 90),
        (Role::Whole, _) => (5..=8, 90),
        (Role::Demanding, _) => (4..=6, 90),
        (Role::Strength, Goal::Strength) => (8..=10, 75),
        (Role::Strength, Goal::BurnFat) => (12..=15, 60),
        (Role::Strength, _) => (10..=12, 60),
        (Role::Light, _) => (12..=15, 45),
        (Role::Jump, _) => (6..=8, 60),
        (Role::Accessory, Goal::Strength | Goal::Mobility) => (10..=12, 60),
        (Role::Accessory, _) => (12..=15, 45),
        (Role::Core, _) => (8..=12, 45),
        (Role::Capacity, Goal::BurnFat) => (12..=15, 30),
        (Role::Capacity, _) => (10..=12, 45),
    }
}

pub(super) fn total_sets(profile: &Profile) -> RangeInclusive<u32> {
    TOTAL_SETS[profile.strength.index()][profile.intensity.index()].clone()
}

/// Somebody very weak, or a beginner who wants an easy day.
pub(super) fn is_starting_gently(profile: &Profile) -> bool {
    profile.strength == Level::VeryLow
        || (profile.strength == Level::Low && profile.intensity == Intensity::Low)
}

/// The dose of each of one client's exercises.
///
/// A latecomer has `missed` some places. Sets are dealt to those too, and first, as a class opens
/// with its main lifts, so that what is left isn't made to carry a whole workout.
pub(super) fn workout(
    profile: &Profile,
    exercises: &[&Exercise],
    missed: usize,
    is_coached: bool,
) -> Vec<Dose> {
    let roles: Vec<Role> = exercises.iter().map(|exercise| role(profile, exercise)).collect();
    let mut order: Vec<usize> = (0..exercises.len()).collect();
    order.sort_by_key(|&at| (!is_lift(exercises[at]), roles[at]));
    order.splice(..0, exercises.len()..exercises.len() + missed);

    let total = total_sets(profile);
    let mut sets = vec![*SETS_OF_ONE.start(); order.len()];
    let is_a_beginner = profile.strength <= Level::Low || profile.skill == Level::VeryLow;
    let aim = match is_coached && is_a_beginner {
        true => *total.start(),
        false => total.start().midpoint(*total.end()),
    };
    let to_deal = aim.saturating_sub(sets.iter().sum());
    let most = |at: usize| match exercises.get(at).filter(|_| is_coached) {
        Some(it) if is_hold(it) || roles[at] == Role::Core => MOST_BRACING_SETS,
        Some(it) if it.worth == Worth::Minor => MOST_BRACING_SETS,
        Some(it) if !is_lift(it) => MOST_SMALL_SETS,
        _ => *SETS_OF_ONE.end(),
    };
    let turns =
        SETS_OF_ONE.skip(1).flat_map(|set| order.iter().filter(move |&&at| set <= most(at)));
    turns.take(to_deal as usize).for_each(|&at| sets[at] += 1);
    (0..exercises.len()).map(|at| usual(profile, exercises[at], sets[at])).collect()
}

/// A set in each lap, to the clock. Somebody who is frail, has a condition or is loading a sore
/// joint counts reps instead.
pub(super) fn station(profile: &Profile, circuit: Circuit, exercise: &Exercise) -> Dose {
    let timed = Dose {
        seconds: Some(Span::exactly(circuit.work_seconds)),
        sides: if exercise.per_side { Sides::Halfway } else { Sides::Together },
        ..Dose::of_sets(circuit.rounds)
    };
    let is_hold = is_hold(exercise);
    let hold = *HOLD_SECONDS[profile.strength.index().min(1)].start();
    let is_unhurried = needs_time(profile) || profile.filter().adaptation(exercise).is_light;
    let dose = match exercise.dose {
        _ if is_hold && !is_unhurried => {
            let level = profile.strength.index().saturating_sub(usize::from(is_hard(exercise)));
            let seconds = circuit.work_seconds.min(*HOLD_SECONDS[level].end());
            Dose { seconds: Some(Span::exactly(seconds)), ..timed }
        }
        _ if !is_unhurried => timed,
        Measure::Reps if !exercise.is_main_lift() && !exercise.per_side => Dose {
            rpe: Some(UNHURRIED_RPE),
            ..measured(exercise, circuit.rounds, Measure::Reps, &(10..=12))
        },
        Measure::Reps => {
            let range = match profile.strength {
                Level::VeryLow if exercise.per_side => 6..=6,
                Level::VeryLow => UNHURRIED_REPS,
                _ if exercise.per_side => UNHURRIED_REPS,
                _ => 8..=10,
            };
            let reps = measured(exercise, circuit.rounds, Measure::Reps, &range);
            Dose { rpe: Some(UNHURRIED_RPE), ..reps }
        }
        _ if is_hold => {
            Dose { seconds: Some(Span::exactly(hold.min(circuit.work_seconds))), ..timed }
        }
        _ => Dose { rpe: Some(UNHURRIED_RPE), ..timed },
    };
    profile
        .filter()
        .adaptation(exercise)
        .fit(Dose { rest_seconds: Some(circuit.rest_seconds), ..dose })
}

/// One set of a warm-up or cool-down drill.
pub(super) fn drill(exercise: &Exercise) -> Dose {
    let (measure, amount) = match (exercise.movement_pattern, exercise.dose) {
        (Some(Pattern::Conditioning), _) => (Measure::Time, 60),
        (_, Measure::Reps) => (Measure::Reps, 8),
        (_, Measure::Time) => (Measure::Time, 30),
        (_, Measure::Distance) => (Measure::Distance, 10),
    };
    measured(exercise, 1, measure, &(amount..=amount))
}

fn measured(exercise: &Exercise, sets: u32, measure: Measure, range: &RangeInclusive<u32>) -> Dose {
    let (min, max) = (*range.start(), *range.end());
    let sides = if exercise.per_side { Sides::Each } else { Sides::Together };
    let dose = Dose { sides, ..Dose::of_sets(sets) };
    match measure {
        Measure::Reps => Dose { reps: Some(Span::new(min, max)), ..dose },
        Measure::Time => Dose { seconds: Some(Span::new(min, max)), ..dose },
        Measure::Distance => Dose { distance_m: Some(Span::new(min.into(), max.into())), ..dose },
    }
}

/// Whether the client is frail, or has a cap on their effort at `exercise`.
pub(super) fn is_held_back(profile: &Profile, exercise: &Exercise) -> bool {
    profile.strength == Level::VeryLow || profile.filter().adaptation(exercise).max_rpe.is_some()
}

/// So many straight sets, with the reps and rest that suit the exercise and the client.
pub(super) fn usual(profile: &Profile, exercise: &Exercise, sets: u32) -> Dose {
    let (adaptation, role) = (profile.filter().adaptation(exercise), role(profile, exercise));
    let is_capped = adaptation.max_rpe.is_some();
    // Under a cap on effort nobody gets few heavy reps, nor more work or less rest than others.
    let role = match role {
        Role::Barbell | Role::Strength | Role::Light if is_capped => Role::Heavy,
        Role::Capacity if is_capped && exercise.is_main_lift() => Role::Heavy,
        role => role,
    };
    let goal = match profile.goal {
        _ if is_capped => Goal::Mobility,
        Goal::BurnFat if profile.strength == Level::VeryLow => Goal::GeneralFitness,
        goal => goal,
    };
    let sets = if is_held_back(profile, exercise) { sets.min(MOST_GENTLE_SETS) } else { sets };
    let is_cardio = exercise.movement_pattern == Some(Pattern::Conditioning);
    // A run or a swim is logged by distance, but is timed in a class.
    let is_timed = is_elsewhere(exercise) && exercise.dose == Measure::Distance;
    let measure = if is_timed { Measure::Time } else { exercise.dose };
    // A hard exercise, or one done on each side, is held for less.
    let is_brief =
        exercise.per_side || is_hard(exercise) || profile.intensity == Intensity::Low || is_capped;
    let level = profile.strength.index().saturating_sub(usize::from(is_brief && !is_cardio));
    let (reps, rest_seconds) = reps_and_rest(role, goal);
    let is_long_for_a_beginner =
        profile.strength <= Level::Low && exercise.per_side && exercise.is_leg_work();
    let is_long = exercise.per_side && exercise.is_leg_work() && *reps.end() > 10;
    let reps = match () {
        () if is_long_for_a_beginner => UNHURRIED_REPS,
        () if is_long && exercise.is_loaded() => 8..=10,
        () if is_long => 10..=12,
        () => reps,
    };
    let range = match measure {
        Measure::Reps => &reps,
        Measure::Time if is_gentle_cardio(exercise) || exercise.is_steady() => &INTERVAL_SECONDS,
        Measure::Time if is_cardio && profile.strength > Level::VeryLow => &BURST_SECONDS,
        Measure::Time => &HOLD_SECONDS[level],
        Measure::Distance if exercise.has_demand(Demand::Floor) => &CRAWL_METRES,
        Measure::Distance => &CARRY_METRES[level],
    };
    let dose = measured(exercise, sets, measure, range);
    adaptation.fit(Dose { rest_seconds: Some(rest_seconds), ..dose })
}

fn is_hard(exercise: &Exercise) -> bool {
    exercise.strength_level >= Level::Moderate
}

fn is_hold(exercise: &Exercise) -> bool {
    exercise.dose == Measure::Time && exercise.movement_pattern != Some(Pattern::Conditioning)
}

/// Cardio that can be kept up: walking, cycling, marching.
fn is_gentle_cardio(exercise: &Exercise) -> bool {
    let bursts = Set::of(&[Demand::Impact, Demand::Ballistic, Demand::Floor]);
    exercise.movement_pattern == Some(Pattern::Conditioning)
        && exercise.strength_level <= Level::Low
        && (exercise.equipment.is_empty() || exercise.is_steady())
        && exercise.demands.is_some_and(|demands| !demands.intersects(bursts))
}

/// A row, a bridge or a lift on one leg is not taken as heavy as a squat or a press.
fn is_lifted_heavy(profile: &Profile, exercise: &Exercise) -> bool {
    let is_big = match exercise.movement_pattern {
        Some(Pattern::Hinge) => exercise.family.as_deref() == Some("deadlift"),
        pattern => matches!(
            pattern,
            Some(Pattern::Squat | Pattern::HorizontalPush | Pattern::VerticalPush)
        ),
    };
    is_big && !exercise.per_side && profile.strength >= Level::Moderate
}

fn role(profile: &Profile, exercise: &Exercise) -> Role {
    let tagged = |function| exercise.function_tags.contains(function);
    let pattern = exercise.movement_pattern;
    let is_loaded = exercise.is_loaded();
    let is_own_weight_at_limit = exercise.strength_level == Level::High
        && !tagged(Function::PrimaryStrength)
        && (exercise.is_main_lift() || (tagged(Function::Accessory) && !tagged(Function::Core)));
    let is_a_one_leg_squat = pattern == Some(Pattern::Squat)
        && exercise.has_demand(Demand::SingleLeg)
        && exercise.has_demand(Demand::DeepKneeFlexion);
    if exercise.skill_level == Level::High
        || exercise.strength_level > profile.strength
        || is_own_weight_at_limit
    {
        Role::Demanding
    } else if exercise.loading == Loading::Assisted || is_a_one_leg_squat {
        Role::Whole
    } else if exercise.is_jump() {
        Role::Jump
    } else if tagged(Function::PrimaryStrength) && is_loaded && profile.strength > Level::VeryLow {
        match exercise.loading {
            Loading::Barbell if is_lifted_heavy(profile, exercise) => Role::Barbell,
            Loading::BodyWeight => Role::Whole,
            // No weight that can be got into place makes a few reps of these hard.
            Loading::Dumbbell | Loading::Kettlebell
                if exercise.is_leg_work()
                    && (exercise.per_side || exercise.has_demand(Demand::Supine)) =>
            {
                Role::Strength
            }
            _ => Role::Heavy,
        }
    } else if pattern == Some(Pattern::Core) && tagged(Function::Core) {
        Role::Core
    } else if tagged(Function::Capacity) {
        Role::Capacity
    } else if exercise.is_main_lift() && !is_loaded && exercise.strength_level < profile.strength {
        Role::Light
    } else if exercise.is_main_lift() {
        Role::Strength
    } else {
        Role::Accessory
    }
}
