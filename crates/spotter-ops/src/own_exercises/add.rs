//! Adding one exercise, or labelling one that the business has.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::caps::Cap;
use spotter_core::catalog::{Catalog, Entry};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::{self, ExerciseId, UserId};
use spotter_core::text;

use super::provisional::{is_open_to_labels, labelled};
use super::{Edit, ExerciseDetails, Whose, merged};
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

const ALIASES: Cap = Cap::new(100, "aliases");
const CUE_LENGTH: Cap = Cap::new(2_000, "characters in a cue");

/// Adds an exercise, with an id made from its name.
///
/// If the business has one of its own with that id or name, the labels given replace its labels.
/// If an athlete's history has, they are for that athlete alone. An assistant may label only one
/// that is unlabelled, and its labels are provisional until staff confirm them.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SaveExercise {
    pub exercise: Entry,
    /// The athlete whose alone the exercise is.
    pub athlete: Option<UserId>,
    /// Makes an exercise from an athlete's history the business's, for everyone to see.
    #[serde(default)]
    pub everyone: bool,
    /// Refuses to change an exercise that the business has.
    #[serde(default)]
    pub new: bool,
    /// The labels to empty. One that `exercise` gives is set instead.
    #[serde(default)]
    pub clear: Vec<ClearableLabel>,
}

/// A label that has no empty value to be given.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub enum ClearableLabel {
    Cue,
    MovementPattern,
    PrimaryMuscle,
    StrengthLevel,
    SkillLevel,
}

impl ClearableLabel {
    pub const ALL: [Self; 5] = [
        Self::Cue,
        Self::MovementPattern,
        Self::PrimaryMuscle,
        Self::StrengthLevel,
        Self::SkillLevel,
    ];

    fn clear(self, entry: &mut Entry) {
        match self {
            Self::Cue => entry.cue = None,
            Self::MovementPattern => entry.movement_pattern = None,
            Self::PrimaryMuscle => entry.primary_muscle = None,
            Self::StrengthLevel => entry.strength_level = None,
            Self::SkillLevel => entry.skill_level = None,
        }
    }
}

/// A [`SaveExercise`] with nothing but the exercise.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct AddExercise(pub Entry);

impl Operation for AddExercise {
    type Reply = ExerciseDetails;
    const ROLES: &'static [Role] = SaveExercise::ROLES;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<ExerciseDetails> {
        SaveExercise { exercise: self.0, ..SaveExercise::default() }.perform(context).await
    }
}

impl Operation for SaveExercise {
    type Reply = ExerciseDetails;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<ExerciseDetails> {
        let mut entry = self.exercise;
        check_text(&entry)?;
        if entry.confirmed == Some(true) {
            context.check_in_person("confirm an exercise's labels")?;
        }
        let whose = Whose { athlete: self.athlete.as_ref(), everyone: self.everyone };
        let called = entry.id.as_ref().map_or(entry.name.as_str(), ExerciseId::as_str);
        let mut edit = match self.new && whose.athlete.is_none() {
            true => Edit::begin(context).await?,
            false => Edit::about(context, called, whose).await?,
        };
        let target = entry.map_to.take().map(|to| edit.find(to.as_str(), "map_to")).transpose()?;
        for (field, ids) in [("easier", &mut entry.easier), ("harder", &mut entry.harder)] {
            for id in ids {
                *id = edit.before[edit.find(id.as_str(), field)?].id.clone();
            }
        }
        let entry = match existing(&entry, &edit)? {
            Some(stored) if self.new => return Err(exists_already(&entry.name, &stored.id())),
            Some(stored)
                if context.actor.in_person().is_none()
                    && target.is_none()
                    && is_open_to_labels(stored, &edit.before) =>
            {
                labelled(context, entry, stored)?
            }
            Some(stored) => {
                context.check_in_person(&format!("change {}, which exists", stored.id()))?;
                let is_renamed = entry.id == stored.id && entry.name != stored.id().as_str();
                let name = if is_renamed { entry.name.clone() } else { stored.name.clone() };
                check_name_is_free(&name, stored, &edit.before)?;
                let mut kept = stored.clone();
                self.clear.iter().for_each(|label| label.clear(&mut kept));
                merged(Entry { id: stored.id.clone(), name, ..entry }, &kept)?
            }
            None => Entry { id: Some(new_id(&entry, &edit.before)?), ..entry },
        };
        let id = entry.id();
        edit.save(entry).await?;
        if target.is_some() {
            edit.map(&id, target).await?;
        }
        edit.commit_showing(&id).await
    }
}

fn exists_already(name: &str, id: &ExerciseId) -> Error {
    let message = format!("{} exists already; give yours another name", text::quoted(name));
    let fault = Fault::new(Code::ExerciseExists, message).suggesting([id.as_str()]);
    Error::listing(ErrorKind::Conflict, fault.into())
}

/// Under another exercise's name, `stored` would become its twin or hide it.
fn check_name_is_free(name: &str, stored: &Entry, catalog: &Catalog) -> Result<()> {
    let is_renamed = text::stem(name) != text::stem(&stored.name);
    let other =
        catalog.named(name).iter().map(|&ix| &catalog[ix].id).find(|id| **id != stored.id());
    other.filter(|_| is_renamed).map_or(Ok(()), |id| Err(exists_already(name, id)))
}

/// Names are looked up by their letters and digits, so one without any could never be found.
pub(super) fn checked_name(name: &str) -> Result<&str, Fault> {
    let name = ids::checked(name)?;
    if !name.contains(char::is_alphanumeric) {
        let message = format!("{} has no letter or digit", text::quoted(name));
        return Err(Fault::new(Code::InvalidValue, message));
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

/// The stored exercise that `entry` is about. A built-in one can't be changed.
fn existing<'a>(entry: &Entry, edit: &'a Edit<'_>) -> Result<Option<&'a Entry>> {
    let catalog = &edit.before;
    let by_id = catalog.by_id(entry.id.as_ref().map_or(&entry.name, |id| id.as_str()));
    let found = by_id.as_ref().map_or_else(|| catalog.named(&entry.name), std::slice::from_ref);
    let Some(first) = found.first().map(|&ix| &catalog[ix]) else { return Ok(None) };
    let ids = found.iter().map(|&ix| &catalog[ix].id);
    let mut own = ids.filter(|id| edit.base.by_id(id.as_str()).is_none());
    let stored = own.find_map(|id| edit.stored(id));
    stored.map(Some).ok_or_else(|| exists_already(&entry.name, &first.id))
}

fn new_id(entry: &Entry, catalog: &Catalog) -> Result<ExerciseId> {
    let id = match &entry.id {
        Some(id) if id.is_custom() => id.clone(),
        Some(_) => {
            let message = "an exercise of your own has an id that starts CUSTOM:, or leave it out";
            return Err(Fault::new(Code::InvalidValue, message).at("id").into());
        }
        None => ExerciseId::custom(&entry.name),
    };
    match catalog.get(id.as_str()) {
        Some(other) => {
            let message = format!("the id {id} is taken by {}", text::quoted(&other.name));
            Err(Error::new(ErrorKind::Conflict, Code::ExerciseExists, message))
        }
        None => Ok(id),
    }
}
