//! Today's workout.

use spotter_core::catalog::Pattern;

use super::changes::{SQUAT, day, work};
use super::*;

impl Gym {
    async fn suggest(&self, request: Value) -> Suggestion {
        self.call::<SuggestWorkout>(request).await.unwrap()
    }

    async fn did(&self, offset: i64, ids: &[&str]) {
        let set = |id| json!({"exercise_id": id, "count": 3, "reps": 5, "load_kg": 60});
        let sets: Vec<_> = ids.iter().map(set).collect();
        self.call::<LogWorkout>(json!({"date": day(offset), "sets": sets})).await.unwrap();
    }
}

#[tokio::test]
async fn it_spares_yesterdays_work_and_leads_with_what_is_neglected() {
    let gym = Gym::new().await;
    for week in 1..4 {
        gym.did(-7 * week, &["barbell-bench-press", "barbell-overhead-press", "lat-pulldown"])
            .await;
    }
    gym.did(-1, &[SQUAT]).await;
    let (workout, catalog) = (gym.suggest(json!({})).await.workout, gym.0.catalog().await.unwrap());
    let exercise = |it: &AssignedExercise| catalog.get(it.exercise_id.as_str()).unwrap();
    assert_eq!(exercise(&main_work(&workout)[0]).movement_pattern, Some(Pattern::HorizontalPull));
    assert!(workout.exercises().all(|(kind, it)| kind.is_drill() || !exercise(it).is_leg_work()));
    assert!(work(&workout).contains(&"barbell-bench-press 3 × 5 at 62.5 kg".to_owned()));
    assert_eq!(gym.workouts().await, []);
}

#[tokio::test]
async fn after_two_weeks_off_every_lift_is_lighter() {
    let (gym, bench, row) = (Gym::new().await, "barbell-bench-press", "barbell-bent-over-row");
    let (deadlift, pulldown) = ("barbell-deadlift", "lat-pulldown");
    gym.did(-14, &[SQUAT, bench, row, deadlift, pulldown, "barbell-overhead-press"]).await;
    let lines = work(&gym.suggest(json!({"minutes": 90})).await.workout);
    // The same effort as 5 reps with 60 kg would be 8 with 55.
    for (id, reps, kg) in
        [(SQUAT, 5, 55), (bench, 5, 55), (row, 8, 50), (deadlift, 8, 50), (pulldown, 8, 50)]
    {
        assert!(lines.contains(&format!("{id} 3 × {reps} at {kg} kg")), "{lines:?}");
    }
}

#[tokio::test]
async fn it_fits_any_minutes_and_is_stored_as_it_is() {
    for builtin in [None, Some("full-body-3"), Some("531"), Some("upper-lower-4")] {
        let gym = match builtin {
            Some(builtin) => Gym::on(json!({"builtin": builtin})).await,
            None => Gym::new().await,
        };
        for minutes in [15, 20, 30, 45, 90] {
            let suggested = gym.suggest(json!({"minutes": minutes})).await;
            assert!(suggested.minutes <= minutes && !work(&suggested.workout).is_empty());
        }
        let suggested = gym.suggest(json!({"minutes": 30, "equipment": ["dumbbells"]})).await;
        assert!(work(&suggested.workout).iter().all(|it| !it.contains("barbell")));
        let created = gym.call::<CreateWorkouts>(json!({"workouts": [suggested]})).await.unwrap();
        let today = gym.call::<ShowAgenda>(json!({})).await.unwrap().today;
        assert_eq!((today.len(), &today[0].workout_id), (1, &created.workouts[0].id));
        let stored = gym.call::<ShowWorkout>(json!({})).await.unwrap().planned.workout;
        assert_eq!(work(&stored), work(&suggested.workout));
    }
}

#[tokio::test]
async fn a_stand_in_has_its_own_reps_and_rests_no_longer_than_it_needs() {
    for (written, wanted) in [(180, 120), (45, 45)] {
        let gym = Gym::new().await;
        let squats = json!({"exercise_id": SQUAT, "count": 3, "reps": 5, "load_kg": 100, "rest_seconds": written});
        let workout = json!({"date": day(0), "blocks": [{"type": "main", "sets": [squats]}]});
        gym.call::<CreateWorkouts>(json!({"workouts": [workout]})).await.unwrap();
        let suggested = gym.suggest(json!({"equipment": ["dumbbells"]})).await.workout;
        let dose = main_work(&suggested)[0].dose;
        assert!(dose.reps.unwrap().min >= 8, "{dose}");
        assert_eq!(dose.rest_seconds, Some(wanted));
    }
}

#[tokio::test]
async fn a_tired_day_is_lighter_says_how_and_sets_nothing_back() {
    let mut gym = Gym::on(json!({"maxes": {SQUAT: 140}})).await;
    gym.train_until(day(7)).await;
    let planned = work(&gym.sessions().await[3].workout);
    assert_eq!(planned[0], "barbell-back-squat 3 × 5 at 110 kg");
    let sore = work(&gym.suggest(json!({"sore": ["quads"]})).await.workout);
    assert_eq!((&*sore[0], &sore[1]), ("barbell-back-squat 2 × 5 at 87.5 kg", &planned[1]));
    let tired = gym.suggest(json!({"poor_sleep": true})).await;
    assert!(tired.workout.notes.as_ref().unwrap().starts_with("Lighter after poor sleep: a fifth"));
    let created = gym.call::<CreateWorkouts>(json!({"workouts": [tired]})).await.unwrap();
    gym.call::<LogWorkout>(json!({"workout_id": created.workouts[0].id})).await.unwrap();
    let next = main_work(&gym.sessions().await[6].workout)[0].dose;
    assert!(next.load.unwrap().amount >= 107.5, "{next}");
}

#[tokio::test]
async fn eased_pull_ups_are_stored_with_no_load_and_the_programme_keeps_to_its_range() {
    let slots = json!([{"exercise_id": "pull-up", "sets": 3, "reps": "6-10", "type": "accessory"}]);
    let phases = json!([{"type": "accumulation", "weeks": 6}]);
    let mut gym = Gym::on(json!({"days": [{"slots": slots}], "phases": phases})).await;
    gym.train_until(day(7)).await;
    let tired = gym.suggest(json!({"poor_sleep": true})).await;
    let created = gym.call::<CreateWorkouts>(json!({"workouts": [tired]})).await.unwrap();
    let id = json!({"workout_id": created.workouts[0].id});
    let stored = gym.call::<ShowWorkout>(id.clone()).await.unwrap().planned.workout;
    assert_eq!(work(&stored), ["pull-up 2 × 5"]);
    gym.call::<LogWorkout>(id).await.unwrap();
    assert_eq!(gym.asks(14, "pull-up").await, (6, 0.0));
}

#[tokio::test]
async fn a_workout_on_a_day_that_has_one_says_so() {
    let created = Gym::on(json!({})).await.call::<CreateWorkouts>(week_with("push-up")).await;
    let overlaps =
        created.unwrap().warnings.into_iter().filter(|it| it.message.contains("also has"));
    assert_eq!(overlaps.count(), 3);
}

#[tokio::test]
async fn no_equipment_may_be_called_none_and_a_misspelt_kind_is_refused() {
    let gym = Gym::on(json!({})).await;
    gym.suggest(json!({"equipment": ["none"]})).await;
    let rest_day = json!({"date": START + 1.day(), "equipment": ["dumbels"]});
    let error = gym.call::<SuggestWorkout>(rest_day).await.unwrap_err();
    assert_eq!(error.details[0].place.as_deref(), Some("equipment[0]"));
}
