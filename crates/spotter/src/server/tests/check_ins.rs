//! What a check-in raises: who is told, who may tick it, and where it must never be seen.

use std::io::Write;
use std::sync::{Arc, Mutex};

use jiff::ToSpan;
use serde_json::{Value, json};

use super::live_class::{Gym, items};

const CALL: &str = "Call emergency services now";

async fn said(gym: &Gym) -> Value {
    gym.get("/roster/ana/check-in").await["check_in"].take()
}

/// The address of her own pages.
async fn link(gym: &Gym) -> String {
    let link = gym.post("/roster/ana/link", json!({})).await.json(201);
    format!("/me/{}", link["secret"].as_str().unwrap())
}

#[tokio::test(flavor = "multi_thread")]
async fn urgent_advice_is_on_her_phone_at_once_and_before_the_coach() {
    let gym = Gym::planned(json!({})).await;
    let (phone, home) = (gym.site.nobody(), link(&gym).await);
    let form = format!("{home}/check-in");
    assert!(phone.get(&form).await.text.contains("Anything new with your health?"));
    phone.submit(&form, "health=no&words=chest+day+please").await;
    assert!(!phone.get(&home).await.text.contains(CALL));
    assert_eq!(said(&gym).await["words"], json!(["chest day please"]));

    // A slip elsewhere in the form doesn't hold it up.
    let answer = phone.submit(&form, "health=chest+pain&_request=zorblat").await;
    assert!(answer.status == 400 && answer.text.contains(CALL), "{}", answer.text);
    assert!(phone.get(&home).await.text.contains(CALL));
    assert!(gym.page("").await.contains("Find ana now") && gym.page("/plan").await.contains(CALL));

    let later = gym.check_in("ana", json!({"words": "calf is hot and swollen"})).await;
    assert_eq!(later["check_in"]["urgent"]["level"], "emergency");
}

