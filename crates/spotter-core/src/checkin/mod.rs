//! A check-in in plain words, read into today's preferences. It fails closed.
//!
//! A clause asks for something only when it is understood whole. Any other is a question if it is
//! about health, is passed over if there is good evidence of small talk, and is otherwise handed
//! to the coach unread. Words only ever add limits: lifting one is left to a person.
//!
//! | Step | Module |
//! |---|---|
//! | cut the text at its punctuation | `piece` |
//! | tag its words, and find the exercises | `cue`, `message` |
//! | work out what each would do | `health`, `wishes`, `effect` |
//! | find warning signs and conditions | `signs`, `warning_signs`, `alarm` |
//! | sort the pieces, with a classifier for what the rules left | `topic`, `triage` |
//! | keep the effects that hold | `reading` |
//!
//! `pain` puts the same readers to a note in a journal.

mod alarm;
mod answer;
mod cue;
mod effect;
mod health;
mod message;
mod on_file;
mod pain;
mod piece;
mod reading;
mod signs;
#[cfg(test)]
mod tests;
mod topic;
mod triage;
mod warning_signs;
mod wishes;

pub use on_file::OnFile;
pub(crate) use pain::{pain_in, tells_of_relief};
use schemars::JsonSchema;
use serde::Serialize;
pub use warning_signs::{Urgency, Urgent};

use crate::caps::Cap;
use crate::catalog::{Catalog, Joint};
use crate::fault::Fault;
use crate::select::Client;
use crate::spelling;
use crate::vocab::Set;
use reading::Reading;

pub const LENGTH: Cap = Cap::new(2_000, "characters in a check-in");

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct ParsedCheckIn {
    /// To show to the client at once.
    pub urgent: Option<Urgent>,
    /// Today's wishes and limits, to confirm, in the fields of a group request's client.
    pub preferences: Client,
    /// What to ask before the session.
    pub questions: Vec<String>,
    /// The client's words that were not understood, for the coach to read.
    pub unread: Vec<String>,
    /// The ids of conditions that were named. None is a limit until a coach confirms it.
    pub conditions: Vec<String>,
    /// The joints said to be fine. A limit on one stays until a person lifts it.
    pub said_fine: Set<Joint>,
}

pub fn parse(text: &str, catalog: &Catalog) -> Result<ParsedCheckIn, Fault> {
    LENGTH.check(text.chars().count())?;
    Ok(Reading::of(text, catalog).parsed().with_limits_first())
}

/// Reads the answer to "Anything new with your health?". None if it is a plain denial.
///
/// Any other is one question. Its limits and warning signs count, and it asks for nothing.
pub fn parse_health(answer: &str, catalog: &Catalog) -> Result<Option<ParsedCheckIn>, Fault> {
    let ParsedCheckIn { urgent, mut preferences, conditions, .. } = parse(answer, catalog)?;
    preferences.muscle_target = Set::EMPTY;
    preferences.exercise_requests.include.clear();
    preferences.intensity = None;
    let questions = vec![question(&piece::own_words(answer), effect::IS_IT_SAFE)];
    let found = ParsedCheckIn { urgent, preferences, questions, conditions, ..Default::default() };
    Ok((!answer::is_denial(answer)).then_some(found))
}

/// `text` without the sentences that tell of the client's health, which no model may be sent.
pub fn without_health(text: &str, catalog: &Catalog) -> String {
    Reading::of(text, catalog).without_health()
}

/// Whether the rules know `word`, which is then unlikely to be somebody's name.
pub fn knows(word: &str) -> bool {
    spelling::words(word).iter().all(|word| cue::CUES.knows(word))
}

impl ParsedCheckIn {
    /// Where a message both asks for something and limits it, the limit holds.
    #[must_use]
    pub fn with_limits_first(mut self) -> Self {
        let Client { muscle_target, muscle_lessen, exercise_requests, avoid_joints, .. } =
            &mut self.preferences;
        *muscle_target = *muscle_target - *muscle_lessen;
        exercise_requests.include.retain(|id| !exercise_requests.avoid.contains(id));
        self.said_fine = self.said_fine - *avoid_joints;
        self
    }

    /// Adds a question, unless it is there already.
    pub fn ask(&mut self, question: String) {
        add_once(&mut self.questions, question);
    }

    fn raise(&mut self, level: Urgency) {
        let before = self.urgent.as_ref().map(|urgent| urgent.level);
        self.urgent = before.max(Some(level)).map(Urgent::from);
    }
}

fn question(said: &str, question: &str) -> String {
    format!("You said \"{said}\". {question}")
}

pub(crate) fn add_once(list: &mut Vec<String>, item: String) {
    if !list.contains(&item) {
        list.push(item);
    }
}
