//! What a business's classes start from, and what they add up to.

use jiff::civil::Date;
use spotter_core::group::{Room, Template, Usage};
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::session::SessionId;

use crate::stored::{file_format, room};
use crate::value::parse;
use crate::{Reader, Result, Writer};

impl Reader {
    /// Missing where the business goes by the server's.
    pub async fn time_zone(&mut self) -> Result<Option<String>> {
        self.query("SELECT time_zone FROM businesses WHERE id = $1").scalar().await
    }

    pub async fn equipment(&mut self) -> Result<Option<Room>> {
        let sql = "SELECT equipment_json FROM business_equipment WHERE business_id = $1";
        self.query(sql).scalar::<Option<String>>().await?.as_deref().map(room::read).transpose()
    }

    pub async fn usage(&mut self) -> Result<Usage> {
        let sql = "SELECT class_minutes, class_share_json FROM businesses WHERE id = $1";
        let row: Option<(Option<i64>, Option<String>)> = self.query(sql).optional().await?;
        let (minutes, share) = row.unwrap_or_default();
        let share = share.as_deref().map(room::read).transpose()?;
        Ok(Usage { minutes: minutes.and_then(|it| it.try_into().ok()), share })
    }

    /// The business's own, in order of id.
    pub async fn templates(&mut self) -> Result<Vec<Template>> {
        let sql = "SELECT template_json FROM class_templates WHERE business_id = $1 ORDER BY id";
        self.query(sql)
            .all::<(String,)>()
            .await?
            .iter()
            .map(|(json,)| file_format::read(json))
            .collect()
    }

    /// For each day with a finished class: how many classes, and how many places in them.
    pub async fn attendance_by_day(&mut self, since: Date) -> Result<Vec<(Date, i64, i64)>> {
        let sql = "SELECT c.day, COUNT(DISTINCT c.id), COUNT(p.athlete_id) FROM classes c
                   LEFT JOIN class_places p ON p.business_id = c.business_id AND p.class_id = c.id
                   WHERE c.business_id = $1 AND c.position >= $2 AND c.is_finished = 1
                   GROUP BY c.day ORDER BY c.day";
        let rows: Vec<(String, i64, i64)> = self.query(sql).bind(since).all().await?;
        rows.iter().map(|(day, classes, places)| Ok((parse(day)?, *classes, *places))).collect()
    }

    /// Those who came to the most finished classes: how many, and the day of the last.
    pub async fn regulars(
        &mut self,
        since: Date,
        limit: usize,
    ) -> Result<Vec<(UserId, i64, Date)>> {
        // A cross join keeps SQLite from starting with every place that there ever was.
        let sql =
            "SELECT p.athlete_id, COUNT(*), MAX(c.day) FROM classes c CROSS JOIN class_places p
                   WHERE c.business_id = $1 AND c.position >= $2 AND c.is_finished = 1
                   AND p.business_id = $1 AND p.class_id = c.id
                   GROUP BY p.athlete_id ORDER BY 2 DESC, 1 LIMIT $3";
        let rows: Vec<(String, i64, String)> =
            self.query(sql).bind(since).bind(limit).all().await?;
        rows.into_iter()
            .map(|(id, count, day)| Ok((UserId::new(id), count, parse(&day)?)))
            .collect()
    }

    /// Exercise ids, each with how often it was swapped out.
    pub async fn most_swapped(&mut self, since: Date, limit: usize) -> Result<Vec<(String, i64)>> {
        let sql = "SELECT s.exercise_id, CAST(SUM(s.swaps) AS BIGINT)
                   FROM classes c CROSS JOIN class_swaps s
                   WHERE c.business_id = $1 AND c.position >= $2
                   AND s.business_id = $1 AND s.class_id = c.id
                   GROUP BY s.exercise_id ORDER BY 2 DESC, 1 LIMIT $3";
        self.query(sql).bind(since).bind(limit).all().await
    }
}

impl Writer {
    pub async fn save_time_zone(&mut self, name: Option<&str>) -> Result<()> {
        let sql = "UPDATE businesses SET time_zone = $2 WHERE id = $1";
        self.query(sql).bind(name).execute().await.map(drop)
    }

    pub async fn save_equipment(&mut self, room: Option<&Room>) -> Result<()> {
        self.query("DELETE FROM business_equipment WHERE business_id = $1").execute().await?;
        let Some(room) = room else { return Ok(()) };
        let sql = "INSERT INTO business_equipment (business_id, equipment_json) VALUES ($1, $2)";
        self.query(sql).bind(room::write(room)?).execute().await.map(drop)
    }

    pub async fn save_usage(&mut self, usage: &Usage) -> Result<()> {
        let sql = "UPDATE businesses SET class_minutes = $2, class_share_json = $3 WHERE id = $1";
        let share = usage.share.as_ref().map(room::write).transpose()?;
        self.query(sql).bind(usage.minutes).bind(share).execute().await.map(drop)
    }

    pub async fn save_template(&mut self, template: &Template) -> Result<()> {
        let sql = "INSERT INTO class_templates (business_id, id, template_json) VALUES ($1, $2, $3)
                   ON CONFLICT (business_id, id) DO UPDATE SET template_json = $3";
        self.query(sql)
            .bind(&template.id)
            .bind(file_format::write(template)?)
            .execute()
            .await
            .map(drop)
    }

    /// False if there was none.
    pub async fn remove_template(&mut self, id: &str) -> Result<bool> {
        let sql = "DELETE FROM class_templates WHERE business_id = $1 AND id = $2";
        Ok(self.query(sql).bind(id).execute().await? > 0)
    }

    pub async fn count_swap(&mut self, class: &SessionId, exercise: &ExerciseId) -> Result<()> {
        let sql = "INSERT INTO class_swaps (business_id, class_id, exercise_id, swaps)
                   VALUES ($1, $2, $3, 1) ON CONFLICT (business_id, class_id, exercise_id)
                   DO UPDATE SET swaps = class_swaps.swaps + 1";
        self.query(sql).bind(class.as_str()).bind(exercise).execute().await.map(drop)
    }
}
