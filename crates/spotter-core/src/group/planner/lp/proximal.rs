//! The proximal point method, with each step solved roughly by coordinate descent on its dual.
//!
//! To maximise `gain · x`, the method keeps a *centre* and solves an easier problem again and
//! again: maximise `gain · x − ½‖x − centre‖²`, then move the centre towards the answer. Once each
//! constraint has a *price* (a Lagrange multiplier), that problem has a closed form:
//!
//! ```text
//! reduced cost = gain − the prices of the constraints that the variable is in
//! unclamped    = centre + reduced cost
//! x            = unclamped, clamped to between 0 and 1
//! ```
//!
//! One iteration is [`Iterate::sweep`], which moves each price in turn towards where its constraint
//! just holds, and then [`Iterate::move_centre`]. Only `+ - * /` and comparisons are used, so every
//! machine gets the same bits.

use super::constraints::{Constraint, Constraints, Variable};
use super::simd::Simd;

/// One sweep in this many is [`Sweep::Full`]. Most constraints are slack, and stay so.
const FULL_SWEEP_EVERY: usize = 3;
/// An active sweep skips the upper bounds of an indicator whose unclamped value is no more than
/// this. It is at 0 with room to spare, so its prices are unlikely to matter before the next full
/// sweep. Stale prices can loosen the bound, but never make it false.
const INACTIVE_INDICATOR: f32 = -0.15;
/// The most that a row's price moves in one sweep. Newton's step overshoots where few of the row's
/// members are free to move.
const LONGEST_STEP: f32 = 0.6;
/// A member whose unclamped value is between these counts towards the slope in Newton's step. The
/// true slope counts only those up to 1; counting some that are just past it shortens the step.
const RESPONSIVE_ABOVE: f32 = 0.0;
const RESPONSIVE_UP_TO: f32 = 1.25;

/// Which constraints a sweep visits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sweep {
    Full,
    /// Only the active set: rows that have a price, and indicators that are near or over 0.
    Active,
}

impl Sweep {
    /// The sweep to make at this count, up or down. The one at 0 is full.
    pub fn at(count: usize) -> Self {
        if count.is_multiple_of(FULL_SWEEP_EVERY) { Self::Full } else { Self::Active }
    }
}

/// The primal and dual state of `N` independent runs on the same constraints.
///
/// Eight runs together cost about as much as two would one by one.
#[derive(Debug, Clone, Default)]
pub struct Iterate<const N: usize> {
    /// By variable: its centre plus its reduced cost. The gains are stored nowhere else.
    pub unclamped: Vec<Simd<N>>,
    /// By variable.
    pub centre: Vec<Simd<N>>,
    pub row_prices: Vec<Simd<N>>,
    /// For each member of each group of upper bounds.
    pub upper_bound_prices: Vec<Simd<N>>,
}

impl Iterate<1> {
    /// `N` runs that all start from here.
    pub fn fork<const N: usize>(&self) -> Iterate<N> {
        let copies = |one: &[Simd<1>]| one.iter().map(|each| Simd::all(each.0[0])).collect();
        Iterate {
            unclamped: copies(&self.unclamped),
            centre: copies(&self.centre),
            row_prices: copies(&self.row_prices),
            upper_bound_prices: copies(&self.upper_bound_prices),
        }
    }
}

impl<const N: usize> Iterate<N> {
    /// One pass of coordinate descent over the prices.
    pub fn sweep(&mut self, constraints: &Constraints, sweep: Sweep) {
        let is_full = sweep == Sweep::Full;
        let mut rest = &mut self.upper_bound_prices[..];
        for (indicator, members) in constraints.upper_bounds.iter() {
            let prices;
            (prices, rest) = rest.split_at_mut(members.len());
            if is_full || is_active(self.unclamped[indicator as usize]) {
                price_upper_bounds(
                    indicator,
                    members,
                    prices,
                    &mut self.unclamped,
                    constraints.filling_steps,
                );
            }
        }
        for ((row, members), price) in constraints.rows.iter().zip(&mut self.row_prices) {
            if !is_full && price.is_zero() {
                continue;
            }
            let next = next_row_price(row.constraint, *price, members, &self.unclamped);
            if !(next - *price).is_zero() {
                charge(row.constraint, next - *price, members, &mut self.unclamped);
            }
            *price = next;
        }
    }

