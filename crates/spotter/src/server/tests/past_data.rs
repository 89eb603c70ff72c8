//! With ten times the past, no page asks more than twice as much of the database.

use std::collections::{BTreeSet, VecDeque};

use serde_json::json;
use spotter_ops::testing::{self, Work};
use spotter_ops::{Context, Database, demo};

use super::site::{Site, Visitor};

const MONTHS_A_YEAR: usize = 13;
/// Those who came once and left, in the nine years that are added.
const MORE_NAMES: u64 = 15 * 9 * MONTHS_A_YEAR as u64;
/// Counting names, or searching inside them, takes up to this many steps for each.
const STEPS_A_NAME: u64 = 15;

const EXPORT: &str = "/api/athletes/ana/history";

async fn add_past(database: &Database, first_year: usize, years: usize) {
    let (first, months) = (first_year * MONTHS_A_YEAR, years * MONTHS_A_YEAR);
    let size = format!("SELECT {first} AS first_month, {months} AS months, 1 AS groups");
    let script = include_str!("../../../tests/data/older.sql");
    testing::run_script(database, format!("CREATE TEMP TABLE size AS {size}; {script}")).await;
}

/// Pages of one kind differ only in ids. Any part of a path that is not among `words` is one.
fn kind(address: &str, words: &BTreeSet<&str>) -> Vec<String> {
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let part = |part: &str| {
        let sort_of_log =
            ["class-", "import-", "care-"].into_iter().find(|it| part.starts_with(it));
        if words.contains(part) { part } else { sort_of_log.unwrap_or("*") }.to_owned()
    };
    let keys = query.split('&').map(|pair| pair.split('=').next().unwrap_or_default().to_owned());
    path.split('/').map(part).chain(keys).collect()
}

