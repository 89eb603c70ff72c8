//! Amounts and lengths of time as the apps write them.

use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::text;

use crate::table::cell;
use crate::table::unit::time_starting;

/// `62.5 kg` as `62.5` and `kg`. The unit is empty if there is none.
pub fn split_unit(cell: &str) -> (&str, &str) {
    let amount = cell.trim_end_matches(|letter: char| !letter.is_numeric());
    let unit = cell[amount.len()..].trim_start();
    let is_amount_and_unit = !amount.is_empty() && unit.starts_with(char::is_alphabetic);
    if is_amount_and_unit { (amount, unit) } else { (cell, "") }
}

/// Empty or zero.
pub fn is_nothing(cell: &str) -> bool {
    let (amount, _) = split_unit(cell);
    amount.split(':').all(|part| part.is_empty() || cell::number(part) == Ok(0.0))
}

/// Seconds from `95`, `1:35`, `0:01:35` or `1h 35min`. A bare number counts in `unit` seconds.
pub fn seconds(cell: &str, unit: Option<f64>) -> Result<f64, Fault> {
    let seconds = if cell.contains(':') {
        from_clock(cell)
    } else {
        cell::number(cell)
            .ok()
            .map(|count| count * unit.unwrap_or(1.0))
            .or_else(|| from_words(&cell.to_lowercase()))
    };
    let refuse = || format!("{} is not a length of time", text::quoted(cell));
    seconds
        .filter(|&seconds| seconds >= 0.0)
        .ok_or_else(|| Fault::new(Code::InvalidValue, refuse()))
}

fn from_clock(cell: &str) -> Option<f64> {
    let mut parts = cell.splitn(3, ':');
    parts.try_fold(0.0, |sum, part| Some(sum * 60.0 + cell::number(part).ok()?))
}

fn from_words(cell: &str) -> Option<f64> {
    let (mut sum, mut rest) = (0.0, cell);
    while !rest.is_empty() {
        let (amount, after) = rest.split_at(rest.find(char::is_alphabetic)?);
        let (word, after) = after.split_at(after.find(char::is_numeric).unwrap_or(after.len()));
        sum += cell::number(amount).ok()? * time_starting(word)?;
        rest = after;
    }
    Some(sum)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_of_time_reads_in_any_spelling() {
        for cell in ["5700", "5700.0", "1:35:00", "95:00", "1h 35m", "1 Std. 35 Min.", "1時間35分"]
        {
            assert_eq!(seconds(cell, None), Ok(5700.0), "{cell}");
        }
        for cell in ["soon", "-5", "1h 35", "1:2:3:4"] {
            assert!(seconds(cell, None).is_err(), "{cell}");
        }
    }
}
