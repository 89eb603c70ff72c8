//! What each column of a member list holds, and reading a row by that.

use jiff::ToSpan;
use jiff::civil::Date;
use spotter_core::checkin::OnFile;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::identity::Member;
use spotter_core::{ids, text};

use super::{Listed, NEEDS_A_NAME, sex};
use crate::people::{Names, Role, Roles, Topic, mentions_health};
use crate::table::date::{self, DateOrder, Evidence};
use crate::table::{Field, Row, Table, cell};
use crate::{among, roster};

/// Booking systems write a day in this year, or before it, for a birthday that they don't know.
const PLACEHOLDER_YEAR: i16 = 1900;
/// A year in two digits is read as one up to this, and may be a hundred years earlier.
const LAST_SHORT_YEAR: Date = Date::constant(2068, 12, 31);
const NOTHING: &str =
    "keine nichts ninguna ninguno nada aucun aucune rien nessuno nessuna nenhum nenhuma 无 無";
const SHORTEST_PHONE: usize = 6;
/// What follows the comma in `Tom Okafor, Jr.` is no given name.
const SUFFIXES: [&str; 7] = ["jr", "sr", "ii", "iii", "iv", "md", "phd"];

#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// An id, a name, a birthday or a sex.
    Identity,
    Strength,
    Skill,
    Goal,
    Health,
    Remarks,
    LeftOut,
    Ignored,
}

pub(super) struct Layout<'a> {
    table: &'a Table,
    roles: Roles,
    names: Names,
    /// Up to the last column that has a heading.
    uses: Vec<Use>,
    date_orders: Vec<DateOrder>,
    today: Date,
    has_h_for_men: bool,
}

impl<'a> Layout<'a> {
    pub fn of(table: &'a Table, order: Option<DateOrder>, today: Date) -> Result<Self, Fault> {
        let (header, roles) = (&table.header, Roles::of(&table.header, &table.ignored));
        let no_name =
            || table.fault_at(Fault::new(Code::MissingColumn, NEEDS_A_NAME), header, None);
        let names = Names::of(&roles).ok_or_else(no_name)?;
        let use_of = |at: usize| {
            let field = Field::find(roster::FIELDS, header.cell(at)).map(|field| field.path);
            match (roles.at(at), field, Topic::of(header.cell(at))) {
                _ if table.ignored.contains(&at) => Use::Ignored,
                (Some(role), ..) if role.is_of_the_name() => Use::Identity,
                (Some(role @ (Role::Id | Role::Born | Role::Sex)), ..)
                    if roles.column(role) == Some(at) =>
                {
                    Use::Identity
                }
                (_, Some("strength_capacity"), _) => Use::Strength,
                (_, Some("skill_capacity"), _) => Use::Skill,
                (_, Some("primary_goal"), _) => Use::Goal,
                (.., Topic::Health) => Use::Health,
                (.., Topic::Remarks) => Use::Remarks,
                _ => Use::LeftOut,
            }
        };
        let last = header.cells.iter().rposition(|cell| !cell.trim().is_empty());
        let uses = (0..=last.unwrap_or_default()).map(use_of).collect();
        let cells = |role| {
            let column = roles.column(role);
            table.rows.iter().filter_map(move |row| Some(row.cell(column?)))
        };
        let mut evidence = Evidence::new(order, date::ANY_ORDER, LAST_SHORT_YEAR);
        cells(Role::Born).for_each(|cell| evidence.add(cell));
        let has_h_for_men = cells(Role::Sex).any(|cell| cell.eq_ignore_ascii_case("h"));
        Ok(Self { table, roles, names, uses, date_orders: evidence.orders(), today, has_h_for_men })
    }

    /// The headings of the columns that are read, and of those that are left out.
    pub fn headings(&self) -> (Vec<String>, Vec<String>) {
        let (mut read, mut left_out) = (Vec::new(), Vec::new());
        for (at, usage) in self.uses.iter().enumerate() {
            let is_left_out = matches!(usage, Use::Remarks | Use::LeftOut | Use::Ignored);
            let list = if is_left_out { &mut left_out } else { &mut read };
            let is_empty = || self.table.rows.iter().all(|row| row.cell(at).is_empty());
            if !self.table.header.cell(at).is_empty() || !is_empty() {
                list.push(self.heading(at));
            }
        }
        (read, left_out)
    }

    fn heading(&self, column: usize) -> String {
        match self.table.header.cell(column) {
            "" => format!("Column {}", column + 1),
            heading => cell::one_line(heading),
        }
    }

