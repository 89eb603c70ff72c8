//! From a class to a [`Problem`] in plain numbers, and from its [`Solution`] back to a draft.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::problem::{Cell, ClientBlock, Elements, Offer, Problem, QUARTER, Worth};
use super::scarce::Scarce;
use super::solution::Solution;
use super::steps::{Cost, Steps};
use super::tie_break::Taste;
use super::{Frame, Wishes};
use crate::catalog::{Ix, Muscle, Pattern};
use crate::group::merit::Judge;
use crate::group::objective::{TARGET_STEPS, can_share};
use crate::group::template::BALANCE_GROUPS;
use crate::group::training::{BODY_PARTS, WEEK_NEEDS, body_part, for_variety, is_lift};
use crate::group::{Class, Draft, Origin, Pick, taste};
use crate::points::Points;
use crate::rng::mix;
use crate::vocab::Vocabulary;

/// Clients times offers, which sets the planner's memory. Past this, each block keeps only the
/// requests and the exercises that score best overall, and no bound is reported.
const MOST_CELLS: usize = 12_000_000;
/// Appeal is a mean over the class, kept to one part in this many of a quarter point.
const APPEAL_RESOLUTION: u32 = 16;
// Elements are the muscles, the template's balance groups, the patterns, the parts of a
// whole workout, and the week's needs.
const FIRST_BALANCE_ELEMENT: usize = Muscle::ALL.len();
const FIRST_PATTERN_ELEMENT: usize = FIRST_BALANCE_ELEMENT + BALANCE_GROUPS.most;
const FIRST_BODY_ELEMENT: usize = FIRST_PATTERN_ELEMENT + Pattern::ALL.len();
const FIRST_WEEK_ELEMENT: usize = FIRST_BODY_ELEMENT + BODY_PARTS.len();

pub struct Translation<'a> {
    class: &'a Class,
    fixed: &'a Draft,
    frame: &'a Frame,
    problem: Problem,
    /// For each of the problem's clients, their position in the class.
    members: Vec<usize>,
    /// For each offer, its exercise. They are sorted within a block.
    exercises: Vec<Ix>,
    is_exact: bool,
}

impl<'a> Translation<'a> {
    pub fn new(
        class: &'a Class,
        fixed: &'a Draft,
        frame: &'a Frame,
        wishes: &Wishes,
        steps: &Steps,
    ) -> Self {
        let (members, weights) = (class.clients_by_id(), class.weights);
        let scarce = Scarce::new(class, frame.stations.as_ref());
        let element_weight = |element| match element {
            ..FIRST_BALANCE_ELEMENT => weights.target + weights.goal * TARGET_STEPS,
            FIRST_BALANCE_ELEMENT..FIRST_PATTERN_ELEMENT => weights.balance,
            FIRST_PATTERN_ELEMENT..FIRST_BODY_ELEMENT => weights.variety,
            FIRST_BODY_ELEMENT..FIRST_WEEK_ELEMENT => {
                weights.whole_body * BODY_PARTS[element - FIRST_BODY_ELEMENT]
            }
            _ => weights.week,
        };
        let fixed_of = fixed.by_client();
        let problem = Problem {
            blocks: class.template.blocks.len(),
            offers: Vec::new(),
            cells: Vec::new(),
            client_blocks: members
                .iter()
                .flat_map(|&member| client_blocks(fixed, frame, member, &fixed_of[member]))
                .collect(),
            wanted: members.iter().map(|&member| wanted(class, member)).collect(),
            coverage_bonus: std::array::from_fn(|element| worth(element_weight(element))),
            shared_bonus: worth(weights.shared - weights.movements),
            capacity: scarce.capacity.clone(),
            steps: steps.clone(),
        };
        let is_exact = scarce.is_exact;
        let mut this =
            Self { class, fixed, frame, problem, members, exercises: Vec::new(), is_exact };
        let welcome = || wishes.kept.iter().chain(&wishes.also_welcome);
        this.add_offers(&scarce, welcome().chain(&fixed.picks));
        this.add_cells();
        for &pick in welcome().filter(|pick| frame.equips(class, pick.block, pick.exercise)) {
            this.mark(pick, Cell::KEPT);
        }
        fixed.picks.iter().for_each(|&pick| this.mark(pick, Cell::FIXED));
        this
    }

