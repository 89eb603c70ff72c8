//! Whether a workbook's sheets can be read, and left out, without asking.

use spotter_core::code::Code;
use spotter_core::text;
use spotter_core::warning::Warning;

use super::people;
use crate::table::{OtherSheet, Row, Stream, date};

/// Whether they are parts of one person's log, as far as their names and titles show.
pub fn are_of_one_log<'a>(streams: impl Iterator<Item = &'a Stream<'a>>) -> bool {
    let (mut subjects, mut owners) = (Vec::new(), Vec::new());
    for stream in streams {
        subjects.extend(stream.table.sheet.as_deref().map(people::subject));
        let title = stream.titles.iter().find(|title| people::says_whose(title));
        let words = title.map(|title| title.words().take(2).collect::<String>());
        owners.extend(words.as_deref().map(text::squashed));
    }
    [subjects, owners].iter().all(|all| all.iter().all(|each| *each == all[0]))
}

/// Whether a row has a date, a number and more, as a set has and a body weight hasn't.
pub fn may_hold_sets(sheet: &OtherSheet) -> bool {
    let has_number = |text: &str| text.contains(char::is_numeric);
    sheet.rows.iter().any(|row: &Row| {
        let numbered = || row.words().filter(|text| has_number(text));
        row.words().count() > 2 && numbered().count() > 1 && numbered().any(date::is_written_date)
    })
}

pub fn not_read(sheet: &OtherSheet) -> Warning {
    Warning::new(Code::UnreadSheet, format!("the sheet {} was not read", text::quoted(&sheet.name)))
}
