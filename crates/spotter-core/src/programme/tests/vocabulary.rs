//! What a slot and a single workout can say, read back as it is shown.

use jiff::ToSpan;

use super::*;

const BENCH: &str = "barbell-bench-press";

fn shown(workout: &AssignedWorkout) -> Value {
    json!(Workout::from(workout))["blocks"].clone()
}

/// A single workout as it is shown on its day, for somebody who benches 100 kg.
fn single(blocks: Value) -> AssignedWorkout {
    let mut athlete = Athlete::new("moderate");
    let done = json!([
        {"exercise_id": BENCH, "reps": 1, "load_kg": 100},
        {"exercise_id": "seated-cable-row", "count": 3, "reps": 8, "load_kg": 50},
    ]);
    athlete.did(START - 3.days(), done);
    let written = parsed(json!({"date": START, "blocks": blocks}));
    let plan = WorkoutPlan::verify_all(vec![written], athlete.trainee()).unwrap().remove(0);
    WorkoutPlan::revise(plan.into_workout(), athlete.trainee()).unwrap().0.into_workout()
}

#[test]
fn a_slot_has_a_tempo_reps_in_reserve_notes_and_a_last_set_to_take_further() {
    let slot = json!({
        "exercise_id": "goblet-squat", "sets": 3, "reps": "8+", "start_load": 20, "tempo": "31X0",
        "rir": 2, "notes": "Sit deep.",
    });
    let session = Athlete::new("moderate").follow(weekly_of(json!([slot])), &[]).remove(0);
    let sets = &shown(&session.workout)[0]["sets"];
    let read = |at: usize| {
        ["count", "reps", "amrap", "rir", "tempo", "notes"].map(|it| sets[at][it].clone())
    };
    assert_eq!(json!(read(0)), json!([2, 8, null, 2.0, "3-1-X-0", "Sit deep."]));
    assert_eq!(json!(read(1)), json!([1, 8, true, 2.0, "3-1-X-0", null]));
}

#[test]
fn a_timed_block_says_how_many_sets_each_exercise_has_and_a_deload_halves_it() {
    let slots = json!([{"exercise_id": "push-up", "reps": 10}, {"exercise_id": "bodyweight-squat", "reps": 15}]);
    let blocks = json!([
        {"format": "emom", "minutes": 9, "slots": slots}, {"format": "rounds", "rounds": 4, "slots": slots},
        {"format": "amrap", "minutes": 12, "slots": slots},
    ]);
    let mut athlete = Athlete::new("moderate");
    let weeks = athlete.follow(json!({"days": [{"blocks": blocks}]}), &vec![json!([]); 3]);
    assert_eq!(briefly(&weeks[2]), "5x10 4x15 4x10 4x15 1x10 1x15");
    let timings = |week: &Session| {
        week.workout.blocks.iter().map(|it| it.timing.unwrap().length).collect::<Vec<_>>()
    };
    assert_eq!([timings(&weeks[0]), timings(&weeks[3])], [[9, 4, 12], [5, 2, 6]]);
}

#[test]
fn a_single_workout_takes_ranges_percents_intents_and_rounds_and_reads_back_as_input() {
    let workout = single(json!([
        {"sets": [
            {"exercise_id": BENCH, "count": 3, "reps": "5+", "percent": 80},
            {"patterns": ["horizontal_pull"], "count": 3, "reps": "8-12"},
            {"exercise_id": "goblet-squat", "count": 2, "reps": 10},
        ]},
        {"type": "finisher", "rounds": 3, "sets": [{"exercise_id": "burpee", "reps": 8}]},
    ]));
    let entries: Vec<_> =
        workout.exercises().map(|(_, it)| format!("{} {}", it.exercise_id, brief(it))).collect();
    assert_eq!(
        entries[4..],
        [
            "barbell-bench-press 3x5+@80",
            "seated-cable-row 3x10-12@50",
            "goblet-squat 2x10",
            "burpee 3x8",
        ]
    );
    assert_eq!(workout.blocks[0].kind, BlockType::Warmup);
    let row = &shown(&workout)[1]["sets"][1];
    assert_eq!(
        json!([row["reps"], row["reps_max"], row["reason"]]),
        json!([10, 12, "The same load, for more."])
    );
    let doses = |it: &AssignedWorkout| it.exercises().map(|(_, it)| it.dose).collect::<Vec<_>>();
    assert_eq!(doses(&single(shown(&workout))), doses(&workout));
}

