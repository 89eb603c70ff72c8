//! Choices that have not passed the verifier: a first draft, or an earlier plan carried on.

use std::collections::BTreeMap;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

use super::protocol::Goal;
use super::range::{amount, heavier, is_timed, step, with_amount};
use super::{AerobicChange, Case, Dosing, Prescribed, Report, Trend};
use crate::caps::Cap;
use crate::dose::Weight;
use crate::ids::ExerciseId;
use crate::record::Signature;
use crate::rehab::{self, EXERCISES, KneeExercise, Proposal};

pub(super) const MOST_EXERCISES: Cap = Cap::new(12, "exercises in a plan");

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Draft {
    pub proposal: Proposal,
    pub edits: Edits,
}

/// What is changed of the exercises that the proposal comes to.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Edits {
    pub removed: Vec<ExerciseId>,
    pub added: Vec<Added>,
    pub dosed: BTreeMap<ExerciseId, Dosing>,
    pub aerobic: AerobicChange,
    pub review_on: Option<Date>,
    /// The clinician's own, for the patient.
    pub advice: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Added {
    pub exercise: ExerciseId,
    /// The one whose place it takes.
    pub instead_of: Option<ExerciseId>,
    pub overruling: Option<Overruling>,
}

/// A clinician's decision to give what the review rejects.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Overruling {
    /// What the review said.
    pub rejection: String,
    pub reason: String,
    #[serde(flatten)]
    pub signature: Signature,
}

impl From<Proposal> for Draft {
    fn from(proposal: Proposal) -> Self {
        Self { proposal, edits: Edits::default() }
    }
}

impl Edits {
    /// The `new` draft's, with what a clinician changed of the `old` draft's to make these.
    #[must_use]
    pub fn carried_to(self, old: &Self, new: Self) -> Self {
        let Self { mut removed, added: mut own, dosed: doses, aerobic, review_on, advice } = self;
        removed.extend(new.removed.into_iter().filter(|id| !old.removed.contains(id)));
        own.retain(|it| !old.added.contains(it));
        let (mut added, mut dosed) = (new.added, new.dosed);
        added.retain(|it| own.iter().all(|each| each.exercise != it.exercise));
        added.extend(own);
        for (id, set) in doses {
            let changed = set.apart_from(old.dosed.get(&id).cloned().unwrap_or_default());
            let set = changed.over(dosed.remove(&id).unwrap_or_default());
            dosed.extend((set != Dosing::default()).then_some((id, set)));
        }
        let aerobic = if aerobic == old.aerobic { new.aerobic } else { aerobic };
        Self { removed, added, dosed, aerobic, review_on, advice }
    }
}

impl<'a> Case<'a> {
    pub fn first_draft(&self) -> Draft {
        Draft::from(match self.knee() {
            Some(knee) => rehab::recommend(knee),
            None => Proposal::of_ids(self.goals().filter_map(|goal| self.starting_rung(goal))),
        })
    }

