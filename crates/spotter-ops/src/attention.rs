//! Who needs a word from a coach: in the whole business, or after one class.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::athlete::Athlete;
use spotter_core::attention::{
    Asked, Concern, Recent, asked_start, history_start, last_seen, recent_start,
};
use spotter_core::catalog::Catalog;
use spotter_core::history::{BlockType, History, LogKey, LoggedWorkout};
use spotter_core::ids::UserId;
use spotter_core::limit::last_day_of_notice;
use spotter_core::programme::{Outcome, Programme};
use spotter_core::progress::Note;
use spotter_core::session::SessionId;
use spotter_store::{ByAthlete, Dossier, PlannedFrom, PlannedRow, Sought, Wanted};

use crate::classes::unknown_class;
use crate::history::deloads_of;
use crate::{Context, Lane, Operation, Result, Role};

/// How many people are loaded at a time.
const BATCH: usize = 500;
/// Few enough for the engines' limits on arguments, even if each is another person's.
const LIFTS_PER_QUERY: usize = 3 * BATCH;
/// A workout this many days ahead is something to go on to, after a programme.
const AHEAD_DAYS: i32 = 7;
/// A run of missed sessions is counted up to this far back.
const COUNTED_WEEKS: i32 = 52;
/// A run is taken to be whole if nothing was asked for this long before it.
const RUN_GAP_DAYS: i32 = 21;

/// Lists the athletes whom a coach should hear about: pain, missed reps, a record and the like.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListAttention {}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Attention {
    /// In order of their most pressing concern's kind. Among them, the nearest to today first.
    pub athletes: Vec<Flagged>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Flagged {
    pub athlete: UserId,
    pub name: String,
    pub concerns: Vec<Concern>,
}

impl Attention {
    fn of(mut athletes: Vec<Flagged>, today: Date) -> Self {
        athletes.retain(|each| !each.concerns.is_empty());
        let rank = |first: &Concern| (first.kind, (first.date - today).get_days().abs());
        athletes.sort_by_key(|it| it.concerns.first().map(rank));
        Self { athletes }
    }
}

impl Operation for ListAttention {
    type Reply = Attention;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<Attention> {
        let (mut reader, today, mut athletes) = (context.read(), context.today(), Vec::new());
        // Nobody else can have a concern, so former members are never loaded.
        let (counted, lapsing) =
            (today.saturating_sub(COUNTED_WEEKS.weeks()), today..=last_day_of_notice(today));
        let active = reader.active_athletes(history_start(today), counted, lapsing).await?;
        for batch in active.chunks(BATCH) {
            let mut batch = reader.athletes_with(batch).await?;
            batch.sort_by(|a, b| a.id.cmp(&b.id));
            athletes.extend(flagged(context, batch, None).await?);
        }
        Ok(Attention::of(athletes, today))
    }
}

/// Lists the same for the people of one class, without the records that they set before its day.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListClassAttention {
    pub session_id: SessionId,
}

impl Operation for ListClassAttention {
    type Reply = Attention;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<Attention> {
        let (mut reader, id) = (context.read(), &self.session_id);
        let date = reader.class(id).await?.ok_or_else(|| unknown_class(id))?.date;
        let mut people: Vec<_> =
            reader.roster(id).await?.into_iter().map(|it| it.athlete).collect();
        // Somebody who left early, perhaps in pain, has sets and no place.
        let mut gone = reader.log_owners(&LogKey::of_class(id.as_str())).await?;
        gone.retain(|id| people.iter().all(|person| person.id != *id));
        people.extend(reader.athletes_with(&gone).await?);
        Ok(Attention::of(flagged(context, people, Some(date)).await?, context.today()))
    }
}

/// Each of `athletes` with any concerns, in as many queries for any number.
async fn flagged(
    context: &Context,
    athletes: Vec<Athlete>,
    records_from: Option<Date>,
) -> Result<Vec<Flagged>> {
    let (catalog, today, mut reader) = (context.library().await?, context.today(), context.read());
    let (since, ids) =
        (history_start(today), Vec::from_iter(athletes.iter().map(|it| it.id.clone())));
    let first = today.saturating_sub(COUNTED_WEEKS.weeks());
    let wanted = Wanted {
        since: Some(since),
        programmes_since: Some(first),
        planned_days: Some((asked_start(today), today.saturating_add(AHEAD_DAYS.days()))),
        ..Wanted::ALL
    };
    let mut asked = reader.asked_in_classes(&ids, asked_start(today)).await?;
    let mut class_days = reader.class_days(&ids, since, today).await?;
    let mut notes = reader.pain_notes(&ids, recent_start(today)).await?;
    let mut people = Vec::new();
    for dossier in reader.load(athletes, wanted).await? {
        let id = &dossier.athlete.id;
        let (asked, class_days, notes) = (asked.take(id), class_days.take(id), notes.take(id));
        people.push(Person::of(dossier, asked, class_days, notes, today)?);
    }

    // Only those who have missed all that was loaded may have missed more before it.
    let absent = Vec::from_iter(people.iter_mut().filter(|it| it.has_missed_all(today)));
    let planned_days = Some((first, asked_start(today).saturating_sub(1.day())));
    let earlier = Wanted { since: Some(first), planned_days, ..wanted };
    let dossiers =
        reader.load(absent.iter().map(|it| it.athlete.clone()).collect(), earlier).await?;
    for (person, dossier) in absent.into_iter().zip(dossiers) {
        let seen = last_seen(&dossier.history, &person.class_days);
        let open = open_days(&dossier, today);
        person.open_days.extend(open.into_iter().filter(|&day| Some(day) > seen));
    }

    // Few bests of the last weeks outlast the year before, and only for those are all years read.
    // The year's lighter sets are read too, as they show which weights were mistyped.
    let mut bests = ByAthlete::<Vec<LoggedWorkout>>::default();
    for (days, with_lighter) in [(first..since, true), (Date::ZERO..first, false)] {
        let mut lifts = Vec::new();
        for person in &people {
            let athlete = &person.athlete.id;
            let recent = person.recent(&catalog, bests.of(athlete.to_string()), today);
            let own = BTreeMap::from_iter(recent.possible_records());
            if !own.is_empty() {
                lifts.extend(catalog.iter().filter_map(|(ix, twin)| {
                    let least_kg = own.get(&catalog.canonical(ix))?.filter(|_| !with_lighter);
                    Some(Sought { athlete, exercise: &twin.id, least_kg })
                }));
            }
        }
        for lifts in lifts.chunks(LIFTS_PER_QUERY) {
            reader.add_best_sets(&mut bests, lifts, days.clone()).await?;
        }
    }
    let flag = |person: &Person| Flagged {
        athlete: person.athlete.id.clone(),
        name: person.athlete.distinct_name(),
        concerns: Recent {
            records_from,
            ..person.recent(&catalog, &bests.take(&person.athlete.id), today)
        }
        .concerns(),
    };
    Ok(people.iter().map(flag).collect())
}

