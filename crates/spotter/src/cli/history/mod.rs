//! `spotter history`.

mod import;
mod summary;

use std::path::{Path, PathBuf};

use clap::Subcommand;
use jiff::civil::Date;
use serde_json::json;
use spotter_core::ids::UserId;
use spotter_core::text;
use spotter_ops::Result;
use spotter_ops::history::{ExportHistory, SummarizeHistory};

use super::{Session, Verdict, output};

#[derive(Subcommand)]
pub enum Command {
    /// Import a Strong, Hevy, FitNotes or Spotter export. Nothing is ever added twice
    Import(import::Import),
    /// Show totals, records, estimated one-rep maxima and weekly sets
    Summary {
        /// May be left out when there is only one athlete
        #[arg(long, value_name = "ID")]
        athlete: Option<UserId>,
        /// Only workouts on this day and after
        #[arg(long, value_name = "YYYY-MM-DD")]
        since: Option<Date>,
    },
    /// Write every set as CSV, for a spreadsheet or another Spotter
    Export {
        /// May be left out when there is only one athlete
        #[arg(long, value_name = "ID")]
        athlete: Option<UserId>,
        /// Write to this file in place of standard output
        #[arg(long, short, visible_alias = "output", value_name = "FILE")]
        out: Option<PathBuf>,
    },
}

impl Command {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        match self {
            Self::Import(command) => command.run(session).await,
            Self::Summary { athlete, since } => {
                let summary = session.context.run(SummarizeHistory { athlete, since }).await?;
                session.show(&summary, summary::render)
            }
            Self::Export { athlete, out } => export(session, athlete, out.as_deref()).await,
        }
    }
}

async fn export(session: &Session, athlete: Option<UserId>, out: Option<&Path>) -> Result<Verdict> {
    let export = session.context.run(ExportHistory { athlete }).await?;
    match out.filter(|&path| path != Path::new("-")) {
        Some(path) => {
            output::write_file(path, &export.csv)?;
            let file = path.display().to_string();
            let written = json!({"file": file, "workouts": export.workouts, "sets": export.sets});
            session.show(&written, |_| {
                format!("Wrote {} to {file}.", text::counted(export.sets, "set"))
            })
        }
        None if session.globals.json => session.show(&export, |_| String::new()),
        None => output::print(&export.csv).map(|()| Verdict::Done),
    }
}
