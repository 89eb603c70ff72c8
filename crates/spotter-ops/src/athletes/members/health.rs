//! What a member list says of somebody's health: the limits that it states, and what to ask staff.
//!
//! Staff wrote the text for each other, and a member can read their own record. So it is shown to
//! whoever imports it, and is stored only if they say so.

use std::str::FromStr;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use spotter_core::athlete::Athlete;
use spotter_core::catalog::{Catalog, Condition, DateField};
use spotter_core::checkin::{self, OnFile};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::limit::{Limit, Subject, WrittenLimit};
use spotter_core::select::Client;
use spotter_core::text;
use spotter_formats::table::date;

/// A condition that the list names. It is no limit until staff confirm it.
#[derive(Debug, Serialize, JsonSchema)]
pub struct ConditionQuestion {
    /// Its id, to answer with.
    pub condition: String,
    pub name: String,
    /// The date that the answer must give.
    pub needs: Option<DateField>,
    /// The request has confirmed it.
    pub is_confirmed: bool,
}

/// A line of the list, and a condition that its person has: `7=hypertension` or
/// `7=pregnancy:2027-05-01`.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", !try_from, inline)]
pub struct HasCondition {
    pub line: usize,
    pub condition: String,
    /// The due date, or the day that its weeks are counted from.
    pub date: Option<Date>,
}

impl FromStr for HasCondition {
    type Err = Fault;

    fn from_str(written: &str) -> Result<Self, Fault> {
        let parts = written.split_once('=').and_then(|(a, b)| Some((a.trim().parse().ok()?, b)));
        let (line, rest) = parts.ok_or_else(|| {
            let message = format!(
                "{} is not a line and a condition, as 7=hypertension or 7=pregnancy:2027-05-01 is",
                text::quoted(written)
            );
            Fault::new(Code::InvalidValue, message)
        })?;
        let (condition, day) = rest.split_once(':').unwrap_or((rest, ""));
        let date = (!day.is_empty()).then(|| date::day(day, date::ANY_ORDER)).transpose()?;
        Ok(Self { line, condition: condition.to_owned(), date })
    }
}

impl TryFrom<String> for HasCondition {
    type Error = Fault;

    fn try_from(written: String) -> Result<Self, Fault> {
        written.parse()
    }
}

/// All that one person's cells say.
#[derive(Default)]
pub(super) struct Health<'a> {
    /// Each cell that tells of health, with its heading.
    pub lines: Vec<String>,
    /// The other free text.
    pub remarks: Vec<String>,
    stated: Vec<Client>,
    named: Vec<&'a Condition>,
}

impl<'a> Health<'a> {
    /// A cell that can't be read is a remark, and a fault too.
    pub fn add(&mut self, cell: &OnFile, catalog: &'a Catalog) -> Result<(), Fault> {
        let read = cell.limits(catalog).inspect_err(|_| self.remarks.push(cell.line()));
        let stated = read.map_err(|fault| fault.at(&cell.heading))?;
        let is_remark = !cell.is_about_health && cell.says.is_none();
        let may_name = is_remark || stated.is_some() && cell.says != Some(false);
        let named = if may_name { conditions_in(cell, catalog) } else { Vec::new() };
        if stated.is_some() || !named.is_empty() {
            self.lines.push(cell.line());
        } else if is_remark {
            self.remarks.push(cell.line());
        }
        self.stated.extend(stated);
        for condition in named {
            if !self.named.contains(&condition) {
                self.named.push(condition);
            }
        }
        Ok(())
    }

    /// The limits that `athlete` is to gain: those stated, and the conditions that are `confirmed`.
    ///
    /// Their note has a checksum of the text. The same text adds none again, so a limit that staff
    /// have lifted stays lifted.
    pub fn limits(
        &self,
        athlete: &Athlete,
        confirmed: &[&HasCondition],
        catalog: &Catalog,
    ) -> Result<Vec<WrittenLimit>, Fault> {
        let digest = Sha256::digest(self.lines.join("\n"));
        let note = Some(format!("From the member list (#{:02x}{:02x})", digest[0], digest[1]));
        let is_known = athlete.limits.all().iter().any(|limit| limit.note == note);
        let like = WrittenLimit { note, ..WrittenLimit::default() };
        let stated = self.stated.iter().filter(|_| !is_known);
        let mut limits: Vec<_> =
            stated.flat_map(|it| it.stated_limits().written_like(&like)).collect();
        for answer in confirmed {
            let condition = catalog.conditions().find(&answer.condition)?;
            if athlete.limits.standing().any(|limit| is_of(limit, condition)) {
                continue;
            }
            let is_due = condition.needs == Some(DateField::Due);
            if let (Some(_), None) = (condition.needs, answer.date) {
                let which = if is_due { "its due date" } else { "the day that it counts from" };
                let message = format!(
                    "{} needs {which}; give --has-condition {}={}:YYYY-MM-DD (has_condition in the API)",
                    condition.name, answer.line, condition.id
                );
                return Err(Fault::new(Code::MissingField, message));
            }
            limits.push(WrittenLimit {
                condition: Some(condition.id.clone()),
                due: answer.date.filter(|_| is_due),
                from: answer.date.filter(|_| !is_due),
                ..like.clone()
            });
        }
        Ok(limits)
    }

    /// The conditions that are named, and that the record doesn't have yet.
    pub fn questions(
        &self,
        record: Option<&Athlete>,
        confirmed: &[&HasCondition],
        catalog: &Catalog,
    ) -> Vec<ConditionQuestion> {
        let is_new = |condition: &&&Condition| {
            record.is_none_or(|it| !it.limits.standing().any(|limit| is_of(limit, condition)))
        };
        let question = |&condition: &&Condition| ConditionQuestion {
            condition: condition.id.clone(),
            name: condition.name.clone(),
            needs: condition.needs,
            is_confirmed: confirmed
                .iter()
                .any(|it| catalog.conditions().find(&it.condition) == Ok(condition)),
        };
        self.named.iter().filter(is_new).map(question).collect()
    }

    /// `notes` with each line that they lack.
    pub fn added_to(&self, notes: Option<&str>) -> String {
        let known = notes.unwrap_or_default();
        let is_new = |line: &&str| !known.lines().any(|known| known.starts_with(line));
        let new = self.lines.iter().map(String::as_str).filter(is_new);
        notes.into_iter().chain(new).collect::<Vec<_>>().join("\n")
    }
}

fn is_of(limit: &Limit, condition: &Condition) -> bool {
    matches!(&limit.subject, Subject::Condition(diagnosis) if diagnosis.id == condition.id)
}

/// Those that the cell names, or its heading, as `Pregnant?` over `20 weeks` does.
fn conditions_in<'a>(cell: &OnFile, catalog: &'a Catalog) -> Vec<&'a Condition> {
    let read = [&cell.text, &cell.heading].map(|words| checkin::parse(words, catalog));
    let ids: Vec<String> = read.into_iter().flatten().flat_map(|it| it.conditions).collect();
    // The check-in's rules know only the built-in ones.
    let words = format!("_{}_", text::key(&cell.line()));
    let is_written = |name: &String| words.contains(&format!("_{}_", text::key(name)));
    let all = catalog.conditions();
    let is_named = |it: &&Condition| {
        ids.contains(&it.id) || all.own().contains(it) && it.names().any(is_written)
    };
    all.iter().filter(is_named).collect()
}