#[test]
fn a_swap_in_a_single_workout_takes_no_dose_that_was_meant_for_another_exercise() {
    let athlete = Athlete::new("moderate");
    let others = |sets: Value| {
        let work = parsed::<Sets>(sets).into();
        athlete.trainee().stand_ins(&work, BlockType::Main, START)
    };
    let runs = others(json!({"exercise_id": "running", "seconds": 1800}));
    assert_eq!(format!("{} {}", runs[0].exercise_id, brief(&runs[0])), "treadmill-run 1x1800s");
    for other in others(json!({"exercise_id": BENCH, "count": 10, "reps": "1+", "load_kg": 150})) {
        assert!(
            brief(&other).starts_with("4x8-12")
                && other.dose.load.is_none_or(|it| it.amount < 60.0),
            "{other:?}"
        );
    }
}

#[test]
fn a_slot_that_contradicts_itself_is_refused_with_its_place() {
    let line = json!([{"reps": 5}]);
    for (slot, fault) in [
        (json!({"sets": 3, "weeks": [line]}), "sets: give only one of sets, weeks and stages"),
        (json!({"weeks": [[]]}), "weeks[0]: give at least one entry of sets"),
        (json!({"sets": [{"count": 0, "reps": 5}]}), "sets[0].count: 0 is out of range"),
        (json!({"sets": [{"count": 2}]}), "sets[0].reps: missing"),
        (json!({"sets": [{"reps": 10, "percent": 95}]}), "sets[0].percent: nobody does 10 reps"),
        (json!({"training_max": 90}), "training_max: give the percent"),
        (json!({"increment": 100}), "increment: 100 is out of range"),
        (json!({"restart_percent": 85}), "stages: missing"),
        (json!({"rpe": 8, "rir": 1}), "rir: give rpe or rir"),
    ] {
        let description = parsed(json!({"start": START, "days": [{"slots": [slot]}]}));
        let found = Programme::verify(description, Athlete::new("moderate").trainee())
            .unwrap_err()
            .to_string();
        assert!(found.starts_with(&format!("days[0].slots[0].{fault}")), "{found}");
    }
}

#[test]
fn a_first_load_is_seen_wherever_it_is_written() {
    let states =
        |day: Value| parsed::<Description>(json!({"start": START, "days": [day]})).states_loads();
    let load = json!({"start_load": 60});
    assert!(!states(json!({"slots": [{"sets": [{"percent": 60}]}]})));
    assert!(states(json!({"blocks": [{"format": "amrap", "minutes": 10, "slots": [load]}]})));
    for slot in
        [json!({"sets": [load]}), json!({"weeks": [[load]]}), json!({"stages": [load]}), load]
    {
        assert!(states(json!({"slots": [slot]})), "{slot}");
    }
}

#[test]
fn misspelt_equipment_is_refused_unless_it_is_stored_already() {
    let athlete = Athlete::new("moderate");
    let with = |kit: &[&str]| parsed(json!({"start": "2027-01-04", "equipment": kit}));
    let faults = Programme::verify(with(&["none", "dumbels"]), athlete.trainee()).unwrap_err();
    assert_eq!(faults.0[0].place.as_deref(), Some("equipment[1]"));
    let stored = Programme::load(with(&["dumbels"])).unwrap();
    let edited = |kit: &[&str]| stored.verify_edit(with(kit), athlete.trainee()).is_ok();
    assert!(edited(&["bench", "dumbels"]) && !edited(&["dumbels", "blorp"]));
}
