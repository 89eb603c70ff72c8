//! Main lifts that are being trained and are not getting better.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

use super::effort::{Effort, Outing, SAME_KG, top_kg};
use super::{BlockType, Deloads, LoggedWorkout, PersonalBest, Slips, between};
use crate::catalog::{Catalog, Exercise, Function, Ix, Level, Loading, Pattern};
use crate::dose::Unit;
use crate::ids::ExerciseId;
use crate::text::counted;

/// A lift has stalled after this many weeks with no gain.
pub const STALL_WEEKS: i32 = 6;
/// It must have been trained in this many of those weeks, not counting a planned deload.
const TRAINED_WEEKS: usize = 4;
/// Whether a lift has stalled is judged on this many weeks of history.
pub const JUDGED_WEEKS: i32 = 12;
/// The start of a stall is looked for this far back.
const DATED_WEEKS: i32 = 52;
/// A lift that has not been done for longer than this is not being trained.
const STALE_DAYS: i32 = 14;
/// After a longer break, a lift is compared only with what has been lifted since.
const LAY_OFF_DAYS: i32 = 21;
/// The lengths of the usual waves, such as 5/3/1 without its light week and with it.
const WAVE_WEEKS: [usize; 2] = [3, 4];
/// Where a log has no blocks, this many lifts at the start of a workout are its main work.
const LEADING_LIFTS: usize = 3;

/// A main lift that is still trained, with no gain in six weeks.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Stall {
    /// The canonical exercise.
    pub id: ExerciseId,
    pub name: String,
    /// The day of its last gain.
    pub since: Date,
    /// How many days it has been trained on after that.
    pub sessions: usize,
    /// The best set from `since` on, on the last day that it was done.
    pub best: PersonalBest,
    /// The load has been reset since it stalled, and is climbing again.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rebuilding: bool,
    #[serde(skip)]
    pub last_date: Date,
}

impl Stall {
    pub fn in_words(&self, unit: Unit) -> String {
        let (since, best) = (self.since.strftime("%-d %b %Y"), self.best.in_words(unit));
        format!(
            "No gain in {} since {since}; the best is {best}.",
            counted(self.sessions, "session")
        )
    }
}

/// The lifts that have stalled as of `today`, the longest first.
///
/// `history` is oldest first. Its last [`JUDGED_WEEKS`] decide which lifts these are, and up to a
/// year of it dates them. `deloads` has the first day of each week of a planned deload.
pub fn stalls(
    history: &[LoggedWorkout],
    catalog: &Catalog,
    today: Date,
    deloads: &[Date],
) -> Vec<Stall> {
    let deloads = &Deloads::among(deloads, history);
    let lifts_over = |weeks: i32, is_wanted: &dyn Fn(Ix) -> bool| {
        let workouts = between(history, today.saturating_sub(weeks.weeks()), today);
        lifts(workouts, catalog, is_wanted, deloads)
    };
    let mut stalled = lifts_over(JUDGED_WEEKS, &|ix| !catalog[ix].is_drill());
    stalled.retain(|&ix, outings| has_stalled(&catalog[ix], outings, today));
    if stalled.is_empty() {
        return Vec::new();
    }
    let longer = lifts_over(DATED_WEEKS, &|ix| stalled.contains_key(&ix));
    let mut all: Vec<_> = longer.iter().filter_map(|(&ix, it)| stall(&catalog[ix], it)).collect();
    all.sort_by_key(|stall| (stall.since, Reverse(stall.sessions)));
    all
}

/// Each wanted lift's outings since its last lay-off, oldest first.
fn lifts(
    workouts: &[LoggedWorkout],
    catalog: &Catalog,
    is_wanted: &dyn Fn(Ix) -> bool,
    deloads: &Deloads,
) -> BTreeMap<Ix, Vec<Outing>> {
    let (slips, mut lifts) = (Slips::among(workouts, catalog), BTreeMap::<Ix, Vec<Outing>>::new());
    for workout in workouts.iter().filter(|workout| !deloads.cover(workout.date())) {
        let (date, mut order) = (workout.date(), Vec::new());
        for sets in workout.runs() {
            let Some(ix) = sets[0].canonical(catalog) else { continue };
            let exercise = &catalog[ix];
            if !exercise.is_drill() && !order.contains(&ix) {
                order.push(ix);
            }
            if !is_wanted(ix) {
                continue;
            }
            let leads = order.iter().take(LEADING_LIFTS).any(|&it| it == ix);
            let outings = lifts.entry(ix).or_default();
            for set in sets.iter().filter(|set| slips.believes(set)) {
                let Some(effort) = Effort::of(set, exercise.loading) else { continue };
                // An import or a class doesn't say what part of the workout a set was in.
                let likely = || is_built_on(exercise, leads);
                let is_main = set.block_type.map_or_else(likely, |kind| kind == BlockType::Main);
                if outings.last().is_some_and(|last| days(last.date, date) > LAY_OFF_DAYS) {
                    outings.clear();
                }
                match outings.last_mut().filter(|last| last.date == date) {
                    Some(outing) => {
                        outing.sets.push(effort);
                        outing.is_main |= is_main;
                    }
                    None => outings.push(Outing { date, sets: vec![effort], is_main }),
                }
            }
        }
    }
    lifts
}

fn days(from: Date, to: Date) -> i32 {
    (to - from).get_days()
}

