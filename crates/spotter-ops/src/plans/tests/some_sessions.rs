//! An exercise that is added to some sessions only, or dropped from them.

use super::changes::{SQUAT, day, ids, work};
use super::*;

const CURL: &str = "dumbbell-curl";

impl Gym {
    /// The first six days on which `id` is worked at.
    async fn days_with(&self, id: &str) -> Vec<i32> {
        let sessions = self.sessions().await.into_iter();
        let with = sessions.filter(|it| ids(it).iter().any(|own| own == id));
        with.map(|it| (it.workout.date - START).get_days()).take(6).collect()
    }
}

#[tokio::test]
async fn one_session_gains_or_loses_an_exercise_and_takes_that_along_when_it_moves() {
    let mut gym = Gym::on(json!({"maxes": {SQUAT: 140}})).await;
    let before = gym.sessions().await;
    let add = json!({"add": {"exercise": CURL, "on": day(0), "sets": 2, "reps": 15, "load": 9}});
    let changes = json!([add, {"remove": {"exercise": "squat", "on": day(0)}}]);
    let exact = json!([add, {"remove": {"exercise": SQUAT, "on": day(0)}}]);
    assert_eq!(gym.change(changes).await.unwrap().sessions[0].without, ["Barbell Back Squat"]);
    assert!(gym.change(exact).await.unwrap().sessions.is_empty());
    gym.change(json!([{"move": {"from": day(0), "to": day(1)}}])).await.unwrap();
    gym.train_until(day(2)).await;
    let (done, mut expected) = (gym.session_on(1).await.workout, work(&before[0].workout));
    expected.push(format!("{CURL} 2 × 15 at 9 kg"));
    assert_eq!(work(&done), expected[1..]);
    assert!(done.exercises().all(|(_, it)| it.exercise_id.as_str() != SQUAT));
    assert_eq!(done.blocks.last().unwrap().kind, BlockType::Cooldown);
    assert_eq!((gym.days_with(CURL).await, gym.days_with(SQUAT).await[0]), (vec![1], 7));
}

#[tokio::test]
async fn between_two_dates_it_goes_by_the_days_and_progresses() {
    let gym = Gym::on(json!({})).await;
    let add = json!({"exercise": CURL, "day": "Full body B", "from": day(0), "until": day(20), "reps": "8-12", "load": 10});
    let remove = json!({"exercise": SQUAT, "from": day(7), "until": day(14)});
    let reply = gym.change(json!([{"add": add}, {"remove": remove}])).await.unwrap();
    assert_eq!(
        reply.programme.in_force[1],
        format!("{SQUAT} left out from 2027-01-11 until 2027-01-18")
    );
    assert_eq!(gym.days_with(CURL).await, [2, 9, 16]);
    assert_eq!([gym.asks(2, CURL).await, gym.asks(9, CURL).await], [(8, 10.0), (10, 10.0)]);
    assert_eq!(gym.days_with(SQUAT).await[..2], [0, 21]);

    gym.change(json!([{"add": {"exercise": SQUAT, "on": day(14)}}])).await.unwrap();
    assert!(work(&gym.session_on(14).await.workout)[0].starts_with("barbell-back-squat 3 × 5"));
    gym.change(json!([{"dose": {"exercise": CURL, "from": day(9), "sets": 1}}])).await.unwrap();
    assert!(work(&gym.session_on(16).await.workout).last().unwrap().contains("curl 1 ×"));
    gym.change(json!([{"remove": {"exercise": CURL}}])).await.unwrap();
    assert_eq!(gym.days_with(CURL).await, [0; 0]);
    gym.change(json!([{"add": {"exercise": CURL, "day": "Full body A"}}])).await.unwrap();
    assert_eq!(gym.days_with(CURL).await[..2], [0, 7]);
}

#[tokio::test]
async fn a_later_limit_takes_it_out_and_a_deload_leaves_it_as_asked() {
    let gym = Gym::on(json!({})).await;
    let add = json!({"exercise": CURL, "on": day(21), "sets": 4, "reps": 10, "load": 8});
    gym.change(json!([{"add": add}])).await.unwrap();
    assert_eq!(
        work(&gym.session_on(21).await.workout).pop().unwrap(),
        "dumbbell-curl 4 × 10 at 8 kg"
    );
    gym.save(json!({"avoid_joints": ["elbows"]})).await;
    assert_eq!(gym.days_with(CURL).await, [0; 0]);
    assert!(gym.session_on(21).await.workout.notes.unwrap().contains("Left out: Dumbbell Curl"));
}

#[tokio::test]
async fn a_session_is_not_left_with_no_work() {
    let gym = Gym::on(json!({"days": [{"slots": [{"exercise_id": SQUAT}]}]})).await;
    let error = gym.change(json!([{"remove": {"exercise": SQUAT, "on": day(7)}}])).await;
    assert!(error.unwrap_err().message.contains("has no work but"));
}
