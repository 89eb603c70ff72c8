//! A member's home page, the logging screen, and the sets that a phone delivers.

use jiff::civil::Date;
use jiff::{SignedDuration, ToSpan};
use serde_json::{Value, json};

use super::live_class::{Gym, items, three_rounds};
use super::site::{Answer, Visitor};

const SQUAT: &str = "barbell-back-squat";
const FIVE_AT_80: &str =
    "_do=add&exercise_id=barbell-back-squat&set.weight=80&set.unit=kg&set.reps=5";

/// Ana, signed in, with 3 × 5 squats at 80 kg today and each week after.
struct Phone {
    gym: Gym,
    ana: Visitor,
    today: Date,
    /// The id of today's session.
    id: String,
}

impl Phone {
    async fn new() -> Self {
        let gym = Gym::planned(three_rounds()).await;
        let (ana, today) = (gym.client("ana").await, gym.site.operator.today());
        let slot = json!({"exercise_id": SQUAT, "sets": 3, "reps": 5, "start_load": 80});
        let programme = json!({
            "name": "Squats", "unit": "kg", "start": today, "weekdays": [today.strftime("%a").to_string()],
            "phases": [{"type": "accumulation", "weeks": 4}],
            "days": [{"name": "Leg <day>", "slots": [slot]}],
        });
        let start = json!({"programme": programme});
        gym.owner.send("POST /api/athletes/ana/programmes", start).await.json(201);
        let agenda = ana.get("/api/athletes/ana/today").await.json(200);
        Self { gym, ana, today, id: agenda["today"][0]["workout_id"].as_str().unwrap().into() }
    }

    async fn post(&self, fields: &str) -> Answer {
        deliver(&self.ana, &self.id, fields).await
    }

    async fn squat(&self, ids: impl IntoIterator<Item = u32>) {
        for id in ids {
            assert_eq!(self.post(&format!("{FIVE_AT_80}&set_id={id}")).await.status, 204);
        }
    }

    /// The squat's working sets in the workout `id`.
    async fn lines(&self, id: &str) -> Vec<Value> {
        let sheet = self.ana.get(&format!("/api/athletes/ana/logs/{id}")).await.json(200);
        let lines = items(&sheet["blocks"][0]["exercises"][0]["sets"]).iter();
        lines.filter(|line| line["kind"] == "normal").cloned().collect()
    }

    async fn next_load(&self) -> f64 {
        let lines = self.lines(&self.id.replace("-w1", "-w2")).await;
        lines[0]["target"]["load"]["amount"].as_f64().unwrap()
    }
}

/// Posts a change to one of Ana's workouts, as the outbox of `visitor`'s browser does.
async fn deliver(visitor: &Visitor, workout: &str, fields: &str) -> Answer {
    let home = visitor.get("/").await.text;
    let account = home.split("data-account=\"").nth(1).unwrap().split('"').next().unwrap();
    let fields = format!("{fields}&_by={}", account.replace('%', "%25"));
    visitor.submit(&format!("/athletes/ana/log/{workout}/sets"), &fields).await
}

async fn logs(gym: &Gym) -> Vec<Value> {
    items(&gym.owner.get("/api/athletes/ana/logs").await.json(200)["logs"]).to_vec()
}

