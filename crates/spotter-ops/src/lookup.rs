//! Resolving exercise names, and searching the catalogue.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::caps::{Cap, NAME_LENGTH};
use spotter_core::catalog::resolver::{DEFAULT_THRESHOLD, Filter, Match, Resolutions};
use spotter_core::catalog::{Equipment, Level, Muscle, Pattern};
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::history::Usage;
use spotter_core::ids::UserId;
use spotter_core::vocab::Set;
use spotter_store::Wanted;

use crate::athletes::Person;
use crate::{Context, Lane, Operation, Result, Role};

pub const NAMES: Cap = Cap::new(10_000, "names in one call");

/// Turns exercise names, as people write them, into ids. Asks about any that it isn't sure of.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ResolveExercises {
    pub names: Vec<String>,
    /// The least confidence that counts as resolved, from 0 to 1. The default is 0.5.
    #[serde(default, rename = "confidence_threshold", alias = "threshold")]
    pub threshold: Option<f64>,
    /// A bare name then means the version that this athlete does.
    #[serde(default)]
    pub athlete: Option<UserId>,
}

impl ResolveExercises {
    fn check(&self) -> Result<(), Faults> {
        NAMES.check(self.names.len()).map_err(|fault| fault.at("names"))?;
        let mut faults = Faults::default();
        if self.threshold.is_some_and(|threshold| !(0.0..=1.0).contains(&threshold)) {
            faults.push(
                Fault::new(Code::InvalidValue, "must be from 0 to 1").at("confidence_threshold"),
            );
        }
        let too_long = self.names.iter().enumerate().filter_map(|(index, name)| {
            Some(NAME_LENGTH.check(name.chars().count()).err()?.at(format!("names[{index}]")))
        });
        faults.0.extend(too_long.take(Faults::ENOUGH));
        faults.or(())
    }
}

impl Operation for ResolveExercises {
    type Reply = Resolutions;
    const ROLES: &'static [Role] = Role::ANYONE;

    fn lane(&self) -> Option<Lane> {
        (self.names.len() > 10 || self.athlete.is_some()).then_some(Lane::Reading)
    }

    async fn perform(self, context: &Context) -> Result<Resolutions> {
        self.check()?;
        let dossier = match &self.athlete {
            Some(id) => Some(context.dossier(Some(id), Wanted::HISTORY).await?),
            None => None,
        };
        let (athlete, history) = dossier.map(|it| (it.athlete, it.history)).unzip();
        let catalog = match &athlete {
            Some(athlete) => context.catalog_of(&athlete.id).await?,
            None => context.library().await?,
        };
        let mut resolver = catalog.resolver();
        if let Some(history) = history {
            let usage = Usage::of(history.workouts(), &catalog);
            resolver = resolver.with_usage(usage.usual_versions(&catalog));
        }
        let mut reply =
            resolver.resolve_all(&self.names, self.threshold.unwrap_or(DEFAULT_THRESHOLD));
        let own = (context.actor.role == Role::Client).then(|| context.actor.id.clone());
        let asker = athlete.as_ref().map(|athlete| athlete.id.clone()).or(own);
        // Names can still be looked up for somebody on hold, and none of them is for them to do.
        let person = athlete.map(|athlete| Person::new(athlete, catalog.clone(), context.today()));
        for answer in reply.resolved.values_mut() {
            answer.caution = person.as_ref().and_then(|person| match person {
                Ok(person) => person.trainee(&[]).caution(answer.best.ix),
                Err(refusal) => Some(refusal.message.clone()),
            });
        }
        // The answers matter more than the tally, so a read-only database doesn't fail the call.
        if let Err(error) = record_gaps(context, asker, &reply).await {
            tracing::warn!(%error, "the names that were not found were not recorded");
        }
        Ok(reply)
    }
}

async fn record_gaps(context: &Context, asker: Option<UserId>, reply: &Resolutions) -> Result<()> {
    let names: Vec<&str> = reply.not_found.iter().map(|missing| missing.query.as_str()).collect();
    if names.is_empty() {
        return Ok(());
    }
    let mut writer = context.write().await?;
    // A request may leave out the only athlete, so what it asks is taken to be about them.
    let athletes = if asker.is_none() { writer.athletes(None, 2).await? } else { Vec::new() };
    let only = athletes.first().filter(|_| athletes.len() == 1).map(|only| only.id.clone());
    writer.record_gaps(asker.or(only).as_ref(), &names, context.today()).await?;
    Ok(writer.commit().await?)
}

/// Lists the exercises that fit some words and filters, the plainest first.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SearchExercises {
    /// A name, part of one, a muscle or a movement. Leave it out to list by the filters alone.
    pub query: String,
    /// The most results to give. The default is 10.
    pub limit: Option<usize>,
    pub patterns: Set<Pattern>,
    /// Worked as the primary muscle or a secondary one.
    pub muscles: Set<Muscle>,
    /// Uses one of these. `bodyweight` stands for no equipment.
    pub equipment: Vec<Equipment>,
    /// Needs no more strength or skill than this.
    pub level: Option<Level>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct SearchResults {
    pub results: Vec<SearchResult>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct SearchResult {
    #[serde(flatten)]
    pub exercise: Match,
    pub movement_pattern: Option<Pattern>,
    pub primary_muscle: Option<Muscle>,
    pub equipment: Vec<Equipment>,
}

impl Operation for SearchExercises {
    type Reply = SearchResults;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<SearchResults> {
        const DEFAULT_LIMIT: usize = 10;
        let Self { query, limit, patterns, muscles, equipment, level } = self;
        NAME_LENGTH.check(query.chars().count()).map_err(|fault| fault.at("query"))?;
        let catalog = context.library().await?;
        let filter = Filter { patterns, muscles, equipment, level };
        filter.check(&catalog)?;
        let found = catalog.resolver().search(&query, &filter, limit.unwrap_or(DEFAULT_LIMIT));
        let describe = |exercise: Match| {
            let labels = &catalog[exercise.ix];
            SearchResult {
                exercise,
                movement_pattern: labels.movement_pattern,
                primary_muscle: labels.primary_muscle,
                equipment: labels.equipment.clone(),
            }
        };
        Ok(SearchResults { results: found.into_iter().map(describe).collect() })
    }
}
