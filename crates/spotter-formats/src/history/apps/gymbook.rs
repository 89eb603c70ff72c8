//! GymBook. It writes in the phone's language, and a cell says what it measures: `45 secondi`
//! stands under the reps, and `5,00 km` under the weight.

use crate::history::format::Column::{self, *};
use crate::history::format::{Format, YEAR_LAST};
use crate::history::heading::Heading;
use crate::history::sheet;
use crate::table::{Row, date};

pub const FORMAT: Format = Format {
    app: "gymbook",
    headings: &[
        (Start, "data"),
        (Title, "programma"),
        (Clock, "orario"),
        (Exercise, "esercizio"),
        (SetType, "set / set di riscaldamento / set di defaticamento"),
        (Reps, "ripetizioni / tempo"),
        (Weight, "peso / distanza"),
        (Notes, "appunti"),
        (Skipped, "saltato"),
        (Unused, "zona, gruppi muscolari (primari), gruppi muscolari (secondari)"),
    ],
    marks: &[&[Reps, Weight]],
    translated: Some(translated),
    date_orders: YEAR_LAST,
    clocks_each_set: true,
    kind_of: sheet::kind_of,
    unpack: Some(sheet::unpack),
    ..Format::PLAIN
};

const ORDER: [Column; 12] =
    [Start, Title, Clock, Exercise, Unused, Unused, Unused, SetType, Reps, Weight, Notes, Skipped];

/// In any language, three headings in a row offer a choice, and every amount has its unit.
fn translated(header: &Row, headings: &[Heading], rows: &[Row]) -> Option<&'static [Column]> {
    let has_unit = |cell: &str| cell.is_empty() || !cell.ends_with(char::is_numeric);
    let is_its = |row: &Row| date::time_of_day(row.cell(2)).is_some() && has_unit(row.cell(9));
    let offers_choices = (7..=9).all(|at| header.cell(at).contains('/'));
    (headings.len() == ORDER.len() && offers_choices && rows.iter().all(is_its)).then_some(&ORDER)
}
