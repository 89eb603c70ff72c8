//! The global flags, and the context that they set up.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use serde::Serialize;
use spotter_core::catalog::Trust;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_formats::Source;
use spotter_formats::catalog::{self, CatalogFile};
use spotter_formats::table::is_same_sheet;
use spotter_ops::{Context, Database, Result};

use super::output::{self, Verdict};

#[derive(Args, Clone)]
#[command(next_help_heading = "Global options")]
pub struct Globals {
    /// A SQLite file or a postgres:// URL [default: a file in your data folder]
    #[arg(
        long,
        global = true,
        env = "SPOTTER_DB",
        hide_env_values = true,
        value_name = "PATH|URL"
    )]
    pub db: Option<String>,
    /// Use this catalogue (JSON, CSV or XLSX) in place of the built-in one
    #[arg(long, global = true, value_name = "FILE")]
    pub catalog: Option<PathBuf>,
    /// A column of --catalog's sheet not to read, unless it may bear on safety; repeat for more
    #[arg(long, global = true, value_name = "HEADING", hide_short_help = true)]
    ignore_catalog_column: Vec<String>,
    /// The sheet to read, of a workbook that has several. Repeat it for --catalog's or a history's
    #[arg(long = "sheet", global = true, value_name = "NAME")]
    sheets: Vec<String>,
    /// The one of them that turned out to be the catalogue's.
    #[arg(skip)]
    catalog_sheet: Option<String>,
    /// Take the catalogue's labels exactly as written, without doubting or filling them
    #[arg(long, global = true)]
    pub trust_labels: bool,
    /// Print JSON, for errors too
    #[arg(long, global = true)]
    pub json: bool,
    #[command(flatten)]
    pub model: super::model::Flags,
}

impl Globals {
    pub fn trust(&self) -> Trust {
        if self.trust_labels { Trust::AsWritten } else { Trust::Checked }
    }

    /// A file that may be a workbook.
    pub fn open(&self, path: &Path) -> Result<Source, Fault> {
        let is_catalog = self.catalog.as_deref() == Some(path);
        let ignored = self.ignore_catalog_column.iter().filter(|_| is_catalog);
        let source = Source::open(path)?.ignoring(ignored);
        Ok(match self.sheets.is_empty() && is_catalog {
            true => source.with_sheets(&self.catalog_sheet),
            false => source.with_sheets(&self.sheets),
        })
    }

    /// If it needs a sheet named, it takes the first of its own, and leaves the command the rest.
    fn read_catalog(&mut self, path: &Path) -> Result<CatalogFile> {
        let source = Source::open(path)?.ignoring(&self.ignore_catalog_column);
        let faults = match catalog::read(&source, self.trust()) {
            Ok(file) => return Ok(file),
            Err(faults) => faults,
        };
        let questions = faults.0.iter().filter(|fault| fault.code == Code::SeveralSheets);
        let offered: Vec<_> = questions.flat_map(|fault| &fault.suggestions).collect();
        let is_offered = |name: &String| offered.iter().any(|it| is_same_sheet(it, name));
        let at = self.sheets.iter().position(is_offered).ok_or(faults.clone())?;
        self.catalog_sheet = Some(self.sheets.remove(at));
        Ok(catalog::read(&source.with_sheets(&self.catalog_sheet), self.trust())?)
    }

    fn database(&self) -> Result<Database> {
        if let Some(address) = &self.db {
            return Ok(Database::at(address)?);
        }
        let folders = directories::ProjectDirs::from("", "", "spotter");
        let file = folders.map(|folders| folders.data_local_dir().join("spotter.db"));
        Ok(file.map_or_else(Database::none, Database::file))
    }
}

/// `--ignore-column` is about the command's own file.
fn with_catalogs_flag(fault: Fault) -> Fault {
    Fault { message: fault.message.replace("--ignore-column", "--ignore-catalog-column"), ..fault }
}

pub struct Session {
    pub globals: Globals,
    pub context: Context,
}

impl Session {
    pub fn open(mut globals: Globals) -> Result<Self> {
        let catalog = match globals.catalog.clone() {
            Some(path) => {
                let file = globals.read_catalog(&path);
                Some(Arc::new(file.map_err(|error| error.map_faults(with_catalogs_flag))?.catalog))
            }
            None => None,
        };
        let mut context = Context::new(globals.database()?, catalog);
        context.models = Arc::new(globals.model.settings()?);
        Ok(Self { context, globals })
    }

    /// Prints `reply` as JSON if that was asked for, and otherwise as `render` words it.
    pub fn show<T: Serialize>(
        &self,
        reply: &T,
        render: impl FnOnce(&T) -> String,
    ) -> Result<Verdict> {
        if self.globals.json {
            output::print(&output::to_json(reply)?)?;
        } else {
            output::print(&output::plain(&render(reply)))?;
        }
        Ok(Verdict::Done)
    }
}
