//! Athletes' limits. Rows are added and changed, and never deleted.

use std::collections::{HashMap, HashSet};

use jiff::ToSpan;
use jiff::civil::Date;
use spotter_core::athlete::Athlete;
use spotter_core::catalog::Condition;
use spotter_core::ids::UserId;
use spotter_core::limit::{Days, Limit, Limits, Subject};
use sqlx::AssertSqlSafe;

use crate::athletes::IDS_PER_QUERY;
use crate::query::placeholders;
use crate::stored::Document;
use crate::stored::athlete::StoredAthlete;
use crate::stored::limit::StoredLimit;
use crate::value::{Param, parse, values};
use crate::{Reader, Result, Writer};

/// Which limits to look for, among those that are in force on `today` or will be.
#[derive(Debug)]
pub struct LimitFilter<'a> {
    pub today: Date,
    pub ending_by: Option<Date>,
    pub subject: Option<&'a Subject>,
}

/// An athlete's id and how many have their name, with one of their limits if they have any.
type Row = (String, i64, Option<i64>, Option<String>, Option<String>, Option<String>);

impl Reader {
    /// The athletes whose `record_json` these are, each with their limits and `has_namesake`.
    pub(crate) async fn with_limits(&mut self, records: Vec<String>) -> Result<Vec<Athlete>> {
        let stored = records.iter().map(|record| StoredAthlete::read(record));
        let stored = stored.collect::<Result<Vec<_>>>()?;
        let mut limits = HashMap::<String, Vec<Limit>>::new();
        let mut namesakes = HashSet::new();
        for some in stored.chunks(IDS_PER_QUERY) {
            let sql = format!(
                "SELECT a.id,
                     (SELECT COUNT(*) FROM athletes b WHERE b.business_id = $1 AND b.name_key = a.name_key),
                     l.id, l.from_day, l.until_day, l.limit_json
                 FROM athletes a LEFT JOIN limits l ON l.business_id = $1 AND l.athlete_id = a.id
                 WHERE a.business_id = $1 AND a.id IN ({}) ORDER BY a.id, l.id",
                placeholders(2, some.len())
            );
            let query = self.query(AssertSqlSafe(sql));
            let rows = query.bind_all(some.iter().map(|it| it.id.value())).all::<Row>().await?;
            for (athlete, with_name, id, from, until, json) in rows {
                namesakes.extend((with_name > 1).then(|| athlete.clone()));
                let Some((id, json)) = id.zip(json) else { continue };
                let [from, until] = [from, until].map(|day| day.as_deref().map(parse).transpose());
                let limit =
                    StoredLimit::read(&json)?.with(id as u32, Days { from: from?, until: until? });
                limits.entry(athlete).or_default().push(limit);
            }
        }
        let whole = |athlete: StoredAthlete| {
            let own = limits.remove(athlete.id.as_str()).unwrap_or_default();
            Athlete { has_namesake: namesakes.contains(athlete.id.as_str()), ..athlete.with(own) }
        };
        Ok(stored.into_iter().map(whole).collect())
    }

    /// Up to `most` athletes who have such a limit, in order of id, from the one after `after`.
    pub async fn athletes_limited(
        &mut self,
        filter: &LimitFilter<'_>,
        after: Option<&UserId>,
        most: usize,
    ) -> Result<Vec<Athlete>> {
        let mut sql =
            "SELECT athlete_id FROM limits WHERE business_id = $1 AND is_lifted = 0".to_owned();
        let mut arguments =
            Vec::from(values![after.map_or("", UserId::as_str), most, filter.today]);
        if let Some(last) = filter.ending_by {
            sql += " AND until_day BETWEEN $4 AND $5";
            arguments.push(last.value());
        } else {
            // Part of a condition may outlast its last day.
            sql += " AND (until_day IS NULL OR until_day >= $4 OR kind = 'condition')";
        }
        if let Some(subject) = filter.subject {
            sql += &format!(" AND (kind, subject) = ({})", placeholders(arguments.len() + 2, 2));
            arguments.extend(values![subject.kind(), subject.key()]);
        }
        let sql = format!(
            "SELECT record_json FROM athletes WHERE business_id = $1 AND id > $2 AND id IN ({sql})
             ORDER BY id LIMIT $3"
        );
        self.records(sql, arguments).await
    }

    /// How many athletes have `condition` on `today`, or will.
    pub async fn count_with_condition(
        &mut self,
        condition: &Condition,
        today: Date,
    ) -> Result<i64> {
        let sql = "SELECT COUNT(DISTINCT athlete_id) FROM limits
                   WHERE business_id = $1 AND kind = 'condition' AND subject = $2 AND is_lifted = 0
                   AND (until_day IS NULL OR until_day >= $3)";
        let way_back = i32::from(condition.weeks_after()).weeks();
        let since =
            if condition.is_for_good() { Date::ZERO } else { today.saturating_sub(way_back) };
        self.query(sql).bind(&condition.id).bind(since).scalar().await
    }
}

impl Writer {
    /// Stores those of `athlete`'s limits that differ from what they were `before`.
    pub(crate) async fn save_limits(&mut self, athlete: &Athlete, before: &Limits) -> Result<()> {
        let changed = athlete.limits.all().iter().filter(|&it| before.find(it.id) != Some(it));
        let row = |limit: &Limit| {
            let (Limit { id, subject, days, .. }, json) =
                (limit, StoredLimit::from(limit).write()?);
            let (kind, key, is_lifted) = (subject.kind(), subject.key(), limit.lifted.is_some());
            Ok(values![athlete.id, id, kind, key, days.from, days.until, is_lifted, json])
        };
        let rows = changed.map(row).collect::<Result<Vec<_>>>()?;
        let columns = [
            "athlete_id",
            "id",
            "kind",
            "subject",
            "from_day",
            "until_day",
            "is_lifted",
            "limit_json",
        ];
        let replace = "ON CONFLICT (business_id, athlete_id, id) DO UPDATE SET
            from_day = excluded.from_day, until_day = excluded.until_day,
            is_lifted = excluded.is_lifted, limit_json = excluded.limit_json";
        self.insert("limits", columns, replace, rows).await.map(drop)
    }
}
