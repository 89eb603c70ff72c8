//! One language's words and grammar, which put an exercise's name into English.
//!
//! `data/names/languages/README.md` explains the files.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lexicon::LEXICON;
use crate::spelling::{self, Dictionary, Typo, entries};

/// The fewest letters in a stem, and in a part of a compound.
const SHORTEST: usize = 3;

#[derive(Debug, Default)]
pub struct Language {
    text: &'static str,
    /// The longest first.
    endings: Vec<&'static str>,
    elided: Vec<&'static str>,
    has_compounds: bool,
    letters: FxHashMap<char, &'static str>,
    digraphs: Vec<(&'static str, &'static str)>,
    links: FxHashSet<String>,
    /// The English for each phrase, by its words run together.
    exact: FxHashMap<String, &'static str>,
    /// The same by its stems, without links. Stems with two meanings have none.
    inflected: FxHashMap<String, Option<&'static str>>,
    /// Of every word in every phrase.
    stems: FxHashSet<String>,
    dictionary: OnceLock<Dictionary>,
}

/// A name in English, but for the words that the language lacks.
#[derive(Debug, Default)]
pub struct Translation {
    pub words: Vec<String>,
    /// Those that are neither English nor the language's.
    pub unknown: Vec<String>,
    /// How many of the name's words were the language's.
    pub native: usize,
    /// How many of those were spelt just as the language lists them.
    pub as_listed: usize,
}

struct Word {
    spelling: String,
    is_english: bool,
}

/// The best way to read a name from one word to its end.
#[derive(Clone, Copy, Default)]
struct Cut {
    unknown: usize,
    pieces: usize,
    /// The first piece's length in words, and its meaning.
    length: usize,
    english: Option<&'static str>,
}

impl Language {
    pub fn read(text: &'static str) -> Result<Self, String> {
        let mut language = Self { text, ..Self::default() };
        let mut clashes = Vec::new();
        for (head, list) in entries(text) {
            let items = list.split(',').map(str::trim).filter(|item| !item.is_empty());
            match head {
                "[endings]" => language.endings.extend(items),
                "[elided]" => language.elided.extend(items),
                "[compounds]" => language.has_compounds = true,
                "[links]" => language.links.extend(items.flat_map(spelling::words)),
                "[same]" => items.into_iter().try_for_each(|pair| language.add_spelling(pair))?,
                _ if head.starts_with('[') => return Err(format!("unknown heading {head}")),
                _ => clashes.extend(items.filter(|phrase| !language.add_phrase(phrase, head))),
            }
        }
        if clashes.is_empty() { Ok(language) } else { Err(format!("two meanings: {clashes:?}")) }
    }

    fn add_spelling(&mut self, pair: &'static str) -> Result<(), String> {
        let (written, read) = pair.split_once(' ').ok_or(format!("{pair} is not a pair"))?;
        match written.parse() {
            Ok(letter) => self.letters.extend([(letter, read)]),
            Err(_) => self.digraphs.push((written, read)),
        }
        Ok(())
    }

    /// False if the phrase has another meaning already.
    fn add_phrase(&mut self, phrase: &str, english: &'static str) -> bool {
        let words: Vec<_> = spelling::words(phrase).into_iter().map(|w| self.respelt(w)).collect();
        let mut stems = String::new();
        for word in words.iter().filter(|&word| !self.links.contains(word)) {
            let stem = self.stem(word);
            stems.push_str(stem);
            if !self.stems.contains(stem) {
                self.stems.insert(stem.to_owned());
            }
        }
        // A link at either end is part of the meaning: "de pie" is standing, and "pie" a foot.
        let mut ends = words.first().into_iter().chain(words.last());
        if !self.endings.is_empty() && !ends.any(|word| self.links.contains(word)) {
            let meaning = self.inflected.entry(stems).or_insert(Some(english));
            *meaning = meaning.filter(|&earlier| earlier == english);
        }
        self.exact.insert(words.concat(), english).is_none_or(|earlier| earlier == english)
    }

    fn respelt(&self, mut word: String) -> String {
        if !word.is_ascii() {
            for letter in word.clone().chars() {
                if let Some(read) = self.letters.get(&letter) {
                    word = word.replace(letter, read);
                }
            }
        }
        for &(written, read) in &self.digraphs {
            if word.contains(written) {
                word = word.replace(written, read);
            }
        }
        word
    }

