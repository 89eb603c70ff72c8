//! Making and reading the plan of a stored class.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::group::blueprint::Blueprint;
use spotter_core::group::{Origin, Sheet, planner, verify};
use spotter_core::session::{PlanInForce, SessionId, Step, sheet};
use spotter_core::warning::Warning;
use spotter_store::Depth;

use super::edit::{Edit, Revision, revise};
use super::planned::Planned;
use super::progress::check_any_is_free;
use super::shown::{Shown, needs_refit};
use super::{ClassDetails, ClassHeading, Floor, LoadedClass, no_plan, undo};
use crate::group::{Backgrounds, GroupPlan, Timings};
use crate::model::ModelChoice;
use crate::{Context, Lane, Operation, Result, Role};

#[derive(Debug, Serialize, JsonSchema)]
pub struct ClassPlan {
    pub class: ClassHeading,
    pub can_undo: bool,
    /// What an undo would take back, such as `the swap for Ana`.
    pub undo: Option<String>,
    /// In the reply to an undo: what it took back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undone: Option<String>,
    /// Its `changes` are those of the last edit, and those that new limits have forced since.
    pub plan: GroupPlan,
}

impl ClassPlan {
    /// The reply to an edit. It is read afresh, in case a limit came in just before the edit.
    pub(super) async fn after(context: &Context, edit: Edit) -> Result<Self> {
        let session_id = edit.stored.session.id;
        let mut reply = ShowClassPlan { session_id }.perform(context).await?;
        (reply.undone, reply.plan.timings_ms) = (edit.undone, edit.timings);
        Ok(reply)
    }

    async fn of(context: &Context, shown: &Shown) -> Result<Self> {
        let (session, lineup) = (&shown.stored.session, &shown.lineup);
        let in_force = session.plan.as_ref().ok_or_else(no_plan)?;
        let mut plan = sheet(session, in_force, &shown.participants());
        let mut timings_ms = Timings::default();
        if !session.is_finished {
            plan.warnings = [shown.withheld.clone(), shown.round_under_way().1].concat();
            timings_ms = advise(&mut plan, shown, shown.planned(context, Depth::Checking).await?);
        }
        let changes = lineup.shares.iter().flat_map(|share| &share.changes);
        let changes = changes.filter(|change| session.block_to_come(&change.block).is_some());
        let changes = Some(changes.cloned().collect());
        let undo = in_force.steps.last().map(|step| undo::describe(step, lineup));
        Ok(Self {
            class: session.into(),
            can_undo: undo.is_some(),
            undo,
            undone: None,
            plan: GroupPlan { plan, bound: None, proven: None, changes, model: None, timings_ms },
        })
    }
}

/// Adds what the verifier says of the rounds to come: its warnings, each person's limits, and
/// what to set out.
fn advise(plan: &mut Sheet, shown: &Shown, planned: Result<Planned>) -> Timings {
    let planned = match planned {
        Ok(planned) => planned,
        Err(error) => {
            let is_new =
                |warning: &Warning| !shown.withheld.iter().any(|it| it.message == warning.message);
            let faults = error.details.iter().map(|fault| needs_refit(&fault.message));
            plan.warnings.extend(faults.filter(is_new));
            return Timings::default();
        }
    };
    match verify(&planned.class, &planned.draft).map(Sheet::from) {
        Ok(verified) => {
            plan.warnings.extend(verified.warnings);
            for now in verified.clients {
                if let Some(client) = plan.clients.iter_mut().find(|it| it.user_id == now.user_id) {
                    (client.limits, client.advice) = (now.limits, now.advice);
                }
            }
            plan.equipment = verified.equipment;
            for (block, verified) in plan.blocks.iter_mut().zip(verified.blocks) {
                block.equipment = verified.equipment;
            }
        }
        Err(broken) => plan.warnings.extend(broken.iter().map(|it| needs_refit(&it.message))),
    }
    planned.watch.stop()
}

