//! A stand-in's load goes on from the lift that it stands in for.

use super::changes::{SQUAT, day, work};
use super::*;

const BENCH: &str = "barbell-bench-press";
const ROW: &str = "barbell-bent-over-row";

/// One session a week, with the first done.
async fn lifting() -> Gym {
    let slots = json!([
        {"exercise_id": SQUAT, "sets": 3, "reps": 5, "start_load": 95},
        {"exercise_id": BENCH, "sets": 3, "reps": 5, "start_load": 75},
        {"exercise_id": "barbell-overhead-press", "sets": 3, "reps": 5, "start_load": 45},
        {"exercise_id": ROW, "sets": 3, "reps": "8-10", "type": "accessory", "start_load": 57.5},
    ]);
    let phases = json!([{"type": "accumulation", "weeks": 12}]);
    let mut gym = Gym::on(json!({"days": [{"slots": slots}], "phases": phases})).await;
    gym.train_until(day(1)).await;
    gym
}

impl Gym {
    async fn travel_on(&self, offset: i64) {
        let weights = json!({"dumbbells": [10, 15, 20, 25]});
        let kit = json!({"available": ["dumbbells", "bench"], "weights": weights, "from": day(offset), "until": day(offset)});
        self.change(json!([{"equipment": kit}])).await.unwrap();
    }
}

#[tokio::test]
async fn a_hotels_few_dumbbells_make_real_work_and_a_second_trip_is_no_lighter() {
    let mut gym = lifting().await;
    gym.travel_on(7).await;
    let first = work(&gym.session_on(7).await.workout);
    let expected = [
        "goblet-squat 3 × 13 at 25 kg",
        "incline-dumbbell-bench-press 3 × 12 at 20 kg",
        "dumbbell-shoulder-press 3 × 10 at 15 kg",
        "chest-supported-dumbbell-row 3 × 18 at 15 kg",
    ];
    assert_eq!(first, expected);
    gym.train_until(day(55)).await;
    gym.travel_on(56).await;
    assert_eq!(work(&gym.session_on(56).await.workout), first);
}

#[tokio::test]
async fn a_swap_starts_from_what_the_usual_lift_has_reached() {
    for (out, by, load) in [
        (ROW, "seated-cable-row", 45.0),
        (BENCH, "incline-machine-chest-press", 35.0),
        (SQUAT, "cable-belt-squat", 55.0),
        (SQUAT, "barbell-front-squat", 70.0),
    ] {
        let gym = lifting().await;
        gym.change(json!([{"swap": {"out": out, "in": by}}])).await.unwrap();
        assert_eq!(gym.asks(7, by).await.1, load, "{by}");
    }
}

#[tokio::test]
async fn after_missed_reps_the_estimate_stays_cautious() {
    let mut gym = lifting().await;
    gym.log_on(0, json!([{"exercise_id": SQUAT, "reps": [5, 4, 3]}])).await;
    gym.change(json!([{"swap": {"out": SQUAT, "in": "barbell-front-squat"}}])).await.unwrap();
    assert_eq!(gym.asks(7, "barbell-front-squat").await.1, 60.0);
}
