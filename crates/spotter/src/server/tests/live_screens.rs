//! Which live screens are told of a change, and what waiting costs.

use std::time::Duration;

use axum::body::BodyDataStream;
use futures_util::StreamExt;
use jiff::{SignedDuration, Timestamp};
use serde_json::json;
use spotter_ops::{Clock, Context, Database, testing};
use tokio::time::{sleep, timeout};

use super::live_class::{Gym, three_laps};
use super::site::{Site, Visitor};

struct Stream {
    body: BodyDataStream,
    pulse: String,
}

impl Stream {
    async fn open(visitor: &Visitor, path: &str) -> Self {
        let response = visitor.open(&format!("GET {path}"), Vec::new()).await;
        assert_eq!(response.status(), 200, "{path}");
        let mut stream =
            Self { body: response.into_body().into_data_stream(), pulse: String::new() };
        assert!(stream.changes().await);
        stream
    }

    /// Waits for another pulse. False if the stream ends first. A mere repeat is a failure.
    async fn changes(&mut self) -> bool {
        let next = timeout(Duration::from_secs(60), self.body.next()).await.expect("an event");
        let Some(event) = next else { return false };
        let event = String::from_utf8(event.unwrap().into()).unwrap();
        let pulse = event.lines().find_map(|line| line.strip_prefix("data: ")).unwrap();
        assert_ne!(std::mem::replace(&mut self.pulse, pulse.to_owned()), pulse);
        true
    }
}

async fn events_of(gym: &Gym, athlete: &str) -> String {
    let link = gym.post(&format!("/roster/{athlete}/link"), json!({})).await.json(201);
    format!("/me/{}/events", link["secret"].as_str().unwrap())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_tap_changes_only_the_pulses_of_those_who_see_it() {
    let gym = Gym::planned(json!({})).await;
    let (nobody, tv) = (gym.site.nobody(), gym.site.screen(&gym.owner).await);
    let screens = [
        (&nobody, events_of(&gym, "ana").await),
        (&nobody, events_of(&gym, "ben").await),
        (&tv, "/tv/events".to_owned()),
        (&gym.owner, format!("/api/classes/{}/events", gym.id)),
    ];
    let mut streams = Vec::new();
    for (visitor, path) in &screens {
        streams.push(Stream::open(visitor, path).await);
    }
    let mut are_told = async |expected: [bool; 4], what: &str| {
        for ((stream, (visitor, path)), is_told) in streams.iter_mut().zip(&screens).zip(expected) {
            let now = Stream::open(visitor, path).await.pulse;
            assert_eq!(now != stream.pulse, is_told, "{what}: {path}");
            while stream.pulse != now {
                assert!(stream.changes().await);
            }
        }
    };
    gym.check_in("ana", json!({})).await;
    are_told([true, false, true, true], "a check-in").await;
    gym.cue("next").await;
    are_told([true; 4], "the start").await;
    let exercise = gym.picks("ben").await.remove(0).remove(0);
    let like = json!({"exercise": exercise, "rating": "like"});
    gym.owner.send(&gym.line("PUT", "/roster/ben/rating"), like).await.json(200);
    are_told([false, true, false, true], "a like").await;
    let sets = json!({"exercise": exercise, "sets": [{"reps": 8}]});
    gym.owner.send(&gym.line("PUT", "/roster/ben/sets"), sets).await.json(200);
    are_told([false, true, false, false], "a set").await;
    let dose = json!({"athlete": "ben", "block": "Round1", "exercise": exercise, "sets": 1});
    gym.edit("/plan/dose", dose).await.json(200);
    // The wall has the class's version, for its buttons.
    are_told([false, true, true, true], "a coach's edit").await;
    gym.cue("pause").await;
    are_told([true; 4], "a pause").await;
    gym.cue("next").await;
    are_told([true; 4], "the second round").await;
    let like = json!({"exercise": exercise, "rating": "neutral"});
    gym.owner.send(&gym.line("PUT", "/roster/ben/rating"), like).await.json(200);
    are_told([false, true, false, true], "the first tap after a finished round").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn what_is_revoked_is_told_nothing_more() {
    let gym = Gym::planned(json!({})).await;
    let token = gym.owner.send("POST /api/tokens", json!({"name": "brief"})).await.json(201);
    let holder = gym.site.bearer(token["token"].as_str().unwrap());
    let mut program = Stream::open(&holder, &format!("/api/classes/{}/events", gym.id)).await;
    let mut phone = Stream::open(&gym.site.nobody(), &events_of(&gym, "ana").await).await;
    let mut tv = Stream::open(&gym.site.screen(&gym.owner).await, "/tv/events").await;

    let screens = gym.owner.get("/api/screens").await.json(200);
    for (kind, id) in [("tokens", &token["id"]), ("screens", &screens["screens"][0]["id"])] {
        let line = format!("DELETE /api/{kind}/{}", id.as_str().unwrap());
        gym.owner.send(&line, "").await.json(200);
    }
    events_of(&gym, "ana").await;
    gym.cue("next").await;
    assert!(!program.changes().await && !phone.changes().await);
    assert!(tv.changes().await && tv.pulse == "unknown");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_change_by_another_process_is_heard_and_waiting_reads_nothing_for_each_screen() {
    let folder = tempfile::tempdir().unwrap();
    let address = testing::address(folder.path()).await;
    let [one, other] =
        [(); 2].map(|()| Site::on(Context::new(Database::at(&address).unwrap(), None)));
    let owner = one.business("Gym").await;
    owner.send("POST /api/athletes", json!({"id": "ana"})).await.json(201);
    let class = owner.send("POST /api/classes", json!({"roster": ["ana"]})).await.json(201);
    let path = format!("/api/classes/{}", class["session_id"].as_str().unwrap());
    let mut streams = Vec::new();
    for _ in 0..30 {
        streams.push(Stream::open(&other.receive(&owner), &format!("{path}/events")).await);
    }
    owner.send(&format!("POST {path}/roster/ana/check-in"), json!({})).await.json(200);
    for stream in &mut streams {
        assert!(stream.changes().await);
    }

    // Each may have one look left to take, for a ring that was on its way.
    let (database, mut counts) = (other.operator.database(), Vec::new());
    while counts.len() < 5 && counts.last().is_none_or(|&count| count >= 30) {
        let before = database.queries_run();
        let waiting = futures_util::future::join_all(streams.iter_mut().map(|it| it.body.next()));
        tokio::select! { _ = waiting => {}, () = sleep(Duration::from_millis(600)) => {} }
        counts.push(database.queries_run() - before);
    }
    assert!(counts.last() < Some(&30), "{counts:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_lap_that_runs_out_is_told_with_nothing_written() {
    let gym = Gym::planned(three_laps()).await;
    let (events, tv) = (events_of(&gym, "ana").await, gym.site.screen(&gym.owner).await);
    // The lead-in and the first lap take 230 s.
    let mut operator = gym.site.operator.clone();
    operator.clock = Clock::Fixed(Timestamp::now() - SignedDuration::from_secs(228));
    let site = Site::on(operator);
    Gym { owner: site.receive(&gym.owner), site, id: gym.id.clone() }.cue("next").await;

    let mut streams =
        [Stream::open(&gym.site.nobody(), &events).await, Stream::open(&tv, "/tv/events").await];
    // On a slow machine the lap may be over already.
    if gym.get("").await["round"] == 1 {
        for stream in &mut streams {
            assert!(stream.changes().await);
        }
    }
    assert_eq!(gym.get("").await["round"], 2);
}
