//! Planning a class from nothing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::group::planner::{self, Options, Outcome};
use spotter_core::group::replan::Change;
use spotter_core::group::{Class, Draft, Request, Sheet, verify};
use spotter_core::points::Points;

use super::{Stopwatch, Timings, rules_broken};
use crate::abandon::check_not_stopped;
use crate::model::group::advise;
use crate::model::{ModelChoice, ModelReport};
use crate::{Context, Lane, Operation, Result, Role};

/// Plans a safe workout for every client of a class, within the room's equipment.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlanGroup {
    pub request: Request,
    /// Whether a language model chooses the later blocks. If absent, one does if one is set.
    pub model: Option<ModelChoice>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "GroupPlanReply")]
pub struct GroupPlan {
    #[serde(flatten)]
    pub plan: Sheet,
    /// At `best` effort: no plan with as many slots and requests has a higher value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound: Option<Points>,
    /// At `best` effort: whether no better plan exists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proven: Option<bool>,
    /// After a replan.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<Change>>,
    /// What came from a language model, if one was asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<ModelReport>,
    pub timings_ms: Timings,
}

impl GroupPlan {
    /// Passes `draft` through the verifier.
    pub fn verified(class: &Class, draft: &Draft, watch: Stopwatch) -> Result<Self> {
        check_not_stopped(class)?;
        let plan = verify(class, draft).map_err(rules_broken)?.into();
        Ok(Self {
            plan,
            bound: None,
            proven: None,
            changes: None,
            model: None,
            timings_ms: watch.stop(),
        })
    }
}

impl Operation for PlanGroup {
    type Reply = GroupPlan;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<GroupPlan> {
        let (options, warmup) = (self.request.options(), self.request.warmup);
        let (mut class, watch) = context.class(self.request).await?;
        let Outcome { mut draft, bound, proven } = plan_afresh(&class, warmup, options);
        let choice = self.model.as_ref();
        let model = advise(context, choice, &mut class, &mut draft, options).await?;
        let is_the_planners = model.as_ref().is_none_or(|model| model.kept == 0);
        Ok(GroupPlan {
            bound,
            model,
            proven: bound.map(|_| proven && is_the_planners),
            ..GroupPlan::verified(&class, &draft, watch)?
        })
    }
}

/// The planner's own plan. A `warmup` takes its minutes out of any time limit.
pub(crate) fn plan_afresh(class: &Class, warmup: bool, options: Options) -> Outcome {
    planner::complete(class, &Draft { warmup, ..Draft::empty(class) }, options)
}
