//! Readers and writers for the files that Spotter exchanges.
//!
//! Every reader starts from a [`Source`] and reports [`Faults`](spotter_core::fault::Faults)
//! that name the file, the place and the cause.

pub mod calendar;
pub mod catalog;
#[cfg(test)]
mod fuzz;
pub mod history;
pub mod json;
pub mod members;
mod people;
pub mod qr;
pub mod rehab;
pub mod roster;
mod source;
pub mod table;
pub mod words;

pub use source::Source;

/// Whether `word` is one of `words`, which have a space between each.
fn among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
