use jiff::civil::date;
use serde_json::json;

use super::*;
use crate::assigned::AssignedExercise;
use crate::catalog::Level;
use crate::dose::{Dose, Span, Weight};
use crate::history::LogKey;
use crate::history::testing::workout;
use crate::ids::UserId;

const START: Date = date(2027, 1, 4);
const SQUAT: &str = "barbell-back-squat";

/// A workout a week from [`START`]. Each is written as `100x5 100x4`.
fn weekly(id: &str, weeks: &[&str]) -> Vec<LoggedWorkout> {
    let week = |(at, sets): (usize, &&str)| {
        let sets: Vec<_> = sets.split(' ').map(|set| format!("{id} {set}")).collect();
        workout(&(START + (at as i64).weeks()).to_string(), &sets.join(","))
    };
    weeks.iter().enumerate().map(week).collect()
}

struct Person {
    athlete: Athlete,
    history: History,
    earlier_bests: Vec<LoggedWorkout>,
    asked: Asked,
    class_days: Vec<Date>,
}

impl Person {
    fn new() -> Self {
        let (history, earlier_bests, asked, class_days) = Default::default();
        Self {
            athlete: Athlete::new(UserId::new("ana")),
            history,
            earlier_bests,
            asked,
            class_days,
        }
    }

    /// Somebody who did `logs` in classes, each of which asked for the next of `doses`.
    fn in_classes(logs: Vec<LoggedWorkout>, doses: impl IntoIterator<Item = Dose>) -> Self {
        let (mut person, mut doses) = (Self::new(), doses.into_iter());
        for log in logs {
            let (key, id) = (LogKey::of_class(&log.date().to_string()), &log.sets[0].exercise_id);
            let asked = doses.next().map(|dose| AssignedExercise::new(id.clone(), "", dose));
            person.asked.insert(key.clone(), Vec::from_iter(asked));
            person.history.add(key, log);
        }
        person
    }

    fn on(&self, today: Date) -> Recent<'_> {
        let Self { athlete, history, earlier_bests, asked, class_days } = self;
        let (catalog, open_days, deloads) = (Catalog::builtin(), &[], &[]);
        Recent {
            catalog,
            athlete,
            history,
            earlier_bests,
            asked,
            class_days,
            open_days,
            deloads,
            ran_out_on: None,
            paused_until: None,
            records_from: None,
            pain_notes: &[],
            today,
        }
    }

    /// The concern of this `kind` on the day of their last workout.
    fn concern(&self, kind: ConcernKind) -> Option<Concern> {
        let today = self.history.workouts().last().unwrap().date();
        self.on(today).concerns().into_iter().find(|it| it.kind == kind)
    }
}

fn two_sets_of(min: u32, max: u32) -> Dose {
    Dose { reps: Some(Span::new(min, max)), ..Dose::of_sets(2) }
}

fn messages(
    logs: Vec<LoggedWorkout>,
    open_days: &[Date],
    deloads: &[Date],
    today: Date,
) -> Vec<String> {
    let mut history = History::default();
    for (at, log) in logs.into_iter().enumerate() {
        history.add(LogKey::of_import("test", at), log);
    }
    let person = Person { history, ..Person::new() };
    let concerns = Recent { open_days, deloads, ..person.on(today) }.concerns().into_iter();
    concerns.filter(|it| it.kind != ConcernKind::Record).map(|it| it.message).collect()
}

#[test]
fn the_weeks_of_a_planned_deload_do_not_count() {
    let phases = json!([{"type": "accumulation", "weeks": 4}, {"type": "deload", "weeks": 3}]);
    let written = serde_json::from_value(json!({"start": START, "phases": phases})).unwrap();
    let programme = Programme::load(written).unwrap();
    let logs = || weekly(SQUAT, &["100x5", "100x5", "100x5", "100x5", "80x5", "80x5", "80x5"]);
    let today = START + 7.weeks();
    assert!(messages(logs(), &[], &deload_weeks(&programme, None), today).is_empty());
    assert_eq!(
        messages(logs(), &[], &deload_weeks(&programme, Some(START + 1.week())), today).len(),
        1
    );
}

#[test]
fn recent_pain_comes_first_and_then_the_days_with_no_training() {
    let mut logs = weekly(SQUAT, &["60x5", "60x5", "60x5 60x5", "60x5"]);
    for (set, pain) in logs.iter_mut().flat_map(|log| &mut log.sets).zip([9, 0, 4, 7, 5]) {
        set.pain = Some(pain);
    }
    let today = date(2027, 1, 27);
    let open_days = [6, 20, 22, 25, 27, 29].map(|day| date(2027, 1, day));
    let squat = &Catalog::builtin().get(SQUAT).unwrap().name;
    assert_eq!(
        messages(logs, &open_days, &[], today),
        [
            format!(
                "{squat} hurt, 7 out of 10, on Mon 18 Jan. They should stop it and see a clinician"
            ),
            "Missed 2 sessions in two weeks, the last on Fri 22 Jan".to_owned()
        ]
    );
}

