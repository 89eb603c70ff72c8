//! A business's own catalogue: what it adds, renames, maps and hides.
//!
//! Labels, mappings and aliases decide what a limit covers. So an assistant may add them, and
//! changing or removing one takes a person.

mod add;
mod adjust;
mod import;
mod numbering;
#[cfg(test)]
mod tests;
mod view;

use spotter_core::catalog::{Catalog, Entry};
use spotter_core::fault::{Fault, Faults};
use spotter_store::Writer;

pub use add::AddExercise;
pub use adjust::{AliasExercise, HideExercises, MapExercise};
pub use import::{ImportExercises, Imported};
pub use view::{ExerciseDetails, ExerciseList, ExportExercises, Gap, Gaps, ListGaps, ShowExercise};

use crate::{Context, Error, ErrorKind, Result};

/// A transaction on the catalogue, with the catalogue as it stood at the start.
struct Edit<'a> {
    base: &'a Catalog,
    writer: Writer,
    before: Catalog,
    /// The business's own exercises, as they are stored.
    own: Vec<Entry>,
}

impl<'a> Edit<'a> {
    async fn begin(context: &'a Context) -> Result<Self> {
        let (base, mut writer) = (context.base_catalog(), context.write().await?);
        let additions = writer.additions().await?;
        let own = additions.entries.clone();
        Ok(Self { before: base.with(additions)?, base, writer, own })
    }

    /// Stores the changes, if they make a valid catalogue, and gives that catalogue.
    async fn commit(mut self) -> Result<Catalog> {
        let built = self.base.with(self.writer.additions().await?);
        // A position among all the stored exercises would mean nothing to the caller.
        let after = built.map_err(|faults: Faults| faults.map(|f| Fault { place: None, ..f }))?;
        self.writer.commit().await?;
        Ok(after)
    }
}

/// `given`, with whatever it leaves out taken from `stored`.
fn merged(given: Entry, stored: &Entry) -> Result<Entry> {
    let merge = || {
        let (mut fields, given) = (serde_json::to_value(stored)?, serde_json::to_value(given)?);
        for (name, value) in given.as_object().into_iter().flatten() {
            fields[name] = value.clone();
        }
        serde_json::from_value::<Entry>(fields)
    };
    merge().map_err(|error| Error::new(ErrorKind::Internal, "internal", error.to_string()))
}
