//! Who does what in a class: the records of its finished rounds, then the shares of its plan.

use std::collections::BTreeMap;
use std::ops::RangeBounds;

use super::{Item, Part, Place, Share, Slot, TrainingSession};
use crate::assigned::{AssignedBlock, AssignedExercise, AssignedWorkout};
use crate::history::BlockType;
use crate::ids::{ExerciseId, UserId};
use crate::record::{Record, Signature};
use crate::text;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Lineup {
    /// Of the plan in force. What they hold for a finished round counts for nothing.
    pub shares: Vec<Share>,
    pub finished: Vec<FinishedRound>,
}

/// One person's part of a round that is over.
#[derive(Debug, Clone, PartialEq)]
pub struct FinishedRound {
    /// From 1.
    pub number: usize,
    pub share: Record<Share>,
}

/// One person's work over some rounds.
#[derive(Debug, Clone, PartialEq)]
pub struct Participant {
    pub athlete: UserId,
    pub name: String,
    /// In a circuit, the position of the block that they start at.
    pub start: usize,
    /// They have no part in the last of the rounds.
    pub has_left: bool,
    /// In order of slot.
    pub rows: Vec<Row>,
}

/// An item with the sets of all the laps that it is in.
#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    pub item: Item,
    /// None of it is still to come.
    pub is_done: bool,
    /// It was done in some laps of a circuit, and is not in the last.
    pub is_earlier_lap: bool,
}

impl Lineup {
    /// Everyone with a part in the rounds that have these `numbers`, in order of name.
    pub fn participants(
        &self,
        session: &TrainingSession,
        roster: &[Place],
        numbers: impl RangeBounds<usize>,
    ) -> Vec<Participant> {
        let mut people: BTreeMap<UserId, Participant> = BTreeMap::new();
        let rounds = session.rounds().into_iter().zip(1..);
        for (round, number) in rounds.filter(|(_, number)| numbers.contains(number)) {
            people.values_mut().for_each(|person| person.has_left = true);
            if matches!(round.part, Part::Lap { .. }) {
                let rows = people.values_mut().flat_map(|person| &mut person.rows);
                rows.for_each(|row| row.is_earlier_lap = row.item.slot.is_in(round.part));
            }
            let is_done = number <= session.finished_rounds;
            let shares: Vec<Share> = if is_done {
                let records = self.finished.iter().filter(|it| it.number == number);
                records.map(|it| Share::clone(&it.share)).collect()
            } else {
                self.planned_for(round.part).collect()
            };
            for Share { athlete, name, start, items, .. } in shares {
                let new = Participant {
                    athlete: athlete.clone(),
                    name,
                    start,
                    has_left: false,
                    rows: Vec::new(),
                };
                let person = people.entry(athlete).or_insert(new);
                (person.start, person.has_left) = (start, false);
                items.into_iter().for_each(|item| person.add(item, is_done));
            }
        }
        for place in roster {
            let name = place.athlete.distinct_name();
            people.entry(place.athlete.id.clone()).and_modify(|it| it.name = name);
        }
        let mut people: Vec<Participant> = people.into_values().collect();
        people.iter_mut().for_each(|person| person.rows.sort_by_key(|row| row.item.slot));
        people.sort_by_cached_key(|person| text::person_key(&person.name));
        people
    }

    /// Finishes each round up to the number `last` that isn't yet, and gives the new records.
    pub fn finish_through(
        &mut self,
        session: &mut TrainingSession,
        last: usize,
        signature: &Signature,
    ) -> &[FinishedRound] {
        let mut new = Vec::new();
        let rounds = session.rounds().into_iter().zip(1..=last).skip(session.finished_rounds);
        for (round, number) in rounds {
            let close =
                |share| FinishedRound { number, share: Record::new(share, signature.clone()) };
            new.extend(self.planned_for(round.part).map(close));
            session.finished_rounds = number;
        }
        let known = self.finished.len();
        self.finished.extend(new);
        &self.finished[known..]
    }

