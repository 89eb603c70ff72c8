//! What a logged weight means, by how its exercise is loaded.

use jiff::ToSpan;

use super::{LoggedSet, LoggedWorkout, estimated_max};
use crate::catalog::{Catalog, Loading};
use crate::dose::{Unit, Weight};

/// The unit that somebody logs in is judged by this many days, up to their last weight.
const UNIT_DAYS: i32 = 28;

impl LoggedSet {
    pub fn loading(&self, catalog: &Catalog) -> Loading {
        match self.find_in(catalog) {
            Some(ix) => catalog[ix].loading,
            None if Loading::is_named_assisted(&self.name) => Loading::Assisted,
            None => Loading::None,
        }
    }

    /// Its weight, which is negative if it is help. Apps write help with either sign.
    pub fn load(&self, loading: Loading) -> Option<Weight> {
        let help = |it: Weight| Weight { amount: 0.0 - it.amount.abs(), ..it };
        self.weight.map(|weight| if loading == Loading::Assisted { help(weight) } else { weight })
    }

    /// Weight × reps. Assistance lifts nothing, so it counts as none.
    pub fn volume_kg(&self, loading: Loading) -> f64 {
        let kg = self.load(loading).map_or(0.0, Weight::kg).max(0.0);
        kg * f64::from(self.reps.unwrap_or_default())
    }

    /// The one-rep max in kilograms that a working set points to.
    ///
    /// That of a pull-up or a dip includes the `body`, so without its weight there is none.
    pub fn estimated_max(&self, loading: Loading, body: Option<Weight>) -> Option<f64> {
        let kg = match loading {
            Loading::Assisted => return None,
            Loading::BodyWeight => body?.kg() + self.weight.map_or(0.0, Weight::kg),
            _ => self.weight?.kg(),
        };
        estimated_max(kg, self.reps?).filter(|_| self.is_working())
    }
}

impl LoggedWorkout {
    pub fn volume_kg(&self, catalog: &Catalog) -> f64 {
        self.runs().fold(0.0, |sum, sets| {
            let loading = sets[0].loading(catalog);
            sets.iter().fold(sum, |sum, set| sum + set.volume_kg(loading))
        })
    }
}

/// The unit that somebody has `chosen`, or else the one that they log in.
pub fn known_unit(chosen: Option<Unit>, history: &[LoggedWorkout]) -> Option<Unit> {
    chosen.or_else(|| logged_unit(history))
}

/// The same, and kilograms where neither says.
pub fn usual_unit(chosen: Option<Unit>, history: &[LoggedWorkout]) -> Unit {
    known_unit(chosen, history).unwrap_or(Unit::Kg)
}

/// The unit of most of the weights that were logged lately. `history` is oldest first.
fn logged_unit(history: &[LoggedWorkout]) -> Option<Unit> {
    fn weights(workout: &LoggedWorkout) -> impl DoubleEndedIterator<Item = Weight> {
        workout.sets.iter().filter_map(|set| set.weight).filter(|weight| weight.amount != 0.0)
    }
    let (last_day, last) =
        history.iter().rev().find_map(|it| Some((it.date(), weights(it).next_back()?.unit)))?;
    let first_day = last_day.saturating_sub(UNIT_DAYS.days());
    let lately = history.iter().rev().take_while(|workout| workout.date() > first_day);
    let (same, other): (Vec<_>, Vec<_>) = lately.flat_map(weights).partition(|it| it.unit == last);
    Some(if other.len() > same.len() { other[0].unit } else { last })
}
