//! The [model](super#the-model) as a linear program. The numbers in brackets are its constraints.
//!
//! Gains and prices are in points. `cover` needs no variable, since a [`Constraint::Cover`] row
//! earns the bonus itself. A negative bonus counts as 0, which can only raise the bound.

use super::lp::{Constraint, LinearProgram, Variable};
use super::problem::{Cell, Kinds, Problem, QUARTER, Worth, bits};
use super::tuning::Tuning;

/// One point, as a [`Worth`].
pub const POINT: f32 = 4.0 * QUARTER as f32;
/// An offer that more clients than this can share gets no cut (7), which would hardly lower the
/// bound. The cut is implied for whole values, so leaving it out admits no illegal plan.
const LARGEST_CUT: usize = 6;
/// A fixed pick gains this many slots' weight besides, in place of a constraint that holds it at 1.
const FIXED_PICK_SLOTS: f32 = 4.0;
// The first price of a client's places in a block is `PRICE_MARGIN` under the reduced cost of the
// best pick after those that fit and `SPARE_PICKS` more, and at most `HIGHEST_PRICE_SLOTS` slots'
// weight. That lets in a few more picks than there are places. It only saves sweeps: any first
// price gives a true bound.
const SPARE_PICKS: usize = 2;
const PRICE_MARGIN: f32 = 0.5;
const HIGHEST_PRICE_SLOTS: f32 = 2.0;

/// What each rank of the objective counts for in the linear program.
///
/// These are far under the true weights of a [`Worth`]. A price moves by less than a point in a
/// sweep, and would never reach those.
#[derive(Debug, Clone, Copy)]
pub struct RankWeights {
    pub slot: f32,
    pub request: f32,
    pub kept: f32,
    pub value: f32,
}

impl RankWeights {
    /// For the search, and for the bound on value.
    pub const BALANCED: Self = Self { slot: 24.0, request: 16.0, kept: 10.0, value: 1.0 };
    /// For proving that no plan fills another slot.
    pub const SLOTS: Self = Self { slot: 1.0, request: 0.0, kept: 0.0, value: 0.0 };
    /// For proving that no plan with as many slots meets another request.
    pub const REQUESTS: Self = Self { slot: 4.0, request: 1.0, kept: 0.0, value: 0.0 };

    /// [`Self::BALANCED`], with value scaled so that the bonuses are small enough for prices to reach.
    pub fn for_search(problem: &Problem) -> Self {
        Self { value: Tuning::of(problem).scale, ..Self::BALANCED }
    }

    /// One point as a gain. Where value counts for nothing, gains are their own unit.
    pub fn unit(self) -> f32 {
        if self.value > 0.0 { self.value } else { 1.0 }
    }

    /// What a pick gains in the ranks above value.
    pub fn rank_gain(self, cell: Cell) -> f32 {
        let when = |flag, gain| if cell.is(flag) { gain } else { 0.0 };
        self.slot
            + when(Cell::REQUESTED, self.request)
            + when(Cell::KEPT, self.kept)
            + when(Cell::FIXED, FIXED_PICK_SLOTS * self.slot)
    }

    /// An amount of value as a gain.
    pub fn points(self, worth: Worth) -> f32 {
        self.value * worth as f32 / POINT
    }
}

/// `picks` are clients and offers, in order. They become the first variables, and the indicators
/// `hold` and `open` follow them.
pub fn formulate(problem: &Problem, picks: &[(u32, u32)], weights: RankWeights) -> LinearProgram {
    let mut builder = Builder::new(problem, weights);
    let shared = weights.points(problem.shared_bonus.max(0));
    for &(client, offer) in picks {
        let cell = problem.cell(client as usize, offer as usize);
        let sharing = if cell.is(Cell::SHARES) { shared } else { 0.0 };
        builder.lp.add_variable(weights.rank_gain(cell) + weights.points(cell.value()) + sharing);
    }
    let mut next = 0;
    for own in picks.chunk_by(|a, b| a.0 == b.0) {
        builder.add_client(own, next);
        next += own.len() as Variable;
    }
    builder.add_sharing(picks, shared);
    builder.add_capacities();
    builder.lp
}

struct Builder<'a> {
    problem: &'a Problem,
    weights: RankWeights,
    has_movements: bool,
    lp: LinearProgram,
    /// By facility, for the whole class.
    sharers: Groups,
    /// By time slot and then kind, for the whole class.
    holders: Groups,
    /// By family, for the present client.
    families: Groups,
    /// By element, for the present client.
    elements: Groups,
    /// By kind, for the present client and block.
    kinds: Groups,
}

