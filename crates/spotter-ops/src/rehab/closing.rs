//! Correcting a visit's answers, voiding it, and ending its plan. Each takes a reason.

use std::sync::Arc;

use jiff::ToSpan;
use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::caps::Cap;
use spotter_core::care::{Closing, Draft, Visit};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_core::limit::Prescribing;
use spotter_core::rehab::{Intake, Norms};

use super::access::CLINICIANS;
use super::patient_file::PatientFile;
use super::result::Documents;
use super::{KneeResult, VisitList};
use crate::{Context, Error, ErrorKind, Operation, Result, Role};

const REASON: Cap = Cap::new(500, "characters in a reason");
const AMENDMENTS: Cap = Cap::new(100, "amendments of one visit");

impl Context {
    fn closing(&self, reason: &str) -> Result<Closing> {
        let (signature, reason) = (self.clinicians_signature()?, reason.trim());
        REASON.check(reason.chars().count()).map_err(|fault| fault.at("reason"))?;
        if reason.is_empty() {
            return Err(Fault::new(Code::MissingField, "missing; say why").at("reason").into());
        }
        Ok(Closing { reason: reason.to_owned(), signature })
    }
}

/// Replaces a visit's answers, and drafts its plan again. The clinician's changes are reviewed anew.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AmendVisit {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// The visit's number. The latest unless given.
    pub visit: Option<u32>,
    /// The whole of it, as it should have been.
    pub patient: Intake,
    /// The visit's own unless given.
    pub norms: Option<Norms>,
    pub reason: String,
}

impl Operation for AmendVisit {
    type Reply = KneeResult;
    const ROLES: &'static [Role] = CLINICIANS;

    async fn perform(self, context: &Context) -> Result<KneeResult> {
        let closing = context.closing(&self.reason)?;
        let athlete = context.patient(self.athlete.as_ref()).await?;
        context.athlete_for(&athlete.id, false, &self.patient).await?;
        let mut file = PatientFile::open(context, &athlete).await?;
        let before = file.open_visit(self.visit)?.clone();
        AMENDMENTS.check(before.amendments.len() + 1)?;
        let protocol = self.patient.protocol.clone().or(before.patient.protocol.clone());
        let assessed_on = self.patient.assessed_on.or(Some(before.day));
        let patient = file.clinic.settled(Intake { protocol, assessed_on, ..self.patient })?;
        let fresh = file.new_visit(context, &patient, self.norms.unwrap_or(before.norms))?;
        if fresh.protocol() != before.protocol() {
            let message = "an amendment keeps its protocol; void this visit and assess again";
            return Err(Fault::new(Code::InvalidValue, message).at("protocol").into());
        }
        let Visit { day, patient, norms, saved, noted_flags, .. } = fresh;
        let mut visit =
            Visit { day, patient, norms, saved, noted_flags, may_lift: true, ..before.amendment() };
        visit.is_return = file.start_of(&visit).is_some();
        visit.amendments.push(closing);
        file.audit(vec![format!("amended visit {}", visit.number)]).await?;
        if let Err(refusal) = file.check_red_flags(&visit) {
            file.stop(visit).await?;
            return Err(refusal);
        }
        file.release(&before).await?;
        let drafted = file.draft_for(&visit, &file.case(&visit, true)?);
        // Some of a return visit's edits are the rules' own, from the answers that were wrong.
        let old = file
            .case(&before, true)
            .ok()
            .filter(|_| before.draft != Draft::default())
            .map(|case| file.draft_for(&before, &case).edits)
            .unwrap_or_default();
        let edits = before.draft.edits.carried_to(&old, drafted.edits);
        visit.draft = Draft { edits, proposal: drafted.proposal };
        file.add_stated_limits(&visit)?;
        file.prescribe(visit, Documents::default()).await
    }
}

/// Marks a visit as saved in error. It can still be read, and its plan and limits no longer count.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct VoidVisit {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// The visit's number.
    pub visit: u32,
    pub reason: String,
}

impl Operation for VoidVisit {
    type Reply = VisitList;
    const ROLES: &'static [Role] = CLINICIANS;

    async fn perform(self, context: &Context) -> Result<VisitList> {
        let closing = context.closing(&self.reason)?;
        let mut file = PatientFile::of_patient(context, self.athlete.as_ref()).await?;
        let before = file.find(Some(self.visit))?.clone();
        if before.voided.is_some() {
            return Ok(context.reading(file.close()).list());
        }
        file.release(&before).await?;
        let visit = Visit { voided: Some(closing), ..before };
        file.chart.visits.retain(|other| other.number != visit.number);
        file.start_limits_again(context, visit.protocol())?;
        file.audit(vec![format!("voided visit {}", visit.number)]).await?;
        Ok(context.reading(file.commit([visit]).await?).list())
    }
}

