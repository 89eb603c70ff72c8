//! Changing a plan for a changed class.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::catalog::settle;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::group::{Class, Draft, Ledger, Origin, Pick, Proposal, Request, replan};

use super::{GroupPlan, rules_broken};
use crate::{Context, Lane, Operation, Result, Role};

/// Plans a changed class, moving as few of the earlier plan's picks as it can.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReplanGroup {
    /// The class as it is now.
    pub request: Request,
    /// The earlier plan.
    pub from: Proposal,
    /// Blocks that are over, and stay as they were.
    #[serde(default)]
    pub done: Vec<String>,
    #[serde(default)]
    pub pins: Vec<Pin>,
}

/// Holds a client's picks in a block or, with an exercise, puts that one there and holds it.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub client: String,
    pub block: String,
    pub exercise: Option<String>,
}

impl Operation for ReplanGroup {
    type Reply = GroupPlan;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<GroupPlan> {
        self.from.check_size().map_err(|fault| fault.at("from"))?;
        let (options, warmup) = (self.request.options(), self.request.warmup);
        let (class, watch) = context.class(self.request).await?;
        let (mut old, _) = self.from.draft(&class);
        old.warmup |= warmup;
        let mut faults = Faults::default();
        for (index, block) in self.done.iter().enumerate() {
            let block = class.template.block(block).map_err(|f| f.at(format!("done[{index}]")));
            faults.keep(block).into_iter().for_each(|block| old.done[block] = true);
        }
        let mut swapped_in = Vec::new();
        for (index, pin) in self.pins.iter().enumerate() {
            let new = pin.apply(&class, &mut old).map_err(|f| f.at(format!("pins[{index}]")));
            swapped_in.extend(faults.keep(new).flatten());
        }
        faults.or(())?;
        check_swaps(&class, &old, &swapped_in)?;

        let (draft, mut changes) = replan::replan(&class, &old, &swapped_in, options);
        changes.extend(replan::departures(&class, &self.from));
        Ok(GroupPlan { changes: Some(changes), ..GroupPlan::verified(&class, &draft, watch)? })
    }
}

impl Pin {
    /// Pins what `old` has already, or gives the pick that it lacks.
    fn apply(&self, class: &Class, old: &mut Draft) -> Result<Option<Pick>, Fault> {
        let (client, block) = (class.client(&self.client)?, class.template.block(&self.block)?);
        let exercise =
            self.exercise.as_ref().map(|name| settle(&class.catalog, name)).transpose()?;
        let is_meant = |pick: &&mut Pick| {
            (pick.client, pick.block) == (client, block)
                && exercise.is_none_or(|ix| ix == pick.exercise)
        };
        let held =
            old.picks.iter_mut().filter(is_meant).map(|pick| pick.origin = Origin::Pinned).count();
        match exercise.filter(|_| held == 0) {
            Some(_) if old.done[block] => {
                Err(Fault::new(Code::BlockDone, "that block is over and can't change"))
            }
            new => Ok(new.map(|exercise| Pick { block, client, exercise, origin: Origin::Pinned })),
        }
    }
}

/// A coach's swap may move the planner's picks, but not what is done or pinned.
fn check_swaps(class: &Class, old: &Draft, swapped_in: &[Pick]) -> Result<()> {
    let is_fixed = |pick: &Pick| old.done[pick.block] || pick.origin != Origin::Planner;
    let fixed =
        Draft { picks: old.picks.iter().copied().filter(is_fixed).collect(), ..old.clone() };
    let mut ledger = Ledger::without(class, &fixed, None);
    let broken: Vec<_> =
        swapped_in.iter().filter_map(|&pick| ledger.admit(pick).err()).map(|v| *v).collect();
    if broken.is_empty() { Ok(()) } else { Err(rules_broken(broken)) }
}