    /// Those whom the step that made the plan was for.
    pub fn subjects(&self) -> impl Iterator<Item = &Share> {
        self.shares.iter().filter(|share| share.is_subject)
    }

    fn planned_for(&self, part: Part) -> impl Iterator<Item = Share> {
        self.shares.iter().filter(|it| !it.is_left_out).map(move |share| share.in_round(part))
    }
}

impl Participant {
    fn add(&mut self, mut item: Item, is_done: bool) {
        let is_same = |row: &Row| {
            row.item.slot == item.slot && row.item.exercise.exercise_id == item.exercise.exercise_id
        };
        if let Some(earlier) = self.rows.iter().position(is_same).map(|at| self.rows.remove(at)) {
            item.exercise.dose.sets += earlier.item.exercise.dose.sets;
            item.seconds += earlier.item.seconds;
        }
        self.rows.push(Row { item, is_done, is_earlier_lap: false });
    }

    /// Their rows of one block.
    pub fn in_block(&self, block: usize) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(move |row| row.item.slot == Slot::Block(block))
    }

    /// Their rows in the order that they do them, which in a circuit begins at their own station.
    pub fn in_order(&self) -> Vec<&Row> {
        let mut rows: Vec<&Row> = self.rows.iter().collect();
        rows.sort_by_key(|row| match row.item.slot {
            Slot::Warmup { .. } => 0,
            Slot::Block(block) if block >= self.start => 1,
            Slot::Block(_) => 2,
            Slot::Cooldown { .. } => 3,
        });
        rows
    }

    pub fn assigned(&self, session: &TrainingSession) -> AssignedWorkout {
        let labels = |row: &Row| row.item.slot.labels(&session.template);
        let block = |rows: &[&Row]| AssignedBlock {
            name: Some(labels(rows[0]).1.to_owned()),
            kind: match rows[0].item.slot {
                Slot::Warmup { .. } => BlockType::Warmup,
                Slot::Block(_) => BlockType::Main,
                Slot::Cooldown { .. } => BlockType::Cooldown,
            },
            timing: None,
            exercises: rows.iter().flat_map(|row| working_sets(&row.item)).collect(),
        };
        let rows = self.in_order();
        let blocks = rows.chunk_by(|a, b| labels(a) == labels(b));
        let blocks =
            blocks.flat_map(|rows| ramp_up(rows).into_iter().chain([block(rows)])).collect();
        let (date, name) = (session.date, Some(session.name.clone()));
        AssignedWorkout { date, name, goal: None, notes: None, blocks }
    }

    /// The exercises of their blocks that they are taken to have done without logging them.
    ///
    /// That leaves out one which replaced something that they `logged`.
    pub fn done_unlogged(&self, logged: &[ExerciseId]) -> Vec<ExerciseId> {
        let items = self.rows.iter().map(|row| &row.item).filter(|it| it.slot.block().is_some());
        let done = items.filter(|it| it.instead_of.iter().all(|old| !logged.contains(old)));
        done.map(|it| it.exercise.exercise_id.clone()).filter(|id| !logged.contains(id)).collect()
    }
}

fn working_sets(item: &Item) -> impl Iterator<Item = AssignedExercise> + '_ {
    let in_full = &item.particulars.sets_in_full;
    item.entries(if in_full.is_empty() {
        std::slice::from_ref(&item.exercise.dose)
    } else {
        in_full
    })
}

/// The lighter sets that lead up to a block's lifts, if any has them.
fn ramp_up(rows: &[&Row]) -> Option<AssignedBlock> {
    let sets = rows.iter().flat_map(|row| row.item.entries(&row.item.particulars.ramp_up));
    let exercises: Vec<_> = sets.map(|set| AssignedExercise { reason: None, ..set }).collect();
    let (name, kind) = (Some("Ramp-up".to_owned()), BlockType::Warmup);
    (!exercises.is_empty()).then_some(AssignedBlock { name, kind, timing: None, exercises })
}
