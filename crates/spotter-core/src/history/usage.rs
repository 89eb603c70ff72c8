//! Which exercises an athlete does, how often, and for what.

use jiff::civil::Date;
use rustc_hash::FxHashMap;

use super::{BlockType, LoggedSet, LoggedWorkout};
use crate::catalog::{Catalog, Ix};
use crate::select::Goal;
use crate::vocab::Set;

/// Where a log has no blocks, this many exercises at the start of a workout are its main work.
const MAIN_EXERCISES: usize = 2;

/// An athlete's use of one exercise, its twins and all that maps to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Use {
    /// The number of workouts.
    pub times: u32,
    pub last: Date,
    pub blocks: Set<BlockType>,
    pub goals: Set<Goal>,
}

#[derive(Debug, Clone, Default)]
pub struct Usage(FxHashMap<Ix, Use>);

impl Usage {
    pub fn of(workouts: &[LoggedWorkout], catalog: &Catalog) -> Self {
        let mut usage = FxHashMap::default();
        for workout in workouts {
            let date = workout.date();
            let mut positions: FxHashMap<Ix, usize> = FxHashMap::default();
            for set in &workout.sets {
                let Some(ix) = set.find_in(catalog).map(|ix| catalog.canonical(ix)) else {
                    continue;
                };
                let unused = Use { times: 0, last: date, blocks: Set::EMPTY, goals: Set::EMPTY };
                let used = usage.entry(ix).or_insert(unused);
                let next = positions.len();
                let position = *positions.entry(ix).or_insert(next);
                used.times += u32::from(position == next);
                used.last = used.last.max(date);
                used.blocks.insert(set.block_type.unwrap_or_else(|| likely_block(set, position)));
                used.goals |= workout.goal.or_else(|| likely_goal(set)).into_iter().collect();
            }
        }
        Self(usage)
    }

    pub fn get(&self, catalog: &Catalog, ix: Ix) -> Option<&Use> {
        self.0.get(&catalog.canonical(ix))
    }

    /// How often each canonical exercise was done, in no order.
    pub fn times(&self) -> impl Iterator<Item = (Ix, u32)> {
        self.0.iter().map(|(&ix, used)| (ix, used.times))
    }
}

fn likely_block(set: &LoggedSet, position: usize) -> BlockType {
    if !set.is_working() {
        BlockType::Warmup
    } else if position < MAIN_EXERCISES {
        BlockType::Main
    } else {
        BlockType::Accessory
    }
}

/// The goal that a loaded working set's reps are usually for.
fn likely_goal(set: &LoggedSet) -> Option<Goal> {
    match set.reps.filter(|_| set.is_working() && set.weight.is_some())? {
        1..=5 => Some(Goal::Strength),
        6..=12 => Some(Goal::Hypertrophy),
        _ => None,
    }
}
