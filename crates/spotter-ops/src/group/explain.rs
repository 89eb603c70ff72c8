//! Looking into a class without changing anything: its blueprint, a plan's faults, one choice.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::catalog::settle;
use spotter_core::code::Code;
use spotter_core::fault::Faults;
use spotter_core::group::blueprint::Blueprint;
use spotter_core::group::why::{self, Why};
use spotter_core::group::{Objective, Proposal, Request, Violation, verify};
use spotter_core::warning::Warning;

use super::{plan_afresh, rules_broken};
use crate::abandon::check_not_stopped;
use crate::{Context, Lane, Operation, Result, Role};

/// Lists what each client could do in each block, with scores and what was filtered out.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MakeBlueprint {
    pub request: Request,
}

impl Operation for MakeBlueprint {
    type Reply = Blueprint;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<Blueprint> {
        Ok(Blueprint::of(&context.class(self.request).await?.0)?)
    }
}

/// Checks any plan against the hard rules.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct VerifyPlan {
    pub request: Request,
    pub plan: Proposal,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Verification {
    pub valid: bool,
    pub violations: Vec<Violation>,
    /// Worked out afresh, if the plan is valid.
    pub objective: Option<Objective>,
    pub warnings: Vec<Warning>,
}

impl Operation for VerifyPlan {
    type Reply = Verification;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<Verification> {
        self.plan.check_size().map_err(|fault| fault.at("plan"))?;
        let (class, _) = context.class(self.request).await?;
        let history = self.plan.blocks.iter().filter(|block| block.done).map(|block| {
            let message = format!(
                "{} is marked done, so its picks are history and weren't checked.",
                block.id
            );
            Warning::new(Code::BlockDone, message)
        });
        Ok(match self.plan.verify(&class) {
            Ok(plan) => Verification {
                valid: true,
                violations: Vec::new(),
                objective: Some(plan.objective),
                warnings: history.chain(plan.warnings.clone()).collect(),
            },
            Err(violations) => Verification {
                valid: false,
                violations,
                objective: None,
                warnings: history.collect(),
            },
        })
    }
}

/// Says why an exercise was or wasn't chosen for a client.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExplainPick {
    pub request: Request,
    pub client: String,
    pub exercise: String,
    /// The plan to explain. By default, the one that the request gives.
    pub plan: Option<Proposal>,
}

impl Operation for ExplainPick {
    type Reply = Why;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<Why> {
        let (options, warmup) = (self.request.options(), self.request.warmup);
        let (class, _) = context.class(self.request).await?;
        let mut faults = Faults::default();
        let client = faults.keep(class.client(&self.client).map_err(|fault| fault.at("client")));
        let exercise =
            faults.keep(settle(&class.catalog, &self.exercise).map_err(|f| f.at("exercise")));
        let (Some(client), Some(exercise)) = (client, exercise) else {
            return Err(faults.into());
        };
        let draft = match self.plan {
            Some(proposal) => proposal.check_size().map(|()| proposal.draft(&class).0)?,
            None => plan_afresh(&class, warmup, options).draft,
        };
        check_not_stopped(&class)?;
        let plan = verify(&class, &draft).map_err(rules_broken)?;
        Ok(why::why(&class, &draft, &plan, client, exercise))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use spotter_formats::json::decode;

    use super::*;
    use crate::group::PlanGroup;

    #[tokio::test]
    async fn the_plan_that_is_explained_has_made_room_for_its_warm_up() {
        let context = Context::local(None);
        let ana = json!({"user_id": "ana", "strength_capacity": "high", "skill_capacity": "high"});
        let cold: Request = decode(&json!({"clients": [ana], "minutes": 30})).unwrap();
        let warm = Request { warmup: true, ..cold.clone() };
        let mut picks = Vec::new();
        for request in [cold, warm.clone()] {
            let plan = context.run(PlanGroup { request, model: None }).await.unwrap().plan;
            let rows = plan.blocks.iter().flat_map(|block| &block.assignments);
            picks.push(Vec::from_iter(rows.map(|row| row.exercise.to_string())));
        }
        let exercise = picks[0].iter().find(|id| !picks[1].contains(id)).unwrap().clone();
        let cut = ExplainPick { request: warm, client: "ana".to_owned(), exercise, plan: None };
        assert!(!context.run(cut).await.unwrap().chosen);
    }
}
