//! GymRun. `Time` is the hour at which a set was done, and `Duration` its length.

use spotter_core::fault::Fault;

use crate::history::format::Column::*;
use crate::history::format::{Format, YEAR_LAST};
use crate::history::log_row::LogRow;
use crate::history::sheet::{self, Unpacked};

pub const FORMAT: Format = Format {
    app: "gymrun",
    headings: &[
        (Start, "date"),
        (Clock, "time"),
        (Title, "routine"),
        (Exercise, "exercise"),
        (SetOrder, "set"),
        (Weight, "weight"),
        (Reps, "reps"),
        (Seconds, "duration"),
        (Distance, "distance"),
        (Notes, "note"),
        (CountedIn, "book"),
        (Unused, "para6, para7, para8, para9, para10, type, version1"),
    ],
    marks: &[&[Title, SetOrder, CountedIn]],
    date_orders: YEAR_LAST,
    clocks_each_set: true,
    unpack: Some(unpack),
    ..Format::PLAIN
};

/// The `Book` of cardio, whose duration is in minutes. Any other's is in seconds.
const CARDIO: &str = "2";

fn unpack<'r>(row: &LogRow<'r>) -> Result<Unpacked<'r>, Fault> {
    let is_cardio = row.text(CountedIn).split(['.', ',']).next() == Some(CARDIO);
    let mut unpacked = sheet::unpack(row)?;
    for cell in unpacked.sets.iter_mut().flatten().filter(|it| it.slot.column == Seconds) {
        cell.slot.seconds = Some(if is_cardio { 60.0 } else { 1.0 });
    }
    Ok(unpacked)
}
