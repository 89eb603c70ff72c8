//! How a run, a ride or a row grows from week to week.

use super::attempt::{Attempt, Verdict};
use super::lift_log::Outing;
use super::progression::Target;
use super::reason::Reason;
use super::setback::{days_between, share_after_break, share_after_pain, still_to_cut, up_to};
use super::{Question, Scheme};
use crate::catalog::Measure;

/// A week adds about the first share, and never more than the second.
const WEEKLY_GROWTH: (f64, f64) = (0.05, 0.1);
/// It stops growing at this many times the length that was written.
const LONGEST: f64 = 1.5;

/// The next length of one long stretch. `attempts` are oldest first, and none is a deload's.
/// Pain counts from all `outings`, whichever day's stretch they were.
pub fn next(
    question: &Question,
    scheme: &Scheme,
    attempts: &[Attempt],
    outings: &[Outing],
) -> Target {
    let Question { date, ref method, .. } = *question;
    let from = method.fresh_start.map(|it| it.from);
    let attempts = &attempts[attempts.partition_point(|it| Some(it.date) < from)..];
    let written = scheme.range.low;
    let step = match scheme.dose {
        Measure::Time if written < 600 => 30,
        Measure::Time => 60,
        _ => 100,
    };
    let in_steps = |length: f64| length as u32 / step * step;
    let target = |amount, reason| Target { load: None, amount, reason };
    let asked = || attempts.iter().filter(|it| it.asked.is_some());
    let last = asked().next_back().filter(|_| !scheme.is_deload);
    let longest = in_steps(f64::from(written) * LONGEST).max(written);
    let length = last.map_or(written, |last| last.amount().min(longest));
    let since = last.map(|it| it.date).or(outings.last().map(|it| it.date));
    let lately = outings.iter().rev().take_while(|it| Some(it.date) >= since);
    let pain = lately.map(|it| it.pain).max().unwrap_or_default();
    let shorter = |share: f64| in_steps(f64::from(length) * share).max(step);
    let after_a_break = last.and_then(|it| {
        let share = share_after_break(days_between(it.date, date) - method.extra_days_apart)?;
        Some(still_to_cut(share, up_to(outings, it.date), method.extra_days_apart))
    });
    let went_well = last.is_some_and(|it| it.verdict == Verdict::Met && !it.was_all_out());
    let week_ago = asked().rfind(|it| days_between(it.date, date) >= 7).map(Attempt::amount);
    match (share_after_pain(pain), after_a_break, week_ago) {
        (Some(share), ..) if share < 1.0 => target(shorter(share), Reason::Pain),
        (Some(_), ..) => target(length, Reason::Twinge),
        (_, Some(share), _) if share < 1.0 => target(shorter(share), Reason::LongBreak),
        (_, None, Some(before)) if went_well => {
            let (usual, most) = WEEKLY_GROWTH;
            let more = in_steps(f64::from(before) * usual).max(step);
            let longer = before + more.min((f64::from(before) * most) as u32);
            match longer.min(longest) {
                longer if longer > length => target(longer, Reason::Longer),
                _ => target(length, Reason::Again),
            }
        }
        _ => target(length, Reason::Again),
    }
}
