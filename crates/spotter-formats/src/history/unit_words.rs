//! Units in words: in a cell of their own, in a title, in a name or in a note.

use spotter_core::dose::Unit;
use spotter_core::history::Length;
use spotter_core::text;
use spotter_core::vocab::Set;

use crate::table::unit::{is_unit, unit_called};
use crate::table::{Row, Stream, cell};

/// Words that may stand beside a unit in a statement of it, without a final `s`.
const FILLERS: [&str; 11] =
    ["all", "weight", "load", "distance", "unit", "are", "i", "in", "en", "and", "log"];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}

/// `Livre` is also how Portuguese says that a squat is done with free weights.
fn weight_among_words(word: &str) -> Option<Unit> {
    unit_called(word).filter(|_| text::stem(word) != "livre")
}

/// Inches and centimetres measure bodies and boxes, and `in` is a word.
fn length_among_words(word: &str) -> Option<Length> {
    unit_called(word).filter(|length| !matches!(length, Length::Inch | Length::Centimetre))
}

pub fn stated_weight(text: &str) -> Option<Unit> {
    stated(text, weight_among_words)
}

/// The one unit that `text` gives for a whole row or sheet, as `Squat (lbs)` and `Distances in
/// yards` do. `45 lb bar`, `Pound Gym` and `Body weight (kg)` give none.
fn stated<T: PartialEq + Copy>(text: &str, called: fn(&str) -> Option<T>) -> Option<T> {
    let mut units = words(text).filter_map(called);
    let unit = units.next().filter(|&first| units.all(|other| other == first))?;
    let text = text::narrowed(text).to_lowercase();
    let is_plain = |clause: &str| {
        let is_filler = |word: &str| {
            FILLERS.contains(&word.trim_end_matches('s'))
                || word.parse().is_ok_and(|year: u32| (2000..2100).contains(&year))
        };
        let mut rest = clause.split_whitespace().filter(|word| !is_filler(word));
        let mut last = clause.split_whitespace().rev();
        rest.next().and_then(called).is_some() && rest.next().is_none()
            || last.next().and_then(called).is_some() && last.next() == Some("in")
    };
    let mut clauses = text.split(|letter: char| !letter.is_alphanumeric() && letter != ' ');
    let is_of_the_body = words(&text).any(|word| word.starts_with("body") || word == "bw");
    (clauses.any(is_plain) && !is_of_the_body).then_some(unit)
}

/// The units that a sheet or a row gives in words, for numbers that have none beside or above them.
#[derive(Debug, Clone, Copy, Default)]
pub struct Stated {
    pub weight: Option<Unit>,
    pub length: Option<Length>,
}

impl Stated {
    fn by(text: &str) -> Self {
        Self { weight: stated_weight(text), length: stated(text, length_among_words) }
    }

    /// By its name and titles. A title with a number beside it, such as a goal, speaks of that.
    pub fn of_sheet(stream: &Stream<'_>) -> Self {
        let has_number = |row: &&Row| row.words().any(|text| cell::number(text).is_ok());
        let titles = stream.titles.iter().filter(|row| !has_number(row)).flat_map(Row::words);
        Self::by(&titles.chain(stream.table.sheet.as_deref()).collect::<Vec<_>>().join("\n"))
    }

    /// By the brackets that end its exercise, or by a note that says nothing else.
    pub fn of_row(exercise: &str, note: &str) -> Self {
        let bracket = exercise.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
        let is_only_a_unit = !note.contains(char::is_numeric)
            && words(note).all(|it| is_unit(it) || FILLERS.contains(&text::stem(it).as_str()));
        let by_name = bracket.map(|(_, inside)| Self::by(inside)).unwrap_or_default();
        if is_only_a_unit { Self::by(note).or(by_name) } else { by_name }
    }

    pub fn or(self, other: Self) -> Self {
        Self { weight: self.weight.or(other.weight), length: self.length.or(other.length) }
    }
}

/// The units that a file names anywhere, in cells that aren't read too.
#[derive(Default)]
pub struct Mentioned {
    pub weights: Set<Unit>,
    pub lengths: Set<Length>,
}

impl Mentioned {
    /// A cell that may be a unit and nothing else.
    pub fn add_unit(&mut self, word: &str) {
        self.weights |= unit_called::<Unit>(word).into_iter().collect();
        if word.eq_ignore_ascii_case("imperial") {
            self.lengths |= [Length::Mile, Length::Yard, Length::Foot].into_iter().collect();
        }
    }

    /// Each word of a title or a heading.
    pub fn add_words(&mut self, text: &str) {
        self.add_remark(text);
        let is_telling = |it: &Length| Length::COMMON.contains(it) || *it == Length::Yard;
        self.lengths |= words(text).filter_map(unit_called).filter(is_telling).collect();
        self.lengths |= stated(text, length_among_words).into_iter().collect();
    }

    /// Free text, in which `feet` and the `m` of `I'm` are no units.
    pub fn add_remark(&mut self, text: &str) {
        self.weights |= words(text).filter_map(weight_among_words).collect();
        let follows_a_number = |(at, _)| text[..at].ends_with(char::is_numeric);
        // Chinese has no spaces between its words.
        if text.contains('磅')
            || text.contains("(#)")
            || text.match_indices('#').any(follows_a_number)
        {
            self.weights.insert(Unit::Lb);
        }
    }

    /// Any text of a sheet that isn't read.
    pub fn add_aside(&mut self, text: &str) {
        self.add_remark(text);
        self.lengths |= stated(text, length_among_words).into_iter().collect();
    }
}