#[test]
fn reps_are_missed_twice_only_if_the_last_two_tries_fell_short_of_what_was_asked() {
    let dose = Dose { load: Some(Weight::from_kg(100.0)), ..two_sets_of(5, 8) };
    for (weeks, is_told) in [
        (&["100x5 100x4", "100x4 100x3"][..], true),
        (&["100x5 100x4", "90x4"], true),
        (&["100x5 100x5", "100x4 100x3"], false),
        (&["100x4", "100x4", "100x5 100x5"], false),
        (&["100x5", "100x5"], false),
        (&["100x5 100x5 100x2", "100x5 100x5 100x2"], false),
        (&["110x3 110x3", "110x3 110x3"], false),
    ] {
        let person = Person::in_classes(weekly(SQUAT, weeks), [dose; 3]);
        assert_eq!(person.concern(ConcernKind::MissedReps).is_some(), is_told, "{weeks:?}");
    }
    let unplanned = Person::in_classes(weekly(SQUAT, &["100x5 100x2"; 2]), []);
    assert_eq!(unplanned.concern(ConcernKind::MissedReps), None);
}

#[test]
fn a_level_is_outgrown_after_three_sessions_at_the_top_of_the_range() {
    const EASY: &str = "incline-push-up";
    let (range, top) = ([two_sets_of(8, 12); 3], ["0x12 0x12"; 3]);
    let raise = |person: &Person| person.concern(ConcernKind::Outgrown).and_then(|it| it.raise);
    let mut person = Person::in_classes(weekly(EASY, &top), range);
    let expected = Raise { strength_capacity: Some(Level::Moderate), skill_capacity: None };
    assert_eq!(raise(&person), Some(expected));
    person.athlete.preferences.strength_capacity = Some(Level::Moderate);
    assert_eq!(raise(&person), None);

    let rising = [8, 9, 10].map(|reps| two_sets_of(reps, reps));
    for (why, id, weeks, doses) in [
        ("too soon", EASY, &top[..2], range),
        ("short of the top", EASY, &["0x12 0x12", "0x12 0x11", "0x12 0x12"], range),
        ("a set left out", EASY, &["0x12 0x12", "0x12 0x12", "0x12"], range),
        ("still climbing", EASY, &["0x8 0x8", "0x9 0x9", "0x10 0x10"], rising),
        ("the next is within their level", "bodyweight-squat", &top, range),
        ("weight can be added", "goblet-squat", &["8x12 8x12"; 3], range),
    ] {
        assert_eq!(raise(&Person::in_classes(weekly(id, weeks), doses)), None, "{why}");
    }
    let mut hurt = weekly(EASY, &top);
    hurt[2].sets[1].pain = Some(2);
    assert_eq!(raise(&Person::in_classes(hurt, range)), None);
    assert_eq!(raise(&Person::in_classes(weekly(EASY, &top), [])), None);
    assert_eq!(raise(&Person::in_classes(weekly(EASY, &["0x15 0x15"; 3]), [])), Some(expected));
}

#[test]
fn a_record_beats_every_earlier_day_however_old() {
    let record = |weeks: &[&str], long_ago: Option<&str>| {
        let mut person = Person::in_classes(weekly(SQUAT, weeks), []);
        let old = long_ago.map(|set| workout("2025-01-06", &format!("{SQUAT} {set}")));
        person.earlier_bests.extend(old);
        person.concern(ConcernKind::Record).map(|it| it.message)
    };
    let squat = &Catalog::builtin().get(SQUAT).unwrap().name;
    let expected = format!("A record in {squat}: 102.5 kg × 3, on Mon 11 Jan");
    assert_eq!(record(&["100x5", "100x5 102.5x3"], Some("90x8")), Some(expected));
    assert!(record(&["100x5", "100x6"], None).is_some());
    assert!(record(&["100x5"], Some("90x5")).is_some());
    for (why, weeks, long_ago) in [
        ("the first time", &["90x5 100x5"][..], None),
        ("a tie", &["100x5", "100x5"], None),
        ("beaten long ago", &["100x5", "102.5x5"], Some("120x1")),
        ("a slip", &["100x5 100x5", "100x5 1000x5"], None),
        ("not lifted", &["100x5", "110x0"], None),
        ("old news", &["100x5", "110x5", "100x5", "100x5"], None),
    ] {
        assert_eq!(record(weeks, long_ago), None, "{why}");
    }
}

#[test]
fn only_somebody_with_a_habit_stops_coming() {
    let has_stopped = |weeks: i32, days_away: i32| {
        let class_days: Vec<Date> = (0..weeks).map(|week| START + week.weeks()).collect();
        let today = *class_days.last().unwrap() + days_away.days();
        let concerns = Person { class_days, ..Person::new() }.on(today).concerns();
        concerns.iter().any(|it| it.kind == ConcernKind::StoppedComing)
    };
    assert_eq!([has_stopped(3, 15), has_stopped(3, 14), has_stopped(2, 15)], [true, false, false]);
}

#[test]
fn a_class_with_nothing_logged_stands_for_that_days_session() {
    let has_missed = |class_day: Date| {
        let person = Person { class_days: vec![class_day], ..Person::new() };
        let recent = Recent { open_days: &[START], ..person.on(START + 3.days()) };
        recent.concerns().iter().any(|it| it.kind == ConcernKind::Missed)
    };
    assert_eq!([has_missed(START), has_missed(START + 1.day())], [false, true]);
}
