//! A questionnaire that is saved as it is filled in. Only a red flag acts before it is finished.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use spotter_core::caps::Cap;
use spotter_core::care::{KNEE, Visit};
use spotter_core::code::Code;
use spotter_core::ids::UserId;
use spotter_core::rehab::{Activity, Demographics, Intake, Norms, Scale};

use super::access::CLINICIANS;
use super::patient_file::PatientFile;
use super::{KneeResult, PrescribeKnee};
use crate::{Context, Error, ErrorKind, Operation, Result, Role};

const DRAFT_BYTES: Cap = Cap::new(64 * 1024, "bytes in a questionnaire");

#[derive(Debug, Serialize, JsonSchema)]
pub struct KneeDraft {
    pub patient: Intake,
    pub norms: Norms,
    /// False if nothing has been saved since the last visit.
    pub is_started: bool,
}

impl KneeDraft {
    /// Only what seldom changes is carried over: every answer and test must be given afresh.
    fn after(visits: &[Visit], protocol: &str) -> Self {
        let mut patient = Intake { scale: Some(Scale::OneToFive), ..Intake::default() };
        patient.protocol = (protocol != KNEE).then(|| protocol.to_owned());
        let last = visits.iter().rfind(|visit| visit.is_plan_of(visit.protocol()));
        if let Some(Visit { patient: before, .. }) = last {
            let Demographics { age, date_of_birth, .. } = before.demographics;
            let age = age.filter(|_| date_of_birth.is_none());
            patient.demographics = Demographics { age, ..before.demographics.clone() };
            patient.has_heart_or_lung_disease = before.has_heart_or_lung_disease;
        }
        if let Some(Visit { patient: before, .. }) =
            visits.iter().rfind(|it| it.is_plan_of(protocol))
        {
            let unrated = |goal: &Activity| Activity { rating: None, ..goal.clone() };
            (patient.side, patient.goals) =
                (before.side, before.goals.iter().map(unrated).collect());
        }
        Self {
            patient,
            norms: last.map(|visit| visit.norms).unwrap_or_default(),
            is_started: false,
        }
    }
}

/// Reads the questionnaire under way, or a new one with the patient's details filled in.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowKneeDraft {
    pub athlete: UserId,
    /// For a new one. That of their latest visit unless given, or else the knee.
    #[serde(default)]
    pub protocol: Option<String>,
}

impl Operation for ShowKneeDraft {
    type Reply = KneeDraft;
    const ROLES: &'static [Role] = CLINICIANS;

    async fn perform(self, context: &Context) -> Result<KneeDraft> {
        let reading = context.read_visits(Some(&self.athlete)).await?;
        let latest = reading.find(None).ok().map(Visit::protocol);
        let protocol = reading.clinic.protocol(self.protocol.as_deref().or(latest))?;
        Ok(match context.read().knee_draft(&reading.athlete.id).await? {
            Some((patient, norms)) => KneeDraft { patient, norms, is_started: true },
            None => KneeDraft::after(&reading.visits, &protocol.id),
        })
    }
}

/// Keeps a questionnaire as far as it has got, in place of the one kept before. A same-day red flag
/// puts the athlete on hold at once.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SaveKneeDraft {
    pub athlete: UserId,
    pub patient: Intake,
    /// The sit-to-stand norms. Hong Kong's unless given.
    #[serde(default)]
    pub norms: Norms,
    /// What these answers were merged with. The save is refused if another has come since.
    #[serde(skip)]
    pub merged_with: Option<KneeDraft>,
}

impl Operation for SaveKneeDraft {
    type Reply = KneeDraft;
    const ROLES: &'static [Role] = CLINICIANS;

    async fn perform(self, context: &Context) -> Result<KneeDraft> {
        let Self { athlete, patient, norms, merged_with } = self;
        let clinic = context.clinic().await?;
        let patient = clinic
            .settled(patient)
            .and_then(Intake::on_one_to_five)
            .map_err(|faults| faults.at("patient"))?;
        DRAFT_BYTES.check(serde_json::to_vec(&patient).map_or(usize::MAX, |bytes| bytes.len()))?;
        let mut file = PatientFile::open(context, &context.athlete(Some(&athlete)).await?).await?;
        if let Some(read) = merged_with {
            let stored = file.writer.knee_draft(&file.chart.athlete.id).await?;
            if json!(stored) != json!(read.is_started.then_some((read.patient, read.norms))) {
                let message = "another device has just saved this questionnaire; try again";
                return Err(Error::new(ErrorKind::Conflict, Code::Conflict, message));
            }
        }
        file.writer.save_knee_draft(&file.chart.athlete.id, &patient, norms).await?;
        let protocol = clinic.protocol(patient.protocol.as_deref())?;
        if patient
            .red_flags
            .iter()
            .flat_map(|flags| flags.iter())
            .any(|id| protocol.is_same_day(id))
        {
            file.chart.athlete.limits.put_on_hold(
                &protocol.id,
                context.today(),
                &context.signature(),
            );
            file.commit([]).await?;
        } else {
            file.writer.commit().await?;
        }
        Ok(KneeDraft { patient, norms, is_started: true })
    }
}

/// Throws away the questionnaire under way, if there is one.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DiscardKneeDraft {
    pub athlete: UserId,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Discarded {
    pub athlete: UserId,
}

impl Operation for DiscardKneeDraft {
    type Reply = Discarded;
    const ROLES: &'static [Role] = CLINICIANS;

    async fn perform(self, context: &Context) -> Result<Discarded> {
        let athlete = context.athlete(Some(&self.athlete)).await?.id;
        let mut writer = context.write().await?;
        writer.remove_knee_draft(&athlete).await?;
        writer.commit().await?;
        Ok(Discarded { athlete })
    }
}

/// Makes a visit of the questionnaire under way, and prescribes. A red flag is saved, and stops it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FinishKneeDraft {
    pub athlete: UserId,
}

impl Operation for FinishKneeDraft {
    type Reply = KneeResult;
    const ROLES: &'static [Role] = CLINICIANS;

    async fn perform(self, context: &Context) -> Result<KneeResult> {
        let athlete = context.patient(Some(&self.athlete)).await?.id;
        let (patient, norms) = context.read().knee_draft(&athlete).await?.ok_or_else(|| {
            Error::new(ErrorKind::NotFound, Code::NoDraft, "no questionnaire is under way")
        })?;
        let prescribe =
            PrescribeKnee { patient, norms, athlete: Some(athlete.clone()), ..Default::default() };
        let outcome = prescribe.perform(context).await;
        let is_saved = outcome.as_ref().err().is_none_or(|error| error.code == Code::RedFlag);
        if is_saved {
            DiscardKneeDraft { athlete }.perform(context).await?;
        }
        outcome
    }
}
