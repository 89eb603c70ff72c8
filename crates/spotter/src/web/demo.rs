//! The links that `spotter demo` prints. Any other server has no seats, so they lead nowhere.

use axum::Router;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use spotter_ops::Role;
use spotter_ops::demo::Seat;

use super::{Form, Result, unknown_page};
use crate::server::{Server, cookie};

pub fn routes() -> Router<Server> {
    Router::new().route("/demo/{key}", get(take_seat))
}

pub fn seat_path(seat: &Seat) -> String {
    format!("/demo/{}", seat.key)
}

async fn take_seat(State(server): State<Server>, form: Form) -> Result {
    let Some(seat) = server.seats().iter().find(|seat| seat.key == form.get("key")) else {
        return Ok(unknown_page());
    };
    let signed_in = server.reception().start_session(&seat.business, &seat.account).await?;
    let home = if seat.role == Role::Clinician { "/clinic" } else { "/" };
    Ok((cookie::start(&server, &signed_in), Redirect::to(home)).into_response())
}
