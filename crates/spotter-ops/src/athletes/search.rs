//! Finding athletes by name.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::athlete::Athlete;
use spotter_core::caps::NAME_LENGTH;

use crate::{Context, Operation, Result, Role};

const LISTED: usize = 100;

/// Lists, in order of name, the first 100 athletes whose name or id holds every word given.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SearchAthletes {
    pub query: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct FoundAthletes {
    pub athletes: Vec<Athlete>,
    /// How many fit in all.
    pub total: usize,
}

impl Operation for SearchAthletes {
    type Reply = FoundAthletes;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<FoundAthletes> {
        NAME_LENGTH.check(self.query.chars().count()).map_err(|fault| fault.at("query"))?;
        let words: Vec<_> = self.query.split_whitespace().collect();
        let (mut athletes, total) = context.read().athletes_matching(&words, LISTED).await?;
        athletes.iter_mut().for_each(|it| it.limits.leave_out_past(context.today()));
        Ok(FoundAthletes { athletes, total })
    }
}
