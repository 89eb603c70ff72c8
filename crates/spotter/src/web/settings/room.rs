//! The equipment, length and sharing that new classes start with.

use axum::Router;
use axum::routing::get;
use maud::html;
use spotter_core::group::Usage;
use spotter_ops::classes::{SaveEquipment, ShowSettings};

use super::frame;
use crate::server::Server;
use crate::web::{Form, Result, Viewer, equipment, see};

const PATH: &str = "/settings/equipment";

pub fn routes() -> Router<Server> {
    Router::new().route(PATH, get(show).post(save))
}

async fn show(viewer: Viewer) -> Result {
    let settings = viewer.run(ShowSettings {}).await?;
    let body = html! {
        form #room .card.stack method="post" action=(PATH) data-live data-inplace="Saved for new classes" {
            h2 { "What the room has" }
            (equipment::fields(&settings.equipment_kinds, settings.equipment.as_ref(), "none"))
            h2 { "A usual class" }
            (equipment::usage_fields(&Usage { minutes: settings.minutes, share: settings.share.clone() }))
            div.row { button.primary { "Save equipment" } }
        }
    };
    frame(&viewer, "Equipment", body).ok()
}

async fn save(viewer: Viewer, form: Form) -> Result {
    let (equipment, share) = (equipment::read(&form)?, Some(equipment::read_share(&form)?));
    let any_length = form.get("minutes").is_empty();
    viewer.run(SaveEquipment { equipment, share, any_length, ..form.decode()? }).await?;
    see(PATH)
}
