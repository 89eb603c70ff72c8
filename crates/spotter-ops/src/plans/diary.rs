//! All that is planned for one athlete, brought up to date with their logs and limits.

use std::ops::Deref;

use jiff::civil::Date;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::history::{LogKey, LoggedWorkout};
use spotter_core::ids::{self, UserId};
use spotter_core::programme::{Status, Trainee};
use spotter_core::text;
use spotter_core::warning::Warning;
use spotter_store::{PlannedFrom, PlannedRow};

use super::training::{LOGS_COMPARED, Training};
use crate::athletes::Person;
use crate::{Context, Error, ErrorKind, Result};

pub struct Diary {
    pub training: Training,
    /// In order of date.
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub row: PlannedRow,
    pub status: Status,
    /// What today's limits changed.
    pub warnings: Vec<Warning>,
}

impl Deref for Diary {
    type Target = Training;

    fn deref(&self) -> &Training {
        &self.training
    }
}

impl Person {
    pub(crate) fn trainee<'a>(&'a self, history: &'a [LoggedWorkout]) -> Trainee<'a> {
        Trainee {
            catalog: &self.catalog,
            profile: &self.profile,
            timeline: &self.timeline,
            equipment: self.athlete.equipment.as_deref(),
            unit: self.athlete.unit,
            body_weight: self.athlete.personal.body_weight,
            weights: self.weights.as_ref(),
            history,
        }
    }
}

impl Context {
    /// The id on the record of [`Context::owner`].
    pub(super) async fn owners_id(
        &self,
        athlete: Option<UserId>,
        id: Option<&str>,
    ) -> Result<UserId> {
        Ok(self.athlete(self.owner(athlete, id).await?.as_ref()).await?.id)
    }

    /// The athlete who is named, or else the one whom a workout's or programme's id belongs to.
    pub(super) async fn owner(
        &self,
        athlete: Option<UserId>,
        id: Option<&str>,
    ) -> Result<Option<UserId>> {
        let Some(id) = id.filter(|_| athlete.is_none()) else {
            return Ok(athlete);
        };
        // A session's id starts with its programme's, and it may not be stored yet.
        let stored_id = id.split('-').next().unwrap_or(id);
        let mut owners = Vec::from_iter(self.read().plan_owner(stored_id).await?);
        if owners.is_empty() {
            owners = self.read().log_owners(&LogKey::of_workout(id)).await?;
        }
        owners.retain(|owner| self.check_reach(owner).is_ok());
        // An id that was made from a log's contents is shared by two people who did the same.
        if owners.len() > 1 {
            let message = "several athletes have a log with this id, so say whose with --athlete";
            let ids = owners.iter().map(UserId::as_str);
            return Err(Fault::new(Code::MissingField, message)
                .at("athlete")
                .suggesting(ids)
                .into());
        }
        Ok(Some(owners.pop().ok_or_else(|| not_found(Code::UnknownPlan, "plan", id))?))
    }
}

pub fn not_found(code: Code, what: &str, id: &str) -> Error {
    let fault = Fault::new(code, format!("no {what} has the id {}", text::quoted(id)));
    Error::listing(ErrorKind::NotFound, fault.into())
}

impl Diary {
    /// With the workout or log that has this `id`, what is to come, and all that they rest on.
    pub async fn read(
        context: &Context,
        athlete: Option<&UserId>,
        id: Option<&str>,
    ) -> Result<Self> {
        let (athlete, today) = (context.athlete(athlete).await?.id, context.today());
        let mut day = today;
        if let Some(id) = id.filter(|id| ids::checked(id).is_ok()) {
            let own = context.read().day_of_workout(&athlete, &LogKey::of_workout(id)).await?;
            day = own.map_or(today, |own| own.min(today));
        }
        let plans = context.plans_near(Some(&athlete), day).await?;
        let dossier = context.recalled_from(day, plans, LOGS_COMPARED, false).await?;
        Self::of(Training::of(context, dossier).await?)
    }

    pub fn of(training: Training) -> Result<Self> {
        let mut entries = training.singles()?;
        for enrolment in &training.programmes {
            entries.extend(training.sessions(enrolment)?);
        }
        entries.sort_by_key(Entry::date);
        Ok(Self { training, entries })
    }

    /// The first workout that is still to be done.
    pub fn next(&self) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.status == Status::Planned)
    }
}

impl Entry {
    pub fn date(&self) -> Date {
        self.row.workout.date
    }

    pub fn programme(&self) -> Option<&str> {
        self.place().map(|(programme, _)| programme)
    }

    /// Whether it is in a deload week, and is ordinary work since it comes after a break.
    pub fn resumes(&self) -> bool {
        matches!(self.row.origin, PlannedFrom::Programme { resumes: true, .. })
    }

    /// Its programme and week.
    pub fn place(&self) -> Option<(&str, u32)> {
        match &self.row.origin {
            PlannedFrom::Programme { id, week, .. } => Some((id, *week)),
            PlannedFrom::Proposal(_) => None,
        }
    }
}
