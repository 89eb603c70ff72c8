//! Changing one person's dose.

use axum::Router;
use axum::routing::post;
use maud::{Markup, html};
use spotter_core::code::Code;
use spotter_core::dose::{Dose, Unit};
use spotter_core::fault::Fault;
use spotter_ops::classes::EditDose;

use super::path;
use crate::server::Server;
use crate::web::{Form, Result, Viewer, see, ui};

/// The reps that the load on the form was for.
const LOADED_FOR: &str = "_loaded_for";

pub fn routes() -> Router<Server> {
    Router::new().route("/classes/{session_id}/dose", post(save))
}

async fn save(viewer: Viewer, form: Form) -> Result {
    let edit: EditDose = form.decode()?;
    let is_cleared = edit.load_kg.or(edit.load_lb).is_none() && !edit.reset;
    let has_same_reps = |reps| edit.reps.is_none() || reps == form.get("reps");
    if is_cleared && form.all(LOADED_FOR).any(has_same_reps) {
        let message =
            "a load can't be left blank. Type one, or change the reps to have it worked out";
        return Err(Fault::new(Code::MissingField, message).into());
    }
    see(&path(&viewer.run(edit).await?.class.session_id, "/plan"))
}

/// `cell` names the pick and the class's version. The load is in `unit` unless it has one.
pub fn form(action: &str, cell: &Markup, dose: &Dose, unit: Unit) -> Markup {
    let unit = dose.load.map_or(unit, |load| load.unit);
    let load = format!("load_{unit}");
    let (amount, label) = match (dose.reps, dose.seconds) {
        (Some(_), _) => ("reps", "Reps"),
        (None, Some(_)) => ("seconds", "Seconds"),
        (None, None) => ("distance_m", "Metres"),
    };
    let form = (Form::default().with("sets", dose.sets).with("reps", dose.amount()))
        .with_all("seconds", dose.seconds.map(|it| it.max))
        .with_all("distance_m", dose.distance_m.map(|it| it.max))
        .with_all(&load, dose.load.map(|it| it.amount))
        .with_all("rpe", dose.rpe)
        .with_all("rest_seconds", dose.rest_seconds);
    html! {
        details {
            summary { "Change their dose" }
            form.stack.tight method="post" action=(action) data-inplace="Saved." {
                (cell)
                @if dose.load.is_some() { (ui::hidden(LOADED_FOR, form.get("reps"))) }
                div.fields {
                    (form.field("number", "sets", "Sets").required_once_set())
                    (form.field("text", amount, label).required_once_set())
                    (form.field("number", &load, &format!("{} ({unit})", if dose.assisted { "Help" } else { "Load" })))
                    (form.field("number", "rpe", "RPE").required_once_set())
                    (form.field("number", "rest_seconds", "Rest (s)").required_once_set())
                }
                div.row { button.primary { "Save dose" } button.quiet name="reset" value="true" formnovalidate { "Use Spotter's" } }
            }
        }
    }
}
