//! Classes that repeat, and planning a week of them.

use std::sync::Arc;

use serde_json::{Value, json};
use spotter_ops::{Clock, Context, testing};

use super::browser_form::BrowserForm;
use super::site::{Site, Visitor};

/// A gym on Friday 1 January 2027, with three athletes.
pub struct Studio {
    pub site: Site,
    pub owner: Visitor,
}

impl Studio {
    pub async fn new() -> Self {
        Self::with(Default::default()).await
    }

    pub async fn with(models: spotter_ops::model::Models) -> Self {
        let mut operator = Context::new(testing::database().await, None);
        operator.clock = Clock::Fixed("2027-01-01T09:00:00Z".parse().unwrap());
        operator.models = Arc::new(models);
        let site = Site::on(operator);
        let owner = site.business("Gym").await;
        for (id, name) in [("ana", "Ana Silva"), ("ben", "Ben Okafor"), ("cy", "Cyril Novak")] {
            owner.send("POST /api/athletes", json!({"id": id, "name": name})).await.json(201);
        }
        Self { site, owner }
    }

    /// Another copy of the server, at this `moment`.
    pub fn at(&self, moment: &str) -> Self {
        let mut operator = self.site.operator.clone();
        operator.clock = Clock::Fixed(moment.parse().unwrap());
        let site = Site::on(operator);
        Self { owner: site.receive(&self.owner), site }
    }

    /// `line` is a method and a path under `/api`.
    pub async fn call(&self, line: &str, body: Value) -> Value {
        let answer = self.owner.send(&line.replacen(' ', " /api", 1), body).await;
        assert!(answer.status < 300, "{line}: {answer:?}");
        answer.json(answer.status)
    }

    pub async fn get(&self, path: &str) -> Value {
        self.call(&format!("GET {path}"), json!({})).await
    }

    /// The path of a new class, under `/api` and in the app.
    pub async fn class(&self, fields: Value) -> String {
        path(&self.call("POST /classes", fields).await)
    }

    pub async fn member(&self, id: &str) -> Visitor {
        self.site.member(&self.owner, json!({"name": id, "role": "client", "athlete": id})).await
    }

    /// Ana and Ben, on Mondays at 18:30 from 4 January. Gives the first class's path and the dates'.
    async fn mondays(&self) -> (String, String) {
        let class = json!({
            "name": "Strength", "date": "2027-01-04", "time": "18:30", "roster": ["ana", "ben"],
            "template": "lower_body", "equipment": {"dumbbells": 4, "bench": 1}, "warmup": true,
        });
        let first = self.class(class).await;
        let series = &self.call(&format!("PUT {first}/repeat"), json!({})).await["series"];
        (first, format!("/series/{}/dates", series["series_id"].as_str().unwrap()))
    }

    async fn open(&self, dates: &str, number: u32) -> String {
        path(&self.call(&format!("POST {dates}/{number}"), json!({})).await)
    }

    async fn change(&self, class: &str, mut fields: Value) {
        fields["version"] = self.get(class).await["version"].take();
        self.call(&format!("PATCH {class}"), fields).await;
    }

    /// The day, time, state and head count of each entry in January.
    async fn january(&self) -> Vec<String> {
        let listed = self.get("/timetable?until=2027-01-31").await;
        let line = |it: &Value| {
            let [date, time, state] =
                ["date", "time", "state"].map(|key| it[key].as_str().unwrap());
            format!("{} {} {state} {}", &date[8..], &time[..5], it["clients"])
        };
        listed["entries"].as_array().unwrap().iter().map(line).collect()
    }
}

