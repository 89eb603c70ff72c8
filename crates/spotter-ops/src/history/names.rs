//! Finding an exercise for each name in an export, or making one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::Serialize;
use spotter_core::caps::NAME_LENGTH;
use spotter_core::catalog::resolver::{DEFAULT_THRESHOLD, Match};
use spotter_core::catalog::{Catalog, Entry, Equipment, Ix};
use spotter_core::history::LoggedWorkout;
use spotter_core::ids::ExerciseId;
use spotter_core::text;
use spotter_formats::history::Mention;

const SUGGESTED: usize = 3;
/// An exercise that needs one of these isn't done with another implement.
const IMPLEMENTS: [&str; 3] = ["barbell", "dumbbells", "kettlebell"];

/// A name that was taken for a known exercise.
#[derive(Debug, Serialize, JsonSchema)]
pub struct MatchedName {
    pub logged_as: String,
    #[serde(flatten)]
    pub exercise: Match,
    pub sets: usize,
}

/// A name whose sets are kept under a custom exercise, until somebody maps or labels it.
#[derive(Debug, Serialize, JsonSchema)]
pub struct CustomName {
    pub id: ExerciseId,
    pub name: String,
    pub sets: usize,
    /// What it might be mapped to, the likeliest first.
    pub suggestions: Vec<Match>,
}

pub(super) struct Namer<'a> {
    catalog: &'a Catalog,
    /// Where suggestions come from: in `catalog`, a custom exercise would find only itself.
    base: &'a Catalog,
    /// Labels and mappings decide what is safe, so only staff may bring them in a file.
    trusts_labels: bool,
    matched: BTreeMap<(String, ExerciseId), Match>,
    made: BTreeMap<ExerciseId, Entry>,
}

impl<'a> Namer<'a> {
    pub fn new(catalog: &'a Catalog, base: &'a Catalog, trusts_labels: bool) -> Self {
        let (matched, made) = Default::default();
        Self { catalog, base, trusts_labels, matched, made }
    }

    /// `usual_kg` is evidence: a chair drill isn't logged at 35 kg.
    pub fn identify(&mut self, mention: &Mention, usual_kg: Option<f64>) -> ExerciseId {
        let name = full_name(mention);
        let stated_custom = mention.id.clone().filter(|id| id.is_custom());
        let custom = stated_custom.clone().unwrap_or_else(|| ExerciseId::custom(&name));
        // History stays on a custom exercise once it has one, whatever that is mapped to.
        let known = self.catalog.by_id(mention.id.as_ref().unwrap_or(&custom).as_str());
        let found = match known {
            Some(ix) => Some(self.certain(ix)),
            None if stated_custom.is_some() => None,
            None => self.resolve(mention, &name, usual_kg),
        };
        if let Some(found) = found {
            let id = found.id.clone();
            self.matched.insert((mention.name.clone(), id.clone()), found);
            return id;
        }
        let labels = Some(mention).filter(|_| self.trusts_labels).cloned().unwrap_or_default();
        self.made.entry(custom.clone()).or_insert_with(|| Entry {
            id: Some(custom.clone()),
            name,
            map_to: labels.map_to,
            primary_muscle: labels.primary_muscle,
            movement_pattern: labels.movement_pattern,
            ..Entry::default()
        });
        custom
    }

    /// Takes each set of stored `workouts` for the exercise that it was stored under.
    pub fn recall(&mut self, workouts: &[LoggedWorkout]) {
        for set in workouts.iter().flat_map(|workout| &workout.sets) {
            let Some(ix) = set.find_in(self.catalog) else { continue };
            self.matched.insert((set.name.clone(), set.exercise_id.clone()), self.certain(ix));
        }
    }

    fn certain(&self, ix: Ix) -> Match {
        let exercise = &self.catalog[ix];
        Match { ix, id: exercise.id.clone(), name: exercise.name.clone(), confidence: 1.0 }
    }

