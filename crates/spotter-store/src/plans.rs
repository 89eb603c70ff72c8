//! Planned workouts and programmes. Those still to come load as proposals, to be verified again.

use jiff::Timestamp;
use jiff::civil::Date;
use spotter_core::assigned::AssignedWorkout;
use spotter_core::ids::UserId;
use spotter_core::programme::{Bends, Description, Outcome};
use sqlx::AssertSqlSafe;

use crate::by_athlete::ByAthlete;
use crate::query::placeholders;
use crate::stored::Document;
use crate::stored::bends::StoredBends;
use crate::stored::file_format;
use crate::stored::planned::{StoredOrigin, StoredWorkout};
use crate::value::{Param, Value, parse, values};
use crate::{Reader, Result, Writer};

#[derive(Debug, Clone)]
pub struct ProgrammeRow {
    pub id: String,
    pub description: Description,
    pub bends: Bends,
    pub created_at: Timestamp,
    /// The first day with no session, if it was stopped early.
    pub ended_on: Option<Date>,
    /// The athlete made it themself.
    pub is_own: bool,
    /// Rises with each edit.
    pub version: u32,
    /// The day of the last edit.
    pub edited_on: Option<Date>,
}

impl ProgrammeRow {
    /// Whether it has been stopped by `day`. One that is to stop later still runs.
    pub fn has_stopped(&self, day: Date) -> bool {
        self.ended_on.is_some_and(|end| end <= day)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct PlannedRow {
    pub id: String,
    pub origin: PlannedFrom,
    /// As it stood on its day or, until then, as it will stand if nothing more is changed or logged.
    pub workout: AssignedWorkout,
    pub outcome: Outcome,
}

/// What a planned workout is made from, until it is past.
#[derive(Debug, Clone, PartialEq)]
pub enum PlannedFrom {
    Proposal(AssignedWorkout),
    Programme { id: String, week: u32, day: usize, slots: Vec<usize>, resumes: bool },
}

/// Differs whenever anything differs that an athlete's plans are made from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TrainingVersion(Option<(i64, i64, i64)>);

/// The columns that [`Reader::programmes`] selects.
type ProgrammeCells =
    (String, String, String, String, Option<String>, i64, i64, Option<String>, Option<String>);

impl Reader {
    /// Each athlete's, oldest first, in one query.
    pub(crate) async fn programmes(
        &mut self,
        athletes: &[UserId],
        since: Option<Date>,
    ) -> Result<ByAthlete<Vec<ProgrammeRow>>> {
        let select = "SELECT athlete_id, id, description_json, created_at, ended_on, is_own,
                      version, edited_on, bends_json FROM programmes";
        // A session's id is its programme's, and then such as `-w2d1`.
        let lately = format!(
            "AND (created_at >= $2 OR ended_on >= $2 OR id || '-' IN (
               SELECT RTRIM(id, 'wd0123456789') FROM planned_workouts
               WHERE business_id = $1 AND athlete_id IN ({}) AND day >= $2))",
            placeholders(3, athletes.len())
        );
        let condition = since.map(|day| (lately.as_str(), values![day].into()));
        let rows: Vec<ProgrammeCells> =
            self.rows_of(athletes, select, condition, "created_at, id").await?;
        let mut all = ByAthlete::<Vec<_>>::default();
        for (athlete, id, description, created_at, ended_on, is_own, version, edited_on, bends) in
            rows
        {
            all.of(athlete).push(ProgrammeRow {
                id,
                description: file_format::read(&description)?,
                bends: bends
                    .as_deref()
                    .map(StoredBends::read)
                    .transpose()?
                    .map(Into::into)
                    .unwrap_or_default(),
                created_at: parse(&created_at)?,
                ended_on: ended_on.as_deref().map(parse).transpose()?,
                is_own: is_own != 0,
                version: version as u32,
                edited_on: edited_on.as_deref().map(parse).transpose()?,
            });
        }
        Ok(all)
    }

    /// Each athlete's, in order of id, in one query.
    pub(crate) async fn planned_workouts(
        &mut self,
        athletes: &[UserId],
        days: Option<(Date, Date)>,
    ) -> Result<ByAthlete<Vec<PlannedRow>>> {
        let select =
            "SELECT athlete_id, id, origin_json, workout_json, outcome FROM planned_workouts";
        let days =
            days.map(|(first, last)| ("AND day BETWEEN $2 AND $3", values![first, last].into()));
        let mut rows: Vec<(String, String, String, String, String)> =
            self.rows_of(athletes, select, days, "athlete_id").await?;
        // Asked for this order, SQLite would go through the whole business's rows to get it.
        rows.sort_unstable_by(|a, b| a.1.cmp(&b.1));
        let mut all = ByAthlete::<Vec<_>>::default();
        for (athlete, id, origin, workout, outcome) in rows {
            all.of(athlete).push(PlannedRow {
                id,
                origin: StoredOrigin::read(&origin)?.into(),
                workout: StoredWorkout::read(&workout)?.into(),
                outcome: match outcome.as_str() {
                    "open" => Outcome::Open,
                    "skipped" => Outcome::Skipped,
                    date => Outcome::DoneOn(parse(date)?),
                },
            });
        }
        Ok(all)
    }

    /// The arguments of `condition` start at `$2`, and the athletes follow them.
    async fn rows_of<T: for<'r> sqlx::FromRow<'r, sqlx::any::AnyRow>>(
        &mut self,
        athletes: &[UserId],
        select: &str,
        condition: Option<(&str, Vec<Value>)>,
        order: &str,
    ) -> Result<Vec<T>> {
        if athletes.is_empty() {
            return Ok(Vec::new());
        }
        let (condition, mut values) = condition.unwrap_or_default();
        let ids = placeholders(2 + values.len(), athletes.len());
        values.extend(athletes.iter().map(Param::value));
        let sql = format!(
            "{select} WHERE business_id = $1 AND athlete_id IN ({ids}) {condition} ORDER BY {order}"
        );
        self.query(AssertSqlSafe(sql)).bind_all(values).all().await
    }

