//! Saying that one exercise is another, for one athlete or for everyone.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::catalog::Named;
use spotter_core::catalog::{Catalog, Entry, Ix};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::{ExerciseId, UserId};

use super::{Edit, ExerciseDetails, Whose};
use crate::{Context, Lane, Operation, Result, Role};

/// Says that one exercise is another. Its history then counts for both, and avoiding one avoids both.
///
/// A name from an athlete's history is mapped for that athlete alone, unless `everyone` is set.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MapExercise {
    /// An id or name.
    pub from: String,
    /// An id or name. Left out, the mapping is removed.
    pub to: Option<String>,
    /// Whose name it is, if several athletes have it.
    pub athlete: Option<UserId>,
    /// Shows the name to everyone, and maps it in every history that has no mapping of its own.
    #[serde(default)]
    pub everyone: bool,
}

impl Operation for MapExercise {
    type Reply = ExerciseDetails;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<ExerciseDetails> {
        let whose = Whose { athlete: self.athlete.as_ref(), everyone: self.everyone };
        let mut edit = Edit::about(context, &self.from, whose).await?;
        let from = edit.find(&self.from, "from")?;
        let to = self.to.as_ref().map(|to| edit.find(to, "to")).transpose()?;
        let catalog = &edit.before;
        let standing = catalog.canonical(from);
        if standing != from && to.map(|to| catalog.canonical(to)) != Some(standing) {
            context.check_in_person("change or remove a mapping")?;
        }
        if edit.base.by_id(catalog[from].id.as_str()).is_some() {
            context.check_in_person("map an exercise that the business did not add")?;
        }
        let id = catalog[from].id.clone();
        edit.map(&id, to).await?;
        edit.commit_showing(&id).await
    }
}

impl Edit<'_> {
    /// Maps the exercise `from` to `to`, or takes its mapping away.
    pub(super) async fn map(&mut self, from: &ExerciseId, to: Option<Ix>) -> Result<()> {
        let target = to.map(|to| self.before[to].id.clone());
        let stored = self.stored(from).cloned();
        let Some(owner) = self.owner.clone() else {
            self.writer.set_mapping(from, target.as_ref()).await?;
            if let Some(imported) = stored.filter(|entry| entry.map_to.is_some()) {
                self.save(Entry { map_to: None, ..imported }).await?;
            }
            return Ok(());
        };
        let shared = self.before.get(from.as_str()).filter(|_| from.is_custom());
        let shared = shared.map(|it| Entry {
            id: Some(it.id.clone()),
            name: it.name.clone(),
            ..Entry::default()
        });
        let entry = stored.or(shared).ok_or_else(|| {
            let message =
                "only a CUSTOM: exercise can be mapped for one athlete; leave the athlete out";
            Fault::new(Code::InvalidValue, message).at("from")
        })?;
        if target.is_none()
            && entry.map_to.is_none()
            && self.shared.mappings.iter().any(|(id, _)| id == from)
        {
            let message = "this mapping is everyone's; leave the athlete out to take it away";
            return Err(Fault::new(Code::InvalidValue, message).at("athlete").into());
        }
        self.save(Entry { map_to: target, ..entry }).await?;
        match to {
            Some(to) => self.avoid_too(&owner, from, to).await,
            None => Ok(()),
        }
    }

    /// A class knows nothing of one athlete's mappings, so if they avoid `from` they must name `to`.
    async fn avoid_too(&mut self, owner: &UserId, from: &ExerciseId, to: Ix) -> Result<()> {
        let mut athlete = self.writer.ensure_athlete(owner).await?;
        let (before, target) = (athlete.limits.clone(), self.before.canonical(to));
        athlete.limits.cover_too(from, &Named::of(&self.before, target));
        if athlete.limits != before {
            self.writer.save_athlete(&mut athlete).await?;
        }
        Ok(())
    }
}

/// Lists the mappings that the business has made: everyone's, and then each athlete's.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListMappings {
    /// Leaves out other athletes'.
    pub athlete: Option<UserId>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Mappings {
    pub mappings: Vec<Mapping>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Mapping {
    pub from: Named,
    pub to: Named,
    /// Whose it is. Missing means everyone's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub athlete: Option<UserId>,
    /// For a page.
    #[serde(skip)]
    pub athlete_name: Option<String>,
}

impl Operation for ListMappings {
    type Reply = Mappings;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<Mappings> {
        let mut private = context.read().all_private_exercises().await?;
        if let Some(id) = &self.athlete {
            let id = context.athlete(Some(id)).await?.id;
            private.retain(|(owner, _)| *owner == id);
        }
        private.sort_by(|(one, _), (other, _)| one.cmp(other));
        let mapped = private.iter().filter(|(_, entry)| entry.map_to.is_some());
        let mut ids: Vec<UserId> = mapped.map(|(owner, _)| owner.clone()).collect();
        ids.dedup();
        let owners = context.read().athletes_with(&ids).await?;
        let (shared, library) = (context.catalog().await?, context.library().await?);
        let is_added = |id: &ExerciseId, to| {
            context.base_catalog().get(id.as_str()).is_none_or(|it| it.map_to.as_ref() != Some(to))
        };
        let everyones = shared.exercises().iter().filter_map(|exercise| {
            let to = exercise.map_to.as_ref().filter(|&to| is_added(&exercise.id, to))?;
            Some(Mapping {
                from: named(&shared, &exercise.id),
                to: named(&shared, to),
                athlete: None,
                athlete_name: None,
            })
        });
        let athletes = private.into_iter().filter_map(|(owner, entry)| {
            let to = named(&library, entry.map_to.as_ref()?);
            Some(Mapping {
                from: Named { id: entry.id(), name: entry.name },
                to,
                athlete_name: owners.iter().find(|it| it.id == owner).map(|it| it.distinct_name()),
                athlete: Some(owner),
            })
        });
        Ok(Mappings { mappings: everyones.chain(athletes).collect() })
    }
}

/// A mapping may have been made under another catalogue, to an exercise that this one lacks.
fn named(catalog: &Catalog, id: &ExerciseId) -> Named {
    let name = catalog.get(id.as_str()).map_or(id.as_str(), |exercise| &exercise.name);
    Named { id: id.clone(), name: name.to_owned() }
}
