//! The finished plan, and the one gate that makes it.

use std::ops::Deref;

use schemars::JsonSchema;
use serde::Serialize;

use super::objective::can_share;
use super::schedule::{Dosed, Schedule, running_order};
use super::strain;
use super::{
    Assignment, Class, Draft, Ledger, Objective, Origin, Particulars, Pick, PickReason, PlanBlock,
    PlanClient, Sheet, Terms, Turn, Violation, loads, time_limit, total_minutes, warmup, warnings,
};
use crate::catalog::Function;
use crate::ids::UserId;
use crate::points::Points;

/// A plan that has passed the hard rules. Only [`verify`] makes one, and nothing can change it.
///
/// Its JSON reads back as a [`Proposal`](super::Proposal), to be verified again.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct Plan(Sheet);

impl Deref for Plan {
    type Target = Sheet;

    fn deref(&self) -> &Sheet {
        &self.0
    }
}

impl From<Plan> for Sheet {
    fn from(plan: Plan) -> Self {
        plan.0
    }
}

/// Checks `draft` against every hard rule and, if it keeps them all, doses and explains it.
pub fn verify(class: &Class, draft: &Draft) -> Result<Plan, Vec<Violation>> {
    let mut draft = draft.clone();
    draft.picks.sort_by_key(|&pick| running_order(class, pick));
    let mut ledger = Ledger::new(class, &draft);
    let broken = draft.picks.iter().filter_map(|&pick| ledger.admit(pick).err());
    let violations: Vec<Violation> = broken.map(|violation| *violation).collect();
    if violations.is_empty() { Ok(Plan(write_up(class, &draft, &ledger))) } else { Err(violations) }
}

fn write_up(class: &Class, draft: &Draft, ledger: &Ledger<'_>) -> Sheet {
    let template = &class.template;
    let mut warnings = warnings::of_class(class);
    let mut schedule = Schedule::new(class, draft);
    let was_cut = time_limit::cut_sets(class, draft, &mut schedule);
    let (mut clients, cut) = (Vec::new(), warnings::cut_blocks(class, draft));
    for (client, picks) in draft.by_client().into_iter().enumerate() {
        let profile = &class.members[client].profile;
        loads::fill(class, client, schedule.rows.iter_mut().filter(|it| it.pick.client == client));
        let own = schedule.rows.iter().filter(|row| row.pick.client == client);
        let total_sets = own.flat_map(Dosed::entries).map(|dose| dose.sets).sum();
        let dealt = (schedule.is_dealt[client] && !was_cut).then_some(total_sets);
        warnings.extend(warnings::of_workout(ledger, class, draft, client, &picks, dealt, &cut));
        let start_station = template.circuit.map(|_| draft.starts[client] + 1);
        clients.push(PlanClient {
            user_id: profile.id.clone(),
            name: profile.name.clone(),
            total_sets,
            on_record: class.members[client].on_record,
            start_station,
            has_left: false,
            limits: profile.filter().reasons().to_vec(),
            advice: warnings::advice(class, profile),
        });
    }
    schedule.arrange_turns(class);
    let write_block = |block| block_sheet(class, draft, ledger, block, &schedule);
    let blocks: Vec<PlanBlock> = (0..template.blocks.len()).map(write_block).collect();

    let [warmup, cooldown] = [Function::Warmup, Function::Cooldown].map(|part| {
        if !draft.warmup {
            return Vec::new();
        }
        let drills = warmup::drills(class, draft, part);
        warnings.extend(warnings::of_drills(class, part, &drills));
        drills
    });
    let minutes = total_minutes(&blocks, template.circuit, [&warmup, &cooldown]);
    warnings.extend(warnings::of_places_cut(class, &cut));
    warnings.extend(time_limit::overrun(class, draft, &schedule, minutes));
    Sheet {
        template: template.id.clone(),
        template_name: template.name.clone(),
        minutes,
        equipment: ledger.to_set_out(),
        circuit: template.circuit,
        objective: Objective::of(class, draft),
        value_terms: Terms::of_draft(class, draft),
        clients,
        warmup,
        blocks,
        cooldown,
        warnings,
    }
}

