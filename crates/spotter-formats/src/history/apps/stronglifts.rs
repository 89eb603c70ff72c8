//! StrongLifts. Older versions write a row for each workout, under `Exercise 1`, `Exercise 2` and
//! so on. Newer ones write a row for each exercise. Both have a column for each set.

use spotter_core::dose::Unit;
use spotter_core::fault::Fault;
use spotter_core::text;

use crate::history::format::Column::*;
use crate::history::format::{Format, YEAR_LAST};
use crate::history::log_row::LogRow;
use crate::history::measure;
use crate::history::sheet::{self, Cell, Unpacked};
use crate::table::unit::unit_called;

pub const FORMAT: Format = Format {
    app: "stronglifts",
    headings: &[
        (Start, "date"),
        (Clock, "start time"),
        (Title, "workout name, workout"),
        (Duration, "duration"),
        (BodyWeight, "body weight"),
        (Exercise, "exercise"),
        (Weight, "weight"),
        (WorkoutNotes, "note, notes"),
        (Status, "sets×reps, setsxreps"),
        (CountedIn, "sets×time, setsxtime"),
        // These sum the sets up.
        (
            Unused,
            "reps, top set reps, top set reps x, e1rm, volume, workout volume, end time, program name",
        ),
    ],
    marks: &[&[BodyWeight, WorkoutNotes, Weight], &[Status, CountedIn]],
    date_orders: YEAR_LAST,
    numbers_its_sets: true,
    unpack: Some(unpack),
    ..Format::PLAIN
};

fn unpack<'r>(row: &LogRow<'r>) -> Result<Unpacked<'r>, Fault> {
    // A skipped set has no reps, like a failed one. Only `5/5/0/-` tells them apart.
    let was_tried = |nth: u8| row.text(Status).split('/').nth(usize::from(nth) - 1) != Some("-");
    let mut unpacked = sheet::unpack_with_failures(row, &was_tried)?;
    for set in &mut unpacked.sets {
        keep_the_weight_lifted(set, row)?;
        // The seconds of a timed set stand where its reps would.
        let is_plank =
            |it: &Cell<'_>| it.slot.column == Exercise && text::stem(&it.text) == "plank";
        if !row.text(CountedIn).is_empty() || set.iter().any(is_plank) {
            let reps = set.iter_mut().filter(|it| it.slot.column == Reps);
            reps.for_each(|it| it.slot.column = Seconds);
        }
    }
    Ok(unpacked)
}

/// The kg and the lb are each rounded to real plates, so only one of them was on the bar.
fn keep_the_weight_lifted(set: &mut Vec<Cell<'_>>, row: &LogRow<'_>) -> Result<(), Fault> {
    let is_weight = |it: &Cell<'_>| it.slot.column == Weight && !measure::is_nothing(&it.text);
    if set.iter().filter(|it| is_weight(it)).count() > 1 {
        let unit = row.sheet.survey.units.of_weight(unit_of_body(row));
        let unit = unit.map_err(|fault| row.fault(fault, Weight))?;
        set.retain(|it| it.slot.column != Weight || it.slot.unit == Some(unit));
    }
    Ok(())
}

/// The app weighs the lifter in the unit that it loads the bar in.
fn unit_of_body(row: &LogRow<'_>) -> Option<Unit> {
    let filled = row.cells(BodyWeight).filter(|(_, text)| !text.is_empty());
    let mut units =
        filled.map(|(slot, text)| slot.unit.or(unit_called(measure::split_unit(text).1)));
    units.next().filter(|_| units.next().is_none())?
}
