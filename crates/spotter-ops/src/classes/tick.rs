//! The coach's word that what a check-in raised has been dealt with.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::caps::Cap;
use spotter_core::ids::UserId;
use spotter_core::session::{Place, SessionId};

use super::{ClassCheckIn, LoadedClass, ShowCheckIn};
use crate::{Context, Operation, Result, Role};

const ITEMS: Cap = Cap::new(200, "items to tick");

/// Ticks questions, unread words, conditions or urgent advice as dealt with. Ticking one again
/// changes nothing. Only staff may, and not through an assistant.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TickCheckIn {
    pub session_id: SessionId,
    pub athlete: UserId,
    /// Each exactly as the check-in has it, so that what has come in since stays unticked.
    pub items: Vec<String>,
}

impl Operation for TickCheckIn {
    type Reply = ClassCheckIn;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<ClassCheckIn> {
        context.check_in_person("tick a check-in")?;
        ITEMS.check(self.items.len()).map_err(|fault| fault.at("items"))?;
        let mut writer = context.write().await?;
        let stored = LoadedClass::read(context, &mut writer, &self.session_id).await?;
        let before = stored.place(&self.athlete)?.check_in.clone().unwrap_or_default();
        stored.check_unfinished()?;
        let mut said = before.clone();
        said.tick(&self.items).map_err(|faults| faults.at("items"))?;
        if said != before {
            writer.save_check_in(&self.session_id, &self.athlete, &said).await?;
        }
        writer.commit().await?;
        ShowCheckIn { session_id: self.session_id, athlete: self.athlete }.perform(context).await
    }
}

/// Dropping a check-in for a class on `day` loses what it raised, so it takes what a tick does.
pub(super) fn check_may_drop(context: &Context, places: &[Place], day: Date) -> Result<()> {
    if places.iter().any(|place| place.to_tick(day).next().is_some()) {
        context.check_in_person("drop a check-in that has something to tick")?;
    }
    Ok(())
}
