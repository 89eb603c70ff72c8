//! Red flags that a clinician wrote in the notes, where no rule acts on them.

use super::RedFlag;
use crate::text;
use crate::vocab::Set;

/// A sign is mentioned by a clause that has a phrase from each of its lists.
///
/// An English phrase must start a word, and may stop short of its end.
const SIGNS: [(RedFlag, &[&[&str]]); 7] = [
    (
        RedFlag::HotSwollenJoint,
        &[&["hot ", "warm ", "red ", "septic", "熱", "紅"], &["swoll", "swell", "septic", "腫"]],
    ),
    (RedFlag::Fever, &[&["fever", "febrile", "pyrexi", "發燒", "發熱"]]),
    (
        RedFlag::CalfSwelling,
        &[&["calf", "calves", "dvt", "小腿"], &["swoll", "swell", "oedema", "edema", "dvt", "腫"]],
    ),
    (RedFlag::LockedKnee, &[&["locked", "locking", "locks", "鎖住", "卡住"]]),
    (
        RedFlag::CannotBearWeight,
        &[
            &["cannot", "can t ", "unable", "non ", "不能", "無法"],
            &["bear weight", "weight bear", "weightbear", "put weight", "負重", "承重"],
        ],
    ),
    (
        RedFlag::RecentSurgeryOrInjury,
        &[
            &[
                "recent",
                "yesterday",
                "last week",
                "day ago",
                "days ago",
                "weeks ago",
                "最近",
                "上星期",
            ],
            &[
                "surgery",
                "operation",
                "replacement",
                "injur",
                "fell ",
                "fall ",
                "手術",
                "受傷",
                "跌",
            ],
        ],
    ),
    (
        RedFlag::ChestPainOrDizziness,
        &[&[
            "chest pain",
            "chest tight",
            "dizz",
            "light headed",
            "lightheaded",
            "fainted",
            "胸痛",
            "胸口痛",
            "頭暈",
        ]],
    ),
];
const DENIALS: &[&str] =
    &["no ", "nil ", "denies", "denied", "without", "negative for", "沒有", "否認"];

/// The signs that `notes` mention and don't deny. It errs towards finding one.
pub(super) fn red_flags_in(notes: &str) -> Set<RedFlag> {
    let notes = text::narrowed(notes).to_lowercase().replace(" but ", ";");
    let clauses: Vec<String> = notes.split(['.', ';', '\n', '。']).flat_map(affirmed).collect();
    let is_in =
        |lists: &[&[&str]], clause: &str| lists.iter().all(|any| find(clause, any).is_some());
    let found = SIGNS.iter().filter(|(_, lists)| clauses.iter().any(|each| is_in(lists, each)));
    found.map(|&(flag, _)| flag).collect()
}

/// A sentence's clauses, less what they deny. "No A, B or C" denies all three; "no A, B" only A.
fn affirmed(sentence: &str) -> Vec<String> {
    let clauses: Vec<String> = sentence.split(',').map(spaced).collect();
    let last_or = clauses.iter().rposition(|clause| find(clause, &["or ", "nor "]).is_some());
    let mut is_denying = false;
    let kept = clauses.into_iter().enumerate().filter_map(|(at, mut clause)| {
        if is_denying && Some(at) <= last_or {
            return None;
        }
        let denial = find(&clause, DENIALS);
        is_denying = denial.is_some();
        clause.truncate(denial.unwrap_or(clause.len()));
        Some(clause)
    });
    kept.collect()
}

/// Its words, with one space before and after each.
fn spaced(clause: &str) -> String {
    let words = clause.split(|letter: char| !letter.is_alphanumeric()).filter(|w| !w.is_empty());
    format!(" {} ", words.collect::<Vec<_>>().join(" "))
}

/// Where the first of `phrases` starts in a [`spaced`] clause.
fn find(clause: &str, phrases: &[&str]) -> Option<usize> {
    let starts_word = |&(at, phrase): &(usize, &str)| {
        !phrase.is_ascii() || !clause[..at].ends_with(|letter: char| letter.is_ascii_alphabetic())
    };
    let found = phrases.iter().filter_map(|phrase| clause.match_indices(phrase).find(starts_word));
    found.map(|(at, _)| at).min()
}

#[cfg(test)]
mod tests {
    use super::RedFlag::*;
    use super::*;

    #[test]
    fn signs_are_found_in_either_language() {
        let cases = [
            ("Knee hot and swollen since Monday", HotSwollenJoint),
            ("No pain at rest, feverish overnight", Fever),
            ("no locking but left CALF is swollen", CalfSwelling),
            ("Can't weight-bear", CannotBearWeight),
            ("Knee replacement 3 weeks ago", RecentSurgeryOrInjury),
            ("Dizzy on standing with no warning", ChestPainOrDizziness),
            ("沒有發燒，今早頭暈", ChestPainOrDizziness),
        ];
        for (notes, flag) in cases {
            assert_eq!(Vec::from_iter(red_flags_in(notes).iter()), [flag], "{notes}");
        }
    }

    #[test]
    fn denials_and_ordinary_notes_raise_nothing() {
        let notes = [
            "Denies fever, locking, calf swelling or chest pain.",
            "Afebrile. Tired, and mild swelling after walks.",
            "Calf raises went well; surgery in 1998. Unlocked the next level.",
            "",
        ];
        for notes in notes {
            assert!(red_flags_in(notes).is_empty(), "{notes}");
        }
    }
}
