//! The changes, as a person or an assistant writes them.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::catalog::Equipment;
use crate::limit::Days;
use crate::load::{Reps, Weights};
use crate::programme::{Pause, Weekday};

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Move(Move),
    Pause(Pause),
    Resume(Resume),
    Repeat(Repeat),
    /// The training days, from the first week that hasn't begun.
    Weekdays(Vec<Weekday>),
    Equipment(Kit),
    Swap(Swap),
    Add(SlotChange),
    Remove(SlotChange),
    Dose(SlotChange),
}

/// Moves one session by up to a week, or a missed one to a day in the coming week.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub from: Date,
    pub to: Date,
}

/// Ends a pause early or calls it off, and goes on from where a run of missed sessions began.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Resume {
    /// The first day back.
    pub on: Date,
}

/// Does a week again, straight after itself.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Repeat {
    pub week: u32,
}

/// Full sessions from other equipment, and then the usual lifts again.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Kit {
    /// [] is bodyweight only.
    pub available: Vec<Equipment>,
    /// Default: today.
    pub from: Option<Date>,
    /// Default: to the end.
    pub until: Option<Date>,
    pub weights: Option<Weights>,
}

/// Each exercise is an id, or a name that leaves no doubt.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Swap {
    pub out: String,
    #[serde(rename = "in")]
    pub by: String,
    /// Default: today.
    pub from: Option<Date>,
    /// Default: to the end.
    pub until: Option<Date>,
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SlotChange {
    /// An id, or a name that leaves no doubt.
    #[serde(alias = "exercise_id")]
    pub exercise: String,
    /// A session's name. Default: each that has the exercise.
    pub day: Option<String>,
    /// For the session of this date only. Later ones don't go on from its dose.
    pub on: Option<Date>,
    /// The same for each session from this date. Default, with `until`: today.
    pub from: Option<Date>,
    /// Default, with `from`: to the end.
    pub until: Option<Date>,
    #[serde(alias = "count")]
    pub sets: Option<u32>,
    pub reps: Option<Reps>,
    pub seconds: Option<u32>,
    pub distance_m: Option<u32>,
    pub rpe: Option<f64>,
    pub rest_seconds: Option<u32>,
    /// For the next session, in the athlete's unit. Later ones go on from the log.
    pub load: Option<f64>,
    pub load_kg: Option<f64>,
    pub load_lb: Option<f64>,
}

impl SlotChange {
    /// Whether it is for some sessions only.
    pub(super) fn is_dated(&self) -> bool {
        self.on.or(self.from).or(self.until).is_some()
    }

    pub(super) fn days(&self) -> Days {
        Days { from: self.on.or(self.from), until: self.on.or(self.until) }
    }
}

impl Change {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Move(_) => "move",
            Self::Pause(_) => "pause",
            Self::Resume(_) => "resume",
            Self::Repeat(_) => "repeat",
            Self::Weekdays(_) => "weekdays",
            Self::Equipment(_) => "equipment",
            Self::Swap(_) => "swap",
            Self::Add(_) => "add",
            Self::Remove(_) => "remove",
            Self::Dose(_) => "dose",
        }
    }

    /// Whether it can bring a missed session back, even once the programme has run out.
    pub fn may_take_up_missed(&self, today: Date) -> bool {
        match self {
            Self::Pause(pause) => pause.from < today,
            other => matches!(other, Self::Move(_) | Self::Resume(_)),
        }
    }

    /// Whether it only says when or where they can train. A member needs no leave for that.
    pub fn is_circumstance(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Pause(_) | Self::Resume(_) | Self::Equipment(_))
    }
}
