//! Local search by ruin and recreate. Each move takes some clients' picks away, and lets those
//! clients choose again one at a time, by solving their [subproblem](super::subproblem).
//!
//! The three neighbourhoods are [`LocalSearch::best_response`], [`LocalSearch::ejection_chain`] and
//! [`LocalSearch::close_offer`].

use std::ops::Range;

use super::candidates::CandidateLists;
use super::problem::{Cell, Kinds, QUARTER, Worth, bits};
use super::relaxation::Relaxation;
use super::solution::Solution;
use super::steps::Cost;
use super::subproblem::{ANY_GAIN, Candidate, Found, Solver};
use crate::rng::Rng;

/// The nodes allowed for one subproblem: enough to solve a usual one exactly. A huge one gets the
/// best answer found by then, which is still legal.
const SUBPROBLEM_NODES: usize = 300;
const RANDOM_MOVES_A_CLIENT: usize = 3;
/// The most ejections in a random ejection chain, and in the closing of an offer.
const CHAIN_EJECTIONS: usize = 2;
const CLOSING_EJECTIONS: usize = 1;
/// A random move doesn't close an offer with more sharers than this. Each would need a subproblem
/// solved, and so large a group is seldom a mistake.
const LARGEST_CLOSED: usize = 4;
/// A client who ejects another pays a random number of sixteenths of the equipment's price, from
/// this range. The discount lets a move sometimes try what seldom pays.
const SIXTEENTHS_PAID: Range<usize> = 4..16;

/// A solution, and what is needed to make moves on it.
pub struct LocalSearch<'a> {
    pub solution: Solution<'a>,
    pub candidates: CandidateLists,
    pub rng: Rng,
    /// By time slot, then kind: the dual price, which is about what a holder loses by giving it up.
    prices: Vec<Worth>,
    solver: Solver,
    /// Clients with places to fill, the next one last.
    unassigned: Vec<usize>,
    /// The facility that this move is closing. It has a small penalty in place of its sharing bonus.
    closing: Option<usize>,
    ejections_left: usize,
    /// By time slot: the kinds that have changed hands in this move, and may not again.
    tabu: Vec<Kinds>,
}

/// Whether a client can have an offer, as things stand.
#[derive(PartialEq, Eq)]
enum Availability {
    Free,
    /// Only by ejecting a holder of its equipment.
    ByEjection,
    Unavailable,
}

impl<'a> LocalSearch<'a> {
    /// It chooses among the relaxation's picks, and values equipment at its prices.
    pub fn new(relaxation: &Relaxation, solution: Solution<'a>, rng: Rng) -> Self {
        let problem = solution.problem;
        Self {
            candidates: CandidateLists::new(problem, relaxation.picks(), usize::MAX),
            prices: relaxation.equipment_prices(problem),
            tabu: vec![0; problem.blocks],
            solver: Solver::default(),
            unassigned: Vec::new(),
            closing: None,
            ejections_left: 0,
            solution,
            rng,
        }
    }

    /// Takes its picks and prices from another relaxation.
    pub fn use_relaxation(&mut self, relaxation: &Relaxation) {
        let problem = self.solution.problem;
        self.candidates = CandidateLists::new(problem, relaxation.picks(), usize::MAX);
        self.prices = relaxation.equipment_prices(problem);
    }

    /// Keeps a change unless it makes things worse. Equal ones let the search cross plateaus.
    ///
    /// With no steps left, it tries nothing.
    pub fn attempt(&mut self, change: impl FnOnce(&mut Self)) {
        if !self.solution.problem.steps.remain() {
            return;
        }
        self.solution.commit();
        let before = self.solution.worth();
        change(self);
        if self.solution.worth() < before {
            self.solution.undo();
        }
    }

