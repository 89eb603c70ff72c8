use proptest::prelude::*;

use super::*;
use crate::code::Code;
use crate::history::testing::{numbered, workout};

const DAY: &str = "2026-02-03";
const MORNING: &str = "2026-02-03T07:00";
const STATED: Assumed = Assumed { weight: false, distance: false };

fn terms(on_clash: OnClash, assumed: Assumed) -> Terms<'static> {
    Terms { catalog: Catalog::builtin(), assumed, on_clash }
}

/// Sets added, corrected and already stored, or the question's code.
fn outcome(
    stored: &LoggedWorkout,
    incoming: LoggedWorkout,
    terms: Terms<'_>,
) -> Result<[usize; 3], Code> {
    let merged = merge(vec![incoming], std::slice::from_ref(stored), &[], terms);
    let changes = merged.map_err(|fault| fault.code)?.changes;
    Ok([changes.sets_added, changes.sets_corrected, changes.sets_already_stored])
}

fn counts(start: &str, stored: &str, incoming: &str) -> Result<[usize; 3], Code> {
    outcome(&workout(start, stored), workout(start, incoming), terms(OnClash::Ask, STATED))
}

fn thrice(set: &str) -> String {
    [set; 3].join(",")
}

#[test]
fn a_set_keeps_its_id_when_it_comes_again_or_is_corrected() {
    let stored = [numbered(workout(MORNING, "squat 60x5, squat 60x4"))];
    let incoming = vec![workout(MORNING, "row 40x8, squat 60x5, squat 65x4")];
    let merged = merge(incoming, &stored, &[], terms(OnClash::Ask, STATED)).unwrap();
    let ids: Vec<_> = merged.workouts[0].1.sets.iter().map(|set| set.id).collect();
    assert_eq!(merged.changes.sets_corrected, 1);
    assert_eq!(ids, [stored[0].sets[0].id, stored[0].sets[1].id, None]);
}

#[test]
fn a_workout_that_comes_again_on_another_clock_is_asked_about() {
    const SETS: &str = "squat 60x5, squat 60x4, row 40x8";
    let stored = workout(MORNING, SETS);
    let at = |start, on_clash| outcome(&stored, workout(start, SETS), terms(on_clash, STATED));
    for start in ["2026-02-03T08:00", "2026-02-02T23:00", "2026-02-03T12:30", DAY] {
        assert_eq!(at(start, OnClash::Ask), Err(Code::WorkoutClash), "{start}");
        assert_eq!(at(start, OnClash::KeepBoth), Ok([3, 0, 0]));
        assert_eq!(at(start, OnClash::Replace), Ok([0, 0, 3]));
    }
    for start in ["2026-02-04T07:00", "2026-02-03T18:07", "2026-02-04"] {
        assert_eq!(at(start, OnClash::Ask), Ok([3, 0, 0]), "{start}");
    }
    let (later, stored) = (workout("2026-02-03T08:00", SETS), [stored]);
    let moved = merge(vec![later.clone()], &stored, &[], terms(OnClash::Replace, STATED)).unwrap();
    assert_eq!(moved.workouts, [(Some(0), later.clone())]);
    let both = merge(vec![stored[0].clone(), later], &stored, &[], terms(OnClash::Ask, STATED));
    assert_eq!(both.unwrap().changes.sets_added, 3);
}

#[test]
fn a_day_that_is_cut_into_other_workouts_is_not_added_again() {
    let apart = [workout(MORNING, "squat 60x5"), workout("2026-02-03T07:04", "squat 60x4")];
    let whole = [workout(MORNING, "squat 60x5, squat 60x4")];
    for (stored, incoming) in [(&apart[..], &whole[..]), (&whole, &apart)] {
        let merged = merge(incoming.to_vec(), stored, &[], terms(OnClash::Ask, STATED)).unwrap();
        assert_eq!(merged.changes, Changes { sets_already_stored: 2, ..Changes::default() });
    }
}

