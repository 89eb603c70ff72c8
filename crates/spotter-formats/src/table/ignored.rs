//! Columns that a person says not to read, and those of which they may not say it.

use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::text;

use super::{Columns, Field, Row, Table};
use crate::people::Topic;

/// The columns that have these `headings`. One that the sheet lacks is a fault.
pub(super) fn positions(headings: &[String], header: &Row) -> Result<Vec<usize>, Fault> {
    let keys: Vec<String> = header.cells.iter().map(|cell| text::squashed(cell)).collect();
    let mut ignored = Vec::new();
    for name in headings.iter().take(Faults::ENOUGH) {
        let (before, key) = (ignored.len(), text::squashed(name));
        ignored
            .extend((0..keys.len()).filter(|&at| !header.cell(at).is_empty() && keys[at] == key));
        if ignored.len() == before {
            let message = format!("has no column {} to ignore", text::quoted(name));
            let fault = Fault::new(Code::UnknownColumn, message);
            return Err(fault.suggesting(text::nearest(name, header.words())));
        }
    }
    Ok(ignored)
}

pub fn how_to_ignore(heading: &str) -> String {
    format!("give --ignore-column {} (ignore_column=NAME in the API)", text::quoted(heading))
}

/// Whether `heading` speaks of health, or is or resembles that of one of the fields in `safety`.
pub fn may_bear_on_safety(heading: &str, fields: &[Field], safety: &[&str]) -> bool {
    match Field::named(fields, heading) {
        Ok(field) => safety.contains(&field.path),
        Err(fault) => {
            fault.suggestions.iter().any(|it| safety.contains(&it.as_str()))
                || Topic::of(heading) == Topic::Health
        }
    }
}

impl Table {
    /// Gives each heading its field by `path_of`. An unknown one is a fault unless it is ignored,
    /// and one that `is_for_safety` can't be.
    pub(crate) fn columns_or_ignored(
        &self,
        path_of: impl Fn(usize, &str) -> Result<&'static str, Fault>,
        is_for_safety: impl Fn(&str) -> bool,
    ) -> Result<Columns<'_>, Faults> {
        const GUARDED: &str = "may bear on safety, so it can't be ignored";
        self.columns_by(|at, heading| match (path_of(at, heading), self.ignored.contains(&at)) {
            (Ok(path), false) => Ok(Some(path)),
            (Ok(_), true) if is_for_safety(heading) => {
                Err(Fault::new(Code::UnknownColumn, GUARDED))
            }
            (Err(fault), _) if is_for_safety(heading) => {
                Err(Fault { message: format!("{}; it {GUARDED}", fault.message), ..fault })
            }
            (_, true) => Ok(None),
            (Err(fault), false) => {
                let advice = how_to_ignore(heading);
                Err(Fault {
                    message: format!("{}; to leave it out, {advice}", fault.message),
                    ..fault
                })
            }
        })
    }
}
