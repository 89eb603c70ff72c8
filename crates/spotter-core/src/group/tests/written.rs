//! A coach's own class, and sharing by movement.

use serde_json::json;

use super::{client, plan, rows};
use crate::catalog::{Catalog, Worth};
use crate::group::{Class, Request, whiteboard};

#[test]
fn everyone_who_can_do_what_is_written_gets_it_and_the_rest_get_their_nearest() {
    let template = whiteboard::read(
        "A back squat 4x5 @8 rest 150s\nB1 bench press 3x8, B2 push-ups 3x10\nC 2 core",
    )
    .unwrap();
    let mut clients = vec![
        client(0, "high"),
        client(1, "moderate"),
        client(2, "low"),
        client(3, "very_low"),
        client(4, "high"),
    ];
    clients[4]["avoid_joints"] = json!(["knees"]);
    let plan = plan(json!({"template": template, "clients": clients}));
    let first = |id| rows(&plan, id).next().unwrap();
    for row in ["0", "1"].map(first) {
        let said = (
            row.name.as_str(),
            row.dosage.to_string(),
            row.rest_seconds,
            &row.particulars.instead_of,
        );
        assert_eq!(said, ("Barbell Back Squat", "4 × 5, RPE 8".into(), 150, &None));
    }
    for (id, cause) in [("2", "strength"), ("3", "strength"), ("4", "knees")] {
        let particulars = &first(id).particulars;
        assert_eq!(particulars.instead_of.as_ref().unwrap().as_str(), "barbell-back-squat");
        assert!(particulars.reason.as_ref().unwrap().contains(cause), "{particulars:?}");
    }
    assert!(
        ["2", "3"]
            .map(first)
            .iter()
            .all(|row| row.name.contains("Goblet") || row.name.contains("Leg Press")),
        "{:?}",
        plan.blocks[0]
    );
    assert!(first("3").dosage.reps.unwrap().min >= 8 && first("3").sets <= 3);
    let names: Vec<&str> = rows(&plan, "0").map(|row| row.name.as_str()).collect();
    assert_eq!((&names[1..3], plan.objective.slots), (&["Barbell Bench Press", "Push-Up"][..], 25));
}

#[test]
fn a_written_lift_goes_as_far_as_its_bars_do() {
    let clients: Vec<_> = (0..4).map(|id| client(id, "high")).collect();
    let room = json!({"barbell": 1, "dumbbells": 4});
    let template = whiteboard::read("back squat 4x5").unwrap();
    let plan = plan(
        json!({"template": template, "clients": clients, "equipment": room, "share": {"barbell": 3}}),
    );
    let reasons: Vec<_> = plan.blocks[0]
        .assignments
        .iter()
        .filter_map(|it| it.particulars.reason.as_deref())
        .collect();
    assert_eq!(reasons, ["Barbell Back Squat needs barbell, which others are using."]);
}

#[test]
fn a_written_name_in_doubt_and_a_share_of_nobody_are_errors() {
    let request = json!({"template": whiteboard::read("press 3x5").unwrap(), "share": {"bench": 0}, "clients": [client(0, "high")]});
    let request: Request = serde_json::from_value(request).unwrap();
    let faults = Class::new(&request, Catalog::builtin().clone()).unwrap_err().0;
    let places: Vec<_> = faults.iter().filter_map(|it| it.place.as_deref()).collect();
    assert_eq!(places, ["template.blocks[0].exercises[0].exercise", "share.bench"]);
}

#[test]
fn every_level_shares_the_opening_movement_in_a_version_worth_their_time() {
    let clients = ["high", "moderate", "low", "very_low"]
        .into_iter()
        .enumerate()
        .map(|(id, level)| client(id, level));
    let clients: Vec<_> = clients.collect();
    for template in ["full_body_bmf", "workout", "lower_body", "upper_body"] {
        let plan = plan(json!({"template": template, "clients": clients}));
        let openers = &plan.blocks[0].assignments;
        assert!(
            openers.iter().all(|row| row.shared_with.len() == 3 && row.rpe.is_some()),
            "{openers:?}"
        );
        assert!(openers[0].name.contains("Bar"), "{template}: {}", openers[0].name);
        for row in plan.blocks.iter().flat_map(|block| &block.assignments) {
            assert!(
                Catalog::builtin().get(row.exercise.as_str()).unwrap().worth >= Worth::Fair,
                "{}",
                row.name
            );
        }
        assert_eq!(
            plan.value_terms.named().map(|(_, it)| it).sum::<crate::points::Points>(),
            plan.objective.value
        );
    }
}

#[test]
fn a_cap_on_effort_takes_the_place_of_a_written_percent() {
    let mut sore = client(0, "high");
    sore["limits"] = json!([{"joint": "elbows", "severity": "light"}]);
    let template = whiteboard::read("back squat 5x3 @ 90%").unwrap();
    let plan = plan(json!({"template": template, "clients": [sore]}));
    assert_eq!(rows(&plan, "0").next().unwrap().dosage.to_string(), "5 × 3, RPE 6");
}