    /// Moves the centre a fraction `pace` of the way to the present values times `amplification`.
    ///
    /// An amplification of 1 leads to the optimum. A greater one rewards each variable for being
    /// large already, which drives the values to 0 or 1.
    pub fn move_centre(&mut self, pace: f32, amplification: f32) {
        for (unclamped, centre) in self.unclamped.iter_mut().zip(&mut self.centre) {
            let target = unclamped.clamp(0.0, 1.0) * Simd::all(amplification);
            let step = (target - *centre) * Simd::all(pace);
            *unclamped += step;
            *centre += step;
        }
    }
}

/// Passes a `rise` in a row's price on to the reduced costs of its variables.
pub fn charge<const N: usize>(
    constraint: Constraint,
    rise: Simd<N>,
    members: &[Variable],
    unclamped: &mut [Simd<N>],
) {
    members.iter().for_each(|&member| unclamped[member as usize] -= rise);
    if let Constraint::AtMostTimes(times, indicator) = constraint {
        unclamped[indicator as usize] += rise * Simd::all(times);
    }
}

/// Whether an indicator with this unclamped value is active in any of the runs.
fn is_active<const N: usize>(indicator: Simd<N>) -> bool {
    !indicator.ones_where_over(Simd::all(INACTIVE_INDICATOR)).is_zero()
}

/// A row's price after one projected Newton step towards where the row just holds.
fn next_row_price<const N: usize>(
    constraint: Constraint,
    price: Simd<N>,
    members: &[Variable],
    unclamped: &[Simd<N>],
) -> Simd<N> {
    let (mut sum, mut responsive) = (Simd::ZERO, Simd::ZERO);
    for &member in members {
        let value = unclamped[member as usize];
        sum += value.clamp(0.0, 1.0);
        responsive += value.ones_where_over(Simd::all(RESPONSIVE_ABOVE))
            - value.ones_where_over(Simd::all(RESPONSIVE_UP_TO));
    }
    let (right_side, slope, lowest_price, highest_price) = match constraint {
        Constraint::AtMost(most) => (Simd::all(most), responsive, 0.0, f32::MAX),
        // A negative price: the row pays its members, up to the bonus, to bring their sum to 1.
        Constraint::Cover(bonus) => (Simd::ONE, responsive, -bonus, 0.0),
        Constraint::AtMostTimes(times, indicator) => {
            let most = Simd::all(times) * unclamped[indicator as usize].clamp(0.0, 1.0);
            (most, responsive + Simd::all(times * times), 0.0, f32::MAX)
        }
    };
    let step = (sum - right_side) / slope.at_least(Simd::ONE);
    (price + step.clamp(-LONGEST_STEP, LONGEST_STEP)).clamp(lowest_price, highest_price)
}

/// Sets all the prices of one indicator's upper bounds together, by water-filling.
///
/// Each member that is over a common level pays its excess to the indicator. The right level is the
/// one that the indicator then reaches: the mean of it and those members, before any payment.
fn price_upper_bounds<const N: usize>(
    indicator: Variable,
    members: &[Variable],
    prices: &mut [Simd<N>],
    unclamped: &mut [Simd<N>],
    steps: usize,
) {
    let mut level = unclamped[indicator as usize];
    let mut indicator_value = level;
    // Undo the old payments. Until the last loop, each price holds its member's value without them.
    for (&member, price) in members.iter().zip(&mut *prices) {
        indicator_value -= *price;
        *price += unclamped[member as usize];
    }
    for _ in 0..steps {
        let (mut sum, mut count) = (indicator_value, Simd::ONE);
        for &member_value in &*prices {
            let pays = member_value.ones_where_over(level);
            sum += member_value * pays;
            count += pays;
        }
        // Every later step would give the same level again.
        if (std::mem::replace(&mut level, sum / count) - level).is_zero() {
            break;
        }
    }
    for (&member, price) in members.iter().zip(prices) {
        let capped = price.at_most(level);
        unclamped[member as usize] = capped;
        *price -= capped;
        indicator_value += *price;
    }
    unclamped[indicator as usize] = indicator_value;
}
