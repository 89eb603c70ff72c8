//! An athlete's training history: importing it, adding it up and giving it back.

mod columns;
mod exercise;
mod import;
mod latest_year;
mod names;
mod past;
#[cfg(test)]
mod tests;
mod undo;
mod unsettled;
mod upload;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::history::{Summary, between, four_weeks_start};
use spotter_core::ids::UserId;
use spotter_core::limit::Days;
use spotter_store::{Dossier, Wanted};

pub use columns::{ColumnList, ListColumns};
pub use exercise::ShowExerciseHistory;
pub use import::{ImportHistory, ImportReport, Progress, SampleSet};
pub use latest_year::{OfLatestYear, Review, Reviewed};
pub use names::{CustomName, MatchedName};
pub(crate) use past::{Past, REVIEWED, deloads_of};
pub use undo::{ImportList, ListImports, PastImport, UndoImport};
pub use unsettled::ListUnsettledNames;
pub use upload::Upload;

use crate::{Context, Lane, Operation, Result, Role};

/// Says what an athlete's history shows: stalls, neglect, weekly load, totals and records.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SummarizeHistory {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// Totals, records and weeks are of this day and after.
    pub since: Option<Date>,
    /// Reads the history as it stood on this day. Default: today.
    pub as_of: Option<Date>,
}

impl Operation for SummarizeHistory {
    type Reply = Summary;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<Summary> {
        self.review(context, None).await
    }
}

impl Review for SummarizeHistory {
    fn athlete(&self) -> Option<&UserId> {
        self.athlete.as_ref()
    }

    async fn review(self, context: &Context, since: Option<Date>) -> Result<Summary> {
        let wanted = Wanted { since, programmes_since: since, ..REVIEWED };
        let dossier = context.dossier(self.athlete.as_ref(), wanted).await?;
        let past = Past::of(context, dossier).await?;
        let (Past { athlete, catalog, .. }, body) = (&past, past.athlete.personal.body_weight);
        let workouts = between(past.history.workouts(), Date::MIN, self.as_of.unwrap_or(Date::MAX));
        let review = past.review(self.as_of.unwrap_or(context.today()));
        let days = Days { from: Some(four_weeks_start(review.today)), until: Some(review.today) };
        Ok(Summary {
            lately: review.lately(&athlete.limits.filter(days, catalog)),
            ..Summary::of(workouts, self.since, catalog, athlete.unit, body)
        })
    }
}

/// Writes an athlete's whole history as CSV, which imports to the same summary.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ExportHistory {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct HistoryCsv {
    pub workouts: usize,
    pub sets: usize,
    pub csv: String,
}

impl Operation for ExportHistory {
    type Reply = HistoryCsv;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<HistoryCsv> {
        let Dossier { athlete, history, .. } =
            context.dossier(self.athlete.as_ref(), Wanted::HISTORY).await?;
        let workouts = history.workouts();
        Ok(HistoryCsv {
            workouts: workouts.len(),
            sets: workouts.iter().map(|workout| workout.sets.len()).sum(),
            csv: spotter_formats::history::write(
                workouts,
                &*context.catalog_of(&athlete.id).await?,
            ),
        })
    }
}
