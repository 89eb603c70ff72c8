//! Scoring a knee, and making a patient's care plan from the rules' draft or from somebody's own four.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::care::{Case, Draft, Protocol, Refusal, Visit, verify};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_core::rehab::{Intake, Language, Norms, Proposal, Scores};
use spotter_core::text;
use spotter_core::warning::Warning;

use super::KneeResult;
use super::access::NOT_COACHES;
use super::chart::Chart;
use super::patient_file::PatientFile;
use super::result::{About, Documents};
use crate::athletes::check_hold;
use crate::model::{ModelChoice, ModelReport, Panel};
use crate::{Context, Error, Operation, Result, Role};

/// Scores a knee questionnaire and a sit-to-stand test. Nothing is saved.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScoreKnee {
    pub patient: Intake,
    /// The sit-to-stand norms. Hong Kong's unless given.
    #[serde(default)]
    pub norms: Norms,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct KneeScores {
    #[serde(flatten)]
    pub scores: Scores,
    pub warnings: Vec<Warning>,
}

impl Operation for ScoreKnee {
    type Reply = KneeScores;
    const ROLES: &'static [Role] = NOT_COACHES;

    async fn perform(self, context: &Context) -> Result<KneeScores> {
        let clinic = context.clinic().await?;
        let patient = clinic.settled(self.patient)?;
        let case = clinic.case(&patient, self.norms)?;
        let scores =
            case.knee().ok_or_else(|| no_stages(patient.protocol.as_deref()))?.scores().clone();
        Ok(KneeScores { scores, warnings: case.warnings().to_vec() })
    }
}

/// Drafts and reviews a care plan by the patient's protocol. The knee's has four exercises. A red
/// flag stops it.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PrescribeKnee {
    pub patient: Intake,
    /// The sit-to-stand norms. Hong Kong's unless given.
    #[serde(default)]
    pub norms: Norms,
    /// Saves the visit for this athlete. Its restrictions then hold in all planning.
    pub athlete: Option<UserId>,
    /// Adds `athlete`, who is not on record.
    #[serde(default)]
    pub new: bool,
    /// Also make the handout, in this language.
    pub handout: Option<Language>,
    /// Also make a FHIR R4 bundle.
    #[serde(default)]
    pub fhir: bool,
    /// Whether language models recommend and review. If absent, they do if one is set.
    pub model: Option<ModelChoice>,
    /// The language model that reviews, if it isn't `model`.
    pub review_model: Option<ModelChoice>,
}

impl Operation for PrescribeKnee {
    type Reply = KneeResult;
    const ROLES: &'static [Role] = NOT_COACHES;

    async fn perform(self, context: &Context) -> Result<KneeResult> {
        let panel = Panel::chosen(&context.models, self.model.as_ref(), self.review_model.as_ref());
        self.make(context, panel, None).await
    }
}

impl PrescribeKnee {
    /// From the `picks` that somebody gave, or else from the rules' own draft.
    async fn make(
        mut self,
        context: &Context,
        panel: Result<Panel>,
        picks: Option<&[String]>,
    ) -> Result<KneeResult> {
        let clinic = context.clinic().await?;
        self.patient = clinic.settled(self.patient)?;
        if !self.patient.considered.is_empty() {
            context.check_in_person("set a red flag aside")?;
        }
        let protocol = clinic.protocol(self.patient.protocol.as_deref())?;
        let stop =
            protocol.check_red_flags(&self.patient, &protocol.noted_flags(&self.patient)).err();
        let documents = Documents { handout: self.handout, fhir: self.fhir, link: None };
        let given = || -> Result<Option<Draft>> {
            let Some(picks) = picks else { return Ok(None) };
            check_has_stages(protocol)?;
            Ok(Some(Proposal::exactly(picks).map_err(|faults| faults.at("exercises"))?.into()))
        };
        let (mut result, model) = match &self.athlete {
            None => {
                let unsaved = self.check_unsaved(context, stop).await?;
                let case = clinic.case(&self.patient, self.norms)?;
                let mut draft = given()?.unwrap_or_else(|| case.first_draft());
                let model = consult(context, panel?, &case, &mut draft).await?;
                let (plan, about) =
                    (verify(&case, &draft)?.into(), About::unsigned(&self.patient, case.day()));
                let mut result = KneeResult::new(context, &clinic, plan, about, documents).await?;
                result.prescription.warnings.extend(unsaved);
                (result, model)
            }
            Some(id) => {
                let chart = self.chart_of(context, id, stop).await?;
                let visit = chart.new_visit(context, &self.patient, self.norms)?;
                // The visit takes its own day as today, so this is where a future one is caught.
                clinic.case(&self.patient, self.norms)?;
                let case = chart.case(&visit, visit.may_lift)?;
                let mut draft = given()?.unwrap_or_else(|| chart.draft_for(&visit, &case));
                // A return visit starts from the plan before, and not from a model's picks.
                let panel = if visit.is_return { panel?.reviewing_only() } else { panel? };
                let model = consult(context, panel, &case, &mut draft).await?;
                let mut file = PatientFile::open(context, &chart.athlete).await?;
                let visit = Visit { draft, ..file.new_visit(context, &self.patient, self.norms)? };
                file.add_stated_limits(&visit)?;
                (file.prescribe(visit, documents).await?, model)
            }
        };
        result.prescription.warnings.extend(model.iter().flat_map(ModelReport::warnings));
        Ok(KneeResult { model, ..result })
    }

