//! Presolve by dominance, one client at a time, for when people share by movement.
//!
//! A client can move to another offer of the same facility without anybody else noticing, so one
//! pick dominates another there if it needs no more equipment and is worth at least as much.

use std::cmp::Reverse;

use super::problem::{Cell, Problem, Worth};
use super::steps::Cost;

/// A pick is dropped if one of its own family dominates it, or this many other families do.
const ENOUGH_FAMILIES: usize = 2;
/// How many facilities and families a client is assumed to be unable to use, beyond the places.
const SPARE_CHOICES: usize = 3;

/// The picks that survive, in order.
pub fn undominated(problem: &Problem) -> Vec<(usize, usize)> {
    let (mut picks, mut ranked, mut kept) = (Vec::new(), Vec::new(), Vec::new());
    // By facility: the offers of it that the present client keeps.
    let mut rivals = vec![Vec::new(); problem.offers.len()];
    for client in 0..problem.clients() {
        let cells = problem.cells_of(client);
        let is_named = |offer: usize| cells[offer].is(Cell::REQUESTED | Cell::KEPT | Cell::FIXED);
        for block in 0..problem.blocks {
            ranked.clear();
            ranked.extend(problem.offers_in(block).filter(|&it| cells[it].is(Cell::ALLOWED)));
            ranked.sort_by_key(|&it| (Reverse(cells[it].quarters), problem.offers[it].kinds));
            let sure = sure_value(problem, client, block, &ranked);
            kept.clear();
            for &offer in &ranked {
                let rivals = &mut rivals[problem.facility(offer)];
                let is_useful = || {
                    let elements = problem.offers[offer].elements & problem.wanted[client];
                    let most =
                        cells[offer].value() + problem.shared_bonus + problem.bonus(elements);
                    Some(most) >= sure
                        && !(problem.steps.take(Cost::GLANCE, rivals.len())
                            && is_dominated(problem, client, offer, rivals))
                };
                if is_named(offer) || is_useful() {
                    kept.push(offer);
                    rivals.push(offer);
                }
            }
            kept.iter().for_each(|&offer| rivals[problem.facility(offer)].clear());
            kept.sort_unstable();
            picks.extend(kept.iter().map(|&offer| (client, offer)));
        }
    }
    picks
}

/// A value that the client can have for each place, with no scarce equipment and no bonus.
fn sure_value(problem: &Problem, client: usize, block: usize, ranked: &[usize]) -> Option<Worth> {
    let mut facilities = Vec::new();
    let mut choices = ranked.iter().filter(|&&offer| {
        let is_new =
            problem.offers[offer].kinds == 0 && !facilities.contains(&problem.facility(offer));
        facilities.extend(is_new.then(|| problem.facility(offer)));
        is_new
    });
    let last = choices.nth(problem.client_block(client, block).places + SPARE_CHOICES)?;
    Some(problem.cell(client, *last).value())
}

/// `better` are the client's picks of the facility of `offer` that have at least its value.
fn is_dominated(problem: &Problem, client: usize, offer: usize, better: &[usize]) -> bool {
    let (own, cell) = (&problem.offers[offer], problem.cell(client, offer));
    let dominates = |&&other: &&usize| {
        let (details, theirs) = (&problem.offers[other], problem.cell(client, other));
        details.kinds & !own.kinds == 0
            && own.elements & problem.wanted[client] & !details.elements == 0
            && (theirs.is(Cell::SHARES) || !cell.is(Cell::SHARES))
            && !theirs.is(Cell::REQUESTED)
    };
    let mut families = Vec::new();
    better.iter().filter(dominates).any(|&other| {
        let family = problem.offers[other].family;
        families.extend((!families.contains(&family)).then_some(family));
        family == own.family || families.len() >= ENOUGH_FAMILIES
    })
}
