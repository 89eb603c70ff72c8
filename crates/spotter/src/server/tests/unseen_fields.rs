//! What a form doesn't show must not outlast or undo what is typed in it.

use serde_json::{Value, json};

use super::browser_form::BrowserForm;
use super::gym::{Gym, Staff};
use super::site::{Site, Visitor};

async fn staff(site: &Site) -> Staff {
    let staff = Gym::new(site, "alpha").await.staff;
    let levels = json!({"strength_capacity": "high", "skill_capacity": "high"});
    staff.owner.send("PATCH /api/athletes/ann", levels).await.json(200);
    staff
}

async fn form(visitor: &Visitor, path: &str, field: &str) -> BrowserForm {
    BrowserForm::with_field(&visitor.get(path).await, field)
}

#[tokio::test]
async fn typed_reps_and_effort_replace_a_range_an_open_set_and_a_reserve() {
    let site = Site::new().await;
    let coach = staff(&site).await.owner;
    let date = form(&coach, "/athletes/ann/new-workout", "_draft").await.get("/date").to_owned();
    let sets = json!([
        {"exercise_id": "goblet-squat", "reps": "8-12", "load_kg": 20},
        {"exercise_id": "push-up", "reps": "5+"},
        {"exercise_id": "glute-bridge", "reps": 8, "rir": 2},
    ]);
    let plan = json!({"workouts": [{"date": date, "blocks": [{"sets": sets}]}]});
    let made = coach.send("POST /api/athletes/ann/workouts", plan).await.json(201);
    let edit = format!("/workouts/{}/edit", made["workouts"][0]["id"].as_str().unwrap());

    let shown = form(&coach, &edit, "_draft").await;
    let [range, open, effort] =
        ["/blocks/0/sets/0/reps", "/blocks/0/sets/1/reps", "/blocks/0/sets/2/rpe"];
    assert_eq!([range, open, effort].map(|name| shown.get(name)), ["8-12", "5+", "8"]);
    shown.fill(range, "5").fill(open, "3").fill(effort, "6").and("_do", "save").send(&coach).await;
    let saved = form(&coach, &edit, "_draft").await;
    assert_eq!([range, open, effort].map(|name| saved.get(name)), ["5", "3", "6"]);
}

#[tokio::test]
async fn the_loads_of_listed_sets_pass_to_no_other_person_or_lift() {
    let site = Site::new().await;
    let coach = staff(&site).await.owner;
    let start = form(&coach, "/programmes/new", "_draft").await.get("/start").to_owned();
    let sets = json!([{"reps": 5, "start_load": 140}, {"count": 3, "reps": 8, "start_load": 110}]);
    let slot = json!({"exercise_id": "barbell-back-squat", "sets": sets, "notes": "Her old tear"});
    let plan = json!({"programme": {"start": start, "unit": "kg", "days": [{"slots": [slot]}]}});
    let made = coach.send("POST /api/athletes/ann/programmes", plan).await.json(201);
    let id = made["programme"]["id"].as_str().unwrap();

    let copy = form(&coach, &format!("/programmes/new?like={id}"), "_draft").await;
    let draft = copy.get("_draft");
    assert!(draft.contains("barbell-back-squat"), "{draft}");
    assert!(!draft.contains("start_load"), "{draft}");
    assert_eq!(copy.get("/days/0/slots/0/notes"), "Her old tear");

    let edit = form(&coach, &format!("/programmes/{id}/edit"), "_draft").await;
    let edit = edit.fill("/days/0/slots/0/exercise_id", "Barbell Overhead Press");
    edit.and("_do", "save").send(&coach).await;
    let stored = coach.get(&format!("/api/programmes/{id}")).await.json(200);
    assert_eq!(
        stored["description"]["days"][0]["slots"][0]["sets"],
        json!([{"reps": 5}, {"count": 3, "reps": 8}])
    );
}

#[tokio::test]
async fn a_class_with_no_equipment_has_none_after_it_is_renamed() {
    let site = Site::new().await;
    let coach = staff(&site).await.owner;
    let made = coach.send("POST /api/classes", json!({"equipment": {}})).await.json(201);
    let at = format!("/classes/{}", made["session_id"].as_str().unwrap());
    let setup = form(&coach, &format!("{at}/setup"), "_a_blank_is").await;
    assert_eq!(setup.fill("name", "Park").send(&coach).await.status, 303);
    let class = coach.get(&format!("/api{at}")).await.json(200);
    assert!(class["equipment"].as_object().unwrap().values().all(|count| *count == 0));
}

#[tokio::test]
async fn a_decimal_comma_is_not_taken_for_two_weights() {
    let site = Site::new().await;
    let coach = staff(&site).await.owner;
    let weights = form(&coach, "/settings/weights", "dumbbells").await;
    for (typed, status) in [("5, 7,5, 10", 400), ("5,7.5,10", 303), ("5, 7.5 10", 303)] {
        let answer = weights.clone().fill("dumbbells", typed).send(&coach).await;
        assert_eq!(answer.status, status, "{typed}");
    }
}

#[tokio::test]
async fn a_label_that_widens_who_may_do_an_exercise_can_be_unticked() {
    let site = Site::new().await;
    let coach = staff(&site).await.owner;
    let new = form(&coach, "/library/new", "cue").await.fill("name", "Zorb");
    let new = new.and("loaded_joints[]", "shoulders").and("light_joints[]", "shoulders");
    new.and("one_arm", "true").send(&coach).await;
    let labels = "/library/exercises/CUSTOM%3AZorb/labels";
    let before = form(&coach, labels, "cue").await;
    assert!(before.has("one_arm") && before.has("light_joints[]"));
    before.without("one_arm").without("light_joints[]").send(&coach).await;
    let after = form(&coach, labels, "cue").await;
    assert!(!after.has("one_arm") && !after.has("light_joints[]"));
}

#[tokio::test]
async fn correcting_a_visit_keeps_a_gender_however_it_was_written() {
    let site = Site::new().await;
    let clinician = staff(&site).await.clinician;
    let mut patient: Value =
        include_str!("../../../../../examples/knee-patient.json").parse().unwrap();
    patient["demographics"]["gender"] = json!("F");
    clinician.send("POST /api/rehab/prescribe?athlete=ann", patient).await.json(200);
    let amend = form(&clinician, "/clinic/ann/visits/1/amend", "reason").await;
    assert_eq!(amend.get("patient.demographics.gender"), "female");
}
