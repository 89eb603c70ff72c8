//! Which week and which day each session of a programme falls on.

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

use super::bends::Delay;
use super::{Description, Phase, PhaseKind, Programme, Session, Status, Weekday};
use crate::vocab::Vocabulary;

/// Days after the start of a week, by how many sessions it has, so that rest falls between.
const SPREADS: [&[i64]; 7] = [
    &[0],
    &[0, 3],
    &[0, 2, 4],
    &[0, 1, 3, 4],
    &[0, 1, 2, 4, 5],
    &[0, 1, 2, 3, 4, 5],
    &[0, 1, 2, 3, 4, 5, 6],
];

/// Fewer missed sessions in a row than this are no lapse. One alone can be moved.
const LEAST_LAPSE: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Week {
    /// From 1.
    pub week: u32,
    pub phase: PhaseKind,
    pub start: Date,
}

#[derive(Clone, Copy)]
pub(super) struct PhasedWeek<'a> {
    pub week: Week,
    /// Its number in the description, which a repeated week doesn't raise.
    pub written: u32,
    pub phase: &'a Phase,
    /// How many weeks of its phase came before it.
    pub in_phase: u32,
    /// The first day of the working weeks that it is among or, for a deload, that it follows.
    pub working_from: Date,
}

/// One session's place in the timetable.
#[derive(Clone, Copy)]
pub(super) struct Fixture<'a> {
    pub week: PhasedWeek<'a>,
    /// Its position among the sessions of a week.
    pub day: usize,
    /// Where the description puts it.
    pub usual: Date,
    /// Where pauses have put it, before any move.
    pub unmoved: Date,
    pub date: Date,
}

impl Fixture<'_> {
    pub fn is(&self, session: &Session) -> bool {
        (self.week.week.week, self.day) == (session.week, session.day)
    }
}

fn weeks_after(date: Date, weeks: u32) -> Date {
    date.saturating_add(i64::from(weeks).weeks())
}

impl Programme {
    pub fn weeks(&self) -> impl Iterator<Item = Week> {
        self.phased_weeks().map(|phased| phased.week)
    }

    /// The last day of the last week, or of a session that was put off past it.
    pub fn end(&self) -> Date {
        let last = |it: &Fixture| it.date.max(it.week.week.start.saturating_add(6.days()));
        self.fixtures().iter().map(last).max().unwrap_or(self.description().start)
    }

    /// The week that `date` is in, while the programme runs. A pause belongs to the week before it.
    pub fn week_on(&self, date: Date) -> Option<Week> {
        let begun = self.weeks().filter(|week| week.start <= date);
        begun.max_by_key(|week| week.start).filter(|_| date <= self.end())
    }

