//! Each pick's sets, and how long they take.

use rustc_hash::FxHashMap;

use super::turns::{self, ItemUsed};
use super::{Class, Draft, Pick, SetDose, dosage};
use crate::catalog::{Function, Level, Loading};
use crate::dose::Dose;

/// The rest after an exercise's last set is spent moving on too.
const SECONDS_TO_SET_UP: u32 = 30;
/// To hand an item on, and change its load.
const SECONDS_TO_CHANGE: u32 = 15;
/// For the lighter sets that lead up to a barbell lift, and the more for each person who shares.
const RAMP_UP_SECONDS: u32 = 150;
const RAMP_UP_TURN_SECONDS: u32 = 30;

/// Who chose a dose. Only Spotter's own are cut for time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Author {
    Spotter,
    Template,
    Programme,
    /// The draft has it.
    Proposal,
}

#[derive(Debug, Clone)]
pub(super) struct Dosed {
    pub pick: Pick,
    pub dose: Dose,
    pub author: Author,
    /// A coach gave the dose.
    pub is_edited: bool,
    /// Every working entry in order, where they differ. `dose` is then the heaviest.
    pub sets_in_full: Vec<Dose>,
    pub ramp_up: Vec<Dose>,
    pub load_reason: Option<String>,
    pub items: Vec<ItemUsed>,
    /// The most people who take turns with the client, the client among them.
    pub crowd: u32,
}

/// The doses of a draft, with no loads yet but those that came with a dose.
#[derive(Debug, Clone)]
pub(super) struct Schedule {
    /// By block, then client, then running order.
    pub rows: Vec<Dosed>,
    /// For each client: whether their sets were all dealt from their usual total.
    pub is_dealt: Vec<bool>,
}

impl Schedule {
    pub fn new(class: &Class, draft: &Draft) -> Self {
        let (mut rows, mut is_dealt) = (Vec::new(), Vec::new());
        let set: FxHashMap<_, _> = draft.doses.iter().rev().map(|it| (it.pick.key(), it)).collect();
        for (client, mut picks) in draft.by_client().into_iter().enumerate() {
            picks.sort_by_key(|&pick| running_order(class, pick));
            let profile = &class.members[client].profile;
            let exercises: Vec<_> =
                picks.iter().map(|pick| &class.catalog[pick.exercise]).collect();
            let missed = places_missed(class, draft, client, &picks);
            let doses = match class.template.circuit {
                Some(circuit) => {
                    exercises.iter().map(|it| dosage::station(profile, circuit, it)).collect()
                }
                None => dosage::workout(profile, &exercises, missed, class.is_coached()),
            };
            let first = rows.len();
            rows.extend(
                picks
                    .into_iter()
                    .zip(doses)
                    .map(|(pick, dose)| dosed(class, pick, dose, set.get(&pick.key()).copied())),
            );
            let is_own = rows[first..].iter().all(|row: &Dosed| row.author == Author::Spotter);
            is_dealt.push(is_own && missed == 0 && class.template.circuit.is_none());
        }
        rows.sort_by_key(|row| row.pick.block);
        let mut schedule = Self { rows, is_dealt };
        schedule.arrange_turns(class);
        schedule
    }

    pub fn arrange_turns(&mut self, class: &Class) {
        let blocks = self.rows.chunk_by_mut(|a, b| a.pick.block == b.pick.block);
        blocks.for_each(|rows| turns::arrange(class, rows));
    }

    pub fn in_block(&self, block: usize) -> &[Dosed] {
        let start_of = |block| self.rows.partition_point(|row| row.pick.block < block);
        &self.rows[start_of(block)..start_of(block + 1)]
    }

    pub fn block_minutes(&self, class: &Class, block: usize) -> u32 {
        minutes(class, self.in_block(block))
    }
}

/// A block lasts as long as its slowest client.
pub(super) fn minutes(class: &Class, block: &[Dosed]) -> u32 {
    let clients = block.chunk_by(|a, b| a.pick.client == b.pick.client);
    let seconds = clients.map(|own| own.iter().map(|row| row.seconds(class)).sum::<u32>());
    seconds.max().unwrap_or_default().div_ceil(60)
}

impl Dosed {
    /// About how long all its sets take, with setting up and waiting for a turn.
    pub fn seconds(&self, class: &Class) -> u32 {
        if let Some(circuit) = class.template.circuit {
            return self.dose.sets * (circuit.work_seconds + circuit.rest_seconds);
        }
        let exercise = &class.catalog[self.pick.exercise];
        let entry = |dose: &Dose| {
            let work = dose.work_seconds(exercise.is_steady());
            let round_the_crowd =
                (self.crowd > 1).then_some(self.crowd * (work + SECONDS_TO_CHANGE));
            dose.sets
                * (work + dose.rest_seconds.unwrap_or_default())
                    .max(round_the_crowd.unwrap_or_default())
        };
        let ramp_up = RAMP_UP_SECONDS + RAMP_UP_TURN_SECONDS * (self.crowd - 1);
        SECONDS_TO_SET_UP
            + ramp_up * u32::from(self.ramps_up(class))
            + self.entries().iter().map(entry).sum::<u32>()
    }

