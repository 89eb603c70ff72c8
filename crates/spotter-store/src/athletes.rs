//! Athletes' records.

use spotter_core::access::AuditAction;
use spotter_core::athlete::Athlete;
use spotter_core::ids::UserId;
use spotter_core::text;
use sqlx::AssertSqlSafe;

use crate::query::{like_literal, placeholders};
use crate::stored::Document;
use crate::stored::athlete::StoredAthlete;
use crate::value::{Param, Value, values};
use crate::{Error, Reader, Result, Writer};

const SELECT: &str = "SELECT record_json FROM athletes WHERE business_id = $1";
pub(crate) const IDS_PER_QUERY: usize = 500;

impl Reader {
    pub async fn athlete(&mut self, id: &UserId) -> Result<Option<Athlete>> {
        let sql = "SELECT record_json FROM athletes WHERE business_id = $1 AND id = $2";
        Ok(self.records(sql.into(), values![id].into()).await?.pop())
    }

    /// Up to `limit` athletes in order of id, from the one that follows `after`.
    pub async fn athletes(&mut self, after: Option<&UserId>, limit: usize) -> Result<Vec<Athlete>> {
        let sql = "SELECT record_json FROM athletes WHERE business_id = $1 AND id > $2
                   ORDER BY id LIMIT $3";
        self.records(sql.into(), values![after.map_or("", UserId::as_str), limit].into()).await
    }

    /// The first `limit` in order of name, of those whose name or id holds each of `words`, and
    /// how many those are in all. Only the index is read of the others.
    pub async fn athletes_matching(
        &mut self,
        words: &[&str],
        limit: usize,
    ) -> Result<(Vec<Athlete>, usize)> {
        let (mut fits, mut arguments) = (String::new(), Vec::new());
        for word in words {
            let (name, id) = (arguments.len() + 2, arguments.len() + 3);
            fits += &format!(" AND (name_key LIKE ${name} OR LOWER(id) LIKE ${id} ESCAPE '!')");
            // PostgreSQL would refuse a NUL as a fault of its own.
            let literal = like_literal(&word.replace('\0', "").to_ascii_lowercase());
            arguments
                .extend(values![format!("%{}%", text::person_key(word)), format!("%{literal}%")]);
        }
        let sql = format!("{SELECT} {fits} ORDER BY name_key, id LIMIT {limit}");
        let first = self.records(sql, arguments.clone()).await?;
        let mut total = first.len();
        if total == limit {
            let sql = format!("SELECT COUNT(*) FROM athletes WHERE business_id = $1 {fits}");
            total =
                self.query(AssertSqlSafe(sql)).bind_all(arguments).scalar::<i64>().await? as usize;
        }
        Ok((first, total))
    }

    /// The athletes with these very ids.
    pub async fn athletes_with(&mut self, ids: &[UserId]) -> Result<Vec<Athlete>> {
        let mut all = Vec::new();
        for ids in ids.chunks(IDS_PER_QUERY) {
            let sql = format!("{SELECT} AND id IN ({})", placeholders(2, ids.len()));
            all.extend(self.records(sql, ids.iter().map(Param::value).collect()).await?);
        }
        Ok(all)
    }

    /// The athletes whose id, linked id or name is one of `words`. An id in an unusual case,
    /// such as `mcKay` for `McKay`, is found only through [`Reader::athlete_names`].
    pub async fn athletes_called(&mut self, words: &[UserId]) -> Result<Vec<Athlete>> {
        if words.is_empty() {
            return Ok(Vec::new());
        }
        let ids: Vec<String> = words.iter().flat_map(usual_forms).collect();
        let (in_ids, in_names) =
            (placeholders(2, ids.len()), placeholders(2 + ids.len(), words.len()));
        let sql = format!(
            "{SELECT} AND id IN ({in_ids}) UNION {SELECT} AND name_key IN ({in_names})
             UNION {SELECT} AND id IN (
                 SELECT athlete_id FROM athlete_links WHERE business_id = $1 AND id_key IN ({in_ids}))"
        );
        let names = words.iter().map(|word| text::person_key(word.as_str()).value());
        self.records(sql, ids.iter().map(Param::value).chain(names).collect()).await
    }

    /// Every athlete's id, with their name as [`text::person_key`] has it.
    pub async fn athlete_names(&mut self) -> Result<Vec<(UserId, String)>> {
        let sql = "SELECT id, name_key FROM athletes WHERE business_id = $1 ORDER BY id";
        let rows = self.query(sql).all::<(String, String)>().await?;
        Ok(rows.into_iter().map(|(id, name)| (UserId::new(id), name)).collect())
    }

