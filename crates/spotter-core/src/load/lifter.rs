//! The one who answers: a person's lifts, their weights and their unit.

use jiff::civil::Date;

use super::attempt::{Attempt, Verdict, followed};
use super::ladder::{ENOUGH_SETS, Ladder};
use super::lift_log::{LiftLog, Outing, Planning};
use super::max::{Growth, working_max};
use super::opening::{least_step_kg, takes_big_steps};
use super::progression::{Progression, Target};
use super::rack::{Rack, SAME, Stock};
use super::ramp::ramp;
use super::reason::Reason;
use super::setback::{days_between, needs_reset};
use super::stages::staged;
use super::warmup::warmup;
use super::{FreshStart, Plates, Question, Scheme, Track, Weights, stretch};
use crate::catalog::{Catalog, Ix, Level, Loading, Measure, Pattern};
use crate::dose::{Dose, Span, Unit, Weight};
use crate::history::LoggedWorkout;

/// With no load to add, a session at the top of the range adds a set, and this many slow the tempo.
const SLOWER: [(usize, &str); 2] = [(2, "3-0-1-0"), (3, "3-2-1-0")];
const MOST_SETS: u32 = 5;
/// What a session adds to a max whose percents rise by the week: for the strong, and for the rest.
const SLOW_GROWTH: (f64, f64) = (0.0035, 0.005);

/// All about a person that their loads depend on.
#[derive(Debug, Clone, Copy)]
pub struct Lifting<'a> {
    pub catalog: &'a Catalog,
    /// Oldest first.
    pub history: &'a [LoggedWorkout],
    pub unit: Unit,
    pub body: Option<Weight>,
    pub weights: Option<&'a Weights>,
}

/// What to do next of one exercise.
#[derive(Debug, Clone, PartialEq)]
pub struct Step {
    /// With no rest or side. `amrap` is for its last set.
    pub dose: Dose,
    pub reason: Option<String>,
    /// There was nothing of the person's to go by.
    pub is_guess: bool,
    /// It is to be made harder in its own way. Only where the method `has_notches`.
    pub is_notch: bool,
    /// The top of its range was met, and there is no load to add.
    pub is_mastered: bool,
    /// Pain or a limit keeps it from being any harder.
    pub is_held_down: bool,
}

/// How the last planned session of an exercise went.
#[derive(Debug, Clone, Copy)]
pub struct Standing {
    pub amount: u32,
    /// How many working sessions of it are remembered.
    pub sessions: usize,
    /// It was met, with no pain and something to spare.
    pub went_well: bool,
    pub needs_reset: bool,
    /// No weight was added, and there is no help left to take away.
    pub is_bare: bool,
}

pub struct Lifter<'a> {
    pub(super) lifting: Lifting<'a>,
    pub(super) log: LiftLog<'a>,
    /// One-rep maxes that were stated, by canonical exercise.
    maxes: Vec<(Ix, f64)>,
    /// The week of the programme that is under way from each of these dates.
    pub(super) weeks: Vec<(Date, u32)>,
}

impl<'a> Lifter<'a> {
    /// For questions about the day `start` and after.
    pub fn new(
        lifting: Lifting<'a>,
        start: Date,
        maxes: impl IntoIterator<Item = (Ix, Weight)>,
    ) -> Self {
        let stated =
            |(ix, max): (Ix, Weight)| (lifting.catalog.canonical(ix), max.to(lifting.unit).amount);
        Self {
            lifting,
            log: LiftLog::new(lifting, start),
            maxes: maxes.into_iter().map(stated).collect(),
            weeks: Vec::new(),
        }
    }

    /// Cycles are counted in these weeks, each from its date, so a pause doesn't use one up.
    #[must_use]
    pub fn in_weeks(self, weeks: Vec<(Date, u32)>) -> Self {
        Self { weeks, ..self }
    }

    /// Goes on where there are other weights to lift.
    pub fn use_weights(&mut self, weights: Option<&'a Weights>) {
        self.lifting.weights = weights;
    }

    pub fn unit(&self) -> Unit {
        self.lifting.unit
    }

    pub fn was_done(&self, ix: Ix, date: Date) -> bool {
        self.log.was_done(ix, date)
    }

    /// Days from the last time that `ix` was worked at to `date`.
    pub fn days_since(&self, ix: Ix, date: Date) -> Option<i32> {
        let last = self.log.before(ix, date).iter().rfind(|outing| outing.is_worked())?;
        Some(days_between(last.date, date))
    }

