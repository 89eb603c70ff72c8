//! `spotter programme change`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use spotter_core::text::list;
use spotter_formats::{Source, json};
use spotter_ops::Result;
use spotter_ops::plans::{ChangeProgramme, ChangedSession, ProgrammeChanges};

use super::super::output;
use super::{Session, Verdict, Whose, athlete_of, render};

#[derive(Args)]
pub struct Change {
    /// JSON: {"changes": [{"move": {"from": DATE, "to": DATE}}, …]}
    file: PathBuf,
    #[command(flatten)]
    whose: Whose,
    /// [default: those that hold a change's dates, or else their current one]
    #[arg(long, value_name = "ID")]
    programme: Option<String>,
}

impl Change {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        let source = Source::open(&self.file)?;
        let mut file = json::parse(&source)?;
        let athlete = athlete_of(&mut file, self.whose.athlete)?;
        if file.is_array() {
            file = json!({"changes": file});
        }
        let written: ChangeProgramme =
            json::decode(&file).map_err(|it| it.in_file(source.name()))?;
        let programme_id = self.programme.or(written.programme_id);
        let request = ChangeProgramme { athlete, programme_id, ..written };
        let changed = session.context.run(request).await.map_err(|it| it.in_file(source.name()))?;
        session.show(&changed, text)
    }
}

fn text(reply: &ProgrammeChanges) -> String {
    let mut lines = vec![output::warnings(&reply.warnings) + &render::summary(&reply.programme)];
    lines.extend(reply.also.iter().map(render::summary));
    for ChangedSession { id, date, moved_from, without, now } in &reply.sessions {
        let moved = moved_from.map(|from| format!(", moved from {}", render::day(from)));
        lines.push(format!("\n{}  {id}{}", render::day(*date), moved.unwrap_or_default()));
        lines.extend((!without.is_empty()).then(|| format!("  Without {}", list(without, "or"))));
        lines.extend(now.iter().map(|line| format!("  {line}")));
    }
    match reply.more {
        0 if reply.sessions.is_empty() => lines.push("No session has changed.".to_owned()),
        0 => {}
        more => lines.push(format!("\nAnd {more} more; see `spotter programme show`.")),
    }
    lines.join("\n")
}
