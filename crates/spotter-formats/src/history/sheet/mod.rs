//! A person's own sheet: its headings in many languages, and the ways that people pack their sets.
//!
//! `habits` looks at all the rows to see how the sheet is kept. `unpack` then turns each row into
//! plain sets, with `lists` for `12/10/8`, `packed` for `3x5 @ 60` and `term` for one amount.
//! `wide` finds the columns of a sheet that has one for each exercise.

mod counting;
mod habits;
mod lists;
mod packed;
mod share;
mod term;
mod unpack;
pub mod wide;

use spotter_core::fault::Fault;
use spotter_core::history::SetKind;

pub use habits::{Habits, Watcher, has_numbers};
pub use packed::{Order, REPS_FIRST, SETS_FIRST, WEIGHT_FIRST, is_packed, order_starting};
pub use share::Share;
pub use unpack::{Cell, Unpacked, unpack, unpack_with_failures};

use super::apps::strong;
use super::format::Column::*;
use super::format::{Format, RowKind};
use super::log_row::LogRow;
use crate::table::{cell, folded};

/// The confidence at which a name is taken for a built-in exercise.
const SURE: f64 = 0.8;

#[rustfmt::skip]
pub static SHEET: Format = Format {
    app: "spreadsheet",
    headings: &[
        (Start, "date, workout date, training date, session date, date time, date performed, \
                 log date, datum, fecha, data, dato, dátum, tarih, päivämäärä, дата, 日付, 日期, \
                 训练日期, 訓練日期, 날짜, 时刻, 時刻, timestamp, started, start time, workout start, performed at, \
                 day, tag, día, jour, giorno"),
        (End, "workout end"),
        (Clock, "time of day, clock, uhrzeit, hora, heure, orario, horário"),
        (Title, "workout name, workout title, routine name, session name, workout split, split, \
                 workout, routine, workout type, título rutina, rutina, entrenamiento, treino, \
                 séance, allenamento, scheda, trainingsname"),
        (Duration, "workout duration, session duration, duration, dauer, duración, durée, durata, \
                    duração, 时长, 時長, minutes, mins, min"),
        (WorkoutNotes, "workout notes, workout note, session notes, session note"),
        (BodyWeight, "body weight, bodyweight, bw, körpergewicht, peso corporal, 体重, 體重"),
        (Exercise, "exercise name, exercise title, exercise, exercises, lift, lift name, lift type, \
                    movement, movement name, excercise, exercice, exercise performed, übung, \
                    übungsname, name der übung, nombre ejercicio, nombre del ejercicio, ejercicio, \
                    nom exercice, nom de l'exercice, esercizio, nome esercizio, exercício, \
                    nome do exercício, oefening, övning, øvelse, ćwiczenie, упражнение, 动作, 動作, \
                    动作名称, 動作名稱, 训练动作, 訓練動作, 项目, 項目, 種目, 種目名, 운동, 운동명, 종목"),
        (Equipment, "equipment, implement"),
        (Sets, "sets, number of sets, no of sets, of sets, num sets, n sets, set count, total sets, \
                sets done, sets completed, sätze, saetze, séries, número de series, 组数, 組數, \
                セット数, 세트수, подходы"),
        (SetOrder, "set order, set number, set no, set nr, set num, set index, set, satz, serie, \
                    número de serie, número serie, 组, 組, 组别, 組別, セット, 세트, подход"),
        (SetType, "set type, tipo set, tipo de serie, satztyp, type de série"),
        (IsWarmup, "is warmup, warmup"),
        (Done, "done, completed, is completed, erledigt, hecho, fait, fatto, feito"),
        (Skipped, "skipped, missed"),
        (Packed, "setsxreps, setsxrepsxweight, sets and reps, result, results, performance"),
        (Amount, "value, amount, valor, wert, valeur, valore"),
        (Weight, "actual weight, weight used, weight lifted, weight, weights, load, wt, gewicht, \
                  peso, carga, poids, charge, carico, vikt, vekt, ciężar, вес, 每组重量, 每組重量, \
                  重量, 负重, 負重, 重さ, 무게, 중량, "),
        (WeightUnit, "weight unit, weight units, load unit, load units"),
        (Reps, "actual reps, reps done, reps completed, reps per set, reps, rep, repetitions, \
                number of reps, no of reps, of reps, num reps, rep count, wiederholungen, wdh, repeticiones, \
                ripetizioni, repetições, herhalingen, powtórzenia, повторения, повторы, 每组次数, \
                每組次數, 次数, 次數, 回数, 횟수"),
        (Rpe, "rpe"),
        (Rir, "rir"),
        (Distance, "distance, distanz, strecke, distancia, distanza, 距离, 距離, "),
        (DistanceUnit, "distance unit, distance units"),
        (Seconds, "seconds, secs, sec, sekunden, segundos, secondes, secondi, 秒, 秒数, time, \
                   set time, hold time, zeit, tiempo, temps, 时间, 時間"),
        (Units, "unit, units, uom, unit of measure, einheit, unidad, unité, unidade, 单位, 單位"),
        (Notes, "notes, note, comment, comments, exercise notes, set notes, notizen, notiz, \
                 kommentar, notas, nota, comentarios, observações, commentaire, 备注, 備註, メモ, 메모"),
    ],
    kind_of,
    unpack: Some(unpack),
    ..Format::PLAIN
};

/// How the word for each type of set starts, once it is folded.
const KINDS: [(SetKind, &str); 3] = [
    (SetKind::Warmup, "warm aufwarm calent echauff riscald aquec 热身 熱身"),
    (SetKind::Drop, "drop"),
    (SetKind::Failure, "fail fallo echec cediment falha 力竭"),
];

pub fn kind_of(row: &LogRow<'_>) -> Result<RowKind, Fault> {
    let ticked = |column| row.read(column, is_ticked).map(Option::unwrap_or_default);
    if ticked(Skipped)? || row.slot(Done).is_some() && !ticked(Done)? {
        return Ok(RowKind::Planned);
    }
    // A sheet that was cut down from Strong's keeps its marks and its rest timers.
    let order = row.text(SetOrder);
    let marked = Some(order).filter(|it| !it.is_empty() && !it.contains(char::is_numeric));
    let words = folded(&[row.text(SetType), order].concat());
    let is_said = |(_, starts): &&(_, &str)| starts.split(' ').any(|it| words.contains(it));
    let said = KINDS.iter().find(is_said).map(|&(kind, _)| RowKind::Set(kind));
    Ok(match said.or_else(|| marked.and_then(|_| strong::kind_of(row).ok())) {
        Some(kind @ (RowKind::RestTimer | RowKind::Note)) => kind,
        // A run whose figures are all in its note was still done.
        _ if row.is_empty() && !row.text(Notes).contains(char::is_numeric) => {
            if row.text(Notes).is_empty() { RowKind::Planned } else { RowKind::Note }
        }
        _ if ticked(IsWarmup)? => RowKind::Set(SetKind::Warmup),
        kind => kind.unwrap_or(RowKind::Set(SetKind::Normal)),
    })
}

fn is_ticked(text: &str) -> Result<bool, Fault> {
    if ["✓", "✔", "✅", "done", "Done"].contains(&text) {
        Ok(true)
    } else {
        cell::yes_or_no(text)
    }
}
