//! Adding and changing athletes.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::athlete::Athlete;
use spotter_core::catalog::Catalog;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::identity::{Claim, Doubt};
use spotter_core::ids::UserId;
use spotter_core::text;
use spotter_core::vocab::Vocabulary;
use spotter_core::warning::Warning;

use super::identify::Candidates;
use super::{AthleteFields, AthleteReply, Clearable};
use crate::{Context, Error, ErrorKind, Operation, Result, Role};

/// Adds an athlete. It is a conflict if the id is taken, or if they may be on record already.
///
/// Giving an id says that they are somebody new, unless `new` is false.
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
        let fields = AthleteFields { version: Some(0), ..self.0 };
        let (claim, id) = (fields.claim(), named_id(&fields)?.ok_or_else(no_id)?);
        let candidates =
            Candidates::read(&mut context.read(), std::slice::from_ref(&claim)).await?;
        let register = candidates.register();
        let is_id_taken = fields.user_id.is_some() && register.by_id(&id).is_some();
        // Saving refuses an id that is taken, and says whose it is.
        if is_id_taken || fields.new.unwrap_or(fields.user_id.is_some()) {
            let id = if fields.user_id.is_some() { id } else { unused_id(context, id).await? };
            let mut reply = save(context, id, fields).await?;
            reply.warnings.extend(register.namesakes(&claim).first().map(|it| namesake(it)));
            return Ok(reply);
        }
        // The name may be somebody's already, and a second record would lack their limits.
        let doubt = match register.find(&claim, Athlete::has_limits) {
            Ok(None) => return save(context, id, fields).await,
            Ok(Some(known)) => Doubt::MayBe(vec![known]),
            Err(doubt) => doubt,
        };
        Err(asking(&doubt, &claim))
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
        let fields = self.0;
        let Some(id) = named_id(&fields)?.filter(|_| context.actor.role != Role::Client) else {
            return UpdateAthlete(fields).perform(context).await;
        };
        if fields.new == Some(true) {
            return AddAthlete(fields).perform(context).await;
        }
        // Whoever sends a version has read the record, and so may give it another name.
        let claim = match fields.version {
            Some(_) if fields.user_id.is_some() => Claim::new(Some(&id), None, false),
            _ => fields.claim(),
        };
        let candidates =
            Candidates::read(&mut context.read(), std::slice::from_ref(&claim)).await?;
        let found =
            candidates.register().find(&claim, |_| true).map_err(|it| asking(&it, &claim))?;
        save(context, found.map_or(id, |known| known.id.clone()), fields).await
    }
}

fn asking(doubt: &Doubt, claim: &Claim) -> Error {
    let mut fault = doubt.question(claim, "add --new, or \"new\": true");
    if matches!(doubt, Doubt::IdTaken(_)) {
        fault.message += ". To rename them, send the `version` of their record";
    }
    Error::listing(ErrorKind::Conflict, fault.into())
}

fn namesake(other: &Athlete) -> Warning {
    let (name, id) = (other.name(), text::quoted(other.id.as_str()));
    let message = format!("Another {name} is on record as {id}. Each has only their own limits.");
    Warning::new(Code::NamesakeOnRecord, message)
}

/// The name, numbered if somebody has it for their id.
async fn unused_id(context: &Context, name: UserId) -> Result<UserId> {
    let stored = context.read().athlete_names().await?;
    let numbered = (2..).map(|number| UserId::new(format!("{name} {number}")));
    let mut ids = std::iter::once(name.clone()).chain(numbered);
    let unused = ids.find(|id| stored.iter().all(|(taken, _)| !taken.is_like(id)));
    Ok(unused.unwrap_or_else(|| name.clone()))
}

fn no_id() -> Fault {
    Fault::new(Code::MissingField, "missing; give an id or a name").at("user_id")
}

fn named_id(fields: &AthleteFields) -> Result<Option<UserId>, Fault> {
    let id = fields.user_id.clone().map(Ok).or_else(|| fields.name.as_deref().map(str::parse));
    id.transpose().map_err(|fault: Fault| fault.at("name"))
}

