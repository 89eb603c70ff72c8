//! Answering a saved visit's red flags, and clearing the hold that one puts on an athlete.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::care::Visit;
use spotter_core::code::Code;
use spotter_core::ids::UserId;
use spotter_core::rehab::{Flags, Intake};

use super::access::CLINICIANS;
use super::patient_file::PatientFile;
use super::result::Documents;
use super::{KneeResult, VisitList};
use crate::{Context, Error, ErrorKind, Operation, Result, Role};

/// Answers a saved visit's red flags. With none, or all considered, it can be signed.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScreenVisit {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// The visit's number. The latest unless given.
    pub visit: Option<u32>,
    /// Empty if the patient has none. A same-day one puts them on hold.
    pub red_flags: Flags,
    /// Those of them that the clinician has weighed, and that need not stop the plan.
    #[serde(default)]
    pub considered: Flags,
}

impl Operation for ScreenVisit {
    type Reply = KneeResult;
    const ROLES: &'static [Role] = CLINICIANS;

    async fn perform(self, context: &Context) -> Result<KneeResult> {
        context.clinicians_signature()?;
        let mut file = PatientFile::of_patient(context, self.athlete.as_ref()).await?;
        let before = file.open_visit(self.visit)?.clone();
        let protocol = file.protocol(&before)?;
        let answered = Intake {
            protocol: before.patient.protocol.clone(),
            red_flags: Some(self.red_flags),
            considered: self.considered,
            ..Intake::default()
        };
        let answered = protocol.settled(answered)?;
        let mut visit = Visit { noted_flags: Flags::default(), ..before.amendment() };
        (visit.patient.red_flags, visit.patient.considered) =
            (answered.red_flags.clone(), answered.considered.clone());
        let recorded = before.patient.red_flags.clone().unwrap_or_default();
        let dropped = recorded.without(&answered.red_flags.clone().unwrap_or_default());
        if let Err(refusal) = file.check_red_flags(&visit) {
            // What was answered or signed stays as it was, and the flag is a visit of its own.
            let is_open = before.records.is_empty()
                && (before.is_draft() || before.has_red_flags() && dropped.is_empty());
            if !is_open || before.red_flag_cleared.is_some() {
                visit = file.new_visit(context, &answered, before.norms)?;
            }
            file.stop(visit).await?;
            return Err(refusal);
        }
        if !dropped.is_empty() {
            let advice = match dropped.iter().any(|flag| protocol.is_same_day(flag)) {
                true => format!(
                    "once a doctor has seen them, clear it with `spotter rehab clear --athlete {}`",
                    file.athlete.id
                ),
                false => "list it again, and under `considered` too".to_owned(),
            };
            let message = format!("this visit recorded a red flag ({dropped}); {advice}");
            return Err(Error::new(ErrorKind::Conflict, Code::AlreadyScreened, message));
        }
        if before.signed().is_some() && before.patient == visit.patient {
            // This answer is the one that was signed, so there is nothing to amend.
            file.check_hold()?;
            let reading = context.reading(file.close());
            return reading.result(context, &reading.show(&before), Documents::default()).await;
        }
        if before.has_red_flags() {
            // Only its notes stopped it, or a flag that the clinician has now set aside.
            file.release(&before).await?;
            visit.red_flag_cleared = None;
            if visit.draft.proposal.picks.is_empty() {
                visit.draft = file.draft_for(&visit, &file.case(&visit, visit.may_lift)?);
            }
        }
        let newly = visit.patient.considered.without(&before.patient.considered);
        file.audit(Vec::from_iter(
            (!newly.is_empty()).then(|| format!("considered a red flag in visit {}", visit.number)),
        ))
        .await?;
        file.prescribe(visit, Documents::default()).await
    }
}

/// Lifts the hold that a red flag put on an athlete, and lets their plans go on. Their restrictions stay.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ClearRedFlag {
    pub athlete: UserId,
}

impl Operation for ClearRedFlag {
    type Reply = VisitList;
    const ROLES: &'static [Role] = CLINICIANS;

    async fn perform(self, context: &Context) -> Result<VisitList> {
        let signature = context.clinicians_signature()?;
        let mut file = PatientFile::of_patient(context, Some(&self.athlete)).await?;
        let open =
            file.visits.iter().filter(|it| it.has_red_flags() && it.red_flag_cleared.is_none());
        let cleared =
            open.map(|it| Visit { red_flag_cleared: Some(signature.clone()), ..it.clone() });
        let cleared: Vec<Visit> = cleared.collect();
        if !file.athlete.is_on_hold() && cleared.is_empty() {
            let message = format!("{} has no red flag to clear", file.athlete.name());
            return Err(Error::new(ErrorKind::Conflict, Code::NoHold, message));
        }
        file.clear_hold(None)?;
        Ok(context.reading(file.commit(cleared).await?).list())
    }
}
