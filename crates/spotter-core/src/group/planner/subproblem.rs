//! The single-client subproblem: the best picks for one client, given what each candidate gains and
//! what equipment costs. It is solved by depth-first branch and bound, a block at a time.
//!
//! Coverage makes it more than a sort, since an element earns its bonus only once. The bound is a
//! Lagrangian relaxation of that rule. It splits each bonus in two: a *multiplier*, which every
//! candidate that covers the element is credited with, and a *remainder*, which is counted once if
//! any candidate could still cover it. Ignoring families too, the best that a block can add is then
//! the sum of its top few candidates.

use super::problem::{Elements, Kinds, MOST_KINDS, Problem, Worth, bits};

/// A gain to beat that even picking nothing beats.
pub const ANY_GAIN: Worth = -1;

/// A set of depths in the search tree, a bit each.
type Depths = u64;
/// Deeper picks share the last bit, which can only make the search skip less.
const DEEPEST: usize = Depths::BITS as usize - 1;
/// How many candidates [`Explored`] remembers. Forgetting the rest only makes the search skip less.
const MOST_EXPLORED: usize = 8;
/// What trying a candidate counts for, besides the picks that it is compared with.
const GLANCES_A_CANDIDATE: usize = 6;

/// Whether the solver found picks that gain more than it was asked to beat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Found {
    Better,
    NothingBetter,
}

/// An offer that the client could pick.
#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub offer: u32,
    pub family: u32,
    pub facility: u32,
    /// Only those that the client still wants.
    pub elements: Elements,
    /// Only those that have a price.
    pub kinds: Kinds,
    /// Before coverage and the price of equipment.
    pub gain: Worth,
    /// What the bound counts it for: its gain, plus its elements' multipliers, less one place's
    /// share of its equipment's price.
    relaxed_gain: Worth,
}

impl Candidate {
    /// It covers the `wanted` elements that the offer has, and pays for no equipment.
    pub fn new(
        problem: &Problem,
        client: usize,
        offer: usize,
        wanted: Elements,
        bonus: Worth,
    ) -> Self {
        let (details, gain) = (&problem.offers[offer], problem.cell(client, offer).worth() + bonus);
        Self {
            offer: offer as u32,
            family: problem.family(client, offer),
            facility: details.facility,
            elements: details.elements & wanted,
            kinds: 0,
            gain,
            relaxed_gain: gain,
        }
    }

    #[must_use]
    pub fn paying_for(self, kinds: Kinds) -> Self {
        Self { kinds, ..self }
    }
}

/// A block in which the client has free places.
#[derive(Debug, Clone)]
pub struct BlockToFill {
    pub places: usize,
    pub candidates: Vec<Candidate>,
    /// For holding a kind, however many picks use it.
    pub prices: [Worth; MOST_KINDS],
    /// No less than the relaxed gain that a candidate must beat to take a place.
    cutoff: Worth,
    /// The most relaxed gain that the later blocks can add.
    later_bound: Worth,
    /// The elements that this block and later ones can cover.
    coverable: Elements,
}

impl BlockToFill {
    /// The best relaxed gain, and the cutoff: the same for one place, or else the second best.
    fn best_and_cutoff(&self) -> (Worth, Worth) {
        let (first, second) =
            self.candidates.iter().fold((0, 0), |(first, second): (Worth, Worth), each| {
                (first.max(each.relaxed_gain), second.max(first.min(each.relaxed_gain)))
            });
        (first, if self.places == 1 { first } else { second })
    }
}

/// Kept between calls, so that solving allocates nothing.
#[derive(Debug, Clone)]
pub struct Solver {
    /// Only the first `in_use` belong to the present subproblem.
    blocks: Vec<BlockToFill>,
    in_use: usize,
    /// By element: its bonus, and the two parts that the bound splits it into.
    bonus: [Worth; Elements::BITS as usize],
    multiplier: [Worth; Elements::BITS as usize],
    remainder: [Worth; Elements::BITS as usize],
    /// The offer, family and facility of each pick on the way to the present node.
    path: Vec<[u32; 3]>,
    best: Vec<usize>,
    best_gain: Worth,
    nodes_left: usize,
    glances: usize,
}

impl Default for Solver {
    fn default() -> Self {
        let [bonus, multiplier, remainder] = [[0; _]; 3];
        let (blocks, in_use, path, best, best_gain, nodes_left, glances) = Default::default();
        Self {
            blocks,
            in_use,
            bonus,
            multiplier,
            remainder,
            path,
            best,
            best_gain,
            nodes_left,
            glances,
        }
    }
}

/// A node of the search tree: where a partial choice stands.
#[derive(Clone, Copy)]
struct Node {
    block: usize,
    /// The block's first candidate not yet passed over.
    next: usize,
    /// Still free in the block.
    places: usize,
    /// Already paid for in the block.
    held: Kinds,
    covered: Elements,
    gain: Worth,
}

