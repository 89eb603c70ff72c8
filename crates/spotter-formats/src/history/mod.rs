//! Training history, as apps export it and as people keep it in a sheet of their own.
//!
//! One reader serves them all. An app's file in `apps` says only what its columns are called and
//! what kinds of row it has. `layout` finds the columns, `survey` looks through the rows for what
//! holds for them all, `sheet` unpacks a row that is several sets, and `gather` makes the workouts.

mod apps;
mod choice;
mod columns;
mod format;
mod gather;
mod heading;
mod layout;
mod log_row;
mod measure;
mod mend;
mod open;
mod people;
mod repeat;
mod set;
mod set_time;
mod sheet;
mod sheets;
mod survey;
#[cfg(test)]
pub(crate) mod tests;
mod times;
mod unit_words;
mod units;
mod unread;

use std::collections::BTreeSet;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use spotter_core::caps::Cap;
use spotter_core::catalog::{Muscle, Pattern};
use spotter_core::code::Code;
use spotter_core::dose::Unit;
use spotter_core::fault::{Fault, Faults};
use spotter_core::history::{Assumed, Length, LoggedWorkout};
use spotter_core::ids::ExerciseId;
use spotter_core::text;
use spotter_core::warning::Warning;

pub use apps::own::write;
pub use choice::{Choice, Holds, Remembered};
pub use columns::{ColumnReading, columns};

use crate::Source;
use crate::table::date::DateOrder;
use crate::table::which_sheet;
use apps::APPS;
use gather::{Gathered, Gatherer};
use log_row::{LogRow, Sheet};
use open::Opened;
use sheet::SHEET;
use survey::Survey;

const SETS: Cap = Cap::new(1_000_000, "sets in a history file");
const NAMES: Cap = Cap::new(5_000, "different exercises in a history file");
const SKIPPED_ROWS: Cap = Cap::new(10_000, "bad rows to skip");
/// Faults that are a question about the whole file, so that skipping rows is no answer.
const QUESTIONS: [Code; 4] =
    [Code::UnitNeeded, Code::DistanceUnitNeeded, Code::AmbiguousDate, Code::UnreadColumn];

/// What Spotter knows, or a person can tell it, that their file doesn't say.
#[derive(Debug, Clone, Copy)]
pub struct Options<'a> {
    pub today: Date,
    /// Given for this file, for weights and distances whose unit it doesn't state.
    pub unit: Option<Unit>,
    pub distance_unit: Option<Length>,
    /// On the athlete's record.
    pub usual_unit: Option<Unit>,
    pub usual_distance_unit: Option<Length>,
    pub date_order: Option<DateOrder>,
    /// What columns hold, as said of this file and as said before of others.
    pub columns: &'a [Choice],
    pub remembered: &'a [Remembered],
    /// 9.5 reps count as 9.
    pub whole_reps: bool,
    pub skip_bad_rows: bool,
    pub skip_unread_columns: bool,
}

impl Options<'_> {
    /// Nothing but the day.
    pub const fn on(today: Date) -> Self {
        Self {
            today,
            unit: None,
            distance_unit: None,
            usual_unit: None,
            usual_distance_unit: None,
            date_order: None,
            columns: &[],
            remembered: &[],
            whole_reps: false,
            skip_bad_rows: false,
            skip_unread_columns: false,
        }
    }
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
    /// The app that wrote it, or `spreadsheet`.
    pub app: &'static str,
    /// A person made it, and no app.
    pub is_own_sheet: bool,
    /// Those that were read, of a workbook that has several.
    pub sheets: Vec<String>,
    /// How the first sheet's columns were read.
    pub columns: Vec<ColumnReading>,
    /// All that a person has said of its columns.
    pub chosen: Vec<Remembered>,
    /// Oldest first.
    pub workouts: Vec<LoggedWorkout>,
    pub assumed: Assumed,
    pub not_sets: NotSets,
    /// A fault for each bad row that was left out.
    pub skipped: Vec<Fault>,
    pub warnings: Vec<Warning>,
}

