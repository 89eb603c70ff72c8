//! Who does what, before the rules have had their say.

use super::Class;
use crate::catalog::Ix;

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
        (self.block, self.client, self.exercise) == (other.block, other.client, other.exercise)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Draft {
    pub picks: Vec<Pick>,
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
        Self { picks: Vec::new(), done: vec![false; blocks], starts, warmup: false }
    }

    /// When a client is at a block. Those who share a time slot compete for equipment.
    pub fn time_slot(&self, client: usize, block: usize) -> usize {
        (block + self.done.len() - self.starts[client]) % self.done.len()
    }

    /// Each client's picks.
    pub(super) fn by_client(&self) -> Vec<Vec<Pick>> {
        let mut picks = vec![Vec::new(); self.starts.len()];
        self.picks.iter().for_each(|pick| picks[pick.client].push(*pick));
        picks
    }
}
