//! A clinician's changes to a plan, each put through the review.

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::dosing::{CUE_LENGTH, DAYS, MINUTES};
use super::draft::MOST_EXERCISES;
use super::review::Rejection;
use super::{Added, Case, Dosing, Draft, Overruling, Report, verify};
use crate::access::InPerson;
use crate::caps::Cap;
use crate::catalog::{Exercise, settle};
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::fields::Fields;
use crate::ids::ExerciseId;
use crate::record::Signature;
use crate::rehab::{Decision, KneeExercise};

const CHANGES: Cap = Cap::new(30, "changes in one call");

/// One change. It has one of `add`, `remove`, `dose`, `aerobic`, `review_on` and `advice`.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PlanChange {
    /// Any exercise of the catalogue, by id or name. With `remove`, it takes that one's place.
    pub add: Option<String>,
    pub remove: Option<String>,
    /// The exercise that `set` is for, if it isn't the one added.
    pub dose: Option<String>,
    pub set: Dosing,
    /// Why `add` is to be given though the review rejects it.
    pub overrule: Option<String>,
    pub aerobic: Option<AerobicChange>,
    pub review_on: Option<Date>,
    /// For the patient, after the protocol's. An empty one takes it away.
    pub advice: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AerobicChange {
    pub exercise: Option<String>,
    /// 0 for no aerobic work.
    pub minutes: Option<u32>,
    pub days_per_week: Option<u8>,
}

impl<'a> Case<'a> {
    /// `draft` with all of `changes`, or what is wrong with the first that fails.
    pub fn change(
        &self,
        mut draft: Draft,
        changes: &[PlanChange],
        by: (InPerson, &Signature),
    ) -> Result<Draft, Faults> {
        CHANGES.check(changes.len()).map_err(|fault| fault.at("changes"))?;
        if changes.is_empty() {
            return Err(Fault::new(Code::MissingField, "give at least one").at("changes").into());
        }
        for (at, change) in changes.iter().enumerate() {
            let plan = verify(self, &draft).map_err(Fault::from)?;
            let made = self.make(change, &plan, &mut draft, by.1);
            made.map_err(|faults| faults.at(format!("changes[{at}]")))?;
        }
        if verify(self, &draft).map_err(Fault::from)?.final_prescription.is_empty() {
            return Err(Fault::new(Code::TooFewLeft, "a plan needs an exercise")
                .at("changes")
                .into());
        }
        Ok(draft)
    }

    fn make(
        &self,
        change: &PlanChange,
        plan: &Report,
        draft: &mut Draft,
        by: &Signature,
    ) -> Result<(), Faults> {
        change.check(self.day())?;
        let listed = |name: &Option<String>, field| {
            name.as_deref()
                .map(|name| self.listed(name, plan).map_err(|it| it.at(field)))
                .transpose()
        };
        // A signed plan still shows what a limit has ruled out since, so that can be removed too.
        let ruled_out = change.remove.as_deref().and_then(|name| self.ruled_out(name, draft));
        draft.edits.added.retain(|it| Some(&it.exercise) != ruled_out.as_ref());
        let removed =
            ruled_out.map_or_else(|| listed(&change.remove, "remove"), |id| Ok(Some(id)))?;
        let dosed = listed(&change.dose, "dose")?;
        let mut added = None;
        if let Some(name) = &change.add {
            let exercise = self.called(name).map_err(|fault| fault.at("add"))?;
            MOST_EXERCISES.check(plan.final_prescription.len() + usize::from(removed.is_none()))?;
            let overruling = self.admit(exercise, change, plan, draft, by)?;
            let (exercise, instead_of) = (exercise.id.clone(), removed.clone());
            draft.edits.removed.retain(|id| *id != exercise);
            draft.edits.added.retain(|it| it.exercise != exercise);
            added = Some(exercise.clone());
            draft.edits.added.push(Added { exercise, instead_of, overruling });
        }
        let edits = &mut draft.edits;
        edits.removed.extend(removed);
        if let Some(id) = dosed.or(added).filter(|_| change.set != Dosing::default()) {
            self.check_load(&id, &change.set, plan)?;
            let earlier = edits.dosed.remove(&id).unwrap_or_default();
            edits.dosed.insert(id, change.set.clone().over(earlier));
        }
        if let Some(set) = &change.aerobic {
            let exercise = set.exercise.as_deref().map(|name| self.aerobic_work(name));
            let exercise = exercise.transpose().map_err(|it| it.at("aerobic.exercise"))?;
            let earlier = std::mem::take(&mut edits.aerobic);
            edits.aerobic = AerobicChange {
                exercise: exercise.or(earlier.exercise),
                minutes: set.minutes.or(earlier.minutes),
                days_per_week: set.days_per_week.or(earlier.days_per_week),
            };
        }
        edits.review_on = change.review_on.or(edits.review_on);
        let advice = change.advice.as_deref().map(|it| it.trim().to_owned());
        edits.advice = advice.or(edits.advice.take()).filter(|it| !it.is_empty());
        Ok(())
    }

