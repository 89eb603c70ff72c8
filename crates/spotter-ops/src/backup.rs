//! Backing up and restoring the whole database.
//!
//! These span every business, so they are no [`Operation`](crate::Operation): no role may ask for
//! them, only whoever holds the database.

use std::io::{BufRead, Write};

use serde::Serialize;

use crate::{Database, Result};

#[derive(Debug, Serialize)]
pub struct Copied {
    /// The database's file or host.
    pub database: String,
    pub rows: u64,
}

pub async fn backup(database: &Database, file: impl Write + Send) -> Result<Copied> {
    Ok(Copied { rows: database.backup(file).await?, database: database.to_string() })
}

/// `name` is the file's, for errors.
pub async fn restore(database: &Database, name: &str, file: impl BufRead + Send) -> Result<Copied> {
    Ok(Copied { rows: database.restore(name, file).await?, database: database.to_string() })
}
