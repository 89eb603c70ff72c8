//! Dates and times as phones and spreadsheets spell them.
//!
//! jiff parses one known format, in English. Here the format is unknown, so a cell is cut
//! into numbers and words, and jiff judges the date that they make.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time, date};
use spotter_core::fault::Fault;
use spotter_core::{text, vocabulary};

vocabulary! {
    /// How to read a date such as 03/04/2026.
    DateOrder as "date order" { DayFirst = "day_first", MonthFirst = "month_first" }
    synonyms { "dmy" => [DayFirst], "mdy" => [MonthFirst] }
}

/// The code of the fault for a date that reads both ways.
pub const AMBIGUOUS: &str = "ambiguous_date";

/// How each month's name starts, in Western European and Nordic languages, Polish, Czech,
/// Hungarian, Turkish, Indonesian, Russian and Ukrainian. The longest match wins.
const MONTHS: [&str; 12] = [
    "jan jän ene gen sty led oca tammi янв січ",
    "feb fev fév lut úno şub helmi фев лют",
    "mar mär már mrz mrt maa bře maalis мар бер",
    "apr abr avr ápr kwi dub nis huhti апр кві",
    "may mai maj máj mag mei kvě touko мая май тра",
    "jun jún juin giu cze čvn červn haz kesä июн чер",
    "jul júl juil lug lip čvc červenc tem heinä июл лип",
    "aug ago aoû aou agu agt sie srp ağu elo авг сер",
    "sep set szep wrz zář eyl syys сен вер",
    "oct okt out ott paź říj eki loka окт жов",
    "nov lis kas marras ноя лис",
    "dec dez déc dic des gru pro ara joulu дек гру",
];
/// Words that stand in a date and say nothing about it.
const FILLERS: &str = "t z utc gmt at of st nd rd th er de del à às um uhr kl om г р 年 日 년 일 \
    mon tue tues wed thu thur thurs fri sat sun \
    monday tuesday wednesday thursday friday saturday sunday";
const MORNING: &str = "am a 上午 午前 오전";
const AFTERNOON: &str = "pm p 下午 午後 오후";
const LONGEST: usize = 80;

/// The order that a column's dates show, where one of them can be read only one way.
pub fn order_of<'a>(cells: impl IntoIterator<Item = &'a str>) -> Option<DateOrder> {
    let unsure = cells.into_iter().filter(|cell| !is_year_first(cell));
    unsure.filter_map(Parts::of).find_map(|parts| parts.evident_order())
}

/// A day, in any spelling that [`moment`] reads.
pub fn day(cell: &str, order: Option<DateOrder>) -> Result<Date, Fault> {
    moment(cell, order).map(DateTime::date)
}

/// A date and time as the writer's clock showed them, to the second: an offset is passed over.
///
/// Without an `order`, a date such as 03/04/2026 is refused as [`AMBIGUOUS`].
pub fn moment(cell: &str, order: Option<DateOrder>) -> Result<DateTime, Fault> {
    let cell = cell.trim();
    let refuse = |code, why| {
        Fault::new(code, format!("{} {why}; write it as YYYY-MM-DD", text::quoted(cell)))
    };
    let invalid = || refuse("invalid_date", "is not a date");
    if let Some(moment) = from_serial(cell) {
        return Ok(moment);
    }
    let parts = Parts::of(cell).ok_or_else(invalid)?;
    let read = |order| parts.date(order);
    let date = match order.or(parts.evident_order()) {
        Some(order) => read(order),
        None if read(DateOrder::DayFirst) == read(DateOrder::MonthFirst) => {
            read(DateOrder::DayFirst)
        }
        None => return Err(refuse(AMBIGUOUS, "could be day first or month first")),
    };
    date.zip(parts.time()).map(|(date, time)| date.to_datetime(time)).ok_or_else(invalid)
}

fn is_year_first(cell: &str) -> bool {
    cell.as_bytes().get(..4).is_some_and(|start| start.iter().all(u8::is_ascii_digit))
}

/// A spreadsheet's count of days, which is what a date cell holds once its format is lost.
fn from_serial(cell: &str) -> Option<DateTime> {
    let days: f64 = cell.replace(',', ".").parse().ok()?;
    let seconds = (10_000.0..100_000.0).contains(&days).then_some((days * 86_400.0).round())?;
    date(1899, 12, 30).at(0, 0, 0, 0).checked_add(SignedDuration::from_secs(seconds as i64)).ok()
}

/// What a cell holds, before day and month are told apart.
#[derive(Default)]
struct Parts {
    numbers: Vec<u32>,
    /// A month given by name.
    month: Option<u32>,
    /// Hour, minute and perhaps second.
    clock: Vec<u32>,
    is_afternoon: Option<bool>,
    /// Dates with dots are day first wherever they are written.
    is_dotted: bool,
}

impl Parts {
    fn of(cell: &str) -> Option<Self> {
        if cell.len() > LONGEST {
            return None;
        }
        let mut parts = Self::default();
        let cell = text::narrowed(cell).to_lowercase();
        let mut rest = cell.as_str();
        while let Some(start) = rest.find(char::is_alphanumeric) {
            let (gap, token) = rest.split_at(start);
            let is_number = token.starts_with(|letter: char| letter.is_ascii_digit());
            let goes_on =
                |letter: char| letter.is_alphanumeric() && letter.is_ascii_digit() == is_number;
            let (token, after) = token.split_at(token.find(|l| !goes_on(l)).unwrap_or(token.len()));
            if is_number {
                parts.add_number(gap, token, after)?;
            } else {
                parts.add_word(token)?;
            }
            rest = after;
        }
        Some(parts)
    }

