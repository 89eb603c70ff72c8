//! Browsing: every exercise that fits some words and filters, the plainest first.

use rustc_hash::FxHashMap;

use super::query::Query;
use super::{Match, Resolver, cost};
use crate::catalog::{Catalog, Equipment, Exercise, Ix, Level, Muscle, Pattern};
use crate::code::Code;
use crate::fault::Fault;
use crate::text;
use crate::vocab::{Set, Vocabulary};

/// An empty field lets everything through.
#[derive(Debug, Clone, Default)]
pub struct Filter {
    pub patterns: Set<Pattern>,
    /// Worked as the primary muscle or a secondary one.
    pub muscles: Set<Muscle>,
    /// Uses one of these. `bodyweight` and `none` stand for no equipment.
    pub equipment: Vec<Equipment>,
    /// Needs no more strength or skill than this.
    pub level: Option<Level>,
}

impl Filter {
    /// Refuses equipment that no exercise uses: it is a typo, and would find nothing in silence.
    pub fn check(&self, catalog: &Catalog) -> Result<(), Fault> {
        let known = catalog.kinds();
        let unknown = self.equipment.iter().find(|kind| !known.contains(kind) && !is_nothing(kind));
        unknown.map_or(Ok(()), |kind| {
            Err(Fault::unknown(
                Code::UnknownEquipment,
                kind.as_str(),
                known.iter().map(Equipment::as_str),
            ))
        })
    }

    fn passes(&self, exercise: &Exercise) -> bool {
        let uses = |kind: &Equipment| {
            exercise.equipment.contains(kind) || (is_nothing(kind) && exercise.equipment.is_empty())
        };
        let patterns =
            exercise.secondary_patterns | exercise.movement_pattern.into_iter().collect();
        (self.patterns.is_empty() || self.patterns.intersects(patterns))
            && (self.muscles.is_empty() || self.muscles.intersects(exercise.muscles()))
            && (self.equipment.is_empty() || self.equipment.iter().any(uses))
            && self
                .level
                .is_none_or(|most| exercise.strength_level.max(exercise.skill_level) <= most)
    }
}

fn is_nothing(kind: &Equipment) -> bool {
    kind.is_body_weight() || kind.is_household()
}

/// A result must be what the words say, give or take this much.
const NEAR: f32 = 2.5;

impl Resolver<'_> {
    /// Here a match's confidence is how well it fits the words, whatever else fits too.
    pub fn search(&self, words: &str, filter: &Filter, limit: usize) -> Vec<Match> {
        let mut costs = self.by_meaning(words);
        for (ix, cost) in self.by_letters_or_label(words) {
            costs.entry(ix).and_modify(|known| *known = known.min(cost)).or_insert(cost);
        }
        if costs.is_empty() {
            let nearest = self.shortlist(words, &Query::new(words, self.index), None);
            costs.extend(nearest.iter().map(|candidate| (candidate.ix, candidate.cost)));
        }
        let is_aside = |exercise: &Exercise| {
            let on_target = exercise.primary_muscle.is_some_and(|m| filter.muscles.contains(m));
            !filter.muscles.is_empty() && !on_target
        };
        let mut found: Vec<_> =
            costs.into_iter().filter(|&(ix, _)| filter.passes(&self.catalog[ix])).collect();
        found.sort_by_key(|&(ix, cost)| {
            let exercise = &self.catalog[ix];
            ((cost * 20.0).round() as i32, is_aside(exercise), !exercise.staple, ix)
        });
        found.truncate(limit);
        found
            .into_iter()
            .map(|(ix, cost)| Match::new(self.catalog, ix, cost::chance(cost)))
            .collect()
    }

    fn by_meaning(&self, words: &str) -> FxHashMap<Ix, f32> {
        /// Whoever browses wants the variations too, so they weigh less than in a resolution.
        const VARIATION: f32 = 0.2;
        let query = Query::new(words, self.index).for_browsing();
        let mut costs: FxHashMap<Ix, f32> = FxHashMap::default();
        self.index.visit_near(&query.reading, |name, cost| {
            if cost.unmet <= NEAR
                && query.can_mean(name)
                && let Some(ix) = self.answer_for(name.ix)
            {
                let staple = if self.catalog[ix].staple { super::STAPLE_IF_VAGUE } else { 0.0 };
                let cost = query.doubt + cost.unmet + (VARIATION * cost.unasked - staple).max(0.0);
                costs.entry(ix).and_modify(|known| *known = known.min(cost)).or_insert(cost);
            }
            NEAR
        });
        costs
    }

    /// The exercise named, names that are half typed (`gob sq`), and a muscle or a pattern.
    fn by_letters_or_label(&self, words: &str) -> impl Iterator<Item = (Ix, f32)> {
        const BY_LABEL: f32 = 1.0;
        const BY_LETTERS: f32 = 1.5;
        let muscles = Muscle::meanings(words).unwrap_or_default();
        let patterns = Pattern::meanings(words).unwrap_or_default();
        let (exact, starts) = (self.catalog.exactly(words), text::key(words));
        let is_blank = words.trim().is_empty();
        self.catalog.iter().filter_map(move |(ix, exercise)| {
            let cost = if is_blank || exact == Some(ix) {
                super::EXACT
            } else if exercise.primary_muscle.is_some_and(|muscle| muscles.contains(&muscle))
                || exercise.movement_pattern.is_some_and(|pattern| patterns.contains(&pattern))
            {
                BY_LABEL
            } else if !starts.is_empty() && exercise.names().any(|name| has_starts(name, &starts)) {
                BY_LETTERS
            } else {
                return None;
            };
            Some((self.answer_for(ix)?, cost))
        })
    }
}

/// Whether each part of `starts`, a [`text::key`], begins a word of `name`.
fn has_starts(name: &str, starts: &str) -> bool {
    starts.split('_').all(|start| {
        let mut heads = name.split([' ', '-', '(', '/']).filter_map(|word| word.get(..start.len()));
        heads.any(|head| head.eq_ignore_ascii_case(start))
    })
}
