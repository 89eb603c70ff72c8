//! `spotter exercises resolve`.

use std::path::{Path, PathBuf};

use clap::Args;
use spotter_core::caps::NAME_LENGTH;
use spotter_core::catalog::resolver::{Match, Resolutions};
use spotter_core::code::Code;
use spotter_core::ids::UserId;
use spotter_core::text;
use spotter_formats::Source;
use spotter_ops::Result;
use spotter_ops::lookup::{NAMES, ResolveExercises};

use crate::cli::{Session, Verdict, output};

#[derive(Args)]
pub struct Resolve {
    /// Names such as "kb swings", RDL or "Bench Press (Barbell)"
    #[arg(value_name = "NAME", required_unless_present = "file")]
    names: Vec<String>,
    /// A file with a name on each line
    #[arg(long)]
    file: Option<PathBuf>,
    /// Ask when the confidence is under this [default: 0.5]
    #[arg(long, value_name = "0..1")]
    threshold: Option<f64>,
    /// Take a bare name for the version that this athlete does
    #[arg(long, value_name = "ID")]
    athlete: Option<UserId>,
}

impl Resolve {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        let Self { mut names, file, threshold, athlete } = self;
        if let Some(path) = file {
            names.extend(read_names(&path)?);
        }
        let request = ResolveExercises { names: names.clone(), threshold, athlete };
        let reply = session.context.run(request).await?;
        session.show(&reply, |reply| render(reply, &names))
    }
}

fn read_names(path: &Path) -> Result<Vec<String>> {
    let source = Source::open(path)?;
    let text = source.text();
    let lines = text
        .lines()
        .flat_map(|line| line.split('\r'))
        .zip(1..)
        .filter(|(line, _)| !line.trim().is_empty());
    let name = |(line, number): (&str, usize)| {
        let fits = NAME_LENGTH.check(line.chars().count());
        fits.map_err(|fault| fault.at(format!("line {number}")).in_file(source.name()))?;
        Ok(line.to_owned())
    };
    let names: Vec<String> = lines.take(NAMES.most + 1).map(name).collect::<Result<_>>()?;
    NAMES.check(names.len()).map_err(|fault| fault.in_file(source.name()))?;
    if names.is_empty() {
        return Err(source.fault(Code::EmptyFile, "is empty").into());
    }
    Ok(names)
}

fn render(reply: &Resolutions, names: &[String]) -> String {
    let mut table = output::table(&["Name", "Exercise", "Id", "Confidence"]);
    let mut lines = Vec::new();
    for name in names {
        if let Some(resolved) = reply.resolved.get(name) {
            let Match { id, name: exercise, confidence, .. } = &resolved.best;
            table.add_row([name, exercise, id.as_str(), &format!("{confidence:.2}")]);
            lines.extend(resolved.caution.iter().map(|caution| format!("! {exercise}: {caution}")));
        } else if let Some(unsure) = reply.needs_clarification.get(name) {
            lines.push(format!("? {}", unsure.question));
        }
    }
    for missing in &reply.not_found {
        let nearest = text::list(missing.suggestions.iter().map(|each| &each.name), "and");
        let hint = if nearest.is_empty() { nearest } else { format!(" Nearest: {nearest}.") };
        lines.push(format!("! {} was not found.{hint}", text::quoted(&missing.query)));
    }
    let table = (!reply.resolved.is_empty()).then(|| table.trim_fmt() + "\n");
    table.into_iter().chain(lines).collect::<Vec<_>>().join("\n")
}
