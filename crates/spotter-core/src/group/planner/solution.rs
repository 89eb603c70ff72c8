//! A set of picks, with the tallies that make adding or removing one cheap.

use super::problem::{Cell, Goals, Kinds, Problem, Worth, bits};

#[derive(Debug, Clone)]
pub struct Solution<'a> {
    pub problem: &'a Problem,
    worth: Worth,
    /// Each client's offers.
    picks: Vec<Vec<usize>>,
    met: Vec<Goals>,
    /// By client, then block.
    held: Vec<Kinds>,
    /// By time slot, then kind.
    holders: Vec<usize>,
    /// By time slot: the kinds with none to spare.
    full: Vec<Kinds>,
    sharers: Vec<u16>,
    /// By block: the offers that have a sharer.
    open: Vec<Vec<usize>>,
    /// Each change since the last commit: client, offer, and whether it was added.
    journal: Vec<(usize, usize, bool)>,
}

impl<'a> Solution<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            worth: 0,
            picks: vec![Vec::new(); problem.clients()],
            met: vec![0; problem.clients()],
            held: vec![0; problem.seats.len()],
            holders: vec![0; problem.blocks * problem.capacity.len()],
            full: vec![0; problem.blocks],
            sharers: vec![0; problem.offers.len()],
            open: vec![Vec::new(); problem.blocks],
            journal: Vec::new(),
        }
    }

    /// The same with only the picks whose cells have `flag`.
    pub fn only(&self, flag: u8) -> Self {
        let mut solution = Self::new(self.problem);
        for (client, offer) in self.each_pick() {
            if self.problem.cell(client, offer).is(flag) {
                solution.put(client, offer);
            }
        }
        solution
    }

    /// Becomes `other`, in the memory that it already has.
    pub fn reset_to(&mut self, other: &Self) {
        self.worth = other.worth;
        self.picks.clone_from(&other.picks);
        self.met.clone_from(&other.met);
        self.held.clone_from(&other.held);
        self.holders.clone_from(&other.holders);
        self.full.clone_from(&other.full);
        self.sharers.clone_from(&other.sharers);
        self.open.clone_from(&other.open);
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

    pub fn met(&self, client: usize) -> Goals {
        self.met[client]
    }

    pub fn holds(&self, client: usize, slot: usize, kind: usize) -> bool {
        let seats = client * self.problem.blocks..(client + 1) * self.problem.blocks;
        seats
            .into_iter()
            .any(|seat| self.held[seat] >> kind & 1 == 1 && self.problem.seats[seat].slot == slot)
    }

    /// The kinds that a client can't have in a block, because others hold them all.
    pub fn blocked(&self, client: usize, block: usize) -> Kinds {
        let seat = client * self.problem.blocks + block;
        self.full[self.problem.seats[seat].slot] & !self.held[seat]
    }

    pub fn sharers(&self, offer: usize) -> usize {
        usize::from(self.sharers[offer])
    }

    pub fn open(&self, block: usize) -> &[usize] {
        &self.open[block]
    }

    pub fn free_places(&self, client: usize, block: usize) -> usize {
        let here =
            self.picks[client].iter().filter(|&&offer| self.problem.offers[offer].block == block);
        self.problem.seat(client, block).places - here.count()
    }

    pub fn has_family(&self, client: usize, family: u32) -> bool {
        self.picks[client].iter().any(|&offer| self.problem.family(client, offer) == family)
    }

    /// Whether a client lacks a request, a kept pick, or a pick for a place that one could fill.
    pub fn is_wanting(&self, client: usize) -> bool {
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

    /// Adds the pick if it is legal, and says whether it was.
    pub fn try_add(&mut self, client: usize, offer: usize) -> bool {
        let (problem, shape) = (self.problem, &self.problem.offers[offer]);
        let is_legal = problem.cell(client, offer).is(Cell::ALLOWED)
            && shape.kinds & self.blocked(client, shape.block) == 0
            && !self.has_family(client, problem.family(client, offer))
            && self.free_places(client, shape.block) > 0;
        if is_legal {
            self.put(client, offer);
        }
        is_legal
    }

    /// Adds a pick that the caller vouches for.
    pub fn put(&mut self, client: usize, offer: usize) {
        self.apply(client, offer, true);
        self.journal.push((client, offer, true));
    }

    /// Fills a client's free places with the best offers that are legal as things stand.
    pub fn top_up(&mut self, client: usize) {
        let problem = self.problem;
        for block in 0..problem.blocks {
            if self.free_places(client, block) > 0 {
                let mut offers: Vec<usize> = problem.offers_in(block).collect();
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

    pub fn commit(&mut self) {
        self.journal.clear();
    }

    /// Takes back every change since the last commit.
    pub fn undo(&mut self) {
        while let Some((client, offer, added)) = self.journal.pop() {
            self.apply(client, offer, !added);
        }
    }

    fn apply(&mut self, client: usize, offer: usize, adding: bool) {
        let problem = self.problem;
        let (cell, shape) = (problem.cell(client, offer), &problem.offers[offer]);
        let seat = client * problem.blocks + shape.block;
        let (mut met, mut held) = (self.met[client] | shape.goals, self.held[seat] | shape.kinds);
        if adding {
            self.picks[client].push(offer);
        } else {
            self.picks[client].retain(|&other| other != offer);
            (met, held) = (0, 0);
            for other in self.picks[client].iter().map(|&other| &problem.offers[other]) {
                met |= other.goals;
                held |= if other.block == shape.block { other.kinds } else { 0 };
            }
        }
        met &= problem.wanted[client];
        let mut change = cell.worth() + problem.bonus(met ^ self.met[client]);
        if cell.is(Cell::SHARES) && self.count_sharer(offer, adding) {
            change += problem.shared_bonus;
        }
        self.worth += if adding { change } else { -change };

        let slot = problem.seats[seat].slot;
        for kind in bits(held ^ self.held[seat]) {
            let holders = &mut self.holders[slot * problem.capacity.len() + kind];
            *holders = if adding { *holders + 1 } else { *holders - 1 };
            self.full[slot] &= !(1 << kind);
            self.full[slot] |= Kinds::from(*holders >= problem.capacity[kind]) << kind;
        }
        (self.met[client], self.held[seat]) = (met, held);
    }

    /// Whether the offer has sharers besides the one who comes or goes.
    fn count_sharer(&mut self, offer: usize, adding: bool) -> bool {
        let others = self.sharers[offer] - u16::from(!adding);
        self.sharers[offer] = others + u16::from(adding);
        if others == 0 {
            let open = &mut self.open[self.problem.offers[offer].block];
            if adding { open.push(offer) } else { open.retain(|&other| other != offer) }
        }
        others > 0
    }
}
