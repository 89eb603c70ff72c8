//! The audit log. Entries are only ever added, until their athlete is erased.

use jiff::Timestamp;
use spotter_core::access::{Actor, AuditAction, AuditEntry};
use spotter_core::ids::UserId;
use sqlx::AssertSqlSafe;

use crate::stored::Document;
use crate::stored::audit::StoredAuditEntry;
use crate::value::Param;
use crate::{Reader, Result, Writer};

/// Who a transaction is for, and when.
pub(crate) struct Author {
    actor: Actor,
    at: Timestamp,
}

impl Reader {
    /// Entries and their positions, newest first, from the one before position `before`.
    pub async fn audit_log(
        &mut self,
        athlete: Option<&UserId>,
        before: Option<i64>,
        limit: usize,
    ) -> Result<Vec<(i64, AuditEntry)>> {
        let whose = if athlete.is_some() { "AND athlete_id = $4" } else { "" };
        let sql = format!(
            "SELECT position, entry_json FROM audit_log
             WHERE business_id = $1 AND position < $2 {whose} ORDER BY position DESC LIMIT $3"
        );
        let query = self.query(AssertSqlSafe(sql)).bind(before.unwrap_or(i64::MAX)).bind(limit);
        let query = query.bind_all(athlete.map(Param::value));
        let rows: Vec<(i64, String)> = query.all().await?;
        rows.iter()
            .map(|(position, entry)| Ok((*position, StoredAuditEntry::read(entry)?.into())))
            .collect()
    }
}

impl Writer {
    /// Names who answers for this transaction in the audit log.
    #[must_use]
    pub fn signed(mut self, actor: Actor, at: Timestamp) -> Self {
        self.author = Some(Author { actor, at });
        self
    }

    /// Adds an entry, if the writer is [signed](Self::signed), as every operation's is.
    pub async fn audit(
        &mut self,
        action: AuditAction,
        athlete: Option<&UserId>,
        details: Vec<String>,
    ) -> Result<()> {
        let Some(Author { actor, at }) = &self.author else { return Ok(()) };
        let entry = AuditEntry {
            at: *at,
            actor: actor.clone(),
            action,
            athlete: athlete.cloned(),
            details,
        };
        let sql = "INSERT INTO audit_log (business_id, position, athlete_id, entry_json)
                   SELECT $1, COALESCE(MAX(position), 0) + 1, $2, $3
                   FROM audit_log WHERE business_id = $1";
        self.query(sql)
            .bind(athlete)
            .bind(StoredAuditEntry::from(entry).write()?)
            .execute()
            .await
            .map(drop)
    }
}
