//! One cell's text as a number, a yes or no, or a list; and text made safe to put in a cell.

use std::borrow::Cow;

use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::text;
use unicode_normalization::UnicodeNormalization;

use crate::among;

/// A number with a decimal point or a decimal comma. `1,234` could be either, and is refused.
pub fn number(cell: &str) -> Result<f64, Fault> {
    let cell = cell.trim();
    let refuse = |why| Fault::new(Code::InvalidNumber, format!("{} {why}", text::quoted(cell)));
    if could_be_thousands(cell, ',') {
        return Err(refuse("could be thousands or a decimal; write it without the comma"));
    }
    let number = cell.parse::<f64>().ok().or_else(|| plain_digits(cell)?.parse().ok());
    number.filter(|number| number.is_finite()).ok_or_else(|| refuse("is not a number"))
}

/// Whether `mark` stands before the last three digits, as it would in either use.
fn could_be_thousands(cell: &str, mark: char) -> bool {
    cell.split_once(mark).is_some_and(|(whole, fraction)| {
        fraction.len() == 3
            && fraction.bytes().all(|byte| byte.is_ascii_digit())
            && (1..=3).contains(&whole.len())
            && whole != "0"
    })
}

/// The decimal marks that a file's numbers show, which settle what `1,234` and `1.234` are.
#[derive(Debug, Clone, Copy, Default)]
pub struct Decimals {
    commas: bool,
    points: bool,
}

impl Decimals {
    pub fn see(&mut self, cell: &str) {
        let shows = |mark, other| {
            cell.contains(mark)
                && !cell.contains(other)
                && !could_be_thousands(cell, mark)
                && number(cell).is_ok()
        };
        self.commas = self.commas || shows(',', '.');
        self.points = self.points || shows('.', ',');
    }

    /// `cell`, spelt so that [`number`] reads it as the file means it.
    pub fn respell(self, cell: &str) -> Cow<'_, str> {
        if self.commas && could_be_thousands(cell, ',') {
            cell.replace(',', ".").into()
        } else if self.commas && !self.points && could_be_thousands(cell, '.') {
            cell.replace('.', "").into()
        } else {
            cell.into()
        }
    }
}

/// `1.234,5`, `1,234.5` and `1 234,5` all become `1234.5`.
fn plain_digits(cell: &str) -> Option<String> {
    let cell = text::narrowed(cell).replace('\u{2212}', "-");
    let (whole, fraction) = cell.rsplit_once([',', '.']).unwrap_or((&cell, ""));
    let point = cell[whole.len()..].chars().next();
    let mut groups = whole.split(|mark| Some(mark) != point && ",.' \u{a0}\u{202f}".contains(mark));
    let mut digits = groups.next()?.to_owned();
    for group in groups {
        digits += Some(group).filter(|group| group.len() == 3)?;
    }
    Some(format!("{digits}.{fraction}"))
}

pub fn yes_or_no(cell: &str) -> Result<bool, Fault> {
    const YES: &str =
        "true yes y 1 x on wahr ja vrai oui verdadero sí si sì vero verdadeiro sim 是";
    const NO: &str = "false no n 0 off falsch nein faux non falso não 否";
    let word = text::narrowed(cell.trim()).to_lowercase();
    if word.is_empty() || among(NO, &word) || among(YES, &word) {
        return Ok(among(YES, &word));
    }
    Err(Fault::new(Code::InvalidValue, format!("{} is not yes or no", text::quoted(cell))))
}

/// Items separated by `;`, `|`, a line break or, outside brackets, a comma. `none` is no items.
pub fn list(cell: &str) -> Vec<&str> {
    let cell = cell.trim();
    let cell = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(cell);
    if cell.eq_ignore_ascii_case("none") || is_placeholder(cell) {
        return Vec::new();
    }
    let mut depth = 0_u32;
    let items = cell.split(|letter| {
        match letter {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_list_separator(letter) && (letter != ',' || depth == 0)
    });
    let items = items.map(|item| item.trim().trim_matches(['"', '\'']));
    items.filter(|item| !item.is_empty()).collect()
}

/// A Mac may save `é` as two characters, and a name must make the same id either way.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

/// A long name may be wrapped in its cell, or pasted with no-break spaces.
pub(crate) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What people write in a cell that they have no answer for.
pub(crate) fn is_placeholder(cell: &str) -> bool {
    ["-", "–", "—", "n/a", "na", "n.a."].iter().any(|nothing| cell.eq_ignore_ascii_case(nothing))
}

pub(super) fn is_list_separator(letter: char) -> bool {
    matches!(letter, ',' | ';' | '|' | '\n' | '，' | '；' | '、')
}

const STARTS_A_FORMULA: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Text that a spreadsheet will show rather than run. [`unguarded`] undoes it.
pub fn guarded(text: &str) -> Cow<'_, str> {
    if text.trim_start_matches('\'').starts_with(STARTS_A_FORMULA) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// The text that [`guarded`] was given.
pub fn unguarded(cell: &str) -> &str {
    let rest = cell.strip_prefix('\'');
    rest.filter(|rest| rest.trim_start_matches('\'').starts_with(STARTS_A_FORMULA)).unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decimal_comma_is_read_unless_it_is_ambiguous() {
        assert_eq!(number(" 62,5 "), Ok(62.5));
        assert!(number("1,234").is_err());
        for cell in ["1.234,5", "1,234.5", "1\u{a0}234,5", "１２３４.５"] {
            assert_eq!(number(cell), Ok(1234.5), "{cell}");
        }
        for cell in ["NaN", "", "1 2", "1.2.3", "1,234,567"] {
            assert!(number(cell).is_err(), "{cell}");
        }
    }

    #[test]
    fn a_formula_stays_text_and_reads_back() {
        assert_eq!(guarded("=1+1"), "'=1+1");
        for text in ["=1+1", "'=1+1", "'tis", "plain"] {
            assert_eq!(unguarded(&guarded(text)), text);
        }
    }
}