    /// Takes `dose` as done to the letter on `date`, to project the sessions after it.
    pub fn assume_done(&mut self, ix: Ix, dose: &Dose, date: Date) {
        self.log.assume_done(ix, dose, date);
    }

    /// Notes that what was done of `ix` on `date` was an answer to all of `doses`.
    pub fn note_asked(&mut self, ix: Ix, date: Date, doses: &[(Track, Dose)], is_deload: bool) {
        self.log.note_asked(ix, date, doses, is_deload);
    }

    /// Notes how the session came to be that was answered on `date`. It follows `note_asked`.
    pub(crate) fn note_planning(&mut self, ix: Ix, date: Date, planning: Planning) {
        self.log.note_planning(ix, date, planning);
    }

    pub fn standing(&self, ix: Ix, date: Date) -> Option<Standing> {
        let working =
            || self.log.before(ix, date).iter().filter(|it| it.is_worked() && !it.is_aside());
        let last = *working().next_back()?.attempts.first()?;
        let attempts: Vec<Attempt> =
            working().filter_map(|it| it.attempts.first().copied()).collect();
        let is_bare = match self.rack(ix, None) {
            Some(rack) if rack.loading == Loading::Assisted => rack.above(last.work.load).is_none(),
            _ => last.work.load <= self.log.body(ix) + SAME,
        };
        Some(Standing {
            amount: last.work.amount,
            sessions: working().count(),
            went_well: last.verdict == Verdict::Met && last.pain == 0 && !last.was_all_out(),
            needs_reset: needs_reset(&attempts),
            is_bare,
        })
    }

    /// Whether a one-rep max of `ix` was stated, or shows in what was done before `start`.
    pub fn has_max(&self, ix: Ix, start: Date) -> bool {
        self.max(ix, self.log.before(ix, start), start).is_some()
    }

    pub(super) fn kilogram(&self) -> f64 {
        1.0 / self.lifting.unit.kg()
    }

    pub(super) fn stated_max(&self, ix: Ix) -> Option<f64> {
        let ix = self.lifting.catalog.canonical(ix);
        let stated = self.maxes.iter().find(|&&(own, _)| own == ix).map(|&(_, max)| max);
        stated.filter(|&max| self.takes_a_max(ix) && max > self.log.body(ix))
    }

    /// The max of a pull-up or a dip includes the body, or there is none.
    pub(super) fn takes_a_max(&self, ix: Ix) -> bool {
        match self.lifting.catalog[ix].loading {
            Loading::Assisted => false,
            Loading::BodyWeight => self.lifting.body.is_some(),
            _ => true,
        }
    }

    pub(super) fn max(&self, ix: Ix, outings: &[Outing], start: Date) -> Option<f64> {
        let kg = if self.lifting.catalog[ix].is_leg_work() { 2.0 } else { 1.0 };
        self.grown_max(ix, outings, start, Growth::Usual(kg * self.kilogram()))
    }

    fn grown_max(&self, ix: Ix, outings: &[Outing], start: Date, growth: Growth) -> Option<f64> {
        let stated = self.stated_max(ix);
        let outings = if stated.is_some() { since(outings, start) } else { outings };
        working_max(stated, outings, start, growth).filter(|_| self.takes_a_max(ix))
    }

    fn with_stock<T>(&self, ix: Ix, stated: Option<f64>, then: impl Fn(Stock) -> T) -> T {
        let Lifting { catalog, unit, weights, .. } = self.lifting;
        let exercise = &catalog[catalog.canonical(ix)];
        // Whoever states a machine's load has seen its stack.
        let stated =
            stated.filter(|_| matches!(exercise.loading, Loading::Machine | Loading::Assisted));
        let lifted = self.log.lift(ix).map_or(&[][..], |lift| &lift.lifted);
        let is_new = |load: &f64| lifted.iter().all(|other| (other - load).abs() > SAME);
        let (older, newer) = (stated.filter(is_new), lifted.iter().copied());
        let lifted: Vec<f64> = older.into_iter().chain(newer).collect();
        then(Stock { exercise, unit, weights, lifted: &lifted, body: self.log.body(ix) })
    }

