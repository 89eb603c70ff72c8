//! A person's name, from one column or several.

use super::{Role, Roles, words};
use crate::table::{Row, cell};

pub struct Names {
    full: Vec<usize>,
    /// The column that is headed only "Name".
    plain: Option<usize>,
    given: Option<usize>,
    middle: Option<usize>,
    family: Option<usize>,
    second_family: Option<usize>,
}

impl Names {
    /// None if no column holds a name.
    pub fn of(roles: &Roles) -> Option<Self> {
        let names = Self {
            full: roles.all(Role::Name).chain(roles.all(Role::FullName)).collect(),
            plain: roles.column(Role::Name),
            given: roles.column(Role::Given),
            middle: roles.column(Role::Middle),
            family: roles.column(Role::Family),
            second_family: roles.column(Role::SecondFamily),
        };
        names.given.or(names.family).or(names.full.first().copied()).map(|_| names)
    }

    /// The column to blame for a bad name.
    pub fn column(&self) -> usize {
        self.full.first().copied().or(self.given).or(self.family).unwrap_or_default()
    }

    /// Empty if the row has none.
    pub fn read(&self, row: &Row) -> String {
        let at = |column: Option<usize>| {
            let text = column.map_or("", |column| cell::unguarded(row.cell(column)));
            // Na is a name.
            if cell::is_placeholder(text) && !text.chars().all(char::is_alphabetic) {
                ""
            } else {
                text
            }
        };
        let whole = self.full.iter().map(|&column| at(Some(column))).find(|it| !it.is_empty());
        let (given, family) = match (self.given, self.family) {
            (Some(_), Some(_)) => (at(self.given), at(self.family)),
            _ if self.plain.is_none() && whole.is_some() => ("", ""),
            (Some(_), None) if !has_part(at(self.plain), at(self.given)) => {
                (at(self.given), at(self.plain))
            }
            (None, Some(_)) if !has_part(at(self.plain), at(self.family)) => {
                (at(self.plain), at(self.family))
            }
            _ => ("", ""),
        };
        let name = if given.is_empty() && family.is_empty() {
            whole.unwrap_or_default().to_owned()
        } else if given.chars().chain(family.chars()).all(puts_family_first) {
            format!("{family}{given}")
        } else {
            [given, at(self.middle), family, at(self.second_family)].join(" ")
        };
        cell::composed(&cell::one_line(&name))
    }
}

/// Whether `name` is a whole name already, which has `part` in it.
fn has_part(name: &str, part: &str) -> bool {
    if name.chars().all(puts_family_first) {
        return name.len() > part.len() && (name.starts_with(part) || name.ends_with(part));
    }
    let (name, part) = (words(name), words(part));
    name.len() > part.len() && part.iter().all(|word| name.contains(word))
}

/// Chinese characters, kana and Hangul.
fn puts_family_first(letter: char) -> bool {
    matches!(letter, '\u{3005}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}' | '\u{20000}'..='\u{3ffff}')
}
