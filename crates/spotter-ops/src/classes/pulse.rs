//! Marks that change with what a screen shows of a class, so that it knows when to read it again.

use std::fmt::Debug;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::ids::UserId;
use spotter_core::session::{Item, SessionId, Share, TrainingSession};
use spotter_store::{OwnState, Reader};

use super::unknown_class;
use crate::accounts::secrets::digest;
use crate::{Context, Operation, Result, Role};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Pulse {
    pub pulse: String,
}

impl Pulse {
    pub(crate) fn of(shown: &impl Debug) -> Self {
        Self { pulse: digest(&format!("{shown:?}"))[..16].to_owned() }
    }
}

/// Reads a mark that changes whenever anything that the caller is shown of a class may have.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowPulse {
    pub session_id: SessionId,
}

impl Operation for ShowPulse {
    type Reply = Pulse;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<Pulse> {
        if context.actor.role == Role::Client {
            let athlete = context.actor.id.clone();
            return ShowOwnPulse { session_id: self.session_id, athlete }.perform(context).await;
        }
        let (mut reader, id) = (context.read(), &self.session_id);
        let stored = reader.class_pulse(id).await?.ok_or_else(|| unknown_class(id))?;
        // A circuit moves on with nothing written.
        let round = reader.class(id).await?.map_or(0, |class| class.at(context.now()).round);
        Ok(Pulse { pulse: format!("{stored}.{round}") })
    }
}

/// Reads a mark that changes with one person's workout in a class, and not with anybody else's.
#[derive(Debug)]
pub struct ShowOwnPulse {
    pub session_id: SessionId,
    pub athlete: UserId,
}

impl Operation for ShowOwnPulse {
    type Reply = Pulse;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<Pulse> {
        context.check_reach(&self.athlete)?;
        let (mut reader, id) = (context.read(), &self.session_id);
        let class = reader.class(id).await?.ok_or_else(|| unknown_class(id))?.at(context.now());
        let own = own_pulses(&mut reader, &class, Some(&self.athlete)).await?.pop();
        Ok(own.ok_or_else(|| unknown_class(id))?.1)
    }
}

/// That of everyone in `class`, or of `only` one athlete.
pub(crate) async fn own_pulses(
    reader: &mut Reader,
    class: &TrainingSession,
    only: Option<&UserId>,
) -> Result<Vec<(UserId, Pulse)>> {
    // What is left out is for staff, or reaches a person only through their share.
    #[rustfmt::skip]
    let TrainingSession {
        id, name, date, time, template, usage, warmup, plan, round, finished_rounds, timer, is_finished,
        equipment: _, seed: _, join_code: _, version: _, created: _, edited: _,
    } = class;
    let progress = (plan.is_some(), round, finished_rounds, timer, is_finished);
    let common = Pulse::of(&(name, date, time, template, usage, warmup, progress));
    let pulse = |OwnState { athlete, versions, share }| {
        (athlete, Pulse::of(&(&common, versions, share.map(|share| still_to_do(share, class)))))
    };
    Ok(reader.own_states(id, only).await?.into_iter().map(pulse).collect())
}

/// Without what a change for somebody else can alter unseen: what only a coach is shown, and the
/// items of finished rounds, which stay in a share until the plan is next stored.
fn still_to_do(mut share: Share, class: &TrainingSession) -> Share {
    let rounds = class.rounds();
    let to_come = || rounds.iter().skip(class.finished_rounds);
    share.items.retain(|item| to_come().any(|round| item.slot.is_in(round.part)));
    share.notices.retain(|notice| class.block_to_come(&notice.block).is_some());
    let items = share.items.into_iter().map(|it| Item { grounds: None, is_pinned: false, ..it });
    Share { items: items.collect(), changes: Vec::new(), is_subject: false, ..share }
}
