//! Twelve weeks at home, three days a week.

use std::collections::BTreeMap;

use jiff::ToSpan;

use super::properties::any_patient;
use super::*;
use crate::history::{History, LogKey, LoggedSet, LoggedWorkout, SetDone, SetSource};
use crate::rng::Rng;

struct Patient {
    plan: Report,
    history: History,
    reports: BTreeMap<Date, DayReport>,
}

fn day(number: i32) -> Date {
    TODAY + number.days()
}

/// The days of the 36 sessions.
fn sessions() -> impl Iterator<Item = i32> {
    (0..84).filter(|day| [0, 2, 4].contains(&(day % 7)))
}

fn easy() -> Value {
    json!({"morning": "usual", "pain": 2, "effort": 3})
}

impl Patient {
    fn new(patient: &Intake) -> Self {
        Self { plan: prescribe(patient), history: History::default(), reports: BTreeMap::new() }
    }

    fn home(&self, on: i32) -> Home {
        let mut home =
            Home::on(day(on), &[(self.plan.clone(), TODAY)], &self.history, &self.reports, |_| {
                false
            });
        home.watch((&self.plan, TODAY), None, day(on));
        home
    }

    /// Says `report`, and then does all that is asked less `short` sets of each.
    fn train(&mut self, on: i32, report: Value, short: u32) {
        self.reports.insert(day(on), read(report));
        let mut log = LoggedWorkout::new(day(on).into());
        for work in self.home(on).exercises {
            let blank = LoggedSet::new(SetSource::Workout, work.exercise_id.clone(), "");
            let set = SetDone::as_written(&work.dose).written_on(&blank, crate::dose::Unit::Kg);
            log.sets.extend(vec![set; work.dose.sets.saturating_sub(short) as usize]);
        }
        self.history.add(LogKey::of_care(day(on)), log);
    }

    /// Its first exercise on that day.
    fn first(&self, on: i32) -> String {
        let work = self.home(on).exercises.remove(0);
        format!("{} {}", work.exercise_id, in_sets(&work.dose))
    }

    fn alerts(&self, on: i32) -> Vec<AlertKind> {
        let all = self.home(on).alerts.into_iter().map(|alert| alert.kind);
        all.filter(|&kind| kind != AlertKind::ReviewDue).collect()
    }
}

#[test]
fn one_who_improves_steps_up_each_second_session_to_the_top_of_the_range() {
    let (mut patient, mut asked) = (Patient::new(&example()), Vec::new());
    for on in sessions() {
        patient.train(on, easy(), 0);
        asked.push(patient.first(on));
        assert_eq!(patient.alerts(on), []);
    }
    let stands =
        ["8", "8", "10", "10", "12", "12"].map(|reps| format!("sit-to-stand 3 sets of {reps}"));
    assert_eq!(asked[..6], stands);
    assert_eq!(asked[6], "weighted-sit-to-stand 3 sets of 6 at 2 kg");
    assert_eq!(asked[35], "weighted-sit-to-stand 3 sets of 8 at 2 kg");
    assert!(patient.home(84).moves.iter().all(|it| it.direction == Direction::Up));
    let is_due = |on| patient.home(on).alerts.iter().any(|it| it.kind == AlertKind::ReviewDue);
    assert_eq!([27, 28].map(is_due), [false, true]);
}

#[test]
fn anything_short_of_easy_holds() {
    let holding = [
        json!({"pain": 3}),
        json!({"pain": 5}),
        json!({"effort": 6}),
        json!({"pain": null}),
        json!({"morning": null}),
    ];
    for (change, short) in holding.into_iter().map(|it| (it, 0)).chain([(json!({}), 1)]) {
        let (mut patient, mut report) = (Patient::new(&example()), easy());
        report.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        sessions().for_each(|on| patient.train(on, report.clone(), short));
        assert_eq!((patient.home(82).moves, patient.alerts(82)), (vec![], vec![]), "{report}");
    }
}

#[test]
fn one_who_flares_steps_down_is_listed_at_the_second_step_and_comes_back() {
    let mut patient = Patient::new(&example());
    patient.train(0, json!({"morning": "usual", "pain": 6}), 0);
    assert_eq!(
        [patient.first(0), patient.first(1)],
        ["8", "6"].map(|it| format!("sit-to-stand 3 sets of {it}"))
    );
    // The morning after is the same flare.
    patient.reports.insert(day(1), read(json!({"morning": "worse"})));
    assert_eq!((patient.home(1).moves.len(), patient.alerts(1)), (1, vec![]));
    patient.train(2, json!({"morning": "usual", "swelling": true, "pain": 4}), 0);
    assert_eq!(
        (patient.first(2).as_str(), patient.alerts(2)),
        ("sit-to-stand 3 sets of 5", vec![AlertKind::SteppedDown])
    );
    patient.train(4, json!({"morning": "worse", "pain": 4}), 0);
    assert!(patient.first(4).starts_with("assisted-sit-to-stand"));
    sessions().skip(3).for_each(|on| patient.train(on, easy(), 0));
    assert!(patient.first(84).starts_with("weighted-sit-to-stand"));

    let mut home = patient.home(82);
    home.watch((&patient.plan, TODAY), Some(day(4)), day(82));
    assert!(home.alerts.iter().all(|it| it.kind != AlertKind::SteppedDown));
}

