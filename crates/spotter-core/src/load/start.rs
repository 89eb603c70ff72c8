//! The loads that follow from no session: a percent of a max, an estimate, or a light start.

use jiff::civil::Date;

use super::attempt::Verdict;
use super::ladder::EXTRA_REPS;
use super::lift_log::Effort;
use super::lifter::since;
use super::max::Cycles;
use super::opening::opening_kg;
use super::progression::Start;
use super::reason::Reason;
use super::setback::{share_after_break, still_to_cut};
use super::{Lifter, Question, Scheme, related};
use crate::catalog::{Ix, Level, Loading, Measure};
use crate::history::{LAY_OFF_DAYS, epley};

/// With no max to go by, it is taken to be this many times a light start.
const GUESSED_MAX: f64 = 1.6;
/// A trained person who is lighter than this starts lighter in proportion, down to this share.
const USUAL_BODY_KG: f64 = 75.0;
const LEAST_SIZE: f64 = 0.75;
/// An estimate is this share of the usual ratio between two lifts.
const CAUTION: f64 = 0.9;
/// The share of an estimate that is used under a cap on effort.
const UNDER_A_CAP: f64 = 0.75;
const USUAL_INCREMENT_KG: f64 = 2.5;
/// An estimate takes the latest working set of a related lift to have been no easier than this.
const EASIEST_RPE: f64 = 6.0;
/// A programme's set that was met is taken to have been this hard, if nobody said.
const PLANNED_RPE: f64 = 8.0;

