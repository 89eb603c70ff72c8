//! Loading a backup into an empty database.

use std::fmt::Display;
use std::io::{BufRead, Read};

use sha2::{Digest, Sha256};
use sqlx::AssertSqlSafe;

use super::{Marker, PASSING, hex};
use crate::handle::Link;
use crate::location::Engine;
use crate::query::{Query, rows_per_insert};
use crate::schema::{self, Column, Table};
use crate::value::Value;
use crate::{Database, Error, Result, Writer, migrate, postgres, upgrade};

/// Far more than any row, so that a wrong file is refused without being read into memory.
const LINE_BYTES: u64 = 128 * 1024 * 1024;

impl Database {
    /// Loads all of a backup or none of it, and gives the number of rows. `name` is the file's.
    ///
    /// Columns are matched by name, so one that was added since the backup gets its default.
    pub async fn restore(&self, name: &str, file: impl BufRead + Send) -> Result<u64> {
        let mut input = Input { name, file, line: Vec::new(), number: 0, checksum: Sha256::new() };
        let Ok(Marker::SpotterBackup { migrations }) =
            input.advance().and_then(|()| input.marker())
        else {
            return Err(Error::Invalid(format!("{name}: is not a Spotter backup")));
        };
        migrate::refuse_newer(&migrations)?;
        let tables = schema::tables().await?;
        let mut writer = self.write(&Self::first_business()).await?;
        if !writer.clear_if_unused(tables).await? {
            return Err(Error::Conflict(format!("{self} holds data; restore into a new database")));
        }
        let mut count = 0;
        input.advance()?;
        while let Marker::Table { name, columns } = input.marker()? {
            let table = tables.iter().find(|table| table.name == name);
            let table = table.ok_or_else(|| input.damaged("an unknown table"))?;
            count += writer.load(table, &columns, &mut input).await?;
        }
        input.finish()?;
        if let Link::Transaction(connection, _) = &mut writer.link {
            upgrade::run(connection, |name| migrations.iter().all(|done| done != name)).await?;
        }
        writer.commit().await?;
        Ok(count)
    }
}

impl Writer {
    /// Removes the first business, if it is unnamed and nothing has been stored.
    async fn clear_if_unused(&mut self, tables: &[Table]) -> Result<bool> {
        if self.engine() == Engine::Postgres {
            Query::unscoped(&mut self.link, postgres::ALLOW_LONG_PAUSES).execute().await?;
            Query::unscoped(&mut self.link, "LOCK businesses IN EXCLUSIVE MODE").execute().await?;
        }
        let is_data = |name: &str| name != "businesses" && !PASSING.contains(&name);
        for table in tables.iter().filter(|table| is_data(&table.name)) {
            let any = AssertSqlSafe(format!("SELECT 1 FROM {} LIMIT 1", table.name));
            if !Query::unscoped(&mut self.link, any).rows().await?.is_empty() {
                return Ok(false);
            }
        }
        self.query("DELETE FROM businesses WHERE id = $1 AND name IS NULL").execute().await?;
        let others = Query::unscoped(&mut self.link, "SELECT 1 FROM businesses LIMIT 1");
        Ok(others.rows().await?.is_empty())
    }

    /// Inserts rows up to the next marker.
    async fn load(
        &mut self,
        table: &Table,
        names: &[String],
        input: &mut Input<'_, impl BufRead>,
    ) -> Result<u64> {
        let known = |name: &String| table.columns.iter().find(|column| column.name == *name);
        let columns: Option<Vec<&Column>> = names.iter().map(known).collect();
        let columns = columns.filter(|all| !all.is_empty());
        let columns = columns.ok_or_else(|| input.damaged("unknown columns"))?;
        let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
        let (mut batch, mut count) = (Vec::new(), 0);
        input.advance()?;
        while input.is_row() {
            batch.extend(input.row(&columns)?);
            input.advance()?;
            if batch.len() / names.len() >= rows_per_insert(names.len()) || !input.is_row() {
                let stored = self.insert_batch(&table.name, &names, "", std::mem::take(&mut batch));
                count += stored.await.map_err(|error| match error {
                    Error::Unavailable(_) => error,
                    refusal => input.damaged(format!("a row above was refused: {refusal}")),
                })?;
            }
        }
        Ok(count)
    }
}

struct Input<'a, R> {
    name: &'a str,
    file: R,
    /// The current line, without its ending.
    line: Vec<u8>,
    number: usize,
    /// Of the lines before the current one.
    checksum: Sha256,
}

impl<R: BufRead> Input<'_, R> {
    fn advance(&mut self) -> Result<()> {
        self.checksum.update(&self.line);
        self.line.clear();
        self.number += 1;
        match self.file.by_ref().take(LINE_BYTES).read_until(b'\n', &mut self.line) {
            Ok(0) => return Err(self.damaged("it ends early")),
            Ok(_) => self.line.truncate(self.line.trim_ascii_end().len()),
            Err(error) => return Err(self.damaged(error)),
        }
        Ok(())
    }

    fn is_row(&self) -> bool {
        self.line.starts_with(b"[")
    }

    fn marker(&self) -> Result<Marker> {
        serde_json::from_slice(&self.line).map_err(|_| self.damaged("an unreadable line"))
    }

    fn row(&self, columns: &[&Column]) -> Result<Vec<Value>> {
        let cells = serde_json::from_slice::<Vec<serde_json::Value>>(&self.line).ok();
        let values = cells.filter(|cells| cells.len() == columns.len()).and_then(|cells| {
            columns.iter().zip(cells).map(|(column, cell)| column.kind.value(cell)).collect()
        });
        values.ok_or_else(|| self.damaged("an unreadable row"))
    }

    fn finish(&self) -> Result<()> {
        match self.marker()? {
            Marker::End { sha256 } if sha256 == hex(self.checksum.clone()) => Ok(()),
            _ => Err(self.damaged("its checksum doesn't match")),
        }
    }

    fn damaged(&self, cause: impl Display) -> Error {
        let Self { name, number, .. } = self;
        Error::Invalid(format!(
            "{name}: line {number}: the backup is damaged ({cause}); nothing was restored"
        ))
    }
}
