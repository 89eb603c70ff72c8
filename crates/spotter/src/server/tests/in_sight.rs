//! What a page must show or offer, and what the wall must not lead to.

use jiff::ToSpan;
use jiff::civil::date;
use serde_json::json;

use super::browser_form::BrowserForm;
use super::week::Studio;

/// A planned class of Ana and Ben, today.
async fn planned(gym: &Studio) -> String {
    let class = gym.class(json!({"roster": ["ana", "ben"], "warmup": true})).await;
    gym.call(&format!("POST {class}/plan"), json!({})).await;
    class
}

async fn clinic(red_flags: &[&str]) -> Studio {
    let gym = Studio::new().await;
    let clinician = gym.site.member(&gym.owner, json!({"name": "Cleo", "role": "clinician"})).await;
    let patient = include_str!("../../../../../examples/knee-patient.json");
    let mut patient: serde_json::Value = serde_json::from_str(patient).unwrap();
    (patient["id"], patient["name"], patient["red_flags"]) =
        ("ana".into(), "Ana Silva".into(), json!(red_flags));
    clinician.send("POST /api/rehab/prescribe?athlete=ana", patient).await;
    Studio { owner: clinician, ..gym }
}

#[tokio::test]
async fn coming_up_starts_with_tomorrow_however_many_follow() {
    let gym = Studio::new().await;
    for days in (1..=35).rev() {
        gym.class(json!({"name": format!("In {days}"), "date": date(2027, 1, 1) + days.days()}))
            .await;
    }
    let page = gym.owner.get("/").await.text;
    assert!(
        page.split_once("Coming up").unwrap().1.split("<b>").nth(1).unwrap().starts_with("In 1<")
    );
}

#[tokio::test]
async fn the_wall_leads_to_no_other_page_and_goes_on_following_the_day() {
    let gym = Studio::new().await;
    let class = planned(&gym).await;
    for address in ["/tv".to_owned(), format!("{class}/floor")] {
        let page = gym.owner.get(&address).await;
        assert!(!page.text.contains("<a "), "{}", page.text);
        let next = BrowserForm::with_field(&page, "_tab").and("cue", "next");
        assert_eq!(next.send(&gym.owner).await.headers["location"], address);
    }
}

#[tokio::test]
async fn a_class_can_be_finished_in_any_round() {
    let gym = Studio::new().await;
    let class = planned(&gym).await;
    let version = gym.get(&class).await["version"].take();
    gym.call(&format!("POST {class}/run"), json!({"cue": "next", "version": version})).await;
    let page = gym.owner.get(&format!("{class}/plan")).await;
    let mut forms = page.text.split("<form");
    let early = forms.find(|it| it.contains("Finish early")).expect(&page.text);
    BrowserForm::all(&format!("<form{early}"))
        .remove(0)
        .and("cue", "finish")
        .send(&gym.owner)
        .await;
    assert_eq!(gym.get(&class).await["status"], "finished");
}

#[tokio::test]
async fn a_late_request_that_would_fit_says_so_and_no_squats_is_two_chips() {
    let gym = Studio::new().await;
    let class = planned(&gym).await;
    let said = json!({"words": "no squats", "requests": ["bird-dog"]});
    gym.call(&format!("POST {class}/roster/ana/check-in"), said).await;
    let form = gym.owner.get(&format!("{class}/roster/ana/check-in")).await.text;
    assert_eq!(
        form.matches(r#"type="checkbox" name="_exercises""#).count(),
        2,
        "the lift and its kind"
    );

    gym.call(&format!("POST {class}/roster/ben/check-in"), json!({"requests": ["wall-push-up"]}))
        .await;
    let (plan, hint) = (
        format!("{class}/plan"),
        "Ben Okafor asked for Wall Push-Up, which isn't in the plan. It would fit in",
    );
    let page = gym.owner.get(&plan).await;
    assert!(page.text.contains(hint), "{}", page.text);
    gym.owner.submit(&plan, &format!("version={}", gym.get(&class).await["version"])).await;
    let page = gym.owner.get(&plan).await.text;
    assert!(!page.contains(hint) && page.contains("<b>Wall Push-Up</b>"), "{page}");
}

#[tokio::test]
async fn a_printed_card_has_the_warm_up_and_the_rests() {
    let gym = Studio::new().await;
    let cards = gym.owner.get(&format!("{}/plan?cards=true", planned(&gym).await)).await.text;
    for part in ["Warm-up", "Cool-down"] {
        assert_eq!(cards.matches(&format!(r#"class="drills" data-round="{part}""#)).count(), 2);
    }
    assert!(cards.contains(r#"<small class="print-only">Rest "#), "{cards}");
}

#[tokio::test]
async fn a_programme_says_why_an_exercise_stands_in_and_a_load_is_light() {
    let gym = Studio::new().await;
    let ana = json!({"avoid_joints": ["knees"], "strength_capacity": "moderate", "skill_capacity": "moderate"});
    gym.call("PATCH /athletes/ana", ana).await;
    let programme = json!({"programme": {"builtin": "gzclp", "start": "2027-01-01"}});
    gym.call("POST /athletes/ana/programmes", programme).await;
    let page = gym.owner.get("/athletes/ana/programme").await.text;
    for note in ["A stand-in: Barbell Back Squat loads the knees.", "A light start."] {
        assert!(page.contains(note), "{note}: {page}");
    }
}

#[tokio::test]
async fn a_cleared_red_flag_says_so_and_by_whom() {
    let gym = clinic(&["fever"]).await;
    assert!(!gym.owner.get("/clinic/ana").await.text.contains("Red flag cleared"));
    assert_eq!(gym.owner.submit("/clinic/ana/clear", "").await.status, 303);
    assert!(gym.owner.get("/clinic/ana").await.text.contains("Red flag cleared"));
    let visit = gym.owner.get("/clinic/ana/visits/1").await.text;
    assert!(visit.contains("<b>Red flag cleared</b> · 1 Jan 2027, Cleo"), "{visit}");
}

#[tokio::test]
async fn daily_function_has_one_value_and_the_handout_a_language_of_its_own() {
    let gym = clinic(&[]).await;
    let page = gym.owner.get("/clinic/ana/visits/1").await.text;
    let quoted = page.split_once("(daily function ").unwrap().1.split(',').next().unwrap();
    assert!(page.contains(&format!("<b>{quoted}</b><small>Daily function")), "{quoted}: {page}");

    gym.call("POST /athletes/ana/visits/1/sign-off", json!({})).await;
    let handout = gym.owner.get("/clinic/ana/visits/1/handout?_language=zh-Hant").await.text;
    for part in ["你的膝部運動", r#"<button id="print">列印"#, r#"name="_language" value="en""#]
    {
        assert!(handout.contains(part), "{part}: {handout}");
    }
}

#[tokio::test]
async fn the_wall_keeps_a_class_that_runs_past_midnight() {
    let gym = Studio::new().await;
    gym.call("PUT /settings/time-zone", json!({"time_zone": "UTC"})).await;
    let (class, late) = (planned(&gym).await, gym.at("2027-01-01T23:50:00Z"));
    let version = gym.get(&class).await["version"].take();
    late.call(&format!("POST {class}/run"), json!({"cue": "next", "version": version})).await;
    let wall = gym.at("2027-01-02T00:10:00Z").owner.get("/tv").await.text;
    assert!(wall.contains("Ben Okafor"), "{wall}");
}
