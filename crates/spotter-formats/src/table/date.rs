//! Dates and times as phones and spreadsheets spell them.
//!
//! A cell is put into one spelling, `13/Feb/2026`, and jiff reads that by the patterns of each
//! order that the file may be in.

use jiff::civil::{Date, DateTime, Time, date};
use jiff::{SignedDuration, Timestamp};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::history::latest_day;
use spotter_core::vocab::Vocabulary;
use spotter_core::{text, vocabulary};

use super::month;
use crate::among;

vocabulary! {
    /// How to read a date such as 03/04/2026 or 26/03/04.
    DateOrder as "date order" {
        DayFirst = "day_first", MonthFirst = "month_first", YearFirst = "year_first",
    }
    synonyms { "dmy" => [DayFirst], "mdy" => [MonthFirst], "ymd" => [YearFirst] }
}

/// For a date with nothing beside it to show its order.
pub const ANY_ORDER: &[DateOrder] = DateOrder::ALL;

/// These read the same in any order.
const PLAIN: [&str; 5] = ["%Y/%m/%d", "%Y%m%d", "%Y/%b/%d", "%d/%b/%Y", "%b/%d/%Y"];

impl DateOrder {
    fn patterns(self) -> &'static [&'static str] {
        match self {
            Self::DayFirst => &["%d/%m/%Y", "%d/%m/%y", "%d/%b/%y", "%b/%d/%y"],
            Self::MonthFirst => &["%m/%d/%Y", "%m/%d/%y", "%d/%b/%y", "%b/%d/%y"],
            Self::YearFirst => &["%y/%m/%d", "%y/%b/%d"],
        }
    }
}

/// Words that stand in a date and say nothing about it.
const FILLERS: &str = "t z utc gmt at of st nd rd th er de del a las à às um uhr kl om г р 일";
const MORNING: &str = "am 上午 午前 오전";
const AFTERNOON: &str = "pm p 下午 午後 오후";
const LONGEST: usize = 80;
/// `%Y` would take the 26 of 13/02/26 for a year too.
const EARLIEST_YEAR: i16 = 1900;

/// What a file's dates, taken together, show of their order.
pub struct Evidence {
    /// The orders in which every date so far exists.
    possible: Vec<DateOrder>,
    /// Those in which every one has also come.
    past: Vec<DateOrder>,
    latest: Date,
}

impl Evidence {
    /// An order that is `stated` stands, whatever the dates show. Otherwise it is one of `orders`.
    pub fn new(stated: Option<DateOrder>, orders: &[DateOrder], today: Date) -> Self {
        let orders = stated.as_ref().map_or(orders, std::slice::from_ref);
        Self { past: orders.to_vec(), possible: orders.to_vec(), latest: latest_day(today) }
    }

    /// A cell that is a past date in no order is a slip, and shows nothing.
    pub fn add(&mut self, cell: &str) {
        if self.possible.len() == 1 || is_year_first(cell) {
            return;
        }
        let Some(parts) = Parts::of(cell) else { return };
        let is_past = |&order: &_| parts.usual_date(order).is_some_and(|day| day <= self.latest);
        if self.possible.iter().any(is_past) {
            self.past.retain(is_past);
            self.possible.retain(|&order| parts.usual_date(order).is_some());
        }
    }

    /// The orders that are left.
    pub fn orders(self) -> Vec<DateOrder> {
        if self.past.is_empty() { self.possible } else { self.past }
    }
}

/// A day, in any spelling that [`moment`] reads.
pub fn day(cell: &str, orders: &[DateOrder]) -> Result<Date, Fault> {
    moment(cell, orders).map(DateTime::date)
}

