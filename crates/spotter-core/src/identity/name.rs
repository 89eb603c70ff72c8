//! Whether two ways of writing a name could be one person's.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::fit::shortens;
use crate::spelling::is_chinese;

const TITLES: [&str; 8] = ["mr", "mrs", "ms", "miss", "mx", "dr", "mdm", "madam"];
/// These follow the name.
const CHINESE_TITLES: [&str; 5] = ["先生", "女士", "小姐", "太太", "太"];

/// A name or an id as words, in lower case and without accents or titles.
/// `Okafor, Tom` is turned round.
#[derive(Debug, Clone)]
pub(super) struct Name {
    words: Vec<String>,
    /// The words run together.
    pub whole: String,
    /// Its plain consonants, which outlast a wrong encoding and a `ü` that is written `ue`.
    consonants: String,
    is_ascii: bool,
    /// A bit for each letter, and one for each word. A member list compares millions of pairs, and
    /// these rule most of them out.
    letter_bits: u64,
    word_bits: u128,
}

impl Name {
    pub fn new(written: &str) -> Self {
        let (family, given) = written.split_once(',').unwrap_or(("", written));
        let turned = format!("{given} {family}");
        let letters = turned.nfkd().filter(|&letter| !is_combining_mark(letter));
        let mut spaced = String::new();
        for letter in letters.filter(|letter| !"'’".contains(*letter)).flat_map(char::to_lowercase)
        {
            // Chinese is written without spaces, also beside a name in another script.
            if spaced.chars().next_back().is_some_and(|last| is_chinese(last) != is_chinese(letter))
            {
                spaced.push(' ');
            }
            spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
        }
        // A spreadsheet drops the zeros that lead a number.
        let words = spaced.split(' ').map(|word| without_title(word).trim_start_matches('0'));
        let words: Vec<String> = words.filter(|word| !word.is_empty()).map(str::to_owned).collect();
        let consonants =
            turned.chars().filter(char::is_ascii_alphabetic).map(|it| it.to_ascii_lowercase());
        let consonants = consonants.filter(|&letter| !"aeiou".contains(letter)).collect();
        let (whole, is_ascii) = (words.concat(), written.is_ascii());
        let letter_bits = whole.chars().fold(0, |bits, it| bits | 1 << (u32::from(it) % u64::BITS));
        let word_bits = words.iter().fold(0, |bits, word| bits | word_bit(word));
        Self { whole, words, consonants, is_ascii, letter_bits, word_bits }
    }

    /// Its words in other scripts, and its Chinese characters.
    pub fn by_script(self) -> (Vec<String>, String) {
        let (chinese, others): (Vec<_>, _) =
            self.words.into_iter().partition(|word| word.chars().all(is_chinese));
        (others, chinese.concat())
    }

    pub fn is_one_word(&self) -> bool {
        self.words.len() == 1
    }

    /// Whether the two could be one person's: the same words in another order, a part of the
    /// name, initials, a short form of the first name, a slip of the keys, or lost accents.
    pub fn resembles(&self, other: &Self) -> bool {
        let (short, long) =
            if self.words.len() <= other.words.len() { (self, other) } else { (other, self) };
        if short.whole.is_empty() {
            return false;
        }
        let may_be_slip = (short.letter_bits ^ long.letter_bits).count_ones() <= 2;
        (may_be_slip && is_slip(&short.whole, &long.whole))
            || (short.word_bits & long.word_bits != 0 && short.is_part_of(long))
            || (!(self.is_ascii && other.is_ascii) && self.has_consonants_of(other))
    }

    /// Whether the two are plainly different people's. A nickname or another script is no proof.
    pub fn contradicts(&self, other: &Self) -> bool {
        let is_latin = |name: &Self| name.whole.chars().all(|letter| letter < '\u{250}');
        if is_latin(self) != is_latin(other) || self.whole.is_empty() || other.whole.is_empty() {
            return false;
        }
        let is_nickname = |one: &Self, of: &Self| {
            one.is_one_word() && of.words.iter().any(|word| is_short_form(&one.whole, word))
        };
        !self.resembles(other) && !is_nickname(self, other) && !is_nickname(other, self)
    }

    /// Whether [`Name::resembles`] could hold for `key`, a name whose words are run together.
    pub fn could_resemble(&self, key: &Self) -> bool {
        let holds = |outer: &str, inner: &str| inner.len() > 1 && outer.contains(inner);
        holds(&self.whole, &key.whole)
            || self.words.iter().any(|word| holds(&key.whole, word))
            || is_slip(&self.whole, &key.whole)
            || self.has_consonants_of(key)
    }

    /// Each word stands for a word of `long`, and one of them is that word to the letter.
    fn is_part_of(&self, long: &Self) -> bool {
        let mut others: Vec<&str> = long.words.iter().map(String::as_str).collect();
        let mut loose = Vec::new();
        let mut is_anchored = false;
        for word in &self.words {
            match others.iter().position(|other| is_same_word(word, other)) {
                Some(at) => is_anchored |= is_telling(others.swap_remove(at)),
                None => loose.push(word),
            }
        }
        is_anchored
            && loose.into_iter().all(|word| {
                let stands_for = others.iter().position(|other| is_form_of(word, other));
                stands_for.map(|at| others.swap_remove(at)).is_some()
            })
    }

    fn has_consonants_of(&self, other: &Self) -> bool {
        const TELLING: usize = 4;
        self.consonants.len() >= TELLING && self.consonants == other.consonants
    }
}

