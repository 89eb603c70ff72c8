//! An absence that is recorded afterwards, and the loads after more than one.

use spotter_core::attention::ConcernKind;

use super::changes::{SQUAT, day};
use super::*;
use crate::history::ShowExerciseHistory;

impl Gym {
    async fn pause(&self, from: i64, until: i64) -> Result<ProgrammeChanges> {
        self.change(json!([{"pause": {"from": day(from), "until": day(until)}}])).await
    }
}

#[tokio::test]
async fn what_was_missed_in_a_past_pause_comes_next() {
    // It ended yesterday, it ended with a session missed since, and it is still going on.
    for (until, today, first) in [(20, 21, 21), (17, 21, 21), (20, 12, 21), (20, 22, 28)] {
        let mut gym = Gym::on(json!({})).await;
        gym.train_until(day(5)).await;
        gym.go_to(day(today));
        let before = gym.sessions().await;
        gym.pause(7, until).await.unwrap();
        assert_eq!(gym.days(7).await, [0, 2, 4, first, first + 2, first + 4, first + 7]);
        let after = gym.sessions().await;
        assert_eq!((&after[..3], after.len()), (&before[..3], 36));
        for kind in [ConcernKind::Missed, ConcernKind::StoppedComing] {
            assert_eq!(gym.concerns(kind).await, [""; 0]);
        }
        assert!(gym.pause(7, until).await.unwrap().sessions.is_empty());
    }
}

#[tokio::test]
async fn a_week_that_was_done_since_stays_and_leaves_no_gap() {
    let mut gym = Gym::on(json!({})).await;
    gym.train_until(day(5)).await;
    gym.go_to(day(14));
    gym.train_until(day(20)).await;
    let before = gym.sessions().await;
    assert!(gym.pause(7, 14).await.unwrap_err().message.contains("was done on 2027-01-18"));
    assert_eq!(gym.pause(7, 13).await.unwrap().programme.end, day(83 + 7));
    assert_eq!(gym.days(10).await, [0, 2, 4, 21, 23, 25, 14, 16, 18, 28]);
    assert_eq!(gym.sessions().await[6..9], before[6..9]);
    gym.pause(21, 27).await.unwrap();
    assert_eq!(gym.days(10).await, [0, 2, 4, 28, 30, 32, 14, 16, 18, 35]);
    gym.go_to(day(28));
    assert_eq!(gym.summary().await.current_week, Some(2));
}

#[tokio::test]
async fn a_pause_that_is_going_on_begins_after_the_last_session_that_was_done() {
    let mut gym = Gym::on(json!({})).await;
    gym.train_until(day(1)).await;
    gym.go_to(day(3));
    assert_eq!(gym.pause(0, 6).await.unwrap().programme.pauses[0].from, day(1));
    assert_eq!(gym.days(4).await, [0, 9, 11, 14]);
}

#[tokio::test]
async fn lay_offs_with_hardly_a_session_between_them_are_cut_for_once() {
    let slots = json!([
        {"exercise_id": SQUAT, "sets": 3, "reps": 5, "start_load": 100},
        {"exercise_id": "pull-up", "sets": 3, "reps": "5-8", "type": "accessory"},
    ]);
    let phases = json!([{"type": "accumulation", "weeks": 20}]);
    for (trained, next, squat, pull_ups) in [
        (&[0, 28][..], 49, 90.0, 3),
        (&[0, 28, 49][..], 70, 90.0, 3),
        // Six weeks cut more than the three before them did, and only by the difference.
        (&[0, 28][..], 70, 80.0, 2),
        // After three weeks of training, the next break is another absence.
        (&[0, 28, 35, 42][..], 63, 85.0, 3),
    ] {
        let mut gym = Gym::on(json!({"days": [{"slots": slots}], "phases": phases})).await;
        for &offset in trained {
            gym.log_on(offset, json!([])).await;
        }
        gym.go_to(day(next));
        let asked = (gym.asks(next, SQUAT).await.1, gym.asks(next, "pull-up").await.0);
        assert_eq!(asked, (squat, pull_ups), "{trained:?}, then {next}");
    }
}

#[tokio::test]
async fn a_training_max_is_cut_for_once_too() {
    let slots =
        json!([{"exercise_id": SQUAT, "sets": 3, "reps": 5, "percent": 80, "training_max": 100}]);
    let phases = json!([{"type": "accumulation", "weeks": 20}]);
    let description = json!({"days": [{"slots": slots}], "phases": phases, "maxes": {SQUAT: 125}});
    let (mut gym, mut loads) = (Gym::on(description).await, Vec::new());
    for offset in [0, 28, 56, 63] {
        gym.log_on(offset, json!([])).await;
        loads.push(gym.asks(offset, SQUAT).await.1);
    }
    assert_eq!(loads, [100.0, 90.0, 90.0, 90.0]);
}

#[tokio::test]
async fn a_deload_that_resumed_the_work_is_in_the_trend() {
    let mut gym = Gym::on(json!({"maxes": {SQUAT: 140}})).await;
    for offset in [0, 21] {
        gym.log_on(offset, json!([])).await;
    }
    let shown = gym.call::<ShowExerciseHistory>(json!({"exercise": SQUAT})).await.unwrap();
    assert_eq!(Vec::from_iter(shown.trend.unwrap().weeks.iter().map(|it| it.0)), [day(0), day(21)]);
}
