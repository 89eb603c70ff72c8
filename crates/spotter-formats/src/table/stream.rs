//! A table's rows one at a time, for a file whose cells would take far more memory than it does.

use std::iter;

use spotter_core::fault::Fault;
use spotter_core::limits::Limit;
use spotter_core::text;

use super::budget::Budget;
use super::delimited::Delimited;
use super::{HEADER_WITHIN, Row, Table, find_header, workbook};
use crate::Source;

pub struct Stream<'a> {
    /// The file's name and header, with no rows.
    pub table: Table,
    all: AllRows<'a>,
    /// How many rows come before the body.
    top: usize,
    limit: Limit,
}

enum AllRows<'a> {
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
    /// The header is the early row with the most cells that `is_heading` knows.
    pub fn open(
        source: &'a Source,
        limit: Limit,
        is_heading: &dyn Fn(&str) -> bool,
    ) -> Result<Self, Fault> {
        let in_file = |fault: Fault| fault.in_file(source.name());
        let all = if source.is_workbook() {
            let most = limit.most + HEADER_WITHIN + 1;
            workbook::rows(source.bytes(), most, is_heading).map(AllRows::Workbook)
        } else {
            Delimited::new(source, is_heading).map(AllRows::Delimited)
        }
        .map_err(in_file)?;
        let mut early: Vec<Row> =
            all.iter().take(HEADER_WITHIN).collect::<Result<_, _>>().map_err(in_file)?;
        let first = early.first().ok_or_else(|| source.fault("empty_file", "is empty"))?;
        let (at, _) = find_header(&early, is_heading).ok_or_else(|| {
            let first = text::quoted(&first.cells.join(", "));
            let message = format!("has no header row with a known column; it starts {first}");
            source.fault("no_header", message)
        })?;
        let (file, header) = (source.name().to_owned(), early.swap_remove(at));
        Ok(Self { table: Table { file, header, rows: Vec::new() }, all, top: at + 1, limit })
    }

    /// The rows under the header, from the start each time. Stop at the first fault.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row, Fault>> {
        iter::zip(self.all.iter().skip(self.top), 1..).map(|(row, count)| {
            self.limit.check(count).and(row).map_err(|fault| fault.in_file(&self.table.file))
        })
    }

    pub(super) fn into_table(self) -> Result<Table, Fault> {
        let in_file = |fault: Fault| fault.in_file(&self.table.file);
        let rows = if let AllRows::Workbook(mut rows) = self.all {
            rows.drain(..self.top);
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
