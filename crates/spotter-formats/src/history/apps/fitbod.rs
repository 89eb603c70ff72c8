//! Fitbod. Its times are in UTC, and its weights in kg whatever the phone shows.

use crate::history::format::Column::*;
use crate::history::format::Format;

pub const FORMAT: Format = Format {
    app: "fitbod",
    headings: &[
        (Start, "date"),
        (Exercise, "exercise"),
        (Reps, "reps"),
        (Weight, "weight"),
        (Seconds, "duration"),
        (Distance, "distance"),
        (IsWarmup, "is warmup"),
        (Notes, "note"),
        // The multiplier is 2 for a pair of dumbbells. Spotter keeps the weight of one.
        (Unused, "incline, resistance, multiplier"),
    ],
    marks: &[&[IsWarmup, Unused]],
    kind_of: super::fitnotes::kind_of,
    ..Format::PLAIN
};
