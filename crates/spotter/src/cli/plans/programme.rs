//! `spotter programme`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use jiff::civil::Date;
use serde_json::{Value, json};
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_core::programme::{Builtin, Weekday};
use spotter_core::text::counted;
use spotter_formats::{Source, json};
use spotter_ops::Result;
use spotter_ops::plans::{
    CreateProgramme, EndProgramme, Ended, ExportProgramme, GiveProgramme, ListProgrammes,
    ShowProgramme,
};

use super::super::output;
use super::change::Change;
use super::edit::Edit;
use super::feed::Feed;
use super::{Retry, Session, Verdict, Whose, athlete_of, finish, render};

#[derive(Subcommand)]
pub enum Command {
    /// Start a programme from a description, or a built-in one
    Create(Create),
    /// Move, pause or repeat sessions, or change their equipment or exercises
    Change(Change),
    /// Replace a programme's description; only the sessions to come change
    Edit(Edit),
    /// Show one week, made from the latest logs and limits
    Week {
        /// From 1
        week: u32,
        #[command(flatten)]
        whose: Whose,
        /// [default: their current one]
        #[arg(long, value_name = "ID")]
        programme: Option<String>,
    },
    /// Show every week
    Show {
        /// [default: their current one]
        id: Option<String>,
        #[command(flatten)]
        whose: Whose,
    },
    /// List an athlete's programmes
    List(Whose),
    /// Write the sessions as a calendar
    Export {
        /// [default: their current one]
        id: Option<String>,
        #[command(flatten)]
        whose: Whose,
        /// The iCalendar file to write [default: standard output]
        #[arg(long, value_name = "OUT", required = true)]
        ics: Option<Option<PathBuf>>,
    },
    /// Make the address at which a calendar app follows an athlete's training
    Feed(Feed),
    /// Stop a programme, from today or after a later day
    End {
        id: String,
        /// Its last day [default: it stops now]
        #[arg(long, value_name = "DATE")]
        until: Option<Date>,
    },
}

#[derive(Args)]
pub struct Create {
    /// A description in JSON
    #[arg(required_unless_present_any = ["builtin", "draft"])]
    file: Option<PathBuf>,
    /// full-body-2, full-body-3, upper-lower-4, five-three-one, gzclp or novice-ab; or 2, 3 or 4
    /// for the days a week
    #[arg(long, value_name = "NAME", conflicts_with = "draft")]
    builtin: Option<Builtin>,
    /// The first day [default: the file's, or today]
    #[arg(long, value_name = "DATE", conflicts_with = "draft")]
    start: Option<Date>,
    /// The training days, such as mon,wed,fri
    #[arg(long, value_delimiter = ',', conflicts_with = "draft")]
    weekdays: Vec<Weekday>,
    /// Repeat it to give the programme to several, all or none. With one athlete it may be left out
    #[arg(long, value_name = "ID")]
    athlete: Vec<UserId>,
    #[command(flatten)]
    retry: Retry,
}

impl Command {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        let context = &session.context;
        match self {
            Self::Create(create) => create.run(session).await,
            Self::Change(change) => change.run(session).await,
            Self::Feed(feed) => feed.run(session).await,
            Self::Edit(edit) => edit.programme(session).await,
            Self::Week { week, whose: Whose { athlete }, programme } => {
                let request = ShowProgramme { athlete, programme_id: programme, week: Some(week) };
                session.show(&context.run(request).await?, render::week)
            }
            Self::Show { id, whose: Whose { athlete } } => {
                let request = ShowProgramme { athlete, programme_id: id, week: None };
                session.show(&context.run(request).await?, render::programme)
            }
            Self::List(Whose { athlete }) => {
                session.show(&context.run(ListProgrammes { athlete }).await?, render::programmes)
            }
            Self::Export { id, whose: Whose { athlete }, ics } => {
                let calendar = context.run(ExportProgramme { athlete, programme_id: id }).await?;
                let out = ics.flatten().filter(|path| path.as_os_str() != "-");
                let Some(path) = out else {
                    if session.globals.json {
                        return session.show(&calendar, |_| String::new());
                    }
                    return output::print(&calendar.ics).map(|()| Verdict::Done);
                };
                output::write_file(&path, &calendar.ics)?;
                let sessions = counted(calendar.events, "session");
                session.show(&calendar, |_| format!("Wrote {sessions} to {}.", path.display()))
            }
            Self::End { id, until } => {
                let ended = context.run(EndProgramme { programme_id: id, until }).await?;
                session.show(&ended, |Ended { programme: it, warnings }| {
                    output::warnings(warnings)
                        + &match it.ended {
                            true => format!("Ended {} ({}).", it.name, it.id),
                            false => {
                                format!("{} ({}) ends on {}.", it.name, it.id, render::day(it.end))
                            }
                        }
                })
            }
        }
    }
}

impl Create {
    async fn run(self, session: &Session) -> Result<Verdict> {
        if let Some(correction) = self.retry.correction() {
            return finish(session, "programme", session.context.run(correction).await);
        }
        let source = self.file.as_deref().map(Source::open).transpose()?;
        let in_file = |fault: Fault| match &source {
            Some(source) => fault.in_file(source.name()),
            None => fault,
        };
        let mut file = source.as_ref().map(json::parse).transpose()?.unwrap_or_else(|| json!({}));
        let athlete = athlete_of(&mut file, self.athlete.first().cloned())?;
        if file.get("programme").is_none() {
            file = json!({"programme": file});
        }
        self.lay_flags_over(&mut file["programme"], session.context.in_its_zone().await?.today());
        let request: CreateProgramme = json::decode(&file).map_err(|faults| faults.map(in_file))?;
        let idempotency_key = self.retry.idempotency_key.or(request.idempotency_key);
        if self.athlete.len() > 1 {
            let request = GiveProgramme {
                athletes: self.athlete,
                programme: request.programme,
                idempotency_key,
            };
            let is_in_file = |fault: &Fault| {
                fault.place.as_deref().is_some_and(|it| it.starts_with("programme"))
            };
            let placed = |fault| if is_in_file(&fault) { in_file(fault) } else { fault };
            let given =
                session.context.run(request).await.map_err(|error| error.map_faults(placed))?;
            return session.show(&given, render::given);
        }
        let created =
            session.context.run(CreateProgramme { athlete, idempotency_key, ..request }).await;
        finish(session, "programme", created.map_err(|error| error.map_faults(in_file)))
    }

    fn lay_flags_over(&self, description: &mut Value, today: Date) {
        let Some(fields) = description.as_object_mut() else { return };
        let is_start = |field: &str| field.starts_with("start");
        if self.start.is_some() || !fields.keys().any(|field| is_start(field)) {
            fields.retain(|field, _| !is_start(field));
            fields.insert("start".into(), json!(self.start.unwrap_or(today)));
        }
        if let Some(builtin) = self.builtin {
            fields.insert("builtin".into(), json!(builtin));
        }
        if !self.weekdays.is_empty() {
            fields.insert("weekdays".into(), json!(self.weekdays));
        }
    }
}
