//! Making and revoking a member's personal link.

use axum::Router;
use axum::routing::post;
use maud::{Markup, html};
use spotter_core::athlete::Athlete;
use spotter_ops::accounts::{MakePersonalLink, RevokePersonalLink, ShowPersonalLink};

use super::{named, path, tab};
use crate::server::Server;
use crate::web::qr::{self, SiteUrl};
use crate::web::{Form, Result, Viewer, see};

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/athletes/{athlete}/link", post(make))
        .route("/athletes/{athlete}/link/revoke", post(revoke))
}

async fn make(viewer: Viewer, site_url: SiteUrl, form: Form) -> Result {
    let athlete = named(&viewer, &form).await?;
    let url =
        site_url.at(&viewer.run(MakePersonalLink { athlete: athlete.id.clone() }).await?.path);
    let body = html! {
        section.card.empty.handover {
            h2 { "Scan to sign in" }
            (qr::code(&url, "QR code of their personal link"))
            a href=(url) { (url) }
            p.muted { "Show or send this to " (athlete.distinct_name()) " alone. It won't be shown again." }
            (site_url.advice())
            a.button href=(path(&athlete.id, "/profile")) { "Done" }
        }
    };
    tab(&viewer, &athlete, "Profile", body).with("coach.css").ok()
}

async fn revoke(viewer: Viewer, form: Form) -> Result {
    let revoked = viewer.run(form.decode::<RevokePersonalLink>()?).await?;
    see(&path(&revoked.athlete, "/profile"))
}

/// The profile's card, for staff.
pub async fn card(viewer: &Viewer, athlete: &Athlete) -> Result<Markup> {
    if !viewer.may::<ShowPersonalLink>() {
        return Ok(html! {});
    }
    let created = viewer.run(ShowPersonalLink { athlete: athlete.id.clone() }).await?.created;
    Ok(html! {
        form.card.stack.tight method="post" action=(path(&athlete.id, "/link")) {
            h2 { "Personal link" }
            @if let Some(created) = created {
                p.muted { "They have one, made " (created.to_zoned(viewer.context.zone()).strftime("%-d %b %Y")) "." }
                button data-confirm="Make a new link? The old one stops, and their devices are signed out." { "Make a new link" }
                button.danger formaction=(path(&athlete.id, "/link/revoke"))
                    data-confirm="Revoke their link? Their devices are signed out." { "Revoke link" }
            } @else {
                p.muted { "It signs them in to their own training, with no password." }
                button.volt { "Make a link and QR code" }
            }
        }
    })
}
