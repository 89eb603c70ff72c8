//! A linear programme over variables from 0 to 1, solved roughly and quickly.
//!
//! The method is a proximal one. Each variable has a *pull*: its last value, plus its gain, less
//! the prices of its constraints. Its value is that pull, clamped. A sweep moves each price in
//! turn until its constraint holds. Any prices give a true bound, and better ones a lower bound.
//! Only `+ - * /` are used, so every machine gets the same bits.

pub type Variable = u32;

/// Newton's step overshoots where few variables are free to move.
const LONGEST_STEP: f32 = 0.5;
/// A variable with a pull in this range counts as responding to a price.
const MOVABLE: (f32, f32) = (-0.05, 1.3);

/// A constraint on the sum of some variables.
#[derive(Debug, Clone, Copy)]
pub enum Rule {
    AtMost(f32),
    /// At most this many times another variable.
    AtMostTimes(f32, Variable),
    /// Earns this bonus as the sum goes from 0 to 1.
    Reward(f32),
}

#[derive(Debug, Clone, Copy)]
struct Row {
    end: u32,
    rule: Rule,
    price: f32,
    label: Option<u32>,
}

/// No member is over the head. Each member pays its own price for that.
#[derive(Debug, Clone, Copy)]
struct Star {
    end: u32,
    head: Variable,
}

#[derive(Debug, Clone, Default)]
pub struct Programme {
    pull: Vec<f32>,
    last: Vec<f32>,
    rows: Vec<Row>,
    row_members: Vec<Variable>,
    stars: Vec<Star>,
    star_members: Vec<(Variable, f32)>,
    constant: f64,
}

impl Programme {
    pub fn variable(&mut self, gain: f32) -> Variable {
        self.pull.push(gain);
        self.last.push(0.0);
        self.pull.len() as Variable - 1
    }

    /// `price` is a first guess. The price of a row with a `label` can be read back.
    pub fn row(&mut self, members: &[Variable], rule: Rule, price: f32, label: Option<u32>) {
        self.row_members.extend(members);
        let mut row = Row { end: self.row_members.len() as u32, rule, price: 0.0, label };
        row.reprice(price, members, &mut self.pull);
        self.rows.push(row);
    }

    pub fn star(&mut self, members: &[Variable], head: Variable) {
        self.star_members.extend(members.iter().map(|&member| (member, 0.0)));
        self.stars.push(Star { end: self.star_members.len() as u32, head });
    }

    /// Each variable's value, unclamped: under 0 or over 1 by how sure that is.
    pub fn pulls(&self) -> &[f32] {
        &self.pull
    }

    pub fn add_gain(&mut self, variable: usize, gain: f32) {
        self.pull[variable] += gain;
    }

    /// Drives a variable to 1 or to 0. The bound stays true of solutions that have it there.
    pub fn force(&mut self, variable: usize, to_one: bool) {
        const FORCE: f32 = 8.0;
        self.pull[variable] += if to_one { FORCE } else { -FORCE };
        self.constant -= f64::from(if to_one { FORCE } else { 0.0 });
    }

    pub fn labelled_prices(&self) -> impl Iterator<Item = (usize, f32)> {
        self.rows.iter().filter_map(|row| Some((row.label? as usize, row.price)))
    }

    pub fn sweep(&mut self) {
        let mut start = 0;
        for star in &self.stars {
            level(star.head, &mut self.star_members[start..star.end as usize], &mut self.pull);
            start = star.end as usize;
        }
        start = 0;
        for row in &mut self.rows {
            row.settle(&self.row_members[start..row.end as usize], &mut self.pull);
            start = row.end as usize;
        }
    }

    /// Moves the last values a `share` of the way to the present ones times `push`.
    ///
    /// A push of 1 leads to the optimum, and a greater one drives each value to 0 or 1.
    pub fn advance(&mut self, share: f32, push: f32) {
        for (pull, last) in self.pull.iter_mut().zip(&mut self.last) {
            let step = (unit(*pull) * push - *last) * share;
            *pull += step;
            *last += step;
        }
    }

    /// No solution gains more than this.
    pub fn bound(&self) -> f64 {
        let owed = self.rows.iter().map(|row| match row.rule {
            Rule::AtMost(limit) => limit * row.price,
            Rule::AtMostTimes(..) => 0.0,
            Rule::Reward(bonus) => bonus + row.price,
        });
        let profits = self.pull.iter().zip(&self.last).map(|(pull, last)| (pull - last).max(0.0));
        self.constant + owed.chain(profits).map(f64::from).sum::<f64>()
    }

    /// Drops each variable that would cost more than `loss` to use, and gives those that stay.
    ///
    /// They keep their order and are numbered afresh.
    pub fn prune(&mut self, loss: f32) -> Vec<usize> {
        let mut stays: Vec<bool> = self.pull.iter().map(|&pull| pull >= -loss).collect();
        for (star, members) in parts(&self.stars, |star| star.end, &self.star_members) {
            stays[star.head as usize] = members.iter().any(|&(member, _)| stays[member as usize]);
        }
        let kept: Vec<usize> = (0..stays.len()).filter(|&old| stays[old]).collect();
        let mut renamed = vec![None; stays.len()];
        kept.iter().zip(0..).for_each(|(&old, new)| renamed[old] = Some(new));
        let mut new = Self {
            pull: kept.iter().map(|&old| self.pull[old]).collect(),
            last: kept.iter().map(|&old| self.last[old]).collect(),
            constant: self.constant,
            ..Self::default()
        };
        new.carry_stars(self, &renamed);
        new.carry_rows(self, &renamed);
        *self = new;
        kept
    }