/// Why a file was not read.
#[derive(Debug)]
pub struct Refusal {
    pub faults: Faults,
    /// How the first sheet's columns were taken, if it has a header.
    pub columns: Vec<ColumnReading>,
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

/// Reads any app's export, or a person's own sheet. `identify` is asked once for each exercise that
/// the file names, and is told the kg of its usual set.
pub fn read(
    source: &Source,
    options: Options<'_>,
    identify: impl FnMut(&Mention, Option<f64>) -> ExerciseId,
) -> Result<Export, Refusal> {
    let unopened = |fault: Fault| Refusal { faults: fault.into(), columns: Vec::new() };
    let mut opened = Opened::new(source, &options).map_err(unopened)?;
    read_opened(source, &mut opened, options, identify)
        .map_err(|faults| Refusal { faults, columns: columns::of_first(&opened.sheets) })
}

fn read_opened(
    source: &Source,
    Opened { sheets, others }: &mut Opened<'_>,
    options: Options<'_>,
    identify: impl FnMut(&Mention, Option<f64>) -> ExerciseId,
) -> Result<Export, Faults> {
    let names: Vec<String> = sheets.iter().filter_map(|it| it.0.table.sheet.clone()).collect();
    let checks: Vec<_> =
        sheets.iter().map(|(stream, layout)| layout.check(&stream.table)).collect();
    // Sheets that the person has named are read whatever they hold, and the rest aren't missed.
    let is_told = !source.sheets().is_empty();
    let check_sheets = |doubt: Option<String>| match doubt.filter(|_| !is_told) {
        Some(why) => {
            Err(which_sheet(&why, names.iter().map(String::as_str)).in_file(source.name()))
        }
        None => Ok(()),
    };
    let apps: BTreeSet<_> = sheets
        .iter()
        .zip(&checks)
        .map(|(it, check)| check.is_ok().then_some(it.1.format.app))
        .collect();
    check_sheets((apps.len() > 1).then(|| "has sheets of training with unlike columns".into()))?;
    check_sheets(
        (!sheets::are_of_one_log(sheets.iter().map(|it| &it.0)))
            .then(|| "has sheets that may not all be this athlete's log".into()),
    )?;
    checks.into_iter().try_for_each(|check| check)?;
    check_sheets(others.iter().find(|sheet| sheets::may_hold_sets(sheet)).map(|sheet| {
        format!(
            "has dated rows on the sheet {}, which is read only if it is given the headings Date, \
             Exercise, Weight and Reps",
            text::quoted(&sheet.name)
        )
    }))?;

    let survey = Survey::of(sheets, others, source.is_workbook(), options)?;
    let (mut gatherer, mut skipped) = (Gatherer::new(), Faults::default());
    let mut warnings = survey.warnings.clone();
    warnings.extend(others.iter().filter(|_| !is_told).map(sheets::not_read));
    for (stream, layout) in &*sheets {
        let sheet = Sheet::new(stream, layout, &survey);
        gatherer.turn_sheet();
        for row in stream.rows() {
            let add = |row| gatherer.add(&LogRow { sheet: &sheet, row: &row, set: None });
            let added = sheet.mended(row?).and_then(|row| row.map_or(Ok(()), add));
            gatherer.check_size().map_err(|fault| fault.in_file(source.name()))?;
            let Err(fault) = added else { continue };
            if QUESTIONS.contains(&fault.code) {
                return Err(fault.into());
            }
            skipped.push(fault);
            if options.skip_bad_rows {
                SKIPPED_ROWS.check(skipped.0.len()).map_err(|it| it.in_file(source.name()))?;
            } else if skipped.has_enough() {
                return Err(skipped);
            }
        }
        let new: Vec<_> =
            sheet.into_warnings().into_iter().filter(|it| !warnings.contains(it)).collect();
        warnings.extend(new);
    }
    let Gathered { workouts, not_sets, overlap } = gatherer.finish(identify);
    check_sheets(overlap.map(|day| format!("has the same exercise on {day} on two sheets")))?;
    if !skipped.is_empty() && (!options.skip_bad_rows || workouts.is_empty()) {
        return Err(skipped);
    }
    let (app, assumed) =
        (apps.into_iter().flatten().next().unwrap_or_default(), survey.units.assumed());
    Ok(Export {
        app,
        is_own_sheet: app == SHEET.app,
        sheets: names,
        columns: columns::of_first(sheets),
        chosen: sheets.iter().flat_map(|(_, layout)| layout.chosen.clone()).collect(),
        workouts,
        assumed,
        not_sets,
        skipped: skipped.0,
        warnings,
    })
}
