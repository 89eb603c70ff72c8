//! From a name as people write it to the exercise that they mean, with the chance of being right.
//!
//! A name is read into terms (`reading`) by the vocabulary in `data/names` (`lexicon`, `rules`).
//! One in another language is put into English first (`translation`, `language`).
//! The catalogue's names are read the same way (`index`), and each difference has a price (`cost`).

mod answer;
mod capacity;
mod cost;
mod index;
mod language;
mod lexicon;
mod query;
mod reading;
mod rules;
mod search;
mod shortlist;
mod terms;
#[cfg(test)]
mod tests;
mod translation;

use rustc_hash::{FxHashMap, FxHashSet};

pub use answer::{Clarification, Match, NotFound, Resolution, Resolutions, Resolved};
pub(crate) use index::Index;
pub use search::Filter;

use crate::catalog::{Catalog, Ix};
use crate::text;
use cost::Cost;
use index::Name;
use lexicon::LEXICON;
use query::Query;
use reading::Reading;
use shortlist::{Candidate, Shortlist};

/// Under this confidence Spotter asks, unless it is told otherwise.
pub const DEFAULT_THRESHOLD: f64 = 0.5;

/// The most exercises that one answer mentions.
const SHOWN: usize = 4;
/// Nothing dearer is worth asking about.
const FAR: f32 = 10.5;
/// The cost of a name that is the query to the letter.
const EXACT: f32 = -0.5;
/// The most that an athlete's habit takes off a cost.
const HABIT: f32 = 3.0;
/// What being a staple takes off a cost.
const STAPLE: f32 = 0.1;
const STAPLE_IF_VAGUE: f32 = 0.5;
/// What an alias costs over a name.
const ALIAS: f32 = 0.05;

