//! Adding one exercise, or labelling one that the business has.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::catalog::{Catalog, Entry};
use spotter_core::fault::Fault;
use spotter_core::ids::{self, ExerciseId};
use spotter_core::limits::Limit;
use spotter_core::select::settle;
use spotter_core::text;

use super::{Edit, ExerciseDetails, merged};
use crate::{Context, Error, ErrorKind, Operation, Result, Role};

const ALIASES: Limit = Limit::new(100, "aliases");
const CUE_LENGTH: Limit = Limit::new(2_000, "characters in a cue");

/// Adds an exercise, with an id made from its name.
///
/// If the business has one of its own with that id or name, the labels given replace its labels.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct AddExercise(pub Entry);

impl Operation for AddExercise {
    type Reply = ExerciseDetails;
    const ROLES: &'static [Role] = Role::STAFF;
    const IS_HEAVY: bool = true;

    async fn perform(self, context: &Context) -> Result<ExerciseDetails> {
        let mut entry = self.0;
        check_text(&entry)?;
        if entry.confirmed == Some(true) {
            context.check_in_person("confirm an exercise's labels")?;
        }
        let mut edit = Edit::begin(context).await?;
        let target = entry.map_to.take().map(|to| settle(&edit.before, to.as_str())).transpose();
        let target = target.map_err(|fault| fault.at("map_to"))?;
        let target = target.map(|ix| edit.before[ix].id.clone());
        let entry = match existing(&entry, &edit)? {
            Some(stored) => {
                context.check_in_person(&format!("change {}, which exists", stored.id()))?;
                let is_renamed = entry.id == stored.id && entry.name != stored.id().as_str();
                let name = if is_renamed { entry.name.clone() } else { stored.name.clone() };
                merged(Entry { id: stored.id.clone(), name, ..entry }, stored)?
            }
            None => Entry { id: Some(new_id(&entry, &edit.before)?), ..entry },
        };
        let id = entry.id();
        edit.writer.save_exercises(&[entry]).await?;
        if target.is_some() {
            edit.writer.set_mapping(&id, target.as_ref()).await?;
        }
        ExerciseDetails::named(&edit.commit().await?, id.as_str())
    }
}

/// Names are looked up by their letters and digits, so one without any could never be found.
pub(super) fn checked_name(name: &str) -> Result<&str, Fault> {
    let name = ids::checked(name)?;
    if !name.contains(char::is_alphanumeric) {
        let message = format!("{} has no letter or digit", text::quoted(name));
        return Err(Fault::new("invalid_value", message));
    }
    Ok(name)
}

/// The free text that the catalogue itself doesn't check.
pub(super) fn check_text(entry: &Entry) -> Result<(), Fault> {
    checked_name(&entry.name).map_err(|fault| fault.at("name"))?;
    ALIASES.check(entry.aliases.len()).map_err(|fault| fault.at("aliases"))?;
    for name in entry.aliases.iter().chain(&entry.name_zh) {
        checked_name(name).map_err(|fault| fault.at("aliases"))?;
    }
    let cue = entry.cue.as_deref().unwrap_or_default();
    CUE_LENGTH.check(cue.chars().count()).map_err(|fault| fault.at("cue"))
}

/// The business's own exercise that `entry` is about. A built-in one can't be changed.
fn existing<'a>(entry: &Entry, edit: &'a Edit<'_>) -> Result<Option<&'a Entry>> {
    let catalog = &edit.before;
    let by_id = catalog.by_id(entry.id.as_ref().map_or(&entry.name, |id| id.as_str()));
    let found = by_id.as_ref().map_or_else(|| catalog.named(&entry.name), std::slice::from_ref);
    let Some(first) = found.first().map(|&ix| &catalog[ix]) else { return Ok(None) };
    let is_own = |own: &&Entry| {
        let is_found = found.iter().any(|&ix| own.id.as_ref() == Some(&catalog[ix].id));
        is_found && edit.base.by_id(own.id().as_str()).is_none()
    };
    edit.own.iter().find(is_own).map(Some).ok_or_else(|| {
        let (name, id) = (text::quoted(&entry.name), &first.id);
        let message =
            format!("{name} is in the catalogue already, as {id}; give yours another name");
        Error::new(ErrorKind::Conflict, "exercise_exists", message)
    })
}

fn new_id(entry: &Entry, catalog: &Catalog) -> Result<ExerciseId> {
    let id = match &entry.id {
        Some(id) if id.origin() == Some("CUSTOM") => id.clone(),
        Some(_) => {
            let message = "an exercise of your own has an id that starts CUSTOM:, or leave it out";
            return Err(Fault::new("invalid_value", message).at("id").into());
        }
        None => ExerciseId::custom(&entry.name),
    };
    match catalog.get(id.as_str()) {
        Some(other) => {
            let message = format!("the id {id} is taken by {}", text::quoted(&other.name));
            Err(Error::new(ErrorKind::Conflict, "exercise_exists", message))
        }
        None => Ok(id),
    }
}
