//! What an owner does to accounts and records, and what the audit log says of it.

use serde_json::json;

use super::site::Visitor;
use super::week::Studio;

const PASSWORD: &str = "a long password";

async fn sign_in(gym: &Studio, password: &str) -> u16 {
    let request = json!({"email": "cy@gym.test", "password": password});
    gym.site.nobody().send("POST /api/sign-in", request).await.status
}

async fn add_cy(owner: &Visitor) {
    let cy =
        json!({"name": "Cy", "role": "clinician", "email": "cy@gym.test", "password": PASSWORD});
    owner.send("POST /api/accounts", cy).await.json(201);
}

#[tokio::test]
async fn a_new_password_ends_a_lockout_unless_another_business_has_the_address() {
    let gym = Studio::new().await;
    add_cy(&gym.owner).await;
    let lock_and_reset = async |owner: &Visitor| {
        while sign_in(&gym, "a guess").await != 429 {}
        let reset = json!({"password": "a newer password"});
        owner.send("PATCH /api/accounts/cy@gym.test", reset).await.json(200);
        sign_in(&gym, "a newer password").await
    };
    assert_eq!(lock_and_reset(&gym.owner).await, 200);
    let stranger = gym.site.business("Stranger").await;
    add_cy(&stranger).await;
    assert_eq!(lock_and_reset(&stranger).await, 429);
}

#[tokio::test]
async fn an_owner_exports_all_but_the_clinics_records() {
    let gym = Studio::new().await;
    let clinician = gym.site.member(&gym.owner, json!({"name": "Cleo", "role": "clinician"})).await;
    let draft = json!({"patient": {"notes": "for the clinic"}});
    clinician.send("PUT /api/athletes/ana/knee-draft", draft).await.json(200);
    assert!(clinician.get("/api/athletes/ana/export").await.text.contains("for the clinic"));
    let export = gym.get("/athletes/ana/export").await;
    assert_eq!(export["withheld"], json!(["knee_drafts"]));
    assert!(
        export.to_string().contains("Ana Silva") && !export.to_string().contains("for the clinic")
    );
}

#[tokio::test]
async fn the_audit_log_has_names_erasures_and_tokens_made_for_others() {
    let gym = Studio::new().await;
    gym.site.member(&gym.owner, json!({"name": "Cleo", "role": "clinician"})).await;
    gym.member("ben").await;
    gym.call("PATCH /athletes/ana", json!({"avoid_joints": ["lower_back"]})).await;
    gym.call("DELETE /athletes/ben", json!({})).await;

    let page = gym.owner.get("/settings/audit").await.text;
    let said = [
        "erased a person",
        ">Ana Silva</a>",
        "Added joint lower back",
        "Made a token for the account of Cleo (clinician)",
    ];
    for words in said {
        assert!(page.contains(words), "{words}: {page}");
    }
    let log = gym.get("/audit").await;
    assert_eq!(log["entries"][0]["action"], "erase_athlete");
    assert!(!log.to_string().contains("Okafor") && !log.to_string().contains(r#""ben""#), "{log}");
}
