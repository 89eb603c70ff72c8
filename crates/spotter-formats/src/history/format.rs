//! How an app describes its export to the reader.

use spotter_core::fault::Fault;
use spotter_core::history::SetKind;
use spotter_core::vocabulary;

use super::heading::Heading;
use super::log_row::LogRow;
use super::sheet::Unpacked;
use crate::table::date::{self, DateOrder};
use crate::table::{MendQuotes, Row};

/// Each column's headings, with a comma between each. Case, accents and spacing don't matter.
///
/// A heading may add its unit: `Weight (kg)`, `distance_miles`. An empty one is a unit alone. Of
/// two columns that could hold the same thing, the one whose heading is listed first is read.
pub type Headings = &'static [(Column, &'static str)];

/// The columns of a file whose headings are in a language that isn't listed, if its rows show it
/// to be this app's.
pub type Translated = fn(&Row, &[Heading], &[Row]) -> Option<&'static [Column]>;

pub type Unpack = for<'r> fn(&LogRow<'r>) -> Result<Unpacked<'r>, Fault>;

pub struct Format {
    pub app: &'static str,
    pub headings: Headings,
    /// All the columns of any one of these lists show that the app wrote the file.
    pub marks: &'static [&'static [Column]],
    pub translated: Option<Translated>,
    pub date_orders: &'static [DateOrder],
    /// The time on a row is its set's, so that a workout is a day and a title.
    pub clocks_each_set: bool,
    /// Its other columns only repeat or explain those that are read.
    pub has_idle_columns: bool,
    /// It has a column for each set: `Set 1`, `Set 2 (KG)`.
    pub numbers_its_sets: bool,
    pub mend_quotes: Option<MendQuotes>,
    pub kind_of: fn(&LogRow<'_>) -> Result<RowKind, Fault>,
    /// For an app whose row may be several sets, or whose cell says what it measures.
    pub unpack: Option<Unpack>,
}

impl Format {
    /// Every row is one ordinary set.
    pub const PLAIN: Self = Self {
        app: "",
        headings: &[],
        marks: &[],
        translated: None,
        date_orders: date::ANY_ORDER,
        clocks_each_set: false,
        has_idle_columns: false,
        numbers_its_sets: false,
        mend_quotes: None,
        kind_of: |_| Ok(RowKind::Set(SetKind::Normal)),
        unpack: None,
    };
}

/// For an app that writes dates as the phone does, but never with the year first.
pub const YEAR_LAST: &[DateOrder] = &[DateOrder::DayFirst, DateOrder::MonthFirst];

pub enum RowKind {
    Set(SetKind),
    RestTimer,
    Note,
    Planned,
}

vocabulary! {
    /// What a column holds, whichever app wrote it.
    Column as "column" {
        Start = "date", Clock = "time_of_day", End = "end_time", Duration = "workout_duration",
        Title = "workout_name", WorkoutNumber = "workout_number", WorkoutNotes = "workout_notes",
        Goal = "goal", BodyWeight = "body_weight",
        Exercise = "exercise", Equipment = "equipment", Category = "category",
        ExerciseId = "exercise_id", MapTo = "map_to", Muscle = "muscle", Pattern = "pattern",
        SetOrder = "set_number", SetType = "set_type", IsWarmup = "is_warmup", Status = "status",
        Done = "done", Skipped = "skipped", Superset = "superset", BlockType = "block_type",
        /// The app's own sign of what a row is counted in.
        CountedIn = "counted_in",
        /// How many sets the row stands for.
        Sets = "sets",
        /// Whole sets in one cell: `3x5 @ 100 kg`.
        Packed = "sets_and_reps",
        /// An amount of whatever the row's unit measures.
        Amount = "amount",
        Weight = "weight", WeightUnit = "weight_unit", Reps = "reps", Rpe = "rpe", Rir = "rir",
        Distance = "distance", DistanceUnit = "distance_unit", Seconds = "set_time", Notes = "notes",
        Pain = "pain", Confirmed = "confirmed", HeartRate = "heart_rate",
        /// The unit of whatever the row measures.
        Units = "unit",
        /// Known, and says nothing that Spotter keeps.
        Unused = "unused",
    }
}

impl Column {
    /// No export's row may end before one of these.
    pub const ESSENTIAL: [Self; 4] = [Self::Start, Self::Exercise, Self::Weight, Self::Reps];

    /// It says how much was done.
    pub fn is_measure(self) -> bool {
        use Column::*;
        matches!(self, Packed | Amount | Weight | Reps | Seconds | Distance)
    }

    /// It may differ between the sets of one row.
    pub fn is_of_a_set(self) -> bool {
        self.is_measure() || matches!(self, Self::Exercise | Self::Sets | Self::Rpe | Self::Notes)
    }
}
