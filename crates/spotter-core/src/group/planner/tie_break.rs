//! Tie-breaking: one pass of local search on a secondary objective, which never lowers the first.

use super::problem::{Cell, Worth};
use super::solution::Solution;
use super::steps::Cost;

/// Preferences too slight for the objective. Higher is better.
pub trait Taste {
    /// For one pick.
    fn liking(&self, client: usize, offer: usize) -> i32;
    /// For one client having both offers.
    fn together(&self, one: usize, other: usize) -> i32;
}

/// An offer to move to, with the solution's worth there and the offer's merit by taste.
struct Choice {
    worth: Worth,
    merit: i32,
    offer: usize,
}

/// Moves whole groups, then single clients, to offers more to `taste` that are worth as much.
pub fn break_ties(solution: &mut Solution<'_>, taste: &impl Taste) {
    let problem = solution.problem;
    let mut picks: Vec<(usize, usize)> =
        solution.each_pick().map(|(client, offer)| (offer, client)).collect();
    picks.sort_unstable();
    for group in picks.chunk_by(|a, b| a.0 == b.0) {
        let (offer, clients): (usize, Vec<usize>) =
            (group[0].0, group.iter().map(|&(_, client)| client).collect());
        relocate(solution, taste, &clients, offer, problem.offers_in(problem.offers[offer].block));
    }
    for (client, offer) in solution.each_pick().collect::<Vec<_>>() {
        let shared = solution.taken(problem.offers[offer].block).to_vec();
        relocate(solution, taste, &[client], offer, shared.into_iter());
    }
}

/// Moves `clients` from one offer to the best of `others`, by worth and then by taste.
fn relocate(
    solution: &mut Solution<'_>,
    taste: &impl Taste,
    clients: &[usize],
    from: usize,
    others: impl ExactSizeIterator<Item = usize>,
) {
    let problem = solution.problem;
    if clients.iter().any(|&client| problem.cell(client, from).is(Cell::FIXED))
        || !problem.steps.take(Cost::CANDIDATE, others.len())
    {
        return;
    }
    let worth = solution.worth();
    let their_picks: usize = clients.iter().map(|&client| solution.picks(client).len()).sum();
    problem.steps.spend(Cost::CANDIDATE, their_picks);
    clients.iter().for_each(|&client| solution.remove(client, from));
    solution.commit();
    let merit = |solution: &Solution<'_>, offer: usize| -> i32 {
        let beside = |client| {
            solution.picks(client).iter().map(|&other| taste.together(offer, other)).sum::<i32>()
        };
        clients.iter().map(|&client| taste.liking(client, offer) + beside(client)).sum()
    };
    let mut best = Choice { worth, merit: merit(solution, from), offer: from };
    for offer in others.filter(|&offer| offer != from) {
        if gain_bound(solution, clients, offer)
            .is_none_or(|gain| solution.worth() + gain < best.worth)
        {
            continue;
        }
        if !problem.steps.take(Cost::CANDIDATE, their_picks) {
            break;
        }
        let merit = merit(solution, offer);
        if clients.iter().all(|&client| solution.try_add(client, offer))
            && (solution.worth(), merit) > (best.worth, best.merit)
        {
            best = Choice { worth: solution.worth(), merit, offer };
        }
        solution.undo();
    }
    clients.iter().for_each(|&client| solution.add_unchecked(client, best.offer));
}

/// A quick upper bound on what adding `offer` for `clients` would gain. None if one can't have it.
fn gain_bound(solution: &Solution<'_>, clients: &[usize], offer: usize) -> Option<Worth> {
    let problem = solution.problem;
    let sharers = clients.len() - usize::from(solution.sharers(offer) == 0);
    clients.iter().try_fold(problem.shared_bonus.max(0) * sharers as Worth, |gain, &client| {
        let cell = problem.cell(client, offer);
        let new_elements =
            problem.offers[offer].elements & problem.wanted[client] & !solution.covered(client);
        cell.is(Cell::ALLOWED).then(|| gain + cell.worth() + problem.bonus(new_elements))
    })
}

#[cfg(test)]
mod tests {
    use super::super::testing::{brute_force, small_problem};
    use super::*;

    struct LaterIsBetter;

    impl Taste for LaterIsBetter {
        fn liking(&self, _: usize, offer: usize) -> i32 {
            offer as i32
        }

        fn together(&self, _: usize, _: usize) -> i32 {
            0
        }
    }

    #[test]
    fn taste_changes_picks_and_never_the_worth() {
        let mut changed = 0;
        for problem in (0..60).map(small_problem) {
            let best = brute_force(&problem);
            let mut after = best.clone();
            break_ties(&mut after, &LaterIsBetter);
            assert_eq!(after.worth(), best.worth());
            let liking = |solution: &Solution<'_>| {
                solution.each_pick().map(|(_, offer)| offer).sum::<usize>()
            };
            assert!(liking(&after) >= liking(&best));
            changed += usize::from(liking(&after) > liking(&best));
        }
        assert!(changed > 0);
    }
}
