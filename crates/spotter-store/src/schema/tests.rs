//! The rules that every table keeps, checked on whatever tables the migrations make.

use spotter_core::ids::{BusinessId, UserId};

use super::*;
use crate::people::personal;
use crate::{Database, testing};

/// The tables that hold nothing about an athlete. Erasure must reach every other.
const IMPERSONAL: &[&str] = &[
    "business_equipment",
    "businesses",
    "class_series",
    "class_series_dates",
    "class_swaps",
    "class_templates",
    "classes",
    "clinic_settings",
    "conditions",
    "custom_exercises",
    "exercise_aliases",
    "exercise_cautions",
    "exercise_gaps",
    "exercise_mappings",
    "exercise_videos",
    "hidden_exercises",
    "knee_forms",
    "oauth_clients",
    "password_attempts",
    "protocols",
    "screen_codes",
    "screens",
    "sent_forms",
    "setup_codes",
];

#[tokio::test]
async fn every_row_belongs_to_a_business_and_has_a_key() {
    for table in tables().await.unwrap().iter().filter(|table| table.name != "businesses") {
        let name = &table.name;
        assert!(!table.primary_key.is_empty(), "{name} has no primary key");
        assert!(!table.parents.is_empty(), "{name} refers to no business");
        for key in &table.parents {
            let is_scoped = key.from.iter().any(|column| column == "business_id");
            assert!(is_scoped, "{name} could refer to another business's {}", key.table);
        }
    }
}

#[tokio::test]
async fn erasure_reaches_every_table_that_is_not_declared_impersonal() {
    let tables = tables().await.unwrap();
    let reached: Vec<&str> =
        personal(tables).iter().map(|(table, _)| table.name.as_str()).collect();
    let names = tables.iter().map(|table| table.name.as_str());
    let escaped: Vec<_> =
        names.filter(|n| !reached.contains(n) && !IMPERSONAL.contains(n)).collect();
    assert!(
        escaped.is_empty(),
        "{escaped:?} must cascade from athletes, or be listed in IMPERSONAL"
    );
}

#[tokio::test]
async fn the_schema_lists_every_table_of_the_real_database() {
    let database = testing::database().await;
    let mut connection = database.pools().await.unwrap().read.acquire().await.unwrap();
    let mut real = migrate::table_names(&mut connection, database.engine()).await.unwrap();
    let tables = tables().await.unwrap();
    real.retain(|name| tables.iter().all(|table| table.name != *name));
    real.sort();
    assert_eq!(real, ["migrations", "revisions"]);
}

#[test]
fn every_migration_file_is_run() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/migrations")).unwrap();
    let mut files: Vec<_> =
        folder.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    files.sort();
    let run: Vec<_> = migrate::MIGRATIONS.iter().map(|(name, _)| format!("{name}.sql")).collect();
    assert_eq!(run, files);
}

/// Gives every table a row for each of `people`, with keys that tie that person's rows together.
///
/// Text is a JSON string, so that it is valid in a JSON column too.
async fn fill(database: &Database, business: &BusinessId, people: &[(&UserId, i64)]) {
    let mut writer = database.write(business).await.unwrap();
    for table in tables().await.unwrap().iter().filter(|table| table.name != "businesses") {
        let names: Vec<&str> = table.column_names().collect();
        for (person, number) in people {
            let value = |column: &Column| match column.kind {
                _ if column.name == "business_id" => Value::Text(Some(business.to_string())),
                // A key that isn't made of foreign keys alone must not clash across businesses.
                Kind::Text if column.name.ends_with("hash") => {
                    Value::Text(Some(format!("{business}{person}")))
                }
                Kind::Text => Value::Text(Some(person.to_string())),
                Kind::Integer => Value::Integer(Some(*number)),
                Kind::Real => Value::Real(Some(0.1 + 0.2)),
            };
            let row = table.columns.iter().map(value).collect();
            let stored =
                writer.insert_batch(&table.name, &names, "ON CONFLICT DO NOTHING", row).await;
            stored.unwrap_or_else(|error| panic!("{}: {error}", table.name));
        }
    }
    writer.commit().await.unwrap();
}

async fn dump(database: &Database) -> String {
    let mut file = Vec::new();
    database.backup(&mut file).await.unwrap();
    String::from_utf8(file).unwrap()
}

fn people() -> (UserId, UserId) {
    (UserId::new(r#""Zoë 陳""#), UserId::new(r#""bob\n""#))
}

#[tokio::test]
async fn every_table_survives_a_trip_through_the_other_engine() {
    let ((zoe, bob), source) = (people(), testing::database().await);
    fill(&source, &Database::first_business(), &[(&zoe, i64::MAX), (&bob, -1)]).await;
    let original = dump(&source).await;
    for table in tables().await.unwrap().iter().filter(|table| table.name != "businesses") {
        let heading = format!(r#""name":"{}""#, table.name);
        let row = original.lines().skip_while(|line| !line.contains(&heading)).nth(1);
        assert!(row.is_some_and(|row| row.starts_with('[')), "{} is not backed up", table.name);
    }
    for target in [Database::throwaway().unwrap(), testing::database().await] {
        target.restore("backup", original.as_bytes()).await.unwrap();
        assert_eq!(dump(&target).await, original);
    }
}

#[tokio::test]
async fn export_and_erasure_cover_one_person_in_one_business() {
    let ((zoe, bob), database) = (people(), testing::database().await);
    let (ours, mut theirs) = (Database::first_business(), Database::first_business());
    for name in ["Ours", "Theirs"] {
        let writer = database.create_business(name).await.unwrap();
        theirs = writer.business().clone();
        writer.commit().await.unwrap();
    }
    fill(&database, &ours, &[(&zoe, 1), (&bob, 2)]).await;
    fill(&database, &theirs, &[(&zoe, 1)]).await;
    let export = async |business, id| database.read(business).personal_data(id).await.unwrap();
    let before = (export(&ours, &bob).await, export(&theirs, &zoe).await);
    let exported = export(&ours, &zoe).await;
    assert_eq!(exported.len(), personal(tables().await.unwrap()).len());
    let text = serde_json::to_string(&exported).unwrap();
    assert!(!text.contains("bob") && !text.contains("hash"), "{text}");

    let mut writer = database.write(&ours).await.unwrap();
    let erased = writer.erase_athlete(&zoe).await.unwrap();
    assert!(erased.keys().eq(exported.keys()));
    for name in erased.keys() {
        let count =
            sqlx::AssertSqlSafe(format!("SELECT COUNT(*) FROM {name} WHERE business_id = $1"));
        assert_eq!(writer.query(count).scalar::<i64>().await.unwrap(), 1, "{name}");
    }
    writer.commit().await.unwrap();
    assert_eq!((export(&ours, &bob).await, export(&theirs, &zoe).await), before);
}