/// Get one from [`Catalog::resolver`].
#[derive(Debug, Clone)]
pub struct Resolver<'a> {
    catalog: &'a Catalog,
    index: &'a Index,
    /// How often the athlete has done each canonical exercise.
    usage: FxHashMap<Ix, u32>,
    sees_hidden: bool,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(catalog: &'a Catalog, index: &'a Index) -> Self {
        Self { catalog, index, usage: FxHashMap::default(), sees_hidden: false }
    }

    /// Takes a bare name for the version that an athlete does, given how often they did each.
    #[must_use]
    pub fn with_usage(mut self, times_used: impl IntoIterator<Item = (Ix, u32)>) -> Self {
        for (ix, times) in times_used {
            let total = self.usage.entry(self.catalog.canonical(ix)).or_default();
            *total = total.saturating_add(times);
        }
        self
    }

    /// Answers with hidden exercises too, as a history or a list of limits may name them.
    #[must_use]
    pub fn with_hidden(self) -> Self {
        Self { sees_hidden: true, ..self }
    }

    pub fn resolve(&self, name: &str, threshold: f64) -> Resolution {
        self.resolve_logged(name, None, threshold)
    }

    /// Resolves a name from a log, where `heaviest_kg` is the most that was lifted under it.
    ///
    /// An exercise that can't take that load is not the answer, unless `name` is its id or
    /// somebody has mapped `name` to it.
    pub fn resolve_logged(
        &self,
        name: &str,
        heaviest_kg: Option<f64>,
        threshold: f64,
    ) -> Resolution {
        let by_id = self.catalog.by_id(name.trim()).filter(|&ix| self.shows(ix));
        // An id that is a plain word, such as `plank`, is a name like any other.
        if let Some(ix) = by_id.filter(|_| !name.trim().chars().all(char::is_alphabetic)) {
            let best = Match::new(self.catalog, ix, 1.0);
            return Resolution::Resolved(Resolved::new(best, Vec::new()));
        }
        let query = Query::new(name, self.index);
        let mut matches = self.weigh(&self.shortlist(name, &query, heaviest_kg));
        if matches.first().is_none_or(|best| query.is_foreign && best.confidence < 0.5) {
            Resolution::NotFound(NotFound { query: name.to_owned(), suggestions: matches })
        } else if matches[0].confidence < threshold {
            Resolution::Unsure(Clarification::new(name, matches))
        } else {
            Resolution::Resolved(Resolved::new(matches.remove(0), matches))
        }
    }

    /// A name that is given twice is answered once.
    pub fn resolve_all(&self, names: &[impl AsRef<str>], threshold: f64) -> Resolutions {
        let mut seen = FxHashSet::default();
        let mut all = Resolutions::default();
        for name in names.iter().map(AsRef::as_ref).filter(|&name| seen.insert(name)) {
            all.add(name, self.resolve(name, threshold));
        }
        all
    }

    /// The exercise that `name` means beyond doubt, or else the candidates.
    ///
    /// This is for when nobody will look the answer over, so even a look-alike is a doubt.
    pub fn beyond_doubt(&self, name: &str) -> Result<Ix, Vec<Match>> {
        const SURE: f32 = 0.7;
        const CLEAR_LEAD: f32 = 0.35;
        let candidates = self.shortlist(name, &Query::new(name, self.index), None);
        match candidates.as_slice() {
            [best, rest @ ..]
                if best.cost <= SURE && rest.iter().all(|c| c.cost >= best.cost + CLEAR_LEAD) =>
            {
                Ok(best.ix)
            }
            _ => Err(self.weigh(&candidates)),
        }
    }

    /// Every exercise that is a kind of `name`: `front squats` with any implement.
    pub(crate) fn kinds_of(&self, name: &str) -> Vec<Ix> {
        let reading = Query::new(name, self.index).for_browsing().reading;
        let is_understood =
            reading.other_words.is_empty() && reading.said.intersects(&LEXICON.facet("movement"));
        if is_understood { self.index.saying(reading.said).collect() } else { Vec::new() }
    }

    /// Whether `name` is one movement and nothing more: `squats`, `Push-Up`.
    pub fn is_bare_movement(name: &str) -> bool {
        let reading = Reading::literal(&translation::english(name));
        reading.other_words.is_empty()
            && reading.said.iter().count() == 1
            && reading.said.intersects(&LEXICON.facet("movement"))
    }

    /// Whether `word` names a movement, however vaguely.
    pub(crate) fn is_movement(word: &str) -> bool {
        LEXICON.phrase(word).is_some_and(|terms| terms.intersects(&LEXICON.facet("movement")))
    }

    fn shows(&self, ix: Ix) -> bool {
        self.sees_hidden || !self.catalog[ix].hidden
    }

    /// The exercise to answer with for `ix`: twins are one answer, and are hidden as one.
    fn answer_for(&self, ix: Ix) -> Option<Ix> {
        Some(self.catalog.canonical(ix)).filter(|&first| self.shows(first) && self.shows(ix))
    }

    fn shortlist(&self, text: &str, query: &Query, kg: Option<f64>) -> Vec<Candidate<'a>> {
        let takes_load = |ix: Ix| kg.is_none_or(|kg| capacity::can_take(&self.catalog[ix], kg));
        let is_mapped = |name: &Name| self.catalog[name.ix].map_to.is_some();
        let mut shortlist = Shortlist::new(SHOWN + 2, FAR);
        if let Some(exact) = self.named_exactly(text)
            && (takes_load(exact.ix) || is_mapped(exact.name))
        {
            shortlist.offer(exact);
        }
        self.index.visit_near(&query.reading, |name, cost| {
            if cost.unmet <= shortlist.bound() + STAPLE_IF_VAGUE
                && query.can_mean(name)
                && let Some(ix) = self.answer_for(name.ix)
                && takes_load(ix)
            {
                shortlist.offer(Candidate { ix, cost: self.price(query, ix, name, cost), name });
            }
            shortlist.bound() + STAPLE_IF_VAGUE
        });
        shortlist.into_vec()
    }

    fn named_exactly(&self, text: &str) -> Option<Candidate<'a>> {
        let named = self.catalog.exactly(text)?;
        let ix = self.answer_for(named)?;
        // An alias, such as "Bench Press", gives way to the athlete's habit. A full name doesn't.
        let is_full_name = text::stem(&self.catalog[named].name) == text::stem(text);
        let head_start = if is_full_name { HABIT } else { self.habit(ix) };
        Some(Candidate { ix, cost: EXACT - head_start, name: self.index.own_name(named) })
    }

    fn price(&self, query: &Query, ix: Ix, name: &Name, cost: Cost) -> f32 {
        // To a vague name every exercise adds something, so the staples are the ones to ask about.
        let (detail, staple) = if query.is_vague { (0.15, STAPLE_IF_VAGUE) } else { (1.0, STAPLE) };
        let mut price = query.doubt + cost.unmet + detail * cost.unasked;
        price += if name.is_alias { ALIAS } else { 0.0 };
        price -= if self.catalog[ix].staple { staple } else { 0.0 };
        price - if cost.unmet == 0.0 { self.habit(ix) } else { 0.0 }
    }

    /// Grows with use: enough to outweigh an unstated implement, never another kind of exercise.
    fn habit(&self, ix: Ix) -> f32 {
        const HALF_FORMED: f32 = 1.5;
        let times = self.usage.get(&ix).map_or(0.0, |&times| times as f32);
        HABIT * times / (times + HALF_FORMED)
    }

    /// Each candidate's chance: that it fits at all, shared with the rivals that fit as well.
    fn weigh(&self, candidates: &[Candidate]) -> Vec<Match> {
        let Some((best, rest)) = candidates.split_first() else { return Vec::new() };
        let odds = |candidate: &Candidate| cost::odds_behind(candidate.cost - best.cost);
        let best_reading = self.index.reading(best.name);
        let rivals = rest.iter().filter(|other| {
            odds(other) > 0.001
                && !cost::interchangeable(&best_reading, &self.index.reading(other.name))
        });
        let all_odds = 1.0 + rivals.map(odds).sum::<f32>();
        let chance = |each: &Candidate| (cost::chance(each.cost) * odds(each) / all_odds).min(0.99);
        candidates
            .iter()
            .take(SHOWN)
            .map(|each| Match::new(self.catalog, each.ix, chance(each)))
            .collect()
    }
}
