//! A booking system's member list and roster, through the API and in the app.

use serde_json::json;
use spotter_ops::Role;

use super::gym::Gym;
use super::site::{Answer, Site, Visitor};

const LIST: &str = "Member ID,First Name,Last Name,Phone,DOB,Status\n\
                    1,Tom,Okafor,5550101,03/04/1990,Active\n\
                    2,<b>Ann,Li,5550102,,Active\n\
                    3,Bo,Chan,5550103,,Cancelled\n";

async fn gym_with_tom() -> Visitor {
    let owner = Site::new().await.business("Gym").await;
    owner.send("POST /api/athletes", json!({"id": "tom,1", "name": "Tom Okafor"})).await.json(201);
    owner
}

async fn count(owner: &Visitor) -> usize {
    owner.get("/api/athletes").await.json(200)["athletes"].as_array().unwrap().len()
}

/// Sends a page's hidden fields with `more`. One called `file` is sent as a file.
async fn submit(owner: &Visitor, page: &str, more: &[(&str, &str)]) -> Answer {
    let hidden = page.split(r#"type="hidden" name=""#).skip(1).filter_map(|rest| {
        let (name, rest) = rest.split_once(r#"" value=""#)?;
        Some((name, rest.split('"').next()?))
    });
    let mut body = String::new();
    for (name, value) in more.iter().copied().chain(hidden) {
        let file = if name == "file" { r#"; filename="members.csv""# } else { "" };
        body += &format!(
            "--cut\r\nContent-Disposition: form-data; name=\"{name}\"{file}\r\n\r\n{value}\r\n"
        );
    }
    let browser = owner.with("content-type", "multipart/form-data; boundary=cut");
    browser.send("POST /member-list", body + "--cut--\r\n").await
}

#[tokio::test]
async fn the_api_previews_asks_and_takes_its_answers_in_the_query() {
    let owner = gym_with_tom().await;
    let import = async |query| {
        owner.send(&format!("POST /api/member-list?date_order=dmy&{query}"), LIST).await
    };
    let preview = import("dry_run=true").await.json(200);
    assert_eq!(preview["members"][0]["candidates"][0]["id"], "tom,1");
    assert_eq!(import("").await.code(409), "namesake_on_record");
    assert_eq!(count(&owner).await, 1);
    let done = import("same_person=2%3Dtom,1&new_person=4&leave_out=3").await.json(200);
    assert_eq!(json!([done["added"], done["matched"], done["left_out"]]), json!([1, 1, 1]));
}

#[tokio::test]
async fn the_app_carries_the_file_through_its_questions_and_stores_it_once() {
    let owner = gym_with_tom().await;
    let asked = submit(&owner, "", &[("file", LIST)]).await.text;
    assert!(asked.contains(r#"name="date_order" value="day_first""#), "{asked}");
    let preview = submit(&owner, &asked, &[("date_order", "day_first")]).await.text;
    for shown in
        ["In doubt (1)", "New (1)", "Line 4: cancelled", "Phone and Status", "&lt;b&gt;Ann"]
    {
        assert!(preview.contains(shown), "{shown}: {preview}");
    }
    let unsettled = submit(&owner, &preview, &[("import", "true")]).await;
    assert!(unsettled.status == 409 && unsettled.text.contains("In doubt (1)"));
    assert_eq!(count(&owner).await, 1);
    for _tap in 0..2 {
        let done = submit(&owner, &preview, &[("import", "true"), ("line.2", "new")]).await;
        assert!(done.text.contains("Added 2 athletes."), "{}", done.text);
    }
    assert_eq!(count(&owner).await, 3);
}

#[tokio::test]
async fn the_app_asks_about_a_condition_and_keeps_staffs_words_from_the_member() {
    let owner = gym_with_tom().await;
    let list = "Name,Medical notes\nAnn,High blood pressure and won't admit it\nBo,pregnant";
    let preview = submit(&owner, "", &[("file", list)]).await.text;
    assert!(preview.contains(r#"value="2=hypertension""#), "{preview}");
    let tick = async |answer| {
        submit(&owner, &preview, &[("import", "true"), ("has_condition", answer)]).await.text
    };
    let undated = tick("3=pregnancy").await;
    assert!(undated.contains("needs its due date") && undated.contains("New (2)"), "{undated}");
    assert!(tick("2=hypertension").await.contains("Pregnancy is not among their limits"));
    let ann = owner.get("/api/athletes/Ann").await.json(200).to_string();
    assert!(ann.contains("hypertension") && !ann.contains("admit"), "{ann}");
}

#[tokio::test]
async fn a_catalogues_column_is_ignored_by_the_query() {
    let (owner, sheet) = (gym_with_tom().await, "Name,Remarks\nKeg Toss,fun");
    assert_eq!(owner.send("POST /api/catalog/import", sheet).await.code(400), "unknown_column");
    let imported = owner.send("POST /api/catalog/import?ignore_column=Remarks", sheet).await;
    assert_eq!(imported.json(200)["added"], 1);
}

#[tokio::test]
async fn a_client_imports_nobody() {
    let site = Site::new().await;
    let ann = Gym::new(&site, "alpha").await.member(&site, Role::Client, "ann").await;
    assert_eq!(submit(&ann, "", &[("file", LIST)]).await.status, 403);
}

#[tokio::test]
async fn a_roster_with_an_ignored_column_is_ready_to_plan() {
    let owner = gym_with_tom().await;
    let roster = "First Name,Last Name,Email,\"Remarks, etc\"\nTom,Okafor,tom@example.com,late";
    assert_eq!(owner.send("POST /api/group/roster", roster).await.code(400), "unknown_column");
    let read = owner.send("POST /api/group/roster?ignore_column=Remarks,+etc", roster).await;
    let request = read.json(200);
    assert_eq!(request["warnings"][0]["message"], "Columns left out: Email and Remarks, etc.");
    let plan = owner.send("POST /api/group/plan", json!({"request": request})).await.json(200);
    assert!(plan.to_string().contains("tom,1"), "{plan}");
}

#[tokio::test]
async fn a_mapped_name_is_one_exercise_in_the_total() {
    let owner = gym_with_tom().await;
    let log =
        "Date,Exercise,Weight (kg),Reps\n2026-02-03,Goblet Squat,20,5\n2026-02-03,Zorblat,20,5";
    owner.send("POST /api/athletes/ann/history?new=true", log).await.json(200);
    let has_total = async |count: u8| {
        let page = owner.get("/athletes/ann").await.text;
        page.contains(&format!("<b>{count}</b><small>Exercises"))
    };
    assert!(has_total(2).await);
    owner.submit("/athletes/ann/names", "from=CUSTOM:Zorblat&to=goblet-squat").await;
    assert!(has_total(1).await);
}
