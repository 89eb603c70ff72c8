//! What a column's heading says: its name, its unit, and which set or exercise it is of.

use std::collections::HashMap;
use std::sync::LazyLock;

use spotter_core::dose::Unit;
use spotter_core::history::Length;
use spotter_core::text;

use super::format::{Column, Format};
use super::sheet::{self, Order, Share};
use super::{APPS, SHEET};
use crate::table::unit::{Label, time_called, unit_called};
use crate::table::{Row, folded};

/// The highest number in a heading such as `Set 3`.
const MOST_NUMBERED: u8 = 30;
const SET_WORDS: [&str; 10] =
    ["set", "s", "serie", "série", "satz", "第", "组", "組", "セット", "세트"];

/// By app and folded heading: each column that it may be, and its place in that column's list.
type Known = HashMap<&'static str, HashMap<String, Vec<(Column, usize)>>>;

static KNOWN: LazyLock<Known> = LazyLock::new(|| {
    let mut all = Known::new();
    for format in APPS.iter().chain([&SHEET]) {
        let known = all.entry(format.app).or_default();
        for &(column, headings) in format.headings {
            for (rank, heading) in headings.split(',').enumerate() {
                known.entry(folded(heading)).or_default().push((column, rank));
            }
        }
    }
    all
});

/// One column of one file.
#[derive(Debug, Clone, Copy)]
pub struct Slot {
    pub at: usize,
    pub column: Column,
    /// The units that the heading states.
    pub unit: Option<Unit>,
    pub length: Option<Length>,
    /// The seconds in its unit of time.
    pub seconds: Option<f64>,
    /// What the numbers of its `3x5x60` are.
    pub order: Option<Order>,
    /// Which of the row's sets it is of, from 1. With 0 it is of them all.
    pub nth: u8,
    /// Which of the row's exercises it is of, from 0.
    pub block: u16,
    /// The lower, the surer its heading is to mean this column.
    pub rank: usize,
    /// A person has said what it holds.
    pub is_chosen: bool,
    /// Its weight is only a part of the load.
    pub share: Option<Share>,
}

impl Slot {
    pub fn new(at: usize, column: Column) -> Self {
        let (unit, length, seconds, order) = Default::default();
        Self {
            at,
            column,
            unit,
            length,
            seconds,
            order,
            nth: 0,
            block: 0,
            rank: 0,
            is_chosen: false,
            share: None,
        }
    }

    /// With what the row of units says, where the heading says nothing else.
    pub fn under(mut self, label: Option<Label>) -> Self {
        let is_open = self.column == Column::Packed && self.nth > 0 && self.order.is_none();
        match label {
            Some(Label::Weight(unit)) => {
                self.unit = self.unit.or(Some(unit));
                self.column = if is_open { Column::Weight } else { self.column };
            }
            Some(Label::Length(length)) => self.length = self.length.or(Some(length)),
            Some(Label::Time(seconds)) => self.seconds = self.seconds.or(Some(seconds)),
            Some(Label::Reps) if is_open => self.column = Column::Reps,
            _ => {}
        }
        self
    }

    /// Whether it is read as the `label` under its heading says.
    pub fn agrees_with(&self, label: Label) -> bool {
        use Column::*;
        match (self.column, label) {
            (Weight | Packed, Label::Weight(unit)) => self.unit == Some(unit),
            (Distance, Label::Length(length)) => self.length == Some(length),
            (Seconds | Duration, Label::Time(seconds)) => self.seconds == Some(seconds),
            (Duration, Label::Clock) => self.seconds.is_none(),
            (Reps, Label::Reps | Label::Count) | (Sets, Label::Sets | Label::Count) => true,
            (column, _) => !column.is_measure() && !matches!(column, Sets | Duration),
        }
    }
}

pub struct Heading {
    /// Its words in lower case, with `_` between each.
    key: String,
    pub whole: String,
    /// Without its unit, if it ends in one.
    bare: Option<String>,
    slot: Slot,
}

impl Heading {
    /// Those of `header`, up to the last that isn't empty.
    pub fn all(header: &Row) -> Vec<Self> {
        let last = header.cells.iter().rposition(|cell| !cell.trim().is_empty());
        (0..last.map_or(0, |at| at + 1)).map(|at| Self::new(at, header.cell(at))).collect()
    }