#[tokio::test(flavor = "multi_thread")]
async fn no_cap_on_messages_holds_back_urgent_advice() {
    let gym = Gym::with(json!({})).await;
    for count in 0..20 {
        gym.check_in("ana", json!({"words": format!("there in {count}")})).await;
    }
    let refused = gym.post("/roster/ana/check-in", json!({"words": "more glutes"})).await;
    assert_eq!(refused.code(400), "over_limit");
    let urgent = gym.check_in("ana", json!({"words": "I fainted"})).await;
    assert_eq!(urgent["check_in"]["urgent"]["level"], "emergency");
    gym.check_in("ana", json!({"avoid_joints": ["knees"]})).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn only_staff_tick_and_a_new_message_leaves_open_only_what_is_new() {
    let gym = Gym::planned(json!({})).await;
    let first = json!({"health": "new tablets", "words": "more glutes unless zorblat"});
    let before = gym.check_in("ana", first.clone()).await["check_in"].take();
    assert_eq!(before["unread"], json!(["more glutes unless zorblat"]));
    assert!(gym.page("").await.contains("2 to tick"));
    assert!(gym.page("/plan").await.contains("ticked all that ana said"));

    let both = json!({"items": [before["questions"][0], before["unread"][0]]});
    gym.client("ana")
        .await
        .send(&gym.line("POST", "/roster/ana/ticks"), both.clone())
        .await
        .code(403);
    let stray = json!({"items": [before["unread"][0], "never said"]});
    assert_eq!(gym.post("/roster/ana/ticks", stray).await.code(400), "invalid_value");
    assert_eq!(said(&gym).await["ticked"], json!([]));
    for _ in 0..2 {
        let ticked = gym.post("/roster/ana/ticks", both.clone()).await.json(200);
        assert_eq!(ticked["check_in"]["ticked"], both["items"]);
    }
    gym.check_in("ana", first).await;
    assert!(!gym.page("").await.contains(" to tick"));
    let plan = gym.page("/plan").await;
    assert!(plan.contains("new tablets") && !plan.contains("Start anyway"));
    gym.cue("next").await;
    assert!(!gym.page("/plan").await.contains("new tablets"));

    gym.check_in("ana", json!({"words": "also on warfarin"})).await;
    assert!(gym.page("").await.contains("1 to tick"));
    let plan = gym.page("/plan").await;
    assert!(plan.contains("warfarin") && !plan.contains("new tablets"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_named_condition_is_a_limit_only_once_a_coach_confirms_it_with_its_date() {
    let gym = Gym::with(json!({})).await;
    gym.check_in("ana", json!({"health": "I'm pregnant, and I have hypertension"})).await;
    let limits = async || gym.owner.get("/api/athletes/ana").await.json(200)["limits"].take();
    let offers = async || gym.page("").await.matches("Add as a limit").count();
    assert_eq!((limits().await, offers().await), (json!([]), 2));
    assert!(gym.page("/roster/ana/condition?condition=pregnancy").await.contains("Due date"));

    let at = |rest| format!("/classes/{}/roster/ana/{rest}", gym.id);
    assert_eq!(gym.owner.submit(&at("condition"), "condition=pregnancy").await.status, 400);
    let due = gym.site.operator.today().saturating_add(20.weeks());
    let confirmed = format!("condition=pregnancy&due={due}");
    assert_eq!(gym.client("ben").await.submit(&at("condition"), &confirmed).await.status, 404);
    for _ in 0..2 {
        assert_eq!(gym.owner.submit(&at("condition"), &confirmed).await.status, 303);
    }
    assert_eq!(gym.owner.submit(&at("ticks"), "items[]=hypertension").await.status, 303);
    let limits = limits().await;
    let [limit] = items(&limits) else { panic!("{limits}") };
    assert_eq!([&limit["condition"], &limit["source"]], ["pregnancy", "coach"]);
    assert_eq!((&limit["due"], offers().await), (&json!(due), 0));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_form_takes_a_severity_and_a_side_and_only_staff_soften_them() {
    let gym = Gym::with(json!({})).await;
    let (phone, form) = (gym.site.nobody(), format!("{}/check-in", link(&gym).await));
    let sore = async || {
        let each = |it: &Value| {
            ["joint", "severity", "side"].map(|key| it[key].as_str().unwrap_or("both")).join(" ")
        };
        items(&said(&gym).await["limits"]).iter().map(each).collect::<Vec<_>>()
    };
    let ticked = "avoid_joints[]=knees&avoid_joints[]=shoulders&_severity.wrists=light";
    phone.submit(&form, &format!("{ticked}&_severity.shoulders=light&_side.shoulders=left")).await;
    assert_eq!(sore().await, ["knees avoid both", "shoulders light left"]);
    let lobby = gym.page("").await;
    assert!(lobby.contains("Sore knees") && lobby.contains("Go light on left shoulder"));

    let was = "_was.knees=avoid+both&_was.shoulders=light+left&_side.shoulders=left";
    phone.submit(&form, &format!("{was}&_severity.shoulders=light")).await;
    assert_eq!(sore().await.len(), 2);
    let softer = format!("{ticked}&{was}&_severity.shoulders=light&_severity.knees=light");
    phone.submit(&form, &softer).await;
    assert_eq!(said(&gym).await["avoid_joints"], json!(["knees"]));
    gym.owner.submit(&format!("/classes/{}/roster/ana/check-in", gym.id), &softer).await;
    assert_eq!(sore().await, ["shoulders light left", "knees light both"]);
}

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl Write for Log {
    fn write(&mut self, line: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(line)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// `page` without the elements that a printer leaves out.
fn as_printed(page: &str) -> String {
    let (mut printed, mut hidden) = (String::new(), None::<(&str, usize)>);
    for part in page.split('<') {
        let tag = part.split('>').next().unwrap_or_default();
        let name = tag.split(' ').next().unwrap_or_default();
        hidden = match hidden {
            None if tag.contains("no-print") => Some((name, 1)),
            Some((open, depth)) if name == open => Some((open, depth + 1)),
            Some((open, depth)) if name.strip_prefix('/') == Some(open) => {
                (depth > 1).then_some((open, depth - 1))
            }
            same => same,
        };
        printed.extend(hidden.is_none().then_some(part));
    }
    printed
}

#[tokio::test(flavor = "multi_thread")]
async fn what_she_said_of_her_health_is_on_no_shared_screen_on_no_paper_and_in_no_log() {
    let log = Log::default();
    let writer = log.clone();
    // For every thread, since operations run on their own. Other tests' lines do no harm.
    tracing_subscriber::fmt().with_writer(move || writer.clone()).init();
    let gym = Gym::planned(json!({})).await;
    let (ben, home) = (gym.client("ben").await, link(&gym).await);
    gym.check_in("ben", json!({})).await;
    let form = "health=osteoporosis+and+I+fainted&words=more+glutes+unless+zorblat";
    gym.site.nobody().submit(&format!("{home}/check-in"), form).await;

    let class = format!("/classes/{}", gym.id);
    let own =
        [gym.page("").await, gym.page("/plan").await, gym.site.nobody().get(&home).await.text];
    let mut seen = Vec::from(own.each_ref().map(|page| as_printed(page)));
    let ticks = json!({"items": said(&gym).await["questions"]});
    gym.post("/roster/ana/ticks", ticks).await.json(200);
    gym.owner.submit(&format!("{class}/roster/ana/condition"), "condition=osteoporosis").await;
    seen.extend([gym.page("/floor").await, gym.get("/floor").await.to_string()]);
    for rest in [
        "",
        "/plan",
        "/roster/ben",
        "/roster/ben/check-in",
        "/roster/ben/workout",
        "/roster/ana/check-in",
    ] {
        seen.push(ben.get(&format!("{class}{rest}")).await.text);
        seen.push(ben.get(&format!("/api{class}{rest}")).await.text);
    }
    seen.push(gym.owner.get("/api/audit").await.json(200).to_string());
    seen.push(String::from_utf8_lossy(&log.0.lock().unwrap()).into_owned());
    assert!(seen[seen.len() - 1].contains("/ticks") && seen[1].contains("Round 1"));
    for word in ["osteo", "fainted", "zorblat", "emergency"] {
        assert!(own.iter().all(|page| page.contains(word)), "{word}");
        assert_eq!(seen.iter().position(|it| it.to_lowercase().contains(word)), None, "{word}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn starting_a_class_asks_first_while_a_named_condition_is_unanswered() {
    let gym = Gym::planned(json!({})).await;
    let said = gym.check_in("ben", json!({"health": "I have high blood pressure"})).await;
    gym.post("/roster/ben/ticks", json!({"items": said["check_in"]["questions"]})).await.json(200);
    assert!(gym.page("").await.contains("1 to tick"));
    assert!(gym.page("/plan").await.contains("ticked all that ben said"));
    gym.post("/roster/ben/ticks", json!({"items": said["check_in"]["conditions"]})).await.json(200);
    assert!(!gym.page("/plan").await.contains("Start anyway"));
}

#[tokio::test(flavor = "multi_thread")]
async fn an_assistant_drops_no_check_in_that_has_something_to_tick() {
    let gym = Gym::planned(json!({})).await;
    let token = gym.owner.send("POST /api/tokens", json!({"name": "a", "assistant": true})).await;
    let assistant = gym.site.bearer(token.json(201)["token"].as_str().unwrap());
    gym.post("/roster", json!({"athletes": ["cat"]})).await.json(200);
    gym.check_in("cat", json!({"words": "I fainted"})).await;
    let undo = json!({"version": gym.get("").await["version"]});
    assert_eq!(assistant.send(&gym.line("POST", "/plan/undo"), undo).await.code(403), "forbidden");
    for rest in ["/roster/cat", ""] {
        assert_eq!(assistant.send(&gym.line("DELETE", rest), "").await.code(403), "forbidden");
    }

    gym.check_in("ben", json!({"intensity": "low"})).await;
    assistant.send(&gym.line("DELETE", "/roster/ben"), "").await.json(200);
    gym.owner.send(&gym.line("DELETE", "/roster/cat"), "").await.json(200);
}
