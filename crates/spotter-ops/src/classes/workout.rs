//! What one client sees of a class: their exercises, with their sets and last time's.

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::assigned::{AssignedExercise, AssignedWorkout};
use spotter_core::catalog::{Catalog, Guide, Measure};
use spotter_core::dose::{Dose, Unit};
use spotter_core::history::{BlockType, LoggedSet, pains};
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::session::{Part, Participant, Row, SessionId, TrainingSession};
use spotter_core::warning::Warning;
use spotter_core::worksheet::{LastTime, Source, Worksheet};
use spotter_store::Wanted;

use super::sets::log_key;
use super::shown::Shown;
use super::{ClassCheckIn, ClassHeading, Rating, Stations};
use crate::{Context, Lane, Operation, Result, Role};

/// A load from longer ago says little about today.
const DAYS_LOOKED_BACK: i32 = 365;

#[derive(Debug, Serialize, JsonSchema)]
pub struct ClassWorkout {
    pub class: ClassHeading,
    pub name: String,
    pub unit: Unit,
    /// Names and doses.
    pub warmup: Vec<OwnDrill>,
    /// Empty until the class is planned. Somebody on hold has only what they have done.
    pub exercises: Vec<ClassExercise>,
    pub cooldown: Vec<OwnDrill>,
    /// Their whole part of the plan, with the warm-up and the cool-down.
    pub assigned: Option<AssignedWorkout>,
    /// For them: a hold, what became of their requests, and what has changed. None names a limit.
    pub notices: Vec<String>,
    /// What to keep to all through the class. None names a condition.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub advice: Vec<String>,
    /// What to do about any pain in the sets that they logged.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
    /// For a page that shows both.
    #[serde(skip)]
    pub said: ClassCheckIn,
    /// The rounds, set by set.
    #[serde(skip)]
    pub sheet: Worksheet,
    /// In a circuit, where they are and for how long.
    #[serde(skip)]
    pub stations: Option<Stations>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct OwnDrill {
    pub words: String,
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub guide: Guide,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ClassExercise {
    pub block: String,
    pub id: ExerciseId,
    pub name: String,
    pub cue: Option<String>,
    pub sets: u32,
    pub reps: String,
    pub dose: Measure,
    pub rest_seconds: u32,
    /// In their unit. On an assisted exercise it is help.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub load_kg: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub load_lb: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rpe: Option<f64>,
    /// The fields above, as numbers.
    pub dosage: Dose,
    /// Why the load is what it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub load_reason: Option<String>,
    /// The written exercise that it stands in for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instead_of: Option<ExerciseId>,
    /// What their limits ask for beyond the dose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
    /// None of it is still to come.
    pub done: bool,
    /// It is no longer in their plan, and is here for the sets or the laps that they did of it.
    pub replaced: bool,
    pub rating: Rating,
    pub logged: Vec<LoggedSet>,
    pub last_time: Option<LastTime>,
}

/// Reads one client's exercises in a class, with last time's loads.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowClassWorkout {
    pub session_id: SessionId,
    pub athlete: UserId,
}

impl Operation for ShowClassWorkout {
    type Reply = ClassWorkout;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<ClassWorkout> {
        let mut reader = context.read();
        let shown =
            Shown::read(context, &mut reader, &self.session_id, Some(&self.athlete)).await?;
        let (session, place) =
            (&shown.stored.session, shown.stored.place_for(context, &self.athlete)?);
        let (athlete, person) = (&place.athlete, shown.participants().pop());
        let said = ClassCheckIn::of(&shown.stored, place, &shown.catalog);
        let wanted = Wanted { since: Some(history_start(session)), ..Wanted::HISTORY };
        let history = reader.load_one(athlete.clone(), wanted).await?.history;
        // Their own mappings say which of their imported sets are of a class's exercise.
        let catalog = context.catalog_of(&athlete.id).await?;
        let dislikes = reader.dislikes_of(std::slice::from_ref(&athlete.id)).await?;

        let log = history.logs().find(|log| *log.key == log_key(session));
        let logged = log.map_or(&[][..], |log| &log.workout.sets);
        let assigned = person.as_ref().map(|person| person.assigned(session));
        let rounds = assigned.clone().map(|mut all| {
            // Ramp-up sets are logged, and the drills are not.
            let main = all.exercises().filter(|(kind, _)| *kind == BlockType::Main);
            let lifts: Vec<_> = main.map(|(_, work)| work.exercise_id.clone()).collect();
            all.blocks
                .retain(|it| it.exercises.iter().all(|work| lifts.contains(&work.exercise_id)));
            all
        });
        let owner = context.person_even_on_hold(athlete.clone()).await?;
        let (source, trainee) =
            (rounds.as_ref().map_or(Source::Log, Source::Class), owner.trainee(history.workouts()));
        let sheet = Worksheet::new(source, &log_key(session), &history, trainee, context.today());
        let mut exercises = own_exercises(session, person.as_ref(), logged, &catalog);
        for exercise in &mut exercises {
            let id = exercise.id.to_string();
            exercise.cue = catalog.get(&id).and_then(|entry| entry.cue.clone());
            let is_own = |set: &&LoggedSet| set.is_working() && set.is_of(&exercise.id, &catalog);
            exercise.logged = logged.iter().filter(is_own).cloned().collect();
            let card = sheet.cards().find(|card| card.exercise_id == exercise.id);
            exercise.last_time = card.and_then(|card| card.last_time.clone());
            if athlete.preferences.favorites.contains(&id) {
                exercise.rating = Rating::Like;
            } else if dislikes.iter().any(|(_, disliked)| *disliked == id) {
                exercise.rating = Rating::Dislike;
            }
        }
        let profile = shown.stored.profile(place, &[], &shown.catalog).and_then(Result::ok);
        let advice = profile.filter(|_| !session.is_finished).map(|it| it.filter().cues().to_vec());
        let own = log.map(|log| std::slice::from_ref(log.workout)).unwrap_or_default();
        let warnings = pains(own, history.workouts(), &catalog, |_, _| None);
        Ok(ClassWorkout {
            class: session.into(),
            name: athlete.distinct_name(),
            unit: sheet.unit,
            warmup: own_drills(person.as_ref(), Part::Warmup, &catalog),
            exercises,
            cooldown: own_drills(person.as_ref(), Part::Cooldown, &catalog),
            assigned,
            notices: [said.notices.clone(), news(&shown)].concat(),
            advice: advice.unwrap_or_default(),
            warnings,
            said,
            stations: Stations::of(&shown, &sheet, &catalog, context.now()),
            sheet,
        })
    }
}

/// What has changed in the rounds to come. `shown` has one person's part alone.
fn news(shown: &Shown) -> Vec<String> {
    let shares = shown.lineup.shares.iter().filter(|share| !share.is_left_out);
    let notices = shares.flat_map(|share| &share.notices);
    let current = notices.filter(|it| shown.stored.session.block_to_come(&it.block).is_some());
    let mut news: Vec<String> = current.map(|notice| notice.message.clone()).collect();
    if !shown.withheld.is_empty() {
        news.push("Part of your workout is missing. Ask your coach to refit the plan.".to_owned());
    }
    news
}

fn own_drills(person: Option<&Participant>, part: Part, catalog: &Catalog) -> Vec<OwnDrill> {
    let items = person.iter().flat_map(|person| &person.rows).map(|row| &row.item);
    let own = items.filter(|item| item.slot.is_in(part)).map(|item| &item.exercise);
    let drill = |work: &AssignedExercise| OwnDrill {
        words: format!("{}, {}", work.name, work.dose.per_set()),
        name: work.name.clone(),
        guide: catalog.guide(work.exercise_id.as_str()),
    };
    own.map(drill).collect()
}

/// In the order that they do them. What they `logged` stays, whatever has become of the plan.
fn own_exercises(
    session: &TrainingSession,
    person: Option<&Participant>,
    logged: &[LoggedSet],
    catalog: &Catalog,
) -> Vec<ClassExercise> {
    let mut rows = person.map(Participant::in_order).unwrap_or_default();
    rows.retain(|row| row.item.slot.block().is_some());
    let mut unplanned: Vec<&LoggedSet> = Vec::new();
    for set in logged.iter().filter(|set| set.is_working()) {
        let is_planned = rows.iter().any(|row| set.is_of(&row.item.exercise.exercise_id, catalog));
        if !is_planned && unplanned.iter().all(|first| !set.is_of(&first.exercise_id, catalog)) {
            unplanned.push(set);
        }
    }
    let as_logged = |block: &str, first: &LoggedSet| {
        let id = &first.exercise_id;
        let sets = logged.iter().filter(|set| set.is_of(id, catalog)).count() as u32;
        let work = AssignedExercise::new(id.clone(), &first.name, Dose::of_sets(sets));
        ClassExercise { dose: measure(first), ..ClassExercise::new(block, &work, true, true) }
    };
    let mut exercises = Vec::new();
    for Row { item, is_done, is_earlier_lap } in rows {
        let block = item.slot.labels(&session.template).1;
        let had_its_place = |set: &mut &LoggedSet| item.instead_of.contains(&set.exercise_id);
        exercises.extend(unplanned.extract_if(.., had_its_place).map(|set| as_logged(block, set)));
        let exercise = ClassExercise::new(block, &item.exercise, *is_done, *is_earlier_lap);
        exercises
            .push(ClassExercise { instead_of: item.particulars.instead_of.clone(), ..exercise });
    }
    exercises.extend(unplanned.into_iter().map(|set| as_logged("Also done", set)));
    exercises
}

/// What a set was counted in.
fn measure(set: &LoggedSet) -> Measure {
    match (set.reps, set.distance_m) {
        (Some(_), _) => Measure::Reps,
        (None, Some(_)) => Measure::Distance,
        (None, None) => Measure::Time,
    }
}

impl ClassExercise {
    fn new(block: &str, work: &AssignedExercise, done: bool, replaced: bool) -> Self {
        Self {
            block: block.to_owned(),
            id: work.exercise_id.clone(),
            name: work.name.clone(),
            cue: None,
            sets: work.dose.sets,
            reps: work.dose.per_set(),
            dose: Measure::of(&work.dose),
            rest_seconds: work.dose.rest_seconds.unwrap_or_default(),
            load_kg: work.dose.load_in(Unit::Kg),
            load_lb: work.dose.load_in(Unit::Lb),
            rpe: work.dose.rpe,
            dosage: work.dose,
            load_reason: work.reason.clone(),
            instead_of: None,
            advice: work.advice.clone(),
            done,
            replaced,
            rating: Rating::Neutral,
            logged: Vec::new(),
            last_time: None,
        }
    }
}

/// The first day of the history that a class looks at.
fn history_start(session: &TrainingSession) -> Date {
    session.date.saturating_sub(DAYS_LOOKED_BACK.days())
}
