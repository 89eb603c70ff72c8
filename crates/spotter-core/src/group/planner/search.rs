//! The main loop: steps 2 to 7 of the [method](super#the-method), and step 8 for a tiny problem.
//!
//! It keeps two relaxations. The *wide* one has the picks that survive reduced-cost fixing. The
//! *narrow* one is a core problem: only those of them that lose next to nothing.

use super::candidates::CandidateLists;
use super::dominance::undominated;
use super::formulation::RankWeights;
use super::local_search::LocalSearch;
use super::lp::FULL_PACE;
use super::perturbation::Perturbation;
use super::problem::{Cell, Problem, QUARTER};
use super::relaxation::{OBJECTIVE_STEP, Relaxation};
use super::solution::Solution;
use super::steps::Cost;
use super::tuning::{Patience, Schedule, Stage, Tuning};
use super::{branch_and_bound, diving, greedy};
use crate::rng::Rng;

/// With more picks than this, the relaxation leaves out those that are on no candidate list. That
/// may cost some value, and caps the time and memory of a huge class.
const MOST_PICKS: usize = 100_000;
/// How many offers that need scarce equipment a list has, when it is drawn from all picks.
const CANDIDATE_DEPTH: usize = 8;
/// The relaxation is tried only if the steps allow this many times what writing it down takes.
const SOLVING_TIMES_WRITING: usize = 3;
/// One iteration in `WIDE_EVERY` dives on the wide relaxation, starting with `FIRST_WIDE`.
const WIDE_EVERY: usize = 4;
const FIRST_WIDE: usize = 2;
/// More sweeps to tighten the bound, spent only if the first iteration leaves a gap.
const TIGHTENING_SWEEPS: usize = 25;
/// A gap counts as no wider than this in the stopping rule. The excess is taken to be the
/// relaxation's own looseness, which no search could close.
const WIDEST_GAP: f32 = 1.5;
/// The ejection chains that [`repair_ranks`] tries for each client, and the most ejections in one.
const REPAIR_TRIES: usize = 12;
const REPAIR_EJECTIONS: usize = 4;

/// How long to search. An *iteration* is one batch of dives.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    /// Multiplies the iterations that are allowed without progress, and the tries at repair.
    pub patience: usize,
    /// The most that iterations × clients³ may come to: in a large class an iteration costs more,
    /// and a quarter point matters less. There is always one iteration.
    pub work: usize,
}

/// The best solution found that has the fixed picks. It is no worse than `start`.
pub fn search<'a>(start: &Solution<'a>, budget: Budget, rng: Rng) -> Solution<'a> {
    let steps = &start.problem.steps;
    let found = steps.share(85, || search_by_relaxation(start, budget, rng));
    let mut best = found.unwrap_or_else(|| start.clone());
    if steps.fell_short() {
        greedy::complete(&mut best);
    }
    best
}

/// None if there are too few steps to begin.
fn search_by_relaxation<'a>(
    start: &Solution<'a>,
    budget: Budget,
    mut rng: Rng,
) -> Option<Solution<'a>> {
    let (problem, tuning) = (start.problem, Tuning::of(start.problem));
    let mut wide = relax(problem, &tuning.short)?;
    let mut narrow = wide.clone();
    narrow.prune(tuning.narrow_loss);
    let mut search = Search {
        local: LocalSearch::new(&narrow, start.clone(), Rng::new(rng.next_u64())),
        fixed: start.only(Cell::FIXED),
        incumbent: start.clone(),
        tuning,
    };
    search.iterate(&narrow, None);
    let mut gap = narrow.gap(&search.incumbent);
    if gap >= tuning.unconverged_gap.max(tuning.unconverged_gap_a_client * problem.clients() as f32)
        && let Some(longer) = relax(problem, &tuning.long)
    {
        wide = longer;
        narrow = wide.clone();
        search.local.use_relaxation(&narrow);
        search.iterate(&narrow, None);
        gap = narrow.gap(&search.incumbent);
    }
    if gap >= OBJECTIVE_STEP && problem.steps.remain() {
        // Slots and requests count for more than value, so their repair keeps some steps.
        problem.steps.share(80, || search.improve(narrow, wide, budget, rng));
    }
    let Search { mut local, incumbent, .. } = search;
    local.solution = incumbent;
    repair_ranks(&mut local, budget);
    branch_and_bound::improve_if_tiny(&mut local.solution, local.rng);
    Some(local.solution)
}

struct Search<'a> {
    local: LocalSearch<'a>,
    /// Only the fixed picks, which every plan starts from.
    fixed: Solution<'a>,
    /// The best plan so far.
    incumbent: Solution<'a>,
    tuning: &'static Tuning,
}

/// Whether an iteration found a plan that is strictly better.
enum Progress {
    Improved,
    Stalled,
}