/// Ends a patient's plan under one protocol, so that it leaves their phone and the clinic's list.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Discharge {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// The number of the visit whose plan they follow. The latest unless given.
    pub visit: Option<u32>,
    pub reason: String,
    /// Also lift the limits that the protocol has set on their training.
    #[serde(default)]
    pub lift_limits: bool,
}

impl Operation for Discharge {
    type Reply = VisitList;
    const ROLES: &'static [Role] = CLINICIANS;

    async fn perform(self, context: &Context) -> Result<VisitList> {
        let closing = context.closing(&self.reason)?;
        let mut file = PatientFile::of_patient(context, self.athlete.as_ref()).await?;
        let before = file.find(self.visit)?.clone();
        if before.voided.is_some() || before.signed().is_none() || !file.is_latest(&before) {
            let message =
                "only a protocol's latest visit can end in a discharge, once it is signed";
            return Err(Error::new(ErrorKind::Conflict, Code::NoCarePlan, message));
        }
        let mut has_lifted = false;
        if self.lift_limits {
            let in_person = Some(context.check_in_person("lift a limit")?);
            let limits = &mut file.chart.athlete.limits;
            limits.prescribe(
                before.protocol(),
                &Prescribing::default(),
                in_person,
                &closing.signature,
            );
            has_lifted = limits.were_lifted(before.protocol(), &closing.signature);
        }
        file.audit(Vec::from_iter(
            before.discharged.is_none().then(|| format!("discharged at visit {}", before.number)),
        ))
        .await?;
        // The discharge on record is the one that lifted the limits, which is how a voiding knows.
        let discharge = match before.discharged.clone() {
            Some(first) if !has_lifted => first,
            Some(first) if first.reason != closing.reason => {
                Closing { reason: format!("{}; {}", first.reason, closing.reason), ..closing }
            }
            _ => closing,
        };
        let visit = Visit { discharged: Some(discharge), ..before };
        Ok(context.reading(file.commit([visit]).await?).list())
    }
}

impl PatientFile<'_> {
    /// Lifts the hold that the flags of `visit` caused, unless another visit's flags are open too.
    ///
    /// A patient may also be on hold for a flag that they reported from home, or that is ticked in
    /// a questionnaire under way. Then the hold stays.
    pub async fn release(&mut self, visit: &Visit) -> Result<()> {
        let since = self.visits.first().map_or(visit.day, |it| it.day).saturating_sub(1.day());
        let id = self.athlete.id.clone();
        let mut reports =
            self.writer.day_reports(std::slice::from_ref(&id), since).await?.take(&id);
        let reports = reports.remove(visit.protocol()).unwrap_or_default();
        if reports.values().any(|report| !report.red_flags.is_empty()) {
            return Ok(());
        }
        let under_way = self.writer.knee_draft(&id).await?;
        let ticked = under_way.and_then(|(patient, _)| patient.red_flags).unwrap_or_default();
        let is_open =
            |it: &Visit| it.has_red_flags() && it.red_flag_cleared.is_none() && it.voided.is_none();
        let mut others = self
            .visits
            .iter()
            .filter(|it| it.number != visit.number && it.protocol() == visit.protocol());
        let protocol = self.protocol(visit)?;
        let held = visit.red_flags().iter().any(|flag| protocol.is_same_day(flag));
        let is_ticked = ticked.iter().any(|flag| protocol.is_same_day(flag));
        if held && !is_ticked && is_open(visit) && !others.any(is_open) {
            self.clear_hold(Some(visit.protocol()))?;
        }
        Ok(())
    }

    /// Makes the protocol's limits those of its last signed plan, and of each unsigned visit since.
    /// Those that a discharge lifted stay lifted.
    fn start_limits_again(&mut self, context: &Context, protocol: &str) -> Result<()> {
        let plans: Vec<Visit> =
            self.visits.iter().filter(|it| it.is_plan_of(protocol)).cloned().collect();
        let signed = plans.iter().rposition(|it| !it.records.is_empty() && it.may_lift);
        let (clinic, in_person) =
            (Arc::clone(&self.clinic), Some(context.check_in_person("void a visit")?));
        let mut all = Prescribing::default();
        let is_lifted = |visit: &Visit| {
            let limits = &self.athlete.limits;
            visit.discharged.as_ref().is_some_and(|it| limits.were_lifted(protocol, &it.signature))
        };
        let after_lifting = plans.iter().rposition(is_lifted).map(|at| at + 1);
        for visit in &plans[signed.max(after_lifting).unwrap_or(0)..] {
            let pending = self.prescription(visit).ok().filter(|_| visit.signed().is_none());
            for plan in
                visit.records.last().map(|it| &it.report).into_iter().chain(pending.as_deref())
            {
                let own = clinic.prescribing(visit, plan);
                all.demands |= own.demands;
                all.rejected.retain(|named| !own.rejected.contains(named));
                all.rejected.extend(own.rejected);
                all.exercises = own.exercises;
            }
        }
        self.chart.athlete.limits.prescribe(protocol, &all, in_person, &context.signature());
        Ok(())
    }
}
