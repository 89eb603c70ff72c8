//! The forms that browsers have lately sent, and their answers.
//!
//! Each statement stands alone and takes no business's lock, so on PostgreSQL no form waits here
//! for another business's writer.

use jiff::Timestamp;

use crate::query::Query;
use crate::{Database, Result, Visitors};

/// What is known of a form that has been sent before.
pub enum SentForm {
    Unanswered,
    /// It holds the sealed answer.
    Answered(String),
}

impl Visitors {
    pub async fn sent_form(&mut self, hash: &str, now: Timestamp) -> Result<Option<SentForm>> {
        let sql = "SELECT sealed_answer FROM sent_forms
                   WHERE business_id = $1 AND request_hash = $2 AND expires > $3";
        let row =
            self.about_forms(sql).bind(hash).bind(now).optional::<(Option<String>,)>().await?;
        Ok(row.map(|(answer,)| answer.map_or(SentForm::Unanswered, SentForm::Answered)))
    }

    /// True for exactly one of those who ask, until the form `expires` or is forgotten.
    pub async fn claim_form(&mut self, hash: &str, [now, expires]: [Timestamp; 2]) -> Result<bool> {
        let sql = "DELETE FROM sent_forms WHERE business_id = $1 AND expires <= $2";
        self.about_forms(sql).bind(now).execute().await?;
        let sql = "INSERT INTO sent_forms (business_id, request_hash, expires)
                   VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        Ok(self.about_forms(sql).bind(hash).bind(expires).execute().await? > 0)
    }

    pub async fn answer_form(&mut self, hash: &str, sealed_answer: &str) -> Result<()> {
        let sql =
            "UPDATE sent_forms SET sealed_answer = $3 WHERE business_id = $1 AND request_hash = $2";
        self.about_forms(sql).bind(hash).bind(sealed_answer).execute().await.map(drop)
    }

    pub async fn forget_form(&mut self, hash: &str) -> Result<()> {
        let sql = "DELETE FROM sent_forms WHERE business_id = $1 AND request_hash = $2";
        self.about_forms(sql).bind(hash).execute().await.map(drop)
    }

    fn about_forms(&mut self, sql: &'static str) -> Query<'_> {
        self.query(sql).bind(Database::first_business().as_str())
    }
}
