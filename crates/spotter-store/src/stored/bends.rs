//! How a programme departs from its description: its pauses, moves, swaps and the like.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use spotter_core::catalog::Equipment;
use spotter_core::dose::{Unit, Weight};
use spotter_core::ids::ExerciseId;
use spotter_core::limit::Days;
use spotter_core::load::{OneOff, Reps, Weights};
use spotter_core::programme::{
    Adjustment, Bends, ChosenLoad, Delay, FormerDays, Moved, Pause, SessionDose, Sessions, Swapped,
    Trip, Weekday,
};

use super::Document;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredBends {
    /// The first day and the last.
    pauses: Vec<(Date, Date)>,
    /// From a date, so many weeks.
    delays: Vec<(Date, u32)>,
    /// A week, a position in it, and its date.
    moves: Vec<(u32, usize, Date)>,
    repeats: Vec<u32>,
    trips: Vec<StoredTrip>,
    swaps: Vec<StoredSwap>,
    #[serde(default)]
    loads: Vec<StoredLoad>,
    #[serde(default)]
    doses: Vec<StoredDose>,
    #[serde(default)]
    adjustments: Vec<StoredAdjustment>,
    /// Up to a week, so many sessions, on these weekdays.
    #[serde(default)]
    former_days: Vec<(u32, usize, Vec<Weekday>)>,
}

#[derive(Serialize, Deserialize)]
struct StoredTrip {
    from: Option<Date>,
    until: Option<Date>,
    available: Vec<Equipment>,
    weights: Option<Weights>,
}

#[derive(Serialize, Deserialize)]
struct StoredLoad {
    from: Date,
    exercise: ExerciseId,
    day: Option<usize>,
    load: Option<(f64, Unit)>,
}

#[derive(Serialize, Deserialize)]
struct StoredDose {
    week: u32,
    day: usize,
    exercise: ExerciseId,
    #[serde(flatten)]
    dose: StoredOneOff,
}

