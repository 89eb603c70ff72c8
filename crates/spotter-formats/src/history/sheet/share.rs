//! A weight that is given for one side: `45lb/side`, `20 kg each`.
//!
//! A load is that of one dumbbell, but of a whole barbell. The bar's own weight isn't in the file,
//! so a barbell's can't be worked out.

use spotter_core::catalog::{Catalog, Loading};

use crate::among;

const SIDES: &str = "side sides lado seite cote lato";
const EACH: &str = "each ea";
/// With one of these, the weight is one implement's or one limb's.
const HELD: &str = "leg arm hand hands db dbs dumbbell dumbbells kb kettlebell kettlebells";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Share {
    Side,
    /// It doesn't say of what.
    Each,
}

impl Share {
    /// By the words that stand with a weight. None if that is the load as Spotter counts it.
    pub fn of<'a>(words: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        let has = |list| words.clone().any(|word| among(list, word));
        let share = has(SIDES).then_some(Self::Side).or(has(EACH).then_some(Self::Each));
        share.filter(|_| !has(HELD))
    }

    pub fn is_its_word(word: &str) -> bool {
        [SIDES, EACH, HELD].iter().any(|list| among(list, word))
    }

    /// Whether the weight is the load of `exercise` all the same.
    pub fn is_the_load_of(self, exercise: &str) -> bool {
        let catalog = Catalog::builtin();
        let found = catalog.resolver().resolve(exercise, super::SURE);
        let loading = found.best().map(|best| catalog[best.ix].loading);
        let mut words = exercise.split(|letter: char| !letter.is_alphabetic());
        match (loading, self) {
            _ if words.any(|it| among("db dumbbell dumbbells kb kettlebell", it)) => true,
            (Some(Loading::Barbell | Loading::CurlBar), _) => false,
            (_, Self::Each) => true,
            // A bare `Curl` or `Lunge` is only most often done with dumbbells.
            (_, Self::Side) => false,
        }
    }
}
