//! The class planner: it chooses who does which exercise in each block.
//!
//! The problem is an integer program, close to capacitated facility location. A movement in a
//! block is a facility, clients gain by using the same ones, and equipment caps how many can. The
//! planner solves the linear relaxation roughly, rounds it to plans, and improves those by local
//! search. At [`Effort::Best`] it also bounds how far the result can be from the optimum.
//!
//! # The model
//!
//! | Set | Is |
//! |---|---|
//! | clients `c` | the people in the class |
//! | blocks `b` | the template's blocks. Client `c` has `places[c,b]` to fill in each |
//! | offers `o` | each one exercise in one block. A client and an offer make a *pick* |
//! | facilities `m` | the offers of one movement in one block. With trusted labels, each offer is one |
//! | families `f` | variants of one exercise. A client's request is a family of its own |
//! | elements `e` | what a client earns a bonus for covering: target muscles, balance groups, patterns and the week's needs |
//! | kinds `k` | the kinds of equipment that the room has too few of for everyone at once |
//! | time slots `t` | when a client does a block. Only in a circuit does that differ by client |
//!
//! Every variable is 0 or 1:
//!
//! | Variable | Is 1 when |
//! |---|---|
//! | `pick[c,o]` | `c` does `o`. It exists only if the client's filter and the block's allow it |
//! | `cover[c,e]` | one of `c`'s picks covers `e` |
//! | `hold[c,b,k]` | `c` holds a piece of `k` during `b` |
//! | `open[m]` | `m` has a *sharer*: a client who picks an offer of it, and scores that as neutral or better |
//!
//! The objective is lexicographic. Each of its four *ranks* only breaks ties in those before it:
//!
//! ```text
//! maximise  slots     Σ pick[c,o]
//!     then  requests  Σ pick[c,o] that c requested
//!     then  kept      Σ pick[c,o] that an earlier plan had, when replanning
//!     then  value     Σ value[c,o] × pick[c,o]
//!                     + Σ coverage_bonus[e] × cover[c,e]
//!                     + shared_bonus × Σ over m of (Σ pick[c,o] of its sharers − open[m])
//! ```
//!
//! So a facility with `n` sharers earns `n − 1` bonuses: the one withheld is the facility's opening
//! cost. `value[c,o]` is the sum of the terms that one pick earns by itself (`merit.rs`). The constraints are:
//!
//! ```text
//! (1) places    Σ pick[c,o] over o in b             ≤ places[c,b]        each c, b
//! (2) families  Σ pick[c,o] over o in f             ≤ 1                  each c, f
//! (3) coverage  Σ pick[c,o] over o that cover e     ≥ cover[c,e]         each c, e
//! (4) holding   pick[c,o]                           ≤ hold[c,b,k]        each c, o in b needing k
//!               Σ pick[c,o] over o in b needing k   ≤ places[c,b] × hold[c,b,k]
//! (5) capacity  Σ hold[c,b,k] over c doing b at t   ≤ capacity[k]        each t, k
//! (6) sharing   Σ pick[c,o] over o in m             ≤ open[m]            each m, sharer c
//!               Σ pick[c,o] over o in m             ≤ 1                  each m, c
//! (7) cut       Σ pick[c,o] of the sharers of m     ≤ most[m] × open[m]  each m
//! (8) fixed     pick[c,o] = 1                       for each pick that is done or pinned
//! ```
//!
//! `most[m]` is how many clients the equipment lets use `m`, and the cut is repeated for the offers
//! of `m` that need each kind. The cut and the second line of (4) rule
//! out no plan, and only tighten the relaxation. Only (5), (6) and (7) tie clients to each other:
//! without them, each client would be a small problem of their own.
//!
//! # The method
//!
//! 1. **Translation** (`translate.rs`). The class becomes the plain numbers of `problem.rs`, and no
//!    later step knows what an exercise is. A plan in those numbers is a `Solution`
//!    (`solution.rs`), whose *worth* is the four ranks as one weighted sum.
//! 2. **Presolve by dominance** (`dominance.rs`). An offer is dropped if enough others are as good
//!    for every client. Where people share by movement, picks are compared within one client and
//!    one movement (`dominance_within.rs`). A huge class is cut down to its candidate lists instead (`candidates.rs`).
//! 3. **Linear relaxation** (`formulation.rs`, `relaxation.rs`). Variables may be fractions. A few
//!    dozen sweeps of the *proximal point method* (`lp/proximal.rs`) give a fractional plan, a dual
//!    *price* for each constraint, and from those prices a Lagrangian upper bound.
//! 4. **Reduced-cost fixing** (`lp/fixing.rs`). Between sweeps, a pick is dropped if using it would
//!    lower that bound by more than a threshold, usually a few points.
//! 5. **Diving and rounding** (`diving.rs`). Eight copies of the relaxation, each with its own
//!    noise, are driven towards 0 and 1 and rounded greedily to legal plans. In each plan, every
//!    client then makes a *best response*: their best picks given everyone else's
//!    (`subproblem.rs`). The best plan so far is the *incumbent*, and its distance from the bound
//!    is the *gap*.
//! 6. **Iterated local search** (`search.rs`). While a gap is left, step 5 is repeated with the
//!    objective perturbed around the incumbent (`perturbation.rs`). It stops when progress stalls
//!    or the [`Effort`] is spent.
//! 7. **Ruin and recreate** (`local_search.rs`). If the effort ran out first, or a client lacks a
//!    slot, a request or a kept pick, moves that span several clients are tried: ejection chains
//!    that pass equipment along, and closing an offer so that its sharers regroup.
//! 8. **Branch and bound** (`branch_and_bound.rs`). At best effort, and for any tiny problem, a
//!    best-first search over all picks tightens the bound and may improve the plan. Steps 2 and 4
//!    may drop a pick that the optimum needs, so the bound that is reported comes from here alone.
//! 9. **Tie-breaking** (`tie_break.rs`). Picks move to offers that are worth as much and that a
//!    coach would prefer, varied by the seed.
//!
//! An outer loop runs all of that again with a circuit's equipment dealt out to its stations
//! (`stations.rs`), and with fewer places while the class is over its time (`time_limit.rs`).
//!
//! All of that shares one count of steps (`steps.rs`), which only a very large class uses up. Each
//! part then stops where it is, or is left out, and the plan is finished greedily (`greedy.rs`).
//!
//! Work is never counted in time, and the arithmetic is the same on every machine, so the
//! same input and seed give the same plan. The thresholds (`tuning.rs`) are in points: benchmark again when
//! the objective changes.

