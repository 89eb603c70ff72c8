//! The hard rules. They are written apart from the planner, so that they can catch it out.

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Class, Draft, Pick};
use crate::catalog::Ix;
use crate::code::Code;
use crate::fault::Fault;
use crate::limit::Exclusion;
use crate::text;

/// A hard rule that a pick breaks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Violation {
    /// A filter's rule such as `joint`, or `block_filter`, `max_exercises`, `repeat` or `equipment`.
    pub rule: Code,
    pub client: String,
    pub block: String,
    pub exercise: String,
    pub message: String,
}

impl Violation {
    /// Whether the pick would be legal by itself.
    pub(super) fn is_about_other_picks(&self) -> bool {
        matches!(self.rule, Code::Equipment | Code::Repeat | Code::MaxExercises)
    }
}

impl From<Violation> for Fault {
    fn from(violation: Violation) -> Self {
        Fault::new(violation.rule, violation.message)
    }
}

/// A [`Violation`] before it is put into words.
#[derive(Debug, Clone, Copy)]
pub(super) enum Breach {
    Filter(Exclusion),
    BlockFilter,
    /// Of this earlier pick.
    Repeat(Pick),
    TooMany,
    /// Of this kind of equipment.
    NoneFree(u16),
    AtOtherStations(u16),
}

/// What a client may do only once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Once {
    Exercise(usize),
    Family(usize),
}

/// The picks admitted so far, and the judge of the next one.
pub struct Ledger<'a> {
    class: &'a Class,
    frame: &'a Draft,
    picks: Vec<Pick>,
    /// By client: the position in `picks` of their first of each exercise and family.
    firsts: Vec<FxHashMap<Once, usize>>,
    /// By client, then block: how many picks they have there.
    filled: Vec<usize>,
    /// The clients who hold a kind of equipment, by time slot and kind.
    holders: FxHashMap<(usize, u16), Vec<usize>>,
    /// In a circuit: how many hold a kind, by station and then time slot.
    at_stations: FxHashMap<u16, Vec<Vec<usize>>>,
    /// In a circuit: how many items of a kind the stations need together.
    items: FxHashMap<u16, usize>,
}

impl<'a> Ledger<'a> {
    /// An empty ledger for the done blocks and start stations of `frame`.
    pub fn new(class: &'a Class, frame: &'a Draft) -> Self {
        Self {
            class,
            frame,
            picks: Vec::new(),
            firsts: vec![FxHashMap::default(); class.members.len()],
            filled: vec![0; class.members.len() * frame.done.len()],
            items: FxHashMap::default(),
            holders: FxHashMap::default(),
            at_stations: FxHashMap::default(),
        }
    }

    /// A ledger of the legal picks of `draft`, other than `left_out`.
    pub fn without(class: &'a Class, draft: &'a Draft, left_out: Option<Pick>) -> Self {
        let mut ledger = Self::new(class, draft);
        let kept = draft.picks.iter().filter(|&&pick| Some(pick) != left_out);
        for &pick in kept {
            ledger.try_admit(pick);
        }
        ledger
    }

    /// Adds `pick`, unless it breaks a rule.
    pub fn admit(&mut self, pick: Pick) -> Result<(), Box<Violation>> {
        self.check(pick).map(|()| self.record(pick))
    }

    /// The same, for a caller who has no use for the reason.
    pub(super) fn try_admit(&mut self, pick: Pick) -> bool {
        let is_legal = self.breach(pick).is_none();
        if is_legal {
            self.record(pick);
        }
        is_legal
    }

    /// How many picks a client has in a block.
    pub(super) fn filled(&self, client: usize, block: usize) -> usize {
        self.filled[client * self.frame.done.len() + block]
    }

