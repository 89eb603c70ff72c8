//! Greedy construction, for a search that has too few [steps](super::steps) to finish.
//!
//! It reads each cell about once, so a plan of any size is made whole.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::problem::Cell;
use super::solution::Solution;
use super::steps::Cost;

/// Fills the free places: requests first, then the blocks with the fewest offers. While steps
/// remain and the plan gains, each client then chooses again, now that they can see whom to join.
pub fn complete(solution: &mut Solution<'_>) {
    let (problem, clients) = (solution.problem, solution.problem.clients());
    let mut blocks: Vec<usize> = (0..problem.blocks).collect();
    blocks.sort_by_key(|&block| problem.offers_in(block).len());
    (0..clients).for_each(|client| add_named(solution, client));
    for (turn, &block) in blocks.iter().enumerate() {
        // Whoever chooses first gets the scarce equipment, so that goes round.
        let first = turn * clients / blocks.len();
        (first..clients).chain(0..first).for_each(|client| fill(solution, client, block));
    }
    loop {
        let at_first = solution.worth();
        for client in (0..clients).take_while(|_| problem.steps.remain()) {
            let before = solution.worth();
            solution.commit();
            solution.clear(client);
            add_named(solution, client);
            blocks.iter().for_each(|&block| fill(solution, client, block));
            if solution.worth() <= before {
                solution.undo();
            }
        }
        if solution.worth() == at_first {
            return;
        }
    }
}

/// What the client asked for or had before, each where it is worth the most.
fn add_named(solution: &mut Solution<'_>, client: usize) {
    let cells = solution.problem.cells_of(client);
    solution.problem.steps.spend(Cost::GLANCE, cells.len());
    let named = (0..cells.len()).filter(|&offer| cells[offer].is(Cell::REQUESTED | Cell::KEPT));
    let mut named: Vec<usize> = named.collect();
    named.sort_by_key(|&offer| Reverse(cells[offer].worth()));
    for offer in named {
        solution.try_add(client, offer);
    }
}

fn fill(solution: &mut Solution<'_>, client: usize, block: usize) {
    let problem = solution.problem;
    if solution.free_places(client, block) == 0 || problem.steps.are_stopped() {
        return;
    }
    let wanted = problem.wanted[client] & !solution.covered(client);
    let ranked = |offer: usize| {
        let (cell, details) = (problem.cell(client, offer), &problem.offers[offer]);
        let joins = cell.is(Cell::SHARES) && solution.sharers(offer) > 0;
        let bonus =
            problem.bonus(details.elements & wanted) + if joins { problem.shared_bonus } else { 0 };
        (cell.worth() + bonus, details.appeal, Reverse(offer))
    };
    let legal = problem.offers_in(block).filter(|&offer| solution.may_add(client, offer));
    let mut best: BinaryHeap<_> = legal.map(ranked).collect();
    problem.steps.spend(Cost::GLANCE, problem.offers_in(block).len());
    problem.steps.spend(Cost::RANKING, best.len());
    while solution.free_places(client, block) > 0
        && let Some((.., Reverse(offer))) = best.pop()
    {
        solution.try_add(client, offer);
    }
}
