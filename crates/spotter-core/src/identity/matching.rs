//! Which stored athlete each person on a member list is.
//!
//! The surest matches are made first, and an athlete who is matched is no candidate for the rest.

use rustc_hash::{FxHashMap, FxHashSet};

use super::member::{Likeness, Member, Tag};
use super::{OFFERED, Register};
use crate::athlete::Athlete;
use crate::code::Code;
use crate::fault::Fault;
use crate::ids::UserId;
use crate::text;

/// What the records say about one member.
#[derive(Debug)]
pub struct Match<'a> {
    pub finding: Finding<'a>,
    tag: Tag,
    has_namesake_on_list: bool,
}

#[derive(Debug)]
pub enum Finding<'a> {
    /// By id and name, or by an earlier import.
    Certain(&'a Athlete),
    /// By name, or by id under another form of the name. Staff may say otherwise.
    Likely(&'a Athlete),
    Nobody,
    Unsure(Why, Vec<&'a Athlete>),
    /// Nobody on record, and perhaps the member at this earlier position on the list.
    Repeated(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Why {
    /// One athlete has the very name, and nothing else speaks for or against them.
    NameAlone,
    OtherDetails,
    Namesakes,
    Alike,
    IdTaken,
}

impl Why {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::NameAlone => "somebody on record has this name, and not this id",
            Self::OtherDetails => {
                "somebody on record has this name, with another id, birthday or contact"
            }
            Self::Namesakes => "several people have this name",
            Self::Alike => "somebody on record has a name or id like this",
            Self::IdTaken => "somebody with another name has this id",
        }
    }
}

/// Who staff say that a member is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    /// With no id, the one person whom they could be.
    Same(Option<UserId>),
    New,
}

/// What becomes of one member.
#[derive(Debug)]
pub enum Fate<'a> {
    New,
    Same(&'a Athlete),
    /// Whatever becomes of the member at this earlier position.
    AsEarlier(usize),
    InDoubt,
}

/// A match for each of `members`, among all of a business's athletes.
pub fn match_members<'a>(members: &[Member], stored: &'a [Athlete]) -> Vec<Match<'a>> {
    let tags = Tag::for_each_of(members);
    let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (at, member) in members.iter().enumerate() {
        by_name.entry(member.name_key()).or_default().push(at);
    }
    let namesakes = |at: usize| &by_name[&members[at].name_key()];

    let everybody = Register::of(stored);
    let by_ids = members.iter().zip(&tags).map(|(member, tag)| by_id(&everybody, member, tag));
    let mut findings: Vec<Option<Finding>> = by_ids.collect();

    let register = unmatched(stored, &findings);
    let is_open: Vec<bool> = findings.iter().map(Option::is_none).collect();
    for at in (0..members.len()).filter(|&at| is_open[at]) {
        let rivals = namesakes(at).iter().filter(|&&other| other != at && is_open[other]);
        let rivals = rivals.map(|&other| &members[other]);
        findings[at] = by_whole_name(&register, &members[at], &tags[at], rivals);
    }

    let register = unmatched(stored, &findings);
    let each = findings.into_iter().zip(tags).enumerate().map(|(at, (finding, tag))| {
        let member = &members[at];
        let repeated = || {
            let mut earlier = namesakes(at).iter().take_while(|&&other| other < at);
            let twin = earlier.find(|&&other| member.likeness(&members[other]) == Likeness::Unsure);
            twin.map_or(Finding::Nobody, |&other| Finding::Repeated(other))
        };
        let finding = finding.or_else(|| by_likeness(&register, member)).unwrap_or_else(repeated);
        Match { finding, tag, has_namesake_on_list: namesakes(at).len() > 1 }
    });
    each.collect()
}

fn unmatched<'a>(stored: &'a [Athlete], findings: &[Option<Finding>]) -> Register<'a> {
    let matched = findings.iter().flatten().filter_map(Finding::athlete);
    let matched: FxHashSet<&UserId> = matched.map(|athlete| &athlete.id).collect();
    Register::of(stored.iter().filter(|athlete| !matched.contains(&athlete.id)))
}

fn by_id<'a>(register: &Register<'a>, member: &Member, tag: &Tag) -> Option<Finding<'a>> {
    if let Some(athlete) = register.by_id(&tag.id()) {
        return Some(Finding::Certain(athlete));
    }
    let (athlete, claim) = (register.by_id(member.id.as_ref()?)?, member.claim());
    Some(match register.find(&claim, |_| true) {
        Ok(_) if register.settles(&claim) => Finding::Certain(athlete),
        Ok(_) => Finding::Likely(athlete),
        Err(_) => {
            let namesakes = register.namesakes(&claim).into_iter().take(OFFERED - 1);
            Finding::Unsure(Why::IdTaken, std::iter::once(athlete).chain(namesakes).collect())
        }
    })
}

