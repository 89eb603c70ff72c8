//! The coach's controls for the round and the timer.

use axum::Router;
use axum::routing::post;
use maud::{Markup, html};
use serde_json::json;
use spotter_core::session::Status;
use spotter_ops::classes::{ClassHeading, Cue, Floor, RunClass, Timing};

use super::{path, round_name, see_tab};
use crate::server::Server;
use crate::web::icons::Icon;
use crate::web::{Form, Result, Viewer, ui};

pub fn routes() -> Router<Server> {
    Router::new().route("/classes/{session_id}/run", post(run))
}

async fn run(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<RunClass>()?).await?;
    see_tab(&form)
}

/// The round, its time and the buttons. Nothing once the class is over.
pub fn bar(floor: &Floor, tab: &str, last_call: Option<String>) -> Markup {
    html! {
        @if floor.class.status != Status::Finished {
            div.grow {
                small data-round-name { @if floor.class.round == 0 { "Ready" } @else { (round_name(&floor.class)) } }
                (timer(&floor.timing))
            }
            (buttons(floor, tab, last_call))
        }
    }
}

/// What `timer.js` counts down from.
pub fn timer(timing: &Timing) -> Markup {
    html! {
        div.timer role="timer" data-timing=(json!(timing)) data-at=(timing.at.as_millisecond()) {
            span.label {} b.clock {}
        }
    }
}

/// `last_call` is asked before the class starts.
pub fn buttons(
    Floor { class, timing, .. }: &Floor,
    tab: &str,
    last_call: Option<String>,
) -> Markup {
    let small = |id: &str, cue: Cue, label: &str, icon: Icon| {
        html! { button id=(id) name="cue" value=(cue) aria-label=(label) title=(label) { (icon) } }
    };
    let finish = "Finish the class? Its check-in links stop working.";
    html! {
        form.row.cues method="post" action=(path(&class.session_id, "/run")) data-inplace {
            (ui::hidden("version", class.version))
            (ui::hidden("_tab", tab))
            @if class.round == 0 {
                button #finish name="cue" value=(Cue::Finish) data-confirm=(finish) { "Finish" }
                button #next .volt name="cue" value=(Cue::Next) data-confirm=[last_call] { "Start class" }
            } @else {
                (small("back", Cue::Back, "Previous round", Icon::BACK))
                (small("restart", Cue::Restart, "Restart timer", Icon::AGAIN))
                @if timing.is_running { (small("hold", Cue::Pause, "Pause", Icon::PAUSE)) }
                @else { (small("hold", Cue::Resume, "Resume", Icon::PLAY)) }
                @if class.round < class.rounds.len() {
                    button #next .volt name="cue" value=(Cue::Next) aria-label="Next round" { "Next" }
                } @else {
                    button #next .volt name="cue" value=(Cue::Finish) data-confirm=(finish) { "Finish" }
                }
            }
        }
    }
}

/// For a class that ends before its last round.
pub fn finish_early(class: &ClassHeading) -> Markup {
    let question = "Finish the class now? The rounds that are left count as done, and its check-in links stop working.";
    html! {
        form method="post" action=(path(&class.session_id, "/run")) data-inplace data-confirm=(question) {
            (ui::hidden("version", class.version)) (ui::hidden("_tab", "Plan"))
            button #finish-early name="cue" value=(Cue::Finish) { "Finish early" }
        }
    }
}
