//! People with one name are told apart, and nobody ends up as somebody else.

use serde_json::{Value, json};

use super::browser_form::BrowserForm;
use super::site::Visitor;
use super::week::Studio;

const PASSWORD: &str = "a long password";

/// Beside `ana` are two more of her name, whose ids are made from it.
async fn with_namesakes() -> Studio {
    let gym = Studio::new().await;
    for _ in 0..2 {
        gym.call("POST /athletes", json!({"name": "Ana Silva", "new": true})).await;
    }
    gym
}

async fn assert_shows(visitor: &Visitor, address: &str, words: &[&str]) {
    let page = visitor.get(address).await.text;
    for word in words {
        assert!(page.contains(word), "{address} lacks {word}: {page}");
    }
}

#[tokio::test]
async fn namesakes_differ_wherever_they_are_listed_or_shown_alone() {
    let gym = with_namesakes().await;
    let clinician = gym.site.member(&gym.owner, json!({"name": "Cleo", "role": "clinician"})).await;
    gym.call("PATCH /athletes/ana", json!({"date_of_birth": "1960-03-02"})).await;
    let class = gym.class(json!({"roster": ["ana", "ben"]})).await;
    gym.call(&format!("POST {class}/plan"), json!({})).await;
    clinician.send("PUT /api/athletes/ana/knee-draft", json!({"patient": {}})).await.json(200);

    let both = ["Ana Silva (ana)", "Ana Silva (2)"];
    for address in ["/athletes", "/programmes/give", "/clinic?query=ana"] {
        assert_shows(&clinician, address, &both).await;
    }
    assert_shows(&clinician, &format!("{class}/add"), &both[1..]).await;
    let in_class =
        ["", "/plan", "/roster/ana", "/roster/ana/check-in"].map(|it| class.clone() + it);
    let own =
        ["/athletes/ana", "/athletes/ana/new-workout", "/clinic", "/clinic/ana/questionnaire"];
    for address in in_class.iter().map(String::as_str).chain(own) {
        assert_shows(&clinician, address, &both[..1]).await;
    }
    assert_shows(&clinician, "/clinic/ana", &[both[0], "Born 2 Mar 1960"]).await;
    assert_shows(&clinician, "/athletes", &["Born 2 Mar 1960", "<b>Ben Okafor</b>"]).await;
    let floor = clinician.get(&format!("{class}/floor")).await.text;
    assert!(floor.contains("Ana Silva") && !floor.contains("(ana)"), "the room has one Ana");
}

#[tokio::test]
async fn a_members_account_is_made_from_their_profile() {
    let gym = with_namesakes().await;
    let address = "/settings/staff?athlete=Ana%20Silva%202";
    assert_shows(&gym.owner, "/athletes/Ana%20Silva%202/profile", &[address]).await;
    let page = gym.owner.get(address).await;
    assert!(page.text.contains("An account for Ana Silva (2)"), "{}", page.text);
    let form = BrowserForm::with_field(&page, "athlete").fill("email", "ana@gym.test");
    assert_eq!(form.fill("password", PASSWORD).send(&gym.owner).await.status, 303);
    let accounts = gym.get("/accounts").await;
    let is_hers = |it: &&Value| it["email"] == "ana@gym.test";
    let hers = accounts["accounts"].as_array().unwrap().iter().find(is_hers).unwrap();
    assert_eq!([&hers["id"], &hers["role"]], ["Ana Silva 2", "client"]);
}

#[tokio::test]
async fn a_wrong_tap_is_taken_back_until_a_check_in_is_saved() {
    let gym = Studio::new().await;
    let class = gym.class(json!({"roster": ["ana", "ben"]})).await;
    let join = format!("/join/{}", gym.get(&class).await["join_code"].as_str().unwrap());
    let phone = gym.site.nobody();
    let claim = async || {
        let claimed = phone.submit(&join, "athlete=ana").await;
        claimed.headers["location"].to_str().unwrap().to_owned()
    };
    let wrong = claim().await;
    assert_shows(&phone, &format!("{wrong}/check-in"), &["/not-me"]).await;
    assert_eq!(phone.submit(&format!("{wrong}/not-me"), "").await.headers["location"], join);
    assert_shows(&phone, &join, &["Ana Silva"]).await;
    assert_eq!(phone.get(&wrong).await.status, 404);

    let right = claim().await;
    assert_eq!(phone.submit(&format!("{right}/check-in"), "intensity=low").await.status, 303);
    assert_eq!(phone.submit(&format!("{right}/not-me"), "").await.status, 409);
    assert_eq!(phone.get(&right).await.status, 200);
}

#[tokio::test]
async fn a_member_can_respell_their_name_and_take_no_other() {
    let gym = Studio::new().await;
    let ana = gym.member("ana").await;
    let rename = async |name| ana.send("PATCH /api/athletes/ana", json!({"name": name})).await;
    let (taken, free) = (rename("Ben Okafor").await, rename("Nobody Else").await);
    assert!(taken.status >= 400 && taken.text == free.text, "{taken:?} {free:?}");
    assert_eq!(rename("Ána Silva").await.json(200)["name"], "Ána Silva");
}

#[tokio::test]
async fn somebody_named_with_dots_has_a_page() {
    let gym = Studio::new().await;
    let added = gym.owner.submit("/athletes", "name=..").await;
    assert_eq!(added.headers["location"], "/athletes/%2E%2E%20/limits");
    assert_shows(&gym.owner, "/athletes/%2E%2E%20/limits", &["<h1>..</h1>"]).await;
}
