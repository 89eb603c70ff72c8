//! What pages and handouts say in each language, from the Fluent files in `words/`.
//!
//! A message is plain text, and so is each value put into it. The page escapes the result.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_syntax::ast::Entry;
use spotter_core::rehab::{Language, Wording};
use spotter_core::vocab::Vocabulary;

const FILES: Wording =
    Wording::new(include_str!("../../words/en.ftl"), include_str!("../../words/zh-Hant.ftl"));

static BOOKS: Wording<LazyLock<Book>> = Wording::new(
    LazyLock::new(|| Book::read(Language::English)),
    LazyLock::new(|| Book::read(Language::Chinese)),
);

/// The values of a message's variables, by name.
pub type Values<'a, const N: usize> = [(&'static str, FluentValue<'a>); N];

/// Write each id and name as a literal in the call, where the tests can find it.
pub trait Say {
    /// A message that has no variables.
    fn say(self, id: &'static str) -> &'static str;

    fn say_with<const N: usize>(self, id: &'static str, values: Values<'_, N>) -> String;
}

impl Say for Language {
    fn say(self, id: &'static str) -> &'static str {
        BOOKS.get(self).plain.get(id).map_or(id, String::as_str)
    }

    fn say_with<const N: usize>(self, id: &'static str, values: Values<'_, N>) -> String {
        let values = values.into_iter().collect();
        format(&BOOKS.get(self).bundle, id, &values).unwrap_or_else(|| id.to_owned())
    }
}

/// A value as it displays itself.
pub(crate) fn text(value: impl Display) -> FluentValue<'static> {
    value.to_string().into()
}

struct Book {
    bundle: FluentBundle<FluentResource>,
    /// The messages that need no values, formatted once so that they can be borrowed.
    plain: HashMap<String, String>,
}

impl Book {
    fn read(language: Language) -> Self {
        let file = FluentResource::try_new((*FILES.get(language)).to_owned());
        let file = file.expect("the built-in words are valid Fluent");
        let ids = ids(&file);
        let locale = language.as_str().parse().expect("a language's name is its tag");
        let mut bundle = FluentBundle::new_concurrent(vec![locale]);
        // Neither language runs right to left, and the marks would be copied with a name.
        bundle.set_use_isolating(false);
        bundle.add_resource(file).expect("no id is given twice");
        let plain = |id: String| format(&bundle, &id, &FluentArgs::new()).map(|words| (id, words));
        let plain = ids.into_iter().filter_map(plain).collect();
        Self { bundle, plain }
    }
}

fn ids(file: &FluentResource) -> Vec<String> {
    let id = |entry: &Entry<&str>| match entry {
        Entry::Message(message) => Some(message.id.name.to_owned()),
        _ => None,
    };
    file.entries().filter_map(id).collect()
}

/// `None` if the message is missing, or a value that it needs.
fn format(bundle: &FluentBundle<FluentResource>, id: &str, values: &FluentArgs) -> Option<String> {
    let mut errors = Vec::new();
    let words = bundle.format_pattern(bundle.get_message(id)?.value()?, Some(values), &mut errors);
    errors.is_empty().then(|| words.into_owned())
}

#[cfg(test)]
mod tests;
