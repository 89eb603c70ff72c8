//! Handing a person their data, and erasing it.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::access::AuditAction;
use spotter_core::athlete::Athlete;
use spotter_core::ids::UserId;
use spotter_llm::Names;
use spotter_store::{CLINIC_TABLES, ClassFilter, ListedClass, PersonalData, Writer};

use crate::accounts::forget_address;
use crate::rehab::ShowVisit;
use crate::{Context, Lane, Operation, Result, Role};

/// Everything that is stored about a person. An owner gets all but the clinic's records.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ExportAthlete {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct AthleteExport {
    pub athlete: UserId,
    pub exported_at: Timestamp,
    /// Their rows, by table.
    pub data: PersonalData,
    /// The tables with rows of theirs that only a clinician, or they themself, can export.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub withheld: Vec<String>,
}

impl Operation for ExportAthlete {
    type Reply = AthleteExport;
    const ROLES: &'static [Role] = &[Role::Owner, Role::Clinician, Role::Client];
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<AthleteExport> {
        let athlete = context.athlete(self.athlete.as_ref()).await?.id;
        let is_whole = context.permit::<ShowVisit>().is_ok();
        let what = if is_whole { "export" } else { "export, without the clinic's records" };
        context.audit_read(&athlete, what).await?;
        let mut data = context.read().personal_data(&athlete).await?;
        let withheld = CLINIC_TABLES.iter().filter(|_| !is_whole);
        let withheld = withheld.filter_map(|&table| Some(data.remove_entry(table)?.0)).collect();
        Ok(AthleteExport { athlete, exported_at: context.now(), data, withheld })
    }
}

/// Removes a person and everything that is stored about them, for good.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EraseAthlete {
    pub athlete: UserId,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Erased {
    pub athlete: UserId,
    /// How many rows were removed, by table.
    pub rows: BTreeMap<String, i64>,
}

impl Operation for EraseAthlete {
    type Reply = Erased;
    const ROLES: &'static [Role] = &[Role::Owner];

    async fn perform(self, context: &Context) -> Result<Erased> {
        context.check_in_person("erase an athlete")?;
        let athlete = context.athlete(Some(&self.athlete)).await?;
        let mut writer = context.write().await?;
        let account = writer.account(athlete.id.as_str()).await?;
        rename_their_classes(&mut writer, &athlete).await?;
        let rows = writer.erase_athlete(&athlete.id).await?;
        writer.audit(AuditAction::EraseAthlete, None, Vec::new()).await?;
        if let Some(account) = &account {
            forget_address(&mut writer, account).await?;
        }
        writer.commit().await?;
        context.database().overwrite_erased().await?;
        Ok(Erased { athlete: athlete.id, rows })
    }
}

/// A class or a series outlives its people, so one that was named after this one takes its template's name.
async fn rename_their_classes(writer: &mut Writer, athlete: &Athlete) -> Result<()> {
    let names = Names::new([athlete.id.as_str(), athlete.name()]);
    let theirs = ClassFilter { athlete: Some(&athlete.id), ..ClassFilter::default() };
    for ListedClass { mut session, .. } in writer.classes(&theirs, usize::MAX).await? {
        if names.are_in(&session.name) {
            session.name.clone_from(&session.template.name);
            session.version += 1;
            writer.save_class(&session).await?;
        }
    }
    let mut every_term = writer.terms_since(Date::ZERO).await?;
    every_term.retain(|term| term.regulars.contains(&athlete.id));
    let their_series: BTreeSet<_> = every_term.into_iter().map(|term| term.series).collect();
    for series in their_series {
        let mut terms = writer.terms_of(&series).await?;
        for term in &mut terms {
            if names.are_in(&term.class.name) {
                term.class.name.clone_from(&term.class.template.name);
            }
        }
        writer.save_terms(&series, &terms).await?;
    }
    Ok(())
}