impl Solver {
    /// Starts a new subproblem, with no blocks.
    pub fn reset(&mut self) {
        (self.in_use, self.glances) = (0, 0);
    }

    /// How many candidates and picks the search of this subproblem has looked at.
    pub fn glances(&self) -> usize {
        self.glances
    }

    /// A new block with no candidates. Its prices are stale until they are set.
    pub fn add_block(&mut self, places: usize) -> &mut BlockToFill {
        if self.in_use == self.blocks.len() {
            let prices = [0; MOST_KINDS];
            self.blocks.push(BlockToFill {
                places,
                candidates: Vec::new(),
                prices,
                cutoff: 0,
                later_bound: 0,
                coverable: 0,
            });
        }
        self.in_use += 1;
        let block = &mut self.blocks[self.in_use - 1];
        block.places = places;
        block.candidates.clear();
        block
    }

    /// The offers of the best choice found.
    pub fn best(&self) -> &[usize] {
        &self.best
    }

    /// Finds the best choice that gains more than `to_beat` or, if `nodes` run out, a good one.
    pub fn solve(&mut self, problem: &Problem, to_beat: Worth, nodes: usize) -> Found {
        self.best.clear();
        if self.in_use == 0 {
            return Found::NothingBetter;
        }
        let root_gap = self.split_bonuses(problem) + self.credit_multipliers() - to_beat;
        if root_gap <= 0 {
            return Found::NothingBetter;
        }
        self.prune_and_sort(root_gap);
        (self.best_gain, self.nodes_left) = (to_beat, nodes);
        let places = self.blocks[0].places;
        self.branch(Node { block: 0, next: 0, places, held: 0, covered: 0, gain: 0 });
        if self.best_gain > to_beat { Found::Better } else { Found::NothingBetter }
    }

    /// Charges the candidates for equipment, then sets each element's multiplier to the least that
    /// a pick must give up to cover it. Gives the sum of the remainders.
    fn split_bonuses(&mut self, problem: &Problem) -> Worth {
        (self.bonus, self.multiplier) = (problem.coverage_bonus, problem.coverage_bonus);
        let mut coverable = 0;
        for block in &mut self.blocks[..self.in_use] {
            for candidate in block.candidates.iter_mut().filter(|each| each.kinds != 0) {
                let price: Worth = bits(candidate.kinds).map(|kind| block.prices[kind]).sum();
                candidate.relaxed_gain -= price / block.places as Worth;
            }
            let (_, cutoff) = block.best_and_cutoff();
            for candidate in &block.candidates {
                coverable |= candidate.elements;
                for element in bits(candidate.elements) {
                    self.multiplier[element] =
                        self.multiplier[element].min(cutoff - candidate.relaxed_gain).max(0);
                }
            }
        }
        for element in bits(coverable) {
            self.remainder[element] = self.bonus[element].max(0) - self.multiplier[element];
        }
        sum(&self.remainder, coverable)
    }

    /// Credits each candidate for its elements. Gives the most relaxed gain that a choice can have.
    fn credit_multipliers(&mut self) -> Worth {
        let mut most = 0;
        for block in &mut self.blocks[..self.in_use] {
            for candidate in &mut block.candidates {
                candidate.relaxed_gain += sum(&self.multiplier, candidate.elements);
            }
            let first;
            (first, block.cutoff) = block.best_and_cutoff();
            most += first + block.cutoff * (block.places as Worth - 1);
        }
        most
    }

    /// Reduced-cost fixing: a candidate that misses its block's cutoff by the whole `root_gap` is
    /// in no choice that is good enough. The rest are sorted, best first.
    fn prune_and_sort(&mut self, root_gap: Worth) {
        let (mut later_bound, mut coverable) = (0, 0);
        for block in self.blocks[..self.in_use].iter_mut().rev() {
            block.candidates.retain(|candidate| block.cutoff - candidate.relaxed_gain < root_gap);
            block.candidates.sort_by_key(|candidate| -candidate.relaxed_gain);
            block.candidates.iter().for_each(|candidate| coverable |= candidate.elements);
            (block.later_bound, block.coverable) = (later_bound, coverable);
            later_bound += top(&block.candidates, block.places);
        }
    }