/// A date and time as the writer's clock showed them, to the second: an offset is passed over.
///
/// A date that `orders` read differently, such as 03/04/2026, is refused as [`Code::AmbiguousDate`].
pub fn moment(cell: &str, orders: &[DateOrder]) -> Result<DateTime, Fault> {
    let cell = cell.trim();
    let refuse = |code, why: &str| {
        Fault::new(code, format!("{} {why}; write it as YYYY-MM-DD", text::quoted(cell)))
    };
    let invalid = || refuse(Code::InvalidDate, "is not a date");
    if let Some(moment) = from_machine(cell) {
        return Ok(moment);
    }
    let parts = Parts::of(cell).ok_or_else(invalid)?;
    let read = |order| if orders.len() == 1 { parts.date(order) } else { parts.usual_date(order) };
    let readings = || orders.iter().filter_map(|&order| Some((order, read(order)?)));
    let (_, date) = readings().next().ok_or_else(invalid)?;
    if readings().any(|(_, other)| other != date) {
        let orders = text::list(readings().map(|(order, _)| order.label()), "or");
        return Err(refuse(Code::AmbiguousDate, &format!("could be {orders}")));
    }
    Ok(date.to_datetime(parts.time.unwrap_or_default()))
}

/// Whether it is a date in any order, and no number that a spreadsheet might mean as one.
pub fn is_written_date(cell: &str) -> bool {
    super::cell::number(cell).is_err()
        && moment(cell, ANY_ORDER).err().is_none_or(|it| it.code == Code::AmbiguousDate)
}

/// The time of day in a cell, which may hold a date too.
pub fn time_of_day(cell: &str) -> Option<Time> {
    from_machine(cell).map(DateTime::time).or_else(|| Parts::of(cell)?.time)
}

/// What is the same in two cells of one day before the order is known, and the cell's time.
pub fn day_and_time(cell: &str) -> (String, Option<Time>) {
    let whole = from_machine(cell).map(|it| (it.date().to_string(), Some(it.time())));
    let parted = whole.or_else(|| Parts::of(cell).map(|parts| (parts.date, parts.time)));
    parted.unwrap_or_else(|| (cell.to_owned(), None))
}

/// The very moment that a cell names, to the second, if it has an offset or says UTC.
pub fn instant(cell: &str) -> Option<Timestamp> {
    let cell = cell.trim();
    let instant = cell.parse().or_else(|_| Timestamp::strptime("%F %T %z", cell)).ok()?;
    Timestamp::from_second(instant.as_second()).ok()
}

/// Adds to the fault of a `cell` that is [`Code::AmbiguousDate`] that its order can be given.
pub fn offer_orders(mut fault: Fault, cell: &str, orders: &[DateOrder]) -> Fault {
    if let Some(parts) = Parts::of(cell.trim()).filter(|_| fault.code == Code::AmbiguousDate) {
        let fitting = orders.iter().filter(|&&order| parts.usual_date(order).is_some());
        let flags = fitting.map(|order| order.to_string().replace('_', "-"));
        fault.message += &format!(", or give --date-order {}", text::list(flags, "or"));
    }
    fault
}

fn is_year_first(cell: &str) -> bool {
    cell.as_bytes().get(..4).is_some_and(|start| start.iter().all(u8::is_ascii_digit))
}

/// The spellings that programs write, which have one reading.
fn from_machine(cell: &str) -> Option<DateTime> {
    from_iso(cell).or_else(|| from_serial(cell))
}

fn from_iso(cell: &str) -> Option<DateTime> {
    let moment = Some(cell).filter(|cell| is_year_first(cell))?.parse::<DateTime>().ok()?;
    moment.with().subsec_nanosecond(0).build().ok().filter(|it| it.year() >= EARLIEST_YEAR)
}

/// A spreadsheet's count of days, which is what a date cell holds once its format is lost.
fn from_serial(cell: &str) -> Option<DateTime> {
    let days: f64 = cell.replace(',', ".").parse().ok()?;
    let seconds = (10_000.0..100_000.0).contains(&days).then_some((days * 86_400.0).round())?;
    date(1899, 12, 30).at(0, 0, 0, 0).checked_add(SignedDuration::from_secs(seconds as i64)).ok()
}

/// What a cell holds, before day and month are told apart.
struct Parts {
    /// Its numbers and its month's English name, with a slash between each.
    date: String,
    time: Option<Time>,
    /// Dates with dots are never month first, wherever they are written.
    is_dotted: bool,
}

