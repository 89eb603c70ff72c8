//! What a person says about today.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::catalog::{Catalog, Demand, Ix, Joint, Muscle};
use crate::checkin::CheckIn as Heard;
use crate::ids::ExerciseId;
use crate::select::{Client, ExerciseRequests, Intensity, Profile, ruled_out};
use crate::vocab::Set;
use crate::vocabulary;

/// It holds for one class, on top of the athlete's record.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "StoredCheckIn")]
pub struct CheckIn {
    pub intensity: Option<Intensity>,
    pub muscle_target: Set<Muscle>,
    pub muscle_lessen: Set<Muscle>,
    pub avoid_joints: Set<Joint>,
    pub avoid_demands: Set<Demand>,
    pub avoid: Vec<Named>,
    pub requests: Vec<Ask>,
    /// Their own words, oldest first.
    pub words: Vec<String>,
    /// What those words left unclear, for the coach to ask.
    pub questions: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "NamedExercise")]
pub struct Named {
    pub id: ExerciseId,
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "CheckInRequest")]
pub struct Ask {
    pub exercise: Named,
    pub standing: Standing,
}

vocabulary! {
    /// Whether a request reaches the planner, which still holds it to the person's limits.
    Standing as "standing" { Accepted = "accepted", Waiting = "waiting", Declined = "declined" }
}

impl Named {
    pub fn of(catalog: &Catalog, ix: Ix) -> Self {
        Self { id: catalog[ix].id.clone(), name: catalog[ix].name.clone() }
    }
}

impl Ask {
    /// A request skips the level filter, so one that the filter would stop waits for the coach.
    pub fn new(profile: &Profile, catalog: &Catalog, ix: Ix) -> Self {
        let is_within = catalog[ix].is_labelled() && profile.above_level(catalog, ix).is_none();
        let standing = if is_within { Standing::Accepted } else { Standing::Waiting };
        Self { exercise: Named::of(catalog, ix), standing }
    }
}

impl CheckIn {
    pub fn rule_out(&mut self, exercise: Named) {
        if !self.avoid.contains(&exercise) {
            self.avoid.push(exercise);
        }
    }

    /// Adds what was `heard` in `words`. No limit is lifted, whatever they say.
    pub fn hear(&mut self, words: String, heard: Heard, profile: &Profile, catalog: &Catalog) {
        let today = heard.preferences;
        self.intensity = today.intensity.or(self.intensity);
        self.muscle_lessen |= today.muscle_lessen;
        self.muscle_target = (self.muscle_target | today.muscle_target) - self.muscle_lessen;
        self.avoid_joints |= today.avoid_joints;
        self.avoid_demands |= today.avoid_demands;
        let ExerciseRequests { include, avoid } = &today.exercise_requests;
        for ix in avoid.iter().flat_map(|name| ruled_out(catalog, name).unwrap_or_default()) {
            self.rule_out(Named::of(catalog, ix));
        }
        for ix in include.iter().filter_map(|id| catalog.by_id(id)) {
            if self.requests.iter().all(|ask| ask.exercise.id != catalog[ix].id) {
                self.requests.push(Ask::new(profile, catalog, ix));
            }
        }
        if !self.words.contains(&words) {
            self.words.push(words);
            self.questions.extend(heard.questions);
        }
    }

    /// What the planner is told. A request for something that the catalogue has lost is dropped.
    pub fn as_client(&self, catalog: &Catalog) -> Client {
        let accepted = self.requests.iter().filter(|ask| ask.standing == Standing::Accepted);
        let include = accepted.map(|ask| ask.exercise.id.to_string());
        Client {
            intensity: self.intensity,
            muscle_target: self.muscle_target,
            muscle_lessen: self.muscle_lessen,
            avoid_joints: self.avoid_joints,
            avoid_demands: self.avoid_demands,
            exercise_requests: ExerciseRequests {
                include: include.filter(|id| catalog.by_id(id).is_some()).collect(),
                avoid: self.avoid.iter().map(|exercise| exercise.id.to_string()).collect(),
            },
            ..Client::default()
        }
    }
}
