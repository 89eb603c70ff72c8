//! The page that the icon on a home screen opens.
//!
//! Plain HTTP allows no service worker, so the browser's own cache keeps this page, which holds
//! nothing of anybody's. With a signal it leads home, and with none `assets/start.js` shows the
//! workout that was last open.

use axum::Router;
use axum::http::header::CACHE_CONTROL;
use axum::response::IntoResponse;
use axum::routing::get;
use maud::html;

use super::{editor, equipped};
use crate::server::Server;
use crate::web::icons::Icon;
use crate::web::{Page, ui};

pub fn routes() -> Router<Server> {
    Router::new().route("/start", get(show))
}

async fn show() -> impl IntoResponse {
    let again = html! { a.button href="/start" { "Try again" } };
    let content = html! {
        div #resumed .stack data-resume {}
        div #no-signal hidden {
            (ui::empty(Icon::ALERT, "No signal", "Spotter can't be reached, and no workout is kept on this phone.", again))
        }
        noscript { a.button href="/" { "Open Spotter" } }
        (editor::controls(Default::default(), false))
    };
    let page = equipped(Page::public("Start", content).with("class.css").with("clinic.css"));
    ([(CACHE_CONTROL, "max-age=2592000")], page)
}
