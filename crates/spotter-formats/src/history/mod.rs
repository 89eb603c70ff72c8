//! Training history as Strong, Hevy, FitNotes and Spotter export it.
//!
//! Every app writes a row per set, so one reader serves them all. An app's file says only
//! what its columns are called and what kind of row it has. To add an app, write that file
//! and list it in [`FORMATS`].

mod fitnotes;
mod format;
mod gather;
mod hevy;
mod layout;
mod measure;
mod mend;
mod own;
mod record;
mod set;
mod strong;
#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::Serialize;
use spotter_core::catalog::{Muscle, Pattern};
use spotter_core::fault::{Fault, Faults, Warning};
use spotter_core::history::{LoggedWorkout, Unit};
use spotter_core::ids::ExerciseId;
use spotter_core::limits::Limit;

pub use own::write;

use crate::Source;
use crate::table::Stream;
use crate::table::date::{self, DateOrder};
use format::Format;
use gather::Gatherer;
use layout::Layout;
use record::Sheet;

const FORMATS: &[Format] = &[strong::FORMAT, hevy::FORMAT, fitnotes::FORMAT, own::FORMAT];

const ROWS: Limit = Limit::new(1_000_000, "rows in a history file");
const SKIPPED_ROWS: Limit = Limit::new(10_000, "bad rows to skip");
const UNIT_NEEDED: &str = "unit_needed";
/// Faults that are a question about the whole file, so that skipping rows is no answer.
const QUESTIONS: [&str; 2] = [UNIT_NEEDED, date::AMBIGUOUS];

/// What a person can tell Spotter that their file doesn't.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    /// For weights whose unit the file doesn't state.
    pub unit: Option<Unit>,
    pub date_order: Option<DateOrder>,
    pub skip_bad_rows: bool,
}

/// An exercise as a file names it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Mention {
    pub name: String,
    /// From apps that keep it out of the name.
    pub equipment: Option<String>,
    // Only Spotter's own export has the rest.
    pub id: Option<ExerciseId>,
    pub map_to: Option<ExerciseId>,
    pub primary_muscle: Option<Muscle>,
    pub movement_pattern: Option<Pattern>,
}

/// What one file holds.
#[derive(Debug)]
pub struct Export {
    pub app: &'static str,
    /// Oldest first.
    pub workouts: Vec<LoggedWorkout>,
    pub not_sets: NotSets,
    /// A fault for each bad row that was left out.
    pub skipped: Vec<Fault>,
    pub warnings: Vec<Warning>,
}

/// Rows that are in order, and are not sets.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct NotSets {
    pub rest_timers: usize,
    /// Each is kept with the next set of its exercise, or else with the workout.
    pub notes: usize,
    /// Planned and never done.
    pub planned: usize,
}

/// Reads any app's export. `identify` is asked once for each exercise that the file names.
pub fn read(
    source: &Source,
    options: Options,
    identify: impl FnMut(&Mention) -> Result<ExerciseId, Fault>,
) -> Result<Export, Faults> {
    let stream = Stream::open(source, ROWS, &layout::is_heading).map_err(layout::name_the_apps)?;
    let layout = Layout::find(&stream.table, stream.rows().next().transpose()?.as_ref())?;
    let sheet = Sheet::survey(source, &stream, &layout, options)?;
    let mut gatherer = Gatherer::new(identify);
    let mut faults = Faults::default();
    for row in stream.rows() {
        let Err(fault) = sheet.record(row?).and_then(|record| gatherer.add(&record)) else {
            continue;
        };
        if QUESTIONS.contains(&fault.code.as_str()) {
            return Err(fault.into());
        }
        faults.push(fault);
        if options.skip_bad_rows {
            SKIPPED_ROWS.check(faults.0.len()).map_err(|fault| fault.in_file(source.name()))?;
        } else if faults.has_enough() {
            break;
        }
    }
    let (workouts, not_sets) = gatherer.finish();
    if !faults.is_empty() && (!options.skip_bad_rows || workouts.is_empty()) {
        return Err(faults);
    }
    let warnings = [layout.warnings(&stream.table), sheet.into_warnings()].concat();
    Ok(Export { app: layout.format.app, workouts, not_sets, skipped: faults.0, warnings })
}
