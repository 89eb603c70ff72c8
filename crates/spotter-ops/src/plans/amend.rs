//! Storing a change to an athlete's training, with all that follows from it for their plans.
//!
//! The change is worked out before the write lock is taken. Only if somebody else changes the
//! athlete meanwhile is it worked out again, under the lock.

use std::collections::{BTreeSet, HashMap};

use spotter_core::history::{LogKey, LoggedWorkout};
use spotter_core::ids::UserId;
use spotter_store::{Changed, PlannedFrom, PlannedRow, ProgrammeRow, TrainingVersion, Writer};

use super::diary::Diary;
use super::training::{Enrolment, Training};
use crate::{Context, ErrorKind, Result, follow_up};

#[derive(Default)]
pub struct Amendment {
    /// Those that are new, are edited or have ended.
    pub programmes: Vec<Enrolment>,
    /// A key and the log that it is to hold, or none to remove it.
    pub log: Option<(LogKey, Option<LoggedWorkout>)>,
    /// Each takes the place of any before it with its id.
    pub planned: Vec<PlannedRow>,
    /// The ids of planned workouts to remove.
    pub removed: Vec<String>,
}

/// An amendment that is complete, with its reply, and what it was worked out from.
struct Attempt<T> {
    version: TrainingVersion,
    outcome: Result<(Amendment, T)>,
}

impl Context {
    /// Makes the `change` that the athlete's diary calls for. The caller commits.
    pub(super) async fn amend<T: Send>(
        &self,
        athlete: &UserId,
        change: impl Fn(&Diary) -> Result<(Amendment, T)> + Send + Sync,
    ) -> Result<(Writer, T)> {
        let work_out = |training| Amendment::called_for(training, &change);
        let attempt = self.attempt(athlete, &work_out).await?;
        self.store(athlete, attempt, &work_out).await
    }

    /// Works out the same for several athletes, in their order. The caller saves and commits.
    pub(super) async fn amend_each<T: Send>(
        &self,
        athletes: &[UserId],
        change: impl Fn(&Diary) -> Result<(Amendment, T)> + Send + Sync,
    ) -> Result<(Writer, Vec<(Amendment, T)>)> {
        let work_out = |training| Amendment::called_for(training, &change);
        let mut attempts = Vec::new();
        for athlete in athletes {
            attempts.push(self.attempt(athlete, &work_out).await?);
        }
        let (mut writer, mut outcomes) = (self.write().await?, Vec::new());
        for (athlete, attempt) in athletes.iter().zip(attempts) {
            outcomes.push(self.settle(&mut writer, athlete, attempt, &work_out).await?);
        }
        Ok((writer, outcomes))
    }

    async fn attempt<T>(
        &self,
        athlete: &UserId,
        work_out: &(impl Fn(Training) -> Result<(Amendment, T)> + Sync),
    ) -> Result<Attempt<T>> {
        let version = self.read().training_version(athlete).await?;
        let training = Training::read(self, Some(athlete)).await?;
        Ok(Attempt { version, outcome: work_out(training) })
    }

    async fn store<T: Send>(
        &self,
        athlete: &UserId,
        attempt: Attempt<T>,
        work_out: &(impl Fn(Training) -> Result<(Amendment, T)> + Sync),
    ) -> Result<(Writer, T)> {
        let mut writer = self.write().await?;
        let (amendment, reply) = self.settle(&mut writer, athlete, attempt, work_out).await?;
        amendment.save(self, &mut writer, athlete).await?;
        Ok((writer, reply))
    }

    /// The outcome of `attempt`, worked out again if the athlete has changed since.
    async fn settle<T: Send>(
        &self,
        writer: &mut Writer,
        athlete: &UserId,
        attempt: Attempt<T>,
        work_out: &(impl Fn(Training) -> Result<(Amendment, T)> + Sync),
    ) -> Result<(Amendment, T)> {
        if writer.training_version(athlete).await? == attempt.version {
            return attempt.outcome;
        }
        self.attempt(athlete, work_out).await?.outcome
    }
}

