//! An athlete's dated goals.

use axum::Router;
use axum::routing::{get, post};
use maud::{Markup, html};
use spotter_core::dose::Unit;
use spotter_core::ids::UserId;
use spotter_core::progress::{GoalProgress, GoalStatus};
use spotter_ops::goals::{ChangeGoal, DeleteGoal, ListGoals, SetGoal};

use super::{exercise, named, path, tab};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, see, ui};

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/athletes/{athlete}/goals", get(show).post(add))
        .route("/athletes/{athlete}/goals/change", post(change))
        .route("/athletes/{athlete}/goals/delete", post(delete))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    page(&viewer, &form, None).await
}

async fn add(viewer: Viewer, form: Form) -> Result {
    match async { viewer.run(form.decode::<SetGoal>()?).await }.await {
        Ok(_) => see(&path(&form.get("athlete").parse()?, "/goals")),
        Err(failure) => page(&viewer, &form, Some(&failure)).await,
    }
}

async fn change(viewer: Viewer, form: Form) -> Result {
    match async { viewer.run(form.decode::<ChangeGoal>()?).await }.await {
        Ok(_) => see(&path(&form.get("athlete").parse()?, "/goals")),
        Err(failure) => page(&viewer, &form, Some(&failure)).await,
    }
}

async fn delete(viewer: Viewer, form: Form) -> Result {
    let athlete = named(&viewer, &form).await?;
    viewer.run(form.decode::<DeleteGoal>()?).await?;
    see(&path(&athlete.id, "/goals"))
}

async fn page(viewer: &Viewer, form: &Form, failure: Option<&Failure>) -> Result {
    let athlete = named(viewer, form).await?;
    let goals = viewer.run(ListGoals { athlete: Some(athlete.id.clone()) }).await?.goals;
    let here = path(&athlete.id, "/goals");
    let (is_a_change, blank) =
        (!form.get("goal_id").is_empty() && !goals.is_empty(), Form::default());
    let (new, changed) = if is_a_change { (&blank, form) } else { (form, &blank) };
    let body = html! {
        div.stack.narrow {
            @if !goals.is_empty() {
                form.card method="post" action={ (here) "/delete" } data-confirm="Delete this goal?" {
                    ul.list { @for goal in &goals { (row(&athlete.id, goal)) } }
                }
                details.card open[is_a_change] {
                    summary { "Change a goal" }
                    form.stack method="post" action={ (here) "/change" } {
                        p.muted { "What is left blank stays." }
                        (ui::error(failure.filter(|_| is_a_change)))
                        (changed.select("goal_id", "Which goal", goals.iter().map(|it| (&it.id, &it.goal))))
                        div.fields { (aim(changed, "As it is")) (changed.field("date", "by", "By")) }
                        div.row { button { "Change goal" } }
                    }
                }
            }
            form.card.stack method="post" action=(here) {
                div { h2 { "Set a goal" } p.muted { "A weight, reps or both; or a distance, a time or both." } }
                (ui::error(failure.filter(|_| !is_a_change)))
                (new.field("text", "exercise", "Exercise").required())
                div.fields { (aim(new, "The usual")) (new.field("date", "by", "By").required()) }
                div.row { button.primary { "Set goal" } }
            }
        }
    };
    tab(viewer, &athlete, "Goals", body).after(failure).ok()
}

/// `no_unit` says what it means to choose none.
fn aim(form: &Form, no_unit: &str) -> Markup {
    html! {
        (form.field("number", "weight", "Weight"))
        (form.select("unit", "Unit", ui::options_or::<Unit>(no_unit)))
        (form.field("number", "reps", "Reps"))
        (form.field("number", "distance_m", "Metres"))
        (form.field("number", "seconds", "Seconds"))
    }
}

fn row(athlete: &UserId, it: &GoalProgress) -> Markup {
    let tone = match it.status {
        GoalStatus::Reached | GoalStatus::OnCourse => "good",
        GoalStatus::Behind | GoalStatus::Missed => "warn",
        GoalStatus::Unknown => "info",
    };
    html! {
        li {
            span.grow {
                b { a href=(exercise::path(athlete, &it.exercise_id)) { (it.goal) } " by " (it.by.strftime("%-d %b %Y")) }
                small.note { span.badge.(tone) { (it.status.in_words()) } " " (it.in_words()) }
            }
            button.quiet name="goal_id" value=(it.id) { "Delete" span.unseen { " " (it.goal) } }
        }
    }
}
