//! One row as a set, its exercise and its workout.

use std::ops::RangeInclusive;
use std::str::FromStr;

use spotter_core::code::Code;
use spotter_core::dose::{Unit, Weight};
use spotter_core::fault::Fault;
use spotter_core::history::{
    BareDistance, Length, LoggedSet, LoggedWorkout, SetKind, SetSource, bounds, latest_day,
};
use spotter_core::ids::{self, ExerciseId};
use spotter_core::text;

use super::format::Column;
use super::heading::Slot;
use super::log_row::{LogRow, invalid_number};
use super::{Mention, measure};
use crate::table::unit::unit_called;
use crate::table::{cell, date};

/// An amount's column, the amount, and any unit written in the same cell.
type Measure<U> = (Slot, f64, Option<U>);

/// An amount, and its unit if the file gives one.
pub type Distance = (f64, Option<Length>);

impl LogRow<'_> {
    /// The cells that say which workout the row is in, and all that is known of it.
    pub fn workout_cells(&self) -> [&str; 8] {
        use Column::*;
        [Start, Clock, End, Duration, Title, Goal, WorkoutNotes, WorkoutNumber]
            .map(|it| self.text(it))
    }

    /// The workout that the row is in, without its sets.
    pub fn workout(&self) -> Result<LoggedWorkout, Fault> {
        let started = self.moment(Column::Start)?.ok_or_else(|| self.missing(Column::Start))?;
        let clock = self.read(Column::Clock, |cell| {
            let refuse = || format!("{} is not a time of day", text::quoted(cell));
            date::time_of_day(cell).ok_or_else(|| Fault::new(Code::InvalidDate, refuse()))
        })?;
        let started = clock.map_or(started, |time| started.date().to_datetime(time));
        if started.date() > latest_day(self.sheet.survey.today) {
            let message = format!("{} is in the future; check the year", started.date());
            return Err(self.fault(Fault::new(Code::FutureDate, message), Column::Start));
        }
        let ended = self.moment(Column::End)?;
        let elapsed = ended.map(|ended| ended.duration_since(started).as_secs_f64());
        let seconds = self.workout_seconds()?.or(elapsed);
        Ok(LoggedWorkout {
            instant: date::instant(self.text(Column::Start)),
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
            ids::checked(&cell::composed(&words.join(" "))).map(str::to_owned)
        };
        let id = |column| self.read(column, |cell| cell::composed(cell::unguarded(cell)).parse());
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

    /// The set, taken for now to be of the exercise `id`. Strong writes 0 for an empty cell.
    pub fn set(
        &self,
        kind: SetKind,
        mention: &Mention,
        id: ExerciseId,
    ) -> Result<LoggedSet, Fault> {
        let weight = self.weight()?;
        let distance = self.measure(Column::Distance, bounds::DISTANCE_M)?;
        let distance = distance.map(|it| self.with_its_unit(it)).transpose()?;
        let seconds = self.set_seconds(&mention.name, distance)?;
        let seconds =
            seconds.map(|it| self.bounded(it, bounds::SECONDS, Column::Seconds)).transpose()?;
        let in_reserve =
            self.number(Column::Rir, bounds::REPS)?.map(|reps| bounds::RPE.end() - reps);
        Ok(LoggedSet {
            id: None,
            source: SetSource::Import,
            name: mention.name.clone(),
            kind,
            weight,
            reps: self.reps()?.filter(|&reps| reps > 0 || weight.is_some()),
            rpe: self.number(Column::Rpe, bounds::RPE)?.or(in_reserve).filter(|&rpe| rpe > 0.0),
            pain: self.pain()?,
            heart_rate: self
                .number(Column::HeartRate, bounds::HEART_RATE)?
                .map(|it| it.round() as u16),
            confirmed: self.read(Column::Confirmed, cell::yes_or_no)?.unwrap_or_default(),
            seconds,
            distance_m: distance.map(|it| self.metres(it, seconds, &mention.name)).transpose()?,
            superset: self.count(Column::Superset)?,
            block_type: self.word(Column::BlockType)?,
            notes: self.note(Column::Notes)?,
            exercise_id: id,
        })
    }

    fn weight(&self) -> Result<Option<Weight>, Fault> {
        let Some((slot, amount, stated)) = self.measure(Column::Weight, bounds::WEIGHT)? else {
            return Ok(None);
        };
        let exercise =
            || format!("{} {}", self.text(Column::Equipment), self.text(Column::Exercise));
        if slot.share.is_some_and(|share| !share.is_the_load_of(exercise().trim())) {
            let message = format!(
                "{} is the weight on one side, so the load isn't known; write the whole weight, \
                 with the bar, or \"each hand\" for one dumbbell's",
                text::quoted(self.at(slot.at))
            );
            return Err(self.fault_at(Fault::new(Code::WeightPerSide, message), slot.at));
        }
        let stated = stated.map_or_else(|| self.weight_unit(slot), |unit| Ok(Some(unit)))?;
        let unit = self.sheet.survey.units.of_weight(stated.or_else(|| self.stated().weight));
        let unit = unit.map_err(|fault| self.fault(fault, Column::Weight))?;
        if amount < 0.0 {
            self.warn(
                Code::NegativeWeight,
                "negative weights are kept as assistance, and add no volume",
            );
        }
        Ok(Some(Weight::new(amount, unit)))
    }

    /// The unit that a column of units or the heading of `slot` gives the weight.
    fn weight_unit(&self, slot: Slot) -> Result<Option<Unit>, Fault> {
        let in_units = self.texts(Column::Units).find_map(unit_called);
        let beside =
            self.read(Column::WeightUnit, |it| unit_called(it).map_or_else(|| it.parse(), Ok))?;
        match (beside.or(in_units), slot.unit) {
            // Where there is a column for each unit, one that says which is shown changes nothing.
            (Some(beside), Some(above))
                if beside != above && self.sheet.layout.slots(Column::Weight).count() < 2 =>
            {
                let message = format!("the heading says {above}, but this row's unit is {beside}");
                Err(self.fault(Fault::new(Code::InvalidValue, message), Column::Weight))
            }
            (None, None) => self.check_units::<Unit>().map(|()| None),
            (beside, above) => Ok(above.or(beside)),
        }
    }

    /// Refuses a word such as `stone` in a column of units, as an unknown `U`.
    fn check_units<U: FromStr<Err = Fault>>(&self) -> Result<(), Fault> {
        for cell in self.cells(Column::Units) {
            self.read_cell(cell, |cell| {
                match (unit_called::<Unit>(cell), unit_called::<Length>(cell)) {
                    (None, None) => cell.parse::<U>().map(drop),
                    _ => Ok(()),
                }
            })?;
        }
        Ok(())
    }

    /// A distance's amount, and the unit that its cell, a column of units or its heading gives.
    fn with_its_unit(&self, (slot, amount, stated): Measure<Length>) -> Result<Distance, Fault> {
        // FitNotes fills the distance unit of some rows with the weight unit.
        let beside = match unit_called::<Unit>(self.text(Column::DistanceUnit)) {
            Some(_) => None,
            None => self.word(Column::DistanceUnit)?,
        };
        let in_units = self.texts(Column::Units).find_map(unit_called);
        Ok((amount, stated.or(beside).or(in_units).or(slot.length)))
    }

    fn metres(
        &self,
        (amount, length): Distance,
        seconds: Option<f64>,
        exercise: &str,
    ) -> Result<f64, Fault> {
        let length = match length {
            Some(length) => length,
            None => {
                self.check_units::<Length>()?;
                let bare = BareDistance { amount, seconds, exercise };
                let length = self.sheet.survey.units.of_distance(bare, self.stated().length);
                length.map_err(|fault| self.fault(fault, Column::Distance))?
            }
        };
        let metres = (amount * length.metres() * 1000.0).round() / 1000.0;
        self.bounded(metres, bounds::DISTANCE_M, Column::Distance)
    }

    /// Checks an `amount` that was worked out from the cell under `column`.
    fn bounded(
        &self,
        amount: f64,
        range: RangeInclusive<f64>,
        column: Column,
    ) -> Result<f64, Fault> {
        let refusal = || self.fault(invalid_number(self.text(column), "is too large"), column);
        range.contains(&amount).then_some(amount).ok_or_else(refusal)
    }

    /// The first amount under `column` that isn't zero, and the unit written beside it.
    fn measure<U: FromStr<Err = Fault>>(
        &self,
        column: Column,
        range: RangeInclusive<f64>,
    ) -> Result<Option<Measure<U>>, Fault> {
        for (slot, text) in self.cells(column) {
            let read = self.read_cell((slot, text), |cell| {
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
        self.fault(Fault::new(Code::MissingField, format!("the {column} is missing")), column)
    }

    fn pain(&self) -> Result<Option<u8>, Fault> {
        let Some(pain) = self.count(Column::Pain)? else { return Ok(None) };
        Ok(Some(self.bounded(pain.into(), bounds::PAIN, Column::Pain)? as u8))
    }

    /// People log a rep that they didn't finish as a half.
    fn reps(&self) -> Result<Option<u32>, Fault> {
        self.read(Column::Reps, |cell| match self.within(cell, &bounds::REPS)? {
            reps if reps.fract() == 0.0 || self.sheet.survey.drops_part_reps => Ok(reps as u32),
            _ => Err(Fault {
                code: Code::PartRep,
                ..invalid_number(cell, "is not a whole number; give --whole-reps to count only full reps (whole_reps in the API)")
            }),
        })
    }

    fn count(&self, column: Column) -> Result<Option<u32>, Fault> {
        self.read(column, |cell| match self.within(cell, &bounds::REPS)? {
            count if count.fract() == 0.0 => Ok(count as u32),
            _ => Err(invalid_number(cell, "is not a whole number")),
        })
    }
}