    /// Those of the protocol's goals that this patient has.
    pub(super) fn goals(&self) -> impl Iterator<Item = &'a Goal> {
        self.setting.protocol.goals.iter().filter(|goal| goal.when.holds(&self.facts, self.level))
    }

    pub(super) fn starting_rung(&self, goal: &'a Goal) -> Option<&'a ExerciseId> {
        let level = self.level_in(goal);
        let rungs = goal.ladders.iter().flat_map(|ladder| ladder.iter().rev());
        rungs.filter(|it| it.level <= level).map(|it| &it.exercise).find(|id| self.is_open(id))
    }

    /// The plan of the visit before, with each exercise moved by one rung or one step at most.
    ///
    /// The clinician's `edits` of it stand, but an overruling is for its own visit alone.
    pub fn draft_after(&self, earlier: &Report, edits: &Edits, trend: Trend) -> Draft {
        let mut next = Edits { removed: edits.removed.clone(), ..Edits::default() };
        next.aerobic.minutes = edits.aerobic.minutes.filter(|&minutes| minutes == 0);
        let mut list: Vec<ExerciseId> = Vec::new();
        for work in &earlier.final_prescription {
            let id = &work.exercise_id;
            let set = edits.dosed.get(id).cloned().unwrap_or_default();
            let moved = match trend {
                Trend::Better if self.is_open(id) && set.may_step_up != Some(false) => {
                    self.rung_above(id).filter(|above| !self.is_too_heavy(above, &set))
                }
                Trend::Worse => self.setting.protocol.place(id).and_then(|it| it.below().next()),
                _ => None,
            };
            let is_free = |it: &&ExerciseId| {
                !earlier.has(it) && !list.contains(it) && !next.removed.contains(it)
            };
            let moved = moved.filter(|it| is_free(it) && self.is_open(it));
            let eased = || self.rung_below(id).filter(|it| !self.is_open(id) && is_free(it));
            let (id, dosing) = match moved.or_else(eased) {
                Some(other) => (other, self.dose_on(other, work, &set)),
                None => (id, self.dose_after(work, trend, &set).over(set)),
            };
            next.dosed.extend((dosing != Dosing::default()).then(|| (id.clone(), dosing)));
            list.push(id.clone());
        }
        let proposal = match self.knee() {
            Some(knee) => {
                let own = list.iter().filter_map(|id| KneeExercise::by_id(id.as_str()));
                let mut four: Vec<_> = own.take(EXERCISES).collect();
                list.retain(|id| four.iter().all(|each| each.id != *id));
                knee.meet_needs(&mut four);
                Proposal::of(four)
            }
            None => Proposal::of_ids(&self.with_every_goal(&mut list, &next.removed)),
        };
        let added = |exercise| Added { exercise, instead_of: None, overruling: None };
        next.added = list.into_iter().map(added).collect();
        Draft { proposal, edits: next }
    }

    /// Takes from `list` an exercise for each goal, and starts any goal that has none.
    fn with_every_goal(
        &self,
        list: &mut Vec<ExerciseId>,
        removed: &[ExerciseId],
    ) -> Vec<ExerciseId> {
        let protocol = self.setting.protocol;
        let serves = |id: &ExerciseId, goal: &Goal| {
            protocol.place(id).is_some_and(|it| it.goal.id == goal.id)
        };
        let mut picks = Vec::new();
        for goal in &protocol.goals {
            let own = list.iter().position(|id| serves(id, goal)).map(|at| list.remove(at));
            let is_wanted = goal.when.holds(&self.facts, self.level);
            let is_dropped = removed.iter().any(|id| serves(id, goal));
            let fresh = || self.starting_rung(goal).filter(|_| !is_dropped).cloned();
            picks.extend(own.filter(|id| self.is_open(id)).or_else(fresh).filter(|_| is_wanted));
        }
        picks
    }

    /// Whether the protocol gives `id` more load than the clinician `set` as the most.
    fn is_too_heavy(&self, id: &ExerciseId, set: &Dosing) -> bool {
        let load = self.exercise(id).and_then(|it| self.dosed(it, Default::default()).dose.load);
        load.zip(set.most_load_kg).is_some_and(|(load, most)| load.kg() > most)
    }

    /// For the `rung` that takes the place of `earlier`. It keeps the side, the days and the
    /// ceilings that the clinician `set`, and none of those raises the protocol's own.
    fn dose_on(&self, rung: &ExerciseId, earlier: &Prescribed, set: &Dosing) -> Dosing {
        let kept = Dosing { side: set.side, days_per_week: set.days_per_week, ..Dosing::default() };
        let usual = self.exercise(rung).map(|it| self.dosed(it, Default::default()));
        let Some(Prescribed { dose, range: Some(range), .. }) = usual else { return kept };
        let most = set.most.filter(|_| is_timed(&dose) == is_timed(&earlier.dose));
        let most = most.filter(|&most| most < range.most);
        let top = range.most_load.or(dose.load);
        let most_load_kg = set.most_load_kg.filter(|&most| top.is_none_or(|it| most <= it.kg()));
        let capped = most.filter(|&most| most < amount(&dose));
        let capped = capped.map(|most| Dosing::of(&with_amount(dose, most))).unwrap_or_default();
        let load_kg = most_load_kg.filter(|_| self.is_too_heavy(rung, set));
        Dosing { load_kg, most, most_load_kg, ..kept }.over(capped)
    }

    /// For an exercise that stays on its rung, within the ceilings that the clinician `set`.
    fn dose_after(&self, earlier: &Prescribed, trend: Trend, set: &Dosing) -> Dosing {
        let Some(exercise) = self.exercise(&earlier.exercise_id) else { return Dosing::default() };
        let (usual, mut dose) = (self.dosed(exercise, Default::default()), earlier.dose);
        let Some(range) = usual.range.as_ref().filter(|_| is_timed(&usual.dose) == is_timed(&dose))
        else {
            return Dosing::of(&dose);
        };
        let (own, step) = (amount(&dose), step(&dose));
        let most = set.most.unwrap_or(range.most).min(range.most);
        let capped = |load: Weight| {
            set.most_load_kg.filter(|&most| most < load.kg()).map_or(load, Weight::from_kg)
        };
        let most_load = range.most_load.map(capped);
        let more_load = dose.load.zip(most_load).filter(|(load, most)| load.kg() < most.kg());
        match (trend, more_load) {
            (Trend::Better, _) if dose.sets < usual.dose.sets => dose.sets += 1,
            (Trend::Better, Some((load, most))) if own >= amount(&usual.dose) => {
                let next = heavier(load, most);
                let usual = usual.dose.load.map(capped);
                dose.load = usual.filter(|usual| usual.kg() > next.kg()).or(Some(next));
            }
            (Trend::Better, _) => dose = with_amount(dose, (own + step).min(most).max(own)),
            (Trend::Worse, _) => {
                dose = with_amount(dose, own.saturating_sub(step).max(range.least).min(own));
                dose.sets = dose.sets.min(usual.dose.sets);
            }
            (Trend::Mixed | Trend::Steady, _) => {}
        }
        Dosing::of(&dose)
    }
}
