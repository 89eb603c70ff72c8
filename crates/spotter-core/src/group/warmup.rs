//! A warm-up and a cool-down for the muscles that the day's lifts use.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Serialize;

use super::merit::{is_on_the_floor, needs_time};
use super::{Class, Draft, Pick, dosage, strain};
use crate::catalog::{Demand, Exercise, Fatigue, Function, Ix, Level, Muscle, Pattern};
use crate::dose::Dose;
use crate::ids::{ExerciseId, UserId};
use crate::vocab::Vocabulary;

const STEPS: usize = 4;
/// A longer cool-down starts with this many steps of easy movement, to bring the pulse down.
const EASING_STEPS: usize = 2;

/// One drill, and who does it. Drills with the same `step` happen side by side.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Drill {
    pub step: usize,
    pub exercise: ExerciseId,
    pub name: String,
    /// The `dosage` as it is called out: `8 each side`.
    pub reps: String,
    pub dosage: Dose,
    pub clients: Vec<UserId>,
}

impl Drill {
    /// One that nobody does yet.
    pub(crate) fn new(step: usize, exercise: ExerciseId, name: String, dosage: Dose) -> Self {
        Self { step, exercise, name, reps: dosage.per_set(), dosage, clients: Vec::new() }
    }
}

/// The longest that the warm-up and the cool-down can take, at a minute a step.
pub(super) fn most_minutes(class: &Class) -> u32 {
    let is_longer = class.members.iter().any(|it| it.profile.filter().cools_down_longer());
    (2 * STEPS + EASING_STEPS * usize::from(is_longer)) as u32
}

/// The drills for `part`, a warm-up or a cool-down. They need no equipment, so none is shared.
pub(super) fn drills(class: &Class, draft: &Draft, part: Function) -> Vec<Drill> {
    let own_families =
        |picks: Vec<Pick>| picks.iter().map(|pick| class.catalog.family(pick.exercise)).collect();
    let mut routine = Routine {
        class,
        part,
        pool: pool(class, part),
        need: muscles_worked(class, draft.picks.iter()),
        used: draft.by_client().into_iter().map(own_families).collect(),
        drills: Vec::new(),
        is_easing: false,
    };
    let mut first = 1;
    // Everybody does it, so that it marks nobody out.
    if part == Function::Cooldown
        && class.members.iter().any(|it| it.profile.filter().cools_down_longer())
    {
        let mut easy = pool(class, Function::Warmup);
        easy.retain(|&ix| is_easy_cardio(&class.catalog[ix]));
        let stretches = std::mem::replace(&mut routine.pool, easy);
        routine.is_easing = class.is_coached();
        for step in 1..=EASING_STEPS {
            let mut waiting = (0..class.members.len()).collect();
            while routine.add(step, &mut waiting).is_some() {
                first = step + 1;
            }
        }
        (routine.pool, routine.is_easing) = (stretches, false);
    }
    // The class's drills come first, so that nobody's alternative is one that is still to come.
    let left_out: Vec<Vec<usize>> = (first..first + STEPS).map(|step| routine.lead(step)).collect();
    for (step, mut waiting) in (first..).zip(left_out) {
        routine.need = routine.still_needed(draft, &waiting);
        while routine.add(step, &mut waiting).is_some() {}
    }
    routine.drills.sort_by_key(|drill| drill.step);
    routine.drills
}

struct Routine<'a> {
    class: &'a Class,
    part: Function,
    pool: Vec<Ix>,
    /// By muscle: how much it still wants attention.
    need: Vec<usize>,
    /// By client: the families that they already do today.
    used: Vec<Vec<Ix>>,
    drills: Vec<Drill>,
    /// The steps in hand bring the pulse down.
    is_easing: bool,
}

