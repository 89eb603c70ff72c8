//! A name as somebody typed it, put into English, with its typos mended and its joined words parted.

use super::index::{Index, Name};
use super::lexicon::LEXICON;
use super::reading::{Reading, is_number};
use super::terms::Terms;
use super::translation;
use crate::caps;
use crate::spelling::{self, Typo};

/// The cost of ignoring a tag.
const TAG: f32 = 1.6;
/// The cost of a typo in a foreign word.
const FOREIGN_TYPO: f32 = 0.6;

#[derive(Debug)]
pub struct Query {
    pub reading: Reading,
    /// The cost of the guesses made about its spelling.
    pub doubt: f32,
    /// Half or more of its words mean nothing in a gym.
    pub is_foreign: bool,
    /// Too bare to act on, like "press".
    pub is_vague: bool,
    is_chinese: bool,
}

impl Query {
    pub fn new(text: &str, index: &Index) -> Self {
        let text: String = text.chars().take(caps::NAME_LENGTH.most).collect();
        let typed = spelling::words(&text);
        let is_known = |word: &str| index.dictionary.contains(word) || is_number(word);
        let is_alone = typed.len() == 1;
        let is_typo = |word: &str| mend(word, is_alone, Typo::Guess, index).is_some();
        let (translation, typos) = translation::of_typed(&typed, is_known, is_typo).unzip();
        // In a foreign name, what is two letters from an English word is most likely neither.
        let worst = if translation.is_some() { Typo::Omission } else { Typo::Guess };
        let english = translation.map_or_else(|| typed.clone(), |translation| translation.words);
        let mut strange = Reading::literal(&english).other_words;
        strange.retain(|word| typed.contains(word));
        let mut words = Vec::with_capacity(english.len());
        let mut doubt = FOREIGN_TYPO * typos.unwrap_or_default() as f32;
        for word in english {
            let is_strange =
                strange.contains(&word) && !is_known(&word) && !LEXICON.dictionary.contains(&word);
            match is_strange.then(|| mend(&word, is_alone, worst, index)).flatten() {
                Some((mended, cost)) => {
                    words.extend(mended);
                    doubt += cost;
                }
                None => words.push(word),
            }
        }
        if let [_, .., last] = words.as_slice()
            && ends_in_tag(&text)
            && typed.last() == Some(last)
            && strange.contains(last)
            && !is_known(last)
        {
            words.pop();
            doubt += TAG;
        }
        let reading = Reading::of_query(&words);
        let unknown = reading.other_words.iter().filter(|word| !is_known(word)).count();
        let known = reading.said.iter().count() + reading.other_words.len() - unknown;
        let is_vague = reading.said.intersects(&vagueness());
        let is_chinese = text.contains(spelling::is_chinese);
        Self { is_foreign: unknown >= known, is_vague, is_chinese, reading, doubt }
    }

    /// An exercise's Chinese name is seldom its English one word for word, so only Chinese meets it.
    pub fn can_mean(&self, name: &Name) -> bool {
        self.is_chinese || !(name.is_chinese && name.is_alias)
    }

    /// "Press" is too bare to resolve, and a fine thing to search for.
    pub fn for_browsing(mut self) -> Self {
        self.reading.said -= vagueness();
        self
    }
}

fn vagueness() -> Terms {
    LEXICON.terms_of(["unspecific"])
}

/// Initials or a version after a name, as in `Crunches HD`, are more often a tag than a variation.
fn ends_in_tag(text: &str) -> bool {
    let last = text.rsplit([' ', '(', ')', '-']).find(|word| !word.is_empty()).unwrap_or_default();
    matches!(last.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z'] | [b'v' | b'V', b'0'..=b'9'])
}

/// The words that an unknown word probably stands for, and the cost of supposing so.
fn mend(word: &str, is_alone: bool, worst: Typo, index: &Index) -> Option<(Vec<String>, f32)> {
    const PARTING: f32 = 0.3;
    let corrections = [&LEXICON.dictionary, &index.dictionary].map(|known| known.correct(word));
    let corrected = corrections.into_iter().flatten().min_by_key(|&(typo, _)| typo);
    let corrected = corrected.filter(|&(typo, _)| typo <= worst).map(|(typo, meant)| {
        // With no other word to vouch for it, a near miss is more likely another word: "deadline".
        let cost = match typo {
            Typo::Slip => 0.4,
            Typo::Omission if !is_alone || word.len() >= 6 => 0.6,
            Typo::Guess if !is_alone => 1.0,
            Typo::Omission | Typo::Guess => 2.8,
        };
        (vec![meant.to_owned()], cost)
    });
    let parted = part(word, index).map(|words| (words, PARTING));
    parted.into_iter().chain(corrected).min_by(|a, b| a.1.total_cmp(&b.1))
}

/// `dbbenchpress` as `db` and `benchpress`. A part of under three letters must be an implement.
fn part(word: &str, index: &Index) -> Option<Vec<String>> {
    const LONGEST: usize = 40;
    let is_word = |part: &str| match LEXICON.phrase(part) {
        Some(terms) if part.len() < 3 => terms.intersects(&LEXICON.facet("implement")),
        Some(terms) => !terms.is_empty(),
        None => part.len() > 3 && index.dictionary.contains(part),
    };
    let (mut parts, mut rest) = (Vec::new(), word);
    while !rest.is_empty() && word.len() <= LONGEST {
        let mut cuts = (2..=rest.len()).rev().filter_map(|at| rest.split_at_checked(at));
        let (head, tail) =
            cuts.find(|(head, _)| is_word(head) || head.strip_suffix('s').is_some_and(is_word))?;
        parts.extend(spelling::words(head));
        rest = tail;
    }
    (parts.len() > 1).then_some(parts)
}
