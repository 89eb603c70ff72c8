//! A cell with a number for each set: `12/10/8`, `[50, 45, 35]`, `12-10-8`.

use super::term::Term;
use crate::history::format::Column;

/// What is known of a cell before it is cut up.
#[derive(Clone, Copy)]
pub struct Hints {
    pub column: Column,
    /// How many sets the rest of the row says that there were.
    pub sets: Option<usize>,
    pub has_decimal_commas: bool,
}

/// The items of `text`, or why it can't be told what they are. A cell that is no list is one item.
pub fn items(text: &str, hints: Hints) -> Result<Vec<&str>, &'static str> {
    let inside = text.strip_prefix(['[', '(']).and_then(|it| it.strip_suffix([']', ')']));
    let list = inside.unwrap_or(text);
    let cut = |separators: &[char]| -> Vec<&str> {
        list.split(separators).map(str::trim).filter(|it| !it.is_empty()).collect()
    };
    let is_list = |items: &Vec<&str>| {
        // A spreadsheet turns `12/10/8` into a date, whose year is no number of reps.
        let is_item =
            |it: &&str| Term::read(it).is_some_and(|it| it.bare().is_none_or(|it| it < 1900.0));
        items.len() > 1 && items.iter().all(is_item)
    };
    if let Some(items) = Some(cut(&[';', '/', '|', '\n', '；', '、'])).filter(is_list) {
        return Ok(items);
    }
    let by_commas: Vec<&str> = list.split(", ").map(str::trim).collect();
    if let Some(items) = Some(by_commas).filter(|it| is_list(it) && !it.concat().contains(',')) {
        return Ok(items);
    }
    if let Some(items) = Some(cut(&[',', '，'])).filter(is_list) {
        match items[..] {
            [whole, rest] if inside.is_none() && whole.ends_with(char::is_numeric) => {
                if !is_two_sets(rest, hints)? {
                    return Ok(vec![text]);
                }
                return Ok(items);
            }
            _ => return Ok(items),
        }
    }
    // With two numbers a dash is a range, and a space parts thousands.
    let by_dashes = Some(cut(&['-', '–'])).filter(|it| it.len() > 2 && !list.starts_with('-'));
    let by_spaces = || Some(cut(&[' '])).filter(|it| it.len() > 2 || hints.sets == Some(2));
    let is_bare = |it: &Vec<&str>| it.iter().all(|it| it.ends_with(char::is_numeric));
    Ok(by_dashes.or_else(by_spaces).filter(|it| is_list(it) && is_bare(it)).unwrap_or(vec![list]))
}

/// Whether the one comma before `rest` parts two sets, and is no decimal mark.
fn is_two_sets(rest: &str, hints: Hints) -> Result<bool, &'static str> {
    let digits = rest.chars().take_while(char::is_ascii_digit).count();
    let is_zeros = rest.starts_with('0');
    match (hints.column, hints.sets) {
        _ if is_zeros => Ok(false),
        (Column::Reps, Some(2)) => Ok(true),
        (Column::Reps, None) => Ok(rest != "5"),
        (_, Some(2)) if digits == 2 && !hints.has_decimal_commas => {
            Err("could be one number or two; write a decimal with a point, and a list with slashes")
        }
        (_, Some(2)) => Ok(digits > 2 && !hints.has_decimal_commas),
        _ => Ok(false),
    }
}
