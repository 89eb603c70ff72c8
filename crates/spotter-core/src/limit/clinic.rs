//! The limits that a clinic sets: a plan's restrictions, and a red-flag hold.

use jiff::civil::Date;

use super::{Days, Exercises, Hold, Limit, Limits, Source, Subject};
use crate::access::InPerson;
use crate::catalog::{Demand, Exercise, Named};
use crate::ids::ExerciseId;
use crate::record::Signature;
use crate::vocab::Set;

/// A clinic's restrictions must not bar the treatment, so they bar none of these.
const STAYS_OPEN: [&str; 9] = [
    "walking",
    "gentle-walking",
    "treadmill-walk",
    "pool-walking",
    "march-in-place",
    "stationary-bike",
    "recumbent-bike",
    "sit-to-stand",
    "assisted-sit-to-stand",
];
/// What a plan's one limit on exercises is called.
const REJECTED: &str = "exercises that the clinic's review rejects";

pub fn stays_open(exercise: &ExerciseId) -> bool {
    STAYS_OPEN.contains(&exercise.as_str())
}

/// What one of a clinic's plans rules out, and what it gives.
#[derive(Debug, Clone, Default)]
pub struct Prescribing<'a> {
    pub demands: Set<Demand>,
    pub rejected: Vec<Named>,
    pub exercises: Vec<&'a Exercise>,
}

impl Limits {
    /// The hold that they are on, if any.
    pub fn hold(&self) -> Option<Hold> {
        self.standing().find_map(|limit| match limit.subject {
            Subject::Hold { since } => Some(Hold { since }),
            _ => None,
        })
    }

    /// Stops all planning for them, unless `plan` has done so already.
    pub fn put_on_hold(&mut self, plan: &str, since: Date, signature: &Signature) {
        if !self.of_plan(plan).any(is_hold) {
            let source = Source::Clinic(plan.to_owned());
            self.push(Subject::Hold { since }, Days::ALWAYS, None, &source, signature);
        }
    }

    /// Clears the hold of `plan` or, with none, of every plan.
    pub fn clear_hold(&mut self, plan: Option<&str>, _: InPerson, signature: &Signature) {
        let is_its = |it: &Limit| plan.is_none_or(|plan| it.source.plan() == Some(plan));
        for limit in self.all.iter_mut().filter(|it| is_hold(it) && is_its(it)) {
            limit.lifted.get_or_insert_with(|| signature.clone());
        }
    }

    /// The demands that `plan` rules out.
    pub fn restrictions(&self, plan: &str) -> Set<Demand> {
        self.of_plan(plan).filter_map(demand).collect()
    }

    /// Whether `signature` lifted any limit of `plan`.
    pub fn were_lifted(&self, plan: &str, signature: &Signature) -> bool {
        let mut own = self.all.iter().filter(|it| it.source.plan() == Some(plan));
        own.any(|it| it.lifted.as_ref() == Some(signature))
    }

    /// Adds to what `plan` rules out.
    pub fn restrict(&mut self, plan: &str, it: &Prescribing, signature: &Signature) {
        let source = Source::Clinic(plan.to_owned());
        for subject in it.demands.iter().map(Subject::Demand).chain(it.rejected()) {
            self.push(subject, Days::ALWAYS, None, &source, signature);
        }
    }

    /// Makes `it` what `plan` rules out and prescribes.
    ///
    /// Without `in_person` its earlier restrictions stay. Prescribing an exercise exempts it, so
    /// then no new one that they bar is exempted.
    pub fn prescribe(
        &mut self,
        plan: &str,
        it: &Prescribing,
        in_person: Option<InPerson>,
        signature: &Signature,
    ) {
        if let Some(in_person) = in_person {
            let rejected = it.rejected();
            let is_over = |limit: &Limit| match &limit.subject {
                Subject::Demand(demand) => !it.demands.contains(*demand),
                Subject::Exercise(_) => rejected.as_ref() != Some(&limit.subject),
                _ => false,
            };
            self.lift_of_plan(plan, in_person, signature, is_over);
        }
        let kept = if in_person.is_some() { Set::EMPTY } else { self.restrictions(plan) };
        let exempt = self.prescribed.entry(plan.to_owned()).or_default();
        let may_be_exempt = |exercise: &&&Exercise| {
            !exercise.demands.unwrap_or_default().intersects(kept) || exempt.contains(&exercise.id)
        };
        *exempt = it.exercises.iter().filter(may_be_exempt).map(|each| each.id.clone()).collect();
        self.restrict(plan, it, signature);
    }

    fn of_plan(&self, plan: &str) -> impl Iterator<Item = &Limit> {
        self.standing().filter(move |limit| limit.source.plan() == Some(plan))
    }

    fn lift_of_plan(
        &mut self,
        plan: &str,
        _: InPerson,
        signature: &Signature,
        is_over: impl Fn(&Limit) -> bool,
    ) {
        for limit in self.all.iter_mut().filter(|it| it.source.plan() == Some(plan) && is_over(it))
        {
            limit.lifted.get_or_insert_with(|| signature.clone());
        }
    }
}

impl Prescribing<'_> {
    fn rejected(&self) -> Option<Subject> {
        let (words, covers) = (REJECTED.to_owned(), self.rejected.clone());
        (!covers.is_empty()).then_some(Subject::Exercise(Exercises {
            words,
            is_movement: false,
            covers,
        }))
    }
}

fn is_hold(limit: &Limit) -> bool {
    matches!(limit.subject, Subject::Hold { .. })
}

pub(super) fn demand(limit: &Limit) -> Option<Demand> {
    if let Subject::Demand(demand) = limit.subject { Some(demand) } else { None }
}
