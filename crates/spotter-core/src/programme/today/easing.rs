//! Fitting a workout to a person who is tired, sore or just back, and to the kit at hand.

use super::Today;
use crate::assigned::{AssignedExercise, AssignedWorkout};
use crate::catalog::{Catalog, Ix};
use crate::dose::{Dose, Span};
use crate::history::{BlockType, LAY_OFF_DAYS};
use crate::load::{Lifter, SHORT_BREAK, SHORT_BREAK_DAYS};
use crate::programme::Trainee;
use crate::programme::verify::release_lone_supersets;
use crate::text;

/// Light enough to be read as a light day, so that the next session goes on from the plan.
const EASY_SHARE: f64 = 0.8;
const EASY_RPE: f64 = 7.0;
/// What the shortest lay-off leaves of a load.
const BACK_SHARE: f64 = 0.95;

impl Today<'_> {
    /// Lightens all the work after poor sleep, or else what a sore muscle does. It says how.
    pub(super) fn ease(&self, workout: &mut AssignedWorkout, trainee: Trainee) -> Option<String> {
        let catalog = trainee.catalog;
        let lifter = std::cell::LazyCell::new(|| Lifter::new(trainee.lifting(), self.date, []));
        let mut eased: Vec<(Ix, Dose)> = Vec::new();
        for block in workout.blocks.iter_mut().filter(|block| !block.kind.is_drill()) {
            for work in &mut block.exercises {
                let Some(ix) = catalog.by_id(work.exercise_id.as_str()) else { continue };
                let is_sore = catalog[ix].primary_muscle.is_some_and(|it| self.sore.contains(it))
                    || catalog[ix].is_main_lift() && catalog[ix].muscles().intersects(self.sore);
                if self.slept_poorly || is_sore {
                    work.dose = eased_dose(work.dose, ix, catalog, &lifter, block.timing.is_some());
                    work.reason = work.dose.load.map(|_| "Lighter, for today.".to_owned());
                    eased.push((ix, work.dose));
                }
            }
        }
        eased.dedup_by_key(|(ix, _)| *ix);
        drop_heavy_ramps(workout, &eased, catalog);
        let names = eased.iter().map(|&(ix, _)| &catalog[ix].name);
        let what = match self.slept_poorly {
            true => "Lighter after poor sleep".to_owned(),
            false => format!("Lighter on {}, for sore muscles", text::list(names, "and")),
        };
        (!eased.is_empty()).then(|| {
            format!(
                "{what}: a fifth off each load, or fewer reps where there is none, a set less \
                 where there were three or more, and no all-out set."
            )
        })
    }

    /// After a break from all training, lightens each lift that no lay-off of its own has.
    pub(super) fn ease_back_in(&self, workout: &mut AssignedWorkout, trainee: Trainee) {
        let last = trainee.history.iter().rfind(|it| it.date() <= self.date);
        if last.is_none_or(|it| (self.date - it.date()).get_days() < SHORT_BREAK_DAYS) {
            return;
        }
        let (catalog, lifter) = (trainee.catalog, Lifter::new(trainee.lifting(), self.date, []));
        let mut eased: Vec<(Ix, Dose)> = Vec::new();
        for block in workout.blocks.iter_mut().filter(|block| !block.kind.is_drill()) {
            for work in &mut block.exercises {
                let Some(ix) = catalog.by_id(work.exercise_id.as_str()) else { continue };
                if lifter.days_since(ix, self.date).is_some_and(|days| days < LAY_OFF_DAYS) {
                    work.dose = lighter_dose(work.dose, BACK_SHARE, ix, catalog, &lifter);
                    if work.reason.as_deref() == Some(SHORT_BREAK) {
                        work.reason = Some("Lighter, after ten days or more off.".to_owned());
                    }
                    eased.push((ix, work.dose));
                }
            }
        }
        drop_heavy_ramps(workout, &eased, catalog);
    }

    /// `planned`, with a stand-in for each exercise that today's equipment doesn't allow.
    pub(super) fn with_the_kit(
        &self,
        planned: &AssignedWorkout,
        trainee: Trainee,
        said: &mut Vec<String>,
    ) -> AssignedWorkout {
        let mut workout = planned.clone();
        if self.equipment.is_none() {
            return workout;
        }
        let mut taken: Vec<_> = planned.exercises().map(|(_, it)| it.exercise_id.clone()).collect();
        let mut gone = Vec::new();
        for block in &mut workout.blocks {
            let mut kept = Vec::new();
            for run in block.runs() {
                let ix = trainee.catalog.by_id(run[0].exercise_id.as_str());
                if ix.is_none_or(|ix| trainee.lacks(ix).is_none()) {
                    kept.extend_from_slice(run);
                } else if block.kind != BlockType::Warmup || run[0].dose.load.is_none() {
                    let sets = run.iter().map(|it| it.dose.sets).sum();
                    let work =
                        AssignedExercise { dose: Dose { sets, ..run[0].dose }, ..run[0].clone() };
                    let mut others = trainee.stand_ins(&work, block.kind, self.date).into_iter();
                    let other = others.find(|it| !taken.contains(&it.exercise_id));
                    taken.extend(other.iter().map(|it| it.exercise_id.clone()));
                    kept.extend(other);
                    gone.push(work.name);
                }
            }
            block.exercises = kept;
            release_lone_supersets(block);
        }
        workout.blocks.retain(|block| !block.exercises.is_empty());
        if !gone.is_empty() {
            said.push(format!("Today's equipment rules out {}.", text::list(gone, "and")));
        }
        workout
    }
}

