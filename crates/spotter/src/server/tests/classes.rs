//! A stored class through the API, and its links through the pages.

use serde_json::json;
use spotter_core::catalog::Joint;
use spotter_ops::{Clock, Context, testing};

use super::live_class::{Gym, any_loads, three_rounds};
use super::site::Site;

#[tokio::test(flavor = "multi_thread")]
async fn a_stale_edit_is_a_conflict_and_a_check_in_is_not_an_edit() {
    let gym = Gym::with(json!({})).await;
    let (before, line) = (gym.get("/pulse").await, gym.line("PATCH", ""));
    gym.post("/roster/ana/check-in", json!({"intensity": "high"})).await.json(200);
    assert_ne!(gym.get("/pulse").await, before);

    let rename = |name| gym.owner.send(&line, json!({"version": 1, "name": name}));
    let (one, other) = tokio::join!(rename("One"), rename("Other"));
    let (won, lost) = if one.status == 200 { (one, other) } else { (other, one) };
    assert_eq!(lost.code(409), "conflict");
    let class = gym.get("").await;
    assert_eq!(class["name"], won.json(200)["name"]);
    assert_eq!(class["roster"][0]["check_in"]["intensity"], "high");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_new_limit_reaches_a_stored_plan_and_even_a_pin_but_not_what_is_done() {
    let gym = Gym::planned(three_rounds()).await;
    for client in ["ana", "ben"] {
        assert_eq!(gym.swap(client, 0, "dumbbell-front-squat").await.status, 200);
    }
    let before = gym.get("/pulse").await;
    gym.owner.send("PATCH /api/athletes/ana", json!({"avoid_joints": ["knees"]})).await.json(200);
    assert_ne!(gym.get("/pulse").await, before);
    assert!(!any_loads(&gym.picks("ana").await.concat(), Joint::Knees));
    assert!(gym.get("/plan").await["plan"]["changes"].to_string().contains("loads the knees"));
    assert_eq!(gym.swap("ana", 0, "goblet-squat").await.code(422), "joint");
    gym.edit("/plan/undo", json!({})).await.json(200);
    assert!(!any_loads(&gym.picks("ana").await.concat(), Joint::Knees));

    gym.swap("ben", 0, "dumbbell-front-squat").await.json(200);
    gym.cue("next").await;
    gym.cue("next").await;
    gym.post("/roster/ben/check-in", json!({"words": "my knee hurts"})).await.json(200);
    let picks = gym.picks("ben").await;
    assert_eq!(picks[0], ["dumbbell-front-squat"]);
    assert!(!any_loads(&picks[1..].concat(), Joint::Knees));
    assert_eq!(gym.swap("ben", 0, "glute-bridge").await.code(422), "block_done");
    assert_eq!(gym.edit("/plan/undo", json!({})).await.code(422), "nothing_to_undo");
    assert!(!gym.get("/floor").await.to_string().contains("knees"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_client_adds_limits_lifts_none_and_waits_for_what_is_above_their_level() {
    let gym = Gym::planned(three_rounds()).await;
    let (ana, line) = (gym.client("ana").await, gym.line("POST", "/roster/ana/check-in"));
    ana.send(&line, json!({"avoid_joints": ["ankles"], "requests": ["Pull-Up"]})).await.json(200);
    let said = ana.send(&line, json!({"words": "ankles are fine now"})).await.json(200);
    assert_eq!(said["check_in"]["avoid_joints"], json!(["ankles"]));
    assert_eq!(said["check_in"]["requests"][0]["standing"], "waiting");
    ana.send(&line, json!({"lift": {"joints": ["ankles"]}})).await.code(403);
    ana.send(&gym.line("GET", "/roster/ben/check-in"), "").await.code(404);

    let has_it = async || {
        gym.post("/plan", json!({"afresh": true})).await.json(200);
        gym.picks("ana").await.concat().contains(&"pull-up".to_owned())
    };
    assert!(!has_it().await);
    gym.post("/roster/ana/decision", json!({"exercise": "pull-up", "approve": true}))
        .await
        .json(200);
    assert!(has_it().await);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_declined_request_stays_declined_when_it_is_dropped_and_made_again() {
    let gym = Gym::planned(three_rounds()).await;
    let (ana, line) = (gym.client("ana").await, gym.line("POST", "/roster/ana/check-in"));
    let ask = async |requests: serde_json::Value| {
        let said = ana.send(&line, json!({"requests": requests})).await.json(200);
        said["check_in"]["requests"][0]["standing"].clone()
    };
    assert_eq!(ask(json!(["glute-bridge"])).await, "accepted");
    let no = json!({"exercise": "glute-bridge", "approve": false});
    gym.post("/roster/ana/decision", no).await.json(200);
    ask(json!([])).await;
    assert_eq!(ask(json!(["glute-bridge"])).await, "declined");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_replan_keeps_pins_and_a_latecomer_moves_nobody() {
    let gym = Gym::planned(three_rounds()).await;
    gym.swap("ana", 1, "doorway-row").await.json(200);
    gym.edit("/plan", json!({"afresh": true})).await.json(200);
    let before = gym.picks("ana").await;
    assert_eq!(before[1], ["doorway-row"]);
    gym.cue("next").await;
    gym.cue("next").await;
    gym.post("/roster", json!({"athletes": ["cat"]})).await.json(200);
    assert_eq!(gym.picks("cat").await.iter().map(Vec::len).collect::<Vec<_>>(), [0, 1, 2]);
    assert_eq!(gym.picks("ana").await, before);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_circuit_shows_everyone_once_in_each_rotation() {
    let gym = Gym::planned(json!({"template": "circuit_training", "warmup": true})).await;
    gym.post("/roster", json!({"athletes": ["cat"]})).await.json(200);
    gym.cue("next").await;
    assert_eq!(gym.get("/floor").await["boards"][0][0]["place"], "Step 1");
    gym.cue("next").await;
    let floor = gym.get("/floor").await;
    assert_eq!(floor["boards"].as_array().unwrap().len(), 6);
    for board in floor["boards"].as_array().unwrap() {
        let sizes =
            board.as_array().unwrap().iter().map(|it| it["names"].as_array().unwrap().len());
        assert_eq!(sizes.collect::<Vec<_>>(), [1, 1, 1], "each has a station to themself");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_finished_class_feeds_history_favourites_recent_and_the_report_until_erasure() {
    let gym = Gym::planned(three_rounds()).await;
    let swapped_out = gym.picks("ben").await[1][0].clone();
    gym.swap("ben", 1, "doorway-row").await.json(200);
    let (ana, done) = (gym.client("ana").await, gym.picks("ana").await.concat());
    let sets = |reps| json!({"exercise": done[0], "sets": [{"weight": 20, "reps": reps}]});
    let line = gym.line("PUT", "/roster/ana/sets");
    assert_eq!(
        ana.send(&line, sets(2_000_000)).await.json(400)["error"]["details"][0]["place"],
        "sets[0].reps"
    );
    ana.send(&line, sets(5)).await.json(200);
    let logged = &ana.send(&line, sets(8)).await.json(200)["exercises"][0]["logged"];
    assert_eq!((logged.as_array().unwrap().len(), &logged[0]["reps"]), (1, &json!(8)));
    for (exercise, rating) in [(&done[0], "like"), (&done[1], "like"), (&done[1], "dislike")] {
        let body = json!({"exercise": exercise, "rating": rating});
        ana.send(&gym.line("PUT", "/roster/ana/rating"), body).await.json(200);
    }
    gym.cue("finish").await;
    assert_eq!(gym.post("/plan", json!({})).await.code(422), "class_finished");

    let record = gym.owner.get("/api/athletes/ana").await.json(200);
    assert_eq!(
        (&record["favorites"], record["recent"].as_array().unwrap().len()),
        (&json!([done[0]]), 4)
    );
    let report = gym.owner.get("/api/reports/classes").await.json(200);
    assert_eq!(report["days"][0]["visits"], 2);
    assert_eq!(report["most_swapped"][0]["id"], swapped_out);

    gym.owner.send("DELETE /api/athletes/ana", "").await.json(200);
    assert!(!gym.get("/plan").await.to_string().contains(r#""ana""#));
    assert_eq!(gym.picks("ben").await[1], ["doorway-row"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_name_is_claimed_once_shows_no_stored_limit_and_ends_with_the_day() {
    let gym = Gym::with(json!({})).await;
    gym.owner
        .send("PATCH /api/athletes/ana", json!({"avoid_joints": ["rotator_cuff"]}))
        .await
        .json(200);
    gym.post("/roster/ben/check-in", json!({"avoid_joints": ["knees"]})).await.json(200);
    let join = format!("/join/{}", gym.get("").await["join_code"].as_str().unwrap());
    let phone = gym.site.nobody().with("content-type", "application/x-www-form-urlencoded");
    let claim = async |id| phone.send(&format!("POST {join}"), format!("athlete={id}")).await;
    let link = format!("{}/check-in", claim("ana").await.headers["location"].to_str().unwrap());
    assert_eq!(
        [claim("ana").await.status, claim("ben").await.status, claim("cat").await.status],
        [409, 409, 404]
    );
    let page = phone.get(&link).await;
    let is_ticked = |input: &str| input.contains("checkbox") && input.contains(" checked");
    assert!(
        page.status == 200
            && !page.text.contains("rotator")
            && !page.text.split("<input").any(is_ticked)
    );

    let form = "athlete=ben&avoid_joints%5B%5D=hips&_request=zorblat";
    assert_eq!(phone.send(&format!("POST {link}"), form).await.status, 400);
    let roster = &gym.get("").await["roster"];
    let aches = [0, 1].map(|at| roster[at]["check_in"]["avoid_joints"].to_string());
    assert_eq!(aches, [r#"["hips"]"#, r#"["knees"]"#], "the ache is hers, and kept");

    let mut later = gym.site.operator.clone();
    later.clock = Clock::Fixed(later.now() + jiff::SignedDuration::from_hours(48));
    let visitor = Site::on(later).nobody();
    assert_eq!([visitor.get(&join).await.status, visitor.get(&link).await.status], [404, 404]);
}

#[tokio::test]
async fn the_sample_is_a_planned_class_with_something_to_look_at() {
    let context = Context::new(testing::database().await, None);
    spotter_ops::classes::seed_people(&context).await.unwrap();
    let session_id = spotter_ops::classes::seed_classes(&context).await.unwrap();
    let shown = context.run(spotter_ops::classes::ShowClassPlan { session_id }).await.unwrap();
    assert_eq!(shown.plan.plan.objective.slots, 36);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_declined_request_leaves_the_plan_and_stays_out() {
    let (gym, squat) = (Gym::with(three_rounds()).await, "dumbbell-front-squat");
    let has_it = async || gym.picks("ana").await.concat().contains(&squat.to_owned());
    gym.check_in("ana", json!({"requests": [squat]})).await;
    gym.post("/plan", json!({})).await.json(200);
    assert!(has_it().await);
    let no = json!({"exercise": squat, "approve": false});
    gym.post("/roster/ana/decision", no).await.json(200);
    assert!(!has_it().await);
    gym.post("/plan", json!({"afresh": true})).await.json(200);
    assert!(!has_it().await);
    let refused = gym.swap("ana", 0, squat).await;
    assert!(refused.text.contains("was declined by the coach"), "{}", refused.text);
}
