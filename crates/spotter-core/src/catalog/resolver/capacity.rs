//! The heaviest load that somebody could log with an exercise and mean that exercise.

use crate::catalog::{Exercise, Level, Loading, Pattern};

/// An ankle weight, or something held on the lap.
const DRILL_KG: f64 = 10.0;
/// A vest or a plate.
const BODY_KG: f64 = 25.0;
/// One band, ball or dumbbell.
const ONE_THING_KG: f64 = 70.0;
/// These are for a pair, as some apps log the two together.
const SMALL_LIFT_KG: f64 = 100.0;
const HAND_WEIGHTS_KG: f64 = 200.0;

/// Equipment that only holds the body up. Any other kind may be the load, as a stone is.
const PROPS: [&str; 7] =
    ["bench", "box", "trx", "sliders", "swiss_ball", "bosu_ball", "foam_roller"];

/// True too of an exercise that too little is known about.
pub fn can_take(exercise: &Exercise, kg: f64) -> bool {
    most_kg(exercise)
        .filter(|_| exercise.is_labelled())
        .is_none_or(|most| kg.is_nan() || kg <= most)
}

fn most_kg(exercise: &Exercise) -> Option<f64> {
    let is_called = |word| exercise.name.to_lowercase().contains(word);
    match exercise.loading {
        Loading::None => {
            let has_only_props = exercise.equipment.iter().all(|it| PROPS.contains(&it.as_str()));
            let is_drill = exercise.is_drill() || exercise.strength_level == Level::VeryLow;
            let most = if is_drill { DRILL_KG } else { BODY_KG };
            (has_only_props && !is_called("weighted")).then_some(most)
        }
        Loading::Band | Loading::Ball => Some(ONE_THING_KG),
        Loading::Dumbbell
            if exercise.is_one_weight()
                || exercise.movement_pattern == Some(Pattern::LegIsolation) =>
        {
            Some(ONE_THING_KG)
        }
        Loading::Dumbbell | Loading::Kettlebell => {
            let small = [Some(Pattern::ArmIsolation), Some(Pattern::ShoulderIsolation)];
            let is_small = small.contains(&exercise.movement_pattern) && !is_called("shrug");
            Some(if is_small { SMALL_LIFT_KG } else { HAND_WEIGHTS_KG })
        }
        _ => None,
    }
}
