//! Hevy. Its headings are always in English; its month names follow the phone.

use spotter_core::fault::Fault;
use spotter_core::history::SetKind;

use crate::history::format::Column::*;
use crate::history::format::{Format, RowKind};
use crate::history::log_row::LogRow;

pub const FORMAT: Format = Format {
    app: "hevy",
    headings: &[
        (Title, "title"),
        (Start, "start_time"),
        (End, "end_time"),
        (WorkoutNotes, "description"),
        (Exercise, "exercise_title"),
        (Superset, "superset_id"),
        (Notes, "exercise_notes"),
        (SetOrder, "set_index"),
        (SetType, "set_type"),
        (Weight, "weight"),
        (Reps, "reps"),
        (Distance, "distance"),
        (Seconds, "duration"),
        (Rpe, "rpe"),
    ],
    marks: &[&[Start, Exercise]],
    kind_of,
    ..Format::PLAIN
};

/// Every row is a set, and a word gives its type.
pub fn kind_of(log_row: &LogRow<'_>) -> Result<RowKind, Fault> {
    Ok(RowKind::Set(log_row.word(SetType)?.unwrap_or(SetKind::Normal)))
}