    /// Whether it may be added, and the overruling that this takes.
    fn admit(
        &self,
        exercise: &Exercise,
        change: &PlanChange,
        plan: &Report,
        draft: &Draft,
        by: &Signature,
    ) -> Result<Option<Overruling>, Faults> {
        let name = &exercise.name;
        if plan.has(&exercise.id) {
            let message = format!("{name} is in the plan already");
            return Err(Fault::new(Code::AlreadyPrescribed, message).at("add").into());
        }
        self.check_limits(exercise).map_err(|fault| fault.at("add"))?;
        let is_vetoed = draft.proposal.opinions.iter().any(|it| {
            it.decision == Decision::Rejected
                && KneeExercise::find(&it.exercise).is_ok_and(|it| it.id == exercise.id)
        });
        let veto = is_vetoed.then(|| {
            let reasoning = "A second reviewer rejected it.".to_owned();
            Rejection { reasons: vec![Fault::new(Code::Vetoed, &reasoning)], reasoning }
        });
        let Some(Rejection { reasoning, reasons }) = self.rejection(exercise).or(veto) else {
            return Ok(None);
        };
        let Some(reason) = change.overrule.as_deref().map(str::trim).filter(|it| !it.is_empty())
        else {
            let message =
                format!("{name}: {reasoning} To give it all the same, say why in `overrule`.");
            let all = std::iter::once(Fault::new(Code::UnsafeExercise, message)).chain(reasons);
            return Err(Faults(all.collect()).at("add"));
        };
        Ok(Some(Overruling {
            rejection: reasoning,
            reason: reason.to_owned(),
            signature: by.clone(),
        }))
    }

    fn check_limits(&self, exercise: &Exercise) -> Result<(), Fault> {
        let Some(why) = self.bar(&exercise.id) else { return Ok(()) };
        let message =
            format!("{} {why}. That can't be overruled: lift the limit first.", exercise.name);
        Err(Fault::new(Code::Barred, message))
    }

    /// A joint to go light on takes no more load than the protocol gives it.
    fn check_load(&self, id: &ExerciseId, set: &Dosing, plan: &Report) -> Result<(), Fault> {
        let Some(exercise) = self.exercise(id).filter(|it| self.filter.adaptation(it).is_light)
        else {
            return Ok(());
        };
        let work = plan.final_prescription.iter().find(|each| each.exercise_id == *id);
        let dose = work.map_or_else(|| self.dosed(exercise, Default::default()).dose, |it| it.dose);
        let now = dose.load.map_or(0.0, |load| load.kg());
        if [set.load_kg, set.most_load_kg].into_iter().flatten().all(|kg| kg <= now) {
            return Ok(());
        }
        let message = format!(
            "{} loads a joint that they must go light on. Lift that limit to add load.",
            exercise.name
        );
        Err(Fault::new(Code::Barred, message).at("set.load_kg"))
    }

    fn aerobic_work(&self, name: &str) -> Result<String, Fault> {
        let exercise = self.called(name)?;
        self.check_limits(exercise)?;
        match self.rejection(exercise) {
            Some(it) => Err(Fault::new(
                Code::UnsafeExercise,
                format!("{}: {}", exercise.name, it.reasoning),
            )),
            None => Ok(exercise.id.to_string()),
        }
    }

    fn called(&self, name: &str) -> Result<&'a Exercise, Fault> {
        let catalog = self.setting.catalog;
        let by_number = self.knee().and_then(|_| KneeExercise::find(name).ok());
        let ix = catalog.by_id(by_number.map_or(name, |it| it.id.as_str()));
        Ok(&catalog[ix.map_or_else(|| settle(catalog, name), Ok)?])
    }

    fn listed(&self, name: &str, plan: &Report) -> Result<ExerciseId, Fault> {
        let exercise = self.called(name)?;
        let all = plan.final_prescription.iter().map(|each| each.exercise_id.as_str());
        let absent =
            || Fault::new(Code::NotPrescribed, format!("{} is not in the plan", exercise.name));
        plan.has(&exercise.id).then(|| exercise.id.clone()).ok_or_else(|| absent().suggesting(all))
    }

    /// The exercise called `name`, if `draft` has it and a limit bars it.
    fn ruled_out(&self, name: &str, draft: &Draft) -> Option<ExerciseId> {
        let id = &self.called(name).ok()?.id;
        let is_drafted = draft.edits.added.iter().any(|it| it.exercise == *id)
            || draft.proposal.picks.iter().any(|it| it.exercise == id.as_str());
        (is_drafted && self.bar(id).is_some()).then(|| id.clone())
    }
}

impl PlanChange {
    fn check(&self, day: Date) -> Result<(), Faults> {
        let mut fields = Fields::default();
        let is_set = self.set != Dosing::default();
        if *self == Self::default() {
            let message = "give one of add, remove, dose, aerobic, review_on and advice";
            return Err(Fault::new(Code::MissingField, message).into());
        } else if self.dose.is_some() && (self.add.is_some() || self.remove.is_some() || !is_set) {
            fields.refuse("dose", "give it with `set`, and without `add` or `remove`");
        } else if is_set && self.dose.is_none() && self.add.is_none() {
            fields.refuse("set", "say which exercise, with `dose` or `add`");
        } else if self.overrule.is_some() && self.add.is_none() {
            fields.refuse("overrule", "it goes with `add`");
        }
        fields.keep("set", self.set.check());
        for (field, words) in [("overrule", &self.overrule), ("advice", &self.advice)] {
            if words.as_ref().is_some_and(|it| it.chars().count() as f64 > *CUE_LENGTH.end()) {
                fields.refuse(field, format!("keep it to {} characters", CUE_LENGTH.end()));
            }
        }
        if let Some(aerobic) = &self.aerobic {
            fields.number("aerobic.minutes", aerobic.minutes, 0.0..=*MINUTES.end());
            fields.number("aerobic.days_per_week", aerobic.days_per_week, DAYS);
        }
        if self.review_on.is_some_and(|on| on <= day || on > day.saturating_add(1.year())) {
            fields.refuse(
                "review_on",
                format!("give a day in the year after the visit, which was on {day}"),
            );
        }
        fields.or(())
    }
}
