//! The classes of some days, and who coaches them.

use jiff::civil::Date;
use spotter_core::ids::UserId;
use spotter_core::series::SeriesId;
use spotter_core::session::{SessionId, TrainingSession};

use crate::classes::read_class;
use crate::series::read_number;
use crate::{ListedClass, Reader, Result, Writer};

pub struct ScheduledClass {
    pub class: ListedClass,
    pub coach: Option<UserId>,
    /// The series that it is a date of, and its number there.
    pub series: Option<(SeriesId, u32)>,
}

/// Sorts after the position of each class on `day`, which starts with that day and a space.
fn end_of(day: Date) -> String {
    format!("{day}~")
}

impl Reader {
    /// The classes from one day to another, both included, the soonest first.
    ///
    /// Given an `athlete`, only those with them on the roster.
    pub async fn classes_between(
        &mut self,
        from: Date,
        until: Date,
        athlete: Option<&UserId>,
    ) -> Result<Vec<ScheduledClass>> {
        let sql = "SELECT c.class_json,
                     (SELECT COUNT(*) FROM class_places WHERE business_id = $1 AND class_id = c.id),
                     (SELECT COUNT(check_in_json) FROM class_places
                      WHERE business_id = $1 AND class_id = c.id),
                     c.coach_id, d.series_id, d.number
                   FROM classes c LEFT JOIN class_series_dates d
                     ON d.business_id = c.business_id AND d.class_id = c.id
                   WHERE c.business_id = $1 AND c.position >= $2 AND c.position < $3
                   AND ($4 = '' OR EXISTS (SELECT 1 FROM class_places
                     WHERE business_id = $1 AND class_id = c.id AND athlete_id = $4))
                   ORDER BY c.position";
        let query = self.query(sql).bind(from).bind(end_of(until));
        type Row = (String, i64, i64, Option<String>, Option<String>, Option<i64>);
        let scheduled = |(json, places, checked_in, coach, series, number): Row| {
            let (places, checked_in) = (places as usize, checked_in as usize);
            Ok(ScheduledClass {
                class: ListedClass { session: read_class(&json)?, places, checked_in },
                coach: coach.map(UserId::new),
                series: series.map(SeriesId::new).zip(number.map(read_number).transpose()?),
            })
        };
        let rows = query.bind(athlete.map_or("", UserId::as_str)).all().await?;
        rows.into_iter().map(scheduled).collect()
    }

    /// Up to `limit` classes from the day `first` to the day `last`, the soonest first.
    pub async fn classes_on(
        &mut self,
        first: Date,
        last: Date,
        limit: usize,
    ) -> Result<Vec<TrainingSession>> {
        let sql = "SELECT class_json FROM classes
                   WHERE business_id = $1 AND position >= $2 AND position < $3
                   ORDER BY position LIMIT $4";
        let query = self.query(sql).bind(first).bind(end_of(last)).bind(limit);
        query.all::<(String,)>().await?.iter().map(|(json,)| read_class(json)).collect()
    }

    pub async fn coach_of(&mut self, class: &SessionId) -> Result<Option<UserId>> {
        let sql = "SELECT coach_id FROM classes WHERE business_id = $1 AND id = $2";
        Ok(self.query(sql).bind(class.as_str()).scalar::<Option<String>>().await?.map(UserId::new))
    }

    /// The id and name of each account that is not a client's, in order of name.
    pub async fn staff(&mut self) -> Result<Vec<(UserId, String)>> {
        let sql = "SELECT id, name FROM accounts WHERE business_id = $1 AND role <> 'client'
                   ORDER BY name, id";
        let rows = self.query(sql).all::<(String, String)>().await?;
        Ok(rows.into_iter().map(|(id, name)| (UserId::new(id), name)).collect())
    }
}

impl Writer {
    pub async fn save_coach(&mut self, class: &SessionId, coach: Option<&UserId>) -> Result<()> {
        let sql = "UPDATE classes SET coach_id = $3, revision = revision + 1
                   WHERE business_id = $1 AND id = $2";
        self.query(sql).bind(class.as_str()).bind(coach).execute().await.map(drop)
    }
}
