//! What a member has done and is to do on other days, as far as it bears on one class.

use std::sync::Arc;

use jiff::civil::Date;

use super::dosage;
use crate::assigned::AssignedWorkout;
use crate::catalog::{Catalog, Exercise, Function, Ix, Loading, Muscle, Pattern, Worth};
use crate::dose::{Dose, Unit, Weight};
use crate::history::{BlockType, History, LoggedSet, LoggedWorkout, usual_unit};
use crate::ids::ExerciseId;
use crate::load::{Lifting, Weights};
use crate::select::Profile;
use crate::vocab::Set;

/// How many days before and after a class are looked at.
pub const DAYS_REMEMBERED: i32 = 49;
pub const DAYS_AHEAD: i32 = 6;
/// A main lift is held, and other work is familiar, if it was done within this many days.
const LATELY: i32 = 28;
/// After this many days of a main lift it gives way to the next best.
const DAYS_HELD: i32 = 35;
/// Other work stops being familiar once it has been done on this many of the days remembered.
const STALE_DAYS: usize = 6;
/// It isn't familiar for this long after it was done, so that two visits in a row differ.
const DAYS_BETWEEN: i32 = 4;
const NEAR_DAYS: i32 = 3;
/// So many days in a row at the top of its range outgrow an exercise that takes no load.
const DAYS_TO_MASTER: usize = 2;

/// What every week should have.
pub(super) const WEEK_NEEDS: [&[Pattern]; 4] = [
    &[Pattern::Squat, Pattern::Lunge],
    &[Pattern::Hinge],
    &[Pattern::HorizontalPush, Pattern::VerticalPush],
    &[Pattern::HorizontalPull, Pattern::VerticalPull],
];

/// All that is stored of a member's training, around the day of one class.
#[derive(Debug, Clone)]
pub struct Background {
    /// With the member's own names for exercises.
    pub catalog: Arc<Catalog>,
    pub history: Arc<History>,
    /// The one that they chose.
    pub unit: Option<Unit>,
    pub body_weight: Option<Weight>,
    pub weights: Option<Weights>,
    /// Their other classes, finished or planned.
    pub visits: Vec<Visit>,
    /// Their workouts that are still to do.
    pub planned: Vec<AssignedWorkout>,
    /// Their programmes' sessions on the day.
    pub due: Vec<AssignedWorkout>,
    pub dislikes: Vec<ExerciseId>,
}

/// A member's part in another class.
#[derive(Debug, Clone, PartialEq)]
pub struct Visit {
    pub date: Date,
    pub work: Vec<Performed>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Performed {
    pub block: usize,
    pub exercise: ExerciseId,
    pub dose: Dose,
    /// A coach chose it.
    pub is_pinned: bool,
}

/// One exercise on one day.
#[derive(Clone, Copy)]
struct Occasion {
    /// Days before the class. It is negative for what is planned after it.
    ago: i32,
    exercise: Ix,
    /// 0 if it opened the day, 1 if it came second, and otherwise 2.
    place: usize,
    is_pinned: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Training {
    pub(super) source: Option<(Date, Background)>,
    /// One for each pattern at most.
    pub(super) held: Vec<Ix>,
    /// Main lifts that have had their weeks.
    pub(super) stale: Vec<Ix>,
    /// All that they do on days near this one.
    pub(super) near: Vec<Ix>,
    pub(super) familiar: Vec<Ix>,
    pub(super) outgrown: Vec<Ix>,
    /// Each with its working sets, as the programme has them.
    due: Vec<(Ix, Vec<Dose>)>,
    /// The patterns of the lifts on their other days from Monday to Sunday.
    week: Set<Pattern>,
    /// The patterns of the lifts on days near this one.
    pub(super) lifted: Set<Pattern>,
    /// The patterns that open another of their days within a week.
    pub(super) opened: Set<Pattern>,
    /// The heavy lifts of the day before, the day after and the day itself.
    pub(super) heavy: Vec<Ix>,
}

impl Background {
    pub(super) fn lifting(&self) -> Lifting<'_> {
        let history = self.history.workouts();
        Lifting {
            catalog: &self.catalog,
            history,
            unit: usual_unit(self.unit, history),
            body: self.body_weight,
            weights: self.weights.as_ref(),
        }
    }

