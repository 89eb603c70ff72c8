//! Which days were in a programme's deload.

use jiff::ToSpan;
use jiff::civil::Date;

use super::{LAY_OFF_DAYS, LoggedWorkout};

/// Whether the last lay-off between `days`, which are in order, leaves nothing to deload from in
/// the week that begins on `start`.
pub(crate) fn is_just_back(days: &[Date], start: Date) -> bool {
    let lately = days.windows(2).rev().take_while(|pair| pair[1] >= start.saturating_sub(1.week()));
    lately.map(|pair| (pair[1] - pair[0]).get_days()).any(|days| days >= LAY_OFF_DAYS)
}

/// The first day of each week that was a deload.
pub(crate) struct Deloads(Vec<Date>);

impl Deloads {
    /// One that was `planned` for just after a lay-off was ordinary work instead.
    pub fn among(planned: &[Date], history: &[LoggedWorkout]) -> Self {
        let days = Vec::from_iter(history.iter().map(LoggedWorkout::date));
        let was_held = |&start: &Date| {
            let after = start.saturating_add(1.week());
            !is_just_back(&days[..days.partition_point(|&day| day < after)], start)
        };
        Self(planned.iter().copied().filter(was_held).collect())
    }

    pub fn cover(&self, date: Date) -> bool {
        self.0.iter().any(|&start| (0..7).contains(&(date - start).get_days()))
    }
}
