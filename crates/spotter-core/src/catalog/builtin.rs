//! The exercises compiled into Spotter.

use std::sync::{Arc, LazyLock};

use super::{Catalog, Entry, Exercise, Trust};

macro_rules! files {
    ($($pattern:literal),+ $(,)?) => {
        [$(include_str!(concat!("../../data/exercises/", $pattern, ".json"))),+]
    };
}

const FILES: [&str; 14] = files![
    "squat",
    "hinge",
    "lunge",
    "horizontal_push",
    "vertical_push",
    "horizontal_pull",
    "vertical_pull",
    "carry",
    "core",
    "shoulder_isolation",
    "arm_isolation",
    "leg_isolation",
    "conditioning",
    "mobility",
];

static BUILTIN: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
    let parse = |file| serde_json::from_str::<Vec<Entry>>(file).expect("built-in data parses");
    let exercises = FILES.into_iter().flat_map(parse).map(Exercise::from_entry);
    let catalog = Catalog::index(exercises.collect(), Trust::Checked);
    Arc::new(catalog.expect("built-in ids are unique"))
});

impl Catalog {
    pub fn builtin() -> &'static Arc<Catalog> {
        &BUILTIN
    }
}