impl Lifter<'_> {
    pub(super) fn by_percent(
        &self,
        question: &Question,
        scheme: &Scheme,
        max: Option<f64>,
    ) -> Option<Start> {
        let Question { exercise: ix, date, start, ref method, .. } = *question;
        let percent = scheme.percent?;
        let Some(rule) = method.training_max.filter(|_| self.takes_a_max(ix)) else {
            return Some((max? * percent / 100.0, Reason::Percent(percent)));
        };
        let own = self.max(ix, self.log.before(ix, start), start);
        let guess =
            || self.estimate(question).map_or(self.opening(question) * GUESSED_MAX, |it| it.0);
        let increment = method.increment.unwrap_or(USUAL_INCREMENT_KG * self.kilogram());
        let cycles = Cycles {
            rule,
            start,
            weeks: &self.weeks,
            max: own.unwrap_or_else(guess),
            is_guess: own.is_none(),
            increment,
        };
        let outings = self.log.before(ix, date);
        let outings = if self.stated_max(ix).is_some() { since(outings, start) } else { outings };
        let reason = match cycles.is_guessing(date) {
            true => Reason::PercentOfAGuess(percent),
            false => Reason::PercentOfTrainingMax(percent),
        };
        Some((cycles.training_max(outings, date, scheme.is_deload) * percent / 100.0, reason))
    }

    fn opening(&self, question: &Question) -> f64 {
        let Question { exercise: ix, adaptation, strength, .. } = *question;
        let (exercise, kg) = (&self.lifting.catalog[ix], self.lifting.unit.kg());
        let (level, body) = (adaptation.opening_level(strength), self.log.body(ix) * kg);
        let size = self.lifting.body.filter(|_| level > Level::Low && body == 0.0);
        let size = size.map_or(1.0, |it| (it.kg() / USUAL_BODY_KG).clamp(LEAST_SIZE, 1.0));
        let opening = opening_kg(exercise, level, body) * size / kg;
        opening.max(self.rack(ix, None).map_or(0.0, |rack| rack.lightest()))
    }

    /// A cautious max from a related lift's, as that stood at the start or when this one came in.
    fn estimate(&self, question: &Question) -> Option<Start> {
        let Question { exercise, date, start, ref method, .. } = *question;
        let came_in = since(self.log.before(exercise, date), start).first().map(|it| it.date);
        let day = if method.carries_over { came_in.unwrap_or(date) } else { start };
        self.estimate_on(question, day, |_| true)
    }

    /// The first load of a stand-in that was last done long ago, going by a lift that was kept up.
    pub(super) fn kept_up(&self, question: &Question, scheme: &Scheme) -> Option<f64> {
        let Question { exercise, date, ref method, .. } = *question;
        (method.stands_in && self.days_since(exercise, date)? >= LAY_OFF_DAYS).then_some(())?;
        let goes_on = |ix| self.days_since(ix, date).is_some_and(|days| days < LAY_OFF_DAYS);
        Some(self.estimate_on(question, date, goes_on)?.0 * first_percent(question, scheme) / 100.0)
    }

    /// The max that the closest of the `wanted` lifts points to, as it stood on `day`.
    fn estimate_on(
        &self,
        question: &Question,
        day: Date,
        wanted: impl Fn(Ix) -> bool,
    ) -> Option<Start> {
        let Question { exercise, start, ref method, .. } = *question;
        let catalog = self.lifting.catalog;
        let own = &catalog[catalog.canonical(exercise)];
        let adaptation = question.adaptation;
        let is_carried_sore = adaptation.is_light && method.carries_over;
        if adaptation.is_weakened && !is_carried_sore {
            return None;
        }
        let eased =
            if adaptation.max_rpe.is_some() && !is_carried_sore { UNDER_A_CAP } else { 1.0 };
        let sources = related::sources(own.id.as_str());
        let mut sources =
            Vec::from_iter(sources.filter_map(|(id, share)| Some((catalog.by_id(id)?, share))));
        // Part-way through, the closest lift knows most of how things stand.
        sources.sort_by_key(|&(ix, _)| method.carries_over && catalog[ix].family != own.family);
        sources.into_iter().filter(|&(ix, _)| wanted(ix)).find_map(|(ix, share)| {
            let outings = self.log.before(ix, day);
            let lately = since(outings, start).iter().rfind(|it| it.is_worked() && !it.is_aside());
            let shown = |unless_said: Option<f64>| {
                let best = Effort::best(lately?.efforts.clone())?;
                let asked = lately?.attempts.first().and_then(|it| it.asked?.rpe);
                Some(Effort { rpe: best.rpe.or(asked).or(unless_said), ..best }.implied_max())
            };
            // The ratios are low already, going from a barbell to lighter work of the same kind.
            let goes_on_from_it = method.stands_in
                && adaptation.max_rpe.is_none()
                && catalog[ix].loading == Loading::Barbell
                && (own.loading != Loading::Barbell || share <= 1.0)
                && (catalog[ix].movement_pattern == own.movement_pattern
                    || catalog[ix].is_leg_work() && own.per_side)
                && lately.is_some_and(|it| {
                    let mut attempts = it.attempts.iter();
                    it.pain == 0
                        && attempts.all(|it| it.verdict == Verdict::Met && !it.was_all_out())
                });
            let reached = || {
                if goes_on_from_it {
                    return shown(Some(PLANNED_RPE));
                }
                let last = outings.iter().rfind(|it| it.is_worked() && !it.is_aside())?;
                Some(Effort::best(last.efforts.clone())?.implied_max()).filter(|_| day > start)
            };
            let carried = || Effort::best(outings.last()?.efforts.clone()).map(|it| it.load);
            let max = if is_carried_sore {
                shown(None).filter(|_| own.dose == Measure::Reps)
            } else if own.dose == Measure::Reps {
                let most = shown(Some(EASIEST_RPE)).unwrap_or(f64::MAX);
                self.max(ix, outings, start).or_else(reached).map(|max| max.min(most))
            } else {
                carried()
            };
            let is_dated = lately.is_some() || self.stated_max(ix).is_none();
            let left = self.days_since(ix, day).filter(|_| is_dated);
            let left =
                left.and_then(share_after_break).map_or(1.0, |it| still_to_cut(it, outings, 0));
            let share = if goes_on_from_it { share } else { CAUTION * share };
            Some((max? * share * left * eased, Reason::Estimate(catalog[ix].name.clone())))
        })
    }

    /// The load for an entry with no session to follow.
    pub(super) fn first(&self, question: &Question, scheme: &Scheme, max: Option<f64>) -> Start {
        let Question { exercise, adaptation, ref method, .. } = *question;
        let percent = first_percent(question, scheme);
        let of = |(max, reason): Start| (max * percent / 100.0, reason);
        let stated = method.start_load.map(|load| (self.log.whole(exercise, load), Reason::Stated));
        let own = max.map(|max| of((max, Reason::FromMax)));
        // A related lift that began light says no more than their level does.
        let says_more = |it: &Start| {
            !method.carries_over && adaptation.max_rpe.is_none() || it.0 >= self.opening(question)
        };
        stated.or(own).or_else(|| self.estimate(question).map(of).filter(says_more)).unwrap_or_else(
            || {
                let reason = match adaptation.max_rpe {
                    _ if adaptation.is_light => Reason::LightStartOnASoreJoint,
                    Some(_) => Reason::LightStartToAnRpe,
                    None => Reason::LightStart,
                };
                (self.opening(question), reason)
            },
        )
    }
}

/// The percent of a max that a first load is.
fn first_percent(question: &Question, scheme: &Scheme) -> f64 {
    let easy = if scheme.dose == Measure::Reps {
        // The top of a range is reached with this load too, and leaves reps to spare.
        let reps = (scheme.range.low + EXTRA_REPS).max(scheme.range.high + EXTRA_REPS / 2);
        100.0 / epley(f64::from(reps))
    } else {
        100.0
    };
    question.method.start_percent.unwrap_or(easy).min(scheme.percent.unwrap_or(100.0))
}
