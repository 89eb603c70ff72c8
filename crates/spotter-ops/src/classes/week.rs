//! A week of classes, and planning them all in one step.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::code::Code;
use spotter_core::series::week_of;
use spotter_core::session::SessionId;

use super::edit::{Edit, Revision, revise};
use super::schedule::{Dates, EntryState, TimetableEntry, entries};
use super::timetable::checked_date;
use super::{PlanClass, refusal, series};
use crate::abandon::stopped;
use crate::{Context, Error, Lane, Operation, Result, Role};

/// The planner's steps that one call may take. The first class is planned whatever it takes.
const WEEK_STEPS: u64 = 3_500_000_000;
/// What reading and storing count for, in those steps: for a class, and for each of its clients.
const STEPS_A_CLASS: u64 = 5_000_000;
const STEPS_A_CLIENT: u64 = 1_000_000;

/// Lists what is on in one week, the soonest first.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShowWeek {
    /// Any day of the week. Today, unless given.
    pub date: Option<Date>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ClassWeek {
    pub monday: Date,
    pub sunday: Date,
    pub entries: Vec<TimetableEntry>,
    /// How many of them planning the week would plan.
    pub to_plan: usize,
}

impl Operation for ShowWeek {
    type Reply = ClassWeek;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<ClassWeek> {
        let (monday, sunday) = week(context, self.date)?;
        let entries = entries(context, monday, sunday, sunday).await?;
        let to_plan = entries.iter().filter(|entry| awaits_plan(context, entry)).count();
        Ok(ClassWeek { monday, sunday, entries, to_plan })
    }
}

/// Plans each class of a week that has no plan, from today on and in date order.
///
/// Each plan is stored before the next is made. A class that fails doesn't stop the rest.
/// Those that one call has no time for fail with `over_limit`, and the next call goes on to them.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PlanWeek {
    /// Any day of the week. Today, unless given.
    pub date: Option<Date>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PlannedWeek {
    /// As it stands afterwards.
    #[serde(flatten)]
    pub week: ClassWeek,
    /// In the order that they were planned.
    pub planned: Vec<SessionId>,
    pub failed: Vec<UnplannedClass>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct UnplannedClass {
    pub session_id: SessionId,
    pub name: String,
    pub date: Date,
    pub error: Error,
}

impl Operation for PlanWeek {
    type Reply = PlannedWeek;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<PlannedWeek> {
        self.within(context, WEEK_STEPS).await
    }
}

impl PlanWeek {
    async fn within(self, context: &Context, steps: u64) -> Result<PlannedWeek> {
        let (mut context, meter) =
            (context.clone(), context.meter.up_to(context.meter.steps() + steps));
        let context = &mut context;
        let (monday, sunday) = week(context, self.date)?;
        open_all(context, monday.max(context.today()), sunday).await?;
        let (mut planned, mut failed) = (Vec::new(), Vec::new());
        let mut waiting = entries(context, monday, sunday, sunday).await?;
        waiting.retain(|entry| awaits_plan(context, entry));
        for TimetableEntry { session_id, name, date, .. } in waiting {
            let Some(session_id) = session_id else { continue };
            let outcome = match context.meter.has_stopped() {
                true => Err(stopped(&meter)),
                false => revise(context, &session_id, None, &FirstPlan).await,
            };
            meter.count(STEPS_A_CLASS);
            match outcome {
                Ok(edit) => {
                    planned.push(session_id);
                    meter.count(STEPS_A_CLIENT * edit.stored.roster.len() as u64);
                    context.meter = meter.clone();
                }
                // Somebody else has planned, run or removed it meanwhile.
                Err(Error {
                    code: Code::AlreadyDone | Code::ClassFinished | Code::UnknownClass,
                    ..
                }) => {}
                Err(error) => failed.push(UnplannedClass { session_id, name, date, error }),
            }
        }
        let week = ShowWeek { date: Some(self.date.unwrap_or(monday)) }.perform(context).await?;
        Ok(PlannedWeek { week, planned, failed })
    }
}

/// Makes a class of each date that isn't one or cancelled, in one transaction.
async fn open_all(context: &Context, from: Date, until: Date) -> Result<()> {
    let mut writer = context.write().await?;
    let dates = Dates::read(&mut writer, from, until, None).await?;
    let unopened: Vec<_> = dates.iter().filter(|&(.., is_cancelled)| !is_cancelled).collect();
    for (term, number, ..) in unopened {
        series::open(context, &mut writer, term, number).await?;
    }
    Ok(writer.commit().await?)
}

/// Plans a class only if it has no plan, so that two who plan one week never replan each other's.
struct FirstPlan;

impl Revision for FirstPlan {
    async fn apply(&self, context: &Context, edit: &mut Edit) -> Result<()> {
        let session = &edit.stored.session;
        if session.plan.is_some() {
            return Err(refusal(Code::AlreadyDone, "this class has a plan"));
        }
        let plan =
            PlanClass { session_id: session.id.clone(), version: None, afresh: false, model: None };
        plan.apply(context, edit).await
    }
}

fn week(context: &Context, date: Option<Date>) -> Result<(Date, Date)> {
    Ok(week_of(checked_date(date.unwrap_or_else(|| context.today()))?))
}

/// A plan for a day that has gone would count as work that nobody did.
fn awaits_plan(context: &Context, entry: &TimetableEntry) -> bool {
    matches!(entry.state, EntryState::Unopened | EntryState::Lobby) && entry.date >= context.today()
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;
    use crate::athletes::AddAthlete;
    use crate::classes::CreateClass;
    use crate::testing;

    #[tokio::test]
    async fn a_week_that_is_too_much_for_one_call_is_finished_by_the_next() {
        let context = Context::new(testing::database().await, None);
        let ann = json!({"id": "ann", "strength_capacity": "low", "skill_capacity": "low"});
        context.run(from_value::<AddAthlete>(ann).unwrap()).await.unwrap();
        for name in ["A", "B", "C"] {
            let class = json!({"name": name, "roster": ["ann"]});
            context.run(from_value::<CreateClass>(class).unwrap()).await.unwrap();
        }
        let first = PlanWeek::default().within(&context, 1).await.unwrap();
        let codes: Vec<Code> = first.failed.iter().map(|it| it.error.code).collect();
        assert_eq!((first.planned.len(), codes), (1, vec![Code::OverLimit; 2]));
        let next = context.run(PlanWeek::default()).await.unwrap();
        assert_eq!((next.planned.len(), next.week.to_plan), (2, 0));
    }
}
