//! Which stored athlete a request means.
//!
//! Limits reach a person only if Spotter knows that it is them. So there are three answers: this
//! athlete, nobody on record, or a [`Doubt`] for the caller to settle.

mod fit;
mod matching;
mod member;
mod name;

use rustc_hash::FxHashMap;

use crate::athlete::Athlete;
use crate::code::Code;
use crate::fault::Fault;
use crate::ids::UserId;
use crate::select::Client;
use crate::text;
pub(crate) use fit::{Fit, fit};
pub use matching::{Answer, Fate, Finding, Match, Why, match_members};
pub use member::{Likeness, Member};
use name::Name;

/// The most athletes that one question names.
const OFFERED: usize = 4;

/// What a request says about who somebody is.
#[derive(Debug, Clone)]
pub struct Claim {
    id: Option<UserId>,
    name: Option<String>,
    /// The name, or the id where there is no name.
    called: Name,
    /// The caller says that this is nobody on record.
    is_stranger: bool,
}

impl Claim {
    pub fn new(id: Option<&UserId>, name: Option<&str>, is_stranger: bool) -> Self {
        let called = Name::new(name.or(id.map(UserId::as_str)).unwrap_or_default());
        Self { id: id.cloned(), name: name.map(str::to_owned), called, is_stranger }
    }

    pub fn of(client: &Client) -> Self {
        Self::new(client.user_id.as_ref(), client.name.as_deref(), client.guest)
    }

    /// The id and the name, either of which a record may be filed under.
    pub fn words(&self) -> impl Iterator<Item = UserId> {
        self.id.clone().into_iter().chain(self.name.as_ref().and_then(|name| name.parse().ok()))
    }

    /// A quick test that passes every athlete whom this could mean, and few others.
    fn could_mean(&self, listed: &Listed) -> bool {
        self.id.as_ref().is_some_and(|id| id.is_like(listed.id) || is_same_number(id, listed.id))
            || self.called.could_resemble(&listed.name)
            || self.called.could_resemble(&listed.id_as_name)
    }

    /// `"Tom Okafor" (id "1042")`, or whichever of the two was given.
    fn described(&self) -> String {
        let (name, id) = (self.name.as_deref(), self.id.as_ref().map(UserId::as_str));
        match (name, id) {
            (Some(name), Some(id)) => format!("{} (id {})", text::quoted(name), text::quoted(id)),
            _ => text::quoted(name.or(id).unwrap_or_default()),
        }
    }
}

/// An athlete as the index of names has them.
struct Listed<'a> {
    id: &'a UserId,
    id_as_name: Name,
    name: Name,
}

impl<'a> Listed<'a> {
    fn new(id: &'a UserId, name: &str) -> Self {
        Self { id, id_as_name: Name::new(id.as_str()), name: Name::new(name) }
    }
}

/// Of a business's ids and name keys, the athletes whose records could bear on `claims`.
pub fn shortlist(claims: &[&Claim], index: &[(UserId, String)]) -> Vec<UserId> {
    let listed = index.iter().map(|(id, name)| Listed::new(id, name));
    let near = listed.filter(|listed| claims.iter().any(|claim| claim.could_mean(listed)));
    near.map(|listed| listed.id.clone()).collect()
}

/// The stored athletes that some claims could mean.
pub struct Register<'a> {
    /// In order of id.
    records: Vec<Registered<'a>>,
    /// The position of the record that each id or linked id, folded, belongs to.
    by_folded_id: FxHashMap<String, usize>,
}

/// The keys are made once, since a roster asks about hundreds of clients.
struct Registered<'a> {
    athlete: &'a Athlete,
    listed: Listed<'a>,
}

