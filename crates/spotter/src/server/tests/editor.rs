//! Writing, editing and giving plans in the app.

use serde_json::{Value, json};
use spotter_core::programme::Builtin;
use spotter_core::vocab::Vocabulary;

use super::browser_form::BrowserForm;
use super::gym::Gym;
use super::site::{Answer, Site, Visitor};

async fn coach(site: &Site) -> Visitor {
    let owner = Gym::new(site, "alpha").await.staff.owner;
    let levels = json!({"strength_capacity": "high", "skill_capacity": "high", "unit": "lb"});
    owner.send("PATCH /api/athletes/ann", levels).await.json(200);
    owner
}

fn editor(page: &Answer) -> BrowserForm {
    BrowserForm::with_field(page, "_draft")
}

async fn tap(form: BrowserForm, button: &str, visitor: &Visitor) -> Answer {
    form.and("_do", button).send(visitor).await
}

#[track_caller]
fn assert_saved(answer: &Answer) {
    assert!(answer.status == 303 || answer.text.contains("<h1>Saved</h1>"), "{answer:?}");
}

/// The id and the description of each of an athlete's programmes.
async fn programmes(coach: &Visitor, athlete: &str) -> Vec<(String, Value)> {
    let listed = coach.get(&format!("/api/athletes/{athlete}/programmes")).await.json(200);
    let mut all = Vec::new();
    for id in listed["programmes"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap()) {
        let mut whole = coach.get(&format!("/api/programmes/{id}")).await.json(200);
        all.push((id.to_owned(), whole["description"].take()));
    }
    all
}

#[tokio::test]
async fn a_workout_is_written_by_name_saved_once_edited_and_removed() {
    let site = Site::new().await;
    let coach = coach(&site).await;
    let form = editor(&coach.get("/athletes/ann/new-workout").await)
        .fill("/name", "<b>Legs</b>")
        .fill("/blocks/0/sets/0/exercise_id", "gobelt squat")
        .fill("/blocks/0/sets/0/count", "3")
        .fill("/blocks/0/sets/0/reps", "8")
        .fill("/blocks/0/sets/0/load_lb", "52,5");
    let form = editor(&tap(form, "add /blocks/0/sets", &coach).await);
    assert_eq!(form.get("/blocks/0/sets/0/exercise_id"), "Goblet Squat");
    let form =
        form.fill("/blocks/0/sets/1/exercise_id", "zorblat").fill("/blocks/0/sets/1/reps", "many");
    let refused = tap(form, "save", &coach).await;
    assert_eq!(refused.status, 400);
    for words in ["Block 1, exercise 2: unknown exercise", "Block 1, exercise 2, reps: "] {
        assert!(refused.text.contains(words), "{}", refused.text);
    }
    let form = editor(&refused)
        .fill("/blocks/0/sets/1/exercise_id", "Push-Up")
        .fill("/blocks/0/sets/1/reps", "10");
    let form = editor(&tap(form, "up /blocks/0/sets/1", &coach).await);
    let form = editor(&tap(form, "add /blocks/0/sets", &coach).await);
    for _ in 0..2 {
        assert_saved(&tap(form.clone(), "save", &coach).await);
    }
    let workouts =
        async || coach.get("/api/athletes/ann/workouts").await.json(200)["workouts"].take();
    let stored = workouts().await;
    let sets = stored[0]["blocks"][0]["sets"].as_array().unwrap();
    assert_eq!((stored.as_array().unwrap().len(), sets.len()), (1, 2));
    assert_eq!((&sets[0]["exercise_id"], &sets[1]["load_lb"]), (&json!("push-up"), &json!(52.5)));
    assert!(coach.get("/athletes/ann/programme").await.text.contains("&lt;b&gt;Legs"));

    let at = format!("/workouts/{}", stored[0]["id"].as_str().unwrap());
    let form =
        editor(&coach.get(&format!("{at}/edit")).await).fill("/blocks/0/sets/1/load_lb", "70");
    let form = editor(&tap(form, "remove /blocks/0/sets/0", &coach).await);
    assert_saved(&tap(form, "save", &coach).await);
    let edited = workouts().await;
    assert_eq!(
        (&edited[0]["id"], &edited[0]["blocks"][0]["sets"][0]["load_lb"]),
        (&stored[0]["id"], &json!(70.0))
    );
    coach.submit(&format!("{at}/remove"), "").await;
    assert_eq!(workouts().await, json!([]));
}

#[tokio::test]
async fn an_edit_of_any_built_in_programme_changes_only_what_was_typed() {
    let site = Site::new().await;
    let coach = coach(&site).await;
    for builtin in Builtin::ALL {
        let start = BrowserForm::with_field(
            &coach.get("/athletes/ann/programme").await,
            "programme.builtin",
        )
        .fill("programme.builtin", builtin.as_str())
        .fill("programme.maxes.barbell-back-squat", "315");
        let before = programmes(&coach, "ann").await.len();
        for _ in 0..2 {
            assert_eq!(start.send(&coach).await.status, 303);
        }
        let mut all = programmes(&coach, "ann").await;
        assert_eq!(all.len(), before + 1);
        let (id, mut expected) = all.pop().unwrap();
        assert_eq!(
            (&expected["maxes"], &expected["unit"]),
            (&json!({"barbell-back-squat": 315.0}), &json!("lb"))
        );

        let form = editor(&coach.get(&format!("/programmes/{id}/edit")).await);
        let edit =
            form.clone().fill("/days/1/name", "Heavy").fill("/days/0/slots/1/rest_seconds", "200");
        for _ in 0..2 {
            assert_saved(&tap(edit.clone(), "save", &coach).await);
        }
        expected["days"][1]["name"] = json!("Heavy");
        expected["days"][0]["slots"][1]["rest_seconds"] = json!(200);
        assert_eq!(programmes(&coach, "ann").await.pop().unwrap().1, expected, "{builtin}");
        assert_eq!(tap(form.fill("/name", "Late"), "save", &coach).await.status, 409);
        coach.send(&format!("POST /api/programmes/{id}/end"), "").await.json(200);
    }
}

