//! The data of the [model](super#the-model), as plain numbers. Nothing here knows what an exercise
//! is. A *pick* is a client and an offer, each given by its index.

use super::steps::Steps;

/// What the search maximises: the lexicographic objective as one weighted sum.
pub type Worth = i64;

/// A quarter point: the least that two plans can differ by. Prices need finer steps than that.
pub const QUARTER: Worth = 16;
// The weights of the higher ranks. Each outweighs whatever one move can gain in those under it.
pub const KEPT: Worth = 1 << 24;
pub const REQUEST: Worth = 1 << 34;
pub const SLOT: Worth = 1 << 44;

/// A set of scarce kinds of equipment, a bit each.
pub type Kinds = u64;
pub const MOST_KINDS: usize = Kinds::BITS as usize;

/// A set of elements to cover, a bit each. An element is a muscle, a pattern or a group of them.
/// A client who wants it earns its bonus once, however many of their picks cover it.
pub type Elements = u64;

/// One exercise in one block.
#[derive(Debug, Clone, Copy)]
pub struct Offer {
    pub block: usize,
    /// The first offer of its movement in this block. Those who pick within one facility share it.
    pub facility: u32,
    /// The scarce equipment that it needs.
    pub kinds: Kinds,
    /// The elements that it covers.
    pub elements: Elements,
    pub family: u32,
    /// The family that it is in for a client who requested it.
    pub own_family: u32,
    /// How good it is for the class as a whole. It only orders equals.
    pub appeal: u16,
}

/// One cell of the table of clients by offers: the data of one possible pick.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cell {
    /// The pick's own value in quarter points, before any bonus for coverage or sharing.
    pub quarters: i16,
    pub flags: u8,
}

impl Cell {
    /// The client may have it.
    pub const ALLOWED: u8 = 1;
    /// The client counts towards the facility's sharing bonus.
    pub const SHARES: u8 = 2;
    /// The client asked for the exercise.
    pub const REQUESTED: u8 = 4;
    /// It was in the plan before, and should stay.
    pub const KEPT: u8 = 8;
    /// It is in the plan, and must stay.
    pub const FIXED: u8 = 16;

    /// Whether it has any of the bits of `flag`.
    pub fn is(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub fn value(self) -> Worth {
        Worth::from(self.quarters) * QUARTER
    }

    /// Its value, plus the weight of each rank that it counts in.
    pub fn worth(self) -> Worth {
        SLOT + REQUEST * Worth::from(self.is(Self::REQUESTED))
            + KEPT * Worth::from(self.is(Self::KEPT))
            + self.value()
    }
}

/// One client in one block.
#[derive(Debug, Clone, Copy)]
pub struct ClientBlock {
    /// The most picks that the client may have here. The objective's slots are the places filled.
    pub places: usize,
    /// When the client does the block. Those in one time slot compete for equipment.
    pub time_slot: usize,
}

#[derive(Debug, Clone)]
pub struct Problem {
    pub blocks: usize,
    /// In order of block.
    pub offers: Vec<Offer>,
    /// By client, then offer.
    pub cells: Vec<Cell>,
    /// By client, then block.
    pub client_blocks: Vec<ClientBlock>,
    /// The elements that count for each client.
    pub wanted: Vec<Elements>,
    /// By element.
    pub coverage_bonus: [Worth; Elements::BITS as usize],
    /// For each sharer of a facility after the first.
    pub shared_bonus: Worth,
    /// How many clients can hold each scarce kind at once.
    pub capacity: Vec<usize>,
    /// What solving it may still cost.
    pub steps: Steps,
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

    pub fn client_block(&self, client: usize, block: usize) -> ClientBlock {
        self.client_blocks[client * self.blocks + block]
    }

    /// How many different time slots the clients do `block` in. In a circuit there are several.
    pub fn time_slots_used(&self, block: usize) -> usize {
        let mut is_used = vec![false; self.blocks];
        (0..self.clients()).for_each(|it| is_used[self.client_block(it, block).time_slot] = true);
        is_used.into_iter().filter(|&it| it).count()
    }

    pub fn offers_in(&self, block: usize) -> std::ops::Range<usize> {
        let start_of = |block| self.offers.partition_point(|offer| offer.block < block);
        start_of(block)..start_of(block + 1)
    }

    pub fn facility(&self, offer: usize) -> usize {
        self.offers[offer].facility as usize
    }

    /// Whether any facility has more than one offer.
    pub fn has_movements(&self) -> bool {
        (0..self.offers.len()).any(|offer| self.facility(offer) != offer)
    }

    pub fn family(&self, client: usize, offer: usize) -> u32 {
        let is_own = self.cell(client, offer).is(Cell::REQUESTED);
        if is_own { self.offers[offer].own_family } else { self.offers[offer].family }
    }

    /// The bonus for covering all of `elements`.
    pub fn bonus(&self, elements: Elements) -> Worth {
        bits(elements).map(|element| self.coverage_bonus[element]).sum()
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
