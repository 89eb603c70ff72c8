//! The zone in which the business's days begin and end.

use axum::Router;
use axum::routing::get;
use maud::html;
use spotter_ops::clock::{SaveTimeZone, ShowTimeZone, zone_names};

use super::frame;
use crate::server::Server;
use crate::web::{Form, Result, Viewer, see, ui};

const PATH: &str = "/settings/time-zone";

pub fn routes() -> Router<Server> {
    Router::new().route(PATH, get(show).post(save))
}

async fn show(viewer: Viewer) -> Result {
    viewer.context.permit::<SaveTimeZone>()?;
    let time = viewer.run(ShowTimeZone {}).await?;
    let form = Form::default().with("time_zone", time.time_zone.unwrap_or_default());
    let zones = zone_names().into_iter().map(|name| (name.clone(), name.replace('_', " ")));
    let options = [(String::new(), "The server's".to_owned())].into_iter().chain(zones);
    let body = html! {
        form #zone .card.stack method="post" action=(PATH) data-live data-inplace="Saved" {
            h2 { "It is " (time.now.strftime("%H:%M")) " on " (ui::day(time.now.date())) }
            p.muted { "Today's classes, workouts and check-in links follow this clock." }
            (form.select("time_zone", "Time zone", options))
            div.row { button.primary { "Save time zone" } }
        }
    };
    frame(&viewer, "Time zone", body).ok()
}

async fn save(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<SaveTimeZone>()?).await?;
    see(PATH)
}
