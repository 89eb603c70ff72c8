use jiff::ToSpan;
use jiff::civil::{Date, date};
use serde_json::{Value, json};

use super::*;
use crate::catalog::{Catalog, Named};
use crate::dose::{Unit, Weight};
use crate::history::testing::workout;
use crate::history::{Length, LoggedWorkout, Review};

const START: Date = date(2027, 1, 4);
const BENCH: &str = "barbell-bench-press";

fn weekly(id: &str, sets: impl IntoIterator<Item = String>) -> Vec<LoggedWorkout> {
    let week = |(set, at): (String, i32)| {
        workout(&(START + at.weeks()).to_string(), &format!("{id} {set}"))
    };
    sets.into_iter().zip(0..).map(week).collect()
}

/// Singles, a week apart.
fn singles(loads: impl IntoIterator<Item = u32>) -> Vec<LoggedWorkout> {
    weekly(BENCH, loads.into_iter().map(|kg| format!("{kg}x1")))
}

fn runs(seconds: &[u32]) -> Vec<LoggedWorkout> {
    let mut history = weekly("running", seconds.iter().map(|_| "0x".to_owned()));
    for (run, &seconds) in history.iter_mut().zip(seconds) {
        let set = &mut run.sets[0];
        (set.weight, set.distance_m, set.seconds) = (None, Some(5_000.0), Some(seconds.into()));
    }
    history
}

fn review(history: &[LoggedWorkout]) -> Review<'_> {
    let (catalog, today) = (Catalog::builtin(), history.last().map_or(START, LoggedWorkout::date));
    Review { history, catalog, today, deloads: &[], unit: Unit::Kg, length: Length::Kilometre }
}

fn shown(review: Review) -> ExerciseHistory {
    let ix = review.history[0].sets[0].canonical(review.catalog).unwrap();
    ExerciseHistory::of(review, ix, None, 2)
}

fn trend(history: &[LoggedWorkout]) -> Value {
    let Trend { measure, direction, per_week, .. } = shown(review(history)).trend.unwrap();
    json!([measure, direction, per_week])
}

#[test]
fn a_trend_is_in_the_measure_that_suits_the_exercise() {
    const MAX: &str = "estimated 1-rep max, kg";
    assert_eq!(trend(&singles([100, 102, 104, 70, 108, 110])), json!([MAX, "improving", 2]));
    assert_eq!(trend(&singles([100, 98, 96, 94])), json!([MAX, "declining", -2]));
    assert_eq!(trend(&singles([100, 102, 104])), json!([MAX, "unknown", null]));
    let stalled = singles([80, 85, 90, 95].into_iter().chain([100; 7]));
    assert_eq!(trend(&stalled), json!([MAX, "level", 0]));
    let pull_ups = weekly("pull-up", (5..9).map(|reps| format!("0x{reps}")));
    assert_eq!(trend(&pull_ups), json!(["most reps in a set", "improving", 1]));
    let helped = weekly("assisted-pull-up", [40, 35, 30, 25].map(|kg| format!("{kg}x8")));
    assert_eq!(trend(&helped), json!(["top weight, kg", "improving", 5]));
    assert_eq!(trend(&runs(&[1650, 1625, 1600, 1575])), json!(["pace, s/km", "improving", -5]));
}

#[test]
fn a_late_turn_is_not_level_and_one_odd_week_is() {
    let after_nine_weeks = |latest: [u32; 3]| {
        let history = singles([100; 9].into_iter().chain(latest));
        shown(review(&history)).trend.unwrap().direction
    };
    assert_eq!(after_nine_weeks([100, 85, 85]), Direction::Declining);
    assert_eq!(after_nine_weeks([100, 103, 105]), Direction::Improving);
    assert_eq!(after_nine_weeks([100, 100, 80]), Direction::Level);
    assert_eq!(after_nine_weeks([85, 85, 100]), Direction::Level);
    assert_eq!(trend(&singles([114, 143, 143, 128, 128]))[1], "declining");
}

