//! Swapping or pinning one pick of a plan.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::catalog::settle;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::group::replan::Change;
use spotter_core::group::{Ledger, Origin, Pick};
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::session::{SessionId, Step};

use super::ClassPlan;
use super::edit::{Edit, Revision, revise};
use super::planned::Planned;
use crate::group::rules_broken;
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

/// Puts an exercise in a client's block and pins it, if it breaks no rule. Nothing else moves.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SwapPick {
    pub session_id: SessionId,
    pub version: u32,
    pub athlete: UserId,
    pub block: String,
    /// What goes out. Leave it out to fill a free place.
    pub exercise: Option<ExerciseId>,
    /// What comes in, by id or name.
    pub with: String,
}

impl Operation for SwapPick {
    type Reply = ClassPlan;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<ClassPlan> {
        let edit = revise(context, &self.session_id, Some(self.version), &self).await?;
        ClassPlan::after(context, edit).await
    }
}

impl Revision for SwapPick {
    async fn apply(&self, _: &Context, edit: &mut Edit) -> Result<()> {
        let mut planned = edit.planned()?;
        planned.mend();
        let cell = Cell::find(&planned, &self.athlete, &self.block, self.exercise.as_ref())?;
        let Cell { client, block, pick: out } = cell.open(&planned)?;
        let class = &planned.class;
        let exercise = settle(&class.catalog, &self.with).map_err(|fault| fault.at("with"))?;
        let new = Pick { block, client, exercise, origin: Origin::Pinned };
        let verdict = Ledger::without(class, &planned.draft, out).check(new);
        verdict.map_err(|violation| rules_broken(vec![*violation]))?;

        planned.draft.picks.retain(|&pick| Some(pick) != out);
        planned.draft.picks.push(new);
        planned.changes.push(Change::swap(class, out, new));
        edit.swapped_out.clone_from(&self.exercise);
        edit.advance(&planned, Step::Swap, std::slice::from_ref(&self.athlete))
    }
}

/// Pins a pick, so that replanning keeps it while it is safe, or unpins it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PinPick {
    pub session_id: SessionId,
    pub version: u32,
    pub athlete: UserId,
    pub block: String,
    pub exercise: ExerciseId,
    pub pinned: bool,
}

impl Operation for PinPick {
    type Reply = ClassPlan;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<ClassPlan> {
        let edit = revise(context, &self.session_id, Some(self.version), &self).await?;
        ClassPlan::after(context, edit).await
    }
}

impl Revision for PinPick {
    async fn apply(&self, _: &Context, edit: &mut Edit) -> Result<()> {
        let mut planned = edit.planned()?;
        planned.mend();
        let cell = Cell::find(&planned, &self.athlete, &self.block, Some(&self.exercise))?;
        let meant = cell.open(&planned)?.pick;
        for pick in planned.draft.picks.iter_mut().filter(|pick| Some(**pick) == meant) {
            pick.origin = if self.pinned { Origin::Pinned } else { Origin::Planner };
        }
        let step = if self.pinned { Step::Pin } else { Step::Unpin };
        edit.advance(&planned, step, std::slice::from_ref(&self.athlete))
    }
}

/// A client's pick in a block, or a free place there.
pub(super) struct Cell {
    pub client: usize,
    pub block: usize,
    pub pick: Option<Pick>,
}

impl Cell {
    pub fn find(
        planned: &Planned,
        athlete: &UserId,
        block: &str,
        exercise: Option<&ExerciseId>,
    ) -> Result<Self> {
        let Planned { class, draft, .. } = planned;
        let client = class.position(athlete).ok_or_else(|| stranger(athlete))?;
        let block = class.template.block(block).map_err(|fault| fault.at("block"))?;
        let pick = draft.picks.iter().copied().find(|pick| {
            (pick.client, pick.block) == (client, block)
                && Some(&class.catalog[pick.exercise].id) == exercise
        });
        if exercise.is_some() && pick.is_none() {
            return Err(moved());
        }
        Ok(Self { client, block, pick })
    }

    pub fn open(self, planned: &Planned) -> Result<Self> {
        if planned.draft.done[self.block] {
            return Err(super::refusal(Code::BlockDone, "that round is over and can't change"));
        }
        Ok(self)
    }
}

pub(super) fn stranger(athlete: &UserId) -> Fault {
    Fault::unknown(Code::UnknownClient, athlete.as_str(), []).at("athlete")
}

/// A mend raises no version, and may have moved a pick.
pub(super) fn moved() -> Error {
    let message = "the plan has changed, and that exercise is no longer there";
    Error::new(ErrorKind::Conflict, Code::Conflict, message)
}
