//! The words for a member's sex.

use spotter_core::athlete::Sex;

use crate::among;

const WORDS: [(Sex, &str); 3] = [
    (
        Sex::Female,
        "female f w woman weiblich frau mujer femenino femme féminin femmina femminile donna \
         feminino mulher 女 女性",
    ),
    (
        Sex::Male,
        "male m h man männlich mann hombre masculino homme masculin maschio maschile uomo homem \
         男 男性",
    ),
    (Sex::Other, "other intersex non-binary nonbinary divers d x otro autre altro outro 其他"),
];

/// In a column that `has_h` for hombre or homem, M is mujer or mulher.
pub(super) fn read(cell: &str, has_h: bool) -> Option<Sex> {
    let word = crate::table::cell::composed(cell).to_lowercase();
    if has_h && word == "m" {
        return Some(Sex::Female);
    }
    WORDS.iter().find(|(_, words)| among(words, &word)).map(|&(sex, _)| sex)
}
