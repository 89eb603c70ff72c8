//! What was done, written in full or as differences from a plan.

use std::cell::LazyCell;

use jiff::civil::Date;

use super::bounds;
use super::done::blank_set;
use super::strict::{StrictIds, meant_among};
use super::workout::written_load;
use super::{Done, Trainee};
use crate::assigned::{AssignedExercise, AssignedWorkout};
use crate::catalog::{Catalog, Ix};
use crate::code::Code;
use crate::dose::Weight;
use crate::fault::{Fault, Faults};
use crate::fields::Fields;
use crate::history::{BlockType, LoggedSet, LoggedWorkout, SetKind, Slips, pains};
use crate::ids::ExerciseId;
use crate::load::was_a_guess;
use crate::warning::Warning;

/// A load is queried if it is this many times what was planned, and this many kilograms more.
const FAR_OVER: (f64, f64) = (1.3, 10.0);
/// Up to this many times what they have lifted before, it is not.
const NEAR_THE_BEST: f64 = 1.1;
const FASTEST_METRES_A_SECOND: f64 = 12.5;

/// The most that `plan` asks of the exercise `id`, if that is far under `load` and was no guess.
pub(super) fn far_under(plan: &AssignedWorkout, id: &ExerciseId, load: Weight) -> Option<Weight> {
    let entries = plan.exercises().map(|(_, work)| work).filter(|it| it.exercise_id == *id);
    let loaded = entries.filter_map(|it| Some((it.dose.load?, it.reason.as_deref())));
    let (planned, reason) = loaded.max_by(|a, b| a.0.kg().total_cmp(&b.0.kg()))?;
    let most = (planned.kg() * FAR_OVER.0).max(planned.kg() + FAR_OVER.1);
    (load.kg() > most && !reason.is_some_and(was_a_guess)).then_some(planned)
}

/// One workout as it went.
#[derive(Debug, Clone, PartialEq)]
pub struct Log {
    pub date: Date,
    pub notes: Option<String>,
    pub sets: Vec<Done>,
    /// `sets` is all that was done, though there is a plan.
    pub full: bool,
}

impl Log {
    /// The sets to store. A log records what happened, so a broken limit is only a warning.
    ///
    /// It merges into any `earlier` log of the workout: what it doesn't mention stays as logged.
    pub fn record(
        &self,
        plan: Option<&AssignedWorkout>,
        earlier: Option<&LoggedWorkout>,
        trainee: Trainee,
    ) -> Result<(LoggedWorkout, Vec<Warning>), Faults> {
        let planned = plan.map(|plan| planned_sets(plan, trainee)).unwrap_or_default();
        let logged = earlier.map_or(&[][..], |earlier| &earlier.sets);
        bounds::WORKOUT_ENTRIES.check(self.sets.len()).map_err(|fault| fault.at("sets"))?;
        let known = [&planned, logged].concat();
        let log = self.with_ids(&known, trainee.catalog).joined(logged, &planned, trainee.catalog);
        let log = log.with_reasons(trainee);
        log.check(&known, trainee)?;
        let mut workout = match earlier {
            Some(earlier) => log.merged(earlier, &planned, trainee)?,
            None => LoggedWorkout {
                title: plan.and_then(|plan| plan.name.clone()),
                goal: plan.and_then(|plan| plan.goal),
                notes: log.notes.clone(),
                sets: log.over(&planned, trainee),
                ..LoggedWorkout::new(self.date.into())
            },
        };
        workout.started = self.date.to_datetime(workout.started.time());
        if workout.sets.is_empty() {
            return Err(Fault::new(Code::InvalidValue, "no set was done").at("sets").into());
        }
        log.check_pace(&workout, trainee.catalog).map_err(|fault| fault.at("sets"))?;
        let mut warnings = broken_limits(&workout, trainee.on(self.date));
        let this = std::slice::from_ref(&workout);
        warnings.extend(pains(this, trainee.history, trainee.catalog, |_, _| None));
        warnings.extend(plan.into_iter().flat_map(|plan| log.far_over(plan, &workout, trainee)));
        warnings.extend(log.unmentioned(&workout).filter(|_| self.full));
        Ok((workout, warnings))
    }

