//! The four progression rules, and what all of them do after a failure, pain, a break or in a deload.

use super::attempt::{Attempt, Verdict};
use super::ladder::{EXTRA_REPS, Ladder, MOST_REPS, Rung, WIDE};
use super::lift_log::{Effort, Outing};
use super::rack::{Rack, SAME};
use super::reason::Reason;
use super::setback::{
    RESET_SHARE, days_between, needs_reset, share_after_break, share_after_pain, still_to_cut,
    up_to,
};
use super::{Question, Rule, Scheme};
use crate::catalog::{Loading, Measure};
use crate::history::epley;

const DELOAD_SHARE: f64 = 0.85;
/// Where the load can't go down, the reps do.
const FEWER_SHARE: f64 = 0.75;
/// After a light start, this many sessions add load at once, by up to this share if they felt easy.
const FINDING_SESSIONS: usize = 2;
const FINDING_STEP: f64 = 1.25;
/// A session at or under this RPE earns two steps, if they come to no more than the share below.
const EASY_RPE: f64 = 6.0;
/// An RPE, or a change to fewer reps, raises a load by no more than this share at once.
const MOST_RISE: f64 = 1.1;
/// The share of a load that is taken off for each point of effort over a cap.
const PER_RPE_POINT: f64 = 0.05;
/// Under a cap on effort, no load passes this share of a stated max.
const MOST_UNDER_A_CAP: f64 = 0.8;
/// How hard a set is taken to have been, if nobody said.
const ASSUMED_RPE: f64 = 9.0;
const HOLD_STEP_SECONDS: u32 = 5;
/// A step from a light start, or from the top of a wide range, is as large as fits in this share.
const STRIDE: f64 = 1.06;
/// A change to fewer reps may add this much to a light weight, whatever share that is.
const MOST_RISE_KG: f64 = 5.0;
/// With a weight in the hand it takes one step at most: of this share, or of these few kilograms.
const MOST_RISE_IN_HAND: (f64, f64) = (1.17, 2.6);
/// The same share for the legs and the back.
const MOST_BIG_STEP: f64 = 1.26;
/// Rounding never takes the last sets of a peak past this share of the max.
const MOST_OF_A_MAX: f64 = 0.93;
/// It aims at this share of the last effort: with a weight in each hand, whose steps are coarse,
/// and with any other.
const FEWER_REPS_AIM: (f64, f64) = (1.06, 1.0);
/// Reps that are worth this share of the last effort are no step back.
const AS_HARD: f64 = 0.96;
/// A percent that rounds to last time's load gains up to this many reps.
const MOST_REPS_FOR_A_LOAD: u32 = 2;

/// Sets that were asked for at this many points of RPE under the usual were eased, as for a limit.
const EASED_BY: f64 = 2.0;
/// The first session back from those has at most this share of the load from before them.
const COMEBACK_SHARE: f64 = 0.9;
/// Spotter's own percents ask for no fewer reps than this in a first session back.
const LEAST_REPS_BACK: u32 = 3;
/// A week that was lifted at this many times its plan puts right the guesses before it.
const PUT_RIGHT: f64 = 1.25;

/// A load, an amount and why.
#[derive(Debug, Clone, PartialEq)]
pub struct Target {
    pub load: Option<f64>,
    pub amount: u32,
    pub reason: Reason,
}

/// A load to begin with, and where it is from.
pub type Start = (f64, Reason);

/// One entry of sets on one day.
pub struct Progression<'a> {
    pub question: &'a Question,
    pub ladder: Ladder<'a>,
    /// Oldest first, and all before the day.
    pub outings: &'a [Outing],
    pub followed: &'a [Attempt],
    /// The load that a percent gives, if there is a max.
    pub by_percent: Option<Start>,
    /// For when there is nothing to follow.
    pub first: Start,
    /// The load for a stage that a failure has led to.
    pub by_stage: Option<Start>,
    /// A load that was asked for, and has yet to be lifted.
    pub chosen: Option<Start>,
    pub stated_max: Option<f64>,
    /// For a stand-in after a lay-off of its own, the load that a related lift points to now.
    pub kept_up: Option<f64>,
}

