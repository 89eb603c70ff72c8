//! A feasible set of picks, with incremental evaluation: tallies make it cheap to add or remove a
//! pick, and a journal makes it cheap to take a move back.

use super::problem::{Cell, Elements, Kinds, Problem, Worth, bits};

#[derive(Debug, Clone)]
pub struct Solution<'a> {
    pub problem: &'a Problem,
    worth: Worth,
    /// Each client's offers.
    picks: Vec<Vec<usize>>,
    /// By client: the wanted elements that their picks cover.
    covered: Vec<Elements>,
    /// By client, then block: the kinds that their picks there need.
    held: Vec<Kinds>,
    /// By the same: how many picks they have there.
    filled: Vec<u16>,
    /// A row for each client: the families of their picks, and the facilities.
    families: BitTable,
    facilities: BitTable,
    /// By time slot, then kind: how many clients hold it.
    holders: Vec<usize>,
    /// By time slot: the kinds with none to spare.
    full: Vec<Kinds>,
    /// By offer: how many of those who picked it count towards sharing.
    takers: Vec<u16>,
    /// The same by facility.
    sharers: Vec<u16>,
    /// By block: the offers that have a taker.
    taken: Vec<Vec<usize>>,
    /// Each change since the last commit: client, offer, and whether it was added.
    journal: Vec<(usize, usize, bool)>,
}

