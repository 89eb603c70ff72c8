//! From a name to its meaning: a movement and what modifies it.

use super::lexicon::LEXICON;
use super::terms::Terms;
use super::translation;
use crate::catalog::{Catalog, Exercise};
use crate::spelling;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Reading {
    /// What the name states.
    pub said: Terms,
    /// What goes without saying: a bench press is flat and done with a barbell.
    pub assumed: Terms,
    /// What makes little difference to this movement.
    pub loose: Terms,
    /// The words that the lexicon lacks. They match only themselves.
    pub other_words: Vec<String>,
}

impl Reading {
    pub fn of_query(words: &[String]) -> Self {
        Self::literal(without_place(words)).rewritten().with_usual()
    }

    /// One reading for each of the exercise's names, its own name first.
    pub fn of_exercise(exercise: &Exercise) -> Vec<Self> {
        let implements = LEXICON.facet("implement");
        let facts = facts(exercise);
        let muscle = exercise.primary_muscle.map(|muscle| terms_in(&muscle.to_string()));
        let mut own_name = None;
        let builtin = Catalog::builtin().get(exercise.id.as_str());
        let read = |name: &str| {
            // Knowing that the built-in names are English saves reading five languages at the start.
            let is_english =
                name.is_ascii() && builtin.is_some_and(|it| it.names().any(|own| own == name));
            let words = if is_english { spelling::words(name) } else { translation::english(name) };
            let literal = Self::literal(&words);
            let mut reading = Self { assumed: facts | literal.assumed, ..literal }.rewritten();
            if reading.said.intersects(&implements) {
                reading.assumed -= implements;
            }
            // An alias leaves out what the name says: "Dumbbell Row" is still single-arm.
            reading.assume(*own_name.get_or_insert(reading.said) - LEXICON.facet("movement"));
            let mut reading = reading.with_usual();
            reading.assume(muscle.unwrap_or_default() & LEXICON.facet("target"));
            reading
        };
        exercise.names().map(read).collect()
    }

    /// The terms of the longest phrases, from left to right.
    pub fn literal(mut words: &[String]) -> Self {
        let mut reading = Self::default();
        while let Some(first) = words.first() {
            let (length, terms) = longest_phrase(words).unwrap_or_else(|| {
                if !is_amount(first) && !reading.other_words.contains(first) {
                    reading.other_words.push(first.clone());
                }
                (1, Terms::default())
            });
            reading.said |= terms;
            words = &words[length..];
        }
        if reading.other_words.iter().any(|word| !is_number(word)) {
            reading.assumed = LEXICON.terms_of(["has_other_word"]);
        }
        reading
    }

    pub fn held(&self) -> Terms {
        self.said | self.assumed
    }

    /// Takes each of `terms` for granted, unless a rival is held already.
    pub fn assume(&mut self, terms: Terms) {
        let held = self.held();
        let open = terms.iter().filter(|&term| !LEXICON.weights(term).rivals.intersects(&held));
        self.assumed |= open.collect();
    }

    fn rewritten(mut self) -> Self {
        LEXICON.rewrites.iter().for_each(|rule| rule.apply(&mut self));
        self
    }

    fn with_usual(mut self) -> Self {
        LEXICON.usual.iter().for_each(|rule| rule.apply(&mut self));
        self
    }
}

fn longest_phrase(words: &[String]) -> Option<(usize, Terms)> {
    const MOST_WORDS: usize = 6;
    let mut joined = String::with_capacity(64);
    let phrases = words.iter().take(MOST_WORDS).zip(1..).filter_map(|(word, length)| {
        joined.push_str(word);
        Some((length, LEXICON.phrase(&joined)?))
    });
    phrases.last()
}

/// Sets, reps, loads and times as a log has them: `3x10`, `20kg`, `30s`. `45º` is read as `45o`.
fn is_amount(word: &str) -> bool {
    const UNITS: [&str; 13] =
        ["x", "kg", "lb", "s", "sec", "min", "m", "km", "k", "cm", "in", "rm", "o"];
    let mut units = word.split(|letter: char| letter.is_ascii_digit()).filter(|u| !u.is_empty());
    word.contains(|letter: char| letter.is_ascii_digit())
        && !is_number(word)
        && units.all(|unit| UNITS.contains(&unit))
}

/// A written programme puts `A1` or `B2` before a name. Anywhere else it is part of the name.
fn without_place(words: &[String]) -> &[String] {
    let is_place = |word: &String| matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'9']);
    match words {
        [first, name @ ..] if is_place(first) && longest_phrase(words).is_none() => name,
        _ => words,
    }
}

pub fn is_number(word: &str) -> bool {
    word.bytes().all(|letter| letter.is_ascii_digit())
}

fn terms_in(text: &str) -> Terms {
    Reading::literal(&spelling::words(text)).said
}

/// What an exercise's labels add to its name.
fn facts(exercise: &Exercise) -> Terms {
    let muscle = exercise.primary_muscle.map(|muscle| format!("works_{muscle}"));
    let pattern = exercise.movement_pattern.map(|pattern| format!("is_{pattern}"));
    let unloaded = exercise.is_labelled() && exercise.equipment.is_empty();
    let labels = [muscle.as_deref(), pattern.as_deref(), unloaded.then_some("bodyweight")];
    let labels = LEXICON.terms_of(labels.into_iter().flatten().chain(["in_catalogue"]));
    let equipment = exercise.equipment.iter().map(|kind| terms_in(kind.as_str()));
    let telling = LEXICON.facet("implement") | LEXICON.terms_of(["foam_roll"]);
    equipment.fold(labels, |all, terms| all | (terms & telling))
}