#[test]
fn gains_that_are_all_lost_are_no_improvement_and_a_light_day_after_a_best_loses_none() {
    let lost = trend(&singles([100, 103, 106, 109, 109, 95]));
    assert_eq!((&lost[1], &lost[2]), (&json!("level"), &json!(0)));
    assert_eq!(trend(&singles([100, 103, 106, 109, 112, 95]))[1], "improving");
}

#[test]
fn a_trend_leaves_out_only_the_days_that_were_a_deload() {
    let weeks_shown = |history: &[LoggedWorkout], deload: i32| {
        let deloads = &[START + deload.weeks()];
        shown(Review { deloads, ..review(history) }).trend.unwrap().weeks.len()
    };
    assert_eq!(weeks_shown(&singles([100, 102, 104, 85, 106]), 3), 4);
    assert_eq!(weeks_shown(&singles([100, 102, 104, 105, 106]), 3), 5);
    let mut back_from_a_lay_off = singles([100, 102, 0, 0, 90, 92]);
    back_from_a_lay_off.drain(2..4);
    assert_eq!(weeks_shown(&back_from_a_lay_off, 4), 4);
}

#[test]
fn a_note_is_relief_only_for_what_the_exercise_loads_and_only_until_pain_is_told_of_again() {
    let (catalog, hurt) = (Catalog::builtin(), singles([100]).remove(0).sets.remove(0));
    let is_relief = |newest_first: &[&str]| {
        let day = START + 1.day();
        let note = |text: &&str| Note::write(NoteId::new("n"), day, text, day, catalog).unwrap().0;
        Note::relief(&Vec::from_iter(newest_first.iter().map(note)), &hurt, START, catalog)
            .is_some()
    };
    for text in ["Shoulder pain is gone", "my shoulder is fine now", "No pain today"] {
        assert!(is_relief(&["Rest day", text]), "{text}");
        assert!(!is_relief(&["Shoulder hurts again", text]), "{text}");
    }
    for text in ["No knee pain at all", "Shoulder is no better", "Feeling great", "Shoulders today"]
    {
        assert!(!is_relief(&[text]), "{text}");
    }
}

#[test]
fn sessions_come_newest_first_a_page_at_a_time_in_the_persons_unit() {
    let history = singles([100, 105, 110]);
    let in_pounds = Review { unit: Unit::Lb, ..review(&history) };
    let first = shown(in_pounds);
    let sets: Vec<_> = first.sessions.iter().map(|it| it.sets.as_str()).collect();
    assert_eq!(sets, ["1 × 1 at 242.51 lb", "1 × 1 at 231.49 lb"]);
    let rest =
        ExerciseHistory::of(in_pounds, in_pounds.catalog.by_id(BENCH).unwrap(), first.next, 2);
    assert_eq!((rest.sessions.len(), rest.sessions[0].date, rest.next), (1, START, None));
    assert_eq!(shown(review(&runs(&[1500]))).sessions[0].remarks(), "5:00 /km");
}

#[test]
fn a_loose_name_means_the_version_that_they_do() {
    let meant = |name, done: &str| {
        let history = weekly(done, vec!["30x8".to_owned(); 5]);
        let ix = exercise_meant(name, &history, Catalog::builtin());
        ix.map(|ix| Catalog::builtin()[ix].id.as_str()).map_err(|fault| fault.code.as_str())
    };
    assert_eq!(meant("bench", BENCH), Ok(BENCH));
    assert_eq!(meant("bench", "dumbbell-bench-press"), Ok("dumbbell-bench-press"));
    assert_eq!(meant(BENCH, "dumbbell-bench-press"), Ok(BENCH));
    assert_eq!(meant("rows", "seated-cable-row"), Ok("seated-cable-row"));
    assert_eq!(meant("zzz", BENCH), Err("unknown_exercise"));
}

/// Its status, where they stand, and the pace that they have and need, `weeks` before its day.
fn standing(review: Review, id: &str, aim: Aim, weeks: i32) -> Value {
    let exercise = Named::of(review.catalog, review.catalog.by_id(id).unwrap());
    let by = review.today + weeks.weeks();
    let it = DatedGoal { id: GoalId::new("g"), exercise, aim, set_on: START, by }.progress(review);
    json!([it.status, it.now, it.per_week, it.needed_per_week])
}

