//! A linear programme over variables from 0 to 1, solved roughly and quickly.
//!
//! Any prices give a true bound, and better ones a lower bound.

use super::constraints::{Constraints, Row, Rule, Variable};
use super::lanes::Lanes;
use super::pricing::{Pricing, charge};

/// Most constraints are slack, and only one sweep in this many looks at those.
const THOROUGH_EVERY: usize = 3;

#[derive(Debug, Clone, Default)]
pub struct Programme {
    constraints: Constraints,
    pricing: Pricing<1>,
    constant: f64,
}

impl Programme {
    pub fn variable(&mut self, gain: f32) -> Variable {
        self.pricing.pull.push(Lanes([gain]));
        self.pricing.last.push(Lanes::ZERO);
        self.size() as Variable - 1
    }

    /// `price` is a first guess. The price of a row with a `label` can be read back.
    pub fn row(&mut self, members: &[Variable], rule: Rule, price: f32, label: Option<u32>) {
        self.constraints.rows.push(Row { rule, label }, members);
        self.pricing.row_prices.push(Lanes([price]));
        charge(rule, Lanes([price]), members, &mut self.pricing.pull);
    }

    pub fn star(&mut self, members: &[Variable], head: Variable) {
        self.constraints.stars.push(head, members);
        self.pricing.star_prices.extend(members.iter().map(|_| Lanes::ZERO));
    }

    pub fn size(&self) -> usize {
        self.pricing.pull.len()
    }

    /// A variable's value, unclamped: under 0 or over 1 by how sure that is.
    pub fn pull(&self, variable: usize) -> f32 {
        self.pricing.pull[variable].0[0]
    }

    pub fn add_gain(&mut self, variable: usize, gain: f32) {
        self.pricing.pull[variable] += Lanes([gain]);
    }

    /// Drives a variable to 1 or to 0. The bound stays true of solutions that have it there.
    pub fn force(&mut self, variable: usize, to_one: bool) {
        const FORCE: f32 = 8.0;
        self.add_gain(variable, if to_one { FORCE } else { -FORCE });
        self.constant -= f64::from(if to_one { FORCE } else { 0.0 });
    }

    pub fn labelled_prices(&self) -> impl Iterator<Item = (usize, f32)> {
        self.priced_rows().filter_map(|(row, _, price)| Some((row.label? as usize, price)))
    }

    /// `pace` is from 0 to 1: the early sweeps, whose prices are wild, go slowly.
    pub fn improve(&mut self, sweeps: usize, pace: f32) {
        for left in (0..sweeps).rev() {
            self.pricing.sweep(&self.constraints, left % THOROUGH_EVERY == 0);
            self.pricing.advance(pace, 1.0);
        }
    }

    /// The pulls of `N` copies, each with its own `extra` gains, after a sweep at each push.
    pub fn dive<const N: usize>(
        &self,
        extra: impl Iterator<Item = Lanes<N>>,
        pushes: impl Iterator<Item = f32>,
    ) -> Vec<Lanes<N>> {
        let mut copies = self.pricing.fork();
        copies.pull.iter_mut().zip(extra).for_each(|(pull, extra)| *pull += extra);
        for (count, push) in (1..).zip(pushes) {
            copies.sweep(&self.constraints, count % THOROUGH_EVERY == 0);
            copies.advance(1.0, push);
        }
        copies.pull
    }

    /// No solution gains more than this.
    pub fn bound(&self) -> f64 {
        let owed = self.priced_rows().map(|(row, _, price)| match row.rule {
            Rule::AtMost(limit) => limit * price,
            Rule::AtMostTimes(..) => 0.0,
            Rule::Reward(bonus) => bonus + price,
        });
        let Pricing { pull, last, .. } = &self.pricing;
        let profits = pull.iter().zip(last).map(|(&pull, &last)| (pull - last).0[0].max(0.0));
        self.constant + owed.chain(profits).map(f64::from).sum::<f64>()
    }

    /// Drops each variable that would cost more than `loss` to use, and gives those that stay.
    ///
    /// They keep their order and are numbered afresh. A head with one member left merges into it.
    pub fn prune(&mut self, loss: f32) -> Vec<usize> {
        let mut stays: Vec<bool> = self.losses().iter().map(|&each| each <= loss).collect();
        let mut merged = Vec::new();
        for (head, members) in self.constraints.stars.iter() {
            let mut staying = members.iter().filter(|&&member| stays[member as usize]);
            let (first, second) = (staying.next(), staying.next());
            stays[head as usize] = second.is_some();
            if let (Some(&only), None) = (first, second) {
                merged.push((head as usize, only as usize));
            }
        }
        let kept: Vec<usize> = (0..stays.len()).filter(|&old| stays[old]).collect();
        let mut renamed = vec![None; stays.len()];
        kept.iter().zip(0..).for_each(|(&old, new)| renamed[old] = Some(new));
        let mut new = Self { constant: self.constant, ..Self::default() };
        new.pricing.pull = kept.iter().map(|&old| self.pricing.pull[old]).collect();
        new.pricing.last = kept.iter().map(|&old| self.pricing.last[old]).collect();
        for (head, only) in merged {
            let profit = self.pricing.pull[head] - self.pricing.last[head];
            renamed[head] = renamed[only].inspect(|&at| new.pricing.pull[at as usize] += profit);
        }
        new.carry_stars(self, &renamed);
        new.carry_rows(self, &renamed);
        *self = new;
        kept
    }

