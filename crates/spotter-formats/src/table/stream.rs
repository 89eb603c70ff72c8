//! A table's rows one at a time, for a file whose cells would take far more memory than it does.

use std::iter;

use spotter_core::caps::Cap;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::text;

use super::budget::Budget;
use super::delimited::{Delimited, MendQuotes};
use super::{HEADER_WITHIN, Row, Shape, Table, find_header, ignored, unit};
use crate::Source;

pub struct Stream<'a> {
    /// The file's name and header, with no rows.
    pub table: Table,
    /// The rows above the header.
    pub titles: Vec<Row>,
    all: AllRows<'a>,
    limit: Cap,
}

pub(super) enum AllRows<'a> {
    Delimited(Delimited<'a>),
    Workbook(Vec<Row>),
}

impl AllRows<'_> {
    fn iter(&self) -> Box<dyn Iterator<Item = Result<Row, Fault>> + '_> {
        match self {
            Self::Delimited(text) => Box::new(text.rows()),
            Self::Workbook(rows) => Box::new(rows.iter().cloned().map(Ok)),
        }
    }
}

impl<'a> Stream<'a> {
    /// The header is the early row with the most cells that `shape` knows.
    pub(super) fn open(
        source: &Source,
        sheet: Option<String>,
        all: AllRows<'a>,
        shape: &Shape,
    ) -> Result<Self, Fault> {
        let refuse = |code, message: String| match &sheet {
            Some(name) => Fault::new(code, message).at(format!("sheet {}", text::quoted(name))),
            None => Fault::new(code, message),
        };
        let mut top = all.iter().take(HEADER_WITHIN + 1);
        let mut titles = Vec::new();
        let read = top.try_for_each(|row| row.map(|row| titles.push(row)));
        drop(top);
        let header = find_header(&titles, shape);
        // A bad row below the header is reported when the rows are read.
        if header.is_none() {
            read?;
        }
        let first = titles.first().ok_or_else(|| refuse(Code::EmptyFile, "is empty".into()))?;
        let (at, _) = header.ok_or_else(|| {
            let first = text::quoted(&first.cells.join(", "));
            refuse(
                Code::NoHeader,
                format!("has no header row with a known column; it starts {first}"),
            )
        })?;
        let header = titles[at].clone();
        let units =
            titles.get(at + 1).filter(|it| unit::is_row_of_units(it, &header, shape)).cloned();
        titles.truncate(at);
        let ignored = ignored::positions(source.ignored_columns(), &header)?;
        let file = source.name().to_owned();
        let table = Table { file, sheet, header, units, ignored, rows: Vec::new() };
        Ok(Self { table, titles, all, limit: shape.rows })
    }

    /// How many rows come before the first of the body.
    fn above(&self) -> usize {
        self.titles.len() + 1 + usize::from(self.table.units.is_some())
    }

    /// The rows under the header, from the start each time. Stop at the first fault.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row, Fault>> {
        iter::zip(self.all.iter().skip(self.above()), 1..).map(|(row, count)| {
            self.limit.check(count).and(row).map_err(|fault| fault.in_file(&self.table.file))
        })
    }

    /// Refuses too many rows before any is read.
    pub fn check_rows(&self) -> Result<(), Fault> {
        let AllRows::Delimited(text) = &self.all else { return Ok(()) };
        text.check_rows(self.above(), self.limit).map_err(|fault| fault.in_file(&self.table.file))
    }

    /// For the file of an app that is known to quote its cells wrongly.
    pub fn mend_quotes(&mut self, mend: MendQuotes) {
        if let AllRows::Delimited(text) = &mut self.all {
            text.mend_quotes(mend);
        }
    }

    pub(super) fn into_table(self) -> Result<Table, Fault> {
        let in_file = |fault: Fault| fault.in_file(&self.table.file);
        let above = self.above();
        let rows = if let AllRows::Workbook(mut rows) = self.all {
            rows.drain(..above);
            self.limit.check(rows.len()).map_err(in_file)?;
            rows
        } else {
            let mut budget = Budget::default();
            let rows = self.rows().map(|row| held(row?, &mut budget));
            rows.collect::<Result<_, _>>().map_err(in_file)?
        };
        Ok(Table { rows, ..self.table })
    }
}

/// The row without the empty cells that pad it.
fn held(mut row: Row, budget: &mut Budget) -> Result<Row, Fault> {
    row.cells.truncate(row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |at| at + 1));
    row.cells.shrink_to_fit();
    budget.spend_cells(row.cells.len())?;
    row.cells.iter().try_for_each(|cell| budget.spend_text(cell))?;
    Ok(row)
}
