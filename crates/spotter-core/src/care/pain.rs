//! The pain that ends somebody's training for the day, at home or in the gym.

use jiff::civil::Date;

use super::{DayReport, Thresholds};
use crate::catalog::Catalog;
use crate::code::Code;
use crate::history::{History, KeyedLog, LoggedSet, LoggedWorkout, pains, stopping_pain};
use crate::warning::Warning;

/// What somebody's care plans say of pain on one day.
#[derive(Debug, Clone, Copy)]
pub struct PainDay {
    day: Date,
    /// The most that the strictest of their plans allows. Missing if they have none.
    pub most_at_home: Option<u8>,
    /// That day's report on a plan is over what the plan allows.
    is_reported: bool,
}

impl PainDay {
    /// `plans` are those in force, each with its report of `day`.
    pub fn new(day: Date, plans: &[(Thresholds, Option<&DayReport>)]) -> Self {
        let is_over = |(limits, report): &(Thresholds, Option<&DayReport>)| {
            report.and_then(|it| it.pain) > Some(limits.most_pain)
        };
        let most_at_home = plans.iter().map(|(limits, _)| limits.most_pain).min();
        Self { day, most_at_home, is_reported: plans.iter().any(is_over) }
    }

    /// Whether they have logged pain at which they are told to stop. They are then offered no workout.
    pub fn ends_training(self, history: &History, catalog: &Catalog) -> bool {
        let has_hurt = |log: KeyedLog<'_>| {
            let stop_at = |set: &LoggedSet| match self.most_in(log) {
                Some(most) => most + 1,
                None => {
                    stopping_pain(history.workouts(), catalog, set.canonical_id(catalog), self.day)
                }
            };
            log.workout.sets.iter().any(|set| set.pain.is_some_and(|pain| pain >= stop_at(set)))
        };
        self.is_reported
            || history.logs().filter(|log| log.workout.date() == self.day).any(has_hurt)
    }

    /// What to tell whoever logged `set`, which is in `log`.
    pub fn warnings(
        self,
        set: &LoggedSet,
        log: KeyedLog<'_>,
        history: &History,
        catalog: &Catalog,
    ) -> Vec<Warning> {
        let Some(most) = self.most_in(log) else {
            let alone = LoggedWorkout {
                sets: vec![set.clone()],
                ..LoggedWorkout::new(log.workout.started)
            };
            return pains(&[alone], history.workouts(), catalog, |_, _| None);
        };
        let warning = |pain| {
            let message =
                format!("pain of {pain} out of 10 in {} is too much; stop for today", set.name);
            Warning::new(Code::PainReported, message)
        };
        set.pain.filter(|&pain| pain > most).map(warning).into_iter().collect()
    }

    fn most_in(self, log: KeyedLog<'_>) -> Option<u8> {
        log.key.care_day().and(self.most_at_home)
    }
}
