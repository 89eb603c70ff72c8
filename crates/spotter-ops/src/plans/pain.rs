//! Reading what the rules for pain need.

use jiff::ToSpan;
use jiff::civil::Date;
use spotter_core::care::{PainDay, Visit};
use spotter_core::history::{LogKey, LoggedSet};
use spotter_core::ids::UserId;
use spotter_core::warning::Warning;

use crate::{Context, Result};

/// Pain is compared with that of the last four weeks, and a set may be logged some days late.
const WEEKS_READ: i32 = 5;

impl Context {
    /// It holds whoever asks, and tells them nothing else of a care plan.
    pub(super) async fn pain_day(&self, athlete: &UserId, day: Date) -> Result<PainDay> {
        let visits = self.read().care_visits(athlete).await?;
        let plans = Visit::in_force(&visits);
        if plans.is_empty() {
            return Ok(PainDay::new(day, &[]));
        }
        let reports =
            self.read().day_reports(std::slice::from_ref(athlete), day).await?.take(athlete);
        let report = |visit: &Visit| reports.get(visit.protocol())?.get(&day);
        let plans: Vec<_> =
            plans.iter().map(|(visit, record)| (record.report.thresholds, report(visit))).collect();
        Ok(PainDay::new(day, &plans))
    }

    /// For a `set` that has just been stored under `key`.
    pub(super) async fn pain_warnings(
        &self,
        athlete: &UserId,
        key: &LogKey,
        set: &LoggedSet,
    ) -> Result<Vec<Warning>> {
        if set.pain.is_none_or(|pain| pain == 0) {
            return Ok(Vec::new());
        }
        let since = self.today().saturating_sub(WEEKS_READ.weeks());
        let history = self.read().history(athlete, Some(since)).await?;
        let Some(log) = history.log(key) else { return Ok(Vec::new()) };
        let (day, catalog) =
            (self.pain_day(athlete, log.workout.date()).await?, self.catalog_of(athlete).await?);
        Ok(day.warnings(set, log, &history, &catalog))
    }
}