/// The same for any two words that [`is_same_word`] accepts.
fn word_bit(word: &str) -> u128 {
    let counted = if word.ends_with(is_chinese) { 2 } else { usize::MAX };
    let step = |hash: u32, letter: char| (hash * 31 + u32::from(letter)) % 127;
    1 << word.chars().rev().take(counted).fold(0, step)
}

fn without_title(word: &str) -> &str {
    let before_title = CHINESE_TITLES.iter().find_map(|title| word.strip_suffix(title));
    if TITLES.contains(&word) { "" } else { before_title.unwrap_or(word) }
}

/// An initial or a bare number is shared by too many people to point at one.
fn is_telling(word: &str) -> bool {
    word.chars().count() > 1 && word.chars().any(char::is_alphabetic)
}

/// A Chinese given name is the end of the full name.
fn is_same_word(one: &str, other: &str) -> bool {
    let is_given_name = |given: &str, full: &str| {
        given.chars().all(is_chinese) && is_telling(given) && full.ends_with(given)
    };
    one == other || is_given_name(one, other) || is_given_name(other, one)
}

/// An initial, a short form or a misspelling, in a name that has another word to go by.
fn is_form_of(one: &str, other: &str) -> bool {
    digits(one).eq(digits(other))
        && (is_short_form(one, other) || strsim::osa_distance(one, other) == 1)
}

/// Whether either word is the other's start, or a usual short form of it.
fn is_short_form(one: &str, other: &str) -> bool {
    one.starts_with(other) || other.starts_with(one) || shortens(one, other) || shortens(other, one)
}

/// One wrong key. In a short name that must be a swapped or doubled letter, since `Ben` is not
/// `Ken`; in a number it is never one, since `1042` is not `1043`.
fn is_slip(one: &str, other: &str) -> bool {
    if one == other {
        return true;
    }
    if one.len().abs_diff(other.len()) > 3 || !digits(one).eq(digits(other)) {
        return false;
    }
    let longer = one.chars().count().max(other.chars().count());
    let is_long = longer >= if one.chars().all(is_chinese) { 3 } else { 5 };
    let letters = |word: &str| {
        let mut letters: Vec<char> = word.chars().collect();
        // Doubling changes the length, and swapping only the order.
        if one.len() == other.len() {
            letters.sort_unstable()
        } else {
            letters.dedup()
        }
        letters
    };
    (is_long || letters(one) == letters(other)) && strsim::osa_distance(one, other) == 1
}

fn digits(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(char::is_ascii_digit)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn both_ways(pair: &str) -> [(Name, Name); 2] {
        let (one, other) = pair.split_once(" / ").unwrap();
        [(one, other), (other, one)].map(|(one, other)| (Name::new(one), Name::new(other)))
    }

    #[test]
    fn a_name_resembles_the_other_ways_to_write_it() {
        for pair in [
            "Tom Okafor / OKAFOR Tom",
            "Tom Okafor / Thomas Okafor",
            "Robert Smith / Dr Bob Smith",
            "Tom Okafor / T. Okafor",
            "Tom Okafor / Tom O.",
            "Tom Okafor / Tom",
            "Tom Okafor / Tom Okafo",
            "Tom Okafor / Mr Tom A. Okafor",
            "Tom Okafor / tom.okafor",
            "Ana Silva / Ana Silva-Costa",
            "Łukasz Dvořák / Lukasz Dvorak",
            "Jürgen Müller / Juergen Mueller",
            "mei / mie",
            "Ana / Anna",
            "陳大文 / 陈大文",
            "陳大文 / 陳大文Chan Tai Man",
            "陳大文 / 大文",
            "0042 / 42",
        ] {
            for (one, other) in both_ways(pair) {
                assert!(one.resembles(&other) && !one.contradicts(&other), "{pair}");
                assert!(one.could_resemble(&Name::new(&other.whole)), "{pair}");
            }
        }
    }

    #[test]
    fn a_name_in_the_wrong_encoding_still_resembles() {
        let (stored, key) = (Name::new("Jürgen Müller"), Name::new("jurgenmuller"));
        for garbled in ["Jźrgen Mźller", "JÃ¼rgen MÃ¼ller", "Jьrgen Mьller"].map(Name::new)
        {
            assert!(garbled.resembles(&stored) && garbled.could_resemble(&key), "{garbled:?}");
        }
    }

    #[test]
    fn other_people_do_not() {
        for pair in [
            "Tom Okafor / Tom Baker",
            "Tom Okafor / Tom Olsen",
            "Tom Okafor / Grace Okafor",
            "Robert Hall / Rachel Hall",
            "Ben / Ken",
            "Dev / Dee",
            "Ana / Ann",
            "1042 / 1043",
            "1042 / 1024",
            "Client 1 / Client 2",
            "client_1 / client_11",
            "Guest 1 / Grace 1",
            "陳大文 / 李小明",
            "張偉 / 張敏",
            "Tom / ???",
        ] {
            assert!(both_ways(pair).iter().all(|(one, other)| !one.resembles(other)), "{pair}");
        }
    }

    #[test]
    fn only_a_plainly_different_name_contradicts() {
        let contradicts = |pair| both_ways(pair).map(|(one, other)| one.contradicts(&other));
        for pair in
            ["Tom Okafor / Tom Baker", "Robert Hall / Rachel Hall", "陳大文 / 陳小明", "Ben / Ken"]
        {
            assert_eq!(contradicts(pair), [true; 2], "{pair}");
        }
        for pair in ["Tom / Thomas", "Bob Smith / Robert Smith", "陳美 / Mei Chan"] {
            assert_eq!(contradicts(pair), [false; 2], "{pair}");
        }
    }
}