    /// Latest first. A day with a class counts as that class, less what its log shows was not done.
    fn occasions(&self, date: Date, catalog: &Catalog) -> Vec<Occasion> {
        let ago = |day: Date| (date - day).get_days();
        let find = |id: &ExerciseId| catalog.by_id(id.as_str()).map(|ix| catalog.canonical(ix));
        let mut all = Vec::new();
        for Visit { date, work } in &self.visits {
            all.extend(work.iter().filter_map(|it| {
                // A circuit's first station opens nothing.
                let is_straight_sets = it.dose.reps.is_some() && it.dose.sets > 1;
                let (place, is_pinned) =
                    (if is_straight_sets { it.block.min(2) } else { 2 }, it.is_pinned);
                Some(Occasion { ago: ago(*date), exercise: find(&it.exercise)?, place, is_pinned })
            }));
        }
        let mut add_day = |day: Date, ids: &mut dyn Iterator<Item = &ExerciseId>| {
            let (ago, known) = (ago(day), all.len());
            let had_class = all.iter().any(|it| it.ago == ago);
            for exercise in ids.filter_map(find).filter(|&ix| !catalog[ix].is_drill()) {
                if !all.iter().any(|it| (it.ago, it.exercise) == (ago, exercise)) {
                    let place = if had_class { 2 } else { (all.len() - known).min(2) };
                    all.push(Occasion { ago, exercise, place, is_pinned: false });
                }
            }
        };
        for log in self.logs_before(date) {
            let worked = log.runs().filter(|sets| sets.iter().any(LoggedSet::is_working));
            add_day(log.date(), &mut worked.map(|sets| sets[0].canonical_id(&self.catalog)));
        }
        for plan in self.planned.iter().filter(|plan| plan.date != date) {
            let working = plan.exercises().filter(|(kind, _)| *kind != BlockType::Warmup);
            add_day(plan.date, &mut working.map(|(_, work)| &work.exercise_id));
        }
        all.sort_by_key(|it| (it.ago, it.place));
        all
    }

    /// Latest first.
    fn logs_before(&self, date: Date) -> impl Iterator<Item = &LoggedWorkout> {
        let earlier = self.history.workouts().iter().rev().filter(move |log| log.date() < date);
        earlier.take_while(move |log| (date - log.date()).get_days() <= DAYS_REMEMBERED)
    }

    /// Whether their last days of `exercise` all reached the top of `dose`, with no pain.
    fn has_mastered(&self, exercise: &Exercise, dose: Dose, date: Date) -> bool {
        let is_top = |set: &LoggedSet| {
            set.pain.unwrap_or_default() == 0
                && set.reps >= dose.reps.map(|reps| reps.max)
                && set.seconds >= dose.seconds.map(|seconds| seconds.max.into())
        };
        let days = self.logs_before(date).filter_map(|log| {
            let own = log.runs().filter(|sets| sets[0].is_of(&exercise.id, &self.catalog));
            let sets: Vec<_> = own.flatten().filter(|set| set.is_working()).collect();
            (!sets.is_empty()).then(|| sets.len() > 1 && sets.into_iter().all(is_top))
        });
        days.take(DAYS_TO_MASTER).filter(|&was_top| was_top).count() == DAYS_TO_MASTER
    }
}

impl Training {
    /// For a class on `date`, which is planned from `catalog`.
    pub fn new(background: Background, date: Date, profile: &Profile, catalog: &Catalog) -> Self {
        let all = background.occasions(date, catalog);
        let patterns = |counts: &dyn Fn(&Occasion) -> bool| -> Set<Pattern> {
            all.iter()
                .filter(|it| counts(it))
                .filter_map(|it| catalog[it.exercise].movement_pattern)
                .collect()
        };
        let weekday = i32::from(date.weekday().to_monday_zero_offset());
        let is_lift = |it: &Occasion| is_lift(&catalog[it.exercise]);
        let is_heavy_and_near =
            |it: &&Occasion| it.ago.abs() <= 1 && is_heavy(&catalog[it.exercise]);
        let [held, stale] = held(&all, catalog);
        let mut training = Self {
            week: patterns(&|it| (weekday - 6..=weekday).contains(&it.ago) && is_lift(it)),
            lifted: patterns(&|it| it.ago.abs() <= NEAR_DAYS && is_lift(it)),
            opened: patterns(&|it| it.ago.abs() <= DAYS_AHEAD && it.place == 0),
            heavy: all.iter().filter(is_heavy_and_near).map(|it| it.exercise).collect(),
            held,
            stale,
            near: all.iter().filter(|it| it.ago.abs() <= NEAR_DAYS).map(|it| it.exercise).collect(),
            familiar: familiar(&all),
            due: due(&background.due, catalog),
            ..Self::default()
        };
        training.move_up(&background, date, profile, catalog);
        let is_liked = |ix: &Ix| !background.dislikes.contains(&catalog[*ix].id);
        training.held.retain(is_liked);
        training.familiar.retain(|ix| {
            is_liked(ix) && !training.held.contains(ix) && !training.stale.contains(ix)
        });
        Self { source: Some((date, background)), ..training }
    }

