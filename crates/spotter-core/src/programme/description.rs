//! A programme as a person or an assistant writes it.

use std::collections::BTreeMap;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::slot::NumberOr;
use super::workout::timing;
use super::{Builtin, Slot, Trainee};
use crate::assigned::Format;
use crate::catalog::Equipment;
use crate::dose::Unit;
use crate::history::BlockType;
use crate::load::{Reps, Weights};
use crate::select::Goal;
use crate::vocabulary;

vocabulary! {
    PhaseKind as "phase type" {
        Accumulation = "accumulation", Intensification = "intensification", Peak = "peak",
        Deload = "deload",
    }
    synonyms {
        "base" => [Accumulation], "volume" => [Accumulation], "hypertrophy" => [Accumulation],
        "foundation" => [Accumulation], "strength" => [Intensification],
        "transmutation" => [Intensification], "realisation" => [Peak], "realization" => [Peak],
        "peaking" => [Peak], "recovery" => [Deload], "taper" => [Deload],
    }
}

vocabulary! {
    Weekday as "weekday" {
        Mon = "mon", Tue = "tue", Wed = "wed", Thu = "thu", Fri = "fri", Sat = "sat", Sun = "sun",
    }
    synonyms {
        "monday" => [Mon], "tuesday" => [Tue], "wednesday" => [Wed], "thursday" => [Thu],
        "thurs" => [Thu], "friday" => [Fri], "saturday" => [Sat], "sunday" => [Sun],
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Description {
    #[serde(alias = "start_date")]
    pub start: Date,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    /// In place of `days`. With neither: full-body-3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub builtin: Option<Builtin>,
    /// Default: 12 weeks, each fourth a deload.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub phases: Vec<Phase>,
    /// The sessions of each week.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub days: Vec<Day>,
    /// If it isn't the number of `days`, they take turns across the weeks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days_per_week: Option<u32>,
    /// One for each session of a week. Default: spread out from `start`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub weekdays: Vec<Weekday>,
    /// Default: the athlete's. [] is bodyweight only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub equipment: Option<Vec<Equipment>>,
    /// Of every weight that it states. Default: the athlete's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<Unit>,
    /// One-rep maxes by exercise id. Default: estimated from history.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub maxes: BTreeMap<String, f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weights: Option<Weights>,
}

/// `sets`, `reps`, `percent` and `rpe` replace those of main slots.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    #[serde(rename = "type")]
    pub kind: PhaseKind,
    #[schemars(range(min = 1))]
    pub weeks: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sets: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reps: Option<Reps>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub percent: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rpe: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Day {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub slots: Vec<Slot>,
    /// Done against the clock or in rounds, after `slots`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blocks: Vec<TimedBlock>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TimedBlock {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub format: Format,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minutes: Option<u32>,
    #[schemars(length(min = 1))]
    pub slots: Vec<Slot>,
}

impl Description {
    /// Whether it has a max or a first load anywhere, which would suit only one person.
    pub fn states_loads(&self) -> bool {
        let has_load = |slot: Slot| {
            let mut lines =
                slot.listed().iter().chain(slot.weeks.iter().flatten()).chain(&slot.stages);
            slot.start_load.is_some() || lines.any(|line| line.start_load.is_some())
        };
        !self.maxes.is_empty() || self.days.iter().flat_map(Day::all_slots).any(has_load)
    }

    /// `trainee` with the equipment that this states.
    pub(super) fn equips<'a>(&'a self, trainee: Trainee<'a>) -> Trainee<'a> {
        Trainee { equipment: self.equipment.as_deref().or(trainee.equipment), ..trainee }
    }
}

impl Day {
    /// Its own slots, and then those of its blocks, which are finishers.
    pub(super) fn all_slots(&self) -> Vec<Slot> {
        let timed = self.blocks.iter().enumerate().flat_map(|(number, block)| {
            let timing = timing(Some(block.format), block.rounds, block.minutes).ok().flatten();
            block.slots.iter().enumerate().map(move |(at, slot)| Slot {
                kind: BlockType::Finisher,
                sets: timing.map(|it| NumberOr::Number(it.sets(at, block.slots.len()))),
                block: Some(number),
                ..slot.clone()
            })
        });
        self.slots.iter().cloned().chain(timed).collect()
    }
}
