//! What is stored of one athlete's training, and the planned workouts that follow from it.

use jiff::ToSpan;
use jiff::civil::Date;
use spotter_core::athlete::Athlete;
use spotter_core::history::History;
use spotter_core::ids::UserId;
use spotter_core::programme::{
    Course, Outcome, Programme, Session, Status, Trainee, WorkoutPlan, fill_in_names,
};
use spotter_store::{Dossier, PlannedFrom, PlannedRow, ProgrammeRow, Wanted};

use super::diary::{Entry, not_found};
use crate::athletes::Person;
use crate::{Context, Error, ErrorKind, Result};
use spotter_core::code::Code;

pub(super) const PLANS: Wanted = Wanted { history: false, ..Wanted::ALL };

/// A page of logs is read with this many more, by which a weight is seen to be mistyped.
pub(super) const LOGS_COMPARED: usize = 100;
/// A workout that is done later than this after its day is shown as a log with no plan.
const WEEKS_TO_CATCH_UP: i32 = 52;

impl Context {
    /// A dossier of [`PLANS`] without those that were over long before `day`.
    pub(super) async fn plans_near(&self, athlete: Option<&UserId>, day: Date) -> Result<Dossier> {
        let since = day.saturating_sub(WEEKS_TO_CATCH_UP.weeks());
        let wanted =
            Wanted { programmes: true, programmes_since: Some(since), ..Wanted::default() };
        let dossier = self.dossier(athlete, wanted).await?;
        // A session may have been moved to before its programme's start.
        let first_day = |row: &ProgrammeRow| {
            row.description.start.min(self.zone().to_datetime(row.created_at).date())
        };
        let first = dossier.programmes.iter().map(first_day).fold(since, Date::min);
        let planned = self.planned_since(&dossier.athlete, first).await?;
        Ok(Dossier { planned, ..dossier })
    }

    async fn planned_since(&self, athlete: &Athlete, first: Date) -> Result<Vec<PlannedRow>> {
        let planned_days = Some((first, Date::MAX));
        let wanted = Wanted { planned: true, planned_days, ..Wanted::default() };
        Ok(self.read().load_one(athlete.clone(), wanted).await?.planned)
    }

    /// Adds to a dossier of [`PLANS`] only as much history as they are worked out from, the
    /// `latest` workouts and, `with_own_logs`, each that has a workout's id.
    pub(super) async fn recalled(
        &self,
        dossier: Dossier,
        latest: usize,
        with_own_logs: bool,
    ) -> Result<Dossier> {
        self.recalled_from(self.today(), dossier, latest, with_own_logs).await
    }

    /// The same, with all that was logged from `day` on.
    pub(super) async fn recalled_from(
        &self,
        day: Date,
        dossier: Dossier,
        latest: usize,
        with_own_logs: bool,
    ) -> Result<Dossier> {
        let starts = dossier.programmes.iter().map(|row| row.description.start);
        let days =
            dossier.planned.iter().flat_map(|row| [Some(row.workout.date), row.outcome.done_on()]);
        let start = starts.chain(days.flatten()).fold(day, Date::min);
        let history =
            self.read().recalled_history(&dossier.athlete.id, start, latest, with_own_logs).await?;
        Ok(Dossier { history, ..dossier })
    }
}

pub struct Training {
    pub person: Person,
    pub today: Date,
    pub history: History,
    /// Oldest first.
    pub programmes: Vec<Enrolment>,
    pub planned: Vec<PlannedRow>,
}

/// A programme that the athlete was given.
#[derive(Clone)]
pub struct Enrolment {
    pub id: String,
    pub programme: Programme,
    pub given_on: Date,
    /// The first day with no session, if it was or is to be stopped early.
    pub ended_on: Option<Date>,
    /// The athlete made it themself.
    pub is_own: bool,
    /// Rises with each edit.
    pub version: u32,
    pub edited_on: Option<Date>,
}

impl Training {
    pub async fn read(context: &Context, athlete: Option<&UserId>) -> Result<Self> {
        Self::of(context, context.dossier(athlete, Wanted::ALL).await?).await
    }

    /// With only as much history as the programme that `id` stands for is worked out from.
    pub async fn for_programme(
        context: &Context,
        athlete: Option<&UserId>,
        id: Option<&str>,
    ) -> Result<Self> {
        let wanted = Wanted { programmes: true, ..Wanted::default() };
        let training = Self::of(context, context.dossier(athlete, wanted).await?).await?;
        let (athlete, enrolment) = (&training.person.athlete, training.programme(id)?);
        let start = enrolment.programme.description().start;
        let mut planned = context.planned_since(athlete, start.min(enrolment.given_on)).await?;
        planned
            .iter_mut()
            .for_each(|row| fill_in_names(&mut row.workout, &training.person.catalog));
        let history = context.read().recalled_history(&athlete.id, start, 0, false).await?;
        Ok(Self { history, planned, ..training })
    }

    pub async fn of(context: &Context, dossier: Dossier) -> Result<Self> {
        let Dossier { athlete, history, programmes, mut planned } = dossier;
        let person = context.person(athlete).await?;
        planned.iter_mut().for_each(|row| fill_in_names(&mut row.workout, &person.catalog));
        let programmes = programmes.into_iter().map(|row| Enrolment::of(row, context));
        let programmes = programmes.collect::<Result<_>>()?;
        Ok(Self { person, today: context.today(), history, programmes, planned })
    }

