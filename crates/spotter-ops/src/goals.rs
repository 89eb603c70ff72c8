//! Dated goals, each with the trend towards it.

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::athlete::Athlete;
use spotter_core::catalog::Named;
use spotter_core::code::Code;
use spotter_core::dose::{Unit, Weight};
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_core::progress::{
    Aim, DatedGoal, GOALS, GoalId, GoalProgress, TREND_WEEKS, exercise_meant,
};
use spotter_store::{Wanted, random_id};

use crate::history::{Past, REVIEWED};
use crate::plans::not_found;
use crate::{Context, Lane, Operation, Result, Role};

/// A briefing has this many goals, and none whose day went more than this long ago.
const BRIEFED: usize = 4;
const BRIEFED_DAYS: i32 = 14;

/// Sets a goal for one set of an exercise by a day. The same goal sent twice is stored once.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetGoal {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// An id or a loose name.
    pub exercise: String,
    pub by: Date,
    /// For `reps`, or for one. On an assisted exercise it is the help.
    pub weight: Option<f64>,
    /// Of the weight. The athlete's own unless given.
    pub unit: Option<Unit>,
    pub reps: Option<u32>,
    pub distance_m: Option<f64>,
    /// With a distance, the time to beat. Alone, the time to last.
    pub seconds: Option<f64>,
}

impl Operation for SetGoal {
    type Reply = GoalProgress;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<GoalProgress> {
        let Self { athlete, exercise, by, weight, unit, reps, distance_m, seconds } = self;
        let past = Past::of(context, context.dossier(athlete.as_ref(), REVIEWED).await?).await?;
        let (athlete, review) = (&past.athlete.id, past.review(context.today()));
        let weight = weight.map(|amount| Weight::new(amount, unit.unwrap_or(review.unit)));
        let aim = Aim { weight, reps, distance_m, seconds };
        aim.check(review.today, by)?;
        let ix = exercise_meant(&exercise, review.history, review.catalog);
        let exercise = Named::of(review.catalog, ix.map_err(|fault| fault.at("exercise"))?);

        let mut writer = context.write().await?;
        let stored = writer.goals(athlete).await?;
        let is_same = |it: &&DatedGoal| (&it.exercise, it.aim, it.by) == (&exercise, aim, by);
        if let Some(same) = stored.iter().find(is_same) {
            return Ok(same.progress(review));
        }
        GOALS.check(stored.len() + 1)?;
        let goal =
            DatedGoal { id: GoalId::new(random_id()), exercise, aim, set_on: review.today, by };
        writer.add_goal(athlete, &goal).await?;
        writer.commit().await?;
        Ok(goal.progress(review))
    }
}

/// Changes a goal's day, aim or exercise. What is left out stays, and the goal keeps its id.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChangeGoal {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    pub goal_id: GoalId,
    /// An id or a loose name.
    pub exercise: Option<String>,
    pub by: Option<Date>,
    /// A weight or reps replace a distance and seconds, and the other way round.
    pub weight: Option<f64>,
    /// Of the weight. The goal's unless given, or else the athlete's.
    pub unit: Option<Unit>,
    pub reps: Option<u32>,
    pub distance_m: Option<f64>,
    pub seconds: Option<f64>,
}

impl Operation for ChangeGoal {
    type Reply = GoalProgress;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<GoalProgress> {
        let Self { athlete, goal_id, exercise, by, weight, unit, reps, distance_m, seconds } = self;
        let past = Past::of(context, context.dossier(athlete.as_ref(), REVIEWED).await?).await?;
        let (athlete, review) = (&past.athlete.id, past.review(context.today()));
        let ix = exercise.map(|name| exercise_meant(&name, review.history, review.catalog));
        let ix = ix.transpose().map_err(|fault| fault.at("exercise"))?;

        let mut writer = context.write().await?;
        let old = writer.goals(athlete).await?.into_iter().find(|it| it.id == goal_id);
        let old = old.ok_or_else(|| not_found(Code::UnknownGoal, "goal", goal_id.as_str()))?;
        let amount = weight.or(unit.and(old.aim.weight).map(|it| it.amount));
        let unit = unit.or(old.aim.weight.map(|it| it.unit)).unwrap_or(review.unit);
        let weight = amount.map(|amount| Weight::new(amount, unit));
        let aim = Aim { weight, reps, distance_m, seconds };
        if aim == Aim::default() && by.is_none() && ix.is_none() {
            let message = "give a new day, weight, reps, distance or time";
            return Err(Fault::new(Code::MissingField, message).into());
        }
        let exercise = ix.map_or_else(|| old.exercise.clone(), |ix| Named::of(review.catalog, ix));
        // What was done of another exercise before today was no attempt at this goal.
        let set_on = if exercise.id == old.exercise.id { old.set_on } else { review.today };
        let (aim, by) = (aim.over(old.aim), by.unwrap_or(old.by));
        aim.check(review.today, by)?;
        let goal = DatedGoal { id: goal_id, exercise, aim, set_on, by };
        writer.remove_goal(athlete, &goal.id).await?;
        writer.add_goal(athlete, &goal).await?;
        writer.commit().await?;
        Ok(goal.progress(review))
    }
}

/// Lists an athlete's goals: where they stand, the pace needed, and whether they are on course.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListGoals {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Goals {
    pub athlete: UserId,
    /// In the order that they are due.
    pub goals: Vec<GoalProgress>,
}

impl Operation for ListGoals {
    type Reply = Goals;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<Goals> {
        let athlete = context.athlete(self.athlete.as_ref()).await?;
        let goals = context.read().goals(&athlete.id).await?;
        Ok(Goals { goals: progress(context, &athlete, &goals).await?, athlete: athlete.id })
    }
}

/// Removes one of an athlete's goals.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeleteGoal {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    pub goal_id: GoalId,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct DeletedGoal {
    pub id: GoalId,
}

impl Operation for DeleteGoal {
    type Reply = DeletedGoal;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<DeletedGoal> {
        let (athlete, id) = (context.athlete(self.athlete.as_ref()).await?.id, self.goal_id);
        let mut writer = context.write().await?;
        if !writer.remove_goal(&athlete, &id).await? {
            return Err(not_found(Code::UnknownGoal, "goal", id.as_str()));
        }
        writer.commit().await?;
        Ok(DeletedGoal { id })
    }
}

/// The goals that are due soonest.
pub(crate) async fn briefed(context: &Context, athlete: &Athlete) -> Result<Vec<GoalProgress>> {
    let mut goals = context.read().goals(&athlete.id).await?;
    goals.retain(|goal| goal.by >= context.today().saturating_sub(BRIEFED_DAYS.days()));
    goals.truncate(BRIEFED);
    progress(context, athlete, &goals).await
}

/// Reads only the history since the goals were set, and that which a trend can rest on.
async fn progress(
    context: &Context,
    athlete: &Athlete,
    goals: &[DatedGoal],
) -> Result<Vec<GoalProgress>> {
    let Some(first) = goals.iter().map(|goal| goal.set_on).min() else { return Ok(Vec::new()) };
    // A trend ends on the exercise's last day, which may be some weeks ago.
    let since = first.min(context.today().saturating_sub((TREND_WEEKS + 4).weeks()));
    let wanted = Wanted { since: Some(since), ..REVIEWED };
    let past = Past::of(context, context.read().load_one(athlete.clone(), wanted).await?).await?;
    let review = past.review(context.today());
    Ok(goals.iter().map(|goal| goal.progress(review)).collect())
}
