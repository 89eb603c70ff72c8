//! How an app describes its export to the reader.

use spotter_core::fault::Fault;
use spotter_core::history::SetKind;
use spotter_core::vocabulary;

use super::record::Record;

pub(super) struct Format {
    pub app: &'static str,
    /// In lower case. A heading may add its unit: `Weight (kg)`, `distance_miles`.
    pub headings: &'static [(Column, &'static [&'static str])],
    /// Orders of columns that the app keeps when it translates its headings.
    pub orders: &'static [&'static [Column]],
    pub kind_of: fn(&Record<'_>) -> Result<RowKind, Fault>,
}

pub(super) enum RowKind {
    Set(SetKind),
    RestTimer,
    Note,
    Planned,
}

vocabulary! {
    /// What a column holds, whichever app wrote it.
    Column as "column" {
        Start = "date", End = "end_time", Duration = "workout_duration", Title = "workout_name",
        WorkoutNumber = "workout_number", WorkoutNotes = "workout_notes", Goal = "goal",
        Exercise = "exercise", Equipment = "equipment", Category = "category",
        ExerciseId = "exercise_id", MapTo = "map_to", Muscle = "muscle", Pattern = "pattern",
        SetOrder = "set_order", SetType = "set_type", IsWarmup = "is_warmup", Status = "status",
        Superset = "superset", BlockType = "block_type",
        Weight = "weight", WeightUnit = "weight_unit", Reps = "reps", Rpe = "rpe", Rir = "rir",
        Distance = "distance", DistanceUnit = "distance_unit", Seconds = "seconds", Notes = "notes",
        /// Known, and says nothing that Spotter keeps.
        Unused = "unused",
    }
}

impl Column {
    pub const REQUIRED: [Self; 4] = [Self::Start, Self::Exercise, Self::Weight, Self::Reps];
}
