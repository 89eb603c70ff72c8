//! Listing imports, and undoing the latest.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_core::text;
use spotter_store::ImportRow;

use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

/// Lists the imports that changed an athlete's history, newest first.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListImports {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ImportList {
    pub athlete: UserId,
    pub imports: Vec<PastImport>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PastImport {
    pub import_id: String,
    pub date: Date,
    pub app: String,
    pub sets_added: usize,
    pub sets_corrected: usize,
}

impl PastImport {
    fn new(row: ImportRow, context: &Context) -> Self {
        Self {
            import_id: row.id,
            date: context.zone().to_datetime(row.at).date(),
            app: row.app,
            sets_added: row.sets_added as usize,
            sets_corrected: row.sets_corrected as usize,
        }
    }
}

impl Operation for ListImports {
    type Reply = ImportList;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<ImportList> {
        let athlete = context.athlete(self.athlete.as_ref()).await?.id;
        let rows = context.read().imports(&athlete).await?.into_iter();
        Ok(ImportList { athlete, imports: rows.map(|row| PastImport::new(row, context)).collect() })
    }
}

/// Undoes an athlete's latest import: what it added goes, and what it changed is put back.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UndoImport {
    /// May be left out when there is only one.
    #[serde(default)]
    pub athlete: Option<UserId>,
    pub import_id: String,
}

impl Operation for UndoImport {
    type Reply = PastImport;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<PastImport> {
        let athlete = context.athlete(self.athlete.as_ref()).await?.id;
        let mut writer = context.write().await?;
        let mut imports = writer.imports(&athlete).await?;
        let Some(later) = imports.iter().position(|import| import.id == self.import_id) else {
            let message = format!("no import has the id {}", text::quoted(&self.import_id));
            let fault = Fault::new(Code::UnknownImport, message);
            return Err(Error::listing(ErrorKind::NotFound, fault.into()));
        };
        // A later import adds only what this one lacked, and may have changed its workouts.
        if later > 0 {
            let message = format!("import {} came after it; undo that one first", imports[0].id);
            return Err(Error::new(ErrorKind::Conflict, Code::NotLatestImport, message));
        }
        writer.undo_import(&athlete, &self.import_id).await?;
        writer.commit().await?;
        Ok(PastImport::new(imports.remove(0), context))
    }
}
