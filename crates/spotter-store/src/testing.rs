//! A fresh database for each test, in this crate and others.

use std::path::Path;

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};

pub use crate::work::Work;
use crate::{Database, random_id};

/// An empty database: PostgreSQL if `SPOTTER_TEST_POSTGRES` holds a URL, and otherwise SQLite.
pub async fn database() -> Database {
    match postgres_address().await {
        Some(address) => Database::at(&address),
        None => Database::throwaway(),
    }
    .expect("a test database")
}

/// The same as an address, for a test that opens it twice or from another process.
pub async fn address(folder: &Path) -> String {
    let file = || folder.join(random_id()).with_extension("db").display().to_string();
    postgres_address().await.unwrap_or_else(file)
}

/// Runs any number of statements on one connection, such as those that make a large data set.
pub async fn run_script(database: &Database, script: String) {
    let pools = database.pools().await.expect("the database opens");
    pools.write.execute(AssertSqlSafe(script)).await.expect("the script runs");
}

/// A schema is as private as a database, and far quicker to make.
async fn postgres_address() -> Option<String> {
    let server = std::env::var("SPOTTER_TEST_POSTGRES").ok().filter(|url| !url.is_empty())?;
    let schema = format!("test_{}", random_id());
    let mut connection = PgConnection::connect(&server).await.expect("PostgreSQL is running");
    let create = AssertSqlSafe(format!("CREATE SCHEMA {schema}"));
    connection.execute(create).await.expect("the test user may make schemas");
    let joiner = if server.contains('?') { '&' } else { '?' };
    Some(format!("{server}{joiner}options[search_path]={schema}"))
}
