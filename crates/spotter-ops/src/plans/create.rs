//! Storing workouts and programmes: all or none, once for each key, with refused drafts kept.

use std::collections::BTreeMap;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::ids::{self, UserId};
use spotter_core::programme::{Description, Workout};
use spotter_core::text;
use spotter_core::warning::Warning;
use spotter_store::{PlanDraft, random_id};

use super::amend::Amendment;
use super::diary::{Diary, not_found};
use super::proposal::Proposal;
use super::{ProgrammeSummary, corrections};

use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

/// Stores one workout or many, all or none. Exercises are ids, never names.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateWorkouts {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    #[schemars(length(min = 1))]
    pub workouts: Vec<Workout>,
    /// A repeat of a call with the same key stores nothing twice.
    pub idempotency_key: Option<String>,
}

/// Stores a programme. Its weeks are made when they are read, from the latest logs and limits.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateProgramme {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    pub programme: Description,
    /// A repeat of a call with the same key stores nothing twice.
    pub idempotency_key: Option<String>,
}

/// Completes refused workouts or a refused programme by sending only what was wrong.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CorrectDraft {
    pub draft_id: String,
    /// From a wrong exercise id, or a fault's place, to the right value. "remove" takes it out.
    #[serde(default)]
    pub corrections: BTreeMap<String, Value>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Created {
    pub athlete: UserId,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub workouts: Vec<WorkoutStub>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub programme: Option<ProgrammeSummary>,
    /// An earlier call with this key stored it, and this one stored nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub replayed: bool,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct WorkoutStub {
    pub id: String,
    pub date: Date,
}

impl Operation for CreateWorkouts {
    type Reply = Created;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<Created> {
        let athlete = context.athlete(self.athlete.as_ref()).await?.id;
        submit(context, athlete, Proposal::Workouts(self.workouts), self.idempotency_key).await
    }
}

impl Operation for CreateProgramme {
    type Reply = Created;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<Created> {
        let athlete = context.athlete(self.athlete.as_ref()).await?.id;
        let proposal = Proposal::Programme(Box::new(self.programme));
        submit(context, athlete, proposal, self.idempotency_key).await
    }
}

impl Operation for CorrectDraft {
    type Reply = Created;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<Created> {
        let draft = context.read().draft(&self.draft_id).await?;
        let draft = draft.filter(|draft| context.check_reach(&draft.athlete).is_ok());
        let PlanDraft { athlete, key, mut request } =
            draft.ok_or_else(|| not_found(Code::UnknownDraft, "draft", &self.draft_id))?;
        let catalog = context.catalog_of(&athlete).await?;
        let warnings = corrections::apply(&mut request, self.corrections, &catalog)?;
        let mut created = submit(context, athlete, Proposal::decode(&request)?, Some(key)).await?;
        created.warnings.extend(warnings);
        Ok(created)
    }
}

/// The key is looked up and taken in one transaction, so of two racing calls only one stores.
async fn submit(
    context: &Context,
    athlete: UserId,
    proposal: Proposal,
    key: Option<String>,
) -> Result<Created> {
    key.as_deref().map(ids::checked).transpose().map_err(|fault| fault.at("idempotency_key"))?;
    let request = json!(proposal);
    let fingerprint = fingerprint(&request);
    let add = |diary: &Diary| match proposal.clone().verify(diary.trainee()) {
        Ok((verified, doubts)) => {
            let (mut amendment, created) = verified.add_to(diary, doubts)?;
            for enrolment in &mut amendment.programmes {
                enrolment.is_own = context.actor.role == Role::Client;
            }
            Ok((amendment, Ok(created)))
        }
        Err(faults) => Ok((Amendment::default(), Err(faults))),
    };
    let (mut writer, outcome) = context.amend(&athlete, add).await?;
    if let Some(key) = &key
        && let Some((earlier, reply)) = writer.receipt(&athlete, key).await?
    {
        // Nothing is committed.
        return if earlier == fingerprint { Ok(Created::replay(reply)) } else { Err(key_taken()) };
    }
    let created = match outcome {
        Ok(created) => created,
        Err(faults) if faults.0.iter().any(|fault| fault.code == Code::OverLimit) => {
            return Err(faults.into());
        }
        Err(faults) => {
            let id = short_id('d');
            let draft = PlanDraft { athlete, key: key.unwrap_or_else(|| id.clone()), request };
            writer.save_draft(&id, &draft, context.now()).await?;
            writer.commit().await?;
            return Err(refusal(faults, id));
        }
    };
    if let Some(key) = &key {
        writer.save_receipt(&athlete, key, &fingerprint, &created.receipt()).await?;
    }
    writer.commit().await?;
    Ok(created)
}

fn refusal(faults: Faults, draft_id: String) -> Error {
    let is_only_limits = faults.0.iter().all(|fault| fault.code == Code::RestrictedExercise);
    let kind = if is_only_limits { ErrorKind::CheckFailed } else { ErrorKind::BadInput };
    let message = format!(
        "{}, so nothing was stored; draft {draft_id} is kept, and needs only the corrections",
        text::counted(faults.0.len(), "fault")
    );
    Error { message, draft_id: Some(draft_id.into()), ..Error::listing(kind, faults) }
}

pub(super) fn key_taken() -> Error {
    let message = "a different request was already stored under this key or from this draft";
    let fault = Fault::new(Code::IdempotencyConflict, message).at("idempotency_key");
    Error::listing(ErrorKind::Conflict, fault.into())
}

/// Short enough to type, with 50 random bits.
pub(super) fn short_id(kind: char) -> String {
    format!("{kind}{}", &random_id()[..10])
}

pub(super) fn fingerprint(request: &Value) -> String {
    Sha256::digest(request.to_string()).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(super) fn distinct(warnings: impl IntoIterator<Item = Warning>) -> Vec<Warning> {
    let mut distinct = Vec::new();
    for warning in warnings {
        if !distinct.contains(&warning) {
            distinct.push(warning);
        }
    }
    distinct
}
