//! What the whole room may see: who does what, and the time. No limit, ache or warning.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::catalog::Guide;
use spotter_core::dose::{Dose, Sides};
use spotter_core::group::{Assignment, Drill, Sheet};
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::session::{Interval, Part, Place, SessionId, sheet};

use super::shown::Shown;
use super::{ClassHeading, LoadedClass, Timing};
use crate::{Context, Operation, Result, Role};

/// Reads the round under way, or the first one before the start.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowFloor {
    pub session_id: SessionId,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Floor {
    pub class: ClassHeading,
    pub join_code: String,
    /// The names of those who have checked in.
    pub arrived: Vec<String>,
    /// One for a round, or one for each rotation of a circuit. None without a plan.
    pub boards: Vec<Vec<Group>>,
    #[serde(flatten)]
    pub timing: Timing,
}

/// Those who do the same exercises together.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "FloorGroup")]
pub struct Group {
    /// A circuit's station, or a step of the warm-up.
    pub place: Option<String>,
    pub exercises: Vec<Work>,
    pub names: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "FloorWork")]
pub struct Work {
    pub id: ExerciseId,
    pub name: String,
    /// As it is called out, for each of the group's names in turn: `4 × 6-8`. It has a load only
    /// if the business shows loads on the floor.
    pub doses: Vec<String>,
    /// Somebody does it on one side and then on the other.
    pub per_side: bool,
    /// For a page.
    #[serde(skip)]
    pub guide: Guide,
}

impl Operation for ShowFloor {
    type Reply = Floor;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<Floor> {
        let mut reader = context.read();
        let shown = Shown::read(context, &mut reader, &self.session_id, None).await?;
        Ok(Floor::showing(&shown, context.now(), reader.floor_shows_loads().await?))
    }
}

impl Floor {
    /// With no loads.
    pub(super) fn of(shown: &Shown, now: Timestamp) -> Self {
        Self::showing(shown, now, false)
    }

    pub(super) fn showing(shown: &Shown, now: Timestamp, has_loads: bool) -> Self {
        let LoadedClass { session, roster, .. } = &shown.stored;
        let name = |place: &Place| place.athlete.name_among(roster.iter().map(|it| &it.athlete));
        let plan = session.plan.as_ref().filter(|_| !session.is_finished).map(|plan| {
            let mut people = shown.round_under_way().0;
            for person in &mut people {
                if let Ok(place) = shown.stored.place(&person.athlete) {
                    person.name = name(place);
                }
                for row in person.rows.iter_mut().filter(|_| !has_loads) {
                    let dose = &mut row.item.exercise.dose;
                    (dose.load, dose.percent) = (None, None);
                }
            }
            sheet(session, plan, &people)
        });
        let under_way = session.rounds().into_iter().nth(session.round.saturating_sub(1));
        let boards = plan.as_ref().zip(under_way).map(|(plan, round)| boards(plan, round.part));
        let mut boards = boards.unwrap_or_default();
        for work in boards.iter_mut().flatten().flat_map(|group| &mut group.exercises) {
            work.guide = shown.catalog.guide(work.id.as_str());
        }
        let timing = Timing::of(session, now, |part| {
            plan.as_ref().map(|plan| intervals(plan, part, &boards)).unwrap_or_default()
        });
        Self {
            class: session.into(),
            join_code: session.join_code.clone(),
            arrived: roster.iter().filter(|place| place.check_in.is_some()).map(name).collect(),
            boards,
            timing,
        }
    }
}

fn boards(plan: &Sheet, part: Part) -> Vec<Vec<Group>> {
    match part {
        Part::Warmup => drills(plan, &plan.warmup),
        Part::Block(block) => vec![groups(plan, plan.blocks[block].assignments.iter())],
        Part::Lap { .. } => (0..plan.blocks.len()).map(|turn| rotation(plan, turn)).collect(),
        Part::Cooldown => drills(plan, &plan.cooldown),
    }
}

/// A block is one stretch, in which people go at their own pace. A drill's step has a minute.
fn intervals(plan: &Sheet, part: Part, boards: &[Vec<Group>]) -> Vec<Interval> {
    let mut intervals = match (part, plan.circuit) {
        (Part::Block(block), _) => return vec![Interval::work(plan.blocks[block].minutes * 60)],
        (Part::Lap { is_last }, Some(circuit)) => Interval::lap(circuit, boards.len(), is_last),
        _ => (0..boards.len()).map(|board| Interval { board, ..Interval::work(60) }).collect(),
    };
    for interval in intervals.iter_mut().filter(|interval| interval.is_work()) {
        let mut work = boards[interval.board].iter().flat_map(|group| &group.exercises);
        interval.switch_sides = work.any(|work| work.per_side);
    }
    intervals
}

fn is_per_side(dose: &Dose) -> bool {
    matches!(dose.sides, Sides::Each | Sides::Halfway)
}

/// A board for each step.
fn drills(plan: &Sheet, drills: &[Drill]) -> Vec<Vec<Group>> {
    let group = |drill: &Drill| Group {
        place: Some(format!("Step {}", drill.step)),
        exercises: vec![Work {
            id: drill.exercise.clone(),
            name: drill.name.clone(),
            doses: vec![drill.reps.clone(); drill.clients.len()],
            per_side: is_per_side(&drill.dosage),
            guide: Guide::default(),
        }],
        names: drill.clients.iter().map(|id| name(plan, id)).collect(),
    };
    let steps = drills.chunk_by(|a, b| a.step == b.step);
    steps.map(|step| step.iter().map(group).collect()).collect()
}

/// Who is at each station after `turn` moves.
fn rotation(plan: &Sheet, turn: usize) -> Vec<Group> {
    let mut board = Vec::new();
    for (station, block) in plan.blocks.iter().enumerate() {
        let is_here = |row: &&Assignment| {
            row.start_station.is_some_and(|start| (start - 1 + turn) % plan.blocks.len() == station)
        };
        let here = groups(plan, block.assignments.iter().filter(is_here));
        board.extend(here.into_iter().map(|it| Group { place: Some(block.name.clone()), ..it }));
    }
    board
}

/// `rows` come client by client. The largest group is first.
fn groups<'a>(plan: &Sheet, rows: impl Iterator<Item = &'a Assignment>) -> Vec<Group> {
    let rows: Vec<&Assignment> = rows.collect();
    let mut groups: Vec<Group> = Vec::new();
    for own in rows.chunk_by(|a, b| a.client == b.client) {
        let names = || own.iter().map(|row| &row.name);
        let same = groups.iter().position(|it| it.exercises.iter().map(|w| &w.name).eq(names()));
        let position = same.unwrap_or_else(|| {
            let exercises = own.iter().map(|row| Work {
                id: row.exercise.clone(),
                name: row.name.clone(),
                doses: Vec::new(),
                per_side: false,
                guide: Guide::default(),
            });
            groups.push(Group { place: None, exercises: exercises.collect(), names: Vec::new() });
            groups.len() - 1
        });
        groups[position].names.push(name(plan, &own[0].client));
        for (work, row) in groups[position].exercises.iter_mut().zip(own) {
            let dose = row.dosage.to_string();
            // A lap is one set, which goes without saying.
            let of_lap = plan.circuit.and(dose.strip_prefix("1 × "));
            work.doses.push(of_lap.unwrap_or(&dose).to_owned());
            work.per_side |= is_per_side(&row.dosage);
        }
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.names.len()));
    groups
}

fn name(plan: &Sheet, id: &UserId) -> String {
    let client = plan.clients.iter().find(|client| client.user_id == *id);
    client.map_or_else(|| id.to_string(), |client| client.name.clone())
}