impl Amendment {
    fn called_for<T>(
        training: Training,
        change: &impl Fn(&Diary) -> Result<(Self, T)>,
    ) -> Result<(Self, T)> {
        let diary = Diary::of(training)?;
        let (amendment, reply) = change(&diary)?;
        Ok((amendment.completed(diary.training)?, reply))
    }

    /// This, with every planned workout that differs once it is made to `training`.
    fn completed(self, mut training: Training) -> Result<Self> {
        let stored = training.planned.iter().map(|row| (row.id.clone(), row.clone()));
        let mut stored: HashMap<_, _> = stored.collect();
        self.apply(&mut training);
        let mut planned: Vec<_> = training.singles()?.into_iter().map(|entry| entry.row).collect();
        for enrolment in &training.programmes {
            let is_its = |row: &&PlannedRow| matches!(&row.origin, PlannedFrom::Programme { id, .. } if *id == enrolment.id);
            let days = self.planned.iter().filter(is_its).map(|row| row.workout.date);
            planned.extend(training.to_keep(enrolment, days.min().filter(|_| self.log.is_some()))?);
        }
        planned.retain(|row| stored.remove(&row.id).as_ref() != Some(row));
        Ok(Self { planned, removed: stored.into_keys().collect(), ..self })
    }

    fn apply(&self, training: &mut Training) {
        for enrolment in self.programmes.iter().cloned() {
            training.programmes.retain(|other| other.id != enrolment.id);
            training.programmes.push(enrolment);
        }
        if let Some((key, log)) = self.log.clone() {
            training.history.remove(&key);
            if let Some(log) = log {
                training.history.add(key, log);
            }
        }
        for row in &self.planned {
            training.planned.retain(|other| other.id != row.id);
            training.planned.push(row.clone());
        }
        training.planned.retain(|row| !self.removed.contains(&row.id));
    }

    pub(super) async fn save(
        self,
        context: &Context,
        writer: &mut Writer,
        athlete: &UserId,
    ) -> Result<()> {
        for Enrolment { id, programme, ended_on, is_own, version, edited_on, .. } in self.programmes
        {
            let (description, created_at) = (programme.description().clone(), context.now());
            let bends = programme.bends().clone();
            let row = ProgrammeRow {
                id,
                description,
                bends,
                created_at,
                ended_on,
                is_own,
                version,
                edited_on,
            };
            writer.save_programme(athlete, &row).await?;
        }
        match self.log {
            Some((key, Some(log))) => writer.save_logged_workouts(athlete, &[(key, log)]).await?,
            Some((key, None)) => writer.remove_logged_workout(athlete, &key).await?,
            None => {}
        }
        Ok(writer.save_planned(athlete, &self.planned, &self.removed).await?)
    }
}

/// Stores anew what is still to come for everybody whose record, logs or catalogue has `changed`.
pub(crate) async fn refresh_plans(context: &Context, changed: &Changed) -> Result<()> {
    let (mut reader, today) = (context.read(), context.today());
    let mut athletes = BTreeSet::new();
    if changed.catalog {
        athletes.extend(reader.athletes_with_open_plans(today).await?);
    }
    for athlete in changed.athletes.union(&changed.logs) {
        // A log may be of a session that had passed for missed.
        let since = (!changed.logs.contains(athlete)).then_some(today);
        if reader.has_open_plans(athlete, since).await? {
            athletes.insert(athlete.clone());
        }
    }
    for athlete in &athletes {
        match refresh(context, athlete).await {
            // Nothing is planned for somebody on hold. Lifting the hold is a change of its own.
            Err(error) if error.kind == ErrorKind::CheckFailed => {}
            outcome => follow_up::report("plan", outcome),
        }
    }
    Ok(())
}

async fn refresh(context: &Context, athlete: &UserId) -> Result<()> {
    let work_out = |training: Training| Ok((Amendment::default().completed(training)?, ()));
    let attempt = context.attempt(athlete, &work_out).await?;
    if matches!(&attempt.outcome, Ok((it, ())) if it.planned.is_empty() && it.removed.is_empty()) {
        return Ok(());
    }
    let (writer, ()) = context.store(athlete, attempt, &work_out).await?;
    Ok(writer.commit().await?)
}
