//! Scoring a patient, and prescribing or reviewing four exercises for them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::fault::Warning;
use spotter_core::ids::UserId;
use spotter_core::rehab::{
    Assessment, Intake, Language, Norms, Proposal, Refusal, Scores, recommend, verify,
};

use super::KneeResult;
use super::access::NOT_COACHES;
use super::record::Record;
use super::result::Documents;
use crate::model::{ModelChoice, ModelReport, Panel};
use crate::{Context, Operation, Result, Role};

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
        let assessment = Assessment::new(&self.patient, self.norms, context.today())?;
        let (scores, warnings) = (assessment.scores().clone(), assessment.warnings().to_vec());
        Ok(KneeScores { scores, warnings })
    }
}

/// Recommends four exercises for knee osteoarthritis and reviews them. A red flag stops it.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PrescribeKnee {
    pub patient: Intake,
    /// The sit-to-stand norms. Hong Kong's unless given.
    #[serde(default)]
    pub norms: Norms,
    /// Saves the visit for this athlete, new or not. Its restrictions then hold in all planning.
    pub athlete: Option<UserId>,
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
        let assessment = self.assess(context).await?;
        let panel =
            Panel::chosen(&context.models, self.model.as_ref(), self.review_model.as_ref())?;
        self.consult(context, &panel, &assessment, recommend(&assessment)).await
    }
}

impl PrescribeKnee {
    /// A red flag comes before all else: nobody finishes a questionnaire after finding one.
    async fn assess(&self, context: &Context) -> Result<Assessment> {
        if let Some(id) = &self.athlete {
            context.check_may_assess()?;
            context.check_reach(id)?;
        }
        if let Err(refusal) = Refusal::check_red_flags(self.patient.red_flags.unwrap_or_default()) {
            if let Some(id) = &self.athlete {
                Record::open(context, id).await?.hold(&self.patient, self.norms).await?;
            }
            return Err(refusal.into());
        }
        Ok(Assessment::new(&self.patient, self.norms, context.today())?)
    }

    /// The models answer before anything is saved, so that no transaction waits for one.
    async fn consult(
        &self,
        context: &Context,
        panel: &Panel,
        assessment: &Assessment,
        mut proposal: Proposal,
    ) -> Result<KneeResult> {
        let model = panel.advise(&context.models, assessment, &mut proposal).await?;
        let mut result = self.finish(context, assessment, proposal).await?;
        model.iter().flat_map(ModelReport::warnings).for_each(|it| result.prescription.warn(it));
        Ok(KneeResult { model, ..result })
    }

    async fn finish(
        &self,
        context: &Context,
        assessment: &Assessment,
        proposal: Proposal,
    ) -> Result<KneeResult> {
        let documents = Documents { handout: self.handout, fhir: self.fhir };
        let Some(id) = &self.athlete else {
            let prescription = verify(assessment, &proposal)?;
            return Ok(KneeResult::new(prescription, assessment, &self.patient, None, documents));
        };
        let record = Record::open(context, id).await?;
        let visit = record.new_visit(&self.patient, self.norms, assessment.day(), proposal)?;
        record.prescribe(visit, documents).await
    }
}

/// Reviews four knee exercises that somebody else chose: approves, modifies or replaces each.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReviewKnee {
    pub patient: Intake,
    /// Exactly four of the 33, by id, number or name.
    pub exercises: Vec<String>,
    /// The sit-to-stand norms. Hong Kong's unless given.
    #[serde(default)]
    pub norms: Norms,
    /// Saves the visit for this athlete, new or not. Its restrictions then hold in all planning.
    pub athlete: Option<UserId>,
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
        let Self { patient, exercises, norms, athlete, handout, fhir, model } = self;
        let panel = Panel::chosen(&context.models, None, model.as_ref())?.reviewing_only();
        let request =
            PrescribeKnee { patient, norms, athlete, handout, fhir, ..Default::default() };
        let assessment = request.assess(context).await?;
        let proposal = Proposal::exactly(&exercises).map_err(|faults| faults.at("exercises"))?;
        request.consult(context, &panel, &assessment, proposal).await
    }
}
