//! How plans appear in replies.

use std::collections::BTreeMap;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use spotter_core::assigned::AssignedWorkout;
use spotter_core::catalog::{Catalog, Equipment};
use spotter_core::dose::Sides;
use spotter_core::history::LoggedWorkout;
use spotter_core::ids::ExerciseId;
use spotter_core::limit::Days;
use spotter_core::programme::{Adjustment, Pause, Sessions, Status, Swapped, Trip, Workout};
use spotter_core::text::list;

use super::diary::Entry;
use super::training::Enrolment;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(transform = allow_no_blocks)]
pub struct PlannedWorkout {
    pub id: String,
    pub status: Status,
    #[serde(flatten, serialize_with = "as_written")]
    #[schemars(with = "Workout")]
    pub workout: AssignedWorkout,
}

/// A workout is sent in the form that it is taken in.
fn as_written<S: Serializer>(workout: &AssignedWorkout, out: S) -> Result<S::Ok, S::Error> {
    Workout::from(workout).serialize(out)
}

/// A workout is stored with at least one block, but a log with no plan is shown with none.
fn allow_no_blocks(schema: &mut schemars::Schema) {
    if let Some(least) = schema.pointer_mut("/properties/blocks/minItems") {
        *least = 0.into();
    }
}

impl From<&Entry> for PlannedWorkout {
    fn from(entry: &Entry) -> Self {
        Self { id: entry.row.id.clone(), status: entry.status, workout: entry.row.workout.clone() }
    }
}

impl PlannedWorkout {
    /// A workout that was logged with no plan, and so has no blocks.
    pub(super) fn unplanned(id: &str, log: &LoggedWorkout) -> Self {
        let (date, name) = (log.date(), log.title.clone());
        let workout =
            AssignedWorkout { date, name, goal: log.goal, notes: None, blocks: Vec::new() };
        Self { id: id.to_owned(), status: Status::Done, workout }
    }
}

/// Each exercise of a reply by id, so that its name is sent once.
#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct Legend(pub BTreeMap<String, Label>);

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Label {
    pub name: String,
    /// Reps and times are for each side.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub per_side: bool,
}

impl Legend {
    pub(super) fn of<'a>(workouts: impl IntoIterator<Item = &'a PlannedWorkout>) -> Self {
        let exercises = workouts.into_iter().flat_map(|planned| planned.workout.exercises());
        let labels = exercises.map(|(_, work)| {
            let label = Label { name: work.name.clone(), per_side: work.dose.sides == Sides::Each };
            (work.exercise_id.to_string(), label)
        });
        Self(labels.collect())
    }

    pub(super) fn with<'a>(
        mut self,
        ids: impl Iterator<Item = &'a ExerciseId>,
        catalog: &Catalog,
    ) -> Self {
        for exercise in ids.filter_map(|id| catalog.get(id.as_str())) {
            let label = Label { name: exercise.name.clone(), per_side: exercise.per_side };
            self.0.entry(exercise.id.to_string()).or_insert(label);
        }
        self
    }

    pub fn name<'a>(&'a self, id: &'a ExerciseId) -> &'a str {
        self.0.get(id.as_str()).map_or(id.as_str(), |label| &label.name)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct ProgrammeSummary {
    pub id: String,
    pub name: String,
    pub start: Date,
    /// Its last day.
    pub end: Date,
    pub week_count: usize,
    pub days_per_week: usize,
    /// The week that today is in, while it runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub current_week: Option<u32>,
    /// Those that are not over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pauses: Vec<Pause>,
    /// The swaps, changes of equipment, and exercises added or dropped between dates, that are not over, in words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub in_force: Vec<String>,
    /// What `in_force` tells of, for a page to word in its own way.
    #[serde(skip)]
    pub trips: Vec<Trip>,
    #[serde(skip)]
    pub swaps: Vec<Swapped>,
    /// Each exercise, whether it is added, and its days.
    #[serde(skip)]
    pub adjustments: Vec<(ExerciseId, bool, Days)>,
    /// Whether it has been stopped early. One that is to stop later has that day as its `end`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ended: bool,
}

impl Enrolment {
    pub fn summary(&self, today: Date) -> ProgrammeSummary {
        let Self { id, programme, .. } = self;
        let description = programme.description();
        let end = self.last_day();
        let bends = programme.bends();
        let is_current = |days: &Days| today <= end && days.overlaps(Days::since(today));
        let trip = |it: &Trip| {
            format!("With {}{}", list(Equipment::labels(&it.available), "and"), during(it.days))
        };
        let swap = |it: &Swapped| format!("{} in place of {}{}", it.by, it.out, during(it.days));
        let trips = Vec::from_iter(bends.trips.iter().filter(|it| is_current(&it.days)).cloned());
        let swaps = Vec::from_iter(bends.swaps.iter().filter(|it| is_current(&it.days)).cloned());
        let dated = |it: &Adjustment| match it.sessions {
            Sessions::Between { days, .. } if is_current(&days) => {
                Some((it.exercise.clone(), it.added.is_some(), days))
            }
            _ => None,
        };
        let adjustments = Vec::from_iter(bends.adjustments.iter().filter_map(dated));
        let adjusted = adjustments.iter().map(|(id, is_added, days)| {
            format!("{id} {}{}", if *is_added { "added" } else { "left out" }, during(*days))
        });
        let pauses = bends.pauses.iter().copied().filter(|it| today <= it.until.min(end));
        ProgrammeSummary {
            id: id.clone(),
            name: programme.name().to_owned(),
            start: description.start,
            end,
            week_count: programme.weeks().count(),
            days_per_week: programme.days_per_week(),
            current_week: programme.week_on(today).filter(|_| today <= end).map(|week| week.week),
            pauses: pauses.collect(),
            in_force: trips
                .iter()
                .map(trip)
                .chain(swaps.iter().map(swap))
                .chain(adjusted)
                .collect(),
            trips,
            swaps,
            adjustments,
            ended: self.has_stopped(today),
        }
    }
}

fn during(Days { from, until }: Days) -> String {
    let ends = [("from", from), ("until", until)].into_iter();
    ends.filter_map(|(word, date)| Some(format!(" {word} {}", date?))).collect()
}
