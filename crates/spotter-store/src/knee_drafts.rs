//! Knee questionnaires that are still being filled in, and who the clinic's patients are.

use spotter_core::ids::UserId;
use spotter_core::rehab::{Intake, Norms};

use crate::stored::Document;
use crate::stored::knee_form::StoredKneeDraft;
use crate::{Reader, Result, Writer};

impl Reader {
    pub async fn knee_draft(&mut self, athlete: &UserId) -> Result<Option<(Intake, Norms)>> {
        let sql = "SELECT draft_json FROM knee_drafts WHERE business_id = $1 AND athlete_id = $2";
        let row = self.query(sql).bind(athlete).optional::<(String,)>().await?;
        let draft = row.map(|(draft,)| StoredKneeDraft::read(&draft)).transpose()?;
        Ok(draft.map(|draft| (draft.patient.into(), draft.norms)))
    }

    /// Each patient's id, number of drafts and visits, and last visit's day.
    ///
    /// Those with a draft come first, and then the most lately seen.
    pub async fn knee_patients(&mut self, limit: usize) -> Result<Vec<(String, i64, i64, String)>> {
        // The inner query goes back through `knee_visits_by_day`, taking each patient's last visit.
        let sql = "SELECT patient, CAST(MAX(drafts) AS BIGINT),
              (SELECT COUNT(*) FROM knee_visits WHERE business_id = $1 AND athlete_id = patient),
              (SELECT COALESCE(MAX(day), '') FROM knee_visits
               WHERE business_id = $1 AND athlete_id = patient)
            FROM (SELECT athlete_id AS patient, 1 AS drafts FROM knee_drafts WHERE business_id = $1
              UNION ALL SELECT athlete_id, 0 FROM (
                SELECT athlete_id FROM knee_visits v WHERE business_id = $1
                AND NOT EXISTS (SELECT 1 FROM knee_visits WHERE business_id = $1
                  AND athlete_id = v.athlete_id AND (day, number) > (v.day, v.number))
                ORDER BY SUBSTR(day, 1, 10) DESC, athlete_id LIMIT $2) AS latest) AS seen
            GROUP BY patient ORDER BY 2 DESC, 4 DESC, 1 LIMIT $2";
        self.query(sql).bind(limit).all().await
    }
}

impl Writer {
    pub async fn save_knee_draft(
        &mut self,
        athlete: &UserId,
        patient: &Intake,
        norms: Norms,
    ) -> Result<()> {
        let sql = "INSERT INTO knee_drafts (business_id, athlete_id, draft_json) VALUES ($1, $2, $3)
                   ON CONFLICT (business_id, athlete_id) DO UPDATE SET draft_json = excluded.draft_json";
        let draft = StoredKneeDraft { patient: patient.clone().into(), norms };
        self.query(sql).bind(athlete).bind(draft.write()?).execute().await.map(drop)
    }

    pub async fn remove_knee_draft(&mut self, athlete: &UserId) -> Result<()> {
        let sql = "DELETE FROM knee_drafts WHERE business_id = $1 AND athlete_id = $2";
        self.query(sql).bind(athlete).execute().await.map(drop)
    }
}
