//! Each time that an exercise was done, beside what had been asked for.

use jiff::ToSpan;
use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};

use super::attempt::{Asked, Attempt, LIGHT_SPELL_DAYS, Verdict};
use super::rack::SAME;
use super::setback::days_between;
use super::{Lifting, Track};
use crate::catalog::{Ix, Loading, Measure};
use crate::dose::{Dose, Unit};
use crate::history::{LAY_OFF_DAYS, LoggedSet, LoggedWorkout, SetKind, Slips, epley};

/// How far back history is read, from the last workout before the day in question.
pub const MEMORY_DAYS: i32 = 84;
/// Only shares of a load rest on this, where nobody gave a body weight.
const ASSUMED_BODY_KG: f64 = 75.0;
/// However much help somebody takes, they are taken to lift this much.
const LEAST_LIFTED_KG: f64 = 25.0;
/// A lone leap is this many times the usual load, this much over it, and on one day in this many.
pub const LEAP_TIMES: f64 = 3.0;
const LEAP_KG: f64 = 25.0;
const LEAP_RARITY: usize = 4;

/// The first day of history that is read whole, given the `last` workout before the day `start`.
/// From before it, only the last day of each exercise is read.
pub fn recall_from(start: Date, last: Option<Date>) -> Date {
    last.unwrap_or(start).saturating_sub(MEMORY_DAYS.days())
}

/// One set. `amount` is in `measure`, and is 0 if none was logged.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Effort {
    pub load: f64,
    pub amount: u32,
    pub measure: Measure,
    pub rpe: Option<f64>,
    pub is_confirmed: bool,
}

/// One day's sets of one exercise.
#[derive(Debug, Clone, Default)]
pub struct Outing {
    pub date: Date,
    /// The working sets.
    pub efforts: Vec<Effort>,
    pub warmups: Vec<Effort>,
    /// Working sets whose weight is not believed.
    doubted: Vec<Effort>,
    pub pain: u8,
    /// Empty for training outside the programme.
    pub attempts: Vec<Attempt>,
    /// The day up to which a break before it counts. One that was done late and in full shows that
    /// the days since the one that it was planned for cost nothing.
    pub break_ended: Date,
    /// It was made lighter for a break, and logs that came in late show that there was none.
    pub was_needlessly_light: bool,
    pub is_one_off: bool,
}

/// How a programme's session came to ask what it did of one exercise.
#[derive(Debug, Clone, Copy)]
pub struct Planning {
    /// The day that it was planned for.
    pub date: Date,
    pub is_lighter_for_a_break: bool,
    /// It had a dose for that session only.
    pub is_one_off: bool,
}

/// All that is remembered of one exercise.
#[derive(Debug, Default)]
pub struct Lift {
    /// Oldest first.
    pub outings: Vec<Outing>,
    /// Each weight that was logged in the person's unit, with the latest last.
    pub lifted: Vec<f64>,
    most_help: f64,
}

impl Effort {
    fn new(load: f64, amounts: [Option<f64>; 3], rpe: Option<f64>) -> Self {
        let measures = [Measure::Reps, Measure::Distance, Measure::Time];
        let given = || measures.into_iter().zip(amounts).filter_map(|(it, n)| Some((it, n?)));
        let counted = given().find(|&(_, amount)| amount > 0.0).or(given().next());
        let (measure, amount) = counted.unwrap_or((Measure::Distance, 0.0));
        Self { load, amount: amount.round() as u32, measure, rpe, is_confirmed: false }
    }

    /// The one-rep max that it points to, counting the reps that its RPE leaves in reserve.
    pub fn implied_max(self) -> f64 {
        const MOST_REPS: f64 = 15.0;
        const MOST_RESERVE: f64 = 4.0;
        let reserve = self.rpe.map_or(0.0, |rpe| (10.0 - rpe).clamp(0.0, MOST_RESERVE));
        match (self.measure, self.amount) {
            (Measure::Reps, 0) => 0.0,
            (Measure::Reps, reps) => self.load * epley((f64::from(reps) + reserve).min(MOST_REPS)),
            _ => self.load,
        }
    }

    /// The same, going by its reps alone.
    pub fn worth(self) -> f64 {
        Self { rpe: None, ..self }.implied_max()
    }

    pub fn best(efforts: impl IntoIterator<Item = Self>) -> Option<Self> {
        let better =
            |a: &Self, b: &Self| a.worth().total_cmp(&b.worth()).then(a.amount.cmp(&b.amount));
        efforts.into_iter().max_by(better)
    }
}

impl Outing {
    /// A deload or a one-off. Later loads don't go on from it.
    pub fn is_aside(&self) -> bool {
        self.is_one_off
            || self.attempts.iter().any(|it| it.asked.is_some_and(|asked| asked.is_deload))
    }

    /// Whether the next load goes on from it.
    pub fn is_followed(&self) -> bool {
        !self.is_aside() && !self.was_needlessly_light
    }

    pub fn is_worked(&self) -> bool {
        !self.efforts.is_empty()
    }
}

