//! Changing a plan as little as possible: for a latecomer, a new ache or a broken machine.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::planner::{self, Options};
use super::{Class, Draft, Ledger, Origin, Pick, Proposal, Violation};
use crate::catalog::Ix;
use crate::code::Code;
use crate::select::likeness;

/// One pick that a replan added, removed or replaced.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Change {
    pub client: String,
    pub block: String,
    /// The exercise's id before, if there was one.
    pub from: Option<String>,
    /// The exercise's id now, if there is one.
    pub to: Option<String>,
    pub message: String,
}

impl Change {
    /// A coach's swap of `new` for `out`, or into a free place.
    pub fn swap(class: &Class, out: Option<Pick>, new: Pick) -> Self {
        change(class, (new.client, new.block), out.as_ref(), Some(&new), None)
    }
}

/// The best draft for `class` that keeps the done blocks, the pins and then most of `old`.
///
/// `old` is what [`Proposal::draft`] gave, with any further blocks marked done and picks pinned.
/// `swapped_in` are new pins, which push out whatever the planner had in their way.
/// Safety outranks a pin: one that has become illegal is replaced, and the change says why.
pub fn replan(
    class: &Class,
    old: &Draft,
    swapped_in: &[Pick],
    options: Options,
) -> (Draft, Vec<Change>) {
    let (start, reasons) = sift(class, old, by_claim(old, swapped_in));
    let (fixed, kept) =
        start.picks.iter().partition(|pick| old.done[pick.block] || pick.origin != Origin::Planner);
    let crowded_out = reasons
        .iter()
        .filter(|(_, violation)| violation.is_about_other_picks())
        .map(|&(pick, _)| pick);
    let wishes = planner::Wishes { kept, also_welcome: crowded_out.collect() };
    let fixed = Draft { picks: fixed, ..start };
    let new = planner::search(class, &fixed, &wishes, options, planner::MOST_STEPS).draft;
    let changes = changes(class, old, &new, &reasons);
    (new, changes)
}

/// Goes back from `current` to the picks of `earlier`, as far as they are still legal.
///
/// Where one isn't, the client keeps what they have now, and the change says why.
pub fn restore(
    class: &Class,
    current: &Draft,
    earlier: &[Pick],
    options: Options,
) -> (Draft, Vec<Change>) {
    let earlier = Draft { picks: earlier.to_vec(), ..current.clone() };
    let (legal, refused) = sift(class, &earlier, by_claim(&earlier, &[]));
    let cell = |pick: &Pick| (pick.client, pick.block);
    let to_come = earlier.picks.iter().filter(|pick| !earlier.done[pick.block]);
    let were_there: BTreeSet<usize> = to_come.map(|pick| pick.client).collect();
    let lost: BTreeSet<_> = refused.iter().map(|(pick, _)| cell(pick)).collect();
    let stands_in = |pick: &&Pick| {
        !current.done[pick.block]
            && (!were_there.contains(&pick.client) || lost.contains(&cell(pick)))
    };
    let wanted = legal.picks.iter().chain(current.picks.iter().filter(stands_in));
    let (mut new, _) = sift(class, &earlier, wanted.copied().collect());
    let (now, then) = (new.by_client(), earlier.by_client());
    let filled = |own: &[Pick], block| own.iter().filter(|pick| pick.block == block).count();
    if lost
        .iter()
        .any(|&(client, block)| filled(&now[client], block) < filled(&then[client], block))
    {
        new = replan(class, &new, &[], options).0;
    }
    let mut all = changes(class, current, &new, &[]);
    let not_back = changes(class, &earlier, &new, &refused);
    all.extend(not_back.into_iter().filter(|change| change.from.is_some()));
    (new, all)
}

/// The picks of `draft` and then `more`, with what is done first and pins before the rest.
fn by_claim(draft: &Draft, more: &[Pick]) -> Vec<Pick> {
    let mut picks = [&draft.picks, more].concat();
    picks.sort_by_key(|pick| (!draft.done[pick.block], pick.origin == Origin::Planner));
    picks
}

