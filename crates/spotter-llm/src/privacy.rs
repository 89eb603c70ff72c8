//! Keeping people's names out of what is sent.

use std::collections::HashSet;

use spotter_core::text;

/// The words of some people's names and ids.
pub struct Names(HashSet<String>);

impl Names {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        // An id such as `a` or `1` is in any text, and tells nothing there.
        let tells = |word: &String| word.len() > 1;
        Self(names.into_iter().flat_map(words).filter(tells).collect())
    }

    pub(crate) fn are_in(&self, text: &str) -> bool {
        let is_name = |word: &str| self.0.contains(word);
        words(text).any(|word| is_name(&word) || word.strip_suffix('s').is_some_and(is_name))
    }
}

fn words(text: &str) -> impl Iterator<Item = String> + use<> {
    text::key(text).split('_').map(str::to_owned).collect::<Vec<_>>().into_iter()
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
}
