//! Finding athletes by name.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::athlete::Athlete;
use spotter_core::caps::NAME_LENGTH;
use spotter_core::text;

use super::PAGE;
use crate::{Context, Lane, Operation, Result, Role};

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
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<FoundAthletes> {
        NAME_LENGTH.check(self.query.chars().count()).map_err(|fault| fault.at("query"))?;
        let words: Vec<_> = self.query.split_whitespace().map(text::squashed).collect();
        let fits = |athlete: &Athlete| {
            let names = [athlete.name(), athlete.id.as_str()].map(text::squashed);
            words.iter().all(|word| names.iter().any(|name| name.contains(word)))
        };
        let (mut reader, mut after) = (context.read(), None);
        let mut found = FoundAthletes { athletes: Vec::new(), total: 0 };
        loop {
            let page = reader.athletes(after.as_ref(), PAGE.most).await?;
            after = page.get(PAGE.most - 1).map(|last| last.id.clone());
            let fitting: Vec<_> = page.into_iter().filter(fits).collect();
            found.total += fitting.len();
            found.athletes.extend(fitting);
            found.athletes.sort_by_cached_key(|athlete| athlete.name().to_lowercase());
            found.athletes.truncate(LISTED);
            if after.is_none() {
                let today = context.today();
                found.athletes.iter_mut().for_each(|it| it.limits.leave_out_past(today));
                return Ok(found);
            }
        }
    }
}