    /// Who it is comes first, and then a red flag: nobody finishes a questionnaire after one.
    async fn chart_of(
        &self,
        context: &Context,
        id: &UserId,
        stop: Option<Refusal>,
    ) -> Result<Chart> {
        let athlete = context.athlete_for(id, self.new, &self.patient).await;
        let athlete = athlete.map_err(|error| match stop {
            None => error,
            Some(_) => {
                adding(error, "; the patient has a red flag, and nobody is on hold for it yet")
            }
        })?;
        let Some(refusal @ Refusal::RedFlags { flags, is_noted, is_same_day }) = &stop else {
            check_hold(&athlete)?;
            return context.chart(athlete).await;
        };
        let file = PatientFile::open(context, &athlete).await?;
        let visit = file.new_visit(context, &self.patient, self.norms)?;
        let (id, number) = (&athlete.id, visit.number);
        let hold = if *is_same_day { format!(", and {id} is on hold") } else { String::new() };
        let mut advice = format!(" It is saved as visit {number}{hold}.");
        let screen = format!("`spotter rehab screen --athlete {id} --visit {number} --red-flags");
        if *is_noted {
            advice += &format!(
                " If they have no red flag today, a clinician says so with {screen} none`, or in the app."
            );
        } else if !is_same_day {
            let all = flags.with(&self.patient.considered).to_string().replace(' ', "");
            advice += &format!(" To go on, use the app or {screen} {all} --considered {all}`.");
        }
        file.stop(visit).await?;
        Err(adding(refusal.clone().into(), &advice))
    }

    /// With no `athlete`, a patient who is on record must not seem to have been dealt with.
    async fn check_unsaved(
        &self,
        context: &Context,
        stop: Option<Refusal>,
    ) -> Result<Option<Warning>> {
        let named = context.athletes_named_by(&self.patient, stop.is_some()).await?;
        let flags = named.iter().map(|it| format!("--athlete {0} (\"athlete\": \"{0}\")", it.id));
        let flags = text::list(flags, "or");
        if let Some(refusal) = stop {
            let mut advice = String::new();
            if matches!(refusal, Refusal::RedFlags { is_noted: true, .. }) {
                advice +=
                    " If they have no red flag today, give \"red_flags\": [] (in a sheet, none).";
            }
            if !named.is_empty() {
                advice += &format!(
                    " Nothing was saved, so this puts nobody on hold. To stop their training, \
                     prescribe again for this patient alone with {flags}."
                );
            }
            return Err(adding(refusal.into(), &advice));
        }
        let namesake = "; if this is somebody else, give their own --athlete, with --new if needed";
        named.iter().try_for_each(check_hold).map_err(|error| adding(error, namesake))?;
        Ok((!named.is_empty()).then(|| {
            let message = format!(
                "This patient may be on record. Nothing was saved, and no stored limit applies; \
                 for both, add {flags}."
            );
            Warning::new(Code::NotSaved, message)
        }))
    }
}

/// The models answer before anything is saved, so that no transaction waits for one. They know the
/// knee alone.
async fn consult(
    context: &Context,
    panel: Panel,
    case: &Case<'_>,
    draft: &mut Draft,
) -> Result<Option<ModelReport>> {
    let Some(knee) = case.knee() else { return Ok(None) };
    panel.advise(&context.models, knee, &mut draft.proposal).await
}

pub(super) fn check_has_stages(protocol: &Protocol) -> Result<(), Fault> {
    if protocol.knee_stages { Ok(()) } else { Err(no_stages(Some(&protocol.id))) }
}

pub(crate) fn no_stages(protocol: Option<&str>) -> Fault {
    let message = format!(
        "this is for the knee, and not for {}; prescribe, and then change the plan",
        protocol.unwrap_or_default()
    );
    Fault::new(Code::InvalidValue, message).at("protocol")
}

/// `error` with `advice` after each fault's own words.
fn adding(error: Error, advice: &str) -> Error {
    error.map_faults(|mut fault| {
        fault.message += advice;
        fault
    })
}

/// Reviews four knee exercises that somebody else chose: approves, modifies or replaces each.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReviewKnee {
    pub patient: Intake,
    /// Exactly four of the knee's, by id, number or name.
    pub exercises: Vec<String>,
    /// The sit-to-stand norms. Hong Kong's unless given.
    #[serde(default)]
    pub norms: Norms,
    /// Saves the visit for this athlete. Its restrictions then hold in all planning.
    pub athlete: Option<UserId>,
    /// Adds `athlete`, who is not on record.
    #[serde(default)]
    pub new: bool,
    /// Also make the handout, in this language.
    pub handout: Option<Language>,
    /// Also make a FHIR R4 bundle.
    #[serde(default)]
    pub fhir: bool,
    /// Whether a language model reviews them too. If absent, one does if one is set.
    pub model: Option<ModelChoice>,
}

impl Operation for ReviewKnee {
    type Reply = KneeResult;
    const ROLES: &'static [Role] = NOT_COACHES;

    async fn perform(self, context: &Context) -> Result<KneeResult> {
        let Self { patient, exercises, norms, athlete, new, handout, fhir, model } = self;
        let panel = Panel::chosen(&context.models, None, model.as_ref()).map(Panel::reviewing_only);
        let request =
            PrescribeKnee { patient, norms, athlete, new, handout, fhir, ..Default::default() };
        request.make(context, panel, Some(&exercises)).await
    }
}
