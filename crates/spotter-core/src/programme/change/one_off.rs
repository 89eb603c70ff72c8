//! Giving an exercise another dose in one session only.

use jiff::civil::Date;

use super::{Rework, SlotChange, invalid};
use crate::code::Code;
use crate::dose::Unit;
use crate::fault::{Fault, Faults};
use crate::fields::Fields;
use crate::limit::Days;
use crate::load::{HELD_DOWN, OneOff};
use crate::programme::check_slots::check_dose;
use crate::programme::{Session, SessionDose, bounds};
use crate::warning::Warning;

impl Rework<'_> {
    pub(super) fn dose_once(&mut self, change: &SlotChange, on: Date) -> Result<(), Faults> {
        let days = Days::only(on);
        if self.sessions_in(days).next().is_none() {
            return Err(self.no_session_on(on).at("on").into());
        }
        let ix = self.planned(&change.exercise, days).map_err(|it| it.at("exercise"))?;
        let (exercise, programme) = (&self.trainee.catalog[ix], &self.now.programme);
        let named = self.day_named(change)?;
        let day_of = |session: &Session| programme.day_of(session.week, session.day);
        let is_meant =
            |it: &&Session| self.has(it, ix) && named.is_none_or(|day| day == day_of(it));
        let session = match self.sessions_in(days).filter(is_meant).collect::<Vec<_>>()[..] {
            [only] => only,
            [] => {
                let message = format!("no such session on {on} has {}", exercise.name);
                return Err(Fault::new(Code::NotPlanned, message).at("day").into());
            }
            _ => {
                let message = format!("missing; several sessions on {on} have {}", exercise.name);
                let fault = Fault::new(Code::MissingField, message);
                return Err(fault.suggesting(programme.day_names()).at("day").into());
            }
        };
        let untimed = programme.description().days[day_of(session)].slots.len();
        let entries = || session.workout.exercises().zip(&session.slots);
        if entries().any(|((_, work), &at)| work.exercise_id == exercise.id && at >= untimed) {
            return Err(super::slots::in_a_timed_block(&exercise.name).into());
        }
        let (week, day) = (session.week, session.day);
        let dose = change.one_off(programme.fits(self.trainee).unit())?;
        if let Some(load) = dose.load {
            self.check_load(exercise, load, days)?;
        }
        let bends = &mut self.now.programme.bends;
        let dose = dose.over(bends.one_off(week, day, &exercise.id).unwrap_or_default());
        bends.doses.retain(|it| (it.week, it.day, &it.exercise) != (week, day, &exercise.id));
        bends.doses.push(SessionDose { week, day, exercise: exercise.id.clone(), dose });
        Ok(())
    }

    /// Says so if pain or a limit has kept a dose for the day `on` from being given in full.
    pub(super) fn warn_of_held_doses(&mut self, on: Date) {
        let entries = self.sessions_in(Days::only(on)).flat_map(|it| it.workout.exercises());
        let held =
            entries.filter(|(_, it)| it.reason.as_ref().is_some_and(|it| it.ends_with(HELD_DOWN)));
        let warnings = Vec::from_iter(held.map(|(_, work)| {
            let message = format!("pain or a limit holds {} to {} on {on}", work.name, work.dose);
            Warning::new(Code::Adapted, message)
        }));
        self.now.warnings.extend(warnings);
    }
}

impl SlotChange {
    fn one_off(&self, unit: Unit) -> Result<OneOff, Faults> {
        let Self { sets, reps, seconds, distance_m, rpe, rest_seconds, .. } = *self;
        let mut fields = Fields::default();
        check_dose(&mut fields, sets, reps, None);
        fields.number("seconds", seconds, bounds::SECONDS);
        fields.number("distance_m", distance_m, bounds::DISTANCE_M);
        fields.number("rpe", rpe, bounds::RPE);
        fields.number("rest_seconds", rest_seconds, bounds::REST_SECONDS);
        if [reps.map(|it| it.low), seconds, distance_m].iter().flatten().count() > 1 {
            fields.0.push(invalid("give only one of reps, seconds and distance_m"));
        }
        let load = fields.0.keep(self.weight(unit)).flatten();
        fields.or(OneOff { sets, reps, seconds, distance_m, load, rpe, rest_seconds })
    }
}
