//! The global flags, and the context that they set up.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use serde::Serialize;
use spotter_core::catalog::Trust;
use spotter_formats::Source;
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

    fn database(&self) -> Result<Database> {
        if let Some(address) = &self.db {
            return Ok(Database::at(address)?);
        }
        let folders = directories::ProjectDirs::from("", "", "spotter");
        let file = folders.map(|folders| folders.data_local_dir().join("spotter.db"));
        Ok(file.map_or_else(Database::none, Database::file))
    }
}

pub struct Session {
    pub globals: Globals,
    pub context: Context,
}

impl Session {
    pub fn open(globals: Globals) -> Result<Self> {
        let catalog = match &globals.catalog {
            Some(path) => {
                let file = spotter_formats::catalog::read(&Source::open(path)?, globals.trust())?;
                Some(Arc::new(file.catalog))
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
