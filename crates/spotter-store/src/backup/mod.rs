//! A whole database as one file that either engine can load.
//!
//! The file has a JSON value on each line: a header, then each table's heading and its rows in
//! order of key, then a checksum of all that. Equal databases give equal files.

mod contents;
mod restore;

use std::io::Write;

use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sqlx::AssertSqlSafe;

use crate::migrate::MIGRATIONS;
use crate::value::to_json;
use crate::{Database, Error, Result, schema};
pub use contents::Contents;

/// Tables that a server fills before anybody has stored anything.
const PASSING: [&str; 5] =
    ["oauth_clients", "password_attempts", "screen_codes", "sent_forms", "setup_codes"];

/// Any line but a row, which is an array.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Marker {
    SpotterBackup { migrations: Vec<String> },
    Table { name: String, columns: Vec<String> },
    End { sha256: String },
}

fn hex(checksum: Sha256) -> String {
    checksum.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

struct Output<W> {
    file: W,
    checksum: Sha256,
}

impl<W: Write> Output<W> {
    fn line(&mut self, value: &impl Serialize) -> Result<()> {
        let line = to_json(value)?;
        self.checksum.update(&line);
        let written = writeln!(self.file, "{line}");
        written.map_err(|error| Error::Unavailable(format!("the backup can't be written: {error}")))
    }
}

impl Database {
    /// Writes every business's rows as they were at one moment, and holds up no writer.
    ///
    /// Gives the number of rows.
    pub async fn backup(&self, file: impl Write + Send) -> Result<u64> {
        if !self.exists() {
            return Err(Error::Invalid("there is nothing here to back up".into()).about(self));
        }
        let mut output = Output { file, checksum: Sha256::new() };
        let migrations = MIGRATIONS.iter().map(|(name, _)| (*name).to_owned()).collect();
        output.line(&Marker::SpotterBackup { migrations })?;
        let begin = self.engine().begin_snapshot();
        let mut snapshot = self.pools().await?.read.begin_with(begin).await?;
        let mut count = 0;
        for table in schema::tables().await? {
            let columns = table.column_names().map(str::to_owned).collect();
            output.line(&Marker::Table { name: table.name.clone(), columns })?;
            let mut rows = sqlx::query(AssertSqlSafe(table.select("TRUE"))).fetch(&mut *snapshot);
            while let Some(row) = rows.try_next().await? {
                output.line(&table.cells(&row)?)?;
                count += 1;
            }
        }
        snapshot.rollback().await?;
        output.line(&Marker::End { sha256: hex(output.checksum.clone()) })?;
        output.file.flush()?;
        Ok(count)
    }
}
