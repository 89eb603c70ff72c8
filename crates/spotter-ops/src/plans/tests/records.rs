//! A record is the best set of all the years.

use spotter_core::attention::ConcernKind;

use super::*;

#[tokio::test]
async fn a_set_of_years_ago_stands_against_a_record_only_if_it_was_as_good() {
    for (exercise, old, is_record) in [
        ("barbell-back-squat", json!({"reps": 5, "load_kg": 95}), true),
        ("barbell-back-squat", json!({"reps": 4, "load_kg": 100}), true),
        ("barbell-back-squat", json!({"reps": 5, "load_kg": 100}), false),
        ("barbell-back-squat", json!({"reps": 5, "load_lb": 215}), true),
        ("barbell-back-squat", json!({"reps": 1, "load_lb": 225}), false),
        ("pull-up", json!({"reps": 4}), true),
        ("pull-up", json!({"reps": 6}), false),
    ] {
        // With no set in between, only the old one shows that the lift is not new to them.
        for has_set_between in [true, false] {
            let gym = Gym::new().await;
            let kg = |kg: u32| (exercise != "pull-up").then_some(kg);
            let mut days = vec![(800, old.clone())];
            days.extend(has_set_between.then(|| (200, json!({"reps": 3, "load_kg": kg(90)}))));
            days.push((1, json!({"reps": 5, "load_kg": kg(100)})));
            for (ago, mut set) in days {
                set["exercise_id"] = json!(exercise);
                let log = json!({"date": START - ago.days(), "sets": [set]});
                gym.call::<LogWorkout>(log).await.unwrap();
            }
            let records = gym.concerns(ConcernKind::Record).await;
            assert_eq!(records.len(), usize::from(is_record), "{exercise} {old}: {records:?}");
        }
    }
}
