//! Reading a check-in in plain words.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::checkin::{self, CheckIn};

use crate::{Context, Operation, Result, Role};

/// Reads a client's own words into today's preferences, to confirm. Nothing is stored.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ParseCheckIn {
    /// For example "left knee is sore, no burpees, more glutes".
    pub text: String,
}

impl Operation for ParseCheckIn {
    type Reply = CheckIn;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<CheckIn> {
        let catalog = context.catalog().await?;
        Ok(checkin::parse(&self.text, &catalog).map_err(|fault| fault.at("text"))?)
    }
}
