//! Which stored athlete a client on a roster is.

use spotter_core::athlete::Athlete;
use spotter_core::fault::{Fault, Warning};
use spotter_core::select::Client;
use spotter_core::text;

pub(super) struct Records<'a>(Vec<Keyed<'a>>);

/// The keys are made once, since a roster asks about hundreds of clients.
struct Keyed<'a> {
    id: String,
    name: String,
    athlete: &'a Athlete,
}

impl<'a> Records<'a> {
    pub fn of(stored: &'a [Athlete]) -> Self {
        let keyed = stored.iter().map(|athlete| Keyed {
            id: athlete.id.folded(),
            name: text::person_key(athlete.name()),
            athlete,
        });
        Self(keyed.collect())
    }

    /// Ids and bare names are matched whatever their case.
    pub fn find(&self, client: &Client) -> Result<Option<&'a Athlete>, Fault> {
        let Some(id) = client.id().filter(|_| !self.0.is_empty()) else { return Ok(None) };
        let (as_id, as_name) = (id.folded(), text::person_key(id.as_str()));
        let may_be_name = client.user_id.is_none() && !as_name.is_empty();
        let fits = |each: &&Keyed| each.id == as_id || (may_be_name && each.name == as_name);
        let mut found: Vec<_> = self.0.iter().filter(fits).map(|each| each.athlete).collect();
        if found.len() <= 1 {
            return Ok(found.pop());
        }
        found.sort_by_key(|athlete| &athlete.id);
        let message =
            format!("several athletes are called {}; give a user_id", text::quoted(id.as_str()));
        let ids = found.iter().map(|athlete| athlete.id.as_str());
        Err(Fault::new("ambiguous_athlete", message).suggesting(ids))
    }

    /// A slip in an id would leave a person's stored limits behind without a word.
    pub fn namesake(&self, client: &Client) -> Option<Warning> {
        let id = client.user_id.as_ref()?;
        let name = text::person_key(client.name.as_deref().unwrap_or(id.as_str()));
        let other = self.0.iter().find(|each| each.name == name)?.athlete;
        let (name, theirs) = (other.name(), text::quoted(other.id.as_str()));
        let message = format!(
            "{id} is not on record, so no stored limits apply. If this is {name}, use the id {theirs}."
        );
        Some(Warning::new("namesake_on_record", message).about(id))
    }
}
