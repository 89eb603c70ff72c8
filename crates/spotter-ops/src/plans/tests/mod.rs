mod absences;
mod carrying_over;
mod changes;
mod coaching;
mod coming_back;
mod ending;
mod logs;
mod one_offs;
mod past;
mod random_changes;
mod records;
mod season;
mod sets;
mod some_sessions;
mod today;
mod two_programmes;

use jiff::ToSpan;
use jiff::civil::{Date, date};
use jiff::tz::TimeZone;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use spotter_core::assigned::{AssignedExercise, AssignedWorkout};
use spotter_core::catalog::{Entry, Joint};
use spotter_core::history::BlockType;
use spotter_core::ids::UserId;
use spotter_core::programme::{Status, Workout};
use spotter_formats::json::decode;

use super::*;
use crate::athletes::{AthleteFields, SaveAthlete};
use crate::{Actor, Clock, Context, ErrorKind, Operation, Result, Role, testing};

const START: Date = date(2027, 1, 4);
const SWINGS: &str = "CUSTOM:Kettlebell_Swings";

struct Gym(Context);

impl Gym {
    /// One athlete, who has a custom exercise, on the first day.
    async fn new() -> Self {
        let mut gym = Self(Context::new(testing::database().await, None));
        gym.go_to(START);
        gym.save(json!({"strength_capacity": "moderate", "skill_capacity": "moderate"})).await;
        let swings: Entry = decode(&json!({"id": SWINGS, "name": "Kettlebell Swings"})).unwrap();
        let mut writer = gym.0.write().await.unwrap();
        writer.save_exercises(&[swings]).await.unwrap();
        writer.commit().await.unwrap();
        gym
    }

    fn go_to(&mut self, day: Date) {
        self.0.clock = Clock::Fixed(day.to_zoned(TimeZone::UTC).unwrap().timestamp());
    }

    async fn save(&self, mut fields: Value) {
        fields["id"] = json!("ana");
        self.0.run(SaveAthlete(decode::<AthleteFields>(&fields).unwrap())).await.unwrap();
    }

    async fn call<O: Operation + DeserializeOwned>(&self, request: Value) -> Result<O::Reply> {
        self.0.run(decode::<O>(&request)?).await
    }

    async fn workouts(&self) -> Vec<PlannedWorkout> {
        self.0.run(ListWorkouts::default()).await.unwrap().workouts
    }

    async fn weeks(&self) -> Vec<WeekReply> {
        self.0.run(ShowProgramme::default()).await.unwrap().weeks
    }
}

/// Seven days of bridges, with `odd` as well on the fourth.
fn week_with(odd: &str) -> Value {
    let day = |day: i64| {
        let mut sets = vec![json!({"exercise_id": "glute-bridge", "count": 3, "reps": 12})];
        sets.extend((day == 3).then(|| json!({"exercise_id": odd, "reps": 15, "load_kg": 16})));
        json!({"date": START + day.days(), "blocks": [{"sets": sets}]})
    };
    json!({"workouts": (0..7).map(day).collect::<Vec<_>>()})
}

/// The entries of its first main block.
fn main_work(workout: &AssignedWorkout) -> &[AssignedExercise] {
    &workout.blocks.iter().find(|block| block.kind == BlockType::Main).unwrap().exercises
}

#[tokio::test]
async fn a_wrong_namespace_stores_nothing_and_one_short_retry_completes_the_week() {
    let gym = Gym::new().await;
    let wrong = "EXERCISE:Kettlebell_Swings";
    let error = gym.call::<CreateWorkouts>(week_with(wrong)).await.unwrap_err();
    let [fault] = &error.details[..] else { panic!("{error}") };
    assert_eq!(fault.place.as_deref(), Some("workouts[3].blocks[0].sets[1].exercise_id"));
    assert_eq!(fault.suggestions[0], SWINGS);
    assert_eq!(gym.workouts().await, []);

    let retry = json!({"draft_id": error.draft_id, "corrections": {wrong: SWINGS}});
    assert!(!gym.call::<CorrectDraft>(retry.clone()).await.unwrap().replayed);
    assert!(gym.call::<CorrectDraft>(retry).await.unwrap().replayed);
    let stored: Vec<_> =
        gym.workouts().await.into_iter().map(|each| Workout::from(&each.workout)).collect();
    assert_eq!(stored, decode::<CreateWorkouts>(&week_with(SWINGS)).unwrap().workouts);
}

