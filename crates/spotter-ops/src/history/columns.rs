//! How the columns of a file are read, and remembering what a person said of them.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::ids::UserId;
use spotter_formats::history::{self, Choice, ColumnReading, Holds, Options, Remembered};
use spotter_store::{ImportColumn, Writer};

use super::Upload;
use crate::{Context, Lane, Operation, Result, Role};

/// Lists a file's columns, with a few cells of each and what an import would read it as.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListColumns {
    pub athlete: UserId,
    pub file: Upload,
    /// As for an import.
    #[serde(default)]
    pub column: Vec<Choice>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ColumnList {
    pub columns: Vec<ColumnReading>,
}

impl Operation for ListColumns {
    type Reply = ColumnList;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<ColumnList> {
        let athlete = context.athlete(Some(&self.athlete)).await?;
        let remembered = remembered(context, &athlete.id).await?;
        let options = Options {
            columns: &self.column,
            remembered: &remembered,
            ..Options::on(context.today())
        };
        Ok(ColumnList { columns: history::columns(&self.file.0, options)? })
    }
}

pub(super) async fn remembered(context: &Context, athlete: &UserId) -> Result<Vec<Remembered>> {
    let stored = context.read().import_columns(athlete).await?;
    let read = |ImportColumn { headings, place, holds }| {
        Ok(Remembered { headings, position: place as usize, holds: holds.parse()? })
    };
    stored.into_iter().map(read).collect()
}

pub(super) fn differ(chosen: &[Remembered], remembered: &[Remembered]) -> bool {
    let is_of_this_file = |old: &&Remembered| chosen.iter().any(|it| it.headings == old.headings);
    remembered.iter().filter(is_of_this_file).any(|old| !chosen.contains(old))
        || chosen.iter().any(|new| new.holds != Holds::Auto && !remembered.contains(new))
}

/// Puts `chosen` in place of all that was said of the same headings.
pub(super) async fn remember(
    writer: &mut Writer,
    athlete: &UserId,
    chosen: &[Remembered],
) -> Result<()> {
    let sheets: BTreeSet<&str> = chosen.iter().map(|it| it.headings.as_str()).collect();
    for headings in sheets {
        writer.forget_import_columns(athlete, headings).await?;
    }
    for Remembered { headings, position, holds } in
        chosen.iter().filter(|it| it.holds != Holds::Auto)
    {
        let column = ImportColumn {
            headings: headings.clone(),
            place: *position as i64,
            holds: holds.to_string(),
        };
        writer.save_import_column(athlete, &column).await?;
    }
    Ok(())
}