mod branch_and_bound;
mod candidates;
mod diving;
mod dominance;
mod dominance_within;
mod formulation;
mod greedy;
mod local_search;
mod lp;
mod perturbation;
mod problem;
mod relaxation;
mod scarce;
mod search;
mod solution;
mod stations;
mod steps;
mod subproblem;
#[cfg(test)]
mod testing;
mod tie_break;
mod translate;
mod tuning;

use std::collections::BTreeSet;

use search::Budget;
use stations::Stations;
pub use steps::MOST_STEPS;
use steps::{Cost, Steps};
use translate::Translation;

use super::merit::Judge;
use super::{Class, Draft, Ledger, Objective, Origin, Pick, Size, time_limit};
use crate::catalog::Ix;
use crate::points::Points;
use crate::rng::Rng;
use crate::vocabulary;

vocabulary! {
    /// How long the planner searches, counted in steps so that results repeat.
    #[derive(Default)]
    Effort as "effort" { Fast = "fast", #[default] Default = "default", Best = "best" }
}

impl Effort {
    fn budget(self) -> Budget {
        match self {
            Self::Fast => Budget { patience: 1, work: 0 },
            Self::Default => Budget { patience: 1, work: 200_000 },
            Self::Best => Budget { patience: 4, work: 5_000_000 },
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub seed: u64,
    pub effort: Effort,
}

/// Picks of an earlier plan, to keep wherever that costs no slot and no request.
#[derive(Debug, Clone, Default)]
pub(super) struct Wishes {
    /// Legal together.
    pub kept: Vec<Pick>,
    /// Each legal but for what other picks have taken.
    pub also_welcome: Vec<Pick>,
}

/// `bound` and `proven` speak of plans in which nobody has one movement twice in a block, with as
/// many places as the time limit left.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub draft: Draft,
    /// At best effort: no plan with as many slots and requests has a higher value.
    pub bound: Option<Points>,
    /// No better plan exists.
    pub proven: bool,
}

/// The best plan found that has every pick of `fixed`, which must be legal together.
///
/// If the class's [`Meter`](super::Meter) stops, it gives up and its draft is of no use.
pub fn complete(class: &Class, fixed: &Draft, options: Options) -> Outcome {
    complete_within(class, fixed, options, MOST_STEPS)
}

/// The same with fewer `steps` than [`MOST_STEPS`], for a caller who plans several times.
pub fn complete_within(class: &Class, fixed: &Draft, options: Options, steps: u64) -> Outcome {
    search(class, fixed, &Wishes::default(), options, steps)
}

/// What one search may use.
struct Frame {
    /// For each block. A time limit may cut them below the template's.
    places: Vec<usize>,
    /// In a circuit that is short of equipment: what stays at each station.
    stations: Option<Stations>,
}

impl Frame {
    /// Whether there is at least one of everything that `ix` needs in `block`.
    fn equips(&self, class: &Class, block: usize, ix: Ix) -> bool {
        let has = |it: &Stations, kind: u16| it.counts[block][usize::from(kind)] > 0;
        let needs = class.catalog.needs(ix);
        class.has_equipment_for(ix)
            && self.stations.iter().all(|it| needs.iter().all(|&kind| has(it, kind)))
    }
}

/// As [`complete`], keeping as many of the `wishes` as it can. This is the outer loop.
pub(super) fn search(
    class: &Class,
    fixed: &Draft,
    wishes: &Wishes,
    options: Options,
    steps: u64,
) -> Outcome {
    let steps = Steps::for_class(class, steps);
    let places = class.template.blocks.iter().map(|block| block.max_exercises).collect();
    let mut frame = Frame { places, stations: None };
    // A quick plan is enough to show whether the frame has to change.
    let may_change = class.minutes.is_some() || class.keeps_kit_at_stations();
    let mut effort = if may_change { Effort::Fast } else { options.effort };
    let mut outcome = loop {
        let percent = if effort == options.effort { 100 } else { 40 };
        let solving = || solve(class, fixed, &frame, wishes, Options { effort, ..options }, &steps);
        let outcome = steps.share(percent, solving);
        let may_deal = class.keeps_kit_at_stations() && frame.stations.is_none();
        let on_timing = |picks| steps.spend(Cost::TIMING, picks);
        if steps.are_stopped() {
            return outcome;
        } else if may_deal && !outcome.draft.is_legal(class) {
            frame.stations = Some(Stations::deal(class, &outcome.draft, fixed, wishes));
        } else if let Some((places, left)) =
            time_limit::fewer_places(class, &outcome.draft, &frame.places, on_timing)
        {
            frame.places = places;
            if !steps.allow(Cost::CELL, Size::of(class).choices) {
                break trimmed(fixed, left);
            }
        } else if effort == options.effort || !steps.allow(Cost::CELL, Size::of(class).choices) {
            break outcome;
        }
        effort = options.effort;
    };
    if class.is_coached() {
        fill_free_places(class, &frame, &mut outcome.draft);
    }
    outcome
}

/// With no steps to plan again, the plan is what the time limit has `left` of the last one.
fn trimmed(fixed: &Draft, mut left: Vec<Pick>) -> Outcome {
    let is_fixed: BTreeSet<&Pick> = fixed.picks.iter().collect();
    left.retain(|pick| !is_fixed.contains(pick));
    let draft = Draft { picks: [&fixed.picks[..], &left].concat(), ..fixed.clone() };
    Outcome { draft, bound: None, proven: false }
}

/// The search gives nobody one movement twice in a block. That is still better than nothing.
fn fill_free_places(class: &Class, frame: &Frame, draft: &mut Draft) {
    let (mut ledger, mut added) = (Ledger::without(class, draft, None), Vec::new());
    for client in (0..class.members.len()).take_while(|_| !class.meter.has_stopped()) {
        let judge = Judge::new(class, client);
        for (block, &places) in frame.places.iter().enumerate() {
            if draft.done[block] || ledger.filled(client, block) >= places {
                continue;
            }
            let pick = |(exercise, _)| Pick { block, client, exercise, origin: Origin::Planner };
            let offers = class.offers(client, block).map(pick);
            let mut legal: Vec<Pick> = offers.filter(|&it| ledger.breach(it).is_none()).collect();
            legal.sort_by_cached_key(|it| judge.pick(block, it.exercise).total());
            while ledger.filled(client, block) < places
                && let Some(best) = legal.pop()
            {
                added.extend(ledger.try_admit(best).then_some(best));
            }
        }
    }
    draft.picks.extend(added);
}

fn solve(
    class: &Class,
    fixed: &Draft,
    frame: &Frame,
    wishes: &Wishes,
    options: Options,
    steps: &Steps,
) -> Outcome {
    let translation = Translation::new(class, fixed, frame, wishes, steps);
    let start = translation.start(wishes);
    let can_prove =
        options.effort == Effort::Best && translation.is_exact() && wishes.kept.is_empty();
    // Each part leaves some steps to the next.
    let searching = || search::search(&start, options.effort.budget(), Rng::new(options.seed));
    let mut best = steps.share(if can_prove { 70 } else { 95 }, searching);
    let proving = || branch_and_bound::prove(&mut best, Rng::new(options.seed));
    let proof = can_prove.then(|| steps.share(95, proving)).flatten();
    tie_break::break_ties(&mut best, &translation.taste(options.seed));
    let draft = translation.draft(&best);
    let bound = proof.map(|proof| {
        Objective::of(class, &draft).value + Points::from_quarters(proof.quarters_left)
    });
    Outcome { draft, bound, proven: proof.is_some_and(|proof| proof.is_complete) }
}
