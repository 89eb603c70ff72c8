//! Adding an exercise, dropping one or giving one another dose, in some sessions only.

use super::slots::in_a_timed_block;
use super::{Rework, SlotChange, invalid, no_session_to_come};
use crate::catalog::Ix;
use crate::code::Code;
use crate::dose::Unit;
use crate::fault::{Fault, Faults};
use crate::fields::Fields;
use crate::limit::Days;
use crate::load::{HELD_DOWN, OneOff};
use crate::programme::adjusted::ADDED;
use crate::programme::check_slots::check_dose;
use crate::programme::{Adjustment, Session, SessionDose, Sessions, bounds};
use crate::warning::Warning;

impl Rework<'_> {
    pub(super) fn add_to_some(&mut self, change: &SlotChange) -> Result<(), Faults> {
        let days = self.days_of(change)?;
        let ix = self.exercise(&change.exercise).map_err(|fault| fault.at("exercise"))?;
        let exercise = &self.trainee.catalog[ix];
        let dose = change.one_off(self.now.programme.fits(self.trainee).unit())?;
        let meant = self.meant(change, days, None)?;
        let adjustment = self.adjustment(change, days, meant[0], ix, Some(dose))?;
        let Some(first) = meant.iter().find(|it| !self.has(it, ix)).map(|it| it.workout.date)
        else {
            if self.last_adjustment(ix) == Some(&adjustment) {
                return Ok(());
            }
            let (date, name) = (meant[0].workout.date, &exercise.name);
            let message = format!("{date} has {name} already; change its dose");
            return Err(invalid(message).at("exercise").into());
        };
        self.admit(ix, first).map_err(|fault| fault.at("exercise"))?;
        if let Some(load) = dose.load {
            self.check_load(exercise, load, Days::ALWAYS)?;
        }
        self.now.programme.bends.adjustments.push(adjustment);
        Ok(())
    }

    pub(super) fn drop_from_some(&mut self, change: &SlotChange) -> Result<(), Faults> {
        let days = self.days_of(change)?;
        let was_dropped = |ix| {
            let first = self.meant(change, days, None).ok()?[0];
            let again = self.adjustment(change, days, first, ix, None).ok()?;
            self.last_adjustment(ix).filter(|&it| *it == again)
        };
        if self.exercise(&change.exercise).ok().and_then(was_dropped).is_some() {
            return Ok(());
        }
        let ix = self.planned(&change.exercise, days).map_err(|it| it.at("exercise"))?;
        let (exercise, meant) = (&self.trainee.catalog[ix], self.meant(change, days, Some(ix))?);
        let has_no_other = |session: &&&Session| {
            let working = session.workout.exercises().filter(|(kind, _)| !kind.is_drill());
            let (own, others): (Vec<_>, Vec<_>) =
                working.partition(|(_, it)| it.exercise_id == exercise.id);
            others.is_empty() && !own.is_empty()
                || session.workout.exercises().all(|(_, it)| it.exercise_id == exercise.id)
        };
        if let Some(bare) = meant.iter().find(has_no_other) {
            let (date, name) = (bare.workout.date, &exercise.name);
            let message =
                format!("{date} has no work but {name}; skip or swap it, or add another first");
            return Err(invalid(message).at("exercise").into());
        }
        let adjustment = self.adjustment(change, days, meant[0], ix, None)?;
        self.now.programme.bends.adjustments.push(adjustment);
        Ok(())
    }

    pub(super) fn dose_in_some(&mut self, change: &SlotChange) -> Result<(), Faults> {
        let days = self.days_of(change)?;
        let ix = self.planned(&change.exercise, days).map_err(|it| it.at("exercise"))?;
        let (exercise, meant) = (&self.trainee.catalog[ix], self.meant(change, days, Some(ix))?);
        let places = Vec::from_iter(meant.iter().map(|it| (it.week, it.day)));
        let dose = change.one_off(self.now.programme.fits(self.trainee).unit())?;
        if let Some(load) = dose.load {
            self.check_load(exercise, load, days)?;
        }
        let bends = &mut self.now.programme.bends;
        for (week, day) in places {
            let dose = dose.over(bends.one_off(week, day, &exercise.id).unwrap_or_default());
            bends.doses.retain(|it| (it.week, it.day, &it.exercise) != (week, day, &exercise.id));
            bends.doses.push(SessionDose { week, day, exercise: exercise.id.clone(), dose });
        }
        Ok(())
    }

    /// The days that `change` is for. They have a session that is still to come.
    fn days_of(&self, change: &SlotChange) -> Result<Days, Fault> {
        let days = match change.on {
            Some(_) if change.from.or(change.until).is_some() => {
                return Err(invalid("give on, or from and until, and not both").at("on"));
            }
            Some(on) => Days::only(on),
            None => self.days(change.from, change.until)?.1,
        };
        match (self.sessions_in(days).next(), change.on) {
            (Some(_), _) => Ok(days),
            (None, Some(on)) => Err(self.no_session_on(on).at("on")),
            (None, None) => Err(no_session_to_come()),
        }
    }

    /// The sessions on `days` that `change` is for, each `with` any exercise that is given.
    /// There is at least one, and for `on` just one.
    fn meant(
        &self,
        change: &SlotChange,
        days: Days,
        with: Option<Ix>,
    ) -> Result<Vec<&Session>, Fault> {
        let (programme, named) = (&self.now.programme, self.day_named(change)?);
        let day_of = |session: &Session| programme.day_of(session.week, session.day);
        let is_meant = |it: &&Session| {
            with.is_none_or(|ix| self.has(it, ix)) && named.is_none_or(|day| day == day_of(it))
        };
        let meant = Vec::from_iter(self.sessions_in(days).filter(is_meant));
        let exercise = with.map(|ix| &self.trainee.catalog[ix]);
        let such = exercise.map(|it| format!(" with {}", it.name)).unwrap_or_default();
        if meant.is_empty() {
            let message = format!("there is no session of that name{such} then");
            return Err(Fault::new(Code::NotPlanned, message).at("day"));
        } else if let Some(on) = change.on.filter(|_| meant.len() > 1) {
            let message = format!("missing; {on} has several sessions{such}");
            let fault = Fault::new(Code::MissingField, message);
            return Err(fault.suggesting(programme.day_names()).at("day"));
        }
        let timed = exercise.filter(|exercise| {
            meant.iter().any(|session| {
                let timed = programme.description().days[day_of(session)].slots.len()..ADDED;
                let mut entries = session.workout.exercises().zip(&session.slots);
                entries.any(|((_, work), at)| work.exercise_id == exercise.id && timed.contains(at))
            })
        });
        timed.map_or(Ok(meant), |it| Err(in_a_timed_block(&it.name)))
    }

    /// `first` is the first of the sessions that `change` is for.
    fn adjustment(
        &self,
        change: &SlotChange,
        days: Days,
        first: &Session,
        ix: Ix,
        added: Option<OneOff>,
    ) -> Result<Adjustment, Fault> {
        let sessions = match change.on {
            Some(_) => Sessions::One { week: first.week, place: first.day },
            None => Sessions::Between { days, day: self.day_named(change)? },
        };
        Ok(Adjustment { sessions, exercise: self.trainee.catalog[ix].id.clone(), added })
    }

    fn last_adjustment(&self, ix: Ix) -> Option<&Adjustment> {
        let id = &self.trainee.catalog[ix].id;
        self.now.programme.bends.adjustments.iter().rfind(|it| it.exercise == *id)
    }

    /// Whether a slot of `ix` would be left out of the last sessions, wherever it stood.
    pub(super) fn is_dropped_to_the_end(&self, ix: Ix) -> bool {
        let id = &self.trainee.catalog[ix].id;
        let mut drops = self.now.programme.bends.adjustments.iter().filter(|it| it.added.is_none());
        drops.any(|it| {
            it.exercise == *id
                && matches!(it.sessions, Sessions::Between { days: Days { until: None, .. }, .. })
        })
    }

    /// Whether `ix` was added to a session that is still to come.
    pub(super) fn is_added(&self, ix: Ix) -> bool {
        let mut entries =
            self.now.to_come.iter().flat_map(|it| it.workout.exercises().zip(&it.slots));
        entries
            .any(|((_, work), &at)| at == ADDED && work.exercise_id == self.trainee.catalog[ix].id)
    }

    /// Says so if pain or a limit has kept a dose for one of `days` from being given in full.
    pub(super) fn warn_of_held_doses(&mut self, days: Days) {
        let warnings =
            Vec::from_iter(self.sessions_in(days).flat_map(|Session { workout, .. }| {
                let entries = workout.exercises().map(|(_, work)| work);
                let held = entries
                    .filter(|it| it.reason.as_ref().is_some_and(|it| it.ends_with(HELD_DOWN)));
                held.map(|work| {
                    let (name, on) = (&work.name, workout.date);
                    let message = format!("pain or a limit holds {name} to {} on {on}", work.dose);
                    Warning::new(Code::Adapted, message)
                })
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
