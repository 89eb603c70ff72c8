//! The main movement patterns that somebody's training leaves out.

use std::collections::{BTreeMap, BTreeSet};

use jiff::ToSpan;
use jiff::civil::Date;

use super::{LoggedWorkout, between};
use crate::catalog::resolver::DEFAULT_THRESHOLD;
use crate::catalog::{Catalog, Exercise, Function, Pattern, Worth};
use crate::limit::Filter;
use crate::vocab::Set;

/// Patterns and muscles are judged on this many days, up to today.
const WINDOW_DAYS: i32 = 28;
/// Fewer working sets than this are next to no work.
const LEAST_SETS: f64 = 3.0;
/// It takes this many days of training, spread over this long, to show what somebody leaves out.
const LEAST_DAYS: usize = 3;
const LEAST_SPREAD_DAYS: i32 = 14;

/// The first of the four weeks that end on `today`.
pub fn four_weeks_start(today: Date) -> Date {
    today.saturating_sub((WINDOW_DAYS - 1).days())
}

/// Those of [`Pattern::main`], the lunge and the core with next to no work in the four weeks up to `today`.
///
/// `history` is oldest first. A pattern that `limits` bar is never one, and somebody who has
/// hardly trained in those weeks has none.
pub fn neglected_patterns(
    history: &[LoggedWorkout],
    catalog: &Catalog,
    limits: &Filter,
    today: Date,
) -> Set<Pattern> {
    let workouts = between(history, four_weeks_start(today), today);
    let days: BTreeSet<Date> = workouts.iter().map(LoggedWorkout::date).collect();
    let spread =
        days.first().zip(days.last()).map_or(0, |(&first, &last)| (last - first).get_days());
    if days.len() < LEAST_DAYS || spread < LEAST_SPREAD_DAYS {
        return Set::EMPTY;
    }
    let (mut work, mut unlabelled) = (Work::default(), BTreeMap::<&str, usize>::new());
    for sets in workouts.iter().flat_map(LoggedWorkout::runs) {
        let count = sets.iter().filter(|set| set.is_working()).count();
        match sets[0].label(catalog, |it| it.movement_pattern) {
            Some((exercise, _)) => work.add(exercise, count),
            None => *unlabelled.entry(&sets[0].name).or_default() += count,
        }
    }
    let lacking: Set<Pattern> =
        work.lacking().filter(|&it| !is_barred(it, catalog, limits)).collect();
    if lacking.is_empty() {
        return lacking;
    }
    // What an unlabelled name probably means is enough to withhold the charge.
    let builtin = Catalog::builtin();
    for (name, count) in unlabelled {
        let guess = builtin.resolver().resolve(name, DEFAULT_THRESHOLD);
        guess.matches().take(1).for_each(|likeliest| work.add(&builtin[likeliest.ix], count));
    }
    lacking & work.lacking().collect()
}

/// Working sets by pattern. A secondary pattern counts for half. A lunge is a squat too, and a
/// squat on one leg is a lunge too.
#[derive(Default)]
struct Work(BTreeMap<Pattern, f64>);

impl Work {
    fn add(&mut self, exercise: &Exercise, sets: usize) {
        let secondary = exercise.secondary_patterns.iter().map(|pattern| (pattern, 0.5));
        let patterns = exercise.movement_pattern.map(|it| (it, 1.0)).into_iter().chain(secondary);
        for (pattern, share) in patterns.filter(|_| !exercise.is_drill()) {
            let also = match pattern {
                Pattern::Lunge => Some(Pattern::Squat),
                Pattern::Squat if exercise.per_side => Some(Pattern::Lunge),
                _ => None,
            };
            for pattern in also.into_iter().chain([pattern]) {
                *self.0.entry(pattern).or_default() += sets as f64 * share;
            }
        }
    }

    fn lacking(&self) -> impl Iterator<Item = Pattern> {
        let judged = Pattern::main().iter().chain([Pattern::Lunge, Pattern::Core]);
        judged.filter(|it| self.0.get(it).is_none_or(|&sets| sets < LEAST_SETS))
    }
}

/// Whether the limits rule out at least half of the usual lifts of `pattern`.
fn is_barred(pattern: Pattern, catalog: &Catalog, limits: &Filter) -> bool {
    let usual = catalog.iter().filter(|(_, it)| {
        it.movement_pattern == Some(pattern)
            && it.worth >= Worth::Good
            && (it.function_tags.contains(Function::PrimaryStrength)
                || !Pattern::main().contains(pattern))
    });
    let (barred, open): (Vec<_>, Vec<_>) =
        usual.partition(|&(ix, _)| limits.exclusion(catalog, ix).is_some());
    limits.is_on_hold() || (!barred.is_empty() && barred.len() >= open.len())
}
