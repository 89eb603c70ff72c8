//! Keeping people's names and contact details out of what is sent.

use std::collections::HashSet;

use spotter_core::catalog::Catalog;
use spotter_core::{checkin, text};

const REMOVED: &str = "[removed]";

/// An unknown word after one of these is taken for a name, even in lower case.
const BEFORE_A_NAME: [&str; 12] = [
    "im", "i am", "its", "it is", "this is", "name is", "names", "call me", "hi", "hey", "thanks",
    "cheers",
];
const AFTER_A_NAME: [&str; 2] = ["here", "says"];

/// The words of some people's names and ids.
pub struct Names(HashSet<String>);

impl Names {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        // An id such as `a` or `1` is in any text, and tells nothing there.
        Self(names.into_iter().flat_map(words).filter(|word| word.len() > 1).collect())
    }

    pub fn are_in(&self, text: &str) -> bool {
        let is_name = |word: &str| self.0.contains(word);
        words(text).iter().any(|word| is_name(word) || word.strip_suffix('s').is_some_and(is_name))
    }
}

fn words(text: &str) -> Vec<String> {
    text::key(text).split('_').map(str::to_owned).collect()
}

/// A person's own words, without `names`, numbers, addresses, and whatever else looks like a name.
///
/// It errs toward removing. The rules have read the whole message, so little is lost.
pub fn without_identity(message: &str, names: &Names, catalog: &Catalog) -> String {
    let in_catalog = catalog.exercises().iter().flat_map(|it| it.name.split([' ', '-']));
    let in_catalog: HashSet<String> = in_catalog.map(text::stem).collect();
    let is_known = |word: &String| {
        checkin::knows(word)
            || AFTER_A_NAME.contains(&word.as_str())
            || in_catalog.contains(&text::stem(word))
    };
    let pieces: Vec<&str> = message.split_whitespace().collect();
    let mut kept: Vec<&str> = Vec::new();
    for (at, &piece) in pieces.iter().enumerate() {
        let is_contact = piece.contains(|letter: char| letter.is_numeric() || letter == '@')
            || ["://", "www.", ".com"].iter().any(|mark| piece.contains(mark));
        let is_surname = kept.last() == Some(&REMOVED) && is_introduced(&pieces, at - 1);
        let may_be_name =
            piece.contains(char::is_uppercase) || is_surname || is_introduced(&pieces, at);
        let is_unknown = !words(piece).iter().all(is_known);
        if !(is_contact || names.are_in(piece) || (may_be_name && is_unknown)) {
            kept.push(piece);
        } else if kept.last() != Some(&REMOVED) {
            kept.push(REMOVED);
        }
    }
    kept.join(" ")
}

fn is_introduced(pieces: &[&str], at: usize) -> bool {
    let said = |count: usize| {
        let before = pieces[at.saturating_sub(count)..at].iter().map(|it| text::squashed(it));
        before.collect::<Vec<_>>().join(" ")
    };
    let mut next = pieces[at + 1..].iter().take(2).map(|it| text::squashed(it));
    [1, 2].into_iter().any(|count| BEFORE_A_NAME.contains(&said(count).as_str()))
        || next.any(|word| AFTER_A_NAME.contains(&word.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_as_a_word_and_not_inside_one() {
        let names = Names::new(["Ana O'Neil", "a"]);
        assert!(names.are_in("CUSTOM:Ana's_Squat") && names.are_in("ONEIL day"));
        assert!(!names.are_in("a banana roll"));
    }

    #[test]
    fn a_message_keeps_its_meaning_and_loses_its_writer() {
        let sent = |message| without_identity(message, &Names::new(["zed"]), Catalog::builtin());
        for (message, expected) in [
            ("Left knee is sore, no Burpees", "Left knee is sore, no Burpees"),
            ("MY BACK HURTS. I'm tired", "MY BACK HURTS. I'm tired"),
            ("Priya here, my wrist is gammy", "[removed] here, my wrist is gammy"),
            ("this is priya nair and my hip aches", "this is [removed] and my hip aches"),
            ("priya nair here: tweaked a wotsit", "[removed] here: tweaked a wotsit"),
            ("call +44 7700 900123 or p@example.org", "call [removed] or [removed]"),
            ("born 14 March 1957, zed's knee hurts", "born [removed] March [removed] knee hurts"),
        ] {
            assert_eq!(sent(message), expected);
        }
    }
}