    pub(super) fn breach(&self, pick: Pick) -> Option<Breach> {
        let is_history = self.frame.done[pick.block];
        if is_history {
            return self.too_many(pick);
        }
        let unfit = self.fails_a_filter(pick).or_else(|| self.repeats(pick));
        unfit
            .or_else(|| self.too_many(pick))
            .or_else(|| self.lacks_equipment(pick))
            .or_else(|| self.kinds_to_move(pick).next().map(Breach::AtOtherStations))
    }

    /// Whether `exercise` could take the place of `out`, which was admitted and is not done.
    ///
    /// It answers as a ledger [`without`](Self::without) `out` would, at no cost in the class's size.
    pub(super) fn allows_swap(&self, out: Pick, exercise: Ix) -> bool {
        let pick = Pick { exercise, ..out };
        let firsts = self.once(pick).map(|once| self.firsts[out.client].get(&once));
        let frees = |kind: u16| self.class.catalog.needs(out.exercise).contains(&kind);
        firsts.into_iter().flatten().all(|&at| self.picks[at] == out)
            && self.fails_a_filter(pick).is_none()
            && self.lacks_equipment(pick).is_none()
            && self.kinds_to_move(pick).all(frees)
    }

    /// The first rule that adding `pick` would break.
    pub fn check(&self, pick: Pick) -> Result<(), Box<Violation>> {
        let Some((rule, cause)) = self.breach(pick).map(|it| it.in_words(self.class, pick)) else {
            return Ok(());
        };
        let profile = &self.class.members[pick.client].profile;
        let block = &self.class.template.blocks[pick.block];
        let exercise = &self.class.catalog[pick.exercise];
        Err(Box::new(Violation {
            rule,
            client: profile.id.to_string(),
            block: block.id.clone(),
            exercise: exercise.id.to_string(),
            message: format!("{}, {}: {} {cause}", profile.name, block.name, exercise.name),
        }))
    }

    /// What to set out for the whole class.
    pub(super) fn to_set_out(&self) -> super::Room {
        if self.class.template.circuit.is_none() || !self.class.is_coached() {
            return self.peak(|_, _| true);
        }
        let kinds = self.class.catalog.kinds();
        let named =
            |(&kind, &items): (&u16, &usize)| (kinds[usize::from(kind)].clone(), items as u32);
        self.items.iter().map(named).collect()
    }

    /// The most items of each kind in use at once, by those whom `counts` accepts.
    pub(super) fn peak(&self, counts: impl Fn(usize, usize) -> bool) -> super::Room {
        let mut peaks: FxHashMap<u16, u32> = FxHashMap::default();
        for (&(slot, kind), holders) in &self.holders {
            let count = holders.iter().filter(|&&client| counts(slot, client)).count();
            let count = count.min(self.class.stock(kind)) as u32;
            if count > 0 {
                peaks.entry(kind).and_modify(|peak| *peak = count.max(*peak)).or_insert(count);
            }
        }
        let kinds = self.class.catalog.kinds();
        peaks.into_iter().map(|(kind, peak)| (kinds[usize::from(kind)].clone(), peak)).collect()
    }

    fn record(&mut self, pick: Pick) {
        for once in self.once(pick) {
            self.firsts[pick.client].entry(once).or_insert(self.picks.len());
        }
        self.picks.push(pick);
        self.filled[pick.client * self.frame.done.len() + pick.block] += 1;
        if self.frame.done[pick.block] {
            return;
        }
        let slot = self.frame.time_slot(pick.client, pick.block);
        for &kind in self.class.catalog.needs(pick.exercise) {
            let holders = self.holders.entry((slot, kind)).or_default();
            if !holders.contains(&pick.client) {
                holders.push(pick.client);
            }
            if self.class.template.circuit.is_some() {
                let stations = self.frame.done.len();
                let counts = self.at_stations.entry(kind);
                let here =
                    &mut counts.or_insert_with(|| vec![vec![0; stations]; stations])[pick.block];
                *self.items.entry(kind).or_default() += usize::from(is_busiest(here, slot));
                here[slot] += 1;
            }
        }
    }

