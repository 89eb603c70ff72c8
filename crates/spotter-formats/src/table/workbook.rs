//! Rows of an XLSX workbook.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx};
use spotter_core::fault::Fault;
use spotter_core::limits::Limit;

use super::budget::{Budget, TEXT_BYTES};
use super::{COLUMNS, Row, check_length, find_header};

const UNPACKED_BYTES: Limit =
    Limit::new(200 * 1024 * 1024, "bytes (200 MB) in an unpacked workbook");
const SHEETS: Limit = Limit::new(100, "sheets in a workbook");

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The first `most` rows that aren't blank, from the sheet with the best header.
pub(super) fn rows(
    bytes: &[u8],
    most: usize,
    is_heading: &dyn Fn(&str) -> bool,
) -> Result<Vec<Row>, Fault> {
    check_unpacked_size(bytes)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut best: Option<(usize, Vec<Row>)> = None;
    let mut budget = Budget::default();
    let sheets = workbook.sheet_names();
    SHEETS.check(sheets.len())?;
    for sheet in sheets {
        let rows = sheet_rows(&mut workbook, &sheet, most, &mut budget)?;
        let headings = find_header(&rows, is_heading).map_or(0, |(_, count)| count);
        if best.as_ref().is_none_or(|(most_so_far, _)| headings > *most_so_far) {
            best = Some((headings, rows));
        }
    }
    Ok(best.map(|(_, rows)| rows).unwrap_or_default())
}

/// Checks the sizes that the archive states and then, as those can lie, the real ones.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Fault> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let stated = archive.decompressed_size().unwrap_or_default();
    UNPACKED_BYTES.check(usize::try_from(stated).unwrap_or(usize::MAX))?;
    let mut total = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        // calamine holds this part whole, before any cell can be counted.
        if part.name_raw().to_ascii_lowercase().ends_with(b"sharedstrings.xml") {
            TEXT_BYTES.check(usize::try_from(part.size()).unwrap_or(usize::MAX))?;
        }
        let mut bounded = part.take((UNPACKED_BYTES.most - total) as u64 + 1);
        total += io::copy(&mut bounded, &mut io::sink()).map_err(unreadable)? as usize;
        UNPACKED_BYTES.check(total)?;
    }
    Ok(())
}

/// Reads cell by cell: a range would allocate the whole grid up to the farthest cell.
fn sheet_rows(
    workbook: &mut Workbook<'_>,
    sheet: &str,
    most: usize,
    budget: &mut Budget,
) -> Result<Vec<Row>, Fault> {
    let mut cells = match workbook.worksheet_cells_reader(sheet) {
        Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
        cells => cells.map_err(unreadable)?,
    };
    let mut rows: Vec<Row> = Vec::new();
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        let text = text_of(cell.get_value());
        budget.spend_text(&text)?;
        if text.trim().is_empty() {
            continue;
        }
        let (row, column) = cell.get_position();
        let (line, column) = (row as usize + 1, column as usize);
        COLUMNS
            .check(column + 1)
            .and(check_length(&text))
            .map_err(|fault| fault.at(format!("line {line}")))?;
        if rows.last().is_none_or(|last| last.line != line) {
            if rows.len() == most {
                break;
            }
            rows.push(Row { line, cells: Vec::new() });
        }
        if let Some(Row { cells, .. }) = rows.last_mut() {
            budget.spend_cells((column + 1).saturating_sub(cells.len()))?;
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = text;
        }
    }
    Ok(rows)
}

/// Dates and times come out in ISO form, however the sheet shows them.
fn text_of(value: &DataRef<'_>) -> String {
    let DataRef::DateTime(moment) = value else {
        return calamine::Data::from(value.clone()).to_string();
    };
    if moment.is_duration() || moment.as_f64() < 1.0 {
        let seconds = (moment.as_f64() * 86_400.0).round() as u64;
        return format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    match (hour, minute, second) {
        (0, 0, 0) => date,
        _ => format!("{date} {hour:02}:{minute:02}:{second:02}"),
    }
}

fn unreadable(error: impl std::fmt::Display) -> Fault {
    Fault::new("unreadable_file", format!("is not a readable XLSX workbook: {error}"))
}
