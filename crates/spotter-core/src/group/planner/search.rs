//! The search: price everything, then round the prices to plans again and again, and mend each.

use super::formulation::Scale;
use super::moves::Mover;
use super::problem::{Cell, Problem, QUARTER, Worth};
use super::relaxation::Relaxation;
use super::shortlist::Shortlists;
use super::solution::Solution;
use crate::rng::Rng;

/// Plans differ by whole quarters of a point, so a smaller gap is none.
pub const NO_GAP: f32 = 0.25;
/// The first prices are wild, so the first sweeps follow them only this far.
pub const EARLY_PACE: f32 = 0.3;
/// Solving the relaxation: sweeps, their pace, then the loss in points past which a pick goes.
const STAGES: [(usize, f32, f32); 3] = [(20, EARLY_PACE, 2.0), (30, 1.0, 1.2), (20, 1.0, 0.8)];
/// With more picks than this, the relaxation starts from each client's shortlists.
const MOST_PICKS: usize = 100_000;
const SHORTLIST_DEPTH: usize = 8;
/// A wider gap than this is the relaxation's own looseness, and earns no more patience.
const WIDEST_GAP_QUARTERS: f32 = 6.0;
/// A rounding this close to the best is worth mending further, with this many moves a client.
const PROMISING: Worth = 4 * QUARTER;
const MOVES: usize = 6;
/// Larger groups cost too much to break up, and are there for good reason.
const LARGEST_DISBANDED: usize = 6;

/// How long to search, counted in rounds.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    /// Rounds without progress to allow for each quarter point that might still be gained.
    pub patience: usize,
    /// Rounds times clients. There is always one round.
    pub most: usize,
}

/// The best solution found that has the fixed picks. It is no worse than `start`.
pub fn search<'a>(start: &Solution<'a>, budget: Budget, mut rng: Rng) -> Solution<'a> {
    let problem = start.problem;
    let relaxation = relax(problem);
    let mut mover = Mover::guided_by(&relaxation, start.clone(), Rng::new(rng.next_u64()));
    let fixed = start.only(Cell::FIXED);
    let mut best = start.clone();
    let mut idle = 0;
    for turn in 0..(budget.most / problem.clients()).max(1) {
        // Every other round keeps the best plan in some blocks, and plans only the rest afresh.
        let is_held: Vec<bool> =
            (0..problem.blocks).map(|_| turn % 2 == 1 && rng.below(2) == 0).collect();
        let unwanted = |client, offer: usize| {
            is_held[problem.offers[offer].block] && !best.picks(client).contains(&offer)
        };
        round(&mut mover, &relaxation, &fixed, unwanted);
        if mover.solution.worth() + PROMISING >= best.worth()
            && relaxation.gap(&mover.solution) >= NO_GAP
        {
            wander(&mut mover);
        }
        idle = if mover.solution.worth() > best.worth() { 0 } else { idle + 1 };
        if mover.solution.worth() >= best.worth() {
            best.clone_from(&mover.solution);
        }
        let quarters = (relaxation.gap(&best) / NO_GAP).clamp(0.0, WIDEST_GAP_QUARTERS) as usize;
        if idle >= budget.patience * quarters {
            break;
        }
    }
    mover.solution = best;
    fill_ranks(&mut mover, budget);
    mover.solution
}

/// Gives `mover` a new solution: `fixed`, a dive of the relaxation, then each client's response.
pub fn round<'a>(
    mover: &mut Mover<'a>,
    relaxation: &Relaxation,
    fixed: &Solution<'a>,
    unwanted: impl Fn(usize, usize) -> bool,
) {
    mover.solution.clone_from(fixed);
    for (client, offer) in relaxation.dive(&mut mover.rng, unwanted) {
        mover.solution.try_add(client, offer);
    }
    descend(mover);
}

/// The relaxation, solved and cut down to the picks that a good plan might use.
fn relax(problem: &Problem) -> Relaxation {
    let mut relaxation = if problem.picks().count() <= MOST_PICKS {
        Relaxation::of_all(problem, Scale::BALANCED)
    } else {
        let picks = Shortlists::new(problem, problem.picks(), SHORTLIST_DEPTH).picks();
        Relaxation::new(problem, picks, Scale::BALANCED)
    };
    for (sweeps, pace, loss) in STAGES {
        relaxation.improve(sweeps, pace);
        relaxation.prune(loss);
    }
    relaxation
}

/// Lets each client in turn choose again.
fn descend(mover: &mut Mover<'_>) {
    for client in 0..mover.solution.problem.clients() {
        mover.attempt(|mover| mover.respond(client));
    }
}

/// Tries random moves that involve several clients.
fn wander(mover: &mut Mover<'_>) {
    let clients = mover.solution.problem.clients();
    for _ in 0..MOVES * clients {
        let client = mover.rng.below(clients);
        let own = mover.solution.picks(client);
        let offer = own.get(mover.rng.below(2 * own.len())).copied();
        match offer.filter(|&offer| mover.solution.sharers(offer) <= LARGEST_DISBANDED) {
            Some(offer) => mover.attempt(|mover| mover.disband(offer)),
            None => mover.attempt(|mover| mover.take_equipment(client)),
        }
    }
}

/// The relaxation prices slots and requests finitely, and so may have dropped a poor pick that
/// would fill one. If any is wanting, this searches among all picks for those clients.
fn fill_ranks(mover: &mut Mover<'_>, budget: Budget) {
    const TRIES: usize = 2;
    let problem = mover.solution.problem;
    let wanting: Vec<usize> =
        (0..problem.clients()).filter(|&client| mover.solution.is_wanting(client)).collect();
    if wanting.is_empty() {
        return;
    }
    mover.shortlists = Shortlists::new(problem, problem.picks(), SHORTLIST_DEPTH);
    for _ in 0..TRIES * budget.patience {
        for &client in &wanting {
            mover.attempt(|mover| mover.take_equipment(client));
        }
    }
    wander(mover);
    wanting.into_iter().for_each(|client| mover.solution.top_up(client));
}

#[cfg(test)]
mod tests {
    use super::super::Effort;
    use super::super::testing::{brute_force, small_problem};
    use super::*;

    #[test]
    fn small_problems_are_solved_as_brute_force_solves_them() {
        for seed in 0..100 {
            let problem = small_problem(seed);
            let found = search(&Solution::new(&problem), Effort::Default.budget(), Rng::new(0));
            assert_eq!(found.worth(), brute_force(&problem).worth(), "problem {seed}");
        }
    }
}