    /// Whether nothing was left out to keep the problem small, so that a bound on it is a true one.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The solution to start from: the fixed and kept picks.
    pub fn start(&self, wishes: &Wishes) -> Solution<'_> {
        let mut solution = Solution::new(&self.problem);
        for (client, offer) in self.fixed.picks.iter().filter_map(|&pick| self.find(pick)) {
            solution.add_unchecked(client, offer);
        }
        for (client, offer) in wishes.kept.iter().filter_map(|&pick| self.find(pick)) {
            solution.try_add(client, offer);
        }
        solution
    }

    /// The fixed picks as they were given, then the rest of `solution`.
    pub fn draft(&self, solution: &Solution<'_>) -> Draft {
        let chosen = solution
            .each_pick()
            .filter(|&(client, offer)| !self.problem.cell(client, offer).is(Cell::FIXED));
        let picks = chosen.map(|(client, offer)| Pick {
            block: self.problem.offers[offer].block,
            client: self.members[client],
            exercise: self.exercises[offer],
            origin: Origin::Planner,
        });
        Draft {
            picks: self.fixed.picks.iter().copied().chain(picks).collect(),
            ..self.fixed.clone()
        }
    }

    pub fn taste(&self, seed: u64) -> impl Taste {
        CoachsTaste { translation: self, seed: mix(seed) }
    }

    /// Lists each block's exercises, the `named` ones among them.
    fn add_offers<'p>(&mut self, scarce: &Scarce, named: impl Iterator<Item = &'p Pick>) {
        let class = self.class;
        let mut appeal = vec![0_u32; class.catalog.len()];
        let mut is_requested = vec![false; class.catalog.len()];
        for member in &class.members {
            member
                .scores
                .iter()
                .for_each(|(ix, score)| appeal[ix.index()] += 1 + score.quarters() as u32);
            let named = member.profile.requests.iter().copied().chain(member.training.due());
            named.for_each(|ix| is_requested[ix.index()] = true);
        }
        let mut named_in = vec![Vec::new(); self.problem.blocks];
        named.for_each(|pick| named_in[pick.block].push(pick.exercise));
        let usable = class.catalog.iter().map(|(ix, _)| ix);
        let usable: Vec<Ix> =
            usable.filter(|&ix| appeal[ix.index()] > 0 && class.has_equipment_for(ix)).collect();
        let most = MOST_CELLS / self.problem.client_blocks.len();
        for (block, mut exercises) in named_in.into_iter().enumerate() {
            if !self.fixed.done[block] {
                let has_stand_ins = class.members.iter().any(|member| member.lacks[block]);
                let mut open: Vec<Ix> = usable
                    .iter()
                    .copied()
                    .filter(|&ix| {
                        is_requested[ix.index()]
                            || class.suits(block, ix)
                            || (has_stand_ins && class.may_stand_in(block, ix))
                    })
                    .collect();
                if open.len() > most {
                    open.sort_by_key(|ix| Reverse((is_requested[ix.index()], appeal[ix.index()])));
                    open.truncate(most);
                    self.is_exact = false;
                }
                exercises.extend(open);
            }
            exercises.sort();
            exercises.dedup();
            let mut facilities = FxHashMap::default();
            for ix in exercises {
                let next = self.exercises.len() as u32;
                let mean_appeal =
                    APPEAL_RESOLUTION * appeal[ix.index()] / class.members.len() as u32;
                self.problem.offers.push(Offer {
                    block,
                    facility: *facilities.entry(class.movement(block, ix)).or_insert(next),
                    kinds: if self.fixed.done[block] {
                        0
                    } else {
                        scarce.needed_by(class, block, ix)
                    },
                    elements: elements(class, ix),
                    family: class.family(ix, false) as u32,
                    own_family: class.family(ix, true) as u32,
                    appeal: mean_appeal as u16,
                });
                self.exercises.push(ix);
            }
        }
    }

    fn add_cells(&mut self) {
        let (class, catalog) = (self.class, &self.class.catalog);
        let is_open = |(offer, &ix): (&Offer, &Ix)| {
            !self.fixed.done[offer.block] && self.frame.equips(class, offer.block, ix)
        };
        let is_open: Vec<bool> =
            self.problem.offers.iter().zip(&self.exercises).map(is_open).collect();
        // A member's score for each exercise, and its value in any block once that is needed.
        let mut by_exercise: Vec<Option<(Points, Option<Points>)>> = vec![None; catalog.len()];
        let mut cells = Vec::with_capacity(self.members.len() * is_open.len());
        for &member in self.members.iter().take_while(|_| !self.problem.steps.are_stopped()) {
            self.problem.steps.spend(Cost::CELL, is_open.len() + 2 * catalog.len());
            by_exercise.fill(None);
            let (profile, judge) = (&class.members[member].profile, Judge::new(class, member));
            // Another entry for a requested exercise would let the client do it twice.
            let is_duplicate = |ix| {
                let is_twin = |&r: &Ix| r != ix && catalog.canonical(r) == catalog.canonical(ix);
                profile.requests.iter().any(is_twin) && !profile.requested(ix)
            };
            let scores = class.members[member].scores.iter().filter(|&(ix, _)| !is_duplicate(ix));
            scores.for_each(|(ix, score)| by_exercise[ix.index()] = Some((score, None)));
            cells.extend(self.exercises.iter().enumerate().map(|(offer, &ix)| {
                let block = self.problem.offers[offer].block;
                match &mut by_exercise[ix.index()] {
                    Some((score, value))
                        if is_open[offer] && class.is_offered(member, block, ix) =>
                    {
                        let value =
                            *value.get_or_insert_with(|| judge.anywhere(ix, *score).total());
                        self.cell(member, ix, *score, value + judge.in_block(block, ix).total())
                    }
                    _ => Cell::default(),
                }
            }));
        }
        cells.resize(self.members.len() * is_open.len(), Cell::default());
        self.problem.cells = cells;
    }

    /// Each sharer pays for the movement, and the sharing bonus pays all but the first back.
    fn cell(&self, member: usize, ix: Ix, score: Points, value: Points) -> Cell {
        let value = value + self.class.weights.movements.when(can_share(score));
        let flags = Cell::ALLOWED
            | if can_share(score) { Cell::SHARES } else { 0 }
            | if self.class.members[member].profile.requested(ix) { Cell::REQUESTED } else { 0 };
        Cell { quarters: value.quarters().clamp(i16::MIN.into(), i16::MAX.into()) as i16, flags }
    }

    /// A fixed or kept pick is allowed even where the planner wouldn't have offered it.
    fn mark(&mut self, pick: Pick, flag: u8) {
        let Some((client, offer)) = self.find(pick) else { return };
        let at = client * self.exercises.len() + offer;
        if !self.problem.cells[at].is(Cell::ALLOWED) {
            let score = self.class.score(pick.client, pick.exercise);
            let value = Judge::new(self.class, pick.client).pick(pick.block, pick.exercise).total();
            self.problem.cells[at] = self.cell(pick.client, pick.exercise, score, value);
        }
        self.problem.cells[at].flags |= flag;
    }

    /// A pick as the problem's client and offer.
    fn find(&self, pick: Pick) -> Option<(usize, usize)> {
        let offers = self.problem.offers_in(pick.block);
        let offer = offers.start + self.exercises[offers].binary_search(&pick.exercise).ok()?;
        Some((self.members.iter().position(|&member| member == pick.client)?, offer))
    }
}