#[tokio::test(flavor = "multi_thread")]
async fn one_set_is_stored_alone_and_once_and_the_workout_carries_on_unchanged() {
    let phone = Phone::new().await;
    let home = phone.ana.get("/").await.text;
    for words in ["Leg &lt;day&gt;", "0 of 3 sets done", "/roster/ana", "app.webmanifest"] {
        assert!(home.contains(words), "{words}");
    }
    let targets =
        |lines: Vec<Value>| lines.iter().map(|it| it["target"].clone()).collect::<Vec<_>>();
    let before = targets(phone.lines(&phone.id).await);

    let hard = format!("{FIVE_AT_80}&set_id=7&set.rpe=10&set.pain=6&set.notes=%3Cb%3Eow");
    let (first, second) = tokio::join!(phone.post(&hard), phone.post(&hard));
    assert_eq!([first.status, second.status], [204, 204]);
    let logged = logs(&phone.gym).await;
    assert_eq!(json!([logged.len(), logged[0]["sets"], logged[0]["pain"]]), json!([1, 1, 6]));
    assert_eq!(targets(phone.lines(&phone.id).await), before);
    let home = phone.ana.get("/").await.text;
    assert!(home.contains("1 of 3 sets done") && home.contains("Add more sets"));
    let plan = phone.gym.owner.get("/athletes/ana/programme").await.text;
    assert!(home.contains(">Logged<") && plan.contains(">Logged<"));
    let screen = phone.ana.get(&format!("/athletes/ana/log/{}", phone.id)).await.text;
    assert!(screen.contains("RPE 10 · pain 6 · &lt;b&gt;ow") && screen.contains("80 kg × 5"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_set_corrected_a_week_later_changes_the_next_load_and_a_resend_undoes_nothing() {
    let mut phone = Phone::new().await;
    phone.squat(1..=3).await;
    phone.ana = phone.gym.site.later(SignedDuration::from_hours(7 * 24)).receive(&phone.ana);
    assert!(phone.next_load().await > 80.0);

    let fewer = "_do=correct&set_id=3&replace=true&set.weight=80&set.reps=2";
    assert_eq!(phone.post(fewer).await.status, 204);
    phone.squat([3]).await;
    assert_eq!(phone.lines(&phone.id).await[2]["done"]["reps"], 2);
    assert!(phone.next_load().await <= 80.0);
    assert_eq!(logs(&phone.gym).await[0]["date"], json!(phone.today));
}

#[tokio::test(flavor = "multi_thread")]
async fn deleting_the_last_set_opens_the_workout_again() {
    let phone = Phone::new().await;
    let status = async || {
        phone.ana.get(&format!("/api/workouts/{}", phone.id)).await.json(200)["status"].clone()
    };
    phone.squat([1]).await;
    assert_eq!(status().await, "done");
    for _ in 0..2 {
        assert_eq!(phone.post("_do=delete&set_id=1").await.status, 204);
    }
    assert_eq!((status().await, logs(&phone.gym).await), (json!("planned"), vec![]));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_set_that_waited_on_the_phone_is_dated_when_it_was_entered() {
    let mut phone = Phone::new().await;
    phone.ana = phone.gym.site.later(SignedDuration::from_hours(3 * 24)).receive(&phone.ana);
    let two_days = 2 * 24 * 3600;
    assert_eq!(phone.post(&format!("{FIVE_AT_80}&set_id=1&_age={two_days}")).await.status, 204);
    assert_eq!(logs(&phone.gym).await[0]["date"], json!(phone.today + 1.day()));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bad_set_is_refused_with_its_reason_and_nothing_is_stored() {
    let phone = Phone::new().await;
    for (fields, code) in [
        (format!("{FIVE_AT_80}&set_id=1&set.pain=11"), "invalid_value"),
        (format!("{FIVE_AT_80}&set_id=1&date=2099-01-01"), "future_date"),
        ("_do=add&set_id=1&exercise_id=zorblat&set.reps=5".into(), "unknown_exercise"),
        (format!("_do=add&set_id=1&exercise_id={SQUAT}&set.weight=80"), "missing_field"),
    ] {
        assert_eq!(phone.post(&fields).await.code(400), code, "{fields}");
    }
    let inexact = phone.post(&format!("{FIVE_AT_80}&set_id=9007199254740992")).await;
    assert_eq!(inexact.json(400)["error"]["details"][0]["place"], "set_id");
    let set = format!("{FIVE_AT_80}&set_id=1");
    for nowhere in ["nothing", "class-nothing", "import-nothing", "care-soon"] {
        assert_eq!(deliver(&phone.ana, nowhere, &set).await.status, 404, "{nowhere}");
    }
    assert_eq!(logs(&phone.gym).await, [] as [Value; 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn staff_log_for_a_member_and_nobody_sends_what_another_entered() {
    let phone = Phone::new().await;
    let (set, ben) = (format!("{FIVE_AT_80}&set_id=1"), phone.gym.client("ben").await);
    assert_eq!(deliver(&ben, &phone.id, &set).await.status, 404);
    let inbox = format!("/athletes/ana/log/{}/sets", phone.id);
    let anas = phone.gym.owner.submit(&inbox, &format!("{set}&_by=gym/ana")).await;
    assert_eq!((anas.status, logs(&phone.gym).await.len()), (401, 0));
    assert_eq!(deliver(&phone.gym.owner, &phone.id, &set).await.status, 204);
    assert_eq!(phone.lines(&phone.id).await[0]["done"]["id"], 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_mistyped_weight_is_flagged_until_it_is_confirmed() {
    let phone = Phone::new().await;
    phone.squat(1..=2).await;
    phone.post(&format!("{}&set_id=3", FIVE_AT_80.replace("80", "480"))).await;
    let screen = format!("/athletes/ana/log/{}", phone.id);
    assert!(phone.ana.get(&screen).await.text.contains("looks mistyped"));
    assert!(phone.ana.get("/athletes/ana/log?doubted=true").await.text.contains("Check a weight"));
    assert_eq!(phone.post("_do=correct&set_id=3&confirmed=true").await.status, 204);
    assert!(!phone.ana.get(&screen).await.text.contains("looks mistyped"));
    assert_eq!(phone.lines(&phone.id).await[2]["done"]["weight"]["amount"], 480.0);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_classs_link_delivers_sets_for_a_week_after_it_ends_and_reaches_no_other_log() {
    let phone = Phone::new().await;
    phone.squat([1]).await;
    let gym = &phone.gym;
    let link = gym.post("/roster/ana/link", json!({})).await;
    let home = format!("/me/{}", link.json(link.status)["secret"].as_str().unwrap());
    let (inbox, guest) = (format!("{home}/sets"), gym.site.nobody());
    gym.cue("finish").await;
    let ended = guest.get(&home).await;
    assert!(ended.status == 404 && ended.text.contains("The class is over"));
    assert!(guest.get("/me/unknown").await.text.contains("This link has ended"));

    let elsewhere = format!("workout_id={}&athlete=ben", phone.id);
    let late = guest.submit(&inbox, &format!("{FIVE_AT_80}&set_id=2&{elsewhere}")).await;
    assert_eq!((late.status, late.text.as_str()), (204, ""));
    let class = format!("class-{}", gym.id);
    assert!(logs(gym).await.iter().any(|log| log["workout_id"] == class && log["sets"] == 1));
    let other = guest.submit(&inbox, &format!("_do=correct&set_id=1&set.reps=1&{elsewhere}")).await;
    assert_eq!(other.code(404), "unknown_set");
    let much_later = gym.site.later(SignedDuration::from_hours(9 * 24)).nobody();
    let too_late = much_later.submit(&inbox, &format!("{FIVE_AT_80}&set_id=3")).await;
    assert_eq!(too_late.code(404), "link_expired");
}

#[tokio::test(flavor = "multi_thread")]
async fn class_sets_take_rpe_pain_and_notes_and_keep_them_when_corrected() {
    let gym = Gym::planned(three_rounds()).await;
    let pick = gym.picks("ana").await[0][0].clone();
    let sets =
        json!({"exercise": pick, "sets": [{"reps": 8, "rpe": 9, "pain": 2, "notes": "Stiff"}]});
    gym.owner.send(&gym.line("PUT", "/roster/ana/sets"), sets).await.json(200);
    let set = &gym.log("ana", &pick, 7).await["exercises"][0]["logged"][0];
    assert_eq!(
        json!([set["reps"], set["rpe"], set["pain"], set["notes"]]),
        json!([7, 9.0, 2, "Stiff"])
    );
    assert!(gym.page("/roster/ana").await.contains("RPE 9 · pain 2 · Stiff"));

    let sets = json!({"exercise": pick, "sets": [{"reps": 8, "pain": 7}]});
    let reply = gym.owner.send(&gym.line("PUT", "/roster/ana/sets"), sets).await.json(200);
    assert_eq!(reply["warnings"][0]["code"], "pain_reported");
    assert!(gym.page("/roster/ana").await.contains("data-stopped"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_care_plan_shows_once_it_is_signed_and_never_to_a_coach() {
    let gym = Gym::with(three_rounds()).await;
    let (ana, care) = (gym.client("ana").await, format!("care-{}", gym.site.operator.today()));
    let clinician = gym.site.member(&gym.owner, json!({"name": "Cleo", "role": "clinician"})).await;
    let visit = json!({
        "demographics": {"age": 68, "gender": "female"}, "scale": "1-5", "answers": {"p1": 2},
        "sts_assessment": {"repetition_count": 9}, "red_flags": [],
    });
    clinician.send("POST /api/rehab/prescribe?athlete=ana", visit).await.json(200);
    assert!(!ana.get("/").await.text.contains("Care plan"));
    clinician.send("POST /api/athletes/ana/visits/1/sign-off", "{}").await.json(200);
    assert!(ana.get("/").await.text.contains("0 of 3 days this week"));

    let address = format!("/api/athletes/ana/logs/{care}");
    assert_eq!(gym.owner.get(&address).await.status, 404);
    let sheet = ana.get(&address).await.json(200);
    let cards = items(&sheet["blocks"][0]["exercises"]);
    assert_eq!(cards.len(), 4);
    let id = cards[0]["exercise_id"].as_str().unwrap();
    let set = format!("_do=add&set_id=1&exercise_id={id}&set.reps=8&set.pain=3");
    assert_eq!(deliver(&ana, &care, &set).await.status, 204);
    assert!(ana.get("/").await.text.contains("1 of 3 days this week"));
    assert!(!gym.owner.get(&address).await.text.contains("target"));
}

#[tokio::test(flavor = "multi_thread")]
async fn somebody_on_hold_has_nothing_to_do_and_can_still_put_a_log_right() {
    let phone = Phone::new().await;
    phone.squat([1]).await;
    phone.gym.put_on_hold("ana").await;
    let home = phone.ana.get("/").await.text;
    assert!(home.contains("No training today") && !home.contains("Add more sets"));
    assert_eq!(phone.post("_do=correct&set_id=1&set.pain=8").await.status, 204);
    let lines = phone.lines(&phone.id).await;
    assert_eq!(json!([lines.len(), lines[0]["done"]["pain"]]), json!([1, 8]));
}

#[tokio::test(flavor = "multi_thread")]
async fn stopping_pain_ends_the_exercise_and_the_days_offers_until_it_is_corrected() {
    let phone = Phone::new().await;
    let (ana, log) = (&phone.ana, format!("/athletes/ana/log/{}", phone.id));
    let set = json!({"set_id": 1, "exercise_id": SQUAT, "set": {"weight": 80, "unit": "kg", "reps": 5, "pain": 7}});
    let reply = ana.send(&format!("POST /api/athletes/ana/logs/{}/sets", phone.id), set).await;
    let warning = &reply.json(reply.status)["warnings"][0];
    assert!(
        warning["message"].as_str().unwrap().contains("stop this exercise and see a clinician")
    );

    let sheet = ana.get(&format!("/api/athletes/ana/logs/{}", phone.id)).await.json(200);
    let cards = items(&sheet["blocks"][0]["exercises"]);
    assert_eq!(
        json!([cards.len(), cards[0]["is_stopped"], items(&cards[0]["sets"]).len()]),
        json!([1, true, 1])
    );
    assert!(ana.get(&log).await.text.contains("data-stopped"));
    let home = ana.get("/").await.text;
    assert!(home.contains("No more training today") && !home.contains("/suggestion"));
    assert_eq!(suggest(&phone.gym.owner, json!({})).await.code(422), "pain_reported");
    suggest(ana, json!({"date": phone.today + 1.day()})).await.json(200);
    assert_eq!(phone.lines(&phone.id.replace("-w1", "-w2")).await.len(), 3);

    let milder =
        ana.send("PATCH /api/athletes/ana/sets/1", json!({"set": {"pain": 4}})).await.json(200);
    assert!(milder["warnings"][0]["message"].as_str().unwrap().contains("lighter next time"));
    assert_eq!(phone.lines(&phone.id).await.len(), 3);
    assert!(!ana.get(&log).await.text.contains("data-stopped"));
    suggest(ana, json!({})).await.json(200);

    // Less pain stops it when it is worse than last time.
    let ana = phone.gym.site.later(SignedDuration::from_hours(7 * 24)).receive(ana);
    let next = phone.id.replace("-w1", "-w2");
    assert!(
        ana.get(&format!("/athletes/ana/log/{next}")).await.text.contains(r#"data-stop-at="5""#)
    );
    deliver(&ana, &next, &format!("{FIVE_AT_80}&set_id=2&set.pain=5")).await;
    assert_eq!(suggest(&ana, json!({})).await.code(422), "pain_reported");
}

async fn suggest(visitor: &Visitor, request: Value) -> Answer {
    visitor.send("POST /api/athletes/ana/workouts/suggest", request).await
}

/// A clinician, who has made a knee plan for each of `patients`, with a loaded exercise in it.
async fn clinic_of(gym: &Gym, patients: &[&str]) -> Visitor {
    let clinician = gym.site.member(&gym.owner, json!({"name": "Cleo", "role": "clinician"})).await;
    for id in patients {
        let mut visit: Value =
            serde_json::from_str(include_str!("../../../../../examples/knee-patient.json"))
                .unwrap();
        visit.as_object_mut().unwrap().retain(|key, _| key != "id" && key != "name");
        visit["red_flags"] = json!([]);
        clinician.send(&format!("POST /api/rehab/prescribe?athlete={id}"), visit).await.json(200);
        clinician.send(&format!("POST /api/athletes/{id}/visits/1/sign-off"), "{}").await.json(200);
    }
    clinician
}

#[tokio::test(flavor = "multi_thread")]
async fn a_patient_is_offered_gym_work_only_if_they_train_here_and_never_after_too_much_pain() {
    let gym = Gym::with(three_rounds()).await;
    clinic_of(&gym, &["ana", "cat"]).await;
    let (ana, cat) = (gym.client("ana").await, gym.client("cat").await);
    assert!(ana.get("/").await.text.contains("Suggest a workout"), "she is in a class");
    assert!(!cat.get("/").await.text.contains("Suggest a workout"));

    let care = format!("care-{}", gym.site.operator.today());
    let page = cat.get(&format!("/athletes/cat/log/{care}")).await.text;
    for words in ["data-timed", r#"data-rest="60""#, r#"data-stop-at="6""#, "Add a round"] {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains(" reps<") && !page.contains("data-stopped"));
    let sheet = cat.get(&format!("/api/athletes/cat/logs/{care}")).await.json(200);
    let id = &sheet["blocks"][0]["exercises"][0]["exercise_id"];
    let set = json!({"set_id": 1, "exercise_id": id, "set": {"reps": 5, "pain": 6}});
    let reply = cat.send(&format!("POST /api/athletes/cat/logs/{care}/sets"), set).await;
    assert!(reply.text.contains("stop for today"), "{}", reply.text);
    assert_eq!(cat.get("/api/athletes/cat/today").await.json(200)["stopped_by_pain"], true);

    for (pain, status) in [(5, 200), (8, 422)] {
        let reply =
            ana.send("POST /api/athletes/ana/home/days", json!({"report": {"pain": pain}})).await;
        assert!(reply.status < 300, "{}", reply.text);
        assert_eq!(suggest(&ana, json!({})).await.status, status);
        assert_eq!(suggest(&gym.owner, json!({})).await.status, status);
    }
    let home = ana.get("/").await.text;
    assert!(
        home.contains("No more training today")
            && !home.contains("/suggestion")
            && !home.contains(">Start<")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_lower_load_lowers_its_ceiling_at_home_unless_the_clinician_sets_that() {
    let gym = Gym::with(three_rounds()).await;
    let clinician = clinic_of(&gym, &["ana"]).await;
    let change = async |fields: &str| {
        let sent = clinician.submit("/clinic/ana/visits/1/changes", fields).await;
        assert_eq!(sent.status, 303, "{}", sent.text);
        let visit = clinician.get("/api/athletes/ana/visits/1").await.json(200);
        let plan = items(&visit["result"]["final_prescription"]);
        let work = plan.iter().find(|it| it["exercise_id"] == "weighted-sit-to-stand").unwrap();
        let kg = |load: &Value| load["amount"].as_f64().unwrap_or(0.0);
        (kg(&work["dosage"]["load"]), kg(&work["range"]["most_load"]))
    };
    let (usual, ceiling) = change("add=weighted-sit-to-stand&overrule=Trial").await;
    assert!(0.0 < usual && usual < ceiling);
    let dose = |load: f64, shown: f64, typed: &str| {
        format!(
            "dose=weighted-sit-to-stand&set.load_kg={load}&_most_load={shown}&set.most_load_kg={typed}"
        )
    };
    let half = usual / 2.0;
    assert_eq!(change(&dose(half, ceiling, &ceiling.to_string())).await, (half, ceiling / 2.0));
    assert_eq!(change(&dose(1.0, ceiling / 2.0, "1.5")).await, (1.0, 1.5));
    assert_eq!(change(&dose(1.0, 1.5, "")).await, (1.0, 0.0));
}
