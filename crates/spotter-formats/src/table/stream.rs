//! A table's rows one at a time, for a file whose cells would take far more memory than it does.

use std::iter;

use spotter_core::caps::Cap;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::text;

use super::budget::Budget;
use super::delimited::{Delimited, MendQuotes};
use super::{HEADER_WITHIN, Row, Shape, Table, find_header};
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
        // A bad row below the header is reported when the rows are read.
        let top = || all.iter().take(HEADER_WITHIN);
        let mut titles: Vec<Row> = top().map_while(Result::ok).collect();
        let header = find_header(&titles, shape);
        if let Some(fault) = header.is_none().then(|| top().find_map(Result::err)).flatten() {
            return Err(fault);
        }
        let first = titles.first().ok_or_else(|| refuse(Code::EmptyFile, "is empty".into()))?;
        let (at, _) = header.ok_or_else(|| {
            let first = text::quoted(&first.cells.join(", "));
            refuse(
                Code::NoHeader,
                format!("has no header row with a known column; it starts {first}"),
            )
        })?;
        let header = titles.swap_remove(at);
        titles.truncate(at);
        let table = Table { file: source.name().to_owned(), sheet, header, rows: Vec::new() };
        Ok(Self { table, titles, all, limit: shape.rows })
    }

    /// The rows under the header, from the start each time. Stop at the first fault.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row, Fault>> {
        iter::zip(self.all.iter().skip(self.titles.len() + 1), 1..).map(|(row, count)| {
            self.limit.check(count).and(row).map_err(|fault| fault.in_file(&self.table.file))
        })
    }

    /// Refuses too many rows before any is read.
    pub fn check_rows(&self) -> Result<(), Fault> {
        let most = self.titles.len() + 1 + self.limit.most;
        let is_over =
            matches!(&self.all, AllRows::Delimited(text) if text.has_more_rows_than(most));
        let rows = if is_over { usize::MAX } else { 0 };
        self.limit.check(rows).map_err(|fault| fault.in_file(&self.table.file))
    }

    /// For the file of an app that is known to quote its cells wrongly.
    pub fn mend_quotes(&mut self, mend: MendQuotes) {
        if let AllRows::Delimited(text) = &mut self.all {
            text.mend_quotes(mend);
        }
    }

    pub(super) fn into_table(self) -> Result<Table, Fault> {
        let in_file = |fault: Fault| fault.in_file(&self.table.file);
        let rows = if let AllRows::Workbook(mut rows) = self.all {
            rows.drain(..=self.titles.len());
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