    pub fn new(at: usize, cell: &str) -> Self {
        const LONGEST: usize = 60;
        let start: String = text::narrowed(cell).chars().take(LONGEST).collect();
        let key = text::key(&crate::table::cell::composed(without_date_pattern(&start)));
        let (start, last) = key.rsplit_once('_').unwrap_or(("", &key));
        let (unit, length, seconds) = (unit_called(last), unit_called(last), time_called(last));
        let has_unit = unit.is_some() || length.is_some() || seconds.is_some();
        let start = ["_in", "_en"].iter().find_map(|it| start.strip_suffix(it)).unwrap_or(start);
        let bare = has_unit.then(|| folded(start));
        // `Weight (#)` is in pounds. Any other column has no use for a unit of weight.
        let unit = unit.or(cell.contains('#').then_some(Unit::Lb));
        let slot = Slot { unit, length, seconds, ..Slot::new(at, Column::Unused) };
        Self { whole: folded(&key), key, bare, slot }
    }

    /// The column that `format` knows by this heading.
    pub fn known_to(&self, format: &Format) -> Option<Slot> {
        let called = |name: &str| KNOWN[format.app].get(name).into_iter().flatten();
        let takes_the_unit = |(column, _): &&(Column, usize)| match column {
            Column::Weight | Column::BodyWeight | Column::Unused => self.slot.unit.is_some(),
            Column::Distance => self.slot.length.is_some(),
            Column::Duration | Column::Seconds => self.slot.seconds.is_some(),
            _ => false,
        };
        let as_it_is = called(&self.whole).next().filter(|_| !self.whole.is_empty());
        let &(column, rank) =
            as_it_is.or_else(|| called(self.bare.as_ref()?).find(takes_the_unit))?;
        Some(Slot { rank, ..self.slot(column) })
    }

    /// The column as people head it in a sheet of their own, `Set 2 (kg)` and `Sets x Reps` too.
    pub fn in_a_sheet(&self) -> Option<Slot> {
        self.known_to(&SHEET).or_else(|| self.numbered()).or_else(|| self.packed())
    }

    pub fn slot(&self, column: Column) -> Slot {
        let share = Share::of(self.key.split('_').skip(1)).filter(|_| column == Column::Weight);
        Slot { column, share, ..self.slot }
    }

    /// Its one number, and what is left without it and without any word for a set.
    pub fn number_and_rest(&self) -> Option<(u8, String)> {
        let is_digit = |letter: char| letter.is_ascii_digit();
        let (before, from_number) = self.key.split_at(self.key.find(is_digit)?);
        let after = from_number.trim_start_matches(is_digit);
        let number = from_number[..from_number.len() - after.len()].parse().ok()?;
        let after = after.trim_start_matches(['组', '組']);
        let words = before.split('_').chain(after.split('_'));
        let rest: Vec<_> = words.filter(|it| !it.is_empty() && !SET_WORDS.contains(it)).collect();
        ((1..=MOST_NUMBERED).contains(&number) && !after.contains(is_digit))
            .then(|| (number, rest.join("_")))
    }

    fn says_set(&self) -> bool {
        self.key
            .split(|it: char| it == '_' || it.is_ascii_digit())
            .any(|it| SET_WORDS.contains(&it))
    }

    /// Whether its number is an exercise's, as that of `Reps 2` is after `Exercise 2`.
    pub fn is_of_exercise(&self, number: u8) -> bool {
        !self.says_set() && self.number_and_rest().is_some_and(|(own, _)| own == number)
    }

    fn numbered(&self) -> Option<Slot> {
        let (nth, rest) = self.number_and_rest()?;
        let rest = Self::new(self.slot.at, &rest);
        let slot = match rest.bare.as_deref() {
            // `5 km` is a race.
            Some("") if !self.says_set() => return None,
            None if rest.whole.is_empty() => self.says_set().then(|| self.slot(Column::Packed))?,
            _ => rest.known_to(&SHEET).or_else(|| rest.packed())?,
        };
        (slot.column.is_of_a_set() && slot.column != Column::Notes).then_some(Slot { nth, ..slot })
    }

    fn packed(&self) -> Option<Slot> {
        let words = self.key.split('_').filter(|word| !["x", "by", "at"].contains(word));
        let columns = words.map(|word| Some(Self::new(0, word).known_to(&SHEET)?.column));
        let mut columns =
            Some(columns).filter(|_| self.key.contains('_'))?.collect::<Option<Vec<_>>>()?;
        columns.dedup();
        Some(Slot { order: Some(sheet::order_starting(&columns)?), ..self.slot(Column::Packed) })
    }
}

/// `Date (yyyy/mm/dd)` and `Start Time (h:mm)` without their brackets.
fn without_date_pattern(heading: &str) -> &str {
    let is_pattern = |inside: &str| {
        inside.contains(['/', ':', '-', '.'])
            && inside.chars().all(|it| "ymdhsYMDHS/:-.) ".contains(it))
    };
    heading.split_once('(').filter(|(_, inside)| is_pattern(inside)).map_or(heading, |it| it.0)
}
