//! This build opens the data of every release, and still answers that release's requests.
//!
//! `checks/record_release.py` made each folder in `tests/data/releases`. They are never edited.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};
use spotter_core::catalog::{Catalog, Joint, Trust};
use spotter_core::ids::UserId;
use spotter_core::programme::Workout;
use spotter_core::session::Status;
use spotter_core::vocab::Set;
use spotter_ops::classes::{ClassHeading, Cue, ListClasses, RunClass, UndoPlan};
use spotter_ops::{Clock, Context, Database, Wanted, backup, testing};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Executor};

use super::site::Site;

#[derive(Deserialize)]
struct Sample {
    at: Timestamp,
    token: String,
    call: String,
    body: Value,
    status: u16,
    /// The reply comes from rules that may improve, so its values may change. Its fields may not.
    computed: bool,
    reply: Value,
}

#[tokio::test]
async fn each_database_opens_and_answers() {
    for release in releases() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("spotter.db");
        let options = SqliteConnectOptions::new().filename(&file).create_if_missing(true);
        let mut connection = options.foreign_keys(false).connect().await.unwrap();
        connection.execute(AssertSqlSafe(read(&release, "database.sql"))).await.unwrap();
        connection.close().await.unwrap();
        replay(&release, Database::file(file)).await;
    }
}

#[tokio::test]
async fn each_backup_restores_and_answers() {
    for release in releases() {
        let (database, file) = (testing::database().await, read(&release, "backup.jsonl"));
        backup::restore(&database, "backup.jsonl", file.as_bytes()).await.unwrap();
        replay(&release, database).await;
    }
}

/// `checks/record_classes.py` made the folder, which is never edited either.
#[tokio::test]
async fn released_classes_read_as_they_did_and_carry_on() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/classes-0.1.0");
    let (database, file) = (testing::database().await, read(&folder, "backup.jsonl"));
    backup::restore(&database, "backup.jsonl", file.as_bytes()).await.unwrap();
    let site = answer_as_recorded(&folder, database).await;

    let classes = site.operator.run(ListClasses::default()).await.unwrap().classes;
    let running: Vec<_> =
        classes.into_iter().filter(|it| it.heading.status == Status::Running).collect();
    assert_eq!(running.len(), 2);
    for ClassHeading { session_id, version, .. } in running.into_iter().map(|it| it.heading) {
        let undone =
            site.operator.run(UndoPlan { session_id: session_id.clone(), version }).await.unwrap();
        let picks = undone.plan.plan.blocks.iter().flat_map(|block| &block.assignments);
        assert_eq!(picks.filter(|pick| pick.pinned).count(), 0, "the swap is taken back");
        let finish = RunClass { session_id, version: undone.class.version, cue: Cue::Finish };
        assert_eq!(site.operator.run(finish).await.unwrap().status, Status::Finished);
    }
}

