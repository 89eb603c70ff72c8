//! Every name of a catalogue, read once and filed by meaning.

use rustc_hash::FxHashMap;

use super::cost::Cost;
use super::lexicon::LEXICON;
use super::reading::{Reading, is_number};
use super::terms::{Term, Terms};
use crate::catalog::{Catalog, Ix};
use crate::spelling::{self, Dictionary};

/// One name of one exercise.
#[derive(Debug)]
pub struct Name {
    pub ix: Ix,
    pub is_alias: bool,
    pub is_chinese: bool,
    pub other_words: Vec<String>,
    meaning: usize,
}

/// Names with the same terms share a meaning, which is compared with a query only once.
#[derive(Debug)]
struct Meaning {
    reading: Reading,
    names: Vec<usize>,
}

#[derive(Debug, Default)]
pub struct Index {
    names: Vec<Name>,
    meanings: Vec<Meaning>,
    meanings_by_term: FxHashMap<Term, Vec<usize>>,
    names_by_word: FxHashMap<String, Vec<usize>>,
    /// The catalogue's words that the lexicon lacks.
    pub dictionary: Dictionary,
}

impl Index {
    pub fn new(catalog: &Catalog) -> Self {
        let mut index = Self::default();
        let mut positions = FxHashMap::default();
        for (ix, exercise) in catalog.iter() {
            let names = exercise.names().zip(Reading::of_exercise(exercise));
            for (rank, (name, mut reading)) in names.enumerate() {
                let is_chinese = name.contains(spelling::is_chinese);
                let other_words = std::mem::take(&mut reading.other_words);
                let meaning =
                    *positions.entry(reading).or_insert_with_key(|r| index.add_meaning(r));
                index.add_name(Name { ix, is_alias: rank > 0, is_chinese, other_words, meaning });
            }
        }
        index
    }

    fn add_meaning(&mut self, reading: &Reading) -> usize {
        let position = self.meanings.len();
        for term in reading.held().iter() {
            self.meanings_by_term.entry(term).or_default().push(position);
        }
        self.meanings.push(Meaning { reading: reading.clone(), names: Vec::new() });
        position
    }

    fn add_name(&mut self, name: Name) {
        let position = self.names.len();
        self.meanings[name.meaning].names.push(position);
        for word in name.other_words.iter().filter(|word| !is_number(word)) {
            self.dictionary.add(word);
            self.names_by_word.entry(word.clone()).or_default().push(position);
        }
        self.names.push(name);
    }

    pub fn own_name(&self, ix: Ix) -> &Name {
        &self.names[self.names.partition_point(|name| name.ix < ix)]
    }

    pub fn reading(&self, name: &Name) -> Reading {
        let other_words = name.other_words.clone();
        Reading { other_words, ..self.meanings[name.meaning].reading.clone() }
    }

    /// The exercises whose own names say all of `terms`, in order.
    pub fn saying(&self, terms: Terms) -> impl Iterator<Item = Ix> {
        let says_all = move |name: &&Name| {
            !name.is_alias && (terms - self.meanings[name.meaning].reading.said).is_empty()
        };
        self.names.iter().filter(says_all).map(|name| name.ix)
    }

    /// Offers `visit` each name that shares the movement, its kin or a rare word with `query`.
    ///
    /// `visit` answers with the highest unmet cost that is still of interest.
    pub fn visit_near<'a>(&'a self, query: &Reading, mut visit: impl FnMut(&'a Name, Cost) -> f32) {
        let mut offer = |name: usize, cost: Cost| {
            let name = &self.names[name];
            visit(name, cost.with_words(&query.other_words, &name.other_words))
        };
        let mut bound = f32::INFINITY;
        let sharing = query.other_words.iter().filter_map(|word| self.names_by_word.get(word));
        for &name in sharing.min_by_key(|names| names.len()).into_iter().flatten() {
            let meaning = &self.meanings[self.names[name].meaning];
            bound = offer(name, Cost::between(query, &meaning.reading));
        }
        let movements = query.said & LEXICON.facet("movement");
        let kin = movements.iter().flat_map(|term| &LEXICON.weights(term).kin);
        let kin: Terms = kin.map(|&(term, _)| term).collect();
        let keys = if movements.is_empty() { query.said } else { movements | kin };
        for &meaning in keys.iter().filter_map(|term| self.meanings_by_term.get(&term)).flatten() {
            let Meaning { reading, names } = &self.meanings[meaning];
            let cost = Cost::between(query, reading);
            if cost.unmet <= bound {
                names.iter().for_each(|&name| bound = offer(name, cost));
            }
        }
    }
}
