//! Fitting a class into its minutes. Small work is cut first: its sets, and then its places.

use super::schedule::{Author, Dosed, Schedule, minutes, running_order};
use super::training::is_lift;
use super::{Class, Draft, Origin, Pick, warmup};
use crate::code::Code;
use crate::text;
use crate::warning::Warning;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Size {
    /// Accessory, core and capacity work.
    Small,
    /// A lift after the opening blocks.
    Lift,
    Main,
}

/// The caps on sets, in the order that they are tried. Each goes from the last block to the first.
const CUTS: [(Size, u32); 7] = [
    (Size::Small, 3),
    (Size::Lift, 3),
    (Size::Main, 4),
    (Size::Small, 2),
    (Size::Main, 3),
    (Size::Lift, 2),
    (Size::Main, 2),
];
/// A second small exercise in a block goes before any more than this many of the cuts are made.
const GENTLE_CUTS: usize = 5;
/// Every other exercise goes before the last cut is made.
const FIRM_CUTS: usize = 6;
/// A class is timed again after each place that goes. Where its picks times its places are more
/// than this, one more place goes between two timings for each such amount.
const TIMED_AT_EVERY_PLACE: usize = 200_000;

/// Cuts sets until the class fits, or there are none left to cut. Says whether any were.
pub(super) fn cut_sets(class: &Class, draft: &Draft, schedule: &mut Schedule) -> bool {
    cut_by(class, draft, schedule, &CUTS)
}

fn cut_by(class: &Class, draft: &Draft, schedule: &mut Schedule, cuts: &[(Size, u32)]) -> bool {
    let Some(limit) = class.minutes.filter(|_| class.template.circuit.is_none()) else {
        return false;
    };
    let fixed = fixed_minutes(class, draft);
    let blocks = schedule.rows.chunk_by_mut(|a, b| a.pick.block == b.pick.block);
    let mut blocks: Vec<Cutting<'_>> = blocks.map(|rows| Cutting::new(class, rows)).collect();
    let fits =
        |blocks: &[Cutting<'_>]| fixed + blocks.iter().map(|it| it.minutes).sum::<u32>() <= limit;
    let (count, mut made) = (blocks.len(), Vec::new());
    for (block, cut) in cuts.iter().flat_map(|&cut| (0..count).rev().map(move |at| (at, cut))) {
        if fits(&blocks) {
            break;
        }
        made.push((block, cut));
        blocks[block].make(class, cut);
    }
    // The last cut may have saved enough to take an earlier one back.
    if fits(&blocks) {
        for (block, cut) in made.into_iter().rev() {
            blocks[block].take_back(class, cut);
            if !fits(&blocks) {
                blocks[block].make(class, cut);
            }
        }
    }
    blocks.iter().any(|it| it.rows.iter().zip(&it.full).any(|(row, &full)| row.dose.sets < full))
}

/// One block's rows, under the caps on sets that have been made there.
struct Cutting<'a> {
    rows: &'a mut [Dosed],
    /// Each row's sets with no cap.
    full: Vec<u32>,
    caps: Vec<(Size, u32)>,
    minutes: u32,
}

impl<'a> Cutting<'a> {
    fn new(class: &Class, rows: &'a mut [Dosed]) -> Self {
        let full = rows.iter().map(|row| row.dose.sets).collect();
        Self { full, caps: Vec::new(), minutes: minutes(class, rows), rows }
    }

    fn make(&mut self, class: &Class, cap: (Size, u32)) {
        self.caps.push(cap);
        self.apply(class);
    }

    fn take_back(&mut self, class: &Class, cap: (Size, u32)) {
        self.caps.retain(|&other| other != cap);
        self.apply(class);
    }

    fn apply(&mut self, class: &Class) {
        let rows = self.rows.iter_mut().zip(&self.full);
        for (row, &full) in rows.filter(|(row, _)| row.author == Author::Spotter) {
            let size = size(class, row);
            let own = self.caps.iter().filter(|cap| cap.0 == size);
            row.dose.sets = own.map(|cap| cap.1).fold(full, u32::min);
        }
        self.minutes = minutes(class, self.rows);
    }
}

fn size(class: &Class, row: &Dosed) -> Size {
    match is_lift(&class.catalog[row.pick.exercise]) {
        _ if row.pick.block < class.main_blocks => Size::Main,
        true => Size::Lift,
        false => Size::Small,
    }
}

/// The warm-up and the cool-down, which are never cut.
fn fixed_minutes(class: &Class, draft: &Draft) -> u32 {
    if draft.warmup { warmup::most_minutes(class) } else { 0 }
}

fn work_minutes(class: &Class, schedule: &Schedule) -> u32 {
    (0..class.template.blocks.len()).map(|block| schedule.block_minutes(class, block)).sum()
}

