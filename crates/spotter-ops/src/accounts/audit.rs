//! Who read a person's assessments, changed their restrictions or erased them, and who let whom in.
//!
//! The store logs each change as it saves an athlete, so no operation can forget to.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::access::{Account, AuditAction, AuditEntry};
use spotter_core::ids::UserId;
use spotter_store::Writer;

use crate::{Context, Operation, PageSize, Result, Role};

impl Context {
    /// Logs a read of `athlete`'s assessments. If that fails, they must not be shown.
    pub async fn audit_read(&self, athlete: &UserId, what: &str) -> Result<()> {
        let mut writer = self.write().await?;
        writer.audit(AuditAction::ReadAssessment, Some(athlete), vec![what.to_owned()]).await?;
        Ok(writer.commit().await?)
    }
}

/// Logs what was `done` to `account`, as in `made a token for`.
///
/// A client's entry is filed under them and has no name in it, so that erasing them leaves none.
pub(super) async fn audit_access(writer: &mut Writer, done: &str, account: &Account) -> Result<()> {
    let (athlete, whose) = match account.role {
        Role::Client => (Some(&account.id), "their account".to_owned()),
        role => (None, format!("the account of {} ({role})", account.name)),
    };
    Ok(writer.audit(AuditAction::ChangeAccess, athlete, vec![format!("{done} {whose}")]).await?)
}

/// Lists reads of assessments, erasures, and changes to restrictions and accounts, newest first.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListAudit {
    /// Only what concerns this athlete.
    pub athlete: Option<UserId>,
    /// The `next` of the page before.
    pub after: Option<i64>,
    pub limit: PageSize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct AuditPage {
    pub entries: Vec<AuditEntry>,
    /// The name of each actor and athlete who is still on record, by id.
    pub names: BTreeMap<UserId, String>,
    /// Present when there are more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<i64>,
}

impl Operation for ListAudit {
    type Reply = AuditPage;
    const ROLES: &'static [Role] = &[Role::Owner, Role::Clinician];

    async fn perform(self, context: &Context) -> Result<AuditPage> {
        let Self { mut athlete, after, limit } = self;
        if athlete.is_some() {
            athlete = Some(context.athlete(athlete.as_ref()).await?.id);
        }
        let mut rows = context.read().audit_log(athlete.as_ref(), after, limit.to_read()).await?;
        let next = limit.cut(&mut rows, |(position, _)| *position);
        let entries: Vec<AuditEntry> = rows.into_iter().map(|(_, entry)| entry).collect();
        Ok(AuditPage { names: names(context, &entries).await?, entries, next })
    }
}

async fn names(context: &Context, entries: &[AuditEntry]) -> Result<BTreeMap<UserId, String>> {
    let (mut reader, mut names) = (context.read(), BTreeMap::new());
    for id in entries.iter().map(|entry| &entry.actor.id).collect::<BTreeSet<_>>() {
        names.extend(reader.account(id.as_str()).await?.map(|it| (it.id, it.name)));
    }
    let athletes: BTreeSet<_> = entries.iter().filter_map(|it| it.athlete.clone()).collect();
    let athletes = reader.athletes_with(&Vec::from_iter(athletes)).await?;
    names.extend(athletes.iter().map(|it| (it.id.clone(), it.distinct_name())));
    Ok(names)
}
