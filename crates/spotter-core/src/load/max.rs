//! The maxes that percents are taken of, as they move with what is logged.

use jiff::civil::Date;

use super::TrainingMax;
use super::attempt::{Attempt, LEAP, Verdict};
use super::lift_log::{Effort, MEMORY_DAYS, Outing};
use super::rack::SAME;
use super::setback::{
    RESET_SHARE, days_between, needs_reset, share_after_break, share_after_pain, still_to_cut,
};
use crate::catalog::Measure;

/// A usual growth is held between these shares of the max.
const GROWTH: (f64, f64) = (0.01, 0.025);
/// The most that one better set raises it by, once the programme is under way.
const MOST_RISE: f64 = 1.05;

/// What a max gains with each session that is met.
#[derive(Clone, Copy)]
pub enum Growth {
    /// In the person's unit.
    Usual(f64),
    Share(f64),
}

impl Growth {
    fn of(self, max: f64) -> f64 {
        match self {
            Self::Usual(amount) => amount.clamp(max * GROWTH.0, max * GROWTH.1),
            Self::Share(share) => max * share,
        }
    }
}

/// Each outing with the share of a max that is left after the break before it, and its own pain.
fn with_setbacks(outings: &[Outing]) -> impl Iterator<Item = (&Outing, f64, f64)> {
    let mut previous = None;
    outings.iter().enumerate().map(move |(at, outing)| {
        let since = if outing.is_worked() { previous.replace(outing.date) } else { None };
        let gap = since.and_then(|date| share_after_break(days_between(date, outing.break_ended)));
        let gap = gap.map_or(1.0, |share| still_to_cut(share, &outings[..at], 0));
        (outing, gap, share_after_pain(outing.pain).unwrap_or(1.0))
    })
}

/// The one-rep max: `stated`, or from training outside the programme.
///
/// The programme's own sets stop short of failure, so they can raise a max and never set one.
pub fn working_max(
    stated: Option<f64>,
    outings: &[Outing],
    start: Date,
    growth: Growth,
) -> Option<f64> {
    let last_before =
        outings.iter().rfind(|it| it.date < start && it.is_worked()).map(|it| it.date);
    let is_old =
        |it: &Outing| last_before.is_some_and(|last| days_between(it.date, last) > MEMORY_DAYS);
    let (mut max, mut tops, mut was_odd) = (stated, Vec::new(), false);
    for (seen, (outing, after_break, after_pain)) in
        with_setbacks(&outings[outings.partition_point(is_old)..]).enumerate()
    {
        max = max.map(|max| max * after_break);
        let top = outing.attempts.iter().max_by(|a, b| a.work.load.total_cmp(&b.work.load));
        let best =
            Effort::best(outing.efforts.iter().copied().filter(|it| it.measure == Measure::Reps));
        match (max, top, best) {
            _ if outing.is_aside() => {}
            (Some(old), Some(top), _) => {
                tops.push(*top);
                max = Some(after_session(old, outing, &tops, &mut was_odd, growth));
            }
            (Some(old), None, Some(best)) => {
                let shown = best.implied_max();
                // After the first few days, a leap is believed only when another follows it.
                let is_leap = shown > old * LEAP && !best.is_confirmed && seen > 2;
                let is_under_way = outing.date >= start;
                let most = if is_under_way { old * MOST_RISE } else { shown };
                if std::mem::replace(&mut was_odd, is_leap) || !is_leap {
                    max = Some(old.max(shown.min(most)));
                }
            }
            (None, None, Some(best)) => max = Some(best.implied_max()).filter(|&shown| shown > 0.0),
            _ => {}
        }
        max = max.map(|max| max * after_pain);
    }
    max
}

/// `tops` are the heaviest entries of each session, this one's last.
fn after_session(
    max: f64,
    outing: &Outing,
    tops: &[Attempt],
    was_odd: &mut bool,
    growth: Growth,
) -> f64 {
    let top = tops[tops.len() - 1];
    let asked = top.asked.map_or(top.work.load, |asked| asked.effort.load);
    let is_odd = top.oddness(top.work.load, asked).is_some();
    let went_well = |it: &Attempt| it.verdict == Verdict::Met && !it.was_all_out() && it.pain == 0;
    if !std::mem::replace(was_odd, is_odd) && is_odd {
        max
    } else if needs_reset(tops) {
        max * RESET_SHARE
    } else if outing.attempts.iter().all(went_well) {
        let kept = max * (top.work.load / asked.max(SAME)).min(1.0);
        let grown = kept + growth.of(kept);
        grown.max(top.best.implied_max().min(max * MOST_RISE))
    } else {
        max
    }
}

/// A training max on its way through the cycles of a programme.
pub struct Cycles<'a> {
    pub rule: TrainingMax,
    pub start: Date,
    /// The week that is under way from each of these dates.
    pub weeks: &'a [(Date, u32)],
    /// The one-rep max at the start.
    pub max: f64,
    /// Nobody stated that max or lifted it, so better sets in the first cycle put it right.
    pub is_guess: bool,
    pub increment: f64,
}

impl Cycles<'_> {
    fn number(&self, date: Date) -> u32 {
        let begun = &self.weeks[..self.weeks.partition_point(|&(from, _)| from <= date)];
        begun.last().map_or(0, |&(_, week)| (week - 1) / self.rule.cycle_weeks)
    }

    pub fn is_guessing(&self, date: Date) -> bool {
        self.is_guess && self.number(date) == 0
    }

    /// It rises after a cycle that was at least half done with no failure or pain. A failure takes a
    /// tenth off at once, though the cycle's deload, which is light already, stays as it was.
    pub fn training_max(&self, outings: &[Outing], date: Date, is_deload: bool) -> f64 {
        let (mut max, mut reset) = (self.max * self.rule.share, 1.0);
        let (mut cycle, mut met, mut is_held) = (0, 0, false);
        let all = with_setbacks(outings).filter(|(outing, ..)| outing.date >= self.start).map(Some);
        for next in all.chain([None]) {
            let number = self.number(next.map_or(date, |(outing, ..)| outing.date));
            if number > cycle {
                let is_earned = !is_held && met * 2 >= self.rule.cycle_weeks.max(2) - 1;
                max = max * reset + if is_earned { self.increment } else { 0.0 };
                (cycle, met, is_held, reset) = (number, 0, false, 1.0);
            }
            let Some((outing, after_break, after_pain)) = next else { break };
            max *= after_break * after_pain;
            is_held |= outing.pain > 0;
            let is_as_asked = |it: &Attempt| {
                let load = it.asked.map_or(0.0, |asked| asked.effort.load);
                it.verdict == Verdict::Met
                    && it.oddness(it.work.load, load) != Some(Verdict::LightDay)
            };
            if outing.is_aside() || outing.attempts.is_empty() {
                continue;
            } else if outing.attempts.iter().any(|it| it.verdict == Verdict::Failed) {
                (reset, is_held) = (reset * RESET_SHARE, true);
            } else if outing.attempts.iter().all(is_as_asked) {
                met += 1;
                let shown = outing.attempts.iter().map(|it| it.best.worth() * self.rule.share);
                if self.is_guessing(outing.date) && !is_held {
                    max = shown.fold(max, f64::max);
                }
            }
        }
        if is_deload { max } else { max * reset }
    }
}
