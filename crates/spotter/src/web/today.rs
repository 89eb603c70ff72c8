//! Today: the day's classes.

use axum::Router;
use axum::routing::get;
use maud::html;

use super::{Result, Section, Viewer, ui};
use crate::server::Server;

pub fn routes() -> Router<Server> {
    Router::new().route("/", get(show))
}

async fn show(viewer: Viewer) -> Result {
    let content = ui::heading("Today", &ui::day(viewer.context.today()), html! {});
    viewer.page(Section::Today, "Today", content).ok()
}
