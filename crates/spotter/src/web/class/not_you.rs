//! Taking back a tap on the wrong name.

use axum::Router;
use axum::extract::State;
use axum::routing::post;
use maud::{Markup, html};
use spotter_ops::classes::ClassCheckIn;

use super::attendee::Attendee;
use crate::server::Server;
use crate::web::{Form, Result, escaped, see};

pub fn routes() -> Router<Server> {
    Router::new().route("/me/{secret}/not-me", post(give_back))
}

async fn give_back(State(server): State<Server>, form: Form) -> Result {
    see(&format!("/join/{}", escaped(server.reception().give_back(form.get("secret")).await?)))
}

/// For the holder of a class's link. Somebody who is signed in tapped no name.
pub fn offer(attendee: &Attendee, said: &ClassCheckIn) -> Markup {
    html! {
        @if attendee.is_guest() && said.check_in.is_none() {
            form method="post" action={ (attendee.home) "/not-me" } { button { "Not you?" } }
        } @else if attendee.is_guest() {
            small { "Not you? Tell your coach." }
        }
    }
}
