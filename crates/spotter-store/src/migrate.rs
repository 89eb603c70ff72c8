//! Bringing a database's tables up to date.

use std::time::Duration;

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};

use crate::location::Engine;
use crate::{Error, Result, postgres, upgrade};

macro_rules! migration {
    ($name:literal) => {
        ($name, include_str!(concat!("../migrations/", $name, ".sql")))
    };
}

/// Each migration's name and SQL, in the order that they run.
pub(crate) const MIGRATIONS: &[(&str, &str)] = &[
    // A released migration is never edited: a change is a new file.
    migration!("0001_athletes"),
    migration!("0002_exercises"),
    migration!("0003_history"),
    migration!("0004_knee"),
    migration!("0005_plans"),
    migration!("0006_accounts"),
    migration!("0007_classes"),
    migration!("0008_knee_drafts"),
    migration!("0009_private_names"),
    migration!("0010_time_zones"),
    migration!("0011_logged_sets"),
    migration!("0012_class_rounds"),
    migration!("0013_knee_records"),
    migration!("0014_limits"),
    migration!("0015_conditions"),
    migration!("0016_pain"),
    migration!("0017_coaching"),
    migration!("0018_imports"),
    migration!("0019_series"),
    migration!("0020_class_defaults"),
    migration!("0021_screens"),
    migration!("0022_oauth"),
    migration!("0023_journal"),
    migration!("0024_bends"),
    migration!("0025_care"),
    migration!("0026_videos"),
    migration!("0027_import_columns"),
    migration!("0028_sent_forms"),
    migration!("0029_audit"),
    migration!("0030_revisions"),
];

/// Runs the missing migrations in one transaction. Any number of processes may race here.
pub(crate) async fn run(connection: &mut AnyConnection, engine: Engine) -> Result<()> {
    if pending(connection, engine).await?.is_empty() {
        return Ok(());
    }
    if engine == Engine::Sqlite {
        use_write_ahead_log(connection).await?;
    }
    let mut transaction = connection.begin_with(engine.begin_write()).await?;
    if engine == Engine::Postgres {
        transaction.execute(postgres::ALLOW_LONG_PAUSES).await?;
        transaction.execute("SELECT pg_advisory_xact_lock(hashtext(current_schema()))").await?;
    }
    let pending = pending(&mut transaction, engine).await?;
    transaction.execute("CREATE TABLE IF NOT EXISTS migrations (name TEXT PRIMARY KEY)").await?;
    for &(name, sql) in &pending {
        let sql = match engine {
            Engine::Sqlite => sql.replace("/* WITHOUT ROWID */", "WITHOUT ROWID"),
            // Text then sorts by its bytes, as in SQLite, whatever the server's locale.
            Engine::Postgres => sql.replace(" TEXT", r#" TEXT COLLATE "C""#),
        };
        transaction.execute(AssertSqlSafe(sql)).await?;
        let record = sqlx::query("INSERT INTO migrations (name) VALUES ($1)").bind(name);
        transaction.execute(record).await?;
    }
    upgrade::run(&mut transaction, |name| pending.iter().any(|(it, _)| *it == name)).await?;
    Ok(transaction.commit().await?)
}

async fn pending(
    connection: &mut AnyConnection,
    engine: Engine,
) -> Result<Vec<(&'static str, &'static str)>> {
    let tables = table_names(connection, engine).await?;
    let applied: Vec<String> = if tables.iter().any(|table| table == "migrations") {
        applied(connection, engine).await?
    } else if tables.is_empty() || engine == Engine::Postgres {
        Vec::new()
    } else {
        return Err(Error::Invalid("this is another program's database".into()));
    };
    refuse_newer(&applied)?;
    let missing = MIGRATIONS.iter().filter(|(name, _)| !applied.iter().any(|done| done == name));
    Ok(missing.copied().collect())
}

/// Many programs have a table named `migrations`. Spotter's is never without its first row.
async fn applied(connection: &mut AnyConnection, engine: Engine) -> Result<Vec<String>> {
    let columns = match engine {
        Engine::Sqlite => "SELECT name FROM pragma_table_info('migrations')",
        Engine::Postgres => {
            "SELECT attname::text FROM pg_attribute WHERE attrelid = 'migrations'::regclass"
        }
    };
    let columns: Vec<String> = sqlx::query_scalar(columns).fetch_all(&mut *connection).await?;
    if columns.iter().any(|column| column == "name") {
        let names = "SELECT CAST(name AS TEXT) FROM migrations WHERE name IS NOT NULL";
        let names: Vec<String> = sqlx::query_scalar(names).fetch_all(connection).await?;
        if names.iter().any(|name| name == MIGRATIONS[0].0) {
            return Ok(names);
        }
    }
    let home = if engine == Engine::Postgres { "database or schema" } else { "file" };
    Err(Error::Invalid(format!(
        "its migrations table is another program's; give Spotter its own {home}"
    )))
}

pub(crate) fn refuse_newer(applied: &[String]) -> Result<()> {
    let unknown = applied.iter().filter(|done| MIGRATIONS.iter().all(|(name, _)| name != done));
    unknown.max().map_or(Ok(()), |name| Err(Error::Newer { migration: name.clone() }))
}

pub(crate) async fn table_names(
    connection: &mut AnyConnection,
    engine: Engine,
) -> Result<Vec<String>> {
    let sql = match engine {
        Engine::Sqlite => {
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        }
        Engine::Postgres => {
            "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()"
        }
    };
    Ok(sqlx::query_scalar(sql).fetch_all(connection).await?)
}

/// The setting stays with the file. SQLite doesn't wait for the lock that changing it needs.
async fn use_write_ahead_log(connection: &mut AnyConnection) -> Result<()> {
    let mut tries_left = 100;
    loop {
        match connection.execute("PRAGMA journal_mode = WAL").await.map_err(Error::from) {
            Err(Error::Unavailable(_)) if tries_left > 0 => tries_left -= 1,
            outcome => return outcome.map(drop),
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
