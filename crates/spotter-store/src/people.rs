//! Everything that is stored about one person: to hand to them, or to erase.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value};
use spotter_core::ids::UserId;
use sqlx::AssertSqlSafe;

use crate::handle::Link;
use crate::location::Engine;
use crate::schema::{self, Table, listed};
use crate::value::from_json;
use crate::{Reader, Result, Writer, sqlite};

/// A person's rows by table, each row an object.
pub type PersonalData = BTreeMap<String, Vec<Map<String, Value>>>;

/// The tables of a person's assessments, care plans and reports to the clinic.
pub const CLINIC_TABLES: [&str; 4] = ["day_reports", "knee_drafts", "knee_records", "knee_visits"];

/// The tables that erasure cascades to, each with the condition that picks athlete `$2`'s rows.
pub(crate) fn personal(tables: &[Table]) -> Vec<(&Table, String)> {
    let mut found: Vec<(&Table, String)> = Vec::new();
    for table in tables {
        let through = table.parents.iter().filter(|key| key.cascades).filter_map(|key| {
            let (_, theirs) = found.iter().find(|(parent, _)| parent.name == key.table)?;
            let (from, to) = (listed(&key.from), listed(&key.to));
            Some(format!("({from}) IN (SELECT {to} FROM {} WHERE {theirs})", key.table))
        });
        let own = (table.name == "athletes").then(|| "id = $2".to_owned());
        let ways: Vec<String> = own.into_iter().chain(through).collect();
        if !ways.is_empty() {
            found.push((table, format!("business_id = $1 AND ({})", ways.join(" OR "))));
        }
    }
    found
}

impl Reader {
    /// Every row that erasing the athlete would remove, without password and token hashes.
    pub async fn personal_data(&mut self, id: &UserId) -> Result<PersonalData> {
        let mut data = PersonalData::new();
        for (table, theirs) in personal(schema::tables().await?) {
            let rows = self.query(AssertSqlSafe(table.select(&theirs))).bind(id).rows().await?;
            let rows = rows.iter().map(|row| readable(table, table.cells(row)?));
            data.insert(table.name.clone(), rows.collect::<Result<_>>()?);
        }
        data.retain(|_, rows| !rows.is_empty());
        Ok(data)
    }

    /// Each athlete's ids and name, and the name on each account.
    pub async fn everybodys_names(&mut self) -> Result<Vec<String>> {
        #[derive(Deserialize)]
        struct Names {
            name: Option<String>,
            #[serde(default)]
            linked_ids: Vec<String>,
        }
        let accounts = self.query("SELECT name FROM accounts WHERE business_id = $1");
        let accounts: Vec<(String,)> = accounts.all().await?;
        let mut names: Vec<String> = accounts.into_iter().map(|(name,)| name).collect();
        let athletes = self.query("SELECT id, record_json FROM athletes WHERE business_id = $1");
        for (id, record) in athletes.all::<(String, String)>().await? {
            let Names { name, linked_ids } = from_json(&record)?;
            names.extend([id].into_iter().chain(name).chain(linked_ids));
        }
        Ok(names)
    }
}

fn readable(table: &Table, cells: Vec<Value>) -> Result<Map<String, Value>> {
    let cells = table.column_names().zip(cells);
    let shown = cells.filter(|(column, _)| *column != "business_id" && !column.ends_with("hash"));
    let field = |(column, cell): (&str, Value)| match (column.strip_suffix("_json"), &cell) {
        (Some(name), Value::String(json)) => Ok((name.to_owned(), from_json(json)?)),
        (name, _) => Ok((name.unwrap_or(column).to_owned(), cell)),
    };
    shown.map(field).collect()
}

impl Writer {
    /// Removes the athlete and all that refers to them. Gives the number of rows, by table.
    ///
    /// [`Database::overwrite_erased`](crate::Database::overwrite_erased) follows the commit.
    pub async fn erase_athlete(&mut self, id: &UserId) -> Result<BTreeMap<String, i64>> {
        let mut counts = BTreeMap::new();
        for (table, theirs) in personal(schema::tables().await?) {
            let sql = format!("SELECT COUNT(*) FROM {} WHERE {theirs}", table.name);
            let count: i64 = self.query(AssertSqlSafe(sql)).bind(id).scalar().await?;
            counts.extend((count > 0).then(|| (table.name.clone(), count)));
        }
        let delete = "DELETE FROM athletes WHERE business_id = $1 AND id = $2";
        self.query(delete).bind(id).execute().await?;
        if counts.contains_key("private_exercises") {
            self.outdate_catalogs().await?;
        }
        if let (Engine::Sqlite, Link::Transaction(transaction, _)) = (self.engine(), &mut self.link)
        {
            sqlite::owe_overwrite(transaction).await?;
        }
        Ok(counts)
    }
}
