//! Setting up, passwords, sessions, tokens and the audit log.

use serde_json::{Value, json};
use spotter_ops::accounts::{LOCKOUT, SESSION_LIFE};
use spotter_ops::athletes::{AddAthlete, AthleteFields};

use super::site::{Answer, Site, Visitor};

const PASSWORD: &str = "a long password";

fn coach() -> Value {
    json!({"name": "Cy", "role": "coach", "email": "cy@gym.test", "password": PASSWORD})
}

async fn sign_in(site: &Site, password: &str) -> Answer {
    let request = json!({"email": "Cy@Gym.test", "password": password});
    site.nobody().send("POST /api/sign-in", request).await
}

/// A browser in which a new business's coach has signed in.
async fn browser(site: &Site) -> Visitor {
    site.member(&site.business("Gym").await, coach()).await;
    site.nobody().with("cookie", sign_in(site, PASSWORD).await.cookie())
}

#[tokio::test]
async fn the_first_visitor_with_the_code_takes_over_what_was_stored() {
    let site = Site::new().await;
    let ann = AthleteFields { name: Some("Ann".into()), ..AthleteFields::default() };
    site.operator.run(AddAthlete(ann)).await.unwrap();
    let code = site.server.reception().new_setup_code().await.unwrap().unwrap();
    let set_up = async |code: &str| {
        let request = json!({"code": code, "business_name": "Gym", "email": "o@gym.test", "password": PASSWORD});
        site.nobody().send("POST /api/setup", request).await
    };

    assert_eq!(set_up("AAAA").await.code(403), "wrong_code");
    let done = set_up(&code.to_lowercase()).await;
    site.nobody().with("cookie", done.cookie()).get("/api/athletes/Ann").await.json(200);
    assert_eq!(set_up(&code).await.code(409), "already_set_up");
    site.business("Second").await.get("/api/athletes/Ann").await.json(404);
}

#[tokio::test]
async fn wrong_passwords_lock_an_address_for_a_while_on_every_copy() {
    let site = Site::new().await;
    site.member(&site.business("Gym").await, coach()).await;
    for _ in 0..5 {
        assert_eq!(sign_in(&site, "a guess").await.code(401), "wrong_password");
    }
    let locked = sign_in(&site.later(LOCKOUT / 2), PASSWORD).await;
    assert_eq!(locked.code(429), "too_many_attempts");
    assert_eq!(locked.headers["retry-after"], "900");
    sign_in(&site.later(LOCKOUT), PASSWORD).await.json(200);
}

#[tokio::test]
async fn somebody_who_works_at_two_gyms_is_asked_which() {
    let site = Site::new().await;
    for name in ["North", "South"] {
        site.member(&site.business(name).await, coach()).await;
    }
    let choice = sign_in(&site, PASSWORD).await.json(400)["error"]["details"][1].take();
    let id = &choice["suggestions"][0];
    let request = json!({"email": "cy@gym.test", "password": PASSWORD, "business_id": id});
    let me = site.nobody().send("POST /api/sign-in", request).await.json(200);
    assert_eq!(me["business_name"], choice["message"]);
}

#[tokio::test]
async fn a_cookie_changes_things_only_from_this_site() {
    let browser = browser(&Site::new().await).await;
    for (row, (header, value, status)) in [
        ("sec-fetch-site", "same-origin", 201),
        ("origin", "http://gym.test", 201),
        ("sec-fetch-site", "same-site", 403),
        ("sec-fetch-site", "cross-site", 403),
        ("origin", "http://gym.test.other.test", 403),
        ("origin", "null", 403),
        ("accept", "*/*", 403),
    ]
    .into_iter()
    .enumerate()
    {
        let athlete = json!({"id": row});
        let answer = browser.with(header, value).send("POST /api/athletes", athlete).await;
        assert_eq!(answer.status, status, "{header}: {value}");
    }
}

