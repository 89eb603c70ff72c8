//! The prices and values of a linear programme, and the sweep that improves them.
//!
//! The method is a proximal one. Each variable has a *pull*: its last value, plus its gain, less
//! the prices of its constraints. Its value is that pull, clamped. A sweep moves each price in
//! turn until its constraint holds. Only `+ - * /` are used, so every machine gets the same bits.
//!
//! Each of the `N` lanes is a run of its own. Eight cost about as much as two would one by one.

use super::constraints::{Constraints, Rule, Variable};
use super::lanes::Lanes;

/// Newton's step overshoots where few variables are free to move.
const LONGEST_STEP: f32 = 0.6;
/// A variable with a pull in this range counts as responding to a price.
const MOVABLE: (f32, f32) = (0.0, 1.25);
/// A star whose head has less pull than this is unlikely to open soon.
const SHUT: f32 = -0.15;
/// Newton steps towards a star's level. One leaves it swinging, and a third gains nothing.
const LEVELLINGS: usize = 2;

#[derive(Debug, Clone, Default)]
pub struct Pricing<const N: usize> {
    /// By variable.
    pub pull: Vec<Lanes<N>>,
    pub last: Vec<Lanes<N>>,
    pub row_prices: Vec<Lanes<N>>,
    /// For each member of each star.
    pub star_prices: Vec<Lanes<N>>,
}

impl Pricing<1> {
    /// The same in each of `N` lanes.
    pub fn fork<const N: usize>(&self) -> Pricing<N> {
        let copies = |one: &[Lanes<1>]| one.iter().map(|each| Lanes::all(each.0[0])).collect();
        Pricing {
            pull: copies(&self.pull),
            last: copies(&self.last),
            row_prices: copies(&self.row_prices),
            star_prices: copies(&self.star_prices),
        }
    }
}

impl<const N: usize> Pricing<N> {
    /// Unless it is thorough, it skips the rows with no price and the stars that are shut.
    pub fn sweep(&mut self, constraints: &Constraints, is_thorough: bool) {
        let mut rest = &mut self.star_prices[..];
        for (head, members) in constraints.stars.iter() {
            let prices;
            (prices, rest) = rest.split_at_mut(members.len());
            if is_thorough || !self.pull[head as usize].over(Lanes::all(SHUT)).is_zero() {
                level(head, members, prices, &mut self.pull);
            }
        }
        for ((row, members), price) in constraints.rows.iter().zip(&mut self.row_prices) {
            if !is_thorough && price.is_zero() {
                continue;
            }
            let settled = settle(row.rule, *price, members, &self.pull);
            if !(settled - *price).is_zero() {
                charge(row.rule, settled - *price, members, &mut self.pull);
            }
            *price = settled;
        }
    }

    /// Moves the last values a `share` of the way to the present ones times `push`.
    ///
    /// A push of 1 leads to the optimum, and a greater one drives each value to 0 or 1.
    pub fn advance(&mut self, share: f32, push: f32) {
        for (pull, last) in self.pull.iter_mut().zip(&mut self.last) {
            let step = (pull.between(0.0, 1.0) * Lanes::all(push) - *last) * Lanes::all(share);
            *pull += step;
            *last += step;
        }
    }
}

/// Passes a `rise` in a row's price on to its variables.
pub fn charge<const N: usize>(
    rule: Rule,
    rise: Lanes<N>,
    members: &[Variable],
    pull: &mut [Lanes<N>],
) {
    members.iter().for_each(|&member| pull[member as usize] -= rise);
    if let Rule::AtMostTimes(times, head) = rule {
        pull[head as usize] += rise * Lanes::all(times);
    }
}

/// A row's price after one Newton step.
fn settle<const N: usize>(
    rule: Rule,
    price: Lanes<N>,
    members: &[Variable],
    pull: &[Lanes<N>],
) -> Lanes<N> {
    let (mut sum, mut movable) = (Lanes::ZERO, Lanes::ZERO);
    for &member in members {
        let pull = pull[member as usize];
        sum += pull.between(0.0, 1.0);
        movable += pull.over(Lanes::all(MOVABLE.0)) - pull.over(Lanes::all(MOVABLE.1));
    }
    let (limit, slope, floor, ceiling) = match rule {
        Rule::AtMost(limit) => (Lanes::all(limit), movable, 0.0, f32::MAX),
        Rule::Reward(bonus) => (Lanes::ONE, movable, -bonus, 0.0),
        Rule::AtMostTimes(times, head) => {
            let limit = Lanes::all(times) * pull[head as usize].between(0.0, 1.0);
            (limit, movable + Lanes::all(times * times), 0.0, f32::MAX)
        }
    };
    let step = (sum - limit) / slope.at_least(Lanes::ONE);
    (price + step.between(-LONGEST_STEP, LONGEST_STEP)).between(floor, ceiling)
}

/// Prices a star: members that pull harder than the head pay it until all are nearly level.
fn level<const N: usize>(
    head: Variable,
    members: &[Variable],
    prices: &mut [Lanes<N>],
    pull: &mut [Lanes<N>],
) {
    let mut level = pull[head as usize];
    let mut unpaid = level;
    // From here until the last loop, each price holds its member's pull before paying.
    for (&member, price) in members.iter().zip(&mut *prices) {
        unpaid -= *price;
        *price += pull[member as usize];
    }
    for _ in 0..LEVELLINGS {
        let (mut sum, mut count) = (unpaid, Lanes::ONE);
        for &bare in &*prices {
            let pays = bare.over(level);
            sum += bare * pays;
            count += pays;
        }
        level = sum / count;
    }
    for (&member, price) in members.iter().zip(prices) {
        let capped = price.at_most(level);
        pull[member as usize] = capped;
        *price -= capped;
        unpaid += *price;
    }
    pull[head as usize] = unpaid;
}