    fn stem<'a>(&self, word: &'a str) -> &'a str {
        let mut stems = self.endings.iter().filter_map(|ending| word.strip_suffix(ending));
        stems.find(|stem| stem.len() >= SHORTEST).unwrap_or(word)
    }

    fn knows(&self, word: &str) -> bool {
        self.stems.contains(self.stem(word)) || self.stands_alone(word)
    }

    /// Whether `word` means something by itself, and not only as part of a phrase.
    fn stands_alone(&self, word: &str) -> bool {
        let stem = self.stem(word);
        self.exact.contains_key(word)
            || self.links.contains(word)
            || (stem != word && self.inflected.contains_key(stem))
    }

    /// `words` in English, if the language explains any of the `strange` ones.
    pub fn translate(&self, words: &[String], strange: &[String]) -> Option<Translation> {
        let mut parted = Vec::with_capacity(words.len());
        for word in words {
            if strange.contains(word) {
                parted.extend(self.part(self.respelt(word.clone())));
            } else {
                parted.push(Word { spelling: word.clone(), is_english: true });
            }
        }
        if !parted.iter().any(|word| !word.is_english && self.knows(&word.spelling)) {
            return None;
        }
        let cuts = self.cuts(&parted);
        let (mut translation, mut at) = (Translation::default(), 0);
        let mut explains = false;
        while let Some(word) = parted.get(at) {
            let Cut { length, english, .. } = cuts[at];
            if let Some(english) = english {
                translation.words.extend(spelling::words(english));
                let piece = &parted[at..at + length];
                let joined: String = piece.iter().map(|word| word.spelling.as_str()).collect();
                let is_listed = self.exact.contains_key(&joined) || self.links.contains(&joined);
                translation.native += length;
                translation.as_listed += if is_listed { length } else { 0 };
                explains |= piece.iter().any(|word| !word.is_english);
            } else {
                translation.words.push(word.spelling.clone());
                translation.unknown.extend((!word.is_english).then(|| word.spelling.clone()));
            }
            at += length;
        }
        explains.then_some(translation)
    }

    /// From each word on, the reading with the fewest unknown words and then the fewest pieces.
    fn cuts(&self, words: &[Word]) -> Vec<Cut> {
        const MOST_WORDS: usize = 8;
        let mut cuts = vec![Cut::default(); words.len() + 1];
        let (mut joined, mut stems) = (String::new(), String::new());
        for (at, first) in words.iter().enumerate().rev() {
            let cut = |length: usize, english: Option<&'static str>| {
                let Cut { unknown, pieces, .. } = cuts[at + length];
                let unknown = unknown + usize::from(english.is_none() && !first.is_english);
                Cut { unknown, pieces: pieces + 1, length, english }
            };
            let starts_with_link = self.links.contains(&first.spelling);
            let mut best = cut(1, starts_with_link.then_some(""));
            joined.clear();
            stems.clear();
            for (word, length) in words[at..].iter().zip(1..=MOST_WORDS) {
                let is_link = self.links.contains(&word.spelling);
                // In "prensa a una pierna" the article counts the legs, and can't be dropped.
                let counts =
                    || cuts[at + length - 1].english.is_some_and(|it| it.starts_with("one "));
                if length > 1 && is_link && counts() {
                    break;
                }
                joined.push_str(&word.spelling);
                stems.push_str(if is_link { "" } else { self.stem(&word.spelling) });
                // A bare stem is no word, and may well be an English one: "salt" is not "salto".
                let may_be_inflected = length > 1 || (stems != joined && !word.is_english);
                let inflected = || {
                    let fits = may_be_inflected && !starts_with_link && !is_link;
                    *self.inflected.get(&stems).filter(|_| fits)?
                };
                if let Some(english) = self.exact.get(&joined).copied().or_else(inflected) {
                    let longer = cut(length, Some(english));
                    if (longer.unknown, longer.pieces) <= (best.unknown, best.pieces) {
                        best = longer;
                    }
                }
            }
            cuts[at] = best;
        }
        cuts
    }

    /// The words that `word` is made of: an elided link and a noun, or the parts of a compound.
    fn part(&self, word: String) -> Vec<Word> {
        let native = |word: &str| Word { spelling: word.to_owned(), is_english: false };
        if self.stands_alone(&word) {
            return vec![native(&word)];
        }
        let elision = self.elided.iter().find_map(|link| {
            let rest = word.strip_prefix(link)?;
            let is_elided = rest.starts_with(['a', 'e', 'i', 'o', 'u', 'h']) && self.knows(rest);
            (is_elided && !self.knows(&word)).then(|| vec![native(link), native(rest)])
        });
        let compound = || self.has_compounds.then(|| self.compound(&word)).flatten();
        elision.or_else(compound).unwrap_or_else(|| vec![native(&word)])
    }

    /// The fewest parts that make up `word`. Each may be English, and may end in a linking `s`.
    fn compound(&self, word: &str) -> Option<Vec<Word>> {
        const LONGEST: usize = 60;
        if word.len() > LONGEST || !word.is_ascii() {
            return None;
        }
        // For each start of the word: how many parts it has, and where the last one is.
        let mut reached: Vec<Option<(usize, usize, usize)>> = vec![None; word.len() + 1];
        reached[0] = Some((0, 0, 0));
        for start in 0..word.len() {
            let Some((parts, ..)) = reached[start] else { continue };
            for end in start + SHORTEST..=word.len() {
                let part = &word[start..end];
                if !self.stands_alone(part)
                    && LEXICON.phrase(part).is_none_or(|terms| terms.is_empty())
                {
                    continue;
                }
                let linked = word[end..].starts_with('s').then_some(end + 1);
                for next in linked.into_iter().chain([end]) {
                    if reached[next].is_none_or(|(fewest, ..)| parts + 1 < fewest) {
                        reached[next] = Some((parts + 1, start, end));
                    }
                }
            }
        }
        let (mut parts, mut at) = (Vec::new(), word.len());
        while at > 0 {
            let (_, start, end) = reached[at]?;
            let part = &word[start..end];
            let is_english = LEXICON.phrase(part).is_some() && !self.exact.contains_key(part);
            parts.insert(0, Word { spelling: part.to_owned(), is_english });
            at = start;
        }
        Some(parts)
    }

    /// The word that `typed` misspells, if the fault is one that rarely makes another word.
    pub fn correct(&self, typed: &str) -> Option<&str> {
        let dictionary = self.dictionary.get_or_init(|| {
            let mut dictionary = Dictionary::default();
            let lists = entries(self.text).filter(|(head, _)| !head.starts_with('['));
            lists.flat_map(|(_, list)| spelling::words(list)).for_each(|w| dictionary.add(&w));
            dictionary
        });
        dictionary.correct(typed).filter(|&(typo, _)| typo < Typo::Guess).map(|(_, word)| word)
    }
}