    /// Apps' equipment words are coarse (a cable is a "machine"), so where the full name finds
    /// nothing the bare one will do, unless it finds another implement.
    fn resolve(&self, mention: &Mention, full_name: &str, usual_kg: Option<f64>) -> Option<Match> {
        let resolver = self.catalog.resolver().with_hidden();
        let best =
            |name| resolver.resolve_logged(name, usual_kg, DEFAULT_THRESHOLD).best().cloned();
        best(full_name).or_else(|| {
            let stated = Equipment::new(mention.equipment.as_ref()?);
            best(&mention.name).filter(|found| {
                let needs = &self.catalog[found.ix].equipment;
                needs.contains(&stated) || needs.iter().all(|k| !IMPLEMENTS.contains(&k.as_str()))
            })
        })
    }

    /// The new exercises that `workouts` use.
    pub fn entries<'w>(&self, workouts: impl Iterator<Item = &'w LoggedWorkout>) -> Vec<Entry> {
        let sets = workouts.flat_map(|workout| &workout.sets);
        let used: BTreeMap<_, _> =
            sets.filter_map(|set| self.made.get_key_value(&set.exercise_id)).collect();
        used.into_values().cloned().collect()
    }

    /// What became of each name in `workouts`: the least sure matches first, and the custom
    /// exercises with the most sets first.
    pub fn report(&self, workouts: &[LoggedWorkout]) -> (Vec<MatchedName>, Vec<CustomName>) {
        let mut sets: HashMap<(&str, &ExerciseId), usize> = HashMap::new();
        for set in workouts.iter().flat_map(|workout| &workout.sets) {
            *sets.entry((&set.name, &set.exercise_id)).or_default() += 1;
        }
        let mut matched = Vec::new();
        let mut custom: BTreeMap<&ExerciseId, CustomName> = BTreeMap::new();
        for ((logged_as, id), sets) in BTreeMap::from_iter(sets) {
            let logged_as = logged_as.to_owned();
            match self.matched.get(&(logged_as.clone(), id.clone())) {
                Some(found) if !is_unsettled(self.catalog, found.ix) => {
                    matched.push(MatchedName { logged_as, exercise: found.clone(), sets });
                }
                _ => custom.entry(id).or_insert_with(|| self.custom(id)).sets += sets,
            }
        }
        matched.sort_by(|a, b| a.exercise.confidence.total_cmp(&b.exercise.confidence));
        let mut custom: Vec<_> = custom.into_values().collect();
        custom.sort_by_key(|each| Reverse(each.sets));
        (matched, custom)
    }

    fn custom(&self, id: &ExerciseId) -> CustomName {
        let stored = self.catalog.get(id.as_str()).map(|exercise| &exercise.name);
        let name =
            stored.or(self.made.get(id).map(|entry| &entry.name)).cloned().unwrap_or_default();
        let resolution = self.base.resolver().resolve(&name, DEFAULT_THRESHOLD);
        let suggestions = resolution.matches().take(SUGGESTED).cloned().collect();
        CustomName { id: id.clone(), name, sets: 0, suggestions }
    }
}

/// Whether it is a custom exercise that is neither mapped nor labelled.
pub(super) fn is_unsettled(catalog: &Catalog, ix: Ix) -> bool {
    catalog[ix].id.is_custom() && !catalog[catalog.canonical(ix)].is_labelled()
}

/// `Bench Press (Dumbbell)`, where an app keeps the equipment apart from the name.
fn full_name(Mention { name, equipment, .. }: &Mention) -> String {
    let adds_something = |equipment: &&String| {
        let word = text::stem(equipment);
        !["none", "other"].contains(&word.as_str()) && !text::stem(name).contains(&word)
    };
    let full = equipment.as_ref().filter(adds_something).map(|each| format!("{name} ({each})"));
    full.filter(|full| NAME_LENGTH.check(full.chars().count()).is_ok())
        .unwrap_or_else(|| name.clone())
}