    pub(super) fn phased_weeks(&self) -> impl Iterator<Item = PhasedWeek<'_>> {
        let Description { phases, start: first_day, .. } = self.description();
        let written = phases.iter().flat_map(|phase| (0..phase.weeks).map(move |n| (phase, n)));
        let written: Vec<_> = written.collect();
        let (mut working_from, mut was_deload) = (*first_day, false);
        (1..).map_while(move |week| {
            let number = self.bends.written_week(week);
            let &(phase, in_phase) = written.get((number as usize).checked_sub(1)?)?;
            let usual = weeks_after(*first_day, week - 1);
            let first_offset = self.offsets(week).first().map_or(0, |&(_, offset)| offset);
            let start = weeks_after(usual, self.bends.delay(usual + first_offset.days()));
            let is_deload = phase.kind == PhaseKind::Deload;
            if std::mem::replace(&mut was_deload, is_deload) && !is_deload {
                working_from = start;
            }
            let week = Week { week, phase: phase.kind, start };
            Some(PhasedWeek { week, written: number, phase, in_phase, working_from })
        })
    }

    /// Which of the description's days the session at position `place` of `week` is.
    pub(super) fn day_of(&self, week: u32, place: usize) -> usize {
        // A week that is done again takes the same turns.
        let before = (1..week).filter(|before| !self.bends.repeats.contains(&(before + 1)));
        (before.map(|week| self.days_in(week).0).sum::<usize>() + place) % self.slots.len()
    }

    /// With more days than a week has sessions, each comes round this many days later than weekly.
    pub(super) fn extra_days_apart(&self, week: u32) -> i32 {
        (7 * self.slots.len()).div_ceil(self.days_in(week).0).saturating_sub(7) as i32
    }

    /// How many sessions `week` has, and their weekdays if those are fixed.
    fn days_in(&self, week: u32) -> (usize, &[Weekday]) {
        match self.bends.former_days.iter().find(|it| week <= it.last_week) {
            Some(former) => (former.sessions, &former.weekdays),
            None => (self.days_per_week(), &self.description().weekdays),
        }
    }

    /// Each session's position in `week` and its days after the week's start, in order of those.
    fn offsets(&self, week: u32) -> Vec<(usize, i64)> {
        let (count, weekdays) = self.days_in(week);
        let first = i64::from(self.description().start.weekday().to_monday_zero_offset());
        let offset = |place: usize| match weekdays.get(place) {
            Some(weekday) => (weekday.index() as i64 - first).rem_euclid(7),
            None => SPREADS[count - 1][place],
        };
        let mut offsets: Vec<_> = (0..count).map(|place| (place, offset(place))).collect();
        offsets.sort_by_key(|&(_, offset)| offset);
        if count != self.slots.len() {
            // Days that take turns belong to no weekday.
            offsets.iter_mut().enumerate().for_each(|(place, it)| it.0 = place);
        }
        offsets
    }

    /// Every session, in the order that the description has them.
    pub(super) fn fixtures(&self) -> Vec<Fixture<'_>> {
        let mut fixtures = Vec::new();
        for week in self.phased_weeks() {
            let number = week.week.week;
            for (day, offset) in self.offsets(number) {
                let usual = weeks_after(self.description().start, number - 1) + offset.days();
                let unmoved = weeks_after(usual, self.bends.delay(usual));
                let moved = self.bends.moves.iter().find(|it| (it.week, it.day) == (number, day));
                let date = moved.map_or(unmoved, |moved| moved.to);
                fixtures.push(Fixture { week, day, usual, unmoved, date });
            }
        }
        fixtures
    }

    /// The description's week that is under way from each of these dates, in order of date.
    pub(super) fn written_weeks(&self) -> Vec<(Date, u32)> {
        let dates = |it: Fixture| [it.week.week.start, it.date].map(|date| (date, it.week.written));
        let mut weeks: Vec<_> = self.fixtures().into_iter().flat_map(dates).collect();
        weeks.sort_unstable();
        weeks
    }

    /// The week and position of each session that was missed after the last one that was done, if
    /// there are enough for a lapse. `status` is asked for by week and position.
    pub fn lapse(&self, status: impl Fn(u32, usize) -> Option<Status>) -> Vec<(u32, usize)> {
        let places = self.fixtures().into_iter().map(|it| (it.week.week.week, it.day));
        let is = |wanted, (week, day): (u32, usize)| status(week, day) == Some(wanted);
        let since = places.rev().take_while(|&it| !is(Status::Done, it));
        let missed: Vec<_> = since.filter(|&it| is(Status::Missed, it)).collect();
        if missed.len() < LEAST_LAPSE { Vec::new() } else { missed }
    }

    /// Shifts the sessions from the first pause that has one in it. Those that are `past` stay.
    pub(super) fn clear_pauses(&mut self, past: &[Session], today: Date) {
        let open = self.fixtures().into_iter().filter(|it| !past.iter().any(|past| it.is(past)));
        let dates = open.map(|it| it.date).filter(|&date| date >= today);
        let from = dates.filter_map(|date| self.bends.pause_on(date)).map(|it| it.from).min();
        if let Some(from) = from {
            self.lay_out(from.max(today), past);
        }
    }

    /// Puts each session from the day `from` on its usual weekday, as early as the pauses allow.
    pub(super) fn lay_out(&mut self, from: Date, past: &[Session]) {
        self.lay_out_since(from, from, past);
    }

    /// The same for each session from the day `since`, though none is put before `from`.
    pub(super) fn lay_out_since(&mut self, since: Date, from: Date, past: &[Session]) {
        let (mut bends, mut weeks, mut open) = (self.bends.clone(), 0, Vec::new());
        let is_free = |date| date >= from && self.bends.pause_on(date).is_none();
        // The earliest day of a past session that the description has after the one in hand.
        let mut first_after = Date::MAX;
        let finished = self.finished_weeks(past, from);
        let is_finished = |it: &Fixture| finished.contains(&it.week.week.week);
        for fixture in self.fixtures().into_iter().rev() {
            let Fixture { week, day, unmoved, date, .. } = fixture;
            if let Some(session) = past.iter().find(|past| fixture.is(past)) {
                first_after = first_after.min(session.workout.date);
                open.extend(is_finished(&fixture).then_some(fixture));
            } else if date == unmoved || date <= first_after {
                open.push(fixture);
            } else if date >= since {
                // One that is made up out of turn keeps its new weekday, and holds no other back.
                let days = date.weekday().since(from.weekday()).days();
                let mut to = from.saturating_add(days);
                while !is_free(to) {
                    to = weeks_after(to, 1);
                }
                bends.pin(week.week.week, day, to);
            }
        }
        let open = open.into_iter().rev().skip_while(|it| it.date < since || is_finished(it));
        let mut previous = None;
        for (at, fixture) in open.enumerate() {
            let Fixture { week, day, usual, date, .. } = fixture;
            if at == 0 {
                bends.delays.retain(|delay| delay.from < usual);
            }
            if is_finished(&fixture) {
                // A week that was done before those that are made up stays, and leaves no gap.
                weeks = self.bends.delay(usual);
            } else if date < since {
                bends.pin(week.week.week, day, date);
                continue;
            } else {
                bends.moves.retain(|it| (it.week, it.day) != (week.week.week, day));
                let fits = |date| is_free(date) && Some(date) > previous;
                while !fits(weeks_after(usual, weeks)) {
                    weeks += 1;
                }
                previous = Some(weeks_after(usual, weeks));
            }
            if weeks != bends.delay(usual) {
                bends.delays.push(Delay { from: usual, weeks });
            }
        }
        self.bends = bends;
    }

    /// The weeks that were trained in, and whose every session is `past` and before the day `from`.
    fn finished_weeks(&self, past: &[Session], from: Date) -> Vec<u32> {
        let is_finished = |&week: &u32| {
            let own = || past.iter().filter(|it| it.week == week && it.workout.date < from);
            own().count() >= self.days_in(week).0 && own().any(|it| it.outcome.done_on().is_some())
        };
        self.weeks().map(|it| it.week).filter(is_finished).collect()
    }
}
