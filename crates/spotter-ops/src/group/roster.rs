//! Turning a roster file into a group request.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::group::Request;

use crate::history::Upload;
use crate::{Context, Operation, Result, Role};

/// Reads a roster (CSV, XLSX or JSON) as a group request, ready to plan. Nothing is stored.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadRoster {
    pub file: Upload,
}

impl Operation for ReadRoster {
    type Reply = Request;
    const ROLES: &'static [Role] = Role::STAFF;
    const IS_HEAVY: bool = true;

    async fn perform(self, _: &Context) -> Result<Request> {
        Ok(spotter_formats::roster::read(&self.file.0)?.request)
    }
}
