//! Pain that was logged with a set, as its person's coach is told of it.

use std::cmp::Reverse;

use jiff::ToSpan;
use jiff::civil::Date;
use rustc_hash::FxHashSet;

use super::{LoggedSet, LoggedWorkout, between};
use crate::catalog::Catalog;
use crate::code::Code;
use crate::ids::ExerciseId;
use crate::text::counted;
use crate::warning::Warning;

/// From here up, out of 10, the next load is lighter and the coach is told.
pub const TELLING_PAIN: u8 = 4;
/// From here up, the advice is to stop.
pub const SEVERE_PAIN: u8 = 7;
/// Pain is compared with that of this many days before it.
const COMPARED_DAYS: i32 = 28;

/// The last telling pain in the canonical exercise `id` before `date`, if `pain` is worse than it.
pub fn milder_before(
    history: &[LoggedWorkout],
    catalog: &Catalog,
    id: &ExerciseId,
    (pain, date): (u8, Date),
) -> Option<(u8, Date)> {
    let earlier = between(history, date.saturating_sub(COMPARED_DAYS.days()), date);
    let worst = |workout: &LoggedWorkout| {
        let own = workout.sets.iter().filter(|set| set.canonical_id(catalog) == id);
        let worst = own.filter_map(|set| set.pain).max().filter(|&it| it >= TELLING_PAIN)?;
        Some((worst, workout.date()))
    };
    let last = earlier.iter().rev().filter(|it| it.date() < date).find_map(worst);
    last.filter(|&(before, _)| before < pain)
}

/// The least pain in the canonical exercise `id` on `date` at which the advice is to stop it.
pub fn stopping_pain(
    history: &[LoggedWorkout],
    catalog: &Catalog,
    id: &ExerciseId,
    date: Date,
) -> u8 {
    milder_before(history, catalog, id, (SEVERE_PAIN, date))
        .map_or(SEVERE_PAIN, |(last, _)| last + 1)
}

/// The worst pain of each later day on which the canonical exercise `id` was worked at.
fn pains_after(
    history: &[LoggedWorkout],
    catalog: &Catalog,
    id: &ExerciseId,
    date: Date,
) -> Vec<(u8, Date)> {
    let later = &history[history.partition_point(|it| it.date() <= date)..];
    let worst = |day: &[LoggedWorkout]| {
        let own = day.iter().flat_map(|it| &it.sets).filter(|set| set.canonical_id(catalog) == id);
        let telling = own.filter(|set| set.is_working() || set.pain > Some(0));
        Some((telling.map(|set| set.pain.unwrap_or_default()).max()?, day[0].date()))
    };
    later.chunk_by(|a, b| a.date() == b.date()).filter_map(worst).collect()
}

/// A warning for each exercise that hurt in `workouts`, of its worst pain. Pain that is severe or
/// getting worse comes first, and then the greater and the later.
///
/// `history` shows whether it was getting worse, and what has happened since. `relieved` gives the
/// day of a note, after a given one, which says that the pain of a set is better.
pub fn pains(
    workouts: &[LoggedWorkout],
    history: &[LoggedWorkout],
    catalog: &Catalog,
    relieved: impl Fn(&LoggedSet, Date) -> Option<Date>,
) -> Vec<Warning> {
    let mut hurt = Vec::new();
    for workout in workouts {
        for set in &workout.sets {
            let Some(pain) = set.pain.filter(|&it| it >= TELLING_PAIN) else { continue };
            let (id, date) = (set.canonical_id(catalog), workout.date());
            hurt.push((set, pain, date, milder_before(history, catalog, id, (pain, date))));
        }
    }
    hurt.sort_by_key(|&(_, pain, date, before)| {
        Reverse((pain >= SEVERE_PAIN || before.is_some(), pain, date))
    });
    let mut told = FxHashSet::default();
    hurt.retain(|&(set, ..)| told.insert(set.canonical_id(catalog)));
    let warning = |(set, pain, date, before): (&LoggedSet, u8, Date, Option<(u8, Date)>)| {
        let (id, name) = (set.canonical_id(catalog), &set.name);
        let worse = before.map(|(pain, date)| format!(", worse than {pain} on {date}"));
        let later = pains_after(history, catalog, id, date);
        let free = later.iter().rev().take_while(|it| it.0 == 0).count();
        let since = match later.last() {
            Some((0, day)) => {
                format!(
                    "; since then {} of it with no pain logged, the last on {day}",
                    counted(free, "session")
                )
            }
            Some((pain, day)) => format!("; it was last done on {day}, with pain of {pain}"),
            None => String::new(),
        };
        let last_hurt = later.iter().rfind(|it| it.0 > 0).map_or(date, |it| it.1);
        let noted = relieved(set, last_hurt);
        let noted = noted.map(|day| format!("; their note of {day} says that it is better"));
        let advice = match (pain >= SEVERE_PAIN || worse.is_some(), free) {
            (true, 0) => {
                "stop this exercise and see a clinician. It stays in the plan, lighter, \
                 until a limit takes it out: add the joint that hurt to the athlete's \
                 joints to avoid"
            }
            (true, _) => "see a clinician if none has looked at it, and stop if it hurts again",
            (false, 0) if later.is_empty() => {
                "it is lighter next time, and pain that lasts needs a clinician"
            }
            (false, 0) => "pain that lasts needs a clinician",
            (false, _) => "pain that comes back needs a clinician",
        };
        let (worse, noted) = (worse.unwrap_or_default(), noted.unwrap_or_default());
        let message =
            format!("pain of {pain} out of 10 in {name} on {date}{worse}{since}{noted}; {advice}");
        Warning::new(Code::PainReported, message)
    };
    hurt.into_iter().map(warning).collect()
}
