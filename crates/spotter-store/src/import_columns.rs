//! What somebody said that the columns of an athlete's sheets hold.

use spotter_core::ids::UserId;

use crate::{Reader, Result, Writer};

#[derive(Debug, Clone)]
pub struct ImportColumn {
    /// A digest of all the sheet's headings.
    pub headings: String,
    pub place: i64,
    pub holds: String,
}

impl Reader {
    pub async fn import_columns(&mut self, athlete: &UserId) -> Result<Vec<ImportColumn>> {
        let sql = "SELECT headings, place, holds FROM import_columns
                   WHERE business_id = $1 AND athlete_id = $2";
        let rows: Vec<(String, i64, String)> = self.query(sql).bind(athlete).all().await?;
        let column = |(headings, place, holds)| ImportColumn { headings, place, holds };
        Ok(rows.into_iter().map(column).collect())
    }
}

impl Writer {
    /// Forgets what was said of sheets with these `headings`.
    pub async fn forget_import_columns(&mut self, athlete: &UserId, headings: &str) -> Result<()> {
        let sql = "DELETE FROM import_columns
                   WHERE business_id = $1 AND athlete_id = $2 AND headings = $3";
        self.query(sql).bind(athlete).bind(headings).execute().await?;
        Ok(())
    }

    pub async fn save_import_column(
        &mut self,
        athlete: &UserId,
        column: &ImportColumn,
    ) -> Result<()> {
        let sql = "INSERT INTO import_columns (business_id, athlete_id, headings, place, holds)
                   VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
        let ImportColumn { headings, place, holds } = column;
        self.query(sql).bind(athlete).bind(headings).bind(place).bind(holds).execute().await?;
        Ok(())
    }
}
