//! Rows of a CSV file, whichever separator it uses.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::io::{Read, Take};

use spotter_core::caps::Cap;
use spotter_core::code::Code;
use spotter_core::fault::Fault;

use super::{CELL_LENGTH, COLUMNS, HEADER_WITHIN, Row, Shape, check_length, find_header};
use crate::Source;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The separator is judged from this many bytes.
const SAMPLE: usize = 256 * 1024;
const OLD_EXCEL: &[u8] = b"\xD0\xCF\x11\xE0";
/// A row is held whole before its cells can be counted.
const ROW_BYTES: Cap = Cap::new(4 * 1024 * 1024, "bytes (4 MB) in a row");

/// Gives the text as its writer should have quoted it, if that is any different.
pub type MendQuotes = fn(text: &str, separator: char) -> Option<String>;

/// A file's text, and the separator that gives it the best header.
pub(super) struct Delimited<'a> {
    text: Cow<'a, str>,
    separator: u8,
}

impl<'a> Delimited<'a> {
    pub fn new(source: &'a Source, shape: &Shape) -> Result<Self, Fault> {
        if source.bytes().starts_with(OLD_EXCEL) {
            let message = "is an old .xls or a password-protected workbook; save it as XLSX or CSV";
            return Err(Fault::new(Code::UnreadableFile, message));
        }
        let text = source.text();
        if text.chars().take(2).any(|letter| letter == '\0') {
            let message = "is not text, or is UTF-16 with no byte-order mark; save it as UTF-8";
            return Err(Fault::new(Code::UnreadableFile, message));
        }
        let text = with_lone_crs_as_lf(text);
        let sample = &text[..text.floor_char_boundary(SAMPLE)];
        let headings = |separator| {
            let top: Vec<Row> =
                Records::new(sample, separator).map_while(Result::ok).take(HEADER_WITHIN).collect();
            find_header(&top, shape).map_or(0, |(_, count)| count)
        };
        let separator = SEPARATORS.into_iter().min_by_key(|&each| Reverse(headings(each)));
        let separator = separator.unwrap_or(b',');
        Ok(Self { text: without_blank_end(text, separator), separator })
    }

    /// The rows that aren't blank.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row, Fault>> {
        Records::new(&self.text, self.separator)
    }

    /// Refuses more than `limit` rows after the first few `above`. It copies no cell, so as to
    /// answer quickly.
    pub fn check_rows(&self, above: usize, limit: Cap) -> Result<(), Fault> {
        if line_ends(&self.text) < above + limit.most {
            return Ok(());
        }
        let mut records = Records::new(&self.text, self.separator);
        let rows = (0..=above + limit.most).take_while(|_| records.advance() == Ok(true));
        limit.check(rows.count().saturating_sub(above))
    }

    pub fn mend_quotes(&mut self, mend: MendQuotes) {
        if let Some(mended) = mend(&self.text, self.separator.into()) {
            self.text = mended.into();
        }
    }
}

/// A CR with no LF after it ends a line too, as in a file from Excel for Mac.
fn with_lone_crs_as_lf(text: Cow<'_, str>) -> Cow<'_, str> {
    let lines = || text.split('\n').map(|line| line.trim_end_matches('\r'));
    if !text.contains('\r') || !lines().any(|line| line.contains('\r')) {
        return text;
    }
    lines().collect::<Vec<_>>().join("\n").replace('\r', "\n").into()
}

/// A spreadsheet may save a million empty rows under its last, and each would be parsed.
fn without_blank_end(text: Cow<'_, str>, separator: u8) -> Cow<'_, str> {
    let mut filled = text.as_bytes();
    while let [rest @ .., last] = filled
        && (*last == separator || matches!(last, b'\n' | b'\r'))
    {
        filled = rest;
    }
    let end = text[filled.len()..].find('\n').map_or(text.len(), |at| filled.len() + at + 1);
    match text {
        Cow::Borrowed(text) => text[..end].into(),
        Cow::Owned(mut text) => {
            text.truncate(end);
            text.into()
        }
    }
}

fn line_ends(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

/// The `csv` crate's records, with the line on which each starts.
struct Records<'a> {
    text: &'a str,
    reader: csv::Reader<Take<&'a [u8]>>,
    record: csv::StringRecord,
    line: usize,
}

impl<'a> Records<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        let reader = builder.from_reader(text.as_bytes().take(0));
        Self { text, reader, record: csv::StringRecord::new(), line: 1 }
    }

    /// Reads the next record that isn't blank, and says whether there was one.
    fn advance(&mut self) -> Result<bool, Fault> {
        loop {
            let before = self.reader.position().clone();
            let rest = self.text.get(before.byte() as usize..).unwrap_or_default();
            let from_record = rest.trim_start_matches(['\r', '\n']);
            let gap = rest.len() - from_record.len();
            self.line = before.line() as usize + line_ends(&rest[..gap]);
            self.reader.get_mut().set_limit((gap + ROW_BYTES.most + 1) as u64);
            let read = self.reader.read_record(&mut self.record);
            let length = (self.reader.position().byte() - before.byte()) as usize;
            let written = rest.get(gap..length).unwrap_or_default().trim_end();
            // The crate would run the rows below into that cell without a word.
            if written.contains('\n') && written.matches('"').count() % 2 == 1 {
                let message = "has a quote that isn't closed; close it, or double it if it is text";
                return Err(Fault::new(Code::StrayCell, message));
            }
            // What was read of such a row usually shows a more telling cause.
            ROW_BYTES
                .check(length.saturating_sub(gap))
                .map_err(|it| self.row().err().unwrap_or(it))?;
            let is_read = read.map_err(|it| Fault::new(Code::UnreadableFile, it.to_string()))?;
            if !is_read || !self.record.as_slice().trim().is_empty() {
                return Ok(is_read);
            }
        }
    }

    fn row(&self) -> Result<Row, Fault> {
        COLUMNS.check(self.record.len())?;
        if self.record.as_slice().len() > CELL_LENGTH.most {
            self.record.iter().try_for_each(check_length)?;
        }
        let cells = self.record.iter().map(|cell| unquoted(cell).to_owned()).collect();
        Ok(Row { line: self.line, cells, written: Some(self.record.len()) })
    }
}

