//! A stored class, planned with a mock model.

use std::sync::mpsc;
use std::time::Duration;

use serde_json::{Value, json};
use spotter_mock::{Behaviour, Mock};
use spotter_ops::model::Models;

use super::browser_form::BrowserForm;
use super::week::Studio;

async fn studio_with(mock: &Mock) -> (Studio, String) {
    let (model, url) = ("openai:mock".parse().ok(), mock.url.parse().ok());
    let studio = Studio::with(Models { model, url, ..Models::default() }).await;
    let class = studio.class(json!({"name": "Tuesday Crew", "roster": ["ana", "ben"]})).await;
    (studio, class)
}

fn picks_of_the_model(plan: &Value) -> usize {
    let rows = plan["blocks"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|it| it["assignments"].as_array().unwrap());
    rows.filter(|row| row["reasons"].as_array().unwrap().contains(&json!("model"))).count()
}

#[tokio::test]
async fn the_models_picks_are_stored_and_it_is_told_nothing_of_who_they_are_for() {
    let mock = Mock::new(|request| Behaviour::Answer(request.last_choices(2)));
    let (studio, class) = studio_with(&mock).await;
    let limits = json!([{"condition": "hypertension", "note": "takes ramipril"}]);
    studio.call("PATCH /athletes/ana", json!({"limits": limits})).await;
    let words = json!({"words": "slept badly at the Zanzibar hotel"});
    studio.call(&format!("POST {class}/roster/ben/check-in"), words).await;
    mock.take_requests();

    studio.call("POST /week/plan", json!({})).await;
    studio.call(&format!("POST {class}/plan"), json!({"afresh": true})).await;
    assert!(mock.take_requests().is_empty());
    let made = studio.call(&format!("POST {class}/plan"), json!({"model": true})).await;
    let kept = made["plan"]["model"]["kept"].as_u64().unwrap() as usize;
    assert!(kept > 0 && made["can_undo"] == true, "{}", made["plan"]["model"]);
    assert_eq!(picks_of_the_model(&studio.get(&format!("{class}/plan")).await["plan"]), kept);
    let [asked] = &mock.take_requests()[..] else { panic!("it is asked once") };
    let sent = asked.body.to_string().to_lowercase();
    for word in ["silva", "okafor", "hypertension", "blood", "ramipril", "zanzibar", "crew"] {
        assert!(!sent.contains(word), "{word} is in {sent}");
    }
}

#[tokio::test]
async fn the_rules_overrule_a_pick_that_breaks_a_limit() {
    let squats = json!({"Round3": ["goblet-squat"], "FinalRound": ["bodyweight-squat"]});
    let mock =
        Mock::always(Behaviour::Answer(json!({"picks": {"client_1": squats, "client_2": squats}})));
    let (studio, class) = studio_with(&mock).await;
    for id in ["ana", "ben"] {
        studio.call(&format!("PATCH /athletes/{id}"), json!({"avoid_joints": ["knees"]})).await;
    }
    assert!(studio.owner.get(&format!("{class}/plan")).await.text.contains("Plan with a model"));
    let form =
        BrowserForm::with_field(&studio.owner.get(&format!("{class}/model")).await, "version");
    let page = form.send(&studio.owner).await.text;
    assert!(
        page.contains("The rules planned the class") && page.contains("loads the knees"),
        "{page}"
    );
    assert_eq!(form.send(&studio.owner).await.text, page);
    let from_another_tab = form.fill("_once", "another");
    assert_eq!(from_another_tab.send(&studio.owner).await.status, 409);
    let plan = studio.get(&format!("{class}/plan")).await.to_string();
    assert!(!plan.contains("goblet-squat") && !plan.contains("bodyweight-squat"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_limit_that_is_stored_while_the_model_thinks_reaches_its_plan() {
    let ((asked, was_asked), (answer, may_answer)) = (mpsc::channel(), mpsc::channel());
    let mock = Mock::new(move |request| {
        asked.send(()).unwrap();
        may_answer.recv_timeout(Duration::from_secs(30)).unwrap();
        Behaviour::Answer(request.last_choices(2))
    });
    let (studio, class) = studio_with(&mock).await;
    let (owner, line) = (studio.owner.clone(), format!("POST /api{class}/plan"));
    let planning = tokio::spawn(async move { owner.send(&line, json!({"model": true})).await });
    tokio::task::block_in_place(|| was_asked.recv_timeout(Duration::from_secs(30))).unwrap();
    studio.call("PATCH /athletes/ana", json!({"avoid_joints": ["knees", "shoulders"]})).await;
    answer.send(()).unwrap();

    let plan = planning.await.unwrap().json(200)["plan"].take();
    assert_eq!(mock.take_requests().len(), 1);
    assert!(!plan["warnings"].to_string().contains("needs_refit"), "{}", plan["warnings"]);
    let workout = studio.get(&format!("{class}/roster/ana/workout")).await;
    let ids: Vec<_> = workout["exercises"].as_array().unwrap().iter().map(|it| &it["id"]).collect();
    let checked =
        studio.call("POST /exercises/check", json!({"athlete": "ana", "exercise_ids": ids})).await;
    let results = checked["results"].as_array().unwrap();
    assert!(results.len() > 2 && results.iter().all(|it| it["rule"] != "joint"), "{checked}");
}

#[tokio::test]
async fn with_no_model_set_none_is_offered() {
    let studio = Studio::new().await;
    let class = studio.class(json!({"roster": ["ana"]})).await;
    let answer = studio.owner.send(&format!("POST /api{class}/plan"), json!({"model": true})).await;
    assert_eq!(answer.code(400), "model_not_set");
    assert_eq!(studio.get(&class).await["status"], "lobby");
    assert!(!studio.owner.get(&format!("{class}/plan")).await.text.contains("with a model"));
}
