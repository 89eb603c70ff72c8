//! What importing a member list did, or would do.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use spotter_core::athlete::Athlete;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::ids::UserId;
use spotter_core::text;
use spotter_core::warning::Warning;

use super::ConditionQuestion;
use crate::{Error, ErrorKind, Result};

#[derive(Debug, Serialize, JsonSchema)]
pub struct MemberImport {
    pub dry_run: bool,
    pub added: usize,
    pub matched: usize,
    pub in_doubt: usize,
    pub left_out: usize,
    /// How many of those in doubt `same_names` would settle.
    pub same_names: usize,
    pub columns_read: Vec<String>,
    /// Nothing is stored from these. A remark that tells of health is read as any health text is.
    pub columns_left_out: Vec<String>,
    /// Each person once, in the file's order.
    pub members: Vec<ImportedMember>,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "MemberOutcome")]
pub enum Outcome {
    New,
    Matched,
    InDoubt,
    LeftOut,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ImportedMember {
    /// Of their first row. Answers name them by it.
    pub line: usize,
    pub name: String,
    /// The list's id for them.
    pub id: Option<UserId>,
    pub date_of_birth: Option<Date>,
    pub outcome: Outcome,
    /// Whom they are on record as, or will be.
    pub athlete: Option<UserId>,
    /// Why they are in doubt or left out.
    pub reason: Option<String>,
    /// Their id or an earlier import shows who they are, so there is nothing to settle.
    pub is_certain: bool,
    /// Those on record whom they are, or may be.
    pub candidates: Vec<Candidate>,
    /// An earlier line that may be the same person's.
    pub repeats_line: Option<usize>,
    /// What the list says of their health. It is kept only with `share_health_notes`.
    pub health: Vec<String>,
    /// The limits that this adds. Staff add any others that `health` calls for.
    pub limits: Vec<String>,
    /// The conditions that `health` names and their record lacks. `has_condition` answers each.
    pub conditions: Vec<ConditionQuestion>,
    /// Other free text, which is not kept.
    pub remarks: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "MemberCandidate")]
pub struct Candidate {
    pub id: UserId,
    pub name: String,
    pub date_of_birth: Option<Date>,
}

impl Candidate {
    pub(super) fn of(athlete: &Athlete) -> Self {
        let (id, name) = (athlete.id.clone(), athlete.name().to_owned());
        Self { id, name, date_of_birth: athlete.personal.date_of_birth }
    }

    /// `Tom Okafor (id tom, born 1980-02-01)`.
    pub fn described(&self) -> String {
        described(&self.name, Some(&self.id), self.date_of_birth)
    }
}

fn described(name: &str, id: Option<&UserId>, born: Option<Date>) -> String {
    let id = id.filter(|id| id.as_str() != name).map(|id| format!("id {id}"));
    let details: Vec<_> = id.into_iter().chain(born.map(|day| format!("born {day}"))).collect();
    if details.is_empty() { name.to_owned() } else { format!("{name} ({})", details.join(", ")) }
}

impl ImportedMember {
    pub fn described(&self) -> String {
        described(&self.name, self.id.as_ref(), self.date_of_birth)
    }

    /// Those whom they may be, in words.
    pub fn may_be(&self) -> String {
        let earlier = self.repeats_line.map(|line| format!("the person on line {line}"));
        text::list(self.candidates.iter().map(Candidate::described).chain(earlier), "or")
    }

    fn question(&self) -> Fault {
        let line = self.line;
        let whom = if self.candidates.len() > 1 { "=ID" } else { "" };
        let message = format!(
            "{} may be {}: {}. Give --same-person {line}{whom}, --new-person {line} or \
             --leave-out {line} (same_person, new_person or leave_out in the API)",
            self.described(),
            self.may_be(),
            self.reason.as_deref().unwrap_or_default(),
        );
        let ids = self.candidates.iter().map(|candidate| candidate.id.as_str());
        Fault::new(Code::NamesakeOnRecord, message).suggesting(ids).at(format!("line {line}"))
    }
}

impl MemberImport {
    pub fn with(&self, outcome: Outcome) -> impl Iterator<Item = &ImportedMember> {
        self.members.iter().filter(move |member| member.outcome == outcome)
    }

    pub(super) fn check_settled(&self, file: &str) -> Result<()> {
        let questions = self.with(Outcome::InDoubt).map(ImportedMember::question);
        let mut faults = Faults(questions.take(Faults::ENOUGH - 1).collect());
        if self.same_names > 1 {
            let message = format!(
                "{} of the {} in doubt have the very name of one athlete; if each is that athlete, \
                 give --same-names (same_names=true in the API)",
                self.same_names, self.in_doubt
            );
            faults.push(Fault::new(Code::NamesakeOnRecord, message));
        }
        faults.or(()).map_err(|faults| Error::listing(ErrorKind::Conflict, faults.in_file(file)))
    }
}
