//! free-exercise-db's JSON, as it is published.
//!
//! It says nothing of joints or demands, so those stay unknown unless a built-in exercise
//! has the same name. The pattern, function and fatigue are inferred, and only steer choice.

use serde::Deserialize;
use serde_json::Value;
use spotter_core::catalog::movement::{self, Words};
use spotter_core::catalog::{Catalog, Entry, Equipment, Level, Muscle, Pattern};
use spotter_core::fault::Faults;
use spotter_core::ids::ExerciseId;
use spotter_core::vocab::Set;

use crate::json;

#[derive(Deserialize)]
struct Row {
    id: ExerciseId,
    name: String,
    level: Option<Level>,
    mechanic: Option<String>,
    equipment: Option<String>,
    primary_muscles: Vec<Muscle>,
    #[serde(default)]
    secondary_muscles: Set<Muscle>,
    #[serde(default)]
    category: String,
}

pub(super) fn is_row(row: &Value) -> bool {
    row.get("primaryMuscles").is_some()
}

pub(super) fn entries(rows: &Value) -> Result<Vec<Entry>, Faults> {
    Ok(json::decode::<Vec<Row>>(rows)?.into_iter().map(entry).collect())
}

fn entry(row: Row) -> Entry {
    let mut entry = Entry {
        id: Some(ExerciseId::new(format!("EXERCISE:{}", row.id))),
        primary_muscle: row.primary_muscles.first().copied(),
        secondary_muscles: Some(row.secondary_muscles),
        strength_level: row.level,
        skill_level: row.level,
        equipment: Some(equipment(&row)),
        ..Entry::default()
    };
    if Catalog::builtin().exactly(&row.name).is_none() {
        let pattern = pattern(&row);
        let is_compound = row.mechanic.as_deref() == Some("compound");
        let on_barbell = row.equipment.as_deref() == Some("barbell");
        let is_jump = row.category == "plyometrics";
        let (function, fatigue) = super::role(pattern, is_jump, is_compound, on_barbell);
        entry.movement_pattern = Some(pattern);
        entry.function_tags = Some(Set::of(&[function]));
        entry.fatigue_profile = Some(fatigue);
    }
    Entry { name: row.name, ..entry }
}

fn equipment(row: &Row) -> Vec<Equipment> {
    let stated = row.equipment.as_deref().filter(|kind| *kind != "body only");
    let named: Vec<&str> = movement::implements(&row.name).collect();
    let stated = stated.filter(|kind| named.is_empty() || !["other", "machine"].contains(kind));
    stated.into_iter().chain(named).map(Equipment::new).collect()
}

fn pattern(row: &Row) -> Pattern {
    use Pattern::*;
    const BY_NAME: &[(&str, Pattern)] = &[
        ("calf, leg curl, leg extension", LegIsolation),
        ("lunge, split squat, step up", Lunge),
        ("squat, leg press, thruster", Squat),
        ("deadlift, good morning, swing, clean, snatch, bridge, hip thrust, hyperextension", Hinge),
        ("carry, farmer walk, yoke", Carry),
        ("upright, shrug, rear delt, reverse flye", ShoulderIsolation),
        ("pulldown, pull up, pullup, chin, pullover, muscle up", VerticalPull),
        ("row, face pull", HorizontalPull),
        ("dip, jerk", VerticalPush),
        ("bench press, floor press, push up, pushup", HorizontalPush),
    ];
    match row.category.as_str() {
        "stretching" => return Mobility,
        "cardio" => return Conditioning,
        _ => {}
    }
    let words = Words::new(&row.name);
    if let Some(&(_, pattern)) = BY_NAME.iter().find(|(phrases, _)| words.has_any(phrases)) {
        return pattern;
    }
    match row.primary_muscles.first() {
        Some(Muscle::Core | Muscle::Obliques) => Core,
        _ if ["plyometrics", "strongman"].contains(&row.category.as_str()) => Conditioning,
        Some(Muscle::Chest) => HorizontalPush,
        Some(Muscle::Shoulders) if words.has_any("press") => VerticalPush,
        Some(Muscle::Shoulders | Muscle::Traps | Muscle::Neck) => ShoulderIsolation,
        Some(Muscle::Biceps | Muscle::Triceps | Muscle::Forearms) => ArmIsolation,
        Some(Muscle::Lats) => VerticalPull,
        Some(Muscle::UpperBack) => HorizontalPull,
        Some(Muscle::LowerBack) => Hinge,
        _ => LegIsolation,
    }
}
