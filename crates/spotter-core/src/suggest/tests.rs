use jiff::civil::date;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::catalog::{Joint, Level, Muscle, Pattern};
use crate::history::LoggedWorkout;
use crate::history::testing::workout;
use crate::ids::UserId;
use crate::limit::{self, Days};
use crate::select::Client;
use crate::vocab::Vocabulary;

fn athlete() -> Athlete {
    let mut athlete = Athlete::new(UserId::new("ana"));
    athlete.preferences.strength_capacity = Some(Level::High);
    athlete.preferences.skill_capacity = Some(Level::High);
    athlete
}

/// One workout, a month ago, with every third exercise in the catalogue.
fn broad_history() -> Vec<LoggedWorkout> {
    let sets = Catalog::builtin().exercises().iter().step_by(3).map(|e| format!("{} 20x8", e.id));
    vec![workout("2026-02-01", &sets.collect::<Vec<_>>().join(","))]
}

fn suggest(athlete: &Athlete, history: &[LoggedWorkout], intents: Value) -> Vec<Suggestion> {
    let catalog = Catalog::builtin();
    let profile = &athlete.profile(Client::default(), Days::ALWAYS, catalog).unwrap();
    let usage = &Usage::of(history, catalog);
    let intents: Vec<Intent> = serde_json::from_value(intents).unwrap();
    let suggester = Suggester { catalog, athlete, profile, usage, today: date(2026, 3, 1) };
    let answers = suggester.suggest(&intents, athlete.novelty_preference);
    answers.into_iter().flat_map(|answer| answer.suggestions).collect()
}

fn familiar(suggestions: &[Suggestion]) -> usize {
    suggestions.iter().filter(|each| each.times_used > 0).count()
}

#[test]
fn the_preference_is_the_share_that_is_familiar() {
    for (preference, expected) in [(0.0, 0), (0.3, 3), (0.8, 8), (1.0, 10)] {
        let athlete = Athlete { novelty_preference: preference, ..athlete() };
        assert_eq!(
            familiar(&suggest(&athlete, &broad_history(), json!([{"count": 10}]))),
            expected
        );
    }
}

#[test]
fn several_intents_share_the_preference_and_repeat_nothing() {
    let all = suggest(&athlete(), &broad_history(), json!(vec![json!({"count": 1}); 5]));
    let mut ids: Vec<_> = all.iter().map(|each| &each.exercise.id).collect();
    ids.sort();
    ids.dedup();
    assert_eq!((ids.len(), familiar(&all)), (5, 4));
}

#[test]
fn history_raises_the_usual_lift_and_says_why() {
    let history =
        ["2026-01-05", "2026-01-12", "2026-02-19"].map(|day| workout(day, "goblet-squat 30x5"));
    let intent = json!([{"patterns": ["squat"], "block_type": "main", "goal": "strength"}]);
    let best = &suggest(&athlete(), &history, intent)[0];
    assert_eq!((best.exercise.id.as_str(), best.times_used), ("goblet-squat", 3));
    assert_eq!(best.last_used, Some(date(2026, 2, 19)));
    let from_history =
        ["done in 3 workouts", "done as main work", "done for strength", "not done for 10 days"];
    assert!(best.reasons.ends_with(&from_history.map(String::from)), "{:?}", best.reasons);
}

#[test]
fn what_was_done_within_the_days_is_left_out() {
    let history = [workout("2026-02-26", "goblet-squat 30x5")];
    let within = |days| {
        let intent = json!([{"patterns": ["squat"], "not_within_days": days}]);
        familiar(&suggest(&athlete(), &history, intent))
    };
    assert_eq!((within(2), within(3)), (1, 0));
}

#[test]
fn a_muscle_means_the_primary_one_while_there_are_enough() {
    let intent = json!([{"muscles": ["triceps"], "equipment_available": ["dumbbells", "bench"], "count": 3}]);
    let suggestions = suggest(&athlete(), &broad_history(), intent);
    assert_eq!(suggestions.len(), 3);
    for exercise in suggestions.iter().map(|each| &Catalog::builtin()[each.exercise.ix]) {
        assert_eq!(exercise.primary_muscle, Some(Muscle::Triceps));
        assert!(
            exercise.equipment.iter().all(|kind| ["dumbbells", "bench"].contains(&kind.as_str()))
        );
    }
}

#[test]
fn a_strong_athlete_gets_work_that_is_hard_enough() {
    let best = &suggest(&athlete(), &[], json!([{"block_type": "finisher"}]))[0];
    assert!(Catalog::builtin()[best.exercise.ix].strength_level >= Level::Moderate, "{best:?}");
}

#[test]
fn a_crunch_is_no_stand_in_for_a_press() {
    let exercise = |id| Catalog::builtin().get(id).unwrap();
    assert_eq!(crate::select::likeness(exercise("push-up"), exercise("crunch")), 0);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn no_habit_gets_round_a_limit(
        joint in prop::sample::select(Joint::ALL),
        pattern in prop::sample::select(Pattern::ALL),
        level in prop::sample::select(Level::ALL),
    ) {
        let mut athlete = athlete();
        athlete.limits = limit::testing::limits(json!([{"joint": joint}]));
        athlete.preferences.strength_capacity = Some(level);
        let intent = json!([{"patterns": [pattern], "count": 20, "prefer_historical": true}]);
        for suggestion in suggest(&athlete, &broad_history(), intent) {
            let exercise = &Catalog::builtin()[suggestion.exercise.ix];
            prop_assert!(!exercise.loaded_joints.unwrap().contains(joint));
            prop_assert!(exercise.strength_level <= level);
        }
    }
}

#[test]
fn an_intent_takes_the_words_for_equipment_that_a_record_does() {
    let passes = |kind: &str| {
        let intent: Intent =
            serde_json::from_value(json!({"equipment_available": [kind]})).unwrap();
        intent.check(Catalog::builtin()).is_ok()
    };
    assert_eq!(["any", "no_outdoors", "none", "zorblat"].map(passes), [true, true, true, false]);
}