    /// What using each variable would cost: its own shortfall, and that of a head it needs.
    fn losses(&self) -> Vec<f32> {
        let shortfall = |variable: Variable| (-self.pull(variable as usize)).max(0.0);
        let mut of_heads = vec![0.0_f32; self.size()];
        for (head, members) in self.priced_stars() {
            // What a member pays beyond its means hides that much of the head's shortfall.
            let overpaid = members.map(|(member, price)| (member, price.min(shortfall(member))));
            let hidden = shortfall(head) + overpaid.clone().map(|(_, part)| part).sum::<f32>();
            for (member, own) in overpaid {
                // Two stars may have the same members, so a sum would count some twice.
                of_heads[member as usize] = of_heads[member as usize].max(hidden - own);
            }
        }
        (0..).zip(of_heads).map(|(variable, of_head)| shortfall(variable) + of_head).collect()
    }

    fn carry_stars(&mut self, old: &Self, renamed: &[Option<Variable>]) {
        let mut staying = Vec::new();
        for (head, members) in old.priced_stars() {
            let Some(head) = renamed[head as usize] else { continue };
            staying.clear();
            for (member, price) in members {
                match renamed[member as usize] {
                    Some(member) if member == head => {}
                    Some(member) => {
                        staying.push(member);
                        self.pricing.star_prices.push(Lanes([price]));
                    }
                    None => self.add_gain(head as usize, -price),
                }
            }
            if !staying.is_empty() {
                self.constraints.stars.push(head, &staying);
            }
        }
    }

    /// A row that can no longer bind is dropped, and its price refunded.
    fn carry_rows(&mut self, old: &Self, renamed: &[Option<Variable>]) {
        let mut staying = Vec::new();
        for (mut row, members, price) in old.priced_rows() {
            staying.clear();
            staying.extend(members.iter().filter_map(|&member| renamed[member as usize]));
            let can_bind = match &mut row.rule {
                Rule::Reward(_) => !staying.is_empty(),
                Rule::AtMost(limit) => staying.len() as f32 > *limit,
                Rule::AtMostTimes(times, head) => {
                    let Some(new) = renamed[*head as usize] else { continue };
                    *head = new;
                    staying.len() as f32 > *times
                }
            };
            if can_bind {
                self.constraints.rows.push(row, &staying);
                self.pricing.row_prices.push(Lanes([price]));
            } else {
                charge(row.rule, Lanes([-price]), &staying, &mut self.pricing.pull);
            }
        }
    }

    fn priced_rows(&self) -> impl Iterator<Item = (Row, &[Variable], f32)> {
        let rows = self.constraints.rows.iter().zip(&self.pricing.row_prices);
        rows.map(|((row, members), price)| (row, members, price.0[0]))
    }

    /// Each head, with its members and what they pay.
    fn priced_stars(
        &self,
    ) -> impl Iterator<Item = (Variable, impl Iterator<Item = (Variable, f32)> + Clone)> {
        let mut rest = &self.pricing.star_prices[..];
        self.constraints.stars.iter().map(move |(head, members)| {
            let prices;
            (prices, rest) = rest.split_at(members.len());
            (head, members.iter().copied().zip(prices.iter().map(|price| price.0[0])))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solved(mut programme: Programme) -> Programme {
        programme.improve(300, 0.5);
        programme
    }

    /// Of gains 3, 2 and -1, two may be taken, and taking any costs 1.5.
    fn two_of_three() -> Programme {
        let mut programme = Programme::default();
        let members = [3.0, 2.0, -1.0].map(|gain| programme.variable(gain));
        let head = programme.variable(-1.5);
        programme.star(&members, head);
        programme.row(&members, Rule::AtMost(2.0), 0.0, None);
        programme
    }

    #[test]
    fn the_bound_falls_to_the_optimum() {
        assert!(two_of_three().bound() > 4.9);
        assert!((solved(two_of_three()).bound() - 3.5).abs() < 0.01);
    }

    #[test]
    fn a_reward_draws_in_a_variable_that_loses_alone() {
        let mut programme = two_of_three();
        programme.row(&[2], Rule::Reward(4.0), 0.0, None);
        assert!((solved(programme).bound() - 4.5).abs() < 0.01);
    }

    #[test]
    fn a_head_with_one_member_left_becomes_part_of_its_gain() {
        let mut programme = Programme::default();
        let members = [3.0, -2.0].map(|gain| programme.variable(gain));
        let head = programme.variable(-1.0);
        programme.star(&members, head);
        let mut programme = solved(programme);
        assert_eq!(programme.prune(0.5), [0]);
        assert!((programme.bound() - 2.0).abs() < 0.01);
    }

    #[test]
    fn pruning_drops_the_loser_and_keeps_the_bound() {
        let mut programme = solved(two_of_three());
        assert_eq!(programme.prune(0.5), [0, 1, 3]);
        assert!((solved(programme).bound() - 3.5).abs() < 0.01);
    }
}
