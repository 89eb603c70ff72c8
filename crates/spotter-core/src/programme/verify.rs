//! The gate that every workout passes before a person sees it as their plan.

use super::bounds;
use super::strict::StrictIds;
use super::{Trainee, Workout};
use crate::assigned::{AssignedBlock, AssignedExercise, AssignedWorkout};
use crate::caps;
use crate::catalog::{Catalog, Exercise, Ix, Loading};
use crate::code::Code;
use crate::dose::{Sides, Weight};
use crate::fault::{Fault, Faults};
use crate::fields::{Fields, bound_in};
use crate::history::{BlockType, LoggedSet, Slips};
use crate::load::{Lifter, most_kg};
use crate::warning::Warning;

/// A load this far past the athlete's estimated max is probably a slip.
const BEYOND_MAX: f64 = 1.1;

/// A workout whose ids exist, whose numbers are sane and that breaks none of the athlete's limits.
///
/// Its sides, effort and loads have been brought within those limits.
#[derive(Debug, Clone, PartialEq)]
pub struct WorkoutPlan(AssignedWorkout);

impl WorkoutPlan {
    /// A fault's place is as in the written form, a [`Workout`].
    pub fn verify(workout: AssignedWorkout, trainee: Trainee) -> Result<Self, Faults> {
        Self::verify_with(workout, trainee, &mut StrictIds::new(trainee))
    }

    /// All of `workouts`, or every fault in any of them.
    pub fn verify_all(workouts: Vec<Workout>, trainee: Trainee) -> Result<Vec<Self>, Faults> {
        bounds::WORKOUTS.check(workouts.len()).map_err(|fault| fault.at("workouts"))?;
        let (mut fields, mut ids) = (Fields::default(), StrictIds::new(trainee));
        if workouts.is_empty() {
            fields.refuse("workouts", "give at least one workout");
        }
        let plans = fields.each("workouts", workouts, |mut workout| {
            if workout.blocks.is_empty() {
                let fault = Fault::new(Code::InvalidValue, "give at least one block of sets");
                return Err(fault.at("blocks").into());
            }
            let entries = workout.blocks.iter().map(|block| block.sets.len()).sum();
            bounds::WORKOUT_ENTRIES.check(entries).map_err(|fault| fault.at("blocks"))?;
            let mut faults = workout.clashes();
            if faults.keep(trainee.choose_for(&mut workout)).is_none() {
                return Err(faults);
            }
            let plan = faults.keep(Self::verify_with(workout.into(), trainee, &mut ids));
            plan.filter(|_| faults.is_empty()).ok_or(faults)
        });
        fields.or(plans)
    }

    fn verify_with(
        mut workout: AssignedWorkout,
        trainee: Trainee,
        ids: &mut StrictIds,
    ) -> Result<Self, Faults> {
        let size = caps::BLOCKS.check(workout.blocks.len());
        size.and(bounds::WORKOUT_ENTRIES.check(workout.exercises().count()))
            .map_err(|fault| fault.at("blocks"))?;
        let mut fields = Fields::default();
        let trainee = trainee.on(workout.date);
        ids.turn_to(workout.date);
        fields.date("date", Some(workout.date));
        fields.name(workout.name.as_deref());
        fields.notes(workout.notes.as_deref());
        fields.each("blocks", &mut workout.blocks, |block| check_block(block, trainee, ids));
        fields.or(Self(workout))
    }

    pub fn workout(&self) -> &AssignedWorkout {
        &self.0
    }

    pub fn into_workout(self) -> AssignedWorkout {
        self.0
    }