#[tokio::test]
async fn a_restricted_exercise_is_swapped_without_its_load_or_removed() {
    let gym = Gym::new().await;
    gym.save(json!({"avoid_joints": ["shoulders"]})).await;
    for removes in [false, true] {
        let error = gym.call::<CreateWorkouts>(week_with("kettlebell-swing")).await.unwrap_err();
        assert_eq!(error.kind, ErrorKind::CheckFailed);
        let fault = &error.details[0];
        let right = if removes { "remove" } else { &fault.suggestions[0] };
        let place = fault.place.as_deref().unwrap();
        let retry = json!({"draft_id": error.draft_id, "corrections": {place: right}});
        let created = gym.call::<CorrectDraft>(retry).await.unwrap();
        let shown = gym.call::<ShowWorkout>(json!({"workout_id": created.workouts[3].id})).await;
        let sets = Workout::from(&shown.unwrap().planned.workout).blocks.remove(0).sets;
        let second =
            sets.get(1).map(|sets| (sets.exercise_id.as_ref().unwrap().as_str(), sets.load_kg));
        assert_eq!(second, (!removes).then_some((right, None)));
    }
    assert_eq!(gym.workouts().await.len(), 14);
}

#[tokio::test]
async fn a_refused_programme_is_completed_the_same_way() {
    let gym = Gym::new().await;
    let slots = json!([{"exercise_id": "back squat", "sets": 99}, {"patterns": ["pull"]}]);
    let request = json!({"programme": {"start": START, "days": [{"slots": slots}]}});
    let error = gym.call::<CreateProgramme>(request).await.unwrap_err();
    let [id, sets] = &error.details[..] else { panic!("{error}") };
    let corrections = json!({"back squat": id.suggestions[0], sets.place.as_deref().unwrap(): 4});
    let retry = json!({"draft_id": error.draft_id, "corrections": corrections});
    gym.call::<CorrectDraft>(retry).await.unwrap();
    let weeks = gym.weeks().await;
    let squat = &main_work(&weeks[0].workouts[0].workout)[0];
    assert_eq!(
        (weeks.len(), squat.exercise_id.as_str(), squat.dose.sets),
        (12, "barbell-back-squat", 4)
    );
}

#[tokio::test]
async fn a_key_stores_once_and_is_refused_for_another_request() {
    let gym = Gym::new().await;
    let keyed = |id| {
        let mut request = week_with(id);
        request["idempotency_key"] = json!("week-1");
        gym.call::<CreateWorkouts>(request)
    };
    let (first, second) = tokio::join!(keyed(SWINGS), keyed(SWINGS));
    assert_ne!(first.unwrap().replayed, second.unwrap().replayed);
    assert_eq!(keyed("push-up").await.unwrap_err().kind, ErrorKind::Conflict);
    assert_eq!(gym.workouts().await.len(), 7);
}

#[tokio::test]
async fn every_field_reads_back_and_a_misspelt_one_is_an_error() {
    let gym = Gym::new().await;
    let mut workout = json!({"date": START, "name": "Push", "goal": "strength", "notes": "Go", "blocks": [
        {"name": "Pair", "type": "main", "sets": [
            {"exercise_id": "goblet-squat", "count": 3, "reps": 8, "load_kg": 20.0, "rpe": 7.5,
             "rest_seconds": 90, "superset": "A", "notes": "Slow"},
            {"exercise_id": "farmers-carry", "count": 3, "seconds": 40, "distance_m": 30.0, "superset": "A"},
        ]},
    ]});
    gym.call::<CreateWorkouts>(json!({"workouts": [workout]})).await.unwrap();
    assert_eq!(json!(Workout::from(&gym.workouts().await[0].workout)), workout);

    workout["blocks"][0]["sets"][1]["rest_secs"] = json!(60);
    let error = gym.call::<CreateWorkouts>(json!({"workouts": [workout]})).await.unwrap_err();
    assert_eq!(error.details[0].suggestions, ["rest_seconds"]);
}

