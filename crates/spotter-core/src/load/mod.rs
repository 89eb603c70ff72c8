//! What one person should lift next, and why.
//!
//! A [`Lifter`] reads one history, however it was logged, and answers a [`Question`] about one
//! exercise with a [`Step`]. Programmes, single workouts, classes and care plans all ask here.
//!
//! Inside this module a load is all that is moved, in the person's unit: for a pull-up the body
//! and what is added, and for an assisted one the body less the help. More is then always harder.

mod attempt;
mod ladder;
mod lift_log;
mod lifter;
mod max;
mod one_off;
mod opening;
mod plates;
mod progression;
mod question;
mod rack;
mod ramp;
mod reason;
mod related;
mod reps;
mod setback;
mod stages;
mod start;
mod stretch;
mod warmup;
mod weights;

pub(crate) use lift_log::Planning;
pub use lift_log::recall_from;
pub use lifter::{Lifter, Lifting, Standing, Step};
pub use one_off::OneOff;
pub(crate) use opening::{opening_kg, takes_big_steps};
pub use plates::Plates;
pub(crate) use question::MIDDLING;
pub use question::{
    FreshStart, Method, Question, Restart, Rule, Scheme, Stage, Track, TrainingMax,
};
pub(crate) use reason::{HELD_DOWN, LONG_BREAK, SHORT_BREAK, STALLED, was_a_guess};
pub use reps::Reps;
pub(crate) use reps::whole;
pub(crate) use setback::SHORT_BREAK_DAYS;
pub use weights::Weights;
pub(crate) use weights::most_kg;
