//! Who does what, before the rules have had their say.

use super::Class;
use crate::catalog::Ix;
use crate::dose::Dose;

/// One exercise for one client in one block, each named by position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pick {
    pub block: usize,
    pub client: usize,
    pub exercise: Ix,
    pub origin: Origin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Planner,
    /// A coach chose it, and a replan keeps it while it is legal.
    Pinned,
    Model,
}

impl Pick {
    /// Whether both give one client one exercise in one block, whoever chose it.
    pub fn same_as(self, other: Pick) -> bool {
        self.key() == other.key()
    }

    /// Equal for picks that are [the same](Self::same_as).
    pub(super) fn key(self) -> (usize, usize, Ix) {
        (self.block, self.client, self.exercise)
    }
}

/// A dose that is proposed with a pick. It stands while the pick does, within the client's limits.
#[derive(Debug, Clone, PartialEq)]
pub struct SetDose {
    pub pick: Pick,
    pub dose: Dose,
    pub load_reason: Option<String>,
    /// A coach gave it. Otherwise it is the one that a class under way began with.
    pub is_edited: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Draft {
    pub picks: Vec<Pick>,
    /// Any other pick is dosed by the rules.
    pub doses: Vec<SetDose>,
    /// For each block: it has been done, so its picks are history and no limit reaches them.
    pub done: Vec<bool>,
    /// For each client, the block that they start at: the first, except in a circuit.
    pub starts: Vec<usize>,
    /// Add a warm-up and a cool-down.
    pub warmup: bool,
}

impl Draft {
    /// No picks yet. In a circuit the clients are spread evenly over the stations.
    pub fn empty(class: &Class) -> Self {
        let blocks = class.template.blocks.len();
        let mut starts = vec![0; class.members.len()];
        if class.template.circuit.is_some() {
            for (turn, client) in class.clients_by_id().into_iter().enumerate() {
                starts[client] = turn % blocks;
            }
        }
        Self {
            picks: Vec::new(),
            doses: Vec::new(),
            done: vec![false; blocks],
            starts,
            warmup: false,
        }
    }

    /// When a client is at a block. Those who share a time slot compete for equipment.
    pub fn time_slot(&self, client: usize, block: usize) -> usize {
        (block + self.done.len() - self.starts[client]) % self.done.len()
    }

    /// Whether [`verify`](super::verify) would pass it.
    pub fn is_legal(&self, class: &Class) -> bool {
        let mut ledger = super::Ledger::new(class, self);
        self.picks.iter().all(|&pick| ledger.try_admit(pick))
    }

    /// Gives `pick` a coach's own dose and pins it or, with none, leaves its dose to the rules.
    pub fn edit_dose(&mut self, class: &Class, pick: Pick, dose: Option<Dose>) {
        let adaptation =
            class.members[pick.client].profile.adaptation(&class.catalog, pick.exercise);
        self.doses.retain(|it| !it.pick.same_as(pick));
        let Some(dose) = dose.map(|dose| adaptation.fit(dose)) else { return };
        let load_reason = dose.load.map(|_| "Set by the coach.".to_owned());
        self.doses.push(SetDose { pick, dose, load_reason, is_edited: true });
        self.picks
            .iter_mut()
            .filter(|it| it.same_as(pick))
            .for_each(|it| it.origin = Origin::Pinned);
    }

    /// Each client's picks.
    pub(super) fn by_client(&self) -> Vec<Vec<Pick>> {
        let mut picks = vec![Vec::new(); self.starts.len()];
        self.picks.iter().for_each(|pick| picks[pick.client].push(*pick));
        picks
    }
}