fn block_sheet(
    class: &Class,
    draft: &Draft,
    ledger: &Ledger<'_>,
    block: usize,
    schedule: &Schedule,
) -> PlanBlock {
    let (shape, rows) = (&class.template.blocks[block], schedule.in_block(block));
    let movements: Vec<_> =
        rows.iter().map(|row| class.movement(block, row.pick.exercise)).collect();
    let assign = |(row, &movement): (&Dosed, &usize)| {
        let Dosed { pick, dose, .. } = *row;
        let id = |client: usize| class.members[client].profile.id.clone();
        let others = rows
            .iter()
            .zip(&movements)
            .filter(|&(other, &it)| it == movement && other.pick.client != pick.client);
        let mut shared_with: Vec<UserId> = others.map(|(other, _)| id(other.pick.client)).collect();
        shared_with.dedup();
        let (exercise, score) =
            (&class.catalog[pick.exercise], class.score(pick.client, pick.exercise));
        let written = class
            .version(block, pick.exercise)
            .map(|it| it.written)
            .filter(|&it| it != pick.exercise);
        Assignment {
            score,
            advice: strain::advice(&class.members[pick.client].profile, exercise),
            reasons: reasons(class, pick, can_share(score) && !shared_with.is_empty()),
            shared_with,
            pinned: pick.origin == Origin::Pinned,
            start_station: class.template.circuit.map(|_| draft.starts[pick.client] + 1),
            load_reason: row.load_reason.clone(),
            seconds: row.seconds(class),
            particulars: Particulars {
                movement: Some(class.movement_name(block, pick.exercise)),
                instead_of: written.map(|ix| class.catalog[ix].id.clone()),
                reason: written.map(|ix| warnings::why_instead(class, pick, ix)),
                ramp_up: row.ramp_up.clone(),
                sets_in_full: row.sets_in_full.clone(),
                dose_edited: row.is_edited,
                items: row.items.clone(),
            },
            ..Assignment::new(id(pick.client), exercise.id.clone(), exercise.name.clone(), dose)
        }
    };
    let assignments: Vec<Assignment> = rows.iter().zip(&movements).map(assign).collect();
    PlanBlock {
        id: shape.id.clone(),
        name: shape.name.clone(),
        minutes: schedule.block_minutes(class, block),
        done: draft.done[block],
        equipment: ledger.peak(|slot, client| draft.time_slot(client, block) == slot),
        turns: Turn::among(&assignments),
        assignments,
        earlier_laps: Vec::new(),
    }
}

fn reasons(class: &Class, pick: Pick, is_shared: bool) -> Vec<PickReason> {
    let (profile, exercise) = (&class.members[pick.client].profile, &class.catalog[pick.exercise]);
    let score = profile.first_pass(&class.catalog, pick.exercise);
    let in_group =
        |group: &crate::vocab::Set<_>| exercise.movement_pattern.is_some_and(|p| group.contains(p));
    let (training, version) =
        (&class.members[pick.client].training, class.version(pick.block, pick.exercise));
    let counts = |weight: Points, applies: bool| applies && weight > Points::ZERO;
    let all = [
        (PickReason::Written, version.is_some_and(|it| it.written == pick.exercise)),
        (
            PickReason::StandIn,
            version.is_some_and(|it| it.written != pick.exercise)
                || warnings::is_stand_in(class, pick),
        ),
        (PickReason::Due, counts(class.weights.due, training.is_due(pick.exercise))),
        (PickReason::Held, counts(class.weights.held, training.held.contains(&pick.exercise))),
        (
            PickReason::Familiar,
            counts(class.weights.familiar, training.familiar.contains(&pick.exercise)),
        ),
        (PickReason::Requested, profile.requested(pick.exercise)),
        (PickReason::Pinned, pick.origin == Origin::Pinned),
        (PickReason::Model, pick.origin == Origin::Model),
        (PickReason::Target, score.muscle_target_bonus > Points::ZERO),
        (PickReason::Favorite, score.favorite_exercise_boost > Points::ZERO),
        (PickReason::Intensity, score.intensity_adjustment > Points::ZERO),
        (PickReason::Favoured, score.limit_boost > Points::ZERO),
        (PickReason::Shared, is_shared),
        (PickReason::Balance, class.template.balance.iter().any(in_group)),
        (PickReason::Staple, exercise.staple),
    ];
    let reasons: Vec<_> =
        all.into_iter().filter(|&(_, holds)| holds).map(|(reason, _)| reason).collect();
    if reasons.is_empty() { vec![PickReason::FitsBlock] } else { reasons }
}
