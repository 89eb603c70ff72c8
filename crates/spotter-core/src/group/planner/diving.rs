//! Diving and rounding: from a fractional solution to legal plans, several at a time.
//!
//! These are objective dives. They fix no variable, but add noise to the gains and then amplify
//! the values a little more at each sweep, until nearly all are 0 or 1.

use std::iter::repeat;

use super::local_search::LocalSearch;
use super::lp::Simd;
use super::perturbation::{DIVES, Perturbation};
use super::relaxation::{OBJECTIVE_STEP, Relaxation};
use super::solution::Solution;
use super::steps::{Cost, Steps};
use super::tuning::Tuning;
use crate::rng::Rng;

/// Each dive moves every gain at random by up to this many points, either way. That is under the
/// objective's step, so it mostly breaks ties.
const NOISE: Simd<DIVES> = Simd([0.1, 0.12, 0.14, 0.16, 0.18, 0.2, 0.22, 0.24]);
/// Half the range of a random byte.
const MIDDLE_BYTE: f32 = 127.5;
/// Rounding doesn't try a pick that ends a dive at this value or under. The best responses that
/// follow fill the places left empty, and may still choose it.
const ROUND_DOWN_AT: f32 = 0.15;

/// The best plan from one batch of dives. It stops early at a plan that meets the bound.
///
/// Each dive is rounded greedily: its picks are added to `fixed`, highest value first, wherever
/// they are legal. Then each client in turn makes a best response.
pub fn best_plan<'a>(
    local: &mut LocalSearch<'a>,
    relaxation: &Relaxation,
    fixed: &Solution<'a>,
    perturbation: &Perturbation<'_>,
) -> Solution<'a> {
    let (mut best, bound) = (fixed.clone(), relaxation.bound());
    let steps = &fixed.problem.steps;
    for dive in steps.share(50, || dives(relaxation, &mut local.rng, perturbation, steps)) {
        steps.spend(Cost::RANKING, dive.len());
        local.solution.reset_to(fixed);
        for (client, offer) in dive {
            local.solution.try_add(client, offer);
        }
        (0..fixed.problem.clients()).for_each(|client| local.best_response(client));
        if local.solution.worth() > best.worth() {
            std::mem::swap(&mut best, &mut local.solution);
            if bound.gap(&best) < OBJECTIVE_STEP {
                break;
            }
        }
        if !steps.remain() {
            break;
        }
    }
    best
}

/// For each dive, the picks that it ends with, highest value first.
fn dives(
    relaxation: &Relaxation,
    rng: &mut Rng,
    perturbation: &Perturbation<'_>,
    steps: &Steps,
) -> [Vec<(usize, usize)>; DIVES] {
    let of_picks = relaxation.picks().map(|(client, offer)| perturbation.gain(client, offer));
    let extra_gains = of_picks.chain(repeat(Simd::ZERO)).map(|gain| {
        let random = rng.next_u64().to_le_bytes().map(|byte| f32::from(byte) / MIDDLE_BYTE - 1.0);
        gain + NOISE * Simd(random)
    });
    let Tuning { dive_sweeps, first_amplification, amplification_rise, .. } = *perturbation.tuning;
    steps.spend(Cost::RANKING, relaxation.size());
    let coefficients = relaxation.lp().coefficients();
    let sweeps = (0..dive_sweeps).take_while(|_| steps.take(Cost::DIVE_SWEEP, coefficients));
    let amplifications =
        sweeps.map(|sweep| first_amplification + amplification_rise * sweep as f32);
    let values = relaxation.lp().dive(extra_gains, amplifications);
    std::array::from_fn(|dive| {
        let picks = values.iter().map(|value| value.0[dive]).zip(relaxation.picks());
        let mut likely: Vec<_> = picks.filter(|&(value, _)| value > ROUND_DOWN_AT).collect();
        likely.sort_by(|a, b| b.0.total_cmp(&a.0));
        likely.into_iter().map(|(_, pick)| pick).collect()
    })
}
