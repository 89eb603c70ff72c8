//! A prescription as the doors get it, with any documents that were asked for.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use spotter_core::athlete::Athlete;
use spotter_core::ids::UserId;
use spotter_core::rehab::{Assessment, Intake, Language, Prescription, Refusal, Visit, verify};
use spotter_formats::rehab::{Case, fhir, handout};

use crate::model::ModelReport;
use crate::{Error, ErrorKind, Result};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct KneeResult {
    #[serde(flatten)]
    pub prescription: Prescription,
    /// Present when the assessment is saved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub athlete: Option<UserId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub visit: Option<u32>,
    /// What came from a language model, if one was asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<ModelReport>,
    /// A whole HTML page.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handout: Option<String>,
    /// A FHIR R4 bundle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fhir: Option<Value>,
}

/// Which documents to make.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Documents {
    pub handout: Option<Language>,
    pub fhir: bool,
}

impl KneeResult {
    pub(super) fn new(
        prescription: Prescription,
        assessment: &Assessment,
        patient: &Intake,
        saved: Option<(&Athlete, &Visit)>,
        documents: Documents,
    ) -> Self {
        let (athlete, visit) = saved.unzip();
        let case = Case {
            prescription: &prescription,
            answers: assessment.answers(),
            day: assessment.day(),
            id: patient.id.as_ref().or(athlete.map(|athlete| &athlete.id)),
            name: patient.name.as_deref().or_else(|| athlete?.client.name.as_deref()),
            date_of_birth: patient.demographics.date_of_birth,
            is_signed_off: visit.is_some_and(|visit| visit.signed_off.is_some()),
        };
        Self {
            handout: documents.handout.map(|language| handout::html(&case, language)),
            fhir: documents.fhir.then(|| fhir::bundle(&case)),
            athlete: athlete.map(|athlete| athlete.id.clone()),
            visit: visit.map(|visit| visit.number),
            model: None,
            prescription,
        }
    }

    pub(super) fn of_visit(athlete: &Athlete, visit: &Visit, documents: Documents) -> Result<Self> {
        let assessment = visit.assessment()?;
        let prescription = verify(&assessment, &visit.proposal)?;
        Ok(Self::new(prescription, &assessment, &visit.patient, Some((athlete, visit)), documents))
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::listing(ErrorKind::CheckFailed, spotter_core::fault::Fault::from(refusal).into())
    }
}