/// Lifts by canonical exercise, with loads in one unit.
pub struct LiftLog<'a> {
    lifting: Lifting<'a>,
    lifts: FxHashMap<Ix, Lift>,
}

impl<'a> LiftLog<'a> {
    /// It reads what [`recall_from`] says, so its answers are the same with more history at hand.
    pub fn new(lifting: Lifting<'a>, start: Date) -> Self {
        let (catalog, workouts) = (lifting.catalog, recalled(lifting.history, start));
        let slips = Slips::among(workouts.iter().copied(), catalog);
        let mut log = Self { lifting, lifts: FxHashMap::default() };
        for workout in workouts {
            for sets in workout.runs() {
                let Some(own) = sets[0].find_in(catalog) else { continue };
                for set in sets {
                    log.take(set, own, workout.date(), !slips.contains(set));
                }
            }
        }
        log.lifts.values_mut().for_each(|lift| lift.drop_lone_leaps(LEAP_KG / lifting.unit.kg()));
        let bodies: Vec<_> = log.lifts.keys().map(|&ix| (ix, log.body(ix))).collect();
        for (ix, body) in bodies.into_iter().filter(|&(_, body)| body > 0.0) {
            for outing in &mut log.lifts.entry(ix).or_default().outings {
                outing.efforts.iter_mut().chain(&mut outing.warmups).for_each(|it| it.load += body);
            }
        }
        log
    }

    fn take(&mut self, set: &LoggedSet, own: Ix, date: Date, is_believed: bool) {
        let Lifting { catalog, unit, .. } = self.lifting;
        let (ix, weight) = (catalog.canonical(own), set.load(catalog[own].loading));
        let is_assisted = catalog[ix].loading == Loading::Assisted;
        let load = weight.map_or(0.0, |weight| weight.to(unit).amount);
        let load = if is_assisted { -load.abs() } else { load };
        let lift = self.lifts.entry(ix).or_default();
        let at = lift.outing_on(date);
        lift.outings[at].pain = lift.outings[at].pain.max(set.pain.unwrap_or_default());
        let amounts = [set.reps.map(f64::from), set.distance_m, set.seconds];
        let effort = Effort { is_confirmed: set.confirmed, ..Effort::new(load, amounts, set.rpe) };
        if !is_believed && set.is_working() {
            lift.outings[at].doubted.push(effort);
        }
        // With help, a pull-up is another exercise.
        if !is_believed || set.kind == SetKind::Drop || (load < 0.0 && !is_assisted) {
            return;
        }
        if weight.is_some_and(|weight| weight.unit == unit) && load != 0.0 {
            lift.lifted.retain(|other| (other - load.abs()).abs() > SAME);
            lift.lifted.push(load.abs());
        }
        lift.most_help = lift.most_help.max(-load);
        let Outing { efforts, warmups, .. } = &mut lift.outings[at];
        if set.is_working() { efforts } else { warmups }.push(effort);
    }

    /// What the body adds to each load of `ix`.
    pub fn body(&self, ix: Ix) -> f64 {
        let Lifting { catalog, unit, body, .. } = self.lifting;
        let body = body.map_or(ASSUMED_BODY_KG, |body| body.kg()) / unit.kg();
        let most_help = self.lift(ix).map_or(0.0, |lift| lift.most_help);
        match catalog[catalog.canonical(ix)].loading {
            Loading::BodyWeight => body,
            Loading::Assisted => body.max(most_help + LEAST_LIFTED_KG / unit.kg()),
            _ => 0.0,
        }
    }

    pub fn lift(&self, ix: Ix) -> Option<&Lift> {
        self.lifts.get(&self.lifting.catalog.canonical(ix))
    }

    pub fn before(&self, ix: Ix, date: Date) -> &[Outing] {
        let outings = self.lift(ix).map_or(&[][..], |lift| &lift.outings);
        &outings[..outings.partition_point(|outing| outing.date < date)]
    }

    pub fn was_done(&self, ix: Ix, date: Date) -> bool {
        let outings = self.lift(ix).map_or(&[][..], |lift| &lift.outings);
        outings.iter().rev().any(|outing| outing.date == date && outing.is_worked())
    }

    /// A weight as a person is told it, as a load.
    pub fn whole(&self, ix: Ix, told: f64) -> f64 {
        let is_help =
            self.lifting.catalog[self.lifting.catalog.canonical(ix)].loading == Loading::Assisted;
        self.body(ix) + if is_help { -told } else { told }
    }

    fn planned(&self, ix: Ix, dose: &Dose) -> Effort {
        let unit: Unit = self.lifting.unit;
        let amounts = [
            dose.reps.map(|reps| reps.min.into()),
            dose.distance_m.map(|metres| metres.min),
            dose.seconds.map(|seconds| seconds.min.into()),
        ];
        Effort::new(
            self.whole(ix, dose.load.map_or(0.0, |load| load.to(unit).amount)),
            amounts,
            None,
        )
    }

    /// Takes `dose` as done to the letter on `date`, to project the sessions after it.
    pub fn assume_done(&mut self, ix: Ix, dose: &Dose, date: Date) {
        let effort = self.planned(ix, dose);
        let lift = self.lifts.entry(self.lifting.catalog.canonical(ix)).or_default();
        let at = lift.outing_on(date);
        lift.outings[at].efforts.extend(std::iter::repeat_n(effort, dose.sets as usize));
    }