    /// The athletes whose `record_json` a statement selects.
    pub(crate) async fn records(
        &mut self,
        sql: String,
        values: Vec<Value>,
    ) -> Result<Vec<Athlete>> {
        let rows = self.query(AssertSqlSafe(sql)).bind_all(values).all::<(String,)>().await?;
        self.with_limits(rows.into_iter().map(|(record,)| record).collect()).await
    }

    /// One id for two records would leave a person's limits behind on one of them.
    async fn check_ids_are_free(&mut self, athlete: &Athlete, ids: &[UserId]) -> Result<()> {
        let others = self.athletes_called(ids).await?;
        for other in others.iter().filter(|other| other.id != athlete.id) {
            let is_their_name = |id: &UserId| {
                athlete.name.is_none()
                    && text::person_key(id.as_str()) == text::person_key(other.name())
            };
            let is_linked =
                |id: &UserId| other.linked_ids.iter().any(|it| it.unpadded() == id.unpadded());
            let taken = ids.iter().find(|id| other.has_id(id) || is_linked(id));
            if let Some(id) = taken.or_else(|| ids.iter().find(|id| is_their_name(id))) {
                let (id, known) = (text::quoted(id.as_str()), text::quoted(other.id.as_str()));
                let verb = if taken.is_some() { "is already an id of" } else { "may be" };
                return Err(Error::Conflict(format!(
                    "{id} {verb} {}, who is on record as {known}",
                    other.name()
                )));
            }
        }
        Ok(())
    }
}

/// Asking for each of these keeps to the index, which folding case in SQL would not.
fn usual_forms(id: &UserId) -> [String; 5] {
    let word = id.as_str();
    let lower = word.to_lowercase();
    let mut letters = lower.chars();
    let capitalised =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    [word.to_owned(), word.to_uppercase(), capitalised, lower, id.unpadded()]
}

impl Writer {
    /// Stores a new or changed athlete and raises their `version`.
    ///
    /// It is a conflict if the stored version is no longer the one that `athlete` was read at.
    /// Any change to their limits goes in the audit log.
    pub async fn save_athlete(&mut self, athlete: &mut Athlete) -> Result<()> {
        let stored = self.athlete(&athlete.id).await?;
        let is_new = |id: &&UserId| stored.as_ref().is_none_or(|it| it.ids().all(|old| old != *id));
        let new_ids: Vec<UserId> = athlete.ids().filter(is_new).cloned().collect();
        self.check_ids_are_free(athlete, &new_ids).await?;
        let stored = stored.unwrap_or_else(|| Athlete::new(athlete.id.clone()));
        let next = Athlete { version: athlete.version + 1, ..athlete.clone() };
        let sql = if athlete.version == 0 {
            "INSERT INTO athletes (business_id, id, name_key, version, record_json)
             VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING"
        } else {
            "UPDATE athletes SET name_key = $3, version = $4, record_json = $5
             WHERE business_id = $1 AND id = $2 AND version = $4 - 1"
        };
        let query = self.query(sql).bind(&next.id).bind(text::person_key(next.name()));
        if query.bind(next.version).bind(StoredAthlete::from(&next).write()?).execute().await? == 0
        {
            let id = text::quoted(next.id.as_str());
            return Err(Error::Conflict(format!("somebody else has just changed athlete {id}")));
        }
        if next.linked_ids != stored.linked_ids {
            let clear = "DELETE FROM athlete_links WHERE business_id = $1 AND athlete_id = $2";
            self.query(clear).bind(&next.id).execute().await?;
            let rows: Vec<_> =
                next.linked_ids.iter().map(|id| values![id.unpadded(), next.id]).collect();
            self.insert("athlete_links", ["id_key", "athlete_id"], "", rows).await?;
        }
        self.save_limits(&next, &stored.limits).await?;
        let changes = next.limits.changes_since(&stored.limits);
        if !changes.is_empty() {
            self.audit(AuditAction::ChangeRestrictions, Some(&next.id), changes).await?;
        }
        self.changed.athletes.insert(next.id.clone());
        *athlete = next;
        Ok(())
    }

    /// The athlete with this id, made with nothing stated if they are new.
    pub async fn ensure_athlete(&mut self, id: &UserId) -> Result<Athlete> {
        if let Some(athlete) = self.athlete(id).await? {
            return Ok(athlete);
        }
        let mut athlete = Athlete::new(id.clone());
        self.save_athlete(&mut athlete).await?;
        Ok(athlete)
    }
}
