//! `spotter catalog`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Subcommand;
use serde_json::json;
use spotter_core::catalog::Trust;
use spotter_core::catalog::check::{self, Finding, Report};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::text::counted;
use spotter_formats::catalog::CatalogFile;
use spotter_ops::catalog::CheckCatalog;
use spotter_ops::{Context, Result};

use super::{Session, Verdict, output};

#[derive(Subcommand)]
pub enum Command {
    /// Report labels that look wrong, duplicates and thin spots; exit 1 if a label is wrong
    Check {
        /// The catalogue to check [default: the one in use]
        file: Option<PathBuf>,
        /// Write a corrected copy as JSON, to look over [default: FILE.suggested.json, in this folder]
        #[arg(long, value_name = "OUT")]
        suggest: Option<Option<PathBuf>>,
        /// A column of a sheet not to read, unless it may bear on safety; repeat for more
        #[arg(long, value_name = "HEADING", requires = "file")]
        ignore_column: Vec<String>,
    },
}

impl Command {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        let Self::Check { file, suggest, ignore_column } = self;
        let context = match (file.as_ref().or(session.globals.catalog.as_ref()), suggest) {
            (Some(path), suggest) => {
                let source = session.globals.open(path)?.ignoring(ignore_column);
                let file = spotter_formats::catalog::read(&source, Trust::Checked)?;
                if let Some(out) = suggest {
                    write_suggestion(&file, &out.unwrap_or_else(|| suggestion_path(path)))?;
                }
                Context::local(Some(Arc::new(file.catalog)))
            }
            (None, None) => session.context.clone(),
            (None, Some(_)) => {
                let message = "name the catalogue first: catalog check FILE --suggest [OUT]";
                return Err(Fault::new(Code::Usage, message).into());
            }
        };
        let report = context.run(CheckCatalog {}).await?;
        session.show(&report, render)?;
        let is_no_fault = |it: &Finding| matches!(it.code, Code::Thin | Code::OlderLabels);
        Ok(Verdict::passed_if(report.findings.iter().all(is_no_fault)))
    }
}

fn suggestion_path(catalog: &Path) -> PathBuf {
    Path::new(catalog.file_name().unwrap_or_default()).with_extension("suggested.json")
}

fn write_suggestion(file: &CatalogFile, out: &Path) -> Result<()> {
    let exercises = check::suggest(file.entries.clone(), &file.catalog);
    output::write_file(out, &output::to_json(&json!({"exercises": exercises}))?)?;
    output::note(&format!("Wrote a corrected copy to {}. Look it over before use.", out.display()));
    Ok(())
}

fn render(report: &Report) -> String {
    let mut findings: Vec<_> = report.findings.iter().collect();
    findings.sort_by_key(|finding| finding.code);
    let lines = findings.iter().map(|each| format!("{:<18} {}\n", each.code, each.message));
    let (exercises, count) =
        (counted(report.exercises, "exercise"), counted(findings.len(), "finding"));
    format!("{}{exercises} checked, {count}.", lines.collect::<String>())
}
