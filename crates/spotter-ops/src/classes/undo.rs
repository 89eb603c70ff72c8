//! Taking back the last edit of a plan.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::code::Code;
use spotter_core::group::{Draft, replan};
use spotter_core::ids::UserId;
use spotter_core::session::{Lineup, SessionId, Step, load_picks};

use super::edit::{Edit, Revision, revise};
use super::{ClassPlan, refusal};
use crate::{Context, Lane, Operation, Result, Role};

/// Takes back this round's last swap, pin, dose, replan, equipment count or latecomer, and says which.
///
/// No limit is taken back, and no pick returns that has become unsafe.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UndoPlan {
    pub session_id: SessionId,
    pub version: u32,
}

impl Operation for UndoPlan {
    type Reply = ClassPlan;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<ClassPlan> {
        let edit = revise(context, &self.session_id, Some(self.version), &self).await?;
        ClassPlan::after(context, edit).await
    }
}

impl Revision for UndoPlan {
    async fn apply(&self, context: &Context, edit: &mut Edit) -> Result<()> {
        let nothing = || refusal(Code::NothingToUndo, "there is nothing to undo");
        let plan = edit.stored.session.plan.as_mut().ok_or_else(nothing)?;
        let step = plan.pop().ok_or_else(nothing)?;
        let shares = context.read().shares(&self.session_id, plan.number).await?;
        let earlier = Lineup { shares, finished: edit.lineup.finished.clone() };
        edit.undone = Some(describe(&step, &edit.lineup));
        match step {
            Step::Equipment { before } => edit.stored.session.equipment = before,
            // Any limit that they checked in with stays on their record, for that day.
            Step::Latecomer => {
                for athlete in subjects(&edit.lineup) {
                    edit.take_off(context, &athlete)?;
                }
            }
            _ => {}
        }
        let mut planned = edit.planned()?;
        let Draft { picks, doses, .. } =
            load_picks(&planned.class, &edit.stored.session, &earlier).draft;
        planned.draft.doses = doses;
        (planned.draft, planned.changes) =
            replan::restore(&planned.class, &planned.draft, &picks, planned.options);
        planned.mend();
        edit.move_to(&planned, &subjects(&earlier))
    }
}

/// `step` made the plan of `lineup`.
pub(super) fn describe(step: &Step, lineup: &Lineup) -> String {
    step.describe(&lineup.subjects().map(|share| share.name.as_str()).collect::<Vec<_>>())
}

fn subjects(lineup: &Lineup) -> Vec<UserId> {
    lineup.subjects().map(|share| share.athlete.clone()).collect()
}
