//! Today's workout, fitted to the time that there is and to how the person feels.

use axum::Router;
use axum::routing::get;
use maud::html;
use spotter_ops::plans::{CreateWorkouts, SuggestWorkout};

use super::{errand, named, path, programme};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, logging, see, ui};

const MINUTES: [(&str, &str); 5] =
    [("", "Any"), ("20", "20"), ("30", "30"), ("45", "45"), ("60", "60")];
const SORE: [(&str, &str); 7] = [
    ("quads", "Quads"),
    ("hamstrings", "Hamstrings"),
    ("glutes", "Glutes"),
    ("chest", "Chest"),
    ("lats", "Back"),
    ("shoulders", "Shoulders"),
    ("core", "Trunk"),
];

pub fn routes() -> Router<Server> {
    Router::new().route("/athletes/{athlete}/suggestion", get(show).post(start))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    page(&viewer, &form, None).await
}

/// The same request gives the same workout, so the page need not send it back.
async fn start(viewer: Viewer, form: Form) -> Result {
    let stored = async {
        let request: SuggestWorkout = form.decode()?;
        let athlete = request.athlete.clone();
        let workouts = vec![viewer.run(request).await?.as_written()];
        viewer.run(CreateWorkouts { athlete, workouts, idempotency_key: None }).await
    };
    match stored.await {
        Ok(created) => see(&logging::path(&created.athlete, &created.workouts[0].id)),
        Err(failure) => page(&viewer, &form, Some(&failure)).await,
    }
}

async fn page(viewer: &Viewer, form: &Form, failure: Option<&Failure>) -> Result {
    let athlete = named(viewer, form).await?;
    let suggested = async { viewer.run(form.decode::<SuggestWorkout>()?).await }.await;
    let here = path(&athlete.id, "/suggestion");
    // One form, so that what is started is what is ticked, even before the page has caught up.
    let body = html! {
        form.stack action=(here) data-search {
            div.card.stack.tight {
                (form.chips("radio", "minutes", "How many minutes are there?", MINUTES))
                (form.check("poor_sleep", "Slept badly"))
                details open[!form.get("sore[]").is_empty()] {
                    summary { "Stiff from training?" }
                    (form.chips("checkbox", "sore[]", "Muscles only. Pain in a joint goes under Limits.", SORE))
                }
                noscript { button { "Fit the workout to that" } }
            }
            div.stack #results {
                (ui::error(failure.or(suggested.as_ref().err())))
                @if let Ok(suggestion) = &suggested {
                    section.card.session.stack.tight {
                        h2 aria-live="polite" { (suggestion.workout.name.as_deref().unwrap_or("Workout")) ", about " (suggestion.minutes) " min" }
                        @if let Some(notes) = &suggestion.workout.notes { small { (notes) } }
                        ul { @for block in &suggestion.workout.blocks { (programme::exercises(block)) } }
                    }
                    button.volt.large.at-hand formmethod="post" { "Start this" }
                }
            }
        }
    };
    errand(viewer, &athlete, "Today's workout", body).with("search.js").after(failure).ok()
}
