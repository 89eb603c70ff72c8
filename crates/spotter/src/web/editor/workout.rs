//! Writing, editing and removing a single workout.

use axum::Router;
use axum::http::Method;
use axum::routing::{get, post};
use maud::html;
use serde_json::json;
use spotter_core::athlete::Athlete;
use spotter_core::programme::{Status, Workout};
use spotter_ops::plans::{CreateWorkouts, DeleteWorkout, EditWorkout, ShowWorkout};

use super::draft::Object;
use super::shape::WORKOUT;
use super::sheet::Sheet;
use super::{object, open, page, record, saved, wants_saving};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, athlete, escaped, see};

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/athletes/{athlete}/new-workout", get(write).post(write))
        .route("/workouts/{workout_id}/edit", get(edit).post(edit))
        .route("/workouts/{workout_id}/remove", post(remove))
}

async fn write(viewer: Viewer, method: Method, form: Form) -> Result {
    let athlete = record(&viewer, form.get("athlete").parse()?).await?;
    let mut blank = WORKOUT.blank();
    blank.insert("date".into(), json!(viewer.context.today()));
    work_on(&viewer, &athlete, None, blank, (method == Method::POST).then_some(&form)).await
}

async fn edit(viewer: Viewer, method: Method, form: Form) -> Result {
    viewer.context.permit::<EditWorkout>()?;
    let id = form.get("workout_id");
    let stored = viewer.run(ShowWorkout { athlete: None, workout_id: Some(id.to_owned()) }).await?;
    let mut workout = Workout::from(&stored.planned.workout);
    // One field shows all of `8-12` or `5+`.
    for sets in workout.blocks.iter_mut().flat_map(|block| &mut block.sets) {
        if let Some(reps) = &mut sets.reps {
            (reps.high, reps.amrap) = (sets.reps_max.unwrap_or(reps.high), sets.amrap);
        }
    }
    let (athlete, json) = (record(&viewer, stored.athlete).await?, object(&workout));
    work_on(&viewer, &athlete, Some(id), json, (method == Method::POST).then_some(&form)).await
}

/// Shows the workout with this `id` or a new one, or goes on with what was `posted`.
async fn work_on(
    viewer: &Viewer,
    athlete: &Athlete,
    id: Option<&str>,
    json: Object,
    posted: Option<&Form>,
) -> Result {
    let (mut draft, mut failure) = (open(viewer, &WORKOUT, json, Some(athlete)).await?, None);
    posted.map(|form| draft.take_up(form)).transpose()?;
    if posted.is_some_and(wants_saving) {
        let outcome = match (draft.finish(), id) {
            (Err(faults), _) => Err(Failure::from(faults)),
            (Ok(workout), Some(id)) => {
                viewer.run(EditWorkout { workout_id: id.to_owned(), workout }).await
            }
            (Ok(workout), None) => {
                let (athlete, workouts) = (Some(athlete.id.clone()), vec![workout]);
                viewer.run(CreateWorkouts { athlete, workouts, idempotency_key: None }).await
            }
        };
        match outcome {
            Ok(created) => return saved(viewer, athlete, &created),
            Err(refusal) => failure = Some(refusal),
        }
    }
    let (title, action) = match id {
        Some(id) => ("Edit workout", format!("/workouts/{}/edit", escaped(id))),
        None => ("New workout", athlete::path(&athlete.id, "/new-workout")),
    };
    let sheet = Sheet { draft: &draft, action: &action, failure: failure.as_ref() };
    let body =
        sheet.form(html! {}, html! {}, "Save workout", &athlete::path(&athlete.id, "/programme"));
    page(viewer, title, &format!("For {}", athlete.distinct_name()), body, failure.as_ref())
}

async fn remove(viewer: Viewer, form: Form) -> Result {
    let workout_id = form.get("workout_id").to_owned();
    let stored =
        viewer.run(ShowWorkout { athlete: None, workout_id: Some(workout_id.clone()) }).await?;
    // If it has been logged since the page was drawn, deleting would take the log.
    if stored.planned.status == Status::Planned {
        viewer.run(DeleteWorkout { workout_id, athlete: None }).await?;
    }
    see(&athlete::path(&stored.athlete, "/programme"))
}
