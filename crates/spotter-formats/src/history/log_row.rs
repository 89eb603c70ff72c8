//! One row's cells as numbers, dates and words.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use jiff::civil::DateTime;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::history::bounds::NOTE_LENGTH;
use spotter_core::text;
use spotter_core::warning::Warning;

use super::format::{Column, RowKind};
use super::heading::Slot;
use super::layout::Layout;
use super::repeat::LastRead;
use super::sheet::{self, Cell};
use super::survey::Survey;
use super::unit_words::Stated;
use super::{measure, mend};
use crate::table::{Row, Stream, Table, cell, date};

const MOST_WARNINGS: usize = 20;

/// What holds for every row of one sheet.
pub struct Sheet<'a> {
    table: &'a Table,
    pub layout: &'a Layout,
    pub survey: &'a Survey,
    stated: Stated,
    /// Every row repeats its workout's dates, and reading one is the dearest part of a row.
    moments: RefCell<HashMap<String, DateTime>>,
    stated_by_row: RefCell<LastRead<Stated, 2>>,
    /// The last text of each column that is written only once.
    above: RefCell<Vec<String>>,
    warnings: RefCell<Vec<Warning>>,
}

impl<'a> Sheet<'a> {
    pub fn new(stream: &'a Stream<'_>, layout: &'a Layout, survey: &'a Survey) -> Self {
        let (table, stated) = (&stream.table, Stated::of_sheet(stream));
        Self {
            table,
            layout,
            survey,
            stated,
            moments: RefCell::default(),
            stated_by_row: RefCell::new(LastRead::NOTHING),
            above: RefCell::default(),
            warnings: RefCell::default(),
        }
    }

    /// The row as its writer meant it, unless it is no part of the log.
    pub fn mended(&self, mut row: Row) -> Result<Option<Row>, Fault> {
        let (layout, header) = (self.layout, &self.table.header);
        if layout.is_furniture(&row, header) {
            return Ok(None);
        }
        let is_missing =
            |&column: &Column| layout.slot(column).is_some_and(|slot| slot.at >= row.cells.len());
        let name = layout.cell(&row, Column::Exercise);
        // A day of rest, or a date that stands above its exercises.
        let is_aside = !layout.is_export() && name.is_empty() && !sheet::has_numbers(&row, layout);
        let checked = match Column::ESSENTIAL.into_iter().find(is_missing) {
            Some(column) if !self.survey.is_workbook && !is_aside => {
                Err(Fault::new(Code::ShortRow, format!("ends before its {column}")))
            }
            _ => mend::rejoin(&mut row, layout, header),
        };
        checked.map_err(|fault| self.table.fault_at(fault, &row, None))?;
        layout.habits.fill_down(&mut row, &mut self.above.borrow_mut(), layout);
        Ok((!is_aside).then_some(row))
    }

    fn moment(&self, cell: &str) -> Result<DateTime, Fault> {
        if let Some(&moment) = self.moments.borrow().get(cell) {
            return Ok(moment);
        }
        let orders = &self.survey.date_orders;
        let moment = date::moment(cell, orders).map_err(|fault| {
            let mut fault = date::offer_orders(fault, cell, orders);
            if fault.code == Code::AmbiguousDate {
                fault.message += " (date_order in the API)";
            }
            fault
        })?;
        self.moments.borrow_mut().insert(cell.to_owned(), moment);
        Ok(moment)
    }

    pub fn into_warnings(self) -> Vec<Warning> {
        self.warnings.into_inner()
    }
}

/// A row, or one of the sets that it stands for. Each fault that it gives names the line and column.
#[derive(Clone, Copy)]
pub struct LogRow<'a> {
    pub sheet: &'a Sheet<'a>,
    pub row: &'a Row,
    /// The set's own share of the row, if the row was unpacked.
    pub set: Option<&'a [Cell<'a>]>,
}

impl<'a> LogRow<'a> {
    pub fn kind(&self) -> Result<RowKind, Fault> {
        (self.sheet.layout.format.kind_of)(self)
    }

    /// It measures nothing. A count of sets is enough only in a sheet with no place for the reps.
    pub fn is_empty(&self) -> bool {
        use Column::*;
        let is_counted =
            !self.sheet.layout.has(Reps) && !self.sheet.layout.cell(self.row, Sets).is_empty();
        !is_counted && [Weight, Reps, Seconds, Distance].into_iter().all(|it| self.is_nothing(it))
    }

