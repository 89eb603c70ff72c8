//! Planning and the blueprint, for a caller who sends the group request bare.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::group::Request;
use spotter_core::group::blueprint::Blueprint;
use spotter_core::session::SessionId;

use super::{GroupPlan, MakeBlueprint, PlanGroup};
use crate::classes::{PlanClass, ShowClassBlueprint};
use crate::{Context, Lane, Operation, Result, Role};

/// Lists what each client could do in each block, with scores and what was filtered out.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct VisualizeGroupWorkout(pub Request);

impl Operation for VisualizeGroupWorkout {
    type Reply = Blueprint;
    const ROLES: &'static [Role] = MakeBlueprint::ROLES;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<Blueprint> {
        if let Some(session_id) = stored_class(context, &self.0).await? {
            return context.run(ShowClassBlueprint { session_id }).await;
        }
        context.run(MakeBlueprint { request: self.0 }).await
    }
}

/// Plans a safe workout for every client of a class, within the room's equipment.
///
/// Given only the `session_id` of a stored class, it plans that class and stores the plan.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct GenerateGroupWorkout(pub Request);

impl Operation for GenerateGroupWorkout {
    type Reply = GroupPlan;
    const ROLES: &'static [Role] = PlanGroup::ROLES;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<GroupPlan> {
        if let Some(session_id) = stored_class(context, &self.0).await? {
            let plan = PlanClass { session_id, version: None, afresh: false, model: None };
            return Ok(context.run(plan).await?.plan);
        }
        context.run(PlanGroup { request: self.0, model: None }).await
    }
}

/// The stored class that `request` stands for. Beside clients, any other `session_id` is a label.
async fn stored_class(context: &Context, request: &Request) -> Result<Option<SessionId>> {
    let Some(label) = &request.session_id else { return Ok(None) };
    let id = SessionId::new(label.as_str());
    let Request { session_id, business_id, .. } = request.clone();
    if *request == (Request { session_id, business_id, ..Request::default() }) {
        return Ok(Some(id));
    }
    if context.read().class(&id).await?.is_some() {
        let message = "this class is stored with its own roster, template and equipment; \
                       send its id alone, or leave the id out";
        return Err(Fault::new(Code::InvalidValue, message).at("session_id").into());
    }
    Ok(None)
}
