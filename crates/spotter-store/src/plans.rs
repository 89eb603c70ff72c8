//! Planned workouts and programmes. They load as proposals, to be verified again.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use spotter_core::ids::UserId;
use spotter_core::programme::{Description, Outcome, Programme, Workout};

use crate::value::{from_json, parse, to_json, values};
use crate::{Reader, Result, Writer};

#[derive(Debug, Clone)]
pub struct StoredProgramme {
    pub id: String,
    pub description: Description,
    /// The first day with no session, if it was stopped early.
    pub ended_on: Option<Date>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct PlannedRow {
    pub id: String,
    pub origin: Origin,
    /// As it was last shown.
    pub workout: Workout,
    pub outcome: Outcome,
}

/// What a planned workout is made from, each time that it is shown.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Proposal(Workout),
    Programme { id: String, week: u32, day: usize, slots: Vec<usize> },
}

impl Reader {
    /// Oldest first.
    pub async fn programmes(&mut self, athlete: &UserId) -> Result<Vec<StoredProgramme>> {
        let sql = "SELECT id, description_json, ended_on FROM programmes
                   WHERE business_id = $1 AND athlete_id = $2 ORDER BY created_at, id";
        let rows = self.query(sql).bind(athlete).all::<(String, String, Option<String>)>().await?;
        let programme = |(id, description, ended_on): (String, String, Option<String>)| {
            let ended_on = ended_on.as_deref().map(parse).transpose()?;
            Ok(StoredProgramme { id, description: from_json(&description)?, ended_on })
        };
        rows.into_iter().map(programme).collect()
    }

    pub async fn planned_workouts(&mut self, athlete: &UserId) -> Result<Vec<PlannedRow>> {
        let sql = "SELECT id, origin_json, workout_json, outcome FROM planned_workouts
                   WHERE business_id = $1 AND athlete_id = $2 ORDER BY id";
        let rows = self.query(sql).bind(athlete).all::<(String, String, String, String)>().await?;
        let planned = |(id, origin, workout, outcome): (String, String, String, String)| {
            let outcome = match outcome.as_str() {
                "open" => Outcome::Open,
                "skipped" => Outcome::Skipped,
                date => Outcome::DoneOn(parse(date)?),
            };
            Ok(PlannedRow {
                id,
                origin: from_json(&origin)?,
                workout: from_json(&workout)?,
                outcome,
            })
        };
        rows.into_iter().map(planned).collect()
    }

    /// Whose programme or planned workout this is.
    pub async fn plan_owner(&mut self, id: &str) -> Result<Option<UserId>> {
        let sql = "SELECT athlete_id FROM programmes WHERE business_id = $1 AND id = $2
                   UNION SELECT athlete_id FROM planned_workouts WHERE business_id = $1 AND id = $2";
        let owner = self.query(sql).bind(id).optional::<(String,)>().await?;
        Ok(owner.map(|(id,)| UserId::new(id)))
    }
}

impl Writer {
    pub async fn save_programme(
        &mut self,
        athlete: &UserId,
        id: &str,
        programme: &Programme,
        now: Timestamp,
    ) -> Result<()> {
        let row = values![id, athlete, now, to_json(programme.description())?];
        let columns = ["id", "athlete_id", "created_at", "description_json"];
        self.insert("programmes", columns, "", [row]).await.map(drop)
    }

    pub async fn end_programme(&mut self, id: &str, on: Date) -> Result<()> {
        let sql = "UPDATE programmes SET ended_on = $3
                   WHERE business_id = $1 AND id = $2 AND ended_on IS NULL";
        self.query(sql).bind(id).bind(on).execute().await.map(drop)
    }

    /// Adds each row, or replaces the one with its id.
    pub async fn save_planned(&mut self, athlete: &UserId, rows: &[&PlannedRow]) -> Result<()> {
        let row = |planned: &&PlannedRow| {
            let outcome = match planned.outcome {
                Outcome::Open => "open".to_owned(),
                Outcome::Skipped => "skipped".to_owned(),
                Outcome::DoneOn(date) => date.to_string(),
            };
            let (origin, workout) = (to_json(&planned.origin)?, to_json(&planned.workout)?);
            Ok(values![planned.id, athlete, origin, workout, outcome])
        };
        let rows = rows.iter().map(row).collect::<Result<Vec<_>>>()?;
        let columns = ["id", "athlete_id", "origin_json", "workout_json", "outcome"];
        let replace = "ON CONFLICT (business_id, id) DO UPDATE SET outcome = excluded.outcome,
                       origin_json = excluded.origin_json, workout_json = excluded.workout_json";
        self.insert("planned_workouts", columns, replace, rows).await.map(drop)
    }

    pub async fn delete_planned(&mut self, id: &str) -> Result<()> {
        let sql = "DELETE FROM planned_workouts WHERE business_id = $1 AND id = $2";
        self.query(sql).bind(id).execute().await.map(drop)
    }
}
