//! Who comes to class, and what coaches keep swapping out.

use axum::Router;
use axum::routing::get;
use jiff::ToSpan;
use jiff::civil::Date;
use maud::{Markup, html};
use spotter_core::text::counted;
use spotter_ops::classes::{ClassReport, ShowClassReport};

use super::frame;
use crate::server::Server;
use crate::web::chart::{Axis, Chart};
use crate::web::{Result, Viewer, athlete, library, ui};

pub fn routes() -> Router<Server> {
    Router::new().route("/settings/reports", get(show))
}

async fn show(viewer: Viewer) -> Result {
    let report = viewer.run(ShowClassReport::default()).await?;
    let count = |number: i64, noun| html! { span.badge { (counted(number as usize, noun)) } };
    let body = html! {
        (attendance(&report, viewer.context.today()))
        div.halves {
            section.card.stack.tight {
                h2 { "Regulars" }
                @if report.regulars.is_empty() { p.muted { "People count here once their class is finished." } }
                ul.list.links {
                    @for it in &report.regulars {
                        (ui::link_row(&athlete::path(&it.id, ""), ui::avatar(&it.name), &it.name, &format!("Last on {}", ui::day(it.last)), count(it.visits, "visit")))
                    }
                }
            }
            section.card.stack.tight {
                h2 { "Most swapped out" }
                p.muted {
                    @if report.most_swapped.is_empty() { "No coach has swapped an exercise out of a plan yet." }
                    @else { "One that is always swapped may be worth hiding." }
                }
                ul.list.links {
                    @for it in &report.most_swapped {
                        (ui::link_row(&library::path(&it.id, ""), html! {}, &it.name, "", count(it.swaps, "swap")))
                    }
                }
            }
        }
    };
    frame(&viewer, "Reports", body).ok()
}

fn attendance(ClassReport { since, days, .. }: &ClassReport, today: Date) -> Markup {
    let visits_from = |start: Date| {
        let week =
            days.iter().filter(|day| (start..start.saturating_add(1.week())).contains(&day.date));
        (start, week.map(|day| day.visits).sum::<i64>() as f64)
    };
    let points: Vec<_> =
        since.series(1.week()).take_while(|&it| it <= today).map(visits_from).collect();
    let axis = Axis::around(points.iter().map(|point| point.1).chain([0.0]));
    html! {
        section.card.stack {
            div { h2 { "Attendance" } p.muted { "Visits each week since " (ui::day(*since)) "." } }
            div.stats {
                div.stat { b { (days.iter().map(|day| day.classes).sum::<i64>()) } small { "Classes" } }
                div.stat { b { (days.iter().map(|day| day.visits).sum::<i64>()) } small { "Visits" } }
            }
            (Chart { title: "Visits each week", points, axis, hue: 0, dates: "%-d %b" }.bars())
        }
    }
}
