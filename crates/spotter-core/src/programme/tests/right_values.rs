//! Loads that other tools are known to get wrong.

use jiff::ToSpan;

use super::*;

const SQUAT: &str = "barbell-back-squat";
const ASSISTED: &str = "assisted-pull-up";

fn lifter() -> Athlete {
    Athlete::new("high")
}

fn in_pounds() -> Athlete {
    Athlete { unit: Unit::Lb, ..lifter() }
}

/// What follows one session of `slot` that was logged as `sets`.
#[track_caller]
fn next(mut athlete: Athlete, slot: &Value, mut sets: Value) -> String {
    sets.as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|it| it["exercise_id"] = slot["exercise_id"].clone());
    briefly(&athlete.follow(weekly_of(json!([slot])), &[sets])[1])
}

fn first(athlete: &mut Athlete, slots: Value) -> Session {
    athlete.follow(weekly_of(slots), &[]).remove(0)
}

fn all_met(mut athlete: Athlete, slot: Value) -> Vec<Session> {
    athlete.follow(weekly_of(json!([slot])), &vec![json!([]); 10])
}

#[test]
fn help_goes_down_a_step_when_met_and_never_after_a_miss() {
    let slot = json!({"exercise_id": ASSISTED, "sets": 3, "reps": 8, "start_load": 30});
    for help in [30, -30] {
        assert_eq!(next(lifter(), &slot, json!([{"load_kg": help}])), "3x8@25");
        assert_eq!(next(lifter(), &slot, json!([{"load_kg": help, "reps": [7, 6, 6]}])), "3x8@30");
        assert_eq!(next(lifter(), &slot, json!([{"load_kg": help, "reps": [4, 3, 3]}])), "3x8@35");
    }
    let dose = working(&first(&mut lifter(), json!([slot]))).next().unwrap().dose;
    assert_eq!(dose.to_string(), "3 × 8 with 30 kg of help");
}

#[test]
fn a_lay_off_lightens_each_day_of_a_lift_and_not_only_the_first_one_back() {
    let day = |reps, kg| json!({"slots": [{"exercise_id": SQUAT, "sets": 3, "reps": reps, "start_load": kg}]});
    let description = json!({"phases": [{"type": "accumulation", "weeks": 12}], "days": [day(5, 100), day(8, 80)]});
    let logs = [vec![json!([]); 2], vec![Value::Null; 6], vec![json!([]); 2]].concat();
    let sessions = lifter().follow(description, &logs);
    assert_eq!([8, 9].map(|at| briefly(&sessions[at])), ["3x5@90", "3x8@70"]);
}

#[test]
fn extra_sets_count_neither_for_nor_against() {
    let slot = json!({"exercise_id": SQUAT, "sets": 3, "reps": 5, "start_load": 80});
    for sets in [
        json!([{"count": 3}, {"count": 1, "load_kg": 100}]),
        json!([{"count": 3}, {"count": 1, "load_kg": 100, "reps": 1, "rpe": 10}]),
        json!([{"reps": [5, 5, 5, 2]}]),
        json!([{"count": 3}, {"count": 2, "load_kg": 50, "reps": 12}]),
    ] {
        assert_eq!(next(lifter(), &slot, sets.clone()), "3x5@82.5", "{sets}");
    }
}

#[test]
fn one_odd_day_moves_nothing_and_a_second_is_believed() {
    let day = |kg| json!([{"exercise_id": SQUAT, "load_kg": kg}]);
    let loads = |slot: Value, logs: &[Value]| {
        let mut description = weekly_of(json!([slot]));
        description["maxes"] = json!({SQUAT: 100});
        lifter().follow(description, logs).iter().map(briefly).collect::<Vec<_>>().join(" ")
    };
    let by_percent = json!({"exercise_id": SQUAT, "reps": 5, "percent": 80});
    assert_eq!(loads(by_percent.clone(), &[day(60), json!([])]), "3x5@80 3x5@80 3x5@82.5");
    assert_eq!(loads(by_percent, &[day(60), day(60)]), "3x5@80 3x5@80 3x5@62.5");
    let linear = json!({"exercise_id": SQUAT, "reps": 5, "start_load": 80});
    assert_eq!(loads(linear.clone(), &[day(60), day(60)]), "3x5@80 3x5@80 3x5@62.5");
    assert_eq!(loads(linear, &[day(180), json!([])]), "3x5@80 3x5@80 3x5@82.5");
}

