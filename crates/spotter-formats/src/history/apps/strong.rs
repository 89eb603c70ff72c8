//! Strong, on iOS and Android, from 2017 on.

use std::collections::HashSet;

use jiff::civil::Time;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::history::SetKind;
use spotter_core::text;

use crate::history::format::Column::{self, *};
use crate::history::format::{Format, RowKind};
use crate::history::heading::{Heading, Slot};
use crate::history::log_row::LogRow;
use crate::table::{Row, cell, date};

/// German, French and Portuguese are known by their headings. Any other language is known by
/// its word for the date and the order of its columns, if its rows are plainly Strong's.
#[rustfmt::skip]
pub const FORMAT: Format = Format {
    app: "strong",
    headings: &[
        (Start, "date, datum, data, fecha, dato, dátum, tarih, päivämäärä, \
                 дата, 日付, 日期, 날짜"),
        (WorkoutNumber, "workout #"),
        (Title, "workout name, nom de l'entraînement, nome do treino"),
        (Duration, "duration, workout duration, dauer, durée, duração"),
        (Exercise, "exercise name, name der übung, nom de l'exercice, nome do exercício"),
        (SetOrder, "set order, reihenfolge festlegen, ordre de la série, ordem da série"),
        (Weight, "weight, gewicht, poids, peso, "),
        (WeightUnit, "weight unit"),
        (Reps, "reps, wiederh., wiederholungen, réps, répétitions, repetições"),
        (Rpe, "rpe"),
        (Distance, "distance, entfernung, distância, "),
        (DistanceUnit, "distance unit"),
        (Seconds, "seconds, sekunden, secondes, segundos"),
        (Notes, "notes, notizen, notas"),
        (WorkoutNotes, "workout notes, workout-notizen, notes de l'entraînement, \
                        notes d'entraînement, notas do treino"),
    ],
    marks: &[&[SetOrder, Title], &[SetOrder, Distance, Seconds]],
    translated: Some(translated),
    mend_quotes: Some(super::strong_quotes::mend),
    kind_of,
    ..Format::PLAIN
};

#[rustfmt::skip]
const ORDERS: [&[Column]; 6] = [
        &[Start, Title, Duration, Exercise, SetOrder, Weight, Reps, Distance, Seconds, Notes,
          WorkoutNotes, Rpe],
        &[Start, Title, Duration, Exercise, SetOrder, Weight, Reps, Distance, Seconds, Rpe],
        &[Start, Title, Exercise, SetOrder, Weight, Reps, Distance, Seconds, Notes, WorkoutNotes,
          Rpe],
        &[Start, Title, Exercise, SetOrder, Weight, Reps, Distance, Seconds, Notes, WorkoutNotes],
        &[Start, Title, Exercise, SetOrder, Weight, WeightUnit, Reps, Rpe, Distance, DistanceUnit,
          Seconds, Notes, WorkoutNotes, Duration],
        &[WorkoutNumber, Start, Title, Duration, Exercise, SetOrder, Weight, Reps, Rpe, Distance,
          Seconds, Notes, WorkoutNotes],
];

fn translated(_: &Row, headings: &[Heading], rows: &[Row]) -> Option<&'static [Column]> {
    let agrees = |(heading, &column): (&Heading, &Column)| {
        let is_telling = |it: &Slot| Column::ESSENTIAL.contains(&it.column);
        let known = heading.known_to(&FORMAT).or_else(|| heading.in_a_sheet().filter(is_telling));
        known.is_none_or(|known| known.column == column)
    };
    ORDERS.into_iter().find(|order| {
        order.len() == headings.len()
            && headings.iter().zip(*order).all(agrees)
            && is_borne_out(order, rows)
    })
}

/// Every cell is the sort of thing that its column holds, and each exercise starts at its
/// first set: a sheet that counts its sets, or has its reps before its weight, must not pass.
fn is_borne_out(order: &[Column], rows: &[Row]) -> bool {
    let mut begun = HashSet::new();
    // Only the layout that numbers its workouts leaves a time of zero empty.
    let fills_seconds = !order.contains(&WorkoutNumber);
    rows.iter().all(|row| {
        let of = |column| order.iter().position(|&it| it == column).map_or("", |at| row.cell(at));
        let is_first = begun.insert([Start, Exercise].map(of));
        let is_later_set = cell::number(of(SetOrder)).is_ok_and(|nth| nth > 1.0);
        let is_odd = is_first && is_later_set || fills_seconds && of(Seconds).is_empty();
        !is_odd && order.iter().all(|&column| fits(of(column), column))
    })
}

fn fits(text: &str, column: Column) -> bool {
    let number = cell::number(text).ok();
    match column {
        Start => date::moment(text, date::ANY_ORDER).map_or_else(
            |it| it.code == Code::AmbiguousDate && text.contains(':'),
            |it| it.time() != Time::midnight(),
        ),
        Exercise => !text.is_empty() && number.is_none(),
        SetOrder => !text.is_empty(),
        Reps => number.map_or(text.is_empty(), |reps| reps.fract() == 0.0),
        Weight | Distance | Seconds | Rpe => number.is_some() || text.is_empty(),
        _ => true,
    }
}

/// The set order is a number, a letter for the type of set, or a word in the phone's language.
/// So rest and note rows are told by what they hold, and not by their word.
pub fn kind_of(log_row: &LogRow<'_>) -> Result<RowKind, Fault> {
    let order = log_row.text(SetOrder);
    if order.is_empty() || order.contains(char::is_numeric) && cell::number(order).is_ok() {
        return Ok(RowKind::Set(SetKind::Normal));
    }
    let mark = text::squashed(order);
    let kind = match mark.as_str() {
        "w" => SetKind::Warmup,
        "d" => SetKind::Drop,
        "f" => SetKind::Failure,
        _ if mark.chars().count() == 1 => {
            let mark = text::quoted(order);
            log_row
                .warn(Code::UnknownSetMark, format!("sets marked {mark} are kept as normal sets"));
            SetKind::Normal
        }
        _ if [Weight, Reps, Distance].iter().all(|&column| log_row.is_nothing(column)) => {
            let is_note = log_row.is_nothing(Seconds) && mark != "resttimer";
            return Ok(if is_note { RowKind::Note } else { RowKind::RestTimer });
        }
        _ => order.parse().map_err(|_| {
            let message = format!("{} is not a set's number, W, D or F", text::quoted(order));
            log_row.fault(Fault::new(Code::InvalidValue, message), SetOrder)
        })?,
    };
    Ok(RowKind::Set(kind))
}
