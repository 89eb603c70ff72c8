//! Finding the language of a name, and putting the name into English.
//!
//! A name is read in one language at a time, so no language's words can harm another's. A name
//! whose words are all English is never translated.

use std::cmp::Reverse;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::language::{Language, Translation};
use super::lexicon::LEXICON;
use super::reading::{Reading, is_number};
use crate::spelling::{self, entries, is_chinese};

macro_rules! language {
    ($file:literal) => {
        LazyLock::new(|| {
            let text = include_str!(concat!("../../../data/names/languages/", $file));
            Language::read(text).expect("the built-in vocabulary parses")
        })
    };
}

static CHINESE: [LazyLock<Language>; 1] = [language!("zh.txt")];
static LATIN: [LazyLock<Language>; 5] = [
    language!("es.txt"),
    language!("pt.txt"),
    language!("it.txt"),
    language!("fr.txt"),
    language!("de.txt"),
];
static LOOK_ALIKES: LazyLock<FxHashSet<String>> = LazyLock::new(|| {
    let text = include_str!("../../../data/names/look_alikes.txt");
    entries(text).flat_map(|(words, _)| spelling::words(words)).collect()
});

/// The words of `name`, in English as far as they are understood.
pub fn english(name: &str) -> Vec<String> {
    let words = spelling::words(name);
    best(&words, &strange(&words)).map_or(words, |(_, translation)| translation.words)
}

/// Typed `words` in English, with the number of typos mended. `None` if they are not foreign.
///
/// A word that `is_meant` as it stands is no typo, and one that `is_english_typo` is not taken
/// for a foreign word unless the rest of the name is foreign.
pub fn of_typed(
    words: &[String],
    is_meant: impl Fn(&str) -> bool,
    is_english_typo: impl Fn(&str) -> bool,
) -> Option<(Translation, usize)> {
    const SHORTEST_TYPO: usize = 5;
    const SHORTEST_TYPO_ALONE: usize = 8;
    let mut doubtful = strange(words);
    if let Some((language, mut translation)) = best(words, &doubtful) {
        doubtful = std::mem::take(&mut translation.unknown);
        doubtful.retain(|word| word.len() >= SHORTEST_TYPO && !is_meant(word));
        return mended(language, words, &doubtful).or(Some((translation, 0)));
    }
    doubtful.retain(|w| w.len() >= SHORTEST_TYPO_ALONE && !is_meant(w) && !is_english_typo(w));
    if doubtful.is_empty() {
        return None;
    }
    LATIN.iter().find_map(|language| mended(language, words, &doubtful))
}

fn mended(language: &Language, words: &[String], typos: &[String]) -> Option<(Translation, usize)> {
    let correct = |word: &String| typos.contains(word).then(|| language.correct(word)).flatten();
    let meant: Vec<String> = words.iter().map(|w| correct(w).unwrap_or(w).to_owned()).collect();
    let faults = meant.iter().zip(words).filter(|(meant, typed)| meant != typed).count();
    if faults == 0 {
        return None;
    }
    Some((language.translate(&meant, &strange(&meant))?, faults))
}

/// Those of `words` that are not English.
fn strange(words: &[String]) -> Vec<String> {
    let mut strange = Reading::literal(words).other_words;
    strange.retain(|word| !is_number(word) && !LOOK_ALIKES.contains(word));
    strange
}

/// The language that explains the most words. Of equals, one that finds a movement: `supino` is a
/// grip in Spanish and the bench press in Portuguese.
fn best(words: &[String], strange: &[String]) -> Option<(&'static Language, Translation)> {
    let languages: &'static [LazyLock<Language>] = match strange {
        [] => &[],
        _ if strange.iter().any(|word| word.starts_with(is_chinese)) => &CHINESE,
        _ => &LATIN,
    };
    let all = languages.iter().filter_map(|it| Some((&**it, it.translate(words, strange)?)));
    all.min_by_key(|(_, it)| {
        let has_movement = Reading::literal(&it.words).said.intersects(&LEXICON.facet("movement"));
        (it.unknown.len(), Reverse(it.native), Reverse(it.as_listed), !has_movement)
    })
}
