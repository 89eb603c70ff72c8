//! The assistants that are connected by OAuth.

use axum::Router;
use axum::http::HeaderMap;
use axum::routing::get;
use jiff::Timestamp;
use maud::{Markup, html};
use spotter_core::access::Grant;
use spotter_ops::oauth::{GrantPage, ListGrants, RevokeGrant};

use super::frame;
use crate::server::Server;
use crate::web::{Form, Result, Viewer, escaped, see, ui};

pub const PATH: &str = "/settings/assistants";

pub fn routes() -> Router<Server> {
    Router::new().route(PATH, get(show).post(revoke))
}

async fn show(viewer: Viewer, headers: HeaderMap, form: Form) -> Result {
    let GrantPage { grants, next } = viewer.run(form.decode::<ListGrants>()?).await?;
    let body = html! {
        section.card.stack {
            h2 { "Connected assistants" }
            @match viewer.server.issuer(&headers) {
                Some(issuer) => p { "To connect one, give it this address: " code { (issuer.resource()) } },
                None => (ui::notices("info", ["An assistant can sign in only at an https address, which whoever runs this server sets up. Until then, give it a token from Access"])),
            }
            @if grants.is_empty() {
                p.muted { "None is connected. One that uses a token is listed under Access." }
            } @else {
                form method="post" action=(PATH) data-confirm="Disconnect this assistant? It stops at once." {
                    ul.list { @for grant in &grants { (row(&viewer, grant)) } }
                }
            }
            @if let Some(next) = next { a.button href={ "?after=" (escaped(next)) } { "More" } }
        }
    };
    frame(&viewer, "Assistants", body).ok()
}

fn row(viewer: &Viewer, grant: &Grant) -> Markup {
    let day = |at: Timestamp| at.to_zoned(viewer.context.zone()).strftime("%-d %b %Y").to_string();
    html! {
        li {
            span.grow {
                b { bdi { (grant.client_name) } }
                small {
                    (grant.returns_to) ", connected " (day(grant.created))
                    @if grant.account != viewer.me.account.id { " by " (grant.account_name) }
                    ", last active " (day(grant.renewed))
                }
            }
            button.danger name="grant_id" value=(grant.id) aria-label={ "Disconnect " (grant.client_name) } { "Disconnect" }
        }
    }
}

async fn revoke(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<RevokeGrant>()?).await?;
    see(PATH)
}
