//! Moving, resuming, dosing and ending a programme in the app.

use jiff::ToSpan;
use serde_json::{Value, json};

use super::browser_form::BrowserForm;
use super::gym::Gym;
use super::site::Site;

#[tokio::test]
async fn a_missed_session_is_moved_a_lapse_resumed_and_a_dose_and_a_last_day_set() {
    let site = Site::new().await;
    let (coach, today) = (Gym::new(&site, "alpha").await.staff.owner, site.operator.today());
    let lapsed = json!({"id": "lapsed", "strength_capacity": "low", "skill_capacity": "low"});
    coach.send("POST /api/athletes", lapsed).await.json(201);
    let start = async |weeks_ago: i32| {
        let phases = json!([{"type": "accumulation", "weeks": 3}]);
        let body = json!({"programme": {"start": today - weeks_ago.weeks(), "phases": phases}});
        let created = coach.send("POST /api/athletes/lapsed/programmes", body).await.json(201);
        created["programme"]["id"].as_str().unwrap().to_owned()
    };
    let read = async |id: &str| coach.get(&format!("/api/programmes/{id}")).await.json(200);
    let first_day = |programme: Value| {
        let mut week = programme["weeks"][0]["workouts"].as_array().unwrap().iter();
        week.find(|it| it["id"].as_str().unwrap().ends_with("w1d1")).unwrap()["date"].clone()
    };

    let ran_out = start(5).await;
    let page = coach.get("/athletes/lapsed/programme").await;
    assert!(page.text.contains("9 sessions missed"), "{page:?}");
    let resume = BrowserForm::with_field(&page, "resume.on").and("resume.on", &today.to_string());
    assert_eq!(resume.send(&coach).await.status, 303);
    assert_eq!(first_day(read(&ran_out).await), json!(today));

    let (id, tomorrow) = (start(1).await, today + 1.day());
    let page = coach.get("/athletes/lapsed/change").await;
    let shift = BrowserForm::with_field(&page, "move.from");
    assert_eq!(shift.get("move.from"), (today - 1.week()).to_string());
    assert!(page.text.contains(&format!(r#"name="move.to" value="{tomorrow}""#)));
    let moved = shift.and("move.to", &tomorrow.to_string()).send(&coach).await;
    assert!(moved.text.contains("Two days in a row now have"), "{moved:?}");
    assert_eq!(first_day(read(&id).await), json!(tomorrow));

    let dose = BrowserForm::with_field(&page, "dose.on").fill("dose.sets", "7");
    assert_eq!(dose.get("dose.on"), today.to_string());
    assert_eq!(dose.send(&coach).await.status, 303);
    assert_eq!(read(&id).await.to_string().matches(r#""count":7"#).count(), 1);

    let add = BrowserForm::with_field(&page, "add.on").fill("add.exercise", "dumbbell curl");
    assert_eq!(add.send(&coach).await.status, 303);
    let remove = BrowserForm::with_field(&page, "remove.on");
    assert_eq!(remove.send(&coach).await.status, 303);
    let programme = read(&id).await.to_string();
    let curls = programme.matches(r#""exercise_id":"dumbbell-curl""#).count();
    assert_eq!((curls, programme.contains(r#""count":7"#)), (1, false));

    let end = || BrowserForm::with_field(&page, "until");
    assert_eq!(end().send(&coach).await.status, 400);
    assert_eq!(end().fill("until", &tomorrow.to_string()).send(&coach).await.status, 303);
    let programme = read(&id).await;
    assert_eq!((&programme["end"], &programme["ended"]), (&json!(tomorrow), &Value::Null));
}

#[tokio::test]
async fn time_off_reaches_the_next_programme_and_two_workouts_on_a_day_are_told_of() {
    let site = Site::new().await;
    let (coach, today) = (Gym::new(&site, "alpha").await.staff.owner, site.operator.today());
    coach.send("POST /api/athletes", json!({"id": "twice"})).await.json(201);
    let start = async |day| {
        let body = json!({"programme": {"start": day}});
        let created = coach.send("POST /api/athletes/twice/programmes", body).await.json(201);
        created["programme"]["id"].as_str().unwrap().to_owned()
    };
    let (first, next) = (start(today).await, start(today + 1.week()).await);
    let end = async |days: i32| {
        let form = format!("programme_id={first}&until={}", today + days.days());
        coach.submit("/athletes/twice/change/last-day", &form).await
    };
    assert_eq!(end(6).await.status, 303);
    assert!(end(7).await.text.contains("also has Full body A"));

    let form = format!("programme_id={first}&pause.from={today}&pause.until={}", today + 8.days());
    coach.submit("/athletes/twice/change", &form).await;
    let moved = coach.get(&format!("/api/programmes/{next}")).await.json(200);
    assert_eq!(moved["weeks"][0]["workouts"][0]["date"], json!(today + 2.weeks()));
}
