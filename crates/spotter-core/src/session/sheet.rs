//! A stored class in the shape of a plan. It is put together from what is stored, by no rule.

use std::collections::BTreeMap;

use super::{Item, Part, Participant, PlanInForce, Row, Slot, TrainingSession};
use crate::group::why::Why;
use crate::group::{Assignment, Drill, PlanBlock, PlanClient, Room, Sheet, Turn, total_minutes};
use crate::ids::ExerciseId;

/// It has no equipment, limits or warnings, since those are about what is still to come.
pub fn sheet(session: &TrainingSession, plan: &PlanInForce, people: &[Participant]) -> Sheet {
    let template = &session.template;
    let client = |person: &Participant| {
        let lifts = person.rows.iter().filter(|row| row.item.slot.block().is_some());
        PlanClient {
            user_id: person.athlete.clone(),
            name: person.name.clone(),
            total_sets: lifts.map(|row| row.item.particulars.sets(&row.item.exercise.dose)).sum(),
            on_record: Some(true),
            start_station: template.circuit.map(|_| person.start + 1),
            has_left: person.has_left,
            limits: Vec::new(),
            advice: Vec::new(),
        }
    };
    let block = |(position, done): (usize, bool)| {
        let seconds = |it: &Participant| it.in_block(position).map(|row| row.item.seconds).sum();
        let here = rows_in(people, Slot::Block(position));
        let assignments = |is_earlier_lap: bool| {
            let rows = here.iter().filter(|(_, row)| row.is_earlier_lap == is_earlier_lap);
            rows.map(|(person, row)| assignment(session, &here, person, row)).collect::<Vec<_>>()
        };
        let now = assignments(false);
        PlanBlock {
            id: template.blocks[position].id.clone(),
            name: template.blocks[position].name.clone(),
            minutes: people.iter().map(seconds).max().unwrap_or(0_u32).div_ceil(60),
            done,
            equipment: Room::default(),
            turns: Turn::among(&now),
            assignments: now,
            earlier_laps: assignments(true),
        }
    };
    let blocks: Vec<PlanBlock> = session.done().into_iter().enumerate().map(block).collect();
    let [warmup, cooldown] = [Part::Warmup, Part::Cooldown].map(|part| drills(people, part));
    Sheet {
        template: template.id.clone(),
        template_name: template.name.clone(),
        minutes: total_minutes(&blocks, template.circuit, [&warmup, &cooldown]),
        equipment: Room::default(),
        circuit: template.circuit,
        clients: people.iter().map(client).collect(),
        warmup,
        blocks,
        cooldown,
        objective: plan.objective,
        value_terms: plan.value_terms,
        warnings: Vec::new(),
    }
}

/// Why `person` did an exercise, as it stood then. None if it is not among what they have done.
pub fn why_done(
    session: &TrainingSession,
    people: &[Participant],
    person: &Participant,
    exercise: &ExerciseId,
) -> Option<Why> {
    let is_it = |row: &&Row| row.is_done && row.item.exercise.exercise_id == *exercise;
    let mut rows = person.rows.iter().filter(is_it);
    let (row, grounds) = rows.find_map(|row| Some((row, row.item.grounds.as_ref()?)))?;
    let item = &row.item;
    let here = rows_in(people, item.slot);
    let others: Vec<&str> = sharers(&here, person, row).map(|it| it.name.as_str()).collect();
    let (block, block_name) = item.slot.labels(&session.template);
    Some(Why {
        client: person.athlete.clone(),
        exercise: exercise.clone(),
        name: item.exercise.name.clone(),
        chosen: true,
        block: Some(block.to_owned()),
        rule: None,
        score_breakdown: grounds.breakdown,
        explanation: grounds.explain([&person.name, &item.exercise.name, block_name], &others),
    })
}

fn assignment(
    session: &TrainingSession,
    here: &[(&Participant, &Row)],
    person: &Participant,
    row: &Row,
) -> Assignment {
    let item = &row.item;
    let (work, grounds) = (item.exercise.clone(), item.grounds.as_ref());
    Assignment {
        score: grounds.map(|it| it.score).unwrap_or_default(),
        shared_with: sharers(here, person, row).map(|it| it.athlete.clone()).collect(),
        reasons: grounds.map(|it| it.reasons.clone()).unwrap_or_default(),
        advice: work.advice,
        load_reason: work.reason,
        particulars: item.particulars.clone(),
        pinned: item.is_pinned,
        start_station: session.template.circuit.map(|_| person.start + 1),
        ..Assignment::new(person.athlete.clone(), work.exercise_id, work.name, work.dose)
    }
}

/// Everybody's rows in one slot, a person at a time.
fn rows_in(people: &[Participant], slot: Slot) -> Vec<(&Participant, &Row)> {
    let rows = people.iter().flat_map(|it| it.rows.iter().map(move |row| (it, row)));
    rows.filter(|(_, row)| row.item.slot == slot).collect()
}

/// The others who have the movement of `row`, and in the same laps of a circuit. `here` are the
/// rows of its slot.
fn sharers<'a>(
    here: &'a [(&'a Participant, &'a Row)],
    person: &'a Participant,
    row: &'a Row,
) -> impl Iterator<Item = &'a Participant> {
    let is_same = |(_, other): &(&Participant, &Row)| {
        other.item.movement() == row.item.movement()
            && (row.is_earlier_lap || !other.is_earlier_lap)
    };
    let by_person = here.chunk_by(|a, b| std::ptr::eq(a.0, b.0));
    let sharing = by_person.filter(move |own| own.iter().any(is_same)).map(|own| own[0].0);
    sharing.filter(|it| it.athlete != person.athlete)
}

fn drills(people: &[Participant], part: Part) -> Vec<Drill> {
    let mut drills: BTreeMap<(Slot, &ExerciseId), Drill> = BTreeMap::new();
    for person in people {
        let items = person.rows.iter().map(|row| &row.item);
        for Item { slot, exercise: work, .. } in items.filter(|item| item.slot.is_in(part)) {
            let step = slot.step().unwrap_or_default();
            let new = || Drill::new(step, work.exercise_id.clone(), work.name.clone(), work.dose);
            let drill = drills.entry((*slot, &work.exercise_id)).or_insert_with(new);
            drill.clients.push(person.athlete.clone());
        }
    }
    drills.into_values().collect()
}