#[derive(Serialize, Deserialize)]
struct StoredAdjustment {
    sessions: StoredSessions,
    exercise: ExerciseId,
    added: Option<StoredOneOff>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredSessions {
    One { week: u32, place: usize },
    Between { from: Option<Date>, until: Option<Date>, day: Option<usize> },
}

#[derive(Serialize, Deserialize)]
struct StoredOneOff {
    sets: Option<u32>,
    /// The fewest, the most, and whether the last set is as many as possible.
    reps: Option<(u32, u32, bool)>,
    seconds: Option<u32>,
    distance_m: Option<u32>,
    load: Option<(f64, Unit)>,
    rpe: Option<f64>,
    rest_seconds: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct StoredSwap {
    from: Option<Date>,
    until: Option<Date>,
    out: ExerciseId,
    by: ExerciseId,
}

impl Document for StoredBends {
    const VERSION: u32 = 1;
}

impl From<Bends> for StoredBends {
    fn from(bends: Bends) -> Self {
        let Bends {
            pauses,
            delays,
            moves,
            repeats,
            trips,
            swaps,
            loads,
            doses,
            adjustments,
            former_days,
        } = bends;
        let load = |ChosenLoad { from, exercise, day, load }| StoredLoad {
            from,
            exercise,
            day,
            load: load.map(|it| (it.amount, it.unit)),
        };
        let former = |it: FormerDays| (it.last_week, it.sessions, it.weekdays);
        let trip = |Trip { days: Days { from, until }, available, weights }| StoredTrip {
            from,
            until,
            available,
            weights,
        };
        let swap =
            |Swapped { days: Days { from, until }, out, by }| StoredSwap { from, until, out, by };
        Self {
            pauses: pauses.iter().map(|it| (it.from, it.until)).collect(),
            delays: delays.iter().map(|it| (it.from, it.weeks)).collect(),
            moves: moves.iter().map(|it| (it.week, it.day, it.to)).collect(),
            repeats,
            trips: trips.into_iter().map(trip).collect(),
            swaps: swaps.into_iter().map(swap).collect(),
            loads: loads.into_iter().map(load).collect(),
            doses: doses.into_iter().map(Into::into).collect(),
            adjustments: adjustments.into_iter().map(Into::into).collect(),
            former_days: former_days.into_iter().map(former).collect(),
        }
    }
}

impl From<StoredBends> for Bends {
    fn from(stored: StoredBends) -> Self {
        let StoredBends {
            pauses,
            delays,
            moves,
            repeats,
            trips,
            swaps,
            loads,
            doses,
            adjustments,
            former_days,
        } = stored;
        let load = |StoredLoad { from, exercise, day, load }| ChosenLoad {
            from,
            exercise,
            day,
            load: load.map(|(amount, unit)| Weight::new(amount, unit)),
        };
        let former = |(last_week, sessions, weekdays)| FormerDays { last_week, sessions, weekdays };
        let trip = |StoredTrip { from, until, available, weights }| Trip {
            days: Days { from, until },
            available,
            weights,
        };
        let swap =
            |StoredSwap { from, until, out, by }| Swapped { days: Days { from, until }, out, by };
        Self {
            pauses: pauses.into_iter().map(|(from, until)| Pause { from, until }).collect(),
            delays: delays.into_iter().map(|(from, weeks)| Delay { from, weeks }).collect(),
            moves: moves.into_iter().map(|(week, day, to)| Moved { week, day, to }).collect(),
            repeats,
            trips: trips.into_iter().map(trip).collect(),
            swaps: swaps.into_iter().map(swap).collect(),
            loads: loads.into_iter().map(load).collect(),
            doses: doses.into_iter().map(Into::into).collect(),
            adjustments: adjustments.into_iter().map(Into::into).collect(),
            former_days: former_days.into_iter().map(former).collect(),
        }
    }
}

impl From<SessionDose> for StoredDose {
    fn from(SessionDose { week, day, exercise, dose }: SessionDose) -> Self {
        Self { week, day, exercise, dose: dose.into() }
    }
}

impl From<StoredDose> for SessionDose {
    fn from(StoredDose { week, day, exercise, dose }: StoredDose) -> Self {
        Self { week, day, exercise, dose: dose.into() }
    }
}

impl From<Adjustment> for StoredAdjustment {
    fn from(Adjustment { sessions, exercise, added }: Adjustment) -> Self {
        let sessions = match sessions {
            Sessions::One { week, place } => StoredSessions::One { week, place },
            Sessions::Between { days: Days { from, until }, day } => {
                StoredSessions::Between { from, until, day }
            }
        };
        Self { sessions, exercise, added: added.map(Into::into) }
    }
}

impl From<StoredAdjustment> for Adjustment {
    fn from(StoredAdjustment { sessions, exercise, added }: StoredAdjustment) -> Self {
        let sessions = match sessions {
            StoredSessions::One { week, place } => Sessions::One { week, place },
            StoredSessions::Between { from, until, day } => {
                Sessions::Between { days: Days { from, until }, day }
            }
        };
        Self { sessions, exercise, added: added.map(Into::into) }
    }
}

impl From<OneOff> for StoredOneOff {
    fn from(OneOff { sets, reps, seconds, distance_m, load, rpe, rest_seconds }: OneOff) -> Self {
        let reps = reps.map(|Reps { low, high, amrap }| (low, high, amrap));
        let load = load.map(|it| (it.amount, it.unit));
        Self { sets, reps, seconds, distance_m, load, rpe, rest_seconds }
    }
}

impl From<StoredOneOff> for OneOff {
    fn from(stored: StoredOneOff) -> Self {
        let StoredOneOff { sets, reps, seconds, distance_m, load, rpe, rest_seconds } = stored;
        let reps = reps.map(|(low, high, amrap)| Reps { low, high, amrap });
        let load = load.map(|(amount, unit)| Weight::new(amount, unit));
        Self { sets, reps, seconds, distance_m, load, rpe, rest_seconds }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bends_from_before_one_off_doses_still_open() {
        let old = r#"{"v": 1, "pauses": [], "delays": [], "moves": [[1, 0, "2027-01-05"]],
            "repeats": [], "trips": [], "swaps": []}"#;
        let moves = vec![Moved { week: 1, day: 0, to: jiff::civil::date(2027, 1, 5) }];
        assert_eq!(
            Bends::from(StoredBends::read(old).unwrap()),
            Bends { moves, ..Bends::default() }
        );
    }
}
