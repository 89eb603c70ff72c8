//! Saved visits: reading them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::assigned::AssignedWorkout;
use spotter_core::care::Dosing;
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::record::Signature;
use spotter_core::rehab::{Intake, Language};

use super::result::Documents;
use super::{KneeResult, VisitList, VisitSummary};
use crate::{Context, Operation, Result, Role};

/// Lists an athlete's saved visits.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListVisits {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
}

impl Operation for ListVisits {
    type Reply = VisitList;
    const ROLES: &'static [Role] = Role::SEE_ASSESSMENTS;

    async fn perform(self, context: &Context) -> Result<VisitList> {
        Ok(context.read_visits(self.athlete.as_ref()).await?.list())
    }
}

/// Reads one saved visit with its plan.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShowVisit {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// The visit's number. The latest unless given.
    pub visit: Option<u32>,
    /// One of its `signed_versions`. The newest version that the reader may see unless given.
    pub version: Option<u32>,
    /// Also make the handout, in this language.
    pub handout: Option<Language>,
    /// Also make a FHIR R4 bundle.
    pub fhir: bool,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct VisitReply {
    #[serde(flatten)]
    pub summary: VisitSummary,
    /// As it was entered.
    pub patient: Intake,
    /// Null if this visit found a red flag, or the athlete is on hold for one. For the patient,
    /// also until a visit that they didn't save themself is signed.
    pub result: Option<KneeResult>,
    /// The exercises of `result` as a day's work, without any that is now ruled out.
    pub assigned: Option<AssignedWorkout>,
    /// Those of its protocol's exercises that are neither hidden nor against the athlete's own limits.
    pub offered: Vec<ExerciseId>,
    /// What has been set in place of the protocol's doses.
    #[serde(skip)]
    pub doses: BTreeMap<ExerciseId, Dosing>,
    /// The clinician's own, among the plan's.
    #[serde(skip)]
    pub own_advice: Option<String>,
    /// Of those who overruled the review, or corrected or closed the visit.
    #[serde(skip)]
    pub names: BTreeMap<UserId, String>,
}

impl VisitReply {
    /// The name of whoever gave `signature`, or else their id.
    pub fn who<'a>(&'a self, signature: &'a Signature) -> &'a str {
        self.names.get(&signature.by).map_or(signature.by.as_str(), String::as_str)
    }
}

impl Operation for ShowVisit {
    type Reply = VisitReply;
    const ROLES: &'static [Role] = Role::SEE_ASSESSMENTS;

    async fn perform(self, context: &Context) -> Result<VisitReply> {
        let reading = context.read_visits(self.athlete.as_ref()).await?;
        let visit = reading.find(self.visit)?;
        let shown = match self.version {
            Some(version) => reading.show_version(visit, version)?,
            None => reading.show(visit),
        };
        let documents = Documents { handout: self.handout, fhir: self.fhir, link: None };
        let is_stopped = shown.report.is_err() || reading.athlete.is_on_hold();
        let report = shown.report.as_deref().ok().filter(|_| !is_stopped);
        let result =
            if is_stopped { None } else { Some(reading.result(context, &shown, documents).await?) };
        let (case, exercises) =
            (reading.case(visit, true).ok(), reading.protocol(visit)?.exercises());
        let work = report.iter().flat_map(|it| &it.final_prescription);
        let overrulings = work.filter_map(|it| it.overruled.as_ref()).map(|it| &it.signature);
        let closings = visit.amendments.iter().chain(&visit.voided).chain(&visit.discharged);
        let closings = closings.map(|it| &it.signature).chain(&visit.red_flag_cleared);
        let signatures: Vec<_> = overrulings.chain(closings).collect();
        let mut names = BTreeMap::new();
        for signature in signatures {
            names.extend(
                context.signer(Some(signature)).await?.map(|it| (signature.by.clone(), it)),
            );
        }
        Ok(VisitReply {
            names,
            assigned: report.map(|it| it.workout(visit.day, &shown.objections.ruled_out)),
            summary: shown.summary(),
            patient: shown.patient().clone(),
            result,
            doses: visit.draft.edits.dosed.clone(),
            own_advice: visit.draft.edits.advice.clone(),
            offered: exercises
                .filter(|id| case.as_ref().is_some_and(|it| it.bar(id).is_none()))
                .cloned()
                .collect(),
        })
    }
}
