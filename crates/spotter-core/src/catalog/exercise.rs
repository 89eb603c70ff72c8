//! An exercise with its labels settled.

use schemars::JsonSchema;
use serde::Serialize;

use super::signs::Suspected;
use super::{
    Demand, Entry, Equipment, Fatigue, Function, Joint, Level, Loading, Measure, Muscle, Pattern,
    Worth,
};
use crate::ids::ExerciseId;
use crate::vocab::{Set, Vocabulary};

/// Serialises in the catalogue file format, so an export reads back as an [`Entry`].
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Exercise {
    pub id: ExerciseId,
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name_zh: Option<String>,
    pub aliases: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub primary_muscle: Option<Muscle>,
    pub secondary_muscles: Set<Muscle>,
    /// Missing when nobody knows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loaded_joints: Option<Set<Joint>>,
    /// Those of them that it loads only lightly.
    pub light_joints: Set<Joint>,
    /// Missing when nobody knows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub demands: Option<Set<Demand>>,
    /// In set 1, the demands from `supine` on are unknown unless they are listed.
    pub label_set: u8,
    /// One arm can do it alone.
    pub one_arm: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub movement_pattern: Option<Pattern>,
    pub secondary_patterns: Set<Pattern>,
    pub function_tags: Set<Function>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fatigue_profile: Option<Fatigue>,
    /// High when nobody knows.
    pub strength_level: Level,
    /// High when nobody knows.
    pub skill_level: Level,
    pub equipment: Vec<Equipment>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub family: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub movement: Option<String>,
    pub worth: Worth,
    pub staple: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cue: Option<String>,
    pub dose: Measure,
    pub per_side: bool,
    pub loading: Loading,
    pub easier: Vec<ExerciseId>,
    pub harder: Vec<ExerciseId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map_to: Option<ExerciseId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub confirmed: bool,
    /// Its muscles and patterns are an assistant's word, and its joints, demands and levels unknown.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub provisional: bool,
    /// The business doesn't offer it. History may still name it.
    #[serde(skip)]
    pub hidden: bool,
    /// Joints and demands that the labels leave out and probably shouldn't.
    #[serde(skip)]
    pub suspected: Suspected,
}

impl Exercise {
    pub(super) fn from_entry(mut entry: Entry) -> Self {
        let provisional = entry.is_provisional();
        if provisional {
            (entry.loaded_joints, entry.demands, entry.one_arm) = (None, None, None);
            (entry.strength_level, entry.skill_level) = (None, None);
        }
        let dose = entry.dose.unwrap_or_else(|| super::movement::likely_dose(&entry));
        let per_side = entry.per_side.unwrap_or_else(|| super::movement::is_one_sided(&entry));
        let loading = entry.loading.unwrap_or_else(|| Loading::likely(&entry));
        let (id, staple) = (entry.id(), entry.staple.unwrap_or_default());
        let light_joints = entry.light_joints.unwrap_or_default();
        let loaded_joints = entry.loaded_joints.map(|loaded| loaded | light_joints);
        let mut equipment = entry.equipment.unwrap_or_default();
        equipment.sort();
        equipment.dedup();
        Self {
            id,
            name: entry.name,
            name_zh: entry.name_zh,
            aliases: entry.aliases,
            primary_muscle: entry.primary_muscle,
            secondary_muscles: entry.secondary_muscles.unwrap_or_default(),
            loaded_joints,
            light_joints: light_joints & loaded_joints.unwrap_or_default(),
            demands: entry.demands,
            label_set: entry.label_set.unwrap_or(1),
            one_arm: entry.one_arm.unwrap_or_default(),
            movement_pattern: entry.movement_pattern,
            secondary_patterns: entry.secondary_patterns.unwrap_or_default(),
            function_tags: entry.function_tags.unwrap_or_default(),
            fatigue_profile: entry.fatigue_profile,
            strength_level: entry.strength_level.unwrap_or(Level::High),
            skill_level: entry.skill_level.unwrap_or(Level::High),
            equipment,
            family: entry.family.filter(|family| !family.is_empty()),
            movement: entry.movement.filter(|movement| !movement.is_empty()),
            worth: entry.worth.unwrap_or(if staple { Worth::Good } else { Worth::Fair }),
            staple,
            cue: entry.cue,
            dose,
            per_side,
            loading,
            easier: entry.easier,
            harder: entry.harder,
            map_to: entry.map_to,
            confirmed: entry.confirmed.unwrap_or_default(),
            provisional,
            hidden: false,
            suspected: Suspected::default(),
        }
    }

