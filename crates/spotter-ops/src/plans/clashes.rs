//! Saying so when a workout comes onto a day that has one, or a lift onto two days in a row.

use std::collections::BTreeSet;

use jiff::civil::Date;
use spotter_core::code::Code;
use spotter_core::history::BlockType;
use spotter_core::programme::{Outcome, Session, Status};
use spotter_core::text;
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

    /// Says so if `rows`, as for [`Self::clashes`], newly have a main lift on two days in a row.
    pub(super) fn back_to_back(&self, changed: &[&str], rows: &[PlannedRow]) -> Option<Warning> {
        let others =
            self.entries.iter().filter(|it| it.programme().is_none_or(|id| !changed.contains(&id)));
        let all = Vec::from_iter(others.map(|entry| &entry.row).chain(rows));
        let before = self.repeated_lifts(&Vec::from_iter(self.entries.iter().map(|it| &it.row)));
        let mut new = self.repeated_lifts(&all);
        new.retain(|it| !before.contains(it));
        let (first, last) = (new.first()?.0, new.last()?.0);
        let lifts = text::list(new.iter().filter(|it| it.0 == first).map(|it| &it.1), "and");
        let later = if last > first { ", and later too" } else { "" };
        let message = format!(
            "two days in a row now have {lifts}: {first} and the day before{later}; \
             a day between is better"
        );
        Some(Warning::new(Code::BackToBack, message))
    }

    /// The day and name of each main lift from today on that the day before has too, in order.
    fn repeated_lifts(&self, rows: &[&PlannedRow]) -> Vec<(Date, String)> {
        let mut lifts: BTreeSet<(Date, String)> = BTreeSet::new();
        for row in rows {
            let date = match row.outcome {
                Outcome::DoneOn(date) => date,
                Outcome::Open if row.workout.date >= self.today => row.workout.date,
                Outcome::Open | Outcome::Skipped => continue,
            };
            let main = row.workout.exercises().filter(|(kind, _)| *kind == BlockType::Main);
            let main = main.filter_map(|(_, it)| self.person.catalog.get(it.exercise_id.as_str()));
            lifts.extend(main.filter(|it| it.is_main_lift()).map(|it| (date, it.name.clone())));
        }
        let follows = |(date, name): &&(Date, String)| {
            *date >= self.today
                && date.yesterday().is_ok_and(|before| lifts.contains(&(before, name.clone())))
        };
        lifts.iter().filter(follows).cloned().collect()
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
