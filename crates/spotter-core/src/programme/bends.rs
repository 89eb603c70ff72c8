//! How life has bent a programme: its dates, its kit and its exercises, apart from its description.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Weekday;
use crate::catalog::Equipment;
use crate::dose::Weight;
use crate::ids::ExerciseId;
use crate::limit::Days;
use crate::load::{OneOff, Weights};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Bends {
    pub pauses: Vec<Pause>,
    /// In order of date.
    pub delays: Vec<Delay>,
    pub moves: Vec<Moved>,
    /// The weeks that are the week before them again, in order.
    pub repeats: Vec<u32>,
    /// Where two cover a day, the later counts.
    pub trips: Vec<Trip>,
    /// Each applies to what those before it leave.
    pub swaps: Vec<Swapped>,
    /// Where two are for one exercise and day, the later counts.
    pub loads: Vec<ChosenLoad>,
    /// At most one for each session and exercise.
    pub doses: Vec<SessionDose>,
    /// Each applies to what those before it leave.
    pub adjustments: Vec<Adjustment>,
    /// The training days that the first weeks had, in order of week.
    pub former_days: Vec<FormerDays>,
}

/// Days with no session. The rest shift by whole weeks, and none is lost.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pause {
    pub from: Date,
    /// The last day off.
    pub until: Date,
}

/// Sessions that the description puts on `from` or later are this many `weeks` late in all.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Delay {
    pub from: Date,
    pub weeks: u32,
}

/// One session on a day of its own.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Moved {
    pub week: u32,
    pub day: usize,
    pub to: Date,
}

/// Days with other equipment.
#[derive(Debug, Clone, PartialEq)]
pub struct Trip {
    pub days: Days,
    pub available: Vec<Equipment>,
    pub weights: Option<Weights>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Swapped {
    pub days: Days,
    pub out: ExerciseId,
    pub by: ExerciseId,
}

/// The load, or a run's length, for the first session from a date. Later ones go on from the log.
#[derive(Debug, Clone, PartialEq)]
pub struct ChosenLoad {
    pub from: Date,
    pub exercise: ExerciseId,
    /// One of the description's days, or each.
    pub day: Option<usize>,
    /// None for a run, which starts again from the length in its slot.
    pub load: Option<Weight>,
}

/// An exercise's dose in one session, wherever that is moved to.
#[derive(Debug, Clone, PartialEq)]
pub struct SessionDose {
    pub week: u32,
    pub day: usize,
    pub exercise: ExerciseId,
    pub dose: OneOff,
}

/// An exercise that is added to some sessions only, or dropped from them.
#[derive(Debug, Clone, PartialEq)]
pub struct Adjustment {
    pub sessions: Sessions,
    pub exercise: ExerciseId,
    /// What was said of its dose. None if it is dropped.
    pub added: Option<OneOff>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sessions {
    /// The one at this position of this week, wherever it is moved to.
    One { week: u32, place: usize },
    /// Those that fall on `days`, of one of the description's days or of each.
    Between { days: Days, day: Option<usize> },
}

/// The weeks up to `last_week` had these days, before the description's were changed.
#[derive(Debug, Clone, PartialEq)]
pub struct FormerDays {
    pub last_week: u32,
    pub sessions: usize,
    /// Empty where they were spread over the week.
    pub weekdays: Vec<Weekday>,
}

impl Pause {
    pub fn covers(self, date: Date) -> bool {
        (self.from..=self.until).contains(&date)
    }
}

impl Bends {
    pub(super) fn pause_on(&self, date: Date) -> Option<Pause> {
        self.pauses.iter().copied().find(|pause| pause.covers(date))
    }

    pub(super) fn trip_on(&self, date: Date) -> Option<&Trip> {
        self.trips.iter().rfind(|trip| trip.days.includes(Days::only(date)))
    }

    pub(super) fn swaps_on(&self, date: Date) -> impl Iterator<Item = &Swapped> {
        self.swaps.iter().filter(move |swap| swap.days.includes(Days::only(date)))
    }

    pub(super) fn load_on(&self, date: Date, day: usize, id: &ExerciseId) -> Option<&ChosenLoad> {
        let is_for = |it: &&ChosenLoad| it.exercise == *id && it.day.is_none_or(|it| it == day);
        self.loads.iter().filter(is_for).rfind(|it| it.from <= date)
    }

    pub(super) fn one_off(&self, week: u32, day: usize, id: &ExerciseId) -> Option<OneOff> {
        let mut doses = self.doses.iter();
        doses.find(|it| (it.week, it.day, &it.exercise) == (week, day, id)).map(|it| it.dose)
    }

    /// Which week of the description the programme's `week` is.
    pub(super) fn written_week(&self, week: u32) -> u32 {
        week - self.repeats.iter().filter(|&&repeat| repeat <= week).count() as u32
    }

    /// How many weeks late a session is that the description puts on `usual`.
    pub(super) fn delay(&self, usual: Date) -> u32 {
        self.delays.iter().rfind(|delay| delay.from <= usual).map_or(0, |delay| delay.weeks)
    }

    pub(super) fn pin(&mut self, week: u32, day: usize, to: Date) {
        self.moves.retain(|it| (it.week, it.day) != (week, day));
        self.moves.push(Moved { week, day, to });
    }

    pub(super) fn count(&self) -> usize {
        let Self { pauses, trips, swaps, loads, adjustments, .. } = self;
        pauses.len() + trips.len() + swaps.len() + loads.len() + adjustments.len()
    }
}