#[tokio::test]
async fn a_session_ends_with_time_signing_out_or_a_new_password() {
    let site = Site::new().await;
    let first = browser(&site).await.with("origin", "http://gym.test");
    let signed_in = sign_in(&site, PASSWORD).await;
    let (_, rules) = signed_in.headers["set-cookie"].to_str().unwrap().split_once("; ").unwrap();
    assert_eq!(
        rules,
        format!("HttpOnly; SameSite=Lax; Path=/; Max-Age={}", SESSION_LIFE.as_secs())
    );
    let on = |site: &Site| site.nobody().with("cookie", signed_in.cookie());
    on(&site.later(SESSION_LIFE)).get("/api/me").await.json(401);

    first.send("POST /api/sign-out", "").await.json(200);
    first.get("/api/me").await.json(401);

    let second = on(&site).with("origin", "http://gym.test");
    let change = |current| json!({"current_password": current, "password": "another password"});
    second.send("PUT /api/me/password", change("a guess")).await.json(401);
    second.send("PUT /api/me/password", change(PASSWORD)).await.json(200);
    second.get("/api/me").await.json(401);
    sign_in(&site, "another password").await.json(200);
}

#[tokio::test]
async fn an_assistants_token_cannot_lift_a_limit_or_make_a_token_that_can() {
    let site = Site::new().await;
    let owner = site.business("Gym").await;
    let made = owner.send("POST /api/tokens", json!({"name": "chat", "assistant": true})).await;
    let made = made.json(201);
    let assistant = site.bearer(made["token"].as_str().unwrap());

    let ann = json!({"id": "ann", "avoid_joints": ["knees"]});
    assistant.send("POST /api/athletes", ann).await.json(201);
    let lift = json!({"lift": {"joints": ["knees"]}});
    assistant.send("PATCH /api/athletes/ann", lift).await.json(403);
    assistant.send("POST /api/tokens", json!({"name": "mine"})).await.json(403);

    owner.send(&format!("DELETE /api/tokens/{}", made["id"].as_str().unwrap()), "").await.json(200);
    assistant.get("/api/me").await.json(401);
}

#[tokio::test]
async fn a_business_keeps_an_owner() {
    let owner = Site::new().await.business("Gym").await;
    let me = owner.get("/api/me").await.json(200);
    let path = format!("/api/accounts/{}", me["account"]["id"].as_str().unwrap());
    let demoted = owner.send(&format!("PATCH {path}"), json!({"role": "coach"})).await;
    assert_eq!(demoted.code(409), "last_owner");
    assert_eq!(owner.send(&format!("DELETE {path}"), "").await.code(409), "last_owner");
}

#[tokio::test]
async fn changes_to_restrictions_are_audited_and_others_are_not() {
    let site = Site::new().await;
    let owner = site.business("Gym").await;
    let coach = site.member(&owner, json!({"name": "Cy", "role": "coach"})).await;
    owner.send("POST /api/athletes", json!({"id": "ann", "avoid_joints": ["hips"]})).await;
    coach.send("PATCH /api/athletes/ann", json!({"intensity": "low"})).await.json(200);
    coach.send("PATCH /api/athletes/ann", json!({"lift": {"joints": ["hips"]}})).await.json(200);

    let log = owner.get("/api/audit?athlete=ann").await.json(200);
    let entries = log["entries"].as_array().unwrap().iter();
    let seen: Value = entries.map(|it| json!([it["actor"]["role"], it["details"]])).collect();
    assert_eq!(seen, json!([["coach", ["lifted joint hips"]], ["owner", ["added joint hips"]]]));
}

#[tokio::test]
async fn a_members_id_is_not_taken_for_a_coachs_address() {
    let site = Site::new().await;
    let owner = site.business("Gym").await;
    let cy = site.member(&owner, coach()).await;
    let me = cy.get("/api/me").await.json(200);
    let path = format!("/api/accounts/{}", me["account"]["id"].as_str().unwrap());
    owner.send("POST /api/athletes", json!({"id": "cy@gym.test", "name": "Cy"})).await.json(201);
    let member = json!({"name": "Cy", "role": "client", "athlete": "cy@gym.test"});
    owner.send("POST /api/accounts", member).await.json(201);

    owner.send(&format!("PATCH {path}"), json!({"password": "another password"})).await.json(200);
    sign_in(&site, "another password").await.json(200);
    let token = cy.send("POST /api/tokens", json!({"name": "mine", "account": "cy@gym.test"}));
    assert_eq!(token.await.json(201)["account"], me["account"]["id"]);
    assert_eq!(owner.send("DELETE /api/accounts/cy@gym.test", "").await.code(409), "conflict");
    assert_eq!(owner.send(&format!("DELETE {path}"), "").await.json(200)["role"], "coach");
}
