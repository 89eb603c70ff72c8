//! Telling a set's length from a workout's, and from the hour of the day. People's own sheets
//! call all three `Time` or `Duration`.

use spotter_core::history::Activity;

use super::format::Column;
use super::layout::Layout;
use super::measure;
use crate::table::{Row, cell, date};

/// What one sheet's columns of time have held so far.
#[derive(Default)]
pub struct Times {
    has_unlikely_set_time: bool,
    has_no_time_of_day: bool,
    /// The duration is filled in on a row with reps, and on a row with none.
    has_duration_with_reps: bool,
    has_duration_alone: bool,
    /// As a number, which could be of seconds or of minutes.
    has_bare_duration: bool,
    duration_varies_in_a_workout: bool,
    last_duration: String,
}

impl Times {
    pub fn see(&mut self, row: &Row, layout: &Layout, is_new_workout: bool) {
        let has = |column| {
            let is_it = |it: Column| it == column || it == Column::Packed && column == Column::Reps;
            layout.all.iter().any(|it| is_it(it.column) && !measure::is_nothing(row.cell(it.at)))
        };
        if let Some(slot) = layout.slot(Column::Seconds) {
            let text = row.cell(slot.at);
            if slot.seconds.is_none() && has(Column::Seconds) {
                let is_before_exercise =
                    layout.slot(Column::Exercise).is_some_and(|it| slot.at < it.at);
                // Somebody's ride of `30` took minutes, whether or not it has a distance.
                let may_be_minutes = || {
                    let activity = Activity::of(layout.cell(row, Column::Exercise));
                    !matches!(activity, Activity::Carry | Activity::Hold | Activity::Other)
                        && cell::number(text).is_ok_and(|it| it <= 180.0)
                        && !has(Column::Weight)
                };
                let is_clock = date::time_of_day(text).is_some();
                self.has_no_time_of_day |= !is_clock;
                self.has_unlikely_set_time |= is_before_exercise && has(Column::Reps) && is_clock
                    || is_clock && text.ends_with(['m', 'M'])
                    || !layout.is_export() && may_be_minutes()
                    || !is_likely_set_time(text, has, layout.is_export());
            }
        } else if layout.slot(Column::Duration).is_some() {
            let duration = layout.cell(row, Column::Duration);
            self.has_duration_with_reps |= has(Column::Duration) && has(Column::Reps);
            self.has_duration_alone |= has(Column::Duration) && !has(Column::Reps);
            self.has_bare_duration |= has(Column::Duration) && cell::number(duration).is_ok();
            self.duration_varies_in_a_workout |=
                !is_new_workout && has(Column::Duration) && duration != self.last_duration;
            duration.clone_into(&mut self.last_duration);
        }
    }

    /// Gives the column that can't be read after all, and whether a set's time may be in it.
    pub fn settle(self, layout: &mut Layout) -> Option<(usize, bool)> {
        if let Some(at) =
            layout.slot(Column::Seconds).map(|it| it.at).filter(|_| self.has_unlikely_set_time)
        {
            let follows_date = layout.slot(Column::Start).is_some_and(|it| it.at + 1 == at);
            if follows_date && !self.has_no_time_of_day && !layout.has(Column::Clock) {
                layout.assign(at, Column::Clock);
                return None;
            }
            layout.forget(at);
            return Some((at, true));
        }
        let duration = *layout.slot(Column::Duration)?;
        let lacks_unit = self.has_bare_duration && duration.seconds.is_none();
        if layout.is_export()
            && layout.format.headings.iter().any(|it| it.0 == Column::Duration)
            && !lacks_unit
        {
            return None;
        }
        let is_of_sets = self.has_duration_alone && !self.has_duration_with_reps;
        if is_of_sets && !lacks_unit {
            layout.assign(duration.at, Column::Seconds);
            return None;
        }
        let may_be_of_sets = is_of_sets || self.duration_varies_in_a_workout;
        if may_be_of_sets || lacks_unit {
            layout.forget(duration.at);
            return Some((duration.at, may_be_of_sets));
        }
        None
    }
}

/// Whether `text`, under a heading with no unit, reads as the length of a set that `has` measures.
fn is_likely_set_time(text: &str, has: impl Fn(Column) -> bool, is_export: bool) -> bool {
    const MINUTE: f64 = 60.0;
    const HOUR: f64 = 3600.0;
    let (is_lift, has_distance) = (has(Column::Weight) && has(Column::Reps), has(Column::Distance));
    // A cell that is no length of time is reported with its row.
    let Ok(seconds) = measure::seconds(text, None) else { return true };
    match (text.contains(':'), has_distance) {
        (true, _) if is_lift => seconds < 5.0 * MINUTE,
        (true, false) => seconds < 5.0 * HOUR,
        (true, true) => is_export || seconds < 12.0 * HOUR,
        // A run of `30` took minutes.
        (false, true) if !is_export && cell::number(text).is_ok() => {
            has(Column::Weight) || seconds > 180.0
        }
        (false, _) => true,
    }
}
