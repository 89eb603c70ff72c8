//! The search: price everything, then round the prices to plans again and again, and mend the best.

use super::dominance::contenders;
use super::formulation::Scale;
use super::moves::Mover;
use super::problem::{Cell, Problem, QUARTER, Worth};
use super::relaxation::{NO_GAP, Relaxation};
use super::rounding::{self, Nudges};
use super::shortlist::Shortlists;
use super::solution::Solution;
use crate::rng::Rng;

/// The first prices are wild, so the first sweeps follow them only this far.
pub const EARLY_PACE: f32 = 0.3;
/// Solving the relaxation: sweeps, their pace, then the loss in points past which a pick goes.
type Stages = [(usize, f32, f32); 3];
const USUAL: Stages = [(12, EARLY_PACE, 2.8), (18, 1.0, 1.4), (20, 1.0, 0.8)];
/// In a room too bare to fill every place, prices have to climb to that of a whole slot.
const PATIENT: Stages = [(12, EARLY_PACE, f32::MAX), (400, 1.0, 4.0), (200, 1.0, 2.0)];
/// The sign of that is a first gap of this many points, and a point for each client.
const UNSETTLED: f32 = 5.0;
/// With more picks than this, the relaxation starts from each client's shortlists.
const MOST_PICKS: usize = 100_000;
const SHORTLIST_DEPTH: usize = 8;
/// A wider gap than this is the relaxation's own looseness, and earns no more patience.
const WIDEST_GAP_QUARTERS: f32 = 6.0;
/// A better plan hides longer in a wide gap and a large relaxation. So the stakes are the gap in
/// quarter points, squared, times the size, and each this much earns a round without progress.
const STAKES_A_ROUND: usize = 800;
const SMALLEST_SIZE: usize = 200;
/// A round's best few plans are mended if they come this close, with this many moves a client.
const MENDED: usize = 2;
const PROMISING: Worth = 3 * QUARTER;
const MOVES: usize = 3;
const MOST_EVICTIONS: usize = 2;
/// Larger groups cost too much to break up, and are there for good reason.
const LARGEST_DISBANDED: usize = 4;

/// How long to search, counted in rounds.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    /// Multiplies the rounds that are allowed without progress.
    pub patience: usize,
    /// Rounds times the cube of the clients: in a large class a round costs more, and a quarter
    /// point matters less. There is always one round.
    pub most: usize,
}

/// The best solution found that has the fixed picks. It is no worse than `start`.
pub fn search<'a>(start: &Solution<'a>, budget: Budget, mut rng: Rng) -> Solution<'a> {
    let problem = start.problem;
    let mut relaxation = relax(problem, USUAL);
    let mut mover = Mover::guided_by(&relaxation, start.clone(), Rng::new(rng.next_u64()));
    let mut best = start.clone();
    round(&mut mover, &relaxation, &Nudges::none(problem), &mut best);
    if relaxation.gap(&best) >= UNSETTLED.max(problem.clients() as f32) {
        relaxation = relax(problem, PATIENT);
        mover = Mover::guided_by(&relaxation, start.clone(), mover.rng);
        round(&mut mover, &relaxation, &Nudges::none(problem), &mut best);
    }
    let mut idle = 0;
    for _ in 1..budget.most / problem.clients().pow(3) {
        let quarters = (relaxation.gap(&best) / NO_GAP).clamp(0.0, WIDEST_GAP_QUARTERS) as usize;
        let stakes = quarters * quarters * relaxation.size().max(SMALLEST_SIZE);
        if idle * STAKES_A_ROUND >= budget.patience * stakes {
            break;
        }
        let (before, nudges) = (best.worth(), Nudges::around(&best, &relaxation, &mut rng));
        round(&mut mover, &relaxation, &nudges, &mut best);
        idle = if best.worth() > before { 0 } else { idle + 1 };
    }
    mover.solution = best;
    fill_ranks(&mut mover, budget);
    mover.solution
}

/// Makes a batch of plans, mends the most promising, and keeps one that is as good as `best`.
fn round<'a>(
    mover: &mut Mover<'a>,
    relaxation: &Relaxation,
    nudges: &Nudges<'_>,
    best: &mut Solution<'a>,
) {
    let fixed = best.only(Cell::FIXED);
    for plan in rounding::plans(mover, relaxation, &fixed, nudges).into_iter().take(MENDED) {
        let is_promising = plan.worth() + PROMISING >= best.worth();
        let can_gain = relaxation.gap(&plan).min(relaxation.gap(best)) >= NO_GAP;
        mover.solution = plan;
        if is_promising && can_gain {
            wander(mover, MOVES * fixed.problem.clients());
        }
        if mover.solution.worth() >= best.worth() {
            best.clone_from(&mover.solution);
        }
    }
}

/// The relaxation, solved and cut down to the picks that a good plan might use.
fn relax(problem: &Problem, stages: Stages) -> Relaxation {
    let mut relaxation = if problem.picks().count() <= MOST_PICKS {
        let contends = contenders(problem);
        let picks = problem.picks().filter(|&(_, offer)| contends[offer]);
        Relaxation::new(problem, picks, Scale::BALANCED)
    } else {
        let picks = Shortlists::new(problem, problem.picks(), SHORTLIST_DEPTH).picks();
        Relaxation::new(problem, picks.into_iter(), Scale::BALANCED)
    };
    for (sweeps, pace, loss) in stages {
        relaxation.improve(sweeps, pace);
        relaxation.prune(loss);
    }
    relaxation
}

/// Tries random moves that involve several clients.
fn wander(mover: &mut Mover<'_>, moves: usize) {
    let clients = mover.solution.problem.clients();
    for _ in 0..moves {
        let client = mover.rng.below(clients);
        let own = mover.solution.picks(client);
        let offer = own.get(mover.rng.below(2 * own.len())).copied();
        match offer.filter(|&offer| mover.solution.sharers(offer) <= LARGEST_DISBANDED) {
            Some(offer) => mover.attempt(|mover| mover.disband(offer)),
            None => mover.attempt(|mover| mover.take_equipment(client, MOST_EVICTIONS)),
        }
    }
}

/// The relaxation prices slots and requests finitely, and so may have dropped a poor pick that
/// would fill one. If any is wanting, this searches among all picks for those clients.
fn fill_ranks(mover: &mut Mover<'_>, budget: Budget) {
    const TRIES: usize = 12;
    const EVICTIONS: usize = 4;
    let problem = mover.solution.problem;
    let clients = 0..problem.clients();
    let wanting: Vec<usize> = clients.filter(|&client| mover.solution.is_wanting(client)).collect();
    if wanting.is_empty() {
        return;
    }
    mover.shortlists = Shortlists::new(problem, problem.picks(), SHORTLIST_DEPTH);
    for _ in 0..TRIES * budget.patience {
        for &client in &wanting {
            mover.attempt(|mover| mover.take_equipment(client, EVICTIONS));
        }
    }
    wander(mover, MOVES * problem.clients());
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
