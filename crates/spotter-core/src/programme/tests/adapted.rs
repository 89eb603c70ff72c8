//! Programmes and workouts for people with an injury or a condition.

use super::*;
use crate::catalog::{Level, Pattern};
use crate::limit::testing::{assert_suits, typical_cases};
use crate::vocab::Vocabulary;

fn with(limits: Value, level: &str) -> Athlete {
    let mut athlete = Athlete::new(level);
    athlete.client.limits = parsed(limits);
    athlete.profile = Profile::new(&athlete.client, athlete.catalog).unwrap();
    athlete
}

fn week_one(athlete: &mut Athlete, builtin: &str) -> Vec<Session> {
    let programme = athlete.programme(json!({"builtin": builtin}));
    athlete.keep(&programme, START).into_iter().filter(|session| session.week == 1).collect()
}

/// Sets of leg work, pushing and pulling.
fn sets(week: &[Session]) -> [u32; 3] {
    let pattern = |id: &str| Catalog::builtin().get(id).unwrap().movement_pattern.unwrap();
    Pattern::main_groups().map(|(patterns, _)| {
        let all = week.iter().flat_map(|session| session.workout.exercises()).map(|(_, work)| work);
        all.filter(|it| patterns.contains(pattern(it.exercise_id.as_str())))
            .map(|it| it.dose.sets)
            .sum()
    })
}

#[test]
fn each_case_has_a_whole_programme_at_each_level_with_nothing_that_it_rules_out() {
    for case in typical_cases() {
        for (level, builtin) in Level::ALL
            .iter()
            .flat_map(|it| Builtin::ALL.iter().map(move |id| (it.as_str(), id.as_str())))
        {
            let usual = sets(&week_one(&mut Athlete::new(level), builtin));
            let mut athlete = with(json!([case.0]), level);
            let now = sets(&week_one(&mut athlete, builtin));
            let about = format!("{} at {level} in {builtin}", case.0);
            assert!(now.iter().zip(usual).all(|(now, usual)| now * 4 >= usual), "{about}: {now:?}");
            for session in &athlete.kept {
                assert!(!format!("{:?}", session.workout.notes).contains("Left out"), "{about}");
                for (kind, work) in session.workout.exercises() {
                    let is_drill = matches!(kind, BlockType::Warmup | BlockType::Cooldown);
                    assert_suits(&case, work.exercise_id.as_str(), &work.dose, is_drill);
                }
            }
        }
    }
}

/// The loads of eight weeks of rows, each done as written, after a set of ten at 50 kg.
fn rows(limits: Value) -> Vec<f64> {
    let mut athlete = with(limits, "moderate");
    let row = json!({"exercise_id": "seated-cable-row", "reps": 10, "load_kg": 50, "count": 3});
    athlete.did(date(2026, 12, 30), json!([row]));
    let days = json!([{"slots": [{"exercise_id": "seated-cable-row", "reps": "8-12"}]}]);
    let programme =
        athlete.programme(json!({"days": days, "phases": [{"type": "accumulation", "weeks": 8}]}));
    let mut done = |at: usize| {
        let today = athlete.history.last().unwrap().date().max(START);
        athlete.keep(&programme, today);
        athlete.log(at, json!([]));
        athlete.kept[at].workout.blocks[0].exercises[0].dose.load.unwrap().amount
    };
    (0..8).map(&mut done).collect()
}

#[test]
fn a_light_joint_steps_the_load_down_once_and_never_up_and_a_cap_on_effort_still_progresses() {
    let held = rows(json!([{"joint": "shoulders", "severity": "light"}]));
    assert!(held[0] <= 42.5 && held.iter().all(|&load| load == held[0]), "{held:?}");
    let capped = rows(json!([{"condition": "hypertension"}]));
    assert!(capped[0] == 45.0 && capped.is_sorted() && capped[7] > 45.0, "{capped:?}");
    assert!(rows(json!([]))[7] > 50.0);
}

#[test]
fn a_written_workout_is_brought_within_the_side_effort_and_load() {
    let limits =
        json!([{"joint": "shoulders", "severity": "light"}, {"joint": "wrists", "side": "left"}]);
    let mut athlete = with(limits, "moderate");
    let press = |load, rpe| json!([{"exercise_id": "dumbbell-floor-press", "reps": 10, "load_kg": load, "rpe": rpe}]);
    athlete.did(date(2026, 12, 30), press(12, 6));
    let written = parsed(json!({"date": START, "blocks": [{"sets": press(20, 9)}]}));
    let plan = WorkoutPlan::verify_all(vec![written], athlete.trainee()).unwrap().remove(0);
    let work = &plan.workout().blocks[0].exercises[0];
    assert_eq!(work.dose.to_string(), "1 × 10, right side only at 12 kg, RPE 6");
    assert_eq!(
        Sets::from(work).notes.unwrap(),
        "Right side only. Keep it pain-free, and don't add load."
    );
    assert!(plan.doubts(athlete.trainee()).iter().any(|it| it.code == crate::code::Code::Adapted));
}

#[test]
fn nobody_with_a_condition_is_told_to_go_deeper_with_less_support() {
    let lunge = Catalog::builtin().by_id("supported-reverse-lunge").unwrap();
    let notch = |limits: Value| with(limits, "low").trainee().notch(lunge);
    assert!(notch(json!([])).is_some_and(|it| it.contains("less help")));
    assert_eq!(notch(json!([{"condition": "falls_risk"}])), None);
    assert_eq!(notch(json!([{"condition": "pregnancy", "due": "2027-07-01"}])), None);
}

#[test]
fn a_programme_changes_in_the_week_that_a_precaution_starts() {
    let mut athlete =
        super::dated::limited(json!([{"condition": "pregnancy", "due": "2027-07-01"}]));
    let days = json!([{"slots": [{"exercise_id": "glute-bridge", "patterns": ["hinge"]}]}]);
    let programme =
        athlete.programme(json!({"days": days, "phases": [{"type": "accumulation", "weeks": 4}]}));
    let is_supine = |session: Session| {
        let id = &session.workout.blocks[0].exercises[0].exercise_id;
        Catalog::builtin()
            .get(id.as_str())
            .unwrap()
            .demands
            .unwrap()
            .contains(crate::catalog::Demand::Supine)
    };
    let supine: Vec<bool> = athlete.keep(&programme, START).into_iter().map(is_supine).collect();
    assert_eq!(supine, [true, true, false, false]);
}

#[test]
fn a_lift_that_waited_for_a_recovery_does_not_start_from_its_old_max() {
    let mother = super::dated::limited(json!([{"condition": "postpartum", "from": "2026-11-20"}]));
    let first_squat = |athlete: &Athlete| {
        let description = json!({"builtin": "full-body-3", "maxes": {"barbell-back-squat": 150}});
        let sessions = super::coached::projected(athlete, description);
        let all = sessions.iter().flat_map(|it| it.workout.exercises());
        let mut working = all.filter(|(kind, _)| !kind.is_drill()).map(|(_, work)| work);
        let squat = working.find(|it| it.exercise_id.as_str() == "barbell-back-squat");
        squat.unwrap().dose.load.unwrap().kg()
    };
    assert!(first_squat(&Athlete::new("moderate")) > 100.0);
    assert!(first_squat(&mother) <= 60.0, "{}", first_squat(&mother));
}
