//! Athletes: keeping their records, and finding the limits that apply to them.

mod fields;
pub(crate) mod identify;
mod limits;
mod members;
mod person;
mod privacy;
mod roster;
mod save;
mod search;
#[cfg(test)]
mod tests;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::athlete::Athlete;
use spotter_core::caps::Cap;
use spotter_core::catalog::Catalog;
use spotter_core::ids::UserId;
use spotter_core::load::Weights;
use spotter_core::select::Client;
use spotter_core::warning::Warning;

pub use fields::{AthleteFields, Clearable, Requests};
pub use limits::{LimitPage, ListLimits, ListedLimit};
pub use members::{
    Candidate, ConditionQuestion, HasCondition, ImportMembers, ImportedMember, MemberImport,
    Outcome, SamePerson,
};
pub use person::Person;
pub(crate) use person::check_hold;
pub use privacy::{AthleteExport, EraseAthlete, Erased, ExportAthlete};
pub use roster::Roster;
pub(crate) use roster::roster_warnings;
pub use save::{AddAthlete, SaveAthlete, UpdateAthlete};
pub use search::{FoundAthletes, SearchAthletes};

use crate::suggest::Novelty;
use crate::{Context, Operation, Result, Role};

const PAGE: Cap = Cap::new(1_000, "athletes in a page");

/// An athlete's record, and what is worth knowing about it.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct AthleteReply {
    #[serde(flatten)]
    pub athlete: Athlete,
    #[serde(flatten)]
    pub novelty: Novelty,
    /// Which weights exist where they train. Missing means the business's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weights: Option<Weights>,
    pub warnings: Vec<Warning>,
}

impl AthleteReply {
    pub(crate) fn new(athlete: Athlete, today: Date, catalog: &Catalog) -> Self {
        let hold = athlete.check_hold().err();
        let hold = hold.map(|fault| Warning::new(fault.code, fault.message).about(&athlete.id));
        let notices =
            athlete.limits.lapsing(today).chain(athlete.limits.open_questions(today, catalog));
        let notices = notices.map(|warning| warning.about(&athlete.id));
        let assumed = athlete.assumption(&Client::default());
        let warnings = hold.into_iter().chain(notices).chain(assumed).collect();
        Self { athlete, novelty: Novelty::default(), weights: None, warnings }
    }
}

/// Reads an athlete's record.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShowAthlete {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
}

impl Operation for ShowAthlete {
    type Reply = AthleteReply;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<AthleteReply> {
        let athlete = context.athlete(self.athlete.as_ref()).await?;
        Ok(AthleteReply {
            novelty: context.novelty(&athlete).await?,
            weights: context.read().own_weights(&athlete.id).await?,
            ..AthleteReply::new(athlete, context.today(), &*context.catalog().await?)
        })
    }
}

/// Lists the business's athletes in order of id, a page at a time, without their past limits.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListAthletes {
    /// The `next` of the page before.
    pub after: Option<UserId>,
    /// 100 unless given.
    #[schemars(range(min = 1, max = 1000))]
    pub limit: Option<usize>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct AthletePage {
    pub athletes: Vec<Athlete>,
    /// Present when there are more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<UserId>,
}

impl Operation for ListAthletes {
    type Reply = AthletePage;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<AthletePage> {
        let limit = self.limit.unwrap_or(100).max(1);
        PAGE.check(limit).map_err(|fault| fault.at("limit"))?;
        let mut athletes = context.read().athletes(self.after.as_ref(), limit + 1).await?;
        let next = (athletes.len() > limit).then(|| athletes[limit - 1].id.clone());
        athletes.truncate(limit);
        let today = context.today();
        athletes.iter_mut().for_each(|athlete| athlete.limits.leave_out_past(today));
        Ok(AthletePage { athletes, next })
    }
}
