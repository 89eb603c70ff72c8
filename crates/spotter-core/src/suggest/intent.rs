//! What somebody wants exercises for.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::caps::Cap;
use crate::catalog::resolver::Filter;
use crate::catalog::{Catalog, Equipment, Exercise, Muscle, Pattern};
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::history::BlockType;
use crate::select::Goal;
use crate::vocab::{Set, Vocabulary};

const COUNT: Cap = Cap::new(100, "suggestions for one intent");
const DEFAULT_COUNT: usize = 5;

/// Every field narrows the choice, and any may be left out.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Intent {
    pub block_type: Option<BlockType>,
    /// Any one of these.
    pub patterns: Set<Pattern>,
    /// Any one of these.
    pub muscles: Set<Muscle>,
    /// The athlete's own unless given.
    pub goal: Option<Goal>,
    /// 5 unless given.
    #[schemars(range(min = 1, max = 100))]
    pub count: Option<usize>,
    /// True puts every familiar exercise first, and false ignores history. Left out, the
    /// novelty preference sets the mix.
    pub prefer_historical: Option<bool>,
    /// All that there is to train with, in place of the athlete's own. Empty is body weight only.
    pub equipment_available: Option<Vec<Equipment>>,
    /// Leaves out what was done in this many days up to today.
    pub not_within_days: Option<u16>,
}

/// How well an exercise answers an intent, the best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Direct,
    /// By a secondary muscle or pattern, or for want of tags.
    Indirect,
}

impl Intent {
    pub fn check(&self, catalog: &Catalog) -> Result<(), Faults> {
        let mut faults = Faults::default();
        faults.keep(check_count(self.count));
        faults.keep(check_equipment(self.equipment_available.as_deref(), catalog));
        faults.or(())
    }

    pub fn count(&self) -> usize {
        self.count.unwrap_or(DEFAULT_COUNT)
    }

    pub(super) fn fit(&self, exercise: &Exercise, goal: Goal) -> Option<Fit> {
        let pattern =
            fit_of(self.patterns, exercise.movement_pattern, exercise.secondary_patterns)?;
        let muscle = fit_of(self.muscles, exercise.primary_muscle, exercise.secondary_muscles)?;
        Some(pattern.max(muscle).max(self.block_fit(exercise, goal)?))
    }

    /// A drill is no working set, so it is offered only where one is asked for.
    fn block_fit(&self, exercise: &Exercise, goal: Goal) -> Option<Fit> {
        let wants_drills = self.patterns.contains(Pattern::Mobility) || goal == Goal::Mobility;
        match self.block_type {
            None => (wants_drills || !exercise.is_drill()).then_some(Fit::Direct),
            Some(block) if block.suits(exercise) => Some(Fit::Direct),
            Some(BlockType::Warmup | BlockType::Cooldown) => None,
            Some(_) => (!exercise.is_drill()).then_some(Fit::Indirect),
        }
    }
}

fn fit_of<T: Vocabulary>(wanted: Set<T>, own: Option<T>, also: Set<T>) -> Option<Fit> {
    if wanted.is_empty() || own.is_some_and(|own| wanted.contains(own)) {
        Some(Fit::Direct)
    } else {
        wanted.intersects(also).then_some(Fit::Indirect)
    }
}

pub fn check_count(count: Option<usize>) -> Result<(), Fault> {
    match count {
        Some(0) => Err(Fault::new(Code::InvalidValue, "must be at least 1")),
        count => COUNT.check(count.unwrap_or_default()),
    }
    .map_err(|fault| fault.at("count"))
}

/// A kind that no exercise needs is probably misspelt, and would silently rule exercises out.
pub fn check_equipment(available: Option<&[Equipment]>, catalog: &Catalog) -> Result<(), Fault> {
    let mut equipment = available.unwrap_or_default().to_vec();
    equipment.retain(|kind| !kind.is_full_gym() && !kind.is_no_outdoors());
    let filter = Filter { equipment, ..Filter::default() };
    filter.check(catalog).map_err(|fault| fault.at("equipment_available"))
}