struct CoachsTaste<'a> {
    translation: &'a Translation<'a>,
    seed: u64,
}

impl Taste for CoachsTaste<'_> {
    fn liking(&self, client: usize, offer: usize) -> i32 {
        let Translation { class, members, exercises, .. } = self.translation;
        let variety = mix(self.seed ^ exercises[offer].index() as u64) % taste::VARIETY;
        taste::liking(&class.members[members[client]].profile, &class.catalog[exercises[offer]])
            + variety as i32
    }

    fn together(&self, one: usize, other: usize) -> i32 {
        let Translation { class, exercises, .. } = self.translation;
        taste::sameness(&class.catalog[exercises[one]], &class.catalog[exercises[other]])
    }
}

fn worth(points: Points) -> Worth {
    Worth::from(points.quarters()) * QUARTER
}

/// A done block has places for what was done in it and no more. `own` are the member's fixed picks.
fn client_blocks(
    fixed: &Draft,
    frame: &Frame,
    member: usize,
    own: &[Pick],
) -> impl Iterator<Item = ClientBlock> {
    frame.places.iter().enumerate().map(move |(block, &places)| {
        let own = own.iter().filter(|pick| pick.block == block);
        let places = own.count().max(if fixed.done[block] { 0 } else { places });
        ClientBlock { places, time_slot: fixed.time_slot(member, block) }
    })
}

/// The member's target muscles, every balance group and pattern, and what their week lacks.
fn wanted(class: &Class, member: usize) -> Elements {
    let (member, weights) = (&class.members[member], class.weights);
    let targets = member.profile.targets.iter().map(Muscle::index);
    let patterns = FIRST_PATTERN_ELEMENT..FIRST_BODY_ELEMENT;
    let lacking = (0..WEEK_NEEDS.len()).filter(|&need| member.training.week_lacks(need));
    (targets.chain(FIRST_BALANCE_ELEMENT..FIRST_PATTERN_ELEMENT))
        .chain(patterns.filter(|_| weights.variety != Points::ZERO))
        .chain(
            (FIRST_BODY_ELEMENT..FIRST_WEEK_ELEMENT).filter(|_| weights.whole_body != Points::ZERO),
        )
        .chain(lacking.filter(|_| weights.week != Points::ZERO).map(|it| FIRST_WEEK_ELEMENT + it))
        .map(|element| 1 << element)
        .sum()
}

/// The exercise's primary muscle, its pattern, and the groups that have its pattern.
fn elements(class: &Class, ix: Ix) -> Elements {
    let exercise = &class.catalog[ix];
    let muscle = exercise.primary_muscle.map_or(0, |muscle| 1 << muscle.index());
    let Some(pattern) = exercise.movement_pattern else { return muscle };
    let groups = class.template.balance.iter().zip(FIRST_BALANCE_ELEMENT..);
    let needs = WEEK_NEEDS.iter().zip(FIRST_WEEK_ELEMENT..).filter(|_| is_lift(exercise));
    let covered = (groups.filter(|(group, _)| group.contains(pattern)).map(|(_, it)| it))
        .chain(needs.filter(|(need, _)| need.contains(&pattern)).map(|(_, it)| it))
        .chain(body_part(exercise).map(|part| FIRST_BODY_ELEMENT + part))
        .chain([FIRST_PATTERN_ELEMENT + for_variety(pattern, &class.template.balance).index()]);
    covered.map(|element| 1 << element).sum::<Elements>() | muscle
}