    /// Attempts moves from random clients: about half close one of the client's offers, and the
    /// rest start an ejection chain.
    pub fn try_random_moves(&mut self) {
        let clients = self.solution.problem.clients();
        for _ in 0..RANDOM_MOVES_A_CLIENT * clients {
            let client = self.rng.below(clients);
            let own = self.solution.picks(client);
            let offer = own.get(self.rng.below(2 * own.len())).copied();
            match offer.filter(|&offer| self.solution.sharers(offer) <= LARGEST_CLOSED) {
                Some(offer) => self.attempt(|local| local.close_offer(offer)),
                None => self.attempt(|local| local.ejection_chain(client, CHAIN_EJECTIONS)),
            }
        }
    }

    /// One client chooses again, given everyone else's picks, and changes only for the better.
    pub fn best_response(&mut self, client: usize) {
        if !self.solution.problem.steps.remain() {
            return;
        }
        let before = self.solution.worth();
        self.solution.commit();
        self.solution.clear(client);
        match self.solve_subproblem(client, before - self.solution.worth()) {
            Found::Better => {
                for &offer in self.solver.best() {
                    self.solution.add_unchecked(client, offer);
                }
            }
            Found::NothingBetter => self.solution.undo(),
        }
    }

    /// One client chooses again and may take equipment from others, who then do the same.
    pub fn ejection_chain(&mut self, client: usize, most_ejections: usize) {
        self.unassign(client);
        let ejections = 1 + self.rng.below(most_ejections);
        self.reassign(ejections);
    }

    /// Facility location's drop move: everyone at the facility of `offer` chooses again, in random
    /// order. The sharing bonus tends to draw the rest to wherever the first one goes.
    pub fn close_offer(&mut self, offer: usize) {
        let facility = self.solution.problem.facility(offer);
        for client in 0..self.solution.problem.clients() {
            if self.solution.uses_facility(client, facility) {
                self.unassign(client);
            }
        }
        self.rng.shuffle(&mut self.unassigned);
        self.closing = Some(facility);
        let ejections = self.rng.below(CLOSING_EJECTIONS + 1);
        self.reassign(ejections);
    }

    /// Ruin: takes away a client's picks, other than fixed ones, and queues the client.
    fn unassign(&mut self, client: usize) {
        self.solution.clear(client);
        if !self.unassigned.contains(&client) {
            self.unassigned.insert(0, client);
        }
    }

    /// Recreate: each queued client chooses again, and may eject others while `ejections` last.
    fn reassign(&mut self, ejections: usize) {
        self.ejections_left = ejections;
        while let Some(client) = self.unassigned.pop() {
            self.solve_subproblem(client, ANY_GAIN);
            for at in 0..self.solver.best().len() {
                let offer = self.solver.best()[at];
                self.eject_holders(client, offer);
                self.solution.try_add(client, offer);
            }
        }
        (self.closing, self.ejections_left) = (None, 0);
        self.tabu.fill(0);
    }

    /// Looks for picks for a client's free places that gain more than `to_beat`.
    fn solve_subproblem(&mut self, client: usize, to_beat: Worth) -> Found {
        let problem = self.solution.problem;
        self.solver.reset();
        for block in 0..problem.blocks {
            self.list_candidates(client, block);
        }
        let found = self.solver.solve(problem, to_beat, SUBPROBLEM_NODES);
        // Taking a client's picks away, or giving them back, reads the others for each.
        let places: usize =
            (0..problem.blocks).map(|it| problem.client_block(client, it).places).sum();
        problem.steps.spend(Cost::GLANCE, places * places + self.solver.glances());
        found
    }

    /// Unassigns a random holder of each kind that `offer` needs and the room has no more of.
    fn eject_holders(&mut self, client: usize, offer: usize) {
        let problem = self.solution.problem;
        let details = &problem.offers[offer];
        let time_slot = problem.client_block(client, details.block).time_slot;
        for kind in bits(details.kinds & self.solution.blocked(client, details.block)) {
            let first = self.rng.below(problem.clients());
            let mut others = (first..problem.clients()).chain(0..first);
            if let Some(holder) = others.find(|&other| self.solution.holds(other, time_slot, kind))
            {
                self.unassign(holder);
            }
            self.tabu[time_slot] |= 1 << kind;
            self.ejections_left = self.ejections_left.saturating_sub(1);
        }
    }

