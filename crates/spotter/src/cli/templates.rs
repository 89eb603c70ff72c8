//! `spotter templates`.

use clap::Subcommand;
use spotter_core::group::{Block, Template};
use spotter_core::text::list;
use spotter_core::vocab::{Set, Vocabulary};
use spotter_ops::Result;
use spotter_ops::group::{ListTemplates, TemplateList};

use super::{Session, Verdict, group, output};

#[derive(Subcommand)]
pub enum Command {
    /// List the built-in templates
    List,
    /// Show a template's blocks; with --json, a file to start your own from
    Show {
        #[arg(value_name = "ID|FILE")]
        template: String,
    },
}

impl Command {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        match self {
            Self::List => session.show(&session.context.run(ListTemplates {}).await?, render_list),
            Self::Show { template } => session.show(&group::read_template(&template)?, render),
        }
    }
}

fn render_list(reply: &TemplateList) -> String {
    let mut table = output::table(&["Id", "Name", "What it is"]);
    for Template { id, name, description, .. } in &reply.templates {
        table.add_row([id, name, description]);
    }
    table.trim_fmt()
}

fn render(template: &Template) -> String {
    let mut table = output::table(&["Block", "Exercises", "Takes"]);
    for block in &template.blocks {
        table.add_row([block.name.clone(), block.max_exercises.to_string(), takes(block)]);
    }
    format!("{}. {}\n\n{}", template.name, template.description, table.trim_fmt())
}

fn takes(block: &Block) -> String {
    fn words<T: Vocabulary>(set: Set<T>) -> Vec<String> {
        set.iter().map(T::label).collect()
    }
    let (patterns, gear) = (&block.movement_pattern_filter, &block.equipment_filter);
    let filters = [
        ("", words(block.function_tags)),
        ("", words(patterns.include)),
        ("not ", words(patterns.exclude)),
        ("with ", gear.required.iter().map(|kind| kind.label()).collect()),
        ("without ", gear.forbidden.iter().map(|kind| kind.label()).collect()),
    ];
    let set = filters.into_iter().filter(|(_, words)| !words.is_empty());
    let parts: Vec<String> =
        set.map(|(lead, words)| format!("{lead}{}", list(words, "or"))).collect();
    if parts.is_empty() { "anything".into() } else { parts.join("; ") }
}
