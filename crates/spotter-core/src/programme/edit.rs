//! Editing a programme that is under way: the sessions to come change, and the past stays.

use jiff::ToSpan;
use jiff::civil::Date;

use super::adjusted::ADDED;
use super::{Course, Outcome, Programme, Session, Slot, Status};
use crate::fault::Faults;
use crate::fields::Fields;

impl Programme {
    /// Refuses an edit into `new` that would rewrite the past.
    ///
    /// `reached` is the last week with a session that is done, skipped or missed.
    pub fn check_edit(&self, new: &Self, reached: Option<u32>, today: Date) -> Result<(), Faults> {
        let mut fields = Fields::default();
        let Some(reached) = reached else {
            if new.description().start != self.description().start
                && new.description().start < today
            {
                fields.refuse("start", "can't move to a day that is past");
            }
            return fields.or(());
        };
        if new.description().start != self.description().start {
            let message =
                format!("must stay {}, as the programme has begun", self.description().start);
            fields.refuse("start", message);
        }
        if new.weeks().count() < reached as usize {
            let message = format!("must last to week {reached}, which has a session on record");
            fields.refuse("phases", message);
        }
        let over = self.weeks().take_while(|week| week.start + 1.week() <= today);
        if let Some((old, _)) = over.zip(new.weeks()).find(|(old, new)| old.phase != new.phase) {
            let message = format!("week {} is over, so it must stay {}", old.week, old.phase);
            fields.refuse("phases", message);
        }
        fields.or(())
    }

    /// `new` with this programme's pauses, kit and swaps. Single moves go if the days have changed.
    #[must_use]
    pub fn edited_into(&self, new: Self, past: &[Session], today: Date) -> Self {
        let (mut bends, [old, written]) = (self.bends.clone(), [self, &new].map(Self::description));
        if written.start != old.start {
            bends.delays.clear();
        }
        if (written.start, &written.weekdays, new.days_per_week())
            != (old.start, &old.weekdays, self.days_per_week())
        {
            // One that was put off from a day that has gone has no place to go back to.
            let fixtures = self.fixtures();
            bends.moves.retain(|moved| {
                let mut overdue =
                    fixtures.iter().filter(|it| it.unmoved < today && today <= it.date);
                overdue.any(|it| (it.week.week.week, it.day) == (moved.week, moved.day))
            });
        }
        let mut new = new.bent(bends);
        new.clear_pauses(past, today);
        new
    }

    /// Where each of these `slots` of a past session stands in `new`, so that it still counts
    /// for the same lift. One that is gone gets a position that no slot has.
    pub fn slots_in(&self, new: &Self, week: u32, day: usize, slots: &[usize]) -> Vec<usize> {
        let [old, new] = [self, new].map(|it| &it.slots[it.day_of(week, day)]);
        let is_alike = |a: &Slot, b: &Slot| {
            (&a.exercise_id, a.patterns, a.muscles, a.kind)
                == (&b.exercise_id, b.patterns, b.muscles, b.kind)
        };
        let moved = |at: usize| {
            let slot = old.get(at)?;
            let twins_before = old[..at].iter().filter(|other| is_alike(other, slot)).count();
            (0..new.len()).filter(|&to| is_alike(&new[to], slot)).nth(twins_before)
        };
        slots.iter().map(|&at| if at == ADDED { at } else { moved(at).unwrap_or(GONE) }).collect()
    }
}

/// The position of a slot that is no longer there.
pub(super) const GONE: usize = u16::MAX as usize;

impl Course<'_> {
    /// Whether `date` was past when the programme was last edited.
    pub(super) fn is_before_edit(&self, date: Date) -> bool {
        self.edited_on.is_some_and(|edited_on| date < edited_on)
    }

    /// `sessions`, with the past ones of any day that an edit took out, in order of date.
    pub(super) fn with_dropped_days(
        &self,
        mut sessions: Vec<(Session, Status)>,
    ) -> Vec<(Session, Status)> {
        if self.edited_on.is_none() {
            return sessions;
        }
        for kept in self.kept.iter().filter(|kept| kept.week <= self.last_week) {
            let is_past = kept.outcome != Outcome::Open || self.is_before_edit(kept.workout.date);
            if is_past && sessions.iter().all(|(it, _)| (it.week, it.day) != (kept.week, kept.day))
            {
                sessions.push((kept.clone(), kept.outcome.status(true)));
            }
        }
        sessions.sort_by_key(|(session, _)| session.workout.date);
        sessions
    }
}
