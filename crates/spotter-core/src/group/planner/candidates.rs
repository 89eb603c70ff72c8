//! Candidate lists: a client's offers in a block, best first, so that a move reads only a few.
//!
//! There is a list for each set of elements, and for each movement, since what those are worth
//! depends on the other picks.

use std::cmp::Reverse;

use super::problem::Problem;
use super::steps::Cost;

/// A list stops after this many families that need nothing scarce, beyond the block's places.
/// Only the client's own picks can rule those out, so what follows them is hardly ever chosen.
const SPARE_FAMILIES: usize = 4;
/// A sort key has the worth above this many bits, and the offer's appeal in them.
const APPEAL_BITS: u32 = u16::BITS;

#[derive(Debug, Clone)]
pub struct CandidateLists {
    blocks: usize,
    /// By client, then block: its lists end to end, as the list's number and the offer.
    client_blocks: Vec<Vec<(u32, u32)>>,
}

impl CandidateLists {
    /// Lists `picks`, which are clients and offers in order. At most `depth` in a list need scarce
    /// equipment.
    pub fn new(
        problem: &Problem,
        picks: impl Iterator<Item = (usize, usize)>,
        depth: usize,
    ) -> Self {
        let mut lists = Self {
            blocks: problem.blocks,
            client_blocks: vec![Vec::new(); problem.client_blocks.len()],
        };
        let (mut ranked, has_movements) = (Vec::new(), problem.has_movements());
        let mut picks = picks.peekable();
        while let Some((client, offer)) = picks.next() {
            let (block, elements) = (problem.offers[offer].block, problem.offers[offer].elements);
            // Among equals, what suits the whole class comes first, which invites sharing.
            let merit = (problem.cell(client, offer).worth() << APPEAL_BITS)
                + i64::from(problem.offers[offer].appeal);
            let movement = if has_movements { problem.facility(offer) } else { 0 };
            ranked.push((
                (elements & problem.wanted[client], movement),
                Reverse(merit),
                offer as u32,
            ));
            if picks
                .peek()
                .is_none_or(|&(who, next)| (who, problem.offers[next].block) != (client, block))
            {
                problem.steps.spend(Cost::RANKING, ranked.len());
                ranked.sort_unstable();
                let list = &mut lists.client_blocks[client * problem.blocks + block];
                for (number, run) in (0..).zip(ranked.chunk_by(|a, b| a.0 == b.0)) {
                    let offers = run.iter().map(|&(.., offer)| offer);
                    let places = problem.client_block(client, block).places;
                    list.extend(
                        trimmed(problem, client, offers, places, depth)
                            .map(|offer| (number, offer)),
                    );
                }
                ranked.clear();
            }
        }
        lists
    }

    /// A client's lists of offers in a block.
    pub fn lists(
        &self,
        client: usize,
        block: usize,
    ) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let lists = self.client_blocks[client * self.blocks + block].chunk_by(|a, b| a.0 == b.0);
        lists.map(|list| list.iter().map(|&(_, offer)| offer as usize))
    }

    /// How many offers a client's lists in a block have.
    pub fn size(&self, client: usize, block: usize) -> usize {
        self.client_blocks[client * self.blocks + block].len()
    }

    /// Every client and offer listed, in order.
    pub fn picks(&self) -> Vec<(usize, usize)> {
        let listed = self.client_blocks.iter().enumerate().flat_map(|(at, list)| {
            list.iter().map(move |&(_, offer)| (at / self.blocks, offer as usize))
        });
        let mut picks: Vec<_> = listed.collect();
        picks.sort_unstable();
        picks
    }
}

/// The start of a ranked list. Once a family has an offer that needs nothing scarce, its worse
/// offers are left out, since that one can always stand in for them.
fn trimmed(
    problem: &Problem,
    client: usize,
    ranked: impl Iterator<Item = u32>,
    places: usize,
    depth: usize,
) -> impl Iterator<Item = u32> {
    let (mut free_families, mut with_equipment) = (Vec::new(), 0);
    ranked
        .map_while(move |offer| {
            let details = &problem.offers[offer as usize];
            let is_wanted = free_families.len() < places + SPARE_FAMILIES;
            let family = problem.family(client, offer as usize);
            let is_new = !free_families.contains(&family);
            if details.kinds != 0 {
                with_equipment += 1;
            } else if is_new {
                free_families.push(family);
            }
            is_wanted.then_some(
                (is_new && (details.kinds == 0 || with_equipment <= depth)).then_some(offer),
            )
        })
        .flatten()
}