#[test]
fn a_top_set_and_its_back_off_sets_each_progress() {
    let (top, rest) = (
        json!({"sets": 1, "reps": 3, "start_load": 100}),
        json!({"sets": 3, "reps": 8, "start_load": 70}),
    );
    let named = |mut slot: Value| {
        slot["exercise_id"] = json!(SQUAT);
        slot
    };
    for slots in [
        json!([named(top.clone()), named(rest.clone())]),
        json!([named(json!({"sets": [top, rest]}))]),
    ] {
        let missed = json!([{"exercise_id": SQUAT, "reps": [3, 8, 8, 6]}]);
        let weeks = lifter().follow(weekly_of(slots), &[json!([]), missed]);
        assert_eq!(
            weeks[1..].iter().map(briefly).collect::<Vec<_>>(),
            ["1x3@102.5 3x8@72.5", "1x3@105 3x8@72.5"]
        );
    }
}

#[test]
fn a_deload_is_lighter_than_every_working_week_in_each_entry() {
    let slot = |sets, reps, percent| json!({"exercise_id": SQUAT, "sets": sets, "reps": reps, "percent": percent});
    let linear = json!({"exercise_id": "barbell-bench-press", "reps": 5, "start_load": 30});
    for deload in [
        json!({"type": "deload", "weeks": 1}),
        json!({"type": "deload", "weeks": 1, "percent": 60}),
    ] {
        let description = json!({
            "maxes": {SQUAT: 140}, "phases": [{"type": "accumulation", "weeks": 4}, deload],
            "days": [{"slots": [slot(3, 3, 85), slot(5, 10, 50), linear]}],
        });
        let weeks = lifter().follow(description, &vec![json!([]); 4]);
        let loads = |week| working(week).map(|it| it.dose.load.unwrap().amount).collect::<Vec<_>>();
        for week in &weeks[..4] {
            assert!(
                loads(&weeks[4]).iter().zip(loads(week)).all(|(deload, work)| *deload < work),
                "{}",
                briefly(&weeks[4])
            );
        }
    }
}

#[test]
fn a_weight_that_was_lifted_exists() {
    let after = |id: &str, kg: f64, done: u32, reps: Value| {
        let mut athlete = lifter();
        athlete.did(
            START - 3.days(),
            json!([{"exercise_id": id, "count": 3, "reps": done, "load_kg": kg}]),
        );
        briefly(&first(&mut athlete, json!([{"exercise_id": id, "sets": 3, "reps": reps}])))
    };
    assert_eq!(after("barbell-curl", 12.5, 10, json!(10)), "3x10@15");
    assert_eq!(after("cable-curl", 13.75, 8, json!("8-12")), "3x10@13.75");
    assert_eq!(after("dumbbell-curl", 12.5, 8, json!("8-12")), "3x10@12.5");
    let pulldown = json!({"exercise_id": "lat-pulldown", "sets": 3, "reps": 10, "start_load": 60});
    let weeks: Vec<_> = all_met(in_pounds(), pulldown)[..6].iter().map(briefly).collect();
    assert_eq!(weeks, ["3x10@60", "3x12@60", "3x14@60", "3x16@60", "3x17@60", "3x10@70"]);
}

#[test]
fn nothing_rises_after_an_all_out_set_or_pain() {
    let slot = json!({"exercise_id": SQUAT, "sets": 3, "reps": 5, "start_load": 100});
    for (felt, load) in [
        (json!({"rpe": 10}), 100),
        (json!({"pain": 2}), 100),
        (json!({"pain": 4}), 90),
        (json!({"pain": 7}), 80),
    ] {
        assert_eq!(next(lifter(), &slot, json!([felt])), format!("3x5@{load}"));
    }
    assert_eq!(next(lifter(), &slot, json!([{"pain": 0}])), "3x5@102.5");
    let push_ups = json!({"exercise_id": "push-up", "sets": 3, "reps": 12});
    assert_eq!(next(lifter(), &push_ups, json!([{"pain": 7}])), "3x9");
}

#[test]
fn reps_that_nobody_gave_suit_the_exercise() {
    let slots = ["inverted-row", "dumbbell-curl", "standing-calf-raise", SQUAT]
        .map(|id| json!({"exercise_id": id}));
    assert_eq!(briefly(&first(&mut lifter(), json!(slots))), "3x8 3x10@10 3x10 3x5@70");
}

