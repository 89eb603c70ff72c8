//! Training that was done, whether imported from an app or logged against a plan.

mod activity;
pub mod bounds;
mod clock;
mod deloads;
mod distance;
mod edit;
mod effort;
mod endurance;
mod estimate;
mod figure;
mod join;
mod lately;
mod lifted;
mod log;
mod logbook;
mod merge;
mod muscles;
mod neglect;
mod pain;
mod set_done;
mod slips;
mod stall;
mod summary;
mod tally;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod usage;
mod weekly_load;

pub use activity::Activity;
pub use clock::set_clocks;
pub(crate) use deloads::{Deloads, is_just_back};
pub use distance::{BareDistance, FASTEST_PACE, Length};
pub use edit::Correction;
pub use effort::SAME_KG;
pub use endurance::{Endurance, Sport};
pub(crate) use endurance::{heart_rate, seconds_a_metre};
pub use estimate::{epley, estimated_max};
pub use figure::Figure;
pub(crate) use lately::LAY_OFF_DAYS;
pub use lately::{Lately, Review, days_off};
pub use lifted::{known_unit, usual_unit};
pub use log::{
    BlockType, LoggedSet, LoggedWorkout, SetId, SetKind, SetSource, between, latest_day,
};
pub use logbook::{History, KeyedLog, LogKey};
pub use merge::{Assumed, Changes, Merged, OnClash, Terms, merge};
pub use muscles::MuscleSets;
pub use neglect::{four_weeks_start, neglected_patterns};
pub use pain::{SEVERE_PAIN, TELLING_PAIN, pains};
pub(crate) use pain::{milder_before, stopping_pain};
pub use set_done::SetDone;
pub use slips::{HEAVIEST_KG, Slips, doubts};
pub use stall::{JUDGED_WEEKS, STALL_WEEKS, Stall, stalls};
pub use summary::{Summary, Week};
pub use tally::{DayMax, EstimatedMax, ExerciseTotals, PersonalBest, Records};
pub use usage::{Usage, Use};
pub use weekly_load::{WeeklyLoad, Workload};
