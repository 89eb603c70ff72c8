//! Listing what an athlete has done.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::catalog::Catalog;
use spotter_core::code::Code;
use spotter_core::history::{History, KeyedLog, LogKey, SetSource, Slips};
use spotter_core::ids::{self, UserId};

use super::diary::not_found;
use super::training::LOGS_COMPARED;
use crate::{Context, Lane, Operation, PageSize, Result, Role};

/// Lists an athlete's logged workouts, newest first: planned, unplanned, in a class or imported.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListLogs {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// Only those with a weight that looks mistyped.
    pub doubted: bool,
    /// The `next` of the page before.
    pub after: Option<String>,
    pub limit: PageSize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct LogPage {
    pub athlete: UserId,
    pub logs: Vec<ListedLog>,
    /// Present when there are more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ListedLog {
    pub workout_id: String,
    pub date: Date,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The way that it was begun.
    pub source: SetSource,
    /// Their names, in order.
    pub exercises: Vec<String>,
    pub sets: usize,
    /// How many of them have a weight that looks mistyped.
    pub doubted: usize,
    /// The worst that was reported on any set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pain: Option<u8>,
}

impl Operation for ListLogs {
    type Reply = LogPage;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<LogPage> {
        let (athlete, mut reader) = (context.athlete(self.athlete.as_ref()).await?, context.read());
        let mut since = None;
        // A doubted weight may be of any age.
        if !self.doubted {
            let mut until = Date::MAX;
            if let Some(after) = self.after.as_deref().filter(|id| ids::checked(id).is_ok()) {
                until = reader
                    .day_of_workout(&athlete.id, &LogKey::of_id(after))
                    .await?
                    .unwrap_or(until);
            }
            let count = self.limit.to_read() + LOGS_COMPARED;
            since = reader.day_of_workout_before(&athlete.id, until, count).await?;
        }
        let history = reader.history(&athlete.id, since).await?;
        let catalog = context.catalog_of(&athlete.id).await?;
        let mut all = newest_first(&history, &catalog);
        if let Some(after) = &self.after {
            let last = all.find(|log| log.workout_id == *after);
            last.ok_or_else(|| not_found(Code::UnknownWorkout, "workout", after))?;
        }
        let wanted = all.filter(|log| !self.doubted || log.doubted > 0);
        let mut logs = wanted.take(self.limit.to_read()).collect();
        let next = self.limit.cut(&mut logs, |last: &ListedLog| last.workout_id.clone());
        Ok(LogPage { athlete: athlete.id, logs, next })
    }
}

pub(super) fn newest_first<'a>(
    history: &'a History,
    catalog: &'a Catalog,
) -> impl Iterator<Item = ListedLog> {
    let slips = Slips::among(history.workouts(), catalog);
    history.logs().rev().map(move |KeyedLog { key, workout }| {
        let mut exercises: Vec<String> = Vec::new();
        for sets in workout.runs() {
            exercises.extend((!exercises.contains(&sets[0].name)).then(|| sets[0].name.clone()));
        }
        ListedLog {
            workout_id: key.id().to_owned(),
            date: workout.date(),
            name: workout.title.clone(),
            source: match key.class_id() {
                Some(_) => SetSource::Class,
                None if key.is_import() => SetSource::Import,
                None => SetSource::Workout,
            },
            exercises,
            sets: workout.sets.len(),
            doubted: workout.sets.iter().filter(|set| slips.contains(set)).count(),
            pain: workout.sets.iter().filter_map(|set| set.pain).max(),
        }
    })
}