    /// Each cell of such a column, with its slot.
    pub fn cells(&self, column: Column) -> impl Iterator<Item = (&'a Slot, &'a str)> + use<'a> {
        let (own, row) = (self.set.filter(|_| column.is_of_a_set()), self.row);
        let shares = own.unwrap_or_default().iter().filter(move |it| it.slot.column == column);
        let whole = self.sheet.layout.slots(column).take_while(move |_| own.is_none());
        shares
            .map(|it| (&it.slot, &*it.text))
            .chain(whole.map(move |slot| (slot, row.cell(slot.at))))
    }

    pub fn slot(&self, column: Column) -> Option<&'a Slot> {
        self.cells(column).next().map(|(slot, _)| slot)
    }

    /// The whole cell at that position.
    pub fn at(&self, position: usize) -> &'a str {
        self.row.cell(position)
    }

    pub fn moment(&self, column: Column) -> Result<Option<DateTime>, Fault> {
        self.read(column, |cell| self.sheet.moment(cell))
    }

    pub fn span(&self, column: Column) -> Result<Option<f64>, Fault> {
        let unit = self.slot(column).and_then(|slot| slot.seconds);
        Ok(self
            .read(column, |cell| measure::seconds(&self.sheet.survey.decimals.respell(cell), unit))?
            .filter(|&seconds| seconds > 0.0))
    }

    pub fn number(&self, column: Column, range: RangeInclusive<f64>) -> Result<Option<f64>, Fault> {
        self.read(column, |cell| self.within(cell, &range))
    }

    pub fn within(&self, cell: &str, range: &RangeInclusive<f64>) -> Result<f64, Fault> {
        let number = cell::number(&self.sheet.survey.decimals.respell(cell))?;
        let outside = || format!("is not between {} and {}", range.start(), range.end());
        range.contains(&number).then_some(number).ok_or_else(|| invalid_number(cell, &outside()))
    }

    /// Free text, with the line breaks of any system and no other control characters.
    pub fn note(&self, column: Column) -> Result<Option<String>, Fault> {
        self.read(column, |cell| {
            NOTE_LENGTH.check(cell.chars().count())?;
            let is_noise = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
            Ok(cell::unguarded(cell).replace(is_noise, ""))
        })
    }

    pub fn word<T: FromStr<Err = Fault>>(&self, column: Column) -> Result<Option<T>, Fault> {
        self.read(column, |cell| text::narrowed(cell).parse())
    }

    /// None if the cell is empty or the file has no such column.
    pub fn read<T>(
        &self,
        column: Column,
        parse: impl FnOnce(&str) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.cells(column).next().map_or(Ok(None), |cell| self.read_cell(cell, parse))
    }

    pub fn read_cell<T>(
        &self,
        (slot, text): (&Slot, &str),
        parse: impl FnOnce(&str) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        let value = Some(text).filter(|text| !text.is_empty()).map(parse);
        value.transpose().map_err(|fault| self.fault_at(fault, slot.at))
    }

    pub fn text(&self, column: Column) -> &'a str {
        self.texts(column).next().unwrap_or_default()
    }

    /// The text under each such column.
    pub fn texts(&self, column: Column) -> impl Iterator<Item = &'a str> + use<'a> {
        self.cells(column).map(|(_, text)| text)
    }

    /// The units that the row, or else its sheet, gives in words.
    pub fn stated(&self) -> Stated {
        let cells @ [exercise, note] = [Column::Exercise, Column::Notes].map(|it| self.text(it));
        let mut last = self.sheet.stated_by_row.borrow_mut();
        let by_row =
            last.get(cells).unwrap_or_else(|| last.keep(cells, Stated::of_row(exercise, note)));
        by_row.or(self.sheet.stated)
    }

    pub fn is_nothing(&self, column: Column) -> bool {
        self.texts(column).all(measure::is_nothing)
    }

    pub fn fault(&self, fault: Fault, column: Column) -> Fault {
        let at = self.slot(column).or(self.sheet.layout.slot(column)).map(|slot| slot.at);
        self.sheet.table.fault_at(fault, self.row, at)
    }

    pub fn fault_at(&self, fault: Fault, position: usize) -> Fault {
        self.sheet.table.fault_at(fault, self.row, Some(position))
    }

    /// Notes something about the whole file, once.
    pub fn warn(&self, code: Code, message: impl Into<String>) {
        let warning = Warning::new(code, message);
        let mut warnings = self.sheet.warnings.borrow_mut();
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
}

pub fn invalid_number(cell: &str, why: &str) -> Fault {
    Fault::new(Code::InvalidNumber, format!("{} {why}", text::quoted(cell)))
}