/// `frame` with each of `picks` that is legal beside those before it, and why the others aren't.
fn sift(class: &Class, frame: &Draft, picks: Vec<Pick>) -> (Draft, Vec<(Pick, Violation)>) {
    let mut ledger = Ledger::new(class, frame);
    let (mut legal, mut refused) = (Draft { picks: Vec::new(), ..frame.clone() }, Vec::new());
    for pick in picks {
        match ledger.admit(pick) {
            Ok(()) => legal.picks.push(pick),
            Err(violation) => refused.push((pick, *violation)),
        }
    }
    (legal, refused)
}

/// A change for each pick of `proposal` that names someone or something no longer there.
pub fn departures(class: &Class, proposal: &Proposal) -> Vec<Change> {
    let gone = |violation: Violation| Change {
        message: match violation.rule {
            Code::UnknownClient => {
                format!("{}, {}: no longer on the roster", violation.client, violation.block)
            }
            _ => violation.message,
        },
        client: violation.client,
        block: violation.block,
        from: Some(violation.exercise),
        to: None,
    };
    proposal.draft(class).1.into_iter().map(gone).collect()
}

/// What could legally take the place of `pick`, or fill a free place, with nothing else changed.
///
/// The closest come first, then the best scored.
pub fn swaps(
    class: &Class,
    draft: &Draft,
    client: usize,
    block: usize,
    out: Option<Ix>,
) -> Vec<Ix> {
    let leaving = draft
        .picks
        .iter()
        .copied()
        .find(|p| (p.client, p.block, Some(p.exercise)) == (client, block, out));
    let ledger = Ledger::without(class, draft, leaving);
    let is_legal = |exercise| {
        ledger.breach(Pick { block, client, exercise, origin: Origin::Pinned }).is_none()
    };
    let is_open = |ix| class.suits(block, ix) || class.is_offered(client, block, ix);
    let offers = class.members[client].scores.iter();
    let offers = offers.filter(|&(ix, _)| is_open(ix) && Some(ix) != out && is_legal(ix));
    let mut swaps: Vec<_> = offers.filter(|_| !draft.done[block]).collect();
    let closeness = |ix| out.map_or(0, |out| likeness(&class.catalog[out], &class.catalog[ix]));
    swaps.sort_by_cached_key(|&(ix, score)| std::cmp::Reverse((closeness(ix), score)));
    swaps.into_iter().map(|(ix, _)| ix).collect()
}

fn changes(class: &Class, old: &Draft, new: &Draft, reasons: &[(Pick, Violation)]) -> Vec<Change> {
    let mut changes = Vec::new();
    let reasons: BTreeMap<_, _> = reasons.iter().rev().map(|(pick, why)| (pick, why)).collect();
    for (client, (before, after)) in old.by_client().iter().zip(new.by_client()).enumerate() {
        for block in 0..class.template.blocks.len() {
            let here = |own: &[Pick]| -> Vec<Pick> {
                own.iter().copied().filter(|pick| pick.block == block).collect()
            };
            let only_in = |one: &[Pick], other: &[Pick]| -> Vec<Pick> {
                one.iter().copied().filter(|&pick| !other.iter().any(|o| o.same_as(pick))).collect()
            };
            let (before, after) = (here(before), here(&after));
            let (removed, added) = (only_in(&before, &after), only_in(&after, &before));
            for turn in 0..removed.len().max(added.len()) {
                let (from, to) = (removed.get(turn), added.get(turn));
                let reason = from.and_then(|pick| reasons.get(pick).copied());
                changes.push(change(class, (client, block), from, to, reason));
            }
        }
    }
    changes
}

fn change(
    class: &Class,
    (client, block): (usize, usize),
    from: Option<&Pick>,
    to: Option<&Pick>,
    reason: Option<&Violation>,
) -> Change {
    let (profile, block) = (&class.members[client].profile, &class.template.blocks[block]);
    let [from, to] = [from, to].map(|pick| pick.map(|pick| &class.catalog[pick.exercise]));
    let place = format!("{}, {}", profile.name, block.name);
    let now = to.map_or("nothing", |to| &to.name);
    let message = match (from, reason) {
        (_, Some(violation)) => format!("{}; now {now}", violation.message),
        (Some(from), None) => format!("{place}: {} gives way to {now}", from.name),
        (None, None) => format!("{place}: adds {now}"),
    };
    let [from, to] = [from, to].map(|exercise| exercise.map(|exercise| exercise.id.to_string()));
    Change { client: profile.id.to_string(), block: block.id.clone(), from, to, message }
}