    /// Refuses a run or a walk of this log's that is faster than anybody can go.
    fn check_pace(&self, workout: &LoggedWorkout, catalog: &Catalog) -> Result<(), Fault> {
        let too_fast = |set: &LoggedSet| {
            let (metres, seconds) = set.distance_m.zip(set.seconds)?;
            let is_on_foot = catalog[set.find_in(catalog)?].is_on_foot();
            let is_ours = self.sets.iter().any(|done| done.exercise_id == set.exercise_id);
            (is_on_foot && is_ours && metres > seconds * FASTEST_METRES_A_SECOND).then(|| {
                format!("{}: nobody covers {metres} m in {seconds} s; check both", set.name)
            })
        };
        let message = workout.sets.iter().find_map(too_fast);
        message.map_or(Ok(()), |message| Err(Fault::new(Code::OutOfRange, message)))
    }

    /// This log, with an id for each name that is of one of the `known` sets, or leaves no doubt.
    fn with_ids(&self, known: &[LoggedSet], catalog: &Catalog) -> Self {
        let mut known: Vec<Ix> = known.iter().filter_map(|set| set.find_in(catalog)).collect();
        known.sort_unstable();
        known.dedup();
        let mut log = self.clone();
        let settled = |name: &mut ExerciseId, known: &[Ix]| {
            if catalog.by_id(name.as_str()).is_none()
                && let Some(ix) = meant_among(catalog, name.as_str(), known)
            {
                *name = catalog[ix].id.clone();
            }
        };
        for done in &mut log.sets {
            // What was done in place of a planned exercise is not looked for in the plan.
            settled(&mut done.exercise_id, if done.instead_of.is_some() { &[] } else { &known });
            done.instead_of.iter_mut().for_each(|name| settled(name, &known));
        }
        log
    }

    /// A warning for each load that it states which is far over both the plan and their best.
    fn far_over(
        &self,
        plan: &AssignedWorkout,
        workout: &LoggedWorkout,
        trainee: Trainee,
    ) -> Vec<Warning> {
        let Trainee { catalog, history, .. } = trainee;
        let slips = LazyCell::new(|| Slips::among(history.iter().chain([workout]), catalog));
        let doubt = |done: &Done| {
            let (id, load) = (&done.exercise_id, written_load(done.load_kg, done.load_lb)?);
            let exercise = catalog.get(id.as_str()).filter(|it| it.loading.is_implement())?;
            let planned = far_under(plan, id, load).filter(|_| !done.confirmed)?;
            let earlier = history.iter().filter(|it| it.date() < self.date).flat_map(|it| &it.sets);
            let mut lifted = earlier.filter(|set| set.is_of(id, catalog) && slips.believes(set));
            let is_usual =
                lifted.any(|set| set.weight.is_some_and(|it| it.kg() * NEAR_THE_BEST >= load.kg()));
            // A weight that is past believing has a warning of its own.
            let is_a_slip =
                workout.sets.iter().any(|set| set.exercise_id == *id && slips.contains(set));
            let message = format!(
                "{} at {load} is far over the {planned} that was planned. It is kept; if it was \
                 mistyped, log it again with the right weight, and if not, confirm it \
                 (\"confirmed\": true)",
                exercise.name
            );
            (!is_usual && !is_a_slip).then(|| Warning::new(Code::ImplausibleWeight, message))
        };
        self.sets.iter().filter_map(doubt).collect()
    }

    /// This log, with each exercise that it changes under the id that the `logged` or `planned`
    /// sets have for it. Two ids of one exercise stay apart where the plan or the log has both.
    fn joined(&self, logged: &[LoggedSet], planned: &[LoggedSet], catalog: &Catalog) -> Self {
        let has = |sets: &[LoggedSet], id: &ExerciseId| sets.iter().any(|it| it.exercise_id == *id);
        let mut log = self.clone();
        for done in &mut log.sets {
            let target = done.instead_of.as_mut().unwrap_or(&mut done.exercise_id);
            let is_other_id = |set: &&LoggedSet| {
                let id = &set.exercise_id;
                set.is_of(target, catalog)
                    && catalog.by_id(id.as_str()).is_some()
                    && !(has(planned, target) && has(planned, id))
                    && self.sets.iter().all(|other| other.target() != id)
            };
            if !has(logged, target)
                && let Some(set) = logged.iter().chain(planned).find(is_other_id)
            {
                *target = set.exercise_id.clone();
            }
        }
        log
    }

