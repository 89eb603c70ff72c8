//! Who read an assessment, changed a restriction or an account, or erased somebody.

use axum::Router;
use axum::routing::get;
use maud::{Markup, html};
use spotter_core::access::{AuditAction, AuditEntry};
use spotter_ops::LOCAL_USER;
use spotter_ops::accounts::{AuditPage, ListAudit};

use super::frame;
use crate::server::Server;
use crate::web::icons::Icon;
use crate::web::{Form, Result, Viewer, athlete, ui};

pub fn routes() -> Router<Server> {
    Router::new().route("/settings/audit", get(show))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    let log = viewer.run(form.decode::<ListAudit>()?).await?;
    let advice = "Reads of assessments, erasures, and changes to restrictions, care plans and accounts are listed here.";
    let body = html! {
        @if log.entries.is_empty() { (ui::empty(Icon::BOOK, "Nothing yet", advice, html! {})) }
        @else { ul.card.list { @for entry in &log.entries { (row(&viewer, entry, &log)) } } }
        @if let Some(next) = log.next { div.row { a.button href={ "?after=" (next) } { "Earlier" } } }
    };
    frame(&viewer, "Audit log", body).ok()
}

fn row(viewer: &Viewer, entry: &AuditEntry, log: &AuditPage) -> Markup {
    let AuditEntry { at, actor, action, athlete, details } = entry;
    let who = match log.names.get(&actor.id) {
        Some(name) => name,
        None if actor.id.as_str() == LOCAL_USER => "Whoever runs the server",
        None => "An account that is gone",
    };
    let did = match action {
        AuditAction::ReadAssessment => "read the records",
        AuditAction::ChangeRestrictions => "changed the limits",
        AuditAction::ChangePlan => "changed the care plan",
        AuditAction::ChangeAccess => "changed an account",
        AuditAction::EraseAthlete => "erased a person",
    };
    // The log gives a limit's kind and then its subject, which may start with the same word.
    let details = details.join("; ").replace("exercise exercises", "limit on exercises");
    html! {
        li {
            div.grow {
                p {
                    b { (who) } " (" (actor.role) @if actor.is_assistant { ", by an assistant" } ") " (did)
                    @if let Some(id) = athlete {
                        " of " a href=(athlete::path(id, "")) { (log.names.get(id).map_or(id.as_str(), String::as_str)) }
                    }
                }
                @if !details.is_empty() { small { (ui::sentence(&details)) } }
                small { (at.to_zoned(viewer.context.zone()).strftime("%-d %b %Y, %H:%M")) }
            }
        }
    }
}
