//! Choosing the load of an exercise's next session.

use jiff::ToSpan;

use super::{Rework, SlotChange, invalid};
use crate::catalog::{Exercise, Ix, Loading};
use crate::code::Code;
use crate::dose::{Unit, Weight};
use crate::fault::Faults;
use crate::fields::{Fields, positive};
use crate::limit::Days;
use crate::load::Rule;
use crate::programme::log::far_under;
use crate::programme::workout::written_load;
use crate::programme::{ChosenLoad, NumberOr, Slot, bounds};
use crate::warning::Warning;

impl SlotChange {
    pub(super) fn has_a_load(&self) -> bool {
        self.load.or(self.load_kg).or(self.load_lb).is_some()
    }

    pub(super) fn weight(&self, unit: Unit) -> Result<Option<Weight>, Faults> {
        let all = [
            ("load", self.load, unit),
            ("load_kg", self.load_kg, Unit::Kg),
            ("load_lb", self.load_lb, Unit::Lb),
        ];
        let mut fields = Fields::default();
        for (field, amount, unit) in all {
            fields.number(field, amount, positive(Some(unit), &bounds::LOAD_KG));
        }
        fields.same_load(self.load_kg, self.load_lb);
        let written = written_load(self.load_kg, self.load_lb);
        if written.is_some() && self.load.is_some() {
            fields.refuse("load", "give only one of load, load_kg and load_lb");
        }
        let in_their_unit = self.load.map(|amount| Weight::new(amount, unit));
        fields.or(written.or(in_their_unit))
    }
}

impl Slot {
    /// Makes its load go by the log from here on, and not by a max.
    pub(super) fn leave_percents(&mut self) -> Result<(), Faults> {
        if !self.weeks.is_empty() || self.listed().len() > 1 || self.training_max.is_some() {
            let message = "its sets each have a load of their own, so give sets and reps as well";
            return Err(invalid(message).at("load").into());
        }
        if let Some(NumberOr::Other(lines)) = &mut self.sets {
            lines.iter_mut().for_each(|line| line.percent = None);
        }
        let reps = self.lines(1)[0].reps;
        let by_steps =
            if reps.is_some_and(|it| !it.is_range()) { Rule::Linear } else { Rule::Double };
        self.percent = None;
        self.progression = self.progression.filter(|&it| it != Rule::Percent).or(Some(by_steps));
        Ok(())
    }
}

impl Rework<'_> {
    /// Notes any load, or length of a run, that `change` gives `ix`, on `day` or on each.
    pub(super) fn choose_load(
        &mut self,
        change: &SlotChange,
        ix: Ix,
        day: Option<usize>,
    ) -> Result<(), Faults> {
        let unit = self.now.programme.fits(self.trainee).unit();
        let (load, exercise) = (change.weight(unit)?, &self.trainee.catalog[ix]);
        if let Some(load) = load {
            self.check_load(exercise, load, Days::ALWAYS)?;
        } else if !exercise.is_steady() || change.seconds.or(change.distance_m).is_none() {
            return Ok(());
        }
        // What was lifted earlier today is no answer to it.
        let has_trained = self.now.past.iter().any(|it| it.outcome.done_on() >= Some(self.today));
        let from = self.today + i32::from(has_trained).days();
        let loads = &mut self.now.programme.bends.loads;
        loads.retain(|it| it.exercise != exercise.id || day.is_some() && it.day != day);
        loads.push(ChosenLoad { from, exercise: exercise.id.clone(), day, load });
        Ok(())
    }

    /// Queries a load that is far over the first that is planned for `days`.
    pub(super) fn check_load(
        &mut self,
        exercise: &Exercise,
        load: Weight,
        days: Days,
    ) -> Result<(), Faults> {
        if matches!(exercise.loading, Loading::None | Loading::Band) {
            return Err(invalid(format!("{} takes no load", exercise.name)).at("load").into());
        }
        let ix = self.trainee.catalog.by_id(exercise.id.as_str());
        let first = self.sessions_in(days).find(|it| ix.is_some_and(|ix| self.has(it, ix)));
        if let Some(planned) = first.and_then(|it| far_under(&it.workout, &exercise.id, load)) {
            let message = format!("{} was to be at {planned}; is {load} meant?", exercise.name);
            self.now.warnings.push(Warning::new(Code::BeyondMax, message));
        }
        Ok(())
    }
}