impl Target {
    fn because(self, reason: Reason) -> Self {
        Self { reason, ..self }
    }

    fn is_harder_than(&self, other: &Self) -> bool {
        self.load > other.load || (self.load == other.load && self.amount > other.amount)
    }
}

impl Progression<'_> {
    fn scheme(&self) -> &Scheme {
        &self.ladder.scheme
    }

    fn rack(&self) -> Option<&Rack> {
        self.ladder.rack
    }

    pub fn next(&self) -> Target {
        let target = if let Some(chosen) = self.chosen.as_ref().filter(|_| !self.scheme().is_deload)
        {
            self.starting(chosen)
        } else if self.question.method.training_max.is_some() && self.by_percent.is_some() {
            self.by_training_max()
        } else {
            self.once_a_week(self.by_rule())
        };
        let target = self.with_reps_for_the_load(target);
        let mut target = self.within_cap(self.after_pain(self.after_a_failure_elsewhere(target)));
        if self.scheme().keeps_range {
            let least = if target.reason == Reason::Pain { 1 } else { self.scheme().range.low };
            target.amount = target.amount.clamp(least, self.scheme().range.high);
        }
        target
    }

    /// A target with `load` rounded down to one that exists.
    fn target(&self, load: f64, amount: u32, reason: Reason) -> Target {
        Target { load: self.rack().map(|rack| rack.at_most(load)), amount, reason }
    }

    fn starting(&self, (load, reason): &Start) -> Target {
        self.target(*load, self.scheme().range.low, reason.clone())
    }

    fn percent(&self) -> Option<Target> {
        let (load, reason) = self.by_percent.clone()?;
        Some(self.starting(&(self.rack()?.nearest(load), reason)))
    }

    /// Each outing, newest first, with the share of a load that the break after it leaves.
    fn breaks(&self) -> impl Iterator<Item = (&Outing, Option<f64>)> {
        let mut next = self.question.date;
        self.outings.iter().rev().filter(|it| it.is_worked()).map(move |outing| {
            let days = days_between(outing.date, std::mem::replace(&mut next, outing.date));
            (outing, share_after_break(days - self.question.method.extra_days_apart))
        })
    }

    /// Nothing goes on from a one-off, so a break before it has yet to be allowed for. So has a
    /// lay-off since this entry's last session, though another day's sets have ended it.
    fn break_share(&self) -> Option<f64> {
        let one_offs = self.breaks().take_while(|(outing, _)| outing.is_one_off).count();
        let own = self.followed.last().map(|last| last.date);
        let since_own = self.breaks().take_while(|(it, _)| own.is_some_and(|own| it.date >= own));
        let lay_offs = since_own.filter_map(|(_, share)| share).filter(|&share| share < 1.0);
        let latest = self.breaks().take(one_offs + 1).filter_map(|(_, share)| share);
        latest.chain(lay_offs).reduce(f64::min)
    }

    fn still_to_cut(&self, share: f64, outings: &[Outing]) -> f64 {
        still_to_cut(share, outings, self.question.method.extra_days_apart)
    }

    /// `usual`, cut for a lay-off. A stand-in is cut only to what a lift that went on points to.
    fn after_a_lay_off(&self, last: &Attempt, usual: Target, share: f64) -> Target {
        let cut = self.lighter(usual.clone(), share, Reason::LongBreak);
        let went_well = last.verdict == Verdict::Met && !last.was_all_out();
        let kept = self.kept_up.zip(usual.load).filter(|_| went_well);
        let kept = kept.map(|(shown, load)| match shown < load {
            true => self.starting(&(shown, Reason::LongBreak)),
            false => usual.because(Reason::ShortBreak),
        });
        kept.filter(|it| it.is_harder_than(&cut)).unwrap_or(cut)
    }

    /// The training max has taken in every setback but a break that is still going on.
    fn by_training_max(&self) -> Target {
        let target = self.percent().unwrap_or_else(|| self.starting(&self.first));
        let share = self.breaks().next().and_then(|(_, share)| share);
        match share.map(|it| self.still_to_cut(it, self.outings)).filter(|&share| share < 1.0) {
            Some(share) => self.lighter(target, share, Reason::LongBreak),
            None => target,
        }
    }

    fn by_rule(&self) -> Target {
        let Some(last) = self.followed.last() else {
            let first = self.starting(&self.first);
            return match self.scheme().is_deload {
                true => self.deload(first),
                false => self.percent().unwrap_or(first),
            };
        };
        let (held, outings) = (self.held(last), up_to(self.outings, last.date));
        let share = self.break_share().map(|share| self.still_to_cut(share, outings));
        if self.scheme().is_deload {
            // After heavy singles, a lighter load takes a few reps.
            let least = if held.load < Some(last.work.load - SAME) { EXTRA_REPS + 1 } else { 1 };
            let amount = held.amount.min(last.work.amount.max(least));
            let load = held.load.map(|load| load * share.unwrap_or(1.0));
            return self.deload(Target { load, amount, ..held });
        } else if let Some((load, reason)) = self.by_stage.clone() {
            return self.starting(&(load * share.unwrap_or(1.0), reason));
        } else if needs_reset(self.followed) {
            return self.reset(last, held, share.unwrap_or(1.0));
        } else if let Some(target) = self.after_easing(last) {
            return target;
        } else if let Some(share) = share {
            let usual = self.percent().filter(|_| last.asked.is_none()).unwrap_or(held);
            return match share < 1.0 {
                true if self.rack().is_none() && usual.amount > self.scheme().range.low => {
                    self.starting(&(0.0, Reason::LongBreak))
                }
                true => self.after_a_lay_off(last, usual, share),
                false => usual.because(Reason::ShortBreak),
            };
        }
        let by_percent = self.percent();
        if self.question.method.had_stalled
            && last.date < self.question.start
            && by_percent.is_none()
        {
            return self.lighter(held, RESET_SHARE, Reason::Stalled);
        }
        let at_most_held = |reason| match by_percent.clone().filter(|it| it.load < held.load) {
            Some(lighter) => lighter,
            None => held.clone().because(reason),
        };
        match last.verdict {
            Verdict::Failed if last.asked.is_some() || by_percent.is_none() => {
                at_most_held(Reason::Missed)
            }
            Verdict::CutShort => at_most_held(Reason::CutShort),
            Verdict::LightDay => by_percent.unwrap_or(held.because(Reason::LightDay)),
            Verdict::Leap => by_percent.unwrap_or(held.because(Reason::Leap)),
            Verdict::Unlike => by_percent.unwrap_or(held),
            Verdict::Met | Verdict::Failed => match self.by_rpe(last) {
                Some(by_rpe) => by_rpe,
                None if last.was_all_out() && (last.asked.is_some() || by_percent.is_none()) => {
                    at_most_held(Reason::AllOut)
                }
                None => {
                    let by_percent =
                        by_percent.map(|it| self.built_on(last, self.within_reach(last, it)));
                    by_percent.or_else(|| self.finding()).unwrap_or_else(|| self.by_steps(last))
                }
            },
        }
    }

    /// What was met earlier in the week is done again, where `usual` would be harder.
    fn once_a_week(&self, usual: Target) -> Target {
        let week_start = self.question.method.rises_weekly_from;
        let is_this_week = |date| week_start.is_some_and(|start| date >= start);
        let is_a_gain = matches!(usual.reason, Reason::More | Reason::Up | Reason::Notch);
        let own = self.followed.last().filter(|it| is_a_gain && is_this_week(it.date));
        let again = own.map(|it| self.held(it)).filter(|it| it.amount >= self.scheme().range.low);
        // Another day's entry has taken the notch, and it is not to be taken twice.
        let latest = self.outings.last().filter(|it| is_this_week(it.date));
        let is_notched = usual.reason == Reason::Notch
            && latest
                .and_then(|it| it.attempts.first())
                .is_some_and(|it| it.amount() == usual.amount);
        again.unwrap_or(if is_notched { usual.because(Reason::Again) } else { usual })
    }

    /// A rising percent of a light max can round to last time's load. It still asks for more.
    fn built_on(&self, last: &Attempt, target: Target) -> Target {
        let is_new_phase = last.date < self.question.phase_start;
        let least = if is_new_phase { last.work.load } else { last.work.load / MOST_RISE };
        let flat = least - SAME..=last.work.load + SAME;
        let is_flat = target.load.is_some_and(|load| flat.contains(&load));
        if !self.question.method.builds || !is_flat || last.asked.is_none() {
            return target;
        }
        let (low, asked) = (self.scheme().range.low, last.amount());
        let has_few_reps = low < EXTRA_REPS && asked > low;
        let percent = self.by_percent.as_ref().zip(self.scheme().percent);
        let most = percent.map_or(f64::MAX, |(it, percent)| it.0 * 100.0 / percent * MOST_OF_A_MAX);
        match self.ladder.heavier(last.work.load) {
            _ if asked < low => target,
            Some(next) if low < EXTRA_REPS && next > most => {
                self.target(last.work.load, low, Reason::Again)
            }
            Some(next) if is_new_phase || has_few_reps || asked >= low + MOST_REPS_FOR_A_LOAD => {
                self.target(next, low, Reason::Up)
            }
            _ => self.target(last.work.load, asked + 1, Reason::More),
        }
    }

    /// Once a cap on effort has lapsed, the work under it counts as a break from the work before.
    /// What was lightened for the cap is not lightened again, short of a much longer break.
    fn after_easing(&self, last: &Attempt) -> Option<Target> {
        let aim = self.scheme().rpe.unwrap_or(ASSUMED_RPE);
        let eased_to = |it: &Attempt| it.asked?.rpe.filter(|&rpe| rpe <= aim - EASED_BY);
        let is_free = self.question.adaptation.max_rpe.is_none() && last.verdict == Verdict::Met;
        let felt = eased_to(last).filter(|_| is_free)?.max(last.work.rpe.unwrap_or_default());
        let full = self.followed.iter().rfind(|it| eased_to(it).is_none())?;
        let shown = self.again(last).load? / (1.0 - (aim - felt) * PER_RPE_POINT);
        let left = share_after_break(days_between(full.date, self.question.date)).unwrap_or(1.0);
        let back = self.held(full).load?.min(shown) * left.min(COMEBACK_SHARE);
        let kept = (self.break_share().unwrap_or(1.0) / COMEBACK_SHARE).min(1.0);
        let load = back.max(self.held(last).load? * kept);
        let most = self.percent().and_then(|it| it.load).unwrap_or(load);
        Some(self.starting(&(load.min(most), Reason::Comeback)))
    }

    /// A percent of Spotter's that has run ahead of what is being lifted is caught up with in steps.
    fn within_reach(&self, last: &Attempt, target: Target) -> Target {
        let from = self.again(last).load.unwrap_or_default().max(last.work.load);
        let most = self.rack().map_or(from, |rack| rack.nearest(from * MOST_RISE));
        let most = most.max(self.ladder.heavier(from).unwrap_or_default());
        match self.question.method.builds && last.asked.is_some() && target.load > Some(most + SAME)
        {
            true => self.target(most, target.amount, Reason::CatchingUp),
            false => target,
        }
    }

    /// More reps, where a load is light for a reason that fewer would not make up for.
    fn with_reps_for_the_load(&self, target: Target) -> Target {
        let (method, scheme) = (&self.question.method, self.scheme());
        let is_back = matches!(target.reason, Reason::LongBreak | Reason::Comeback);
        if let Some(rounded) = self.for_a_sparse_rack(&target) {
            return rounded;
        }
        let least = match (method.makeshift_reps, self.followed.last()) {
            _ if scheme.is_deload => 0,
            (Some(reps), None) => {
                // Where the weights run out, each rep more stands for some of what is lacking.
                let heaviest = target.load.filter(|&load| self.ladder.heavier(load).is_none());
                let wanted = heaviest.map_or(0.0, |load| self.first.0 / load * epley(reps.into()));
                (reps..MOST_REPS)
                    .find(|&it| epley(it.into()) >= wanted)
                    .unwrap_or(MOST_REPS)
                    .max(reps)
            }
            (Some(_), Some(last))
                if (is_back || target.reason == Reason::ShortBreak) && target.load.is_some() =>
            {
                last.amount()
            }
            _ if is_back && method.builds => LEAST_REPS_BACK,
            _ => 0,
        };
        Target { amount: target.amount.max(least), ..target }
    }

    /// A stand-in's first sets, where no weight is near its estimate: the next one up for fewer
    /// reps, or else the one below for more.
    fn for_a_sparse_rack(&self, target: &Target) -> Option<Target> {
        let (Question { method, adaptation, .. }, scheme) = (self.question, self.scheme());
        let (load, wanted, range) = (target.load?, self.first.0, scheme.range);
        let is_free = adaptation.max_rpe.is_none() && !adaptation.is_light && !scheme.is_deload;
        let is_open = scheme.dose == Measure::Reps && range.is_range() && !scheme.keeps_range;
        let is_estimate = method.stands_in && matches!(target.reason, Reason::Estimate(_));
        (is_estimate && is_free && is_open && load * MOST_RISE < wanted).then_some(())?;
        let effort = wanted * epley(method.makeshift_reps.unwrap_or(range.low).into());
        let most = if method.makeshift_reps.is_some() { MOST_REPS } else { range.high };
        let sets_with = |load: f64| {
            let reps = (range.low..=most).rfind(|&reps| load * epley(reps.into()) <= effort)?;
            Some(self.target(load, reps, target.reason.clone()))
        };
        let above = self.rack()?.above(load)?;
        sets_with(above).or_else(|| sets_with(load))
    }

    /// Nothing rises to a load and reps that cover what has just failed on another day's track.
    fn after_a_failure_elsewhere(&self, target: Target) -> Target {
        let Some(last) = self.followed.last() else { return target };
        let latest =
            self.outings.iter().rfind(|it| it.is_worked()).filter(|it| it.date > last.date);
        let is_covered = |it: &Attempt| {
            it.verdict == Verdict::Failed
                && target.load >= Some(it.work.load)
                && target.amount >= it.amount()
        };
        let held = self.held(last).because(Reason::Missed);
        let has_failed = latest.is_some_and(|outing| outing.attempts.iter().any(is_covered));
        if has_failed && target.is_harder_than(&held) { held } else { target }
    }

    /// Nothing is harder than what hurt, whichever day's sets those were.
    fn after_pain(&self, target: Target) -> Target {
        let last_worked = self.outings.iter().rfind(|it| it.is_worked()).map(|it| it.date);
        let since = self.followed.last().map(|it| it.date).or(last_worked);
        let lately = self.outings.iter().rev().take_while(|outing| Some(outing.date) >= since);
        let Some(worst) = lately.max_by_key(|outing| outing.pain) else { return target };
        let Some(share) = share_after_pain(worst.pain) else { return target };
        let usual = self.followed.last().map_or_else(|| target.clone(), |last| self.held(last));
        let hurt = worst.efforts.iter().map(|effort| effort.load).reduce(f64::max);
        let load = [usual.load, hurt].into_iter().flatten().reduce(f64::min).unwrap_or_default();
        let amount = if self.rack().is_some() {
            usual.amount.max(self.scheme().range.low)
        } else {
            usual.amount
        };
        let held = self.target(load, amount, Reason::Twinge);
        let most = if share < 1.0 { self.lighter(held, share, Reason::Pain) } else { held };
        if target.is_harder_than(&most) { most } else { target.because(most.reason) }
    }

    fn within_cap(&self, target: Target) -> Target {
        self.under_the_ceiling(self.no_harder_than_the_cap(target))
    }

    /// The part of a cap on effort that goes by a stated max. It holds for a warm-up too.
    pub fn under_the_ceiling(&self, target: Target) -> Target {
        let max = self.stated_max.filter(|_| self.question.adaptation.max_rpe.is_some());
        let most = max.zip(self.rack()).map(|(max, rack)| rack.at_most(max * MOST_UNDER_A_CAP));
        match most.is_some() && target.load > most {
            true => Target { load: most, reason: Reason::EffortCapped, ..target },
            false => target,
        }
    }

    /// The part that goes by how hard the last session was.
    fn no_harder_than_the_cap(&self, target: Target) -> Target {
        let adaptation = self.question.adaptation;
        let (Some(cap), Some(last)) = (adaptation.max_rpe, self.followed.last()) else {
            return target;
        };
        // It may have been an answer to another day's entry.
        let outing = self.outings.iter().rfind(|it| it.date == last.date);
        let asked = last.asked.or_else(|| outing?.attempts.first()?.asked);
        let felt = last.work.rpe.or(asked.and_then(|asked| asked.rpe));
        let (excess, again) = (felt.unwrap_or(ASSUMED_RPE) - f64::from(cap), self.again(last));
        let most = if excess > 0.0 && again.load.is_some() {
            self.lighter(again, 1.0 - excess * PER_RPE_POINT, Reason::EffortCapped)
        } else if excess > 0.0 || adaptation.is_light {
            again
        } else {
            return target;
        };
        let is_harder =
            if excess > 0.0 { target.is_harder_than(&most) } else { target.load > most.load };
        if is_harder { most } else { target }
    }

    /// The last session's effort once more.
    fn again(&self, last: &Attempt) -> Target {
        self.in_range(last.work.load, last.amount())
    }

    /// The same, and no heavier even if the reps are now fewer.
    fn held(&self, last: &Attempt) -> Target {
        let again = self.again(last);
        self.target(again.load.unwrap_or_default().min(last.work.load), again.amount, again.reason)
    }

    /// The same effort as `amount` with `load`, within the scheme's range.
    fn in_range(&self, load: f64, amount: u32) -> Target {
        let (amount, Scheme { range, dose, .. }) = (amount.max(1), *self.scheme());
        let top = self.ladder.rung(load).top;
        let same = self.target(load, amount.min(top), Reason::Again);
        if (range.low..=top).contains(&amount) || dose != Measure::Reps {
            return same;
        }
        let within = amount.clamp(range.low, range.high);
        let done = Effort { load, amount, measure: dose, rpe: None, is_confirmed: false };
        let equal = done.implied_max() / epley(f64::from(within));
        match self.rack() {
            Some(rack) if equal + SAME >= rack.lightest() => {
                self.target(equal, within, Reason::Converted)
            }
            _ => same,
        }
    }

    /// A light start or an estimate that was taken as written and went well was too light to build reps on.
    fn finding(&self) -> Option<Target> {
        let went_well = |it: &Attempt| {
            it.asked.is_some()
                && it.verdict == Verdict::Met
                && it.work.rpe.is_none_or(|rpe| rpe <= EASY_RPE)
        };
        let (first, last) = (self.followed.first()?.work, self.followed.last()?.work);
        let (rack, (opening, reason)) = (self.rack()?, &self.first);
        let began_light = (reason.is_guess() || matches!(reason, Reason::Estimate(_)))
            && rack.loading.is_implement()
            && rack.at_most(*opening) + SAME >= first.load;
        let step = if last.rpe.is_some() { FINDING_STEP } else { MOST_RISE };
        let heavier = self.ladder.heavier(last.load).filter(|&next| next <= last.load * step)?;
        let heavier = self.ladder.stride(heavier, last.load * STRIDE);
        let is_capped = self.question.adaptation.max_rpe.is_some();
        let is_finding = !is_capped
            && self.followed.len() <= FINDING_SESSIONS
            && self.question.method.rise_at.is_none();
        (is_finding && began_light && self.followed.iter().all(went_well))
            .then(|| self.starting(&(heavier, Reason::Up)))
    }

    /// Linear and double progression: up the range, if there is one, and then the next load.
    fn by_steps(&self, last: &Attempt) -> Target {
        let (work, Scheme { range, dose, keeps_range, .. }) = (last.work, *self.scheme());
        // A joint to go light on gets no more load, so its range is climbed slowly and then kept.
        let is_held = self.question.adaptation.is_light && range.is_range();
        let rung = match is_held {
            true => Rung { top: range.high, sessions: 1, next: None },
            false => self.ladder.rung(work.load),
        };
        let (asked, is_bare) = (last.amount(), self.rack().is_none() || is_held);
        let is_lightest = self.rack().is_none_or(|rack| work.load <= rack.lightest() + SAME);
        let range_moved = asked > rung.top || (asked < range.low && !is_lightest);
        if let Some(reps) = self.question.method.rise_at.filter(|_| !range_moved) {
            return match self.ladder.heavier(work.load).filter(|_| last.best.amount >= reps) {
                Some(heavier) => self.starting(&(heavier, Reason::Up)),
                None => self.starting(&(work.load, Reason::ShortOfTheRise(reps))),
            };
        }
        let is_at_the_top = |it: &&Attempt| {
            (it.asked.is_some() || keeps_range)
                && matches!(it.verdict, Verdict::Met | Verdict::Unlike)
                && it.work.amount >= rung.top
                && (it.work.load - work.load).abs() <= SAME
        };
        let sessions = self.followed.iter().rev().take_while(is_at_the_top).count();
        match rung.next {
            _ if range_moved && last.asked.is_none() => self.in_range(work.load, asked),
            Some(next) if asked > rung.top && dose == Measure::Reps => {
                self.for_fewer_reps(Effort { amount: asked, rpe: None, ..work }, next)
            }
            Some(next) if range_moved && dose == Measure::Reps => {
                let again = self.in_range(work.load, asked);
                let up = self.in_range(next, asked);
                if up.load <= Some(work.load * MOST_RISE + SAME) { up } else { again }
            }
            Some(_) if work.amount >= rung.top && rung.sessions > sessions.max(1) => {
                self.target(work.load, rung.top, Reason::EarningAStep)
            }
            Some(next) if work.amount >= rung.top => {
                let is_easy = work.rpe.is_some_and(|rpe| rpe <= EASY_RPE)
                    && self.question.adaptation.max_rpe.is_none()
                    && self.ladder.increment.is_none();
                let two =
                    self.ladder.heavier(next).filter(|&it| is_easy && it <= work.load * MOST_RISE);
                let most = if range.high >= range.low + WIDE { work.load * STRIDE } else { next };
                self.starting(&(self.ladder.stride(two.unwrap_or(next), most), Reason::Up))
            }
            None if work.amount >= rung.top && is_bare && range.is_range() => {
                match self.question.method.has_notches && !is_held {
                    true => self.starting(&(work.load, Reason::Notch)),
                    false => self.target(work.load, rung.top, Reason::Mastered(sessions)),
                }
            }
            None if work.amount >= rung.top => {
                self.target(work.load, rung.top, Reason::NothingHeavier)
            }
            _ => {
                let is_whole_body = self.rack().is_some_and(|it| it.loading == Loading::BodyWeight);
                let is_long = work.amount >= EXTRA_REPS * 2 || range.high >= range.low + WIDE;
                let more = match dose {
                    Measure::Time => HOLD_STEP_SECONDS,
                    _ if is_held || is_whole_body || !is_long => 1,
                    // No week is spent on the last rep of a long range.
                    _ if range.low > EXTRA_REPS * 2 && work.amount + 3 == range.high => 3,
                    _ => 2,
                };
                self.target(work.load, (work.amount + more).min(rung.top), Reason::More)
            }
        }
    }

    /// A little more than the effort of `done`, within a range of fewer reps.
    fn for_fewer_reps(&self, done: Effort, next: f64) -> Target {
        let (range, loading) = (self.scheme().range, self.rack().map(|rack| rack.loading));
        let is_in_hand = matches!(loading, Some(Loading::Dumbbell | Loading::Kettlebell));
        let aim = done.worth() * if is_in_hand { FEWER_REPS_AIM.0 } else { FEWER_REPS_AIM.1 };
        let (share, kg) = if is_in_hand { MOST_RISE_IN_HAND } else { (MOST_RISE, MOST_RISE_KG) };
        let share = if is_in_hand && self.ladder.takes_big_steps { MOST_BIG_STEP } else { share };
        let most = (done.load * share).max(done.load + kg * self.ladder.kilogram);
        let wanted = aim / epley(f64::from(range.low));
        let wanted = wanted.min(if is_in_hand { done.load * MOST_RISE } else { most });
        let load = self.rack().map_or(next, |rack| rack.at_most(wanted)).max(next);
        if is_in_hand && self.ladder.is_too_soon(done.load, done.amount, load) {
            return self.target(done.load, done.amount + 2, Reason::More);
        } else if load > most + SAME {
            return self.in_range(done.load, done.amount);
        }
        let is_as_hard = |&reps: &u32| load * epley(f64::from(reps)) >= done.worth() * AS_HARD;
        let reps = (range.low..range.high).find(is_as_hard).unwrap_or(range.high);
        self.target(load, reps, Reason::Converted)
    }

    /// The load that should feel like the slot's RPE, going by how the last one felt.
    fn by_rpe(&self, last: &Attempt) -> Option<Target> {
        let (work, reps) = (last.work, self.scheme().range.low);
        let aim = self.scheme().rpe.filter(|_| self.scheme().rule == Rule::Rpe)?;
        let (felt, rack) =
            (work.rpe.or(last.asked.is_none().then_some(ASSUMED_RPE))?, self.rack()?);
        let max = Effort { rpe: Some(felt), ..work }.implied_max();
        let load = max / epley(f64::from(reps) + 10.0 - aim);
        let most = if last.was_all_out() { work.load } else { work.load * MOST_RISE };
        let load = rack.nearest(load.min(rack.at_most(most)));
        // An easy session earns something, even where the next load is too far off to round to.
        let is_stuck = felt < aim && load <= work.load + SAME && reps <= work.amount;
        (!is_stuck).then(|| self.target(load, reps, Reason::ByRpe))
    }

    /// `share` of a target's load, or fewer reps where the load can't go down.
    fn lighter(&self, target: Target, share: f64, reason: Reason) -> Target {
        let lighter = self.target(target.load.unwrap_or_default() * share, target.amount, reason);
        if lighter.load < target.load {
            return Target { amount: target.amount.min(self.scheme().range.low), ..lighter };
        }
        let fewer = (f64::from(target.amount) * FEWER_SHARE) as u32;
        let is_a_hold = self.scheme().dose == Measure::Time && fewer > HOLD_STEP_SECONDS;
        let odd = if is_a_hold { fewer % HOLD_STEP_SECONDS } else { 0 };
        Target { amount: (fewer - odd).max(1), ..lighter }
    }

    fn reset(&self, last: &Attempt, held: Target, share: f64) -> Target {
        let able = last.best.implied_max() / epley(f64::from(held.amount));
        let able = held
            .load
            .filter(|_| able > 0.0 && self.scheme().dose == Measure::Reps)
            .map(|load| able / load);
        self.lighter(held, share * RESET_SHARE.min(able.unwrap_or(1.0)), Reason::Reset)
    }

    /// Lighter than `usual`, and than every working week of its phase.
    fn deload(&self, usual: Target) -> Target {
        let usual = Target { amount: usual.amount.min(self.scheme().range.low), ..usual };
        let in_phase = self.followed.iter().filter(|it| it.date >= self.question.phase_start);
        let mut asked = Vec::new();
        for (planned, done) in in_phase.filter_map(|it| Some((it.asked?.effort.load, it.work.load)))
        {
            match done > planned * PUT_RIGHT {
                true => asked = vec![done],
                false => asked.push(done.min(planned)),
            }
        }
        let lightest = asked.into_iter().chain(usual.load).reduce(f64::min).unwrap_or_default();
        let stated = self.percent().filter(|it| it.load < Some(lightest - SAME));
        let lighter =
            stated.unwrap_or_else(|| self.lighter(usual.clone(), DELOAD_SHARE, Reason::Deload));
        if self.rack().is_none()
            || lighter.load < Some(lightest - SAME)
            || lighter.amount < usual.amount
        {
            return lighter.because(Reason::Deload);
        }
        let lightest = Target { load: Some(lightest), ..usual };
        self.lighter(lightest, 0.99, Reason::Deload)
    }
}
