//! Classes, their rosters and check-ins.

use std::collections::BTreeSet;

use jiff::civil::Date;
use spotter_core::athlete::Athlete;
use spotter_core::ids::{BusinessId, ExerciseId, UserId};
use spotter_core::session::{CheckIn, Place, SessionId, TrainingSession};
use sqlx::AssertSqlSafe;

use crate::query::placeholders;
use crate::stored::Document;
use crate::stored::check_in::StoredCheckIn;
use crate::stored::class::StoredClass;
use crate::value::{Param, values};
use crate::{Reader, Result, Visitors, Writer};

/// With more changed athletes than this, listing every open class is cheaper than naming them.
const MOST_NAMED: usize = 200;

/// How many classes a member's are first looked for in.
const LATEST_CLASSES: usize = 200;
/// The position that a list starts below: that of the class `$3`, or else the end of the day `$2`.
const BEFORE: &str = "CASE WHEN $3 = '' THEN $2 || '~'
                      ELSE (SELECT position FROM classes WHERE business_id = $1 AND id = $3) END";

/// Which classes to list.
#[derive(Debug, Default)]
pub struct ClassFilter<'a> {
    pub until: Option<Date>,
    /// Only those with this athlete on the roster.
    pub athlete: Option<&'a UserId>,
    /// Only those that are listed after this one.
    pub after: Option<&'a SessionId>,
}

pub struct ListedClass {
    pub session: TrainingSession,
    pub places: usize,
    pub checked_in: usize,
}

pub(crate) fn read_class(json: &str) -> Result<TrainingSession> {
    StoredClass::read(json).map(Into::into)
}

impl Reader {
    pub async fn class(&mut self, id: &SessionId) -> Result<Option<TrainingSession>> {
        let sql = "SELECT class_json FROM classes WHERE business_id = $1 AND id = $2";
        let json: Option<String> = self.query(sql).bind(id.as_str()).scalar().await?;
        json.as_deref().map(read_class).transpose()
    }

