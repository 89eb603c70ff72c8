//! The load for an exercise that is done as a warm-up.

use super::Reps;
use super::progression::{Progression, Target};
use super::reason::Reason;

/// A warm-up is this share of the working load. What was logged at under the next share was one.
const WARMUP_SHARE: f64 = 0.5;
const WAS_A_WARMUP: f64 = 0.65;
/// How many of an exercise's last outings a warm-up is looked for in.
const WARMUP_OUTINGS: usize = 8;

/// What they warm up with, or else half of what they work with. `body` is the body's part of it.
pub fn warmup(progression: &Progression, body: f64) -> Target {
    let Progression { ladder, outings, first: (first, reason), .. } = progression;
    let Reps { low: amount, .. } = ladder.scheme.range;
    let lately = || outings.iter().rev().take(WARMUP_OUTINGS);
    let worked = || lately().flat_map(|outing| &outing.efforts).map(|effort| effort.load);
    let heaviest = worked().reduce(f64::max);
    let logged =
        lately().find_map(|it| it.warmups.iter().min_by_key(|it| it.amount.abs_diff(amount)));
    let light = worked().find(|&load| Some(load / WAS_A_WARMUP) <= heaviest);
    let own = logged.map(|effort| effort.load).or(light);
    let half = |load: f64| if body > 0.0 { load.min(body) * 0.9 } else { load * WARMUP_SHARE };
    let (load, reason) = match (own, heaviest) {
        _ if *reason == Reason::Stated => (*first, Reason::Stated),
        (Some(load), _) => (load, Reason::Warmup),
        (None, Some(load)) => (half(load), Reason::Warmup),
        (None, None) if reason.is_guess() => (half(*first), Reason::Warmup),
        (None, None) => (half(*first), reason.clone()),
    };
    let load = ladder.rack.map(|rack| rack.at_most(load));
    progression.under_the_ceiling(Target { load, amount, reason })
}