/// The days of the workouts that are asked of them, and are neither logged nor skipped.
fn open_days(Dossier { athlete, programmes, planned, .. }: &Dossier, today: Date) -> Vec<Date> {
    // Nothing is asked of somebody on hold, or by a programme that has ended.
    let is_asked = |row: &&PlannedRow| match &row.origin {
        _ if athlete.is_on_hold() => false,
        PlannedFrom::Proposal(_) => true,
        PlannedFrom::Programme { id, .. } => {
            programmes.iter().any(|it| it.id == *id && !it.has_stopped(today))
        }
    };
    let open = planned.iter().filter(|row| row.outcome == Outcome::Open).filter(is_asked);
    open.map(|row| row.workout.date).collect()
}

/// The last day of their programmes, if it has gone and no workout comes after it.
/// Whoever stopped a programme early knows that it is over.
fn ran_out_on(dossier: &Dossier, today: Date) -> Result<Option<Date>> {
    let mut last = None;
    for row in &dossier.programmes {
        let end = Programme::load(row.description.clone())?.bent(row.bends.clone()).end();
        let stopped = row.ended_on.filter(|&day| day <= end);
        last = last.max(Some((stopped.unwrap_or(end), stopped.is_none())));
    }
    let is_last = |end: Date| dossier.planned.iter().all(|row| row.workout.date <= end);
    Ok(last.filter(|&(end, ran_out)| ran_out && end < today && is_last(end)).map(|(end, _)| end))
}

/// What a [`Recent`] borrows.
struct Person {
    athlete: Athlete,
    history: History,
    asked: Asked,
    class_days: Vec<Date>,
    open_days: Vec<Date>,
    deloads: Vec<Date>,
    ran_out_on: Option<Date>,
    paused_until: Option<Date>,
    pain_notes: Vec<Note>,
}

impl Person {
    fn of(
        dossier: Dossier,
        mut asked: Asked,
        class_days: Vec<Date>,
        pain_notes: Vec<Note>,
        today: Date,
    ) -> Result<Self> {
        let (open_days, ran_out_on) = (open_days(&dossier, today), ran_out_on(&dossier, today)?);
        let Dossier { athlete, history, programmes, planned } = dossier;
        let running = programmes.iter().filter(|it| !it.has_stopped(today));
        let pauses = running.flat_map(|it| &it.bends.pauses).filter(|it| it.from <= today);
        let paused_until = pauses.map(|it| it.until).max();
        for row in planned.iter().filter(|row| row.outcome.done_on().is_some()) {
            let work = row.workout.exercises().filter(|(kind, _)| *kind != BlockType::Warmup);
            asked.insert(LogKey::of_workout(&row.id), work.map(|(_, it)| it.clone()).collect());
        }
        Ok(Self {
            athlete,
            history,
            asked,
            class_days,
            open_days,
            deloads: deloads_of(programmes)?,
            ran_out_on,
            paused_until,
            pain_notes,
        })
    }

    /// Whether they have missed all that was asked since [`asked_start`], from about that day on.
    fn has_missed_all(&self, today: Date) -> bool {
        last_seen(&self.history, &self.class_days) < Some(asked_start(today))
            && self
                .open_days
                .iter()
                .any(|&day| (day - asked_start(today)).get_days() < RUN_GAP_DAYS)
    }

    fn recent<'a>(
        &'a self,
        catalog: &'a Catalog,
        earlier_bests: &'a [LoggedWorkout],
        today: Date,
    ) -> Recent<'a> {
        let Self { athlete, history, asked, class_days, open_days, deloads, pain_notes, .. } = self;
        Recent {
            catalog,
            athlete,
            history,
            earlier_bests,
            asked,
            class_days,
            open_days,
            deloads,
            ran_out_on: self.ran_out_on,
            paused_until: self.paused_until,
            records_from: None,
            pain_notes,
            today,
        }
    }
}
