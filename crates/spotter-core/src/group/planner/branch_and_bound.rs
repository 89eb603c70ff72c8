//! Best-first branch and bound: a bound on every plan, tightened until it meets the best one.
//!
//! It starts from every allowed pick, so that none of the search's heuristic pruning can make the
//! bound false. Where a cap on work stops it, the bound is only looser.

use super::diving;
use super::formulation::RankWeights;
use super::local_search::LocalSearch;
use super::lp::FULL_PACE;
use super::perturbation::Perturbation;
use super::problem::{Cell, Problem};
use super::relaxation::{EARLY_PACE, OBJECTIVE_STEP, Relaxation};
use super::solution::Solution;
use super::steps::Cost;
use crate::rng::Rng;

/// The work allowed for a proof, in sweeps times variables.
const PROOF_WORK: usize = 60_000_000;
/// A problem with no more picks than `TINY_PICKS` gets `TINY_WORK` at any effort.
const TINY_PICKS: usize = 100;
const TINY_WORK: usize = 1_000_000;
/// The root is solved by some sweeps at the early pace, and then many at full pace.
const EARLY_ROOT_SWEEPS: usize = 30;
const ROOT_SWEEPS: usize = 300;
/// A child starts from its parent's prices, and so needs far fewer.
const NODE_SWEEPS: usize = 40;
/// What a node counts for, in sweeps: its two children, and as much again for its dives.
const NODE_WORK: usize = 4 * NODE_SWEEPS;
/// With more picks than this there is no bound: even the root would take too much time and memory.
const MOST_PICKS: usize = 1_000_000;

#[derive(Debug, Clone, Copy)]
pub struct Proof {
    /// How much more value a plan with as many slots and requests could have.
    pub quarters_left: i32,
    /// No plan has more slots, more requests or more value.
    pub is_complete: bool,
}

/// A part of the search tree that is still to be explored.
struct Node {
    /// How much better than the incumbent its plans could be: the least of its own gap and its
    /// ancestors'.
    gap: f32,
    relaxation: Relaxation,
}

/// Bounds `incumbent`, and improves it if the search for a bound turns up better.
pub fn prove(incumbent: &mut Solution<'_>, rng: Rng) -> Option<Proof> {
    let picks = incumbent.problem.picks().count();
    if picks > MOST_PICKS || !incumbent.problem.steps.allow(Cost::VARIABLE, 2 * picks) {
        return None;
    }
    let gap = branch_and_bound(incumbent, PROOF_WORK, rng);
    let quarters_left = (gap / OBJECTIVE_STEP).max(0.0) as i32;
    // That bound weighs slots and requests against value, so each needs a bound of its own.
    let problem = incumbent.problem;
    let nobody_lacks = (0..problem.clients()).all(|client| !incumbent.may_gain_rank(client));
    let cannot_gain_one = |weights| {
        problem.steps.allow(Cost::VARIABLE, picks)
            && solve_root(problem, weights).gap(incumbent) < 1.0
    };
    let is_complete = quarters_left == 0
        && (nobody_lacks
            || [RankWeights::SLOTS, RankWeights::REQUESTS].into_iter().all(cannot_gain_one));
    Some(Proof { quarters_left, is_complete })
}

/// With very few picks the relaxation guides a search poorly, and branching costs little.
pub fn improve_if_tiny(incumbent: &mut Solution<'_>, rng: Rng) {
    if incumbent.problem.picks().nth(TINY_PICKS).is_none() {
        branch_and_bound(incumbent, TINY_WORK, rng);
    }
}

fn solve_root(problem: &Problem, weights: RankWeights) -> Relaxation {
    let mut relaxation = Relaxation::of_all(problem, weights);
    relaxation.improve(EARLY_ROOT_SWEEPS, EARLY_PACE);
    relaxation.improve(ROOT_SWEEPS, FULL_PACE);
    relaxation
}

/// Gives the gap that is left, in points.
///
/// It takes the node with the widest gap, prunes it by reduced cost, and dives. If that finds a
/// better plan the node goes back, to be pruned harder. If not, it is branched on.
fn branch_and_bound(incumbent: &mut Solution<'_>, most_work: usize, rng: Rng) -> f32 {
    let root = solve_root(incumbent.problem, RankWeights::BALANCED);
    let fixed = incumbent.only(Cell::FIXED);
    let mut local = LocalSearch::new(&root, incumbent.clone(), rng);
    let mut work = 0;
    let mut nodes = vec![Node { gap: root.gap(incumbent), relaxation: root }];
    loop {
        let widest = (0..nodes.len()).max_by(|&a, &b| nodes[a].gap.total_cmp(&nodes[b].gap));
        let Some(Node { gap, mut relaxation }) = widest.map(|at| nodes.swap_remove(at)) else {
            return 0.0;
        };
        if gap < OBJECTIVE_STEP || work > most_work || !incumbent.problem.steps.remain() {
            return gap;
        }
        relaxation.prune((relaxation.gap(incumbent) - OBJECTIVE_STEP).max(0.0));
        work += NODE_WORK * (relaxation.size() + incumbent.problem.client_blocks.len());
        let found =
            diving::best_plan(&mut local, &relaxation, &fixed, &Perturbation::none(incumbent));
        if found.worth() > incumbent.worth() {
            let gain = relaxation.gap(incumbent) - relaxation.gap(&found);
            *incumbent = found;
            nodes.iter_mut().for_each(|node| node.gap -= gain);
            nodes.push(Node { gap: gap - gain, relaxation });
            continue;
        }
        for mut child in relaxation.branch() {
            child.improve(NODE_SWEEPS, FULL_PACE);
            let node = Node { gap: child.gap(incumbent).min(gap), relaxation: child };
            if node.gap >= OBJECTIVE_STEP {
                nodes.push(node);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::problem::QUARTER;
    use super::super::testing::{brute_force, small_problem};
    use super::*;

    #[test]
    fn no_bound_is_under_the_optimum_and_a_proof_is_of_the_optimum() {
        let mut proved = 0;
        for problem in (0..25).map(small_problem) {
            let optimum = brute_force(&problem).worth();
            let mut best = Solution::new(&problem);
            (0..problem.clients()).for_each(|client| best.fill_greedily(client));
            let proof = prove(&mut best, Rng::new(0)).unwrap();
            let shortfall = optimum - best.worth();
            let is_same_rank = shortfall < super::super::problem::KEPT;
            assert!(!is_same_rank || shortfall <= i64::from(proof.quarters_left) * QUARTER);
            assert!(!proof.is_complete || shortfall == 0);
            proved += usize::from(proof.is_complete);
        }
        assert!(proved >= 15, "only {proved} were proved");
    }
}
