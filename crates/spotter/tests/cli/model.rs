//! The model's flags and commands, against a mock on loopback.

use std::process::Command;

use serde_json::{Value, json};
use spotter_mock::{Behaviour, Mock, Protocol};

use crate::sandbox::Sandbox;

const KEY: &str = "sk-test-0123456789abcdef";

fn with_examples() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("class.json", include_str!("../../../../examples/class.json"));
    sandbox.write("patient.json", include_str!("../../../../examples/knee-patient.json"));
    sandbox
}

fn on<'a>(mock: &'a Mock, command: &[&'a str]) -> Vec<&'a str> {
    [command, &["--model", "openai:tiny", "--model-url", &mock.url]].concat()
}

fn obedient() -> Mock {
    Mock::new(|request| Behaviour::Answer(request.last_choices(2)))
}

#[test]
fn check_says_that_it_works_or_what_is_wrong() {
    let sandbox = Sandbox::new();
    assert!(sandbox.text(0, &on(&obedient(), &["model", "check"])).contains("Working"));
    let report = sandbox.json(1, &on(&Mock::always(Behaviour::WrongKey), &["model", "check"]));
    assert_eq!(report["models"][0]["problem"]["code"], "wrong_key");
    assert_eq!(sandbox.json(2, &["model", "check"])["error"]["code"], "model_not_set");
}

#[test]
fn the_environment_sets_the_model_and_its_key_is_never_shown() {
    let sandbox = with_examples();
    for provider in Protocol::NAMES {
        let mock = Mock::new(|request| Behaviour::BadRequest(request.key().unwrap().to_owned()));
        let output = Command::new(env!("CARGO_BIN_EXE_spotter"))
            .current_dir(sandbox.folder.path())
            .env_clear()
            .envs([("SPOTTER_DB", "spotter.db"), ("SPOTTER_MODEL_URL", &mock.url)])
            .env("SPOTTER_MODEL", format!("{provider}:tiny"))
            .env("SPOTTER_MODEL_KEY", KEY)
            .args(["group", "plan", "class.json"])
            .output()
            .unwrap();
        assert_eq!(mock.take_requests()[0].key(), Some(KEY));
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(shown.contains("(HTTP 400): [key]") && !shown.contains(KEY), "{shown}");
    }
}

#[test]
fn the_token_limit_and_thinking_level_reach_both_of_the_knees_calls() {
    let (sandbox, mock) = (with_examples(), obedient());
    let flags = ["--model-tokens", "9000", "--model-thinking", "Low"];
    sandbox.json(0, &[&on(&mock, &["rehab", "prescribe", "patient.json"])[..], &flags].concat());
    let sent = mock.take_requests().into_iter().map(|request| {
        json!([request.body["max_completion_tokens"], request.body["reasoning_effort"]])
    });
    assert_eq!(sent.collect::<Value>(), json!([[9000, "low"], [9000, "low"]]));
}

#[test]
fn a_board_shows_what_came_from_the_model() {
    let board = with_examples().text(0, &on(&obedient(), &["group", "plan", "class.json"]));
    assert!(board.contains("Model openai:tiny:") && board.contains("1 call"), "{board}");
    assert!(board.contains(r#"The model's notes, unchecked: "Because I say so.""#));
}

#[test]
fn a_silent_server_falls_back_unless_the_model_is_required() {
    let (sandbox, mock) = (with_examples(), Mock::always(Behaviour::Hang));
    let command = on(&mock, &["rehab", "prescribe", "patient.json", "--model-timeout", "0.2"]);
    let result = sandbox.json(0, &command);
    assert_eq!(result["final_prescription"].as_array().unwrap().len(), 4);
    assert!(result["model"]["fallback"].as_str().unwrap().contains("no answer in 0.2 s"));
    let error = sandbox.json(2, &[&command[..], &["--require-model"]].concat());
    assert_eq!(error["error"]["details"][0]["code"], "timeout");
}

#[test]
fn show_prompt_prints_what_is_then_sent_and_sends_nothing() {
    let (sandbox, mock) = (with_examples(), obedient());
    for job in [["group", "plan", "class.json"], ["rehab", "prescribe", "patient.json"]] {
        let shown = sandbox.json(0, &on(&mock, &[&job[..], &["--show-prompt"]].concat()));
        assert!(mock.take_requests().is_empty());
        sandbox.json(0, &on(&mock, &job));
        let (shown, sent) = (&shown["prompts"][0], &mock.take_requests()[0]);
        assert_eq!(
            (&shown["system"], &shown["user"]),
            (&json!(sent.system()), &json!(sent.user()))
        );
        assert_eq!(&shown["schema"], sent.schema());
    }
}

#[test]
fn an_address_alone_opens_no_connection() {
    let mock = obedient();
    let plan = with_examples().json(0, &["group", "plan", "class.json", "--model-url", &mock.url]);
    assert!(plan["model"].is_null() && mock.take_requests().is_empty());
}

#[test]
fn a_clinic_can_replace_a_guideline_and_not_lose_its_edits() {
    let sandbox = with_examples();
    sandbox.text(0, &["model", "guidelines", "ours"]);
    sandbox.write("ours/LLM2_SAFETY_VERIFICATION_GUIDELINE.md", "We never kneel.");
    assert_eq!(sandbox.json(2, &["model", "guidelines", "ours"])["error"]["code"], "file_exists");
    let command = ["rehab", "prescribe", "patient.json", "--guidelines", "ours", "--show-prompt"];
    assert_eq!(sandbox.json(0, &command)["prompts"][1]["system"], "We never kneel.\n");
}

#[test]
fn eval_counts_broken_rules_and_compares_with_the_planner() {
    let mock = Mock::new(|request| {
        let mut answer = request.last_choices(2);
        if let Some(picks) = answer.pointer_mut("/picks/client_1/Round3") {
            *picks = json!(["made-up", "made-up-too"]);
        }
        Behaviour::Answer(answer)
    });
    let command = on(&mock, &["model", "eval", "--classes", "1", "--patients", "1"]);
    let Value::Object(report) = Sandbox::new().json(0, &command) else { panic!("no report") };
    let (classes, patients) = (&report["classes"], &report["patients"]);
    assert_eq!((&classes["picks"], &patients["picks"]), (&json!(16), &json!(2)));
    let kept = report["cases"][0]["model"]["kept"].as_u64().unwrap();
    assert!(kept <= 14 && classes["broke_a_rule"] == 16 - kept);
    assert!(classes["value"].as_f64() < classes["planner_value"].as_f64());
    assert_eq!(mock.take_requests().len(), 3);
}
