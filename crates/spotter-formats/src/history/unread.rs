//! Columns that no format reads, and whether leaving them out could change a number.

use spotter_core::dose::Unit;
use spotter_core::history::Length;
use spotter_core::text;

use super::layout::Layout;
use super::unit_words::Mentioned;
use super::{measure, sheet};
use crate::among;
use crate::table::cell;
use crate::table::unit::unit_called;

/// What a heading says of its column.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// How many sets a row stands for.
    Count,
    /// Says nothing of what was lifted.
    Aside,
    /// Says what was lifted, or whether it was.
    Measure,
    Unknown,
}

/// By any word of the heading. The first match wins.
const ROLES: [(Role, &str); 3] = [
    (
        Role::Count,
        "sets rounds count qty quantity times x multiplier series séries serie sätze saetze \
         组数 組數 セット数 세트수",
    ),
    (
        Role::Aside,
        "id index row week day month year date cycle block phase session workout routine program \
         programme order superset start end created updated body bodyweight bw volume tonnage 1rm \
         e1rm max pr target planned previous rest tempo heart hr bpm calories kcal pace speed \
         incline rpe rir effort rating mood sleep energy pain note notes comment comments \
         muscle muscles category height total ziel objetivo alvo objectif obiettivo pause descanso \
         repos riposo recupero woche semana semaine settimana volumen",
    ),
    (
        Role::Measure,
        "set rep reps repetitions weight load added extra distance duration time seconds minutes \
         hours hold done completed skipped status warmup warm",
    ),
];

/// One such column, and what its cells have held so far.
pub struct Unread {
    pub at: usize,
    role: Role,
    /// Every word of its heading says so.
    is_only_aside: bool,
    /// More than a blank, a zero or a no.
    holds_something: bool,
    holds_numbers: bool,
    holds_only_units: bool,
    /// Such as `3x5`.
    pub holds_sets: bool,
    /// It has a number on a row that measures nothing else, and on one that does.
    has_number_alone: bool,
    has_number_beside: bool,
}

impl Unread {
    pub fn new(at: usize, heading: &str) -> Self {
        let key = text::key(&text::narrowed(heading));
        let listed = ROLES.iter().find(|(_, words)| key.split('_').any(|word| among(words, word)));
        let role = match listed {
            // A data frame writes its row numbers there.
            _ if at == 0 && (key.is_empty() || key.starts_with("unnamed")) => Role::Aside,
            _ if key == "set" => Role::Unknown,
            Some(&(role, _)) => role,
            None => Role::Unknown,
        };
        let (holds_something, holds_numbers, has_number_alone, has_number_beside) =
            Default::default();
        Self {
            at,
            role,
            is_only_aside: listed
                .is_none_or(|(_, words)| key.split('_').all(|it| among(words, it))),
            holds_something,
            holds_numbers,
            holds_only_units: true,
            holds_sets: false,
            has_number_alone,
            has_number_beside,
        }
    }

    /// `is_measured` if the row has numbers in the columns that are read.
    pub fn see(&mut self, text: &str, is_measured: bool, mentioned: &mut Mentioned) {
        let (amount, unit) = measure::split_unit(text);
        let number =
            amount.starts_with(char::is_numeric).then(|| cell::number(amount).ok()).flatten();
        let nothing = if self.role == Role::Count { 1.0 } else { 0.0 };
        if number == Some(nothing) && unit.is_empty() || cell::yes_or_no(text) == Ok(false) {
            return;
        }
        let is_unit = unit_called::<Unit>(text).is_some() || unit_called::<Length>(text).is_some();
        mentioned.add_unit(text);
        mentioned.add_words(if is_unit { text } else { unit });
        mentioned.add_remark(text);
        self.holds_something = true;
        let is_number = text.trim_start_matches(['[', '(', '+', '-']).starts_with(char::is_numeric);
        self.holds_numbers |= is_number;
        self.has_number_alone |= is_number && !is_measured;
        self.has_number_beside |= is_number && is_measured;
        self.holds_only_units &= is_unit;
        self.holds_sets =
            self.holds_sets || is_number && number.is_none() && sheet::is_packed(text);
    }

    pub fn holds_units(&self) -> bool {
        self.holds_something && self.holds_only_units
    }

    /// An app's export has a row for each set, so a number that was added to it is beside the
    /// point. In somebody's own sheet it may be anything.
    pub fn could_change_numbers(&self, layout: &Layout) -> bool {
        match self.role {
            // Among exercises, `Gorilla row` and `Body saw` are no asides.
            Role::Aside if layout.is_wide() && !self.is_only_aside => self.holds_numbers,
            Role::Count | Role::Measure => self.holds_something,
            Role::Unknown => self.holds_numbers && !layout.is_export(),
            // `Tempo` is a lift's cadence in English, and a plank's time in Italian.
            Role::Aside => self.has_number_alone && !self.has_number_beside,
        }
    }
}
