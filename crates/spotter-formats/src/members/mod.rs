//! A booking system's list of members, as CSV or XLSX.

mod layout;
mod sex;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use jiff::civil::Date;
use spotter_core::athlete::Sex;
use spotter_core::catalog::Level;
use spotter_core::checkin::OnFile;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::identity::{Likeness, Member};
use spotter_core::select::Goal;
use spotter_core::warning::Warning;
use spotter_core::{caps, text};

use crate::Source;
use crate::people::{self, Role};
use crate::table::date::DateOrder;
use crate::table::{Row, Shape, Table, which_sheet};
use layout::Layout;

const SHAPE: Shape = Shape {
    rows: caps::MEMBERS,
    is_heading: |cell| Role::of(cell).is_some_and(Role::marks_a_header),
    is_its_header: |header| header.words().filter_map(Role::of).any(Role::is_of_the_name),
    heads_names: people::heads_names,
};
const NEEDS_A_NAME: &str = "a member list needs a Name column, or First name and Last name";

pub struct MemberList {
    /// Each person once, however many rows they have.
    pub people: Vec<Listed>,
    /// The headings of the columns that something is stored from.
    pub columns_read: Vec<String>,
    pub columns_left_out: Vec<String>,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, Default)]
pub struct Listed {
    /// Its name is empty if the row has none.
    pub member: Member,
    /// Their status, if every row of theirs says that they are no member now.
    pub lapse: Option<String>,
    pub sex: Option<Sex>,
    pub strength: Option<Level>,
    pub skill: Option<Level>,
    pub goal: Option<Goal>,
    pub on_file: Vec<OnFile>,
}

/// Without an `order`, the dates of birth must show theirs.
pub fn read(source: &Source, order: Option<DateOrder>, today: Date) -> Result<MemberList, Faults> {
    let (mut table, others) = Table::read_with_others(source, &SHAPE).map_err(|mut fault| {
        if fault.code == Code::NoHeader {
            fault.message += &format!("; {NEEDS_A_NAME}");
        }
        fault
    })?;
    let header = table.header.clone();
    table.rows.retain(|row| !people::is_furniture(row, &header));
    let layout = Layout::of(&table, order, today)?;
    if table.rows.is_empty() {
        return Err(source.fault(Code::NoClients, "has no members under its header").into());
    }
    let (mut faults, mut gathered, mut unread) = (Faults::default(), Gathered::default(), vec![]);
    for row in &table.rows {
        if let Some(listed) = faults.keep(layout.read(row, &mut unread)) {
            faults.keep(gathered.add(listed).map_err(|fault| table.fault_at(fault, row, None)));
        }
        if faults.has_enough() || faults.0.last().is_some_and(|it| it.code == Code::AmbiguousDate) {
            break;
        }
    }
    let is_about_health = |row: &Row| row.words().any(people::mentions_health);
    if let Some(other) = others.iter().find(|other| other.rows.iter().any(is_about_health))
        && source.sheets().is_empty()
    {
        let name = text::quoted(&other.name);
        let why = format!("may tell of injuries on the sheet {name}, which isn't read");
        faults.push(which_sheet(&why, table.sheet.as_deref()).in_file(&table.file));
    }
    let (columns_read, columns_left_out) = layout.headings();
    let warnings = not_kept(&table, &unread);
    faults.or(MemberList { people: gathered.people, columns_read, columns_left_out, warnings })
}

/// A warning for each column with cells that couldn't be read.
fn not_kept(table: &Table, unread: &[(usize, &Row)]) -> Vec<Warning> {
    let warning = |column: usize| {
        let mut rows = unread.iter().filter(|(at, _)| *at == column).map(|(_, row)| row);
        let (count, first) = (rows.clone().count(), rows.next()?);
        let message = format!(
            "{} under {} can't be read and won't be kept, such as {} on line {}.",
            text::counted(count, "cell"),
            text::quoted(table.header.cell(column)),
            text::quoted(first.cell(column)),
            first.line
        );
        Some(Warning::new(Code::UnreadColumn, message))
    };
    (0..table.header.cells.len()).filter_map(warning).collect()
}

/// A list may have a row for each of somebody's memberships or visits.
#[derive(Default)]
struct Gathered {
    people: Vec<Listed>,
    /// Positions in `people`.
    by_name: HashMap<String, Vec<usize>>,
    by_id: HashMap<String, usize>,
}

impl Gathered {
    fn add(&mut self, listed: Listed) -> Result<(), Fault> {
        let (member, name) = (&listed.member, listed.member.name_key());
        if name.is_empty() {
            self.people.push(listed);
            return Ok(());
        }
        let namesakes = self.by_name.entry(name).or_default();
        let is_them = |&at: &usize| self.people[at].member.likeness(member) == Likeness::Same;
        let with_id = member.id.as_ref().and_then(|id| self.by_id.get(&id.folded())).copied();
        if let Some(other) = with_id.filter(|at| !namesakes.contains(at)) {
            let Member { name, line, .. } = &self.people[other].member;
            let message = format!("has the same id as {} on line {line}", text::quoted(name));
            return Err(Fault::new(Code::DuplicateClient, message));
        }
        let earlier = with_id.or_else(|| namesakes.iter().copied().find(is_them));
        let at = earlier.unwrap_or(self.people.len());
        self.by_id.extend(member.id.as_ref().map(|id| (id.folded(), at)));
        match earlier {
            Some(at) => self.people[at].take_in(listed),
            None => {
                namesakes.push(at);
                self.people.push(listed);
            }
        }
        Ok(())
    }
}

impl Listed {
    fn take_in(&mut self, later: Self) {
        let Self { member, lapse, sex, strength, skill, goal, on_file } = self;
        member.id = member.id.take().or(later.member.id);
        member.born = member.born.or(later.member.born);
        member.email = member.email.take().or(later.member.email);
        member.phone = member.phone.take().or(later.member.phone);
        *lapse = later.lapse.and(lapse.take());
        (*sex, *goal) = (sex.or(later.sex), goal.or(later.goal));
        (*strength, *skill) = (strength.or(later.strength), skill.or(later.skill));
        for cell in later.on_file {
            if !on_file.contains(&cell) {
                on_file.push(cell);
            }
        }
    }
}
