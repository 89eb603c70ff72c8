//! Saying so when a workout comes onto a day that has one.

use spotter_core::code::Code;
use spotter_core::programme::{Outcome, Session, Status};
use spotter_core::warning::Warning;
use spotter_store::PlannedRow;

use super::diary::Diary;
use super::training::Enrolment;
use crate::Result;

/// So many clashes are told of.
const TOLD: usize = 6;

impl Diary {
    /// A warning for each of `rows` that is new on a day which has another workout.
    /// They are all the sessions of the `changed` programmes.
    pub(super) fn clashes(&self, changed: &[&str], rows: &[PlannedRow]) -> Vec<Warning> {
        let others =
            self.entries.iter().filter(|it| it.programme().is_none_or(|id| !changed.contains(&id)));
        let all = Vec::from_iter(others.map(|entry| &entry.row).chain(rows));
        let is_new = |row: &&PlannedRow| {
            !self.entries.iter().any(|it| it.row.id == row.id && it.date() == row.workout.date)
        };
        rows.iter().filter(is_new).filter_map(|row| row_on_its_day(row, &all)).take(TOLD).collect()
    }

    /// The same for a programme as it is to be, with these `kept` sessions.
    pub(super) fn clashes_of(&self, new: &Enrolment, kept: &[Session]) -> Result<Vec<Warning>> {
        let sessions = new.course(kept).unfold(self.trainee(), self.today)?;
        let held = sessions.into_iter().filter(|(_, status)| *status != Status::Missed);
        Ok(self.clashes(&[&new.id], &Vec::from_iter(held.map(|(session, _)| new.row(session)))))
    }
}

/// Says so if another of `all` is on the day of `row`.
pub(super) fn row_on_its_day(row: &PlannedRow, all: &[&PlannedRow]) -> Option<Warning> {
    let date = row.workout.date;
    let is_on = |it: &PlannedRow| match it.outcome {
        Outcome::Open => it.workout.date == date,
        outcome => outcome.done_on() == Some(date),
    };
    let other = all.iter().find(|it| it.id != row.id && is_on(it))?;
    let name = other.workout.name.as_deref().unwrap_or("a workout");
    Some(Warning::new(Code::Overlap, format!("{date} also has {name} ({})", other.id)))
}