    /// Those who have a workout planned for the day `since` or later that is still open.
    pub async fn athletes_with_open_plans(&mut self, since: Date) -> Result<Vec<UserId>> {
        let sql = "SELECT DISTINCT athlete_id FROM planned_workouts
                   WHERE business_id = $1 AND day >= $2 AND outcome = 'open' ORDER BY 1";
        let rows = self.query(sql).bind(since).all::<(String,)>().await?;
        Ok(rows.into_iter().map(|(id,)| UserId::new(id)).collect())
    }

    /// Whether the athlete has a workout that is still open, planned for the day `since` or later,
    /// or for any day.
    pub async fn has_open_plans(&mut self, athlete: &UserId, since: Option<Date>) -> Result<bool> {
        let sql = "SELECT id FROM planned_workouts
                   WHERE business_id = $1 AND athlete_id = $2 AND day >= $3 AND outcome = 'open' LIMIT 1";
        let since = since.map(|day| day.to_string()).unwrap_or_default();
        Ok(!self.query(sql).bind(athlete).bind(since).rows().await?.is_empty())
    }

    /// Whose programme or planned workout this is.
    pub async fn plan_owner(&mut self, id: &str) -> Result<Option<UserId>> {
        let sql = "SELECT athlete_id FROM programmes WHERE business_id = $1 AND id = $2
                   UNION SELECT athlete_id FROM planned_workouts WHERE business_id = $1 AND id = $2";
        let owner = self.query(sql).bind(id).optional::<(String,)>().await?;
        Ok(owner.map(|(id,)| UserId::new(id)))
    }

    pub async fn training_version(&mut self, athlete: &UserId) -> Result<TrainingVersion> {
        let sql = "SELECT a.version, a.training_version, b.catalog_version
                   FROM athletes a JOIN businesses b ON b.id = a.business_id
                   WHERE a.business_id = $1 AND a.id = $2";
        Ok(TrainingVersion(self.query(sql).bind(athlete).optional().await?))
    }
}

impl Writer {
    /// Adds a programme, or stores the edit or the end of the one with its id.
    pub async fn save_programme(
        &mut self,
        athlete: &UserId,
        programme: &ProgrammeRow,
    ) -> Result<()> {
        let ProgrammeRow {
            id,
            description,
            bends,
            created_at,
            ended_on,
            is_own,
            version,
            edited_on,
        } = programme;
        let description = file_format::write(description)?;
        let bends = StoredBends::from(bends.clone()).write()?;
        let row = values![
            id,
            athlete,
            created_at,
            ended_on,
            description,
            is_own,
            version,
            edited_on,
            bends
        ];
        let columns = [
            "id",
            "athlete_id",
            "created_at",
            "ended_on",
            "description_json",
            "is_own",
            "version",
            "edited_on",
            "bends_json",
        ];
        let change = "ON CONFLICT (business_id, id) DO UPDATE SET ended_on = excluded.ended_on,
                      description_json = excluded.description_json, version = excluded.version,
                      edited_on = excluded.edited_on, bends_json = excluded.bends_json";
        self.insert("programmes", columns, change, [row]).await?;
        self.training_changed(athlete).await
    }

    /// Saves each of `rows` in place of any with its id, and removes the workouts that are `gone`.
    ///
    /// The caller has made them from the athlete's logs as they now are, so a change to those in
    /// this transaction needs no follow-up.
    pub async fn save_planned(
        &mut self,
        athlete: &UserId,
        rows: &[PlannedRow],
        gone: &[String],
    ) -> Result<()> {
        let row = |planned: &PlannedRow| {
            let outcome = match planned.outcome {
                Outcome::Open => "open".to_owned(),
                Outcome::Skipped => "skipped".to_owned(),
                Outcome::DoneOn(date) => date.to_string(),
            };
            let origin = StoredOrigin::from(&planned.origin).write()?;
            let workout = StoredWorkout::from(&planned.workout).write()?;
            Ok(values![planned.id, athlete, planned.workout.date, origin, workout, outcome])
        };
        let rows = rows.iter().map(row).collect::<Result<Vec<_>>>()?;
        let columns = ["id", "athlete_id", "day", "origin_json", "workout_json", "outcome"];
        let replace = "ON CONFLICT (business_id, id) DO UPDATE SET outcome = excluded.outcome,
                       day = excluded.day,
                       revision = planned_workouts.revision + CASE
                           WHEN planned_workouts.day <> excluded.day THEN 1
                           WHEN (planned_workouts.outcome = 'skipped') <> (excluded.outcome = 'skipped') THEN 1
                           ELSE 0 END,
                       origin_json = excluded.origin_json, workout_json = excluded.workout_json";
        self.insert("planned_workouts", columns, replace, rows).await?;
        for id in gone {
            self.note_cancelled(id).await?;
            let sql = "DELETE FROM planned_workouts WHERE business_id = $1 AND id = $2";
            self.query(sql).bind(id).execute().await?;
        }
        self.changed.logs.remove(athlete);
        self.training_changed(athlete).await
    }

    pub(crate) async fn training_changed(&mut self, athlete: &UserId) -> Result<()> {
        let sql = "UPDATE athletes SET training_version = training_version + 1
                   WHERE business_id = $1 AND id = $2";
        self.query(sql).bind(athlete).execute().await.map(drop)
    }
}
