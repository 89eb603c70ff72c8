//! Rows of a CSV file, whichever separator it uses.

use spotter_core::fault::Fault;

use super::fields::Rows;
use super::{COLUMNS, HEADER_WITHIN, Row, find_header};
use crate::Source;

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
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
    split(&text, separator.unwrap_or(','), most)
}

fn split(text: &str, separator: char, most: usize) -> Result<Vec<Row>, Fault> {
    let checked = Rows::new(text, separator, COLUMNS.most + 1).map(|row| {
        COLUMNS.check(row.cells.len()).map_err(|fault| fault.at(format!("line {}", row.line)))?;
        Ok(row)
    });
    checked.filter(|row| !row.as_ref().is_ok_and(Row::is_blank)).take(most).collect()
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
