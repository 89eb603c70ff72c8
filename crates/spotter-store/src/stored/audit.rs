//! An entry of the audit log.

use jiff::Timestamp;
use spotter_core::access::{Actor, AuditAction, AuditEntry, Role};
use spotter_core::ids::UserId;

use super::Document;
use super::mirror::mirror;

mirror! {
    StoredAuditEntry for AuditEntry {
        at: Timestamp,
        actor: StoredActor,
        action: AuditAction,
        athlete: Option<UserId>,
        details: Vec<String>,
    }

    StoredActor for Actor { id: UserId, role: Role, is_assistant: bool, }
}

impl Document for StoredAuditEntry {
    const VERSION: u32 = 1;
}
