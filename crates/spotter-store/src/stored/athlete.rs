//! An athlete, but for their limits, which are rows.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use spotter_core::athlete::{Athlete, Personal, Sex};
use spotter_core::catalog::{Equipment, Level, Muscle};
use spotter_core::dose::{Unit, Weight};
use spotter_core::history::Length;
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::limit::{Limit, Limits};
use spotter_core::select::{Goal, Intensity, Preferences};
use spotter_core::vocab::Set;

use super::Document;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredAthlete {
    pub id: UserId,
    name: Option<String>,
    date_of_birth: Option<Date>,
    sex: Option<Sex>,
    body_weight: Option<(f64, Unit)>,
    notes: Option<String>,
    strength_capacity: Option<Level>,
    skill_capacity: Option<Level>,
    primary_goal: Option<Goal>,
    intensity: Option<Intensity>,
    #[serde(default)]
    muscle_target: Set<Muscle>,
    #[serde(default)]
    muscle_lessen: Set<Muscle>,
    #[serde(default)]
    include: Vec<String>,
    #[serde(default)]
    favorites: Vec<String>,
    #[serde(default)]
    recent: Vec<String>,
    #[serde(default)]
    exercise_names: BTreeMap<String, String>,
    /// By the clinic's plan.
    #[serde(default)]
    prescribed: BTreeMap<String, Vec<ExerciseId>>,
    unit: Option<Unit>,
    distance_unit: Option<Length>,
    novelty_preference: f64,
    equipment: Option<Vec<Equipment>>,
    #[serde(default)]
    linked_ids: Vec<UserId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    self_directed: bool,
    version: u32,
}

impl Document for StoredAthlete {
    const VERSION: u32 = 2;
}

impl From<&Athlete> for StoredAthlete {
    fn from(athlete: &Athlete) -> Self {
        let (personal, wants) = (athlete.personal.clone(), athlete.preferences.clone());
        Self {
            id: athlete.id.clone(),
            name: athlete.name.clone(),
            date_of_birth: personal.date_of_birth,
            sex: personal.sex,
            body_weight: personal.body_weight.map(|weight| (weight.amount, weight.unit)),
            notes: personal.notes,
            strength_capacity: wants.strength_capacity,
            skill_capacity: wants.skill_capacity,
            primary_goal: wants.primary_goal,
            intensity: wants.intensity,
            muscle_target: wants.muscle_target,
            muscle_lessen: wants.muscle_lessen,
            include: wants.include,
            favorites: wants.favorites,
            recent: wants.recent,
            exercise_names: athlete.exercise_names.clone(),
            prescribed: athlete.limits.prescribed().clone(),
            unit: athlete.unit,
            distance_unit: athlete.distance_unit,
            novelty_preference: athlete.novelty_preference,
            equipment: athlete.equipment.clone(),
            linked_ids: athlete.linked_ids.clone(),
            self_directed: athlete.self_directed,
            version: athlete.version,
        }
    }
}

impl StoredAthlete {
    /// The only way to an [`Athlete`] from a row, so that none is read without their limits.
    pub fn with(self, limits: Vec<Limit>) -> Athlete {
        Athlete {
            id: self.id,
            name: self.name,
            has_namesake: false,
            personal: Personal {
                date_of_birth: self.date_of_birth,
                sex: self.sex,
                body_weight: self.body_weight.map(|(amount, unit)| Weight::new(amount, unit)),
                notes: self.notes,
            },
            preferences: Preferences {
                strength_capacity: self.strength_capacity,
                skill_capacity: self.skill_capacity,
                primary_goal: self.primary_goal,
                intensity: self.intensity,
                muscle_target: self.muscle_target,
                muscle_lessen: self.muscle_lessen,
                include: self.include,
                favorites: self.favorites,
                recent: self.recent,
            },
            limits: Limits::from_storage(limits, self.prescribed),
            unit: self.unit,
            distance_unit: self.distance_unit,
            novelty_preference: self.novelty_preference,
            equipment: self.equipment,
            linked_ids: self.linked_ids,
            self_directed: self.self_directed,
            exercise_names: self.exercise_names,
            version: self.version,
        }
    }
}
