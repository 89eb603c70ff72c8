//! A dose for one session only.

use spotter_core::code::Code;

use super::changes::{SQUAT, day, work};
use super::*;

/// Squats of 3 × 5 each Monday, from 100 kg.
async fn squatting() -> Gym {
    let slots = json!([{"exercise_id": SQUAT, "sets": 3, "reps": 5, "start_load": 100}]);
    let phases = json!([{"type": "accumulation", "weeks": 8}]);
    let mut gym = Gym::on(json!({"days": [{"slots": slots}], "phases": phases})).await;
    gym.train_until(day(1)).await;
    gym
}

impl Gym {
    async fn dose_on(&self, offset: i64, mut dose: Value) {
        (dose["exercise"], dose["on"]) = (json!(SQUAT), json!(day(offset)));
        self.change(json!([{"dose": dose}])).await.unwrap();
    }

    async fn squats_on(&self, offset: i64) -> Vec<String> {
        let lines = work(&self.session_on(offset).await.workout);
        lines.iter().filter_map(|it| Some(it.strip_prefix(SQUAT)?.trim().to_owned())).collect()
    }
}

#[tokio::test]
async fn the_session_after_it_is_what_it_would_have_been() {
    for (dose, asked) in [
        (json!({"load": 61}), "3 × 5 at 60 kg"),
        (json!({"sets": 1}), "1 × 5 at 102.5 kg"),
        (json!({"reps": 3}), "3 × 3 at 102.5 kg"),
        (json!({"reps": 10}), "3 × 10 at 87.5 kg"),
        (json!({"sets": 1, "reps": 1, "load_kg": 125}), "1 × 1 at 125 kg"),
    ] {
        let mut gym = squatting().await;
        gym.dose_on(7, dose).await;
        for _ in ["projected", "done"] {
            assert_eq!(gym.squats_on(7).await, [asked]);
            assert_eq!(gym.squats_on(14).await, ["3 × 5 at 102.5 kg"], "{asked}");
            gym.train_until(day(8)).await;
        }
    }
}

#[tokio::test]
async fn it_moves_with_its_session_and_a_second_one_adds_to_it() {
    let gym = squatting().await;
    gym.dose_on(7, json!({"load": 80})).await;
    gym.change(json!([{"move": {"from": day(7), "to": day(8)}}])).await.unwrap();
    gym.dose_on(8, json!({"sets": 2})).await;
    assert_eq!(gym.squats_on(8).await, ["2 × 5 at 80 kg"]);
}

#[tokio::test]
async fn pain_and_limits_hold_it_down() {
    for (has_a_limit, id, light) in [(false, SQUAT, 40.0), (true, "goblet-squat", 8.0)] {
        let mut gym = squatting().await;
        if has_a_limit {
            gym.save(json!({"limits": [{"condition": "hypertension"}]})).await;
        } else {
            gym.log_on(0, json!([{"exercise_id": SQUAT, "pain": 5}])).await;
        }
        let dose = |reps: u32, load: f64| json!([{"dose": {"exercise": id, "on": day(7), "reps": reps, "load": load}}]);
        let usual = gym.asks(7, id).await;
        let reply = gym.change(dose(15, 110.0)).await.unwrap();
        assert_eq!(gym.asks(7, id).await, usual);
        assert!(reply.warnings.iter().any(|it| it.code == Code::Adapted), "{:?}", reply.warnings);
        gym.change(dose(3, light)).await.unwrap();
        assert_eq!(gym.asks(7, id).await, (3, light));
    }
}

#[tokio::test]
async fn a_break_before_it_is_still_allowed_for() {
    let mut gym = squatting().await;
    gym.go_to(day(28));
    gym.dose_on(28, json!({"load": 50})).await;
    gym.train_until(day(29)).await;
    assert_eq!(gym.squats_on(35).await, ["3 × 5 at 90 kg"]);
}

#[tokio::test]
async fn sets_that_differ_become_equal_for_that_day_alone() {
    let lines = json!([70, 80, 90].map(|percent| json!({"reps": 3, "percent": percent})));
    let days = json!([{"slots": [{"exercise_id": SQUAT, "sets": lines}]}]);
    let gym = Gym::on(json!({"days": days, "maxes": {SQUAT: 100}})).await;
    let usual = gym.squats_on(0).await;
    gym.dose_on(0, json!({"sets": 2})).await;
    assert_eq!(gym.squats_on(0).await, ["2 × 3 at 70 kg"]);
    assert_eq!((gym.squats_on(7).await, usual.len()), (usual.clone(), 3));
}

#[tokio::test]
async fn pain_holds_down_the_number_of_sets() {
    let mut gym = squatting().await;
    gym.log_on(0, json!([{"exercise_id": SQUAT, "pain": 8}])).await;
    gym.dose_on(7, json!({"sets": 10})).await;
    assert_eq!(gym.squats_on(7).await, ["3 × 5 at 80 kg"]);
}
