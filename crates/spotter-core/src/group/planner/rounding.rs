//! From the relaxation to legal plans, several at a time.

use std::cmp::Reverse;

use super::lanes::Lanes;
use super::moves::Mover;
use super::problem::Problem;
use super::relaxation::{DIVES, NO_GAP, Relaxation};
use super::solution::Solution;
use crate::rng::Rng;

/// In points: for leaving the known plan in a held block, for a shunned offer, and a favoured one.
const STRAYING: f32 = -1.5;
const SHUNNED: f32 = -1.0;
const FAVOURED: f32 = 0.4;
/// In tenths: how often a dive holds any blocks, holds a given one, shuns an offer, and favours one.
const HOLDS: usize = 7;
const HOLDS_BLOCK: usize = 4;
const SHUNS: usize = 6;
const FAVOURS: usize = 5;

/// Extra gains that send each dive somewhere else.
pub struct Nudges<'a> {
    known: Solution<'a>,
    by_offer: Vec<Lanes<DIVES>>,
    /// For picks that the known plan lacks.
    by_block: Vec<Lanes<DIVES>>,
}

impl<'a> Nudges<'a> {
    pub fn none(problem: &'a Problem) -> Self {
        Self {
            known: Solution::new(problem),
            by_offer: vec![Lanes::ZERO; problem.offers.len()],
            by_block: vec![Lanes::ZERO; problem.blocks],
        }
    }

    /// A dive may keep `known` in some blocks, shun one of its offers, and favour any other.
    pub fn around(known: &Solution<'a>, relaxation: &Relaxation, rng: &mut Rng) -> Self {
        let mut nudges = Self { known: known.clone(), ..Self::none(known.problem) };
        let used: Vec<usize> = known.each_pick().map(|(_, offer)| offer).collect();
        let possible: Vec<usize> = relaxation.picks().map(|(_, offer)| offer).collect();
        for dive in 0..DIVES {
            if rng.below(10) < HOLDS {
                let held = nudges.by_block.iter_mut().filter(|_| rng.below(10) < HOLDS_BLOCK);
                held.for_each(|block| block.0[dive] = STRAYING);
            }
            for (offers, chance, gain) in [(&used, SHUNS, SHUNNED), (&possible, FAVOURS, FAVOURED)]
            {
                let offer = offers.get(rng.below(offers.len()));
                if let Some(&offer) = offer.filter(|_| rng.below(10) < chance) {
                    nudges.by_offer[offer].0[dive] += gain;
                }
            }
        }
        nudges
    }

    fn of(&self, client: usize, offer: usize) -> Lanes<DIVES> {
        match self.known.picks(client).contains(&offer) {
            true => self.by_offer[offer],
            false => self.by_offer[offer] + self.by_block[self.known.problem.offers[offer].block],
        }
    }
}

/// A plan from each dive, best first: `fixed`, the dive's legal picks, then each client's response.
///
/// It stops at one that meets the relaxation's bound.
pub fn plans<'a>(
    mover: &mut Mover<'a>,
    relaxation: &Relaxation,
    fixed: &Solution<'a>,
    nudges: &Nudges<'_>,
) -> Vec<Solution<'a>> {
    let mut plans = Vec::new();
    for dive in relaxation.dives(&mut mover.rng, |client, offer| nudges.of(client, offer)) {
        mover.solution.clone_from(fixed);
        for (client, offer) in dive {
            mover.solution.try_add(client, offer);
        }
        for client in 0..fixed.problem.clients() {
            mover.attempt(|mover| mover.respond(client));
        }
        plans.push(mover.solution.clone());
        if relaxation.gap(&mover.solution) < NO_GAP {
            break;
        }
    }
    plans.sort_by_key(|plan| Reverse(plan.worth()));
    plans
}
