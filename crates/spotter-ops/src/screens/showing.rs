//! What a screen shows: the only two operations that are open to one. Neither takes a class, so a
//! screen can't choose what it sees.

use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};
use schemars::JsonSchema;
use serde::Serialize;
use spotter_core::session::{TrainingSession, on_screen};

use crate::classes::{ClassHeading, Floor, Pulse, ShowFloor};
use crate::{Context, Operation, Result, Role};

/// Far more than one room has in three days.
const MOST_CLASSES: usize = 300;

/// Reads the floor of the class that is running, or else of today's next.
#[derive(Debug)]
pub struct ShowScreen;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Showing {
    pub business_name: String,
    pub floor: Option<Floor>,
    /// With no class left today: the first on a later day.
    pub next: Option<ClassHeading>,
}

impl Operation for ShowScreen {
    type Reply = Showing;
    const ROLES: &'static [Role] = Role::SEE_THE_FLOOR;

    async fn perform(self, context: &Context) -> Result<Showing> {
        let business_name = context.read().business_name().await?.unwrap_or_default();
        let (floor, next) = match current(context).await? {
            Some(class) => (Some(ShowFloor { session_id: class.id }.perform(context).await?), None),
            None => (None, after_today(context).await?.as_ref().map(Into::into)),
        };
        Ok(Showing { business_name, floor, next })
    }
}

/// Reads a mark that changes when the reply to [`ShowScreen`] does.
#[derive(Debug)]
pub struct ShowScreenPulse;

impl Operation for ShowScreenPulse {
    type Reply = Pulse;
    const ROLES: &'static [Role] = Role::SEE_THE_FLOOR;

    async fn perform(self, context: &Context) -> Result<Pulse> {
        let mut showing = ShowScreen.perform(context).await?;
        // A screen counts these by itself, and a cue to the timer changes the class's `version`.
        if let Some(Floor { timing, .. }) = &mut showing.floor {
            (timing.elapsed_ms, timing.lead_in_ms, timing.at) = Default::default();
        }
        Ok(Pulse::of(&showing))
    }
}

/// A mark that changes whenever [`ShowScreenPulse`] may have, and costs less to read. With it, the
/// end of the lap that is on show.
pub(crate) async fn mark_of_screens(context: &Context) -> Result<(String, Option<Timestamp>)> {
    let (class, kind) = match current(context).await? {
        Some(class) => (Some(class), "now"),
        None => (after_today(context).await?, "next"),
    };
    let Some(class) = class else { return Ok((String::new(), None)) };
    let own = context.read().class_pulse(&class.id).await?.unwrap_or_default();
    Ok((format!("{kind}.{}.{own}.{}", class.id, class.round), class.lap_end()))
}

/// A class may run past midnight, or be started before its day.
async fn current(context: &Context) -> Result<Option<TrainingSession>> {
    let (today, now) = (context.today(), context.now());
    let (first, last) = (today.saturating_sub(1.day()), today.saturating_add(1.day()));
    let stored = context.read().classes_on(first, last, MOST_CLASSES).await?;
    let classes: Vec<_> = stored.into_iter().map(|class| class.at(now)).collect();
    Ok(on_screen(&classes, &now.to_zoned(context.zone())).cloned())
}

async fn after_today(context: &Context) -> Result<Option<TrainingSession>> {
    let tomorrow = context.today().saturating_add(1.day());
    let first = context.read().classes_on(tomorrow, Date::MAX, 1).await?.pop();
    Ok(first.filter(|class| !class.is_finished))
}