impl Search<'_> {
    /// Dives once, and takes the best plan unless it is worse. Equal ones let it cross plateaus.
    ///
    /// With `rng`, the dives are perturbed to look around the incumbent.
    fn iterate(&mut self, relaxation: &Relaxation, rng: Option<&mut Rng>) -> Progress {
        let perturbation = match rng {
            Some(rng) => Perturbation::around(&self.incumbent, relaxation, rng),
            None => Perturbation::none(&self.incumbent),
        };
        let mut plan = diving::best_plan(&mut self.local, relaxation, &self.fixed, &perturbation);
        let is_close = |points| plan.worth() + 4 * QUARTER * points >= self.incumbent.worth();
        if self.tuning.polish_within.is_some_and(is_close) {
            self.local.solution.reset_to(&plan);
            self.local.try_random_moves();
            plan.reset_to(&self.local.solution);
        }
        let gain = plan.worth() - self.incumbent.worth();
        if gain >= 0 {
            self.incumbent = plan;
        }
        if gain > 0 { Progress::Improved } else { Progress::Stalled }
    }

    /// Iterated local search, until the gap closes, or patience or the budget runs out.
    fn improve(
        &mut self,
        mut narrow: Relaxation,
        mut wide: Relaxation,
        budget: Budget,
        mut rng: Rng,
    ) {
        let clients = self.incumbent.problem.clients();
        narrow.improve(TIGHTENING_SWEEPS, FULL_PACE);
        let bound = narrow.bound();
        // A pick that loses more than this is in no plan that beats the incumbent.
        wide.prune((wide.gap(&self.incumbent) - OBJECTIVE_STEP).max(self.tuning.narrow_loss));
        self.local.use_relaxation(&wide);
        let mut stalled = 0.0;
        for iteration in 1..budget.work / clients.pow(3) {
            let (gap, times) = (bound.gap(&self.incumbent), budget.patience as f32);
            let patience = match self.tuning.patience {
                Patience::BySize(factor) => {
                    let gap = gap.min(WIDEST_GAP);
                    factor * times * (narrow.size() as f32).sqrt() * gap * gap.sqrt()
                }
                Patience::AtMost(most) => times * (2.0 * gap).min(most),
            };
            if gap < OBJECTIVE_STEP || stalled >= patience || !self.incumbent.problem.steps.remain()
            {
                return;
            }
            let relaxation = if iteration % WIDE_EVERY == FIRST_WIDE { &wide } else { &narrow };
            stalled = match self.iterate(relaxation, Some(&mut rng)) {
                Progress::Improved => 0.0,
                Progress::Stalled => stalled + 1.0,
            };
        }
        // The budget ran out first, as in a large class, so cheap moves may still find more.
        self.local.solution.reset_to(&self.incumbent);
        self.local.try_random_moves();
        self.incumbent.reset_to(&self.local.solution);
    }
}

/// The relaxation, presolved, solved and cut down to the picks that a good plan might use.
///
/// It takes at most half of the steps that are left, and is None if those are too few.
fn relax(problem: &Problem, schedule: &Schedule) -> Option<Relaxation> {
    let steps = &problem.steps;
    steps.share(50, || {
        let count =
            steps.take(Cost::GLANCE, problem.cells.len()).then(|| problem.picks().count())?;
        let picks = steps.allow(Cost::RANKING, 2 * count).then(|| match count {
            ..=MOST_PICKS => undominated(problem),
            _ => CandidateLists::new(problem, problem.picks(), CANDIDATE_DEPTH).picks(),
        })?;
        steps.spend(Cost::CANDIDATE, count);
        if !steps.allow(Cost::VARIABLE, SOLVING_TIMES_WRITING * picks.len()) {
            return None;
        }
        let mut relaxation =
            Relaxation::new(problem, picks.into_iter(), RankWeights::for_search(problem));
        for &Stage { sweeps, pace, prune_above } in schedule {
            relaxation.improve(sweeps, pace);
            relaxation.prune(prune_above);
        }
        Some(relaxation)
    })
}

/// Local search among all picks, for the clients who lack a slot, a request or a kept pick.
///
/// The relaxation weighs those ranks lightly, and so may have dropped a poor pick that would fill
/// one.
fn repair_ranks(local: &mut LocalSearch<'_>, budget: Budget) {
    let problem = local.solution.problem;
    let clients = 0..problem.clients();
    let lacking: Vec<usize> =
        clients.filter(|&client| local.solution.may_gain_rank(client)).collect();
    if lacking.is_empty() || !problem.steps.allow(Cost::RANKING, problem.picks().count()) {
        return;
    }
    local.candidates = CandidateLists::new(problem, problem.picks(), CANDIDATE_DEPTH);
    for _ in 0..REPAIR_TRIES * budget.patience {
        for &client in &lacking {
            local.attempt(|local| local.ejection_chain(client, REPAIR_EJECTIONS));
        }
    }
    local.try_random_moves();
    lacking.into_iter().for_each(|client| local.solution.fill_greedily(client));
}

#[cfg(test)]
mod tests {
    use super::super::Effort;
    use super::super::testing::{brute_force, small_problem};
    use super::*;

    #[test]
    fn small_problems_are_solved_as_brute_force_solves_them() {
        for seed in 0..300 {
            let problem = small_problem(seed);
            let found = search(&Solution::new(&problem), Effort::Default.budget(), Rng::new(0));
            assert_eq!(found.worth(), brute_force(&problem).worth(), "problem {seed}");
        }
    }
}
