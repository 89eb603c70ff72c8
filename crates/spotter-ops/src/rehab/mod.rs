//! The knee clinic: scoring, prescribing, reviewing, saved visits and progress.

mod access;
mod form;
mod prescribe;
mod progress;
mod record;
mod result;
#[cfg(test)]
mod tests;
mod visits;

pub use form::{LoadKneeForm, ShowKneeForm};
pub use prescribe::{KneeScores, PrescribeKnee, ReviewKnee, ScoreKnee};
pub use progress::{KneeProgress, Progress, Step};
pub use result::KneeResult;
pub use visits::{
    ClearRedFlag, ListVisits, ReviseVisit, ShowVisit, SignOffVisit, VisitList, VisitReply,
    VisitSummary,
};
