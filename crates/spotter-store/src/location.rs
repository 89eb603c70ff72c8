//! Where a database is, and how to name it without giving away its password.

use std::fmt;
use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::any::AnyConnectOptions;
use sqlx::{AnyConnection, Database, Sqlite};

use crate::sqlite::private;
use crate::{Error, Result, postgres};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Engine {
    Sqlite,
    Postgres,
}

impl Engine {
    pub fn of(connection: &AnyConnection) -> Self {
        if connection.backend_name() == Sqlite::NAME { Self::Sqlite } else { Self::Postgres }
    }

    /// SQLite takes its lock at once, since it can't wait for it later in a transaction.
    pub fn begin_write(self) -> &'static str {
        match self {
            Self::Sqlite => "BEGIN IMMEDIATE",
            Self::Postgres => postgres::BEGIN_WRITE,
        }
    }

    /// The functions that make a JSON array of a group's rows, and one of their own arguments.
    pub fn json_gather_and_array(self) -> (&'static str, &'static str) {
        match self {
            Self::Sqlite => ("json_group_array", "json_array"),
            Self::Postgres => ("json_agg", "json_build_array"),
        }
    }

    /// Every query then sees the database as it was at the first.
    pub fn begin_snapshot(self) -> &'static str {
        match self {
            Self::Sqlite => "BEGIN",
            Self::Postgres => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        }
    }
}

pub(crate) enum Location {
    Nowhere,
    File(PathBuf),
    Server(Box<AnyConnectOptions>),
}

impl Location {
    pub fn parse(address: &str) -> Result<Self> {
        let invalid = || Error::Invalid("give the database as a file or a postgres:// URL".into());
        match address.split_once("://") {
            Some(("postgres" | "postgresql", _)) => {
                let options = address.parse()?;
                postgres::check_parameters(&options, |name| std::env::var(name).ok())?;
                Ok(Self::Server(Box::new(options)))
            }
            Some(("sqlite", path)) => Self::parse(path),
            Some(_) => Err(invalid()),
            // A mistyped URL must not become a file that is named after its password.
            None if address.starts_with("postgres") && address.contains(':') => Err(invalid()),
            None if address.trim().is_empty() || address.contains("password=") => Err(invalid()),
            None => Ok(Self::File(address.into())),
        }
    }

    pub fn engine(&self) -> Engine {
        if matches!(self, Self::Server(_)) { Engine::Postgres } else { Engine::Sqlite }
    }

    /// A file that can't be looked at may exist, and must not pass for an empty database.
    pub fn may_exist(&self) -> bool {
        match self {
            Self::Nowhere => false,
            Self::File(path) => path.try_exists().unwrap_or(true),
            Self::Server(_) => true,
        }
    }

    /// How to connect. Makes the file if it is missing.
    pub fn prepare(&self) -> Result<AnyConnectOptions> {
        match self {
            Self::Nowhere => Err(Error::Invalid("name one with --db or SPOTTER_DB".into())),
            Self::File(path) => {
                private::create(path)?;
                Ok(sqlite_url(&std::path::absolute(path)?).parse()?)
            }
            Self::Server(options) => Ok(AnyConnectOptions::clone(options)),
        }
    }
}

/// The path is escaped, so that no part of it reads as part of a URL.
fn sqlite_url(path: &Path) -> String {
    format!("sqlite:{}", percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC))
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nowhere => f.write_str("no database"),
            Self::File(path) => path.display().fmt(f),
            Self::Server(options) => {
                let url = &options.database_url;
                // After an unescaped `/`, `?` or `#` in a password, the host is not what it seems.
                let rest = [url.path(), url.query().unwrap_or(""), url.fragment().unwrap_or("")];
                match url.host_str().filter(|_| !rest.concat().contains('@')) {
                    Some(host) => write!(f, "PostgreSQL at {host}"),
                    None => f.write_str("PostgreSQL"),
                }
            }
        }
    }
}
