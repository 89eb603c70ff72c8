//! The workouts that athletes have done, and their sets.

use std::collections::HashMap;

use jiff::civil::Date;
use spotter_core::history::{History, LogKey, LoggedWorkout, SetId};
use spotter_core::ids::UserId;
use spotter_core::vocab::Vocabulary;
use sqlx::AssertSqlSafe;

use crate::bulk::{self, Cell};
use crate::by_athlete::ByAthlete;
use crate::query::placeholders;
use crate::stored::Document;
use crate::stored::logged::{Sets, StoredLog, is_repeat, sets_of_workout};
use crate::value::{Param, Value, from_json, parse, random_number, to_json, values};
use crate::{Reader, Result, Writer};

const WORKOUTS_PER_STEP: usize = 200;

#[rustfmt::skip]
const SET_COLUMNS: [&str; 24] = [
    "business_id", "athlete_id", "workout_id", "day", "position", "set_number", "id", "source",
    "exercise_id", "name", "kind", "weight", "unit", "reps", "rpe", "seconds",
    "distance_m", "superset", "block_type", "notes_json", "pain", "confirmed", "heart_rate",
    "is_repeat",
];

impl Reader {
    /// What each of `athletes` did on the day `since` and after, or ever, in one query.
    pub(crate) async fn histories(
        &mut self,
        athletes: &[UserId],
        since: Option<Date>,
    ) -> Result<ByAthlete<History>> {
        if athletes.is_empty() {
            return Ok(ByAthlete::default());
        }
        let condition =
            format!("started >= $2 AND athlete_id IN ({})", placeholders(3, athletes.len()));
        let since = since.map(|day| day.to_string()).unwrap_or_default();
        self.logs(
            &condition,
            [since.value()].into_iter().chain(athletes.iter().map(Param::value)).collect(),
        )
        .await
    }

    /// The same for one, who may not be stored yet: what an import is merged with.
    pub async fn history(&mut self, athlete: &UserId, since: Option<Date>) -> Result<History> {
        Ok(self.histories(std::slice::from_ref(athlete), since).await?.take(athlete))
    }

    pub async fn logged_workout(
        &mut self,
        athlete: &UserId,
        key: &LogKey,
    ) -> Result<Option<LoggedWorkout>> {
        let arguments = values![athlete, key.as_str()].into();
        let found = self.logs("athlete_id = $2 AND id = $3", arguments).await?.take(athlete);
        Ok(found.into_iter().next().map(|(_, workout)| workout))
    }

    async fn logs(&mut self, condition: &str, arguments: Vec<Value>) -> Result<ByAthlete<History>> {
        let rows = format!("logged_workouts w WHERE business_id = $1 AND {condition}");
        self.logs_from(&rows, arguments).await
    }

    /// `keys` is a query that gives each workout once, as an athlete `whose` and an id `log`.
    pub(crate) async fn logs_among(
        &mut self,
        keys: &str,
        arguments: Vec<Value>,
    ) -> Result<ByAthlete<History>> {
        let rows = format!(
            "({keys}) AS wanted CROSS JOIN logged_workouts w
             WHERE business_id = $1 AND athlete_id = whose AND id = log"
        );
        self.logs_from(&rows, arguments).await
    }

    async fn logs_from(&mut self, rows: &str, arguments: Vec<Value>) -> Result<ByAthlete<History>> {
        // Each row costs a hand-over between threads, so one holds a month of workouts. Its two
        // lists are gathered in one pass, and so are in the same order.
        let (gather, array) = self.engine().json_gather_and_array();
        let sql = format!(
            "SELECT athlete_id, CAST({gather}({array}(id, started, workout_json)) AS TEXT),
                    '[' || string_agg(({}), ',') || ']'
             FROM {rows}
             GROUP BY athlete_id, SUBSTR(started, 1, 7) ORDER BY athlete_id, SUBSTR(started, 1, 7)",
            sets_of_workout(self.engine())
        );
        let mut all = ByAthlete::<History>::default();
        let add = |(athlete, logs, sets): (String, String, String)| {
            let logs: Vec<(String, String, String)> = from_json(&logs)?;
            let mut month = Vec::with_capacity(logs.len());
            for ((key, started, log), sets) in logs.into_iter().zip(from_json::<Vec<Sets>>(&sets)?)
            {
                let workout = StoredLog::read(&log)?.with_sets(parse(&started)?, sets)?;
                month.push((LogKey::from_storage(key), workout));
            }
            month.sort_unstable_by(|a, b| (a.1.started, &a.0).cmp(&(b.1.started, &b.0)));
            let history = all.of(athlete);
            month.into_iter().for_each(|(key, workout)| history.add(key, workout));
            Ok(())
        };
        self.query(AssertSqlSafe(sql)).bind_all(arguments).for_each(add).await?;
        Ok(all)
    }

    /// The key of the athlete's log that has the set `id`.
    pub async fn log_with_set(&mut self, athlete: &UserId, id: SetId) -> Result<Option<LogKey>> {
        let Ok(id) = i64::try_from(id.0) else { return Ok(None) };
        let sql = "SELECT workout_id FROM logged_sets
                   WHERE business_id = $1 AND athlete_id = $2 AND id = $3";
        let row = self.query(sql).bind(athlete).bind(id).optional::<(String,)>().await?;
        Ok(row.map(|(key,)| LogKey::from_storage(key)))
    }

