//! A saved assessment. It holds a proposal, so reading it back goes through the review again.

use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Assessment, Intake, Norms, Prescription, Proposal, verify};
use crate::fault::Faults;
use crate::ids::UserId;

/// Who did something, and when.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Signature {
    pub by: UserId,
    pub at: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Visit {
    /// Counts an athlete's visits from 1, in the order that they were saved.
    pub number: u32,
    pub day: Date,
    pub patient: Intake,
    pub norms: Norms,
    pub proposal: Proposal,
    pub saved: Signature,
    pub signed_off: Option<Signature>,
    pub red_flag_cleared: Option<Signature>,
}

impl Visit {
    pub fn has_red_flags(&self) -> bool {
        self.patient.red_flags.is_some_and(|flags| !flags.is_empty())
    }

    /// Fails only for a visit that a red flag cut short.
    pub fn assessment(&self) -> Result<Assessment, Faults> {
        Assessment::new(&self.patient, self.norms, self.day)
    }

    /// None after a red flag.
    pub fn prescription(&self) -> Option<Prescription> {
        verify(&self.assessment().ok()?, &self.proposal).ok()
    }
}