/// Whether it is a lift that people try to raise. Late in a workout, only a barbell lift is.
fn is_built_on(exercise: &Exercise, leads: bool) -> bool {
    let is_main_pattern = exercise.movement_pattern.is_some_and(|it| Pattern::main().contains(it));
    let is_primary = exercise.function_tags.contains(Function::PrimaryStrength)
        || (exercise.function_tags.is_empty() && is_main_pattern);
    is_primary && (leads || (exercise.loading == Loading::Barbell && is_main_pattern))
}

fn has_stalled(exercise: &Exercise, outings: &[Outing], today: Date) -> bool {
    let Some(last) = outings.last().map(|it| it.date) else { return false };
    // Easy work with no load, such as a glute bridge, is done for its own sake.
    let is_meant_to_rise = outings.iter().flat_map(|it| &it.sets).any(|set| set.is_loaded())
        || (exercise.strength_level >= Level::Moderate && exercise.loading != Loading::Band);
    let is_main = outings.iter().filter(|it| it.is_main).count() * 2 >= outings.len();
    if days(last, today) > STALE_DAYS || !is_meant_to_rise || !is_main {
        return false;
    }
    let gain = last_gain(outings);
    let is_stuck = |end: usize, day: Date| {
        has_not_gained(&outings[..end], gain, day) && !climbs_again(&outings[..end], gain)
    };
    // A reset that comes after the stall doesn't end it. Only a gain does.
    has_not_gained(outings, gain, today)
        && (is_stuck(outings.len(), today)
            || (gain + 1..outings.len())
                .any(|end| is_stuck(end, outings[end].date.saturating_sub(1.day()))))
}

/// The outings after the one at `gain`, by the week.
fn weeks_after(outings: &[Outing], gain: usize) -> Vec<&[Outing]> {
    let week_of = |outing: &Outing| days(outing.date, outings[outings.len() - 1].date) / 7;
    outings[gain + 1..].chunk_by(|a, b| week_of(a) == week_of(b)).collect()
}

/// Whether by `day` it has been trained for long enough since the outing at `gain`.
fn has_not_gained(outings: &[Outing], gain: usize, day: Date) -> bool {
    let (since, last) = (outings[gain].date, outings[outings.len() - 1].date);
    let weeks = weeks_after(outings, gain);
    let lately = weeks.iter().filter(|week| days(week[0].date, last) / 7 < STALL_WEEKS).count();
    days(since, day) >= STALL_WEEKS * 7
        && days(since, last) >= (STALL_WEEKS - 1) * 7
        && lately >= TRAINED_WEEKS
}

fn climbs_again(outings: &[Outing], gain: usize) -> bool {
    is_rebuilding(&weeks_after(outings, gain), top_kg(&outings[..=gain]))
}

/// The position of the last outing that gained on the weeks before it. The first always does.
fn last_gain(outings: &[Outing]) -> usize {
    let gains = |&at: &usize| {
        let is_too_old = |it: &Outing| days(it.date, outings[at].date) > JUDGED_WEEKS * 7;
        outings[at].gains_on(&outings[outings.partition_point(is_too_old)..at])
    };
    (0..outings.len()).rfind(gains).unwrap_or_default()
}

/// Whether the `weeks` since the last gain are on the way back up to the load `peak_kg`, after a
/// reset: week on week by load or by reps, or wave on wave. A wave that only repeats itself is not.
fn is_rebuilding(weeks: &[&[Outing]], peak_kg: f64) -> bool {
    let tops: Vec<f64> = weeks.iter().rev().map(|week| top_kg(week)).collect();
    let change = |ago: usize, apart: usize| Some(tops.get(ago)? - tops.get(ago + apart)?);
    let rose = |ago, apart| change(ago, apart).is_some_and(|kg| kg > SAME_KG);
    let held = |ago, apart| change(ago, apart).is_some_and(|kg| kg.abs() <= SAME_KG);
    let is_below_peak = |weeks: usize| tops.iter().take(weeks).all(|&kg| kg < peak_kg - SAME_KG);
    let reps = |ago: usize| {
        weeks[weeks.len() - 1 - ago].iter().map(|outing| outing.reps_from(tops[ago])).max()
    };
    if is_below_peak(1) && (0..2).all(|ago| held(ago, 1) && reps(ago) > reps(ago + 1)) {
        return true;
    } else if WAVE_WEEKS.iter().any(|&wave| held(0, wave) && held(1, wave)) {
        return false;
    }
    // One light week and then the usual load is no climb.
    let climbs = (rose(0, 1) && rose(1, 1))
        || (is_below_peak(1) && (rose(0, 1) || (held(0, 1) && rose(1, 1))));
    climbs || WAVE_WEEKS.iter().any(|&wave| rose(0, wave) && is_below_peak(wave + 1))
}

fn stall(exercise: &Exercise, outings: &[Outing]) -> Option<Stall> {
    let gain = last_gain(outings);
    let (rebuilding, outings) = (climbs_again(outings, gain), &outings[gain..]);
    let sets = outings.iter().flat_map(|it| it.sets.iter().map(|&set| (set, it.date)));
    let (best, date) = sets.max_by(|a, b| a.0.merit().total_cmp(&b.0.merit()))?;
    Some(Stall {
        id: exercise.id.clone(),
        name: exercise.name.clone(),
        since: outings.first()?.date,
        sessions: outings.len() - 1,
        best: best.on(date),
        rebuilding,
        last_date: outings.last()?.date,
    })
}