fn links(address: &str, page: &str) -> Vec<String> {
    let path = address.split('?').next().unwrap_or_default();
    let link = |tag: &str| {
        let href = tag.split('>').next()?.split(r#"href=""#).nth(1)?.split(['"', '#']).next()?;
        let start = if href.starts_with('?') { path } else { "" };
        Some(format!("{start}{}", href.replace("&amp;", "&"))).filter(|it| it.starts_with('/'))
    };
    page.split("<a ").skip(1).filter_map(link).collect()
}

/// They say that they go through all of one person's workouts.
fn is_of_whole_history(address: &str) -> bool {
    address.contains("_all_time")
        || address.contains("doubted=true")
        || [EXPORT, "/api/athletes/ana/export"].contains(&address)
}

struct Cost {
    rows: u64,
    steps: u64,
    /// Those of the statements that count or search names, which `steps` leaves out.
    name_steps: u64,
    /// Those that check a record against earlier years, which it leaves out too.
    record_steps: u64,
    /// The statement that took the most steps.
    dearest: String,
}

/// The page's text and cost, if it is shown.
async fn open(database: &Database, visitor: &Visitor, address: &str) -> Option<(String, Cost)> {
    let (answer, work) = database.work_of(visitor.get(address)).await.unwrap();
    assert!(answer.status < 500, "{address}: {answer:?}");
    let (names, rest): (Vec<&Work>, Vec<&Work>) = work.iter().partition(|it| {
        it.sql.starts_with("SELECT COUNT(*) FROM athletes") || it.sql.contains("name_key LIKE")
    });
    let (records, rest): (Vec<&Work>, Vec<&Work>) =
        rest.into_iter().partition(|it| it.sql.starts_with("WITH lifts"));
    let cost = Cost {
        record_steps: records.iter().map(|it| it.steps).sum(),
        rows: work.iter().map(|it| it.rows).sum(),
        steps: rest.iter().map(|it| it.steps).sum(),
        name_steps: names.iter().map(|it| it.steps).sum(),
        dearest: rest.iter().max_by_key(|it| it.steps).map(|it| it.sql.clone()).unwrap_or_default(),
    };
    (answer.status == 200).then_some((answer.text, cost))
}

/// Steps are SQLite's, so this runs on no other engine.
#[tokio::test(flavor = "multi_thread")]
async fn no_page_reads_more_than_twice_as_much_with_ten_times_the_past() {
    if std::env::var("SPOTTER_TEST_POSTGRES").is_ok_and(|url| !url.is_empty()) {
        return;
    }
    let database = Database::throwaway().unwrap();
    let operator = Context::new(database.clone(), None);
    let seats = demo::seed(&operator).await.unwrap();
    let site = Site::on(operator);
    let mut staff = Vec::new();
    for seat in &seats {
        let session = site.server.reception().start_session(&seat.business, &seat.account).await;
        let cookie = format!("{}={}", crate::server::cookie::NAME, session.unwrap().secret);
        staff.push(site.nobody().with("cookie", &cookie).with("sec-fetch-site", "same-origin"));
    }
    let (owner, clinician) = (&staff[0], &staff[1]);
    let ana = site.member(owner, json!({"name": "Ana", "role": "client", "athlete": "ana"})).await;
    let classes = owner.get("/api/classes?limit=2").await.json(200);
    let classes = [0, 1].map(|at| classes["classes"][at]["session_id"].as_str().unwrap());
    add_past(&database, 0, 1).await;

    let mut routes = site.paths();
    routes.retain(|it| !["/api/", "/assets/", "/metrics"].iter().any(|not| it.starts_with(not)));
    // A stream is no page, and the watcher that it starts would add to another page's count.
    routes.retain(|it| !it.ends_with("/events"));
    let mut words: BTreeSet<_> = routes.iter().flat_map(|it| it.split('/')).collect();
    words.extend(classes);
    let filled = |athlete: &str, is_in_clinic: bool| -> Vec<String> {
        let own = routes.iter().filter(|it| it.starts_with("/clinic") == is_in_clinic);
        let own = own.flat_map(|it| classes.map(|class| it.replace("{session_id}", class)));
        own.map(|it| it.replace("{athlete}", athlete)).filter(|it| !it.contains('{')).collect()
    };
    let searches = ["/athletes?query=silva", "/settings/audit?athlete=ben"].map(str::to_owned);
    let (mut seen, mut pages) = (BTreeSet::new(), Vec::new());
    for (visitor, starts) in [
        (owner, [filled("ana", false), searches.into()].concat()),
        (clinician, filled("mei", true)),
        (&ana, vec!["/?member".to_owned()]),
    ] {
        let mut waiting = VecDeque::from(starts);
        while let Some(address) = waiting.pop_front() {
            if !is_of_whole_history(&address)
                && seen.insert(kind(&address, &words))
                && let Some((text, cost)) = open(&database, visitor, &address).await
            {
                waiting.extend(links(&address, &text));
                pages.push((visitor, address, cost));
            }
        }
    }
    for wanted in ["/settings/reports", "/add", "/clinic/mei", "/log/class-", "/ana/exercises/"] {
        assert!(pages.iter().any(|(_, address, _)| address.contains(wanted)), "{wanted}");
    }

    add_past(&database, 1, 10).await;
    // Ana alone has a record, and checking it may take as much as reading all her sets.
    let all_her_sets = open(&database, owner, EXPORT).await.unwrap().1.steps;
    let mut grown = Vec::new();
    for (visitor, address, before) in pages {
        let (_, after) = open(&database, visitor, &address).await.expect(&address);
        if after.rows > 2 * before.rows
            || after.steps > 2 * before.steps
            || after.record_steps > 2 * before.record_steps + all_her_sets
            || after.name_steps > before.name_steps + STEPS_A_NAME * MORE_NAMES
        {
            let [from, to] = [&before, &after].map(|it| (it.rows, it.steps, it.name_steps));
            grown.push(format!("{address}: from {from:?} to {to:?}, most in {}", after.dearest));
        }
    }
    assert!(grown.is_empty(), "{}", grown.join("\n\n"));

    // What the pages leave out can still be reached.
    let workouts = async |query: &str| {
        let page = owner.get(&format!("/athletes/dev{query}")).await.text;
        let figure = page.split("</b><small>Workouts").next().unwrap().rsplit('>').next();
        (figure.unwrap().parse::<usize>().unwrap(), page.contains("Show all time"))
    };
    assert_eq!(workouts("?_all_time=true").await, (8 * 10 * MONTHS_A_YEAR, false));
    assert!(matches!(workouts("").await, (104..=106, true)));
    let search = "athletes[]=finn&_people=Member+12914&_do=find";
    let found = owner.submit("/programmes/give", search).await.text;
    assert!(
        found.contains(r#"value="former_129_14""#) && found.contains(r#"value="finn" checked"#)
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn names_are_found_by_any_part_in_any_case_and_no_sign_is_a_wildcard() {
    let site = Site::new().await;
    let owner = site.business("Gym").await;
    for (id, name) in [("MB_7", "José Álvarez"), ("mbx7", "Okafor, Tom"), ("3", "陳美玲")] {
        owner.send("POST /api/athletes", json!({"id": id, "name": name})).await.json(201);
    }
    for (query, ids) in [
        ("", vec!["MB_7", "mbx7", "3"]),
        ("VAREZ+jose", vec!["MB_7"]),
        ("Okafor,+Tom", vec!["mbx7"]),
        ("mb_7", vec!["MB_7"]),
        ("m%257", vec![]),
        ("%E7%BE%8E", vec!["3"]),
        ("tom%00", vec!["mbx7"]),
    ] {
        let found = owner.get(&format!("/api/search/athletes?query={query}")).await.json(200);
        let listed =
            Vec::from_iter(found["athletes"].as_array().unwrap().iter().map(|it| &it["id"]));
        assert_eq!((json!(listed), &found["total"]), (json!(ids), &json!(ids.len())), "{query}");
    }
}