    /// None for what takes no load, unless one is `stated` or was logged the last time.
    pub(super) fn rack(&self, ix: Ix, stated: Option<f64>) -> Option<Rack> {
        let exercise = &self.lifting.catalog[self.lifting.catalog.canonical(ix)];
        let last = self.log.lift(ix).and_then(|it| it.outings.iter().rfind(|it| it.is_worked()));
        let is_weighted = stated.or(self.stated_max(ix)).is_some()
            || last.is_some_and(|last| {
                last.efforts.iter().any(|it| (it.load - self.log.body(ix)).abs() > SAME)
            });
        let takes_load = match exercise.loading {
            Loading::Band | Loading::None => is_weighted,
            Loading::Assisted => is_weighted || !exercise.needs("bands"),
            _ => true,
        };
        takes_load.then(|| self.with_stock(ix, stated, |stock| stock.rack()))
    }

    /// `share` of a dose's load, as a weight that exists. None if there is no lighter one.
    pub fn lighter(&self, ix: Ix, dose: &Dose, share: f64) -> Option<Weight> {
        let (rack, unit) = (self.rack(ix, None)?, self.lifting.unit);
        let load = self.log.whole(ix, dose.load?.to(unit).amount);
        let lighter = Some(rack.at_most(load * share)).filter(|lighter| *lighter < load - SAME)?;
        Some(Weight::new(rack.told(lighter).unwrap_or_default(), unit))
    }

    pub fn plates(&self, ix: Ix, load: Weight) -> Option<Plates> {
        self.with_stock(ix, None, |stock| stock.plates(load))
    }

    /// The sets that lead up to `dose`, if it is a heavy lift.
    pub fn ramp_up(&self, ix: Ix, dose: &Dose) -> Vec<Dose> {
        const MOST_REPS: u32 = 10;
        const MOST_REPS_WITH_NO_BAR: u32 = 5;
        /// With no bar there is one such set, at this share of the load.
        const SHARE_WITH_NO_BAR: f64 = 0.6;
        let (exercise, unit) = (&self.lifting.catalog[ix], self.lifting.unit);
        let has_bar = exercise.loading == Loading::Barbell;
        let most_reps = if has_bar { MOST_REPS } else { MOST_REPS_WITH_NO_BAR };
        let is_heavy = exercise.loading.is_implement()
            && exercise.is_main_lift()
            && dose.reps.is_some_and(|reps| reps.min <= most_reps);
        let (Some(load), Some(rack)) = (dose.load.filter(|_| is_heavy), self.rack(ix, None)) else {
            return Vec::new();
        };
        let bar = self.plates(ix, load).map(|it| Weight::new(it.bar, it.unit).to(unit).amount);
        let is_from_the_floor = exercise.family.as_deref() == Some("deadlift");
        let (load, lighter) =
            (load.to(unit).amount, rack.at_most(load.to(unit).amount * SHARE_WITH_NO_BAR));
        let sets = match has_bar {
            true => ramp(&rack, load, bar.unwrap_or(rack.lightest()), is_from_the_floor),
            false => Vec::from_iter((lighter < load).then_some((lighter, MOST_REPS_WITH_NO_BAR))),
        };
        let is_needed = |&(_, reps): &(f64, u32)| dose.reps.is_some_and(|it| it.min < reps * 4);
        let set = |(load, reps)| Dose {
            reps: Some(Span::exactly(reps)),
            load: Some(Weight::new(load, unit)),
            ..Dose::of_sets(1)
        };
        sets.into_iter().filter(is_needed).map(set).collect()
    }

