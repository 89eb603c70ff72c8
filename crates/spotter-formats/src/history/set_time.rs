//! How long a set or a workout took, where `1:05` could be minutes or hours.

use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::history::{Activity, FASTEST_PACE, Length};
use spotter_core::text;

use super::format::Column;
use super::log_row::LogRow;
use super::set::Distance;

const MINUTE: f64 = 60.0;

impl LogRow<'_> {
    /// No workout is over in five minutes, so its `1:05` is in hours.
    pub fn workout_seconds(&self) -> Result<Option<f64>, Fault> {
        let may_be_hours = self.may_be_hours(Column::Duration);
        let mend = |it: f64| if may_be_hours && it < 5.0 * MINUTE { it * MINUTE } else { it };
        Ok(self.span(Column::Duration)?.map(mend))
    }

    /// The one reading of the set's time that suits its exercise and distance.
    pub fn set_seconds(
        &self,
        exercise: &str,
        distance: Option<Distance>,
    ) -> Result<Option<f64>, Fault> {
        let Some(written) = self.span(Column::Seconds)? else { return Ok(None) };
        let (cell, is_export) = (self.text(Column::Seconds), self.sheet.layout.is_export());
        // A spreadsheet saves a typed `1:30` as 1:30:00.
        let may_be_minutes = self.sheet.survey.is_workbook
            && !is_export
            && cell.matches(':').count() == 2
            && cell.ends_with(":00");
        let other = match self.may_be_hours(Column::Seconds) {
            true => Some(written * MINUTE),
            false if may_be_minutes => Some(written / MINUTE),
            // An app's own numbers are kept, slips and all.
            false if is_export => return Ok(Some(written)),
            false => None,
        };
        let metres: Vec<f64> = match distance {
            Some((amount, Some(unit))) => vec![amount * unit.metres()],
            Some((amount, None)) => Length::COMMON.map(|unit| amount * unit.metres()).into(),
            None => Vec::new(),
        };
        let activity = Activity::of(exercise);
        let is_usual = |seconds: f64| match distance {
            Some(_) => metres.iter().any(|&metres| activity.usually_covers(metres, seconds)),
            None => activity.usually_lasts(seconds),
        };
        let refuse = |why: String| {
            let message = format!("{} {why}", text::quoted(cell));
            Err(self.fault(Fault::new(Code::InvalidValue, message), Column::Seconds))
        };
        let Some(other) = other.filter(|&other| is_usual(other)) else {
            if distance.is_some() && metres.iter().all(|metres| metres / written > FASTEST_PACE) {
                return refuse(
                    "is too short for the distance; write the time with its units, as 1h 5min"
                        .into(),
                );
            }
            return Ok(Some(written));
        };
        if !is_usual(written) {
            return Ok(Some(other));
        }
        let is_in_doubt = match (distance, activity) {
            (Some(_), _) => true,
            // People write a drill's `0:45` for seconds, which a spreadsheet takes for minutes.
            (None, Activity::Other) => may_be_minutes && !Activity::Hold.usually_lasts(written),
            (None, Activity::Hold | Activity::Carry) => false,
            (None, _) => !may_be_minutes,
        };
        if !is_in_doubt {
            return Ok(Some(written));
        }
        let shorter = written.min(other);
        let (large, small) = ((shorter / MINUTE).floor(), shorter % MINUTE);
        refuse(format!(
            "could be minutes or hours; write it as {large}min {small}s or as {large}h {small}min"
        ))
    }

    /// It has one colon, under a heading that names no unit.
    fn may_be_hours(&self, column: Column) -> bool {
        self.text(column).matches(':').count() == 1
            && self.slot(column).is_some_and(|slot| slot.seconds.is_none())
    }
}
