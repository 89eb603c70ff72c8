//! What can go wrong in storage, in the kinds that a caller treats differently.

use std::fmt;

use crate::postgres;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// No message holds a password.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Error {
    /// The database can't be reached or written now. Trying again may work.
    Unavailable(String),
    /// The row exists already, or somebody else changed or removed it first.
    Conflict(String),
    /// An address, file or value that can't be used.
    Invalid(String),
    /// A later release of Spotter has run this migration.
    Newer {
        migration: String,
    },
    Internal(String),
}

impl Error {
    /// Says which database it is about.
    pub(crate) fn about(self, place: &impl fmt::Display) -> Self {
        match self {
            Self::Unavailable(cause) => Self::Unavailable(format!("{place}: {cause}")),
            Self::Invalid(cause) => Self::Invalid(format!("{place}: {cause}")),
            other => other,
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        use sqlx::Error::{Configuration, Database, Io, PoolClosed, PoolTimedOut, Tls};
        match error {
            Database(error) => refusal(&*error),
            Io(_) | Tls(_) => Self::Unavailable(error.to_string()),
            PoolTimedOut | PoolClosed => {
                Self::Unavailable("the database is busy or out of reach".into())
            }
            // The driver's words may quote the address.
            Configuration(_) => Self::Invalid("the database address is not valid".into()),
            other => Self::Internal(other.to_string()),
        }
    }
}

/// Sorts an engine's error by its code: SQLSTATE for PostgreSQL, a result code for SQLite.
fn refusal(error: &dyn sqlx::error::DatabaseError) -> Error {
    if error.is_unique_violation() {
        return Error::Conflict("that is stored already".into());
    }
    if error.is_foreign_key_violation() {
        return Error::Conflict("it refers to something that is no longer stored".into());
    }
    let (code, message) = (error.code().unwrap_or_default(), error.message().to_owned());
    if error.try_downcast_ref::<sqlx::sqlite::SqliteError>().is_some() {
        return match code.parse::<u32>().map(|extended| extended & 0xff) {
            // A disk fault, which SQLite words as no more than that.
            Ok(10) => Error::Unavailable(format!(
                "the database file can't be read or written ({message}); is the disk full?"
            )),
            // No permission, busy, locked, read-only, disk full, can't open.
            Ok(3 | 5 | 6 | 8 | 13 | 14) => Error::Unavailable(message),
            // Damaged, too big, not a database.
            Ok(11 | 18 | 26) => Error::Invalid(message),
            _ => Error::Internal(message),
        };
    }
    if let Some(advice) = postgres::advice(&code, &message) {
        return Error::Unavailable(format!("{message}; {advice}"));
    }
    match code.get(..2) {
        // Connection, read-only, sign-in, no such database, deadlock, resources, lock, shutdown, disk.
        Some("08" | "25" | "28" | "3D" | "40" | "53" | "55" | "57" | "58") => {
            Error::Unavailable(message)
        }
        // A value that can't be held, such as text with a NUL, or one too long to index.
        Some("22" | "54") => Error::Invalid(message),
        _ => Error::Internal(message),
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unavailable(cause) | Self::Conflict(cause) | Self::Invalid(cause) => {
                f.write_str(cause)
            }
            Self::Newer { migration } => write!(
                f,
                "this data is from a newer Spotter (it has migration {migration}); \
                 upgrade Spotter to use it"
            ),
            Self::Internal(cause) => write!(f, "database error: {cause}"),
        }
    }
}

impl std::error::Error for Error {}
