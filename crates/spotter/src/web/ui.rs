//! The pieces that pages are made of. `assets/app.css` has the rest, as classes.

use jiff::civil::Date;
use maud::{Markup, html};
use spotter_core::vocab::Vocabulary;

use super::icons::Icon;
use super::plain::{self, plain};
use crate::server::Failure;

/// How many colours `data-hue` can name.
pub const HUES: usize = 6;

/// A page's title, a line under it, and its main actions.
pub fn heading(title: &str, detail: &str, actions: Markup) -> Markup {
    html! {
        header.heading {
            div {
                h1 { (title) }
                @if !detail.is_empty() { p.muted { (detail) } }
            }
            div.row { (actions) }
        }
    }
}

/// Links to a page's siblings, each a label and an address.
pub fn tabs<'a>(
    name: &str,
    tabs: impl IntoIterator<Item = (&'a str, impl AsRef<str>)>,
    current: &str,
) -> Markup {
    html! {
        nav.tabs aria-label=(name) {
            @for (label, address) in tabs {
                a href=(address.as_ref()) aria-current=[(label == current).then_some("page")] { (label) }
            }
        }
    }
}

/// What stands where a list has nothing yet: what would be here, and how to get it.
pub fn empty(icon: Icon, title: &str, advice: &str, action: Markup) -> Markup {
    html! { section.card.empty { (icon) h2 { (title) } p.muted { (advice) } (action) } }
}

/// Every fault of a request that failed, or nothing.
pub fn error(failure: Option<&Failure>) -> Markup {
    let Some(Failure { error, .. }) = failure else { return html! {} };
    let mut faults: Vec<String> = error.details.iter().map(plain::fault).collect();
    faults.dedup();
    html! {
        div.notice.bad role="alert" {
            @if error.details.is_empty() { p { (sentence(&error.message)) } }
            @for fault in &faults { p { (standing_alone(fault)) } }
        }
    }
}

/// Messages in a box of this `tone`: `warn`, `info` or `good`. Past the third they fold away.
pub fn notices(tone: &str, messages: impl IntoIterator<Item = impl AsRef<str>>) -> Markup {
    const SHOWN: usize = 3;
    let lines: Vec<String> = messages.into_iter().map(|line| sentence(line.as_ref())).collect();
    let (shown, folded) = lines.split_at(lines.len().min(SHOWN));
    html! {
        @if !shown.is_empty() {
            div.notice.(tone) {
                @for line in shown { p { (line) } }
                @if !folded.is_empty() {
                    details {
                        summary { (folded.len()) " more" }
                        @for line in folded { p { (line) } }
                    }
                }
            }
        }
    }
}

/// One of a `ul.list.links`: a picture or nothing, two lines, and badges.
pub fn link_row(
    address: &str,
    picture: Markup,
    name: &str,
    detail: &str,
    badges: Markup,
) -> Markup {
    html! {
        li { a href=(address) { (picture) span.grow { b { (name) } small { (detail) } } span.row { (badges) } } }
    }
}

pub fn hidden(name: &str, value: impl ToString) -> Markup {
    html! { input type="hidden" name=(name) value=(value.to_string()); }
}

/// A person's initials in a circle whose colour follows from their name.
pub fn avatar(name: &str) -> Markup {
    let firsts =
        name.split_whitespace().filter_map(|word| word.chars().find(|c| c.is_alphanumeric()));
    let initials: String = firsts.take(2).flat_map(char::to_uppercase).collect();
    let hue = name.bytes().map(usize::from).sum::<usize>() % HUES;
    html! { span.avatar data-hue=(hue) aria-hidden="true" { (initials) } }
}

/// Each word of a vocabulary with its label, for `Form::select` and `Form::chips`.
pub fn options<T: Vocabulary>() -> impl Iterator<Item = (&'static str, String)> {
    T::ALL.iter().map(|word| (word.as_str(), capitalised(&word.label())))
}

/// The same, after a choice of no word that reads as `blank`.
pub fn options_or<T: Vocabulary>(blank: &str) -> impl Iterator<Item = (&'static str, String)> {
    std::iter::once(("", blank.to_owned())).chain(options::<T>())
}

/// `Friday 25 December`.
pub fn day(date: Date) -> String {
    date.strftime("%A %-d %B").to_string()
}

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// An error, a warning or a reason, in [`plain`] words. Every page shows one through this.
pub fn sentence(message: &str) -> String {
    standing_alone(&plain(message))
}

/// Errors are written to follow a colon. On a page they stand alone.
fn standing_alone(message: &str) -> String {
    let stop = if message.ends_with(['.', '?', '!']) { "" } else { "." };
    capitalised(message) + stop
}
