//! Which weights the business has. An athlete's own are a field of their record.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::load::Weights;

use crate::{Context, Lane, Operation, Result, Role};

#[derive(Debug, Serialize, JsonSchema)]
pub struct BusinessWeights {
    /// Null means a usual gym's.
    pub weights: Option<Weights>,
}

/// Reads the business's bars, plates, dumbbells, kettlebells and machines' steps.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowWeights {}

impl Operation for ShowWeights {
    type Reply = BusinessWeights;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<BusinessWeights> {
        Ok(BusinessWeights { weights: context.read().business_weights().await? })
    }
}

/// Says which weights the business has. Plans still to come follow, unless the athlete has their own.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SaveWeights {
    /// If absent, a usual gym's.
    pub weights: Option<Weights>,
}

impl Operation for SaveWeights {
    type Reply = BusinessWeights;
    const ROLES: &'static [Role] = &[Role::Owner, Role::Coach];
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<BusinessWeights> {
        if let Some(weights) = &self.weights {
            weights.check(&*context.catalog().await?).map_err(|faults| faults.at("weights"))?;
        }
        let mut writer = context.write().await?;
        if writer.business_weights().await? != self.weights {
            writer.save_business_weights(self.weights.as_ref()).await?;
            let planned_for = writer.athletes_with_open_plans(context.today()).await?;
            writer.note_changed(planned_for);
        }
        writer.commit().await?;
        Ok(BusinessWeights { weights: self.weights })
    }
}
