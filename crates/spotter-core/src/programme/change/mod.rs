//! Changing a programme that is under way. What was done or skipped never changes, and what was
//! missed only by being moved, resumed or paused.

mod dates;
mod exercises;
mod holder;
mod loads;
mod request;
mod slots;
mod some_sessions;

use jiff::ToSpan;
use jiff::civil::Date;

pub use holder::holders;
pub use request::{Change, Kit, Move, Repeat, Resume, SlotChange, Swap};

use super::{Course, Programme, Session, Status, Trainee, bounds};
use crate::catalog::{Ix, settle};
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::limit::Days;
use crate::warning::Warning;

/// A change may begin or end this many days from today.
const FURTHEST_DAYS: i32 = 400;

/// A programme with changes made to it.
pub struct Changed {
    pub programme: Programme,
    /// The sessions that were past, as they are to be stored.
    pub past: Vec<Session>,
    pub to_come: Vec<Session>,
    pub warnings: Vec<Warning>,
}

/// One programme's changes so far, and what they are made against.
pub struct Rework<'a> {
    now: Changed,
    course: Course<'a>,
    trainee: Trainee<'a>,
    today: Date,
}

impl<'a> Course<'a> {
    /// With no change made yet.
    pub fn rework(self, trainee: Trainee<'a>, today: Date) -> Result<Rework<'a>, Faults> {
        let (mut past, mut to_come) = (Vec::new(), Vec::new());
        for (session, status) in self.unfold(trainee, today)? {
            if status.is_to_come() { &mut to_come } else { &mut past }.push(session);
        }
        let now = Changed { programme: self.programme.clone(), past, to_come, warnings: vec![] };
        Ok(Rework { now, course: self, trainee, today })
    }
}

impl Change {
    /// Refuses a list that is empty or too long.
    pub fn check_count(changes: &[Self]) -> Result<(), Fault> {
        if changes.is_empty() {
            return Err(invalid("give at least one change").at("changes"));
        }
        bounds::CHANGES.check(changes.len()).map_err(|fault| fault.at("changes"))
    }
}

impl Rework<'_> {
    /// Makes the change at position `at` of a list. After a fault, none of them is to be stored.
    pub fn make(&mut self, at: usize, change: &Change) -> Result<(), Faults> {
        self.apply(change).map_err(|faults| faults.at(format!("changes[{at}].{}", change.name())))
    }

    pub fn finish(self) -> Changed {
        self.now
    }

    fn apply(&mut self, change: &Change) -> Result<(), Faults> {
        let count = self.now.past.len() + self.now.to_come.len();
        match change {
            Change::Move(it) => self.shift(it)?,
            Change::Pause(it) => self.pause(*it)?,
            Change::Resume(it) => self.resume(it)?,
            Change::Repeat(it) => self.repeat(it)?,
            Change::Weekdays(it) => self.keep_to(it)?,
            Change::Equipment(it) => self.travel(it)?,
            Change::Swap(it) => self.swap(it)?,
            Change::Add(it) => {
                self.check_day_to_add_to(it)?;
                match it.is_dated() {
                    true => self.add_to_some(it)?,
                    false => self.add(it)?,
                }
            }
            Change::Remove(it) => self.remove(it)?,
            Change::Dose(it) => self.dose(it)?,
        }
        let Changed { programme, past, to_come, .. } = &mut self.now;
        bounds::BENDS.check(programme.bends.count())?;
        programme.clear_pauses(past, self.today);
        let course = Course { programme, kept: past, ..self.course };
        let is_new = |(it, _): &(Session, Status)| {
            past.iter().all(|past| (past.week, past.day) != (it.week, it.day))
        };
        let sessions = course.unfold(self.trainee, self.today)?.into_iter().filter(is_new);
        let (sessions, statuses): (Vec<_>, Vec<_>) = sessions.unzip();
        if statuses.contains(&Status::Missed) {
            return Err(invalid("that would put a session before one that is done").into());
        }
        *to_come = sessions;
        let has_lost_any = past.len() + to_come.len() < count;
        if let Some(end) =
            self.course.ended_on.filter(|&end| has_lost_any && end <= programme.end())
        {
            let message = format!(
                "the programme stops after {}, so it now has fewer sessions; a later end keeps them",
                end - 1.day()
            );
            self.now.warnings.push(Warning::new(Code::LeftOut, message));
        }
        if let Change::Dose(dose) = change
            && dose.is_dated()
        {
            self.warn_of_held_doses(dose.days());
        }
        Ok(())
    }

    /// The days that a change covers. What is past is left out, and no `until` is to the end.
    fn days(&self, from: Option<Date>, until: Option<Date>) -> Result<(Date, Days), Fault> {
        self.check_both_near(from, until)?;
        let first = from.map_or(self.today, |from| from.max(self.today));
        match until {
            Some(until) if until < self.today => Err(self.past(until).at("until")),
            Some(until) if until < first => Err(ends_too_soon(first, until)),
            _ => Ok((first, Days { from: Some(first), until })),
        }
    }

    fn check_both_near(&self, from: Option<Date>, until: Option<Date>) -> Result<(), Fault> {
        for (field, date) in [("from", from), ("until", until)] {
            date.map(|date| self.check_near(date)).transpose().map_err(|it| it.at(field))?;
        }
        Ok(())
    }

    fn check_near(&self, date: Date) -> Result<(), Fault> {
        if date > self.today.saturating_add(FURTHEST_DAYS.days()) {
            let message = format!("{date} is over a year away, as today is {}", self.today);
            return Err(Fault::new(Code::OutOfRange, message));
        }
        Ok(())
    }

    /// Refuses a day for a session once the programme is to have stopped.
    fn check_before_end(&self, date: Date) -> Result<(), Fault> {
        match self.course.ended_on.filter(|&end| date >= end) {
            Some(end) => Err(invalid(format!("the programme stops after {}", end - 1.day()))),
            None => Ok(()),
        }
    }

    fn past(&self, date: Date) -> Fault {
        let message = format!("{date} is past, as today is {}, and the past stays", self.today);
        Fault::new(Code::NotEditable, message)
    }

    fn sessions_in(&self, days: Days) -> impl Iterator<Item = &Session> {
        self.now.to_come.iter().filter(move |it| days.includes(Days::only(it.workout.date)))
    }

    /// The exercise that an id, or a name that leaves no doubt, stands for.
    fn exercise(&self, name: &str) -> Result<Ix, Fault> {
        let catalog = self.trainee.catalog;
        catalog.by_id(name).map_or_else(|| settle(catalog, name), Ok)
    }
}

fn invalid(message: impl Into<String>) -> Fault {
    Fault::new(Code::InvalidValue, message)
}

fn ends_too_soon(first: Date, until: Date) -> Fault {
    invalid(format!("{until} is before the first day, {first}")).at("until")
}

fn no_session_to_come() -> Fault {
    invalid("no session is still to come on those days")
}
