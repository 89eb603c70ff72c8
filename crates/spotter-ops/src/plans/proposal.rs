//! Proposed workouts or a proposed programme: verifying them, and what they add to a diary.

use serde::Serialize;
use serde_json::Value;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::programme::{
    Description, Outcome, Programme, Status, Trainee, Workout, WorkoutPlan, balance, compete,
    long_past, skipped,
};
use spotter_core::text;
use spotter_core::warning::Warning;
use spotter_store::{PlannedFrom, PlannedRow};

use super::amend::Amendment;
use super::clashes::row_on_its_day;
use super::create::{distinct, short_id};
use super::diary::{Diary, Entry};
use super::training::Enrolment;
use super::{CreateProgramme, CreateWorkouts, Created, WorkoutStub};
use crate::Result;

/// Serialises as the request's own field, so that a fault's place is a path into it.
#[derive(Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Proposal {
    Workouts(Vec<Workout>),
    Programme(Box<Description>),
}

pub enum Verified {
    /// Each with the id of the planned workout that it replaces, if any.
    Workouts(Vec<(WorkoutPlan, Option<String>)>),
    Programme(Box<Programme>),
}

impl Proposal {
    pub fn decode(request: &Value) -> Result<Self, Faults> {
        use spotter_formats::json::decode;
        if request.get("programme").is_some() {
            decode::<CreateProgramme>(request).map(|all| Self::Programme(Box::new(all.programme)))
        } else {
            decode::<CreateWorkouts>(request).map(|all| Self::Workouts(all.workouts))
        }
    }

    pub fn verify(self, trainee: Trainee) -> Result<(Verified, Vec<Warning>), Faults> {
        match self {
            Self::Workouts(workouts) => {
                let replaced: Vec<_> = workouts.iter().map(|it| it.instead_of.clone()).collect();
                let plans = WorkoutPlan::verify_all(workouts, trainee)?;
                let doubts = plans.iter().flat_map(|plan| plan.doubts(trainee)).collect();
                Ok((Verified::Workouts(plans.into_iter().zip(replaced).collect()), doubts))
            }
            Self::Programme(description) => {
                let verified = Programme::verify(*description, trainee);
                let (programme, doubts) = verified.map_err(|faults| faults.at("programme"))?;
                Ok((Verified::Programme(Box::new(programme)), doubts))
            }
        }
    }
}

impl Verified {
    pub fn add_to(self, diary: &Diary, doubts: Vec<Warning>) -> Result<(Amendment, Created)> {
        let first_day = match &self {
            Self::Workouts(plans) => plans.iter().map(|(plan, _)| plan.workout().date).min(),
            Self::Programme(programme) => Some(programme.description().start),
        };
        let query = first_day.and_then(|day| long_past(day, diary.today));
        let mut warnings = [Vec::from_iter(query), diary.person.warnings.clone(), doubts].concat();
        let (mut amendment, mut workouts) = (Amendment::default(), Vec::new());
        match self {
            Self::Workouts(plans) => {
                let (plans, replaced): (Vec<_>, Vec<_>) = plans.into_iter().unzip();
                let (new, replaced) = (rows(plans), set_aside(&replaced, diary)?);
                let stays = |row: &&PlannedRow| replaced.iter().all(|it| it.id != row.id);
                let others: Vec<_> = diary.entries.iter().map(|it| &it.row).filter(stays).collect();
                warnings.extend(new.iter().filter_map(|row| row_on_its_day(row, &others)));
                let stub =
                    |row: &PlannedRow| WorkoutStub { id: row.id.clone(), date: row.workout.date };
                workouts.extend(new.iter().map(stub));
                amendment.planned = [new, replaced].concat();
            }
            Self::Programme(programme) => {
                let (id, given_on) = (short_id('p'), diary.today);
                let enrolment = Enrolment::new(id, *programme, given_on);
                warnings.extend(cautions(&enrolment, diary)?);
                amendment.programmes.push(enrolment);
            }
        }
        let created = Created {
            athlete: diary.person.athlete.id.clone(),
            workouts,
            programme: amendment.programmes.first().map(|it| it.summary(diary.today)),
            replayed: false,
            warnings: distinct(warnings),
        };
        Ok((amendment, created))
    }
}

/// The planned workouts with these ids, skipped.
fn set_aside(ids: &[Option<String>], diary: &Diary) -> Result<Vec<PlannedRow>, Faults> {
    let skip = |(at, id): (usize, &String)| {
        let entry = diary.entries.iter().find(|it| it.row.id == *id && it.status.is_to_come());
        let message = format!("{} is no workout that is still to come", text::quoted(id));
        let fault =
            Fault::new(Code::UnknownWorkout, message).at(format!("workouts[{at}].instead_of"));
        let row = entry.ok_or(fault)?.row.clone();
        let workout = skipped(&row.workout, Some("another workout took its place."))?;
        Ok(PlannedRow { workout, outcome: Outcome::Skipped, ..row })
    };
    ids.iter().enumerate().filter_map(|(at, id)| Some((at, id.as_ref()?))).map(skip).collect()
}

fn rows(plans: Vec<WorkoutPlan>) -> Vec<PlannedRow> {
    // One random stem and a count, so that the workouts of one day list in the order given.
    let stem = short_id('w');
    let row = |(at, plan): (usize, WorkoutPlan)| PlannedRow {
        id: format!("{stem}{at:02}"),
        origin: PlannedFrom::Proposal(plan.workout().clone()),
        workout: plan.into_workout(),
        outcome: Outcome::Open,
    };
    plans.into_iter().enumerate().map(row).collect()
}

/// What a new programme's first week leaves out, and what else is planned for its days.
fn cautions(enrolment: &Enrolment, diary: &Diary) -> Result<Vec<Warning>> {
    let (sessions, summary) = (diary.sessions(enrolment)?, enrolment.summary(diary.today));
    let first_week = sessions.iter().filter(|entry| entry.place() == Some((&enrolment.id, 1)));
    let mut warnings = balance(first_week.map(|entry| &entry.row.workout), &diary.person.catalog);
    let workouts: Vec<_> = sessions.iter().map(|entry| &entry.row.workout).collect();
    warnings.extend(enrolment.programme.about_stalls(&workouts, diary.trainee()));
    for other in diary.programmes.iter().map(|other| other.summary(diary.today)) {
        let its = diary.entries.iter().filter(|it| it.programme() == Some(other.id.as_str()));
        let its: Vec<_> = its.map(|entry| &entry.row.workout).collect();
        if other.start.max(summary.start) <= other.end.min(summary.end)
            && compete(&workouts, &its, &diary.person.catalog)
        {
            let message =
                format!("it overlaps {} ({}); end that one to replace it", other.name, other.id);
            warnings.push(Warning::new(Code::Overlap, message));
        }
    }
    let clashes = diary.entries.iter().filter(|it| {
        it.programme().is_none()
            && it.status == Status::Planned
            && sessions.iter().map(Entry::date).any(|date| date == it.date())
    });
    let clashes = text::list(clashes.map(|it| format!("{} on {}", it.row.id, it.date())), "and");
    if !clashes.is_empty() {
        let message = format!("its days already have {clashes}; delete those to replace them");
        warnings.push(Warning::new(Code::Overlap, message));
    }
    Ok(warnings)
}
