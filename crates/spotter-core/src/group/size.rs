//! Caps on a class as a whole. Each size has its own, but no plan could be made in time with all of
//! them at once.

use super::{Class, Template};
use crate::caps::Cap;
use crate::catalog::Catalog;
use crate::fault::Fault;
use crate::select::Client;

/// Each pick of a plan lists the others who share it.
const PAIRS: Cap = Cap::new(6_000_000, "for clients × clients × exercises in the template");
const CHOICES: Cap =
    Cap::new(20_000_000, "for clients × exercises in the catalogue × (blocks + 4)");
/// A blueprint writes each choice out.
const BLUEPRINT: Cap =
    Cap::new(4_000_000, "in a blueprint, for clients × exercises in the catalogue × (blocks + 4)");
const NAMES: Cap = Cap::new(10_000, "exercises and limits in the lists of one class's clients");
/// To filter and score an exercise costs about as much as to weigh it in this many blocks.
const SCORING_IN_BLOCKS: usize = 4;

/// What the work of a class grows with, before any search and after it.
#[derive(Debug, Clone, Copy)]
pub struct Size {
    pub(super) pairs: usize,
    pub(super) choices: usize,
}

impl Size {
    pub fn new(clients: usize, template: &Template, catalog: &Catalog) -> Self {
        let places: usize = template.blocks.iter().map(|block| block.max_exercises).sum();
        Self {
            pairs: clients * clients * places,
            choices: clients * catalog.len() * (template.blocks.len() + SCORING_IN_BLOCKS),
        }
    }

    pub(super) fn of(class: &Class) -> Self {
        Self::new(class.members.len(), &class.template, &class.catalog)
    }

    pub fn check(self) -> Result<(), Fault> {
        within(PAIRS, self.pairs).and_then(|()| within(CHOICES, self.choices))
    }

    pub(super) fn check_for_blueprint(self) -> Result<(), Fault> {
        within(BLUEPRINT, self.choices)
    }
}

fn within(cap: Cap, size: usize) -> Result<(), Fault> {
    cap.check(size).map_err(|mut fault| {
        fault.message +=
            &format!(": this class comes to {size}, so split it or shorten its template");
        fault
    })
}

/// Each name has to be looked up, and may be a loose one. A limit may have a name too.
pub(super) fn check_names(clients: &[Client]) -> Result<(), Fault> {
    let names = |Client { exercise_requests: asked, favorites, recent, limits, .. }: &Client| {
        asked.include.len() + asked.avoid.len() + favorites.len() + recent.len() + limits.len()
    };
    NAMES.check(clients.iter().map(names).sum())
}
