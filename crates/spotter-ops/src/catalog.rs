//! Checking a catalogue's labels.

use spotter_core::catalog::check::{self, Report};

use crate::{Context, Operation, Result, Role};

/// Reports the labels that look wrong in the catalogue in use.
#[derive(Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckCatalog {}

impl Operation for CheckCatalog {
    type Reply = Report;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<Report> {
        Ok(check::check(&*context.catalog().await?))
    }
}
