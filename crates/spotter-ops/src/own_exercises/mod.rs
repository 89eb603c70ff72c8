//! A business's own catalogue: what it adds, renames, maps and hides.
//!
//! Labels, mappings and aliases decide what a limit covers. So an assistant may add them, and
//! changing or removing one takes a person. Its labels on an unlabelled exercise are provisional.
//!
//! An exercise that came with a history is private: only that athlete and staff see it, and what
//! staff say of it holds for that athlete alone, unless they say it for everyone.

mod add;
mod adjust;
mod caution;
mod edit;
mod guide;
mod import;
mod mappings;
mod numbering;
mod provisional;
#[cfg(test)]
mod tests;
mod view;

use spotter_core::catalog::Entry;
use spotter_core::code::Code;

pub use add::{AddExercise, ClearableLabel, SaveExercise};
pub use adjust::{AliasExercise, HideExercises};
pub use caution::CautionExercise;
use edit::{Edit, Whose};
pub use guide::{Drawing, SetVideo, ShowFigure};
pub use import::{ImportExercises, Imported};
pub use mappings::{ListMappings, MapExercise, Mapping, Mappings};
pub use view::{ExerciseDetails, ExerciseList, ExportExercises, Gap, Gaps, ListGaps, ShowExercise};

use crate::{Error, ErrorKind, Result};

/// `given`, with whatever it leaves out taken from `stored`.
fn merged(given: Entry, stored: &Entry) -> Result<Entry> {
    let merge = || {
        let (mut fields, given) = (serde_json::to_value(stored)?, serde_json::to_value(given)?);
        for (name, value) in given.as_object().into_iter().flatten() {
            fields[name] = value.clone();
        }
        serde_json::from_value::<Entry>(fields)
    };
    merge().map_err(|error| Error::new(ErrorKind::Internal, Code::Internal, error.to_string()))
}