/// Takes out the warm-up sets that are no lighter than the `eased` work that they lead up to.
fn drop_heavy_ramps(workout: &mut AssignedWorkout, eased: &[(Ix, Dose)], catalog: &Catalog) {
    for &(ix, dose) in eased {
        let is_its = |it: &AssignedExercise| it.exercise_id == catalog[ix].id;
        for ramp in workout.blocks.iter_mut().filter(|it| it.kind == BlockType::Warmup) {
            let is_lighter = |it: &Dose| it.load.map(|it| it.kg()) < dose.load.map(|it| it.kg());
            ramp.exercises.retain(|it| !is_its(it) || dose.load.is_none() || is_lighter(&it.dose));
        }
    }
    workout.blocks.retain(|block| !block.exercises.is_empty());
}

fn eased_dose(dose: Dose, ix: Ix, catalog: &Catalog, lifter: &Lifter, is_timed: bool) -> Dose {
    let eased = Dose {
        sets: dose.sets - u32::from(dose.sets >= 3 && !is_timed),
        amrap: false,
        rpe: dose.rpe.map(|rpe| rpe.min(EASY_RPE)),
        ..dose
    };
    lighter_dose(eased, EASY_SHARE, ix, catalog, lifter)
}

/// `share` of its load, or of its amount where the load can't go down.
fn lighter_dose(dose: Dose, share: f64, ix: Ix, catalog: &Catalog, lifter: &Lifter) -> Dose {
    let less = |amount: u32| ((f64::from(amount) * share) as u32).max(1);
    let eased = Dose { percent: None, ..dose };
    // Anything else that is left with no load would get their next one when it is stored.
    let may_be_bare = catalog[ix].is_body_alone();
    match lifter.lighter(ix, &dose, share).filter(|it| it.amount > 0.0 || may_be_bare) {
        Some(load) => Dose { load: Some(load).filter(|it| it.amount > 0.0), ..eased },
        None => Dose {
            reps: dose.reps.map(|reps| Span::exactly(less(reps.min))),
            seconds: dose
                .seconds
                .map(|it| Span::exactly((less(it.min) / 5 * 5).max(5).min(it.min))),
            distance_m: dose.distance_m.map(|it| Span::exactly(less(it.min as u32).into())),
            ..eased
        },
    }
}
