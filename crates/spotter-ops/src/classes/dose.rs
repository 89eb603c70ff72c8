//! A coach's own dose for one person.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::catalog::Loading;
use spotter_core::dose::{Dose, Unit, Weight};
use spotter_core::group::Written;
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::load::Reps;
use spotter_core::session::{SessionId, Step};

use super::ClassPlan;
use super::edit::{Edit, Revision, revise};
use super::picks::{Cell, moved};
use crate::{Context, Lane, Operation, Result, Role};

/// Changes one client's dose of one exercise, and pins it. What is left out stays as it is.
///
/// Their limits still cap the effort. With other reps and no load, the load is worked out again.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EditDose {
    pub session_id: SessionId,
    pub version: u32,
    pub athlete: UserId,
    pub block: String,
    pub exercise: ExerciseId,
    pub sets: Option<u32>,
    pub reps: Option<Reps>,
    pub seconds: Option<u32>,
    pub distance_m: Option<u32>,
    pub load_kg: Option<f64>,
    pub load_lb: Option<f64>,
    pub rpe: Option<f64>,
    pub rest_seconds: Option<u32>,
    /// Go back to the dose that Spotter would give.
    #[serde(default)]
    pub reset: bool,
}

impl Operation for EditDose {
    type Reply = ClassPlan;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<ClassPlan> {
        self.written().check_with(self.load_kg, self.load_lb)?;
        let edit = revise(context, &self.session_id, Some(self.version), &self).await?;
        ClassPlan::after(context, edit).await
    }
}

impl EditDose {
    fn written(&self) -> Written {
        let Self { sets, reps, seconds, distance_m, rpe, rest_seconds, .. } = *self;
        Written { sets, reps, seconds, distance_m, rpe, rest_seconds, ..Written::default() }
    }

    fn over(&self, old: Dose, loading: Loading) -> Dose {
        let new = self.written().over(old);
        let in_lb = self.load_lb.map(|amount| Weight::new(amount, Unit::Lb));
        let load = self
            .load_kg
            .map(Weight::from_kg)
            .or(in_lb)
            .or(old.load.filter(|_| new.reps == old.reps));
        Dose {
            load,
            assisted: load.is_some() && loading == Loading::Assisted,
            percent: None,
            ..new
        }
    }
}

impl Revision for EditDose {
    async fn apply(&self, _: &Context, edit: &mut Edit) -> Result<()> {
        let mut planned = edit.planned()?;
        planned.mend();
        let cell = Cell::find(&planned, &self.athlete, &self.block, Some(&self.exercise))?;
        let pick = cell.open(&planned)?.pick.ok_or_else(moved)?;
        let own = edit.lineup.shares.iter().filter(|share| share.athlete == self.athlete);
        let mut items =
            own.flat_map(|share| &share.items).filter(|it| it.slot.block() == Some(pick.block));
        let old = items
            .find(|it| it.exercise.exercise_id == self.exercise)
            .ok_or_else(moved)?
            .exercise
            .dose;
        let mut dose = self.over(old, planned.class.catalog[pick.exercise].loading);
        if planned.class.template.circuit.is_some() {
            // Everybody goes round together.
            (dose.sets, dose.rest_seconds) = (old.sets, old.rest_seconds);
        }
        planned.draft.edit_dose(&planned.class, pick, (!self.reset).then_some(dose));
        edit.advance(&planned, Step::Dose, std::slice::from_ref(&self.athlete))
    }
}
