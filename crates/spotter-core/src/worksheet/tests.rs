use jiff::civil::date;
use serde_json::json;

use super::*;
use crate::assigned::AssignedWorkout;
use crate::catalog::Catalog;
use crate::history::testing::workout;
use crate::programme::Workout;
use crate::select::{Client, Profile, Timeline};

const TODAY: Date = date(2027, 1, 4);
const SQUAT: &str = "barbell-back-squat";

struct Ana {
    profile: Profile,
    timeline: Timeline,
    history: History,
}

impl Ana {
    fn avoiding(joints: &[&str]) -> Self {
        let client = json!({"name": "Ana", "strength_capacity": "high", "skill_capacity": "high", "avoid_joints": joints});
        let client: Client = serde_json::from_value(client).unwrap();
        let profile = Profile::new(&client, Catalog::builtin()).unwrap();
        Self { profile, timeline: Timeline::default(), history: History::default() }
    }

    fn trainee(&self) -> Trainee<'_> {
        Trainee {
            catalog: Catalog::builtin(),
            profile: &self.profile,
            timeline: &self.timeline,
            equipment: None,
            unit: None,
            body_weight: None,
            weights: None,
            history: self.history.workouts(),
        }
    }

    /// The sheet of `source`, once today's log is `sets`.
    fn sheet(&mut self, source: Source<'_>, sets: &str) -> Worksheet {
        let key = LogKey::of_workout("today");
        self.history.remove(&key);
        if !sets.is_empty() {
            self.history.add(
                key.clone(),
                workout("2027-01-04", &sets.replace("SQ ", &format!("{SQUAT} "))),
            );
        }
        Worksheet::new(source, &key, &self.history, self.trainee(), TODAY)
    }
}

/// A ramp-up set at 40 kg, a top set at 100 and two at 70.
fn squats() -> AssignedWorkout {
    let entry = |count, reps, kg| json!({"exercise_id": SQUAT, "count": count, "reps": reps, "load_kg": kg});
    let blocks = json!([
        {"type": "warmup", "sets": [entry(1, 5, 40)]},
        {"type": "main", "sets": [entry(1, 3, 100), entry(2, 8, 70)]},
    ]);
    let workout: Workout =
        serde_json::from_value(json!({"date": TODAY, "blocks": blocks})).unwrap();
    workout.into()
}

/// Each line as its target's load, and the load and reps that were done.
fn lines(card: &Card) -> String {
    let line = |line: &Line| {
        let target = line.target.and_then(|it| it.load).map(|load| load.amount.to_string());
        let done = line
            .done
            .as_ref()
            .map(|it| format!("={}x{}", it.weight.unwrap().amount, it.reps.unwrap()));
        target.unwrap_or_default() + &done.unwrap_or_default()
    };
    card.sets.iter().map(line).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_set_goes_on_the_line_that_it_answers() {
    let (mut ana, plan) = (Ana::avoiding(&[]), squats());
    for (logged, expected) in [
        ("", "40 100 70 70"),
        ("SQ 40x5 warmup, SQ 95x3, SQ 70x8", "40=40x5 100=95x3 70=70x8 70"),
        ("SQ 70x8", "40 100 70=70x8 70"),
        ("SQ 70x3", "40 100=70x3 70 70"),
        ("SQ 100x3, SQ 65x8, SQ 70x8, SQ 50x9", "40 100=100x3 70=65x8 70=70x8 =50x9"),
    ] {
        let sheet = ana.sheet(Source::Workout(&plan), logged);
        assert_eq!(sheet.blocks.len(), 1, "the ramp-up is on the card of its lift");
        assert_eq!(lines(&sheet.blocks[0].exercises[0]), expected);
    }
}

#[test]
fn a_swaps_sets_stay_with_what_it_replaced_and_others_come_last() {
    let (mut ana, plan) = (Ana::avoiding(&[]), squats());
    let swap = ana.sheet(Source::Workout(&plan), "").blocks[0].exercises[1].clone();
    assert_eq!(swap.instead_of.as_ref().map(ExerciseId::as_str), Some(SQUAT));
    let sheet =
        ana.sheet(Source::Workout(&plan), &format!("{} 30x8, push-up 0x9", swap.exercise_id));
    let after = &sheet.blocks[0].exercises[1];
    assert_eq!((after.sets[0].target, after.sets[0].done.is_some()), (swap.sets[0].target, true));
    assert_eq!((sheet.blocks[1].kind, lines(&sheet.blocks[1].exercises[0])), (None, "=0x9".into()));
}

#[test]
fn a_class_gets_loads_from_earlier_workouts_and_never_from_its_own_sets() {
    let (mut ana, mut plan) = (Ana::avoiding(&[]), squats());
    plan.blocks.remove(0);
    plan.blocks[0].exercises.remove(0);
    plan.blocks[0].exercises[0].dose.load = None;
    ana.history.add(
        LogKey::of_workout("before"),
        workout("2027-01-01", &format!("{SQUAT} 60x8, {SQUAT} 60x8")),
    );
    let mut targets = |sets| {
        let card = ana.sheet(Source::Class(&plan), sets).blocks[0].exercises[0].clone();
        assert_eq!(card.last_time.unwrap().date, date(2027, 1, 1));
        card.sets.iter().map(|line| line.target.unwrap().load.unwrap().amount).collect::<Vec<_>>()
    };
    let before = targets("");
    assert!((60.0..=65.0).contains(&before[0]), "{before:?}");
    assert_eq!(targets("SQ 90x8"), before);
}

#[test]
fn what_a_later_limit_rules_out_keeps_only_the_sets_that_were_done() {
    let sheet = Ana::avoiding(&["knees"]).sheet(Source::Workout(&squats()), "SQ 100x3");
    let card = &sheet.blocks[0].exercises[0];
    assert_eq!((card.is_withheld, lines(card)), (true, "100=100x3".into()));
}

#[test]
fn a_care_plan_has_no_swaps() {
    let source = Source::Care { plan: &squats(), most_pain: 5 };
    assert_eq!(Ana::avoiding(&[]).sheet(source, "").cards().count(), 1);
}

#[test]
fn a_mistyped_weight_is_marked() {
    let sheet = Ana::avoiding(&[]).sheet(Source::Log, "SQ 60x5, SQ 600x5, SQ 60x5");
    let doubted: Vec<_> =
        sheet.blocks[0].exercises[0].sets.iter().map(|it| it.is_doubted).collect();
    assert_eq!(doubted, [false, true, false]);
}
