//! Counting the work of a SQLite database's reads, so that a test can hold a bound on it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, Connection, SqlStr, SqliteConnection};

use crate::value::Value;
use crate::{Database, Result};

/// Statements with their arguments. It takes none until a count begins.
#[derive(Default)]
pub(crate) struct Recorder(Mutex<Option<Vec<Statement>>>);

/// SQL, and the values bound to it.
type Statement = (String, Vec<Value>);

impl Recorder {
    pub fn note(&self, sql: &SqlStr, values: &[Value]) {
        if let Some(all) = self.0.lock().unwrap_or_else(PoisonError::into_inner).as_mut() {
            all.push((sql.as_str().to_owned(), values.to_vec()));
        }
    }

    fn replace(&self, with: Option<Vec<Statement>>) -> Vec<Statement> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut *all, with).unwrap_or_default()
    }
}

/// What one statement took.
#[derive(Debug)]
pub struct Work {
    pub sql: String,
    /// Of SQLite's virtual machine.
    pub steps: u64,
    pub rows: u64,
}

impl Database {
    /// Awaits `task`, and then runs again each read that it made outside a transaction.
    pub async fn work_of<T>(&self, task: impl Future<Output = T>) -> Result<(T, Vec<Work>)> {
        self.recorder().replace(Some(Vec::new()));
        let outcome = task.await;
        let statements = self.recorder().replace(None);
        let file = SqliteConnectOptions::new().filename(self.to_string()).read_only(true);
        let mut connection = SqliteConnection::connect_with(&file).await?;
        // Reading the schema takes steps too.
        sqlx::query("SELECT 1 FROM businesses").execute(&mut connection).await?;
        let (steps, mut all) = (Arc::new(AtomicU64::new(0)), Vec::new());
        let counter = Arc::clone(&steps);
        connection.lock_handle().await?.set_progress_handler(1, move || {
            counter.fetch_add(1, Ordering::Relaxed);
            true
        });
        for (sql, values) in statements {
            let query = sqlx::query(AssertSqlSafe(sql.clone()));
            let query = values.into_iter().fold(query, |query, value| match value {
                Value::Integer(number) => query.bind(number),
                Value::Real(number) => query.bind(number),
                Value::Text(text) => query.bind(text),
            });
            let rows = query.fetch_all(&mut connection).await?.len() as u64;
            all.push(Work { sql, steps: steps.swap(0, Ordering::Relaxed), rows });
        }
        connection.close().await?;
        Ok((outcome, all))
    }
}
