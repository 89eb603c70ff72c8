use serde_json::json;

use super::*;
use crate::catalog::{Muscle, Pattern};
use crate::limit::{Days, Filter};
use crate::select::Client;
use crate::vocab::Set;

const BENCH: &str = "barbell-bench-press 60x5, barbell-bench-press 60x5";

fn neglected(history: &[LoggedWorkout], limits: serde_json::Value) -> Vec<Pattern> {
    let client: Client = serde_json::from_value(limits).unwrap();
    let filter = Filter::default().with(client.stated_limits(), Days::ALWAYS, Catalog::builtin());
    review(history).lately(&filter.unwrap()).neglected_patterns.iter().collect()
}

#[test]
fn a_pattern_that_a_limit_bars_is_not_neglected() {
    use Pattern::*;
    let history = [0, 7, 14].map(|day| on(day, BENCH));
    let with = |limits| neglected(&history, limits);
    let all = Set::of(&[Squat, Hinge, Lunge, VerticalPush, HorizontalPull, VerticalPull, Core]);
    assert_eq!(with(json!({})), Vec::from_iter(all.iter()));
    assert!(!with(json!({"avoid_joints": ["knees"]})).contains(&Lunge));
    assert!(!with(json!({"avoid_joints": ["knees"]})).contains(&Squat));
    assert!(!with(json!({"avoid_joints": ["lower_back"]})).contains(&Hinge));
    let below_the_head = all - Set::of(&[VerticalPush, VerticalPull]);
    assert_eq!(with(json!({"avoid_demands": ["overhead"]})), Vec::from_iter(below_the_head.iter()));
    assert!(with(json!({"exercise_requests": {"avoid": ["barbell-deadlift"]}})).contains(&Hinge));
}

#[test]
fn somebody_who_has_hardly_trained_neglects_nothing() {
    for days in [&[][..], &[0, 20], &[0, 4, 9], &[0, 7, 14, 50]] {
        let history: Vec<_> = days.iter().map(|&day| on(day, BENCH)).collect();
        assert_eq!(neglected(&history, json!({})), [], "{days:?}");
    }
}

#[test]
fn lunges_and_a_likely_unlabelled_name_count_and_one_stray_set_does_not() {
    let mut history = [0, 7, 14].map(|day| on(day, "dumbbell-lunge 20x8, lost 40x8"));
    history.iter_mut().for_each(|it| it.sets[1].name = "Lat Pulldown (blue machine)".into());
    history[2].sets.extend(on(0, "barbell-deadlift 100x5").sets);
    use Pattern::*;
    assert_eq!(
        neglected(&history, json!({})),
        [Hinge, HorizontalPush, VerticalPush, HorizontalPull, Core]
    );
    assert_eq!(review(&history).lately(&Filter::default()).unlabelled.len(), 1);
}

#[test]
fn the_big_lifts_alone_leave_out_the_lunge_and_the_core() {
    let big = format!(
        "{SQUAT} 90x5, barbell-deadlift 120x5, barbell-overhead-press 40x5, {BENCH}, \
         barbell-bent-over-row 55x8, pull-up 0x5"
    );
    let with =
        |more: &str| neglected(&[0, 7, 14].map(|day| on(day, &format!("{big}{more}"))), json!({}));
    assert_eq!(with(""), [Pattern::Lunge, Pattern::Core]);
    assert_eq!(with(", single-leg-press 40x8"), [Pattern::Core]);
    assert_eq!(with(", dumbbell-step-up 10x8, dead-bug 0x8"), []);
}

#[test]
fn a_secondary_muscle_counts_for_half_and_an_unused_one_shows_as_nothing() {
    let history = [on(0, &format!("{BENCH}, barbell-bench-press 60x4"))];
    let sets = review(&history).lately(&Filter::default()).muscle_sets;
    let of = [Muscle::Chest, Muscle::Triceps, Muscle::Calves].map(|muscle| sets[&muscle]);
    assert_eq!(json!(of), json!([3, 1.5, 0]));
}

#[test]
fn the_week_stands_beside_the_mean_of_those_before_it() {
    let mut history = [0, 7, 12, 14].map(|day| on(day, &format!("{SQUAT} 20x5 warmup, {BENCH}")));
    history[3].seconds = Some(3600);
    (history[3].sets[1].rpe, history[3].sets[2].rpe) = (Some(7.0), Some(8.0));
    assert_eq!(
        json!(review(&history).lately(&Filter::default()).weekly_load),
        json!({
            "volume_unit": "kg",
            "last_7_days":
                {"workouts": 2, "sets": 4, "volume": 1200, "effort_minutes": 450, "rated_workouts": 1},
            "weeks_before": {"workouts": 1, "sets": 2, "volume": 600},
        })
    );
}

#[test]
fn each_sport_has_its_weekly_distance_and_its_own_kind_of_pace() {
    let outing = |day, id: &str, metres, seconds, heart_rate| {
        let mut log = on(day, &format!("{id} 0x"));
        let set = &mut log.sets[0];
        (set.distance_m, set.seconds, set.heart_rate) = (Some(metres), Some(seconds), heart_rate);
        log
    };
    let history = [
        outing(0, "running", 5_000.0, 1_500.0, Some(160)),
        outing(8, "treadmill-run", 10_000.0, 3_450.0, Some(140)),
        outing(9, "rowing-machine", 2_000.0, 500.0, None),
        outing(10, "cycling", 30_000.0, 4_000.0, None),
        outing(10, "walking", 3_000.0, 2_000.0, None),
    ];
    let sports = review(&history).lately(&Filter::default()).endurance;
    assert_eq!(
        sports.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "Running, km a week: 0, 0, 0, 5, 10; 5:30 /km; 146 bpm",
            "Rowing, km a week: 0, 0, 0, 0, 2; 2:05 /500 m",
            "Cycling, km a week: 0, 0, 0, 0, 30; 27 km/h",
        ]
    );
}
