//! Care plans: a protocol drafts, rules review, a clinician decides, and the patient's log steps it.
//!
//! An intake is checked against its [`Protocol`] into a [`Case`]. The case gives a first
//! [`Draft`], or carries an earlier plan on, and a clinician's [`PlanChange`]s edit that. Only
//! [`verify`] turns a draft into a [`Prescription`]. Signing a [`Visit`] keeps what that said in a
//! record, which no rule changes again, and [`Home`] moves within the range that it holds.

mod case;
mod change;
mod dosing;
mod draft;
mod home;
mod measures;
mod notes;
mod objections;
mod pain;
mod patient_check;
mod prescription;
mod progress;
mod protocol;
mod range;
mod refusal;
mod report;
mod review;
mod screening;
mod settings;
#[cfg(test)]
mod tests;
mod visit;
mod words;

pub use case::{Case, Setting};
pub use change::{AerobicChange, PlanChange};
pub use dosing::Dosing;
pub use draft::{Added, Draft, Edits, Overruling};
pub use home::{Alert, AlertKind, DayDone, DayReport, Direction, Home, Morning, Move};
pub use measures::{Better, Measure};
pub use objections::Objections;
pub use pain::PainDay;
pub use patient_check::Known;
pub use prescription::{Prescription, verify};
pub use progress::{Change, Step, Trend};
pub use protocol::{KNEE, Limb, Protocol, RedFlag, Test, Urgency};
pub use range::Range;
pub use refusal::Refusal;
pub use report::{Aerobic, Prescribed, Report, Restrictions, Sign, in_sets};
pub use settings::{ClinicSettings, Thresholds};
pub use visit::{Closing, SignedVisit, Visit};
pub use words::Words;

/// What a day's work on care plans is called in a person's history.
pub const CARE_PLAN_NAME: &str = "Home exercises";
