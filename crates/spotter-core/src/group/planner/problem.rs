//! The planning problem as plain numbers. Nothing here knows what an exercise is.

/// What the search maximises: the objective's ranks folded into one number.
pub type Worth = i64;

/// A quarter point. Prices are finer than any difference between two plans.
pub const QUARTER: Worth = 16;
// Each rank outweighs whatever one move can gain in the ranks under it.
pub const KEPT: Worth = 1 << 24;
pub const REQUEST: Worth = 1 << 34;
pub const SLOT: Worth = 1 << 44;

/// A set of scarce kinds of equipment, a bit each.
pub type Kinds = u64;
pub const MOST_KINDS: usize = Kinds::BITS as usize;

/// A set of goals that earn a bonus once for a client: target muscles and balance groups.
pub type Goals = u32;

/// One exercise in one block. Those who pick the same offer share it.
#[derive(Debug, Clone, Copy)]
pub struct Offer {
    pub block: usize,
    pub kinds: Kinds,
    pub goals: Goals,
    pub family: u32,
    /// The family that it is in for a client who requested it.
    pub own_family: u32,
    /// How good it is for the class as a whole. It only orders equals.
    pub appeal: u16,
}

/// What one offer is to one client.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cell {
    pub quarters: i16,
    pub flags: u8,
}

impl Cell {
    pub const ALLOWED: u8 = 1;
    pub const SHARES: u8 = 2;
    pub const REQUESTED: u8 = 4;
    /// It was in the plan before, and should stay.
    pub const KEPT: u8 = 8;
    /// It is in the plan, and must stay.
    pub const FIXED: u8 = 16;

    pub fn is(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub fn value(self) -> Worth {
        Worth::from(self.quarters) * QUARTER
    }

    pub fn worth(self) -> Worth {
        SLOT + REQUEST * Worth::from(self.is(Self::REQUESTED))
            + KEPT * Worth::from(self.is(Self::KEPT))
            + self.value()
    }
}

/// One client in one block.
#[derive(Debug, Clone, Copy)]
pub struct Seat {
    pub places: usize,
    /// Seats in one time slot compete for equipment.
    pub slot: usize,
}

#[derive(Debug, Clone)]
pub struct Problem {
    pub blocks: usize,
    /// In order of block.
    pub offers: Vec<Offer>,
    /// By client, then offer.
    pub cells: Vec<Cell>,
    /// By client, then block.
    pub seats: Vec<Seat>,
    /// The goals that count for each client.
    pub wanted: Vec<Goals>,
    pub goal_bonus: [Worth; Goals::BITS as usize],
    /// For each sharer of an offer after the first.
    pub shared_bonus: Worth,
    /// How many clients can hold each scarce kind at once.
    pub capacity: Vec<usize>,
}

impl Problem {
    pub fn clients(&self) -> usize {
        self.wanted.len()
    }

    pub fn cell(&self, client: usize, offer: usize) -> Cell {
        self.cells[client * self.offers.len() + offer]
    }

    pub fn cells_of(&self, client: usize) -> &[Cell] {
        &self.cells[client * self.offers.len()..][..self.offers.len()]
    }

    /// Every client and offer that may go together, in order.
    pub fn picks(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.clients()).flat_map(|client| {
            let cells = self.cells_of(client).iter().enumerate();
            cells.filter(|(_, cell)| cell.is(Cell::ALLOWED)).map(move |(offer, _)| (client, offer))
        })
    }

    pub fn seat(&self, client: usize, block: usize) -> Seat {
        self.seats[client * self.blocks + block]
    }

    /// How many different time slots the clients do `block` in. In a circuit there are several.
    pub fn sittings(&self, block: usize) -> usize {
        let is_used = |&slot: &usize| (0..self.clients()).any(|c| self.seat(c, block).slot == slot);
        (0..self.blocks).filter(is_used).count()
    }

    pub fn offers_in(&self, block: usize) -> std::ops::Range<usize> {
        let start_of = |block| self.offers.partition_point(|offer| offer.block < block);
        start_of(block)..start_of(block + 1)
    }

    pub fn family(&self, client: usize, offer: usize) -> u32 {
        let is_own = self.cell(client, offer).is(Cell::REQUESTED);
        if is_own { self.offers[offer].own_family } else { self.offers[offer].family }
    }

    pub fn bonus(&self, goals: Goals) -> Worth {
        bits(goals).map(|goal| self.goal_bonus[goal]).sum()
    }
}

/// The positions of the bits that are set.
pub fn bits(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set: u64 = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
