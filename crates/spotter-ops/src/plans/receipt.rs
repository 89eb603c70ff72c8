//! A reply as it is kept under an idempotency key, and as it is given again.

use spotter_core::code::Code;
use spotter_core::warning::Warning;
use spotter_store::{Receipt, ReceiptProgramme, ReceiptWarning, ReceiptWorkout};

use super::{Created, ProgrammeSummary, WorkoutStub};

impl Created {
    pub(super) fn receipt(&self) -> Receipt {
        let Self { athlete, workouts, programme, warnings, replayed: _ } = self.clone();
        let workout = |WorkoutStub { id, date }| ReceiptWorkout { id, date };
        let warning = |Warning { code, client, message }| ReceiptWarning {
            code: code.to_string(),
            client,
            message,
        };
        Receipt {
            athlete,
            workouts: workouts.into_iter().map(workout).collect(),
            programme: programme.map(|it| ReceiptProgramme {
                id: it.id,
                name: it.name,
                start: it.start,
                end: it.end,
                week_count: it.week_count,
                days_per_week: it.days_per_week,
                current_week: it.current_week,
            }),
            warnings: warnings.into_iter().map(warning).collect(),
        }
    }

    /// A warning whose code no longer exists is left out.
    pub(super) fn replay(Receipt { athlete, workouts, programme, warnings }: Receipt) -> Self {
        let workout = |ReceiptWorkout { id, date }| WorkoutStub { id, date };
        let warning = |ReceiptWarning { code, client, message }| {
            Some(Warning { code: Code::from_text(&code)?, client, message })
        };
        Self {
            athlete,
            workouts: workouts.into_iter().map(workout).collect(),
            programme: programme.map(|it| ProgrammeSummary {
                pauses: Vec::new(),
                in_force: Vec::new(),
                trips: Vec::new(),
                swaps: Vec::new(),
                adjustments: Vec::new(),
                id: it.id,
                name: it.name,
                start: it.start,
                end: it.end,
                week_count: it.week_count,
                days_per_week: it.days_per_week,
                current_week: it.current_week,
                ended: false,
            }),
            replayed: true,
            warnings: warnings.into_iter().filter_map(warning).collect(),
        }
    }
}
