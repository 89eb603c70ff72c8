//! Exercises, the words that describe them, and the catalogue that indexes them.

mod additions;
mod build;
mod builtin;
pub mod check;
mod condition;
mod entry;
mod equipment;
mod exercise;
pub mod figure;
mod guide;
mod instructions;
mod labels;
mod loading;
pub mod movement;
mod names;
pub mod resolver;
mod signs;
mod work;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

pub use additions::{Additions, Caution};
pub use condition::{Condition, Conditions, DateField, Precaution};
pub use entry::Entry;
pub use equipment::Equipment;
pub use exercise::Exercise;
pub use guide::Guide;
pub(crate) use instructions::Instructions;
pub use labels::{
    Demand, Fatigue, Function, Joint, LABEL_SET, Level, Measure, Muscle, Pattern, Worth,
};
pub use loading::Loading;
use movement::Words;
pub(crate) use names::is_general;
pub use names::{Named, ruled_out, settle, settle_all};
use resolver::{Index, Resolver};
pub use work::Work;

use crate::ids::ExerciseId;
use crate::text;

/// An exercise's position in one [`Catalog`]. Store the id, never this.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ix(u32);

impl Ix {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How far a catalogue's own labels are believed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Trust {
    /// Gaps are filled from the built-in exercises, and labels that look wrong are doubted.
    #[default]
    Checked,
    /// Exactly as written: nothing is inferred from a label or about one.
    AsWritten,
}

/// A set of exercises with unique ids and no mapping cycles.
#[derive(Debug)]
pub struct Catalog {
    exercises: Vec<Exercise>,
    trust: Trust,
    by_id: FxHashMap<ExerciseId, Ix>,
    /// By [`text::stem`]: the exercises with that name or, if there are none, that alias.
    by_name: FxHashMap<String, Vec<Ix>>,
    canonical: Vec<Ix>,
    family: Vec<Ix>,
    movement: Vec<Ix>,
    kinds: Vec<Equipment>,
    needs: Vec<Box<[u16]>>,
    name_index: OnceLock<Index>,
    name_words: OnceLock<Vec<Words>>,
    base: Option<Arc<Catalog>>,
    conditions: Conditions,
    videos: FxHashMap<ExerciseId, String>,
}

impl Catalog {
    pub fn len(&self) -> usize {
        self.exercises.len()
    }

    pub fn is_empty(&self) -> bool {
        self.exercises.is_empty()
    }

    pub fn trust(&self) -> Trust {
        self.trust
    }

    /// The catalogue before a business added to it, if one has. Its positions hold in this one.
    pub fn base(&self) -> Option<&Catalog> {
        self.base.as_deref()
    }

    /// The built-in conditions, and the business's own.
    pub fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    pub fn exercises(&self) -> &[Exercise] {
        &self.exercises
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Ix, &Exercise)> {
        let numbered = self.exercises.iter().enumerate();
        numbered.map(|(index, exercise)| (Ix(index as u32), exercise))
    }

    pub fn by_id(&self, id: &str) -> Option<Ix> {
        self.by_id.get(id).copied()
    }

    pub fn get(&self, id: &str) -> Option<&Exercise> {
        self.by_id(id).map(|ix| &self[ix])
    }

    /// The exercises with this name or alias, whatever the case, punctuation or number.
    pub fn named(&self, name: &str) -> &[Ix] {
        self.by_name.get(&text::stem(name)).map_or(&[], Vec::as_slice)
    }

    /// The one exercise that `text` is exactly the id, name or alias of.
    pub fn exactly(&self, text: &str) -> Option<Ix> {
        self.by_id(text.trim()).or_else(|| {
            let named = self.named(text);
            let first = self.canonical(*named.first()?);
            if named.iter().all(|&ix| self.canonical(ix) == first) {
                return Some(named.iter().copied().find(|&ix| ix == first).unwrap_or(named[0]));
            }
            let mut to_the_letter =
                named.iter().filter(|&&ix| self[ix].name.eq_ignore_ascii_case(text.trim()));
            to_the_letter.next().filter(|_| to_the_letter.next().is_none()).copied()
        })
    }

    /// Understands loose names. The first call reads every name in the catalogue.
    pub fn resolver(&self) -> Resolver<'_> {
        Resolver::new(self, self.name_index.get_or_init(|| Index::new(self)))
    }

    /// The words of an exercise's name. The first call reads every name in the catalogue.
    fn words(&self, ix: Ix) -> &Words {
        let all = || self.exercises.iter().map(|exercise| Words::new(&exercise.name)).collect();
        &self.name_words.get_or_init(all)[ix.index()]
    }

    /// The exercise that stands for `ix`, its twins from other sources, and all that maps to them.
    pub fn canonical(&self, ix: Ix) -> Ix {
        self.canonical[ix.index()]
    }

    /// The first exercise of the family of `ix`. One with no family is its own.
    pub fn family(&self, ix: Ix) -> Ix {
        self.family[ix.index()]
    }

    /// The first exercise of the movement of `ix`. One with no movement goes with its family.
    pub fn movement(&self, ix: Ix) -> Ix {
        self.movement[ix.index()]
    }

    /// Every kind of equipment that some exercise needs.
    pub fn kinds(&self) -> &[Equipment] {
        &self.kinds
    }

    /// What `ix` needs, as positions in [`Catalog::kinds`].
    pub fn needs(&self, ix: Ix) -> &[u16] {
        &self.needs[ix.index()]
    }
}

impl std::ops::Index<Ix> for Catalog {
    type Output = Exercise;

    fn index(&self, ix: Ix) -> &Exercise {
        &self.exercises[ix.index()]
    }
}
