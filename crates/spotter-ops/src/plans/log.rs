//! Recording what was done.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use spotter_core::fault::{Fault, Warning};
use spotter_core::history::{LoggedSet, LoggedWorkout};
use spotter_core::ids::UserId;
use spotter_core::programme::{Done, Log, Outcome, Status};

use super::create::{distinct, fingerprint};
use super::diary::Diary;
use crate::{Context, Error, ErrorKind, Operation, Result, Role};

/// Records a workout, in full or as its differences from a plan. Logging it again replaces it.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LogWorkout {
    pub athlete: Option<UserId>,
    /// The plan. Whatever `sets` doesn't mention was done as planned.
    pub workout_id: Option<String>,
    /// Default: the plan's, or today.
    pub date: Option<Date>,
    pub sets: Vec<Done>,
    /// Only `sets` was done, and not the rest of the plan.
    pub full: bool,
    /// The planned workout was not done, or won't be.
    pub skipped: bool,
    pub notes: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Logged {
    pub athlete: UserId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub workout_id: Option<String>,
    pub status: Status,
    pub date: Date,
    pub sets: usize,
    /// Weight × reps over all its sets.
    pub volume_kg: f64,
    pub warnings: Vec<Warning>,
}

impl Operation for LogWorkout {
    type Reply = Logged;
    const ROLES: &'static [Role] = Role::ANYONE;
    const IS_HEAVY: bool = true;

    async fn perform(self, context: &Context) -> Result<Logged> {
        let person = context.owner(self.athlete.clone(), self.workout_id.as_deref()).await?;
        let mut writer = context.write().await?;
        let mut diary = Diary::read(&mut writer, person, context.today()).await?;
        let at = self.plan_in(&diary)?;
        let plan = at.map(|at| &diary.entries[at].row);
        let usual_date = plan.map(|plan| plan.outcome.done_on().unwrap_or(plan.workout.date));
        let date = self.date.or(usual_date).unwrap_or(diary.today);
        let outcome = if self.skipped { Outcome::Skipped } else { Outcome::DoneOn(date) };
        let mut reply = Logged {
            athlete: diary.person.athlete.id.clone(),
            workout_id: plan.map(|plan| plan.id.clone()),
            status: outcome.status(true),
            date,
            sets: 0,
            volume_kg: 0.0,
            warnings: Vec::new(),
        };
        if !self.skipped {
            let log = Log { date, notes: self.notes, sets: self.sets, full: self.full };
            let (done, warnings) = log.record(plan.map(|plan| &plan.workout), diary.trainee())?;
            reply.describe(&done, warnings, diary.today);
            // The key makes a repeated call harmless, with a plan or without.
            let key = reply.workout_id.clone().unwrap_or_else(|| fingerprint(&json!(done)));
            writer.save_logged_workouts(&reply.athlete, &[(format!("log:{key}"), done)]).await?;
        }
        if let Some(at) = at {
            diary.entries[at].close(outcome);
            diary.save(&mut writer).await?;
        }
        // What comes next follows from this log, even if nobody looks before its day has gone.
        Diary::read(&mut writer, diary.person, diary.today).await?.save(&mut writer).await?;
        writer.commit().await?;
        Ok(reply)
    }
}

impl LogWorkout {
    /// The plan that is named or, for a log that says nothing else, the only one on its date.
    fn plan_in(&self, diary: &Diary) -> Result<Option<usize>> {
        if self.skipped && !self.sets.is_empty() {
            let fault = Fault::new("invalid_value", "a skipped workout has no sets");
            return Err(fault.at("skipped").into());
        }
        let at = match &self.workout_id {
            Some(id) => diary.position(id)?,
            None if !self.sets.is_empty() => return Ok(None),
            None => {
                let date = self.date.unwrap_or(diary.today);
                let on_date: Vec<_> =
                    diary.entries.iter().filter(|each| each.date() == date).collect();
                let [only] = on_date[..] else {
                    let message =
                        "say which planned workout this is, or list the sets that were done";
                    let likely = on_date.into_iter().chain(diary.next()).take(2);
                    let fault = Fault::new("missing_field", message).at("workout_id");
                    return Err(fault.suggesting(likely.map(|entry| &entry.row.id)).into());
                };
                diary.position(&only.row.id)?
            }
        };
        if self.skipped && diary.entries[at].status == Status::Done {
            let message = "this workout is logged as done, so it can't be skipped";
            return Err(Error::new(ErrorKind::Conflict, "already_done", message));
        }
        Ok(Some(at))
    }
}

impl Logged {
    fn describe(&mut self, done: &LoggedWorkout, warnings: Vec<Warning>, today: Date) {
        let volume: f64 = done.sets.iter().map(LoggedSet::volume_kg).sum();
        (self.sets, self.volume_kg) = (done.sets.len(), (volume * 10.0).round() / 10.0);
        let early = (self.date > today).then(|| {
            let message =
                format!("{} is still to come; give the date if it was done early", self.date);
            Warning::new("future_date", message)
        });
        self.warnings = distinct(warnings.into_iter().chain(early));
    }
}
