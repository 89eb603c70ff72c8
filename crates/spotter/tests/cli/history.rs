use serde_json::{Value, json};

use crate::sandbox::Sandbox;

pub const EXAMPLE: &str = include_str!("../../../../examples/strong.csv");
const STRONG: &str = "Date,Workout Name,Duration,Exercise Name,Set Order,Weight,Reps,Distance,\
                      Seconds,Notes,Workout Notes,RPE\n";
const SQUAT: &str = r#"2026-02-03 07:00:00,"A",35m,"Squat (Barbell)",1,60.0,5.0,0,0.0,"","","#;
const FITNOTES: &str = "Date,Exercise,Category,Weight (kgs),Reps,Distance,Distance Unit,Time\n";
const HEVY: &str = "title,start_time,exercise_title,set_type,weight_kg,reps\n\
                    A,\"3 Feb 2026, 07:00\",Goblet Squat,normal,20,10\n\
                    A,\"3 Feb 2026, 07:00\",Zorblat Raise,normal,5,10\n";

#[track_caller]
pub fn import(sandbox: &Sandbox, code: i32, text: &str, flags: &[&str]) -> Value {
    sandbox.write("log.csv", text);
    sandbox.json(code, &[&["history", "import", "log.csv", "--athlete", "ana"], flags].concat())
}

fn summary(sandbox: &Sandbox) -> Value {
    sandbox.json(0, &["history", "summary", "--athlete", "ana"])
}

fn sets_and_volume(sandbox: &Sandbox) -> Value {
    let summary = summary(sandbox);
    json!([summary["sets"], summary["volume_kg"]])
}

fn sets_by_exercise(sandbox: &Sandbox) -> Value {
    let exercises = summary(sandbox)["exercises"].as_array().unwrap().clone();
    exercises.iter().map(|each| (each["id"].as_str().unwrap(), each["sets"].clone())).collect()
}

#[test]
fn whole_numbers_written_as_decimals_are_whole() {
    let sandbox = Sandbox::new();
    import(&sandbox, 0, &format!("{STRONG}{SQUAT}"), &["--unit", "kg"]);
    assert_eq!(sets_and_volume(&sandbox), json!([1, 300.0]));
}

#[test]
fn pounds_are_shown_again_as_pounds_and_no_unit_is_a_question() {
    let (sandbox, text) = (Sandbox::new(), format!("{STRONG}{SQUAT}"));
    import(&sandbox, 0, &text, &["--unit", "lb"]);
    assert_eq!(sets_and_volume(&sandbox), json!([1, 136.1]));
    assert!(sandbox.text(0, &["history", "summary"]).contains("60 lb × 5"));
    assert_eq!(import(&sandbox, 2, &text, &[])["error"]["code"], "unit_needed");

    sandbox.json(0, &["athletes", "update", "ana", "--unit", "kg"]);
    assert_eq!(import(&sandbox, 0, &text, &[])["sets_corrected"], 1);
    assert_eq!(sets_and_volume(&sandbox), json!([1, 300.0]));
}

#[test]
fn identical_sets_stay_two_and_an_overlap_adds_only_what_is_new() {
    let sandbox = Sandbox::new();
    let twice = FITNOTES.to_owned() + &"2026-02-03,Goblet Squat,Legs,20.0,10,,,\n".repeat(2);
    for added in [2, 0] {
        assert_eq!(import(&sandbox, 0, &twice, &[])["sets_added"], added);
    }
    let later = twice + "2026-02-03,Goblet Squat,Legs,20.0,10,,,\n2026-02-05,Plank,Abs,,,,,0:01:00";
    let report = import(&sandbox, 0, &later, &[]);
    assert_eq!((&report["sets_added"], &report["workouts_added"]), (&json!(2), &json!(1)));
    assert_eq!(sets_and_volume(&sandbox), json!([4, 600.0]));
}

#[test]
fn known_names_resolve_and_a_mapped_custom_counts_once_and_shows_under_both() {
    let sandbox = Sandbox::new();
    let report = import(&sandbox, 0, HEVY, &[]);
    assert_eq!(report["custom_exercises"][0]["id"], "CUSTOM:Zorblat_Raise");
    assert_eq!(sets_by_exercise(&sandbox), json!({"goblet-squat": 1, "CUSTOM:Zorblat_Raise": 1}));
    let names =
        sandbox.json(0, &["exercises", "resolve", "goblet squat", "zorblat raise", "blorp"]);
    assert_eq!(names["resolved"]["zorblat raise"]["id"], "CUSTOM:Zorblat_Raise");
    assert_eq!(names["not_found"][0]["query"], "blorp");

    sandbox.json(0, &["exercises", "map", "CUSTOM:Zorblat_Raise", "goblet-squat"]);
    assert_eq!(import(&sandbox, 0, HEVY, &[])["custom_exercises"], json!([]));
    assert_eq!(sets_and_volume(&sandbox), json!([2, 250.0]));
    assert_eq!(sets_by_exercise(&sandbox), json!({"goblet-squat": 2, "CUSTOM:Zorblat_Raise": 1}));
    assert_eq!(summary(&sandbox)["weekly_sets"][0]["patterns"], json!({"squat": 2}));
}

#[test]
fn a_bad_row_stores_nothing_unless_it_is_skipped() {
    let (sandbox, text) =
        (Sandbox::new(), format!("{HEVY}A,\"3 Feb 2026, 07:00\",Blorp,normal,5,ten"));
    let place = json!("line 4, column \"reps\"");
    assert_eq!(import(&sandbox, 2, &text, &[])["error"]["details"][0]["place"], place);
    assert!(!sandbox.folder.path().join("spotter.db").exists());

    assert_eq!(import(&sandbox, 0, &text, &["--skip-bad-rows"])["skipped_rows"][0]["place"], place);
    assert_eq!(sets_and_volume(&sandbox), json!([2, 250.0]));
    sandbox.json(2, &["exercises", "show", "CUSTOM:Blorp"]);
}

#[test]
fn a_dry_run_reports_the_same_and_stores_nothing() {
    let sandbox = Sandbox::new();
    let mut rehearsed = import(&sandbox, 0, HEVY, &["--dry-run"]);
    assert!(!sandbox.folder.path().join("spotter.db").exists());
    rehearsed["dry_run"] = json!(false);
    assert_eq!(import(&sandbox, 0, HEVY, &[]), rehearsed);
}

#[test]
fn an_export_gives_the_same_summary_in_another_database_and_adds_nothing_here() {
    let (here, there) = (Sandbox::new(), Sandbox::new());
    import(&here, 0, EXAMPLE, &["--unit", "lb"]);
    here.json(0, &["exercises", "map", "CUSTOM:Zorblat_Raise", "goblet-squat"]);
    here.json(0, &["history", "export", "--out", "out.csv"]);
    let csv = here.read("out.csv");
    import(&there, 0, &csv, &[]);
    assert_eq!(summary(&there), summary(&here));
    assert_eq!(there.text(0, &["history", "export"]), csv);
    assert_eq!(import(&here, 0, &csv, &[])["sets_already_stored"], summary(&here)["sets"]);
}

#[test]
fn synonyms_in_a_log_are_one_exercise() {
    let sandbox = Sandbox::new();
    let row = |name| format!("2026-02-03,{name},Legs,20,8,,,\n");
    let rows = ["rear foot elevated split squat", "bulgarians"].map(row).concat();
    import(&sandbox, 0, &format!("{FITNOTES}{rows}"), &[]);
    assert_eq!(sets_by_exercise(&sandbox), json!({"bulgarian-split-squat": 2}));
}
