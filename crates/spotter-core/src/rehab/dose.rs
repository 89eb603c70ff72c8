//! How much of each exercise, by its kind and the patient's risk.

use std::fmt;

use super::Risk;
use crate::vocab::Vocabulary;
use crate::vocabulary;

vocabulary! {
    Kind as "kind of exercise" {
        /// Repetitions, lying or on all fours.
        Floor = "floor",
        Standing = "standing",
        /// One long hold to a set.
        Hold = "hold",
        /// Repeated short contractions with no movement.
        Squeeze = "squeeze",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dose {
    pub sets: u8,
    pub reps: u8,
    /// Of each repetition.
    pub hold_seconds: Option<u8>,
}

const fn reps(sets: u8, reps: u8) -> Dose {
    Dose { sets, reps, hold_seconds: None }
}

const fn holds(sets: u8, reps: u8, seconds: u8) -> Dose {
    Dose { sets, reps, hold_seconds: Some(seconds) }
}

impl Dose {
    pub const DAYS_PER_WEEK: u8 = 3;

    #[rustfmt::skip]
    pub fn of(kind: Kind, risk: Risk) -> Self {
        let by_risk = match kind {
            //                 low               moderate         high
            Kind::Floor    => [reps(3, 12),      reps(2, 10),     reps(2, 8)],
            Kind::Standing => [reps(3, 10),      reps(2, 8),      reps(2, 5)],
            Kind::Hold     => [holds(3, 1, 20),  holds(3, 1, 10), holds(3, 1, 5)],
            Kind::Squeeze  => [holds(3, 10, 5),  holds(2, 10, 5), holds(2, 8, 5)],
        };
        by_risk[risk.index()]
    }

    /// One set: `10`, `20 s hold` or `10 × 5 s hold`.
    pub fn per_set(self) -> String {
        match (self.reps, self.hold_seconds) {
            (reps, None) => reps.to_string(),
            (1, Some(seconds)) => format!("{seconds} s hold"),
            (reps, Some(seconds)) => format!("{reps} × {seconds} s hold"),
        }
    }
}

impl fmt::Display for Dose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} sets of {}", self.sets, self.per_set())
    }
}