    /// Its name, Chinese name and aliases.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let names = std::iter::once(&self.name).chain(&self.name_zh).chain(&self.aliases);
        names.map(String::as_str)
    }

    /// Whether enough is known about it to offer it unasked.
    pub fn is_labelled(&self) -> bool {
        self.primary_muscle.is_some() && self.movement_pattern.is_some() && !self.provisional
    }

    /// The joints that it is known to load, and not known to load lightly.
    pub fn heavy_joints(&self) -> Set<Joint> {
        self.loaded_joints.unwrap_or_default() - self.light_joints
    }

    /// The demands that its labels say nothing about.
    pub fn unknown_demands(&self) -> Set<Demand> {
        match self.demands {
            Some(listed) => Demand::newer_than(self.label_set) - listed,
            None => Set::of(Demand::ALL),
        }
    }

    /// Those that it has, and those that nobody has said that it lacks.
    pub fn possible_demands(&self) -> Set<Demand> {
        self.demands.unwrap_or_default() | self.unknown_demands()
    }

    /// A primary or secondary strength exercise.
    pub fn is_main_lift(&self) -> bool {
        self.function_tags.contains(Function::PrimaryStrength)
            || self.function_tags.contains(Function::SecondaryStrength)
    }

    /// A squat, a hinge or a lunge.
    pub fn is_leg_work(&self) -> bool {
        let [(legs, _), ..] = Pattern::main_groups();
        self.movement_pattern.is_some_and(|pattern| legs.contains(pattern))
    }

    /// Any of those, or small work for the legs or hips.
    pub fn is_for_the_legs(&self) -> bool {
        self.is_leg_work() || self.movement_pattern == Some(Pattern::LegIsolation)
    }

    /// Whether it is known to demand that.
    pub fn has_demand(&self, demand: Demand) -> bool {
        self.demands.is_some_and(|demands| demands.contains(demand))
    }

    /// A squat, a lunge or the like that leaves the floor. Skipping and jogging are not.
    pub fn is_jump(&self) -> bool {
        self.has_demand(Demand::Impact) && self.movement_pattern != Some(Pattern::Conditioning)
    }

    /// Running or walking, where a distance means the same from one exercise to another.
    pub fn is_on_foot(&self) -> bool {
        matches!(self.family.as_deref(), Some("run" | "walk" | "treadmill"))
    }

    pub fn is_balance_work(&self) -> bool {
        self.movement.as_deref() == Some("balance")
    }

    /// Done with more than the body and a band.
    pub fn is_loaded(&self) -> bool {
        self.equipment.iter().any(|kind| kind.as_str() != "bands")
    }

    /// Only a warm-up drill or a stretch, and so no working set.
    pub fn is_drill(&self) -> bool {
        let drills = Set::of(&[Function::Warmup, Function::Cooldown]);
        !self.function_tags.is_empty() && (self.function_tags - drills).is_empty()
    }

    /// Whether a namesake that works `muscles` could be this exercise. One "Air Bike" is a
    /// machine and another a crunch, and neither may take the other's safety labels.
    pub fn could_work(&self, muscles: Set<Muscle>) -> bool {
        muscles.is_empty() || self.muscles().is_empty() || self.muscles().intersects(muscles)
    }

    /// The primary and secondary muscles.
    pub fn muscles(&self) -> Set<Muscle> {
        self.secondary_muscles | self.primary_muscle.into_iter().collect()
    }
}
