//! Class templates: the built-in ones, and the business's own, which start as a copy.

use std::collections::BTreeMap;

use axum::Router;
use axum::routing::{get, post};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};
use spotter_core::catalog::{Function, Pattern};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::group::template::Circuit;
use spotter_core::group::{Block, Template};
use spotter_core::vocab::Set;
use spotter_ops::classes::{RemoveTemplate, SaveTemplate, ShowSettings};

use super::frame;
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, escaped, see, ui};

const PATH: &str = "/settings/templates";

pub fn routes() -> Router<Server> {
    Router::new()
        .route(PATH, get(list))
        .route("/settings/templates/{id}", get(edit).post(save))
        .route("/settings/templates/{id}/remove", post(remove))
}

fn path(template: &Template, rest: &str) -> String {
    format!("{PATH}/{}{rest}", escaped(&template.id))
}

async fn list(viewer: Viewer) -> Result {
    let settings = viewer.run(ShowSettings {}).await?;
    let body = html! {
        div.grid {
            @for template in &settings.own_templates { (card(template, true)) }
            @for template in &settings.builtin_templates { (card(template, false)) }
        }
    };
    frame(&viewer, "Templates", body).ok()
}

fn card(template: &Template, is_own: bool) -> Markup {
    html! {
        form.card.stack method="post" action=(path(template, "/remove")) aria-label=(template.name)
            data-confirm="Remove this template? Classes that use it keep their copy." {
            div.row { h2.grow { (template.name) } span.badge.good[is_own] { @if is_own { "Your own" } @else { "Built in" } } }
            @if !template.description.is_empty() { p.muted { (template.description) } }
            div.row { @for block in &template.blocks { span.badge { (block.name) " × " (block.max_exercises) } } }
            div.row {
                a.button href=(path(template, "")) { @if is_own { "Edit" } @else { "Make your own copy" } }
                @if is_own { button.quiet { "Remove" } }
            }
        }
    }
}

async fn remove(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<RemoveTemplate>()?).await?;
    see(PATH)
}

/// The template that the address names. A built-in one comes as a copy with an id of its own.
async fn original(viewer: &Viewer, form: &Form) -> Result<Template> {
    let (id, own) = (form.get("id"), viewer.run(ShowSettings {}).await?.own_templates);
    if let Some(template) = own.iter().find(|template| template.id == id) {
        return Ok(template.clone());
    }
    let builtin = Template::builtin(id)?.checked()?;
    let id = unused(&builtin.id, |id| own.iter().any(|template| template.id == id));
    Ok(Template { id, name: format!("Our {}", builtin.name), ..builtin })
}

fn unused(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    (2..).map(|number| format!("{stem}_{number}")).find(|id| !is_taken(id)).unwrap_or_default()
}

/// Its blocks, and a blank one to add.
fn editable_blocks(template: &Template) -> Vec<Block> {
    let blank = Block { id: unused("Block", |id| template.block(id).is_ok()), ..Block::default() };
    template.blocks.iter().cloned().chain([blank]).collect()
}

async fn edit(viewer: Viewer, form: Form) -> Result {
    let template = original(&viewer, &form).await?;
    let blocks = editable_blocks(&template).into_iter().enumerate().map(|(at, block)| {
        let Block { name, max_exercises, function_tags, movement_pattern_filter, .. } = block;
        (
            at.to_string(),
            BlockFields {
                name,
                max_exercises,
                function_tags,
                patterns: movement_pattern_filter.include,
            },
        )
    });
    let Template { name, description, circuit, .. } = template.clone();
    let fields = Fields { name, description, circuit, blocks: blocks.collect() };
    editor(&viewer, &template, &Form::of(&fields), None)
}

async fn save(viewer: Viewer, form: Form) -> Result {
    let template = original(&viewer, &form).await?;
    let attempt = async {
        let fields: Fields = form.clone().without("id").decode()?;
        fields.check()?;
        viewer.run(SaveTemplate { template: fields.over(&template) }).await
    };
    match attempt.await {
        Ok(_) => see(PATH),
        Err(failure) => editor(&viewer, &template, &form, Some(&failure)),
    }
}