/// People who put a space after each comma still mean their quotes as quotes.
fn unquoted(cell: &str) -> &str {
    let inside = || cell.strip_prefix(' ')?.trim().strip_prefix('"')?.strip_suffix('"');
    inside().unwrap_or(cell)
}

impl Iterator for Records<'_> {
    type Item = Result<Row, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = self.advance().and_then(|is_read| is_read.then(|| self.row()).transpose());
        row.map_err(|fault| fault.at(format!("line {}", self.line))).transpose()
    }
}

#[cfg(test)]
mod tests {
    use spotter_core::caps::CLIENTS;

    use crate::Source;
    use crate::table::{Shape, Table};

    fn read(text: &str) -> Table {
        try_read(text).unwrap()
    }

    fn try_read(text: &str) -> Result<Table, String> {
        let source = Source::new("roster.csv", text.to_owned()).unwrap();
        let is_heading = |cell: &str| ["Name", "Level"].contains(&cell);
        let shape = Shape {
            rows: CLIENTS,
            is_heading,
            is_its_header: |_| true,
            heads_names: |it| it == "Name",
        };
        Table::read(&source, &shape).map_err(|fault| fault.to_string())
    }

    #[test]
    fn a_quote_that_never_closes_is_refused_and_takes_no_other_row() {
        for rest in ["Ben,high", "Ben,\"high\""] {
            let refusal = try_read(&format!("Name,Level\n\nAna,\"low\n{rest}\n")).unwrap_err();
            assert!(refusal.starts_with("roster.csv: line 3: has a quote that"), "{refusal}");
        }
        assert_eq!(read("Name,Level\nAna,24\" box\nBen, \"high\"").rows[1].cell(1), "high");
    }

    #[test]
    fn an_endless_row_is_refused_before_it_is_held() {
        let cell = ",".to_owned() + &"a".repeat(90_000);
        let refusal = try_read(&format!("Name,Level\nAna{}", cell.repeat(60))).unwrap_err();
        assert!(refusal.contains("line 2") && refusal.contains("(4 MB) in a row"), "{refusal}");
    }

    #[test]
    fn a_cell_of_two_lines_keeps_the_rows_apart_whatever_ends_them() {
        for end in ["\n", "\r\n", "\r", "\r\r\n"] {
            let lines = ["\"Monday\n6pm\"", "Name,Level,Notes", "Ana,low,\"a\nb\"", "Ben,high,"];
            let table = read(&lines.join(end));
            let rows: Vec<_> = table.rows.iter().map(|row| (row.line, row.cell(0))).collect();
            assert_eq!(rows, [(4, "Ana"), (6, "Ben")], "{end:?}");
        }
    }

    #[test]
    fn one_file_may_end_its_lines_in_every_way() {
        let table = read("Name,Level\nAna,low\rBen,high\r\n\r\rCat,low\r");
        let rows: Vec<_> = table.rows.iter().map(|row| (row.line, row.cell(1))).collect();
        assert_eq!(rows, [(2, "low"), (3, "high"), (6, "low")]);
    }

    #[test]
    fn titles_separators_and_empty_rows_leave_lines_true() {
        let table = read("\u{feff}Monday, 6pm\r\n\r\nName;Level\r\n;\r\n\r\nAna;low\r\n");
        assert_eq!((table.header.line, table.rows.len()), (3, 1));
        assert_eq!((table.rows[0].line, table.rows[0].cell(1)), (6, "low"));
    }
}