impl<'a> Builder<'a> {
    fn new(problem: &'a Problem, weights: RankWeights) -> Self {
        let [sharers, holders, families, elements, kinds] = Default::default();
        let (lp, has_movements) =
            (LinearProgram::new(Tuning::of(problem).filling_steps), problem.has_movements());
        Self { problem, weights, has_movements, lp, sharers, holders, families, elements, kinds }
    }

    /// Places (1), families (2), coverage (3) and holding (4) for one client, whose picks are the
    /// variables from `first` on.
    fn add_client(&mut self, picks: &[(u32, u32)], first: Variable) {
        let (problem, client) = (self.problem, picks[0].0 as usize);
        let block_of = |pick: &(u32, u32)| problem.offers[pick.1 as usize].block;
        let mut next = first;
        let mut blocks = Vec::new();
        for in_block in picks.chunk_by(|a, b| block_of(a) == block_of(b)) {
            let variables: Vec<Variable> = (next..).take(in_block.len()).collect();
            for (&(_, offer), &variable) in in_block.iter().zip(&variables) {
                self.add_to_groups(client, offer as usize, variable);
            }
            self.add_holding(client, block_of(&in_block[0]));
            next += in_block.len() as Variable;
            blocks.push((problem.client_block(client, block_of(&in_block[0])).places, variables));
        }
        let Self { lp, weights, .. } = self;
        // Elements that the same picks cover need only one row.
        let merges = self.has_movements;
        let mut covers: Vec<(Vec<Variable>, f32)> = Vec::new();
        self.elements.drain(|element, members| {
            let bonus = weights.points(problem.coverage_bonus[element].max(0));
            match covers.iter_mut().find(|(known, _)| merges && known == members) {
                Some((_, sum)) => *sum += bonus,
                None => covers.push((members.to_vec(), bonus)),
            }
        });
        for (members, bonus) in covers {
            lp.add_row(&members, Constraint::Cover(bonus), 0.0, None);
        }
        self.families.drain(|_, members| {
            // A request is on offer in every block and can be met once, so its row will bind.
            let cell = problem.cell(client, picks[(members[0] - first) as usize].1 as usize);
            let price = if cell.is(Cell::REQUESTED) { weights.request } else { 0.0 };
            if members.len() > 1 {
                lp.add_row(members, Constraint::AtMost(1.0), price, None);
            }
        });
        for (places, members) in blocks {
            let mut reduced_costs: Vec<f32> =
                members.iter().map(|&each| lp.unclamped(each as usize)).collect();
            let last_in = (places + SPARE_PICKS).min(reduced_costs.len() - 1);
            let marginal = *reduced_costs.select_nth_unstable_by(last_in, |a, b| b.total_cmp(a)).1;
            let price = (marginal - PRICE_MARGIN).clamp(0.0, weights.slot * HIGHEST_PRICE_SLOTS);
            lp.add_row(&members, Constraint::AtMost(places as f32), price, None);
        }
    }

    fn add_to_groups(&mut self, client: usize, offer: usize, variable: Variable) {
        let (problem, details) = (self.problem, &self.problem.offers[offer]);
        if problem.cell(client, offer).is(Cell::SHARES) {
            self.sharers.add(problem.facility(offer), variable);
        }
        self.families.add(problem.family(client, offer) as usize, variable);
        bits(details.elements & problem.wanted[client])
            .for_each(|element| self.elements.add(element, variable));
        bits(details.kinds).for_each(|kind| self.kinds.add(kind, variable));
    }

    /// Holding (4): a client holds a kind once, however many of their picks in the block need it.
    fn add_holding(&mut self, client: usize, block: usize) {
        let Self { problem, lp, holders, .. } = self;
        let client_block = problem.client_block(client, block);
        self.kinds.drain(|kind, users| {
            let resource = client_block.time_slot * problem.capacity.len() + kind;
            // Where at most one pick can need the kind, the picks themselves stand in for `hold`.
            if client_block.places == 1 || users.len() == 1 {
                return users.iter().for_each(|&user| holders.add(resource, user));
            }
            let hold = lp.add_variable(0.0);
            lp.add_upper_bounds(users, hold);
            lp.add_row(users, Constraint::AtMostTimes(client_block.places as f32, hold), 0.0, None);
            holders.add(resource, hold);
        });
    }

