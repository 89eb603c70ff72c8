//! A message as a page says it.
//!
//! Errors and reasons are written once for every door, so they name fields, flags and commands.
//! Somebody with a form in front of them can use none of those.

use spotter_core::catalog::Catalog;
use spotter_core::fault::Fault;
use spotter_core::rehab::{Item, Language, Worded};
use spotter_core::vocab::Vocabulary;

const PHRASES: [(&str, &str); 12] = [
    (", at the command line or in the app,", ", in person,"),
    (", at the command line or in the app", ""),
    ("the API key", "the model's key"),
    ("missing, and it is required", "this is needed"),
    ("since it was read; read it again", "since this page was opened; look again"),
    (", as in bench=2", ""),
    ("not valid JSON", "a quotation mark, comma or bracket is out of place"),
    // The knee's review. Signed visits and overrulings hold these words, so they can't be changed.
    ("An answer for its stance is 3 or 4", "They find this position moderately or severely hard"),
    ("An answer for its stance is 5", "They find this position extremely hard"),
    ("stands, average for ", "stands, within the usual "),
    (", below average for ", ", below the usual "),
    (", above average for ", ", above the usual "),
];

/// The names that need more than their underscores taken out.
const NAMES: [(&str, &str); 15] = [
    ("avg", "average"),
    ("body_weight_kg", "body weight"),
    ("body_weight_lb", "body weight"),
    ("distance_m", "metres"),
    ("exercise_id", "exercise"),
    ("height_cm", "height"),
    ("load_kg", "load"),
    ("load_lb", "load"),
    ("max_exercises", "exercises"),
    ("max_rpe", "most effort"),
    ("repetition_count", "stands"),
    ("rpe", "RPE"),
    ("url", "link"),
    ("user_id", "id"),
    ("weight_kg", "weight"),
];

/// What marks advice as being for the command line or a program.
const FOR_PROGRAMS: [&str; 7] =
    [" --", "`spotter ", "SPOTTER_", "the API", "in JSON", ": true", "send the `"];

/// `message` without its advice for programs, and with words in place of names. What is in
/// quotation marks is somebody's own text, and stays as it is.
pub fn plain(message: &str) -> String {
    let (text, quotations) = Quotations::take_from(message);
    let text = PHRASES.iter().fold(text, |text, (old, new)| text.replace(old, new));
    quotations.put_back(&in_words(&without_advice(&without_asides(&text))))
}

/// A fault with its field named as a form would label it.
pub fn fault(fault: &Fault) -> String {
    let label = |place: &str| {
        let field = place.rsplit('.').next().unwrap_or(place);
        name(field.split('[').next().unwrap_or(field)).into()
    };
    // A place in a file is found by its very spelling.
    let place = fault.place.as_deref();
    let place = place.map(|it| if fault.file.is_some() { it.into() } else { label(it) });
    let message = plain(&wrong_kind(&fault.message).unwrap_or_else(|| fault.message.clone()));
    let suggestions = fault
        .suggestions
        .iter()
        .map(|it| Catalog::builtin().get(it).map_or_else(|| name(it), |it| it.name.clone()))
        .collect();
    Fault { place, message, suggestions, ..fault.clone() }.to_string()
}

/// ``expected a whole number, found floating point `8.5` `` and its like.
fn wrong_kind(message: &str) -> Option<String> {
    let (wanted, found) = message.strip_prefix("expected ")?.split_once(", found ")?;
    let value = found.split('`').nth(1).filter(|_| !found.starts_with('"')).unwrap_or(found);
    Some(match value.parse::<f64>() {
        Ok(number) if wanted.starts_with("a whole number") => match number {
            _ if number.fract() != 0.0 => format!("{value} is not a whole number"),
            ..0.0 => format!("{value} is too small"),
            _ => format!("{value} is too large"),
        },
        _ => format!("{value} is not {wanted}"),
    })
}

fn advice_start(text: &str) -> Option<usize> {
    FOR_PROGRAMS.iter().filter_map(|mark| text.find(mark)).min()
}

/// Drops each bracket that holds advice for programs.
fn without_asides(text: &str) -> String {
    let mut parts = text.split(" (");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |kept, part| match part.split_once(')') {
        Some((aside, rest)) if advice_start(&format!(" {aside}")).is_some() => kept + rest,
        _ => kept + " (" + part,
    })
}

/// Drops each clause that is advice for programs. Of `clear it with --flag`, `clear it` stays.
fn without_advice(text: &str) -> String {
    const JOINS: [&str; 3] = [". ", "; ", ", or "];
    let (mut kept, mut rest, mut join) = (String::new(), text, "");
    loop {
        let next = JOINS.iter().filter_map(|it| Some((rest.find(it)?, *it))).min();
        let clause = next.map_or(rest, |(end, _)| &rest[..end]);
        let spaced = format!(" {clause}");
        let words = match advice_start(&spaced) {
            None => Some(clause),
            Some(start) => {
                let before = spaced[..start].trim().strip_suffix(" with");
                before.map(|it| it.trim_end_matches(" or"))
            }
        };
        if let Some(words) = words {
            kept += if kept.is_empty() { "" } else { join };
            kept += words;
        }
        let Some((end, next_join)) = next else { break };
        (rest, join) = (&rest[end + next_join.len()..], next_join);
    }
    if kept.is_empty() && !text.is_empty() { "that can't be done here".to_owned() } else { kept }
}

fn in_words(text: &str) -> String {
    let text = text.replace('`', "");
    let (all, mut said) = (Vec::from_iter(text.split(' ')), Vec::new());
    let mut rest = all.as_slice();
    while let Some(word) = rest.first() {
        let (words, used) = answer(rest).unwrap_or_else(|| (changed(word, name), 1));
        said.push(words);
        rest = &rest[used..];
    }
    said.join(" ")
}