    /// `base` with this log's differences made.
    pub(super) fn over(&self, base: &[LoggedSet], trainee: Trainee) -> Vec<LoggedSet> {
        let mut sets = Vec::new();
        if !self.full {
            // The sets that lead up to a lift go if the lift does.
            let is_for_nothing = |set: &LoggedSet| {
                let mut about =
                    self.sets.iter().filter(|done| *done.target() == set.exercise_id).peekable();
                about.peek().is_some()
                    && about.all(|it| it.count == Some(0) || it.exercise_id != set.exercise_id)
            };
            let unchanged = |set: &LoggedSet| {
                self.sets.iter().all(|done| !done.replaces(set)) && !is_for_nothing(set)
            };
            sets.extend(base.iter().cloned().enumerate().filter(|(_, set)| unchanged(set)));
        }
        for (index, done) in self.sets.iter().enumerate() {
            let earlier = self.sets[..index].iter().filter(|other| other.target() == done.target());
            let taken = earlier.map(|other| other.stated_count().unwrap_or(1)).sum();
            let is_last =
                self.sets[index + 1..].iter().all(|other| other.target() != done.target());
            let own = base.iter().enumerate().filter(|(_, set)| done.replaces(set));
            sets.extend(done.sets(&own.collect::<Vec<_>>(), taken, is_last, trainee));
        }
        if !self.full {
            sets.sort_by_key(|&(at, _)| at);
        }
        sets.into_iter().map(|(_, set)| set).collect()
    }

    fn check(&self, planned: &[LoggedSet], trainee: Trainee) -> Result<(), Faults> {
        let (mut fields, mut ids) = (Fields::default(), StrictIds::new(trainee));
        fields.date("date", Some(self.date));
        fields.notes(self.notes.as_deref());
        fields.each("sets", &self.sets, |done| done.check(planned, &mut ids));
        fields.or(())
    }
}

/// The plan as if it was done to the letter. A planned RPE is an aim, and no report.
fn planned_sets(plan: &AssignedWorkout, trainee: Trainee) -> Vec<LoggedSet> {
    let is_worked = |id: &ExerciseId| {
        plan.exercises().any(|(kind, work)| kind != BlockType::Warmup && work.exercise_id == *id)
    };
    let mut supersets: Vec<(usize, &String)> = Vec::new();
    let mut all = Vec::new();
    for (at, block) in plan.blocks.iter().enumerate() {
        for AssignedExercise { exercise_id, dose, superset, .. } in &block.exercises {
            let superset = superset.as_ref().map(|label| {
                supersets.iter().position(|&each| each == (at, label)).unwrap_or_else(|| {
                    supersets.push((at, label));
                    supersets.len() - 1
                })
            });
            let is_ramp = block.kind == BlockType::Warmup && is_worked(exercise_id);
            let set = LoggedSet {
                kind: if is_ramp { SetKind::Warmup } else { SetKind::Normal },
                weight: dose.load,
                reps: dose.reps.map(|reps| reps.min),
                seconds: dose.seconds.map(|seconds| seconds.min.into()),
                distance_m: dose.distance_m.map(|metres| metres.min),
                superset: superset.map(|number| number as u32),
                block_type: Some(block.kind),
                ..blank_set(exercise_id, trainee)
            };
            all.extend(std::iter::repeat_n(set, dose.sets as usize));
        }
    }
    all
}

fn broken_limits(workout: &LoggedWorkout, trainee: Trainee) -> Vec<Warning> {
    let broken = workout.runs().filter_map(|sets| {
        let ix = sets[0].find_in(trainee.catalog)?;
        let limit = trainee.profile.restriction(trainee.catalog, ix)?;
        let message = format!("{} is logged, though it {limit}", sets[0].name);
        Some(Warning::new(Code::RestrictedExercise, message))
    });
    broken.collect()
}