    /// Sharing (6) and its cut (7). Every sharer's gain has the bonus, so `open` takes one back.
    fn add_sharing(&mut self, picks: &[(u32, u32)], shared: f32) {
        let (problem, lp) = (self.problem, &mut self.lp);
        let time_slots: Vec<usize> =
            (0..problem.blocks).map(|block| problem.time_slots_used(block)).collect();
        let client = |variable: &Variable| picks[*variable as usize].0;
        self.sharers.drain(|facility, sharers| {
            let details = &problem.offers[facility];
            let kinds = |&each: &Variable| problem.offers[picks[each as usize].1 as usize].kinds;
            let all_need = sharers.iter().map(kinds).fold(Kinds::MAX, |all, kinds| all & kinds);
            let at_once = bits(all_need).map(|kind| problem.capacity[kind]).min();
            let most = at_once.map_or(sharers.len(), |at_once| at_once * time_slots[details.block]);
            if most.min(sharers.len()) == 1 {
                return sharers.iter().for_each(|&each| lp.add_gain(each as usize, -shared));
            }
            let open = lp.add_variable(-shared);
            lp.add_upper_bounds(sharers, open);
            // A client's picks together are under it too, which is much the tighter.
            for own in sharers.chunk_by(|a, b| client(a) == client(b)).filter(|own| own.len() > 1) {
                lp.add_row(own, Constraint::AtMostTimes(1.0, open), 0.0, None);
            }
            // The same cut for the part of a movement that needs one kind.
            for kind in
                bits(sharers.iter().map(kinds).fold(0, |any, kinds| any | kinds) & !all_need)
            {
                let users: Vec<Variable> =
                    sharers.iter().copied().filter(|it| kinds(it) >> kind & 1 == 1).collect();
                let most = problem.capacity[kind] * time_slots[details.block];
                if most < users.chunk_by(|a, b| client(a) == client(b)).count()
                    && most <= LARGEST_CUT
                {
                    lp.add_row(&users, Constraint::AtMostTimes(most as f32, open), 0.0, None);
                }
            }
            // Without the cut, many clients could each take a small fraction of the offer, and
            // together pay for opening only that fraction.
            if most < sharers.len() && most <= LARGEST_CUT {
                lp.add_row(sharers, Constraint::AtMostTimes(most as f32, open), 0.0, None);
            }
        });
    }

    /// Capacity (5). The rows are labelled, so that the local search can read their prices.
    fn add_capacities(&mut self) {
        let (problem, lp) = (self.problem, &mut self.lp);
        self.holders.drain(|resource, holders| {
            let capacity = problem.capacity[resource % problem.capacity.len()];
            lp.add_row(holders, Constraint::AtMost(capacity as f32), 0.0, Some(resource as u32));
        });
    }
}

/// The members of rows to come, by a small key. Draining keeps the memory for the next use.
#[derive(Default)]
struct Groups {
    members: Vec<Vec<Variable>>,
    in_use: Vec<usize>,
}

impl Groups {
    fn add(&mut self, group: usize, variable: Variable) {
        if group >= self.members.len() {
            self.members.resize(group + 1, Vec::new());
        }
        if self.members[group].is_empty() {
            self.in_use.push(group);
        }
        self.members[group].push(variable);
    }

    fn drain(&mut self, mut each: impl FnMut(usize, &[Variable])) {
        for group in self.in_use.drain(..) {
            each(group, &self.members[group]);
            self.members[group].clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::problem::{ClientBlock, Offer};
    use super::*;

    /// The bound on what `clients` earn by sharing one exercise, with equipment for `capacity`.
    fn most_for_sharing(clients: usize, capacity: usize, time_slots: usize) -> f64 {
        let offer = Offer {
            block: 0,
            facility: 0,
            kinds: 1,
            elements: 0,
            family: 0,
            own_family: 1,
            appeal: 0,
        };
        let client_blocks =
            |client| (0..time_slots).map(move |block| (block + client) % time_slots);
        let problem = Problem {
            blocks: time_slots,
            offers: vec![offer],
            cells: vec![Cell { quarters: 0, flags: Cell::ALLOWED | Cell::SHARES }; clients],
            client_blocks: (0..clients)
                .flat_map(client_blocks)
                .map(|time_slot| ClientBlock { places: 1, time_slot })
                .collect(),
            wanted: vec![0; clients],
            coverage_bonus: [0; _],
            shared_bonus: 4 * QUARTER,
            capacity: vec![capacity],
            steps: Default::default(),
        };
        let picks: Vec<_> = (0..clients as u32).map(|client| (client, 0)).collect();
        let mut lp =
            formulate(&problem, &picks, RankWeights { slot: 0.0, ..RankWeights::BALANCED });
        lp.improve(500, 0.5, || true);
        (lp.bound() * 100.0).round() / 100.0
    }

    #[test]
    fn no_more_share_an_exercise_than_its_equipment_allows() {
        assert_eq!(
            [1, 2, 3, 6].map(|capacity| most_for_sharing(6, capacity, 1)),
            [0.0, 1.0, 2.0, 5.0]
        );
    }

    #[test]
    fn in_a_circuit_each_time_slot_has_the_equipment_in_turn() {
        assert_eq!([1, 2].map(|capacity| most_for_sharing(6, capacity, 2)), [1.0, 3.0]);
    }
}
