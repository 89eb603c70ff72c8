//! A plan's work is bounded by a count, can be stopped, and is refused where it can't be bounded.

use serde_json::{Value, json};

use super::client;
use crate::catalog::Catalog;
use crate::code::Code;
use crate::group::blueprint::Blueprint;
use crate::group::planner::{self, MOST_STEPS};
use crate::group::{Class, Draft, Meter, Request, verify};

fn request(clients: usize, blocks: usize, places: usize, more: Value) -> Request {
    let block = |at| json!({"id": format!("b{at}"), "max_exercises": places});
    let mut request = json!({
        "template": {"id": "long", "blocks": Vec::from_iter((0..blocks).map(block))},
        "equipment": {"barbell": 1, "bench": 1, "dumbbells": 2},
        "clients": Vec::from_iter((0..clients).map(|id| client(id, ["low", "high"][id % 2]))),
        "effort": "best",
    });
    request["clients"][0]["exercise_requests"] = json!({"include": ["goblet-squat"]});
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    serde_json::from_value(request).unwrap()
}

fn class(request: &Request) -> Class {
    Class::new(request, Catalog::builtin().clone()).unwrap()
}

/// The draft, and the steps that it took.
fn within(request: &Request, steps: u64) -> (Draft, u64) {
    let class = class(request);
    let outcome = planner::complete_within(&class, &Draft::empty(&class), request.options(), steps);
    (outcome.draft, class.meter.steps())
}

#[test]
fn with_any_steps_a_plan_is_whole_legal_repeatable_and_within_them() {
    let mut circuit = request(8, 6, 1, json!({}));
    let laps =
        json!({"rounds": 2, "work_seconds": 40, "rest_seconds": 20, "round_rest_seconds": 60});
    let mut template = serde_json::to_value(&circuit.template).unwrap();
    template["circuit"] = laps;
    circuit.template = serde_json::from_value(template).unwrap();
    let timed = request(8, 12, 3, json!({"minutes": 45}));
    for (request, slots) in
        [(request(8, 12, 3, json!({})), Some(288)), (circuit, Some(48)), (timed, None)]
    {
        let (_, least) = within(&request, 0);
        for steps in [0, 20_000_000, 60_000_000] {
            let (draft, spent) = within(&request, steps);
            assert!(spent <= steps + least, "{spent} steps of {steps}");
            assert_eq!(within(&request, steps), (draft.clone(), spent));
            let plan = verify(&class(&request), &draft).unwrap();
            match slots {
                Some(slots) => {
                    assert_eq!((plan.objective.slots, plan.objective.requests), (slots, 1))
                }
                None => assert!((35..=45).contains(&plan.minutes), "{} minutes", plan.minutes),
            }
        }
    }
}

#[test]
fn an_ordinary_class_is_far_from_the_bound() {
    let request = request(12, 1, 1, json!({"template": "full_body_bmf", "effort": "default"}));
    assert!(within(&request, MOST_STEPS).1 < MOST_STEPS / 10);
}

#[test]
fn a_meter_that_stops_ends_the_search() {
    let request = request(8, 12, 3, json!({}));
    let spent_on = |meter: Meter| {
        let mut class = class(&request);
        class.meter = meter;
        planner::complete(&class, &Draft::empty(&class), request.options());
        assert!(class.meter.has_stopped());
        class.meter.steps()
    };
    assert!(spent_on(Meter::default().up_to(40_000_000)) < 50_000_000);
    let abandoned = Meter::default();
    abandoned.abandon();
    assert!(spent_on(abandoned) < within(&request, 0).1);
}

#[test]
fn sizes_that_are_too_much_together_are_refused() {
    let refusal = |request: &Request| {
        let faults = Class::new(request, Catalog::builtin().clone()).unwrap_err();
        assert_eq!(faults.0[0].code, Code::OverLimit);
        faults.0[0].message.clone()
    };
    let largest = class(&request(100, 50, 12, json!({})));
    assert_eq!(Blueprint::of(&largest).unwrap_err().code, Code::OverLimit);
    assert!(refusal(&request(101, 50, 12, json!({}))).contains("comes to 6120600"));
    let mut wordy = request(11, 1, 1, json!({}));
    wordy.clients.iter_mut().for_each(|it| it.favorites = vec!["plank".into(); 1000]);
    assert!(refusal(&wordy).contains("10000 exercises and limits"));
}
