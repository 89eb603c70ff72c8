//! What all forms share: acting once, keeping what was typed, saving all of it, and asking first.

use futures_util::future::join_all;
use jiff::SignedDuration;
use serde_json::{Value, json};
use spotter_ops::sent_form::MEMORY;

use super::browser_form::BrowserForm;
use super::gym::{Gym, PASSWORD};
use super::site::{Answer, Site, Visitor};

async fn gym() -> (Site, Gym, Visitor) {
    let site = Site::new().await;
    let gym = Gym::new(&site, "alpha").await;
    let owner = gym.staff.owner.clone();
    (site, gym, owner)
}

async fn form(visitor: &Visitor, page: &str, field: &str) -> BrowserForm {
    let forms = BrowserForm::each_on(&visitor.get(page).await, page);
    forms.into_iter().find(|it| it.has(field)).expect(field)
}

async fn read(visitor: &Visitor, path: &str) -> Value {
    visitor.get(&format!("/api{path}")).await.json(200)
}

/// The address of a new class of Ann and Bob.
async fn class(owner: &Visitor, mut fields: Value) -> String {
    fields["roster"] = json!(["ann", "bob"]);
    let made = owner.send("POST /api/classes", fields).await.json(201);
    format!("/classes/{}", made["session_id"].as_str().unwrap())
}

