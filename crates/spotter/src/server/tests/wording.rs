//! No page shows a programmer's word, whoever opens it and whatever they type.

use std::collections::{BTreeMap, BTreeSet};

use spotter_ops::Role;

use super::browser_form::{BrowserForm, unescaped};
use super::gym::Gym;
use super::pages::Crawl;
use super::site::Site;

const BAD_VALUES: [&str; 3] = ["8.5", "-3", "zzz"];

/// The runs of text that somebody reads on `pages`, but for what is in a box to type in.
fn texts(pages: &str) -> impl Iterator<Item = String> {
    let documents = pages.split("<!DOCTYPE html>").filter_map(|it| it.split_once("</html>"));
    let runs =
        documents.flat_map(|(document, _)| document.split('<')).filter_map(|it| it.split_once('>'));
    runs.filter(|(tag, _)| !tag.starts_with("textarea")).map(|(_, text)| unescaped(text))
}

fn is_for_programmers(text: &str) -> bool {
    const PHRASES: [&str; 9] = [
        "`",
        "API",
        "command line",
        "floating point",
        "integer",
        "expected ",
        "CUSTOM:",
        "null",
        "[0]",
    ];
    let words: Vec<&str> = text.split([' ', '(']).filter(|word| !word.contains('/')).collect();
    let is_a_name = |word: &&str| word.contains('_') || word.starts_with("--");
    let is_an_item = |word: &str| word.len() <= 3 && word.ends_with(|it: char| it.is_ascii_digit());
    let is_a_formula = |pair: &[&str]| is_an_item(pair[0]) && ["=", "≥", "≤"].contains(&pair[1]);
    PHRASES.iter().any(|phrase| text.contains(phrase))
        || words.iter().any(is_a_name)
        || words.windows(2).any(is_a_formula)
}

#[test]
fn the_words_that_were_seen_on_pages_count_as_a_programmers() {
    let seen = [
        "for valgus_knee",
        "(f4 = 1)",
        "found floating point `8.5`",
        "give --unit kg",
        "in the API",
    ];
    assert_eq!(seen.map(is_for_programmers), [true; 5]);
    assert!(!is_for_programmers("Sit-to-Stand, 3 × 8-10"));
}

#[tokio::test]
async fn no_page_and_no_refusal_has_a_programmers_word() {
    let site = Site::new().await;
    let gym = Gym::busy(&site).await;
    let visitors = [
        gym.staff.clinician.clone(),
        gym.member(&site, Role::Client, "ann").await,
        gym.member(&site, Role::Coach, "coach").await,
        gym.staff.owner.clone(),
    ];
    let mut pages = site.screen(&gym.staff.owner).await.get("/tv").await.text;
    let mut forms = BTreeMap::new();
    for visitor in &visitors {
        let mut crawl = Crawl::default();
        crawl.follow_links(visitor).await;
        for form in BrowserForm::all(&crawl.text) {
            forms.entry(form.typed_fields()).or_insert((form, visitor));
        }
        pages += &crawl.text;
    }
    // A protocol is written as JSON, and its faults say so.
    forms.retain(|fields, _| !fields.is_empty() && *fields != ["_file"]);
    let mut refusals = 0;
    for (fields, (form, visitor)) in &forms {
        for value in BAD_VALUES {
            let filled = fields.iter().fold(form.clone(), |form, name| form.fill(name, value));
            let answer = filled.send(visitor).await;
            assert!(answer.status < 500, "{fields:?}: {}", answer.text);
            refusals += usize::from(answer.status == 400);
            pages += &answer.text;
        }
    }

    let found: BTreeSet<String> = texts(&pages).filter(|it| is_for_programmers(it)).collect();
    assert!(found.is_empty(), "{found:#?}");
    assert!(refusals > 40, "only {refusals} refusals were read");
    for words in ["8.5 is not a whole number", "-3 is too small", "” rated "] {
        assert!(pages.contains(words), "no page says {words}");
    }
}
