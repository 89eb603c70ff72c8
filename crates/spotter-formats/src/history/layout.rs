//! Which app wrote a file, and what each of its columns holds.

use std::cmp::Reverse;

use spotter_core::fault::{Fault, Faults, Warning};
use spotter_core::history::Unit;
use spotter_core::text;
use spotter_core::vocab::Vocabulary;

use super::FORMATS;
use super::format::{Column, Format};
use super::measure::Length;
use crate::table::{Row, Table, cell, date};

/// One column of one file.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slot {
    pub at: usize,
    pub column: Column,
    /// The units that the heading states.
    pub unit: Option<Unit>,
    pub length: Option<Length>,
}

pub(super) struct Layout {
    pub format: &'static Format,
    slots: Vec<Slot>,
    /// The number of columns up to the last one with a heading.
    pub width: usize,
    is_by_order: bool,
}

impl Layout {
    /// The format that knows the most headings or, if they are too few, one whose order fits.
    pub fn find(table: &Table, first_row: Option<&Row>) -> Result<Self, Faults> {
        let cells = &table.header.cells;
        let width = cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |at| at + 1);
        let headings: Vec<Heading> = cells[..width].iter().map(|cell| Heading::new(cell)).collect();
        let by_heading = |format: &'static Format| {
            let known = headings.iter().enumerate();
            let slots = known
                .filter_map(|(at, heading)| Some(heading.slot(at, heading.column_in(format)?)));
            Self { format, slots: slots.collect(), width, is_by_order: false }
        };
        let layouts = FORMATS.iter().map(by_heading);
        let best =
            layouts.min_by_key(|layout| (Reverse(layout.slots.len()), layout.missing().count()));
        let best = best.unwrap_or_else(|| by_heading(&FORMATS[0]));
        // One unknown heading is an added column. Several are a translation.
        let is_translated = best.missing().next().is_some() && width - best.slots.len() > 1;
        let by_order =
            first_row.filter(|_| is_translated).and_then(|row| Self::by_order(row, &headings));
        by_order.unwrap_or(best).checked(table)
    }

    fn by_order(first: &Row, headings: &[Heading]) -> Option<Self> {
        let orders =
            FORMATS.iter().flat_map(|format| format.orders.iter().map(move |o| (format, o)));
        let mut fitting = orders.filter(|(format, order)| {
            let agrees = |(at, &column): (usize, &Column)| {
                headings[at].column_in(format).is_none_or(|known| known == column)
                    && fits(first, at, column)
            };
            order.len() == headings.len() && order.iter().enumerate().all(agrees)
        });
        let (format, order) = fitting.next()?;
        let slots = order.iter().enumerate().map(|(at, &column)| headings[at].slot(at, column));
        Some(Self { format, slots: slots.collect(), width: order.len(), is_by_order: true })
    }

    fn missing(&self) -> impl Iterator<Item = Column> {
        Column::REQUIRED.into_iter().filter(|&column| self.slot(column).is_none())
    }

    fn checked(self, table: &Table) -> Result<Self, Faults> {
        let at_header = |fault, column| table.fault_at(fault, &table.header, column);
        let missing = text::list(self.missing(), "or");
        if !missing.is_empty() {
            let fault =
                Fault::new("missing_column", format!("there is no column for the {missing}"));
            return Err(at_header(with_apps(fault), None).into());
        }
        let is_repeat = |slot: &&Slot| {
            let mut earlier = self.slots(slot.column).take_while(|other| other.at < slot.at);
            slot.column != Column::Unused && earlier.any(|other| other.unit == slot.unit)
        };
        let twice = Fault::new("duplicate_field", "this column is given twice");
        let repeats = self.slots.iter().filter(is_repeat);
        Faults(repeats.map(|slot| at_header(twice.clone(), Some(slot.at))).collect()).or(self)
    }

    /// There may be two for the weight, one in each unit.
    pub fn slots(&self, column: Column) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(move |slot| slot.column == column)
    }

    pub fn slot(&self, column: Column) -> Option<&Slot> {
        self.slots(column).next()
    }

    pub fn warnings(&self, table: &Table) -> Vec<Warning> {
        let app = self.format.app;
        if self.is_by_order {
            let message = format!("the headings are in an unknown language; read in {app}'s order");
            return vec![Warning::new("columns_by_order", message)];
        }
        let unread = (0..self.width).filter(|&at| self.slots.iter().all(|slot| slot.at != at));
        let headings = unread.map(|at| table.header.cell(at)).filter(|heading| !heading.is_empty());
        let warning = |heading| {
            let message =
                format!("the column {} is not {app}'s, and was not read", text::quoted(heading));
            Warning::new("unknown_column", message)
        };
        headings.map(warning).collect()
    }
}

