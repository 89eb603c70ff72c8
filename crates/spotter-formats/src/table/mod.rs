//! Spreadsheets as people save them: CSV with any usual separator, or XLSX,
//! with titles above the header, a row of units under it, and empty rows anywhere.

mod book;
mod budget;
pub mod cell;
mod columns;
pub mod date;
mod delimited;
mod ignored;
mod month;
mod sheets;
mod stream;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod unit;
mod workbook;

use spotter_core::caps::{Cap, NAME_LENGTH};
use spotter_core::fault::Fault;
use spotter_core::text;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub use book::{Book, OtherSheet};
pub use columns::{Columns, Field};
pub use delimited::MendQuotes;
pub(crate) use ignored::{how_to_ignore, may_bear_on_safety};
pub use sheets::{is_same_sheet, which_sheet};
pub use stream::Stream;

/// The header must be among this many rows that aren't empty.
const HEADER_WITHIN: usize = 30;
const COLUMNS: Cap = Cap::new(500, "columns");
const CELL_LENGTH: Cap = Cap::new(100_000, "characters in a cell");

/// What a reader looks for in a file.
pub struct Shape {
    pub rows: Cap,
    pub is_heading: fn(&str) -> bool,
    /// Whether a sheet under this header could be the one that is meant, and is no page of notes.
    pub is_its_header: fn(&Row) -> bool,
    /// Whether this heading is over names or ids, where `Min` is somebody and no unit.
    pub heads_names: fn(&str) -> bool,
}

impl Shape {
    fn knows(&self, cell: &str) -> bool {
        (1..=NAME_LENGTH.most).contains(&cell.len()) && (self.is_heading)(cell)
    }
}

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

    /// The trimmed text of each cell that has any.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }
}

#[derive(Debug, Clone)]
pub struct Table {
    pub file: String,
    /// Its name, in a workbook that has others.
    pub sheet: Option<String>,
    pub header: Row,
    /// The row under the header, if it only gives the columns' units.
    pub units: Option<Row>,
    /// The columns that the person said not to read.
    pub ignored: Vec<usize>,
    pub rows: Vec<Row>,
}

impl Table {
    /// Puts `fault` at a row and, if given, a column.
    pub fn fault_at(&self, mut fault: Fault, row: &Row, column: Option<usize>) -> Fault {
        let sheet = self.sheet.as_ref().map(|name| format!("sheet {}, ", text::quoted(name)));
        let mut place = format!("{}line {}", sheet.unwrap_or_default(), row.line);
        match column.map(|column| (column, self.header.cell(column))) {
            Some((column, "")) => place += &format!(", column {}", column + 1),
            Some((_, heading)) => place += &format!(", column {}", text::quoted(heading)),
            None => {}
        }
        fault.place = Some(place.into());
        fault.in_file(&self.file)
    }
}

/// Only the letters and digits, in lower case and without accents.
pub(crate) fn folded(words: &str) -> String {
    text::squashed(&unaccented(words))
}

pub(crate) fn unaccented(words: &str) -> String {
    words.nfkd().filter(|&letter| !is_combining_mark(letter)).collect()
}

fn check_length(cell: &str) -> Result<(), Fault> {
    // Counting characters is dearer, and there are never more of them than bytes.
    CELL_LENGTH.check(cell.len()).or_else(|_| CELL_LENGTH.check(cell.chars().count()))
}

/// The position of the likeliest header among `rows`, and how many headings it has.
fn find_header(rows: &[Row], shape: &Shape) -> Option<(usize, usize)> {
    let headings = |row: &Row| row.words().filter(|cell| shape.knows(cell)).count();
    let counts = rows.iter().take(HEADER_WITHIN).map(headings).enumerate();
    counts.filter(|&(_, count)| count > 0).min_by_key(|&(_, count)| std::cmp::Reverse(count))
}
