//! Planning a class with the server's language model, and what came of it.

use axum::Router;
use axum::routing::get;
use maud::{Markup, html};
use spotter_core::session::Status;
use spotter_core::text;
use spotter_ops::classes::{ClassHeading, PlanClass, ShowClass};
use spotter_ops::model::{ModelChoice, ModelReport};

use super::{path, session_id, sheet};
use crate::server::Server;
use crate::web::{Form, Result, Viewer, ui};

pub fn routes() -> Router<Server> {
    Router::new().route("/classes/{session_id}/model", get(show).post(plan))
}

/// The way here from the plan, if there is a model to ask.
pub fn link(viewer: &Viewer, class: &ClassHeading) -> Markup {
    html! {
        @if viewer.context.models.model.is_some() && matches!(class.status, Status::Lobby | Status::Planned) {
            a #with-model .button href=(path(&class.session_id, "/model")) { "Plan with a model" }
        }
    }
}

async fn show(viewer: Viewer, form: Form) -> Result {
    let class = viewer.run(ShowClass { session_id: session_id(&form)? }).await?.heading;
    let body = html! {
        @if let Some(name) = &viewer.context.models.model {
            p {
                b { (name) } " chooses the later rounds from exercises that are safe for each person, and the rules check every pick. "
                "It is sent no name, condition or note. Pinned exercises stay."
            }
            form.stack method="post" action=(path(&class.session_id, "/model")) data-inplace {
                (ui::hidden("version", class.version))
                button #ask .volt.large { "Ask the model" }
                small { "It may take a minute." }
            }
        } @else {
            p { "This server was started with no model, so the rules plan every class." }
        }
    };
    page(&viewer, &class, body)
}

async fn plan(viewer: Viewer, form: Form) -> Result {
    let made =
        viewer.run(PlanClass { model: Some(ModelChoice::Configured), ..form.decode()? }).await?;
    let body = html! {
        @if let Some(model) = &made.plan.model { (report(model)) }
        a.button.primary.large href=(path(&made.class.session_id, "/plan")) { "Open the plan" }
    };
    page(&viewer, &made.class, body)
}

fn page(viewer: &Viewer, class: &ClassHeading, body: Markup) -> Result {
    let body = html! { div #model .stack.rows data-live { (body) } };
    sheet(viewer, "Plan with a model", &class.name, &path(&class.session_id, "/plan"), body).ok()
}

fn report(model: &ModelReport) -> Markup {
    html! {
        @match &model.fallback {
            Some(reason) => p.notice.warn role="status" { (ui::sentence(reason)) " The rules planned the class." },
            None => p.notice.good role="status" {
                "Planned, with " (model.kept) " of the model's " (text::counted(model.proposed, "pick")) "."
            },
        }
        (ui::notices("info", model.repairs.iter().map(|repair| &repair.message)))
        @if let Some(notes) = &model.notes { p { b { "In its own words, which no rule has checked: " } (notes) } }
    }
}
