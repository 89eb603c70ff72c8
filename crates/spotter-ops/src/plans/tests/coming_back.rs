//! Making up a missed session, going on after a lapse, and logs that come in late.

use spotter_core::attention::ConcernKind;

use super::changes::{SQUAT, day};
use super::*;

async fn on_full_body() -> Gym {
    Gym::on(json!({"maxes": {SQUAT: 140}})).await
}

impl Gym {
    async fn resume(&self, on: i64) -> Result<ProgrammeChanges> {
        self.change(json!([{"resume": {"on": day(on)}}])).await
    }

    async fn have_dumbbells_in_week_two(&self) {
        let kit = json!({"available": ["dumbbells"], "from": day(7), "until": day(13)});
        self.change(json!([{"equipment": kit}])).await.unwrap();
    }
}

#[tokio::test]
async fn a_missed_session_moves_past_those_that_were_done_since() {
    let mut gym = on_full_body().await;
    gym.go_to(day(1));
    gym.train_until(day(15)).await;
    let before = gym.sessions().await;
    let reply = gym.change(json!([{"move": {"from": day(0), "to": day(15)}}])).await.unwrap();
    assert_eq!(
        (&reply.sessions[0].id, reply.sessions[0].moved_from),
        (&before[0].id, Some(day(0)))
    );
    let made_up = gym.session_on(15).await;
    assert_eq!((&made_up.id, made_up.status), (&before[0].id, Status::Planned));
    let after = gym.sessions().await;
    assert!(before[1..7].iter().all(|it| it.status == Status::Done && after.contains(it)));
    assert_eq!(gym.concerns(ConcernKind::Missed).await, [""; 0]);

    // Its old place is two weeks back, and a pause of a week still costs only a week.
    gym.change(json!([{"pause": {"from": day(15), "until": day(20)}}])).await.unwrap();
    assert_eq!(gym.days(10).await, [2, 4, 22, 7, 9, 11, 14, 23, 25, 28]);
    gym.resume(15).await.unwrap();
    assert_eq!(gym.days(10).await, [2, 4, 15, 7, 9, 11, 14, 16, 18, 21]);
    let done = gym.change(json!([{"move": {"from": day(14), "to": day(17)}}])).await.unwrap_err();
    assert!(done.message.contains("is done"), "{done}");
}

#[tokio::test]
async fn after_a_lapse_one_call_goes_on_from_the_first_missed_session_lighter() {
    let mut gym = on_full_body().await;
    gym.train_until(day(8)).await;
    gym.go_to(day(10));
    assert!(gym.resume(10).await.unwrap_err().message.contains("can be moved"));
    gym.go_to(day(43));
    let before = gym.sessions().await;
    let reply = gym.resume(43).await.unwrap();
    assert_eq!((&reply.sessions[0].id, reply.programme.end), (&before[4].id, day(83 + 35)));
    assert_eq!(gym.days(8).await, [0, 2, 4, 7, 44, 46, 49, 51]);
    let after = gym.sessions().await;
    assert_eq!((&after[..4], after.len()), (&before[..4], 36));
    assert_eq!([gym.asks(7, SQUAT).await.1, gym.asks(49, SQUAT).await.1], [110.0, 87.5]);
    assert_eq!(gym.concerns(ConcernKind::Missed).await, [""; 0]);
    assert!(gym.resume(43).await.is_err());
    assert_eq!(gym.sessions().await, after);
}

#[tokio::test]
async fn a_programme_that_ran_out_during_the_lapse_is_resumed_too() {
    let mut gym = Gym::on(json!({"phases": [{"type": "accumulation", "weeks": 2}]})).await;
    gym.train_until(day(5)).await;
    gym.go_to(day(27));
    gym.0.actor = Actor { id: UserId::new("ana"), role: Role::Client, is_assistant: false };
    gym.resume(28).await.unwrap();
    assert_eq!(gym.days(9).await, [0, 2, 4, 28, 30, 32]);
}

#[tokio::test]
async fn new_weekdays_hold_for_the_weeks_that_are_resumed_in_either_order() {
    let (weekdays, resume) =
        (json!({"weekdays": ["tue", "sat"]}), json!({"resume": {"on": day(28)}}));
    for changes in [json!([weekdays, resume]), json!([resume, weekdays])] {
        let mut gym = on_full_body().await;
        gym.train_until(day(5)).await;
        gym.go_to(day(28));
        gym.change(changes).await.unwrap();
        assert_eq!(gym.days(6).await, [0, 2, 4, 29, 33, 36]);
    }
}

#[tokio::test]
async fn calling_off_a_later_pause_leaves_what_was_missed() {
    let mut gym = on_full_body().await;
    gym.change(json!([{"pause": {"from": day(21), "until": day(27)}}])).await.unwrap();
    gym.go_to(day(5));
    gym.resume(21).await.unwrap();
    assert_eq!(gym.days(10).await, [0, 2, 4, 7, 9, 11, 14, 16, 18, 21]);
}

#[tokio::test]
async fn the_first_session_after_a_trip_costs_nothing_for_being_a_day_late() {
    for builtin in ["upper-lower-4", "five-three-one"] {
        let mut later = Vec::new();
        for days_late in [0, 1] {
            let maxes = json!({SQUAT: 140, "barbell-bench-press": 100});
            let mut gym = Gym::on(json!({"builtin": builtin, "maxes": maxes})).await;
            gym.have_dumbbells_in_week_two().await;
            gym.train_until(day(14)).await;
            for planned in &gym.sessions().await[8..12] {
                let date = planned.workout.date + days_late.days();
                gym.go_to(date);
                gym.log(Some(&planned.id), json!({"date": date})).await;
            }
            let sessions = gym.sessions().await;
            let entries = sessions[16..20].iter().flat_map(|it| it.workout.exercises());
            let lifts = entries.filter(|(_, it)| maxes.get(it.exercise_id.as_str()).is_some());
            later.push(Vec::from_iter(lifts.map(|(_, it)| it.dose.to_string())));
        }
        assert!(!later[0].is_empty());
        assert_eq!(later[0], later[1], "{builtin}");
    }
}

#[tokio::test]
async fn a_session_that_was_lighter_only_for_want_of_logs_sets_nothing_back() {
    let slots = json!([{"exercise_id": SQUAT, "sets": 3, "reps": 5, "start_load": 100}]);
    let phases = json!([{"type": "accumulation", "weeks": 6}]);
    for (late_logs, next) in [(&[14, 21][..], 102.5), (&[21][..], 92.5)] {
        let mut gym = Gym::on(json!({"days": [{"slots": slots}], "phases": phases})).await;
        gym.have_dumbbells_in_week_two().await;
        gym.train_until(day(8)).await;
        gym.go_to(day(22));
        for &offset in late_logs {
            gym.log(Some(&gym.session_on(offset).await.id), json!({})).await;
        }
        assert_eq!([gym.asks(21, SQUAT).await.1, gym.asks(28, SQUAT).await.1], [90.0, next]);
    }
}
