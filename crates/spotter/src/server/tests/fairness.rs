//! No business, write or plan keeps another waiting, and abandoned work stops.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};
use spotter_core::ids::BusinessId;
use spotter_ops::{Database, Lane, Turn};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::live_class::{Gym, three_rounds};
use super::site::Site;
use crate::server::Listener;

const PLAN: &str = "POST /api/training-session/generate-group-workout";

/// The first that a site makes, which is a [`Gym`]'s.
fn business() -> BusinessId {
    Database::first_business()
}

async fn until(is_so: impl Fn() -> bool) {
    while !is_so() {
        tokio::time::sleep(Duration::from_millis(2)).await;
    }
}

/// All that one business can have.
fn every_turn(site: &Site, lane: Lane) -> Vec<Turn> {
    let next =
        || futures_util::FutureExt::now_or_never(site.server.queue().gate(lane).enter(&business()));
    std::iter::from_fn(next).collect()
}

fn one_client() -> Value {
    let client = json!({"name": "Zoe", "strength_capacity": "low", "skill_capacity": "low"});
    json!({"clients": [client], "template": three_rounds()["template"]})
}

#[tokio::test(flavor = "multi_thread")]
async fn reads_are_answered_while_writes_wait_for_the_lock() {
    let gym = Gym::planned(three_rounds()).await;
    let exercise = gym.picks("ana").await[0][0].clone();
    let lock = gym.site.operator.database().write(&business()).await.unwrap();
    let queue = gym.site.server.queue();
    let saves = every_turn(&gym.site, Lane::Writing).len() + 1;
    let saving = join_all((0..saves).map(|_| gym.log("ana", &exercise, 5)));
    let reading = async {
        until(|| queue.gate(Lane::Writing).waiting(&business()) == 1).await;
        gym.page("/floor").await;
        gym.page("/plan").await;
        gym.phone("ben").await;
        assert_eq!(queue.gate(Lane::Writing).length(), saves);
        drop(lock);
    };
    tokio::join!(saving, reading);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_business_that_plans_on_every_core_holds_up_only_its_own_plans() {
    let gym = Gym::planned(three_rounds()).await;
    let (other, exercise) =
        (gym.site.business("Other").await, gym.picks("ana").await[0][0].clone());
    let (turns, planning) =
        (every_turn(&gym.site, Lane::Planning), gym.site.server.queue().gate(Lane::Planning));
    let meanwhile = async {
        until(|| planning.waiting(&business()) == 1).await;
        other.send(PLAN, one_client()).await.json(200);
        gym.page("/floor").await;
        gym.log("ana", &exercise, 5).await;
        assert_eq!(planning.waiting(&business()), 1);
        drop(turns);
    };
    tokio::join!(gym.owner.send(PLAN, one_client()), meanwhile).0.json(200);
}

/// On PostgreSQL a request waits only seconds for a connection, so this would time the machine.
#[tokio::test(flavor = "multi_thread")]
async fn a_burst_of_check_ins_is_not_refused() {
    if std::env::var("SPOTTER_TEST_POSTGRES").is_ok_and(|url| !url.is_empty()) {
        return;
    }
    let gym = Gym::with(three_rounds()).await;
    let check_in = |at: usize| gym.check_in(["ana", "ben"][at % 2], json!({"intensity": "low"}));
    join_all((0..600).map(check_in)).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_plan_whose_caller_hangs_up_stores_nothing() {
    let gym = Gym::with(three_rounds()).await;
    let planning = gym.site.server.queue().gate(Lane::Planning);
    // However quick the plan is, it can't be stored before the caller has gone.
    let lock = gym.site.operator.database().write(&business()).await.unwrap();
    tokio::select! {
        biased;
        answer = gym.post("/plan", json!({})) => panic!("{answer:?}"),
        () = until(|| planning.length() == 1) => drop(lock),
    }
    until(|| planning.length() == 0).await;
    assert_eq!(gym.owner.send(&gym.line("GET", "/plan"), "").await.code(422), "no_plan");
}

#[tokio::test(flavor = "multi_thread")]
async fn with_few_files_streams_are_shed_and_probes_answered() {
    let gym = Gym::with(three_rounds()).await;
    let token = gym.owner.send("POST /api/tokens", json!({"name": "screens"})).await.json(201);
    let mut listener = Listener::bind("127.0.0.1:0").await.unwrap();
    listener.open_files = 84;
    let address = listener.url().replace("http://", "");
    tokio::spawn(listener.serve(gym.site.server.clone(), std::future::pending()));
    let get = async |path: &str| {
        let token = token["token"].as_str().unwrap();
        let request = format!(
            "GET {path} HTTP/1.1\r\nhost: {address}\r\nauthorization: Bearer {token}\r\n\r\n"
        );
        let (mut connection, mut line) = (TcpStream::connect(&address).await.unwrap(), [0; 12]);
        connection.write_all(request.as_bytes()).await.unwrap();
        connection.read_exact(&mut line).await.unwrap();
        (String::from_utf8_lossy(&line[9..]).into_owned(), connection)
    };
    let mut streams = Vec::new();
    for _ in 0..30 {
        streams.push(get(&format!("/api/classes/{}/events", gym.id)).await);
    }
    let count = |wanted: &str| streams.iter().filter(|(status, _)| status == wanted).count();
    assert!((14..=15).contains(&count("200")) && count("200") + count("503") == 30);
    let _silent = join_all((0..8).map(|_| TcpStream::connect(&address))).await;
    assert_eq!(get("/healthz").await.0, "200");
}
