//! Listing limits across a business: what is about to lapse, and who spares a joint.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::athlete::Athlete;
use spotter_core::catalog::Joint;
use spotter_core::ids::UserId;
use spotter_core::limit::{Days, Limit, Subject, last_day_of_notice};
use spotter_store::LimitFilter;

use crate::{Context, Operation, PageSize, Result, Role};

/// Lists the limits that are in force or still to come, by athlete in order of id.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListLimits {
    /// Only those whose last day is within a week.
    pub lapsing: bool,
    /// Only those on this joint.
    pub joint: Option<Joint>,
    /// The `next` of the page before.
    pub after: Option<UserId>,
    /// How many athletes to look at.
    pub limit: PageSize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct LimitPage {
    pub today: Date,
    pub limits: Vec<ListedLimit>,
    /// Present when there are more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<UserId>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ListedLimit {
    pub athlete: UserId,
    pub name: String,
    #[serde(flatten)]
    pub limit: Limit,
}

impl Operation for ListLimits {
    type Reply = LimitPage;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<LimitPage> {
        let (today, subject) = (context.today(), self.joint.map(|it| Subject::Joint(it.into())));
        let ending_by = self.lapsing.then(|| last_day_of_notice(today));
        let filter = LimitFilter { today, ending_by, subject: subject.as_ref() };
        let (after, most) = (self.after.as_ref(), self.limit.to_read());
        let mut athletes = context.read().athletes_limited(&filter, after, most).await?;
        let next = self.limit.cut(&mut athletes, |last| last.id.clone());
        let is_listed = |athlete: &Athlete, limit: &Limit| {
            (!self.lapsing || athlete.limits.is_lapsing(limit, today))
                && subject.as_ref().is_none_or(|subject| limit.subject.is_about(subject))
        };
        let listed = |athlete: &Athlete, limit: &Limit| ListedLimit {
            athlete: athlete.id.clone(),
            name: athlete.distinct_name(),
            limit: limit.clone(),
        };
        let limits = athletes.iter().flat_map(|athlete| {
            let own = athlete.limits.during(Days::since(today)).filter(|it| is_listed(athlete, it));
            own.map(|limit| listed(athlete, limit))
        });
        Ok(LimitPage { today, limits: limits.collect(), next })
    }
}
