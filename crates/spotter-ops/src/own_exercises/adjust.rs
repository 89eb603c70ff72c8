//! Mappings, aliases and hiding, which apply to built-in exercises too.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::catalog::{Catalog, Entry, Ix};
use spotter_core::fault::{Fault, Faults};
use spotter_core::select::settle;
use spotter_core::{limits, text};

use super::add::checked_name;
use super::{Edit, ExerciseDetails, ExerciseList};
use crate::{Context, Error, ErrorKind, Operation, Result, Role};

/// Says that one exercise is another. Its history then counts for both, and avoiding one avoids both.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MapExercise {
    /// An id or name.
    pub from: String,
    /// An id or name. Left out, the mapping is removed.
    pub to: Option<String>,
}

impl Operation for MapExercise {
    type Reply = ExerciseDetails;
    const ROLES: &'static [Role] = Role::STAFF;
    const IS_HEAVY: bool = true;

    async fn perform(self, context: &Context) -> Result<ExerciseDetails> {
        let mut edit = Edit::begin(context).await?;
        let catalog = &edit.before;
        let from = found(catalog, &self.from, "from")?;
        let to = self.to.map(|to| found(catalog, &to, "to")).transpose()?;
        let standing = catalog.canonical(from);
        if standing != from && to.map(|to| catalog.canonical(to)) != Some(standing) {
            context.check_in_person("change or remove a mapping")?;
        }
        if edit.base.by_id(catalog[from].id.as_str()).is_some() {
            context.check_in_person("map an exercise that the business did not add")?;
        }
        let (from, to) = (catalog[from].id.clone(), to.map(|to| &catalog[to].id));
        edit.writer.set_mapping(&from, to).await?;
        let imported = edit.own.iter().find(|own| own.map_to.is_some() && own.id() == from);
        if let Some(own) = imported {
            edit.writer.save_exercises(&[Entry { map_to: None, ..own.clone() }]).await?;
        }
        ExerciseDetails::named(&edit.commit().await?, from.as_str())
    }
}

/// Saves another name for an exercise, such as the answer to a question about a name.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AliasExercise {
    /// An id or name.
    pub exercise: String,
    pub alias: String,
    /// Removes the alias instead.
    #[serde(default)]
    pub remove: bool,
}

impl Operation for AliasExercise {
    type Reply = ExerciseDetails;
    const ROLES: &'static [Role] = Role::STAFF;
    const IS_HEAVY: bool = true;

    async fn perform(self, context: &Context) -> Result<ExerciseDetails> {
        let alias = checked_name(&self.alias).map_err(|fault| fault.at("alias"))?;
        let mut edit = Edit::begin(context).await?;
        let catalog = &edit.before;
        let ix = found(catalog, &self.exercise, "exercise")?;
        let id = catalog[ix].id.clone();
        if self.remove {
            context.check_in_person("remove an alias")?;
            if !edit.writer.remove_alias(&id, alias).await? {
                let message =
                    format!("{} is no alias that was saved for {id}", text::quoted(alias));
                return Err(Error::new(ErrorKind::NotFound, "unknown_alias", message));
            }
        } else {
            check_alias(context, catalog, ix, alias)?;
            edit.writer.save_alias(&id, alias).await?;
        }
        ExerciseDetails::named(&edit.commit().await?, id.as_str())
    }
}

/// An alias may be taken from another exercise, but a name or an id may not.
fn check_alias(context: &Context, catalog: &Catalog, ix: Ix, alias: &str) -> Result<()> {
    let stem = text::stem(alias);
    let owners = catalog.named(alias).iter().copied().chain(catalog.by_id(alias));
    for other in owners.filter(|&other| catalog.canonical(other) != catalog.canonical(ix)) {
        let other = &catalog[other];
        if text::stem(&other.name) == stem || other.id.as_str() == alias {
            let (alias, id) = (text::quoted(alias), &other.id);
            let message = format!("{alias} is the name of {id}; if the two are the same, map it");
            return Err(Error::new(ErrorKind::Conflict, "exercise_exists", message));
        }
        context.check_in_person(&format!("take an alias from {}", other.id))?;
    }
    Ok(())
}

/// Stops offering exercises, and all that map to them, at this business. History keeps them.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HideExercises {
    /// Ids or names.
    pub exercises: Vec<String>,
    /// Offers them again instead.
    #[serde(default)]
    pub unhide: bool,
}

impl Operation for HideExercises {
    type Reply = ExerciseList;
    const ROLES: &'static [Role] = Role::STAFF;
    const IS_HEAVY: bool = true;

    async fn perform(self, context: &Context) -> Result<ExerciseList> {
        if self.unhide {
            context.check_in_person("offer a hidden exercise again")?;
        }
        limits::CLIENT_EXERCISES.check(self.exercises.len())?;
        let mut edit = Edit::begin(context).await?;
        let (catalog, mut faults) = (&edit.before, Faults::default());
        let named = self.exercises.iter().enumerate().filter_map(|(index, name)| {
            faults.keep(found(catalog, name, &format!("exercises[{index}]")))
        });
        let named: Vec<Ix> = named.collect();
        faults.or(())?;
        // A twin stays hidden for as long as the exercise that stands for it is.
        let standing = named.iter().filter(|_| self.unhide).map(|&ix| catalog.canonical(ix));
        let changed: BTreeSet<Ix> = named.iter().copied().chain(standing).collect();
        let exercises: Vec<_> = changed.into_iter().map(|ix| catalog[ix].clone()).collect();
        for exercise in &exercises {
            edit.writer.set_hidden(&exercise.id, !self.unhide).await?;
        }
        edit.commit().await?;
        Ok(ExerciseList { exercises })
    }
}

fn found(catalog: &Catalog, name: &str, field: &str) -> Result<Ix, Fault> {
    settle(catalog, name).map_err(|fault| fault.at(field))
}