#[test]
fn pain_that_is_usual_for_them_holds_and_more_steps_down() {
    let mut patient = Patient::new(&with(&example(), json!({"pain": 7})));
    patient.train(0, json!({"pain": 7}), 0);
    patient.train(2, json!({"pain": 8}), 0);
    let moves = patient.home(3).moves.into_iter().map(|it| (it.day, it.direction));
    assert_eq!(Vec::from_iter(moves), [(day(2), Direction::Down)]);
}

#[test]
fn two_steps_down_with_a_good_day_between_are_not_running() {
    let mut patient = Patient::new(&example());
    [(0, 7), (2, 3), (4, 7)]
        .into_iter()
        .for_each(|(on, pain)| patient.train(on, json!({"pain": pain}), 0));
    assert_eq!((patient.home(5).moves.len(), patient.alerts(5)), (2, vec![]));
}

#[test]
fn one_who_stops_is_listed_after_a_week_of_nothing() {
    let mut patient = Patient::new(&example());
    assert_eq!([6, 7].map(|on| patient.alerts(on)), [vec![], vec![AlertKind::Idle]]);
    sessions().take(9).for_each(|on| patient.train(on, easy(), 0));
    assert!((0..84).all(|on| patient.alerts(on).is_empty() == (on < 18 + 7)));
    assert_eq!(patient.first(19), patient.first(83));
}

#[test]
fn one_who_falls_is_listed_that_day_and_earns_no_step_from_it() {
    let mut patient = Patient::new(&example());
    for on in sessions() {
        patient.train(on, json!({"morning": "usual", "pain": 1, "effort": 3, "fell": on == 2}), 0);
        assert_eq!(patient.alerts(on), if on < 2 { vec![] } else { vec![AlertKind::Fall] });
    }
    assert_eq!(patient.home(84).moves[0].day, day(7));
}

#[test]
fn no_log_takes_it_outside_the_signed_range() {
    let (mut ups, mut downs) = (0, 0);
    for (protocol, seed) in
        Protocol::builtin().iter().flat_map(|it| (0..12).map(move |seed| (it, seed)))
    {
        let rng = &mut Rng::new(seed);
        let mut patient = Patient::new(&any_patient(protocol, rng));
        let bad_days = 1 + rng.below(12);
        for on in sessions() {
            let bad = json!({"morning": (["usual", "worse"][rng.below(2)]), "pain": rng.below(11), "swelling": rng.below(9) == 0});
            patient.train(
                on,
                if rng.below(bad_days) == 0 { bad } else { easy() },
                u32::from(rng.below(9) == 0),
            );
            for (work, signed) in
                patient.home(on).exercises.iter().zip(&patient.plan.final_prescription)
            {
                let range = signed.range.as_ref().unwrap();
                let mut rungs = [Some(signed), range.easier.as_deref(), range.harder.as_deref()]
                    .into_iter()
                    .flatten();
                let rung = rungs.find(|it| it.exercise_id == work.exercise_id).unwrap();
                let Range { least, most, most_load, .. } = rung.range.as_ref().unwrap();
                assert!(
                    (*least..=*most).contains(&work.amount()) && work.dose.sets <= signed.dose.sets,
                    "{work:?}"
                );
                assert!(
                    work.dose.load.map(|it| it.kg())
                        <= most_load.or(rung.dose.load).map(|it| it.kg()),
                    "{work:?}"
                );
            }
        }
        for step in patient.home(84).moves {
            *(if step.direction == Direction::Up { &mut ups } else { &mut downs }) += 1;
        }
    }
    assert!(ups > 200 && downs > 200, "{ups} {downs}");
}

#[test]
fn a_new_limit_pauses_an_exercise_and_closes_a_rung() {
    let mut patient = Patient::new(&example());
    sessions().for_each(|on| patient.train(on, easy(), 0));
    let today = |barred: &str| {
        let home = Home::on(
            day(84),
            &[(patient.plan.clone(), TODAY)],
            &patient.history,
            &patient.reports,
            |id| id.as_str() == barred,
        );
        Vec::from_iter(home.exercises.into_iter().map(|it| it.exercise_id.to_string()))
    };
    assert_eq!(
        (today("sit-to-stand").len(), today("weighted-sit-to-stand")[0].as_str()),
        (3, "sit-to-stand")
    );
}

#[test]
fn a_new_version_undoes_no_step_down() {
    let mut patient = Patient::new(&example());
    patient.train(0, json!({"morning": "usual", "pain": 8}), 0);
    assert_eq!(patient.first(1), "sit-to-stand 3 sets of 6");
    let amended = |change: fn(&mut Prescribed)| {
        let mut plan = patient.plan.clone();
        change(&mut plan.final_prescription[0]);
        let versions = [(patient.plan.clone(), TODAY), (plan, day(1))];
        let mut home = Home::on(day(1), &versions, &patient.history, &patient.reports, |_| false);
        let work = home.exercises.remove(0);
        format!("{} {}", work.exercise_id, in_sets(&work.dose))
    };
    assert_eq!(amended(|_| {}), "sit-to-stand 3 sets of 6");
    let more_reps = amended(|work| work.dose.reps = Some(crate::dose::Span::exactly(12)));
    assert_eq!(more_reps, "sit-to-stand 3 sets of 6");
    let another = amended(|work| work.exercise_id = crate::ids::ExerciseId::new("mini-squat"));
    assert_eq!(another, "mini-squat 3 sets of 6");
}
