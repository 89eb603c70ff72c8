//! Parts of a history that don't grow with the years.

use jiff::civil::{Date, DateTime};
use spotter_core::history::{History, LogKey};
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::load::recall_from;
use sqlx::AssertSqlSafe;

use crate::value::{Param, parse, values};
use crate::{Reader, Result};

/// The start of a query for [`Reader::logs_among`], about the athlete `$2`.
const OWN: &str = "SELECT athlete_id AS whose, id AS log FROM logged_workouts
                   WHERE business_id = $1 AND athlete_id = $2";

/// A table `done`, with a row for each exercise that each of `athletes` has logged and one null.
///
/// It steps through the index from one exercise to the next, where `GROUP BY` would read it all.
pub(crate) fn exercises_done(athletes: &str) -> String {
    let first = "SELECT MIN(s.exercise_id) FROM logged_sets s
                 WHERE s.business_id = $1 AND s.set_number = 1";
    format!(
        "WITH RECURSIVE done (athlete, exercise) AS (
           SELECT a.id, ({first} AND s.athlete_id = a.id) FROM athletes a
           WHERE a.business_id = $1 AND a.id IN ({athletes})
           UNION ALL SELECT athlete, ({first} AND s.athlete_id = athlete AND s.exercise_id > exercise)
           FROM done WHERE exercise IS NOT NULL)"
    )
}

/// For [`Reader::logs_among`]: the workouts of each exercise's last day before the day `until`,
/// if that is before the day `since`. It follows [`exercises_done`].
pub(crate) fn last_outings(since: &str, until: &str) -> String {
    format!(
        "SELECT w.athlete_id, w.id FROM (
           SELECT DISTINCT athlete, (SELECT MAX(s.day) FROM logged_sets s
             WHERE s.business_id = $1 AND s.athlete_id = athlete AND s.exercise_id = exercise
             AND s.set_number = 1 AND s.day < {until}) AS last_day FROM done) AS days
         CROSS JOIN logged_workouts w WHERE last_day < {since} AND w.business_id = $1
         AND w.athlete_id = athlete AND w.started > last_day AND w.started < last_day || '~'"
    )
}

/// The athlete's `$4` latest workouts.
fn latest() -> String {
    format!("SELECT * FROM ({OWN} ORDER BY started DESC, id DESC LIMIT $4) AS latest")
}

impl Reader {
    /// The workouts of the day `since` and after, and the `latest` whatever their age.
    pub async fn recent_history(
        &mut self,
        athlete: &UserId,
        since: Date,
        latest: usize,
    ) -> Result<History> {
        let keys = format!("{OWN} AND started >= $3 UNION {}", self::latest());
        Ok(self.logs_among(&keys, values![athlete, since, latest].into()).await?.take(athlete))
    }

    /// What [`recall_from`] says is read for work that begins on `start`, and with it the `latest`
    /// workouts whatever their age and, `with_own_logs`, each that has a workout's id.
    pub async fn recalled_history(
        &mut self,
        athlete: &UserId,
        start: Date,
        latest: usize,
        with_own_logs: bool,
    ) -> Result<History> {
        let since = recall_from(start, self.day_of_workout_before(athlete, start, 1).await?);
        let mut keys = format!(
            "{} {OWN} AND started >= $3 UNION {} UNION {}",
            exercises_done("$2"),
            last_outings("$3", "$3"),
            self::latest()
        );
        let mut arguments = Vec::from(values![athlete, since, latest]);
        if with_own_logs {
            keys += &format!(" UNION {OWN} AND id LIKE $5");
            arguments.push(format!("{}%", LogKey::of_workout("").as_str()).value());
        }
        Ok(self.logs_among(&keys, arguments).await?.take(athlete))
    }

    /// The day of the athlete's workout that is `count` back from the day `until`, which is left out.
    pub async fn day_of_workout_before(
        &mut self,
        athlete: &UserId,
        until: Date,
        count: usize,
    ) -> Result<Option<Date>> {
        let sql = "SELECT started FROM logged_workouts
                   WHERE business_id = $1 AND athlete_id = $2 AND started < $3
                   ORDER BY started DESC LIMIT 1 OFFSET $4";
        let query = self.query(sql).bind(athlete).bind(until).bind(count.saturating_sub(1));
        let started: Option<String> = query.scalar().await?;
        Ok(started.as_deref().map(parse::<DateTime>).transpose()?.map(DateTime::date))
    }

    /// The earlier of the days of the athlete's log under `key`, and of their planned workout with its id.
    pub async fn day_of_workout(&mut self, athlete: &UserId, key: &LogKey) -> Result<Option<Date>> {
        let sql = "SELECT SUBSTR(started, 1, 10) FROM logged_workouts
                   WHERE business_id = $1 AND athlete_id = $2 AND id = $3
                   UNION SELECT day FROM planned_workouts
                   WHERE business_id = $1 AND id = $4 AND athlete_id = $2 ORDER BY 1";
        let query = self.query(sql).bind(athlete).bind(key.as_str()).bind(key.id());
        query.scalar::<Option<String>>().await?.as_deref().map(parse).transpose()
    }

    /// Each exercise that the athlete has logged.
    pub async fn exercises_logged(&mut self, athlete: &UserId) -> Result<Vec<ExerciseId>> {
        let done = exercises_done("$2");
        let sql = format!("{done} SELECT exercise FROM done WHERE exercise IS NOT NULL");
        let rows = self.query(AssertSqlSafe(sql)).bind(athlete).all::<(String,)>().await?;
        Ok(rows.into_iter().map(|(id,)| ExerciseId::new(id)).collect())
    }

    /// The athlete's workouts that have any of `exercises`.
    pub async fn history_with(
        &mut self,
        athlete: &UserId,
        exercises: &[ExerciseId],
    ) -> Result<History> {
        if exercises.is_empty() {
            return Ok(History::default());
        }
        // Starting from the exercises keeps SQLite from going through all the athlete's sets.
        let keys = format!(
            "WITH named (exercise) AS (VALUES {})
             SELECT DISTINCT athlete_id AS whose, workout_id AS log FROM named CROSS JOIN logged_sets
             WHERE business_id = $1 AND athlete_id = $2 AND exercise_id = exercise
             AND set_number = 1 AND day > ''",
            Vec::from_iter((0..exercises.len()).map(|at| format!("(${})", 3 + at))).join(", ")
        );
        let arguments = [athlete.value()].into_iter().chain(exercises.iter().map(Param::value));
        Ok(self.logs_among(&keys, arguments.collect()).await?.take(athlete))
    }
}