/// `rivals` are the others on the list who have the name, and no match yet.
fn by_whole_name<'a, 'm>(
    register: &Register<'a>,
    member: &Member,
    tag: &Tag,
    mut rivals: impl Iterator<Item = &'m Member> + Clone,
) -> Option<Finding<'a>> {
    let mut namesakes = register.namesakes(&member.claim());
    let born = |athlete: &Athlete| athlete.personal.date_of_birth;
    let mut born_then = namesakes.iter().filter(|it| born(it).is_some() && born(it) == member.born);
    if let (Some(&only), None) = (born_then.next(), born_then.next())
        && rivals.clone().all(|rival| rival.born != member.born)
    {
        return Some(Finding::Likely(only));
    }
    let differs = |athlete: &Athlete| {
        let is_a_number = |id: &UserId| {
            !Tag::is_one(id) && id.as_str().contains(|letter: char| letter.is_ascii_digit())
        };
        born(athlete).zip(member.born).is_some_and(|(one, other)| one != other)
            || tag.contradicts(athlete)
            || (member.id.is_some() && athlete.ids().any(is_a_number))
    };
    let why = match namesakes[..] {
        [] => return None,
        [_] if rivals.next().is_some() => Why::Namesakes,
        [only] if differs(only) => Why::OtherDetails,
        [only] if member.id.is_none() => return Some(Finding::Likely(only)),
        [_] => Why::NameAlone,
        _ => Why::Namesakes,
    };
    namesakes.truncate(OFFERED);
    Some(Finding::Unsure(why, namesakes))
}

fn by_likeness<'a>(register: &Register<'a>, member: &Member) -> Option<Finding<'a>> {
    let alike = match register.find(&member.claim(), |_| true) {
        Ok(found) => vec![found?],
        Err(doubt) => doubt.athletes().iter().copied().take(OFFERED).collect(),
    };
    Some(Finding::Unsure(Why::Alike, alike))
}

impl<'a> Finding<'a> {
    fn athlete(&self) -> Option<&'a Athlete> {
        match self {
            Self::Certain(athlete) | Self::Likely(athlete) => Some(athlete),
            _ => None,
        }
    }

    /// Those on record whom the member is, or may be.
    pub fn candidates(&self) -> &[&'a Athlete] {
        match self {
            Self::Certain(athlete) | Self::Likely(athlete) => std::slice::from_ref(athlete),
            Self::Unsure(_, athletes) => athletes,
            Self::Nobody | Self::Repeated(_) => &[],
        }
    }
}

impl<'a> Match<'a> {
    /// `trusts_names` answers every [`Why::NameAlone`] at once.
    ///
    /// "New" is passed over for somebody who is certain, so that a second import adds nobody.
    pub fn fate(
        &self,
        answer: Option<&Answer>,
        trusts_names: bool,
        everybody: &Register<'a>,
    ) -> Result<Fate<'a>, Fault> {
        let refuse = |message: String| Err(Fault::new(Code::InvalidValue, message));
        Ok(match (answer, &self.finding) {
            (Some(Answer::Same(Some(id))), finding) => match (everybody.by_id(id), finding) {
                (None, _) => {
                    let message = format!("unknown athlete {}", text::quoted(id.as_str()));
                    let ids = finding.candidates().iter().map(|athlete| athlete.id.as_str());
                    return Err(Fault::new(Code::UnknownAthlete, message).suggesting(ids));
                }
                (Some(said), Finding::Certain(known)) if said.id != known.id => {
                    let known = text::quoted(known.id.as_str());
                    return refuse(format!("is on record as {known} already; unlink them first"));
                }
                (Some(said), _) => Fate::Same(said),
            },
            (_, Finding::Certain(athlete)) => Fate::Same(athlete),
            (Some(Answer::New), _) | (None, Finding::Nobody) => Fate::New,
            (Some(Answer::Same(None)), Finding::Repeated(earlier)) => Fate::AsEarlier(*earlier),
            (Some(Answer::Same(None)), finding) => match finding.candidates() {
                [only] => Fate::Same(only),
                _ => return refuse("is the same person as whom? Give LINE=ID".into()),
            },
            (None, Finding::Likely(athlete)) => Fate::Same(athlete),
            (None, Finding::Unsure(Why::NameAlone, only)) if trusts_names => Fate::Same(only[0]),
            (None, _) => Fate::InDoubt,
        })
    }

    /// The id to link to the member's athlete where they have none of their own to go by, unless
    /// the next import will find them without it.
    pub fn tag(&self, was_answered: bool) -> Option<UserId> {
        let is_needed = self.tag.is_lasting() || self.has_namesake_on_list || was_answered;
        is_needed.then(|| self.tag.id())
    }
}
