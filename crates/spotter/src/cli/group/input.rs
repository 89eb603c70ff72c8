//! A class from a file and the flags beside it.

use std::path::{Path, PathBuf};

use clap::Args;
use jiff::civil::Date;
use spotter_core::group::{Effort, Request, Room, Template, TemplateChoice, whiteboard};
use spotter_formats::roster::{self, RosterFile};
use spotter_formats::{Source, json};
use spotter_ops::Result;

use crate::cli::{Session, output};

#[derive(Args)]
pub struct ClassInput {
    /// A request as JSON, or a roster as CSV or XLSX with a client in each row
    request: PathBuf,
    /// A built-in template (see `templates list`) or a file with your own, as JSON or as a whiteboard
    #[arg(long, value_name = "ID|FILE")]
    template: Option<String>,
    /// What the room has, as `barbell=2,bench=2`, `none` or a JSON file [default: the request's]
    #[arg(long, value_name = "LIST|FILE")]
    equipment: Option<String>,
    /// The most that the class may take [default: the request's, or the business's]
    #[arg(long)]
    minutes: Option<u32>,
    /// How many take turns on one item, as `barbell=3,bench=2` [default: the request's, or the business's]
    #[arg(long, value_name = "LIST|FILE")]
    share: Option<String>,
    /// The day of the class, which decides the limits in force [default: the request's, or today]
    #[arg(long)]
    date: Option<Date>,
    /// A column of the roster not to read, unless it may hold limits; repeat for more
    #[arg(long, value_name = "HEADING")]
    ignore_column: Vec<String>,
}

#[derive(Args, Default)]
pub struct Search {
    /// Vary the choice among equally good plans
    #[arg(long)]
    seed: Option<u64>,
    /// fast, default, or best, which also proves how good the plan is
    #[arg(long)]
    effort: Option<Effort>,
    /// Add a warm-up and a cool-down that suit the day's lifts
    #[arg(long)]
    warmup: bool,
}

/// Where the request's parts are in its file.
pub struct Places(roster::Places);

impl ClassInput {
    pub fn read(&self, session: &Session, search: &Search) -> Result<(Request, Places)> {
        let source = session.globals.open(&self.request)?.ignoring(&self.ignore_column);
        let RosterFile { mut request, places, warnings } = roster::read(&source)?;
        for warning in warnings {
            output::note(&format!("! {}", warning.message));
        }
        if let Some(template) = &self.template {
            request.template = Some(TemplateChoice::Whole(Box::new(read_template(template)?)));
        }
        if let Some(equipment) = &self.equipment {
            request.equipment = Some(read_room("--equipment", equipment)?);
        }
        if let Some(share) = &self.share {
            request.share = Some(read_room("--share", share)?);
        }
        request.minutes = self.minutes.or(request.minutes);
        request.date = self.date.or(request.date);
        request.seed = search.seed.unwrap_or(request.seed);
        request.effort = search.effort.unwrap_or(request.effort);
        request.warmup |= search.warmup;
        Ok((request, Places(places)))
    }
}

impl Places {
    /// Points the faults that an operation found in the request at the file.
    pub fn blame<T>(&self, result: Result<T>) -> Result<T> {
        let is_in_file =
            |place: &str| place.starts_with("clients") || place.starts_with("template");
        result.map_err(|error| {
            error.map_faults(|fault| {
                if fault.place.as_deref().is_some_and(is_in_file) {
                    self.0.locate(fault)
                } else {
                    fault
                }
            })
        })
    }
}

/// A built-in template's id, or the path of a file.
pub fn read_template(word: &str) -> Result<Template> {
    match Template::builtin(word) {
        Err(_) if is_file(word) => {
            let source = Source::open(Path::new(word))?;
            if !source.is_json() && !word.ends_with(".json") {
                return Ok(whiteboard::read(&source.text()).map_err(|faults| faults.in_file(word))?);
            }
            let template: Template = json::read(&source)?;
            Ok(template.checked().map_err(|faults| faults.in_file(word))?)
        }
        builtin => Ok(builtin.map_err(|fault| fault.at("--template"))?),
    }
}

fn read_room(flag: &str, word: &str) -> Result<Room> {
    let source =
        if is_file(word) { Source::open(Path::new(word))? } else { Source::new(flag, word)? };
    if source.is_json() {
        return Ok(json::read(&source)?);
    }
    Ok(source.text().parse::<Room>().map_err(|fault| fault.in_file(source.name()))?)
}

fn is_file(word: &str) -> bool {
    Path::new(word).is_file() || word == "-" || word.ends_with(".json")
}
