//! The records as a member list would leave them. What is stored is added to, and never replaced.

use std::collections::{BTreeMap, HashMap, HashSet};

use spotter_core::athlete::Athlete;
use spotter_core::catalog::Catalog;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::identity::{Answer, Fate, Finding, Match, Register, Why, match_members};
use spotter_core::ids::UserId;
use spotter_core::limit::Stated;
use spotter_core::warning::Warning;
use spotter_formats::members::{Listed, MemberList};

use super::health::Health;
use super::{Candidate, HasCondition, ImportMembers, ImportedMember, MemberImport, Outcome};
use crate::Context;
use crate::athletes::AthleteFields;

/// An id that is made from a name leaves room for a number.
const NAME_IN_ID: usize = 190;

pub(super) struct Draft {
    /// The athletes to store, new or changed.
    pub changed: Vec<Athlete>,
    pub report: MemberImport,
}

/// The work in hand.
struct Records<'a> {
    request: &'a ImportMembers,
    context: &'a Context,
    catalog: &'a Catalog,
    register: Register<'a>,
    /// Everybody whom a line has been taken for so far.
    touched: BTreeMap<UserId, Athlete>,
    /// Every id in use, without case or leading zeros.
    taken: HashSet<String>,
    /// The last number that each name was given to make an id.
    numbers: HashMap<String, usize>,
}

impl Draft {
    pub fn new(
        request: &ImportMembers,
        list: &MemberList,
        stored: &[Athlete],
        context: &Context,
        catalog: &Catalog,
    ) -> Result<Self, Faults> {
        let answers = request.answers(list)?;
        let people: Vec<_> = list.people.iter().map(|listed| listed.member.clone()).collect();
        let matches = match_members(&people, stored);
        let mut records = Records {
            request,
            context,
            catalog,
            register: Register::of(stored),
            touched: BTreeMap::new(),
            taken: stored.iter().flat_map(Athlete::ids).map(UserId::unpadded).collect(),
            numbers: HashMap::new(),
        };
        let (mut members, mut faults, mut same_names) = (Vec::new(), Faults::default(), 0);
        for (listed, found) in list.people.iter().zip(&matches) {
            let line = listed.member.line;
            let mut member = unsettled(listed, found, list);
            let settled = records.settle(&mut member, listed, found, answers.get(&line), &members);
            faults.keep(settled.map_err(|faults| faults.map(|fault| on_line(fault, line))));
            if faults.has_enough() {
                break;
            }
            let has_name_alone = matches!(found.finding, Finding::Unsure(Why::NameAlone, _));
            same_names += usize::from(has_name_alone && member.outcome == Outcome::InDoubt);
            members.push(member);
        }
        let Records { register, touched, .. } = records;
        let changed = touched.into_values().filter(|it| register.by_id(&it.id) != Some(it));
        let count = |outcome| members.iter().filter(|it| it.outcome == outcome).count();
        let report = MemberImport {
            dry_run: request.dry_run,
            added: count(Outcome::New),
            matched: count(Outcome::Matched),
            in_doubt: count(Outcome::InDoubt),
            left_out: count(Outcome::LeftOut),
            same_names,
            columns_read: list.columns_read.clone(),
            columns_left_out: list.columns_left_out.clone(),
            warnings: notices(&members, request.share_health_notes)
                .chain(list.warnings.iter().cloned())
                .collect(),
            members,
        };
        faults.or(Self { changed: changed.collect(), report })
    }
}

fn on_line(mut fault: Fault, line: usize) -> Fault {
    if let Some(field) = fault.place.take() {
        fault.message = format!("{field}: {}", fault.message);
    }
    if fault.code == Code::OverLimit {
        fault.message += "; shorten it, or leave this person out";
    }
    fault.at(format!("line {line}"))
}

/// A person as the list and the records show them, before it is said what becomes of them.
fn unsettled(listed: &Listed, found: &Match, list: &MemberList) -> ImportedMember {
    let (reason, repeats_line) = match found.finding {
        Finding::Unsure(why, _) => (Some(why.in_words()), None),
        Finding::Repeated(earlier) => {
            (Some("the list has this name twice"), Some(list.people[earlier].member.line))
        }
        _ => (None, None),
    };
    ImportedMember {
        line: listed.member.line,
        name: listed.member.name.clone(),
        id: listed.member.id.clone(),
        date_of_birth: listed.member.born,
        outcome: Outcome::InDoubt,
        athlete: None,
        reason: reason.map(str::to_owned),
        is_certain: matches!(found.finding, Finding::Certain(_)),
        candidates: found.finding.candidates().iter().map(|it| Candidate::of(it)).collect(),
        repeats_line,
        health: Vec::new(),
        limits: Vec::new(),
        conditions: Vec::new(),
        remarks: Vec::new(),
    }
}

fn notices(members: &[ImportedMember], shares_notes: bool) -> impl Iterator<Item = Warning> {
    let count = |has: fn(&ImportedMember) -> bool| {
        members.iter().filter(|it| it.outcome != Outcome::LeftOut && has(it)).count()
    };
    let notices = [
        (
            Code::HealthNotes,
            count(|it| it.conditions.iter().any(|it| !it.is_confirmed)),
            "a condition on the list that is not confirmed. No plan allows for it until it is",
        ),
        (
            Code::HealthNotes,
            count(|it| !it.health.is_empty()),
            if shares_notes {
                "health notes. They are copied to the profile, where the member can read them. \
                 Plans follow only limits, so read each and add any limit that is missing"
            } else {
                "health notes. They are not kept, since a member can read their own profile. \
                 Read each now, and add any limit that is missing"
            },
        ),
        (
            Code::UnreadColumn,
            count(|it| !it.remarks.is_empty()),
            "remarks that are not kept. Read them, in case one calls for a limit",
        ),
    ];
    notices.into_iter().filter(|&(_, count, _)| count > 0).map(|(code, count, what)| {
        let have = if count == 1 { "person has" } else { "people have" };
        Warning::new(code, format!("{count} {have} {what}."))
    })
}

