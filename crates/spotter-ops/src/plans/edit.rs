//! Editing a programme or a workout. Only what is still to come changes.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::programme::{Description, Outcome, Status, Workout, WorkoutPlan, long_past};
use spotter_store::{PlannedFrom, PlannedRow};

use super::amend::Amendment;
use super::create::distinct;
use super::diary::{Diary, Entry};
use super::logbook::Found;
use super::training::Enrolment;
use super::{Created, WorkoutStub};
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

/// Replaces a programme's description. Sessions that are done, skipped or missed stay as they were.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EditProgramme {
    pub programme_id: String,
    /// The whole of it, as `description` is read.
    pub programme: Description,
    /// The version that was read. The edit is refused if another has been stored since.
    pub version: Option<u32>,
}

impl Operation for EditProgramme {
    type Reply = Created;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<Created> {
        let athlete = context.owners_id(None, Some(&self.programme_id)).await?;
        let (writer, reply) = context.amend(&athlete, |diary| self.make_in(context, diary)).await?;
        writer.commit().await?;
        Ok(reply)
    }
}

impl EditProgramme {
    fn make_in(&self, context: &Context, diary: &Diary) -> Result<(Amendment, Created)> {
        let (old, today) = (diary.programme(Some(&self.programme_id))?, diary.today);
        diary.check_may_change(context, old)?;
        old.check_is_running(today)?;
        let verified = old.programme.verify_edit(self.programme.clone(), diary.trainee());
        let (programme, doubts) = verified.map_err(|faults| faults.at("programme"))?;
        let reply = |enrolment: &Enrolment, replayed, clashes: Vec<_>| Created {
            athlete: diary.person.athlete.id.clone(),
            workouts: Vec::new(),
            programme: Some(enrolment.summary(today)),
            replayed,
            warnings: distinct(doubts.into_iter().chain(clashes)),
        };
        if programme.description() == old.programme.description() {
            return Ok((Amendment::default(), reply(old, true, Vec::new())));
        }
        if self.version.is_some_and(|version| version != old.version) {
            let message =
                "somebody else has edited this programme since it was read; read it again";
            return Err(Error::new(ErrorKind::Conflict, Code::Conflict, message));
        }

        let sessions = diary.entries.iter().filter(|entry| entry.programme() == Some(&old.id));
        let past: Vec<&Entry> = sessions.filter(|entry| !entry.status.is_to_come()).collect();
        let mut kept = diary.kept(old);
        kept.retain(|it| it.outcome != Outcome::Open || it.workout.date < today);
        let programme = old.programme.edited_into(programme, &kept, today);
        let reached = past.iter().filter_map(|entry| Some(entry.place()?.1)).max();
        let checked = old.programme.check_edit(&programme, reached, today);
        checked.map_err(|faults| faults.at("programme"))?;
        let carried_over = |entry: &Entry| {
            let mut row = entry.row.clone();
            if let PlannedFrom::Programme { week, day, slots, .. } = &mut row.origin {
                *slots = old.programme.slots_in(&programme, *week, *day, slots);
            }
            row
        };
        let planned = past.into_iter().map(carried_over).collect();
        let new = Enrolment {
            programme,
            version: old.version + 1,
            edited_on: Some(today),
            ..old.clone()
        };
        let reply = reply(&new, false, diary.clashes_of(&new, &kept)?);
        let mut amendment = Amendment::default();
        diary.remake(&mut amendment, new, planned);
        Ok((amendment, reply))
    }
}

impl Enrolment {
    pub(super) fn check_is_running(&self, today: Date) -> Result<()> {
        if self.programme.end() < today {
            return Err(is_over());
        }
        self.check_has_not_stopped(today)
    }

    pub(super) fn check_has_not_stopped(&self, today: Date) -> Result<()> {
        if self.has_stopped(today) { Err(is_over()) } else { Ok(()) }
    }
}

fn is_over() -> Error {
    not_editable("this programme is over; start another")
}

impl Diary {
    /// Has `amendment` store `programme` with these `past` sessions. The rest are made anew.
    pub(super) fn remake(
        &self,
        amendment: &mut Amendment,
        programme: Enrolment,
        past: Vec<PlannedRow>,
    ) {
        let its = self.entries.iter().filter(|entry| entry.programme() == Some(&programme.id));
        let ids = its.map(|entry| entry.row.id.clone());
        amendment.removed.extend(ids.filter(|id| past.iter().all(|row| row.id != *id)));
        amendment.planned.extend(past);
        amendment.programmes.push(programme);
    }

    /// Refuses a member who would end or edit a coach's programme without staff's leave.
    pub(super) fn check_may_change(&self, context: &Context, programme: &Enrolment) -> Result<()> {
        if self.person.athlete.lets_change_programme(&context.actor, programme.is_own) {
            return Ok(());
        }
        let message = "your coach gave you this programme; ask them to change or end it";
        Err(Error::new(ErrorKind::Forbidden, Code::Forbidden, message))
    }
}

/// Replaces a single workout that is still to come. It keeps its id.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EditWorkout {
    pub workout_id: String,
    pub workout: Workout,
}

impl Operation for EditWorkout {
    type Reply = Created;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<Created> {
        let athlete = context.owners_id(None, Some(&self.workout_id)).await?;
        let (writer, reply) = context.amend(&athlete, |diary| self.make_in(diary)).await?;
        writer.commit().await?;
        Ok(reply)
    }
}

impl EditWorkout {
    fn make_in(&self, diary: &Diary) -> Result<(Amendment, Created)> {
        let old = match diary.find(&self.workout_id)? {
            Found::Planned(entry, _) if entry.programme().is_some() => {
                return Err(not_editable("this session is part of a programme; edit that"));
            }
            Found::Planned(entry, None) if entry.status == Status::Planned => &entry.row,
            _ => return Err(not_editable("this workout is past, so it stays as it was")),
        };
        let trainee = diary.trainee();
        let plans =
            WorkoutPlan::verify_all(vec![self.workout.clone()], trainee).map_err(|faults| {
                let is_only_limits = faults.0.iter().all(|it| it.code == Code::RestrictedExercise);
                let kind =
                    if is_only_limits { ErrorKind::CheckFailed } else { ErrorKind::BadInput };
                Error::listing(kind, faults.map(in_the_one_workout))
            })?;
        let doubts = plans.iter().flat_map(|plan| plan.doubts(trainee));
        let date = self.workout.date;
        let mut reply = Created {
            athlete: diary.person.athlete.id.clone(),
            workouts: vec![WorkoutStub { id: old.id.clone(), date }],
            programme: None,
            replayed: false,
            warnings: distinct(long_past(date, diary.today).into_iter().chain(doubts)),
        };
        let row = |plan: WorkoutPlan| PlannedRow {
            origin: PlannedFrom::Proposal(plan.workout().clone()),
            workout: plan.into_workout(),
            ..old.clone()
        };
        let planned = Vec::from_iter(plans.into_iter().map(row));
        reply.warnings.extend(diary.clashes(&[], &planned));
        Ok((Amendment { planned, ..Amendment::default() }, reply))
    }
}

/// The verifier's places are in a list of workouts, and this request has one.
fn in_the_one_workout(fault: Fault) -> Fault {
    let place = fault.place.as_deref().map(|it| it.replacen("workouts[0]", "workout", 1).into());
    Fault { place, ..fault }
}

fn not_editable(why: &str) -> Error {
    Error::new(ErrorKind::Conflict, Code::NotEditable, why)
}
