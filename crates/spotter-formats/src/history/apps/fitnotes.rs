//! FitNotes: the Android export, which has days and no workouts, and the two iOS layouts.

use spotter_core::fault::Fault;
use spotter_core::history::SetKind;
use spotter_core::vocabulary;

use crate::history::format::Column::*;
use crate::history::format::{Format, RowKind};
use crate::history::log_row::LogRow;
use crate::history::sheet;
use crate::table::cell;

pub const FORMAT: Format = Format {
    app: "fitnotes",
    headings: &[
        (Title, "name"),
        (Start, "date, start time"),
        (End, "end time"),
        (Exercise, "exercise"),
        (Equipment, "equipment"),
        (Category, "category"),
        (Weight, "weight"),
        (WeightUnit, "weight unit"),
        (Reps, "reps"),
        (Distance, "distance"),
        (DistanceUnit, "distance unit"),
        (Seconds, "time"),
        (Status, "status"),
        (IsWarmup, "is warmup"),
        (Rpe, "rpe"),
        (Rir, "rir"),
        (Notes, "comment, comments, note, notes"),
        (Unused, "body weight, categories, kind"),
    ],
    marks: &[&[Category, Exercise], &[Status, Exercise]],
    kind_of,
    // People add rows to its file by hand, and write them as they would in their own sheet.
    unpack: Some(sheet::unpack),
    ..Format::PLAIN
};

vocabulary! {
    Outcome as "status" { Done = "done", Failed = "failed", NotStarted = "not_started" }
    synonyms { "completed" => [Done], "skipped" => [NotStarted], "in progress" => [NotStarted] }
}

pub fn kind_of(log_row: &LogRow<'_>) -> Result<RowKind, Fault> {
    let is_warmup = log_row.read(IsWarmup, cell::yes_or_no)?.unwrap_or_default();
    Ok(match log_row.word(Status)? {
        Some(Outcome::NotStarted) => RowKind::Planned,
        _ if is_warmup => RowKind::Set(SetKind::Warmup),
        Some(Outcome::Failed) => RowKind::Set(SetKind::Failure),
        Some(Outcome::Done) | None => RowKind::Set(SetKind::Normal),
    })
}
