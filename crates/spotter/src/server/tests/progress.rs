//! The journal, goals and one exercise's trend, in the app and over the API.

use jiff::{SignedDuration, ToSpan};
use serde_json::{Value, json};
use spotter_ops::Role;

use super::gym::Gym;
use super::site::Site;

const JOURNAL: &str = "/api/athletes/ann/journal";

fn texts(notes: &Value) -> Vec<&str> {
    notes.as_array().unwrap().iter().map(|note| note["text"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn the_briefing_has_the_latest_notes_and_recent_pain_and_a_repeat_counts_once() {
    let site = Site::new().await;
    let (owner, today) = (Gym::new(&site, "alpha").await.staff.owner, site.operator.today());
    let add = async |ago: i64, text: &str| {
        owner
            .send(&format!("POST {JOURNAL}"), json!({"date": today - ago.days(), "text": text}))
            .await
    };
    let notes =
        [(40, "hip hurts"), (9, "knee hurts"), (8, "no pain today"), (1, "a"), (1, "b"), (0, "c")];
    for (ago, text) in notes {
        assert_eq!(add(ago, text).await.json(201)["replayed"], Value::Null);
    }
    assert_eq!(add(1, " a ").await.json(201)["replayed"], true);
    for (ago, text, code) in [(-5, "soon", "future_date"), (0, &"x".repeat(2001), "over_limit")] {
        let refused = add(ago, text).await;
        assert!(refused.status == 400 && refused.text.contains(code), "{refused:?}");
    }
    let briefing = owner.get("/api/athletes/ann/briefing").await.json(200);
    assert_eq!(texts(&briefing["journal"]), ["c", "b", "a", "knee hurts"]);

    let page = owner.get(&format!("{JOURNAL}?limit=2")).await.json(200);
    assert_eq!(texts(&page["notes"]), ["c", "b", "a"]);
    let rest =
        owner.get(&format!("{JOURNAL}?to={}", page["next"].as_str().unwrap())).await.json(200);
    assert_eq!(texts(&rest["notes"]), ["no pain today", "knee hurts", "hip hurts"]);
}

#[tokio::test]
async fn a_member_keeps_notes_and_goals_on_their_phone_and_no_screen_sees_them() {
    let site = Site::new().await;
    let gym = Gym::new(&site, "alpha").await;
    let (ann, owner) = (gym.member(&site, Role::Client, "ann").await, &gym.staff.owner);
    let by = site.operator.today() + 20.weeks();
    let goal = format!("exercise=deadlift&weight=405&unit=lb&reps=&by={by}");
    for _ in 0..2 {
        assert_eq!(
            ann.submit("/athletes/ann/journal", "text=<b>elbow</b>+hurts&date=").await.status,
            303
        );
        assert_eq!(ann.submit("/athletes/ann/goals", &goal).await.status, 303);
    }
    assert_eq!(ann.get("/athletes/ann/journal").await.text.matches("&lt;b&gt;elbow").count(), 1);
    assert!(ann.get("/athletes/ann/goals").await.text.contains("Too soon to say"));
    assert_eq!(
        ann.submit("/athletes/ann/goals", &format!("exercise=deadlift&by={by}")).await.status,
        400
    );
    let screen = site.screen(owner).await;
    for path in [JOURNAL, "/athletes/ann/journal", "/api/attention", "/tv"] {
        assert!(!screen.get(path).await.text.contains("elbow"), "{path}");
    }
    let export = ann.get("/api/athletes/ann/export").await.json(200)["data"].take();
    assert_eq!(export["journal_notes"][0]["text"], "<b>elbow</b> hurts");
    assert_eq!(export["goals"].as_array().unwrap().len(), 1);

    let lighter = format!("goal_id={}&weight=385&by=", export["goals"][0]["id"].as_str().unwrap());
    assert_eq!(ann.submit("/athletes/ann/goals/change", &lighter).await.status, 303);
    assert!(ann.get("/athletes/ann/goals").await.text.contains("385 lb"));

    let urgent = ann.submit("/athletes/ann/journal", "text=crushing+chest+pain").await;
    assert!(urgent.text.contains(r#"role="alert""#), "{urgent:?}");
    for (page, field, table) in
        [("journal", "note_id", "journal_notes"), ("goals", "goal_id", "goals")]
    {
        let id = export[table][0]["id"].as_str().unwrap();
        for _ in 0..2 {
            let answer = ann
                .submit(&format!("/athletes/ann/{page}/delete"), &format!("{field}={id}&_once=a"))
                .await;
            assert_eq!(answer.status, 303);
        }
        assert!(!ann.get(&format!("/athletes/ann/{page}")).await.text.contains(id));
    }
}

#[tokio::test]
async fn a_trainer_hears_of_a_client_who_never_began_and_of_pain_in_a_note() {
    let site = Site::new().await;
    let (owner, today) = (Gym::new(&site, "alpha").await.staff.owner, site.operator.today());
    let give =
        json!({"athletes": ["bob"], "programme": {"start": today, "builtin": "full-body-2"}});
    owner.send("POST /api/programmes", give).await.json(201);
    let later = site.later(SignedDuration::from_hours(5 * 7 * 24));
    let owner = later.receive(&owner);
    for text in ["My shoulder hurts overhead", "no pain today"] {
        owner.send(&format!("POST {JOURNAL}"), json!({"text": text})).await.json(201);
    }
    let listed = owner.get("/api/attention").await.json(200)["athletes"].take();
    let message = |at: usize| listed[at]["concerns"][0]["message"].as_str().unwrap();
    assert_eq!([&listed[0]["athlete"], &listed[1]["athlete"]], ["ann", "bob"]);
    assert!(message(0).ends_with("“My shoulder hurts overhead”"), "{listed}");
    assert!(message(1).starts_with("Missed all 10 sessions since"), "{listed}");
}

#[tokio::test]
async fn years_of_bench_press_are_one_short_reply_and_the_goal_follows_the_log() {
    let site = Site::new().await;
    let (owner, today) = (Gym::new(&site, "alpha").await.staff.owner, site.operator.today());
    let mut csv =
        "Date,Workout Name,Exercise Name,Set Order,Weight,Reps,Notes,Workout Notes\n".to_owned();
    for (ago, set) in (0..150).rev().flat_map(|ago: i64| [1, 2, 3].map(|set| (ago, set))) {
        let (day, pounds) = (today - ago.weeks(), 300 - ago.max(15));
        csv +=
            &format!("{day} 07:00:00,A,Bench Press (Barbell),{set},{pounds},5,paused,day {ago}\n");
    }
    owner.send("POST /api/athletes/ann/history?unit=lb", csv).await.json(200);

    let bench = owner.get("/api/athletes/ann/history/exercises/bench").await;
    assert!(bench.text.len() < 2_000, "{}", bench.text);
    let bench = bench.json(200);
    assert_eq!(
        bench["sessions"][0],
        json!({"date": today, "sets": "3 × 5 at 285 lb", "notes": "paused"})
    );
    assert_eq!(bench["stalled"]["since"], json!(today - 15.weeks()));
    assert_eq!(bench["trend"]["direction"], "level");
    assert!(
        owner.get("/athletes/ann/exercises/bench").await.text.contains("No gain in 15 sessions")
    );
    let summary = async |ago: i64| {
        let path = format!("/api/athletes/ann/history/summary?as_of={}", today - ago.weeks());
        owner.get(&path).await.json(200)["stalled"].take()
    };
    assert_eq!([summary(0).await, summary(12).await], [json!([bench["stalled"]]), json!([])]);

    let goal = json!({"exercise": "bench", "weight": 315, "reps": 5, "by": today + 10.weeks()});
    let set = owner.send("POST /api/athletes/ann/goals", goal).await.json(201);
    assert_eq!(
        json!([set["status"], set["now"], set["needed_per_week"]]),
        json!(["behind", 285, 3])
    );
    assert_eq!(owner.get("/api/athletes/ann/briefing").await.json(200)["goals"], json!([set]));

    let day = today - 100.weeks();
    let old = owner.get(&format!("/api/athletes/ann/workouts?from={day}&to={day}")).await.json(200);
    let [log] = &old["unplanned"].as_array().unwrap()[..] else { panic!("{old}") };
    assert_eq!([&log["notes"], &log["exercises"][0]["notes"]], ["day 100", "paused"]);
}

#[tokio::test]
async fn a_heart_rate_is_bounded_stored_corrected_and_exported() {
    let site = Site::new().await;
    let owner = Gym::new(&site, "alpha").await.staff.owner;
    let log = async |rate: u32| {
        let run = json!({"exercise_id": "running", "distance_m": 5000, "seconds": 1650, "heart_rate": rate});
        owner.send("POST /api/athletes/ann/logs", json!({"sets": [run]})).await
    };
    assert_eq!([log(24).await.status, log(251).await.status], [400; 2]);
    log(148).await.json(200);
    let briefing = owner.get("/api/athletes/ann/briefing").await.json(200);
    let set = format!(
        "PATCH /api/athletes/ann/sets/{}",
        briefing["recent"][0]["exercises"][0]["set_ids"][0]
    );
    assert_eq!(owner.send(&set, json!({"set": {"heart_rate": 300}})).await.status, 400);
    owner.send(&set, json!({"set": {"seconds": 1500}})).await.json(200);

    let csv = owner.get("/api/athletes/ann/history").await.text;
    owner.send("POST /api/athletes/bob/history", csv).await.json(200);
    let run = owner.get("/api/athletes/bob/history/exercises/running").await.json(200);
    assert_eq!(
        json!([run["sessions"][0]["pace"], run["sessions"][0]["heart_rate"]]),
        json!(["5:00 /km", 148])
    );
    assert_eq!(run["endurance"]["weekly_distance"], json!([0, 0, 0, 0, 5]));
}
