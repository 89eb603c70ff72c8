//! Comparing words as people type them, and putting words into sentences.

use std::borrow::Cow;
use std::iter::once;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// `Lower Back`, `lower-back` and `lowerBack` all become `lower_back`.
pub fn key(word: &str) -> String {
    let mut key = String::with_capacity(word.len());
    let (mut gap, mut after_lower) = (false, false);
    for letter in word.chars() {
        if !letter.is_alphanumeric() {
            gap |= !matches!(letter, '\'' | '’');
            continue;
        }
        if (gap || (after_lower && letter.is_uppercase())) && !key.is_empty() {
            key.push('_');
        }
        (gap, after_lower) = (false, letter.is_lowercase());
        key.extend(letter.to_lowercase());
    }
    key
}

/// Only the letters and digits, in lower case: `Push-Up`, `push up` and `Pushup` are equal.
pub fn squashed(word: &str) -> String {
    let letters = word.chars().filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// A person's name [`squashed`] and without accents, with `Okafor, Tom` turned round.
///
/// These keys are stored, so the letters that fold can't change: `é` does, and `ř` doesn't.
pub fn person_key(name: &str) -> String {
    let (family, given) = name.split_once(',').unwrap_or(("", name));
    let fold = |letter| {
        if matches!(letter, 'à'..='ü' | '！'..='～') { unaccented(letter) } else { letter }
    };
    squashed(&format!("{given}{family}")).chars().map(fold).collect()
}

/// [`squashed`], with each word in the singular: `Push-Ups` equals `pushup`.
pub fn stem(words: &str) -> String {
    let mut stem = String::with_capacity(words.len());
    for word in words.split([' ', '_', '-']) {
        let start = stem.len();
        let letters = word.chars().filter(|letter| letter.is_alphanumeric());
        stem.extend(letters.flat_map(char::to_lowercase));
        let word = &stem[start..];
        let plural_ending = if ["sses", "ches", "shes", "xes"].iter().any(|end| word.ends_with(end))
        {
            2
        } else {
            usize::from(word.len() > 2 && word.ends_with('s') && !word.ends_with("ss"))
        };
        stem.truncate(stem.len() - plural_ending);
    }
    stem
}

/// `text` with the full-width letters, digits and signs of East Asian keyboards made plain.
pub fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(narrow).collect() }
}

/// The ASCII letter under any accents, in any width. Other scripts keep their marks.
pub(crate) fn unaccented(letter: char) -> char {
    if letter.is_ascii() {
        return letter;
    }
    let mut parts = once(letter).nfkd();
    parts
        .next()
        .filter(|base| base.is_ascii_graphic() && parts.all(is_combining_mark))
        .unwrap_or(letter)
}

/// Only width is folded: `½`, `²` and `º` mean something in a cell.
fn narrow(letter: char) -> char {
    if matches!(letter, '！'..='～') { unaccented(letter) } else { letter }
}

/// The candidate that `word` most likely misspells, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_few(word, candidates, 1).pop()
}

/// Up to `count` candidates that are close to `word`, closest first.
pub fn nearest_few<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    count: usize,
) -> Vec<&'a str> {
    const CLOSE: f64 = 0.5;
    const LONGEST: usize = 60;
    let start = |word: &str| squashed(&word[..word.floor_char_boundary(LONGEST)]);
    let word = start(word);
    let likeness = |candidate: &str| {
        let candidate = start(candidate);
        let spelling = strsim::normalized_damerau_levenshtein(&word, &candidate);
        let inside = word.len().min(candidate.len()) >= 3
            && (candidate.contains(&word) || word.contains(&candidate));
        if inside { CLOSE + spelling / 2.0 } else { spelling }
    };
    let scored = candidates.into_iter().map(|each| (likeness(each), each));
    let mut close: Vec<_> = scored.filter(|&(score, _)| score >= CLOSE).collect();
    close.sort_by(|a, b| b.0.total_cmp(&a.0));
    close.into_iter().take(count).map(|(_, each)| each).collect()
}

/// A user's text in quotes, cut short and with control characters escaped.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    let mut shown = String::from('"');
    for letter in text.chars().take(LONGEST) {
        if letter.is_control() {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown + "\""
}

/// `a, b and c`, with the given last word.
pub fn list(items: impl IntoIterator<Item = impl ToString>, last_word: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `1 set`, `2 sets`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_word_share_a_key() {
        for word in ["Lower Back", "lower-back", "lowerBack", " LOWER_BACK "] {
            assert_eq!(key(word), "lower_back");
        }
    }

    #[test]
    fn accents_and_width_fold_and_other_scripts_stay() {
        assert_eq!("éřőỹＡ｜й한が½´".chars().map(unaccented).collect::<String>(), "eroyA|й한が½´");
        assert_eq!(narrowed("１２．５ｋｇ é½"), "12.5kg é½");
    }

    #[test]
    fn person_keys_are_those_that_are_stored() {
        assert_eq!(person_key("Núñez, José"), "josenunez");
        assert_eq!(person_key("Ｔｏｍ Dvořák-Ærø ý 한"), "tomdvořakærøý한");
    }

    #[test]
    fn plurals_share_a_stem() {
        assert_eq!(stem("Push-Ups"), stem("pushup"));
        assert_eq!(stem("Bench Presses"), stem("bench press"));
        assert_eq!(stem("boxes"), stem("Box"));
        assert_eq!(stem("Farmer's Carry"), stem("farmers-carry"));
    }

    #[test]
    fn nothing_is_near_an_unrelated_word() {
        assert_eq!(nearest("sholders", ["hips", "shoulders"]), Some("shoulders"));
        assert_eq!(nearest("banana", ["hips", "shoulders"]), None);
    }
}