    /// Up to `limit` classes, the latest first.
    pub async fn classes(
        &mut self,
        filter: &ClassFilter<'_>,
        limit: usize,
    ) -> Result<Vec<ListedClass>> {
        // A regular's are among the latest. Anybody else's are quicker to find by their own places.
        let recent = format!(
            "classes c WHERE c.position >= COALESCE((SELECT position FROM classes
               WHERE business_id = $1 AND position < {BEFORE}
               ORDER BY position DESC LIMIT 1 OFFSET {LATEST_CLASSES}), '')
             AND EXISTS (SELECT 1 FROM class_places
               WHERE business_id = $1 AND class_id = c.id AND athlete_id = $5) AND"
        );
        let own = "class_places p CROSS JOIN classes c
                   WHERE p.business_id = $1 AND p.athlete_id = $5 AND c.id = p.class_id AND";
        let among = if filter.athlete.is_some() { &recent } else { "classes c WHERE" };
        match self.classes_among(among, filter, limit).await? {
            few if few.len() < limit && filter.athlete.is_some() => {
                self.classes_among(own, filter, limit).await
            }
            listed => Ok(listed),
        }
    }

    /// `among` is what follows `FROM`, up to a last condition.
    async fn classes_among(
        &mut self,
        among: &str,
        filter: &ClassFilter<'_>,
        limit: usize,
    ) -> Result<Vec<ListedClass>> {
        let sql = format!(
            "SELECT class_json,
               (SELECT COUNT(*) FROM class_places WHERE business_id = $1 AND class_id = page.id),
               (SELECT COUNT(check_in_json) FROM class_places
                WHERE business_id = $1 AND class_id = page.id)
             FROM (SELECT c.id, c.position, c.class_json FROM {among} c.business_id = $1
               AND c.position < {BEFORE} AND c.day <= $2 ORDER BY c.position DESC LIMIT $4) AS page
             ORDER BY position DESC"
        );
        let query = self.query(AssertSqlSafe(sql)).bind(filter.until.unwrap_or(Date::MAX));
        let query = query.bind(filter.after.map_or("", SessionId::as_str)).bind(limit);
        let query = query.bind_all(filter.athlete.map(Param::value));
        let listed = |(json, places, checked_in): (String, i64, i64)| {
            let (places, checked_in) = (places as usize, checked_in as usize);
            Ok(ListedClass { session: read_class(&json)?, places, checked_in })
        };
        query.all().await?.into_iter().map(listed).collect()
    }

    /// Up to `limit` planned, unfinished classes from the day `since` on, the soonest first.
    ///
    /// Given `athletes`, it may leave out those that none of them is in.
    pub async fn open_classes(
        &mut self,
        since: Date,
        athletes: Option<&BTreeSet<UserId>>,
        limit: usize,
    ) -> Result<Vec<SessionId>> {
        let athletes = athletes.filter(|athletes| (1..=MOST_NAMED).contains(&athletes.len()));
        let theirs = athletes.map_or_else(String::new, |athletes| {
            format!(
                "AND EXISTS (SELECT 1 FROM class_places
                   WHERE business_id = $1 AND class_id = c.id AND athlete_id IN ({}))",
                placeholders(4, athletes.len())
            )
        });
        let sql = format!(
            "SELECT c.id FROM classes c
             WHERE c.business_id = $1 AND c.position >= $2 AND c.is_finished = 0
             AND c.has_plan = 1 {theirs} ORDER BY c.position LIMIT $3"
        );
        let query = self.query(AssertSqlSafe(sql)).bind(since).bind(limit);
        let query = query.bind_all(athletes.into_iter().flatten().map(Param::value));
        Ok(query.all::<(String,)>().await?.into_iter().map(|(id,)| SessionId::new(id)).collect())
    }

    /// In order of name.
    pub async fn roster(&mut self, class: &SessionId) -> Result<Vec<Place>> {
        // A cross join keeps SQLite from going through every athlete to have them in order.
        let sql = "SELECT a.record_json, p.check_in_json, p.link_hash
                   FROM class_places p CROSS JOIN athletes a
                   WHERE p.business_id = $1 AND p.class_id = $2
                   AND a.business_id = $1 AND a.id = p.athlete_id ORDER BY a.name_key, a.id";
        let rows: Vec<(String, Option<String>, Option<String>)> =
            self.query(sql).bind(class.as_str()).all().await?;
        let (records, places): (_, Vec<_>) =
            rows.into_iter().map(|(record, check_in, link)| (record, (check_in, link))).unzip();
        let place = |(athlete, (check_in, link)): (Athlete, (Option<String>, Option<String>))| {
            let said = check_in.as_deref().map(StoredCheckIn::read).transpose()?.map(CheckIn::from);
            let check_in = said.map(|said| said.showing(&athlete.limits, class.as_str()));
            Ok(Place { athlete, check_in, has_link: link.is_some() })
        };
        self.with_limits(records).await?.into_iter().zip(places).map(place).collect()
    }

    /// The athlete and exercise ids of each dislike of those on the roster.
    pub async fn dislikes(&mut self, class: &SessionId) -> Result<Vec<(String, String)>> {
        let sql = "SELECT d.athlete_id, d.exercise_id FROM class_places p JOIN disliked_exercises d
                   ON d.business_id = p.business_id AND d.athlete_id = p.athlete_id
                   WHERE p.business_id = $1 AND p.class_id = $2 ORDER BY 1, 2";
        self.query(sql).bind(class.as_str()).all().await
    }

    /// The same for some `athletes`, of whom there is at least one and at most a class.
    pub async fn dislikes_of(&mut self, athletes: &[UserId]) -> Result<Vec<(String, String)>> {
        let sql = format!(
            "SELECT athlete_id, exercise_id FROM disliked_exercises
             WHERE business_id = $1 AND athlete_id IN ({}) ORDER BY 1, 2",
            placeholders(2, athletes.len())
        );
        self.query(AssertSqlSafe(sql)).bind_all(athletes.iter().map(Param::value)).all().await
    }

    /// A mark that changes with the class, the record of anyone in it, or the catalogue.
    ///
    /// None if there is no such class.
    pub async fn class_pulse(&mut self, class: &SessionId) -> Result<Option<String>> {
        let sql = "SELECT c.revision, b.catalog_version,
                     (SELECT CAST(COALESCE(SUM(a.version), 0) AS BIGINT) FROM class_places p
                      JOIN athletes a ON a.business_id = p.business_id AND a.id = p.athlete_id
                      WHERE p.business_id = $1 AND p.class_id = $2)
                   FROM classes c JOIN businesses b ON b.id = c.business_id
                   WHERE c.business_id = $1 AND c.id = $2";
        let query = self.query(sql).bind(class.as_str());
        let row: Option<(i64, i64, i64)> = query.optional().await?;
        Ok(row.map(|(class, catalog, athletes)| format!("{class}.{catalog}.{athletes}")))
    }
}

