//! Changes to when sessions are held.

use jiff::ToSpan;
use jiff::civil::Date;

use super::{Changed, Move, Repeat, Resume, Rework, ends_too_soon, invalid};
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::programme::edit::GONE;
use crate::programme::timetable::Fixture;
use crate::programme::{Description, FormerDays, Outcome, Pause, Session, Weekday, bounds};
use crate::warning::Warning;

/// A session stays within this many days of its place, or of today once that has gone.
const FURTHEST_MOVE_DAYS: i32 = 7;

impl Rework<'_> {
    pub(super) fn shift(&mut self, &Move { from, to }: &Move) -> Result<(), Fault> {
        let Changed { programme, past, to_come, .. } = &self.now;
        let missed = past.iter().filter(|it| it.outcome == Outcome::Open);
        let (fixtures, sessions) = (programme.fixtures(), to_come.iter().chain(missed));
        // A missed session is on the day that it is stored with, whatever has changed since.
        let place = |session: &Session| {
            let fixture = fixtures.iter().find(|it| it.is(session))?;
            Some(Fixture { date: session.workout.date, ..*fixture })
        };
        let open: Vec<_> = sessions.filter_map(place).collect();
        // Of two on one day, the one that was there first goes, so that two moves trade places.
        let found = open.iter().filter(|it| it.date == from).min_by_key(|it| it.unmoved != from);
        let Some(fixture) = found else {
            let was_moved = open.iter().any(|it| (it.unmoved, it.date) == (from, to));
            return if was_moved { Ok(()) } else { Err(self.no_session_on(from).at("from")) };
        };
        if to < self.today {
            return Err(self.past(to).at("to"));
        } else if let Some(Pause { from, until }) = programme.bends.pause_on(to) {
            let message = format!("{to} is in the pause from {from} until {until}; resume first");
            return Err(invalid(message).at("to"));
        }
        self.check_before_end(to).map_err(|fault| fault.at("to"))?;
        let (place, is_overdue) = (fixture.unmoved.max(self.today), fixture.unmoved < self.today);
        if (to - place).get_days().abs() > FURTHEST_MOVE_DAYS {
            let message = match is_overdue {
                true => format!("that is over a week from today, {place}"),
                false => {
                    format!("that is over a week from its place on {place}; for longer, pause")
                }
            };
            return Err(Fault::new(Code::OutOfRange, message).at("to"));
        }
        let (week, day, is_back) = (fixture.week.week.week, fixture.day, to == fixture.unmoved);
        self.now.past.retain(|it| (it.week, it.day) != (week, day));
        let bends = &mut self.now.programme.bends;
        bends.pin(week, day, to);
        if is_back {
            bends.moves.pop();
        }
        Ok(())
    }

    pub(super) fn no_session_on(&self, date: Date) -> Fault {
        let why = match self.now.past.iter().find(|it| it.workout.date == date).map(|it| it.outcome)
        {
            Some(Outcome::DoneOn(_)) => "is done, and the past stays",
            Some(Outcome::Skipped) => "was skipped; it can still be done and logged on any day",
            Some(Outcome::Open) => "was missed; move it first, or log it on any day",
            None => {
                let mut dates: Vec<_> = self.now.to_come.iter().map(|it| it.workout.date).collect();
                dates.sort_by_key(|&other| (other - date).get_days().abs());
                let nearest = dates.iter().take(2).map(Date::to_string);
                return invalid(format!("there is no session on {date}")).suggesting(nearest);
            }
        };
        Fault::new(Code::NotEditable, format!("the session of {date} {why}"))
    }

    pub(super) fn pause(&mut self, asked: Pause) -> Result<(), Fault> {
        let days = self.days_off(asked)?;
        let (pauses, Pause { mut from, mut until }) = (&mut self.now.programme.bends.pauses, days);
        let (before, after) = (from - 1.day(), until + 1.day());
        for other in pauses.extract_if(.., |it| it.from <= after && it.until >= before) {
            (from, until) = (from.min(other.from), until.max(other.until));
        }
        pauses.insert(pauses.partition_point(|it| it.from < from), Pause { from, until });
        self.make_up_for(days);
        Ok(())
    }

    /// The days of a pause. One that is still going on begins after the last session that was done.
    fn days_off(&self, Pause { from, until }: Pause) -> Result<Pause, Fault> {
        self.check_both_near(Some(from), Some(until))?;
        let start = self.now.programme.description().start;
        let days = Pause { from: from.max(start.min(self.course.given_on)), until };
        if until < days.from {
            return Err(ends_too_soon(days.from, until));
        }
        let done = self.now.past.iter().filter_map(|it| it.outcome.done_on());
        match done.filter(|&day| days.covers(day) && day < self.today).max() {
            Some(day) if until < self.today => {
                let message = format!("a session was done on {day}; give only days with none");
                Err(Fault::new(Code::NotEditable, message).at("from"))
            }
            Some(day) => Ok(Pause { from: day + 1.day(), until }),
            None => Ok(days),
        }
    }

    /// Puts the sessions that were missed in `pause` next. If none has been done since, so are
    /// those that were missed after it.
    fn make_up_for(&mut self, pause: Pause) {
        let Changed { programme, past, .. } = &self.now;
        let last_done = past.iter().filter_map(|it| it.outcome.done_on()).max();
        let is_back = last_done >= Some(pause.from);
        let fixtures = programme.fixtures();
        let missed = past.iter().filter(|it| {
            it.outcome == Outcome::Open
                && it.workout.date >= pause.from
                && fixtures.iter().any(|fixture| fixture.is(it))
        });
        let is_in_it = |it: &Session| pause.covers(it.workout.date);
        if missed.clone().any(is_in_it) {
            let owed = missed.filter(|it| is_in_it(it) || !is_back).map(|it| (it.week, it.day));
            let (owed, free) = (Vec::from_iter(owed), last_done.map(|day| day + 1.day()));
            self.take_up(&owed, free.map_or(self.today, |free| free.max(self.today)));
        }
    }

    pub(super) fn resume(&mut self, &Resume { on }: &Resume) -> Result<(), Fault> {
        if on < self.today {
            return Err(self.past(on).at("on"));
        }
        self.check_near(on).and(self.check_before_end(on)).map_err(|fault| fault.at("on"))?;
        let lapse = self.lapse();
        let Changed { programme, past, to_come, .. } = &mut self.now;
        let pauses = &mut programme.bends.pauses;
        let has_stopped = match pauses.iter_mut().find(|pause| pause.covers(on)) {
            // Calling off a pause that is weeks away says nothing of the sessions before it.
            Some(pause) => {
                pause.until = on - 1.day();
                to_come.iter().all(|it| it.workout.date >= pause.from)
            }
            None if !lapse.is_empty() => true,
            None => {
                let firsts = pauses.iter().filter(|it| it.until >= self.today);
                let firsts = Vec::from_iter(firsts.map(|it| it.from.max(self.today).to_string()));
                let message = format!(
                    "{on} is in no pause, and no run of sessions has been missed since the last \
                     that was done; a single missed one can be moved"
                );
                return Err(invalid(message).suggesting(firsts).at("on"));
            }
        };
        pauses.retain(|pause| pause.from <= pause.until);
        match has_stopped && !lapse.is_empty() {
            true => self.take_up(&lapse, on),
            false => programme.lay_out(on, past),
        }
        Ok(())
    }

    pub(super) fn lapse(&self) -> Vec<(u32, usize)> {
        self.now.programme.lapse(|week, day| {
            let session = self.now.past.iter().find(|it| (it.week, it.day) == (week, day))?;
            Some(session.outcome.status(true))
        })
    }

    /// Puts the sessions of a `lapse` and all after them on their weekdays, from the day `on`.
    fn take_up(&mut self, lapse: &[(u32, usize)], on: Date) {
        let Changed { programme, past, .. } = &mut self.now;
        past.retain(|it| !lapse.contains(&(it.week, it.day)));
        // Training days that were changed during the lapse hold for each week that is begun anew.
        let begun = past.iter().map(|it| it.week).max().unwrap_or(0);
        let former_days = &mut programme.bends.former_days;
        former_days.iter_mut().for_each(|it| it.last_week = it.last_week.min(begun));
        former_days.dedup_by_key(|it| it.last_week);
        let again = programme
            .fixtures()
            .into_iter()
            .filter(|it| it.week.week.week > begun || lapse.contains(&(it.week.week.week, it.day)));
        let since = again.map(|it| it.date).fold(on, Date::min);
        programme.lay_out_since(since, on, past);
    }

    pub(super) fn repeat(&mut self, &Repeat { week }: &Repeat) -> Result<(), Fault> {
        let reached = self.week_reached().unwrap_or(1);
        let Changed { programme, past, .. } = &mut self.now;
        let count = programme.weeks().count();
        if !(1..=count).contains(&(week as usize)) {
            let message = format!("this programme has weeks 1 to {count}");
            return Err(Fault::new(Code::OutOfRange, message).at("week"));
        } else if week < reached {
            let message = format!("week {reached} has begun, so repeat that one or a later one");
            return Err(Fault::new(Code::NotEditable, message).at("week"));
        }
        let (repeats, again) = (&mut programme.bends.repeats, week + 1);
        if !repeats.contains(&again) {
            bounds::WEEKS.check(count + 1)?;
            repeats.iter_mut().filter(|later| **later > again).for_each(|later| *later += 1);
            repeats.insert(repeats.partition_point(|&other| other < again), again);
            // A later skip keeps its date, on which another of the days may now have its turn.
            past.iter_mut().filter(|it| it.week > week).for_each(|it| it.slots.fill(GONE));
        }
        Ok(())
    }

    /// The last week with a past session. One that is skipped ahead of time begins no week.
    fn week_reached(&self) -> Option<u32> {
        let is_ahead =
            |it: &Session| it.outcome == Outcome::Skipped && it.workout.date > self.today;
        self.now.past.iter().filter(|it| !is_ahead(it)).map(|it| it.week).max()
    }

    /// A week that has begun keeps its days, so that none of its sessions is lost.
    pub(super) fn keep_to(&mut self, weekdays: &[Weekday]) -> Result<(), Faults> {
        let Changed { programme, to_come, .. } = &self.now;
        if weekdays == programme.description().weekdays {
            return Ok(());
        } else if weekdays.is_empty() {
            return Err(invalid("give a weekday for each session of a week").into());
        }
        let by_date = programme.weeks().filter(|it| it.start < self.today).map(|it| it.week);
        let begun = by_date.chain(self.week_reached()).max().unwrap_or(0);
        let (old, sessions) = (programme.description(), programme.days_per_week());
        let days_per_week = old.days_per_week.filter(|_| weekdays.len() == sessions);
        let former = FormerDays { last_week: begun, sessions, weekdays: old.weekdays.clone() };
        let staying: Vec<Session> = to_come.iter().filter(|it| it.week <= begun).cloned().collect();
        let next = to_come.iter().find(|it| it.week > begun).map(|it| it.week);
        let from = programme.weeks().find(|it| Some(it.week) == next).map(|it| it.start);
        self.redescribe(Description {
            weekdays: weekdays.to_vec(),
            days_per_week,
            ..programme.description().clone()
        })?;
        let Changed { programme, past, .. } = &mut self.now;
        programme.bends.moves.retain(|it| it.week <= begun);
        if programme.bends.former_days.last().map_or(0, |it| it.last_week) < begun {
            programme.bends.former_days.push(former);
        }
        let loses_its_turn = |it: &mut Session| it.week > begun && weekdays.len() != sessions;
        let skips = Vec::from_iter(past.extract_if(.., loses_its_turn));
        if let Some(from) = from {
            programme.lay_out(from.max(self.today), &[&past[..], &staying].concat());
        }
        for skip in skips {
            self.skip_its_date(skip, begun);
        }
        Ok(())
    }

    /// Gives `skip` the place of the session that a week after `begun` now has on its date.
    fn skip_its_date(&mut self, mut skip: Session, begun: u32) {
        let Changed { programme, past, warnings, .. } = &mut self.now;
        let date = skip.workout.date;
        let found = programme.fixtures().into_iter().find(|it| {
            it.date == date && it.week.week.week > begun && !past.iter().any(|past| it.is(past))
        });
        if let Some(Fixture { week, day, .. }) = found {
            skip.slots.fill(GONE);
            past.push(Session { week: week.week.week, day, ..skip });
        } else {
            let message = format!("{date} was to be skipped, and now has no session");
            warnings.push(Warning::new(Code::LeftOut, message));
        }
    }
}
