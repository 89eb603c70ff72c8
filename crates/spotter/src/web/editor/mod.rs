//! Writing and editing workouts and programmes, and giving a programme to several people.

mod draft;
mod give;
mod people;
mod programme;
mod shape;
mod sheet;
mod workout;

use axum::Router;
use maud::{Markup, html};
use serde::Serialize;
use serde_json::Value;
use spotter_core::athlete::Athlete;
use spotter_core::dose::Unit;
use spotter_core::ids::UserId;
use spotter_ops::athletes::ShowAthlete;
use spotter_ops::plans::Created;

use super::icons::Icon;
use super::{Form, Result, Section, Viewer, athlete, see, ui};
use crate::server::{Failure, Server};
use draft::{ACTION, Draft, Object};
use shape::Shape;

pub fn routes() -> Router<Server> {
    give::routes().merge(programme::routes()).merge(workout::routes())
}

fn object(value: &impl Serialize) -> Object {
    match serde_json::to_value(value) {
        Ok(Value::Object(fields)) => fields,
        _ => Object::new(),
    }
}

async fn record(viewer: &Viewer, id: UserId) -> Result<Athlete> {
    Ok(viewer.run(ShowAthlete { athlete: Some(id) }).await?.athlete)
}

/// A draft of `json` for one athlete, or for several if there is none.
async fn open(
    viewer: &Viewer,
    shape: &'static Shape,
    json: Object,
    athlete: Option<&Athlete>,
) -> Result<Draft> {
    let context = &viewer.context;
    let (catalog, unit) = match athlete {
        Some(athlete) => (context.catalog_of(&athlete.id).await?, context.unit_of(athlete).await?),
        None => (context.catalog().await?, Unit::Kg),
    };
    Ok(Draft { shape, json, catalog, unit })
}

fn wants_saving(form: &Form) -> bool {
    form.get(ACTION) == "save"
}

fn page(
    viewer: &Viewer,
    title: &str,
    detail: &str,
    body: Markup,
    failure: Option<&Failure>,
) -> Result {
    let content = html! { (ui::heading(title, detail, html! {})) (body) };
    viewer.page(Section::Athletes, title, content).with("coach.css").after(failure).ok()
}

/// Leads back to the athlete's plan, by way of anything that the coach should know.
fn saved(viewer: &Viewer, athlete: &Athlete, created: &Created) -> Result {
    let plan = athlete::path(&athlete.id, "/programme");
    if created.warnings.is_empty() {
        return see(&plan);
    }
    let body = html! {
        section.card.stack {
            h2 { (Icon::CHECK) " Worth knowing" }
            (ui::notices("warn", created.warnings.iter().map(|it| &it.message)))
            div.row { a.button.primary href=(plan) { "See the plan" } }
        }
    };
    page(viewer, "Saved", &athlete.distinct_name(), body, None)
}
