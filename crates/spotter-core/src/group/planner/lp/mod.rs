//! A linear program over variables from 0 to 1, solved roughly and quickly by a first-order method.
//!
//! It maximises, and a variable's coefficient in the objective is its *gain*. It need not be solved
//! to the end: by weak duality any prices give a true bound, and better ones a lower bound.
//! `proximal` finds the prices, and `fixing` uses them to drop variables.

mod constraints;
mod fixing;
mod proximal;
mod simd;

pub use constraints::{Constraint, Variable};
use constraints::{Constraints, Row};
use proximal::{Iterate, Sweep, charge};
pub use simd::Simd;

/// The pace at which the centre moves all the way to the present values.
pub const FULL_PACE: f32 = 1.0;
/// What a variable loses for being on the wrong side of a branch. Any penalty keeps the bound true;
/// one too small to move the variable only fails to tighten it.
const BRANCH_PENALTY: f32 = 8.0;

/// The side of a branch on one variable.
#[derive(Debug, Clone, Copy)]
pub enum Branch {
    /// The variable is 1.
    Up,
    /// The variable is 0.
    Down,
}

#[derive(Debug, Clone)]
pub struct LinearProgram {
    constraints: Constraints,
    iterate: Iterate<1>,
    /// The objective's constant term.
    constant: f64,
}

impl LinearProgram {
    /// With no variables yet. See [`Constraints::filling_steps`].
    pub fn new(filling_steps: usize) -> Self {
        let constraints = Constraints { filling_steps, ..Constraints::default() };
        Self { constraints, iterate: Iterate::default(), constant: 0.0 }
    }

    pub fn add_variable(&mut self, gain: f32) -> Variable {
        self.iterate.unclamped.push(Simd([gain]));
        self.iterate.centre.push(Simd::ZERO);
        self.size() as Variable - 1
    }

    /// `price` is a first guess. The price of a row with a `label` can be read back.
    pub fn add_row(
        &mut self,
        members: &[Variable],
        constraint: Constraint,
        price: f32,
        label: Option<u32>,
    ) {
        self.constraints.rows.push(Row { constraint, label }, members);
        self.iterate.row_prices.push(Simd([price]));
        charge(constraint, Simd([price]), members, &mut self.iterate.unclamped);
    }

    /// Adds `member ≤ indicator` for each member.
    pub fn add_upper_bounds(&mut self, members: &[Variable], indicator: Variable) {
        self.constraints.upper_bounds.push(indicator, members);
        self.iterate.upper_bound_prices.extend(members.iter().map(|_| Simd::ZERO));
    }

    /// The number of variables.
    pub fn size(&self) -> usize {
        self.iterate.unclamped.len()
    }

    /// How many numbers one sweep reads.
    pub fn coefficients(&self) -> usize {
        self.size() + self.constraints.rows.size() + self.constraints.upper_bounds.size()
    }

    /// A variable's value before it is clamped. Near the optimum, it is under 0 or over 1 by its
    /// reduced cost.
    pub fn unclamped(&self, variable: usize) -> f32 {
        self.iterate.unclamped[variable].0[0]
    }

    pub fn add_gain(&mut self, variable: usize, gain: f32) {
        self.iterate.unclamped[variable] += Simd([gain]);
    }

    /// Drives a variable to one side of a branch, by a penalty in the objective. Solutions on that
    /// side pay none of it, so the bound stays true of them.
    pub fn branch(&mut self, variable: usize, side: Branch) {
        match side {
            Branch::Up => {
                self.add_gain(variable, BRANCH_PENALTY);
                self.constant -= f64::from(BRANCH_PENALTY);
            }
            Branch::Down => self.add_gain(variable, -BRANCH_PENALTY),
        }
    }

    /// The label and price of each row that has a label.
    pub fn labelled_prices(&self) -> impl Iterator<Item = (usize, f32)> {
        self.priced_rows().filter_map(|(row, _, price)| Some((row.label? as usize, price)))
    }

    /// Runs the proximal point method for some `sweeps`, the last of them a full one.
    ///
    /// `pace` is how far the centre moves after each, from 0 to [`FULL_PACE`]. Less is more damped.
    /// It asks `may_go_on` before each.
    pub fn improve(&mut self, sweeps: usize, pace: f32, may_go_on: impl Fn() -> bool) {
        const NO_AMPLIFICATION: f32 = 1.0;
        for left in (0..sweeps).rev().take_while(|_| may_go_on()) {
            self.iterate.sweep(&self.constraints, Sweep::at(left));
            self.iterate.move_centre(pace, NO_AMPLIFICATION);
        }
    }

