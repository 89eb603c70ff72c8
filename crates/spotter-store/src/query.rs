//! Running SQL on either engine.

use futures_util::TryStreamExt;
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::{Any, AssertSqlSafe, FromRow, SqlSafeStr, SqlStr};

use crate::handle::Link;
use crate::location::Engine;
use crate::schema::listed;
use crate::value::{Param, Value};
use crate::{Result, Writer};

/// Few enough for both engines, and enough that a round trip costs little beside its rows.
const VALUES_PER_INSERT: usize = 2_000;

/// A statement and its arguments. A database that doesn't exist yet answers with no rows.
pub(crate) struct Query<'a> {
    link: &'a mut Link,
    sql: SqlStr,
    values: Vec<Value>,
}

impl<'a> Query<'a> {
    /// For the few statements that are about no one business. The rest use `Reader::query`.
    pub fn unscoped(link: &'a mut Link, sql: impl SqlSafeStr) -> Self {
        let (Link::Pool(database) | Link::Transaction(_, database)) = &*link;
        database.count_query();
        Self { link, sql: sql.into_sql_str(), values: Vec::new() }
    }

    pub fn bind(self, value: impl Param) -> Self {
        self.bind_all([value.value()])
    }

    pub fn bind_all(mut self, values: impl IntoIterator<Item = Value>) -> Self {
        self.values.extend(values);
        self
    }

    fn note_read(&self) {
        if let Link::Pool(database) = &*self.link {
            database.recorder().note(&self.sql, &self.values);
        }
    }

    /// Gives the number of rows changed.
    pub async fn execute(self) -> Result<u64> {
        let query = statement(self.sql, self.values);
        let done = match self.link {
            Link::Pool(database) => query.execute(&database.pools().await?.write).await?,
            Link::Transaction(transaction, _) => query.execute(&mut **transaction).await?,
        };
        Ok(done.rows_affected())
    }

    pub async fn rows(self) -> Result<Vec<AnyRow>> {
        self.note_read();
        let query = statement(self.sql, self.values);
        Ok(match self.link {
            Link::Pool(database) if !database.exists() => Vec::new(),
            Link::Pool(database) => query.fetch_all(&database.pools().await?.read).await?,
            Link::Transaction(transaction, _) => query.fetch_all(&mut **transaction).await?,
        })
    }

    /// Each row as a tuple of `String`, `i64`, `f64` or an `Option` of one.
    pub async fn all<T: for<'r> FromRow<'r, AnyRow>>(self) -> Result<Vec<T>> {
        self.rows().await?.iter().map(|row| Ok(T::from_row(row)?)).collect()
    }

    /// Hands over each row as it comes, so that the engine and the caller work at the same time.
    pub async fn for_each<T: for<'r> FromRow<'r, AnyRow>>(
        self,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        self.note_read();
        let query = statement(self.sql, self.values);
        let mut rows = match self.link {
            Link::Pool(database) if !database.exists() => return Ok(()),
            Link::Pool(database) => query.fetch(&database.pools().await?.read),
            Link::Transaction(transaction, _) => query.fetch(&mut **transaction),
        };
        while let Some(row) = rows.try_next().await? {
            take(T::from_row(&row)?)?;
        }
        Ok(())
    }

    pub async fn optional<T: for<'r> FromRow<'r, AnyRow>>(self) -> Result<Option<T>> {
        Ok(self.rows().await?.first().map(T::from_row).transpose()?)
    }

    /// The one value selected, or its default if there is no row.
    pub async fn scalar<T: Default>(self) -> Result<T>
    where
        (T,): for<'r> FromRow<'r, AnyRow>,
    {
        Ok(self.optional::<(T,)>().await?.map(|(value,)| value).unwrap_or_default())
    }
}

pub(crate) fn statement(
    sql: impl SqlSafeStr,
    values: Vec<Value>,
) -> sqlx::query::Query<'static, Any, AnyArguments> {
    values.into_iter().fold(sqlx::query(sql), |query, value| match value {
        Value::Integer(number) => query.bind(number),
        Value::Real(number) => query.bind(number),
        Value::Text(Some(text)) => query.bind(text),
        Value::Text(None) => query.bind(None::<String>),
    })
}

/// `text` as part of a pattern for `LIKE … ESCAPE '!'`.
pub(crate) fn like_literal(text: &str) -> String {
    text.replace('!', "!!").replace('%', "!%").replace('_', "!_")
}

/// `$first, $first + 1, …` for a list of `count` arguments.
pub(crate) fn placeholders(first: usize, count: usize) -> String {
    (first..first + count).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ")
}

impl Writer {
    /// Inserts any number of `rows`, made with `values!`, into this business's part of `table`.
    ///
    /// `columns` leaves out `business_id`. `on_conflict` is empty or an `ON CONFLICT` clause.
    /// Gives the number of rows stored.
    pub(crate) async fn insert<const N: usize>(
        &mut self,
        table: &'static str,
        columns: [&'static str; N],
        on_conflict: &'static str,
        rows: impl IntoIterator<Item = [Value; N], IntoIter: Send> + Send,
    ) -> Result<u64> {
        let columns = [&["business_id"], columns.as_slice()].concat();
        let (mut rows, mut stored) = (rows.into_iter(), 0);
        loop {
            let mut batch = Vec::new();
            for row in rows.by_ref().take(rows_per_insert(columns.len())) {
                batch.push(self.business().value());
                batch.extend(row);
            }
            if batch.is_empty() {
                return Ok(stored);
            }
            stored += self.insert_batch(table, &columns, on_conflict, batch).await?;
        }
    }

    /// Inserts whole rows, laid end to end in `values`. The names must be the schema's own.
    pub(crate) async fn insert_batch(
        &mut self,
        table: &str,
        columns: &[&str],
        on_conflict: &str,
        values: Vec<Value>,
    ) -> Result<u64> {
        let (engine, width) = (self.engine(), columns.len());
        let rows = (0..values.len()).step_by(width).map(|done| match engine {
            // SQLite looks numbered arguments up in a list, which is quadratic.
            Engine::Sqlite => vec!["?"; width].join(","),
            Engine::Postgres => placeholders(done + 1, width),
        });
        let (rows, columns) = (rows.collect::<Vec<_>>().join("),("), listed(columns));
        let sql = format!("INSERT INTO {table} ({columns}) VALUES ({rows}) {on_conflict}");
        Query::unscoped(&mut self.link, AssertSqlSafe(sql)).bind_all(values).execute().await
    }
}

pub(crate) fn rows_per_insert(columns: usize) -> usize {
    VALUES_PER_INSERT / columns
}
