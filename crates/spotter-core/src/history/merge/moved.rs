//! Stored training that a file has under other start times, and that must not be added again.

use std::collections::BTreeMap;

use jiff::SignedDuration;
use jiff::civil::{Date, Time};

use super::pairing::Copies;
use crate::catalog::Catalog;
use crate::history::LoggedWorkout;

/// Two time zones differ by whole quarters of an hour.
const ZONE_STEP: i64 = 15;
/// Further than this, the same sets are more likely the next day's.
const FARTHEST: SignedDuration = SignedDuration::from_hours(19);

/// Whether they have the same sets, and start as one workout would on two clocks: Strong writes
/// every time on the clock of wherever the phone now is. A file with only days has no clock.
pub fn is_on_another_clock(
    stored: &LoggedWorkout,
    incoming: &LoggedWorkout,
    catalog: &Catalog,
) -> bool {
    let (old, new) = (stored.started, incoming.started);
    let is_near = if [old, new].iter().any(|it| it.time() == Time::midnight()) {
        old.date() == new.date() && old != new
    } else {
        // A spreadsheet drops the seconds.
        let has_same_second = old.second() == new.second() || old.second().min(new.second()) == 0;
        let has_same_minute = i64::from(old.minute() - new.minute()) % ZONE_STEP == 0;
        has_same_second && has_same_minute && new.duration_since(old).abs() <= FARTHEST
    };
    let longer = stored.sets.len().max(incoming.sets.len());
    is_near && paired(stored, incoming, catalog) * 3 > longer * 2
}

fn paired(stored: &LoggedWorkout, incoming: &LoggedWorkout, catalog: &Catalog) -> usize {
    Copies { stored, incoming, catalog }.pairs().iter().flatten().count()
}

/// Takes out of `incoming` each day whose very sets are stored, cut into another number of
/// workouts, and says how many sets that was.
pub fn drop_regrouped(
    incoming: &mut Vec<LoggedWorkout>,
    stored: &[LoggedWorkout],
    catalog: &Catalog,
) -> usize {
    let sets = |day: &[&LoggedWorkout]| day.iter().map(|it| it.sets.len()).sum::<usize>();
    let as_one = |day: &[&LoggedWorkout]| LoggedWorkout {
        sets: day.iter().flat_map(|it| it.sets.iter().cloned()).collect(),
        ..LoggedWorkout::new(day[0].started.start_of_day())
    };
    let stored = by_day(stored);
    let regrouped = by_day(incoming).into_iter().filter_map(|(day, new)| {
        let old =
            stored.get(&day).filter(|old| old.len() != new.len() && sets(old) == sets(&new))?;
        (paired(&as_one(old), &as_one(&new), catalog) == sets(&new)).then(|| (day, sets(&new)))
    });
    let regrouped: BTreeMap<Date, usize> = regrouped.collect();
    incoming.retain(|workout| !regrouped.contains_key(&workout.date()));
    regrouped.values().sum()
}

fn by_day(workouts: &[LoggedWorkout]) -> BTreeMap<Date, Vec<&LoggedWorkout>> {
    let mut days: BTreeMap<_, Vec<_>> = BTreeMap::new();
    workouts.iter().for_each(|workout| days.entry(workout.date()).or_default().push(workout));
    days
}