/// Why Spotter can't tell who somebody is.
#[derive(Debug)]
pub enum Doubt<'a> {
    /// Several athletes have the name.
    Several(Vec<&'a Athlete>),
    /// The id is unknown, and these have the name or one like it.
    MayBe(Vec<&'a Athlete>),
    /// The id is this athlete's, and the name is somebody else's.
    IdTaken(&'a Athlete),
}

impl<'a> Register<'a> {
    pub fn of(stored: impl IntoIterator<Item = &'a Athlete>) -> Self {
        let record = |athlete: &'a Athlete| Registered {
            athlete,
            listed: Listed::new(&athlete.id, athlete.name()),
        };
        let mut records: Vec<_> = stored.into_iter().map(record).collect();
        records.sort_by_key(|record| &record.athlete.id);
        records.dedup_by_key(|record| &record.athlete.id);
        let mut by_folded_id = FxHashMap::default();
        for (at, record) in records.iter().enumerate().rev() {
            by_folded_id.extend(record.athlete.ids().map(|id| (id.folded(), at)));
        }
        Self { records, by_folded_id }
    }

    /// The athlete with this id in any case, or linked to it.
    pub fn by_id(&self, id: &UserId) -> Option<&'a Athlete> {
        self.record(id).map(|record| record.athlete)
    }

    /// Whether no athlete outside this register could change the answer for `claim`.
    pub fn settles(&self, claim: &Claim) -> bool {
        let has_name = |record: &Registered| record.listed.name.whole == claim.called.whole;
        match &claim.id {
            Some(id) => self.record(id).is_some_and(|it| claim.name.is_none() || has_name(it)),
            None => self.records.iter().any(has_name),
        }
    }

    /// The athlete that `claim` means, or none for somebody who isn't on record.
    ///
    /// A name that is only like an athlete's raises a doubt if `matters` says so of that athlete.
    pub fn find(
        &self,
        claim: &Claim,
        matters: impl Fn(&Athlete) -> bool,
    ) -> Result<Option<&'a Athlete>, Doubt<'a>> {
        if let Some(record) = claim.id.as_ref().and_then(|id| self.record(id)) {
            let is_theirs = !claim.is_stranger && self.may_have_name(record, claim);
            return if is_theirs {
                Ok(Some(record.athlete))
            } else {
                Err(Doubt::IdTaken(record.athlete))
            };
        }
        if claim.is_stranger {
            return Ok(None);
        }
        let mut namesakes = self.namesakes(claim);
        if claim.id.is_none() {
            // A bare name may be an id, but `Tom` is no proof of `tom` while there is another Tom.
            if let Some(record) = claim.words().find_map(|word| self.record(&word)) {
                if namesakes.is_empty() {
                    namesakes = self.lookalikes(claim);
                }
                namesakes.retain(|other| other.id != record.athlete.id);
                namesakes.insert(0, record.athlete);
            }
            match namesakes.as_slice() {
                [] => {}
                [only] => return Ok(Some(only)),
                _ => return Err(Doubt::Several(namesakes)),
            }
        }
        if namesakes.is_empty() {
            namesakes = self.lookalikes(claim);
            if namesakes.is_empty() {
                namesakes = self.numbered_alike(claim);
            }
            namesakes.retain(|athlete| matters(athlete));
        }
        if namesakes.is_empty() { Ok(None) } else { Err(Doubt::MayBe(namesakes)) }
    }

    /// Those who have the very name that `claim` gives.
    pub fn namesakes(&self, claim: &Claim) -> Vec<&'a Athlete> {
        let whole = &claim.called.whole;
        self.such_that(|listed| !whole.is_empty() && listed.name.whole == *whole)
    }

    fn lookalikes(&self, claim: &Claim) -> Vec<&'a Athlete> {
        let called = &claim.called;
        self.such_that(|listed| {
            called.resembles(&listed.name)
                || (called.is_one_word() && called.resembles(&listed.id_as_name))
        })
    }

    /// Those who have the same number as `claim`, and may have its name.
    fn numbered_alike(&self, claim: &Claim) -> Vec<&'a Athlete> {
        let Some(id) = &claim.id else { return Vec::new() };
        let is_alike = |own: &UserId| is_same_number(own, id);
        let alike = self.records.iter().filter(|it| it.athlete.ids().any(is_alike));
        alike.filter(|it| self.may_have_name(it, claim)).map(|it| it.athlete).collect()
    }

    fn may_have_name(&self, record: &Registered, claim: &Claim) -> bool {
        let (called, Listed { name, id_as_name, .. }) = (&claim.called, &record.listed);
        if claim.name.is_none() || called.whole == name.whole || called.whole == id_as_name.whole {
            return true;
        }
        let is_unnamed = record.athlete.name.is_none();
        self.namesakes(claim).is_empty() && (is_unnamed || !called.contradicts(name))
    }

    fn record(&self, id: &UserId) -> Option<&Registered<'a>> {
        let exact = self.records.binary_search_by_key(&id, |record| &record.athlete.id).ok();
        Some(&self.records[exact.or_else(|| self.by_folded_id.get(&id.folded()).copied())?])
    }

    fn such_that(&self, fits: impl Fn(&Listed) -> bool) -> Vec<&'a Athlete> {
        self.records
            .iter()
            .filter(|record| fits(&record.listed))
            .map(|record| record.athlete)
            .collect()
    }
}

