//! A dose for one session only, laid over what the rules would have asked for.

use super::rack::SAME;
use super::reason::{HELD_DOWN, ONE_OFF};
use super::{Lifter, Reps, Step};
use crate::catalog::{Ix, Loading};
use crate::dose::{Dose, Span, Weight};
use crate::history::epley;

/// What is left out stays as it would have been. It has at most one of the three amounts.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct OneOff {
    pub sets: Option<u32>,
    pub reps: Option<Reps>,
    pub seconds: Option<u32>,
    pub distance_m: Option<u32>,
    pub load: Option<Weight>,
    pub rpe: Option<f64>,
    pub rest_seconds: Option<u32>,
}

impl OneOff {
    fn has_an_amount(&self) -> bool {
        self.reps.is_some() || self.seconds.or(self.distance_m).is_some()
    }

    /// Whether it asks for other work, which is then no answer to the programme's own.
    pub(crate) fn is_other_work(&self) -> bool {
        self.has_an_amount() || self.sets.is_some() || self.load.is_some()
    }

    /// This, with what it leaves out taken from an `earlier` one.
    #[must_use]
    pub(crate) fn over(self, earlier: Self) -> Self {
        let Self { reps, seconds, distance_m, .. } =
            if self.has_an_amount() { self } else { earlier };
        Self {
            sets: self.sets.or(earlier.sets),
            reps,
            seconds,
            distance_m,
            load: self.load.or(earlier.load),
            rpe: self.rpe.or(earlier.rpe),
            rest_seconds: self.rest_seconds.or(earlier.rest_seconds),
        }
    }
}

impl Lifter<'_> {
    /// One slot's `steps` as `wanted`. For other work, sets that differ become like the lightest.
    pub(crate) fn one_off(&self, ix: Ix, mut steps: Vec<Step>, wanted: &OneOff) -> Vec<Step> {
        if wanted.is_other_work() {
            let sets: u32 = steps.iter().map(|it| it.dose.sets).sum();
            let is_held_down = steps.iter().any(|it| it.is_held_down);
            let load = |step: &Step| self.whole(ix, step.dose.load);
            let lightest = steps.into_iter().min_by(|a, b| load(a).total_cmp(&load(b)));
            let equal = |it: Step| Step { dose: Dose { sets, ..it.dose }, is_held_down, ..it };
            steps = Vec::from_iter(lightest.map(|it| self.reworked(ix, equal(it), wanted)));
        }
        for Step { dose, .. } in &mut steps {
            dose.as_reserve &= wanted.rpe.is_none();
            dose.rpe = wanted.rpe.or(dose.rpe);
            dose.rest_seconds = wanted.rest_seconds.or(dose.rest_seconds);
        }
        steps
    }

    fn whole(&self, ix: Ix, told: Option<Weight>) -> f64 {
        self.log.whole(ix, told.map_or(0.0, |told| told.to(self.unit()).amount))
    }

    /// With no load given, more reps take a lighter one, for the same effort. Under pain or a
    /// limit, the load, the amount and the number of sets don't rise.
    fn reworked(&self, ix: Ix, step: Step, wanted: &OneOff) -> Step {
        let (usual, is_held_down, unit) = (step.dose, step.is_held_down, self.unit());
        let mut dose = match wanted.has_an_amount() {
            true => Dose {
                reps: wanted.reps.map(|reps| Span::new(reps.low, reps.high)),
                amrap: wanted.reps.is_some_and(|reps| reps.amrap),
                seconds: wanted.seconds.map(Span::exactly),
                distance_m: wanted.distance_m.map(f64::from).map(Span::exactly),
                tempo: usual.tempo.filter(|_| wanted.reps.is_some()),
                ..usual
            },
            false => usual,
        };
        let is_longer = dose.reps.map(|it| it.max) > usual.reps.map(|it| it.max)
            || dose.seconds.map(|it| it.max) > usual.seconds.map(|it| it.max)
            || dose.distance_m.map(|it| it.max) > usual.distance_m.map(|it| it.max)
            || dose.amrap && !usual.amrap;
        if is_held_down && is_longer {
            dose = usual;
        }
        let sets = wanted.sets.unwrap_or(usual.sets);
        dose.sets = if is_held_down { sets.min(usual.sets) } else { sets };
        let planned = self.whole(ix, usual.load);
        let share = |(from, to): (Span<u32>, Span<u32>)| {
            (epley(from.max.into()) / epley(to.max.into())).min(1.0)
        };
        let as_hard = planned * usual.reps.zip(dose.reps).map_or(1.0, share);
        let load = wanted.load.map_or(as_hard, |load| self.whole(ix, Some(load)));
        let is_heavier = load > planned + SAME;
        let is_as_planned = (load - planned).abs() <= SAME || is_held_down && is_heavier;
        let rack = self.rack(ix, wanted.load.map(|load| load.to(unit).amount));
        if let Some(rack) = rack.filter(|_| !is_as_planned) {
            dose.load = rack.told(rack.at_most(load)).map(|told| Weight::new(told, unit));
            dose.assisted = dose.load.is_some() && rack.loading == Loading::Assisted;
        }
        let is_harder = is_longer || is_heavier || sets > usual.sets;
        let why = if is_held_down && is_harder { HELD_DOWN } else { ONE_OFF };
        let reason = match step.reason.filter(|_| is_held_down) {
            Some(usual) => format!("{usual} {why}"),
            None => why.to_owned(),
        };
        Step { dose, reason: Some(reason), ..step }
    }
}
