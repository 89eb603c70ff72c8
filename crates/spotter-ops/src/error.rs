//! The one error that every operation returns and every door shows.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_formats::history::{ColumnReading, Refusal};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Decides the exit code and the HTTP status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    BadInput,
    /// The input was understood, and a rule says no.
    CheckFailed,
    NotFound,
    Conflict,
    Unauthenticated,
    Forbidden,
    /// Too much was asked at once. The same request may succeed later.
    Throttled,
    /// The database, a disk or a model can't be used right now.
    Unavailable,
    Internal,
}

/// Doors show it as `{"error": {...}}`.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Error {
    #[serde(skip)]
    pub kind: ErrorKind,
    pub code: Code,
    pub message: String,
    /// Every fault found.
    pub details: Vec<Fault>,
    /// The kept draft of a refused plan, which a retry needs only to correct.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draft_id: Option<Box<str>>,
    /// How the columns of a refused log were taken, for a page that lets a person put them right.
    #[serde(skip)]
    pub columns: Box<[ColumnReading]>,
}

impl Error {
    pub fn new(kind: ErrorKind, code: Code, message: impl Into<String>) -> Self {
        Self {
            kind,
            code,
            message: message.into(),
            details: Vec::new(),
            draft_id: None,
            columns: Box::default(),
        }
    }

    /// An error that lists `faults`, with the first as its message.
    pub fn listing(kind: ErrorKind, Faults(details): Faults) -> Self {
        let (code, message) = match details.as_slice() {
            [] => (Code::BadInput, "the input can't be used".to_owned()),
            [only] => (only.code, only.to_string()),
            [first, rest @ ..] => (first.code, format!("{first} (and {} more)", rest.len())),
        };
        Self { details, ..Self::new(kind, code, message) }
    }

    /// Changes each listed fault, to name its file or move it to a spreadsheet's cell.
    #[must_use]
    pub fn map_faults(self, change: impl FnMut(Fault) -> Fault) -> Self {
        let is_listing =
            self.details.first().is_some_and(|f| self.message.starts_with(&f.to_string()));
        let faults = Faults(self.details).map(change);
        if is_listing {
            Self { code: self.code, columns: self.columns, ..Self::listing(self.kind, faults) }
        } else {
            Self { details: faults.0, ..self }
        }
    }

    #[must_use]
    pub fn in_file(self, file: &str) -> Self {
        self.map_faults(|fault| fault.in_file(file))
    }
}

impl From<Faults> for Error {
    fn from(faults: Faults) -> Self {
        let is_forbidden = faults.0.iter().any(|fault| fault.code == Code::Forbidden);
        Self::listing(if is_forbidden { ErrorKind::Forbidden } else { ErrorKind::BadInput }, faults)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Faults::from(fault).into()
    }
}

impl From<Refusal> for Error {
    fn from(Refusal { faults, columns }: Refusal) -> Self {
        Self { columns: columns.into(), ..faults.into() }
    }
}

impl From<spotter_store::Error> for Error {
    fn from(error: spotter_store::Error) -> Self {
        use spotter_store::Error as Store;
        let (kind, code) = match error {
            Store::Unavailable(_) => (ErrorKind::Unavailable, Code::DatabaseUnavailable),
            Store::Conflict(_) => (ErrorKind::Conflict, Code::Conflict),
            Store::Invalid(_) => (ErrorKind::BadInput, Code::InvalidValue),
            Store::Newer { .. } => (ErrorKind::Unavailable, Code::NewerDatabase),
            Store::Internal(_) => (ErrorKind::Internal, Code::Internal),
        };
        Self::new(kind, code, error.to_string())
    }
}

/// The message and every fault, a line each.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A refusal's first fault quotes its reasons, which follow with a code each.
        let is_quoted = |it: &Fault| {
            self.details[0].code == Code::UnsafeExercise
                && it.code != Code::UnsafeExercise
                && self.details[0].message.contains(&it.message)
        };
        let faults = self.details.iter().filter(|it| !is_quoted(it));
        let faults: Vec<String> = faults.map(Fault::to_string).collect();
        match faults.as_slice() {
            [only] if self.message == *only => return f.write_str(only),
            [first, ..] if self.message.starts_with(first) => write!(f, "{} faults", faults.len())?,
            _ => f.write_str(&self.message)?,
        }
        faults.iter().try_for_each(|fault| write!(f, "\n  - {fault}"))
    }
}

impl std::error::Error for Error {}