/// What the editor shows of a template. The rest stays as it was.
#[derive(Serialize, Deserialize)]
struct Fields {
    name: String,
    #[serde(default)]
    description: String,
    circuit: Option<Circuit>,
    /// By position.
    blocks: BTreeMap<String, BlockFields>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct BlockFields {
    name: String,
    max_exercises: usize,
    function_tags: Set<Function>,
    patterns: Set<Pattern>,
}

impl Fields {
    /// A block with no exercises is left out, which must be meant.
    fn check(&self) -> Result<(), Fault> {
        let is_empty = |it: &&BlockFields| it.max_exercises == 0 && !it.name.is_empty();
        self.blocks.values().find(is_empty).map_or(Ok(()), |BlockFields { name, .. }| {
            let advice = "Give it at least 1, or clear its name too to leave it out";
            Err(Fault::new(Code::InvalidValue, format!("“{name}” has no exercises. {advice}")))
        })
    }

    fn over(mut self, template: &Template) -> Template {
        let blocks =
            editable_blocks(template).into_iter().enumerate().filter_map(|(at, mut block)| {
                let edited =
                    self.blocks.remove(&at.to_string()).filter(|it| it.max_exercises > 0)?;
                let BlockFields { name, max_exercises, function_tags, patterns } = edited;
                block.movement_pattern_filter.include = patterns;
                Some(Block { name, max_exercises, function_tags, ..block })
            });
        let blocks: Vec<_> = blocks.collect();
        let still_there = |ids: &[String]| {
            ids.iter().filter(|id| blocks.iter().any(|block| block.id == **id)).cloned().collect()
        };
        let (model_blocks, block_order) = (still_there(&template.model_blocks), Vec::new());
        let Self { name, description, circuit, .. } = self;
        Template {
            name,
            description,
            circuit,
            blocks,
            model_blocks,
            block_order,
            ..template.clone()
        }
    }
}

fn editor(viewer: &Viewer, template: &Template, form: &Form, failure: Option<&Failure>) -> Result {
    let body = html! {
        form.stack method="post" {
            (ui::error(failure))
            section.card.stack {
                div.halves { (form.field("text", "name", "Template name").required()) (form.field("text", "description", "Description")) }
                @if template.circuit.is_some() {
                    div.fields {
                        (form.field("number", "circuit.rounds", "Rounds").required())
                        (form.field("number", "circuit.work_seconds", "Work (s)").required())
                        (form.field("number", "circuit.rest_seconds", "Rest (s)").required())
                        (form.field("number", "circuit.round_rest_seconds", "Rest between rounds (s)").required())
                    }
                }
            }
            @for at in 0..=template.blocks.len() { (block(form, at, at == template.blocks.len())) }
            div.row { button.primary.large { "Save template" } a.button.quiet href=(PATH) { "Cancel" } }
        }
    };
    frame(viewer, "Templates", body).after(failure).ok()
}

fn block(form: &Form, at: usize, is_new: bool) -> Markup {
    let name = |field| format!("blocks.{at}.{field}");
    let title = if is_new { "Add a block".to_owned() } else { format!("Block {}", at + 1) };
    html! {
        section.card.stack.tight aria-label=(title) {
            h2 { (title) }
            div.fields {
                (form.field("text", &name("name"), "Name"))
                (form.field("number", &name("max_exercises"), "Exercises").hint("With 0 and no name, it is left out."))
            }
            details {
                summary { "What it takes" }
                div.stack {
                    (form.chips("checkbox", &name("function_tags[]"), "Used as (any, if none is ticked)", ui::options::<Function>()))
                    (form.chips("checkbox", &name("patterns[]"), "Patterns (any, if none is ticked)", ui::options::<Pattern>()))
                }
            }
        }
    }
}