impl Writer {
    pub async fn save_class(&mut self, session: &TrainingSession) -> Result<()> {
        let TrainingSession { id, date, time, created, .. } = session;
        let position = format!("{date} {} {created:.6} {id}", time.unwrap_or_default());
        let sql = "INSERT INTO classes
                   (business_id, id, day, position, join_code, is_finished, has_plan, revision, class_json)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, 1, $8) ON CONFLICT (business_id, id) DO UPDATE
                   SET day = $3, position = $4, is_finished = $6, has_plan = $7, class_json = $8,
                       revision = classes.revision + 1";
        let (code, json) = (&session.join_code, StoredClass::from(session).write()?);
        let (is_finished, has_plan) = (session.is_finished, session.plan.is_some());
        let row = values![id.as_str(), date, position, code, is_finished, has_plan, json];
        self.query(sql).bind_all(row).execute().await.map(drop)
    }

    pub async fn remove_class(&mut self, id: &SessionId) -> Result<()> {
        let sql = "DELETE FROM classes WHERE business_id = $1 AND id = $2";
        self.query(sql).bind(id.as_str()).execute().await.map(drop)
    }

    /// Leaves anyone who has a place already as they are.
    pub async fn add_places(&mut self, class: &SessionId, athletes: &[UserId]) -> Result<()> {
        let rows: Vec<_> = athletes.iter().map(|id| values![class.as_str(), id]).collect();
        let columns = ["class_id", "athlete_id"];
        self.insert("class_places", columns, "ON CONFLICT DO NOTHING", rows).await.map(drop)
    }

    pub async fn remove_place(&mut self, class: &SessionId, athlete: &UserId) -> Result<()> {
        let sql =
            "DELETE FROM class_places WHERE business_id = $1 AND class_id = $2 AND athlete_id = $3";
        self.query(sql).bind(class.as_str()).bind(athlete).execute().await.map(drop)
    }

    pub async fn save_check_in(
        &mut self,
        class: &SessionId,
        athlete: &UserId,
        check_in: &CheckIn,
    ) -> Result<()> {
        let sql = "UPDATE class_places SET check_in_json = $4
                   WHERE business_id = $1 AND class_id = $2 AND athlete_id = $3";
        let row = values![class.as_str(), athlete, StoredCheckIn::from(check_in).write()?];
        self.query(sql).bind_all(row).execute().await?;
        self.changed.athletes.insert(athlete.clone());
        self.revise_class(class).await
    }

    /// Their earlier link stops working.
    pub async fn save_link(
        &mut self,
        class: &SessionId,
        athlete: &UserId,
        hash: &str,
    ) -> Result<()> {
        let sql = "UPDATE class_places SET link_hash = $4
                   WHERE business_id = $1 AND class_id = $2 AND athlete_id = $3";
        self.query(sql).bind_all(values![class.as_str(), athlete, hash]).execute().await?;
        self.revise_class(class).await
    }

    /// Ends an athlete's link to a class.
    pub async fn remove_link(&mut self, class: &SessionId, athlete: &UserId) -> Result<()> {
        let sql = "UPDATE class_places SET link_hash = NULL
                   WHERE business_id = $1 AND class_id = $2 AND athlete_id = $3";
        self.query(sql).bind_all(values![class.as_str(), athlete]).execute().await?;
        self.revise_class(class).await
    }

    pub async fn set_dislike(
        &mut self,
        athlete: &UserId,
        exercise: &ExerciseId,
        is_disliked: bool,
    ) -> Result<()> {
        let sql = if is_disliked {
            "INSERT INTO disliked_exercises (business_id, athlete_id, exercise_id)
             VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
        } else {
            "DELETE FROM disliked_exercises
             WHERE business_id = $1 AND athlete_id = $2 AND exercise_id = $3"
        };
        self.query(sql).bind(athlete).bind(exercise).execute().await.map(drop)
    }

    async fn revise_class(&mut self, id: &SessionId) -> Result<()> {
        let sql = "UPDATE classes SET revision = revision + 1 WHERE business_id = $1 AND id = $2";
        self.query(sql).bind(id.as_str()).execute().await.map(drop)
    }
}

impl Visitors {
    pub async fn class_by_code(&mut self, code: &str) -> Result<Option<(BusinessId, SessionId)>> {
        let sql = "SELECT business_id, id FROM classes WHERE join_code = $1";
        let row: Option<(String, String)> = self.query(sql).bind(code).optional().await?;
        Ok(row.map(|(business, class)| (BusinessId::new(business), SessionId::new(class))))
    }

    pub async fn place_by_link(
        &mut self,
        hash: &str,
    ) -> Result<Option<(BusinessId, SessionId, UserId)>> {
        let sql = "SELECT business_id, class_id, athlete_id FROM class_places WHERE link_hash = $1";
        let row: Option<(String, String, String)> = self.query(sql).bind(hash).optional().await?;
        Ok(row.map(|(business, class, athlete)| {
            (BusinessId::new(business), SessionId::new(class), UserId::new(athlete))
        }))
    }
}
