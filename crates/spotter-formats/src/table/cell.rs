//! One cell's text as a number, a yes or no, or a list; and text made safe to put in a cell.

use std::borrow::Cow;

use spotter_core::fault::Fault;
use spotter_core::text;

/// A number with a decimal point or a decimal comma. `1,234` could be either, and is refused.
pub fn number(cell: &str) -> Result<f64, Fault> {
    let cell = cell.trim();
    let refuse = |why| Fault::new("invalid_number", format!("{} {why}", text::quoted(cell)));
    if let Some((whole, fraction)) = cell.split_once(',')
        && fraction.len() == 3
        && fraction.bytes().all(|byte| byte.is_ascii_digit())
        && (1..=3).contains(&whole.len())
        && whole != "0"
    {
        return Err(refuse("could be thousands or a decimal; write it without the comma"));
    }
    let number = cell.replace(',', ".").parse::<f64>().ok();
    number.filter(|number| number.is_finite()).ok_or_else(|| refuse("is not a number"))
}

pub fn yes_or_no(cell: &str) -> Result<bool, Fault> {
    match cell.trim().to_lowercase().as_str() {
        "true" | "yes" | "y" | "1" | "x" | "on" | "wahr" | "vrai" | "verdadero" => Ok(true),
        "false" | "no" | "n" | "0" | "" | "off" | "falsch" | "faux" | "falso" => Ok(false),
        _ => Err(Fault::new("invalid_value", format!("{} is not yes or no", text::quoted(cell)))),
    }
}

/// Items separated by `;`, `|`, a line break or, outside brackets, a comma. `none` is no items.
pub fn list(cell: &str) -> Vec<&str> {
    let cell = cell.trim();
    let cell = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(cell);
    if ["none", "-", "n/a"].iter().any(|nothing| cell.eq_ignore_ascii_case(nothing)) {
        return Vec::new();
    }
    let mut depth = 0_u32;
    let items = cell.split(|letter| {
        match letter {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        matches!(letter, ';' | '|' | '\n') || (letter == ',' && depth == 0)
    });
    let items = items.map(|item| item.trim().trim_matches(['"', '\'']));
    items.filter(|item| !item.is_empty()).collect()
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
        assert!(number("NaN").is_err());
    }

    #[test]
    fn a_formula_stays_text_and_reads_back() {
        assert_eq!(guarded("=1+1"), "'=1+1");
        for text in ["=1+1", "'=1+1", "'tis", "plain"] {
            assert_eq!(unguarded(&guarded(text)), text);
        }
    }
}
