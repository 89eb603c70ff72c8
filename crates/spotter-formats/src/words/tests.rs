use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use spotter_core::code::Code;
use spotter_core::dose::{Dose, Span, Weight};

use super::*;
use crate::rehab::wording;

fn ids_in(language: Language) -> Vec<String> {
    ids(&FluentResource::try_new((*FILES.get(language)).to_owned()).unwrap())
}

/// All the Rust under `path` but these tests, with no white space.
fn code(path: &Path) -> String {
    if path.is_dir() {
        path.read_dir().unwrap().map(|entry| code(&entry.unwrap().path())).collect()
    } else if path.extension() == Some("rs".as_ref()) && !path.ends_with("words/tests.rs") {
        fs::read_to_string(path).unwrap().split_whitespace().collect()
    } else {
        String::new()
    }
}

#[test]
fn both_files_have_the_same_messages_in_the_same_order() {
    assert_eq!(ids_in(Language::English), ids_in(Language::Chinese));
}

#[test]
fn every_id_that_is_used_exists_with_its_values_and_every_message_is_used() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let code = code(&here.join("src")) + &code(&here.join("../spotter/src"));
    let mut used = BTreeSet::new();
    for call in code.split(".say").skip(1) {
        let opening = call.strip_prefix("_with").unwrap_or(call).strip_prefix("(\"");
        let Some((id, rest)) = opening.and_then(|it| it.split_once('"')) else { continue };
        let list = rest.strip_prefix(",[").map_or("", |it| it.split_once(']').unwrap().0);
        let values = list.split('"').skip(1).step_by(2).map(|name| (name, 2)).collect();
        for &language in Language::ALL {
            let words = format(&BOOKS.get(language).bundle, id, &values);
            assert!(words.is_some(), "{id} is missing in {language}, or needs another value");
        }
        used.insert(id.to_owned());
    }
    assert_eq!(used, BTreeSet::from_iter(ids_in(Language::English)));
}

#[test]
fn a_persons_text_is_put_in_as_it_is_with_no_marks_around_it() {
    for name in ["007", "{ $name } {-term} \"<b>\"", " 陳 "] {
        let said = |it: Language| it.say_with("handout-signed", [("name", name.into())]);
        assert_eq!(said(Language::English), format!("Signed by {name}"));
        assert_eq!(said(Language::Chinese), format!("簽核：{name}"));
    }
}

#[test]
fn each_gist_is_of_a_real_code() {
    let gist = |it: Language, code: &Code| it.say_with("gist", [("code", code.as_str().into())]);
    let written = FILES.zh.split_once("\ngist =").unwrap().1.split_once("*[").unwrap().0;
    let found = Code::ALL.iter().filter(|code| !gist(Language::Chinese, code).is_empty());
    assert_eq!(found.count(), written.matches('[').count());
    assert!(Code::ALL.iter().all(|code| gist(Language::English, code).is_empty()));
}

#[test]
fn counts_choose_their_words() {
    let both = |say: &dyn Fn(Language) -> String| [Language::English, Language::Chinese].map(say);
    let days = |count| both(&|language| wording::days(count, language));
    assert_eq!(days(1), ["1 day a week", "每星期 1 天"]);
    assert_eq!(days(3), ["3 days a week", "每星期 3 天"]);
    assert_eq!(days(7), ["every day", "每天"]);
    let dose = |sets, load| {
        let dose = Dose { reps: Some(Span::exactly(8)), load, ..Dose::of_sets(sets) };
        both(&|language| wording::dose(dose, language))
    };
    assert_eq!(dose(1, None), ["8 times, 1 round.", "每組 8 次，做 1 組。"]);
    assert_eq!(
        dose(2, Some(Weight::from_kg(2.5))),
        ["8 times, 2 rounds, with 2.5 kg.", "每組 8 次，做 2 組，負重 2.5 kg。"]
    );
}
