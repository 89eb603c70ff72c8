//! One exercise's trend and sessions.

use axum::Router;
use axum::routing::get;
use maud::{Markup, html};
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::progress::Trend;
use spotter_ops::history::ShowExerciseHistory;

use super::{named, span, tab};
use crate::server::Server;
use crate::web::chart::{Axis, Chart};
use crate::web::{Form, Result, Viewer, escaped};

pub fn routes() -> Router<Server> {
    Router::new().route("/athletes/{athlete}/exercises/{exercise}", get(show))
}

pub fn path(athlete: &UserId, exercise: &ExerciseId) -> String {
    super::path(athlete, &format!("/exercises/{}", escaped(exercise)))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    let athlete = named(&viewer, &form).await?;
    let (it, span) = span::read(&viewer, &form, form.decode::<ShowExerciseHistory>()?).await?;
    let here = path(&athlete.id, &it.id);
    let body = html! {
        div.stack.narrow {
            (span.choice(&here))
            section.card.stack.tight {
                h2 { (it.name) }
                @match &it.trend {
                    Some(trend) => { p { (trend.in_words()) } (chart(trend)) },
                    None => p.muted { "Nothing measured yet." },
                }
                @if let Some((date, figure)) = it.best { p { "The best is " (figure) ", on " (date.strftime("%-d %b %Y")) "." } }
                @if let Some(stall) = &it.stalled { p { span.badge.info { "Stalled" } " " (stall.in_words(it.unit)) } }
                @if let Some(sport) = &it.endurance { p { (sport) } }
            }
            @if !it.sessions.is_empty() {
                ul.card.list {
                    @for day in &it.sessions {
                        li { span.grow { b { (day.date.strftime("%a %-d %b %Y")) } small { (day.sets) } small.note { (day.remarks()) } } }
                    }
                }
            }
            @if let Some(next) = it.next { a.button href=(span.link(&format!("{here}?before={next}"))) { "Older sessions" } }
        }
    };
    tab(&viewer, &athlete, "Progress", body).ok()
}

fn chart(trend: &Trend) -> Markup {
    let points: Vec<_> = trend.weeks.iter().map(|&(date, figure)| (date, figure.get())).collect();
    let axis = Axis::around(points.iter().map(|point| point.1));
    html! {
        @if points.len() > 1 {
            figure { (Chart { title: &trend.measure, points, axis, hue: 0, dates: "%-d %b" }.line()) }
        }
    }
}