    fn carry_stars(&mut self, old: &Self, renamed: &[Option<Variable>]) {
        for (star, members) in parts(&old.stars, |star| star.end, &old.star_members) {
            let Some(head) = renamed[star.head as usize] else { continue };
            for &(member, price) in members {
                match renamed[member as usize] {
                    Some(member) => self.star_members.push((member, price)),
                    None => self.pull[head as usize] -= price,
                }
            }
            self.stars.push(Star { end: self.star_members.len() as u32, head });
        }
    }

    /// A row that can no longer bind is dropped, and its price refunded.
    fn carry_rows(&mut self, old: &Self, renamed: &[Option<Variable>]) {
        for (&(mut row), members) in parts(&old.rows, |row| row.end, &old.row_members) {
            let start = self.row_members.len();
            self.row_members.extend(members.iter().filter_map(|&member| renamed[member as usize]));
            let members = &self.row_members[start..];
            let can_bind = match &mut row.rule {
                Rule::Reward(_) => !members.is_empty(),
                Rule::AtMost(limit) => members.len() as f32 > *limit,
                Rule::AtMostTimes(times, head) => {
                    let Some(new) = renamed[*head as usize] else { continue };
                    *head = new;
                    members.len() as f32 > *times
                }
            };
            if can_bind {
                self.rows.push(Row { end: self.row_members.len() as u32, ..row });
            } else {
                row.reprice(0.0, members, &mut self.pull);
                self.row_members.truncate(start);
            }
        }
    }
}

impl Row {
    /// One Newton step on the price.
    fn settle(&mut self, members: &[Variable], pull: &mut [f32]) {
        let (mut sum, mut movable) = (0.0, 0.0);
        for &member in members {
            let pull = pull[member as usize];
            sum += unit(pull);
            movable += f32::from((pull > MOVABLE.0) & (pull < MOVABLE.1));
        }
        let at_least_one = between(movable, 1.0, f32::MAX);
        let (step, floor, ceiling) = match self.rule {
            Rule::AtMost(limit) => ((sum - limit) / at_least_one, 0.0, f32::MAX),
            Rule::Reward(bonus) => ((sum - 1.0) / at_least_one, -bonus, 0.0),
            Rule::AtMostTimes(times, head) => {
                let excess = sum - times * unit(pull[head as usize]);
                (excess / (movable + times * times), 0.0, f32::MAX)
            }
        };
        let price =
            between(self.price + between(step, -LONGEST_STEP, LONGEST_STEP), floor, ceiling);
        if price != self.price {
            self.reprice(price, members, pull);
        }
    }

    fn reprice(&mut self, price: f32, members: &[Variable], pull: &mut [f32]) {
        let rise = price - self.price;
        self.price = price;
        members.iter().for_each(|&member| pull[member as usize] -= rise);
        if let Rule::AtMostTimes(times, head) = self.rule {
            pull[head as usize] += rise * times;
        }
    }
}

/// Prices a star: members that pull harder than the head pay it until all are level.
fn level(head: Variable, members: &mut [(Variable, f32)], pull: &mut [f32]) {
    const CLOSE_ENOUGH: f32 = 1e-4;
    let mut level = pull[head as usize];
    let mut unpaid = level;
    // From here until the last loop, each member's second field is its pull before paying.
    for (member, price) in members.iter_mut() {
        unpaid -= *price;
        *price += pull[*member as usize];
    }
    let mut payers = 0.0;
    for _ in 0..=members.len() {
        let (mut sum, mut count) = (unpaid, 1.0);
        for &(_, bare) in members.iter() {
            let pays = f32::from(bare > level);
            sum += bare * pays;
            count += pays;
        }
        let is_settled = count == payers || (sum / count - level).abs() < CLOSE_ENOUGH;
        (level, payers) = (sum / count, count);
        if is_settled {
            break;
        }
    }
    for (member, price) in members {
        let capped = between(*price, f32::MIN, level);
        pull[*member as usize] = capped;
        *price -= capped;
        unpaid += *price;
    }
    pull[head as usize] = unpaid;
}

/// Each owner with its run of `members`.
fn parts<'a, O, M>(
    owners: &'a [O],
    end: impl Fn(&O) -> u32,
    members: &'a [M],
) -> impl Iterator<Item = (&'a O, &'a [M])> {
    owners.iter().scan(0, move |start, owner| {
        let end = end(owner) as usize;
        Some((owner, &members[std::mem::replace(start, end)..end]))
    })
}

/// `clamp` without its care for NaN, which makes this two instructions.
fn between(value: f32, low: f32, high: f32) -> f32 {
    let value = if value > low { value } else { low };
    if value < high { value } else { high }
}

fn unit(pull: f32) -> f32 {
    between(pull, 0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solved(mut programme: Programme) -> Programme {
        for _ in 0..300 {
            programme.sweep();
            programme.advance(0.5, 1.0);
        }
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
    fn pruning_drops_the_loser_and_keeps_the_bound() {
        let mut programme = solved(two_of_three());
        assert_eq!(programme.prune(0.5), [0, 1, 3]);
        assert!((solved(programme).bound() - 3.5).abs() < 0.01);
    }
}
