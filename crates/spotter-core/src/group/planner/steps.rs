//! The bound on one plan's work. It is a count, so a plan that reaches it is the same everywhere.
//!
//! Each kind of work costs some steps for each unit of it. The costs are in proportion to the time
//! that they take: `benches/worst_plans.py` shows whether they still are.

use std::cell::Cell;
use std::rc::Rc;

use crate::group::{Class, Meter, Size};

/// The steps of one plan, at any effort. Work that makes a plan whole and legal goes on past it,
/// and is bounded by the class's [`Size`].
pub const MOST_STEPS: u64 = 2_500_000_000;

/// A kind of work, and the steps that one unit of it costs.
#[derive(Debug, Clone, Copy)]
pub struct Cost(u64);

impl Cost {
    /// A unit of [`Size::choices`]: scoring before the search, and explaining after it.
    const CHOICE: Self = Self(50);
    /// A unit of [`Size::pairs`]: saying who shares with whom.
    const PAIR: Self = Self(120);
    /// Working out one cell of the problem.
    pub const CELL: Self = Self(30);
    /// Looking at a cell, a pick or an offer in passing.
    pub const GLANCE: Self = Self(3);
    /// Putting a pick in order among others.
    pub const RANKING: Self = Self(60);
    /// Making a pick a variable of the relaxation.
    pub const VARIABLE: Self = Self(150);
    /// One coefficient of the relaxation in one sweep, in one sweep of a batch of dives, and in a
    /// pruning.
    pub const SWEEP: Self = Self(2);
    pub const DIVE_SWEEP: Self = Self(5);
    pub const PRUNING: Self = Self(10);
    /// A candidate that a client's subproblem lists.
    pub const CANDIDATE: Self = Self(20);
    /// Dosing and timing one pick.
    pub const TIMING: Self = Self(800);

    fn of(self, units: usize) -> u64 {
        self.0 * units as u64
    }
}

/// What one plan has spent, and may. Its clones share that.
#[derive(Debug, Clone)]
pub struct Steps(Rc<Account>);

#[derive(Debug)]
struct Account {
    spent: Cell<u64>,
    limit: Cell<u64>,
    fell_short: Cell<bool>,
    meter: Meter,
}

impl Steps {
    pub fn new(limit: u64, meter: Meter) -> Self {
        let (spent, fell_short) = Default::default();
        Self(Rc::new(Account { spent, limit: Cell::new(limit), fell_short, meter }))
    }

    /// With what the class takes before and after the search spent already.
    pub fn for_class(class: &Class, limit: u64) -> Self {
        let (steps, size) = (Self::new(limit, class.meter.clone()), Size::of(class));
        steps.spend(Cost::CHOICE, size.choices);
        steps.spend(Cost::PAIR, size.pairs);
        steps
    }

    pub fn spend(&self, cost: Cost, units: usize) {
        self.0.spent.set(self.0.spent.get() + cost.of(units));
        self.0.meter.count(cost.of(units));
    }

    /// Whether there are steps left for so much work. The caller leaves it undone if not.
    pub fn allow(&self, cost: Cost, units: usize) -> bool {
        let is_allowed = cost.of(units) < self.left() && !self.are_stopped();
        self.0.fell_short.set(self.fell_short() || !is_allowed);
        is_allowed
    }

    /// Spends the steps for so much work, if they [`allow`](Self::allow) it.
    pub fn take(&self, cost: Cost, units: usize) -> bool {
        let is_allowed = self.allow(cost, units);
        self.spend(cost, if is_allowed { units } else { 0 });
        is_allowed
    }

    pub fn remain(&self) -> bool {
        self.allow(Cost::GLANCE, 0)
    }

    /// Whether any work so far was left undone for want of steps.
    pub fn fell_short(&self) -> bool {
        self.0.fell_short.get()
    }

    /// Whether the plan is to be thrown away, so that it needn't even be whole.
    pub fn are_stopped(&self) -> bool {
        self.0.meter.has_stopped()
    }

    /// Gives `work` only `percent` of the steps that are left, to keep some for what follows it.
    pub fn share<T>(&self, percent: u64, work: impl FnOnce() -> T) -> T {
        let limit = self.0.limit.replace(self.0.spent.get() + self.left() / 100 * percent);
        let outcome = work();
        self.0.limit.set(limit);
        outcome
    }

    fn left(&self) -> u64 {
        self.0.limit.get().saturating_sub(self.0.spent.get())
    }
}

#[cfg(test)]
impl Default for Steps {
    fn default() -> Self {
        Self::new(MOST_STEPS, Meter::default())
    }
}
