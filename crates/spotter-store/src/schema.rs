//! The tables and how they refer to each other, as the migrations leave them.
//!
//! Backup, export and erasure work from this, so they cover a new table without being told.

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Connection, Row};
use tokio::sync::OnceCell;

use crate::location::Engine;
use crate::value::Value;
use crate::{Error, Result, migrate};

pub(crate) struct Table {
    pub name: String,
    pub columns: Vec<Column>,
    pub primary_key: Vec<String>,
    pub parents: Vec<ForeignKey>,
}

pub(crate) struct Column {
    pub name: String,
    pub kind: Kind,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Kind {
    Integer,
    Real,
    Text,
}

pub(crate) struct ForeignKey {
    pub table: String,
    pub from: Vec<String>,
    pub to: Vec<String>,
    pub cascades: bool,
}

/// Every table, each after those that it refers to.
pub(crate) async fn tables() -> Result<&'static [Table]> {
    static TABLES: OnceCell<Vec<Table>> = OnceCell::const_new();
    Ok(TABLES.get_or_try_init(|| Box::pin(describe_all())).await?)
}

/// Asks an empty SQLite in memory, so that there is one way to find out for both engines.
async fn describe_all() -> Result<Vec<Table>> {
    sqlx::any::install_default_drivers();
    let mut connection = AnyConnection::connect("sqlite::memory:").await?;
    migrate::run(&mut connection, Engine::Sqlite).await?;
    let mut names = migrate::table_names(&mut connection, Engine::Sqlite).await?;
    // These two are about the database, and hold nobody's data.
    names.retain(|name| name != "migrations" && name != "revisions");
    names.sort();
    let mut tables = Vec::new();
    for name in names {
        tables.push(describe(&mut connection, name).await?);
    }
    parents_first(tables)
}

async fn describe(connection: &mut AnyConnection, name: String) -> Result<Table> {
    let sql = "SELECT name, type, pk FROM pragma_table_info($1) ORDER BY cid";
    let found: Vec<(String, String, i64)> =
        sqlx::query_as(sql).bind(&name).fetch_all(&mut *connection).await?;
    let mut key: Vec<_> = found.iter().filter(|(_, _, position)| *position > 0).collect();
    key.sort_by_key(|(_, _, position)| position);
    let primary_key = key.into_iter().map(|(column, ..)| column.clone()).collect();
    let columns = found.into_iter().map(|(column, kind, _)| match kind.as_str() {
        "BIGINT" => Ok(Column { name: column, kind: Kind::Integer }),
        "DOUBLE PRECISION" => Ok(Column { name: column, kind: Kind::Real }),
        "TEXT" => Ok(Column { name: column, kind: Kind::Text }),
        _ => Err(Error::Internal(format!("{name}.{column} has the unportable type {kind}"))),
    });
    let columns = columns.collect::<Result<_>>()?;

    let sql = r#"SELECT id, "table", "from", "to", on_delete FROM pragma_foreign_key_list($1)
                 ORDER BY id, seq"#;
    let links: Vec<(i64, String, String, String, String)> =
        sqlx::query_as(sql).bind(&name).fetch_all(connection).await?;
    let parents = links.chunk_by(|a, b| a.0 == b.0).map(|key| ForeignKey {
        table: key[0].1.clone(),
        from: key.iter().map(|link| link.2.clone()).collect(),
        to: key.iter().map(|link| link.3.clone()).collect(),
        cascades: key[0].4 == "CASCADE",
    });
    Ok(Table { name, columns, primary_key, parents: parents.collect() })
}

fn parents_first(mut waiting: Vec<Table>) -> Result<Vec<Table>> {
    let mut ordered: Vec<Table> = Vec::new();
    while let Some(first) = waiting.first() {
        let is_placed = |key: &ForeignKey| ordered.iter().any(|table| table.name == key.table);
        let ready = waiting.iter().position(|table| table.parents.iter().all(is_placed));
        let stuck = || Error::Internal(format!("{} is in a cycle of foreign keys", first.name));
        let ready = ready.ok_or_else(stuck)?;
        ordered.push(waiting.remove(ready));
    }
    Ok(ordered)
}

/// Names for a statement, quoted and separated by commas.
pub(crate) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted = names.into_iter().map(|name| format!(r#""{}""#, name.as_ref()));
    quoted.collect::<Vec<_>>().join(", ")
}

impl Table {
    pub fn column_names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    /// Selects the rows that meet `condition`, in the same order on either engine.
    pub fn select(&self, condition: &str) -> String {
        let (columns, key) = (listed(self.column_names()), listed(&self.primary_key));
        format!("SELECT {columns} FROM {} WHERE {condition} ORDER BY {key}", self.name)
    }

    /// The cells of a row that [`Table::select`] gave.
    pub fn cells(&self, row: &AnyRow) -> Result<Vec<serde_json::Value>> {
        let cell = |(index, column): (usize, &Column)| {
            Ok(match column.kind {
                Kind::Integer => row.try_get::<Option<i64>, _>(index)?.into(),
                Kind::Real => row.try_get::<Option<f64>, _>(index)?.into(),
                Kind::Text => row.try_get::<Option<String>, _>(index)?.into(),
            })
        };
        self.columns.iter().enumerate().map(cell).collect()
    }
}

impl Kind {
    /// `cell` as a value of this kind, if it is one.
    pub fn value(self, cell: serde_json::Value) -> Option<Value> {
        use serde_json::from_value;
        match self {
            Self::Integer => from_value(cell).ok().map(Value::Integer),
            Self::Real => from_value(cell).ok().map(Value::Real),
            Self::Text => from_value(cell).ok().map(Value::Text),
        }
    }
}

#[cfg(test)]
mod tests;
