//! One row as a set, its exercise and its workout.

use std::ops::RangeInclusive;
use std::str::FromStr;

use spotter_core::fault::Fault;
use spotter_core::history::{LoggedSet, LoggedWorkout, SetKind, Unit, Weight};
use spotter_core::ids::{self, ExerciseId};

use super::format::Column;
use super::layout::Slot;
use super::measure::{self, Length};
use super::record::{Record, invalid_number};
use super::{Mention, UNIT_NEEDED};
use crate::table::cell;

// Wide enough for a slip of the thumb that an app let through, and for steps counted as reps.
const WEIGHTS: RangeInclusive<f64> = -1_000.0..=100_000.0;
const COUNTS: RangeInclusive<f64> = 0.0..=1_000_000.0;
const RPES: RangeInclusive<f64> = 0.0..=10.0;
const SPANS: RangeInclusive<f64> = 0.0..=1e9;

/// An amount's column, the amount, and any unit written in the same cell.
type Measure<U> = (Slot, f64, Option<U>);

impl Record<'_> {
    /// The workout that the row is in, without its sets.
    pub fn workout(&self) -> Result<LoggedWorkout, Fault> {
        let started = self.moment(Column::Start)?.ok_or_else(|| self.missing(Column::Start))?;
        let ended = self.moment(Column::End)?;
        let elapsed = ended.map(|ended| ended.duration_since(started).as_secs_f64());
        let seconds = self.span(Column::Duration)?.or(elapsed);
        Ok(LoggedWorkout {
            title: self.note(Column::Title)?,
            seconds: seconds.filter(|&seconds| seconds >= 1.0).map(|seconds| seconds as u32),
            goal: self.word(Column::Goal)?,
            notes: self.note(Column::WorkoutNotes)?,
            ..LoggedWorkout::new(started)
        })
    }

    pub fn mention(&self) -> Result<Mention, Fault> {
        let one_line = |cell: &str| {
            let words: Vec<&str> = cell::unguarded(cell).split_whitespace().collect();
            ids::checked(&words.join(" ")).map(str::to_owned)
        };
        let id = |column| self.read(column, |cell| cell::unguarded(cell).parse());
        let name = self.read(Column::Exercise, one_line)?;
        Ok(Mention {
            name: name.ok_or_else(|| self.missing(Column::Exercise))?,
            equipment: self.read(Column::Equipment, one_line)?,
            id: id(Column::ExerciseId)?,
            map_to: id(Column::MapTo)?,
            primary_muscle: self.word(Column::Muscle)?,
            movement_pattern: self.word(Column::Pattern)?,
        })
    }

    /// The set, once `identify` has said which exercise it is. Strong writes 0 for an empty cell.
    pub fn set(
        &self,
        kind: SetKind,
        identify: impl FnOnce(Mention) -> Result<ExerciseId, Fault>,
    ) -> Result<LoggedSet, Fault> {
        let mention = self.mention()?;
        let weight = self.weight()?;
        let in_reserve = self.number(Column::Rir, COUNTS)?.map(|reps| RPES.end() - reps);
        Ok(LoggedSet {
            name: mention.name.clone(),
            kind,
            weight,
            reps: self.count(Column::Reps)?.filter(|&reps| reps > 0 || weight.is_some()),
            rpe: self.number(Column::Rpe, RPES)?.or(in_reserve).filter(|&rpe| rpe > 0.0),
            seconds: self.span(Column::Seconds)?,
            distance_m: self.distance(weight)?,
            superset: self.count(Column::Superset)?,
            block_type: self.word(Column::BlockType)?,
            notes: self.note(Column::Notes)?,
            // Last, so that a bad row makes no exercise.
            exercise_id: identify(mention).map_err(|fault| self.fault(fault, Column::Exercise))?,
        })
    }

    fn weight(&self) -> Result<Option<Weight>, Fault> {
        let Some((slot, amount, stated)) = self.measure(Column::Weight, WEIGHTS)? else {
            return Ok(None);
        };
        let stated = stated.or(self.word(Column::WeightUnit)?).or(slot.unit);
        let unit =
            stated.or(self.sheet.options.unit).ok_or_else(|| self.unit_needed(slot.column))?;
        if amount < 0.0 {
            self.warn(
                "negative_weight",
                "negative weights are kept as assistance, and add no volume",
            );
        }
        Ok(Some(Weight::new(amount, unit)))
    }

    fn distance(&self, weight: Option<Weight>) -> Result<Option<f64>, Fault> {
        let Some((slot, amount, stated)) = self.measure(Column::Distance, SPANS)? else {
            return Ok(None);
        };
        // FitNotes fills the distance unit of some rows with the weight unit.
        let beside = match self.text(Column::DistanceUnit).parse::<Unit>() {
            Ok(_) => None,
            Err(_) => self.word(Column::DistanceUnit)?,
        };
        let length: Length = match stated.or(beside).or(slot.length) {
            Some(length) => length,
            None => {
                let of_file = self.sheet.layout.slot(Column::Weight).and_then(|slot| slot.unit);
                let unit = of_file.or(self.sheet.options.unit).or(weight.map(|weight| weight.unit));
                let length = Length::going_with(unit.ok_or_else(|| self.unit_needed(slot.column))?);
                self.warn("distance_unit", format!("distances with no unit are read as {length}"));
                length
            }
        };
        Ok(Some((amount * length.metres() * 1000.0).round() / 1000.0))
    }

    /// The first amount under `column` that isn't zero, and the unit written beside it.
    fn measure<U: FromStr<Err = Fault>>(
        &self,
        column: Column,
        range: RangeInclusive<f64>,
    ) -> Result<Option<Measure<U>>, Fault> {
        for slot in self.sheet.layout.slots(column) {
            let read = self.read_at(slot.at, |cell| {
                let (amount, unit) = measure::split_unit(cell);
                let amount = self.within(amount, &range)?;
                Ok((*slot, amount, (!unit.is_empty()).then(|| unit.parse()).transpose()?))
            })?;
            if read.as_ref().is_some_and(|&(_, amount, _)| amount != 0.0) {
                return Ok(read);
            }
        }
        Ok(None)
    }

    fn missing(&self, column: Column) -> Fault {
        self.fault(Fault::new("missing_field", format!("the {column} is missing")), column)
    }

    fn unit_needed(&self, column: Column) -> Fault {
        let message = "the file doesn't say whether this athlete uses kg or lb; \
                       give the unit (--unit kg or --unit lb), or save it on the athlete";
        self.fault(Fault::new(UNIT_NEEDED, message), column)
    }

    fn count(&self, column: Column) -> Result<Option<u32>, Fault> {
        self.read(column, |cell| match self.within(cell, &COUNTS)? {
            count if count.fract() == 0.0 => Ok(count as u32),
            _ => Err(invalid_number(cell, "is not a whole number")),
        })
    }
}
