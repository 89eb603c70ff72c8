//! A class on the timetable: when it is, who comes, what they said at the door, how far it has got.
//!
//! Each person has a [`Share`] of the plan, with names and doses, for the rounds still to come.
//! When a round ends, their part of it becomes a [`FinishedRound`]. Every view of a class is put
//! together from those two by its [`Lineup`].

mod check_in;
mod laps;
mod lineup;
mod on_screen;
mod picks;
mod rounds;
mod share;
mod sheet;
mod undo;

use jiff::civil::{Date, Time};
use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::Serialize;

pub use check_in::{Ask, CheckIn, Standing};
pub use lineup::{FinishedRound, Lineup, Participant, Row};
pub use on_screen::on_screen;
pub use picks::{Loaded, load_picks, shares_of};
pub use rounds::{Interval, Part, Round, Timer};
pub use share::{Item, Notice, Share, Slot};
pub use sheet::{sheet, why_done};
pub use undo::{PlanInForce, Step};

use crate::athlete::Athlete;
use crate::group::{Room, Template, Usage};
use crate::limit::Subject;
use crate::vocabulary;

/// A class that runs past midnight on the server's clock keeps its links for this long.
const OVERRUN: SignedDuration = SignedDuration::from_hours(3);
/// How long after a class a phone may still send the sets that were entered in it.
const LATE_SETS: SignedDuration = SignedDuration::from_hours(7 * 24);

crate::id_type!(
    /// One class on one day.
    SessionId
);

vocabulary! {
    Status as "status" { Lobby = "lobby", Planned = "planned", Running = "running", Finished = "finished" }
}

/// All that is stored of a class but its people.
#[derive(Debug, Clone, PartialEq)]
pub struct TrainingSession {
    pub id: SessionId,
    pub name: String,
    pub date: Date,
    pub time: Option<Time>,
    /// A copy, so that editing a template changes no class under way.
    pub template: Template,
    pub equipment: Option<Room>,
    pub usage: Usage,
    pub warmup: bool,
    pub seed: u64,
    pub join_code: String,
    pub plan: Option<PlanInForce>,
    /// The round under way, from 1. It is 0 before the start.
    pub round: usize,
    /// How many rounds are records. Going back to one shows it again, and doesn't reopen it.
    pub finished_rounds: usize,
    pub timer: Timer,
    pub is_finished: bool,
    /// Rises with each edit by staff, and not with a check-in.
    pub version: u32,
    pub created: Timestamp,
    pub edited: Timestamp,
}

impl TrainingSession {
    pub fn status(&self) -> Status {
        match self.plan {
            _ if self.is_finished => Status::Finished,
            None => Status::Lobby,
            Some(_) if self.round == 0 => Status::Planned,
            Some(_) => Status::Running,
        }
    }

    /// Whether a round is under way or finished, so that its list of rounds is set.
    pub fn has_begun(&self) -> bool {
        self.round > 0 || self.finished_rounds > 0
    }

    /// Counts an edit by staff.
    pub fn note_edit(&mut self, now: Timestamp) {
        (self.version, self.edited) = (self.version + 1, now);
    }

    /// After this, nothing that came before can be undone.
    pub fn forget_steps(&mut self) {
        self.plan.iter_mut().for_each(|plan| plan.steps.clear());
    }

    /// Whether its check-in links work: until it is finished, or its day is over.
    pub fn is_open(&self, today: Date, now: Timestamp) -> bool {
        !self.is_finished && (today <= self.date || now.duration_since(self.edited) < OVERRUN)
    }

    /// Whether its links still deliver sets that a phone kept while it had no signal.
    pub fn takes_late_sets(&self, today: Date, now: Timestamp) -> bool {
        now.duration_since(self.edited).min(today.duration_since(self.date)) <= LATE_SETS
    }
}

/// One athlete on a roster.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "RosterPlace")]
pub struct Place {
    pub athlete: Athlete,
    /// Missing until they have checked in.
    pub check_in: Option<CheckIn>,
    /// A phone holds their link.
    pub has_link: bool,
}

impl Place {
    /// Whether the class's QR code offers this name. Never if it would show what somebody said.
    pub fn is_unclaimed(&self) -> bool {
        !self.has_link && self.check_in.is_none()
    }

    /// All that their check-in for a class on `day` raised, and no coach has dealt with yet.
    pub fn to_tick(&self, day: Date) -> impl Iterator<Item = &str> {
        self.check_in.iter().flat_map(CheckIn::to_tick).chain(self.conditions_to_confirm(day))
    }

    /// The conditions that they named, but for those that are ticked or on their record by `day`.
    pub fn conditions_to_confirm(&self, day: Date) -> impl Iterator<Item = &str> {
        let is_on_record = move |id: &str| {
            let mut current = self.athlete.limits.standing().filter(|it| it.is_current(day));
            current.any(|it| matches!(&it.subject, Subject::Condition(known) if known.id == id))
        };
        let open = self.check_in.iter().flat_map(|said| {
            said.conditions.iter().map(String::as_str).filter(|id| !said.is_ticked(id))
        });
        open.filter(move |id| !is_on_record(id))
    }
}