/// Whether a cell of the first row is the sort of thing that `column` holds.
fn fits(row: &Row, at: usize, column: Column) -> bool {
    let text = row.cell(at);
    let is_number = cell::number(text).is_ok();
    match column {
        Column::Start => {
            date::moment(text, None).err().is_none_or(|fault| fault.code == date::AMBIGUOUS)
        }
        Column::Exercise => !text.is_empty() && !is_number,
        Column::SetOrder => is_number || text.chars().count() == 1,
        Column::Weight | Column::Reps | Column::Distance | Column::Seconds | Column::Rpe => {
            is_number || text.is_empty()
        }
        _ => true,
    }
}

pub(super) fn is_heading(cell: &str) -> bool {
    let heading = Heading::new(cell);
    FORMATS.iter().any(|format| heading.column_in(format).is_some())
}

/// Tells someone who gave the wrong file what the right ones are.
pub(super) fn name_the_apps(fault: Fault) -> Fault {
    if fault.code == "no_header" { with_apps(fault) } else { fault }
}

fn with_apps(mut fault: Fault) -> Fault {
    let apps = text::list(FORMATS.iter().map(|format| format.app), "or");
    fault.message += &format!("; give a workout export from {apps}");
    fault
}

/// A heading, and the same without the unit that ends it.
struct Heading {
    whole: String,
    bare: Option<String>,
    unit: Option<Unit>,
    length: Option<Length>,
}

impl Heading {
    fn new(cell: &str) -> Self {
        const LONGEST: usize = 60;
        let key = text::key(&text::narrowed(cell).chars().take(LONGEST).collect::<String>());
        let (start, last) = key.rsplit_once('_').unwrap_or(("", &key));
        let (unit, length) = (exactly(last), exactly(last));
        let has_unit =
            unit.is_some() || length.is_some() || ["s", "sec", "seconds"].contains(&last);
        let bare = has_unit.then(|| text::squashed(start));
        Self { whole: text::squashed(&key), bare, unit, length }
    }

    fn column_in(&self, format: &Format) -> Option<Column> {
        let columns_called = |name: &str| {
            let name = name.to_owned();
            let is_it =
                move |known: &&str| known.chars().filter(|l| l.is_alphanumeric()).eq(name.chars());
            format
                .headings
                .iter()
                .filter(move |(_, known)| known.iter().any(&is_it))
                .map(|each| each.0)
        };
        let takes_the_unit = |column: &Column| match column {
            Column::Weight => self.unit.is_some(),
            Column::Distance => self.length.is_some(),
            Column::Duration | Column::Seconds => self.unit.is_none() && self.length.is_none(),
            _ => false,
        };
        let as_it_is = columns_called(&self.whole).next().filter(|_| !self.whole.is_empty());
        as_it_is.or_else(|| columns_called(self.bare.as_ref()?).find(takes_the_unit))
    }

    fn slot(&self, at: usize, column: Column) -> Slot {
        Slot { at, column, unit: self.unit, length: self.length }
    }
}

/// The member that `word` is. Most headings end in no unit, so this spares `parse` its search
/// for what they might have meant.
fn exactly<T: Vocabulary>(word: &str) -> Option<T> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    let synonym = || T::SYNONYMS.iter().find(|(known, _)| *known == word).map(|each| each.1[0]);
    T::from_canonical(singular).or_else(synonym)
}