    pub fn entries(&self) -> &[Dose] {
        if self.sets_in_full.is_empty() {
            std::slice::from_ref(&self.dose)
        } else {
            &self.sets_in_full
        }
    }

    /// Whether it is heavy barbell work, which takes lighter sets first.
    pub fn ramps_up(&self, class: &Class) -> bool {
        const MOST_REPS: u32 = 10;
        let exercise = &class.catalog[self.pick.exercise];
        exercise.loading == Loading::Barbell
            && exercise.is_main_lift()
            && class.template.circuit.is_none()
            && self.dose.reps.is_some_and(|reps| reps.min <= MOST_REPS)
    }
}

/// Written work comes in its own order. Otherwise big lifts come first, while the client is fresh,
/// and work for the breath comes last.
pub(super) fn running_order(class: &Class, pick: Pick) -> impl Ord + use<> {
    let exercise = &class.catalog[pick.exercise];
    let entry = class.version(pick.block, pick.exercise).map_or(usize::MAX, |it| it.entry);
    let is_last = class.is_coached() && exercise.function_tags.contains(Function::Capacity);
    (pick.block, pick.client, entry, is_last, !exercise.is_main_lift(), pick.exercise)
}

/// `usual`, unless a coach or the client's programme has said otherwise. `set` is the draft's.
fn dosed(class: &Class, pick: Pick, usual: Dose, set: Option<&SetDose>) -> Dosed {
    let (member, exercise) = (&class.members[pick.client], &class.catalog[pick.exercise]);
    let adaptation = member.profile.filter().adaptation(exercise);
    let (sets_in_full, ramp_up, items) = Default::default();
    let mut row = Dosed {
        pick,
        dose: usual,
        author: Author::Spotter,
        is_edited: set.is_some_and(|it| it.is_edited),
        sets_in_full,
        ramp_up,
        load_reason: None,
        items,
        crowd: 1,
    };
    if class.template.circuit.is_some() && set.is_none() {
        return row;
    }
    let due = member.training.due_sets(pick.exercise).filter(|_| class.is_coached());
    let version = class.version(pick.block, pick.exercise);
    // A limit that has come in since a class began calls for a new dose.
    let proposed = set.filter(|it| it.is_edited || adaptation.fit(it.dose) == it.dose);
    if let Some(version) = version.filter(|it| it.written == pick.exercise || due.is_none()) {
        let written = &class.template.blocks[pick.block].exercises[version.entry];
        row.dose = match version.written == pick.exercise {
            true => written.over(usual),
            false => written.over_a_stand_in(usual, &class.catalog[version.written], exercise),
        };
        if version.written != pick.exercise && member.profile.strength == Level::VeryLow {
            row.dose.sets = row.dose.sets.min(usual.sets);
        }
        if written.sets.is_some() {
            row.author = Author::Template;
        }
    } else if let Some(sets) = due.filter(|sets| sets.iter().all(|&it| adaptation.fit(it) == it)) {
        let with_rest =
            |it: &Dose| Dose { rest_seconds: it.rest_seconds.or(usual.rest_seconds), ..*it };
        let kg = |it: &Dose| it.load.map_or(0.0, |load| load.kg());
        row.sets_in_full = sets.iter().map(with_rest).collect();
        let heaviest = row
            .sets_in_full
            .iter()
            .max_by(|a, b| kg(a).total_cmp(&kg(b)).then(a.sets.cmp(&b.sets)));
        (row.dose, row.author) = (*heaviest.unwrap_or(&usual), Author::Programme);
        row.load_reason = Some("As their programme has it.".into());
        row.sets_in_full.retain(|_| sets.len() > 1 && proposed.is_none_or(|it| !it.is_edited));
    }
    if let Some(proposed) = proposed {
        (row.dose, row.author, row.load_reason) =
            (proposed.dose, Author::Proposal, proposed.load_reason.clone());
        if adaptation.fit(row.dose).rpe != row.dose.rpe {
            (row.dose.load, row.load_reason) = (None, None);
        }
    }
    row.dose = adaptation.fit(row.dose);
    row
}

/// The places in done blocks that a latecomer wasn't there for: they had a choice, and no pick.
fn places_missed(class: &Class, draft: &Draft, client: usize, picks: &[Pick]) -> usize {
    let was_missed = |&block: &usize| {
        draft.done[block]
            && picks.iter().all(|pick| pick.block != block)
            && class.offers(client, block).next().is_some()
    };
    let missed = (0..draft.done.len()).filter(was_missed);
    missed.map(|block| class.template.blocks[block].max_exercises).sum()
}
