//! The names in a history that still wait for an answer.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::ids::UserId;
use spotter_store::{Dossier, Wanted};

use super::CustomName;
use super::names::Namer;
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
        let Dossier { athlete, history, .. } =
            context.dossier(Some(&self.athlete), Wanted::HISTORY).await?;
        let catalog = context.catalog_of(&athlete.id).await?;
        let mut namer = Namer::new(&catalog, context.base_catalog(), false);
        namer.recall(history.workouts());
        Ok(UnsettledNames { names: namer.report(history.workouts()).1 })
    }
}
