//! What staff say about the people on a member list, by their lines.

use std::collections::{HashMap, HashSet};
use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::identity::Answer;
use spotter_core::ids::UserId;
use spotter_core::text;
use spotter_formats::members::MemberList;

use super::ImportMembers;

/// A line of the list, and whom it is: `7` or `7=tom`.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", !try_from, inline)]
pub struct SamePerson {
    pub line: usize,
    pub athlete: Option<UserId>,
}

impl FromStr for SamePerson {
    type Err = Fault;

    fn from_str(written: &str) -> Result<Self, Fault> {
        let (line, id) = written.split_once('=').map_or((written, None), |(a, b)| (a, Some(b)));
        let line = line.trim().parse().map_err(|_| {
            let message = format!("{} is not a line, as 7 or 7=tom is", text::quoted(written));
            Fault::new(Code::InvalidValue, message)
        })?;
        Ok(Self { line, athlete: id.map(str::parse).transpose()? })
    }
}

impl TryFrom<String> for SamePerson {
    type Error = Fault;

    fn try_from(written: String) -> Result<Self, Fault> {
        written.parse()
    }
}

impl ImportMembers {
    /// By line. `None` leaves the person out.
    pub(super) fn answers(
        &self,
        list: &MemberList,
    ) -> Result<HashMap<usize, Option<Answer>>, Faults> {
        let lines: HashSet<usize> = list.people.iter().map(|it| it.member.line).collect();
        let same =
            self.same_person.iter().map(|it| (it.line, Some(Answer::Same(it.athlete.clone()))));
        let new = self.new_person.iter().map(|&line| (line, Some(Answer::New)));
        let left_out = self.leave_out.iter().map(|&line| (line, None));
        let (mut answers, mut faults) = (HashMap::new(), Faults::default());
        let stray = self.has_condition.iter().map(|it| it.line).filter(|it| !lines.contains(it));
        for (line, answer) in same.chain(new).chain(left_out).chain(stray.map(|line| (line, None)))
        {
            let message = if !lines.contains(&line) {
                "is answered, but is nobody's first row; a dry run gives each person's line"
            } else if *answers.entry(line).or_insert_with(|| answer.clone()) != answer {
                "has two different answers"
            } else {
                continue;
            };
            faults.push(Fault::new(Code::InvalidValue, message).at(format!("line {line}")));
            if faults.has_enough() {
                break;
            }
        }
        faults.or(answers)
    }
}