impl<'a> Solution<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let families = problem.offers.iter().map(|it| it.family.max(it.own_family) as usize + 1);
        Self {
            problem,
            worth: 0,
            picks: vec![Vec::new(); problem.clients()],
            covered: vec![0; problem.clients()],
            held: vec![0; problem.client_blocks.len()],
            filled: vec![0; problem.client_blocks.len()],
            families: BitTable::new(problem.clients(), families.max().unwrap_or_default()),
            facilities: BitTable::new(problem.clients(), problem.offers.len()),
            holders: vec![0; problem.blocks * problem.capacity.len()],
            full: vec![0; problem.blocks],
            takers: vec![0; problem.offers.len()],
            sharers: vec![0; problem.offers.len()],
            taken: vec![Vec::new(); problem.blocks],
            journal: Vec::new(),
        }
    }

    /// The same with only the picks whose cells have `flag`.
    pub fn only(&self, flag: u8) -> Self {
        let mut solution = Self::new(self.problem);
        for (client, offer) in self.each_pick() {
            if self.problem.cell(client, offer).is(flag) {
                solution.add_unchecked(client, offer);
            }
        }
        solution
    }

    /// Becomes `other`, in the memory that it already has.
    pub fn reset_to(&mut self, other: &Self) {
        self.worth = other.worth;
        self.picks.clone_from(&other.picks);
        self.covered.clone_from(&other.covered);
        self.held.clone_from(&other.held);
        self.filled.clone_from(&other.filled);
        self.families.words.clone_from(&other.families.words);
        self.facilities.words.clone_from(&other.facilities.words);
        self.holders.clone_from(&other.holders);
        self.full.clone_from(&other.full);
        self.sharers.clone_from(&other.sharers);
        self.takers.clone_from(&other.takers);
        self.taken.clone_from(&other.taken);
        self.journal.clear();
    }

    pub fn worth(&self) -> Worth {
        self.worth
    }

    pub fn picks(&self, client: usize) -> &[usize] {
        &self.picks[client]
    }

    pub fn has(&self, client: usize, offer: usize) -> bool {
        self.picks[client].contains(&offer)
    }

    /// Every client and offer.
    pub fn each_pick(&self) -> impl Iterator<Item = (usize, usize)> {
        let clients = self.picks.iter().enumerate();
        clients.flat_map(|(client, offers)| offers.iter().map(move |&offer| (client, offer)))
    }

    pub fn covered(&self, client: usize) -> Elements {
        self.covered[client]
    }

    pub fn holds(&self, client: usize, time_slot: usize, kind: usize) -> bool {
        let own = client * self.problem.blocks..(client + 1) * self.problem.blocks;
        own.into_iter().any(|at| {
            self.held[at] >> kind & 1 == 1 && self.problem.client_blocks[at].time_slot == time_slot
        })
    }

    /// The kinds that a client can't have in a block, because others hold them all.
    pub fn blocked(&self, client: usize, block: usize) -> Kinds {
        let at = client * self.problem.blocks + block;
        self.full[self.problem.client_blocks[at].time_slot] & !self.held[at]
    }

    /// How many share the facility of `offer`.
    pub fn sharers(&self, offer: usize) -> usize {
        usize::from(self.sharers[self.problem.facility(offer)])
    }

    /// Whether a sharer has this very offer.
    pub fn is_taken(&self, offer: usize) -> bool {
        self.takers[offer] > 0
    }

    /// The offers of a block that a sharer has, so that another would earn the bonus.
    pub fn taken(&self, block: usize) -> &[usize] {
        &self.taken[block]
    }

    pub fn uses_facility(&self, client: usize, facility: usize) -> bool {
        self.facilities.has(client, facility)
    }

    /// Whether the client has a pick of the same family or facility as `offer`.
    pub fn clashes(&self, client: usize, offer: usize) -> bool {
        self.has_family(client, self.problem.family(client, offer))
            || self.uses_facility(client, self.problem.facility(offer))
    }

    pub fn free_places(&self, client: usize, block: usize) -> usize {
        let at = client * self.problem.blocks + block;
        self.problem.client_blocks[at].places - usize::from(self.filled[at])
    }

    fn has_family(&self, client: usize, family: u32) -> bool {
        self.families.has(client, family as usize)
    }

    /// Whether a rank above value might still rise for a client: they lack a request, a kept pick,
    /// or a pick for a place that has offers for them.
    pub fn may_gain_rank(&self, client: usize) -> bool {
        let problem = self.problem;
        let has_room: Vec<bool> =
            (0..problem.blocks).map(|block| self.free_places(client, block) > 0).collect();
        problem.cells_of(client).iter().enumerate().any(|(offer, cell)| {
            let is_missed = || match cell.is(Cell::KEPT) {
                true => !self.has(client, offer),
                false => !self.has_family(client, problem.family(client, offer)),
            };
            cell.is(Cell::ALLOWED)
                && (has_room[problem.offers[offer].block]
                    || (cell.is(Cell::REQUESTED | Cell::KEPT) && is_missed()))
        })
    }

    /// Whether the pick would be legal.
    pub fn may_add(&self, client: usize, offer: usize) -> bool {
        let (problem, details) = (self.problem, &self.problem.offers[offer]);
        problem.cell(client, offer).is(Cell::ALLOWED)
            && details.kinds & self.blocked(client, details.block) == 0
            && !self.clashes(client, offer)
            && self.free_places(client, details.block) > 0
    }

    /// Adds the pick if it is legal, and says whether it was.
    pub fn try_add(&mut self, client: usize, offer: usize) -> bool {
        let is_legal = self.may_add(client, offer);
        if is_legal {
            self.add_unchecked(client, offer);
        }
        is_legal
    }

    /// Adds a pick that the caller knows to be legal.
    pub fn add_unchecked(&mut self, client: usize, offer: usize) {
        self.apply(client, offer, true);
        self.journal.push((client, offer, true));
    }

    /// Fills a client's free places with the best offers that are legal as things stand.
    pub fn fill_greedily(&mut self, client: usize) {
        let problem = self.problem;
        for block in 0..problem.blocks {
            if self.free_places(client, block) > 0 {
                let mut offers: Vec<usize> =
                    problem.offers_in(block).filter(|&offer| self.may_add(client, offer)).collect();
                offers.sort_by_key(|&offer| -problem.cell(client, offer).worth());
                for offer in offers {
                    self.try_add(client, offer);
                }
            }
        }
    }

    pub fn remove(&mut self, client: usize, offer: usize) {
        self.apply(client, offer, false);
        self.journal.push((client, offer, false));
    }

    /// Removes a client's picks, other than fixed ones.
    pub fn clear(&mut self, client: usize) {
        for at in (0..self.picks[client].len()).rev() {
            let offer = self.picks[client][at];
            if !self.problem.cell(client, offer).is(Cell::FIXED) {
                self.remove(client, offer);
            }
        }
    }

    /// Makes this the state that `undo` goes back to.
    pub fn commit(&mut self) {
        self.journal.clear();
    }

    /// Takes back every change since the last commit.
    pub fn undo(&mut self) {
        while let Some((client, offer, added)) = self.journal.pop() {
            self.apply(client, offer, !added);
        }
    }

    /// Adds or removes a pick, and brings the worth and every tally up to date.
    fn apply(&mut self, client: usize, offer: usize, adding: bool) {
        let problem = self.problem;
        let (cell, details) = (problem.cell(client, offer), &problem.offers[offer]);
        let at = client * problem.blocks + details.block;
        let (mut covered, mut held) =
            (self.covered[client] | details.elements, self.held[at] | details.kinds);
        let family = problem.family(client, offer);
        // Picks that are done may be of one family or facility.
        let (mut has_family, mut uses_facility) = (adding, adding);
        if adding {
            self.picks[client].push(offer);
        } else {
            self.picks[client].retain(|&other| other != offer);
            (covered, held) = (0, 0);
            for &offer in &self.picks[client] {
                let other = &problem.offers[offer];
                covered |= other.elements;
                held |= if other.block == details.block { other.kinds } else { 0 };
                has_family |= (other.family == family || other.own_family == family)
                    && problem.family(client, offer) == family;
                uses_facility |= other.facility == details.facility;
            }
        }
        self.families.set(client, family as usize, has_family);
        self.facilities.set(client, details.facility as usize, uses_facility);
        self.filled[at] = if adding { self.filled[at] + 1 } else { self.filled[at] - 1 };
        covered &= problem.wanted[client];
        let mut change = cell.worth() + problem.bonus(covered ^ self.covered[client]);
        if cell.is(Cell::SHARES) && self.count_sharer(offer, adding) > 0 {
            change += problem.shared_bonus;
        }
        self.worth += if adding { change } else { -change };

        let time_slot = problem.client_blocks[at].time_slot;
        for kind in bits(held ^ self.held[at]) {
            let holders = &mut self.holders[time_slot * problem.capacity.len() + kind];
            *holders = if adding { *holders + 1 } else { *holders - 1 };
            self.full[time_slot] &= !(1 << kind);
            self.full[time_slot] |= Kinds::from(*holders >= problem.capacity[kind]) << kind;
        }
        (self.covered[client], self.held[at]) = (covered, held);
    }

    /// Counts a sharer in or out, and gives the number of the facility's other sharers.
    fn count_sharer(&mut self, offer: usize, adding: bool) -> u16 {
        let count = |tally: &mut u16| {
            let others = *tally - u16::from(!adding);
            *tally = others + u16::from(adding);
            others
        };
        if count(&mut self.takers[offer]) == 0 {
            let taken = &mut self.taken[self.problem.offers[offer].block];
            if adding { taken.push(offer) } else { taken.retain(|&other| other != offer) }
        }
        count(&mut self.sharers[self.problem.facility(offer)])
    }
}

#[derive(Debug, Clone)]
struct BitTable {
    words: Vec<u64>,
    words_a_row: usize,
}

impl BitTable {
    fn new(rows: usize, columns: usize) -> Self {
        let words_a_row = columns.div_ceil(64);
        Self { words: vec![0; rows * words_a_row], words_a_row }
    }

    fn has(&self, row: usize, column: usize) -> bool {
        self.words[row * self.words_a_row + column / 64] >> (column % 64) & 1 == 1
    }

    fn set(&mut self, row: usize, column: usize, value: bool) {
        let word = &mut self.words[row * self.words_a_row + column / 64];
        *word = *word & !(1 << (column % 64)) | u64::from(value) << (column % 64);
    }
}
