//! What a single workout, a class or a care plan leaves to Spotter: an exercise, a load or a stand-in.

use jiff::civil::Date;

use super::fill::{Filler, Occasion};
use super::sheet::ramp_up_block;
use super::slot::NumberOr;
use super::{Phase, PhaseKind, Sets, Slot, Trainee, Workout, scheme};
use crate::assigned::{AssignedExercise, AssignedWorkout};
use crate::caps;
use crate::catalog::{Ix, Measure};
use crate::code::Code;
use crate::dose::{Dose, Sides, Span, Weight};
use crate::fault::{Fault, Faults};
use crate::history::BlockType;
use crate::load::{Lifter, Method, Plates, Question, Reps, Rule, Scheme, Track};

const STAND_INS: usize = 5;
pub(super) static ANY_WEEK: Phase = Phase {
    kind: PhaseKind::Accumulation,
    weeks: 1,
    sets: None,
    reps: None,
    percent: None,
    rpe: None,
};

impl<'a> Trainee<'a> {
    fn lifter(&self, date: Date) -> Lifter<'a> {
        Lifter::new(self.lifting(), date, [])
    }

    /// What to put on the bar for `load`. None where there is no bar, or their plates can't make it.
    pub fn plates(&self, ix: Ix, load: Weight) -> Option<Plates> {
        Trainee { history: &[], unit: Some(load.unit), ..*self }.lifter(Date::ZERO).plates(ix, load)
    }

    /// `workout`, with their next load on each entry that has none and that their history speaks to.
    #[must_use]
    pub fn loaded(&self, workout: AssignedWorkout) -> AssignedWorkout {
        self.loaded_where(workout, |_| true)
    }

    fn loaded_where(
        &self,
        mut workout: AssignedWorkout,
        is_open: impl Fn(&AssignedExercise) -> bool,
    ) -> AssignedWorkout {
        let (trainee, date) = (self.on(workout.date), workout.date);
        let lifter = std::cell::LazyCell::new(|| trainee.lifter(date));
        for block in &mut workout.blocks {
            for work in
                block.exercises.iter_mut().filter(|it| it.dose.load.is_none() && is_open(it))
            {
                trainee.load(work, block.kind, date, &lifter, work.dose.percent.is_some());
            }
        }
        workout
    }

    /// The same, with ramp-up sets and rests for the heavy barbell work that is written as a percent.
    /// A pull-up or a dip gains a load only from a percent.
    pub(super) fn loaded_and_ramped(&self, workout: AssignedWorkout) -> AssignedWorkout {
        let mut workout = self.loaded_where(workout, |work| {
            let exercise = self.catalog.get(work.exercise_id.as_str());
            work.dose.percent.is_some() || !exercise.is_some_and(|it| it.is_body_alone())
        });
        let (date, written) = (workout.date, std::mem::take(&mut workout.blocks));
        let lifter = std::cell::LazyCell::new(|| self.lifter(date));
        let mut room = caps::BLOCKS.most.saturating_sub(written.len());
        for mut block in written {
            let is_lift = block.kind == BlockType::Main && block.timing.is_none();
            for work in block
                .exercises
                .iter_mut()
                .filter(|work| is_lift && work.reason.is_some() && work.dose.percent.is_some())
            {
                let Some(ix) = self.catalog.by_id(work.exercise_id.as_str()) else { continue };
                let is_warm =
                    workout.exercises().any(|(_, earlier)| earlier.exercise_id == work.exercise_id);
                let Some(ramp) = ramp_up_block(work, lifter.ramp_up(ix, &work.dose)) else {
                    continue;
                };
                let slot = slot_of(work, block.kind);
                let scheme = scheme::as_written(&slot, &ANY_WEEK);
                work.dose.rest_seconds = scheme::rest_seconds(&slot, &self.catalog[ix], &scheme);
                if !is_warm && room > 0 {
                    room -= 1;
                    workout.blocks.push(ramp);
                }
            }
            workout.blocks.push(block);
        }
        workout
    }

    /// Gives `work` a load. One that rests on nothing of theirs is given only if it `may_guess`.
    fn load(
        &self,
        work: &mut AssignedExercise,
        kind: BlockType,
        date: Date,
        lifter: &Lifter,
        may_guess: bool,
    ) {
        let Some(ix) = self.catalog.by_id(work.exercise_id.as_str()) else { return };
        let (dose, measure) = (work.dose, Measure::of(&work.dose));
        let metres = dose.distance_m.map(|it| Span::new(it.min as u32, it.max as u32));
        let Some(Span { min, max }) = dose.reps.or(metres).or(dose.seconds) else { return };
        let scheme = Scheme {
            rule: match (dose.percent, dose.rpe) {
                (Some(_), _) => Rule::Percent,
                (None, Some(_)) => Rule::Rpe,
                (None, None) => Rule::Double,
            },
            sets: dose.sets.max(1),
            dose: measure,
            range: Reps { low: min.max(1), high: max.max(min).max(1), amrap: dose.amrap },
            keeps_range: true,
            percent: dose.percent,
            rpe: dose.rpe,
            is_deload: false,
        };
        let step = lifter.next(&Question {
            exercise: ix,
            date,
            scheme,
            method: Method::default(),
            track: Track::default(),
            is_warmup: kind.is_drill() && dose.percent.is_none(),
            start: date,
            phase_start: date,
            adaptation: self.profile.adaptation(self.catalog, ix),
            strength: self.profile.strength,
        });
        if step.dose.load.is_some() && (may_guess || !step.is_guess) {
            let reps = dose
                .reps
                .zip(step.dose.reps)
                .map(|(written, next)| Span { min: next.min, ..written });
            let Dose { load, assisted, amrap, .. } = step.dose;
            (work.dose, work.reason) = (Dose { reps, load, assisted, amrap, ..dose }, step.reason);
        }
    }

    /// What they can do in place of `work`, closest first, each with a dose and a load of its own.
    pub fn stand_ins(
        &self,
        work: &AssignedExercise,
        kind: BlockType,
        date: Date,
    ) -> Vec<AssignedExercise> {
        let Some(from) = self.catalog.by_id(work.exercise_id.as_str()) else { return Vec::new() };
        let (trainee, lifter) = (self.on(date), self.lifter(date));
        let stand_in = |ix| {
            let mut other = trainee.in_place_of(work, kind, from, ix);
            trainee.load(&mut other, kind, date, &lifter, true);
            other.adapt(trainee.profile.adaptation(self.catalog, ix));
            other
        };
        trainee.substitutes(from).into_iter().take(STAND_INS).map(stand_in).collect()
    }

    /// `to`, with no load and as much of the dose of `work`, which is of `from`, as suits it.
    pub(super) fn in_place_of(
        &self,
        work: &AssignedExercise,
        kind: BlockType,
        from: Ix,
        to: Ix,
    ) -> AssignedExercise {
        let exercise = &self.catalog[to];
        let slot = slot_of(work, kind).fitted_to(exercise, Some(&self.catalog[from]), false);
        let scheme = scheme::fitted(&slot, &ANY_WEEK, exercise, false);
        let amount_in = |measure| (scheme.dose == measure).then_some(scheme.range);
        // A long rest was for the heavy lift. A short one sets the workout's pace, and stays.
        let own_rest =
            scheme::rest_seconds(&Slot { rest_seconds: None, ..slot.clone() }, exercise, &scheme)
                .filter(|_| self.catalog[from].is_main_lift());
        let dose = Dose {
            reps: amount_in(Measure::Reps).map(|reps| Span::new(reps.low, reps.high)),
            seconds: amount_in(Measure::Time).map(|seconds| Span::exactly(seconds.low)),
            distance_m: amount_in(Measure::Distance).map(|metres| Span::exactly(metres.low.into())),
            rpe: work.dose.rpe,
            as_reserve: work.dose.as_reserve,
            rest_seconds: slot.rest_seconds.map(|rest| own_rest.map_or(rest, |own| own.min(rest))),
            sides: if exercise.per_side { Sides::Each } else { Sides::Together },
            ..Dose::of_sets(scheme.sets)
        };
        AssignedExercise {
            superset: work.superset.clone(),
            ..AssignedExercise::new(exercise.id.clone(), &exercise.name, dose)
        }
    }

    /// Gives an exercise to each entry that has patterns or muscles and no id.
    pub(super) fn choose_for(&self, workout: &mut Workout) -> Result<(), Faults> {
        let entries =
            || workout.blocks.iter().flat_map(|block| block.sets.iter().map(|it| (block.kind, it)));
        let is_open = |sets: &Sets| !sets.patterns.is_empty() || !sets.muscles.is_empty();
        let slot = |(kind, sets): (BlockType, &Sets)| {
            let Sets { patterns, muscles, .. } = *sets;
            Slot {
                exercise_id: sets.exercise_id.clone(),
                patterns,
                muscles,
                ..slot_of(&sets.clone().into(), kind)
            }
        };
        let (date, mut faults, mut chosen) = (workout.date, Faults::default(), Vec::new());
        if entries().any(|(_, sets)| is_open(sets)) {
            let (days, lifter) = ([entries().map(slot).collect()], self.lifter(date));
            let occasion = Occasion { day: 0, date, week: None, lifter: &lifter };
            chosen = Filler::new(&days, date, self.on(date)).fill(occasion);
        }
        let mut chosen = chosen.into_iter();
        for (at, block) in workout.blocks.iter_mut().enumerate() {
            for (entry, sets) in block.sets.iter_mut().enumerate() {
                let choice = chosen.next().flatten().map(|ix| &self.catalog[ix]);
                let is_unknown = sets
                    .exercise_id
                    .as_ref()
                    .is_some_and(|id| self.catalog.get(id.as_str()).is_none());
                let fault = match choice {
                    _ if is_unknown || !is_open(sets) && sets.exercise_id.is_some() => continue,
                    _ if !is_open(sets) => {
                        Fault::new(Code::MissingField, "missing; give it, or patterns or muscles")
                    }
                    _ if sets.load_kg.or(sets.load_lb).is_some() => Fault::new(
                        Code::InvalidValue,
                        "a load belongs to one exercise; give its id alone",
                    ),
                    None => Fault::new(
                        Code::InvalidValue,
                        "nothing of that kind fits their limits and equipment",
                    ),
                    Some(exercise) => {
                        let written = slot((block.kind, sets));
                        let named = written
                            .exercise_id
                            .as_ref()
                            .and_then(|id| self.catalog.get(id.as_str()));
                        let scheme = scheme::fitted(
                            &written.fitted_to(exercise, named, false),
                            &ANY_WEEK,
                            exercise,
                            false,
                        );
                        let amount_in = |measure| (scheme.dose == measure).then_some(scheme.range);
                        (sets.exercise_id, sets.count) = (Some(exercise.id.clone()), scheme.sets);
                        (sets.reps, sets.reps_max) = (amount_in(Measure::Reps), None);
                        sets.seconds = amount_in(Measure::Time).map(|it| it.low);
                        sets.distance_m = amount_in(Measure::Distance).map(|it| it.low.into());
                        continue;
                    }
                };
                faults.push(fault.at(format!("blocks[{at}].sets[{entry}].exercise_id")));
            }
        }
        faults.or(())
    }
}

/// The slot that asks for `work`.
fn slot_of(work: &AssignedExercise, kind: BlockType) -> Slot {
    let dose = work.dose;
    let reps = dose.reps.map(|reps| Reps { low: reps.min, high: reps.max, amrap: dose.amrap });
    let distance_m = dose.distance_m.filter(|_| reps.is_none()).map(|metres| metres.min as u32);
    Slot {
        exercise_id: Some(work.exercise_id.clone()),
        sets: Some(NumberOr::Number(dose.sets)),
        reps,
        distance_m,
        seconds: dose
            .seconds
            .filter(|_| reps.is_none() && distance_m.is_none())
            .map(|seconds| seconds.min),
        rest_seconds: dose.rest_seconds,
        ..Slot::of(kind)
    }
}
