//! What a grant opens, who can see it, and what ends it.

use jiff::SignedDuration;
use serde_json::{Value, json};
use spotter_ops::Role;

use super::connecting::{App, anns_gym};
use super::gym::PASSWORD;
use super::site::{Site, Visitor};

async fn grants(visitor: &Visitor) -> Vec<Value> {
    visitor.get("/api/grants").await.json(200)["grants"].as_array().unwrap().clone()
}

#[tokio::test]
async fn a_grant_has_its_accounts_present_role_and_lifts_no_limit() {
    let site = Site::new().await;
    let (gym, ann) = anns_gym(&site, Role::Clinician).await;
    let (app, owner) = (App::register(&ann, "Helper").await, &gym.staff.owner);
    let tokens = app.connect(&ann).await;
    app.call(&tokens, "save_athlete", json!({"user_id": "bob", "avoid_joints": ["knees"]})).await;
    let lift = json!({"user_id": "bob", "lift": {"joints": ["knees"]}});
    assert_eq!(app.call(&tokens, "save_athlete", lift).await["error"]["code"], "forbidden");
    assert_eq!(owner.get("/api/athletes/bob").await.json(200)["avoid_joints"], json!(["knees"]));

    let refusal = async || app.call(&tokens, "prescribe_knee", json!({})).await["error"].take();
    assert_eq!(refusal().await["code"], "missing_field");
    owner.send("PATCH /api/accounts/ann@alpha.test", json!({"role": "coach"})).await.json(200);
    assert_eq!(refusal().await["code"], "forbidden");
}

#[tokio::test]
async fn a_grant_is_seen_and_revoked_by_its_person_and_the_owner_alone() {
    let site = Site::new().await;
    let (gym, ann) = anns_gym(&site, Role::Client).await;
    let (app, owner) = (App::register(&ann, "Helper").await, &gym.staff.owner);
    let outsiders = [gym.staff.clinician.clone(), site.business("Other").await];
    app.code(&ann).await;
    for revoker in [&ann, owner] {
        let tokens = app.connect(&ann).await;
        let [grant] = &grants(revoker).await[..] else { panic!("an unspent code is not listed") };
        assert_eq!([&grant["client_name"], &grant["returns_to"]], ["Helper", "assistant.test"]);
        let id = grant["id"].as_str().unwrap();
        for outsider in &outsiders {
            assert!(grants(outsider).await.is_empty());
            let answer = outsider.send(&format!("DELETE /api/grants/{id}"), "").await;
            assert_eq!(answer.code(404), "unknown_grant");
        }
        assert!(app.is_let_in(&tokens).await);
        assert!(revoker.get("/settings/assistants").await.text.contains(id));
        for _tap in 0..2 {
            let answer =
                revoker.submit("/settings/assistants", &format!("grant_id={id}&_once=a")).await;
            assert_eq!(answer.status, 303);
        }
        app.assert_shut_out(&tokens).await;
    }
}

#[tokio::test]
async fn a_new_password_or_the_end_of_the_account_ends_its_grants_and_codes() {
    for (line, body) in [
        ("PATCH /api/accounts/ann", json!({"password": PASSWORD})),
        ("DELETE /api/accounts/ann", json!({})),
        ("DELETE /api/athletes/ann", json!({})),
    ] {
        let site = Site::new().await;
        let (gym, ann) = anns_gym(&site, Role::Client).await;
        let app = App::register(&ann, "Helper").await;
        let (tokens, code) = (app.connect(&ann).await, app.code(&ann).await);
        gym.staff.owner.send(line, body).await.json(200);
        app.assert_shut_out(&tokens).await;
        assert_eq!(app.redeem(&code, &[]).await.reason(400), "invalid_grant");
    }
}

#[tokio::test]
async fn an_accounts_idlest_grant_gives_way_to_its_twenty_first() {
    let site = Site::new().await;
    let (_, ann) = anns_gym(&site, Role::Client).await;
    let app = App::register(&ann, "Helper").await;
    let idlest = app.connect(&ann).await;
    let soon = site.later(SignedDuration::from_mins(1));
    let (app, ann) = (app.at(&soon), soon.receive(&ann));
    for _ in 0..20 {
        assert!(app.is_let_in(&idlest).await);
        app.connect(&ann).await;
    }
    assert_eq!(grants(&ann).await.len(), 20);
    app.assert_shut_out(&idlest).await;
}

#[tokio::test]
async fn no_secret_is_stored_and_the_export_has_the_grant() {
    let site = Site::new().await;
    let (gym, ann) = anns_gym(&site, Role::Client).await;
    let app = App::register(&ann, "Helper").await;
    let code = app.code(&ann).await;
    let tokens = app.redeem(&code, &[]).await.tokens();
    let stored = String::from_iter(gym.rows_outside(&site, &[]).await);
    assert!(stored.contains("assistant.test"));
    for secret in tokens.refresh.split('.').chain([code.as_str(), &tokens.access]) {
        assert!(!stored.contains(secret));
    }
    let export = ann.get("/api/athletes/ann/export").await.text;
    assert!(export.contains("Helper"), "{export}");
}