    fn once(&self, Pick { client, exercise, .. }: Pick) -> [Once; 2] {
        let class = self.class;
        let family = class.family(exercise, class.members[client].profile.requested(exercise));
        [Once::Exercise(class.catalog.canonical(exercise).index()), Once::Family(family)]
    }

    fn fails_a_filter(&self, pick: Pick) -> Option<Breach> {
        let Class { catalog, members, .. } = self.class;
        if let Some(exclusion) = members[pick.client].profile.exclusion(catalog, pick.exercise) {
            return Some(Breach::Filter(exclusion));
        }
        (!self.class.admits(pick.client, pick.block, pick.exercise)).then_some(Breach::BlockFilter)
    }

    fn repeats(&self, pick: Pick) -> Option<Breach> {
        let earlier =
            self.once(pick).into_iter().filter_map(|it| self.firsts[pick.client].get(&it));
        earlier.min().map(|&at| Breach::Repeat(self.picks[at]))
    }

    fn too_many(&self, pick: Pick) -> Option<Breach> {
        let most = self.class.template.blocks[pick.block].max_exercises;
        (self.filled(pick.client, pick.block) >= most).then_some(Breach::TooMany)
    }

    fn lacks_equipment(&self, pick: Pick) -> Option<Breach> {
        let slot = self.frame.time_slot(pick.client, pick.block);
        let kind = self.class.catalog.needs(pick.exercise).iter().find(|&&kind| {
            let holders = self.holders.get(&(slot, kind)).map_or(&[][..], Vec::as_slice);
            holders.len() >= self.class.capacity(kind) && !holders.contains(&pick.client)
        });
        kind.copied().map(Breach::NoneFree)
    }

    /// The kinds that would have to come from another station of a circuit.
    fn kinds_to_move(&self, pick: Pick) -> impl Iterator<Item = u16> {
        let slot = self.frame.time_slot(pick.client, pick.block);
        let needs = self.class.catalog.needs(pick.exercise).iter().copied();
        needs.filter(|_| self.class.keeps_kit_at_stations()).filter(move |&kind| {
            self.items.get(&kind).is_some_and(|&items| items >= self.class.stock(kind))
                && is_busiest(&self.at_stations[&kind][pick.block], slot)
        })
    }
}

/// Whether one more holder at a station in this time slot would need one more item there.
fn is_busiest(holders: &[usize], slot: usize) -> bool {
    holders.iter().all(|&count| count <= holders[slot])
}

impl Breach {
    /// Its rule, and what follows the exercise's name in a sentence about `pick`.
    fn in_words(self, class: &Class, pick: Pick) -> (Code, String) {
        let Class { catalog, template, .. } = class;
        let label = |kind: u16| catalog.kinds()[usize::from(kind)].label();
        match self {
            Self::Filter(exclusion) => (exclusion.rule(), exclusion.to_string()),
            Self::BlockFilter => {
                (Code::BlockFilter, "isn't the kind of exercise that this block takes".into())
            }
            Self::Repeat(Pick { block, exercise, .. }) => {
                let (block, name) = (&template.blocks[block].name, &catalog[exercise].name);
                let cause = if catalog.canonical(exercise) == catalog.canonical(pick.exercise) {
                    format!("is already in their {block}")
                } else {
                    format!("is a variant of {name}, which is in their {block}")
                };
                (Code::Repeat, cause)
            }
            Self::TooMany => {
                let most = text::counted(template.blocks[pick.block].max_exercises, "exercise");
                (Code::MaxExercises, format!("is past the block's {most}"))
            }
            Self::NoneFree(kind) => {
                let has = match class.stock(kind) {
                    0 => "none".into(),
                    count => format!("only {count}, in use by others"),
                };
                (Code::Equipment, format!("needs {}, and the room has {has}", label(kind)))
            }
            Self::AtOtherStations(kind) => {
                let cause = format!("needs {}, and the room's are at other stations", label(kind));
                (Code::Equipment, cause)
            }
        }
    }
}
