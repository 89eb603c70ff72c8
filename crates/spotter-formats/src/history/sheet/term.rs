//! One amount as people write it: `60`, `60 kg`, `BW+10`, `10 each side`, `45 secondi`.

use spotter_core::dose::Unit;
use spotter_core::history::Length;
use spotter_core::text;

use super::Share;
use crate::among;
use crate::history::format::Column;
use crate::history::measure;
use crate::table::unit::{REPS, SETS, time_called, unit_called};
use crate::table::{cell, folded};

const BODY_WEIGHT: [&str; 8] =
    ["bodyweight", "body weight", "body", "bw", "peso corporal", "pdc", "körpergewicht", "自重"];
/// They change nothing about the amount.
const IDLE: &str = "x of on a per hold por pro par";

#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    /// The number and its unit, as the reader of a plain cell takes them.
    pub text: String,
    /// What its unit shows it to measure.
    pub column: Option<Column>,
    pub share: Option<Share>,
}

impl Term {
    /// None if it has a word that isn't known.
    pub fn read(written: &str) -> Option<Self> {
        let written = text::narrowed(written).to_lowercase();
        let written = written.trim().trim_start_matches(['x', '×', '@', ' ']);
        if let Some(added) = after_body_weight(written) {
            let added = added.replace(' ', "");
            let term = if added.is_empty() { Self::read("0") } else { Self::read(&added) };
            let is_added = added.is_empty() || added.starts_with(['+', '-']);
            return Some(Self { column: Some(Column::Weight), ..term.filter(|_| is_added)? });
        }
        let is_of_number = |letter: char| letter.is_ascii_digit() || "+-.,:".contains(letter);
        let (number, words) =
            written.split_at(written.find(|it| !is_of_number(it)).unwrap_or(written.len()));
        let mut term = Self { text: number.to_owned(), column: None, share: None };
        if !number.contains(|letter: char| letter.is_ascii_digit()) {
            return None;
        }
        if words.contains(char::is_numeric) {
            let first = words.trim().split(|letter: char| !letter.is_alphabetic()).next()?;
            let is_time = time_called(first).is_some() && measure::seconds(written, None).is_ok();
            return is_time.then(|| Self {
                text: written.into(),
                column: Some(Column::Seconds),
                ..term
            });
        }
        let words = words.replace('#', " lb ");
        let words = words.split([' ', '/', '.', '(', ')', '×', '\u{a0}', '\u{202f}']);
        let words: Vec<_> = words.filter(|it| !it.is_empty()).map(|it| (it, folded(it))).collect();
        words.iter().try_for_each(|(word, plain)| term.add_word(word, plain))?;
        term.share = Share::of(words.iter().map(|(_, plain)| plain.as_str()));
        if number.contains(':') {
            (term.text, term.column) = (number.to_owned(), Some(Column::Seconds));
        }
        Some(term)
    }

    fn add_word(&mut self, word: &str, plain: &str) -> Option<()> {
        let among = |words| among(words, plain);
        let (column, unit) = if Share::is_its_word(plain) || among(IDLE) {
            return Some(());
        } else if among(REPS) {
            (Column::Reps, String::new())
        } else if among(SETS) {
            (Column::Sets, String::new())
        } else if let Some(unit) = unit_called::<Unit>(word) {
            (Column::Weight, format!(" {unit}"))
        } else if let Some(length) = unit_called::<Length>(word) {
            (Column::Distance, format!(" {length}"))
        } else {
            (Column::Seconds, symbol(time_called(word)?).to_owned())
        };
        self.text += &unit;
        self.column.replace(column).is_none().then_some(())
    }

    /// Its number, if it has no unit.
    pub fn bare(&self) -> Option<f64> {
        cell::number(&self.text).ok().filter(|_| self.column.is_none())
    }
}

/// What follows the word for body weight, if `text` starts with one.
pub fn after_body_weight(text: &str) -> Option<&str> {
    BODY_WEIGHT.iter().find_map(|word| text.strip_prefix(word))
}

/// What people and data frames write in a cell that they have no number for.
pub fn is_blank(text: &str) -> bool {
    cell::is_placeholder(text)
        || ["", "nan", "null", "none"].iter().any(|it| text.eq_ignore_ascii_case(it))
}

/// Nearly every cell is one, and needs no closer look.
pub fn is_plain_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// For the unit of time that has this many seconds.
fn symbol(seconds: f64) -> &'static str {
    match seconds {
        ..60.0 => " s",
        60.0..3600.0 => " min",
        3600.0..86_400.0 => " h",
        _ => " d",
    }
}
