//! What a number in a plan or a programme can sanely be.

use crate::caps::Cap;
use crate::fields::Bound;
use crate::history::HEAVIEST_KG;

pub const SETS: Bound = 1.0..=30.0;
pub const REPS: Bound = 1.0..=300.0;
pub const LOAD_KG: Bound = 0.0..=HEAVIEST_KG;
pub const INCREMENT_KG: Bound = 0.1..=25.0;
pub const RPE: Bound = 1.0..=10.0;
pub const RIR: Bound = 0.0..=9.0;
pub const SECONDS: Bound = 1.0..=21_600.0;
pub const DISTANCE_M: Bound = 1.0..=200_000.0;
pub const REST_SECONDS: Bound = 0.0..=1_800.0;
pub const PERCENT: Bound = 20.0..=100.0;
pub const RESTART_PERCENT: Bound = 50.0..=95.0;
pub const PHASE_WEEKS: Bound = 1.0..=52.0;
pub const DAYS_PER_WEEK: Bound = 1.0..=7.0;
pub const MINUTES: Bound = 1.0..=60.0;

pub const WORKOUTS: Cap = Cap::new(100, "workouts in one call");
pub const WORKOUT_ENTRIES: Cap = Cap::new(100, "entries in one workout");
pub const WEEKS: Cap = Cap::new(52, "weeks in a programme");
pub const CHANGES: Cap = Cap::new(20, "changes in one call");
pub const BENDS: Cap = Cap::new(100, "pauses, swaps and other dated changes in a programme");
pub const DAYS: Cap = Cap::new(7, "days in a programme");
pub const SLOTS: Cap = Cap::new(20, "slots in a day");
pub const SLOT_NOTE: Cap = Cap::new(500, "characters in a slot's note");
pub const LINES: Cap = Cap::new(12, "entries in a list of sets or stages");
pub const DAY_LINES: Cap = Cap::new(40, "entries of sets in a day");
