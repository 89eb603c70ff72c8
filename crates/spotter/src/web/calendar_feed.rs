//! An athlete's training in their own calendar app: the feed, and the page that makes its address.

use axum::Router;
use axum::extract::State;
use axum::routing::{get, post};
use maud::html;
use spotter_ops::plans::{MakeFeed, RevokeFeed, ShowFeed};

use super::athlete::{errand, named, path};
use super::qr::SiteUrl;
use super::{Form, Result, Viewer, download, escaped, see};
use crate::server::Server;

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/calendar/{secret}/training.ics", get(feed))
        .route("/athletes/{athlete}/calendar", get(show).post(make))
        .route("/athletes/{athlete}/calendar/revoke", post(revoke))
}

async fn feed(State(server): State<Server>, form: Form) -> Result {
    let (context, read) = server.reception().feed(form.get("secret")).await?;
    download("training.ics", "text/calendar", server.run(&context, read).await?.ics)
}

async fn show(viewer: Viewer, form: Form) -> Result {
    let athlete = named(&viewer, &form).await?;
    let created = viewer.run(ShowFeed { athlete: Some(athlete.id.clone()) }).await?.created;
    let at = |rest| path(&athlete.id, rest);
    let body = html! {
        form.card.stack.tight method="post" action=(at("/calendar")) {
            h2 { "Subscribe" }
            p.muted { "A calendar app reads a private address, and follows every move and pause. Whoever has the address sees the exercises and loads." }
            @if let Some(created) = created {
                p { "There is an address, made " (created.to_zoned(viewer.context.zone()).strftime("%-d %b %Y")) "." }
                button data-confirm="Make a new address? The old one stops." { "Make a new address" }
                button.danger formaction=(at("/calendar/revoke")) data-confirm="Stop the address?" { "Stop it" }
            } @else {
                button.volt { "Make an address" }
            }
        }
        section.card.stack.tight {
            h2 { "Or save a file" }
            p.muted { "It has the programme as it stands today." }
            a.button href={ (at("/programme/calendar?programme_id=")) (escaped(form.get("programme_id"))) } { "Save the file" }
        }
    };
    errand(&viewer, &athlete, "Calendar", body).ok()
}

async fn make(viewer: Viewer, site_url: SiteUrl, form: Form) -> Result {
    let athlete = named(&viewer, &form).await?;
    let url = site_url.at(&viewer.run(MakeFeed { athlete: Some(athlete.id.clone()) }).await?.path);
    let place = url.split_once("://").map_or(url.as_str(), |(_, place)| place);
    let body = html! {
        section.card.empty {
            h2 { "The calendar's address" }
            a.button.volt href={ "webcal://" (place) } { "Subscribe on this device" }
            p.muted { "Or paste this where the calendar app asks for an address. It won't be shown again." }
            a href=(url) { (url) }
            (site_url.advice())
        }
    };
    errand(&viewer, &athlete, "Calendar", body).ok()
}

async fn revoke(viewer: Viewer, form: Form) -> Result {
    see(&path(&viewer.run(form.decode::<RevokeFeed>()?).await?.athlete, "/calendar"))
}
