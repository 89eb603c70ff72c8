//! What one person has to do today, and next.

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::assigned::AssignedWorkout;
use spotter_core::history::{BlockType, History, KeyedLog, LogKey};
use spotter_core::ids::UserId;
use spotter_core::programme::Status;
use spotter_core::rehab::Language;
use spotter_store::ClassFilter;

use super::diary::{Diary, Entry};
use super::logs::{ListedLog, newest_first};
use super::training::{LOGS_COMPARED, Training};
use crate::{Context, Lane, Operation, Result, Role};

/// How many are listed of those to come, and of those that were done.
const LISTED: usize = 3;
/// A workout that was missed is offered for this many days.
const DAYS_TO_CATCH_UP: i32 = 7;
/// Somebody still trains here for this many weeks after their last class.
const WEEKS_A_MEMBER: i32 = 12;

/// Reads what an athlete has to do today, what is next and what they did last. Classes are apart.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShowAgenda {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Agenda {
    pub athlete: UserId,
    pub date: Date,
    /// They are to see their clinician, and have nothing to do until then.
    pub on_hold: bool,
    /// They have logged pain today at which they are to stop. Until tomorrow nothing is offered to
    /// start or catch up on, and `today` has only what they began, and their care plan.
    pub stopped_by_pain: bool,
    /// Whether to offer a suggested workout. A patient who doesn't train here isn't offered one.
    pub may_suggest: bool,
    /// A programme of theirs has sessions still to come.
    pub has_programme: bool,
    /// The workouts that are for today or were begun today, and then their care plan.
    pub today: Vec<Task>,
    pub next: Vec<Task>,
    /// In the last week.
    pub missed: Vec<Task>,
    /// The latest logs, but for those of `today`.
    pub past: Vec<ListedLog>,
}

/// A workout to open.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Task {
    pub workout_id: String,
    pub date: Date,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Their names, without the warm-up.
    pub exercises: Vec<String>,
    /// Its working sets.
    pub sets: usize,
    pub sets_done: usize,
    /// For a care plan, how this week is going.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub care: Option<CareWeek>,
}

/// The days from Monday on which a care plan is to be done, and was.
#[derive(Debug, Serialize, JsonSchema)]
pub struct CareWeek {
    pub days: usize,
    pub days_done: usize,
}

impl Operation for ShowAgenda {
    type Reply = Agenda;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<Agenda> {
        let date = context.today();
        let plans = context.plans_near(self.athlete.as_ref(), date).await?;
        let dossier = context.recalled(plans, LOGS_COMPARED, false).await?;
        let (athlete, on_hold) = (dossier.athlete.id.clone(), dossier.athlete.is_on_hold());
        let (stopped_by_pain, may_suggest, has_programme, today, next, missed, past) =
            Default::default();
        let mut agenda = Agenda {
            athlete,
            date,
            on_hold,
            stopped_by_pain,
            may_suggest,
            has_programme,
            today,
            next,
            missed,
            past,
        };
        let catalog = context.catalog_of(&agenda.athlete).await?;
        let history = if on_hold {
            dossier.history
        } else {
            let care = context.care_plan(&dossier.athlete, date, Language::English).await?;
            let diary = Diary::of(Training::of(context, dossier).await?)?;
            let pain = context.pain_day(&agenda.athlete, date).await?;
            agenda.stopped_by_pain = pain.ends_training(&diary.history, &catalog);
            agenda.take_workouts(&diary)?;
            let is_patient = pain.most_at_home.is_some() && context.actor.role == Role::Client;
            agenda.may_suggest =
                !agenda.stopped_by_pain && (!is_patient || agenda.trains_here(context).await?);
            agenda.today.extend(care.map(|(plan, days)| care_task(&plan, days, &diary.history)));
            diary.training.history
        };
        let is_apart =
            |log: &ListedLog| agenda.today.iter().all(|it| it.workout_id != log.workout_id);
        agenda.past = newest_first(&history, &catalog).filter(is_apart).take(LISTED).collect();
        Ok(agenda)
    }
}

impl Agenda {
    /// Whether they have a programme, a workout for today, or a class that is recent or to come.
    async fn trains_here(&self, context: &Context) -> Result<bool> {
        let filter = ClassFilter { until: None, athlete: Some(&self.athlete), after: None };
        let latest = context.read().classes(&filter, 1).await?;
        let since = self.date.saturating_sub(WEEKS_A_MEMBER.weeks());
        let has_classes = latest.iter().any(|class| class.session.date >= since);
        Ok(has_classes || self.has_programme || self.today.iter().any(|task| task.care.is_none()))
    }

    fn take_workouts(&mut self, diary: &Diary) -> Result<()> {
        let week_ago = self.date.saturating_sub(DAYS_TO_CATCH_UP.days());
        for entry @ Entry { row, status, .. } in &diary.entries {
            self.has_programme |= status.is_to_come() && entry.programme().is_some();
            let list = match status {
                Status::Done if row.outcome.done_on() == Some(self.date) => &mut self.today,
                _ if self.stopped_by_pain && entry.date() <= self.date => continue,
                Status::Planned | Status::Projected if entry.date() <= self.date => &mut self.today,
                Status::Planned | Status::Projected if self.next.len() < LISTED => &mut self.next,
                Status::Missed if entry.date() >= week_ago => &mut self.missed,
                _ => continue,
            };
            list.push(Task::new(&row.id, &row.workout, diary.find(&row.id)?.log()));
        }
        Ok(())
    }
}

impl Task {
    fn new(id: &str, plan: &AssignedWorkout, log: Option<KeyedLog<'_>>) -> Self {
        let working = || plan.exercises().filter(|(kind, _)| *kind != BlockType::Warmup);
        let mut exercises: Vec<_> = working().map(|(_, work)| work.name.clone()).collect();
        exercises.dedup();
        let done = log.iter().flat_map(|log| &log.workout.sets).filter(|set| set.is_working());
        Self {
            workout_id: id.to_owned(),
            date: plan.date,
            name: plan.name.clone(),
            exercises,
            sets: working().map(|(_, work)| work.dose.sets as usize).sum(),
            sets_done: done.count(),
            care: None,
        }
    }
}

fn care_task(plan: &AssignedWorkout, days: u8, history: &History) -> Task {
    let key = LogKey::of_care(plan.date);
    let monday = plan.date.saturating_sub(plan.date.weekday().to_monday_zero_offset().days());
    let this_week = history.logs().rev().take_while(|log| log.workout.date() >= monday);
    let days_done = this_week.filter(|log| log.key.care_day().is_some()).count();
    let care = Some(CareWeek { days: days.into(), days_done });
    Task { care, ..Task::new(key.id(), plan, history.log(&key)) }
}