    /// A fact that can't be read is no reason to refuse a person. Its cell is added to `unread`.
    pub fn read<'r>(
        &self,
        row: &'r Row,
        unread: &mut Vec<(usize, &'r Row)>,
    ) -> Result<Listed, Fault> {
        if let Some(column) =
            (self.uses.len()..row.cells.len()).find(|&at| !row.cell(at).is_empty())
        {
            return Err(self.table.stray_cell(row, column));
        }
        let at_fault = |column| move |fault| self.table.fault_at(fault, row, Some(column));
        let filled = |column: Option<usize>| {
            let text = cell::unguarded(row.cell(column?));
            (!text.is_empty() && !cell::is_placeholder(text)).then_some((column?, text))
        };
        let with = |role| filled(self.roles.column(role));
        let used_for = |usage| filled(self.uses.iter().position(|&it| it == usage));
        let name = given_name_first(self.names.read(row));
        if !name.is_empty() {
            ids::checked(&name).map_err(at_fault(self.names.column()))?;
        }
        let id = with(Role::Id).map(|(at, id)| whole_id(id).parse().map_err(at_fault(at)));
        let born = with(Role::Born).map(|(at, cell)| self.birthday(cell).map_err(at_fault(at)));
        let born = born.transpose()?.flatten();
        let digits = |(_, cell): (_, &str)| cell.replace(|it: char| !it.is_ascii_digit(), "");
        let phone = with(Role::Phone).map(digits).filter(|it| it.len() >= SHORTEST_PHONE);
        let email = with(Role::Email).map(|(_, cell)| cell.to_lowercase());
        let listed = Listed {
            member: Member {
                line: row.line,
                id: id.transpose()?,
                name,
                born,
                email: email.filter(|email| email.contains('@')),
                phone: phone.map(|phone| phone.trim_start_matches('0').to_owned()),
                row: row.words().collect::<Vec<_>>().join("\t"),
            },
            lapse: self.roles.lapse(&self.table.header, row),
            sex: with(Role::Sex).and_then(|(_, cell)| sex::read(cell, self.has_h_for_men)),
            strength: used_for(Use::Strength).and_then(|(_, cell)| cell.parse().ok()),
            skill: used_for(Use::Skill).and_then(|(_, cell)| cell.parse().ok()),
            goal: used_for(Use::Goal).and_then(|(_, cell)| cell.parse().ok()),
            on_file: (0..self.uses.len()).filter_map(|at| self.on_file(row, at)).collect(),
        };
        let facts = [
            (with(Role::Born), born.is_some()),
            (with(Role::Sex), listed.sex.is_some()),
            (used_for(Use::Strength), listed.strength.is_some()),
            (used_for(Use::Skill), listed.skill.is_some()),
            (used_for(Use::Goal), listed.goal.is_some()),
        ];
        let missed = facts.into_iter().filter(|&(_, is_read)| !is_read);
        unread.extend(missed.filter_map(|(cell, _)| Some((cell?.0, row))));
        Ok(listed)
    }

    /// Only a date that could be read in two ways is a fault.
    fn birthday(&self, cell: &str) -> Result<Option<Date>, Fault> {
        match date::day(cell, &self.date_orders) {
            Err(fault) if fault.code == Code::AmbiguousDate => {
                Err(date::offer_orders(fault, cell, &self.date_orders))
            }
            Err(_) => Ok(None),
            Ok(day) => {
                let is_short =
                    cell::number(cell).is_err() && !cell.contains(&day.year().to_string());
                let day = if is_short && day > self.today {
                    day.saturating_sub(100.years())
                } else {
                    day
                };
                Ok(Some(day).filter(|&day| day.year() > PLACEHOLDER_YEAR && day <= self.today))
            }
        }
    }

    fn on_file(&self, row: &Row, column: usize) -> Option<OnFile> {
        let (text, usage) = (cell::unguarded(row.cell(column)), self.uses[column]);
        let is_wanted = match usage {
            Use::Health | Use::Remarks => !text.is_empty(),
            Use::LeftOut | Use::Goal => mentions_health(text),
            _ => false,
        };
        let is_nothing = among(NOTHING, text);
        is_wanted.then(|| OnFile {
            heading: self.heading(column),
            text: cell::composed(text),
            items: cell::list(text).into_iter().map(str::to_owned).collect(),
            says: is_nothing.then_some(false).or(cell::yes_or_no(text).ok()),
            is_about_health: usage == Use::Health || mentions_health(text),
        })
    }
}

/// `Okafor, Tom` becomes `Tom Okafor`.
fn given_name_first(name: String) -> String {
    let is_given = |part: &str| !part.contains(',') && !SUFFIXES.contains(&&*text::squashed(part));
    match name.split_once(',').filter(|(_, given)| is_given(given)) {
        Some((family, given)) => format!("{} {}", given.trim(), family.trim()).trim().to_owned(),
        None => name,
    }
}

/// A spreadsheet may write the id 1042 as `1042.0`.
fn whole_id(id: &str) -> &str {
    id.strip_suffix(".0").filter(|it| it.bytes().all(|byte| byte.is_ascii_digit())).unwrap_or(id)
}
