//! A drawing of each built-in exercise, with its steps and its commonest mistake.
//!
//! `docs/drawing.md` describes the files in `data/figures` that they are drawn from.

mod arrow;
mod body;
mod check;
mod flesh;
mod model;
mod parse;
mod place;
mod props;
mod scene;
mod shape;
mod space;
mod svg;
#[cfg(test)]
mod tests;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

pub use model::Fault;
use model::{Facts, Sketch};
pub use svg::SIZE_LIMIT;

use super::{Catalog, Instructions, Muscle};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$((concat!($name, ".txt"), include_str!(concat!("../../../data/figures/", $name, ".txt")))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "arm_isolation",
    "carry",
    "conditioning",
    "core",
    "hinge",
    "horizontal_pull",
    "horizontal_push",
    "leg_isolation",
    "lunge",
    "mobility",
    "shoulder_isolation",
    "squat",
    "vertical_pull",
    "vertical_push"
];

static FIGURES: LazyLock<Vec<Figure>> = LazyLock::new(|| {
    let figure = |sketch: Sketch| Some(Figure { name: facts(&sketch.id)?.name, sketch });
    let mut all: Vec<Figure> =
        parse::parse(FILES, &facts).0.into_iter().filter_map(figure).collect();
    all.sort_by(|a, b| a.id().cmp(b.id()));
    all
});

fn facts(id: &str) -> Option<Facts> {
    let exercise = Catalog::builtin().get(id)?;
    let instructions = Instructions::of(id).map(|it| it.en.clone());
    Some(Facts { name: exercise.name.clone(), muscle: exercise.primary_muscle, instructions })
}

/// Everything that is wrong with the built-in figures.
pub fn faults() -> Vec<Fault> {
    check::faults(FILES, &facts)
}

/// A number that changes with the figures and with each release, for caches.
pub fn edition() -> u32 {
    static EDITION: LazyLock<u32> = LazyLock::new(|| {
        let mut hasher = DefaultHasher::new();
        (env!("CARGO_PKG_VERSION"), FILES).hash(&mut hasher);
        hasher.finish() as u32
    });
    *EDITION
}

/// How one exercise is done, as a picture and in English.
#[derive(Debug)]
pub struct Figure {
    name: String,
    sketch: Sketch,
}

impl Figure {
    /// The figure of a built-in exercise, if it has one.
    pub fn of(id: &str) -> Option<&'static Figure> {
        FIGURES.binary_search_by(|figure| figure.id().cmp(id)).ok().map(|at| &FIGURES[at])
    }

    pub fn id(&self) -> &str {
        &self.sketch.id
    }

    /// A square SVG that goes between the poses. It is still in print, and with reduced motion.
    pub fn moving(&self) -> String {
        svg::moving(&self.sketch, &self.name)
    }

    /// An SVG of 3 by 2 with the poses side by side, and no styles or animation.
    pub fn still(&self) -> String {
        svg::still(&self.sketch, &self.name)
    }

    /// The text alternative: the exercise's name and its steps.
    pub fn alt(&self) -> String {
        format!("{}. {}", self.name, self.steps().join(" "))
    }

    pub fn steps(&self) -> &[String] {
        &self.sketch.steps
    }

    pub fn mistake(&self) -> &str {
        &self.sketch.mistake
    }
}
