//! Settling the unit of each weight and distance. Nothing else in an import chooses one.
//!
//! What the file states wins, and then what the person said of this file. The athlete's usual
//! unit is taken only where nothing casts doubt on it. Anything else is a question.

use std::cell::Cell;

use spotter_core::code::Code;
use spotter_core::dose::Unit;
use spotter_core::fault::Fault;
use spotter_core::history::{Assumed, BareDistance, Length};
use spotter_core::text;

use super::Options;
use super::unit_words::Mentioned;

pub struct Units {
    /// What the person said of this file.
    unit: Option<Unit>,
    distance_unit: Option<Length>,
    /// What the athlete's record says.
    usual_unit: Option<Unit>,
    usual_distance_unit: Option<Length>,
    mentioned: Mentioned,
    assumed: Cell<Assumed>,
}

impl Units {
    pub fn new(options: Options<'_>, mentioned: Mentioned) -> Self {
        let Options { unit, distance_unit, usual_unit, usual_distance_unit, .. } = options;
        let assumed = Cell::default();
        Self { unit, distance_unit, usual_unit, usual_distance_unit, mentioned, assumed }
    }

    /// Which of the athlete's usual units have been taken so far.
    pub fn assumed(&self) -> Assumed {
        self.assumed.get()
    }

    pub fn of_weight(&self, stated: Option<Unit>) -> Result<Unit, Fault> {
        if let Some(unit) = stated.or(self.unit) {
            return Ok(unit);
        }
        let ask = |why: &str| {
            let message = format!("{why}; give --unit kg or --unit lb (unit in the API)");
            Fault::new(Code::UnitNeeded, message)
        };
        let usual = self.usual_unit;
        let usual = usual.ok_or_else(|| ask("this has no unit, and the athlete has none saved"))?;
        if let Some(other) = self.mentioned.weights.iter().find(|&unit| unit != usual) {
            let why =
                format!("this has no unit; the athlete uses {usual}, but the file has {other}");
            return Err(ask(&why));
        }
        self.assumed.update(|so_far| Assumed { weight: true, ..so_far });
        Ok(usual)
    }

    /// One file may hold a run in km and a carry in metres, so the one unit that is possible
    /// wins over what a title has `stated`, or the person said, of the whole file.
    pub fn of_distance(
        &self,
        distance: BareDistance<'_>,
        stated: Option<Length>,
    ) -> Result<Length, Fault> {
        let is_possible = |unit: &Length| distance.is_possible_in(*unit);
        let rare = self.mentioned.lengths.iter().filter(|it| !Length::COMMON.contains(it));
        let possible: Vec<_> = Length::COMMON.into_iter().chain(rare).filter(is_possible).collect();
        let is_undoubted = |&usual: &Length| self.mentioned.lengths.iter().all(|it| it == usual);
        let usual = self.usual_distance_unit.filter(is_undoubted).filter(is_possible);
        match (stated.filter(is_possible).or(self.distance_unit), usual, &possible[..]) {
            (Some(told), ..) if is_possible(&told) || possible.is_empty() => Ok(told),
            (None, Some(usual), _) if possible != [usual] => {
                self.assumed.update(|so_far| Assumed { distance: true, ..so_far });
                Ok(usual)
            }
            (.., &[only]) => Ok(only),
            (Some(told), ..) => {
                let (amount, units) = (distance.amount, text::list(&possible, "or"));
                let message = format!("{amount} can't be in {told}; write {units} after it");
                Err(Fault::new(Code::InvalidValue, message))
            }
            (None, ..) => {
                let units = if possible.is_empty() { &Length::COMMON[..] } else { &possible };
                let message = format!(
                    "{} has no unit; give --distance-unit {} (distance_unit in the API)",
                    distance.amount,
                    text::list(units, "or")
                );
                Err(Fault::new(Code::DistanceUnitNeeded, message))
            }
        }
    }
}