#[test]
fn a_light_start_on_a_machine_that_is_stood_under_is_half_a_leg_press() {
    let slots =
        ["leg-press", "cable-belt-squat", "hack-squat"].map(|id| json!({"exercise_id": id}));
    assert_eq!(briefly(&first(&mut lifter(), json!(slots))), "3x8@125 3x8@60 3x8@60");
}

#[test]
fn a_related_lift_gives_a_first_load_that_is_marked_as_an_estimate() {
    let mut athlete = lifter();
    athlete.did(
        START - 5.days(),
        json!([{"exercise_id": "barbell-deadlift", "reps": 1, "load_kg": 260}]),
    );
    let session =
        first(&mut athlete, json!([{"exercise_id": "barbell-romanian-deadlift", "reps": 8}]));
    assert_eq!(briefly(&session), "3x8@115");
    assert_eq!(
        working(&session).next().unwrap().reason.as_deref(),
        Some("A cautious estimate from Barbell Deadlift.")
    );
}

#[test]
fn reps_stay_in_range_while_the_load_or_the_version_rises() {
    let last = |slot: Value, reps: std::ops::RangeInclusive<u32>| {
        let weeks = all_met(lifter(), slot);
        assert!(weeks.iter().flat_map(working).all(|it| reps.contains(&it.dose.reps.unwrap().min)));
        format!("{} {}", working(&weeks[10]).next().unwrap().exercise_id, briefly(&weeks[10]))
    };
    assert_eq!(
        last(json!({"exercise_id": "chin-up", "sets": 4, "reps": "6-10"}), 6..=10),
        "chin-up 4x6@5"
    );
    let get_up =
        json!({"exercise_id": "kettlebell-turkish-get-up", "sets": 5, "reps": 1, "start_load": 16});
    assert_eq!(last(get_up, 1..=1), "kettlebell-turkish-get-up 5x1@32");
    assert!(
        !last(json!({"exercise_id": "kneeling-push-up", "reps": "8-12"}), 8..=12)
            .starts_with("kneeling-push-up")
    );
}

#[test]
fn a_warm_up_and_a_main_lift_each_find_their_own_sets() {
    let swings = |count, reps, lb| json!({"exercise_id": "kettlebell-swing", "count": count, "reps": reps, "load_lb": lb});
    let together = vec![json!([swings(2, 15, 35), swings(10, 10, 70)])];
    for days in [together, vec![json!([swings(10, 10, 70)]), json!([swings(2, 15, 35)])]] {
        let mut athlete = in_pounds();
        days.into_iter().zip([4, 2]).for_each(|(sets, ago)| athlete.did(START - ago.days(), sets));
        let slot = |kind, sets, reps| json!({"exercise_id": "kettlebell-swing", "type": kind, "sets": sets, "reps": reps});
        let session = first(&mut athlete, json!([slot("warmup", 2, 15), slot("main", 10, 10)]));
        assert_eq!(
            session.workout.exercises().map(|(_, it)| brief(it)).collect::<Vec<_>>(),
            ["2x15@35", "10x10@70"]
        );
    }
}

#[test]
fn a_carry_goes_on_from_its_history_however_that_was_counted() {
    for (field, kind) in [("distance_m", "finisher"), ("seconds", "main"), ("reps", "accessory")] {
        let mut athlete = in_pounds();
        for week in (1..=26).rev() {
            athlete.did(
                START - week.weeks(),
                json!([{"exercise_id": "farmers-carry", "count": 3, field: 40, "load_lb": 70}]),
            );
        }
        let weeks = all_met(athlete, json!({"patterns": ["carry"], "type": kind}));
        assert_eq!([briefly(&weeks[0]), briefly(&weeks[1])], ["3x30m@70", "3x30m@75"], "{field}");
    }
}

