//! What a member may change by themself, and what takes staff's leave.

use super::{ASSUMED_LEVEL, Athlete};
use crate::access::{Actor, Role};
use crate::catalog::Level;
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::text::person_key;

impl Athlete {
    /// Whether `actor` may end or edit a programme of theirs. One that they made `is_own`.
    pub fn lets_change_programme(&self, actor: &Actor, is_own: bool) -> bool {
        actor.role != Role::Client || is_own || self.self_directed
    }

    /// Refuses what `actor` may not do in making this record into `after`.
    pub fn check_leave(&self, after: &Self, actor: &Actor) -> Result<(), Faults> {
        let mut faults = Faults::default();
        if actor.role != Role::Client {
            return Ok(());
        }
        if after.self_directed != self.self_directed {
            faults.push(Fault::new(Code::Forbidden, "only staff set this").at("self_directed"));
        }
        // Refusing only a name that is taken would tell them who else is on record.
        if self.name.is_some() && person_key(after.name()) != person_key(self.name()) {
            faults.push(Fault::new(Code::Forbidden, "ask your coach to change this").at("name"));
        }
        let (old, new) = (&self.preferences, &after.preferences);
        let level = |stated: Option<Level>| stated.unwrap_or(ASSUMED_LEVEL);
        for (field, old, new) in [
            ("strength_capacity", old.strength_capacity, new.strength_capacity),
            ("skill_capacity", old.skill_capacity, new.skill_capacity),
        ] {
            if level(new) > level(old) && !self.self_directed {
                faults.push(Fault::new(Code::Forbidden, "ask your coach to raise this").at(field));
            }
        }
        faults.or(())
    }
}
