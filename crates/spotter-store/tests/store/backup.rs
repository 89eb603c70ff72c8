use std::collections::BTreeSet;

use jiff::Timestamp;
use spotter_core::catalog::Entry;
use spotter_core::ids::UserId;
use spotter_store::{Contents, Database, Error, OauthClient, testing};

/// One transaction that writes to two tables.
async fn add_pair(database: &Database, name: String) {
    let mut writer = database.write(&Database::first_business()).await.unwrap();
    writer.ensure_athlete(&UserId::new(&name)).await.unwrap();
    writer.save_exercises(&[Entry { name, ..Entry::default() }]).await.unwrap();
    writer.commit().await.unwrap();
}

async fn dump(database: &Database) -> String {
    database.ping().await.unwrap();
    let mut file = Vec::new();
    database.backup(&mut file).await.unwrap();
    String::from_utf8(file).unwrap()
}

/// Backups that differ, all taken while another task writes without a pause.
async fn backups_under_load(source: Database) -> BTreeSet<String> {
    add_pair(&source, "first".into()).await;
    let database = source.clone();
    let load = tokio::spawn(async move {
        for number in 0.. {
            add_pair(&database, format!("p{number}")).await;
        }
    });
    let mut backups = BTreeSet::new();
    while backups.len() < 5 && !load.is_finished() {
        backups.insert(dump(&source).await);
    }
    load.abort();
    assert!(load.await.unwrap_err().is_cancelled());
    backups
}

#[tokio::test(flavor = "multi_thread")]
async fn a_backup_taken_under_load_is_of_one_moment_and_loads_into_the_other_engine() {
    let mut trips = Vec::new();
    for backup in backups_under_load(testing::database().await).await {
        trips.push((backup, Database::throwaway().unwrap()));
    }
    for backup in backups_under_load(Database::throwaway().unwrap()).await {
        trips.push((backup, testing::database().await));
    }
    for (backup, copy) in trips {
        copy.restore("backup", backup.as_bytes()).await.unwrap();
        let mut reader = copy.read(&Database::first_business());
        let athletes = reader.athletes(None, usize::MAX).await.unwrap();
        assert_eq!(athletes.len(), reader.additions().await.unwrap().entries.len());
        assert_eq!(dump(&copy).await, backup);
    }
}

#[tokio::test]
async fn a_damaged_backup_restores_nothing() {
    let (source, target) = (testing::database().await, testing::database().await);
    add_pair(&source, "sam".into()).await;
    let (backup, empty) = (dump(&source).await, dump(&target).await);
    let without_end = &backup[..backup.trim_end().rfind('\n').unwrap()];
    let cases = [
        (without_end, "ends early"),
        (&backup.replace("sam", "pam"), "checksum"),
        (&backup.replace("\"sam\"", "7"), "unreadable row"),
        (&backup.replace("\"name_key\"", "\"x\""), "unknown columns"),
        (&backup.replace("0001_", "9999_"), "newer Spotter"),
        ("name,reps", "not a Spotter backup"),
    ];
    for (file, cause) in cases {
        let error = target.restore("backup", file.as_bytes()).await.unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(dump(&target).await, empty);
    }
    target.restore("backup", backup.replace('\n', "\r\n").as_bytes()).await.unwrap();
}

#[tokio::test]
async fn a_database_that_holds_data_is_not_restored_over() {
    let (with_rows, with_name) = (testing::database().await, testing::database().await);
    let backup = dump(&with_rows).await;
    add_pair(&with_rows, "sam".into()).await;
    with_name.create_business("Harbour").await.unwrap().commit().await.unwrap();
    for target in [with_rows, with_name] {
        let before = dump(&target).await;
        assert!(matches!(
            target.restore("backup", backup.as_bytes()).await,
            Err(Error::Conflict(_))
        ));
        assert_eq!(dump(&target).await, before);
    }
}

#[tokio::test]
async fn what_strangers_leave_on_an_empty_server_is_not_data() {
    let (source, visited) = (testing::database().await, testing::database().await);
    let life = [Timestamp::UNIX_EPOCH; 2];
    let client = OauthClient {
        id: "chat".into(),
        name: "Chat".into(),
        redirect_uris: Vec::new(),
        secret_hash: None,
    };
    let mut writer = visited.write(&Database::first_business()).await.unwrap();
    writer.add_setup_code("hash").await.unwrap();
    writer.add_screen_code("ABCDEF", "hash", life, 1).await.unwrap();
    writer.add_oauth_client(&client, life, 1).await.unwrap();
    writer.count_password_attempt("hash", life[0], life[1]).await.unwrap();
    writer.commit().await.unwrap();
    visited.visitors().claim_form("hash", life).await.unwrap();
    assert_eq!(Contents::of(dump(&visited).await.as_bytes()).unwrap(), Contents::Nothing);

    add_pair(&source, "sam".into()).await;
    let backup = dump(&source).await;
    visited.restore("backup", backup.as_bytes()).await.unwrap();
    assert_eq!(dump(&visited).await, backup);
}
