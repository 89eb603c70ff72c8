//! Rows with more cells than the header, from apps that don't quote their commas.

use spotter_core::code::Code;
use spotter_core::fault::Fault;

use super::format::Column;
use super::layout::Layout;
use crate::table::{Row, cell};

/// Puts a name or note that was cut at its commas together again.
///
/// Any other surplus is a fault: read as it stands, `62,5` would be 62 kg for 5 reps.
pub fn rejoin(row: &mut Row, layout: &Layout, header: &Row) -> Result<(), Fault> {
    let width = row.cells.len();
    rejoin_name(row, layout, width.saturating_sub(header.cells.len()));
    if row.cells.len() <= layout.width {
        return Ok(());
    }
    let padding = header.cells.len() - layout.width;
    let surplus = row.cells.len() - layout.width;
    if (layout.width..row.cells.len()).all(|at| row.cell(at).is_empty())
        && (surplus <= padding || !may_be_cut_number(row, layout))
    {
        return Ok(());
    }
    match layout.slot(Column::Notes).filter(|notes| is_words(row.cell(notes.at))) {
        Some(notes) => {
            join(row, notes.at, surplus);
            Ok(())
        }
        None => {
            let columns = layout.width;
            let message = format!(
                "has {width} cells under {columns} headings; quote a cell that holds the separator"
            );
            Err(Fault::new(Code::StrayCell, message))
        }
    }
}

/// A name's pieces push the category along, until words stand where the weight should. A
/// spreadsheet hides the `surplus` of cells, but keeps the space that followed each comma.
fn rejoin_name(row: &mut Row, layout: &Layout, surplus: usize) {
    let Some(name) = layout.slot(Column::Exercise).map(|slot| slot.at) else { return };
    if layout.slot(Column::Category).is_none_or(|category| category.at != name + 1) {
        return;
    }
    let is_spaced = |at: usize| row.cells.get(at).is_some_and(|cell| cell.starts_with(' '));
    let is_piece = |&nth: &usize| {
        is_words(row.cell(name + nth + 1))
            && (nth <= surplus || is_spaced(name + nth) && !is_spaced(name))
    };
    if let Some(pieces) = (1..row.cells.len()).take_while(is_piece).last() {
        join(row, name, pieces);
    }
}

fn may_be_cut_number(row: &Row, layout: &Layout) -> bool {
    let is_digits =
        |at| !row.cell(at).is_empty() && row.cell(at).bytes().all(|b| b.is_ascii_digit());
    let measures = [Column::Weight, Column::Distance].map(|column| layout.slot(column));
    measures.into_iter().flatten().any(|slot| is_digits(slot.at) && is_digits(slot.at + 1))
}

fn is_words(cell: &str) -> bool {
    !cell.is_empty() && cell::number(cell).is_err()
}

fn join(row: &mut Row, at: usize, more: usize) {
    let pieces: Vec<String> = row.cells.drain(at..=at + more).collect();
    row.cells.insert(at, pieces.join(",").trim_end_matches(',').to_owned());
}
