//! The names of months and weekdays, in the languages that people's phones are set to.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use pure_rust_locales::{Locale, en_US, locale_match};

use super::folded;

#[rustfmt::skip]
const LOCALES: [Locale; 19] = {
    use Locale::*;
    [en_US, de_DE, de_AT, fr_FR, es_ES, it_IT, pt_BR, nl_NL, sv_SE, da_DK, nb_NO, fi_FI, pl_PL,
     cs_CZ, hu_HU, tr_TR, id_ID, ru_RU, uk_UA]
};
/// Contractions that phones and Excel write, and the locales lack.
const CONTRACTIONS: [(&str, usize); 4] = [("mrz", 3), ("cvn", 6), ("cvc", 7), ("agt", 8)];
/// Any name may be cut down to this many letters.
const SHORTEST: usize = 3;

/// Each name and each start of one, with its month's number. A start that two share has none.
static MONTHS: LazyLock<HashMap<String, Option<usize>>> = LazyLock::new(|| {
    let lists = LOCALES.into_iter().flat_map(|locale| {
        let alone = locale_match!(locale => LC_TIME::ALT_MON).unwrap_or_default();
        [locale_match!(locale => LC_TIME::MON), locale_match!(locale => LC_TIME::ABMON), alone]
    });
    let names = lists.flat_map(|list| list.iter().copied().zip(1..)).chain(CONTRACTIONS);
    let names: Vec<_> = names.map(|(name, month)| (folded(name), month)).collect();
    let mut months = HashMap::new();
    for (name, month) in &names {
        for start in starts(name) {
            let known = months.entry(start).or_insert(Some(*month));
            *known = known.filter(|known| known == month);
        }
    }
    months.extend(names.into_iter().map(|(name, month)| (name, Some(month))));
    months
});

static WEEKDAYS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let lists = LOCALES.into_iter().flat_map(|locale| {
        [locale_match!(locale => LC_TIME::DAY), locale_match!(locale => LC_TIME::ABDAY)]
    });
    let words = lists.flatten().flat_map(|name| name.split([' ', '-'])).map(folded);
    words.flat_map(|word| [starts(&word), vec![word]].concat()).collect()
});

fn starts(name: &str) -> Vec<String> {
    name.char_indices().skip(SHORTEST).map(|(at, _)| name[..at].to_owned()).collect()
}

/// The short English name of the month that `word` names.
pub(super) fn named(word: &str) -> Option<&'static str> {
    let word = folded(word);
    // In a Finnish date the month ends in -ta.
    numbered((*MONTHS.get(&word).or_else(|| MONTHS.get(word.strip_suffix("ta")?))?)?)
}

pub(super) fn numbered(month: usize) -> Option<&'static str> {
    en_US::LC_TIME::ABMON.get(month.checked_sub(1)?).copied()
}

pub(super) fn is_weekday(word: &str) -> bool {
    WEEKDAYS.contains(&folded(word))
}