    /// Gives the solver one block: the offers that others share, and the top of each list.
    fn list_candidates(&mut self, client: usize, block: usize) {
        let (solution, problem) = (&self.solution, self.solution.problem);
        let places = solution.free_places(client, block);
        if places == 0 {
            return;
        }
        let listed = solution.taken(block).len() + self.candidates.size(client, block);
        problem.steps.spend(Cost::CANDIDATE, listed);
        let time_slot = problem.client_block(client, block).time_slot;
        let blocked = solution.blocked(client, block);
        let ejectable = if self.ejections_left > 0 { blocked & !self.tabu[time_slot] } else { 0 };
        let to_fill = self.solver.add_block(places);
        for kind in bits(ejectable) {
            let sixteenths = SIXTEENTHS_PAID.start + self.rng.below(SIXTEENTHS_PAID.len());
            to_fill.prices[kind] =
                self.prices[time_slot * problem.capacity.len() + kind] * sixteenths as Worth / 16;
        }
        let wanted = problem.wanted[client] & !solution.covered(client);
        let shares = |offer: usize| problem.cell(client, offer).is(Cell::SHARES);
        let mut list_if_available = |offer: usize| {
            let details = &problem.offers[offer];
            if details.kinds & blocked & !ejectable != 0 || solution.clashes(client, offer) {
                return Availability::Unavailable;
            }
            let bonus = match solution.sharers(offer) {
                _ if self.closing == Some(problem.facility(offer)) => -QUARTER,
                1.. if shares(offer) => problem.shared_bonus,
                _ => 0,
            };
            let candidate = Candidate::new(problem, client, offer, wanted, bonus);
            to_fill.candidates.push(candidate.paying_for(details.kinds & ejectable));
            if details.kinds & ejectable == 0 {
                Availability::Free
            } else {
                Availability::ByEjection
            }
        };
        for &offer in solution.taken(block).iter().filter(|&&offer| shares(offer)) {
            list_if_available(offer);
        }
        for list in self.candidates.lists(client, block) {
            let alone = list.filter(|&offer| !solution.is_taken(offer) || !shares(offer));
            // Enough free offers to fill the block, and one to spare for a clash of families.
            let free = alone.filter(|&offer| list_if_available(offer) == Availability::Free);
            free.take(places + 1).for_each(drop);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::formulation::RankWeights;
    use super::super::problem::Problem;
    use super::super::testing::small_problem;
    use super::*;

    /// Everyone has picked greedily in turn.
    fn greedy_start(problem: &Problem) -> LocalSearch<'_> {
        let mut solution = Solution::new(problem);
        (0..problem.clients()).for_each(|client| solution.fill_greedily(client));
        LocalSearch::new(&Relaxation::of_all(problem, RankWeights::BALANCED), solution, Rng::new(1))
    }

    #[test]
    fn every_move_leaves_a_legal_solution_with_true_tallies() {
        for problem in (0..100).map(small_problem) {
            let mut local = greedy_start(&problem);
            for offer in 0..problem.offers.len() {
                local.ejection_chain(offer % problem.clients(), 4);
                local.attempt(|local| local.close_offer(offer));
                let before = local.solution.worth();
                local.best_response((offer + 1) % problem.clients());
                assert!(local.solution.worth() >= before);
                let mut rebuilt = Solution::new(&problem);
                assert!(
                    local
                        .solution
                        .each_pick()
                        .all(|(client, offer)| rebuilt.try_add(client, offer))
                );
                assert_eq!(rebuilt.worth(), local.solution.worth());
            }
        }
    }
}
