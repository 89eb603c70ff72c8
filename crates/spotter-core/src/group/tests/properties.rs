//! What holds for any class. The classes are random, from fixed seeds.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::plan_on;
use crate::catalog::{Catalog, Demand, Entry, Joint, Level, Muscle, Trust};
use crate::group::{
    Class, Draft, Effort, Ledger, Pick, Request, Template, TemplateChoice, planner,
};
use crate::ids::UserId;
use crate::rng::Rng;
use crate::select::{Client, ExerciseRequests, Intensity, Profile};
use crate::vocab::{Set, Vocabulary};

/// A tenth of the built-in exercises, so that blocks go unfilled and equipment matters.
fn thin_catalog(rng: &mut Rng) -> Arc<Catalog> {
    let some = Catalog::builtin().exercises().iter().filter(|_| rng.below(10) == 0);
    let as_entry = |exercise| {
        serde_json::from_value::<Entry>(serde_json::to_value(exercise).unwrap()).unwrap()
    };
    Arc::new(Catalog::new(some.map(as_entry).collect(), Trust::AsWritten).unwrap())
}

fn one<T: Vocabulary>(rng: &mut Rng) -> T {
    T::ALL[rng.below(T::ALL.len())]
}

fn some<T: Vocabulary>(rng: &mut Rng, under: usize) -> Set<T> {
    (0..rng.below(under)).map(|_| one(rng)).collect()
}

fn client(rng: &mut Rng, catalog: &Catalog, number: usize) -> Client {
    let mut ids = || {
        (0..rng.below(3))
            .map(|_| catalog.exercises()[rng.below(catalog.len())].id.to_string())
            .collect()
    };
    Client {
        user_id: Some(UserId::new(format!("c{number}"))),
        exercise_requests: ExerciseRequests { include: ids(), avoid: ids() },
        favorites: ids(),
        recent: ids(),
        strength_capacity: Some(one::<Level>(rng)),
        skill_capacity: Some(one::<Level>(rng)),
        intensity: Some(one::<Intensity>(rng)),
        muscle_target: some::<Muscle>(rng, 3),
        muscle_lessen: some::<Muscle>(rng, 2),
        avoid_joints: some::<Joint>(rng, 3),
        avoid_demands: some::<Demand>(rng, 2),
        ..Client::default()
    }
}

fn class(seed: u64) -> (Arc<Catalog>, Request) {
    let rng = &mut Rng::new(seed);
    let catalog = thin_catalog(rng);
    let template =
        Template::builtin_ids().cycle().nth(seed as usize).map(|id| TemplateChoice::Id(id.into()));
    let request = Request {
        template,
        equipment: Some(
            catalog.kinds().iter().map(|kind| (kind.clone(), rng.below(3) as u32)).collect(),
        ),
        clients: (0..=rng.below(8)).map(|number| client(rng, &catalog, number)).collect(),
        effort: Effort::Fast,
        seed,
        ..Request::default()
    };
    (catalog, request)
}

/// Reads the rules straight off the finished plan, without the verifier's code.
#[test]
fn no_plan_breaks_a_hard_rule() {
    for (catalog, request) in (0..60).map(class) {
        let (plan, template) = (plan_on(&catalog, &request), request.template().unwrap());
        let (mut families, mut holders) = (HashSet::new(), HashMap::<_, HashSet<_>>::new());
        for (position, (block, shape)) in plan.blocks.iter().zip(&template.blocks).enumerate() {
            for row in &block.assignments {
                let client = request
                    .clients
                    .iter()
                    .find(|each| each.user_id.as_ref() == Some(&row.client))
                    .unwrap();
                let exercise = catalog.get(row.exercise.as_str()).unwrap();
                let is_request =
                    client.exercise_requests.include.contains(&row.exercise.to_string());
                assert!(
                    !exercise
                        .loaded_joints
                        .unwrap()
                        .intersects(Joint::with_overlaps(client.avoid_joints))
                );
                assert!(!exercise.demands.unwrap().intersects(client.avoid_demands));
                assert!(!client.exercise_requests.avoid.contains(&row.exercise.to_string()));
                let is_within_level = Some(exercise.strength_level) <= client.strength_capacity
                    && Some(exercise.skill_level) <= client.skill_capacity;
                assert!(is_request || (is_within_level && shape.takes(exercise)));
                assert!(
                    block.assignments.iter().filter(|other| other.client == row.client).count()
                        <= shape.max_exercises
                );
                let family = if is_request {
                    exercise.id.as_str()
                } else {
                    exercise.family.as_ref().unwrap()
                };
                assert!(families.insert((&row.client, is_request, family)));
                let slot = (position + plan.blocks.len() + 1 - row.start_station.unwrap_or(1))
                    % plan.blocks.len();
                for kind in &exercise.equipment {
                    holders.entry((slot, kind)).or_default().insert(&row.client);
                }
            }
        }
        let stock: HashMap<_, _> = request.equipment.as_ref().unwrap().iter().collect();
        assert!(holders.iter().all(|((_, kind), clients)| clients.len() as u32 <= stock[kind]));
    }
}

#[test]
fn adding_a_limit_never_adds_an_exercise() {
    let (catalog, rng) = (Catalog::builtin(), &mut Rng::new(7));
    let allowed = |client: &Client| Profile::new(client, catalog).unwrap().allowed(catalog);
    for number in 0..200 {
        let before = client(rng, catalog, number);
        let mut after = before.clone();
        match number % 4 {
            0 => after.avoid_joints.insert(one(rng)),
            1 => after.avoid_demands.insert(one(rng)),
            2 => after
                .exercise_requests
                .avoid
                .push(catalog.exercises()[rng.below(catalog.len())].id.to_string()),
            _ => after.skill_capacity = after.skill_capacity.min(Some(one(rng))),
        }
        let before = allowed(&before);
        assert!(allowed(&after).iter().all(|ix| before.binary_search(ix).is_ok()));
    }
}

#[test]
fn the_order_of_clients_does_not_change_the_objective() {
    for (catalog, mut request) in (100..130).map(class) {
        let in_order = plan_on(&catalog, &request).objective;
        Rng::new(request.seed).shuffle(&mut request.clients);
        assert_eq!(plan_on(&catalog, &request).objective, in_order);
    }
}

#[test]
fn a_swap_is_allowed_just_when_the_plan_without_the_old_pick_would_take_the_new() {
    let mut answers = HashSet::new();
    for (catalog, request) in (200..230).map(class) {
        let class = Class::new(&request, Arc::clone(&catalog)).unwrap();
        let draft = planner::complete(&class, &Draft::empty(&class), request.options()).draft;
        let whole = Ledger::without(&class, &draft, None);
        for &out in &draft.picks {
            let rest = Ledger::without(&class, &draft, Some(out));
            for (exercise, _) in catalog.iter() {
                let is_legal = rest.breach(Pick { exercise, ..out }).is_none();
                assert_eq!(whole.allows_swap(out, exercise), is_legal, "{out:?} {exercise:?}");
                answers.insert(is_legal);
            }
        }
    }
    assert_eq!(answers.len(), 2);
}
