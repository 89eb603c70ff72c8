//! An athlete's journal: dated notes, on rest days too.
//!
//! A note is health data. It is for its athlete and for staff, and no screen or model is sent one.

use jiff::ToSpan;
use jiff::civil::{Date, date};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::checkin::Urgent;
use spotter_core::code::Code;
use spotter_core::ids::UserId;
use spotter_core::progress::{NOTES_A_DAY, Note, NoteId};
use spotter_store::random_id;

use crate::plans::not_found;
use crate::{Context, Operation, PageSize, Result, Role};

const USUAL_PAGE: PageSize = PageSize::of(10);
/// Days are compared as text, which takes a year of four digits.
const EVER: (Date, Date) = (date(1000, 1, 1), Date::MAX);
/// A briefing has this many of the latest notes, and as many more that mention pain.
const BRIEFED: usize = 3;
/// So many of the latest are read for word that a pain has gone.
const READ_FOR_RELIEF: usize = 30;

/// Adds a note to an athlete's journal. The same words on the same day are stored once.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddNote {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    pub text: String,
    /// Default: today.
    pub date: Option<Date>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct NoteReply {
    pub athlete: UserId,
    #[serde(flatten)]
    pub note: Note,
    /// It was there already.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub replayed: bool,
    /// For a warning sign in the note. Show it to the athlete at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub urgent: Option<Urgent>,
}

impl Operation for AddNote {
    type Reply = NoteReply;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<NoteReply> {
        let (athlete, today) = (context.athlete(self.athlete.as_ref()).await?.id, context.today());
        let (id, day) = (NoteId::new(random_id()), self.date.unwrap_or(today));
        let (note, urgent) = Note::write(id, day, &self.text, today, context.base_catalog())?;
        let mut writer = context.write().await?;
        let that_day = writer.notes(&athlete, (day, day), NOTES_A_DAY.most).await?;
        if let Some(same) = that_day.iter().find(|it| it.text == note.text) {
            return Ok(NoteReply { athlete, note: same.clone(), replayed: true, urgent });
        }
        NOTES_A_DAY.check(that_day.len() + 1)?;
        writer.add_note(&athlete, &note).await?;
        writer.commit().await?;
        Ok(NoteReply { athlete, note, replayed: false, urgent })
    }
}

/// Lists the notes in an athlete's journal, newest first.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListNotes {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    pub from: Option<Date>,
    /// The last day to include: the `next` of the page before.
    pub to: Option<Date>,
    /// How many: 10 unless given, and then the rest of the last one's day.
    pub limit: Option<PageSize>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Journal {
    pub athlete: UserId,
    pub notes: Vec<Note>,
    /// Present when there are older ones. Send it as `to`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<Date>,
}

impl Operation for ListNotes {
    type Reply = Journal;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<Journal> {
        let athlete = context.athlete(self.athlete.as_ref()).await?.id;
        let limit = self.limit.unwrap_or(USUAL_PAGE).get();
        let days = (self.from.unwrap_or(EVER.0), self.to.unwrap_or(EVER.1));
        let mut notes = context.read().notes(&athlete, days, limit + NOTES_A_DAY.most).await?;
        let last_day = notes.get(limit - 1).map_or(Date::MIN, |last| last.date);
        let older = notes.split_off(notes.partition_point(|note| note.date >= last_day));
        Ok(Journal { athlete, notes, next: older.first().map(|note| note.date) })
    }
}

/// Removes a note from an athlete's journal.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeleteNote {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    pub note_id: NoteId,
}

impl Operation for DeleteNote {
    type Reply = Note;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<Note> {
        let (athlete, id) = (context.athlete(self.athlete.as_ref()).await?.id, &self.note_id);
        let mut writer = context.write().await?;
        let note = writer.note(&athlete, id).await?;
        let note = note.ok_or_else(|| not_found(Code::UnknownNote, "note", id.as_str()))?;
        writer.remove_note(&athlete, id).await?;
        writer.commit().await?;
        Ok(note)
    }
}

/// The latest notes, and those of the last `pain_days` that mention pain. Long ones are cut short.
pub(crate) async fn briefed(
    context: &Context,
    athlete: &UserId,
    pain_days: i32,
) -> Result<Vec<Note>> {
    let mut reader = context.read();
    let mut notes = reader.notes(athlete, EVER, BRIEFED).await?;
    if notes.len() == BRIEFED {
        let since = context.today().saturating_sub(pain_days.days());
        let mut pains =
            reader.pain_notes(std::slice::from_ref(athlete), since).await?.take(athlete);
        pains.retain(|pain| !notes.contains(pain));
        notes.extend(pains.into_iter().take(BRIEFED));
    }
    Ok(notes.into_iter().map(Note::excerpt).collect())
}

/// The latest of the notes from the day `first` on, newest first.
pub(crate) async fn since(context: &Context, athlete: &UserId, first: Date) -> Result<Vec<Note>> {
    Ok(context.read().notes(athlete, (first, EVER.1), READ_FOR_RELIEF).await?)
}