#[tokio::test]
async fn a_programme_is_written_or_chosen_and_given_to_those_who_are_ticked() {
    let site = Site::new().await;
    let coach = coach(&site).await;
    coach.send("PATCH /api/athletes/bob", json!({"avoid_joints": ["knees"]})).await.json(200);
    let form = editor(&coach.get("/programmes/new").await)
        .fill("/days/0/slots/0/exercise_id", "Goblet Squat")
        .fill("/days/0/slots/0/reps", "8-12")
        .and("weekdays", "tue");
    let refused = tap(form, "save", &coach).await;
    assert!(refused.text.contains("choose at least one"), "{}", refused.text);
    let form = editor(&refused).and("athletes[]", "ann").and("athletes[]", "bob");
    for _ in 0..2 {
        let page = tap(form.clone(), "save", &coach).await.text;
        assert!(page.contains("Given to 2 athletes") && page.contains("knees"), "{page}");
    }
    let (id, description) = programmes(&coach, "ann").await.remove(0);
    assert_eq!(description["weekdays"], json!(["tue"]));
    let copy = editor(&coach.get(&format!("/programmes/new?like={id}")).await);
    assert_eq!(copy.get("/days/0/slots/0/reps"), "8-12");

    let chosen = BrowserForm::with_field(&coach.get("/programmes/give").await, "programme.builtin");
    assert!(chosen.and("athletes[]", "bob").send(&coach).await.text.contains("Given to 1 athlete"));
    assert_eq!(
        [programmes(&coach, "ann").await.len(), programmes(&coach, "bob").await.len()],
        [1, 2]
    );
}

#[tokio::test]
async fn a_form_that_is_damaged_or_emptied_is_refused() {
    let site = Site::new().await;
    let coach = coach(&site).await;
    let form = editor(&coach.get("/athletes/ann/new-programme").await);
    for button in
        ["save", "up /days/0", "remove /days/9", "add /start", "add /days/0/slots/0/x", "add "]
    {
        let answer = tap(form.clone(), button, &coach).await;
        assert_eq!(answer.status, 400, "{button}");
    }
    let endless = json!({"days": vec![json!({}); 1_000]}).to_string();
    for draft in ["", "[]", r#"{"days": 3}"#, r#"{"days": [7, {"slots": [null]}]}"#, &endless] {
        assert_eq!(
            tap(form.clone().fill("_draft", draft), "save", &coach).await.status,
            400,
            "{draft}"
        );
    }
    let emptied = editor(&tap(form, "remove /days/0", &coach).await);
    assert!(tap(emptied, "save", &coach).await.text.contains("Add at least one day"));
    assert!(programmes(&coach, "ann").await.is_empty());
}

#[tokio::test]
async fn a_programme_starts_from_the_equipment_that_the_gym_has_counted() {
    let site = Site::new().await;
    let coach = site.business("Gym").await;
    for name in ["ann", "bob", "cy", "di"] {
        let own = (name == "di").then_some(["bands"]);
        let athlete = json!({"name": name, "strength_capacity": "moderate", "equipment": own});
        coach.send("POST /api/athletes", athlete).await.json(201);
    }
    coach.submit("/settings/equipment", "_count.dumbbells=4&_count.bench=1&_count.barbell=0").await;
    let form =
        async |page: &str| BrowserForm::with_field(&coach.get(page).await, "programme.builtin");
    form("/athletes/ann/programme").await.send(&coach).await;
    form("/programmes/give").await.and("athletes[]", "bob").send(&coach).await;
    form("/athletes/cy/programme").await.without("_kit").and("_kit", "-").send(&coach).await;
    form("/athletes/di/programme").await.send(&coach).await;
    let counted = json!(["bench", "dumbbells"]);
    for (name, kit) in
        [("ann", &counted), ("bob", &counted), ("cy", &json!([])), ("di", &Value::Null)]
    {
        assert_eq!(&programmes(&coach, name).await[0].1["equipment"], kit, "{name}");
    }

    let id = programmes(&coach, "ann").await.remove(0).0;
    let edit = editor(&coach.get(&format!("/programmes/{id}/edit")).await);
    assert_saved(&tap(edit.and("_kit", "barbell"), "save", &coach).await);
    assert_eq!(
        programmes(&coach, "ann").await[0].1["equipment"],
        json!(["bench", "dumbbells", "barbell"])
    );
    assert_eq!(editor(&coach.get("/programmes/new").await).get("_kit"), "bench");
}