    /// A load comes from the exercise's own record, or as a marked estimate from a related lift's.
    pub fn next(&self, question: &Question) -> Step {
        let Question { exercise: ix, date, start, adaptation, ref method, .. } = *question;
        let rack = self.rack(ix, method.fresh_start.and_then(|it| it.load).or(method.start_load));
        let all = self.log.before(ix, date);
        let is_stated = self.stated_max(ix).or(method.start_load).is_some();
        let outings = if is_stated { since(all, start) } else { all };
        let slowly = if question.strength == Level::High { SLOW_GROWTH.0 } else { SLOW_GROWTH.1 };
        let max = match method.builds {
            true => self.grown_max(ix, outings, start, Growth::Share(slowly)),
            false => self.max(ix, outings, start),
        };
        let mut attempts = followed(outings, question.track, &question.scheme, is_stated);
        if method.start_percent.and(max).is_some() {
            attempts.drain(..attempts.iter().take_while(|it| it.asked.is_none()).count());
        }
        let (scheme, by_stage) = staged(question.scheme, method, &attempts);
        let capped = |rpe: u8| scheme.capped(rpe.into(), rack.is_some());
        let scheme = adaptation.max_rpe.map_or(scheme, capped);
        let least_step = least_step_kg(&self.lifting.catalog[ix]) * self.kilogram();
        let (increment, kilogram) = (method.increment, self.kilogram());
        let takes_big_steps = takes_big_steps(&self.lifting.catalog[ix]);
        let is_to_come = |start: &FreshStart| attempts.iter().all(|it| it.date < start.from);
        let chosen = method.fresh_start.filter(is_to_come).and_then(|it| it.load);
        let progression = Progression {
            question,
            ladder: Ladder {
                scheme,
                rack: rack.as_ref(),
                increment,
                least_step,
                takes_big_steps,
                is_patient: method.builds && max.is_none() && !takes_big_steps,
                kilogram,
            },
            outings: all,
            followed: &attempts,
            by_percent: self.by_percent(question, &scheme, max),
            first: self.first(question, &scheme, max),
            by_stage,
            chosen: chosen.map(|load| (self.log.whole(ix, load), Reason::Chosen)),
            stated_max: self.stated_max(ix),
            kept_up: self.kept_up(question, &scheme),
        };
        let target = match question.is_warmup {
            true => warmup(&progression, self.log.body(ix)),
            false if method.lengthens && rack.is_none() => {
                stretch::next(question, &scheme, &attempts, all)
            }
            false => progression.next(),
        };
        self.step(question, scheme, rack.as_ref(), target)
    }

    fn step(
        &self,
        question: &Question,
        scheme: Scheme,
        rack: Option<&Rack>,
        target: Target,
    ) -> Step {
        let ix = question.exercise;
        // More sets and paused reps are too much under a cap on effort, or for somebody frail.
        let is_gentle =
            question.adaptation.max_rpe.is_some() || question.strength == Level::VeryLow;
        let Target { load, amount, reason } = target;
        let amount_in = |dose| (scheme.dose == dose).then_some(amount);
        let load = rack.zip(load).and_then(|(rack, load)| rack.told(load));
        let has_hurt = matches!(reason, Reason::Pain | Reason::Twinge);
        let sessions = match reason {
            Reason::Mastered(1..) if is_gentle && !scheme.keeps_range => SLOWER[0].0,
            // With sets enough already, the tempo slows at once.
            Reason::Mastered(sessions) if !scheme.keeps_range => {
                sessions + usize::from(sessions > 0 && scheme.sets >= ENOUGH_SETS)
            }
            _ => 0,
        };
        // Slow reps make a set of core work last minutes.
        let is_core = self.lifting.catalog[ix].movement_pattern == Some(Pattern::Core);
        let slower = SLOWER.iter().rfind(|&&(least, _)| sessions >= least && !is_core);
        let tempo = slower.and_then(|(_, tempo)| tempo.parse().ok());
        let is_earning =
            reason == Reason::EarningAStep && scheme.range.is_range() && !scheme.keeps_range;
        let gains_a_set = sessions > 0 && scheme.sets < ENOUGH_SETS && !is_gentle || is_earning;
        let sets = scheme.sets + u32::from(gains_a_set && scheme.sets < MOST_SETS);
        let dose = Dose {
            tempo: tempo.filter(|_| scheme.dose == Measure::Reps),
            reps: amount_in(Measure::Reps).map(Span::exactly),
            amrap: scheme.range.amrap && !has_hurt && reason != Reason::Deload,
            seconds: amount_in(Measure::Time).map(Span::exactly),
            distance_m: amount_in(Measure::Distance).map(f64::from).map(Span::exactly),
            load: load.map(|load| Weight::new(load, self.lifting.unit)),
            assisted: load.is_some() && self.lifting.catalog[ix].loading == Loading::Assisted,
            rpe: scheme.rpe,
            ..Dose::of_sets(sets)
        };
        let is_said = load.is_some() || has_hurt || (reason.is_notable() && !scheme.keeps_range);
        let is_notch = reason == Reason::Notch;
        Step {
            dose,
            is_guess: reason.is_guess(),
            is_notch,
            is_mastered: is_notch || sessions > 0,
            is_held_down: has_hurt
                || question.adaptation.max_rpe.is_some()
                || question.adaptation.is_light,
            reason: is_said.then(|| reason.to_string()),
        }
    }
}

pub(super) fn since(outings: &[Outing], start: Date) -> &[Outing] {
    &outings[outings.partition_point(|outing| outing.date < start)..]
}