    /// Drives `N` copies towards whole values, each with its own `extra_gains`, by one sweep at
    /// each of the `amplifications`. Gives the unclamped values that they end with.
    pub fn dive<const N: usize>(
        &self,
        extra_gains: impl Iterator<Item = Simd<N>>,
        amplifications: impl Iterator<Item = f32>,
    ) -> Vec<Simd<N>> {
        let mut copies = self.iterate.fork();
        copies.unclamped.iter_mut().zip(extra_gains).for_each(|(value, extra)| *value += extra);
        for (count, amplification) in (1..).zip(amplifications) {
            copies.sweep(&self.constraints, Sweep::at(count));
            copies.move_centre(FULL_PACE, amplification);
        }
        copies.unclamped
    }

    /// The Lagrangian bound, which no solution gains more than: each price times its row's right
    /// side, plus every reduced cost that is positive.
    pub fn bound(&self) -> f64 {
        let of_rows = self.priced_rows().map(|(row, _, price)| match row.constraint {
            Constraint::AtMost(most) => most * price,
            Constraint::AtMostTimes(..) => 0.0,
            Constraint::Cover(bonus) => bonus + price,
        });
        let Iterate { unclamped, centre, .. } = &self.iterate;
        let of_variables =
            unclamped.iter().zip(centre).map(|(&value, &centre)| (value - centre).0[0].max(0.0));
        self.constant + of_rows.chain(of_variables).map(f64::from).sum::<f64>()
    }

    /// Each row, with its members and its price.
    fn priced_rows(&self) -> impl Iterator<Item = (Row, &[Variable], f32)> {
        let rows = self.constraints.rows.iter().zip(&self.iterate.row_prices);
        rows.map(|((row, members), price)| (row, members, price.0[0]))
    }

    /// Each indicator, with its members and the price of each one's upper bound.
    fn priced_upper_bounds(
        &self,
    ) -> impl Iterator<Item = (Variable, impl Iterator<Item = (Variable, f32)> + Clone)> {
        let mut rest = &self.iterate.upper_bound_prices[..];
        self.constraints.upper_bounds.iter().map(move |(indicator, members)| {
            let prices;
            (prices, rest) = rest.split_at(members.len());
            (indicator, members.iter().copied().zip(prices.iter().map(|price| price.0[0])))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solved(mut lp: LinearProgram) -> LinearProgram {
        lp.improve(300, 0.5, || true);
        lp
    }

    /// Of gains 3, 2 and -1, two may be taken, and taking any costs 1.5.
    fn two_of_three() -> LinearProgram {
        let mut lp = LinearProgram::new(2);
        let members = [3.0, 2.0, -1.0].map(|gain| lp.add_variable(gain));
        let indicator = lp.add_variable(-1.5);
        lp.add_upper_bounds(&members, indicator);
        lp.add_row(&members, Constraint::AtMost(2.0), 0.0, None);
        lp
    }

    #[test]
    fn the_bound_falls_to_the_optimum() {
        assert!(two_of_three().bound() > 4.9);
        assert!((solved(two_of_three()).bound() - 3.5).abs() < 0.01);
    }

    #[test]
    fn a_covering_row_draws_in_a_variable_that_loses_alone() {
        let mut lp = two_of_three();
        lp.add_row(&[2], Constraint::Cover(4.0), 0.0, None);
        assert!((solved(lp).bound() - 4.5).abs() < 0.01);
    }

    #[test]
    fn an_indicator_with_one_member_left_becomes_part_of_its_gain() {
        let mut lp = LinearProgram::new(2);
        let members = [3.0, -2.0].map(|gain| lp.add_variable(gain));
        let indicator = lp.add_variable(-1.0);
        lp.add_upper_bounds(&members, indicator);
        let mut lp = solved(lp);
        assert_eq!(lp.prune(0.5), [0]);
        assert!((lp.bound() - 2.0).abs() < 0.01);
    }

    #[test]
    fn pruning_drops_the_loser_and_keeps_the_bound() {
        let mut lp = solved(two_of_three());
        assert_eq!(lp.prune(0.5), [0, 1, 3]);
        assert!((solved(lp).bound() - 3.5).abs() < 0.01);
    }
}
