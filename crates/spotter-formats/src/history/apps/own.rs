//! Spotter's own export, which holds all that Spotter keeps.

use csv::QuoteStyle;
use spotter_core::catalog::Catalog;
use spotter_core::history::{LoggedSet, LoggedWorkout};

use crate::history::format::Column::{self, *};
use crate::history::format::Format;
use crate::table::cell;

pub const FORMAT: Format = Format {
    app: "spotter",
    headings: &[
        (Start, "started"),
        (WorkoutNumber, "workout_number"),
        (Title, "workout"),
        (Exercise, "exercise"),
        (SetType, "set_type"),
        (Weight, "weight"),
        (WeightUnit, "unit"),
        (Reps, "reps"),
        (Rpe, "rpe"),
        (Seconds, "seconds"),
        (Distance, "distance_m"),
        (Notes, "notes"),
        (Superset, "superset"),
        (BlockType, "block_type"),
        (Goal, "goal"),
        (Duration, "workout_seconds"),
        (WorkoutNotes, "workout_notes"),
        (ExerciseId, "exercise_id"),
        (MapTo, "map_to"),
        (Muscle, "primary_muscle"),
        (Pattern, "movement_pattern"),
        (Pain, "pain"),
        (Confirmed, "weight_confirmed"),
        (HeartRate, "heart_rate"),
    ],
    marks: &[&[Start, ExerciseId]],
    kind_of: super::hevy::kind_of,
    ..Format::PLAIN
};

/// The workouts as CSV that reads back the same, in a database that lacks their custom
/// exercises too.
pub fn write(workouts: &[LoggedWorkout], catalog: &Catalog) -> String {
    let with = |style| {
        let mut writer = csv::WriterBuilder::new().quote_style(style).from_writer(Vec::new());
        writer.write_record(FORMAT.headings.iter().map(|(_, heading)| heading)).ok()?;
        for (workout, number) in workouts.iter().zip(1..) {
            for set in &workout.sets {
                let row = Row { number, workout, set, catalog };
                let cells = FORMAT.headings.iter().map(|&(it, _)| row.cell(it).unwrap_or_default());
                writer.write_record(cells).ok()?;
            }
        }
        String::from_utf8(writer.into_inner().ok()?).ok()
    };
    // A spreadsheet in another locale would split a bare cell at these.
    let csv = with(QuoteStyle::Necessary).filter(|csv| !csv.contains([';', '\t']));
    let csv = csv.or_else(|| with(QuoteStyle::NonNumeric)).expect("text is written to memory");
    // Excel takes a file for UTF-8 only if it starts with a BOM.
    if csv.is_ascii() { csv } else { format!("\u{feff}{csv}") }
}

struct Row<'a> {
    number: usize,
    workout: &'a LoggedWorkout,
    set: &'a LoggedSet,
    catalog: &'a Catalog,
}

impl Row<'_> {
    fn cell(&self, column: Column) -> Option<String> {
        let Self { number, workout, set, catalog } = self;
        let text = |text: &str| cell::guarded(text).into_owned();
        let exercise = || catalog.get(set.exercise_id.as_str());
        Some(match column {
            Start => workout.started.strftime("%F %T").to_string(),
            WorkoutNumber => number.to_string(),
            Title => text(workout.title.as_ref()?),
            Exercise => text(&set.name),
            SetType => set.kind.to_string(),
            Weight => set.weight?.amount.to_string(),
            WeightUnit => set.weight?.unit.to_string(),
            Reps => set.reps?.to_string(),
            Rpe => set.rpe?.to_string(),
            Seconds => set.seconds?.to_string(),
            Distance => set.distance_m?.to_string(),
            Notes => text(set.notes.as_ref()?),
            Superset => set.superset?.to_string(),
            BlockType => set.block_type?.to_string(),
            Goal => workout.goal?.to_string(),
            Duration => workout.seconds?.to_string(),
            WorkoutNotes => text(workout.notes.as_ref()?),
            ExerciseId => text(set.exercise_id.as_str()),
            MapTo => text(exercise()?.map_to.as_ref()?.as_str()),
            Muscle => exercise()?.primary_muscle?.to_string(),
            Pattern => exercise()?.movement_pattern?.to_string(),
            Pain => set.pain?.to_string(),
            HeartRate => set.heart_rate?.to_string(),
            Confirmed => set.confirmed.then_some("yes")?.to_owned(),
            _ => return None,
        })
    }
}