    /// Tries each candidate for the next place, and then leaving the rest of the block empty.
    ///
    /// Gives the conflict set: the depths of the picks whose family or facility ruled out a candidate below.
    fn branch(&mut self, node: Node) -> Depths {
        if node.places == 0 {
            return self.next_block(node);
        }
        let this_depth = 1 << self.path.len().min(DEEPEST);
        let mut conflicts = 0;
        let mut explored = Explored::default();
        let block = &self.blocks[node.block];
        // The bound, less what this block's free places add.
        let rest =
            node.gain + block.later_bound + sum(&self.remainder, block.coverable & !node.covered);
        for at in node.next..block.candidates.len() {
            let block = &self.blocks[node.block];
            let candidate = block.candidates[at];
            self.glances += GLANCES_A_CANDIDATE + node.places;
            let bound = rest + top(&block.candidates[at..], node.places);
            // Out of nodes, it still goes on until it has something that beats `ANY_GAIN`.
            if bound <= self.best_gain || self.nodes_left == 0 && self.best_gain > ANY_GAIN {
                return conflicts;
            }
            let new_kinds = candidate.kinds & !node.held;
            let new_elements = candidate.elements & !node.covered;
            let gain = candidate.gain + sum(&self.bonus, new_elements)
                - bits(new_kinds).map(|kind| block.prices[kind]).sum::<Worth>();
            // For a block's last place, the true gain can replace what the bound assumed of it.
            let assumed = candidate.relaxed_gain + sum(&self.remainder, new_elements);
            // Equipment paid for now is free to later picks here, so gain alone can't judge it.
            let may_reuse_equipment = node.places > 1 && new_kinds != 0;
            if (node.places == 1 && bound - assumed + gain <= self.best_gain)
                || (!may_reuse_equipment && explored.dominates(new_elements, gain))
            {
                continue;
            }
            self.glances += self.path.len() / 2;
            let clashes = |&[_, family, facility]: &[u32; 3]| {
                family == candidate.family || facility == candidate.facility
            };
            if let Some(depth) = self.path.iter().position(clashes) {
                conflicts |= 1 << depth.min(DEEPEST);
                continue;
            }
            self.nodes_left = self.nodes_left.saturating_sub(1);
            self.path.push([candidate.offer, candidate.family, candidate.facility]);
            let below = self.branch(Node {
                next: at + 1,
                places: node.places - 1,
                held: node.held | new_kinds,
                covered: node.covered | new_elements,
                gain: node.gain + gain,
                ..node
            });
            self.path.pop();
            conflicts |= below;
            if below & this_depth == 0 {
                explored.add(new_elements, gain);
            }
        }
        if rest > self.best_gain { conflicts | self.next_block(node) } else { conflicts }
    }

    /// Goes on to the next block or, after the last, keeps the path if it is the best so far.
    fn next_block(&mut self, node: Node) -> Depths {
        let block = node.block + 1;
        if block < self.in_use {
            let places = self.blocks[block].places;
            return self.branch(Node { block, next: 0, places, held: 0, ..node });
        }
        if node.gain > self.best_gain {
            self.best_gain = node.gain;
            self.best.clear();
            self.best.extend(self.path.iter().map(|&[offer, ..]| offer as usize));
        }
        0
    }
}

/// Dominance among the children of one node: the new elements and the gain of each candidate whose
/// family ruled out nothing below it. Another with the same elements and no more gain can't do
/// better.
#[derive(Default)]
struct Explored {
    entries: [(Elements, Worth); MOST_EXPLORED],
    len: usize,
}

impl Explored {
    fn add(&mut self, elements: Elements, gain: Worth) {
        if let Some(entry) = self.entries.get_mut(self.len) {
            *entry = (elements, gain);
            self.len += 1;
        }
    }

    fn dominates(&self, elements: Elements, gain: Worth) -> bool {
        self.entries[..self.len].iter().any(|&(known, best)| known == elements && best >= gain)
    }
}

fn sum(by_element: &[Worth], elements: Elements) -> Worth {
    bits(elements).map(|element| by_element[element]).sum()
}

/// The relaxed gain of the first `places` of a sorted list.
fn top(sorted: &[Candidate], places: usize) -> Worth {
    sorted.iter().take(places).map(|candidate| candidate.relaxed_gain).sum()
}

#[cfg(test)]
mod tests {
    use super::super::solution::Solution;
    use super::super::testing::{best_completion, small_problem};
    use super::*;

    #[test]
    fn one_client_is_solved_as_brute_force_solves_them() {
        let mut solver = Solver::default();
        for problem in (0..500).map(small_problem) {
            let own: Vec<_> = problem.picks().filter(|&(client, _)| client == 0).collect();
            solver.reset();
            for block in 0..problem.blocks {
                let to_fill = solver.add_block(problem.client_block(0, block).places);
                for &(_, offer) in own.iter().filter(|pick| problem.offers[pick.1].block == block) {
                    to_fill.candidates.push(Candidate::new(
                        &problem,
                        0,
                        offer,
                        problem.wanted[0],
                        0,
                    ));
                }
            }
            let optimum = best_completion(Solution::new(&problem), &own).worth();
            assert_eq!(solver.clone().solve(&problem, optimum, usize::MAX), Found::NothingBetter);
            assert_eq!(solver.clone().solve(&problem, optimum - 1, usize::MAX), Found::Better);
            solver.solve(&problem, ANY_GAIN, usize::MAX);
            let mut solution = Solution::new(&problem);
            assert!(solver.best().iter().all(|&offer| solution.try_add(0, offer)));
            assert_eq!(solution.worth(), optimum);
        }
    }
}
