//! The questions that an uploaded file raises, answered through the API and in the app.

use serde_json::json;

use super::site::{Answer, Site, Visitor};

/// It has the rosters "Last week" and "Today", and training in "2025" and "2026".
const BOOK: &[u8] = include_bytes!("../../../tests/data/sheets.xlsx");

fn squats(kg: u32) -> String {
    format!("Date,Exercise,Weight (kg),Reps\n2026-02-03,Goblet Squat,{kg},5\n")
}

async fn gym_with_ann() -> Visitor {
    let owner = Site::new().await.business("Gym").await;
    owner.send("POST /api/athletes", json!({"id": "ann"})).await.json(201);
    owner
}

/// Sends Ann's import form.
async fn submit(owner: &Visitor, file: &[u8], fields: &[(&str, &str)]) -> Answer {
    const PART: &str = "--cut\r\nContent-Disposition: form-data; name=";
    let fields = fields.iter().map(|(name, value)| format!("{PART}\"{name}\"\r\n\r\n{value}\r\n"));
    let start = fields.collect::<String>() + PART + "\"file\"; filename=\"log\"\r\n\r\n";
    let body = [start.as_bytes(), file, b"\r\n--cut--\r\n"].concat();
    let browser = owner.with("content-type", "multipart/form-data; boundary=cut");
    browser.send_bytes("POST /athletes/ann/import", body).await
}

#[tokio::test]
async fn the_api_takes_each_answer_in_the_query() {
    let owner = gym_with_ann().await;
    let asked = owner.send_bytes("POST /api/group/roster", BOOK.into()).await;
    assert_eq!(asked.code(400), "several_sheets");
    let roster = owner.send_bytes("POST /api/group/roster?sheet=Today", BOOK.into()).await;
    assert_eq!(roster.json(200)["clients"][0]["avoid_joints"], json!(["knees"]));

    let import = async |query, kg| {
        owner.send(&format!("POST /api/athletes/bob/history?{query}"), squats(kg)).await
    };
    assert_eq!(import("", 20).await.code(404), "unknown_athlete");
    import("new=true", 20).await.json(200);
    assert_eq!(import("", 30).await.code(400), "workout_clash");
    assert_eq!(import("keep_both=true&replace=true", 30).await.code(400), "invalid_value");
    assert_eq!(import("replace=true", 30).await.json(200)["sets_corrected"], 1);
}

#[tokio::test]
async fn the_app_has_a_button_for_each_answer() {
    let owner = gym_with_ann().await;
    let both = submit(&owner, BOOK, &[("sheet", "2025"), ("sheet", "2026")]).await;
    assert!(both.text.contains("Sheets read: 2025 and 2026."), "{}", both.text);
    let run = "Date,Exercise,Weight,Reps,Distance,Seconds\n2026-02-05,Running,,,5,1500";
    let counted = "Date,Exercise,Weight (kg),Reps,Locker\n2026-02-07,Goblet Squat,20,5,12";
    for (file, name, value) in [
        (squats(30).as_str(), "clash", "keep_both"),
        (run, "distance_unit", "km"),
        (counted, "skip_unread_columns", "true"),
    ] {
        let asked = submit(&owner, file.as_bytes(), &[]).await;
        assert_eq!(asked.status, 400);
        assert!(asked.text.contains(&format!(r#"name="{name}" value="{value}""#)), "{name}");
        let answered = submit(&owner, file.as_bytes(), &[(name, value)]).await;
        assert!(answered.text.contains(" 1 set from"), "{name}");
    }
}

const RENAMED: &str = "when,menu,3x?,kg\n2026-02-03,Goblet Squat,3x5,20\n";

#[tokio::test]
async fn what_a_column_holds_is_asked_once_for_each_athlete() {
    let owner = gym_with_ann().await;
    let send = async |address: &str, text: &str| {
        owner.send(&format!("POST /api/athletes/{address}"), text.to_owned()).await
    };
    assert_eq!(send("ann/history", RENAMED).await.code(400), "missing_column");
    let listed = send("ann/history/columns?column=date=when", RENAMED).await.json(200);
    assert_eq!(listed["columns"][0]["read_as"], "date");
    assert_eq!(listed["columns"][1]["samples"], json!(["Goblet Squat"]));

    let answers = "column=date=when&column=exercise=menu&column=sets_x_reps=%233";
    let tried = send(&format!("ann/history?{answers}&dry_run=true"), RENAMED).await.json(200);
    assert_eq!(tried["sample"][0]["sets"], "3 × 5 at 20 kg");
    assert_eq!(send("ann/history", RENAMED).await.code(400), "missing_column");
    assert_eq!(send(&format!("ann/history?{answers}"), RENAMED).await.json(200)["sets_added"], 3);

    let later = RENAMED.replace("02-03", "02-05");
    assert_eq!(send("ann/history", &later).await.json(200)["sets_added"], 3);
    assert_eq!(send("bob/history?new=true", &later).await.code(400), "missing_column");
}

#[tokio::test]
async fn a_logged_load_chooses_between_a_drill_and_a_machine() {
    let owner = gym_with_ann().await;
    let log = "Date,Exercise,Weight (kg),Reps\n2026-02-03,Standing Leg Curls,35,10\n";
    let report = owner.send("POST /api/athletes/ann/history", log.to_owned()).await.json(200);
    assert!(report["matched"][0]["name"].as_str().unwrap().contains("Machine"), "{report}");
}
