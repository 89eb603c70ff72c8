//! What an athlete's training adds up to: totals, charts and records.

use std::cmp::Reverse;

use axum::Router;
use axum::routing::get;
use jiff::ToSpan;
use jiff::civil::Date;
use maud::{Markup, html};
use spotter_core::catalog::Muscle;
use spotter_core::dose::{Unit, Weight};
use spotter_core::history::{EstimatedMax, Summary, Week};
use spotter_core::ids::UserId;
use spotter_core::vocab::Vocabulary;
use spotter_ops::history::SummarizeHistory;

use super::span::{self, Span};
use super::{exercise, lately, named, path, tab};
use crate::server::Server;
use crate::web::chart::{Axis, Chart};
use crate::web::icons::Icon;
use crate::web::{Form, Result, Viewer, escaped, ui};

const LIFTS_CHARTED: usize = 6;
const WEEKS_CHARTED: i32 = 12;
const RECORDS_SHOWN: usize = 100;
const DATES: &str = "%-d %b %Y";

pub fn routes() -> Router<Server> {
    Router::new().route("/athletes/{athlete}", get(show))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    let athlete = named(&viewer, &form).await?;
    let summary = SummarizeHistory { athlete: Some(athlete.id.clone()), ..Default::default() };
    let (summary, span) = span::read(&viewer, &form, summary).await?;
    let body = match summary.last_date {
        Some(last) => html! {
            (span.choice(&path(&athlete.id, "")))
            (totals(&summary, last))
            (lately::cards(&athlete.id, &summary.lately, summary.unit))
            (maxes(&summary, form.get("lift")))
            (weekly_sets(&summary.weekly_sets))
            (records(&athlete.id, &summary, span))
        },
        None => ui::empty(
            Icon::PULSE,
            "No training on record",
            "Sets logged in class appear here. History from another app or a spreadsheet can be brought in.",
            html! { a.button.primary href=(path(&athlete.id, "/import")) { "Import history" } },
        ),
    };
    tab(&viewer, &athlete, "Progress", body).ok()
}

fn totals(summary: &Summary, last: Date) -> Markup {
    let figures = [
        (summary.workouts.to_string(), "Workouts"),
        (summary.sets.to_string(), "Sets, with warm-ups"),
        (summary.exercise_count().to_string(), "Exercises"),
        (last.strftime("%-d %b").to_string(), &format!("Last trained, {}", last.year())),
    ];
    html! { section.card.stats { @for (figure, label) in figures { div.stat { b { (figure) } small { (label) } } } } }
}

fn in_unit(kg: f64, unit: Unit) -> Weight {
    Weight::new((Weight::from_kg(kg).to(unit).amount * 10.0).round() / 10.0, unit)
}

/// The lifts done on the most days, after the one that was asked for.
fn maxes(summary: &Summary, asked: &str) -> Markup {
    let mut lifts: Vec<&EstimatedMax> = summary.estimated_one_rep_maxes.iter().collect();
    // An exercise that is mapped counts under its target, which would repeat its chart.
    lifts.retain(|lift| !is_mapped(summary, lift.id.as_str()));
    lifts.sort_by_key(|lift| (lift.id.as_str() != asked, Reverse(lift.by_day.len())));
    html! {
        @if !lifts.is_empty() {
            section #maxes .card.stack {
                h2 { "Estimated one-rep max" }
                div.charts {
                    @for (hue, lift) in lifts.into_iter().take(LIFTS_CHARTED).enumerate() { (max(lift, summary.unit, hue)) }
                }
            }
        }
    }
}

fn is_mapped(summary: &Summary, id: &str) -> bool {
    summary.exercises.iter().any(|each| each.id.as_str() == id && each.map_to.is_some())
}

fn max(lift: &EstimatedMax, unit: Unit, hue: usize) -> Markup {
    let points: Vec<_> =
        lift.by_day.iter().map(|it| (it.date, in_unit(it.kg, unit).amount)).collect();
    let axis = Axis::around(points.iter().map(|point| point.1));
    html! {
        figure {
            figcaption.row { h3.grow { (lift.name) } b { (in_unit(lift.latest_kg, unit)) } }
            (Chart { title: &lift.name, points, axis, hue, dates: DATES }.line())
        }
    }
}

fn weekly_sets(weeks: &[Week]) -> Markup {
    let Some(last) = weeks.last() else { return html! {} };
    let starts = (0..WEEKS_CHARTED).rev().map(|ago| last.start.saturating_sub(ago.weeks()));
    let sets =
        |start, muscle| weeks.iter().rfind(|it| it.start == start)?.muscles.get(&muscle).copied();
    let by_week =
        |muscle| starts.clone().map(|it| (it, sets(it, muscle).unwrap_or(0) as f64)).collect();
    let mut muscles: Vec<(Muscle, Vec<(Date, f64)>)> =
        Muscle::ALL.iter().map(|&it| (it, by_week(it))).collect();
    let total = |points: &[(Date, f64)]| points.iter().map(|point| point.1).sum::<f64>() as usize;
    muscles.retain(|(_, points)| total(points) > 0);
    muscles.sort_by_key(|(_, points)| Reverse(total(points)));
    let axis = Axis::around(muscles.iter().flat_map(|each| &each.1).map(|it| it.1).chain([0.0]));
    html! {
        @if !muscles.is_empty() {
            section.card.stack {
                div { h2 { "Weekly sets by muscle" } p.muted { "Working sets in the latest " (WEEKS_CHARTED) " weeks, by primary muscle." } }
                div.charts {
                    @for (muscle, points) in muscles {
                        @let title = ui::capitalised(&muscle.label());
                        figure {
                            figcaption.row { h3.grow { (title) } small { (total(&points)) " in all" } }
                            (Chart { title: &title, points, axis, hue: 0, dates: "%-d %b" }.bars())
                        }
                    }
                }
            }
        }
    }
}

fn records(athlete: &UserId, summary: &Summary, span: Span) -> Markup {
    let records = summary.records.iter().filter(|each| !is_mapped(summary, each.id.as_str()));
    html! {
        section.card.stack.tight {
            h2 { "Records" }
            div.scroll tabindex="0" role="region" aria-label="Records" {
                table {
                    thead { tr { th { "Exercise" } th.number { "Best set" } th.number { "Best max" } } }
                    tbody {
                        @for each in records.take(RECORDS_SHOWN) {
                            @let best = each.best();
                            @let max = summary.estimated_one_rep_maxes.iter().find(|it| it.id == each.id);
                            tr {
                                td { a href=(span.link(&exercise::path(athlete, &each.id))) { (each.name) } }
                                td.number { @if let Some(best) = best { (best.in_words(summary.unit)) small { (best.date.strftime(DATES)) } } }
                                td.number {
                                    @if let Some(max) = max {
                                        a href={ (span.link(&format!("?lift={}", escaped(&max.id)))) "#maxes" } title="Chart it" { (in_unit(max.best_kg, summary.unit)) }
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
