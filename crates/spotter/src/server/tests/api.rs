//! What holds for every route: input, errors, limits and headers.

use serde_json::json;

use super::site::Site;
use crate::server::body::BODY_BYTES;

#[tokio::test]
async fn an_athlete_is_added_changed_and_read_back() {
    let owner = Site::new().await.business("Gym").await;
    let added = json!({"name": "Zoë / B", "avoidJoints": ["Knee"]});
    let added = owner.send("POST /api/athletes", added).await.json(201);
    let change = json!({"intensity": "high", "version": added["version"]});
    let path = "/api/athletes/Zo%C3%AB%20%2F%20B";
    owner.send(&format!("PATCH {path}"), &change).await.json(200);

    let read = owner.get(path).await.json(200);
    assert_eq!((&read["avoid_joints"], &read["intensity"]), (&json!(["knees"]), &json!("high")));
    assert_eq!(owner.send(&format!("PATCH {path}"), &change).await.code(409), "conflict");
}

#[tokio::test]
async fn a_list_is_read_a_page_at_a_time() {
    let owner = Site::new().await.business("Gym").await;
    for name in ["a", "b", "c"] {
        owner.send("POST /api/athletes", json!({"name": name})).await.json(201);
    }
    assert_eq!(owner.get("/api/athletes?limit=2").await.json(200)["next"], "b");
    let last = owner.get("/api/athletes?limit=2&after=b").await.json(200);
    assert_eq!((&last["athletes"][0]["id"], last.get("next")), (&json!("c"), None));
}

#[tokio::test]
async fn every_kind_of_mistake_has_the_one_error_shape() {
    let owner = Site::new().await.business("Gym").await;
    let huge = " ".repeat(BODY_BYTES.most + 1);
    for (line, body, status, code) in [
        ("GET /api/nothing", "", 404, "not_found"),
        ("PUT /api/athletes", "", 405, "method_not_allowed"),
        ("GET /api/athletes/nobody", "", 404, "unknown_athlete"),
        ("GET /api/athletes/%FF", "", 400, "invalid_url"),
        ("GET /api/athletes?limt=1", "", 400, "unknown_field"),
        ("GET /api/accounts?limit=0", "", 400, "invalid_value"),
        ("POST /api/athletes?name=a", "{}", 400, "unknown_field"),
        ("DELETE /api/athletes/a", r#"{"dry_run": true}"#, 400, "unknown_field"),
        ("POST /api/athletes", "{", 400, "invalid_json"),
        ("POST /api/athletes", "[]", 400, "invalid_value"),
        ("PATCH /api/athletes/a", r#"{"user_id": "b"}"#, 400, "invalid_value"),
        ("POST /api/athletes", &huge, 413, "over_limit"),
    ] {
        let answer = owner.send(line, body).await;
        assert_eq!(answer.code(status), code, "{line}");
        assert!(answer.json(status)["error"]["details"].is_array());
        assert!(answer.headers.contains_key("content-security-policy"));
    }
}

#[tokio::test]
async fn metrics_name_routes_and_never_people() {
    let site = Site::new().await;
    site.business("Gym").await.get("/api/athletes/alice").await.json(404);
    let metrics = site.nobody().get("/metrics").await.text;
    let count = r#"spotter_request_duration_seconds_count{route="/api/athletes/{id}",method="GET",status="404"} 1"#;
    assert!(metrics.contains(count) && !metrics.contains("alice"), "{metrics}");
    for gauge in ["spotter_requests_in_flight", "spotter_queue_length"] {
        assert!(metrics.contains(&format!("\n{gauge} 0\n")), "{metrics}");
    }
}

#[tokio::test]
async fn without_its_database_the_server_is_alive_but_not_ready() {
    let site = Site::new().await;
    let owner = site.business("Gym").await;
    site.nobody().get("/readyz").await.json(200);
    site.operator.database().close().await;

    site.nobody().get("/healthz").await.json(200);
    for answer in [site.nobody().get("/readyz").await, owner.get("/api/athletes").await] {
        assert_eq!((answer.status, answer.headers.contains_key("retry-after")), (503, true));
    }
}
