//! Pain that was logged with a set, as its person's coach is told of it.

use jiff::ToSpan;
use jiff::civil::Date;

use super::{LoggedSet, LoggedWorkout, between};
use crate::catalog::Catalog;
use crate::code::Code;
use crate::ids::ExerciseId;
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

impl LoggedWorkout {
    /// A warning for each exercise that hurt. `history` shows whether that is getting worse.
    pub fn pains(&self, history: &[LoggedWorkout], catalog: &Catalog) -> Vec<Warning> {
        let warning = |sets: &[LoggedSet]| {
            let pain =
                sets.iter().filter_map(|set| set.pain).max().filter(|&it| it >= TELLING_PAIN)?;
            let (name, date) = (&sets[0].name, self.date());
            let before =
                milder_before(history, catalog, sets[0].canonical_id(catalog), (pain, date));
            let worse = before.map(|(pain, date)| format!(", worse than {pain} on {date}"));
            let advice = match pain >= SEVERE_PAIN || worse.is_some() {
                true => {
                    "stop this exercise and see a clinician. It stays in the plan, lighter, \
                         until a limit takes it out: add the joint that hurt to the athlete's \
                         joints to avoid"
                }
                false => "it is lighter next time, and pain that lasts needs a clinician",
            };
            let worse = worse.unwrap_or_default();
            let message = format!("pain of {pain} out of 10 in {name} on {date}{worse}; {advice}");
            Some(Warning::new(Code::PainReported, message))
        };
        self.runs().filter_map(warning).collect()
    }
}
