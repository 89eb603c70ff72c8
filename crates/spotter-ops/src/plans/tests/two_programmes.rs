//! A change goes to the programme that holds its dates.

use spotter_core::code::Code;

use super::changes::{SQUAT, day};
use super::*;

/// Two weeks on three days, and then twelve on two. It gives their ids.
async fn one_after_another(ends_early: bool) -> (Gym, [String; 2]) {
    let phases = json!([{"type": "accumulation", "weeks": if ends_early { 12 } else { 2 }}]);
    let gym = Gym::on(json!({"phases": phases})).await;
    let first = gym.summary().await.id;
    if ends_early {
        gym.call::<EndProgramme>(json!({"programme_id": first, "until": day(13)})).await.unwrap();
    }
    let next = json!({"programme": {"start": day(14), "builtin": "full-body-2"}});
    let next = gym.call::<CreateProgramme>(next).await.unwrap().programme.unwrap().id;
    (gym, [first, next])
}

fn changed(reply: ProgrammeChanges) -> Vec<String> {
    [reply.programme].into_iter().chain(reply.also).map(|it| it.id).collect()
}

#[tokio::test]
async fn each_change_goes_by_its_dates_and_with_none_to_the_one_under_way() {
    for ends_early in [true, false] {
        let (gym, ids) = one_after_another(ends_early).await;
        let front = "barbell-front-squat";
        for (change, holders) in [
            (json!({"move": {"from": day(17), "to": day(18)}}), 1..2),
            (json!({"move": {"from": day(17), "to": day(18)}}), 1..2),
            (json!({"move": {"from": day(2), "to": day(3)}}), 0..1),
            (json!({"dose": {"exercise": SQUAT, "on": day(14), "sets": 2}}), 1..2),
            (json!({"dose": {"exercise": SQUAT, "sets": 4}}), 0..1),
            (
                json!({"add": {"exercise": "dumbbell-curl", "from": day(11), "until": day(14)}}),
                0..2,
            ),
            (json!({"swap": {"out": SQUAT, "in": front, "from": day(21)}}), 1..2),
            (json!({"swap": {"out": SQUAT, "in": front, "from": day(7)}}), 0..1),
            (
                json!({"equipment": {"available": ["dumbbells"], "from": day(11), "until": day(15)}}),
                0..2,
            ),
            (json!({"pause": {"from": day(21), "until": day(27)}}), 1..2),
            (json!({"resume": {"on": day(21)}}), 1..2),
        ] {
            assert_eq!(
                changed(gym.change(json!([change])).await.unwrap()),
                ids[holders],
                "{change}"
            );
        }
    }
}

#[tokio::test]
async fn a_pause_clears_its_days_in_both_or_in_neither() {
    let (gym, [first, _]) = one_after_another(true).await;
    let (before, pause) =
        (gym.workouts().await, json!({"pause": {"from": day(10), "until": day(20)}}));
    let wrong = json!({"move": {"from": day(22), "to": day(23)}});
    let error = gym.change(json!([pause, wrong])).await.unwrap_err();
    assert_eq!(error.details[0].suggestions, [day(21).to_string(), day(24).to_string()]);
    assert_eq!(gym.workouts().await, before);

    let alone = json!({"programme_id": first, "changes": [pause]});
    assert_eq!(changed(gym.call::<ChangeProgramme>(alone).await.unwrap()), [first]);
    gym.change(json!([pause])).await.unwrap();
    let days = gym.workouts().await.into_iter().map(|it| (it.workout.date - START).get_days());
    assert_eq!(Vec::from_iter(days.take(7)), [0, 2, 4, 7, 9, 21, 24]);
}

#[tokio::test]
async fn a_later_end_or_an_edit_says_which_days_then_have_two_workouts() {
    let (gym, [first, next]) = one_after_another(true).await;
    let end = async |until| {
        let ended = gym.call::<EndProgramme>(json!({"programme_id": first, "until": day(until)}));
        Vec::from_iter(ended.await.unwrap().warnings.into_iter().map(|it| (it.code, it.message)))
    };
    let message = format!("2027-01-18 also has Full body A ({next}-w1d1)");
    assert_eq!(end(18).await, [(Code::Overlap, message)]);
    assert_eq!(end(17).await, []);

    let shown = gym.call::<ShowProgramme>(json!({"programme_id": next})).await.unwrap();
    let mut edit = json!({"programme_id": next, "programme": shown.description});
    edit["programme"]["weekdays"] = json!(["wed", "sat"]);
    let warnings = gym.call::<EditProgramme>(edit).await.unwrap().warnings;
    assert!(
        warnings.iter().any(|it| it.message.starts_with("2027-01-20 also has")),
        "{warnings:?}"
    );
}