impl Records<'_> {
    /// Says what becomes of `member`, and makes the change. `earlier` are those above them.
    fn settle(
        &mut self,
        member: &mut ImportedMember,
        listed: &Listed,
        found: &Match,
        said: Option<&Option<Answer>>,
        earlier: &[ImportedMember],
    ) -> Result<(), Faults> {
        let lapse = listed.lapse.as_deref().filter(|_| !self.request.include_inactive);
        let left_out = match said {
            _ if listed.member.name_key().is_empty() => Some("no name"),
            Some(None) => Some("as you said"),
            Some(_) => None,
            None => lapse,
        };
        let mut health = Health::default();
        for cell in &listed.on_file {
            if let (Err(fault), None) = (health.add(cell, self.catalog), left_out) {
                return Err(fault.into());
            }
        }
        (member.health, member.remarks) = (health.lines.clone(), health.remarks.clone());
        if let Some(reason) = left_out {
            (member.outcome, member.reason) = (Outcome::LeftOut, Some(reason.to_owned()));
            return Ok(());
        }
        let confirmed: Vec<_> =
            self.request.has_condition.iter().filter(|it| it.line == member.line).collect();
        member.conditions = health.questions(None, &confirmed, self.catalog);
        let answer = said.and_then(Option::as_ref);
        let known = match found.fate(answer, self.request.same_names, &self.register)? {
            Fate::InDoubt => return Ok(()),
            Fate::New => None,
            Fate::Same(athlete) => {
                Some(self.touched.remove(&athlete.id).unwrap_or_else(|| athlete.clone()))
            }
            Fate::AsEarlier(at) => {
                earlier[at].athlete.as_ref().and_then(|id| self.touched.remove(id))
            }
        };
        member.outcome = if known.is_some() { Outcome::Matched } else { Outcome::New };
        let mut athlete = known.unwrap_or_else(|| Athlete::new(self.new_id(listed)));
        (member.athlete, member.reason) = (Some(athlete.id.clone()), None);
        let link = self.link(&athlete, listed, found, answer.is_some());
        member.conditions = health.questions(Some(&athlete), &confirmed, self.catalog);
        let limits = self.add_to(&mut athlete, listed, link, &health, &confirmed);
        self.touched.insert(athlete.id.clone(), athlete);
        member.limits = limits?;
        Ok(())
    }

    /// The list's id if it is free, and otherwise their name, numbered if need be.
    fn new_id(&mut self, Listed { member, .. }: &Listed) -> UserId {
        if let Some(id) = member.id.as_ref().filter(|id| self.taken.insert(id.unpadded())) {
            return id.clone();
        }
        let name: String = member.name.chars().take(NAME_IN_ID).collect();
        let number = self.numbers.entry(name.clone()).or_default();
        loop {
            *number += 1;
            let id =
                UserId::new(if *number == 1 { name.clone() } else { format!("{name} {number}") });
            if self.taken.insert(id.unpadded()) {
                return id;
            }
        }
    }

    /// The id by which the next roster or import will know that this member is `athlete`.
    fn link(
        &mut self,
        athlete: &Athlete,
        listed: &Listed,
        found: &Match,
        was_answered: bool,
    ) -> Option<UserId> {
        let is_doubted = matches!(found.finding, Finding::Unsure(Why::IdTaken, _));
        match &listed.member.id {
            Some(id) if athlete.has_id(id) && !is_doubted => None,
            Some(id) if self.taken.insert(id.unpadded()) => Some(id.clone()),
            _ => found.tag(was_answered).filter(|tag| self.taken.insert(tag.unpadded())),
        }
    }

    /// Fills the gaps in a record. Gives the limits that it added, in words.
    fn add_to(
        &self,
        athlete: &mut Athlete,
        listed: &Listed,
        link: Option<UserId>,
        health: &Health<'_>,
        confirmed: &[&HasCondition],
    ) -> Result<Vec<String>, Faults> {
        let had = athlete.limits.standing().count();
        let limits = &health.limits(athlete, confirmed, self.catalog)?;
        athlete.limits.add(
            Stated { limits, ..Stated::default() },
            &self.context.author(),
            self.catalog,
        )?;
        let Athlete { name, personal, preferences: wants, .. } = &*athlete;
        let fields = AthleteFields {
            name: name.is_none().then(|| listed.member.name.clone()),
            date_of_birth: personal.date_of_birth.or(listed.member.born),
            sex: personal.sex.or(listed.sex),
            strength_capacity: wants.strength_capacity.or(listed.strength),
            skill_capacity: wants.skill_capacity.or(listed.skill),
            primary_goal: wants.primary_goal.or(listed.goal),
            linked_ids: link.into_iter().collect(),
            notes: self
                .request
                .share_health_notes
                .then(|| health.added_to(personal.notes.as_deref())),
            ..AthleteFields::default()
        };
        fields.apply(athlete, self.catalog)?;
        athlete.personal.check(self.context.today())?;
        Ok(athlete.limits.standing().skip(had).map(|limit| limit.subject.advice()).collect())
    }
}
