//! Rows of an XLSX workbook.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Dimensions, Reader, SheetVisible, Style, Xlsx};
use spotter_core::caps::Cap;
use spotter_core::code::Code;
use spotter_core::fault::Fault;

use super::budget::{Budget, TEXT_BYTES};
use super::sheets::{self, Sheet};
use super::unit::is_unit;
use super::{COLUMNS, HEADER_WITHIN, OtherSheet, Row, Shape, check_length};
use crate::Source;

const UNPACKED_BYTES: Cap = Cap::new(200 * 1024 * 1024, "bytes (200 MB) in an unpacked workbook");
const SHEETS: Cap = Cap::new(100, "sheets in a workbook");

const UNWORKED: &str = "#formula with no saved value";

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// A sheet's name, if the workbook has others, and its rows that aren't blank.
type Named = (Option<String>, Vec<Row>);

/// The sheets that `source` names, or else the visible ones that could be meant, and then the
/// others. At least one is meant.
pub(super) fn read(source: &Source, shape: &Shape) -> Result<(Vec<Named>, Vec<OtherSheet>), Fault> {
    check_unpacked_size(source.bytes())?;
    let mut workbook = Workbook::new(Cursor::new(source.bytes())).map_err(unreadable)?;
    let all = workbook.sheet_names();
    SHEETS.check(all.len())?;
    let shown = workbook.sheets_metadata().iter().filter(|it| it.visible == SheetVisible::Visible);
    let shown: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
    let names = match source.sheets() {
        [] => shown.clone(),
        asked => sheets::named(&all, asked)?,
    };
    let (most, mut budget) = (shape.rows.most + HEADER_WITHIN + 2, Budget::default());
    let (mut meant, mut rest) = (Vec::new(), Vec::new());
    for name in &names {
        let rows = sheet_rows(&mut workbook, name, most, &mut budget)?;
        meant.push(Sheet::new(name.clone(), rows, shape));
    }
    if source.sheets().is_empty() {
        (meant, rest) = sheets::likely(meant, shape);
    }
    if meant.is_empty() {
        return Err(Fault::new(Code::EmptyFile, "is empty"));
    }
    for sheet in meant.iter_mut().filter(|sheet| sheet.has_body()) {
        add_units(&mut workbook, sheet, &mut budget)?;
        let merged = workbook.merge_cells_by_sheet_name(&sheet.name).map_err(unreadable)?;
        fill_down(sheet.body(), &merged, &mut budget)?;
    }
    let mut others: Vec<_> =
        rest.into_iter().map(|Sheet { name, rows, .. }| OtherSheet { name, rows }).collect();
    for name in shown.into_iter().filter(|name| !names.contains(name)) {
        // Naming the sheets to read is the way round one that is damaged or too large.
        let rows = sheet_rows(&mut workbook, &name, HEADER_WITHIN, &mut budget);
        others.push(OtherSheet { name, rows: rows.unwrap_or_default() });
    }
    others.retain(|sheet| !sheet.rows.is_empty());
    let named = |sheet: Sheet| ((all.len() > 1).then_some(sheet.name), sheet.rows);
    Ok((meant.into_iter().map(named).collect(), others))
}

/// Writes after each number the unit that its format shows, as `0" lb"` does.
fn add_units(
    workbook: &mut Workbook<'_>,
    sheet: &mut Sheet,
    budget: &mut Budget,
) -> Result<(), Fault> {
    let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(unreadable)?;
    let unit_of = |style: &Style| unit_shown(&style.number_format.as_ref()?.format_code);
    let units: Vec<Option<String>> = cells.styles().iter().map(unit_of).collect();
    if units.iter().all(Option::is_none) {
        return Ok(());
    }
    while let Some((row, column, style)) = cells.next_style_id().map_err(unreadable)? {
        let at = sheet.rows.binary_search_by_key(&(row as usize + 1), |row| row.line);
        let text = at.ok().and_then(|at| sheet.rows[at].cells.get_mut(column as usize));
        if let (Some(text), Some(Some(unit))) = (text, units.get(style))
            && let Ok(number) = text.parse::<f64>()
        {
            budget.spend_text(unit)?;
            *text = match unit.as_str() {
                "%" => format!("{}%", (number * 1e8).round() / 1e6),
                _ => format!("{text} {unit}"),
            };
        }
    }
    Ok(())
}

/// The unit that a number format puts after a positive number, quoted or escaped, with any words
/// that follow it. It is `%` if the format shows 0.75 as 75%.
fn unit_shown(format: &str) -> Option<String> {
    /// Excel allows no more.
    const LONGEST: usize = 255;
    let positive = format[..format.floor_char_boundary(LONGEST)].split(';').next();
    let positive = positive.unwrap_or_default();
    let after = positive.rsplit_once(['0', '#', '?']).map(|(_, after)| after);
    let after = after.or_else(|| positive.strip_prefix("General")).unwrap_or_default();
    let mut unquoted = after.split('"').step_by(2);
    if unquoted.any(|part| part.contains('%') && !part.contains("\\%")) {
        return Some("%".to_owned());
    }
    let shown: String =
        after.chars().filter(|&it| it.is_alphabetic() || " /".contains(it)).collect();
    let shown = shown.trim();
    shown.split([' ', '/']).next().is_some_and(is_unit).then(|| shown.to_owned())
}

/// A cell merged over several rows is stored in the first, and is true of them all.
fn fill_down(rows: &mut [Row], merged: &[Dimensions], budget: &mut Budget) -> Result<(), Fault> {
    for Dimensions { start: (top, column), end: (bottom, _) } in merged {
        let first = rows.partition_point(|row| row.line <= *top as usize);
        let last = rows.partition_point(|row| row.line <= *bottom as usize + 1);
        let Some([head, under @ ..]) = rows.get_mut(first..last) else { continue };
        let (column, text) = (*column as usize, head.cell(*column as usize));
        if head.line != *top as usize + 1 || text.is_empty() {
            continue;
        }
        for row in under {
            budget.spend_text(text)?;
            put(row, column, text.to_owned(), budget)?;
        }
    }
    Ok(())
}

fn put(
    Row { cells, .. }: &mut Row,
    column: usize,
    text: String,
    budget: &mut Budget,
) -> Result<(), Fault> {
    budget.spend_cells((column + 1).saturating_sub(cells.len()).max(1))?;
    cells.resize(cells.len().max(column + 1), String::new());
    cells[column] = text;
    Ok(())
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
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
        // A script can write a formula and no value. Blank would pass for "no injury".
        let is_unworked = cell.formula.is_some() && cell.value == DataRef::Empty;
        let text = if is_unworked { UNWORKED.into() } else { text_of(&cell.value) };
        budget.spend_text(&text)?;
        if text.trim().is_empty() {
            continue;
        }
        let (row, column) = cell.pos;
        let (line, column) = (row as usize + 1, column as usize);
        COLUMNS
            .check(column + 1)
            .and(check_length(&text))
            .map_err(|fault| fault.at(format!("line {line}")))?;
        if rows.last().is_none_or(|last| last.line != line) {
            if rows.len() == most {
                break;
            }
            rows.push(Row { line, cells: Vec::new(), written: None });
        }
        if let Some(row) = rows.last_mut() {
            put(row, column, text, budget)?;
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
    Fault::new(Code::UnreadableFile, format!("is not a readable XLSX workbook: {error}"))
}