    /// Notes that what was done of `ix` on `date` was an answer to all of `doses`.
    pub fn note_asked(&mut self, ix: Ix, date: Date, doses: &[(Track, Dose)], is_deload: bool) {
        let asked = |&(track, ref dose): &(Track, Dose)| {
            let Dose { sets, rpe, amrap, .. } = *dose;
            Asked { sets, effort: self.planned(ix, dose), amrap, is_deload, rpe, track }
        };
        let asked: Vec<Asked> = doses.iter().map(asked).collect();
        let lift = self.lifts.get_mut(&self.lifting.catalog.canonical(ix));
        let outing = lift.and_then(|lift| lift.outings.iter_mut().rfind(|it| it.date == date));
        if let Some(outing) = outing.filter(|outing| outing.attempts.is_empty()) {
            // Reps that were missed were missed, whatever weight was typed beside them.
            let wanted = asked.iter().map(|it| it.effort);
            let is_short = |set: &Effort| wanted.clone().all(|it| set.amount < it.amount);
            if let Some(wanted) = wanted.clone().max_by(|a, b| a.load.total_cmp(&b.load))
                && outing.doubted.iter().any(is_short)
            {
                let as_asked = |it: Effort| Effort { load: wanted.load, ..it };
                outing.efforts.extend(outing.doubted.drain(..).map(as_asked));
            }
            outing.attempts = Attempt::answers(outing, &asked);
        }
    }

    pub fn note_planning(&mut self, ix: Ix, date: Date, planning: Planning) {
        let Some(lift) = self.lifts.get_mut(&self.lifting.catalog.canonical(ix)) else { return };
        let at = lift.outings.partition_point(|it| it.date < date);
        let (earlier, later) = lift.outings.split_at_mut(at);
        let is_answer = |it: &&mut Outing| it.date == date && !it.attempts.is_empty();
        let Some(outing) = later.first_mut().filter(is_answer) else { return };
        outing.is_one_off |= planning.is_one_off;
        let over = |it: &Attempt| it.work.load - it.asked.map_or(0.0, |it| it.effort.load);
        let is_met = |it: &Attempt| it.verdict == Verdict::Met && over(it) >= -SAME;
        if outing.is_aside() || !outing.attempts.iter().all(is_met) {
            return;
        }
        outing.break_ended = planning.date.min(date);
        let worked = || earlier.iter().rev().filter(|it| it.is_worked());
        let days = |it: &Outing| days_between(it.date, date);
        outing.was_needlessly_light = planning.is_lighter_for_a_break
            && outing.attempts.iter().all(|it| over(it) <= SAME && !it.was_all_out())
            && worked().next().is_some_and(|it| days(it) < LAY_OFF_DAYS)
            && worked().find(|it| it.is_followed()).is_some_and(|it| days(it) <= LIGHT_SPELL_DAYS);
    }
}

impl Lift {
    /// Leaves out sets that stand far above all but a few days', and more than `gap` above.
    /// An extra digit on a light day can be too small to flag, and still too large to build on.
    fn drop_lone_leaps(&mut self, gap: f64) {
        let top = |outing: &Outing| outing.efforts.iter().map(|it| it.load).reduce(f64::max);
        let mut tops: Vec<f64> = self.outings.iter().filter_map(top).collect();
        tops.sort_by(|a, b| b.total_cmp(a));
        let few = (tops.len() / LEAP_RARITY).max(1);
        let Some(&usual) = tops.get(few).filter(|&&usual| usual > 0.0 && tops.len() > 2) else {
            return;
        };
        let most = (usual * LEAP_TIMES).max(usual + gap);
        for outing in &mut self.outings {
            let leaps = outing.efforts.extract_if(.., |it| it.load > most && !it.is_confirmed);
            outing.doubted.extend(leaps);
        }
    }

    /// The position of the outing on `date`, which is made if there is none.
    fn outing_on(&mut self, date: Date) -> usize {
        self.outings.binary_search_by_key(&date, |outing| outing.date).unwrap_or_else(|at| {
            let outing = Outing { date, break_ended: date, ..Outing::default() };
            self.outings.insert(at, outing);
            at
        })
    }
}

/// The workouts that are read for a programme or a workout that begins on `start`, oldest first.
fn recalled(history: &[LoggedWorkout], start: Date) -> Vec<&LoggedWorkout> {
    let before = |day: Date| &history[..history.partition_point(|workout| workout.date() < day)];
    let old = before(recall_from(start, before(start).last().map(LoggedWorkout::date)));
    let (mut seen, mut last_days) = (FxHashSet::default(), FxHashSet::default());
    for workout in old.iter().rev() {
        for sets in workout.runs() {
            if seen.insert(&sets[0].exercise_id) {
                last_days.insert(workout.date());
            }
        }
    }
    let last = old.iter().filter(|workout| last_days.contains(&workout.date()));
    last.chain(&history[old.len()..]).collect()
}