/// Fewer `places` for each block, if `draft` can't fit with them and any can go, and the picks of
/// `draft` that they leave. `on_timing` is told of each schedule that is made, by its picks.
pub(super) fn fewer_places(
    class: &Class,
    draft: &Draft,
    places: &[usize],
    on_timing: impl Fn(usize),
) -> Option<(Vec<usize>, Vec<Pick>)> {
    let limit = class.minutes.filter(|_| class.template.circuit.is_none())?;
    let mut timed = draft.clone();
    let mut fits = |picks: &[Vec<Pick>], cuts: usize| {
        timed.picks = picks.concat();
        on_timing(timed.picks.len());
        let mut schedule = Schedule::new(class, &timed);
        cut_by(class, &timed, &mut schedule, &CUTS[..cuts]);
        fixed_minutes(class, &timed) + work_minutes(class, &schedule) <= limit
    };
    let (mut picks, mut fewer) = (vec![Vec::new(); places.len()], places.to_vec());
    draft.picks.iter().for_each(|&pick| picks[pick.block].push(pick));
    let is_small_work = |here: &Vec<Pick>| {
        2 * here.iter().filter(|pick| is_lift(&class.catalog[pick.exercise])).count() < here.len()
    };
    let mut is_small: Vec<bool> = picks.iter().map(is_small_work).collect();
    for (cuts, least, only_small) in
        [(GENTLE_CUTS, 1, true), (FIRM_CUTS, 1, false), (FIRM_CUTS, 0, false)]
    {
        let mut untimed = 0;
        while !class.meter.has_stopped() && (untimed > 0 || !fits(&picks, cuts)) {
            let size = picks.iter().map(Vec::len).sum::<usize>() * fewer.iter().sum::<usize>();
            untimed = if untimed > 0 { untimed - 1 } else { size / TIMED_AT_EVERY_PLACE };
            let can_go = |&block: &usize| {
                let least = if block < class.main_blocks { 1 } else { least };
                fewer[block] > least.max(class.template.blocks[block].exercises.len())
                    && !draft.done[block]
                    && (!only_small || is_small[block])
            };
            // Accessories go before the core and capacity that end a class.
            let open = (0..fewer.len()).filter(can_go);
            let Some(block) = open.max_by_key(|&block| (fewer[block], is_small[block], block))
            else {
                break;
            };
            fewer[block] -= 1;
            trim(class, &mut picks[block], fewer[block]);
            is_small[block] = is_small_work(&picks[block]);
        }
    }
    (fewer != places).then(|| (fewer, picks.concat()))
}

/// Takes each client's last picks out of one block's, down to `places`.
fn trim(class: &Class, picks: &mut Vec<Pick>, places: usize) {
    picks.sort_by_key(|&pick| (pick.origin == Origin::Planner, running_order(class, pick)));
    let mut counts = vec![0; class.members.len()];
    picks.retain(|pick| {
        counts[pick.client] += 1;
        counts[pick.client] <= places || pick.origin != Origin::Planner
    });
}

/// Says why a class of `minutes` is over its limit, and what would make it fit.
pub(super) fn overrun(
    class: &Class,
    draft: &Draft,
    schedule: &Schedule,
    minutes: u32,
) -> Option<Warning> {
    let limit = class.minutes.filter(|&limit| minutes > limit)?;
    let (over, work) = (minutes - limit, work_minutes(class, schedule));
    let mut ways = vec![format!("allow {minutes} minutes")];
    if draft.warmup && warmup::most_minutes(class) >= over {
        ways.push("leave out the warm-up and cool-down".into());
    }
    let mut alone = schedule.clone();
    alone.rows.iter_mut().for_each(|row| row.crowd = 1);
    if work - work_minutes(class, &alone) >= over {
        let mut kinds: Vec<_> = schedule
            .rows
            .iter()
            .flat_map(|row| &row.items)
            .map(|it| it.equipment.label())
            .collect();
        kinds.sort();
        kinds.dedup();
        ways.push(format!("have nobody wait for a turn ({})", kinds.join(", ")));
    }
    let cause = if let Some(circuit) = class.template.circuit {
        let lap = work.div_ceil(circuit.rounds) + circuit.round_rest_seconds / 60;
        let rounds = circuit.rounds.saturating_sub(over.div_ceil(lap.max(1)));
        ways.extend(
            (rounds > 0).then(|| format!("do {}", text::counted(rounds as usize, "round"))),
        );
        "a circuit keeps to its clock"
    } else {
        let is_set = |row: &Dosed| row.author != Author::Spotter;
        let with_sets = |fewer: u32| {
            let mut less = schedule.clone();
            less.rows
                .iter_mut()
                .filter(|row| is_set(row))
                .for_each(|row| row.dose.sets = row.dose.sets.saturating_sub(fewer).max(1));
            work - work_minutes(class, &less)
        };
        let fewer = (1..=3).find(|&fewer| with_sets(fewer) >= over);
        ways.extend(fewer.map(|it| {
            format!("take {} off each written exercise", text::counted(it as usize, "set"))
        }));
        let blocks = (class.main_blocks..draft.done.len()).rev();
        let mut long_enough = blocks.filter(|&block| schedule.block_minutes(class, block) >= over);
        ways.extend(
            long_enough.next().map(|block| format!("drop {}", class.template.blocks[block].name)),
        );
        match schedule.rows.iter().any(is_set) {
            true => "sets that a coach or a programme wrote are not cut",
            false => "there is nothing left to cut",
        }
    };
    let message = format!(
        "The class needs {minutes} minutes and has {limit}: {cause}. To make it fit, {}.",
        text::list(ways, "or")
    );
    Some(Warning::new(Code::OverTime, message))
}