    /// Work with no load that they have mastered hands its place to the next version up.
    fn move_up(
        &mut self,
        background: &Background,
        date: Date,
        profile: &Profile,
        catalog: &Catalog,
    ) {
        let mut harder_ones = [Vec::new(), Vec::new()];
        for (list, harder_ones) in
            [&mut self.held, &mut self.familiar].into_iter().zip(&mut harder_ones)
        {
            list.retain(|&ix| {
                let exercise = &catalog[ix];
                let harder = exercise.harder.iter().filter_map(|id| catalog.by_id(id.as_str()));
                let harder: Vec<Ix> =
                    harder.filter(|&it| profile.exclusion(catalog, it).is_none()).collect();
                let is_outgrown = !exercise.loading.is_implement()
                    && exercise.loading != Loading::Assisted
                    && !harder.is_empty()
                    && profile.adaptation(catalog, ix).max_rpe.is_none()
                    && background.has_mastered(exercise, dosage::usual(profile, exercise, 1), date);
                if is_outgrown {
                    harder_ones.extend(harder);
                    self.outgrown.push(ix);
                }
                !is_outgrown
            });
            list.append(harder_ones);
        }
        self.familiar.retain(|ix| !self.outgrown.contains(ix));
    }

    pub(super) fn due(&self) -> impl Iterator<Item = Ix> {
        self.due.iter().map(|&(ix, _)| ix)
    }

    pub(super) fn is_due(&self, ix: Ix) -> bool {
        self.due_sets(ix).is_some()
    }

    pub(super) fn due_sets(&self, ix: Ix) -> Option<&[Dose]> {
        self.due.iter().find(|&&(due, _)| due == ix).map(|(_, sets)| sets.as_slice())
    }

    /// `need` is a position in [`WEEK_NEEDS`].
    pub(super) fn week_lacks(&self, need: usize) -> bool {
        !self.week.intersects(Set::of(WEEK_NEEDS[need]))
    }