fn path(class: &Value) -> String {
    format!("/classes/{}", class["session_id"].as_str().unwrap())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_date_is_the_series_class_again_and_is_made_once() {
    let studio = Studio::new().await;
    let (first, dates) = studio.mondays().await;
    let coach = studio.get(&format!("{first}/repeat")).await["staff"][0].take();
    studio.call(&format!("PUT {first}/repeat"), json!({"coach": coach["id"]})).await;
    let expected =
        ["04 18:30 lobby 2", "11 18:30 unopened 2", "18 18:30 unopened 2", "25 18:30 unopened 2"];
    assert_eq!(studio.january().await, expected);

    let other_copy = studio.at("2027-01-01T09:00:01Z");
    let (one, other) = tokio::join!(studio.open(&dates, 2), other_copy.open(&dates, 2));
    assert_eq!(one, other);
    let (mut model, mut made) = (studio.get(&first).await, studio.get(&one).await);
    assert_eq!(made["date"], "2027-01-11");
    for own in ["session_id", "date", "join_code"] {
        assert_ne!(model[own].take(), made[own].take());
    }
    assert_eq!(model, made);
    assert_eq!(studio.get("/week?date=2027-01-17").await["entries"][0]["coach"], coach);
    assert_eq!(studio.january().await.len(), 4);
}

#[tokio::test]
async fn one_date_is_changed_or_cancelled_alone() {
    let studio = Studio::new().await;
    let (first, dates) = studio.mondays().await;
    studio
        .change(&studio.open(&dates, 2).await, json!({"date": "2027-01-19", "time": "07:00"}))
        .await;
    for _ in 0..2 {
        studio.call(&format!("DELETE {dates}/3"), json!({})).await;
    }
    studio.call(&format!("DELETE {first}"), json!({})).await;
    studio.call("POST /week/plan", json!({"date": "2027-01-18"})).await;
    let expected = [
        "04 18:30 cancelled 2",
        "18 18:30 cancelled 2",
        "19 07:00 planned 2",
        "25 18:30 unopened 2",
    ];
    assert_eq!(studio.january().await, expected);

    let third = format!("POST /api{dates}/3");
    assert_eq!(studio.owner.send(&third, "").await.code(422), "class_cancelled");
    let class = path(&studio.owner.send(&third, json!({"restore": true})).await.json(200));
    let version =
        studio.call(&format!("POST {class}/plan"), json!({})).await["class"]["version"].take();
    studio.call(&format!("POST {class}/run"), json!({"version": version, "cue": "next"})).await;
    assert_eq!(
        studio.owner.send(&format!("DELETE /api{dates}/3"), "").await.code(422),
        "class_started"
    );
    for number in [0, u32::MAX] {
        let answer = studio.owner.send(&format!("POST /api{dates}/{number}"), "").await;
        assert_eq!(answer.code(404), "unknown_series");
    }
}

#[tokio::test]
async fn a_change_reaches_later_dates_but_for_those_changed_alone() {
    let studio = Studio::new().await;
    let (first, dates) = studio.mondays().await;
    let (second, third) = (studio.open(&dates, 2).await, studio.open(&dates, 3).await);
    let fourth = studio.open(&dates, 4).await;
    studio.call(&format!("POST {third}/plan"), json!({})).await;
    studio.change(&fourth, json!({"time": "06:00"})).await;

    studio.change(&second, json!({"date": "2027-01-12", "time": "19:00"})).await;
    for _ in 0..2 {
        let changed =
            studio.call(&format!("PUT {second}/repeat"), json!({"regulars": ["ana", "cy"]})).await;
        assert_eq!(path(&changed["left_alone"][0]), fourth);
    }
    let expected =
        ["04 18:30 lobby 2", "12 19:00 lobby 3", "19 19:00 planned 2", "25 06:00 lobby 2"];
    assert_eq!(studio.january().await, expected);
    let plan = studio.get(&format!("{third}/plan")).await["plan"].take();
    let planned_for: Vec<_> =
        plan["clients"].as_array().unwrap().iter().map(|it| &it["user_id"]).collect();
    assert_eq!(planned_for, ["ana", "cy"]);
    assert_eq!(studio.get("/week?date=2027-02-01").await["entries"][0]["date"], "2027-02-02");

    // A change from an earlier date replaces the later one, and another template drops a plan.
    studio.change(&first, json!({"template": "upper_body"})).await;
    studio.call(&format!("PUT {first}/repeat"), json!({})).await;
    let third = studio.get(&third).await;
    assert_eq!(
        [&third["date"], &third["template"], &third["status"]],
        ["2027-01-18", "upper_body", "lobby"]
    );
}

#[tokio::test]
async fn a_series_ends_and_can_go_on_again() {
    let studio = Studio::new().await;
    let (first, dates) = studio.mondays().await;
    let (second, third) = (studio.open(&dates, 2).await, studio.open(&dates, 3).await);
    for _ in 0..2 {
        let ended = studio.call(&format!("DELETE {second}/repeat"), json!({})).await;
        assert_eq!(ended["series"]["until"], "2027-01-11");
    }
    assert_eq!(studio.january().await, ["04 18:30 lobby 2", "11 18:30 lobby 2"]);
    assert_eq!(studio.owner.get(&format!("/api{third}")).await.status, 404);

    studio.call(&format!("PUT {second}/repeat"), json!({"until": "2027-01-24"})).await;
    assert_eq!(studio.january().await[2..], ["18 18:30 unopened 2"]);
    for (wrong, status, code) in [
        (json!({"until": "2027-01-03"}), 400, "invalid_value"),
        (json!({"coach": "ana"}), 400, "unknown_account"),
        (json!({"regulars": ["nobody"]}), 404, "unknown_athlete"),
    ] {
        assert_eq!(
            studio.owner.send(&format!("PUT /api{first}/repeat"), wrong).await.code(status),
            code
        );
    }
    studio.call("DELETE /athletes/ben", json!({})).await;
    assert_eq!(
        studio.january().await,
        ["04 18:30 lobby 1", "11 18:30 lobby 1", "18 18:30 unopened 1"]
    );
}

#[tokio::test]
async fn a_regular_sees_next_weeks_class_and_checks_in_before_anybody_plans_it() {
    let studio = Studio::new().await;
    let (_, dates) = studio.mondays().await;
    let (ana, cy) = (studio.member("ana").await, studio.member("cy").await);
    let later = studio.at("2027-01-05T09:00:00Z");
    let (ana, cy, second) =
        (later.site.receive(&ana), later.site.receive(&cy), format!("{dates}/2"));
    for visitor in [&ana, &later.owner] {
        let page = visitor.get("/").await.text;
        assert!(page.contains("Monday 11 January") && page.contains(&second), "{page}");
    }
    assert!(!cy.get("/").await.text.contains("Strength"));
    assert_eq!(cy.submit(&second, "").await.status, 404);
    assert_eq!(ana.submit(&format!("{dates}/9"), "").await.status, 404);

    let opened = ana.submit(&second, "").await;
    let place = opened.headers["location"].to_str().unwrap();
    ana.send(&format!("POST /api{place}/check-in"), json!({"intensity": "low"})).await.json(200);
    assert_eq!(later.get("/week?date=2027-01-11").await["entries"][0]["checked_in"], 1);

    later.call(&format!("DELETE {dates}/3"), json!({})).await;
    assert!(ana.get("/").await.text.contains("Cancelled"));
    assert_eq!(ana.submit(&format!("{dates}/3"), "restore=true").await.status, 422);
}

/// Auckland's clocks go back on the morning of Sunday 4 April 2027.
#[tokio::test]
async fn the_week_and_the_hour_are_the_businesss_across_a_change_of_clocks() {
    let studio = Studio::new().await;
    studio.call("PUT /settings/time-zone", json!({"time_zone": "Pacific/Auckland"})).await;
    studio.mondays().await;
    for (moment, monday) in
        [("2027-04-04T11:59:00Z", "2027-03-29"), ("2027-04-04T12:00:00Z", "2027-04-05")]
    {
        assert_eq!(studio.at(moment).get("/week").await["monday"], monday);
    }
    let planned = studio.at("2027-04-04T12:00:00Z").call("POST /week/plan", json!({})).await;
    let entry = &planned["entries"][0];
    assert_eq!(
        [&entry["date"], &entry["time"], &entry["state"]],
        ["2027-04-05", "18:30:00", "planned"]
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn the_week_is_planned_in_date_order_and_only_where_there_is_no_plan() {
    let studio = Studio::new().await;
    studio.mondays().await;
    let on = async |date: &str, roster: Value| {
        studio.class(json!({"date": date, "roster": roster})).await
    };
    let (sunday, empty) =
        (on("2027-01-17", json!(["cy"])).await, on("2027-01-12", json!([])).await);
    let (wednesday, ready) =
        (on("2027-01-13", json!(["cy"])).await, on("2027-01-14", json!(["ana"])).await);
    let next_week = on("2027-01-18", json!(["cy"])).await;
    let version =
        studio.call(&format!("POST {ready}/plan"), json!({})).await["class"]["version"].take();

    let done = studio.call("POST /week/plan", json!({"date": "2027-01-15"})).await;
    let planned =
        done["planned"].as_array().unwrap().iter().map(|id| path(&json!({"session_id": id})));
    assert_eq!(Vec::from_iter(planned), [path(&done["entries"][0]), wednesday, sunday]);
    assert_eq!(
        (path(&done["failed"][0]), &done["failed"][0]["error"]["code"]),
        (empty, &json!("no_clients"))
    );
    assert_eq!(studio.get(&ready).await["version"], version);
    assert_eq!(studio.get(&next_week).await["status"], "lobby");

    // Two copies at once share the classes out, and a day that has gone is left.
    let (one, other) = (studio.at("2027-01-19T09:00:00Z"), studio.at("2027-01-19T09:00:01Z"));
    assert_eq!(one.call("POST /week/plan", json!({})).await["planned"], json!([]));
    let week = json!({"date": "2027-01-25"});
    let both = tokio::join!(
        one.call("POST /week/plan", week.clone()),
        other.call("POST /week/plan", week)
    );
    let count = |done: &Value, key: &str| done[key].as_array().unwrap().len();
    assert_eq!(["planned", "failed"].map(|key| count(&both.0, key) + count(&both.1, key)), [1, 0]);
    assert_eq!(count(&one.get("/week?date=2027-01-25").await, "entries"), 1);
}

#[tokio::test]
async fn the_app_repeats_a_class_and_plans_its_week() {
    let studio = Studio::new().await;
    let owner = &studio.owner;
    let class =
        json!({"name": "<b>Lift", "date": "2027-01-04", "time": "07:00", "roster": ["ana", "ben"]});
    let class = studio.class(class).await;
    let form = BrowserForm::with_field(&owner.get(&format!("{class}/repeat")).await, "until");
    for _ in 0..2 {
        assert_eq!(form.send(owner).await.status, 303);
    }
    assert!(owner.get(&class).await.text.contains("2 regulars"));
    studio.class(json!({"name": "Empty", "date": "2027-01-12", "time": "07:00"})).await;

    let form = BrowserForm::with_field(&owner.get("/week?date=2027-01-13").await, "date");
    let page = form.send(owner).await.text;
    assert!(page.contains("Planned 1 class.") && page.contains("&lt;b&gt;Lift"), "{page}");
    assert!(page.contains("was not planned. Nobody is in this class yet"), "{page}");
    assert_eq!(form.send(owner).await.text, page);
    assert!(!form.fill("_once", "another").send(owner).await.text.contains("Planned 1 class."));
    BrowserForm::with_field(&owner.get("/week?date=2027-01-18").await, "_date").send(owner).await;
    assert_eq!(
        studio.january().await[1..4],
        ["11 07:00 planned 2", "12 07:00 lobby 0", "18 07:00 cancelled 2"]
    );
    assert_eq!(owner.get("/week?date=9999-12-31").await.status, 400);
}
