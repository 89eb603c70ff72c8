use serde_json::{Value, json};
use spotter_core::catalog::{Catalog, Demand};

use crate::sandbox::Sandbox;

const PATIENT: &str = include_str!("../../../../examples/knee-patient.json");
const FOLLOW_UP: &str = include_str!("../../../../examples/knee-follow-up.json");
const CLINIC: &str = include_str!("../../../../examples/knee-clinic.csv");

/// A sandbox whose `p.json` is the worked example with one piece of text replaced.
fn with_patient(from: &str, to: &str) -> Sandbox {
    assert!(PATIENT.contains(from));
    let sandbox = Sandbox::new();
    sandbox.write("p.json", PATIENT.replace(from, to));
    sandbox
}

#[test]
fn bad_input_names_the_item() {
    for (from, to, place) in [
        (r#""scale": "1-5","#, "", "scale"),
        (r#""p3": 2"#, r#""p3": 0"#, "answers.p3"),
        (r#""p3": 2"#, r#""p3": 2.5"#, "answers.p3"),
        (r#""p3": 2"#, r#""p10": 2"#, "answers.p10"),
        (r#""p3": 2"#, r#""S7": 1"#, "answers.st2"),
        (r#""age": 68"#, r#""age": 680"#, "demographics.age"),
        (r#"count": 9"#, r#"count": -1"#, "sts_assessment.repetition_count"),
    ] {
        let reply = with_patient(from, to).json(2, &["rehab", "prescribe", "p.json"]);
        assert_eq!(reply["error"]["details"][0]["place"], place, "{reply}");
    }
}

#[test]
fn a_missing_safety_answer_is_the_worst() {
    let reply = with_patient(r#""sp5": 2,"#, "").json(0, &["rehab", "prescribe", "p.json"]);
    assert_eq!(reply["safety_review"]["kneeling_check"]["risk_level"], "high");
    assert!(reply["warnings"][0]["message"].as_str().unwrap().starts_with("sp5"));
}

#[test]
fn a_red_flag_gives_no_exercises_and_no_handout() {
    let sandbox = with_patient("[]", r#"["Calf Swelling"]"#);
    let reply = sandbox.json(1, &["rehab", "prescribe", "p.json", "--handout", "h.html"]);
    assert_eq!(reply["error"]["code"], "red_flag");
    assert!(!sandbox.folder.path().join("h.html").exists());
}

#[test]
fn a_bad_row_is_reported_and_the_rest_go_on() {
    let sandbox = Sandbox::new();
    sandbox.write("p.json", PATIENT);
    sandbox
        .write("c.csv", CLINIC.replace("K-102,85", "K-102,850").replace(",can,none", ",can,fever"));
    let reply = sandbox.json(2, &["rehab", "prescribe", "c.csv"]);
    assert_eq!([&reply["done"], &reply["red_flags"], &reply["bad_rows"]], [2, 2, 1]);
    assert_eq!(reply["patients"][1]["error"]["details"][0]["place"], r#"line 3, column "age""#);
    let alone = sandbox.json(0, &["rehab", "prescribe", "p.json"]);
    assert_eq!(reply["patients"][0]["final_prescription"], alone["final_prescription"]);
}

#[test]
fn a_name_on_the_handout_stays_text() {
    let sandbox = with_patient(r#""scale""#, r#""name": "<b>Mei", "side": "left", "scale""#);
    sandbox.text(0, &["rehab", "prescribe", "p.json", "--handout", "h.html", "--lang", "zh-Hant"]);
    let page = sandbox.read("h.html");
    assert!(
        page.contains("&lt;b&gt;Mei") && page.contains("左膝") && page.contains("未經臨床驗證")
    );
}

#[test]
fn restrictions_follow_the_patient_into_class_and_their_answers_do_not() {
    let sandbox = with_patient(r#""sp5": 2"#, r#""sp5": 5"#);
    let wishes = json!({"include": ["Bird Dog"]});
    let bo = json!({"user_id": "bo", "strength_capacity": "low", "skill_capacity": "low", "exercise_requests": wishes});
    sandbox.write(
        "class.json",
        json!({"template": "full_body_bmf", "clients": [{"user_id": "mei"}, bo]}),
    );
    sandbox.text(0, &["rehab", "prescribe", "p.json", "--athlete", "mei"]);
    let plan = sandbox.json(0, &["group", "plan", "class.json"]);

    let kneels = |who: &str| {
        let blocks = plan["blocks"].as_array().unwrap().iter();
        let picks = blocks.flat_map(|block| block["assignments"].as_array().unwrap());
        picks.filter(|pick| pick["client"] == who).any(|pick: &Value| {
            let exercise = Catalog::builtin().get(pick["exercise"].as_str().unwrap()).unwrap();
            exercise.demands.unwrap().contains(Demand::Kneeling)
        })
    };
    assert!(kneels("bo") && !kneels("mei"));
    for private in ["sp5", "koos", "pain", "valgus", "sway"] {
        assert!(!plan.to_string().contains(private), "{private}");
    }
    sandbox.text(1, &["exercises", "check", "bird-dog", "--athlete", "mei"]);
}

#[test]
fn progress_marks_meaningful_change() {
    let sandbox = Sandbox::new();
    sandbox.write("first.json", PATIENT);
    sandbox.write("second.json", FOLLOW_UP);
    sandbox.text(
        0,
        &["rehab", "review", "first.json", "--athlete", "mei", "--exercises", "2,3,10,22"],
    );
    sandbox.text(0, &["rehab", "prescribe", "second.json", "--athlete", "mei"]);
    let reply = sandbox.json(0, &["rehab", "progress", "--athlete", "mei"]);
    let changes = reply["changes"].as_array().unwrap().iter();
    let meaningful = changes.filter(|each| each["meaningful"] == true).map(|each| &each["measure"]);
    assert_eq!(meaningful.collect::<Vec<_>>(), ["pain", "adl", "sport", "stands"]);
    assert_eq!(
        reply["steps"][3],
        json!({"from": "bodyweight-squat", "to": "mini-band-squat", "step": "up"})
    );
}