    /// What a coach may mean and should know: a level, a piece of kit or a load that is a stretch.
    pub fn doubts(&self, trainee: Trainee) -> Vec<Warning> {
        let (mut warnings, slips) = (Vec::new(), Slips::among(trainee.history, trainee.catalog));
        for (_, work) in self.0.exercises() {
            let Some(ix) = trainee.catalog.by_id(work.exercise_id.as_str()) else { continue };
            warnings.extend(trainee.doubts(ix));
            let adaptation = trainee.on(self.0.date).profile.adaptation(trainee.catalog, ix);
            warnings.extend((adaptation.is_light || adaptation.only.is_some()).then(|| {
                let message = format!("{} is {} to suit their limits", work.name, work.dose);
                Warning::new(Code::Adapted, message)
            }));
            let has_no_max =
                || !Lifter::new(trainee.lifting(), self.0.date, []).has_max(ix, self.0.date);
            if work.dose.percent.is_some() && work.dose.load.is_none() && has_no_max() {
                let message =
                    format!("{} has no max on record, so its load is a cautious guess", work.name);
                warnings.push(Warning::new(Code::NoMax, message));
            }
            warnings.extend(work.dose.load.and_then(|load| beyond_max(trainee, &slips, ix, load)));
        }
        warnings
    }
}

impl Trainee<'_> {
    /// Whether `ix`, asked for by id, is above their level or needs what they don't have.
    pub(super) fn doubts(&self, ix: Ix) -> impl Iterator<Item = Warning> {
        let (exercise, athlete) = (&self.catalog[ix], &self.profile.name);
        let name = &exercise.name;
        let level = self.profile.above_level(self.catalog, ix).filter(|_| exercise.is_labelled());
        let level = level.map(|level| {
            Warning::new(
                Code::AboveLevel,
                format!("{name} {level}, which is above {athlete}'s level"),
            )
        });
        let kit = self.lacks(ix).map(|kind| {
            let message = format!("{name} needs {}, which {athlete} doesn't have", kind.label());
            Warning::new(Code::MissingEquipment, message)
        });
        level.into_iter().chain(kit)
    }
}

fn beyond_max(trainee: Trainee, slips: &Slips, ix: Ix, load: Weight) -> Option<Warning> {
    let sets = trainee.history.iter().flat_map(|workout| &workout.sets);
    let own = sets.filter(|set| set.is_of(&trainee.catalog[ix].id, trainee.catalog));
    let loading = trainee.catalog[ix].loading;
    let max = own
        .filter(|set| slips.believes(set))
        .filter_map(|set| set.estimated_max(loading, trainee.body_weight))
        .reduce(f64::max)?;
    let body = trainee.body_weight.filter(|_| loading == Loading::BodyWeight);
    (load.kg() + body.map_or(0.0, Weight::kg) > max * BEYOND_MAX).then(|| {
        let (name, max) = (&trainee.catalog[ix].name, Weight::from_kg(max).to(load.unit));
        Warning::new(
            Code::BeyondMax,
            format!("{name} at {load} is past their estimated max of {max}"),
        )
    })
}

fn check_block(
    block: &mut AssignedBlock,
    trainee: Trainee,
    ids: &mut StrictIds,
) -> Result<(), Faults> {
    let mut fields = Fields::default();
    fields.name(block.name.as_deref());
    if block.exercises.is_empty() {
        fields.refuse("sets", "give at least one set");
    }
    fields
        .each("sets", &mut block.exercises, |work| check_exercise(work, block.kind, trainee, ids));
    for at in lone_supersets(block) {
        let message = "no other entry of this block has this label; a superset needs two";
        fields.refuse(&format!("sets[{at}].superset"), message);
    }
    fields.or(())
}

