//! The LP relaxation: the problem with fractional picks allowed. Its solution shows what equipment
//! is worth, which few picks matter, and how good a plan can be.

use super::formulation::{POINT, RankWeights, formulate};
use super::lp::{Branch, LinearProgram};
use super::problem::{Problem, Worth};
use super::solution::Solution;
use super::steps::{Cost, Steps};

/// Plans differ by whole quarters of a point, so a gap under this leaves no room for a better one.
pub const OBJECTIVE_STEP: f32 = 0.25;
/// The first prices are far off, so the first sweeps move the centre only this much of the way.
pub const EARLY_PACE: f32 = 0.3;
/// A pick with no more than this is left out of the support, as the noise of an inexact solution.
/// The support only suggests where to look, so nothing is lost for good.
const NOISE: f32 = 0.05;
/// The bound is raised by this fraction of itself, to allow for rounding in `f32`.
const ROUNDING_MARGIN: f64 = 2e-6;
/// Branching multiplies a variable's distance from a whole value by its priority. Who holds
/// equipment and which offers open settle far more than any one pick does.
const PICK_PRIORITY: f32 = 1.0;
const INDICATOR_PRIORITY: f32 = 3.0;

/// A linear program, and the picks that its variables stand for.
#[derive(Debug, Clone)]
pub struct Relaxation {
    weights: RankWeights,
    lp: LinearProgram,
    /// The client and offer of each of the first variables. The rest are the indicators.
    picks: Vec<(u32, u32)>,
    steps: Steps,
}

impl Relaxation {
    /// Over only `picks`, which are clients and offers in order. It is not yet solved.
    pub fn new(
        problem: &Problem,
        picks: impl Iterator<Item = (usize, usize)>,
        weights: RankWeights,
    ) -> Self {
        let picks: Vec<_> = picks.map(|(client, offer)| (client as u32, offer as u32)).collect();
        let steps = problem.steps.clone();
        steps.spend(Cost::VARIABLE, picks.len());
        Self { weights, lp: formulate(problem, &picks, weights), picks, steps }
    }

    /// Over every allowed pick, so that its bound is true of every plan.
    pub fn of_all(problem: &Problem, weights: RankWeights) -> Self {
        Self::new(problem, problem.picks(), weights)
    }

    pub fn lp(&self) -> &LinearProgram {
        &self.lp
    }

    /// In the order of their variables.
    pub fn picks(&self) -> impl Iterator<Item = (usize, usize)> {
        self.picks.iter().map(|&(client, offer)| (client as usize, offer as usize))
    }

    /// The picks that the relaxation takes at least a little of.
    pub fn support(&self) -> impl Iterator<Item = (usize, usize)> {
        let taken = self.picks().enumerate().filter(|&(at, _)| self.lp.unclamped(at) > NOISE);
        taken.map(|(_, pick)| pick)
    }

    /// The number of variables, as a measure of what one sweep costs.
    pub fn size(&self) -> usize {
        self.lp.size()
    }

    /// See [`LinearProgram::improve`]. It makes fewer sweeps if the steps run out.
    pub fn improve(&mut self, sweeps: usize, pace: f32) {
        let coefficients = self.lp.coefficients();
        self.lp.improve(sweeps, pace, || self.steps.take(Cost::SWEEP, coefficients));
    }

    /// Reduced-cost fixing: drops the picks that are certain to lower the bound by more than
    /// `most_loss` points.
    pub fn prune(&mut self, most_loss: f32) {
        self.steps.spend(Cost::PRUNING, self.lp.coefficients());
        let kept = self.lp.prune(most_loss * self.weights.unit());
        self.picks = kept.iter().map_while(|&old| self.picks.get(old).copied()).collect();
    }

    /// No plan of these picks is better than this.
    pub fn bound(&self) -> Bound {
        Bound { weights: self.weights, points: self.lp.bound() * (1.0 + ROUNDING_MARGIN) }
    }

    /// How many points better than `solution` a plan of these picks could be.
    pub fn gap(&self, solution: &Solution<'_>) -> f32 {
        self.bound().gap(solution)
    }

    /// The dual prices of the capacities: what holding a kind is worth, by time slot and then kind.
    pub fn equipment_prices(&self, problem: &Problem) -> Vec<Worth> {
        let mut prices = vec![0; problem.blocks * problem.capacity.len()];
        for (resource, price) in self.lp.labelled_prices() {
            prices[resource] = (price * POINT / self.weights.unit()) as Worth;
        }
        prices
    }

    /// The two children of a branch on the most fractional variable, weighted by priority.
    pub fn branch(&self) -> [Self; 2] {
        let priority = |variable| {
            if variable < self.picks.len() { PICK_PRIORITY } else { INDICATOR_PRIORITY }
        };
        let values = (0..self.size()).map(|variable| (variable, self.lp.unclamped(variable)));
        let scores =
            values.map(|(variable, value)| (value.min(1.0 - value) * priority(variable), variable));
        let most_fractional = scores.max_by(|a, b| a.0.total_cmp(&b.0));
        [Branch::Up, Branch::Down].map(|side| {
            let mut child = self.clone();
            most_fractional.inspect(|&(_, variable)| child.lp.branch(variable, side));
            child
        })
    }
}

/// An upper bound on the objective under some [`RankWeights`].
#[derive(Debug, Clone, Copy)]
pub struct Bound {
    weights: RankWeights,
    points: f64,
}

impl Bound {
    /// How many points it is over `solution`, weighed in the same way.
    pub fn gap(self, solution: &Solution<'_>) -> f32 {
        let problem = solution.problem;
        let (mut ranks, mut value) = (0.0, solution.worth());
        for cell in solution.each_pick().map(|(client, offer)| problem.cell(client, offer)) {
            ranks += f64::from(self.weights.rank_gain(cell));
            value -= cell.worth() - cell.value();
        }
        (self.points - ranks - f64::from(self.weights.points(value))) as f32 / self.weights.unit()
    }
}
