//! Who is asking, when, and with what catalogue.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use spotter_core::catalog::Catalog;
use spotter_core::ids::{BusinessId, UserId};
use spotter_core::vocab::Vocabulary;
use spotter_core::vocabulary;

use crate::{Error, ErrorKind, Operation, Result};

vocabulary! {
    Role as "role" { Owner = "owner", Coach = "coach", Clinician = "clinician", Client = "client" }
}

impl Role {
    pub const ANYONE: &[Role] = Role::ALL;
    pub const STAFF: &[Role] = &[Role::Owner, Role::Coach, Role::Clinician];
}

#[derive(Debug, Clone)]
pub struct Actor {
    pub id: UserId,
    pub role: Role,
    /// An assistant acting for a person. It may add a limit and never lift one.
    pub is_assistant: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Clock {
    System,
    Fixed(Timestamp),
}

#[derive(Clone)]
pub struct Context {
    pub business: BusinessId,
    pub actor: Actor,
    pub clock: Clock,
    /// Stands in for the built-in catalogue.
    base_catalog: Option<Arc<Catalog>>,
}

impl Context {
    /// The person at the command line, who holds the database file and so owns the first business.
    pub fn local(base_catalog: Option<Arc<Catalog>>) -> Self {
        Self {
            business: BusinessId::new("default"),
            actor: Actor { id: UserId::new("local"), role: Role::Owner, is_assistant: false },
            clock: Clock::System,
            base_catalog,
        }
    }

    pub async fn run<O: Operation>(&self, operation: O) -> Result<O::Reply> {
        if !O::ROLES.contains(&self.actor.role) {
            let message = format!("the {} role may not do this", self.actor.role);
            return Err(Error::new(ErrorKind::Forbidden, "forbidden", message));
        }
        operation.perform(self).await
    }

    /// The exercises that this business sees.
    pub async fn catalog(&self) -> Result<Arc<Catalog>> {
        Ok(Arc::clone(self.base_catalog.as_ref().unwrap_or_else(|| Catalog::builtin())))
    }

    pub fn now(&self) -> Timestamp {
        match self.clock {
            Clock::System => Timestamp::now(),
            Clock::Fixed(moment) => moment,
        }
    }

    pub fn today(&self) -> Date {
        let zone = match self.clock {
            Clock::System => TimeZone::system(),
            Clock::Fixed(_) => TimeZone::UTC,
        };
        self.now().to_zoned(zone).date()
    }
}
