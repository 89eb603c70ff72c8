//! `spotter history`.

mod exercise;
mod import;
mod lately;
mod past_imports;
mod sets;
mod summary;

use std::path::{Path, PathBuf};

use clap::Subcommand;
use jiff::civil::Date;
use serde_json::json;
use spotter_core::history::SetId;
use spotter_core::ids::UserId;
use spotter_core::text;
use spotter_ops::history::{ExportHistory, ListImports, SummarizeHistory, UndoImport};
use spotter_ops::plans::{CorrectSet, DeleteSet, ListLogs, ShowWorksheet};
use spotter_ops::{PageSize, Result};

use super::plans::Whose;
use super::{Session, Verdict, output};

#[derive(Subcommand)]
pub enum Command {
    /// Import another app's export, or your own sheet. Nothing is ever added twice
    Import(import::Import),
    /// List the imports that changed a history, newest first
    Imports {
        #[command(flatten)]
        whose: Whose,
    },
    /// Undo the latest import: remove what it added, and put back what it changed
    Undo {
        /// The import's id, from `history imports`
        id: String,
        #[command(flatten)]
        whose: Whose,
    },
    /// List logged workouts, newest first
    List {
        #[command(flatten)]
        whose: Whose,
        /// Only those with a weight that looks mistyped
        #[arg(long)]
        doubted: bool,
        /// Go on from this workout
        #[arg(long, value_name = "ID")]
        after: Option<String>,
    },
    /// Show the sets of one workout, each with its id
    Show {
        /// The workout's id, from `history list`
        id: String,
        #[command(flatten)]
        whose: Whose,
    },
    /// Correct one set, or confirm a weight that was flagged as mistyped
    Correct(sets::Correct),
    /// Delete one set
    Delete {
        /// The set's id, from `history show`
        set: u64,
        #[command(flatten)]
        whose: Whose,
    },
    /// Show stalls, neglected patterns, weekly load, totals and records
    Summary {
        #[command(flatten)]
        whose: Whose,
        /// Totals, records and weeks are of this day and after
        #[arg(long, value_name = "YYYY-MM-DD")]
        since: Option<Date>,
        /// Read the history as it stood on this day [default: today]
        #[arg(long, value_name = "YYYY-MM-DD")]
        as_of: Option<Date>,
    },
    /// Show one exercise's trend and latest sessions
    Exercise(exercise::Exercise),
    /// Write every set as CSV, for a spreadsheet or another Spotter
    Export {
        #[command(flatten)]
        whose: Whose,
        /// Write to this file in place of standard output
        #[arg(long, short, visible_alias = "output", value_name = "FILE")]
        out: Option<PathBuf>,
    },
}

impl Command {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        let context = &session.context;
        match self {
            Self::Import(command) => command.run(session).await,
            Self::Imports { whose: Whose { athlete } } => {
                session.show(&context.run(ListImports { athlete }).await?, past_imports::list)
            }
            Self::Undo { id, whose: Whose { athlete } } => {
                let undone = context.run(UndoImport { athlete, import_id: id }).await?;
                session.show(&undone, past_imports::undone)
            }
            Self::List { whose: Whose { athlete }, doubted, after } => {
                let request = ListLogs { athlete, doubted, after, limit: PageSize::default() };
                session.show(&context.run(request).await?, sets::logs)
            }
            Self::Show { id, whose: Whose { athlete } } => session.show(
                &context
                    .run(ShowWorksheet { language: Default::default(), athlete, workout_id: id })
                    .await?,
                sets::log,
            ),
            Self::Correct(flags) => {
                let reply = context.run(CorrectSet::from(flags)).await?;
                session.show(&reply, |reply| sets::changed("Corrected", reply))
            }
            Self::Delete { set, whose: Whose { athlete } } => {
                let request = DeleteSet { athlete, set_id: SetId(set), workout_id: None };
                session.show(&context.run(request).await?, |reply| sets::changed("Deleted", reply))
            }
            Self::Summary { whose: Whose { athlete }, since, as_of } => {
                let summary = context.run(SummarizeHistory { athlete, since, as_of }).await?;
                session.show(&summary, summary::render)
            }
            Self::Exercise(command) => command.run(session).await,
            Self::Export { whose: Whose { athlete }, out } => {
                export(session, athlete, out.as_deref()).await
            }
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
