//! How far an exercise's name is from what was asked, and the chance that it is the one meant.

use super::lexicon::LEXICON;
use super::reading::{Reading, is_number};
use super::terms::Terms;

/// The cost at which an answer is as likely wrong as right. The lexicon's weights are set by it.
const EVEN_ODDS: f32 = 2.5;
const STEEPNESS: f32 = 1.7;
/// The share of its weight that a loose term keeps.
const LOOSE: f32 = 0.15;
const MISSING_WORD: f32 = 4.5;
const EXTRA_WORD: f32 = 3.0;
const MISSING_NUMBER: f32 = 0.4;
const EXTRA_NUMBER: f32 = 1.5;
/// The share that a term keeps when both names take the point for granted, but differently.
const UNSTATED: f32 = 0.5;
/// Of two names that mean the same, the one in the query's own terms comes first.
const OTHER_WORDING: f32 = 0.2;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Cost {
    /// For what the query says and the exercise is not.
    pub unmet: f32,
    /// For what the exercise says and the query left open.
    pub unasked: f32,
}

impl Cost {
    pub fn between(query: &Reading, exercise: &Reading) -> Self {
        let (wanted, offered) = (query.held(), exercise.held());
        let loose = query.loose | exercise.loose;
        let share = |term| if loose.contains(term) { LOOSE } else { 1.0 };
        let mut cost = Self::default();
        let mut extra = exercise.said - wanted;
        for term in (query.said - offered).iter() {
            let weights = LEXICON.weights(term);
            let kin = weights.kin.iter().find(|&&(kin, _)| (offered - query.said).contains(kin));
            let price = if let Some(&(kin, price)) = kin {
                extra -= Terms::from_iter([kin]);
                price
            } else if weights.rivals.intersects(&(exercise.said - query.said)) {
                weights.clash
            } else {
                weights.missing
            };
            if !loose.contains(term) {
                extra -= weights.rivals;
            }
            cost.unmet += price * share(term);
        }
        cost.unasked = extra.iter().map(|term| LEXICON.weights(term).extra * share(term)).sum();
        for term in (query.assumed - offered - loose).iter() {
            let rivals = (LEXICON.weights(term).rivals & exercise.assumed) - loose;
            let dearest =
                rivals.iter().map(|rival| LEXICON.weights(rival).extra).fold(0.0, f32::max);
            cost.unasked += dearest * UNSTATED;
        }
        if query.said != exercise.said {
            cost.unasked += OTHER_WORDING;
        }
        cost
    }

    /// This cost and that of the words outside the lexicon.
    pub fn with_words(self, query: &[String], exercise: &[String]) -> Self {
        let price = |of: &[String], against: &[String], word_price, number_price| -> f32 {
            let unmatched = of.iter().filter(|word| !against.contains(word));
            unmatched.map(|word| if is_number(word) { number_price } else { word_price }).sum()
        };
        Self {
            unmet: self.unmet + price(query, exercise, MISSING_WORD, MISSING_NUMBER),
            unasked: self.unasked + price(exercise, query, EXTRA_WORD, EXTRA_NUMBER),
        }
    }

    pub fn total(self) -> f32 {
        self.unmet + self.unasked
    }
}

/// Whether two names differ so little that either would do for the other.
pub fn interchangeable(a: &Reading, b: &Reading) -> bool {
    const SLIGHT: f32 = 1.6;
    let cost =
        |a: &Reading, b: &Reading| Cost::between(a, b).with_words(&a.other_words, &b.other_words);
    a.other_words == b.other_words && cost(a, b).total().min(cost(b, a).total()) < SLIGHT
}

/// The chance that an answer of this cost is right, if no other comes near it.
pub fn chance(cost: f32) -> f32 {
    1.0 / (1.0 + (STEEPNESS * (cost - EVEN_ODDS)).exp())
}

/// The odds of an answer against one that costs `gap` less.
pub fn odds_behind(gap: f32) -> f32 {
    const SHARPNESS: f32 = 5.0;
    (-SHARPNESS * gap).exp()
}