#[test]
fn sets_pair_one_to_one() {
    assert_eq!(counts(DAY, "squat 60x5, squat 60x5", "squat 60x5, squat 60x5"), Ok([0, 0, 2]));
    assert_eq!(counts(DAY, "squat 60x5", "squat 60x5, squat 60x5"), Ok([1, 0, 1]));
    assert_eq!(counts(DAY, "squat 92.99x5", "Squat 92.986x5"), Ok([0, 0, 1]));
}

#[test]
fn a_newer_copy_corrects_and_a_piece_only_adds() {
    assert_eq!(counts(MORNING, "squat 600x5, row 40x8", "squat 60x5, row 40x8"), Ok([0, 1, 1]));
    let (stored, mended) = ("squat 600x5, row 40x8, row 40x8", "squat 60x5, row 40x8, row 40x8");
    assert_eq!(counts(DAY, stored, mended), Ok([0, 1, 2]));
    assert_eq!(counts(DAY, "squat 60x5, row 40x8", "row 45x8, curl 10x8"), Ok([2, 0, 0]));
}

#[test]
fn different_known_exercises_never_pair() {
    let (squats, raises) = (thrice("goblet-squat 10x12"), thrice("dumbbell-lateral-raise 10x12"));
    for start in [DAY, MORNING] {
        assert_eq!(counts(start, &squats, &raises), Ok([3, 0, 0]));
    }
    let [mut barbell, mut dumbbell] =
        ["barbell-bench-press 20x8", "dumbbell-bench-press 20x8"].map(|set| workout(DAY, set));
    (barbell.sets[0].name, dumbbell.sets[0].name) = ("Bench".into(), "Bench".into());
    assert_eq!(outcome(&barbell, dumbbell, terms(OnClash::Ask, STATED)), Ok([1, 0, 0]));
}

#[test]
fn other_sets_on_the_same_day_are_a_question_with_two_answers() {
    let stored = workout(DAY, &thrice("squat 60x5"));
    for sets in [thrice("squat 70x5"), thrice("zorblat 60x5")] {
        let answer = |on_clash| outcome(&stored, workout(DAY, &sets), terms(on_clash, STATED));
        assert_eq!(answer(OnClash::Ask), Err(Code::WorkoutClash));
        assert_eq!(answer(OnClash::KeepBoth), Ok([3, 0, 0]));
        assert_eq!(answer(OnClash::Replace), Ok([0, 3, 0]));
    }
}

#[test]
fn a_second_note_for_the_day_is_kept_beside_the_first() {
    let noted = |sets, note: &str| LoggedWorkout { notes: Some(note.into()), ..workout(DAY, sets) };
    let (stored, incoming) = ([noted("squat 60x5", "sore")], vec![noted("row 40x8", "better")]);
    let merged = merge(incoming, &stored, &[], terms(OnClash::Ask, STATED)).unwrap();
    assert_eq!(merged.workouts[0].1.notes.as_deref(), Some("sore\nbetter"));
}

#[test]
fn a_sets_note_is_replaced_only_by_an_edit_of_it() {
    let noted = |note: &str| {
        let mut workout = workout(MORNING, "squat 60x5");
        workout.sets[0].notes = Some(note.into());
        workout
    };
    for (old, new, kept) in [
        ("knee twinge", "belt", "knee twinge\nbelt"),
        ("no pain", "pain", "no pain\npain"),
        ("knee twinge\nbelt", "belt", "knee twinge\nbelt"),
        ("knee twinge", "left knee twinge", "left knee twinge"),
        ("knee twnige", "knee twinge", "knee twinge"),
    ] {
        let merged = merge(vec![noted(new)], &[noted(old)], &[], terms(OnClash::Ask, STATED));
        let now = merged.unwrap().workouts.pop().map_or(noted(old), |(_, now)| now);
        assert_eq!(now.sets[0].notes.as_deref(), Some(kept));
    }
}

#[test]
fn the_same_warm_up_does_not_make_another_set_a_correction() {
    let after = |last| {
        let day = |last| format!("squat 20x10, squat 60x5, squat {last}");
        counts(DAY, &day("140x3"), &day(last))
    };
    for other in ["80x12", "80x3", "140x12", "145x2"] {
        assert_eq!(after(other), Err(Code::WorkoutClash), "{other}");
    }
    for mended in ["142.5x3", "140x4", "14x3"] {
        assert_eq!(after(mended), Ok([0, 1, 2]), "{mended}");
    }
}

