//! Turning a roster file into a group request.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::group::Request;
use spotter_core::warning::Warning;
use spotter_formats::roster::{self, RosterFile};

use crate::history::Upload;
use crate::{Context, Lane, Operation, Result, Role};

/// Reads a roster (CSV, XLSX or JSON) as a group request, ready to plan. Nothing is stored.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadRoster {
    pub file: Upload,
    /// The headings of columns not to read. One that may hold limits can't be ignored.
    #[serde(default)]
    pub ignore_column: Vec<String>,
}

/// It can be sent on as it is, to be planned.
#[derive(Debug, Serialize, JsonSchema)]
pub struct RosterRequest {
    #[serde(flatten)]
    pub request: Request,
    /// The columns and the people that were left out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

impl Operation for ReadRoster {
    type Reply = RosterRequest;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, _: &Context) -> Result<RosterRequest> {
        let source = self.file.0.ignoring(self.ignore_column);
        let RosterFile { request, warnings, .. } = roster::read(&source)?;
        Ok(RosterRequest { request, warnings })
    }
}
