//! Planning and the blueprint, for a caller who sends the group request bare.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::group::Request;
use spotter_core::group::blueprint::Blueprint;

use super::{GroupPlan, MakeBlueprint, PlanGroup};
use crate::{Context, Operation, Result, Role};

/// Lists what each client could do in each block, with scores and what was filtered out.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct VisualizeGroupWorkout(pub Request);

impl Operation for VisualizeGroupWorkout {
    type Reply = Blueprint;
    const ROLES: &'static [Role] = MakeBlueprint::ROLES;
    const IS_HEAVY: bool = true;

    async fn perform(self, context: &Context) -> Result<Blueprint> {
        context.run(MakeBlueprint { request: self.0 }).await
    }
}

/// Plans a safe workout for every client of a class, within the room's equipment.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct GenerateGroupWorkout(pub Request);

impl Operation for GenerateGroupWorkout {
    type Reply = GroupPlan;
    const ROLES: &'static [Role] = PlanGroup::ROLES;
    const IS_HEAVY: bool = true;

    async fn perform(self, context: &Context) -> Result<GroupPlan> {
        context.run(PlanGroup { request: self.0, model: None }).await
    }
}
