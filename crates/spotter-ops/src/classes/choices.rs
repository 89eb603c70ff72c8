//! One cell of a plan: why it holds what it does, and what could take its place.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::catalog::{Equipment, Exercise, Ix, settle};
use spotter_core::code::Code;
use spotter_core::dose::{Dose, Unit};
use spotter_core::group::why::{self, Why};
use spotter_core::group::{Origin, replan};
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::points::Points;
use spotter_core::session::{Row, SessionId, why_done};
use spotter_store::Depth;

use super::picks::{Cell, moved, stranger};
use super::planned::Planned;
use super::shown::Shown;
use super::{ClassHeading, no_plan};
use crate::{Context, Lane, Operation, Result, Role};

/// Says why a client has an exercise, and lists what could safely take its place.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowChoices {
    pub session_id: SessionId,
    pub athlete: UserId,
    pub block: String,
    /// Leave it out for a free place in the block.
    pub exercise: Option<ExerciseId>,
    /// Another exercise, by id or name, to hear why it wasn't chosen.
    pub why_not: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Choices {
    pub class: ClassHeading,
    pub client_name: String,
    pub block_name: String,
    pub is_done: bool,
    pub is_pinned: bool,
    /// The dose that they have of it, while its round is still to come.
    pub dosage: Option<Dose>,
    /// The one that they chose, or else kilograms.
    pub unit: Unit,
    pub why: Option<Why>,
    pub why_not: Option<Why>,
    /// Each is legal with nothing else changed. The closest come first.
    pub swaps: Vec<SwapOption>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct SwapOption {
    pub id: ExerciseId,
    pub name: String,
    pub score: Option<Points>,
    pub equipment: Vec<Equipment>,
    /// How many others do it in this block.
    pub others: usize,
    /// How they would do it within their limits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
}

impl Operation for ShowChoices {
    type Reply = Choices;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<Choices> {
        let mut reader = context.read();
        let shown = Shown::read(context, &mut reader, &self.session_id, None).await?;
        let session = &shown.stored.session;
        session.plan.as_ref().ok_or_else(no_plan)?;
        let block = session.template.block(&self.block).map_err(|fault| fault.at("block"))?;
        let other = self.why_not.as_ref().map(|name| settle(&shown.catalog, name)).transpose();
        let other = other.map_err(|fault| fault.at("why_not"))?;
        match self.of_record(&shown, block, other)? {
            Some(choices) => Ok(choices),
            None => self.of_plan(&shown, &shown.planned(context, Depth::Planning).await??, other),
        }
    }
}

impl ShowChoices {
    fn unit(&self, shown: &Shown) -> Unit {
        shown.stored.place(&self.athlete).ok().and_then(|it| it.athlete.unit).unwrap_or(Unit::Kg)
    }

    /// The answer for a cell that is over, from what was stored then. None for one that isn't.
    fn of_record(&self, shown: &Shown, block: usize, other: Option<Ix>) -> Result<Option<Choices>> {
        let (session, people) = (&shown.stored.session, shown.participants());
        let person = people.iter().find(|person| person.athlete == self.athlete);
        let person = person.ok_or_else(|| stranger(&self.athlete))?;
        let is_meant = |row: &&Row| Some(&row.item.exercise.exercise_id) == self.exercise.as_ref();
        let row = person.in_block(block).find(is_meant);
        if !row.map_or(session.done()[block], |row| row.is_done) {
            return Ok(None);
        }
        if row.is_none() && self.exercise.is_some() {
            return Err(moved());
        }
        let explain = |id: &ExerciseId| why_done(session, &people, person, id);
        let too_late = |Exercise { id, name, .. }: &Exercise| Why {
            client: self.athlete.clone(),
            exercise: id.clone(),
            name: name.clone(),
            chosen: false,
            block: None,
            rule: Some(Code::BlockDone),
            score_breakdown: None,
            explanation: vec![format!(
                "{} didn't do {name} here, and the round is over.",
                person.name
            )],
        };
        let other = other.map(|ix| &shown.catalog[ix]);
        Ok(Some(Choices {
            class: session.into(),
            client_name: person.name.clone(),
            block_name: session.template.blocks[block].name.clone(),
            is_done: true,
            is_pinned: row.is_some_and(|row| row.item.is_pinned),
            dosage: None,
            unit: self.unit(shown),
            why: self.exercise.as_ref().and_then(explain),
            why_not: other.map(|other| explain(&other.id).unwrap_or_else(|| too_late(other))),
            swaps: Vec::new(),
        }))
    }

    fn of_plan(&self, shown: &Shown, planned: &Planned, other: Option<Ix>) -> Result<Choices> {
        let Cell { client, block, pick } =
            Cell::find(planned, &self.athlete, &self.block, self.exercise.as_ref())?;
        let (class, draft, plan) = (&planned.class, &planned.draft, planned.verified()?);
        let explain = |ix| why::why(class, draft, &plan, client, ix);
        let option = |ix: Ix| SwapOption {
            id: class.catalog[ix].id.clone(),
            name: class.catalog[ix].name.clone(),
            score: class.members[client].scores.get(ix),
            equipment: class.catalog[ix].equipment.clone(),
            advice: class.members[client].profile.adaptation(&class.catalog, ix).advice(),
            others: draft.picks.iter().filter(|p| (p.block, p.exercise) == (block, ix)).count(),
        };
        let exercise = pick.map(|pick| pick.exercise);
        let swaps = replan::swaps(class, draft, client, block, exercise);
        Ok(Choices {
            class: (&shown.stored.session).into(),
            client_name: class.members[client].profile.name.clone(),
            block_name: class.template.blocks[block].name.clone(),
            is_done: false,
            is_pinned: pick.is_some_and(|pick| pick.origin == Origin::Pinned),
            dosage: self.exercise.as_ref().and_then(|id| shown.dose(&self.athlete, block, id)),
            unit: self.unit(shown),
            why: exercise.map(explain),
            why_not: other.map(explain),
            swaps: swaps.into_iter().map(option).collect(),
        })
    }
}