impl Parts {
    fn of(cell: &str) -> Option<Self> {
        if cell.len() > LONGEST {
            return None;
        }
        let cell = text::narrowed(cell).to_lowercase().replace(['日', '\u{a0}', '\u{202f}'], " ");
        let cell = ["a", "p"].iter().fold(cell, |cell, half| {
            let joined = format!("{half}m");
            cell.replace(&format!("{half}. m."), &joined).replace(&format!("{half}.m."), &joined)
        });
        let (rest, clock) = without_clock(&cell);
        let (mut date, mut half): (Vec<String>, _) = (Vec::new(), "");
        for word in runs(&rest) {
            let among = |words| among(words, word);
            if word.starts_with(|letter: char| letter.is_ascii_digit()) {
                date.push(word.to_owned());
            } else if among(MORNING) || among(AFTERNOON) {
                half = if among(MORNING) { "am" } else { "pm" };
            } else if among("年 년") {
                let year = date.pop()?;
                date.push(if year.len() == 2 { format!("20{year}") } else { year });
            } else if among("月 월") {
                let number = date.pop()?.parse().ok()?;
                date.push(month::numbered(number)?.to_owned());
            } else if let Some(name) = month::named(word) {
                date.push(name.to_owned());
            } else if !among(FILLERS) && !month::is_weekday(word) {
                return None;
            }
        }
        // `mar` is also Tuesday, in Spanish, French and Italian.
        let skipped = usize::from(date.len() == 4 && date[0] == "Mar");
        let time = match clock {
            "" => None,
            _ => Some(time(clock, half)?),
        };
        let after_first_number = rest.trim_start_matches(|letter: char| !letter.is_ascii_digit());
        let is_dotted = after_first_number.trim_start_matches(char::is_numeric).starts_with('.');
        Some(Self { date: date[skipped..].join("/"), time, is_dotted })
    }

    /// The date in `order`, if anybody who uses that order would spell it so.
    fn usual_date(&self, order: DateOrder) -> Option<Date> {
        let names_month = self.date.contains(char::is_alphabetic);
        let is_usual = match order {
            DateOrder::DayFirst => true,
            DateOrder::MonthFirst => !self.is_dotted || names_month,
            DateOrder::YearFirst => self.date.find('/') == Some(2) && !names_month,
        };
        if is_usual { self.date(order) } else { self.by(&PLAIN) }
    }

    fn date(&self, order: DateOrder) -> Option<Date> {
        self.by(&PLAIN).or_else(|| self.by(order.patterns()))
    }

    fn by(&self, patterns: &[&str]) -> Option<Date> {
        let mut dates = patterns.iter().filter_map(|it| Date::strptime(it, &self.date).ok());
        dates.find(|date| date.year() >= EARLIEST_YEAR)
    }
}

/// Each run of digits, and each run of letters.
fn runs(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|letter: char| !letter.is_alphanumeric());
        let is_number = text.chars().next()?.is_ascii_digit();
        let ends = |letter: char| !letter.is_alphanumeric() || letter.is_ascii_digit() != is_number;
        let run;
        (run, text) = text.split_at(text.find(ends).unwrap_or(text.len()));
        Some(run)
    })
}

/// The cell without its clock, the fraction of its second and its offset; and then the clock.
fn without_clock(cell: &str) -> (String, &str) {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_of_clock = |letter: char| letter.is_ascii_digit() || letter == ':';
    let Some((start, _)) = cell.split_once(':') else { return (cell.to_owned(), "") };
    let before = start.trim_end_matches(is_digit);
    let after = cell[before.len()..].trim_start_matches(is_of_clock);
    let clock = &cell[before.len()..cell.len() - after.len()];
    let after = after.strip_prefix('.').map_or(after, |it| it.trim_start_matches(is_digit));
    let offset = after.trim_start().trim_start_matches("gmt").trim_start_matches("utc");
    let offset = offset.strip_prefix(['+', '-']).filter(|it| it.chars().all(is_of_clock));
    (format!("{before} {}", if offset.is_some() { "" } else { after }), clock)
}

