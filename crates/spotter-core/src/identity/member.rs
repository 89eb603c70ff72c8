//! One person on a booking system's list, and what tells them from a namesake.

use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Claim;
use crate::athlete::Athlete;
use crate::ids::UserId;
use crate::text;

/// A tag is a name, this sign, a letter for its kind and four hex digits: `tomlee#e3f1a`.
const SIGN: char = '#';
const DIGITS: usize = 4;
const NAME_IN_TAG: usize = 100;
/// The kind of tag that is made from a whole row, for want of anything better.
const OF_THE_ROW: char = 'r';

/// Of all this, only the id, the name and the date of birth are ever stored.
#[derive(Debug, Clone, Default)]
pub struct Member {
    pub line: usize,
    pub id: Option<UserId>,
    pub name: String,
    pub born: Option<Date>,
    pub email: Option<String>,
    pub phone: Option<String>,
    /// All the text of their row.
    pub row: String,
}

/// Whether two rows with one name are one person's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    Same,
    Different,
    Unsure,
}

impl Member {
    pub fn name_key(&self) -> String {
        text::person_key(&self.name)
    }

    pub(super) fn claim(&self) -> Claim {
        Claim::new(self.id.as_ref(), Some(&self.name), false)
    }

    /// A parent and child may share a name, an address and a phone, but not a birthday.
    pub fn likeness(&self, namesake: &Self) -> Likeness {
        fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> Option<bool> {
            Some(one? == other?)
        }
        let id = self.id.as_ref().zip(namesake.id.as_ref()).map(|(one, other)| one.is_like(other));
        let born = agree(self.born, namesake.born);
        let email = agree(self.email.as_ref(), namesake.email.as_ref());
        let contact = email.or(agree(self.phone.as_ref(), namesake.phone.as_ref()));
        match (id, born, contact) {
            (Some(true), ..) => Likeness::Same,
            (_, Some(false), _) | (Some(false), None, None) | (_, None, Some(false)) => {
                Likeness::Different
            }
            // Somebody may have signed up twice.
            (Some(false), ..) | (None, Some(true), Some(false)) | (None, None, None) => {
                Likeness::Unsure
            }
            (None, ..) => Likeness::Same,
        }
    }

    /// Each kind of tag that they could have, the most lasting first.
    fn possible_tags(&self) -> impl Iterator<Item = Tag> {
        let marks = [
            ('i', self.id.as_ref().map(UserId::folded)),
            ('e', self.email.clone()),
            ('p', self.phone.clone()),
            ('b', self.born.map(|day| day.to_string())),
        ];
        marks.into_iter().filter_map(|(kind, mark)| Some(Tag::new(self, kind, &mark?)))
    }
}

/// Stands in for an id that the list lacks, or that is somebody else's. It is linked to the
/// athlete, so that the next import knows which namesake this is.
///
/// Its 16 bits tell a few namesakes apart, and are too few to give an address or a number away.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Tag {
    /// Up to its digits.
    start: String,
    digest: u16,
}

impl Tag {
    fn new(member: &Member, kind: char, mark: &str) -> Self {
        // FNV-1a, which unlike the standard hasher is the same in every release.
        let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let hash = mark.bytes().fold(0x811c_9dc5, step);
        let name: String = member.name_key().chars().take(NAME_IN_TAG).collect();
        Self { start: format!("{name}{SIGN}{kind}"), digest: (hash ^ (hash >> 16)) as u16 }
    }

    /// A tag for each of `members`, no two alike.
    pub(super) fn for_each_of(members: &[Member]) -> Vec<Self> {
        let mut counts: FxHashMap<Self, usize> = FxHashMap::default();
        for tag in members.iter().flat_map(Member::possible_tags) {
            *counts.entry(tag).or_default() += 1;
        }
        let mut given = FxHashSet::default();
        let tag = |member: &Member| {
            member.possible_tags().find(|tag| counts[tag] == 1).unwrap_or_else(|| {
                let mut tag = Self::new(member, OF_THE_ROW, &member.row);
                while !given.insert(tag.clone()) {
                    tag.digest = tag.digest.wrapping_add(1);
                }
                tag
            })
        };
        members.iter().map(tag).collect()
    }

    pub fn id(&self) -> UserId {
        UserId::new(format!("{}{:0DIGITS$x}", self.start, self.digest))
    }

    /// Whether the next list is likely to give the same person the same tag.
    pub(super) fn is_lasting(&self) -> bool {
        !self.start.ends_with(OF_THE_ROW)
    }

    /// Whether `athlete` came from a row with this name and another address, number or birthday.
    pub(super) fn contradicts(&self, athlete: &Athlete) -> bool {
        let of_its_kind = athlete.linked_ids.iter().any(|id| id.as_str().starts_with(&self.start));
        self.is_lasting() && of_its_kind && !athlete.has_id(&self.id())
    }

    pub(super) fn is_one(id: &UserId) -> bool {
        id.as_str().rsplit_once(SIGN).is_some_and(|(_, end)| end.len() == DIGITS + 1)
    }
}
