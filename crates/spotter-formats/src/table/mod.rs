//! Spreadsheets as people save them: CSV with any usual separator, or XLSX,
//! with titles above the header and empty rows anywhere.

mod budget;
pub mod cell;
mod columns;
pub mod date;
mod delimited;
mod fields;
mod stream;
#[cfg(test)]
pub(crate) mod tests;
mod workbook;

use spotter_core::fault::Fault;
use spotter_core::limits::{Limit, NAME_LENGTH};
use spotter_core::text;

pub use columns::{Columns, Field};
pub use stream::Stream;

use crate::Source;

/// The header must be among this many rows that aren't empty.
const HEADER_WITHIN: usize = 30;
const COLUMNS: Limit = Limit::new(500, "columns");
const CELL_LENGTH: Limit = Limit::new(100_000, "characters in a cell");

#[derive(Debug, Clone)]
pub struct Row {
    /// Where the row starts in the file, from 1.
    pub line: usize,
    pub cells: Vec<String>,
    /// How many cells a line of text had, empty ones too. A workbook's cells can't slip.
    pub written: Option<usize>,
}

impl Row {
    /// The trimmed text in `column`, which is empty past the end of a short row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.trim().is_empty())
    }
}

#[derive(Debug, Clone)]
pub struct Table {
    pub file: String,
    pub header: Row,
    pub rows: Vec<Row>,
}

impl Table {
    /// All the rows of a [`Stream`] at once.
    pub fn read(
        source: &Source,
        rows: Limit,
        is_heading: &dyn Fn(&str) -> bool,
    ) -> Result<Self, Fault> {
        Stream::open(source, rows, is_heading)?.into_table()
    }

    /// Puts `fault` at a row and, if given, a column.
    pub fn fault_at(&self, mut fault: Fault, row: &Row, column: Option<usize>) -> Fault {
        let mut place = format!("line {}", row.line);
        match column.map(|column| (column, self.header.cell(column))) {
            Some((column, "")) => place += &format!(", column {}", column + 1),
            Some((_, heading)) => place += &format!(", column {}", text::quoted(heading)),
            None => {}
        }
        fault.place = Some(place.into());
        fault.in_file(&self.file)
    }
}

fn check_length(cell: &str) -> Result<(), Fault> {
    // Counting characters is dearer, and there are never more of them than bytes.
    CELL_LENGTH.check(cell.len()).or_else(|_| CELL_LENGTH.check(cell.chars().count()))
}

/// The position of the likeliest header among `rows`, and how many headings it has.
fn find_header(rows: &[Row], is_heading: &dyn Fn(&str) -> bool) -> Option<(usize, usize)> {
    let is_heading = |cell: &str| (1..=NAME_LENGTH.most).contains(&cell.len()) && is_heading(cell);
    let headings = |row: &Row| row.cells.iter().filter(|cell| is_heading(cell.trim())).count();
    let counts = rows.iter().take(HEADER_WITHIN).map(headings).enumerate();
    counts.filter(|&(_, count)| count > 0).min_by_key(|&(_, count)| std::cmp::Reverse(count))
}
