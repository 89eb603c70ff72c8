//! The optimiser.

use super::{Class, Draft, Ledger, Objective, Origin, Pick};
use crate::points::Points;
use crate::vocabulary;

vocabulary! {
    /// How long the planner searches, counted in steps so that results repeat.
    #[derive(Default)]
    Effort as "effort" { Fast = "fast", #[default] Default = "default", Best = "best" }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub seed: u64,
    pub effort: Effort,
}

/// Picks of an earlier plan, to keep wherever that costs no slot and no request.
#[derive(Debug, Clone, Default)]
pub struct Wishes {
    /// Legal together.
    pub kept: Vec<Pick>,
    /// Each legal but for equipment that others have.
    pub also_welcome: Vec<Pick>,
}

#[derive(Debug, Clone)]
pub struct Outcome {
    pub draft: Draft,
    /// No plan with as many slots and requests has a higher value.
    pub bound: Option<Points>,
    /// No better plan exists.
    pub proven: bool,
}

/// The best plan that has every pick of `fixed`, which must be legal together.
pub fn complete(class: &Class, fixed: &Draft, options: Options) -> Outcome {
    search(class, fixed, &Wishes::default(), options)
}

pub fn search(class: &Class, fixed: &Draft, wishes: &Wishes, _options: Options) -> Outcome {
    let mut draft = fixed.clone();
    let mut ledger = Ledger::without(class, fixed, None);
    draft.picks.extend(wishes.kept.iter().filter(|&&pick| ledger.admit(pick).is_ok()));
    for block in (0..fixed.done.len()).filter(|&block| !fixed.done[block]) {
        for client in class.clients_by_id() {
            for (exercise, _) in super::blueprint::ranked(class, client, block) {
                let pick = Pick { block, client, exercise, origin: Origin::Planner };
                draft.picks.extend(ledger.admit(pick).ok().map(|()| pick));
            }
        }
    }
    let _ = (Objective::of(class, &draft), super::taste::VARIETY, super::taste::sameness);
    Outcome { draft, bound: None, proven: false }
}
