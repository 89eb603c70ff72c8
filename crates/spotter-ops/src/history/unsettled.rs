//! The names in a history that still wait for an answer.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::ids::UserId;

use super::CustomName;
use super::names::{Namer, is_unsettled};
use crate::{Context, Lane, Operation, Result, Role};

/// Lists the custom exercises in an athlete's history that are neither mapped nor labelled.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListUnsettledNames {
    pub athlete: UserId,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct UnsettledNames {
    /// Those with the most sets first.
    pub names: Vec<CustomName>,
}

impl Operation for ListUnsettledNames {
    type Reply = UnsettledNames;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<UnsettledNames> {
        let (athlete, mut reader) = (context.athlete(Some(&self.athlete)).await?, context.read());
        let catalog = context.catalog_of(&athlete.id).await?;
        let mut open = reader.exercises_logged(&athlete.id).await?;
        open.retain(|id| catalog.by_id(id.as_str()).is_none_or(|ix| is_unsettled(&catalog, ix)));
        let history = reader.history_with(&athlete.id, &open).await?;
        let mut namer = Namer::new(&catalog, context.base_catalog(), false);
        namer.recall(history.workouts());
        Ok(UnsettledNames { names: namer.report(history.workouts()).1 })
    }
}
