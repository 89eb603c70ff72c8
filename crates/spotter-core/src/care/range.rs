//! How far the home programme may move an exercise, and the steps within that.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{Prescribed, Report, in_sets};
use crate::catalog::Catalog;
use crate::dose::{Dose, Span, Weight};
use crate::ids::ExerciseId;
use crate::limit::Filter;

const SECONDS_A_STEP: u32 = 5;
const REPS_A_STEP: u32 = 2;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "HomeRange")]
pub struct Range {
    /// In reps or, for one long hold, in seconds.
    pub least: u32,
    pub most: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_load: Option<Weight>,
    /// The rung below, for when the least is too much.
    #[serde(serialize_with = "Neighbour::write", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Neighbour>")]
    pub easier: Option<Box<Prescribed>>,
    /// The rung above, for when the most is easy.
    #[serde(serialize_with = "Neighbour::write", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Neighbour>")]
    pub harder: Option<Box<Prescribed>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "HomeRung")]
struct Neighbour<'a> {
    exercise_id: &'a ExerciseId,
    /// The most that they may be asked to do of it.
    up_to: String,
}

impl<'a> Neighbour<'a> {
    fn write<S: Serializer>(it: &'a Option<Box<Prescribed>>, out: S) -> Result<S::Ok, S::Error> {
        let brief =
            |it: &'a Prescribed| Self { exercise_id: &it.exercise_id, up_to: in_sets(&it.dose) };
        it.as_deref().map(brief).serialize(out)
    }
}

/// Whether a set of it is one stretch of time, and not a number of reps.
pub(super) fn is_timed(dose: &Dose) -> bool {
    dose.seconds.is_some() || dose.hold_seconds.is_some() && dose.reps.is_none_or(|it| it.max == 1)
}

/// The number that a range moves.
pub(super) fn amount(dose: &Dose) -> u32 {
    let seconds = dose.seconds.map(|it| it.max).or(dose.hold_seconds);
    if is_timed(dose) { seconds } else { dose.reps.map(|it| it.max) }.unwrap_or(1)
}

pub(super) fn with_amount(dose: Dose, amount: u32) -> Dose {
    match (dose.seconds, is_timed(&dose)) {
        (Some(_), _) => Dose { seconds: Some(Span::exactly(amount)), ..dose },
        (None, true) => Dose { hold_seconds: Some(amount), ..dose },
        (None, false) => Dose { reps: Some(Span::exactly(amount)), ..dose },
    }
}

/// Of two doses of one exercise.
pub(super) fn is_no_harder(dose: &Dose, than: &Dose) -> bool {
    let volume = |dose: &Dose| dose.sets * amount(dose);
    amount(dose) <= amount(than)
        && volume(dose) <= volume(than)
        && dose.load.map(Weight::kg) <= than.load.map(Weight::kg)
}

pub(super) fn step(dose: &Dose) -> u32 {
    if is_timed(dose) { SECONDS_A_STEP } else { REPS_A_STEP }
}

/// The next weight that somebody is likely to have at home.
pub(super) fn heavier(load: Weight, most: Weight) -> Weight {
    let step = match load.amount {
        ..2.0 => 0.5,
        ..10.0 => 1.0,
        _ => 2.0,
    };
    Weight { amount: (load.amount + step).min(most.to(load.unit).amount), ..load }
}

impl Report {
    /// A copy in which work on a joint that `filter` goes light on gains neither load nor a rung.
    #[must_use]
    pub fn going_light(&self, filter: &Filter, catalog: &Catalog) -> Self {
        let mut plan = self.clone();
        for work in &mut plan.final_prescription {
            let exercise = catalog.get(work.exercise_id.as_str());
            let is_light = exercise.is_some_and(|it| filter.adaptation(it).is_light);
            if let Some(range) = work.range.as_mut().filter(|_| is_light) {
                (range.most_load, range.harder) = (None, None);
            }
        }
        plan
    }
}

impl Prescribed {
    /// The reps or seconds of one set, which its range moves.
    pub fn amount(&self) -> u32 {
        amount(&self.dose)
    }

    pub fn is_timed(&self) -> bool {
        is_timed(&self.dose)
    }

    /// Every way that the home programme may ask for it, from the easiest, and where it starts.
    pub(super) fn steps(&self) -> (Vec<(&Self, Dose)>, usize) {
        let Some(range) = &self.range else { return (vec![(self, self.dose)], 0) };
        let mut steps: Vec<_> = range.easier.iter().flat_map(|it| it.up_to_its_dose()).collect();
        steps.extend(self.up_to_its_dose());
        let start = steps.len() - 1;
        let mut dose = self.dose;
        loop {
            let above = between(amount(&dose), range.most, step(&dose));
            steps.extend(above.map(|amount| (self, with_amount(dose, amount))));
            match dose.load.zip(range.most_load).filter(|(load, most)| load.kg() < most.kg() - 0.01)
            {
                Some((load, most)) => dose.load = Some(heavier(load, most)),
                None => break,
            }
            steps.push((self, dose));
        }
        steps.extend(range.harder.iter().flat_map(|it| it.up_to_its_dose()));
        (steps, start)
    }

    fn up_to_its_dose(&self) -> Vec<(&Self, Dose)> {
        let (own, step) = (amount(&self.dose), step(&self.dose));
        let least = self.range.as_ref().map_or(own, |range| range.least);
        let below = between(0, own.saturating_sub(least), step).map(|less| own - less);
        let mut amounts: Vec<u32> = std::iter::once(own).chain(below).collect();
        amounts.reverse();
        amounts.into_iter().map(|amount| (self, with_amount(self.dose, amount))).collect()
    }
}

/// Each `step` after `from`, ending on `to`.
fn between(from: u32, to: u32, step: u32) -> impl Iterator<Item = u32> {
    (1..=to.saturating_sub(from).div_ceil(step)).map(move |count| (from + count * step).min(to))
}
