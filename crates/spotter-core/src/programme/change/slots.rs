//! Changes to the description's slots: adding one, removing one, or giving one another dose.

use std::collections::BTreeSet;

use super::{Changed, Rework, SlotChange, invalid};
use crate::catalog::Ix;
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::history::BlockType;
use crate::limit::Days;
use crate::programme::adjusted::{ADDED, USUAL_SETS};
use crate::programme::edit::GONE;
use crate::programme::{Description, Line, NumberOr, Programme, Slot};
use crate::text;

impl Rework<'_> {
    pub(super) fn add(&mut self, change: &SlotChange) -> Result<(), Faults> {
        let ix = self.exercise(&change.exercise).map_err(|fault| fault.at("exercise"))?;
        let mut description = self.now.programme.description().clone();
        let only = (description.days.len() == 1).then_some(0);
        let Some(day) = self.day_named(change)?.or(only) else {
            let fault = Fault::new(Code::MissingField, "missing; say which session gets it");
            return Err(fault.suggesting(self.now.programme.day_names()).at("day").into());
        };
        if self.is_dropped_to_the_end(ix) {
            return self.add_to_some(change);
        }
        let exercise = &self.trainee.catalog[ix];
        let mut slot = Slot::for_another(exercise);
        change.lay_over(&mut slot);
        self.choose_load(change, ix, Some(day))?;
        let slots = &mut description.days[day].slots;
        if slots.contains(&slot) {
            return Ok(());
        } else if self.places_of(ix).iter().any(|&(other, _)| other == day) {
            let message = format!("that session has {} already; change its dose", exercise.name);
            return Err(invalid(message).at("exercise").into());
        }
        self.admit(ix, self.today).map_err(|fault| fault.at("exercise"))?;
        let at = slot.place_among(slots.iter());
        slots.insert(at, slot);
        self.renumber(day, |old| old + usize::from(old >= at));
        self.redescribe(description)
    }

    pub(super) fn remove(&mut self, change: &SlotChange) -> Result<(), Faults> {
        if change.has_a_dose() {
            return Err(invalid("give only the exercise, and perhaps a day or dates").into());
        } else if change.is_dated() {
            return self.drop_from_some(change);
        }
        let ix = self.planned(&change.exercise, Days::ALWAYS).map_err(|it| it.at("exercise"))?;
        if self.is_added(ix) {
            self.drop_from_some(change)?;
            if self.chosen(change).is_err() {
                return Ok(());
            }
        }
        let mut description = self.now.programme.description().clone();
        for (day, at) in self.chosen(change)?.1.into_iter().rev() {
            let slots = &mut description.days[day].slots;
            if let Some(label) = slots.remove(at).superset {
                let partners = slots.iter_mut().filter(|it| it.superset.as_ref() == Some(&label));
                if let [lone] = &mut partners.collect::<Vec<_>>()[..] {
                    lone.superset = None;
                }
            }
            self.renumber(day, |old| if old == at { GONE } else { old - usize::from(old > at) });
        }
        self.redescribe(description)
    }

    pub(super) fn dose(&mut self, change: &SlotChange) -> Result<(), Faults> {
        if !change.has_a_dose() {
            return Err(
                invalid("give sets, reps, load, seconds, distance_m, rpe or rest_seconds").into()
            );
        }
        if change.is_dated() {
            return self.dose_in_some(change);
        }
        let (ix, places) = self.chosen(change)?;
        let (id, programme) = (&self.trainee.catalog[ix].id, &self.now.programme);
        let is_for_now = |date| {
            let mut swaps = programme.bends.swaps_on(date);
            programme.bends.trip_on(date).is_some_and(|trip| trip.days.until.is_some())
                || swaps.any(|swap| swap.by == *id && swap.days.until.is_some())
        };
        let stays =
            self.now.to_come.iter().any(|it| self.has(it, ix) && !is_for_now(it.workout.date));
        let mut description = programme.description().clone();
        for (day, at) in places {
            let slot = &mut description.days[day].slots[at];
            // A stand-in gets a dose of its own, so the slot is made the exercise's.
            if stays && slot.exercise_id.as_ref() != Some(id) {
                let named = slot.exercise_id.as_ref();
                let named = named.and_then(|id| self.trainee.catalog.get(id.as_str()));
                *slot = slot.fitted_to(&self.trainee.catalog[ix], named, false);
                slot.exercise_id = Some(id.clone());
            }
            change.lay_over(slot);
            if change.has_a_load() {
                slot.leave_percents()?;
            }
        }
        self.choose_load(change, ix, self.day_named(change)?)?;
        self.redescribe(description)
    }

    /// Goes on with this description. A fault's place is the field alone, as the change has it.
    pub(super) fn redescribe(&mut self, description: Description) -> Result<(), Faults> {
        let field_alone = |fault: Fault| {
            let field = fault.place.as_deref().and_then(|place| place.rsplit_once('.'));
            Fault { place: field.map(|(_, field)| field.into()), ..fault }
        };
        let programme = Programme::load(description).map_err(|faults| faults.map(field_alone))?;
        self.now.programme = programme.bent(self.now.programme.bends.clone());
        Ok(())
    }

    /// Keeps the past sessions of `day` counting for the same lifts, as its slots change places.
    fn renumber(&mut self, day: usize, to: impl Fn(usize) -> usize) {
        let Changed { programme, past, .. } = &mut self.now;
        let its = past.iter_mut().filter(|it| programme.day_of(it.week, it.day) == day);
        its.flat_map(|it| &mut it.slots).filter(|at| **at < ADDED).for_each(|at| *at = to(*at));
    }

    pub(super) fn day_named(&self, change: &SlotChange) -> Result<Option<usize>, Fault> {
        let Some(wanted) = &change.day else { return Ok(None) };
        let names = self.now.programme.day_names();
        let day = names.iter().position(|name| text::squashed(name) == text::squashed(wanted));
        let message = format!("no session is called {}", text::quoted(wanted));
        day.map(Some).ok_or_else(|| invalid(message).suggesting(names).at("day"))
    }

    /// Refuses an `add` to a day that there isn't, and says what makes one. A new day here would
    /// change whose turn each past session was.
    pub(super) fn check_day_to_add_to(&self, change: &SlotChange) -> Result<(), Fault> {
        const HOW: &str = "and an add makes none. For a new day, edit the programme, or store \
                           that day's workouts beside it (create_workout_plan)";
        let with_how =
            |fault: Fault| Fault { message: format!("{}, {HOW}", fault.message), ..fault };
        self.day_named(change).map(drop).map_err(with_how)
    }

    /// The day and position of each of the description's slots that `ix` fills in the sessions to come.
    fn places_of(&self, ix: Ix) -> BTreeSet<(usize, usize)> {
        let (mut places, id) = (BTreeSet::new(), &self.trainee.catalog[ix].id);
        for session in &self.now.to_come {
            let day = self.now.programme.day_of(session.week, session.day);
            let entries = session.workout.exercises().zip(&session.slots);
            let its = entries.filter(|&((_, work), &at)| work.exercise_id == *id && at != ADDED);
            places.extend(its.map(|(_, &at)| (day, at)));
        }
        places
    }

    /// The exercise and the slots that `change` is about.
    fn chosen(&self, change: &SlotChange) -> Result<(Ix, BTreeSet<(usize, usize)>), Fault> {
        let ix = self.planned(&change.exercise, Days::ALWAYS).map_err(|it| it.at("exercise"))?;
        let (day, mut places) = (self.day_named(change)?, self.places_of(ix));
        places.retain(|&(other, _)| day.is_none_or(|day| day == other));
        let (name, days) = (&self.trainee.catalog[ix].name, &self.now.programme.description().days);
        if places.is_empty() && self.is_added(ix) {
            let message = format!("{name} was added to some sessions only, so give their dates");
            Err(Fault::new(Code::MissingField, message).at("on"))
        } else if places.is_empty() {
            let message = format!("that session doesn't have {name}");
            Err(Fault::new(Code::NotPlanned, message).at("day"))
        } else if places.iter().any(|&(day, at)| at >= days[day].slots.len()) {
            Err(in_a_timed_block(name))
        } else {
            Ok((ix, places))
        }
    }
}