#[test]
fn a_reply_may_gain_fields_and_never_lose_one() {
    let judge = |new: &str, computed| {
        let old = r#"{"sets": [{"reps": 8}]}"#.parse().unwrap();
        losses("", &old, &new.parse().unwrap(), computed).join("; ")
    };
    assert_eq!(judge(r#"{"sets": [{"reps": 8, "rpe": 7}], "new": 1}"#, false), "");
    assert_eq!(judge(r#"{"sets": [{"reps": 9}]}"#, false), "/sets/0/reps was 8 and is 9");
    assert_eq!(judge(r#"{"sets": [{"reps": 9}, {"reps": 9}]}"#, true), "");
    assert_eq!(judge(r#"{"sets": [{"count": 8}]}"#, true), "/sets/0/reps is gone");
    assert_eq!(judge(r#"{"sets": [{"reps": "8"}]}"#, true), r#"/sets/0/reps was 8 and is "8""#);
    assert_eq!(judge(r#"{"sets": []}"#, true), "/sets/0 is gone");
}

/// The built-in exercises, but for grips that have since been labelled as loading the wrists.
///
/// Today's labels rightly keep those from what is still to come, which then couldn't be compared.
fn catalog_as_released() -> Arc<Catalog> {
    const GRIPS: [&str; 9] = [
        "band-overhead-press",
        "seated-band-overhead-press",
        "goblet-squat",
        "kettlebell-goblet-squat",
        "trx-row",
        "trx-face-pull",
        "lat-pulldown",
        "dumbbell-chest-fly",
        "seated-dumbbell-curl",
    ];
    let mut all = Catalog::builtin().exercises().to_vec();
    for exercise in all.iter_mut().filter(|it| GRIPS.contains(&it.id.as_str())) {
        let wrists = Set::of(&[Joint::Wrists]);
        exercise.loaded_joints = exercise.loaded_joints.map(|joints| joints - wrists);
        exercise.light_joints = exercise.light_joints - wrists;
    }
    all.iter_mut().for_each(|exercise| exercise.confirmed = true);
    Arc::new(Catalog::new(serde_json::from_value(json!(all)).unwrap(), Trust::Checked).unwrap())
}

/// Later releases keep sets as rows, and their samples list and add up the logs instead.
fn is_first(release: &Path) -> bool {
    release.to_string_lossy().ends_with("0.1.0")
}

fn releases() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/releases");
    let all: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!all.is_empty());
    all
}

fn read(release: &Path, name: &str) -> String {
    fs::read_to_string(release.join(name)).unwrap()
}

async fn answer_as_recorded(release: &Path, database: Database) -> Site {
    let samples = read(release, "samples.jsonl");
    let samples: Vec<Sample> =
        samples.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let mut context = Context::new(database, is_first(release).then(catalog_as_released));
    context.clock = Clock::Fixed(samples[0].at);
    let site = Site::on(context);
    let mut broken = Vec::new();
    for Sample { token, call, body, status, computed, reply, .. } in samples {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let answer = site.bearer(&token).send(&call, body).await;
        assert_eq!(answer.status, status, "{}: {call}: {}", release.display(), answer.text);
        broken.extend(losses(&format!("{call}: "), &reply, &answer.json(status), computed));
    }
    // What to set out is advice, worked out afresh, and a circuit's now stays at its stations.
    broken.retain(|loss| !loss.contains(" /plan/equipment/dumbbells was 1 and is 2"));
    // A business's own exercise keeps its labels, and gains those of a built-in one of its name.
    const GAINS: [&str; 3] = [
        r#"Tyre_Flip: /same_as was [] and is ["tyre-flip"]"#,
        r#"Tyre_Flip: /secondary_muscles was [] and is ["#,
        r#"Tyre_Flip: /demands was ["standing_load","deep_knee_flexion"] and is ["standing_load","deep_knee_flexion","#,
    ];
    broken.retain(|loss| !GAINS.iter().any(|gain| loss.contains(gain)));
    assert!(broken.is_empty(), "{}:\n{}", release.display(), broken.join("\n"));
    site
}

async fn replay(release: &Path, database: Database) {
    if is_first(release) {
        assert_training_is_whole(release, &Context::new(database.clone(), None)).await;
    }
    let site = answer_as_recorded(release, database).await;
    // What Ana's import made is now hers, with its mapping, and what staff added is everyone's.
    let (shared, hers) =
        (site.operator.catalog().await, site.operator.catalog_of(&UserId::new("ana")).await);
    let (shared, hers) = (shared.unwrap(), hers.unwrap());
    assert!(
        shared.get("CUSTOM:Zorblat_Raise").is_none() && shared.get("CUSTOM:Keg_Carry").is_some()
    );
    assert!(hers.get("CUSTOM:Zorblat_Raise").unwrap().map_to.is_some());
}

/// Each log and planned workout reads, field by field, as the document that the release stored.
async fn assert_training_is_whole(release: &Path, context: &Context) {
    let backup = read(release, "backup.jsonl");
    let documents = |table: &str| -> Vec<Value> {
        let mut lines = backup.lines().map(|line| line.parse::<Value>().unwrap());
        let heading = lines.find(|line| line["table"]["name"] == table).unwrap();
        let columns = heading["table"]["columns"].as_array().unwrap();
        let at = columns.iter().position(|column| column == "workout_json").unwrap();
        lines.map_while(|row| Some(row.get(at)?.as_str()?.parse().unwrap())).collect()
    };
    let ana = context.dossier(Some(&UserId::new("ana")), Wanted::ALL).await.unwrap();
    let (history, planned) = (ana.history, ana.planned);
    let logs = history.workouts().iter().map(|log| {
        let mut log = json!({
            "started": log.started, "instant": log.instant, "title": log.title,
            "seconds": log.seconds, "goal": log.goal, "notes": log.notes, "sets": log.sets,
        });
        log.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        for set in log["sets"].as_array_mut().unwrap().iter_mut().filter_map(Value::as_object_mut) {
            assert!(set.remove("id").is_some() && set.remove("source").is_some());
        }
        log
    });
    assert_eq!(Vec::from_iter(logs), documents("logged_workouts"));
    let planned = planned.iter().map(|row| json!(Workout::from(&row.workout)));
    assert_eq!(Vec::from_iter(planned), documents("planned_workouts"));
}

/// What a caller who relied on `old` would miss in `new`.
pub fn losses(place: &str, old: &Value, new: &Value, computed: bool) -> Vec<String> {
    let within = |key: String, old: &Value, new: Option<&Value>| match new {
        Some(new) => losses(&format!("{place}/{key}"), old, new, computed),
        None => vec![format!("{place}/{key} is gone")],
    };
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().flat_map(|(key, it)| within(key.clone(), it, new.get(key))).collect()
        }
        (Value::Array(old), Value::Array(new)) if computed || old.len() == new.len() => old
            .iter()
            .enumerate()
            .flat_map(|(n, it)| within(n.to_string(), it, new.get(n)))
            .collect(),
        (Value::Null, _) if computed => Vec::new(),
        _ if computed && std::mem::discriminant(old) == std::mem::discriminant(new) => Vec::new(),
        _ if old == new => Vec::new(),
        _ => vec![format!("{place} was {old} and is {new}")],
    }
}