#[test]
fn a_run_is_one_run_and_its_stand_ins_have_doses_of_their_own() {
    let run = |equipment: Value, mut slot: Value| {
        slot["exercise_id"] = json!("running");
        let mut description = weekly_of(json!([slot]));
        description["equipment"] = equipment;
        let session = Athlete::new("moderate").follow(description, &[]).remove(0);
        format!("{} {}", working(&session).next().unwrap().exercise_id, briefly(&session))
    };
    let (half_an_hour, five_km) = (json!({"seconds": 1800}), json!({"distance_m": 5000}));
    for equipment in [json!(null), json!([]), json!(["any"])] {
        assert_eq!(run(equipment, half_an_hour.clone()), "running 1x1800s");
    }
    assert_eq!(run(json!(["any", "no_outdoors"]), half_an_hour.clone()), "treadmill-run 1x1800s");
    assert_eq!(run(json!(["any", "indoors"]), five_km.clone()), "treadmill-run 1x5000m");
    assert_eq!(run(json!(["rower", "no_outdoors"]), five_km), "rowing-machine 1x1200s");
    assert!(run(json!(["no_outdoors"]), half_an_hour).ends_with(" 8x40s"));
}

#[test]
fn a_main_pull_is_a_row_even_for_one_who_practises_pull_aparts() {
    let mut athlete = lifter();
    athlete.equipment = parsed(json!(["barbell", "bands"]));
    athlete
        .did(START - 2.days(), json!([{"exercise_id": "band-pull-apart", "count": 3, "reps": 20}]));
    let session = first(&mut athlete, json!([{"patterns": ["horizontal_pull"]}]));
    assert_eq!(working(&session).next().unwrap().exercise_id.as_str(), "barbell-bent-over-row");
}

#[test]
fn heavy_barbell_work_has_a_ramp_up_and_a_long_rest_and_a_skipped_lift_logs_neither() {
    let mut athlete = lifter();
    let slots =
        json!([{"exercise_id": SQUAT, "reps": 5, "start_load": 140}, {"exercise_id": "push-up"}]);
    let session = first(&mut athlete, slots);
    let ramp = &session.workout.blocks[0];
    assert_eq!(ramp.kind, BlockType::Warmup);
    assert_eq!(
        ramp.exercises.iter().map(brief).collect::<Vec<_>>(),
        ["1x8@20", "1x5@70", "1x3@100", "1x2@120"]
    );
    assert_eq!(working(&session).next().unwrap().dose.rest_seconds, Some(180));
    athlete.log(0, json!([{"exercise_id": SQUAT, "count": 0}]));
    assert!(athlete.history[0].sets.iter().all(|set| set.exercise_id.as_str() == "push-up"));
}

#[test]
fn the_max_of_a_pull_up_includes_the_body_or_is_not_used() {
    let load = |body_weight| {
        let mut description =
            weekly_of(json!([{"exercise_id": "weighted-pull-up", "reps": 5, "percent": 80}]));
        description["maxes"] = json!({"weighted-pull-up": 125});
        briefly(&Athlete { body_weight, ..lifter() }.follow(description, &[])[0])
    };
    assert_eq!([load(Some(Weight::from_kg(80.0))), load(None)], ["3x5@20", "3x5@2.5"]);
}

#[test]
fn old_history_beyond_each_exercises_last_day_changes_nothing() {
    let week = |days_ago: &[i32]| {
        let mut athlete = lifter();
        for &ago in days_ago {
            let id = if ago > 10 { SQUAT } else { "push-up" };
            athlete.did(
                START - ago.days(),
                json!([{"exercise_id": id, "count": 3, "reps": 5, "load_kg": ago / 2}]),
            );
        }
        briefly(&first(&mut athlete, json!([{"exercise_id": SQUAT, "percent": 75}])))
    };
    assert_eq!([week(&[240, 200, 2]), week(&[200, 2])], ["3x5@60"; 2]);
}

#[test]
fn a_second_late_log_near_the_first_is_believed_whatever_was_planned() {
    let mut athlete = lifter();
    let slot = json!({"exercise_id": SQUAT, "sets": 3, "reps": 5});
    let programme = athlete.programme(weekly_of(json!([slot])));
    let third = athlete.keep(&programme, START)[2].workout.date;
    for (at, kg) in [(0, 100), (1, 105)] {
        athlete.log(at, json!([{"exercise_id": SQUAT, "load_kg": kg}]));
    }
    assert_eq!(briefly(&athlete.keep(&programme, third)[2]), "3x5@107.5");
}

#[test]
fn a_run_that_nobody_could_make_is_refused() {
    let record = |metres| {
        let sets =
            parsed(json!([{"exercise_id": "running", "distance_m": metres, "seconds": 2600}]));
        Log { date: START, notes: None, sets, full: true }.record(None, None, lifter().trainee())
    };
    assert!(record(7300).is_ok());
    assert!(record(73_000).unwrap_err().to_string().contains("nobody covers 73000 m"));
}
