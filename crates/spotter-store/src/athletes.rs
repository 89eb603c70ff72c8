//! Athletes' records.

use spotter_core::access::{AuditAction, restriction_changes};
use spotter_core::athlete::Athlete;
use spotter_core::ids::UserId;
use spotter_core::text;
use sqlx::AssertSqlSafe;

use crate::query::{Query, placeholders};
use crate::value::{Param, from_json, to_json};
use crate::{Error, Reader, Result, Writer};

impl Reader {
    pub async fn athlete(&mut self, id: &UserId) -> Result<Option<Athlete>> {
        let sql = "SELECT record_json FROM athletes WHERE business_id = $1 AND id = $2";
        Ok(records(self.query(sql).bind(id)).await?.pop())
    }

    /// Up to `limit` athletes in order of id, from the one that follows `after`.
    pub async fn athletes(&mut self, after: Option<&UserId>, limit: usize) -> Result<Vec<Athlete>> {
        let sql = "SELECT record_json FROM athletes WHERE business_id = $1 AND id > $2
                   ORDER BY id LIMIT $3";
        records(self.query(sql).bind(after.map_or("", UserId::as_str)).bind(limit)).await
    }

    /// The athletes whose id is one of `words` in any usual case, or whose name is.
    pub async fn athletes_called(&mut self, words: &[UserId]) -> Result<Vec<Athlete>> {
        if words.is_empty() {
            return Ok(Vec::new());
        }
        let ids: Vec<String> = words.iter().flat_map(|word| usual_cases(word.as_str())).collect();
        let (in_ids, in_names) =
            (placeholders(2, ids.len()), placeholders(2 + ids.len(), words.len()));
        let select = "SELECT record_json FROM athletes WHERE business_id = $1";
        let sql =
            format!("{select} AND id IN ({in_ids}) UNION {select} AND name_key IN ({in_names})");
        let query = self.query(AssertSqlSafe(sql)).bind_all(ids.iter().map(Param::value));
        records(query.bind_all(words.iter().map(|word| text::person_key(word.as_str()).value())))
            .await
    }

    /// A second record for one person would leave their limits behind on the first.
    async fn check_is_nobody_else(&mut self, new: &Athlete) -> Result<()> {
        let others = self.athletes_called(std::slice::from_ref(&new.id)).await?;
        let is_same = |other: &&Athlete| new.client.name.is_none() || other.id.is_like(&new.id);
        let Some(other) = others.iter().filter(|other| other.id != new.id).find(is_same) else {
            return Ok(());
        };
        let (new, known) = (text::quoted(new.id.as_str()), text::quoted(other.id.as_str()));
        Err(Error::Conflict(format!(
            "{new} may be {}, who is on record as {known}; use that id, or a different one",
            other.name()
        )))
    }
}

/// Asking for each of these keeps to the index, which folding case in SQL would not.
fn usual_cases(word: &str) -> [String; 4] {
    let lower = word.to_lowercase();
    let mut letters = lower.chars();
    let capitalised =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    [word.to_owned(), word.to_uppercase(), capitalised, lower]
}

impl Writer {
    /// Stores a new or changed athlete and raises their `version`.
    ///
    /// It is a conflict if the stored version is no longer the one that `athlete` was read at.
    /// Any change to their restrictions goes in the audit log.
    pub async fn save_athlete(&mut self, athlete: &mut Athlete) -> Result<()> {
        let stored = self.athlete(&athlete.id).await?;
        if stored.is_none() {
            self.check_is_nobody_else(athlete).await?;
        }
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
        if query.bind(next.version).bind(to_json(&next)?).execute().await? == 0 {
            let id = text::quoted(next.id.as_str());
            return Err(Error::Conflict(format!("somebody else has just changed athlete {id}")));
        }
        let changes = restriction_changes(&stored, &next);
        if !changes.is_empty() {
            self.audit(AuditAction::ChangeRestrictions, &next.id, changes).await?;
        }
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

async fn records(query: Query<'_>) -> Result<Vec<Athlete>> {
    query.all::<(String,)>().await?.iter().map(|(record,)| from_json(record)).collect()
}