#[track_caller]
fn saved(answer: &Answer) -> &str {
    assert_eq!(answer.status, 303, "{}", answer.text);
    answer.headers["location"].to_str().unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_form_sent_to_several_copies_at_once_makes_one_token_and_stores_no_secret() {
    let (site, _, owner) = gym().await;
    let make = form(&owner, "/settings/access", "name").await.fill("name", "Watch");
    let copies: Vec<_> = (0..6).map(|_| Site::on(site.operator.clone()).receive(&owner)).collect();
    let answers = join_all(copies.iter().map(|copy| make.send(copy))).await;
    assert!(answers.iter().all(|it| it.status == 200 && it.text == answers[0].text));
    let count = async || owner.get("/api/tokens").await.text.matches("Watch").count();
    assert_eq!(count().await, 1);

    let token = answers[0].text.split("<code>").nth(1).unwrap().split('<').next().unwrap();
    read(&site.bearer(token), "/me").await;
    let mut backup = Vec::new();
    spotter_ops::backup::backup(site.operator.database(), &mut backup).await.unwrap();
    let backup = String::from_utf8(backup).unwrap();
    assert!([token, make.get("_once"), "Copy this token"].iter().all(|it| !backup.contains(it)));
    assert!(!make.send(&site.nobody()).await.text.contains(token));

    form(&owner, "/settings/access", "name").await.fill("name", "Watch").send(&owner).await;
    assert_eq!(count().await, 2, "a page opened afresh is a second use");
    make.send(&site.later(MEMORY + SignedDuration::from_mins(1)).receive(&owner)).await;
    assert_eq!(count().await, 3);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_name_tapped_twice_at_check_in_lets_its_owner_in_and_nobody_else() {
    let (site, _, owner) = gym().await;
    let code = read(&owner, &class(&owner, json!({})).await).await["join_code"].clone();
    let (phone, join) = (site.nobody(), format!("/join/{}", code.as_str().unwrap()));
    let (tap, others) =
        (form(&phone, &join, "athlete").await, form(&phone, &join, "athlete").await);
    let (first, second) = tokio::join!(tap.send(&phone), tap.send(&phone));
    assert_eq!((saved(&first), first.cookie()), (saved(&second), second.cookie()));
    assert_eq!(phone.get(&format!("{}/check-in", saved(&second))).await.status, 200);
    assert_eq!(others.send(&phone).await.status, 409);
}

#[tokio::test]
async fn a_refused_form_can_be_sent_again_and_next_goes_one_round_for_each_page() {
    let (_site, _, owner) = gym().await;
    let at = class(&owner, json!({})).await;
    let new = form(&owner, "/classes/new", "date").await;
    assert_eq!(new.clone().fill("date", "0026-01-01").send(&owner).await.status, 400);
    saved(&new.send(&owner).await);
    let add = async || owner.submit(&format!("{at}/add"), "athletes[]=cy&_once=same").await;
    assert_eq!(add().await.status, 404);
    owner.send("POST /api/athletes", json!({"id": "cy"})).await.json(201);
    saved(&add().await);

    let plan = format!("{at}/plan");
    owner.send(&format!("POST /api{plan}"), json!({})).await.json(200);
    for round in 1..=3 {
        let forms = BrowserForm::each_on(&owner.get(&plan).await, &plan);
        let next = forms.iter().find(|it| it.has("cue") && it.get("cue") == "next").unwrap();
        assert_eq!(saved(&next.send(&owner).await), saved(&next.send(&owner).await));
        assert_eq!(read(&owner, &at).await["round"], round);
    }
}

#[tokio::test]
async fn a_form_sent_after_the_sign_in_has_ended_is_carried_through_signing_in() {
    let (site, _, owner) = gym().await;
    let browser = site.nobody().with("sec-fetch-site", "same-origin");
    let notes = "Likes \"rowing\" & <b>";
    let profile = form(&owner, "/athletes/ann/profile", "notes").await.fill("notes", notes);
    let sign_in = |page: &Answer, password| {
        BrowserForm::with_field(page, "email")
            .fill("email", "owner@alpha.test")
            .fill("password", password)
    };
    let mistyped = sign_in(&profile.send(&browser).await, "not the password").send(&browser).await;
    let offered = sign_in(&mistyped, PASSWORD).send(&browser).await;
    assert!(read(&owner, "/athletes/ann").await["notes"].is_null());
    saved(
        &BrowserForm::with_field(&offered, "notes")
            .send(&browser.with("cookie", offered.cookie()))
            .await,
    );
    assert_eq!(read(&owner, "/athletes/ann").await["notes"], notes);

    let change =
        form(&owner, "/settings/access", "current_password").await.fill("password", "swordfish");
    assert!(!change.send(&browser).await.text.contains("swordfish"));
    assert!(
        !browser.get("/sign-in?next=/athletes&_held=name%3DPlanted").await.text.contains("Planted")
    );
}

#[tokio::test]
async fn two_devices_on_one_questionnaire_each_save_their_own_answers() {
    const PAGE: &str = "/clinic/ann/questionnaire";
    const AGE: &str = "patient.demographics.age";
    let (_site, gym, _) = gym().await;
    let clinician = &gym.staff.clinician;
    let open = async || {
        let mut autosave = form(clinician, PAGE, AGE).await.without("_once");
        autosave.action = "/clinic/ann/draft".into();
        autosave
    };
    let draft = async || read(clinician, "/athletes/ann/knee-draft").await["patient"].clone();
    let (desk, tablet) = (open().await, open().await);
    let flagged = desk.and("patient.red_flags[]", "locked_knee").and("patient.answers.s1", "2");
    let refused = flagged.fill(AGE, "68.5").fill("_goal2", "Stairs").send(clinician).await;
    assert!(refused.status == 400 && refused.text.contains("Age"), "{refused:?}");

    assert_eq!(
        tablet.and("patient.answers.s2", "4").fill(AGE, "70").send(clinician).await.status,
        204
    );
    let both = draft().await;
    assert_eq!(both["answers"], json!({"s1": 2, "s2": 4}));
    assert_eq!(
        (&both["red_flags"], &both["demographics"]["age"]),
        (&json!(["locked_knee"]), &json!(70))
    );
    assert_eq!(both["goals"][0]["activity"], "Stairs");

    open().await.fill(AGE, "").fill("_goal0", "").send(clinician).await;
    let cleared = draft().await;
    assert!(cleared["demographics"]["age"].is_null() && cleared["goals"][0].is_null(), "{cleared}");
    assert_eq!(cleared["answers"], both["answers"]);
}

#[tokio::test]
async fn a_field_that_is_cleared_is_cleared() {
    let (_site, _, owner) = gym().await;
    let clear = async |page: &str, record: &str, fields: &[&str]| {
        let before = read(&owner, record).await;
        let filled = form(&owner, page, fields[0]).await;
        saved(&fields.iter().fold(filled, |form, name| form.fill(name, "")).send(&owner).await);
        let after = form(&owner, page, fields[0]).await;
        for name in fields {
            assert!(before.to_string().contains(name) && after.get(name).is_empty(), "{name}");
        }
    };
    let profile = json!({"primary_goal": "strength", "unit": "lb", "strength_capacity": "high"});
    owner.send("PATCH /api/athletes/ann", profile).await.json(200);
    clear("/athletes/ann/profile", "/athletes/ann", &["primary_goal", "unit", "strength_capacity"])
        .await;

    let exercise = json!({"name": "Zorb", "cue": "Breathe", "movement_pattern": "squat", "skill_level": "low"});
    owner.send("POST /api/catalog/exercises", exercise).await.json(201);
    let labels = "/library/exercises/zorb/labels";
    clear(labels, "/catalog/exercises/zorb", &["cue", "movement_pattern"]).await;
    saved(&form(&owner, labels, "cue").await.fill("skill_level", "").send(&owner).await);
    assert_eq!(read(&owner, "/catalog/exercises/zorb").await["skill_level"], "high");

    let at = class(&owner, json!({"name": "Dawn", "time": "06:30"})).await;
    let setup = form(&owner, &format!("{at}/setup"), "time").await;
    saved(&setup.fill("time", "").fill("name", "").send(&owner).await);
    let class = read(&owner, &at).await;
    assert_eq!((&class["time"], &class["name"]), (&Value::Null, &class["template_name"]));
}

#[tokio::test]
async fn what_cannot_be_saved_says_why() {
    let (site, _, owner) = gym().await;
    let template = form(&owner, "/settings/templates/full_body_bmf", "name").await;
    let emptied = template.fill("blocks.0.max_exercises", "0");
    let refused = emptied.send(&owner).await;
    assert!(refused.status == 400 && refused.text.contains("has no exercises"), "{refused:?}");
    saved(&emptied.fill("blocks.0.name", "").send(&owner).await);

    let at = class(&owner, json!({})).await;
    let ann = format!("{at}/roster/ann");
    owner
        .send(&format!("POST /api{ann}/check-in"), json!({"avoid_joints": ["knees"]}))
        .await
        .json(200);
    let token = json!({"name": "helper", "assistant": true});
    let token = owner.send("POST /api/tokens", token).await.json(201);
    let check_in = form(&owner, &format!("{ann}/check-in"), "words").await;
    let refused = check_in
        .without("avoid_joints[]")
        .send(&site.bearer(token["token"].as_str().unwrap()))
        .await;
    assert_eq!(refused.status, 403);
    assert_eq!(BrowserForm::with_field(&refused, "words").get("avoid_joints[]"), "knees");

    owner.send(&format!("POST /api{at}/plan"), json!({})).await.json(200);
    let link = owner.send(&format!("POST /api{ann}/link"), json!({})).await;
    let inbox = format!("/me/{}/sets", link.json(link.status)["secret"].as_str().unwrap());
    let pick = read(&owner, &format!("{ann}/workout")).await["exercises"][0]["id"].clone();
    let set = format!("_do=add&set_id=1&exercise_id={}&set.weight=20", pick.as_str().unwrap());
    let refused = site.nobody().submit(&inbox, &set).await;
    assert!(refused.status == 400 && refused.text.contains("reps"), "{refused:?}");
}

#[tokio::test]
async fn harm_to_a_plan_asks_first_and_one_days_room_stays_in_that_day() {
    let (_site, _, owner) = gym().await;
    let own = "/settings/templates/full_body_bmf_2";
    saved(&form(&owner, "/settings/templates/full_body_bmf", "name").await.send(&owner).await);
    let at = class(&owner, json!({"template": "full_body_bmf_2"})).await;
    let questions = async || {
        let mut pages = String::new();
        for rest in ["", "/setup", "/whiteboard"] {
            pages += &owner.get(&format!("{at}{rest}")).await.text;
        }
        ["drops the class's plan", "drop the rest of their workout"]
            .map(|it| pages.matches(it).count())
    };
    assert_eq!(questions().await, [0, 0]);
    owner.send(&format!("POST /api{at}/plan"), json!({})).await.json(200);
    assert_eq!(questions().await, [2, 2]);

    saved(
        &form(&owner, &format!("{at}/setup"), "time")
            .await
            .fill("_count.bench", "1")
            .send(&owner)
            .await,
    );
    let room = read(&owner, &at).await["equipment"].clone();
    assert_eq!((&room["bench"], &room["dumbbells"]), (&json!(1), &json!(999)));

    saved(&form(&owner, own, "name").await.fill("blocks.0.name", "Opener").send(&owner).await);
    let again = owner.submit("/classes/new", &at.replace("/classes/", "like=")).await;
    let again = read(&owner, saved(&again)).await;
    assert_eq!((&again["equipment"], &again["rounds"][0]), (&Value::Null, &json!("Opener")));
}
