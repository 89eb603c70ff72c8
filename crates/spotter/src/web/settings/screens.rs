//! The TVs that are paired, and what they may show.

use axum::Router;
use axum::routing::{get, post};
use maud::{Markup, html};
use spotter_ops::screens::{
    ListScreens, PairScreen, SaveFloorSettings, ShowFloorSettings, UnpairScreen,
};

use super::frame;
use crate::server::{Failure, Server};
use crate::web::qr::SiteUrl;
use crate::web::{Form, Result, Viewer, see, ui};

const PATH: &str = "/settings/screens";

pub fn routes() -> Router<Server> {
    Router::new()
        .route(PATH, get(show).post(pair))
        .route("/settings/screens/unpair", post(unpair))
        .route("/settings/screens/loads", post(save_loads))
}

async fn show(viewer: Viewer, site_url: SiteUrl) -> Result {
    page(&viewer, &site_url, &Form::default(), None).await
}

async fn pair(viewer: Viewer, site_url: SiteUrl, form: Form) -> Result {
    let (code, name) = (form.get("code").to_owned(), form.get("name").to_owned());
    match viewer.run(PairScreen { code, name }).await {
        Ok(_) => see(PATH),
        Err(failure) => page(&viewer, &site_url, &form, Some(&failure)).await,
    }
}

async fn unpair(viewer: Viewer, form: Form) -> Result {
    viewer.run(UnpairScreen { screen_id: form.get("screen_id").parse()? }).await?;
    see(PATH)
}

async fn save_loads(viewer: Viewer, form: Form) -> Result {
    viewer.run(SaveFloorSettings { show_loads: form.get("show_loads") == "true" }).await?;
    see(PATH)
}

async fn page(
    viewer: &Viewer,
    site_url: &SiteUrl,
    form: &Form,
    failure: Option<&Failure>,
) -> Result {
    let screens = viewer.run(ListScreens {}).await?.screens;
    let show_loads = viewer.run(ShowFloorSettings {}).await?.show_loads;
    let body = html! {
        div.split {
            div.stack {
                section.card.stack {
                    h2 { "Paired screens" }
                    p.muted { "A paired screen shows the class that is running or next, and can open nothing else." }
                    @if screens.is_empty() { p { "None yet." } } @else {
                        form method="post" action="/settings/screens/unpair" data-confirm="Unpair this screen? It stops showing classes at once." {
                            ul.list {
                                @for screen in &screens {
                                    li {
                                        span.grow {
                                            b { (screen.name) }
                                            small { "Paired " (screen.paired.to_zoned(viewer.context.zone()).strftime("%-d %b %Y")) }
                                        }
                                        button.danger name="screen_id" value=(screen.id) aria-label={ "Unpair " (screen.name) } { "Unpair" }
                                    }
                                }
                            }
                        }
                    }
                }
                @if viewer.may::<SaveFloorSettings>() { (loads(show_loads)) }
            }
            form.card.stack method="post" action=(PATH) {
                h2 { "Pair a screen" }
                p { "In the TV's browser, open " b { (site_url.at("/tv")) } ". Don't sign in there: it then shows a code." }
                (site_url.advice())
                (ui::error(failure))
                (form.field("text", "code", "Code").required())
                (form.field("text", "name", "Name").hint("Where it hangs, such as Main room.").required())
                button.primary { "Pair screen" }
            }
        }
    };
    frame(viewer, "Screens", body).after(failure).ok()
}

fn loads(are_shown: bool) -> Markup {
    html! {
        form #loads .card.stack method="post" action="/settings/screens/loads" data-live data-inplace="Saved" {
            h2 { "Loads" }
            (Form::default().with("show_loads", are_shown).check("show_loads", "Show each person's load on the TV"))
            p.muted { "Everyone in the room can then read it. Their own phone and card show it either way." }
            div.row { button { "Save" } }
        }
    }
}
