//! How much a failure, pain or a break takes off a load.

use jiff::civil::Date;

use super::attempt::{Attempt, Verdict};
use super::lift_log::{Effort, Outing};
use super::rack::SAME;
use crate::history::{LAY_OFF_DAYS, SEVERE_PAIN, TELLING_PAIN};

/// Fewer days than this are no break.
pub const SHORT_BREAK_DAYS: i32 = 10;
/// Days since an exercise was last done, and the share of its last load to come back with.
const BREAKS: [(i32, f64); 5] =
    [(180, 0.7), (42, 0.8), (21, 0.9), (LAY_OFF_DAYS, 0.95), (SHORT_BREAK_DAYS, 1.0)];
/// Lay-offs with no more than this many days of the lift between them are one absence.
const BACK_DAYS: i32 = 7;
/// What an earlier one of them cut counts towards a later one, down to this share.
const MOST_COUNTED: f64 = 0.9;
/// Pain out of 10, and the share of the load that hurt to go on with.
const PAINS: [(u8, f64); 3] = [(SEVERE_PAIN, 0.8), (TELLING_PAIN, 0.9), (1, 1.0)];
/// After failing twice at one load, or once badly.
pub const RESET_SHARE: f64 = 0.9;
/// A session whose best set has less than this share of its reps has failed badly.
const BAD_FAILURE: f64 = 0.6;

pub fn days_between(from: Date, to: Date) -> i32 {
    (to - from).get_days()
}

/// None if that is no break.
pub fn share_after_break(days: i32) -> Option<f64> {
    BREAKS.iter().find(|&&(least, _)| days >= least).map(|&(_, share)| share)
}

/// `share`, for a break after `outings`, less what the same absence has cut from them already.
/// By design they are `extra_days` more than a week apart.
pub fn still_to_cut(share: f64, outings: &[Outing], extra_days: i32) -> f64 {
    if share >= 1.0 {
        return share;
    }
    let worked = Vec::from_iter(outings.iter().filter(|it| it.is_worked()));
    let best = |outings: &[&Outing]| {
        let best = Effort::best(outings.iter().flat_map(|it| &it.efforts).copied());
        best.map(|it| (it.worth(), it.amount))
    };
    let (mut cut, mut last) = (1.0_f64, worked.len().saturating_sub(1));
    for at in (1..worked.len()).rev() {
        let (before, back) = (worked[at - 1], worked[at]);
        let went_badly =
            back.pain > 0 || back.attempts.iter().any(|it| it.verdict == Verdict::Failed);
        if went_badly || days_between(back.date, worked[last].date) > BACK_DAYS {
            break;
        }
        let days = days_between(before.date, back.break_ended) - extra_days;
        if days >= LAY_OFF_DAYS && best(&worked[at..]) < best(&worked[..at]) {
            (cut, last) = (cut.min(share_after_break(days).unwrap_or(1.0)), at - 1);
        }
    }
    (share / cut.max(MOST_COUNTED)).min(1.0)
}

/// Those of `outings` that were on `date` or before it.
pub fn up_to(outings: &[Outing], date: Date) -> &[Outing] {
    &outings[..outings.partition_point(|it| it.date <= date)]
}

/// None if there was no pain.
pub fn share_after_pain(pain: u8) -> Option<f64> {
    PAINS.iter().find(|&&(least, _)| pain >= least).map(|&(_, share)| share)
}

/// Whether the last of `attempts` failed badly, or for the second time running at one load.
pub fn needs_reset(attempts: &[Attempt]) -> bool {
    let failed = |it: &Attempt| it.asked.filter(|_| it.verdict == Verdict::Failed);
    let Some((last, earlier)) = attempts.split_last() else { return false };
    let Some(asked) = failed(last) else { return false };
    f64::from(last.best.amount) < f64::from(asked.effort.amount) * BAD_FAILURE
        || earlier.last().and_then(failed).is_some_and(|before| {
            // If the one before was harder, this was already the step back.
            before.effort.load <= asked.effort.load + SAME
                && before.effort.amount <= asked.effort.amount
        })
}