impl Routine<'_> {
    /// Adds a step's main drill, and gives the clients who can't do it.
    fn lead(&mut self, step: usize) -> Vec<usize> {
        let mut waiting = (0..self.class.members.len()).collect();
        if let Some(ix) = self.add(step, &mut waiting).filter(|_| !self.raises_pulse(step)) {
            let muscles = self.class.catalog[ix].muscles();
            muscles.iter().for_each(|muscle| self.need[muscle.index()] /= 4);
        }
        waiting
    }

    /// Adds the best drill for `waiting`, and takes those who can do it off that list.
    fn add(&mut self, step: usize, waiting: &mut Vec<usize>) -> Option<Ix> {
        let (class, catalog) = (self.class, &self.class.catalog);
        let can_do = |client: usize, ix| {
            let member = &self.class.members[client];
            member.scores.get(ix).is_some()
                // A minute is too short for the frail to get down to the floor and up again.
                && !(class.is_coached() && member.profile.strength == Level::VeryLow && is_on_the_floor(&catalog[ix]))
                // Nor does somebody with a condition start cold on a jump.
                && !(class.is_coached() && needs_time(&member.profile) && catalog[ix].has_demand(Demand::Impact))
                && !(class.is_coached() && strain::is_a_poor_drill(&member.profile, &catalog[ix]))
                // A drill has one dose for all who do it.
                && member.profile.adaptation(catalog, ix).only.is_none()
                && match self.is_easing {
                    true => !self.has_done(client, ix),
                    false => self.raises_pulse(step) || !self.used[client].contains(&catalog.family(ix)),
                }
        };
        // Nobody who can keep moving on their feet takes somebody else's seated drill.
        let stands = |&client: &usize| {
            self.pool.iter().any(|&ix| is_standing_cardio(&catalog[ix]) && can_do(client, ix))
        };
        let standing: Vec<usize> = waiting
            .iter()
            .copied()
            .filter(|it| (self.raises_pulse(step) || self.is_easing) && stands(it))
            .collect();
        let can_do = |client, ix| {
            can_do(client, ix) && (!standing.contains(&client) || is_standing_cardio(&catalog[ix]))
        };
        let merits = self.pool.iter().filter_map(|&ix| {
            let takers = waiting.iter().filter(|&&client| can_do(client, ix)).count();
            let is_cardio = catalog[ix].movement_pattern == Some(Pattern::Conditioning);
            let merit = takers * (1 + relevance(&catalog[ix], &self.need));
            (takers > 0).then_some((is_cardio == self.raises_pulse(step), merit, Reverse(ix)))
        });
        let (.., Reverse(best)) = merits.max()?;
        let takers: Vec<usize> = waiting.extract_if(.., |client| can_do(*client, best)).collect();
        takers.iter().for_each(|&client| self.used[client].push(catalog.family(best)));
        self.drills.push(drill(self.class, step, best, &takers));
        Some(best)
    }

    /// What the lifts of `clients` call for, and their drills so far have not seen to.
    fn still_needed(&self, draft: &Draft, clients: &[usize]) -> Vec<usize> {
        let mut need = muscles_worked(
            self.class,
            draft.picks.iter().filter(|it| clients.contains(&it.client)),
        );
        let is_theirs = |drill: &&Drill| {
            clients.iter().all(|&it| drill.clients.contains(&self.class.members[it].profile.id))
        };
        let done = self.drills.iter().filter(is_theirs).filter(|it| !self.raises_pulse(it.step));
        for exercise in done.filter_map(|it| self.class.catalog.get(it.exercise.as_str())) {
            exercise.muscles().iter().for_each(|muscle| need[muscle.index()] /= 4);
        }
        need
    }

    fn has_done(&self, client: usize, ix: Ix) -> bool {
        let (who, what) = (&self.class.members[client].profile.id, &self.class.catalog[ix].id);
        self.drills.iter().any(|drill| drill.exercise == *what && drill.clients.contains(who))
    }

    fn raises_pulse(&self, step: usize) -> bool {
        self.part == Function::Warmup && step == 1
    }
}

/// A gym's catalogue may tag no warm-up, and then its lightest exercises serve.
fn pool(class: &Class, part: Function) -> Vec<Ix> {
    let among = |wanted: &dyn Fn(&Exercise) -> bool| -> Vec<Ix> {
        let bare =
            class.catalog.iter().filter(|(_, each)| each.equipment.is_empty() && wanted(each));
        bare.map(|(ix, _)| ix).collect()
    };
    let tagged = among(&|each| each.function_tags.contains(part));
    if !tagged.is_empty() || part != Function::Warmup {
        return tagged;
    }
    let light = [Some(Fatigue::LowLocal), Some(Fatigue::ModerateLocal)];
    among(&|each| each.strength_level <= Level::Low && light.contains(&each.fatigue_profile))
}

fn is_standing_cardio(exercise: &Exercise) -> bool {
    exercise.movement_pattern == Some(Pattern::Conditioning)
        && exercise.has_demand(Demand::StandingLoad)
}

fn is_easy_cardio(exercise: &Exercise) -> bool {
    exercise.movement_pattern == Some(Pattern::Conditioning)
        && exercise.strength_level == Level::VeryLow
        && exercise.demands.is_some_and(|demands| !demands.contains(Demand::Impact))
}

fn muscles_worked<'a>(class: &Class, picks: impl Iterator<Item = &'a Pick>) -> Vec<usize> {
    let mut work = vec![0; Muscle::ALL.len()];
    for exercise in picks.map(|pick| &class.catalog[pick.exercise]) {
        let weight = if exercise.is_main_lift() { 4 } else { 1 };
        exercise.muscles().iter().for_each(|muscle| work[muscle.index()] += weight);
        exercise.primary_muscle.iter().for_each(|muscle| work[muscle.index()] += 2 * weight);
    }
    if class.is_coached() {
        // Holding weights is no reason to spend a step on the wrists.
        work[Muscle::Forearms.index()] = 0;
    }
    work
}

fn relevance(drill: &Exercise, need: &[usize]) -> usize {
    if drill.movement_pattern == Some(Pattern::Conditioning) {
        // It is there to raise the pulse, so the livelier the better.
        return 2 * drill.strength_level.index() + usize::from(drill.staple);
    }
    let primary = drill.primary_muscle.map_or(0, |muscle| need[muscle.index()]);
    let secondary = drill.secondary_muscles.iter().map(|muscle| need[muscle.index()]).max();
    let is_mobility = drill.movement_pattern == Some(Pattern::Mobility);
    // Staples are the drills that a class knows; many of the rest are a clinic's.
    let favour = if is_mobility { 2 } else { 1 } * if drill.staple { 4 } else { 1 };
    (3 * primary + secondary.unwrap_or_default()) * favour
}

fn drill(class: &Class, step: usize, ix: Ix, clients: &[usize]) -> Drill {
    let exercise = &class.catalog[ix];
    Drill {
        clients: clients.iter().map(|&client| class.members[client].profile.id.clone()).collect(),
        ..Drill::new(step, exercise.id.clone(), exercise.name.clone(), dosage::drill(exercise))
    }
}
