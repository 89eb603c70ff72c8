//! The problem with fractional picks allowed. Its solution shows what equipment is worth, which
//! few picks matter, and how good a plan can be.

use super::formulation::{POINT, Scale, formulate};
use super::linear::Programme;
use super::problem::{Problem, Worth};
use super::solution::Solution;
use crate::rng::Rng;

/// A dive moves each gain by up to half of this, in points.
const SHAKE: f32 = 0.2;
const UNWANTED: f32 = 2.0;
const DIVE_SWEEPS: usize = 24;
const FIRST_PUSH: f32 = 1.12;
const PUSH_RISE: f32 = 0.35;

#[derive(Debug, Clone)]
pub struct Relaxation {
    scale: Scale,
    programme: Programme,
    /// The client and offer of each of the first variables. The rest hold kit or open offers.
    picks: Vec<(u32, u32)>,
}

impl Relaxation {
    /// `picks` are clients and offers, in order.
    pub fn new(problem: &Problem, picks: Vec<(u32, u32)>, scale: Scale) -> Self {
        Self { scale, programme: formulate(problem, &picks, scale), picks }
    }

    pub fn of_all(problem: &Problem, scale: Scale) -> Self {
        let picks = problem.picks().map(|(client, offer)| (client as u32, offer as u32));
        Self::new(problem, picks.collect(), scale)
    }

    pub fn picks(&self) -> impl Iterator<Item = (usize, usize)> {
        self.picks.iter().map(|&(client, offer)| (client as usize, offer as usize))
    }

    /// A measure of what one sweep costs.
    pub fn size(&self) -> usize {
        self.programme.pulls().len()
    }

    /// `pace` is from 0 to 1: the early sweeps, whose prices are wild, go slowly.
    pub fn improve(&mut self, sweeps: usize, pace: f32) {
        for _ in 0..sweeps {
            self.programme.sweep();
            self.programme.advance(pace, 1.0);
        }
    }

    /// Forgets the picks that are certain to lower the bound by more than `loss` points.
    pub fn prune(&mut self, loss: f32) {
        let kept = self.programme.prune(loss);
        self.picks = kept.iter().map_while(|&old| self.picks.get(old).copied()).collect();
    }

    /// How many points better than `solution` a plan of these picks could be.
    pub fn gap(&self, solution: &Solution<'_>) -> f32 {
        const ROUNDING: f64 = 2e-6;
        let problem = solution.problem;
        let (mut ranks, mut value) = (0.0, solution.worth());
        for cell in solution.each_pick().map(|(client, offer)| problem.cell(client, offer)) {
            ranks += f64::from(self.scale.rank_gain(cell));
            value -= cell.worth() - cell.value();
        }
        let bound = self.programme.bound();
        (bound * (1.0 + ROUNDING) - ranks - f64::from(self.scale.points(value))) as f32
    }

    /// What holding each kind is worth, by time slot and then kind.
    pub fn equipment_prices(&self, problem: &Problem) -> Vec<Worth> {
        let mut prices = vec![0; problem.blocks * problem.capacity.len()];
        for (pool, price) in self.programme.labelled_prices() {
            prices[pool] = (price * POINT) as Worth;
        }
        prices
    }

    /// Shakes the gains and drives every pick to yes or no. Gives the likeliest picks first.
    ///
    /// Picks that are `unwanted` lose most of their chance.
    pub fn dive(
        &self,
        rng: &mut Rng,
        unwanted: impl Fn(usize, usize) -> bool,
    ) -> Vec<(usize, usize)> {
        let mut programme = self.programme.clone();
        for variable in 0..self.size() {
            programme.add_gain(variable, SHAKE * (rng.below(1025) as f32 / 1024.0 - 0.5));
        }
        for (variable, (client, offer)) in self.picks().enumerate() {
            programme.add_gain(variable, if unwanted(client, offer) { -UNWANTED } else { 0.0 });
        }
        for sweep in 0..DIVE_SWEEPS {
            programme.sweep();
            programme.advance(1.0, FIRST_PUSH + PUSH_RISE * sweep as f32 / DIVE_SWEEPS as f32);
        }
        let pulls = programme.pulls().iter().copied();
        let mut likely: Vec<_> = pulls.zip(self.picks()).filter(|&(pull, _)| pull > 0.2).collect();
        likely.sort_by(|a, b| b.0.total_cmp(&a.0));
        likely.into_iter().map(|(_, pick)| pick).collect()
    }

    /// The two halves of the plans, split on the least decided choice.
    pub fn split(&self) -> [Self; 2] {
        // Who holds kit and which offers open settle far more than any one pick does.
        let reach = |variable| if variable < self.picks.len() { 1.0 } else { 3.0 };
        let pulls = self.programme.pulls().iter().enumerate();
        let doubts =
            pulls.map(|(variable, &pull)| (pull.min(1.0 - pull) * reach(variable), variable));
        let least_decided = doubts.max_by(|a, b| a.0.total_cmp(&b.0));
        [true, false].map(|to_one| {
            let mut half = self.clone();
            least_decided.inspect(|&(_, variable)| half.programme.force(variable, to_one));
            half
        })
    }
}
