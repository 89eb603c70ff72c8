//! Which exercises serve a goal.

use super::Goal;
use crate::catalog::{Demand, Exercise, Function, Pattern};

impl Goal {
    pub(crate) fn suits(self, exercise: &Exercise) -> bool {
        let tagged = |function| exercise.function_tags.contains(function);
        let loaded = !exercise.equipment.is_empty();
        match self {
            Self::Strength => {
                tagged(Function::PrimaryStrength)
                    || exercise.movement_pattern == Some(Pattern::Carry)
            }
            Self::Hypertrophy => {
                loaded && (tagged(Function::SecondaryStrength) || tagged(Function::Accessory))
            }
            Self::BurnFat => tagged(Function::Capacity) || exercise.secondary_muscles.len() >= 3,
            Self::GeneralFitness => exercise.staple,
            Self::Mobility => {
                let jumps = exercise.has_demand(Demand::Impact);
                !jumps && (exercise.per_side || !loaded)
            }
        }
    }
}
