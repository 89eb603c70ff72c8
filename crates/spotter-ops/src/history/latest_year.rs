//! Reviewing only the latest year of a history, which costs the same however many came before.

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use spotter_core::ids::UserId;

use crate::{Context, Lane, Operation, Result, Role};

/// An operation that reads one athlete's whole history.
pub trait Review: Operation {
    fn athlete(&self) -> Option<&UserId>;

    /// As if nothing had been logged before the day `since`.
    fn review(
        self,
        context: &Context,
        since: Option<Date>,
    ) -> impl Future<Output = Result<Self::Reply>> + Send;
}

/// Performs it on the year up to the athlete's last workout.
#[derive(Debug)]
pub struct OfLatestYear<O>(pub O);

#[derive(Debug, Serialize, JsonSchema)]
pub struct Reviewed<R> {
    pub reply: R,
    /// The first day that was read, if there is any workout before it.
    pub since: Option<Date>,
}

impl<O: Review> Operation for OfLatestYear<O> {
    type Reply = Reviewed<O::Reply>;
    const ROLES: &'static [Role] = O::ROLES;
    const LANE: Option<Lane> = O::LANE;

    async fn perform(self, context: &Context) -> Result<Self::Reply> {
        let athlete = self.0.athlete().cloned();
        let (athlete, mut reader) = (context.athlete(athlete.as_ref()).await?.id, context.read());
        let tomorrow = context.today().saturating_add(1.day());
        let last = reader.day_of_workout_before(&athlete, tomorrow, 1).await?;
        let first = last.unwrap_or(tomorrow).saturating_sub(1.year());
        let since = reader.day_of_workout_before(&athlete, first, 1).await?.map(|_| first);
        Ok(Reviewed { reply: self.0.review(context, since).await?, since })
    }
}