    fn add_number(&mut self, gap: &str, digits: &str, after: &str) -> Option<()> {
        let number: u32 = digits.parse().ok()?;
        let has_date = self.numbers.len() + usize::from(self.month.is_some()) == 3;
        let is_fraction_or_offset =
            has_date && !self.clock.is_empty() && gap.ends_with(['.', '+', '-']);
        if is_fraction_or_offset || self.clock.len() >= 3 && has_date {
            self.clock.resize(3, 0);
        } else if gap == ":" || after.starts_with(':') {
            self.clock.push(number);
        } else if digits.len() == 8 {
            self.numbers.extend([number / 10_000, number / 100 % 100, number % 100]);
        } else {
            self.is_dotted |= gap.starts_with('.') && self.numbers.len() == 1;
            self.numbers.push(number);
        }
        Some(())
    }

    fn add_word(&mut self, word: &str) -> Option<()> {
        let among = |words: &str| words.split(' ').any(|known| known == word);
        if among(MORNING) || among(AFTERNOON) {
            self.is_afternoon = Some(among(AFTERNOON));
        } else if among("月 월") {
            self.month = self.numbers.pop();
        } else if !among(FILLERS) && word != "m" {
            self.month = Some(month_named(word)?);
        }
        Some(())
    }

    fn evident_order(&self) -> Option<DateOrder> {
        match self.numbers[..] {
            [1..=31, _, _] if self.is_dotted => Some(DateOrder::DayFirst),
            [13..=31, 1..=12, _] => Some(DateOrder::DayFirst),
            [1..=12, 13..=31, _] => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }

    fn date(&self, order: DateOrder) -> Option<Date> {
        let (year, month, day) = match (self.month, self.numbers.as_slice(), order) {
            (Some(month), &[year @ 1000..=9999, day] | &[day, year], _)
            | (None, &[year @ 1000..=9999, month, day], _)
            | (None, &[day, month, year], DateOrder::DayFirst)
            | (None, &[month, day, year], DateOrder::MonthFirst) => (year, month, day),
            _ => return None,
        };
        // Two digits are read as POSIX reads them.
        let year = match year {
            0..=68 => year + 2000,
            69..=99 => year + 1900,
            1900.. => year,
            _ => return None,
        };
        Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
    }

    fn time(&self) -> Option<Time> {
        let part = |at: usize| i8::try_from(self.clock.get(at).copied().unwrap_or(0)).ok();
        let hour = match (part(0)?, self.is_afternoon) {
            (hour @ 0..=12, Some(is_afternoon)) => hour % 12 + 12 * i8::from(is_afternoon),
            (hour, _) => hour,
        };
        Time::new(hour, part(1)?, part(2)?, 0).ok()
    }
}

fn month_named(word: &str) -> Option<u32> {
    let starts = MONTHS.iter().zip(1..).flat_map(|(starts, month)| {
        starts.split(' ').filter(|start| word.starts_with(start)).map(move |s| (s.len(), month))
    });
    starts.max().map(|(_, month)| month)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_minute() {
        for cell in [
            "2026-02-13 19:06",
            "2026-02-13T19:06:00.421Z",
            "2026-02-13T19:06:00+05:30",
            "2026-02-13 19:06-0500",
            "2026/02/13 19:06",
            "20260213 19:06",
            "13/02/2026 19:06",
            "2/13/26 7:06 PM",
            "13.02.2026, 19:06 Uhr",
            "13 Feb 2026, 19:06",
            "13-Feb-26 19:06",
            "Friday, February 13th, 2026 at 7:06\u{202f}pm",
            "13 févr. 2026, 19:06",
            "13 de fev. de 2026, 7:06 p. m.",
            "13 февр. 2026 г., 19:06",
            "13 2月 2026, 19:06",
            "2026年2月13日 下午7:06",
            "2026. 2. 13. 오후 7:06",
            "46066.7958333",
        ] {
            assert_eq!(moment(cell, None), Ok(date(2026, 2, 13).at(19, 6, 0, 0)), "{cell}");
        }
        assert_eq!(moment("2026-02-13 12:30 AM", None), Ok(date(2026, 2, 13).at(0, 30, 0, 0)));
    }

    #[test]
    fn months_that_start_alike_are_told_apart() {
        for (name, month) in [("juin", 6), ("juil.", 7), ("März", 3), ("marraskuuta", 11)] {
            assert_eq!(day(&format!("1 {name} 2026"), None), Ok(date(2026, month, 1)));
        }
    }

    #[test]
    fn a_date_that_reads_both_ways_needs_an_order() {
        assert_eq!(day("03/04/2026", None).unwrap_err().code, AMBIGUOUS);
        assert_eq!(day("04/04/2026", None), Ok(date(2026, 4, 4)));
        assert_eq!(day("03.04.2026", None), Ok(date(2026, 4, 3)));
        let order = order_of(["03/04/2026", "03/14/2026"]);
        assert_eq!(day("03/04/2026", order), Ok(date(2026, 3, 4)));
        assert!(day("14/03/2026", order).is_err());
    }

    #[test]
    fn what_is_not_a_date_is_refused() {
        for cell in ["", "Total", "2026-02-30", "2026-13-01", "2026-02-13 25:00", "2026", "1 2 3 4"]
        {
            assert_eq!(moment(cell, None).unwrap_err().code, "invalid_date", "{cell}");
        }
    }
}
