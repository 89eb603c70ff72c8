use spotter_core::ids::UserId;
use spotter_store::{Database, Error, testing};
use sqlx::{AnyConnection, Connection, Executor};
use tempfile::TempDir;

async fn run_sql(address: &str, sql: &'static str) {
    sqlx::any::install_default_drivers();
    let is_url = address.contains("://");
    let url = if is_url { address.to_owned() } else { format!("sqlite:{address}?mode=rwc") };
    AnyConnection::connect(&url).await.unwrap().execute(sql).await.unwrap();
}

#[tokio::test]
async fn a_missing_file_reads_as_empty_until_something_writes_it() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new folder/what? 100% #1.db");
    let (early, business) = (Database::file(path.clone()), Database::first_business());
    assert_eq!(early.read(&business).athletes(None, 9).await, Ok(vec![]));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    let mut writer = Database::file(path.clone()).write(&business).await.unwrap();
    writer.ensure_athlete(&UserId::new("sam")).await.unwrap();
    writer.commit().await.unwrap();
    assert!(path.is_file());
    assert_eq!(early.read(&business).athletes(None, 9).await.unwrap().len(), 1);
}

#[tokio::test]
async fn many_may_start_on_a_new_database_at_once() {
    let folder = TempDir::new().unwrap();
    let address = testing::address(folder.path()).await;
    let copies: Vec<_> = (0..6).map(|_| Database::at(&address).unwrap()).collect();
    futures_util::future::try_join_all(copies.iter().map(Database::ping)).await.unwrap();
}

#[tokio::test]
async fn a_newer_database_is_refused_by_name() {
    let folder = TempDir::new().unwrap();
    let address = testing::address(folder.path()).await;
    Database::at(&address).unwrap().ping().await.unwrap();
    run_sql(&address, "INSERT INTO migrations (name) VALUES ('9999_future')").await;
    let refusal = Database::at(&address).unwrap().ping().await;
    assert_eq!(refusal, Err(Error::Newer { migration: "9999_future".into() }));
}

#[tokio::test]
async fn another_programs_migrations_are_named_and_nothing_is_made_beside_them() {
    for theirs in [
        "CREATE TABLE migrations (id INTEGER, migration TEXT)",
        "CREATE TABLE migrations (name TEXT)",
        "CREATE TABLE migrations (name INTEGER); INSERT INTO migrations VALUES (1), (NULL)",
        "CREATE TABLE migrations (at DATE, name VARCHAR(99));
         INSERT INTO migrations (name) VALUES ('CreateUsers1700000000')",
    ] {
        let folder = TempDir::new().unwrap();
        let address = testing::address(folder.path()).await;
        run_sql(&address, theirs).await;
        let before = std::fs::read(&address).ok();
        let error = Database::at(&address).unwrap().ping().await.unwrap_err();
        assert!(error.to_string().contains("migrations table is another program's"), "{error}");
        assert_eq!(std::fs::read(&address).ok(), before);
        run_sql(&address, "CREATE TABLE athletes (id TEXT)").await;
    }
}

#[tokio::test]
async fn a_file_that_is_not_ours_is_left_alone() {
    let folder = TempDir::new().unwrap();
    let (text, other) = (folder.path().join("notes.txt"), folder.path().join("other.db"));
    std::fs::write(&text, "not a database, but somebody's notes").unwrap();
    run_sql(other.to_str().unwrap(), "CREATE TABLE recipes (name TEXT)").await;
    for path in [text, other] {
        let before = std::fs::read(&path).unwrap();
        let error = Database::file(path.clone()).ping().await.unwrap_err();
        assert!(error.to_string().starts_with(path.to_str().unwrap()), "{error}");
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
}

#[tokio::test]
async fn a_server_that_hangs_up_is_unavailable_and_its_password_stays_secret() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("postgres://gym:hunter2@{}/gym", listener.local_addr().unwrap());
    tokio::spawn(async move { while listener.accept().await.is_ok() {} });
    let error = Database::at(&address).unwrap().ping().await.unwrap_err();
    assert!(matches!(error, Error::Unavailable(_)), "{error}");
    assert!(!error.to_string().contains("hunter2"));
}

#[test]
fn a_mistyped_address_is_refused_without_being_repeated() {
    for address in
        ["postgres:/gym:hunter2@db", "mysql://gym:hunter2@db", "postgres://a:hunter2@db:x"]
    {
        let error = Database::at(address).err().unwrap();
        assert!(!error.to_string().contains("hunter2"), "{error}");
    }
}
