//! One athlete's training: workout plans, logs of what was done, and programmes.
//!
//! A [`Workout`] is a proposal, and [`WorkoutPlan::verify`] is the only way to finish one.
//! A [`Programme`] is a short [`Description`] that [`Course::unfold`] makes into sessions,
//! each through that same gate.

mod adjusted;
mod balance;
mod bends;
mod bounds;
mod builtin;
mod change;
mod check;
mod check_slots;
mod course;
mod dates;
mod description;
mod done;
mod edit;
mod fill;
mod fit;
mod goal;
mod log;
mod makeshift;
mod merge;
mod needs;
mod notch;
mod phasing;
mod remarks;
mod revision;
mod scheme;
mod session;
mod sheet;
mod single;
mod slot;
mod stalled;
mod strict;
mod timetable;
mod today;
mod trainee;
mod unfold;
mod verify;
mod workout;

pub use balance::{balance, compete};
pub use bends::{
    Adjustment, Bends, ChosenLoad, Delay, FormerDays, Moved, Pause, SessionDose, Sessions, Swapped,
    Trip,
};
pub use builtin::Builtin;
pub use change::{Change, Changed, Kit, Move, Repeat, Resume, Rework, SlotChange, Swap, holders};
pub use check::Programme;
pub use course::Course;
pub use dates::{day_done, is_future, long_past};
pub use description::{Day, Description, Phase, PhaseKind, TimedBlock, Weekday};
pub use done::{Done, RepsDone};
pub use log::Log;
pub use merge::both_notes;
pub use session::{Outcome, Session, Status, skipped};
pub use slot::{Amount, InEachUnit, Line, NumberOr, Slot};
pub use timetable::Week;
pub use today::Today;
pub use trainee::Trainee;
pub use verify::{WorkoutPlan, fill_in_names};
pub use workout::{Block, Sets, Superset, Workout};

#[cfg(test)]
mod tests;
