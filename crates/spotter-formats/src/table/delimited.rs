//! Rows of a CSV file, whichever separator it uses.

use spotter_core::fault::Fault;

use super::{COLUMNS, HEADER_WITHIN, Row, find_header};
use crate::Source;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
const OLD_EXCEL: &[u8] = b"\xD0\xCF\x11\xE0";

/// The first `most` rows that aren't blank, split so as to give the best header.
pub(super) fn rows(
    source: &Source,
    most: usize,
    is_heading: &dyn Fn(&str) -> bool,
) -> Result<Vec<Row>, Fault> {
    if source.bytes().starts_with(OLD_EXCEL) {
        let message = "is an old .xls or a password-protected workbook; save it as XLSX or CSV";
        return Err(Fault::new("unreadable_file", message));
    }
    let mut text = source.text();
    if !text.contains('\n') {
        text = text.replace('\r', "\n").into();
    }
    let headings = |separator| {
        let top = split(&text, separator, HEADER_WITHIN).unwrap_or_default();
        find_header(&top, is_heading).map_or(0, |(_, count)| count)
    };
    let separator = SEPARATORS.into_iter().min_by_key(|&each| std::cmp::Reverse(headings(each)));
    split(&text, separator.unwrap_or(b','), most)
}

fn split(text: &str, separator: u8, most: usize) -> Result<Vec<Row>, Fault> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut rows = Vec::new();
    let unreadable = |error: csv::Error| Fault::new("unreadable_file", error.to_string());
    while rows.len() < most && reader.read_record(&mut record).map_err(unreadable)? {
        // The reader's position is before any empty lines that it passed over.
        let (byte, line) = record.position().map_or((0, 1), |at| (at.byte(), at.line()));
        let gap = text.as_bytes()[byte as usize..].iter().take_while(|byte| b"\r\n".contains(byte));
        let line = line as usize + gap.filter(|&&byte| byte == b'\n').count();
        COLUMNS.check(record.len()).map_err(|fault| fault.at(format!("line {line}")))?;
        let row = Row { line, cells: record.iter().map(str::to_owned).collect() };
        if !row.is_blank() {
            rows.push(row);
        }
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use spotter_core::limits::CLIENTS;

    use crate::Source;
    use crate::table::Table;

    #[test]
    fn titles_separators_and_empty_rows_leave_lines_true() {
        let text = "\u{feff}Monday, 6pm\r\n\r\nName;Level\r\n;\r\n\r\nAna;low\r\n";
        let source = Source::new("roster.csv", text).unwrap();
        let table =
            Table::read(&source, CLIENTS, &|cell| ["Name", "Level"].contains(&cell)).unwrap();
        assert_eq!((table.header.line, table.rows.len()), (3, 1));
        assert_eq!((table.rows[0].line, table.rows[0].cell(1)), (6, "low"));
    }
}
