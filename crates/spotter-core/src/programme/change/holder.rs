//! Which of somebody's programmes a change is for, going by its dates.

use jiff::civil::Date;

use super::{Change, Move, Resume, Rework};
use crate::limit::Days;
use crate::programme::{Course, Outcome, Pause};

/// How much a programme has to do with a change, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    None,
    /// It runs on those days without what the change names, so its refusal is the one that helps.
    Days,
    /// It has what the change names, though only after a wait or for want of a better.
    Fallback,
    Holds,
}

/// The positions of the programmes that `change` is for. With no dates, or with dates that none
/// holds, it is for the first.
pub fn holders(programmes: &[Rework], change: &Change) -> Vec<usize> {
    let claims = Vec::from_iter(programmes.iter().map(|it| it.claim(change)));
    let best = claims.iter().copied().max().unwrap_or(Claim::None);
    let mut holders: Vec<usize> = Vec::new();
    for at in (0..claims.len()).filter(|&at| claims[at] == best) {
        let is_beside = |&other: &usize| programmes[other].span().overlaps(programmes[at].span());
        let is_shared = match change {
            _ if best < Claim::Holds => false,
            Change::Move(_) => false,
            // Programmes that run side by side would each get the exercise.
            Change::Add(_) => !holders.iter().any(is_beside),
            _ => true,
        };
        holders.extend((holders.is_empty() || is_shared).then_some(at));
    }
    holders
}

impl Rework<'_> {
    /// From its first day to its last.
    fn span(&self) -> Days {
        let course = Course { programme: &self.now.programme, ..self.course };
        Days { from: Some(course.programme.description().start), until: Some(course.last_day()) }
    }

    fn claim(&self, change: &Change) -> Claim {
        let holds_if = |holds: bool| if holds { Claim::Holds } else { Claim::None };
        let is_planned = |name: &str, days| self.planned(name, days).is_ok();
        match change {
            Change::Move(it) => self.claim_to_move(it),
            &Change::Pause(Pause { from, until }) => {
                holds_if(self.span().overlaps(Days { from: Some(from), until: Some(until) }))
            }
            &Change::Resume(Resume { on }) if self.span().until < Some(on) => Claim::None,
            &Change::Resume(Resume { on }) if self.now.programme.bends.pause_on(on).is_some() => {
                Claim::Holds
            }
            Change::Resume(_) if !self.lapse().is_empty() => Claim::Fallback,
            Change::Equipment(it) => self.claim_to(it.from, it.until, |_| true),
            Change::Swap(it) => self.claim_to(it.from, it.until, |days| is_planned(&it.out, days)),
            Change::Add(it) | Change::Remove(it) | Change::Dose(it) => {
                self.claim_to(it.days().from, it.days().until, |days| {
                    self.day_named(it).is_ok()
                        && (matches!(change, Change::Add(_)) || is_planned(&it.exercise, days))
                })
            }
            Change::Resume(_) | Change::Repeat(_) | Change::Weekdays(_) => Claim::None,
        }
    }

    fn claim_to_move(&self, &Move { from, to }: &Move) -> Claim {
        let missed = self.now.past.iter().filter(|it| it.outcome == Outcome::Open);
        let was_moved =
            || self.now.programme.fixtures().iter().any(|it| (it.unmoved, it.date) == (from, to));
        if self.now.to_come.iter().chain(missed).any(|it| it.workout.date == from) {
            Claim::Holds
        } else if was_moved() {
            Claim::Fallback
        } else if self.span().includes(Days::only(from)) {
            Claim::Days
        } else {
            Claim::None
        }
    }

    /// With no `until`, a change lasts to the end of the programme that it begins in.
    fn claim_to(
        &self,
        from: Option<Date>,
        until: Option<Date>,
        has_it: impl Fn(Days) -> bool,
    ) -> Claim {
        let first = from.map_or(self.today, |from| from.max(self.today));
        let days = Days { from: Some(first), until };
        if from.or(until).is_none() || !self.span().overlaps(days) {
            Claim::None
        } else if self.sessions_in(days).next().is_none() || !has_it(days) {
            Claim::Days
        } else if until.is_none() && self.span().from > Some(first) {
            Claim::Fallback
        } else {
            Claim::Holds
        }
    }
}
