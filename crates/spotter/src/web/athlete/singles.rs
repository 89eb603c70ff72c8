//! An athlete's single workouts that are still to come, for staff to edit.

use maud::{Markup, html};
use spotter_core::athlete::Athlete;
use spotter_core::programme::Status;
use spotter_ops::plans::{EditWorkout, ListWorkouts, PlannedWorkout, ProgrammeSummary};

use super::path;
use crate::web::{Result, Viewer, escaped};

/// A session's id starts with that of its programme, which is one of `programmes`.
pub async fn section(
    viewer: &Viewer,
    athlete: &Athlete,
    programmes: &[ProgrammeSummary],
) -> Result<Markup> {
    if !viewer.may::<EditWorkout>() {
        return Ok(html! {});
    }
    let (from, limit) = (Some(viewer.context.today()), Some(400));
    let mut all = viewer
        .run(ListWorkouts { athlete: Some(athlete.id.clone()), from, to: None, limit })
        .await?
        .workouts;
    all.retain(|it| {
        it.status == Status::Planned && programmes.iter().all(|its| !it.id.starts_with(&its.id))
    });
    Ok(html! {
        div.row.spread {
            h2 { "Single workouts" }
            a.button href=(path(&athlete.id, "/new-workout")) { "Write a workout" }
        }
        div #workouts data-live {
            @if all.is_empty() { p.muted { "No single workout is planned." } } @else { ul.card.list { @for each in &all { (row(each)) } } }
        }
    })
}

fn row(PlannedWorkout { id, workout, .. }: &PlannedWorkout) -> Markup {
    let mut names: Vec<_> = workout.exercises().map(|(_, work)| work.name.as_str()).collect();
    names.dedup();
    let (at, day) =
        (format!("/workouts/{}", escaped(id)), workout.date.strftime("%a %-d %b").to_string());
    html! {
        li.single {
            span.grow {
                b { (day) @if let Some(name) = &workout.name { " · " (name) } }
                small { (names.join(", ")) }
            }
            form.row method="post" action={ (at) "/remove" } data-confirm="Remove this workout?" data-inplace="Removed" {
                a.button href={ (at) "/edit" } aria-label={ "Edit the workout of " (day) } { "Edit" }
                button.quiet aria-label={ "Remove the workout of " (day) } { "Remove" }
            }
        }
    }
}
