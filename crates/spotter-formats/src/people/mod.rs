//! What rosters and member lists share: a booking system's headings, names and statuses.

mod heading;
mod names;
mod status;
mod topic;

use spotter_core::text;

pub use heading::{Role, Roles};
pub use names::Names;
pub use topic::{Topic, mentions_health};

use crate::table::{Row, unaccented};

/// The words of a heading or a cell, in lower case and without accents.
fn words(cell: &str) -> Vec<String> {
    text::key(&unaccented(cell))
        .split('_')
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Whether one of `words` is in `list`. There, `injur*` is a word's start, and Chinese, which
/// has no spaces, is found anywhere.
fn has_any(words: &[String], list: &str) -> bool {
    list.split(' ').any(|known| match known.strip_suffix('*') {
        Some(start) => words.iter().any(|word| word.starts_with(start)),
        None if known.is_ascii() => words.iter().any(|word| word == known),
        None => words.iter().any(|word| word.contains(known)),
    })
}

/// Whether `heading` is over people's names or ids.
pub fn heads_names(heading: &str) -> bool {
    Role::of(heading).is_some_and(|role| role == Role::Id || role.is_of_the_name())
}

/// Whether a report put `row` among its people: its header again, a total, or a line of its own.
pub fn is_furniture(row: &Row, header: &Row) -> bool {
    const TOTALS: &str = "total totals subtotal summe gesamt totale 合计 合計 总计 總計";
    const FOOTERS: &str = "exported generated printed report page";
    let Some(first) = row.words().next() else { return true };
    let start = words(first);
    let start = start.iter().find(|word| *word != "grand").map(std::slice::from_ref);
    let starts_with = |list| start.is_some_and(|start| has_any(start, list));
    let is_alone = row.words().count() == 1 && header.words().count() > 1;
    let has_figure = row.words().any(|cell| cell.contains(|it: char| it.is_ascii_digit()));
    let is_total = starts_with(TOTALS) && (has_figure || is_alone);
    let is_footer = is_alone && (starts_with(FOOTERS) && has_figure || first.contains(": "));
    row.words().eq(header.words()) || ((is_total || is_footer) && !row.words().any(mentions_health))
}