impl<'a> Doubt<'a> {
    fn athletes(&self) -> &[&'a Athlete] {
        match self {
            Self::Several(athletes) | Self::MayBe(athletes) => athletes,
            Self::IdTaken(athlete) => std::slice::from_ref(athlete),
        }
    }

    /// The question to put. `if_not` is how the caller says that this is nobody on record.
    pub fn question(&self, claim: &Claim, if_not: &str) -> Fault {
        let who = claim.described();
        let (code, message, athletes) = match self {
            Self::Several(athletes) => (
                Code::AmbiguousAthlete,
                format!("several athletes are called {who}; give a user_id, or {if_not}"),
                athletes.as_slice(),
            ),
            Self::MayBe(athletes) => {
                let names = athletes.iter().take(OFFERED).map(|athlete| on_record(athlete));
                let link = claim.id.as_ref().filter(|_| claim.name.is_some()).map(|id| {
                    let (theirs, id) = (text::quoted(athletes[0].id.as_str()), text::quoted(id.as_str()));
                    format!(
                        ", or link the two once with `spotter athletes update {theirs} --link {id}` \
                         (\"linked_ids\" in JSON)"
                    )
                });
                let (names, link) = (text::list(names, "or"), link.unwrap_or_default());
                let message = format!(
                    "{who} may be {names}, who is on record. If so, use that id{link}. If not, {if_not}"
                );
                (Code::NamesakeOnRecord, message, athletes.as_slice())
            }
            Self::IdTaken(athlete) if claim.is_stranger => {
                let message = format!(
                    "{who} is marked as a guest, but has the id of {}; take the mark off, or \
                     give them an id of their own",
                    on_record(athlete)
                );
                (Code::OtherAthlete, message, [].as_slice())
            }
            Self::IdTaken(athlete) => {
                let message = format!(
                    "{who} has the id of {}. If it is the same person, leave the name out. If \
                     not, give them an id of their own",
                    on_record(athlete)
                );
                (Code::OtherAthlete, message, [].as_slice())
            }
        };
        let ids = athletes.iter().take(OFFERED).map(|athlete| athlete.id.as_str());
        Fault::new(code, message).suggesting(ids)
    }
}

fn on_record(athlete: &Athlete) -> String {
    format!("{} (id {})", athlete.name(), text::quoted(athlete.id.as_str()))
}

/// Whether two ids are the same but for the leading zeros that a spreadsheet drops.
fn is_same_number(one: &UserId, other: &UserId) -> bool {
    let [one, other] = [one, other].map(|id| id.as_str().trim_start_matches('0'));
    one.eq_ignore_ascii_case(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_that_has_lost_its_zeros_is_shortlisted_whatever_the_name() {
        let claim = Claim::new(Some(&UserId::new("77")), Some("Tom Okafor"), false);
        let index = ["0077", "0078"].map(|id| (UserId::new(id), id.to_owned()));
        assert_eq!(shortlist(&[&claim], &index), [UserId::new("0077")]);
    }
}
