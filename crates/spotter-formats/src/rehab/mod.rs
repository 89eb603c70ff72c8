//! The clinic's files: the knee's spreadsheet in, and the handout and FHIR bundle out.

mod answers;
pub mod fhir;
pub mod handout;
pub mod sheet;
pub mod wording;

use jiff::civil::Date;
use spotter_core::care::{ClinicSettings, Objections, Report};
use spotter_core::catalog::Catalog;
use spotter_core::ids::{BusinessId, ExerciseId, UserId};
use spotter_core::rehab::Intake;

/// A plan with what its documents say about whose it is.
#[derive(Debug, Clone, Copy)]
pub struct Case<'a> {
    pub plan: &'a Report,
    pub objections: &'a Objections,
    pub patient: &'a Intake,
    pub day: Date,
    /// Whose record it is on, if it is saved.
    pub athlete: Option<(&'a BusinessId, &'a UserId)>,
    pub name: Option<&'a str>,
    pub clinic: &'a ClinicSettings,
    pub standing: Standing,
    pub signer: Option<&'a str>,
    /// The address that opens the home programme.
    pub link: Option<&'a str>,
    /// Says which figure each exercise has.
    pub catalog: &'a Catalog,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// Its red flags are not answered, so it can't be signed.
    Unscreened,
    Unsigned,
    Signed,
    /// A later version of the visit was signed on that day.
    Superseded(Date),
    /// A later visit's plan took its place on that day.
    Replaced(Date),
    Discharged(Date),
    Voided,
}

impl Case<'_> {
    fn rules_out(&self, exercise: &ExerciseId) -> bool {
        self.objections.ruled_out.contains(exercise)
    }
}
