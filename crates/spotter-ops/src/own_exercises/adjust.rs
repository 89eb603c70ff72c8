//! Aliases and hiding, which apply to built-in exercises too.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::catalog::{Catalog, Ix};
use spotter_core::code::Code;
use spotter_core::fault::Faults;
use spotter_core::{caps, text};

use super::add::checked_name;
use super::{Edit, ExerciseDetails, ExerciseList};
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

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
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<ExerciseDetails> {
        let alias = checked_name(&self.alias).map_err(|fault| fault.at("alias"))?;
        let mut edit = Edit::begin(context).await?;
        let ix = edit.find(&self.exercise, "exercise")?;
        let catalog = &edit.before;
        let id = catalog[ix].id.clone();
        if self.remove {
            context.check_in_person("remove an alias")?;
            if !edit.writer.remove_alias(&id, alias).await? {
                let message =
                    format!("{} is no alias that was saved for {id}", text::quoted(alias));
                return Err(Error::new(ErrorKind::NotFound, Code::UnknownAlias, message));
            }
        } else {
            check_alias(context, catalog, ix, alias)?;
            edit.writer.save_alias(&id, alias).await?;
        }
        edit.commit_showing(&id).await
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
            return Err(Error::new(ErrorKind::Conflict, Code::ExerciseExists, message));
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
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<ExerciseList> {
        if self.unhide {
            context.check_in_person("offer a hidden exercise again")?;
        }
        caps::CLIENT_EXERCISES.check(self.exercises.len())?;
        let mut edit = Edit::begin(context).await?;
        let mut faults = Faults::default();
        let named = self.exercises.iter().enumerate().filter_map(|(index, name)| {
            faults.keep(edit.find(name, &format!("exercises[{index}]")))
        });
        let named: Vec<Ix> = named.collect();
        faults.or(())?;
        let catalog = &edit.before;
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
