//! One athlete's way through a programme: which sessions are past, and which are still worked out.
//!
//! A session that is past is read from storage, and reading stores nothing. So each change stores
//! every later session as it will stand on its day if nothing more happens. That is what would be
//! shown on that day, which makes the past the same whether or not anybody looked.

use jiff::ToSpan;
use jiff::civil::Date;

use super::timetable::Fixture;
use super::unfold::Coach;
use super::{Outcome, Programme, Session, Status, Trainee};
use crate::fault::Faults;

#[derive(Debug, Clone, Copy)]
pub struct Course<'a> {
    pub programme: &'a Programme,
    /// The sessions that are stored.
    pub kept: &'a [Session],
    /// The day that it was made. Any session before that is back-dated.
    pub given_on: Date,
    /// The first day with no session, if it was stopped early.
    pub ended_on: Option<Date>,
    /// The weeks after this one are not wanted.
    pub last_week: u32,
    /// The day of the last edit. What was past by then stays as it is stored.
    pub edited_on: Option<Date>,
}

/// What is supposed of the sessions that are still to come.
#[derive(Clone, Copy, PartialEq)]
enum Outlook {
    DoneAsWritten,
    Missed,
}

impl Course<'_> {
    /// The day that it runs out, or that it is to stop after.
    pub fn last_day(&self) -> Date {
        let end = self.programme.end();
        self.ended_on.map_or(end, |on| end.min(on - 1.day()))
    }

    /// Every session in order of date. Each that is to come supposes that those before it go to plan.
    ///
    /// A session is past once it is logged or skipped, its day has gone, or a later one is logged.
    pub fn unfold(&self, trainee: Trainee, today: Date) -> Result<Vec<(Session, Status)>, Faults> {
        self.walk(trainee, today, Outlook::DoneAsWritten, None)
    }

    /// The sessions to store after a change. If that was to a session's log, it is the one that is
    /// planned for the day `logged`.
    pub fn to_keep(
        &self,
        trainee: Trainee,
        today: Date,
        logged: Option<Date>,
    ) -> Result<Vec<Session>, Faults> {
        let sessions = self.walk(trainee, today, Outlook::Missed, logged)?;
        Ok(sessions.into_iter().map(|(session, _)| session).collect())
    }

    fn walk(
        &self,
        trainee: Trainee,
        today: Date,
        outlook: Outlook,
        mut newly_logged: Option<Date>,
    ) -> Result<Vec<(Session, Status)>, Faults> {
        let Self { programme, kept, given_on, ended_on, last_week, .. } = *self;
        let mut coach = Coach::new(programme, trainee);
        let logged = || kept.iter().filter_map(|each| Some((each, each.outcome.done_on()?)));
        let reached = logged().map(|(each, done)| each.workout.date.min(done)).max();
        let open_from = reached.map_or(today, |reached| reached.max(today));
        let is_closed = |session: &Session| session.outcome != Outcome::Open;
        let last_closed = kept.iter().filter(|it| is_closed(it)).map(|it| it.workout.date).max();
        let due = programme.due_date(trainee);
        let mut sessions = Vec::new();
        let mut has_next = false;
        for (Fixture { week: phased, day, date, .. }, stored) in self.fixtures() {
            if stored.is_none() && self.is_before_edit(date) {
                continue;
            }
            coach.turn_to(date);
            let is_past = date < open_from;
            // A back-dated session was never anybody's plan, so it follows the logs of the
            // sessions before it as those are entered.
            let is_catching_up = date < given_on
                && self.edited_on.is_none()
                && Some(date) > last_closed
                && newly_logged.is_some_and(|logged| logged < date);
            let mut session = match stored {
                Some(stored) if is_closed(stored) => stored.clone(),
                _ if ended_on.is_some_and(|end| date >= end) => continue,
                Some(stored) if is_past && !is_catching_up => stored.clone(),
                _ if due.is_some_and(|due| date > due) => continue,
                _ => coach.write(phased, day, date)?,
            };
            // Sets that came by import or without a workout id count for that day's session.
            // They count once, and what an earlier session of the day is supposed to do is no log.
            let takes_the_day = |(earlier, status): &(Session, Status)| {
                earlier.outcome.done_on() == Some(date)
                    || earlier.workout.date == date && status.is_to_come()
            };
            let is_claimed =
                logged().any(|(_, done)| done == date) || sessions.iter().any(takes_the_day);
            if !is_closed(&session) && !is_claimed && coach.was_done(&session) {
                session.outcome = Outcome::DoneOn(date);
                newly_logged.get_or_insert(date);
            }
            let mut status = session.outcome.status(is_past || outlook == Outlook::Missed);
            coach.take_in(&session, status, phased);
            if status == Status::Planned && std::mem::replace(&mut has_next, true) {
                status = Status::Projected;
            }
            sessions.push((session, status));
        }
        sessions.retain(|(session, _)| session.week <= last_week);
        Ok(self.with_dropped_days(sessions))
    }

    /// In order of date, up to the last of the weeks that are wanted, each with what is stored.
    fn fixtures(&self) -> Vec<(Fixture<'_>, Option<&Session>)> {
        let mut all = Vec::new();
        for fixture in self.programme.fixtures() {
            let stored = self.kept.iter().find(|session| fixture.is(session));
            // An edit may move a day or add one, but not in the past.
            let date = stored.map_or(fixture.date, |stored| stored.workout.date);
            all.push((Fixture { date, ..fixture }, stored));
        }
        all.sort_by_key(|(fixture, _)| fixture.date);
        let last = all.iter().rposition(|(it, _)| it.week.week.week <= self.last_week);
        all.truncate(last.map_or(0, |last| last + 1));
        all
    }
}
