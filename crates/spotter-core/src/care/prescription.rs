//! The finished plan, and the one way to make it.

use jiff::ToSpan;

use super::dosing::{beside, keep_rungs_to_its_load};
use super::{
    Added, Aerobic, Case, Draft, Edits, Measure, Prescribed, Refusal, Report, Restrictions, Words,
};
use crate::catalog::Joint;
use crate::code::Code;
use crate::ids::ExerciseId;
use crate::rehab::{self, DISCLAIMER, Decision, KneeExercise, Opinion, Outcome, Stages};
use crate::vocab::Set;
use crate::warning::Warning;

/// With fewer than this, a protocol's draft is no treatment.
const FEWEST_EXERCISES: usize = 2;

/// A reviewed care plan. Only [`verify`] makes one, and it reads as a [`Report`].
#[derive(Debug, Clone)]
pub struct Prescription(Report);

impl From<Prescription> for Report {
    fn from(prescription: Prescription) -> Self {
        prescription.0
    }
}

impl std::ops::Deref for Prescription {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.0
    }
}

/// Reviews `draft`, whoever made it, and doses what passes.
pub fn verify(case: &Case, draft: &Draft) -> Result<Prescription, Refusal> {
    case.stop.clone().map_or(Ok(()), Err)?;
    let (protocol, facts, level, edits) =
        (case.setting.protocol, &case.facts, case.level, &draft.edits);
    let mut warnings = case.warnings().to_vec();
    let (mut list, stages) = proposed(case, draft)?;
    for added in &edits.added {
        warnings.extend(add(case, &mut list, added).err());
    }
    list.retain(|each| !edits.removed.contains(&each.exercise_id));
    give_ranges(case, &mut list, draft);

    warnings.extend(gaps(case, &list));
    let alerts = protocol.alerts.iter().filter(|it| it.when.holds(facts, level));
    warnings.extend(alerts.map(|alert| Warning::new(Code::ProtocolAlert, &alert.text.en)));
    warnings.extend(case.unrecorded_conditions().into_iter().chain(case.assumptions()));
    let advice = protocol.advice.iter().filter(|it| it.when.holds(facts, level));
    let own_advice = edits.advice.as_deref().map(Words::as_written);
    let weeks = protocol.review.iter().find(|it| it.when.holds(facts, level)).map(|it| it.weeks);
    let usual_review = weeks.map(|weeks| case.day().saturating_add(i32::from(weeks).weeks()));
    let is_listed = |id: &&ExerciseId| list.iter().any(|each| each.exercise_id == **id);
    let vetoed = draft.proposal.opinions.iter().filter(|it| it.decision == Decision::Rejected);
    let vetoed = vetoed.flat_map(|it| KneeExercise::find(&it.exercise)).map(|it| &it.id);
    let mut avoid: Vec<_> =
        case.rejected_by_name().chain(vetoed).filter(|id| !is_listed(id)).cloned().collect();
    avoid.sort();
    avoid.dedup();
    let usual_pain = case.patient.pain.map(|rating| rating as u8);
    let thresholds = case.setting.thresholds.with_usual_pain(usual_pain);
    let may_swell = matches!(protocol.joint, Some(Joint::Knees | Joint::Ankles));
    Ok(Prescription(Report {
        aerobic: aerobic(case, edits),
        advice: advice.map(|it| it.text.clone()).chain(own_advice).collect(),
        review_on: edits.review_on.or(usual_review),
        protocol: protocol.id.clone(),
        reasoning: stages.is_none().then(|| case.why_this_level()),
        stages,
        measures: Measure::of_intake(case.patient, protocol),
        restrictions: Restrictions { avoid_demands: case.restrictions(), avoid },
        side: case.patient.side,
        warnings,
        disclaimer: DISCLAIMER.en.into(),
        title: protocol.title.clone(),
        limb: protocol.limb,
        stop: protocol.stop.clone(),
        signs: protocol.signs(),
        easing_off: thresholds.easing_off(usual_pain, may_swell),
        thresholds,
        final_prescription: list,
    }))
}

/// What the proposal comes to, before any edit.
fn proposed(case: &Case, draft: &Draft) -> Result<(Vec<Prescribed>, Option<Stages>), Refusal> {
    let too_few = || Refusal::TooFewLeft(case.bars_with([]));
    if let Some(knee) = case.knee() {
        let reviewed = rehab::review(knee, &draft.proposal).ok_or_else(too_few)?;
        let dosed = |Outcome { exercise, modifications, notes }: &Outcome| {
            let mut work = case.dosed(exercise.entry(), *modifications);
            work.modifications.extend(notes.iter().map(|note| Words::as_written(note)));
            work
        };
        return Ok((reviewed.four.iter().map(dosed).collect(), Some(reviewed.stages)));
    }
    let mut list: Vec<Prescribed> = Vec::new();
    for id in draft.proposal.picks.iter().map(|pick| ExerciseId::new(&pick.exercise)) {
        let afresh = || case.starting_rung(case.setting.protocol.place(&id)?.goal);
        let open = Some(&id)
            .filter(|id| case.is_open(id))
            .or_else(|| case.rung_below(&id))
            .or_else(afresh);
        let open = open.filter(|id| list.iter().all(|each| each.exercise_id != **id));
        list.extend(open.and_then(|id| case.exercise(id)).map(|it| case.dosed(it, Set::EMPTY)));
    }
    let least = FEWEST_EXERCISES.min(case.goals().count()).max(1);
    if list.len() + draft.edits.added.len() < least { Err(too_few()) } else { Ok((list, None)) }
}