    /// The athletes who have a log under `key`.
    pub async fn log_owners(&mut self, key: &LogKey) -> Result<Vec<UserId>> {
        let sql = "SELECT athlete_id FROM logged_workouts WHERE business_id = $1 AND id = $2";
        let mut rows = self.query(sql).bind(key.as_str()).all::<(String,)>().await?;
        // Asked for this order, SQLite would go through the whole business's rows to get it.
        rows.sort_unstable();
        Ok(rows.into_iter().map(|(id,)| UserId::new(id)).collect())
    }
}

impl Writer {
    /// Saves each workout under its key, in place of any that the athlete has with that key.
    /// A set that has no id is given one.
    pub async fn save_logged_workouts(
        &mut self,
        athlete: &UserId,
        workouts: &[(LogKey, LoggedWorkout)],
    ) -> Result<()> {
        for workouts in workouts.chunks(WORKOUTS_PER_STEP) {
            let keys: Vec<_> = workouts.iter().map(|(key, _)| key).collect();
            self.remove_logs(athlete, &keys).await?;
            let mut rows = Vec::with_capacity(workouts.len());
            for (key, workout) in workouts {
                let log = StoredLog::from(workout).write()?;
                rows.push(values![athlete, key.as_str(), workout.started.to_string(), log]);
            }
            let columns = ["athlete_id", "id", "started", "workout_json"];
            self.insert("logged_workouts", columns, "", rows).await?;
            self.insert_sets(athlete, workouts).await?;
        }
        Ok(())
    }

    pub async fn remove_logged_workout(&mut self, athlete: &UserId, key: &LogKey) -> Result<()> {
        self.remove_logs(athlete, &[key]).await
    }

    pub(crate) async fn remove_logs(&mut self, athlete: &UserId, keys: &[&LogKey]) -> Result<()> {
        let list = placeholders(3, keys.len());
        for (table, column) in [("logged_sets", "workout_id"), ("logged_workouts", "id")] {
            let sql = format!(
                "DELETE FROM {table} WHERE business_id = $1 AND athlete_id = $2 AND {column} IN ({list})"
            );
            let keys = keys.iter().map(|key| key.as_str().value());
            self.query(AssertSqlSafe(sql)).bind(athlete).bind_all(keys).execute().await?;
        }
        self.changed.logs.insert(athlete.clone());
        self.training_changed(athlete).await
    }

    async fn insert_sets(
        &mut self,
        athlete: &UserId,
        workouts: &[(LogKey, LoggedWorkout)],
    ) -> Result<()> {
        let business = self.business().clone();
        let days: Vec<String> = workouts.iter().map(|(_, it)| it.date().to_string()).collect();
        let sets = workouts.iter().flat_map(|(_, workout)| &workout.sets);
        let notes = sets.map(|set| set.notes.as_ref().map(to_json).transpose());
        let notes: Vec<Option<String>> = notes.collect::<Result<_>>()?;
        // Counting on from a random number never reuses the id of a set that was deleted.
        let first_id = random_number();
        let mut rows = Vec::with_capacity(notes.len());
        for ((key, workout), day) in workouts.iter().zip(&days) {
            let mut counts = HashMap::new();
            let mut before = None;
            for (position, set) in (0..).zip(&workout.sets) {
                let set_number =
                    counts.entry(&set.exercise_id).and_modify(|it| *it += 1).or_insert(1);
                let SetId(id) = set.id.unwrap_or(SetId(first_id + rows.len() as u64));
                let repeats = before.replace((id, set)).is_some_and(|(id_before, before)| {
                    id.checked_sub(1) == Some(id_before) && is_repeat(set, before)
                });
                rows.push([
                    Cell::text(business.as_str()),
                    Cell::text(athlete.as_str()),
                    Cell::text(key.as_str()),
                    Cell::text(day),
                    Cell::Integer(Some(position)),
                    Cell::Integer(Some(*set_number)),
                    Cell::Integer(i64::try_from(id).ok()),
                    Cell::text(set.source.as_str()),
                    Cell::text(set.exercise_id.as_str()),
                    Cell::text(&set.name),
                    Cell::text(set.kind.as_str()),
                    Cell::Real(set.weight.map(|weight| weight.amount)),
                    Cell::Text(set.weight.map(|weight| weight.unit.as_str())),
                    Cell::Integer(set.reps.map(i64::from)),
                    Cell::Real(set.rpe),
                    Cell::Real(set.seconds),
                    Cell::Real(set.distance_m),
                    Cell::Integer(set.superset.map(i64::from)),
                    Cell::Text(set.block_type.map(Vocabulary::as_str)),
                    Cell::Text(notes[rows.len()].as_deref()),
                    Cell::Integer(set.pain.map(i64::from)),
                    Cell::Integer(set.confirmed.then_some(1)),
                    Cell::Integer(set.heart_rate.map(i64::from)),
                    Cell::Integer(Some(repeats.into())),
                ]);
            }
        }
        bulk::insert(self.connection()?, "logged_sets", SET_COLUMNS, "", &rows).await
    }
}
