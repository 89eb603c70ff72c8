//! Finding the stored record of each client in a group request.

use std::collections::HashSet;

use spotter_core::athlete::Athlete;
use spotter_core::code::Code;
use spotter_core::fault::Faults;
use spotter_core::identity::{Claim, Register};
use spotter_core::ids::UserId;
use spotter_core::select::Client;
use spotter_core::warning::Warning;
use spotter_core::{caps, text};

use super::identify::Candidates;
use crate::{Context, Error, ErrorKind, Result};

const AS_GUEST: &str = "mark them as a guest: yes in a Guest column, or \"guest\": true";

/// Who the clients of a request are.
#[derive(Debug, Default)]
pub struct Roster {
    /// For each client in turn. A guest has none.
    pub records: Vec<Option<Athlete>>,
    /// Whether the business has anybody on record.
    pub has_records: bool,
    pub warnings: Vec<Warning>,
}

impl Context {
    /// It is an error if somebody may or may not be a stored athlete, or if everyone is on hold.
    pub async fn roster(&self, clients: &[Client]) -> Result<Roster> {
        caps::CLIENTS.check(clients.len()).map_err(|fault| fault.at("clients"))?;
        // A claim folds its name in several ways, which is slow on one that is far too long.
        let claim = |client: &Client| {
            let length = client.name.as_deref().map_or(0, |name| name.trim().chars().count());
            caps::NAME_LENGTH.check(length).map(|()| Claim::of(client)).map_err(|it| it.at("name"))
        };
        let claims = Faults::each(clients, claim).map_err(|faults| faults.at("clients"))?;
        let mut candidates = Candidates::read(&mut self.read(), &claims).await?;
        candidates.athletes.retain(|athlete| self.check_reach(&athlete.id).is_ok());
        let records = identify(&candidates.register(), &claims)?;
        let (mut holds, mut warnings, mut guests) = (Faults::default(), Vec::new(), Vec::new());
        for (index, (client, record)) in clients.iter().zip(&records).enumerate() {
            let Some(athlete) = record else {
                guests.extend(client.id().map(|id| (id, client.name.clone())));
                continue;
            };
            holds.0.extend(athlete.check_hold().err().map(|it| it.at(format!("clients[{index}]"))));
            warnings.extend(roster_warnings(athlete, client));
        }
        if !holds.is_empty() && holds.0.len() == clients.len() {
            return Err(Error::listing(ErrorKind::CheckFailed, holds));
        }
        let has_records = candidates.has_records;
        warnings.extend(not_on_record(&guests).filter(|_| has_records));
        let records = records.into_iter().map(Option::<&Athlete>::cloned).collect();
        Ok(Roster { records, has_records, warnings })
    }
}

/// What a coach should know of an athlete on a roster: a hold, and any level that is assumed.
pub(crate) fn roster_warnings(athlete: &Athlete, today: &Client) -> impl Iterator<Item = Warning> {
    let hold = athlete.check_hold().err();
    let hold = hold.map(|it| Warning::new(it.code, format!("{}.", it.message)).about(&athlete.id));
    hold.into_iter().chain(athlete.assumption(today))
}

/// The record of each client on a roster.
///
/// A name that is only like an athlete's is asked about if that athlete has limits to miss and
/// is not on the roster already.
fn identify<'a>(
    register: &Register<'a>,
    claims: &[Claim],
) -> Result<Vec<Option<&'a Athlete>>, Faults> {
    let certain = claims.iter().filter_map(|claim| register.find(claim, |_| false).ok()?);
    let present: HashSet<&UserId> = certain.map(|athlete| &athlete.id).collect();
    let matters = |athlete: &Athlete| athlete.has_limits() && !present.contains(&athlete.id);
    let mut faults = Faults::default();
    let record = |(index, claim)| {
        let found = register.find(claim, matters).map_err(|doubt| doubt.question(claim, AS_GUEST));
        faults.keep(found.map_err(|fault| fault.at(format!("clients[{index}]")))).flatten()
    };
    let records = claims.iter().enumerate().map(record).collect();
    faults.or(records)
}

fn not_on_record(guests: &[(UserId, Option<String>)]) -> Option<Warning> {
    let names = guests.iter().map(|(id, name)| name.as_deref().unwrap_or(id.as_str()));
    let message =
        format!("Not on record, so no stored limits apply: {}.", text::list(names, "and"));
    let warning = Warning::new(Code::NotOnRecord, message);
    match guests {
        [] => None,
        [(only, _)] => Some(warning.about(only)),
        _ => Some(warning),
    }
}
