//! Planned workouts as a calendar: one programme as a file, or all of an athlete's as a feed.

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::code::Code;
use spotter_core::ids::UserId;
use spotter_core::programme::Status;
use spotter_formats::calendar::{self, Event};

use super::diary::{Diary, Entry};
use super::training::{PLANS, Training};
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

/// A feed goes back this far.
const FEED_WEEKS: i32 = 8;

/// Writes a programme as an iCalendar file, with an all-day event for each session.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ExportProgramme {
    pub athlete: Option<UserId>,
    /// Default: their current one.
    pub programme_id: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Calendar {
    pub events: usize,
    pub ics: String,
}

impl Operation for ExportProgramme {
    type Reply = Calendar;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<Calendar> {
        let id = self.programme_id.as_deref();
        let athlete = context.owner(self.athlete, id).await?;
        let training = Training::for_programme(context, athlete.as_ref(), id).await?;
        let enrolment = training.programme(id)?;
        let sessions = training.sessions(enrolment)?;
        let with_notes = |entry: &Entry| {
            let event = event(entry, &training);
            let notes = entry.row.workout.notes.iter().map(|notes| format!("\n{notes}"));
            Event { description: event.description.clone() + &notes.collect::<String>(), ..event }
        };
        let is_its = |id: &str, _| id.split('-').next() == Some(&enrolment.id);
        let (athlete, shown) = (&training.person.athlete.id, sessions.iter().map(with_notes));
        let since = enrolment.programme.description().start.min(enrolment.given_on);
        let events = revised(context, athlete, since, shown.collect(), is_its).await?;
        if events.is_empty() {
            let message = "this programme ended before its first session";
            return Err(Error::new(ErrorKind::Conflict, Code::NoSessions, message));
        }
        let ics = calendar::write(enrolment.programme.name(), &events, context.now());
        Ok(Calendar { events: events.len(), ics })
    }
}

/// All that is planned for an athlete, for a calendar app to read again and again.
///
/// It has no notes, since those may tell of a condition.
pub struct ReadFeed(pub(super) UserId);

impl Operation for ReadFeed {
    type Reply = Calendar;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<Calendar> {
        let (today, plans) = (context.today(), context.dossier(Some(&self.0), PLANS).await?);
        let (from, mut shown) = (today.saturating_sub(FEED_WEEKS.weeks()), Vec::new());
        if !plans.athlete.is_on_hold() {
            let dossier = context.recalled(plans, 0, false).await?;
            let diary = Diary::of(Training::of(context, dossier).await?)?;
            let recent = diary.entries.iter().filter(|entry| entry.date() >= from);
            shown.extend(recent.map(|entry| event(entry, &diary)));
        }
        let mut events = revised(context, &self.0, from, shown, |_, day| day >= from).await?;
        if events.is_empty() {
            // The format has no empty calendar.
            events.push(cancelled("nothing", from));
        }
        Ok(Calendar {
            events: events.len(),
            ics: calendar::write("Training", &events, context.now()),
        })
    }
}

/// The `shown` events with their sequence numbers, and those that are `wanted` of the ones that
/// have been called off.
async fn revised(
    context: &Context,
    athlete: &UserId,
    since: Date,
    mut shown: Vec<Event>,
    wanted: impl Fn(&str, Date) -> bool + Send,
) -> Result<Vec<Event>> {
    for (id, revision) in context.read().revisions(athlete, since).await? {
        let gone = cancelled(&id, revision.day);
        match shown.iter_mut().find(|event| event.uid == gone.uid) {
            Some(event) => event.sequence = revision.number,
            None if wanted(&id, revision.day) => {
                shown.push(Event { sequence: revision.number, ..gone })
            }
            None => {}
        }
    }
    shown.sort_by_key(|event| event.date);
    Ok(shown)
}

fn cancelled(id: &str, date: Date) -> Event {
    let (uid, summary) = (format!("{id}@spotter"), "Workout".to_owned());
    Event { uid, date, summary, description: String::new(), sequence: 0, is_cancelled: true }
}

fn event(entry: &Entry, training: &Training) -> Event {
    let workout = &entry.row.workout;
    let caveat = (entry.status == Status::Projected).then(|| {
        "Projected: loads and exercises follow the logs and limits of the day.".to_owned()
    });
    let week = entry.place().and_then(|(id, week)| {
        let week = training.programme(Some(id)).ok()?.programme.weeks().nth(week as usize - 1)?;
        Some(match entry.resumes() {
            true => format!(" (week {})", week.week),
            false => format!(" (week {}, {})", week.week, week.phase),
        })
    });
    Event {
        summary: workout.name.as_deref().unwrap_or("Workout").to_owned()
            + &week.unwrap_or_default(),
        description: workout.lines().chain(caveat).collect::<Vec<_>>().join("\n"),
        is_cancelled: entry.status == Status::Skipped,
        ..cancelled(&entry.row.id, workout.date)
    }
}
