use serde_json::{Value, json};

use crate::history::{EXAMPLE, import};
use crate::sandbox::Sandbox;

fn with_history() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.json(0, &["athletes", "add", "ana", "--strength", "high", "--skill", "high"]);
    import(&sandbox, 0, EXAMPLE, &["--unit", "kg"]);
    sandbox
}

fn suggest(sandbox: &Sandbox, flags: &[&str]) -> Vec<Value> {
    let reply = sandbox.json(0, &[&["exercises", "suggest", "--athlete", "ana"], flags].concat());
    reply["suggestions"].as_array().unwrap().clone()
}

#[test]
fn adjustments_change_the_mix_once_and_show_on_the_profile() {
    let sandbox = with_history();
    let familiar = |flags| suggest(&sandbox, flags).iter().filter(|s| s["times_used"] != 0).count();
    assert_eq!(familiar(&["--context", "deload"]), 5);
    assert_eq!(familiar(&["--context", "explore"]), 2);
    assert_eq!(familiar(&["--novelty", "0", "--reason", "bored"]), 0);
    assert_eq!(sandbox.json(0, &["athletes", "show"])["novelty_trend"], Value::Null);
    assert_eq!((familiar(&["--novelty", "0.2"]), familiar(&[])), (1, 4));

    let profile = sandbox.json(0, &["athletes", "show"]);
    assert_eq!(profile["novelty_preference"], 0.8);
    assert_eq!(profile["novelty_adjustments"][1]["reason"], "override: bored");
    assert_eq!(profile["novelty_trend"]["suggested_preference"], 0.2);
}

#[test]
fn a_bare_name_means_the_version_that_the_athlete_does() {
    let sandbox = with_history();
    let bench = |flags: &[&str]| {
        let reply = sandbox.json(0, &[&["exercises", "resolve", "bench press"], flags].concat());
        reply["resolved"]["bench press"]["id"].clone()
    };
    assert_eq!(bench(&[]), "barbell-bench-press");
    assert_eq!(bench(&["--athlete", "ana"]), "dumbbell-bench-press");
}

#[test]
fn a_new_limit_reaches_suggestions_checks_and_substitutes() {
    let sandbox = with_history();
    sandbox.json(0, &["exercises", "check", "goblet-squat"]);
    sandbox.json(0, &["athletes", "update", "ana", "--avoid-joints", "knees"]);
    assert_eq!(
        sandbox.json(1, &["exercises", "check", "goblet-squat"])["results"][0]["rule"],
        "joint"
    );

    let found =
        sandbox.json(0, &["exercises", "substitutes", "goblet-squat", "--equipment", "bodyweight"]);
    let substitutes = found["results"][0]["substitutes"].as_array().unwrap();
    let offered = [substitutes.clone(), suggest(&sandbox, &["--muscle", "legs"])].concat();
    let ids: Vec<&str> = offered.iter().map(|each| each["id"].as_str().unwrap()).collect();
    assert_eq!(ids.len(), 10);
    sandbox.json(0, &[&["exercises", "check"], &ids[..]].concat());
    assert_eq!(sandbox.json(0, &["exercises", "show", ids[0]])["equipment"], json!([]));
}

#[test]
fn a_bad_request_saves_no_adjustment() {
    let sandbox = with_history();
    for flags in [["--count", "0"], ["--equipment", "dumbels"], ["--novelty", "2"]] {
        sandbox.json(2, &[&["exercises", "suggest", "--context", "explore"], &flags[..]].concat());
    }
    assert_eq!(sandbox.json(0, &["athletes", "show"])["novelty_adjustments"], Value::Null);
}
