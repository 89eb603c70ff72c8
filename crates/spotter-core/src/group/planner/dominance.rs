//! Offers that a good plan has no use for, because enough others are as good for every client.

use std::cmp::Reverse;

use super::problem::{Cell, Goals, Kinds, Problem};

const FEWEST_SPARE_FAMILIES: usize = 2;

/// What one offer is to the whole class.
struct Profile {
    offer: usize,
    family: u32,
    kinds: Kinds,
    /// Only those that somebody who may have it wants.
    goals: Goals,
    /// For each client: its value, then whether they share it.
    merits: Vec<i16>,
    /// Somebody asked for it or already has it.
    is_named: bool,
}

impl Profile {
    fn new(problem: &Problem, offer: usize) -> Self {
        let shape = &problem.offers[offer];
        let merits = vec![i16::MIN; 2 * problem.clients()];
        let mut profile = Self {
            offer,
            family: shape.family,
            kinds: shape.kinds,
            goals: 0,
            merits,
            is_named: false,
        };
        for (client, merits) in profile.merits.chunks_mut(2).enumerate() {
            let cell = problem.cell(client, offer);
            if cell.is(Cell::ALLOWED) {
                merits.copy_from_slice(&[cell.quarters, cell.is(Cell::SHARES).into()]);
                profile.goals |= shape.goals & problem.wanted[client];
                profile.is_named |= cell.is(Cell::REQUESTED | Cell::KEPT | Cell::FIXED);
            }
        }
        profile
    }

    fn is_as_good_as(&self, other: &Self) -> bool {
        (self.kinds & !other.kinds == 0) & (other.goals & !self.goals == 0)
            && self.merits.iter().zip(&other.merits).all(|(own, other)| own >= other)
    }

    /// Lower for an offer than for any that it is better than.
    fn rank(&self) -> impl Ord + use<> {
        let merit: i64 = self.merits.iter().copied().map(i64::from).sum();
        (Reverse(merit), self.kinds.count_ones(), Reverse(self.goals.count_ones()))
    }
}

/// For each offer, whether it is worth considering.
///
/// A client's other picks may have used a better offer's family, so it takes several to rule one
/// out. That is a judgement and no proof, so a bound that must be true does without this.
pub fn contenders(problem: &Problem) -> Vec<bool> {
    if problem.shared_bonus < 0 || problem.goal_bonus.iter().any(|&bonus| bonus < 0) {
        return vec![true; problem.offers.len()];
    }
    let places: Vec<usize> =
        (0..problem.blocks).map(|block| problem.seat(0, block).places).collect();
    let mut contends = vec![false; problem.offers.len()];
    for (block, &here) in places.iter().enumerate() {
        let elsewhere = places.iter().sum::<usize>() - here;
        let enough = here + (2 * elsewhere / 3).max(FEWEST_SPARE_FAMILIES);
        let mut profiles: Vec<_> =
            problem.offers_in(block).map(|offer| Profile::new(problem, offer)).collect();
        profiles.sort_by_cached_key(Profile::rank);
        let mut rivals: Vec<Profile> = Vec::new();
        for profile in profiles {
            contends[profile.offer] = profile.is_named || !is_beaten(&profile, &rivals, enough);
            if contends[profile.offer] && !profile.is_named {
                rivals.push(profile);
            }
        }
    }
    contends
}

/// By one of its own family, or by `enough` different families.
fn is_beaten(profile: &Profile, rivals: &[Profile], enough: usize) -> bool {
    let mut families = Vec::new();
    rivals.iter().filter(|rival| rival.is_as_good_as(profile)).any(|rival| {
        if !families.contains(&rival.family) {
            families.push(rival.family);
        }
        rival.family == profile.family || families.len() >= enough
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
            // With one taste among the clients, some offers are plainly worse.
            let first = problem.cells_of(0).to_vec();
            problem.cells = first.repeat(problem.clients());
            let contends = contenders(&problem);
            let picks: Vec<_> = problem.picks().filter(|&(_, offer)| contends[offer]).collect();
            dropped += problem.picks().count() - picks.len();
            let best = best_completion(Solution::new(&problem), &picks);
            assert_eq!(best.worth(), brute_force(&problem).worth());
        }
        assert!(dropped > 0);
    }
}