#[tokio::test]
async fn a_new_limit_reaches_a_future_plan_and_then_stays_in_its_past() {
    let mut gym = Gym::new().await;
    gym.call::<CreateWorkouts>(week_with("kettlebell-swing")).await.unwrap();
    gym.save(json!({"avoid_joints": ["shoulders"]})).await;
    let revised = gym.workouts().await.remove(3).workout;
    assert_ne!(revised.blocks[0].exercises[1].exercise_id.as_str(), "kettlebell-swing");

    gym.go_to(START + 10.days());
    gym.save(json!({"avoid_joints": ["hips"]})).await;
    let past = gym.workouts().await.remove(3);
    assert_eq!((past.status, past.workout), (Status::Missed, revised));
}

#[tokio::test]
async fn weeks_follow_logs_and_limits_and_the_past_stays() {
    let mut gym = Gym::new().await;
    let squat = json!({"exercise_id": "barbell-back-squat", "count": 3, "reps": 5, "load_kg": 100});
    gym.call::<LogWorkout>(json!({"date": START - 3.days(), "sets": [squat]})).await.unwrap();
    let programme = json!({"programme": {"start": START, "builtin": "full-body-2"}});
    gym.call::<CreateProgramme>(programme).await.unwrap();
    let failed = json!([{"exercise_id": "barbell-back-squat", "reps": [5, 4, 3]}]);
    for (week, sets) in [(0, json!([])), (1, failed), (2, json!([]))] {
        gym.go_to(START + week.weeks());
        let next = gym.0.run(GetBriefing::default()).await.unwrap().next_session.unwrap();
        gym.call::<LogWorkout>(json!({"workout_id": next.id, "sets": sets})).await.unwrap();
    }
    gym.go_to(START + 4.weeks());
    let before = gym.weeks().await;
    let load = |week: &WeekReply| main_work(&week.workouts[0].workout)[0].dose.load.unwrap().kg();
    assert_eq!(before[..4].iter().map(load).collect::<Vec<_>>(), [102.5, 105.0, 105.0, 87.5]);

    gym.save(json!({"avoid_joints": ["shoulders"]})).await;
    let (after, catalog) = (gym.weeks().await, gym.0.catalog().await.unwrap());
    assert_eq!(after[..4], before[..4]);
    let later = after[4..].iter().flat_map(|week| &week.workouts);
    for (_, sets) in later.flat_map(|planned| planned.workout.exercises()) {
        let joints = catalog.get(sets.exercise_id.as_str()).unwrap().loaded_joints.unwrap();
        assert!(!joints.contains(Joint::Shoulders), "{sets:?}");
    }
}

#[tokio::test]
async fn a_repeated_log_counts_once() {
    let gym = Gym::new().await;
    let created = gym.call::<CreateWorkouts>(week_with(SWINGS)).await.unwrap();
    let free = json!({"sets": [{"exercise_id": "push-up", "reps": 9}]});
    let fewer = json!([{"exercise_id": "glute-bridge", "reps": [12, 12, 7]}]);
    let mended = json!({"workout_id": created.workouts[0].id, "sets": fewer});
    for log in [json!({}), mended, free.clone(), free] {
        gym.call::<LogWorkout>(log).await.unwrap();
    }
    let recent = gym.0.run(GetBriefing::default()).await.unwrap().recent;
    let mut sets: Vec<_> = recent.iter().map(|each| &each.exercises[0].sets).collect();
    sets.sort();
    assert_eq!(sets, ["1 × 9", "2 × 12, 1 × 7"]);
}

#[tokio::test]
async fn a_client_reaches_nobody_elses_plans() {
    let gym = Gym::new().await;
    let id = gym.call::<CreateWorkouts>(week_with(SWINGS)).await.unwrap().workouts.remove(0).id;
    let draft = gym.call::<CreateWorkouts>(week_with("blorp")).await.unwrap_err().draft_id;
    let actor = Actor { id: UserId::new("bo"), role: Role::Client, is_assistant: false };
    let other = Gym(gym.0.acting_as(gym.0.business.clone(), actor));
    for error in [
        other.call::<ShowWorkout>(json!({"workout_id": id})).await.unwrap_err(),
        other.call::<LogWorkout>(json!({"workout_id": id, "athlete": "ana"})).await.unwrap_err(),
        other.call::<DeleteWorkout>(json!({"workout_id": id})).await.unwrap_err(),
        other.call::<CorrectDraft>(json!({"draft_id": draft})).await.unwrap_err(),
    ] {
        assert_eq!(error.kind, ErrorKind::NotFound);
    }
}
