use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn each_name_lands_in_one_group_and_the_unknown_become_gaps() {
    let sandbox = Sandbox::new();
    sandbox.write("names.txt", "\u{feff}KB swings\r\n\r\npress\r\nblorp\r\n");
    let reply = sandbox.json(0, &["exercises", "resolve", "--file", "names.txt"]);
    assert_eq!(reply["resolved"]["KB swings"]["id"], "kettlebell-swing");
    assert!(reply["needs_clarification"]["press"]["question"].as_str().unwrap().contains(" or "));
    assert_eq!(reply["not_found"], json!([{"query": "blorp", "suggestions": []}]));
    assert_eq!(sandbox.json(0, &["exercises", "gaps"])["gaps"][0]["name"], "blorp");
}

#[test]
fn a_higher_threshold_asks_and_an_impossible_one_is_an_error() {
    let sandbox = Sandbox::new();
    let ask = |code, threshold| {
        sandbox.text(code, &["exercises", "resolve", "sqaut", "--threshold", threshold])
    };
    assert!(ask(0, "0.5").contains("barbell-back-squat"));
    assert!(ask(0, "1").contains("do you mean Barbell Back Squat"));
    assert!(ask(2, "50").contains("must be from 0 to 1"));
}

#[test]
fn search_filters_and_names_a_misspelt_filter() {
    let sandbox = Sandbox::new();
    let found =
        sandbox.json(0, &["exercises", "search", "row", "--equipment", "DBs", "--limit", "3"]);
    let results = found["results"].as_array().unwrap();
    assert_eq!(results.len(), 3);
    assert!(
        results
            .iter()
            .all(|row| row["equipment"].as_array().unwrap().contains(&json!("dumbbells")))
    );
    assert!(sandbox.text(2, &["exercises", "search", "--equipment", "barbel"]).contains("barbell"));
}

#[test]
fn a_check_in_gives_preferences_to_confirm() {
    let reply =
        Sandbox::new().json(0, &["checkin", "parse", "left knee is sore, no burpees, more glutes"]);
    let today = &reply["preferences"];
    assert_eq!(today["avoid_joints"], json!(["knees"]));
    assert_eq!(today["exercise_requests"]["avoid"], json!(["burpee"]));
    assert_eq!(today["muscle_target"], json!(["glutes"]));
}
