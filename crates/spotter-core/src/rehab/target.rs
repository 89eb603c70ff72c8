//! What a patient's four exercises must cover between them.

use super::factors::Factors;
use super::{Alignment, KneeExercise, ToeTouch};
use crate::vocab::{Set, Vocabulary};
use crate::vocabulary;

vocabulary! {
    Target as "target" {
        Valgus = "valgus_knee", Varus = "varus_knee", Flexibility = "limited_flexibility",
        Quadriceps = "quadriceps_strength",
    }
}

impl Target {
    pub(super) fn of(factors: &Factors) -> Set<Self> {
        let applies = |target: &Self| match target {
            Self::Valgus => factors.alignment == Alignment::Valgus,
            Self::Varus => factors.alignment == Alignment::Varus,
            Self::Flexibility => factors.toe_touch == ToeTouch::Cannot,
            Self::Quadriceps => true,
        };
        Self::ALL.iter().copied().filter(applies).collect()
    }

    pub fn is_covered_by(self, exercise: &KneeExercise) -> bool {
        let muscles = exercise.muscles;
        match self {
            Self::Valgus => muscles.glute_med_min >= 4,
            Self::Varus => muscles.adductors >= 3,
            Self::Flexibility => exercise.toe_touch && muscles.hamstring.min(muscles.glute_max) > 0,
            Self::Quadriceps => muscles.quad >= 4,
        }
    }

    /// [`Target::is_covered_by`] in words.
    pub fn strategy(self) -> &'static str {
        match self {
            Self::Valgus => "Hip abductor work (glute_med_min ≥ 4), with core_contra if possible",
            Self::Varus => "Adductor work (adductors ≥ 3, or higher), with core_contra if possible",
            Self::Flexibility => "A toe_touch exercise that works the hamstrings and glute max",
            Self::Quadriceps => "Quadriceps work (quad ≥ 4), the core of guideline care",
        }
    }
}
