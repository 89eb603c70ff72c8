//! Presolve by dominance: dropping offers because enough others are as good for every client.
//!
//! One offer dominates another in its block if it needs no more equipment, covers no less, and has
//! at least the value for each client. If both are of one family, the better can always stand in
//! for the worse. If not, a client may have used the better one's family already, so it takes
//! several families to rule an offer out. How many is a heuristic, so a bound that must be true
//! does without this step.

use std::cmp::Reverse;

use super::problem::{Cell, Elements, Kinds, Problem};
use super::steps::Cost;

/// The least that [`spare_families`] gives, however short the template.
const FEWEST_SPARE_FAMILIES: usize = 2;

/// What one offer is to the whole class: all that dominance compares.
struct Summary {
    offer: usize,
    family: u32,
    kinds: Kinds,
    /// Only those that somebody who may have it wants.
    elements: Elements,
    /// For each client: its value, then whether they share it. Both are `MIN` if it isn't allowed.
    merits: Vec<i16>,
    /// Somebody asked for it or already has it, so it is never dropped.
    is_named: bool,
}

impl Summary {
    fn new(problem: &Problem, offer: usize) -> Self {
        let details = &problem.offers[offer];
        let merits = vec![i16::MIN; 2 * problem.clients()];
        let mut summary = Self {
            offer,
            family: details.family,
            kinds: details.kinds,
            elements: 0,
            merits,
            is_named: false,
        };
        for (client, merits) in summary.merits.chunks_mut(2).enumerate() {
            let cell = problem.cell(client, offer);
            if cell.is(Cell::ALLOWED) {
                merits.copy_from_slice(&[cell.quarters, cell.is(Cell::SHARES).into()]);
                summary.elements |= details.elements & problem.wanted[client];
                summary.is_named |= cell.is(Cell::REQUESTED | Cell::KEPT | Cell::FIXED);
            }
        }
        summary
    }

    fn dominates(&self, other: &Self) -> bool {
        (self.kinds & !other.kinds == 0) & (other.elements & !self.elements == 0)
            && self.merits.iter().zip(&other.merits).all(|(own, other)| own >= other)
    }

    /// Sorts an offer before any that it is strictly better than.
    fn sort_key(&self) -> impl Ord + use<> {
        let merit: i64 = self.merits.iter().copied().map(i64::from).sum();
        (Reverse(merit), self.kinds.count_ones(), Reverse(self.elements.count_ones()))
    }
}

/// The picks that survive, in order.
pub fn undominated(problem: &Problem) -> Vec<(usize, usize)> {
    // With a negative bonus, covering or sharing more is no longer better.
    if problem.shared_bonus < 0 || problem.coverage_bonus.iter().any(|&bonus| bonus < 0) {
        return problem.picks().collect();
    } else if problem.has_movements() {
        return super::dominance_within::undominated(problem);
    }
    let is_undominated = undominated_offers(problem);
    problem.picks().filter(|&(_, offer)| is_undominated[offer]).collect()
}

/// For each offer, whether it survives.
fn undominated_offers(problem: &Problem) -> Vec<bool> {
    let places: Vec<usize> =
        (0..problem.blocks).map(|block| problem.client_block(0, block).places).collect();
    let mut is_undominated = vec![false; problem.offers.len()];
    for (block, &here) in places.iter().enumerate() {
        let elsewhere = places.iter().sum::<usize>() - here;
        let enough = here + spare_families(elsewhere);
        let mut summaries: Vec<_> =
            problem.offers_in(block).map(|offer| Summary::new(problem, offer)).collect();
        summaries.sort_by_cached_key(Summary::sort_key);
        let mut earlier: Vec<Summary> = Vec::new();
        for summary in summaries {
            is_undominated[summary.offer] = summary.is_named
                || !problem.steps.take(Cost::GLANCE, earlier.len() + problem.clients())
                || !is_dominated(&summary, &earlier, enough);
            if is_undominated[summary.offer] && !summary.is_named {
                earlier.push(summary);
            }
        }
    }
    is_undominated
}

/// How many of the dominating families a client is assumed to use up in other blocks. It could be
/// one for each of `places_elsewhere`, but blocks mostly draw on different families.
fn spare_families(places_elsewhere: usize) -> usize {
    (2 * places_elsewhere / 3).max(FEWEST_SPARE_FAMILIES)
}

/// Whether it is dominated by one of its own family, or by `enough` different families.
fn is_dominated(summary: &Summary, earlier: &[Summary], enough: usize) -> bool {
    let mut families = Vec::new();
    earlier.iter().filter(|other| other.dominates(summary)).any(|other| {
        if !families.contains(&other.family) {
            families.push(other.family);
        }
        other.family == summary.family || families.len() >= enough
    })
}

#[cfg(test)]
mod tests {
    use super::super::solution::Solution;
    use super::super::testing::{best_completion, brute_force, small_problem};
    use super::*;

    #[test]
    fn the_optimum_needs_no_offer_that_is_dropped() {
        let mut dropped = 0;
        for mut problem in (0..60).map(small_problem) {
            // When all clients score alike, some offers are plainly worse.
            let first = problem.cells_of(0).to_vec();
            problem.cells = first.repeat(problem.clients());
            let picks = undominated(&problem);
            dropped += problem.picks().count() - picks.len();
            let best = best_completion(Solution::new(&problem), &picks);
            assert_eq!(best.worth(), brute_force(&problem).worth());
        }
        assert!(dropped > 0);
    }
}