/// The change is laid over the record as it is inside the transaction, so none is lost.
async fn save(context: &Context, id: UserId, fields: AthleteFields) -> Result<AthleteReply> {
    if !fields.linked_ids.is_empty() || !fields.unlink.is_empty() {
        // An id decides whose limits a roster gets.
        context.check_in_person("link or unlink an id")?;
    }
    let catalog = context.catalog_of(&id).await?;
    if !context.database().exists() {
        // Bad input is no reason to make the file.
        change(context, &fields, &mut Athlete::new(id.clone()), &catalog)?;
    }
    let mut writer = context.write().await?;
    let mut athlete = writer.athlete(&id).await?.unwrap_or_else(|| Athlete::new(id));
    check_version(&athlete, fields.version)?;
    let before = athlete.clone();
    let outlasted = change(context, &fields, &mut athlete, &catalog)?;
    before.check_leave(&athlete, &context.actor)?;
    let old_weights = writer.own_weights(&athlete.id).await?;
    let mut weights = old_weights.clone();
    fields.put(Clearable::Weights, fields.weights.clone(), &mut weights);
    if athlete != before || athlete.version == 0 || weights != old_weights {
        writer.save_athlete(&mut athlete).await?;
    }
    if weights != old_weights {
        writer.save_own_weights(&athlete.id, weights.as_ref()).await?;
    }
    writer.commit().await?;
    let kept = limits_kept(&fields, &before, &athlete).filter(|_| context.actor.is_assistant);
    let surprises = athlete.limits.surprises_since(&before.limits, context.today());
    let mut reply =
        AthleteReply { weights, ..AthleteReply::new(athlete, context.today(), &catalog) };
    let about_limits = outlasted.into_iter().chain(kept).chain(surprises);
    reply.warnings.extend(about_limits.map(|it| it.about(&before.id)));
    Ok(reply)
}

/// It gives a warning for each limit that was left out, as a stored one outlasts it.
fn change(
    context: &Context,
    fields: &AthleteFields,
    athlete: &mut Athlete,
    catalog: &Catalog,
) -> Result<Vec<Warning>> {
    let (mut faults, author, limits) = (Faults::default(), context.author(), &mut athlete.limits);
    if !fields.lift.is_empty() {
        let in_person = context.check_in_person("lift a limit")?;
        let lifted = limits.lift(&fields.lift, in_person, &author, catalog);
        faults.keep(lifted.map_err(|faults| faults.at("lift")));
    }
    let outlasted = faults.keep(limits.add(fields.stated_limits(), &author, catalog));
    faults.keep(fields.apply(athlete, catalog));
    faults.keep(athlete.personal.check(context.today()));
    Ok(faults.or(outlasted.unwrap_or_default())?)
}

/// An assistant that leaves a limit out of its list may believe that it has lifted it.
fn limits_kept(fields: &AthleteFields, before: &Athlete, after: &Athlete) -> Option<Warning> {
    let undated = before.limits.undated();
    let joints = undated.avoid_joints - fields.avoid_joints;
    let demands = undated.avoid_demands - fields.avoid_demands;
    let kept = joints.iter().map(Vocabulary::label).chain(demands.iter().map(Vocabulary::label));
    let kept = text::list(kept, "and");
    let gave_limits = !fields.avoid_joints.is_empty() || !fields.avoid_demands.is_empty();
    let (name, id) = (after.name(), &after.id);
    let message = format!(
        "{name} still avoids {kept}. A person lifts a limit, on the athlete's Limits page or \
         with `spotter athletes update {id} --lift-joints` or `--lift-demands`."
    );
    (!kept.is_empty() && (gave_limits || before == after))
        .then(|| Warning::new(Code::LimitKept, message))
}

fn check_version(athlete: &Athlete, read_at: Option<u32>) -> Result<()> {
    let id = text::quoted(athlete.id.as_str());
    let (code, message) = match read_at.filter(|&version| version != athlete.version) {
        None => return Ok(()),
        Some(0) => {
            (Code::AthleteExists, format!("athlete {id} exists already; update them instead"))
        }
        Some(_) => {
            (Code::Conflict, format!("athlete {id} has changed since it was read; read it again"))
        }
    };
    Err(Error::new(ErrorKind::Conflict, code, message))
}