#[test]
fn a_goal_is_on_course_only_if_the_trend_gets_there() {
    let aim = Aim { weight: Some(Weight::from_kg(126.0)), ..Aim::default() };
    let of = |history: &[LoggedWorkout], weeks| standing(review(history), BENCH, aim, weeks);
    let rising = singles([100, 102, 104, 106]);
    assert_eq!(of(&rising, 10), json!(["on_course", 106, 2, 2]));
    assert_eq!(of(&rising, 5), json!(["behind", 106, 2, 4]));
    assert_eq!(of(&rising, -1), json!(["missed", 106, null, null]));
    assert_eq!(of(&rising[..2], 12), json!(["unknown", 102, null, 2]));
    assert_eq!(of(&[], 12), json!(["unknown", null, null, null]));
    assert_eq!(of(&singles([120, 126]), 3)[0], "reached");
    let stalled = singles([80, 85, 90, 95].into_iter().chain([100; 7]));
    assert_eq!(of(&stalled, 26), json!(["behind", 100, 0, 1]));
    let estimated = weekly(BENCH, ["110x6".to_owned()]);
    assert_eq!(of(&estimated, 3), json!(["on_course", 132, null, null]));
    let long_after = Review { today: START + 12.weeks(), ..review(&rising) };
    assert_eq!(standing(long_after, BENCH, aim, 20), json!(["unknown", null, null, null]));
}

#[test]
fn goals_in_reps_distance_and_time() {
    let pull_ups = weekly("pull-up", (5..9).map(|reps| format!("0x{reps}")));
    let reps = Aim { reps: Some(12), ..Aim::default() };
    assert_eq!(standing(review(&pull_ups), "pull-up", reps, 8), json!(["on_course", 8, 1, 0.5]));
    let helped = weekly("pull-up", ["-30x12".to_owned()]);
    assert_eq!(standing(review(&helped), "pull-up", reps, 8)[0], "unknown");
    let history = runs(&[1650, 1625, 1600, 1575]);
    let of = |metres, seconds, weeks| {
        let aim = Aim { distance_m: Some(metres), seconds, ..Aim::default() };
        standing(review(&history), "running", aim, weeks)
    };
    assert_eq!(of(5_000.0, Some(1500.0), 5), json!(["on_course", 1575, -25, -15]));
    assert_eq!(of(5_000.0, Some(1500.0), 2)[0], "behind");
    assert_eq!(of(5_000.0, Some(1600.0), 2)[0], "reached");
    assert_eq!(of(10_000.0, None, 10), json!(["behind", 5000, 0, 500]));
    assert_eq!(of(42_195.0, Some(14_400.0), 10)[0], "unknown");
}

#[test]
fn a_note_mentions_pain_unless_it_denies_it_or_only_sounds_like_it() {
    let mentions = |text: &str| {
        Note::write(NoteId::new("n"), START, text, START, Catalog::builtin())
            .unwrap()
            .0
            .mentions_pain
    };
    let pains = [
        "Left knee hurt on the stairs",
        "sharp pain in my shoulder during bench",
        "Rest day. Lower back is aching.",
        "No pain in the knee, but my elbow hurts",
        "tweaked my hamstring sprinting",
        "Still in pain",
        "knee pain is no better",
        "shoulder feels dodgy",
        "shin pain after the run",
        "my achilles is sore",
        "Slept badly, work is busy, and my hip has been painful since Tuesday",
        "chest pain and short of breath on the bike",
        "I think I injured myself",
        "膝盖疼",
    ];
    let others = [
        "no pain today",
        "No knee pain at all",
        "Knee doesn't hurt any more",
        "pain free all week",
        "Pain-free squats!",
        "shoulder pain is gone",
        "My knee was sore last week but is fine now",
        "Pulled 405 today!",
        "Broke my squat record",
        "felt sharp and strong",
        "Quads are sore from Monday",
        "Slept badly, legs tired",
        "Rest day, walked the dog",
        "Back in the gym after the holiday",
        "Shoulders and arms today",
    ];
    let missed = pains.into_iter().filter(|text| !mentions(text));
    let wrong: Vec<_> = missed.chain(others.into_iter().filter(|text| mentions(text))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
