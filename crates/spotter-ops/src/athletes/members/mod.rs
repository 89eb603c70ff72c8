//! Putting a booking system's members on record.

mod answers;
mod draft;
mod health;
mod report;
#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::athlete::Athlete;
use spotter_formats::table::date::DateOrder;
use spotter_formats::{Source, members};
use spotter_store::Reader;

pub use answers::SamePerson;
use draft::Draft;
pub use health::{ConditionQuestion, HasCondition};
pub use report::{Candidate, ImportedMember, MemberImport, Outcome};

use crate::history::Upload;
use crate::{Context, Lane, Operation, Result, Role};

/// Imports a member list (CSV or XLSX), all of it or none. Nobody on record is added again.
///
/// It is a conflict while anybody is in doubt. A dry run lists them, and each is settled by the
/// `line` that it gives.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportMembers {
    pub file: Upload,
    /// Reports what would happen, and stores nothing.
    #[serde(default)]
    pub dry_run: bool,
    /// `LINE=ID` for somebody who is that athlete, or `LINE` where they could be only one person.
    #[serde(default)]
    pub same_person: Vec<SamePerson>,
    /// The lines of people who are nobody on record.
    #[serde(default)]
    pub new_person: Vec<usize>,
    /// The lines of people not to import.
    #[serde(default)]
    pub leave_out: Vec<usize>,
    /// Takes everybody who has one athlete's very name, with nothing against it, for that athlete.
    #[serde(default)]
    pub same_names: bool,
    /// Imports cancelled and inactive members too.
    #[serde(default)]
    pub include_inactive: bool,
    /// `LINE=CONDITION` for somebody who has that condition, with `:DATE` if it needs a date.
    #[serde(default)]
    pub has_condition: Vec<HasCondition>,
    /// Copies what the list says of each person's health to their notes, which they can read.
    #[serde(default)]
    pub share_health_notes: bool,
    /// The headings of columns not to read.
    #[serde(default)]
    pub ignore_column: Vec<String>,
    /// For dates of birth that all read in several ways, such as 03/04/1990.
    #[serde(default)]
    pub date_order: Option<DateOrder>,
}

impl ImportMembers {
    pub fn new(file: Source) -> Self {
        Self {
            file: Upload(file),
            dry_run: false,
            same_person: Vec::new(),
            new_person: Vec::new(),
            leave_out: Vec::new(),
            same_names: false,
            include_inactive: false,
            has_condition: Vec::new(),
            share_health_notes: false,
            ignore_column: Vec::new(),
            date_order: None,
        }
    }
}

impl Operation for ImportMembers {
    type Reply = MemberImport;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<MemberImport> {
        // An id decides whose limits a roster gets.
        context.check_in_person("import a member list")?;
        let source = self.file.0.clone().ignoring(&self.ignore_column);
        let list = members::read(&source, self.date_order, context.today())?;
        let catalog = context.catalog().await?;
        let draft_for = |stored: &[Athlete]| {
            Draft::new(&self, &list, stored, context, &catalog)
                .map_err(|faults| faults.in_file(source.name()))
        };
        let stored = everybody(&mut context.read()).await?;
        let mut draft = draft_for(&stored)?;
        if self.dry_run {
            return Ok(draft.report);
        }
        draft.report.check_settled(source.name())?;
        // Matching takes a while, so it is done under the lock only if somebody has just changed.
        let mut writer = context.write().await?;
        let newest = everybody(&mut writer).await?;
        if newest != stored {
            draft = draft_for(&newest)?;
            draft.report.check_settled(source.name())?;
        }
        for athlete in &mut draft.changed {
            writer.save_athlete(athlete).await?;
        }
        writer.commit().await?;
        Ok(draft.report)
    }
}

async fn everybody(reader: &mut Reader) -> Result<Vec<Athlete>> {
    const PAGE: usize = 1_000;
    let mut all: Vec<Athlete> = Vec::new();
    loop {
        let page = reader.athletes(all.last().map(|last| &last.id), PAGE).await?;
        let is_last = page.len() < PAGE;
        all.extend(page);
        if is_last {
            return Ok(all);
        }
    }
}