/// Plans a stored class. If it has a plan, this fits in what is new and moves little else.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlanClass {
    pub session_id: SessionId,
    /// If given, it is a conflict when the class has changed since.
    pub version: Option<u32>,
    /// Choose everything again, but for pins and the rounds that have begun.
    #[serde(default)]
    pub afresh: bool,
    /// Whether a language model chooses the later blocks, afresh. If absent, none does.
    pub model: Option<ModelChoice>,
}

impl Operation for PlanClass {
    type Reply = ClassPlan;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<ClassPlan> {
        if self.asks_a_model() {
            return Box::pin(self.with_a_model(context)).await;
        }
        let edit = revise(context, &self.session_id, self.version, &self).await?;
        ClassPlan::after(context, edit).await
    }
}

impl Revision for PlanClass {
    async fn apply(&self, context: &Context, edit: &mut Edit) -> Result<()> {
        edit.stored.check_anybody_can_train()?;
        let session = &mut edit.stored.session;
        let is_first = session.plan.is_none();
        if !is_first && !self.afresh {
            return edit.refit(Some(Step::Refit));
        }
        session.plan.get_or_insert_with(PlanInForce::first);
        session.seed += u64::from(!is_first);
        let begun = session.begun();
        check_any_is_free(&begun, session.template.circuit.is_some())?;
        if is_first {
            edit.recall(context).await?;
        }
        let mut planned = edit.planned()?;
        planned.draft.picks.retain(|pick| pick.origin == Origin::Pinned || begun[pick.block]);
        // What is kept may have become unsafe, if a follow-up was lost.
        if planned.draft.is_legal(&planned.class) {
            planned.draft =
                planner::complete(&planned.class, &planned.draft, planned.options).draft;
        } else {
            planned.refit();
        }
        // Any change that a client was told of may no longer be so.
        edit.lineup.shares.iter_mut().for_each(|share| share.notices.clear());
        if is_first {
            edit.move_to(&planned, &[])
        } else {
            edit.advance(&planned, Step::Replan, &[])
        }
    }
}

/// Reads a class's plan: its finished rounds as they were, and the rest as it stands.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowClassPlan {
    pub session_id: SessionId,
}

impl Operation for ShowClassPlan {
    type Reply = ClassPlan;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<ClassPlan> {
        let mut reader = context.read();
        let shown = Shown::read(context, &mut reader, &self.session_id, None).await?;
        ClassPlan::of(context, &shown).await
    }
}

/// Reads a class, any plan and its floor together, for a page that shows all three.
#[derive(Debug)]
pub struct ShowClassOverview {
    pub session_id: SessionId,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ClassOverview {
    pub details: ClassDetails,
    pub plan: Option<ClassPlan>,
    pub floor: Floor,
}

impl Operation for ShowClassOverview {
    type Reply = ClassOverview;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<ClassOverview> {
        let mut reader = context.read();
        let shown = Shown::read(context, &mut reader, &self.session_id, None).await?;
        let has_plan = shown.stored.session.plan.is_some();
        Ok(ClassOverview {
            plan: if has_plan { Some(ClassPlan::of(context, &shown).await?) } else { None },
            floor: Floor::of(&shown, context.now()),
            details: shown.stored.into(),
        })
    }
}

/// Lists what each client of a stored class could do in each block, and what was filtered out.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowClassBlueprint {
    pub session_id: SessionId,
}

impl Operation for ShowClassBlueprint {
    type Reply = Blueprint;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<Blueprint> {
        let mut reader = context.read();
        let stored = LoadedClass::read(context, &mut reader, &self.session_id).await?;
        stored.check_anybody_can_train()?;
        let dislikes = reader.dislikes(&self.session_id).await?;
        Ok(Blueprint::of(
            &stored.class(&dislikes, &Backgrounds::default(), &context.catalog().await?)?.0,
        )?)
    }
}
