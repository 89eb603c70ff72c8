//! Problems small enough to solve by trying everything.

use super::problem::{Cell, ClientBlock, Offer, Problem, QUARTER};
use super::solution::Solution;
use crate::rng::Rng;

const CLIENTS: usize = 3;
const EXERCISES: usize = 4;

/// Three clients and two blocks, with scarce equipment, families, elements and requests.
///
/// One in four is a circuit, where the first client does the blocks the other way round. One in three
/// has two exercises to a movement.
pub fn small_problem(seed: u64) -> Problem {
    let mut rng = Rng::new(seed);
    let mut details = |exercise| Offer {
        block: 0,
        facility: 0,
        kinds: [0, 0, 1, 2, 3][rng.below(5)],
        elements: rng.below(8) as u64,
        family: rng.below(EXERCISES) as u32,
        own_family: (EXERCISES + exercise) as u32,
        appeal: 0,
    };
    let exercises: Vec<Offer> = (0..EXERCISES).map(&mut details).collect();
    let movement_size = if seed % 3 == 2 { 2 } else { 1 };
    let offer = |at: usize| Offer {
        block: at / EXERCISES,
        facility: (at - at % movement_size) as u32,
        ..exercises[at % EXERCISES]
    };
    let offers = (0..2 * EXERCISES).map(offer).collect();
    let mut cell = || {
        let flags = [0, 1, 3, 3, 3, 3, 3, 7][rng.below(8)];
        Cell { quarters: 18 + 2 * rng.below(3) as i16, flags }
    };
    let cells =
        (0..CLIENTS).flat_map(|_| [[(); EXERCISES].map(|()| cell()); 2]).flatten().collect();
    let mut client_blocks =
        [ClientBlock { places: 1, time_slot: 0 }, ClientBlock { places: 2, time_slot: 1 }]
            .repeat(CLIENTS);
    if seed % 4 == 3 {
        (client_blocks[0].time_slot, client_blocks[1].time_slot) = (1, 0);
    }
    Problem {
        blocks: 2,
        offers,
        cells,
        client_blocks,
        wanted: (0..CLIENTS).map(|_| rng.below(8) as u64).collect(),
        coverage_bonus: std::array::from_fn(|element| (2 + 3 * element as i64) * QUARTER),
        shared_bonus: 4 * QUARTER,
        capacity: vec![1, 2],
        steps: Default::default(),
    }
}

pub fn brute_force(problem: &Problem) -> Solution<'_> {
    best_completion(Solution::new(problem), &problem.picks().collect::<Vec<_>>())
}

/// The best solution made by adding any of `picks` to `start`.
pub fn best_completion<'a>(mut start: Solution<'a>, picks: &[(usize, usize)]) -> Solution<'a> {
    fn explore<'a>(solution: &mut Solution<'a>, picks: &[(usize, usize)], best: &mut Solution<'a>) {
        if solution.worth() > best.worth() {
            best.clone_from(solution);
        }
        for (at, &(client, offer)) in picks.iter().enumerate() {
            if solution.try_add(client, offer) {
                explore(solution, &picks[at + 1..], best);
                solution.remove(client, offer);
                solution.commit();
            }
        }
    }
    let mut best = start.clone();
    explore(&mut start, picks, &mut best);
    best
}
