//! One exercise's sessions and trend.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::ids::UserId;
use spotter_core::progress::{ExerciseHistory, exercise_meant};
use spotter_store::Wanted;

use super::{Past, REVIEWED, Review};
use crate::{Context, Lane, Operation, PageSize, Result, Role};

const USUAL_PAGE: PageSize = PageSize::of(8);

/// Says how one exercise is going: its trend, its best, any stall, and its latest sessions.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowExerciseHistory {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// An id, or a loose name such as `bench`, which means the version that they do.
    pub exercise: String,
    /// Only sessions before this day: the `next` of the page before.
    pub before: Option<Date>,
    /// How many sessions: 8 unless given.
    pub limit: Option<PageSize>,
}

impl Operation for ShowExerciseHistory {
    type Reply = ExerciseHistory;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<ExerciseHistory> {
        self.review(context, None).await
    }
}

impl Review for ShowExerciseHistory {
    fn athlete(&self) -> Option<&UserId> {
        self.athlete.as_ref()
    }

    async fn review(self, context: &Context, since: Option<Date>) -> Result<ExerciseHistory> {
        let planned_days = since.map(|first| (first, Date::MAX));
        let wanted =
            Wanted { since, programmes_since: since, planned: true, planned_days, ..REVIEWED };
        let mut dossier = context.dossier(self.athlete.as_ref(), wanted).await?;
        let rows = std::mem::take(&mut dossier.planned);
        let done =
            Vec::from_iter(rows.iter().filter_map(|it| Some((it.outcome.done_on()?, &it.workout))));
        let past = Past::of(context, dossier).await?;
        let review = past.review(context.today());
        let ix = exercise_meant(&self.exercise, review.history, review.catalog);
        let ix = ix.map_err(|fault| fault.at("exercise"))?;
        let limit = self.limit.unwrap_or(USUAL_PAGE).get();
        Ok(ExerciseHistory::of(review, ix, self.before, limit).beside(&done, review))
    }
}