/// `half` is `am`, `pm` or empty. An hour past 12 needs neither, and is taken as it is.
fn time(clock: &str, half: &str) -> Option<Time> {
    let with_half = format!("{clock}{half}");
    let by = |patterns: [&str; 2], text: &str| {
        patterns.iter().find_map(|pattern| Time::strptime(pattern, text).ok())
    };
    by(["%I:%M:%S%p", "%I:%M%p"], &with_half).or_else(|| by(["%H:%M:%S", "%H:%M"], clock))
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
            "26年2月13日 19:06",
            "Friday, February 13th, 2026 at 7:06\u{202f}pm",
            "13 févr. 2026, 19:06",
            "13 de fev. de 2026, 7:06 p. m.",
            "13 февр. 2026 г., 19:06",
            "13 2月 2026, 19:06",
            "2026年2月13日 下午7:06",
            "2026. 2. 13. 오후 7:06",
            "46066.7958333",
            "2026-02-13 19:06:00 +0000",
            "Fri Feb 13 2026 19:06:00 GMT+0100",
            "Freitag, 13. Februar 2026 um 19:06",
            "viernes, 13 de febrero de 2026 a las 19:06",
            "19:06 13/02/2026",
        ] {
            assert_eq!(moment(cell, ANY_ORDER), Ok(date(2026, 2, 13).at(19, 6, 0, 0)), "{cell}");
        }
        assert_eq!(moment("2026-02-13 12:30 AM", ANY_ORDER), Ok(date(2026, 2, 13).at(0, 30, 0, 0)));
    }

    #[test]
    fn months_that_start_alike_are_told_apart() {
        for (name, month) in [
            ("juin", 6),
            ("juil.", 7),
            ("März", 3),
            ("Mrz", 3),
            ("marraskuuta", 11),
            ("mar", 3),
            ("sept", 9),
            ("června", 6),
            ("čvc", 7),
            ("мая", 5),
            ("нояб.", 11),
            ("aout", 8),
            ("Ağu", 8),
        ] {
            assert_eq!(day(&format!("1 {name} 2026"), ANY_ORDER), Ok(date(2026, month, 1)));
        }
    }

    #[test]
    fn a_tuesday_is_not_taken_for_march() {
        assert_eq!(day("mar, 3 feb 2026", ANY_ORDER), Ok(date(2026, 2, 3)));
    }

    #[test]
    fn a_date_that_reads_both_ways_needs_an_order() {
        assert_eq!(day("03/04/2026", ANY_ORDER).unwrap_err().code, Code::AmbiguousDate);
        assert_eq!(day("04/04/2026", ANY_ORDER), Ok(date(2026, 4, 4)));
        assert_eq!(day("03.04.2026", ANY_ORDER), Ok(date(2026, 4, 3)));
    }

    /// The first of `cells`, read beside the others on 10 June 2026.
    fn first_of(cells: &[&str], stated: Option<DateOrder>) -> String {
        let mut evidence = Evidence::new(stated, ANY_ORDER, date(2026, 6, 10));
        cells.iter().for_each(|cell| evidence.add(cell));
        day(cells[0], &evidence.orders())
            .map_or_else(|fault| fault.code.to_string(), |day| day.to_string())
    }

    #[test]
    fn an_order_is_taken_only_if_no_other_gives_past_dates() {
        for (cells, first) in [
            (&["26/03/02", "26/03/04", "26/03/09"][..], "ambiguous_date"),
            (&["26.03.02", "26.03.04"], "ambiguous_date"),
            (&["13/02/26"], "ambiguous_date"),
            (&["26/03/02", "26/03/30"], "2026-03-02"),
            (&["13/02/26", "27/02/26"], "2026-02-13"),
            (&["13/02/26", "3/03/26"], "2026-02-13"),
            (&["03/04/2026", "03/14/2026"], "2026-03-04"),
            (&["03/04/2026", "03/11/2026"], "2026-03-04"),
            (&["03/04/2026", "03/11/2026", "11/03/2026"], "ambiguous_date"),
            (&["13/02/26", "30/02/26"], "ambiguous_date"),
            (&["14/03/2026", "03/14/2026"], "2026-03-14"),
        ] {
            assert_eq!(first_of(cells, None), first, "{cells:?}");
        }
        assert_eq!(first_of(&["26/03/02"], Some(DateOrder::YearFirst)), "2026-03-02");
        assert_eq!(first_of(&["14/03/2026"], Some(DateOrder::MonthFirst)), "invalid_date");
    }

    #[test]
    fn what_is_not_a_date_is_refused() {
        for cell in ["", "Total", "2026-02-30", "2026-13-01", "2026-02-13 25:00", "2026", "1 2 3 4"]
        {
            assert_eq!(moment(cell, ANY_ORDER).unwrap_err().code, Code::InvalidDate, "{cell}");
        }
    }
}
