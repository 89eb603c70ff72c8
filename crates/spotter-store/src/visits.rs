//! Visits, what was signed of them, and a clinic's text of the knee questionnaire.
//!
//! The tables are named for the knee, and hold the visits of every protocol.

use jiff::civil::Date;
use spotter_core::care::{SignedVisit, Visit};
use spotter_core::ids::UserId;
use spotter_core::record::Record;
use spotter_core::rehab::{Language, LicensedText};
use spotter_core::vocab::Vocabulary;
use sqlx::AssertSqlSafe;

use crate::query::{like_literal, placeholders};
use crate::stored::Document;
use crate::stored::knee_form::StoredKneeForm;
use crate::stored::signed_visit::StoredRecord;
use crate::stored::visit::StoredVisit;
use crate::value::{Param, to_json};
use crate::{ByAthlete, Reader, Result, Writer};

impl Reader {
    /// Oldest first, each with its records.
    pub async fn care_visits(&mut self, athlete: &UserId) -> Result<Vec<Visit>> {
        Ok(self.care_visits_of(std::slice::from_ref(athlete)).await?.take(athlete))
    }

    /// The same for each of `athletes`, of whom there is at least one.
    pub async fn care_visits_of(&mut self, athletes: &[UserId]) -> Result<ByAthlete<Vec<Visit>>> {
        // One statement, so that a visit and its records are of one moment.
        let sql = format!(
            "SELECT athlete_id, number, visit_json, record_json FROM knee_visits
             LEFT JOIN knee_records USING (business_id, athlete_id, number)
             WHERE business_id = $1 AND athlete_id IN ({}) ORDER BY athlete_id, day, number, version",
            placeholders(2, athletes.len())
        );
        let query = self
            .query(AssertSqlSafe(sql))
            .bind_all(Vec::from_iter(athletes.iter().map(Param::value)));
        let rows = query.all::<(String, i64, String, Option<String>)>().await?;
        let mut all = ByAthlete::<Vec<Visit>>::default();
        for versions in rows.chunk_by(|a, b| (&a.0, a.1) == (&b.0, b.1)) {
            let records = versions.iter().filter_map(|row| row.3.as_deref()).map(read_record);
            let visit = StoredVisit::read(&versions[0].2)?.with(records.collect::<Result<_>>()?);
            all.of(versions[0].0.clone()).push(visit);
        }
        Ok(all)
    }

    /// The athletes with a visit or a report from home on or after the day `since`, a hold, or a
    /// questionnaire under way.
    pub async fn patients_since(&mut self, since: Date) -> Result<Vec<UserId>> {
        let sql = "SELECT athlete_id FROM knee_visits
                   WHERE business_id = $1 AND SUBSTR(day, 1, 10) >= $2
                   UNION ALL SELECT DISTINCT athlete_id FROM day_reports
                   WHERE business_id = $1 AND day >= $2
                   UNION ALL SELECT athlete_id FROM limits
                   WHERE business_id = $1 AND kind = 'hold' AND is_lifted = 0
                   UNION ALL SELECT athlete_id FROM knee_drafts WHERE business_id = $1";
        let mut rows = self.query(sql).bind(since).all::<(String,)>().await?;
        // Asked for this order, SQLite would go through the whole business's rows to get it.
        rows.sort_unstable();
        rows.dedup();
        Ok(rows.into_iter().map(|(id,)| UserId::new(id)).collect())
    }

    /// Whether any visit names the protocol.
    pub async fn has_visit_under(&mut self, protocol: &str) -> Result<bool> {
        let sql = "SELECT number FROM knee_visits
                   WHERE business_id = $1 AND visit_json LIKE $2 ESCAPE '!' LIMIT 1";
        let pattern = format!("%\"protocol\":{}%", like_literal(&to_json(&protocol)?));
        Ok(self.query(sql).bind(pattern).optional::<(i64,)>().await?.is_some())
    }

    /// The athletes who may have a visit that gives `words` as the patient's id or name.
    pub async fn patients_called(&mut self, words: &str) -> Result<Vec<UserId>> {
        let sql = "SELECT DISTINCT athlete_id FROM knee_visits WHERE business_id = $1
                   AND (LOWER(visit_json) LIKE LOWER($2) ESCAPE '!'
                        OR LOWER(visit_json) LIKE LOWER($3) ESCAPE '!') LIMIT 100";
        let literal = like_literal(&to_json(&words)?);
        let [id, name] = ["id", "name"].map(|field| format!("%\"{field}\":{literal}%"));
        let rows = self.query(sql).bind(id).bind(name).all::<(String,)>().await?;
        Ok(rows.into_iter().map(|(id,)| UserId::new(id)).collect())
    }

    pub async fn knee_form(&mut self, language: Language) -> Result<Option<LicensedText>> {
        let sql = "SELECT text_json FROM knee_forms WHERE business_id = $1 AND language = $2";
        let row = self.query(sql).bind(language.as_str()).optional::<(String,)>().await?;
        row.map(|(text,)| Ok(StoredKneeForm::read(&text)?.into())).transpose()
    }
}

fn read_record(json: &str) -> Result<Record<SignedVisit>> {
    Ok(StoredRecord::read(json)?.load())
}

impl Writer {
    /// Adds the visit, or replaces the one with its number. Its records are left as they are.
    pub async fn save_visit(&mut self, athlete: &UserId, visit: &Visit) -> Result<()> {
        let sql = "INSERT INTO knee_visits (business_id, athlete_id, number, day, visit_json)
                   VALUES ($1, $2, $3, $4, $5) ON CONFLICT (business_id, athlete_id, number)
                   DO UPDATE SET day = excluded.day, visit_json = excluded.visit_json";
        let query = self.query(sql).bind(athlete).bind(visit.number).bind(visit.day);
        query.bind(StoredVisit::from(visit).write()?).execute().await.map(drop)
    }

    /// Fails if that version of the visit has a record already.
    pub async fn add_signed_visit(
        &mut self,
        athlete: &UserId,
        visit: u32,
        record: &Record<SignedVisit>,
    ) -> Result<()> {
        let sql = "INSERT INTO knee_records (business_id, athlete_id, number, version, record_json)
                   VALUES ($1, $2, $3, $4, $5)";
        let query = self.query(sql).bind(athlete).bind(visit).bind(record.version);
        query.bind(StoredRecord::from(record).write()?).execute().await.map(drop)
    }

    pub async fn save_knee_form(&mut self, text: &LicensedText) -> Result<()> {
        let sql = "INSERT INTO knee_forms (business_id, language, text_json) VALUES ($1, $2, $3)
                   ON CONFLICT (business_id, language) DO UPDATE SET text_json = excluded.text_json";
        let stored = StoredKneeForm::from(text.clone()).write()?;
        self.query(sql).bind(text.language.as_str()).bind(stored).execute().await.map(drop)
    }
}
