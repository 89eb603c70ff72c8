//! What a person says that a column holds, where its heading doesn't.

use std::borrow::Cow;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer};
use sha2::{Digest, Sha256};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::vocab::read_word;
use spotter_core::{text, vocabulary};

use super::format::Column;
use super::heading::{Heading, Slot};
use super::sheet::{REPS_FIRST, SETS_FIRST, WEIGHT_FIRST};
use crate::table::{Row, folded};

vocabulary! {
    /// What a person may say that a column holds.
    Holds as "column" {
        Date = "date", TimeOfDay = "time_of_day", Workout = "workout", Exercise = "exercise",
        Sets = "sets", SetNumber = "set_number", SetType = "set_type", Reps = "reps",
        Weight = "weight", Unit = "unit", Seconds = "seconds", Minutes = "minutes",
        Distance = "distance", Rpe = "rpe", Notes = "notes", SetsByReps = "sets_x_reps",
        WeightByReps = "weight_x_reps", RepsByWeight = "reps_x_weight",
        /// Nothing that is wanted.
        Ignore = "ignore",
        /// Whatever Spotter takes it for by itself.
        Auto = "auto",
    }
    synonyms { "load" => [Weight], "skip" => [Ignore], "sets_x_reps_x_weight" => [SetsByReps] }
}

impl Holds {
    pub(super) fn slot(self, heading: &Heading) -> Option<Slot> {
        let column = match self {
            Self::Date => Column::Start,
            Self::TimeOfDay => Column::Clock,
            Self::Workout => Column::Title,
            Self::Exercise => Column::Exercise,
            Self::Sets => Column::Sets,
            Self::SetNumber => Column::SetOrder,
            Self::SetType => Column::SetType,
            Self::Reps => Column::Reps,
            Self::Weight => Column::Weight,
            Self::Unit => Column::Units,
            Self::Seconds | Self::Minutes => Column::Seconds,
            Self::Distance => Column::Distance,
            Self::Rpe => Column::Rpe,
            Self::Notes => Column::Notes,
            Self::SetsByReps | Self::WeightByReps | Self::RepsByWeight => Column::Packed,
            Self::Ignore => Column::Unused,
            Self::Auto => return None,
        };
        let numbered = heading.in_a_sheet().filter(|_| column.is_of_a_set());
        let nth = numbered.map_or(0, |slot| slot.nth);
        let mut slot = Slot { nth, is_chosen: true, ..heading.slot(column) };
        match self {
            Self::Seconds => slot.seconds = Some(1.0),
            Self::Minutes => slot.seconds = Some(60.0),
            Self::SetsByReps => slot.order = Some(SETS_FIRST),
            Self::WeightByReps => slot.order = Some(WEIGHT_FIRST),
            Self::RepsByWeight => slot.order = Some(REPS_FIRST),
            _ => {}
        }
        Some(slot)
    }
}

/// `exercise=menu`: what a column holds, and its heading or, as `#3`, its number.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    pub holds: Holds,
    pub heading: String,
}

impl Choice {
    /// The positions that it names. `Set 1` stands for `Set 2` and the rest as well.
    pub(super) fn positions(&self, header: &Row, headings: &[Heading]) -> Vec<usize> {
        let number = self.heading.strip_prefix('#').and_then(|it| it.parse::<usize>().ok());
        if let Some(number) = number {
            return (1..=headings.len()).filter(|&it| it == number).map(|it| it - 1).collect();
        }
        let family = |it: &Heading| it.number_and_rest().filter(|_| it.in_a_sheet().is_some());
        let (wanted, kin) = (folded(&self.heading), family(&Heading::new(0, &self.heading)));
        let is_named = |&at: &usize| {
            let is_kin = |(nth, rest): &(u8, String)| {
                *nth == 1 && family(&headings[at]).is_some_and(|it| it.1 == *rest)
            };
            header.cell(at) == self.heading
                || !wanted.is_empty() && folded(header.cell(at)) == wanted
                || kin.as_ref().is_some_and(is_kin)
        };
        (0..headings.len()).filter(is_named).collect()
    }
}

impl FromStr for Choice {
    type Err = Fault;

    fn from_str(written: &str) -> Result<Self, Fault> {
        let parts = written.split_once('=').filter(|(_, heading)| !heading.trim().is_empty());
        let (holds, heading) = parts.ok_or_else(|| {
            let message = format!(
                "{} must say what a column holds and then its heading, as exercise=menu does",
                text::quoted(written)
            );
            Fault::new(Code::InvalidValue, message)
        })?;
        Ok(Self { holds: holds.trim().parse()?, heading: heading.trim().to_owned() })
    }
}

impl<'de> Deserialize<'de> for Choice {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        read_word(input, "column", str::parse)
    }
}

impl JsonSchema for Choice {
    fn schema_name() -> Cow<'static, str> {
        "ColumnChoice".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}

/// A choice that holds for any file with the same headings.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remembered {
    /// A digest of all the headings, in order.
    pub headings: String,
    pub position: usize,
    pub holds: Holds,
}

pub(super) fn digest(headings: &[Heading]) -> String {
    let names: Vec<&str> = headings.iter().map(|it| it.whole.as_str()).collect();
    Sha256::digest(names.join(",")).iter().take(16).map(|byte| format!("{byte:02x}")).collect()
}
