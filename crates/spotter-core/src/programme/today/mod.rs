//! A whole workout for one day: what is planned for it, or else what the last days call for.

mod compose;
mod easing;
mod minutes;

use jiff::civil::Date;

use super::strict::check_kit;
use super::{Programme, Trainee, WorkoutPlan};
use crate::assigned::AssignedWorkout;
use crate::catalog::{Equipment, Muscle};
use crate::fault::Faults;
use crate::fields::{Bound, Fields};
use crate::vocab::Set;

const MINUTES: Bound = 10.0..=180.0;
/// For a workout that is made from nothing, unless they say.
const USUAL_MINUTES: u32 = 50;

/// What a person says of the day.
#[derive(Debug, Clone, Copy)]
pub struct Today<'a> {
    pub date: Date,
    pub minutes: Option<u32>,
    pub slept_poorly: bool,
    pub sore: Set<Muscle>,
    /// In place of their usual.
    pub equipment: Option<&'a [Equipment]>,
}

impl<'a> Today<'a> {
    /// The `planned` workout fitted to the day, or a new one, and its minutes. Its notes say what
    /// was done, and why.
    ///
    /// A `programme` that is under way says which equipment and weights there are.
    pub fn suggest(
        &self,
        planned: Option<&AssignedWorkout>,
        programme: Option<&'a Programme>,
        trainee: Trainee<'a>,
    ) -> Result<(WorkoutPlan, u32), Faults> {
        let mut fields = Fields::default();
        fields.date("date", Some(self.date));
        fields.number("minutes", self.minutes, MINUTES);
        fields.keep("equipment", check_kit(self.equipment.unwrap_or_default(), trainee.catalog));
        fields.or(())?;
        let trainee = programme.map_or(trainee.on(self.date), |it| it.fits_on(trainee, self.date));
        let trainee = Trainee { equipment: self.equipment.or(trainee.equipment), ..trainee };
        let mut said = Vec::new();
        let (mut workout, limit) = match planned {
            Some(planned) => (self.with_the_kit(planned, trainee, &mut said), self.minutes),
            None => (self.compose(trainee, &mut said)?, self.minutes.or(Some(USUAL_MINUTES))),
        };
        said.extend(self.ease(&mut workout, trainee));
        let cuts = limit.and_then(|limit| minutes::fit(&mut workout, limit, trainee.catalog));
        said.extend(cuts.filter(|_| planned.is_some()));
        let minutes = minutes::of(&workout, trainee.catalog);
        if limit.is_some_and(|limit| minutes > limit) {
            said.push(format!("It can't be made shorter than {minutes} minutes."));
        }
        said.extend(workout.notes.take());
        workout.notes = (!said.is_empty()).then(|| said.join(" "));
        Ok((WorkoutPlan::verify(workout, trainee)?, minutes))
    }
}
