//! Which way a gauge has been moving, and how fast.

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

use super::Gauge;
use super::gauge::Day;
use crate::catalog::Loading;
use crate::history::{Deloads, Figure, Review};

/// A trend is of this many weeks, up to the last day that the exercise was done.
pub const TREND_WEEKS: i32 = 12;
/// With fewer weeks than this there is no trend.
const LEAST_WEEKS: usize = 4;
/// A change over all its weeks of less than this share is none.
const LEVEL_SHARE: f64 = 0.01;
/// Nor is it level if this many of the latest weeks are all this share outside the usual.
const LATEST_WEEKS: usize = 2;
const SHIFT_SHARE: f64 = 0.02;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "TrendDirection")]
pub enum Direction {
    Improving,
    Level,
    Declining,
    /// The figures fell because the plan asked for less, and all that it asked for was done.
    Lightened,
    /// It was done in fewer than four of the weeks.
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "ExerciseTrend")]
pub struct Trend {
    /// What the figures are, and their unit.
    pub measure: String,
    pub direction: Direction,
    /// The usual change in a week.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_week: Option<Figure>,
    /// The best day of each of the last twelve weeks that it was done in, oldest first. A deload's lighter days are left out.
    pub weeks: Vec<(Date, Figure)>,
}

/// The best of each week, but for a deload's lighter days, with its day, oldest first.
pub(super) struct Series {
    pub gauge: Gauge,
    pub points: Vec<(Date, f64)>,
}

impl Series {
    pub fn of(gauge: Gauge, days: &[Day], loading: Loading, review: Review) -> Self {
        let deloads = Deloads::among(review.deloads, review.history);
        let mut values: Vec<(Date, f64)> = Vec::new();
        for day in days {
            let Some(value) = gauge.of(day, loading, review) else { continue };
            // Work that was moved into a deload's week, or done beside it, is no lighter.
            let is_full = values.last().is_some_and(|last| gauge.better(value, last.1) == value);
            values.extend((is_full || !deloads.cover(day.date)).then_some((day.date, value)));
        }
        let last = values.last().map_or(review.today, |it| it.0);
        let first = last.saturating_sub(TREND_WEEKS.weeks());
        let values = &values[values.partition_point(|it| it.0 <= first)..];
        let week = |date: Date| (last - date).get_days() / 7;
        let best =
            |a: (Date, f64), b: (Date, f64)| if gauge.better(a.1, b.1) == a.1 { a } else { b };
        let weeks = values.chunk_by(|a, b| week(a.0) == week(b.0));
        Self { gauge, points: weeks.filter_map(|week| week.iter().copied().reduce(best)).collect() }
    }

    /// The change in a week.
    pub fn slope(&self) -> Option<f64> {
        let usual = self.median_slope()?;
        let slope = self.late_shift().filter(|_| self.is_level(usual)).unwrap_or(usual);
        Some(if slope * self.gauge.sign() > 0.0 && self.has_lost_its_gains() { 0.0 } else { slope })
    }

    /// Whether the latest weeks brought no new best, and the last is worse than every other.
    fn has_lost_its_gains(&self) -> bool {
        let values = Vec::from_iter(self.points.iter().map(|it| it.1 * self.gauge.sign()));
        let (earlier, latest) = values.split_at(values.len().saturating_sub(LATEST_WEEKS));
        let Some((last, others)) = values.split_last() else { return false };
        others.iter().all(|it| last < it)
            && latest.iter().all(|late| earlier.iter().any(|it| late <= it))
    }

    fn is_level(&self, slope: f64) -> bool {
        self.points.first().zip(self.points.last()).is_some_and(|(first, last)| {
            (slope * weeks_between(first.0, last.0)).abs() <= last.1.abs() * LEVEL_SHARE
        })
    }

    /// The slope from the earlier weeks' median to the last week, if the latest weeks are all over
    /// or all under the middle half of the earlier ones. A median of slopes can't see so late a turn.
    fn late_shift(&self) -> Option<f64> {
        let (earlier, latest) = self.points.split_at(self.points.len().checked_sub(LATEST_WEEKS)?);
        let mut values = Vec::from_iter(earlier.iter().map(|it| it.1));
        values.sort_by(f64::total_cmp);
        let (count, &(to, last)) = (values.len(), latest.last()?);
        let (from, median) = (earlier.get(count / 2)?.0, values[count / 2]);
        let (margin, quarter) = (median.abs() * SHIFT_SHARE, (count + 1) / 4);
        let (low, high) = (values[quarter] - margin, values[count - 1 - quarter] + margin);
        (latest.iter().all(|it| it.1 < low) || latest.iter().all(|it| it.1 > high))
            .then(|| (last - median) / weeks_between(from, to))
    }

    /// By Theil and Sen: the median of the slopes between all pairs of points. A light week or an
    /// off day hardly moves it.
    fn median_slope(&self) -> Option<f64> {
        let mut slopes = Vec::new();
        for (at, (from, before)) in self.points.iter().enumerate() {
            let later = self.points[at + 1..].iter();
            slopes.extend(later.map(|(to, after)| (after - before) / weeks_between(*from, *to)));
        }
        slopes.sort_by(f64::total_cmp);
        let count = slopes.len();
        (self.points.len() >= LEAST_WEEKS)
            .then(|| (slopes[(count - 1) / 2] + slopes[count / 2]) / 2.0)
    }

    pub fn trend(&self, review: Review) -> Trend {
        let direction = match self.slope() {
            Some(slope) if self.is_level(slope) => Direction::Level,
            Some(slope) if slope * self.gauge.sign() > 0.0 => Direction::Improving,
            Some(_) => Direction::Declining,
            None => Direction::Unknown,
        };
        Trend {
            measure: self.gauge.in_words(review),
            direction,
            per_week: self.slope().map(Figure::hundredths),
            weeks: self.points.iter().map(|&(date, value)| (date, Figure::tenths(value))).collect(),
        }
    }
}

pub(super) fn weeks_between(from: Date, to: Date) -> f64 {
    f64::from((to - from).get_days()) / 7.0
}

impl Trend {
    pub fn in_words(&self) -> String {
        let direction = match self.direction {
            Direction::Improving => "Improving",
            Direction::Level => "Level",
            Direction::Declining => "Declining",
            Direction::Lightened => "Lighter by plan, with every rep done",
            Direction::Unknown => "Too few weeks to show a trend",
        };
        let rate = self.per_week.map(|it| format!(", {:+} a week", it.get())).unwrap_or_default();
        format!("{direction}{rate} ({}).", self.measure)
    }
}