#[test]
fn an_assumed_unit_rewrites_nothing_and_a_stated_one_mends() {
    let assumed = terms(OnClash::Replace, Assumed { weight: true, distance: true });
    for start in [DAY, MORNING] {
        let mut stored = workout(start, "squat 225x5");
        stored.sets[0].weight.as_mut().unwrap().unit = Unit::Lb;
        let again = |sets, terms| outcome(&stored, workout(start, sets), terms);
        assert_eq!(again("squat 225x5", assumed), Ok([0, 0, 1]));
        assert_eq!(again("squat 235x5", assumed), Err(Code::UnitNeeded));
        assert_eq!(again("squat 225x5, row 135x8", assumed), Err(Code::UnitNeeded));
        assert_eq!(again("squat 225x5", terms(OnClash::Ask, STATED)), Ok([0, 1, 0]));
    }
    let [mut miles, mut km] = [MORNING; 2].map(|start| workout(start, "run 0x0"));
    (miles.sets[0].distance_m, km.sets[0].distance_m) = (Some(8047.0), Some(5000.0));
    assert_eq!(outcome(&miles, km, assumed), Err(Code::DistanceUnitNeeded));
}

#[test]
fn a_renamed_or_translated_workout_is_known_by_its_numbers() {
    let stored = workout("2026-02-03T07:00:41", "squat 60x5, squat 60x4, row 40x8");
    let mut again = workout(MORNING, "kniebeuge 60x5, kniebeuge 60x4, rudern 40x8");
    again.title = Some("Beine".into());
    assert_eq!(outcome(&stored, again, terms(OnClash::Ask, STATED)), Ok([0, 0, 3]));
}

#[test]
fn a_workout_logged_here_is_recognised_and_never_changed() {
    let logged = [workout(DAY, "squat 60x5")];
    let merged = |incoming| merge(incoming, &[], &logged, terms(OnClash::Replace, STATED)).unwrap();
    assert!(merged(logged.to_vec()).workouts.is_empty());
    assert_eq!(merged(vec![workout(DAY, "squat 70x5")]).workouts[0].0, None);
}

#[test]
fn an_older_or_a_longer_copy_of_a_workout_logged_here_adds_only_what_is_new() {
    let logged = [workout(DAY, "squat 60x5, squat 60x5, squat 60x4")];
    let added = |sets: &str, imported: &[LoggedWorkout]| {
        let merged =
            merge(vec![workout(DAY, sets)], imported, &logged, terms(OnClash::Ask, STATED));
        Vec::from_iter(merged.unwrap().workouts.into_iter().map(|(_, workout)| workout))
    };
    assert!(added(&thrice("squat 60x5"), &[]).is_empty());
    let longer = "squat 60x5, squat 60x5, squat 60x4, row 40x8";
    let rest = added(longer, &[]);
    assert_eq!(rest, [workout(DAY, "row 40x8")]);
    assert!(added(longer, &rest).is_empty());
}

proptest! {
    #[test]
    fn a_whole_export_after_any_piece_of_it_leaves_the_whole(
        sets in prop::collection::vec("[ab] [12]0x[56]", 1..9),
        cuts in [0..9_usize, 0..9_usize],
    ) {
        let terms = terms(OnClash::Ask, STATED);
        let from = cuts[0] % sets.len();
        let piece = workout(DAY, &sets[from..=from.max(cuts[1] % sets.len())].join(","));
        let whole = workout(DAY, &sets.join(","));
        let merged = merge(vec![whole.clone()], std::slice::from_ref(&piece), &[], terms).unwrap();
        let now = merged.workouts.into_iter().next().map_or(piece.clone(), |(_, now)| now);
        prop_assert_eq!(now.sets.len(), sets.len());
        prop_assert_eq!(outcome(&now, whole, terms), Ok([0, 0, sets.len()]));
        prop_assert_eq!(outcome(&now, piece.clone(), terms), Ok([0, 0, piece.sets.len()]));
    }
}