fn check_exercise(
    work: &mut AssignedExercise,
    kind: BlockType,
    trainee: Trainee,
    ids: &mut StrictIds,
) -> Result<(), Faults> {
    let mut fields = Fields::default();
    let ix = fields.keep("exercise_id", ids.permitted(&work.exercise_id));
    let exercise = ix.map(|ix| &trainee.catalog[ix]);
    if let Some(load) = work.dose.load.as_mut() {
        work.dose.assisted = exercise.is_some_and(|it| it.loading == Loading::Assisted);
        load.amount = if work.dose.assisted { load.amount.abs() } else { load.amount };
    }
    let dose = work.dose;
    fields.number("count", Some(dose.sets), bounds::SETS);
    fields.span("reps", dose.reps, bounds::REPS);
    if let Some(Weight { amount, unit }) = dose.load {
        let kg = exercise.map_or(bounds::LOAD_KG, |it| 0.0..=most_kg(it.loading));
        fields.number(&format!("load_{unit}"), Some(amount), bound_in(unit, &kg));
    }
    fields.number("percent", dose.percent, bounds::PERCENT);
    fields.number("rpe", dose.rpe, bounds::RPE);
    fields.span("seconds", dose.seconds, bounds::SECONDS);
    fields.span("distance_m", dose.distance_m, bounds::DISTANCE_M);
    fields.number("rest_seconds", dose.rest_seconds, bounds::REST_SECONDS);
    fields.notes(work.notes.as_deref());
    if let (Some(ix), Some(exercise)) = (ix, exercise) {
        describe(work, exercise);
        let adaptation = trainee.profile.adaptation(trainee.catalog, ix);
        let is_drill = kind.is_drill();
        work.adapt(if is_drill && dose.rpe.is_none() {
            adaptation.for_a_drill()
        } else {
            adaptation
        });
        if let Some(load) = work.dose.load.as_mut().filter(|_| adaptation.is_light) {
            let most = lately_lifted(trainee, exercise).filter(|most| most.kg() < load.kg());
            *load = most.map_or(*load, |most| most.to(load.unit));
        }
    }
    fields.or(())
}

/// Their heaviest working set in the last few workouts that had `exercise`, unless it was mistyped.
///
/// The last alone may have been a light day. Less assistance is the harder, so that has none.
fn lately_lifted(trainee: Trainee, exercise: &Exercise) -> Option<Weight> {
    const WORKOUTS: usize = 3;
    let heavier = |a: Weight, b: Weight| if b.kg() > a.kg() { b } else { a };
    let Trainee { catalog, history, .. } = trainee;
    let lifted = |set: &LoggedSet| {
        let is_own = set.is_working() && set.is_of(&exercise.id, catalog);
        set.weight.filter(|weight| is_own && weight.amount >= 0.0)
    };
    let lately = history.iter().rev().filter(|it| it.sets.iter().any(|set| lifted(set).is_some()));
    let lately = Vec::from_iter(lately.take(WORKOUTS));
    let slips = Slips::among(lately.iter().copied(), catalog);
    let believed = lately.iter().flat_map(|it| &it.sets).filter(|set| slips.believes(set));
    believed.filter_map(lifted).reduce(heavier).filter(|_| exercise.loading != Loading::Assisted)
}

/// Notes what the catalogue says today, so that the workout reads the same once it is past.
fn describe(work: &mut AssignedExercise, exercise: &Exercise) {
    work.name.clone_from(&exercise.name);
    work.dose.sides = if exercise.per_side { Sides::Each } else { Sides::Together };
}

/// Describes each exercise of a stored workout that has only its id for a name.
pub fn fill_in_names(workout: &mut AssignedWorkout, catalog: &Catalog) {
    let all = workout.blocks.iter_mut().flat_map(|block| &mut block.exercises);
    for work in all.filter(|work| work.name == work.exercise_id.as_str()) {
        if let Some(exercise) = catalog.get(work.exercise_id.as_str()) {
            describe(work, exercise);
        }
    }
}

fn lone_supersets(block: &AssignedBlock) -> Vec<usize> {
    let labels = || block.exercises.iter().map(|work| &work.superset);
    let is_lone =
        |label: &Option<String>| label.is_some() && labels().filter(|&it| it == label).count() < 2;
    labels().enumerate().filter(|(_, label)| is_lone(label)).map(|(at, _)| at).collect()
}

/// An exercise whose partners have gone is done on its own.
pub(super) fn release_lone_supersets(block: &mut AssignedBlock) {
    for at in lone_supersets(block) {
        block.exercises[at].superset = None;
    }
}