/// An overruling outlasts neither a limit nor a rejection for a new cause.
fn add(case: &Case, list: &mut Vec<Prescribed>, added: &Added) -> Result<(), Warning> {
    let id = &added.exercise;
    let left_out =
        |name: &str, why: &str| Warning::new(Code::RuledOut, format!("{name} is left out{why}"));
    let exercise =
        case.exercise(id).ok_or_else(|| left_out(id.as_str(), ": it is not in the catalogue."))?;
    if let Some(why) = case.bar(id) {
        return Err(left_out(&exercise.name, &format!(", as it {why}.")));
    }
    let rejection = case.rejection(exercise);
    let overruled = added.overruling.clone();
    if let Some(rejection) =
        rejection.filter(|it| overruled.as_ref().is_none_or(|own| own.rejection != it.reasoning))
    {
        return Err(left_out(&exercise.name, &format!(". {}", rejection.reasoning)));
    }
    list.retain(|each| each.exercise_id != *id);
    let at = list.iter().position(|each| Some(&each.exercise_id) == added.instead_of.as_ref());
    let work = Prescribed { overruled, ..case.dosed(exercise, case.modifications(id)) };
    list.insert(at.unwrap_or(list.len()), work);
    Ok(())
}

/// Applies the clinician's doses, and gives each exercise the free rung on either side of it.
fn give_ranges(case: &Case, list: &mut [Prescribed], Draft { proposal, edits }: &Draft) {
    // The home programme goes to nothing that a second reviewer had anything against.
    let is_doubted = |it: &&Opinion| it.decision != Decision::Approved;
    let doubted =
        proposal.opinions.iter().filter(is_doubted).flat_map(|it| KneeExercise::find(&it.exercise));
    let mut taken: Vec<ExerciseId> = list.iter().map(|each| each.exercise_id.clone()).collect();
    taken.extend(edits.removed.iter().chain(doubted.map(|it| &it.id)).cloned());
    for work in list {
        let (id, set) = (work.exercise_id.clone(), edits.dosed.get(&work.exercise_id));
        let is_load_held = set.is_some_and(|it| it.holds_load_down(&work.dose));
        if let Some(set) = set {
            set.apply(work, case.exercise(&id).is_some_and(|it| it.per_side));
        }
        let may_step_up = work.overruled.is_none()
            && !case.waits(&id)
            && set.is_none_or(|it| it.may_step_up != Some(false));
        let rungs = [case.rung_below(&id), case.rung_above(&id).filter(|_| may_step_up)];
        let [easier, harder] = rungs.map(|rung| {
            // Nobody is sent from a chair to a bed by their phone.
            let is_in_reach = |rung| !case.needs_a_bed(rung) || case.needs_a_bed(&id);
            let id = rung.filter(|rung| !taken.contains(rung) && is_in_reach(rung))?;
            taken.push(id.clone());
            Some(beside(work, case.dosed(case.exercise(id)?, case.modifications(id))))
        });
        if let Some(range) = &mut work.range {
            (range.easier, range.harder) = (easier, harder);
        }
        if is_load_held {
            keep_rungs_to_its_load(work);
        }
    }
}

fn gaps(case: &Case, list: &[Prescribed]) -> Vec<Warning> {
    if let Some(knee) = case.knee() {
        let own: Vec<_> =
            list.iter().filter_map(|it| KneeExercise::by_id(it.exercise_id.as_str())).collect();
        return knee.gaps(&own);
    }
    let served = list.iter().filter_map(|it| case.setting.protocol.place(&it.exercise_id));
    let served: Vec<&str> = served.map(|place| place.goal.id.as_str()).collect();
    let open = case.goals().filter(|goal| !served.contains(&goal.id.as_str()));
    open.map(|goal| {
        Warning::new(Code::GoalUncovered, format!("No exercise is for: {}.", goal.label.en))
    })
    .collect()
}

fn aerobic(case: &Case, Edits { aerobic: set, .. }: &Edits) -> Option<Aerobic> {
    let rows = &case.setting.protocol.aerobic;
    let holding = || rows.iter().filter(|row| row.when.holds(&case.facts, case.level));
    let row = holding().find(|row| case.bar(&row.exercise).is_none());
    let chosen = set.exercise.as_deref().map(ExerciseId::new).filter(|id| case.is_open(id));
    let id = chosen.or(row.map(|row| row.exercise.clone()))?;
    // The first row that holds is the gentlest, and a stand-in for it is no longer.
    let first = holding().next()?;
    let row = row.unwrap_or(first);
    Some(Aerobic {
        name: Words::name_of(case.exercise(&id)?),
        minutes: Some(set.minutes.unwrap_or(row.minutes.min(first.minutes)))
            .filter(|&it| it > 0)?,
        days_per_week: set.days_per_week.unwrap_or(row.days_per_week),
        progression: if id == row.exercise { row.text.clone() } else { Words::default() },
        exercise_id: id,
    })
}
