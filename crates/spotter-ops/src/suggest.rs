//! Suggesting exercises for intents.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::athlete::Athlete;
use spotter_core::caps::Cap;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::history::Usage;
use spotter_core::ids::{self, UserId};
use spotter_core::suggest::{Intent, Suggester, Suggestions};
use spotter_core::suggest::{NoveltyAdjustment, NoveltyTrend, Occasion};
use spotter_core::warning::Warning;
use spotter_store::Wanted;

use crate::athletes::Person;
use crate::{Context, Lane, Operation, Result, Role};

const INTENTS: Cap = Cap::new(50, "intents in one call");
const ADJUSTMENTS_SHOWN: usize = 10;

/// Suggests exercises that are safe for an athlete, ranked by their profile and history.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SuggestExercises {
    /// May be left out when there is only one.
    #[serde(default)]
    pub athlete: Option<UserId>,
    /// One for each part of a workout. An exercise is repeated only if no other fits.
    pub intents: Vec<Intent>,
    /// `deload` asks for more familiar exercises this once, and `explore` for fewer.
    #[serde(default)]
    pub context: Option<Occasion>,
    /// The share of familiar exercises this once, in place of the athlete's preference.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    pub novelty: Option<f64>,
    /// Why, to be saved with a `context` or `novelty`.
    #[serde(default)]
    pub reason: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Suggested {
    pub athlete: UserId,
    /// The one that was used, after any adjustment.
    pub novelty_preference: f64,
    /// One for each intent, in their order.
    pub results: Vec<Suggestions>,
    pub warnings: Vec<Warning>,
}

impl SuggestExercises {
    fn check(&self, person: &Person) -> Result<(), Faults> {
        INTENTS.check(self.intents.len()).map_err(|fault| fault.at("intents"))?;
        let mut faults = Faults::default();
        for (index, intent) in self.intents.iter().enumerate() {
            faults
                .keep(intent.check(&person.catalog).map_err(|f| f.at(format!("intents[{index}]"))));
        }
        if self.novelty.is_some_and(|novelty| !(0.0..=1.0).contains(&novelty)) {
            faults.push(Fault::new(Code::InvalidValue, "must be from 0 to 1").at("novelty"));
        }
        faults
            .keep(self.reason.as_deref().map(ids::checked).transpose().map_err(|f| f.at("reason")));
        faults.or(())
    }

    fn adjustment(&self, from: f64, context: &Context) -> Option<NoveltyAdjustment> {
        let (to, cause) = match (self.novelty, self.context) {
            (Some(novelty), _) => (novelty, "override".to_owned()),
            (None, occasion) => (occasion?.adjust(from), occasion?.to_string()),
        };
        let reason = self.reason.as_ref().map(|why| format!("{cause}: {}", why.trim()));
        Some(NoveltyAdjustment { date: context.today(), from, to, reason: reason.unwrap_or(cause) })
    }
}

impl Operation for SuggestExercises {
    type Reply = Suggested;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<Suggested> {
        let (person, usage) = context.person_with_usage(self.athlete.as_ref()).await?;
        self.check(&person)?;
        let Person { athlete, profile, catalog, mut warnings, .. } = person;
        let mut novelty_preference = athlete.novelty_preference;
        if let Some(adjustment) = self.adjustment(novelty_preference, context) {
            let mut writer = context.write().await?;
            writer.save_novelty_adjustment(&athlete.id, &adjustment).await?;
            writer.commit().await?;
            novelty_preference = adjustment.to;
            let trend = context.novelty(&athlete).await?.novelty_trend;
            warnings.extend(trend.map(|trend| Warning::new(Code::NoveltyTrend, trend.message)));
        }
        let (catalog, usage, today) = (&*catalog, &usage, context.today());
        let suggester = Suggester { catalog, athlete: &athlete, profile: &profile, usage, today };
        let results = suggester.suggest(&self.intents, novelty_preference);
        Ok(Suggested { athlete: athlete.id, novelty_preference, results, warnings })
    }
}

/// How an athlete's novelty preference has been adjusted, for their profile.
#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct Novelty {
    /// The latest, newest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub novelty_adjustments: Vec<NoveltyAdjustment>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub novelty_trend: Option<NoveltyTrend>,
}

impl Context {
    /// Somebody to suggest exercises to, with what they do and how often.
    pub(crate) async fn person_with_usage(&self, id: Option<&UserId>) -> Result<(Person, Usage)> {
        let dossier = self.dossier(id, Wanted::HISTORY).await?;
        let person = self.person(dossier.athlete).await?;
        let usage = Usage::of(dossier.history.workouts(), &person.catalog);
        Ok((person, usage))
    }

    pub(crate) async fn novelty(&self, athlete: &Athlete) -> Result<Novelty> {
        let adjustments = self.read().novelty_adjustments(&athlete.id, ADJUSTMENTS_SHOWN).await?;
        let novelty_trend = NoveltyTrend::of(athlete.novelty_preference, &adjustments);
        Ok(Novelty { novelty_adjustments: adjustments, novelty_trend })
    }
}