    /// 2 if heavy work on a day next to this one has the pattern, primary muscle or legs of `exercise`,
    /// 1 if it has that muscle as a helper, and otherwise 0.
    pub(super) fn soreness(&self, exercise: &Exercise, catalog: &Catalog) -> i32 {
        let overlap = |other: &Exercise| {
            let own: Set<Muscle> = exercise.primary_muscle.into_iter().collect();
            let is_same = other.movement_pattern == exercise.movement_pattern
                || other.primary_muscle == exercise.primary_muscle;
            match other.is_leg_work() && exercise.is_leg_work() {
                true => 4,
                false if is_same => 2,
                false => i32::from(other.muscles().intersects(own)),
            }
        };
        self.heavy
            .iter()
            .map(|&ix| overlap(&catalog[ix]))
            .max()
            .filter(|_| is_heavy(exercise))
            .unwrap_or(0)
    }
}

/// A strength exercise, other than one that is mostly done for the breath, as a thruster is.
pub(super) fn is_lift(exercise: &Exercise) -> bool {
    exercise.is_main_lift() && !exercise.function_tags.contains(Function::Capacity)
}

/// The steps of `whole_body` for each part of a whole workout: a lift for each of the week's needs,
/// core work, and work for the breath.
pub(super) const BODY_PARTS: [usize; 6] = [2, 2, 2, 2, 1, 1];

/// Which of them it is. A token lift, such as a squeeze of the shoulder blades, is none.
pub(super) fn body_part(exercise: &Exercise) -> Option<usize> {
    let pattern = exercise.movement_pattern?;
    match pattern {
        _ if is_lift(exercise) => (WEEK_NEEDS.iter().position(|it| it.contains(&pattern)))
            .filter(|_| exercise.worth > Worth::Minor),
        Pattern::Core => Some(4),
        _ => exercise.function_tags.contains(Function::Capacity).then_some(5),
    }
}

/// A primary lift with a weight, or of the whole body.
fn is_heavy(exercise: &Exercise) -> bool {
    exercise.function_tags.contains(Function::PrimaryStrength)
        && (exercise.loading.is_implement() || exercise.loading == Loading::BodyWeight)
}

/// For each pattern: the lift that a coach last chose, or else the one that last came earliest in
/// a day. Those that are still held come first, and then those that have had their weeks.
fn held(all: &[Occasion], catalog: &Catalog) -> [Vec<Ix>; 2] {
    let lifts = || all.iter().filter(|it| it.ago > 0 && is_lift(&catalog[it.exercise]));
    let patterns: Set<Pattern> =
        lifts().filter_map(|it| catalog[it.exercise].movement_pattern).collect();
    let main_lift = |pattern: Pattern| {
        let own =
            || lifts().filter(move |it| catalog[it.exercise].movement_pattern == Some(pattern));
        let lately = own().filter(|it| it.ago <= LATELY);
        let chosen = lately.min_by_key(|it| (it.place, !it.is_pinned, it.ago))?;
        let run = own().filter(|it| it.place == chosen.place && it.ago >= chosen.ago);
        let first = run.take_while(|it| it.exercise == chosen.exercise).last().unwrap_or(chosen);
        Some((chosen.exercise, first.ago < DAYS_HELD || chosen.is_pinned))
    };
    let all: Vec<(Ix, bool)> = patterns.iter().filter_map(main_lift).collect();
    [true, false].map(|is_held| all.iter().filter(|it| it.1 == is_held).map(|it| it.0).collect())
}

fn familiar(all: &[Occasion]) -> Vec<Ix> {
    let mut past: Vec<(Ix, i32)> = all
        .iter()
        .filter(|it| it.ago > 0 && it.place > 0)
        .map(|it| (it.exercise, it.ago))
        .collect();
    past.sort_unstable();
    let is_familiar = |days: &&[(Ix, i32)]| {
        (DAYS_BETWEEN..=LATELY).contains(&days[0].1) && days.len() < STALE_DAYS
    };
    past.chunk_by(|a, b| a.0 == b.0).filter(is_familiar).map(|days| days[0].0).collect()
}

fn due(sessions: &[AssignedWorkout], catalog: &Catalog) -> Vec<(Ix, Vec<Dose>)> {
    let blocks = sessions.iter().flat_map(|session| &session.blocks);
    let runs = blocks
        .filter(|it| it.kind == BlockType::Main && it.timing.is_none())
        .flat_map(|it| it.runs());
    let lifts = runs.filter_map(|run| {
        let ix = catalog.canonical(catalog.by_id(run[0].exercise_id.as_str())?);
        Some((ix, run.iter().map(|work| work.dose).collect()))
    });
    lifts.collect()
}

/// What `pattern` counts as for variety. A raise adds none to a curl, nor one press to another
/// unless the template's `balance` asks for both.
pub(super) fn for_variety(pattern: Pattern, balance: &[Set<Pattern>]) -> Pattern {
    match pattern {
        Pattern::VerticalPush if !balance.contains(&Set::of(&[pattern])) => Pattern::HorizontalPush,
        Pattern::ShoulderIsolation => Pattern::ArmIsolation,
        _ => pattern,
    }
}
