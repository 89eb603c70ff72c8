//! Wodify's performance history: a row for each result, such as `3 x 5 @ 185 lbs`.

use spotter_core::fault::Fault;

use crate::history::format::Column::*;
use crate::history::format::{Format, YEAR_LAST};
use crate::history::log_row::LogRow;
use crate::history::sheet::{self, Cell, Unpacked};

pub const FORMAT: Format = Format {
    app: "wodify",
    headings: &[
        (Start, "date"),
        (Exercise, "component name, component, name(21)"),
        (Packed, "fully formatted result, result"),
        (Notes, "comment, notes, full comment"),
    ],
    marks: &[&[Exercise, Packed]],
    date_orders: YEAR_LAST,
    has_idle_columns: true,
    unpack: Some(unpack),
    ..Format::PLAIN
};

/// A score such as `5 + 12`, or a total of several lifts, is kept as a note on a set with no numbers.
fn unpack<'r>(row: &LogRow<'r>) -> Result<Unpacked<'r>, Fault> {
    let result = row.text(Packed);
    let unpacked = sheet::unpack(row);
    let is_no_load =
        |it: &Unpacked<'_>| it.sets.iter().flatten().all(|it| it.slot.column != Weight);
    if result.contains('@') || unpacked.as_ref().is_ok_and(is_no_load) {
        return unpacked;
    }
    let note = format!("{result}\n{}", row.text(Notes)).trim().to_owned();
    let note = row.slot(Packed).map(|slot| Cell::of(slot, Notes, note));
    let name = row.cells(Exercise).map(|(slot, name)| Cell::of(slot, Exercise, name.to_owned()));
    Ok(Unpacked { sets: vec![name.chain(note).collect()], not_done: 0 })
}
