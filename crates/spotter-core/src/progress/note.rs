//! A dated note in an athlete's journal.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

use crate::caps::Cap;
use crate::catalog::Catalog;
use crate::checkin::{self, Urgent};
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::fields::Fields;
use crate::history::{LoggedSet, latest_day};

pub const NOTES_A_DAY: Cap = Cap::new(20, "notes on one day");
const LENGTH: Cap = Cap::new(checkin::LENGTH.most, "characters in a note");
/// Where notes stand among other things, each is cut to this many characters.
const EXCERPT: usize = 160;

crate::id_type!(
    /// Tells a note from the athlete's others.
    NoteId
);

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "JournalNote")]
pub struct Note {
    pub id: NoteId,
    pub date: Date,
    pub text: String,
    /// It tells of pain, an injury or a warning sign. "No pain today" doesn't.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mentions_pain: bool,
}

impl Note {
    /// Checks and reads `text`, and gives any advice that a warning sign in it calls for.
    ///
    /// No fault quotes the text, since a fault may be logged.
    pub fn write(
        id: NoteId,
        date: Date,
        text: &str,
        today: Date,
        catalog: &Catalog,
    ) -> Result<(Self, Option<Urgent>), Faults> {
        let (text, mut fields) = (text.trim(), Fields::default());
        fields.keep("text", LENGTH.check(text.chars().count()));
        if text.is_empty() {
            fields.0.push(Fault::new(Code::MissingField, "the note is empty").at("text"));
        }
        fields.date("date", Some(date));
        if date > latest_day(today) {
            fields
                .0
                .push(Fault::new(Code::FutureDate, format!("{date} is in the future")).at("date"));
        }
        fields.or(())?;
        let (hurts, urgent) = checkin::pain_in(text, catalog);
        Ok((
            Self { id, date, text: text.to_owned(), mentions_pain: hurts || urgent.is_some() },
            urgent,
        ))
    }

    /// The day of the latest of `notes`, which are newest first, to say that the pain which `set`
    /// had on the day `hurt` is better. None if one tells of pain after that.
    pub fn relief(notes: &[Self], set: &LoggedSet, hurt: Date, catalog: &Catalog) -> Option<Date> {
        let exercise = &catalog[set.find_in(catalog)?];
        let mut since = notes.iter().take_while(|it| it.date > hurt && !it.mentions_pain);
        since.find(|it| checkin::tells_of_relief(&it.text, exercise, catalog)).map(|it| it.date)
    }

    /// With a long text cut short, and ending in `…`.
    #[must_use]
    pub fn excerpt(mut self) -> Self {
        if let Some((end, _)) = self.text.char_indices().nth(EXCERPT) {
            self.text.replace_range(end.., "…");
        }
        self
    }
}
