//! A warm-up and a cool-down for the muscles that the day's lifts use.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Class, Draft};
use crate::catalog::{Dose, Exercise, Fatigue, Function, Ix, Level, Muscle, Pattern};
use crate::ids::{ExerciseId, UserId};
use crate::vocab::Vocabulary;

const STEPS: usize = 4;

/// One drill, and who does it. Drills with the same `step` happen side by side.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Drill {
    pub step: usize,
    pub exercise: ExerciseId,
    pub name: String,
    pub reps: String,
    pub clients: Vec<UserId>,
}

/// The drills for `part`, a warm-up or a cool-down. They need no equipment, so none is shared.
pub(super) fn drills(class: &Class, draft: &Draft, part: Function) -> Vec<Drill> {
    let catalog = &class.catalog;
    let pool = pool(class, part);
    let mut need = muscles_worked(class, draft);
    let family = |ix| catalog.family(ix);
    let own_families =
        |picks: Vec<super::Pick>| picks.iter().map(|pick| family(pick.exercise)).collect();
    let mut used: Vec<Vec<Ix>> = draft.by_client().into_iter().map(own_families).collect();
    let mut drills = Vec::new();
    for step in 1..=STEPS {
        let raises_pulse = part == Function::Warmup && step == 1;
        let mut waiting: Vec<usize> = (0..class.members.len()).collect();
        let mut leading = None;
        loop {
            let can_do = |client: usize, ix| {
                class.members[client].scores.get(ix).is_some()
                    && !used[client].contains(&family(ix))
            };
            let merit = |&ix: &Ix| {
                let takers = waiting.iter().filter(|&&client| can_do(client, ix)).count();
                let is_cardio = catalog[ix].movement_pattern == Some(Pattern::Conditioning);
                let relevance = 1 + relevance(&catalog[ix], &need);
                (
                    takers > 0,
                    is_cardio == raises_pulse,
                    takers * relevance,
                    catalog[ix].staple,
                    Reverse(ix),
                )
            };
            let Some(best) = pool.iter().copied().max_by_key(merit).filter(|ix| merit(ix).0) else {
                break;
            };
            let (takers, others): (Vec<usize>, _) =
                waiting.iter().partition(|&&client| can_do(client, best));
            takers.iter().for_each(|&client| used[client].push(family(best)));
            drills.push(drill(class, step, best, &takers));
            leading.get_or_insert(best);
            waiting = others;
        }
        for muscle in
            leading.iter().filter(|_| !raises_pulse).flat_map(|&ix| catalog[ix].muscles().iter())
        {
            need[muscle.index()] /= 4;
        }
    }
    drills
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

fn muscles_worked(class: &Class, draft: &Draft) -> Vec<usize> {
    let mut work = vec![0; Muscle::ALL.len()];
    for exercise in draft.picks.iter().map(|pick| &class.catalog[pick.exercise]) {
        let weight = if exercise.is_main_lift() { 4 } else { 1 };
        exercise.muscles().iter().for_each(|muscle| work[muscle.index()] += weight);
        exercise.primary_muscle.iter().for_each(|muscle| work[muscle.index()] += 2 * weight);
    }
    work
}

fn relevance(drill: &Exercise, need: &[usize]) -> usize {
    let primary = drill.primary_muscle.map_or(0, |muscle| need[muscle.index()]);
    let secondary = drill.secondary_muscles.iter().map(|muscle| need[muscle.index()]).max();
    let is_mobility = drill.movement_pattern == Some(Pattern::Mobility);
    (3 * primary + secondary.unwrap_or_default()) * if is_mobility { 3 } else { 1 }
}

fn drill(class: &Class, step: usize, ix: Ix, clients: &[usize]) -> Drill {
    let exercise = &class.catalog[ix];
    let amount = match (exercise.movement_pattern, exercise.dose) {
        (Some(Pattern::Conditioning), _) => "60 s",
        (_, Dose::Reps) => "8",
        (_, Dose::Time) => "30 s",
        (_, Dose::Distance) => "10 m",
    };
    Drill {
        step,
        exercise: exercise.id.clone(),
        name: exercise.name.clone(),
        reps: format!("{amount}{}", if exercise.per_side { " each side" } else { "" }),
        clients: clients.iter().map(|&client| class.members[client].profile.id.clone()).collect(),
    }
}
