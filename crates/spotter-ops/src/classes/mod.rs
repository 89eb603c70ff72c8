//! Classes on the timetable, from the roster to the last logged set.
//!
//! Staff edit a class at the `version` that they read. A check-in changes only that person's
//! place, so it conflicts with nobody.
//!
//! `edit` is the one way that a plan is written, `mend` follows up on a changed person or
//! catalogue, and `shown` is the one way that a plan is read.

mod advised;
mod check_in;
mod choices;
mod coach;
mod decision;
mod dose;
mod edit;
mod floor;
mod links;
mod members;
mod mend;
mod picks;
mod plan;
mod planned;
mod progress;
mod pulse;
mod rating;
mod report;
mod roster;
mod sample;
mod schedule;
mod series;
mod sets;
mod settings;
mod shown;
mod stations;
mod tick;
mod timetable;
mod timing;
mod undo;
mod week;
mod whiteboard;
mod workout;

use jiff::civil::Date;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_core::session::{Lineup, Place, SessionId, TrainingSession};
use spotter_core::text;
use spotter_store::Reader;

pub use check_in::{ClassCheckIn, SaveCheckIn, ShowCheckIn};
pub use choices::{Choices, ShowChoices, SwapOption};
pub use coach::{NamedPerson, SetCoach};
pub use decision::DecideRequest;
pub use dose::EditDose;
pub use floor::{Floor, Group, ShowFloor, Work};
pub use links::{Entrance, Guest, IssueLink, IssuedLink};
pub(crate) use mend::mend_open;
pub use picks::{PinPick, SwapPick};
pub use plan::{
    ClassOverview, ClassPlan, PlanClass, ShowClassBlueprint, ShowClassOverview, ShowClassPlan,
};
pub use progress::{Cue, RunClass};
pub(crate) use pulse::own_pulses;
pub use pulse::{Pulse, ShowOwnPulse, ShowPulse};
pub use rating::{RateExercise, Rating};
pub use report::{ClassReport, DayAttendance, Regular, ShowClassReport, Swapped};
pub use roster::{AddToClass, RemoveFromClass};
pub use sample::{seed_classes, seed_people};
pub use schedule::{EntryState, ShowTimetable, Timetable, TimetableEntry};
pub use series::{
    CancelDate, EndSeries, OpenDate, RepeatClass, Repetition, Series, SeriesDate, ShowRepetition,
};
pub use sets::LogClassSets;
pub(crate) use sets::log_of;
pub use settings::{RemoveTemplate, SaveEquipment, SaveTemplate, Settings, ShowSettings};
pub use stations::{OwnLap, Stations};
pub use tick::TickCheckIn;
pub use timetable::{
    ClassDetails, ClassHeading, ClassListing, ClassPage, CreateClass, ListClasses, RemoveClass,
    ShowClass, UpdateClass,
};
pub use timing::{Lap, Timing};
pub use undo::UndoPlan;
pub use week::{ClassWeek, PlanWeek, PlannedWeek, ShowWeek, UnplannedClass};
pub use whiteboard::{Meaning, ReadWhiteboard, UnclearName, Whiteboard};
pub use workout::{ClassExercise, ClassWorkout, OwnDrill, ShowClassWorkout};

use crate::{Context, Error, ErrorKind, Result, Role};

/// A class and its people, as they are stored, and moved on by any laps that have ended since.
///
/// Store its session only after [`progress::save_finished_rounds`], or those laps would be lost.
struct LoadedClass {
    session: TrainingSession,
    roster: Vec<Place>,
    today: Date,
}

impl LoadedClass {
    async fn read(context: &Context, reader: &mut Reader, id: &SessionId) -> Result<Self> {
        let session = reader.class(id).await?.ok_or_else(|| unknown_class(id))?;
        Self::with_roster(context, reader, session.at(context.now())).await
    }

    /// The class with everyone's part in it, or that of `only` one athlete.
    async fn with_lineup(
        context: &Context,
        reader: &mut Reader,
        id: &SessionId,
        only: Option<&UserId>,
    ) -> Result<(Self, Lineup)> {
        let found = reader.class_with_lineup(id, only).await?;
        let (mut session, mut lineup) = found.ok_or_else(|| unknown_class(id))?;
        lineup.catch_up(&mut session, context.now());
        Ok((Self::with_roster(context, reader, session).await?, lineup))
    }

    /// To a client, a class that they aren't in doesn't exist.
    async fn with_roster(
        context: &Context,
        reader: &mut Reader,
        session: TrainingSession,
    ) -> Result<Self> {
        let stored =
            Self { roster: reader.roster(&session.id).await?, session, today: context.today() };
        if context.actor.role == Role::Client && stored.place(&context.actor.id).is_err() {
            return Err(unknown_class(&stored.session.id));
        }
        Ok(stored)
    }

    fn place(&self, athlete: &UserId) -> Result<&Place> {
        self.roster.iter().find(|place| place.athlete.id == *athlete).ok_or_else(|| {
            let message = format!("{} is not in this class", text::quoted(athlete.as_str()));
            Error::new(ErrorKind::NotFound, Code::UnknownAthlete, message)
        })
    }

    /// The place of `athlete`, if the caller may see it.
    fn place_for(&self, context: &Context, athlete: &UserId) -> Result<&Place> {
        context.check_reach(athlete)?;
        self.place(athlete)
    }

    /// Refuses a finished class, and one that has moved on from the version that was read.
    fn check_open_at(&self, read_at: Option<u32>) -> Result<()> {
        if read_at.is_some_and(|version| version != self.session.version) {
            return Err(edit::conflict());
        }
        self.check_unfinished()
    }

    fn check_unfinished(&self) -> Result<()> {
        if self.session.is_finished {
            return Err(refusal(Code::ClassFinished, "this class is over and can't change"));
        }
        Ok(())
    }
}

pub(crate) fn unknown_class(id: &SessionId) -> Error {
    let message = format!("unknown class {}", text::quoted(id.as_str()));
    Error::new(ErrorKind::NotFound, Code::UnknownClass, message)
}

fn no_plan() -> Error {
    refusal(Code::NoPlan, "this class has no plan yet")
}

/// The request is well formed, and the state of the class says no.
fn refusal(code: Code, message: impl Into<String>) -> Error {
    Error::listing(ErrorKind::CheckFailed, Fault::new(code, message).into())
}