/// The knee questionnaire's `f4 = 1`, if `words` start with such, and how many words that is.
fn answer(words: &[&str]) -> Option<(String, usize)> {
    let item = Item::from_canonical(words.first()?.trim_start_matches('('))?;
    let question = changed(words[0], |_| format!("“{}”", item.wording(Language::English)));
    let bound = match *words.get(1)? {
        "=" => "",
        "≥" => "at least ",
        "≤" => "at most ",
        other => return other.starts_with("unanswered").then_some((question, 1)),
    };
    let rating = changed(words.get(2)?, |it| format!("{it} of 5"));
    Some((format!("{question} rated {bound}{rating}"), 3))
}

/// `word` with what is inside its punctuation changed.
fn changed(word: &str, change: impl Fn(&str) -> String) -> String {
    let inside = word.trim_matches(|it: char| !it.is_alphanumeric());
    word.replacen(inside, &change(inside), 1)
}

/// A field's name or an exercise's id, as words. Any other word stays.
fn name(name: &str) -> String {
    if let Some((_, words)) = NAMES.iter().find(|(known, _)| *known == name) {
        return (*words).to_owned();
    }
    match Catalog::builtin().get(name).filter(|_| name.contains('-')) {
        Some(exercise) => exercise.name.clone(),
        None if name.contains(['@', '/']) => name.to_owned(),
        None => name.trim_start_matches("CUSTOM:").replace('_', " "),
    }
}

/// The quotations of a message, each held by a private-use character while the rest is changed.
struct Quotations<'a>(Vec<(char, &'a str)>);

impl<'a> Quotations<'a> {
    fn take_from(mut rest: &'a str) -> (String, Self) {
        let (mut text, mut taken) = (String::new(), Vec::new());
        for mark in '\u{f0000}'..='\u{ffffd}' {
            let Some((before, quotation, after)) = first_quotation(rest) else { break };
            text += before;
            text.push(mark);
            taken.push((mark, quotation));
            rest = after;
        }
        (text + rest, Self(taken))
    }

    fn put_back(&self, text: &str) -> String {
        let original = |letter: char| match self.0.iter().find(|(mark, _)| *mark == letter) {
            Some((_, quotation)) => (*quotation).to_owned(),
            None => letter.to_string(),
        };
        text.chars().map(original).collect()
    }
}

fn first_quotation(text: &str) -> Option<(&str, &str, &str)> {
    let (start, open) = text.char_indices().find(|(_, it)| matches!(it, '"' | '“'))?;
    let (close, inside) = (if open == '"' { '"' } else { '”' }, start + open.len_utf8());
    let end = inside + text[inside..].find(close)? + close.len_utf8();
    Some((&text[..start], &text[start..end], &text[end..]))
}

#[cfg(test)]
mod tests {
    use spotter_core::code::Code;

    use super::*;

    #[test]
    fn a_message_loses_what_is_for_programs_and_keeps_the_rest() {
        let cases = [
            ("it has no unit; give --unit kg or --unit lb (unit in the API)", "it has no unit"),
            ("say which to read with --sheet NAME (sheet=NAME in the API)", "say which to read"),
            (
                "a red flag (fever); once a doctor has seen them, clear it with `spotter rehab clear --athlete a`",
                "a red flag (fever); once a doctor has seen them, clear it",
            ),
            (
                r#""Al" may be Alf (id "a_1"). If so, use that id. If not, add --new, or "new": true"#,
                r#""Al" may be Alf (id "a_1"). If so, use that id"#,
            ),
            ("Left out: 2 (A and B). See `spotter catalog check`.", "Left out: 2 (A and B)"),
            (
                "only a member of staff, at the command line or in the app, may lift it",
                "only a member of staff, in person, may lift it",
            ),
            (
                "give reps, seconds or distance_m, not `hold_seconds`",
                "give reps, seconds or metres, not hold seconds",
            ),
            (
                "High: f2 ≥ 3. Here: (f4 = 1, sp1 unanswered); pain avg 2.",
                "High: “Going up stairs” rated at least 3 of 5. Here: (“Standing” rated 1 of 5, “Squatting” unanswered); pain average 2.",
            ),
            (
                "An answer for its stance is 5 (11 stands, average for 10-13).",
                "They find this position extremely hard (11 stands, within the usual 10-13).",
            ),
            ("ask a_b@gym.test: “my_knee; ow --bad”", "ask a_b@gym.test: “my_knee; ow --bad”"),
            (
                "mapping CUSTOM:Zorblat_Raise to goblet-squat",
                "mapping Zorblat Raise to Goblet Squat",
            ),
            (r#"a 5" box"#, r#"a 5" box"#),
            ("--model-url is wrong", "that can't be done here"),
        ];
        assert_eq!(cases.map(|(message, _)| plain(message)), cases.map(|(_, said)| said));
    }

    #[test]
    fn a_fault_names_its_field_and_its_suggestions_as_a_form_does() {
        let said = |message| fault(&Fault::new(Code::InvalidValue, message).at("a[0].max_rpe"));
        for (found, words) in [
            ("floating point `8.5`", "8.5 is not a whole number"),
            ("integer `-3`", "-3 is too small"),
            ("integer `300`", "300 is too large"),
        ] {
            let message = format!("expected a whole number from 0 to 255, found {found}");
            assert_eq!(said(message), format!("most effort: {words}"));
        }
        let unknown =
            Fault::new(Code::InvalidValue, "unknown").suggesting(["goblet-squat", "lower_back"]);
        assert_eq!(fault(&unknown), r#"unknown; did you mean "Goblet Squat" or "lower back"?"#);
    }
}
