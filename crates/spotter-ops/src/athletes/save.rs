//! Adding and changing athletes.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::athlete::Athlete;
use spotter_core::fault::{Fault, Warning};
use spotter_core::ids::UserId;
use spotter_core::text;
use spotter_core::vocab::Vocabulary;

use super::{AthleteFields, AthleteReply, Lift};
use crate::{Context, Error, ErrorKind, Operation, Result, Role};

/// Adds an athlete. It is a conflict if the id is taken.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct AddAthlete(pub AthleteFields);

/// Changes an athlete. The id may be left out when there is only one.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct UpdateAthlete(pub AthleteFields);

/// Changes an athlete, or adds them if they are new.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct SaveAthlete(pub AthleteFields);

impl Operation for AddAthlete {
    type Reply = AthleteReply;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<AthleteReply> {
        let missing = || Fault::new("missing_field", "missing; give an id or a name").at("user_id");
        let id = named_id(&self.0)?.ok_or_else(missing)?;
        save(context, id, AthleteFields { version: Some(0), ..self.0 }).await
    }
}

impl Operation for UpdateAthlete {
    type Reply = AthleteReply;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<AthleteReply> {
        let id = context.athlete(self.0.user_id.as_ref()).await?.id;
        save(context, id, self.0).await
    }
}

impl Operation for SaveAthlete {
    type Reply = AthleteReply;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<AthleteReply> {
        match named_id(&self.0)?.filter(|_| context.actor.role != Role::Client) {
            Some(id) if self.0.user_id.is_some() => save(context, id, self.0).await,
            Some(name) => save(context, context.id_for_name(name).await?, self.0).await,
            None => UpdateAthlete(self.0).perform(context).await,
        }
    }
}

fn named_id(fields: &AthleteFields) -> Result<Option<UserId>, Fault> {
    let id = fields.user_id.clone().map(Ok).or_else(|| fields.name.as_deref().map(str::parse));
    id.transpose().map_err(|fault: Fault| fault.at("name"))
}

/// The change is laid over the record as it is inside the transaction, so none is lost.
async fn save(context: &Context, id: UserId, fields: AthleteFields) -> Result<AthleteReply> {
    if fields.lift != Lift::default() {
        context.check_in_person("lift a limit")?;
    }
    let catalog = context.catalog().await?;
    if !context.database().exists() {
        // Bad input is no reason to make the file.
        fields.apply(&mut Athlete::new(id.clone()), &catalog)?;
    }
    let mut writer = context.write().await?;
    let mut athlete = writer.athlete(&id).await?.unwrap_or_else(|| Athlete::new(id));
    check_version(&athlete, fields.version)?;
    let before = athlete.clone();
    fields.apply(&mut athlete, &catalog)?;
    if athlete != before || athlete.version == 0 {
        writer.save_athlete(&mut athlete).await?;
    }
    writer.commit().await?;
    let kept = limits_kept(&fields, &before, &athlete).filter(|_| context.actor.is_assistant);
    let mut reply = AthleteReply::new(athlete);
    reply.warnings.extend(kept);
    Ok(reply)
}

/// An assistant that leaves a limit out of its list may believe that it has lifted it.
fn limits_kept(fields: &AthleteFields, before: &Athlete, after: &Athlete) -> Option<Warning> {
    let joints = before.client.avoid_joints - fields.avoid_joints;
    let demands = before.client.avoid_demands - fields.avoid_demands;
    let kept = joints.iter().map(Vocabulary::label).chain(demands.iter().map(Vocabulary::label));
    let kept = text::list(kept, "and");
    let gave_limits = !fields.avoid_joints.is_empty() || !fields.avoid_demands.is_empty();
    let (name, id) = (after.name(), &after.id);
    let message = format!(
        "{name} still avoids {kept}. A person lifts a limit, on the athlete's Limits page or \
         with `spotter athletes update {id} --lift-joints` or `--lift-demands`."
    );
    (!kept.is_empty() && (gave_limits || before == after))
        .then(|| Warning::new("limit_kept", message).about(id))
}

fn check_version(athlete: &Athlete, read_at: Option<u32>) -> Result<()> {
    let id = text::quoted(athlete.id.as_str());
    let (code, message) = match read_at.filter(|&version| version != athlete.version) {
        None => return Ok(()),
        Some(0) => ("athlete_exists", format!("athlete {id} exists already; update them instead")),
        Some(_) => {
            ("conflict", format!("athlete {id} has changed since it was read; read it again"))
        }
    };
    Err(Error::new(ErrorKind::Conflict, code, message))
}