pub(super) fn in_a_timed_block(name: &str) -> Fault {
    invalid(format!("{name} is in a timed block; swap it, or edit the programme"))
}

impl SlotChange {
    fn has_a_dose(&self) -> bool {
        self.sets.or(self.seconds).or(self.distance_m).or(self.rest_seconds).is_some()
            || self.reps.is_some()
            || self.rpe.is_some()
            || self.has_a_load()
    }

    fn lay_over(&self, slot: &mut Slot) {
        let listed = slot.lines(1).into_iter().flat_map(|it| it.listed().to_vec());
        let listed: Vec<Line> = listed.collect();
        let has_an_amount = self.reps.is_some() || self.seconds.or(self.distance_m).is_some();
        if has_an_amount || self.sets.is_some() {
            let had: u32 = listed.iter().map(|line| line.count.unwrap_or(1)).sum();
            let count = self.sets.or(slot.count()).or(Some(had).filter(|&had| had > 0));
            if has_an_amount {
                (slot.reps, slot.seconds) = (self.reps, self.seconds);
                (slot.distance_m, slot.percent, slot.progression) = (self.distance_m, None, None);
            } else if let Some(line) = listed.first() {
                slot.reps = line.reps.or(slot.reps);
            }
            (slot.weeks, slot.stages, slot.training_max) = (Vec::new(), Vec::new(), None);
            (slot.restart_percent, slot.restart_add, slot.rise_at) = (None, None, None);
            let reps = slot.reps.filter(|_| self.reps.is_some() || !listed.is_empty());
            slot.sets = match reps.filter(|_| slot.kind == BlockType::Main) {
                // Sets that are spelt out stay as they are in every phase.
                Some(reps) => Some(NumberOr::Other(vec![Line {
                    count: count.or(Some(USUAL_SETS)),
                    reps: Some(reps),
                    percent: None,
                    rpe: None,
                    start_load: None,
                }])),
                None => count.map(NumberOr::Number),
            };
        }
        if self.rpe.is_some() {
            (slot.rpe, slot.rir) = (self.rpe, None);
        }
        slot.rest_seconds = self.rest_seconds.or(slot.rest_seconds);
    }
}
