//! What a class needs of its members' other days, in a fixed number of queries.

use jiff::ToSpan;
use jiff::civil::Date;
use spotter_core::group::{DAYS_AHEAD, DAYS_REMEMBERED, Visit};
use spotter_core::history::History;
use spotter_core::ids::UserId;
use spotter_core::load::{Weights, recall_from};
use spotter_core::session::SessionId;
use sqlx::AssertSqlSafe;

use crate::by_athlete::ByAthlete;
use crate::query::placeholders;
use crate::recall::{exercises_done, last_outings};
use crate::stored::file_format;
use crate::stored::share::StoredWork;
use crate::value::{Param, Value, from_json, parse};
use crate::{PlannedRow, Reader, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Enough to check a plan: the planned workouts alone.
    Checking,
    /// Enough to choose and load one.
    Planning,
}

/// One athlete's training around a day.
#[derive(Debug)]
pub struct Around {
    pub history: History,
    pub visits: Vec<Visit>,
    pub planned: Vec<PlannedRow>,
    /// Their own, or else the business's.
    pub weights: Option<Weights>,
    pub has_private_exercises: bool,
}

impl Reader {
    /// For each of `athletes` in turn, who are at most a class. The class `but` is no visit.
    pub async fn around(
        &mut self,
        athletes: &[UserId],
        date: Date,
        but: Option<&SessionId>,
        depth: Depth,
    ) -> Result<Vec<Around>> {
        if athletes.is_empty() {
            return Ok(Vec::new());
        }
        let week = (date.saturating_sub(DAYS_AHEAD.days()), date.saturating_add(DAYS_AHEAD.days()));
        let mut planned = self.planned_workouts(athletes, Some(week)).await?;
        let (mut histories, mut visits, mut kit) = Default::default();
        if depth == Depth::Planning {
            histories = self.recent_histories(athletes, date).await?;
            visits = self.visits(athletes, date, but).await?;
            kit = self.kit(athletes).await?;
        }
        let around = |id: &UserId| {
            let (weights, has_private_exercises) = ByAthlete::take(&mut kit, id);
            let (history, visits) =
                (ByAthlete::take(&mut histories, id), ByAthlete::take(&mut visits, id));
            Around { history, visits, planned: planned.take(id), weights, has_private_exercises }
        };
        Ok(athletes.iter().map(around).collect())
    }

    /// The weeks before `date` that loads rest on, and the last day of each exercise before those.
    async fn recent_histories(
        &mut self,
        athletes: &[UserId],
        date: Date,
    ) -> Result<ByAthlete<History>> {
        let ids = placeholders(4, athletes.len());
        let keys = format!(
            "{} SELECT athlete_id AS whose, id AS log FROM logged_workouts
             WHERE business_id = $1 AND athlete_id IN ({ids}) AND started >= $2 AND started < $3
             UNION {}",
            exercises_done(&ids),
            last_outings("$2", "$3")
        );
        let days = [recall_from(date, None).value(), date.value()];
        self.logs_among(&keys, arguments(days, athletes)).await
    }

    async fn visits(
        &mut self,
        athletes: &[UserId],
        date: Date,
        but: Option<&SessionId>,
    ) -> Result<ByAthlete<Vec<Visit>>> {
        let ids = placeholders(5, athletes.len());
        let near = "c.business_id = $1 AND c.position >= $2 AND c.position < $3 AND c.id <> $4";
        // A cross join keeps SQLite from starting with all the rounds that an athlete ever had.
        let sql = format!(
            "SELECT r.athlete_id, c.day, c.id, r.round_json FROM classes c CROSS JOIN class_rounds r
               WHERE {near} AND r.business_id = $1 AND r.class_id = c.id AND r.athlete_id IN ({ids})
             UNION ALL
             SELECT s.athlete_id, c.day, c.id, s.share_json FROM classes c CROSS JOIN class_shares s
               WHERE {near} AND c.is_finished = 0 AND c.has_plan = 1
               AND s.business_id = $1 AND s.class_id = c.id AND s.athlete_id IN ({ids}) AND s.plan =
                 (SELECT MAX(plan) FROM class_shares WHERE business_id = $1 AND class_id = c.id)"
        );
        let (from, until) = (
            date.saturating_sub(DAYS_REMEMBERED.days()),
            date.saturating_add((DAYS_AHEAD + 1).days()),
        );
        let but = but.map_or("", SessionId::as_str);
        let query = self
            .query(AssertSqlSafe(sql))
            .bind_all(arguments([from.value(), until.value(), but.value()], athletes));
        let mut rows: Vec<(String, String, String, String)> = query.all().await?;
        rows.sort_by(|a, b| (&a.0, &a.1, &a.2).cmp(&(&b.0, &b.1, &b.2)));
        let mut all = ByAthlete::<Vec<Visit>>::default();
        for class in rows.chunk_by(|a, b| (&a.0, &a.2) == (&b.0, &b.2)) {
            let mut visit = Visit { date: parse(&class[0].1)?, work: Vec::new() };
            for (.., json) in class {
                for work in from_json::<StoredWork>(json)?.performed() {
                    if visit.work.iter().all(|it| it.exercise != work.exercise) {
                        visit.work.push(work);
                    }
                }
            }
            all.of(class[0].0.clone()).push(visit);
        }
        Ok(all)
    }

    async fn kit(&mut self, athletes: &[UserId]) -> Result<ByAthlete<(Option<Weights>, bool)>> {
        let sql = format!(
            "SELECT a.id, COALESCE(a.weights_json, b.weights_json),
               (SELECT COUNT(*) FROM private_exercises WHERE business_id = $1 AND athlete_id = a.id)
             FROM athletes a JOIN businesses b ON b.id = a.business_id
             WHERE a.business_id = $1 AND a.id IN ({})",
            placeholders(2, athletes.len())
        );
        let query = self.query(AssertSqlSafe(sql)).bind_all(arguments([], athletes));
        let mut all = ByAthlete::default();
        for (id, weights, private) in query.all::<(String, Option<String>, i64)>().await? {
            *all.of(id) = (weights.as_deref().map(file_format::read).transpose()?, private > 0);
        }
        Ok(all)
    }
}

fn arguments<const N: usize>(first: [Value; N], athletes: &[UserId]) -> Vec<Value> {
    first.into_iter().chain(athletes.iter().map(Param::value)).collect()
}