    /// The programme with this id, or else the current one.
    pub fn programme(&self, id: Option<&str>) -> Result<&Enrolment> {
        let Some(id) = id else {
            let current = self.current().or(self.programmes.last());
            let message = format!("{} has no programme yet", self.person.profile.name);
            return current
                .ok_or_else(|| Error::new(ErrorKind::NotFound, Code::NoProgramme, message));
        };
        self.programmes
            .iter()
            .find(|each| each.id == id)
            .ok_or_else(|| not_found(Code::UnknownProgramme, "programme", id))
    }

    /// The newest that hasn't stopped, unless that waits for another to reach its last day.
    fn current(&self) -> Option<&Enrolment> {
        let running = self.programmes.iter().rev().filter(|it| !it.has_stopped(self.today));
        running.reduce(|newer, older| {
            let waits =
                (self.today..newer.programme.description().start).contains(&older.last_day());
            if waits { older } else { newer }
        })
    }

    pub fn trainee(&self) -> Trainee<'_> {
        self.person.trainee(self.history.workouts())
    }

    /// The workouts outside any programme, each verified again unless it is past.
    pub fn singles(&self) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for stored in &self.planned {
            let PlannedFrom::Proposal(proposal) = &stored.origin else { continue };
            let status = stored.outcome.status(proposal.date < self.today);
            let (mut row, mut warnings) = (stored.clone(), Vec::new());
            if status == Status::Planned {
                let (plan, changes) = WorkoutPlan::revise(proposal.clone(), self.trainee())?;
                (row.workout, warnings) = (plan.into_workout(), changes);
            }
            entries.push(Entry { row, status, warnings });
        }
        Ok(entries)
    }

    /// A programme's sessions as they are shown.
    pub fn sessions(&self, enrolment: &Enrolment) -> Result<Vec<Entry>> {
        self.sessions_up_to(enrolment, u32::MAX)
    }

    pub fn sessions_up_to(&self, enrolment: &Enrolment, last_week: u32) -> Result<Vec<Entry>> {
        let kept = self.kept(enrolment);
        let sessions =
            Course { last_week, ..enrolment.course(&kept) }.unfold(self.trainee(), self.today)?;
        let entry =
            |(session, status)| Entry { row: enrolment.row(session), status, warnings: Vec::new() };
        Ok(sessions.into_iter().map(entry).collect())
    }

    /// Its sessions as they are to be stored. See [`Course::to_keep`].
    pub fn to_keep(&self, enrolment: &Enrolment, logged: Option<Date>) -> Result<Vec<PlannedRow>> {
        let kept = self.kept(enrolment);
        let sessions = enrolment.course(&kept).to_keep(self.trainee(), self.today, logged)?;
        Ok(sessions.into_iter().map(|session| enrolment.row(session)).collect())
    }

    pub(super) fn kept(&self, enrolment: &Enrolment) -> Vec<Session> {
        // A class's sets may count for a session, and may be taken back.
        let outcome = |row: &PlannedRow| match row.outcome {
            Outcome::DoneOn(day) if !self.history.has_log_on(day) => Outcome::Open,
            outcome => outcome,
        };
        let session = |row: &PlannedRow| match &row.origin {
            PlannedFrom::Programme { id, week, day, slots, resumes } if *id == enrolment.id => {
                Some(Session {
                    week: *week,
                    day: *day,
                    workout: row.workout.clone(),
                    slots: slots.clone(),
                    resumes: *resumes,
                    outcome: outcome(row),
                })
            }
            _ => None,
        };
        self.planned.iter().filter_map(session).collect()
    }
}

impl Enrolment {
    pub fn new(id: String, programme: Programme, given_on: Date) -> Self {
        Self { id, programme, given_on, ended_on: None, is_own: false, version: 1, edited_on: None }
    }

    pub fn of(row: ProgrammeRow, context: &Context) -> Result<Self> {
        let given_on = context.zone().to_datetime(row.created_at).date();
        let programme = Programme::load(row.description)?.bent(row.bends);
        let ProgrammeRow { id, ended_on, is_own, version, edited_on, .. } = row;
        Ok(Self { id, programme, given_on, ended_on, is_own, version, edited_on })
    }

    /// Whether it has been stopped by `day`. One that is to stop later still runs.
    pub(super) fn has_stopped(&self, day: Date) -> bool {
        self.ended_on.is_some_and(|end| end <= day)
    }

    /// The day that it runs out, or that it is to stop after.
    pub(super) fn last_day(&self) -> Date {
        self.course(&[]).last_day()
    }

    pub(super) fn course<'a>(&'a self, kept: &'a [Session]) -> Course<'a> {
        Course {
            programme: &self.programme,
            kept,
            given_on: self.given_on,
            ended_on: self.ended_on,
            last_week: u32::MAX,
            edited_on: self.edited_on,
        }
    }

    pub(super) fn row(
        &self,
        Session { week, day, workout, slots, resumes, outcome }: Session,
    ) -> PlannedRow {
        let origin = PlannedFrom::Programme { id: self.id.clone(), week, day, slots, resumes };
        PlannedRow { id: format!("{}-w{week}d{}", self.id, day + 1), origin, workout, outcome }
    }
}
