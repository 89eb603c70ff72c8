//! The week: each day's classes, and the button that plans them all.

use axum::Router;
use axum::routing::{get, post};
use jiff::ToSpan;
use jiff::civil::Date;
use maud::{Markup, html};
use spotter_ops::classes::{
    CancelDate, ClassWeek, EntryState, OpenDate, PlanWeek, PlannedWeek, ShowWeek, TimetableEntry,
    UnplannedClass,
};

use super::icons::Icon;
use super::{Form, Result, Section, Viewer, class, escaped, see, timetable, ui};
use crate::server::Server;

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/week", get(show).post(plan))
        .route("/series/{series_id}/dates/{number}/cancel", post(cancel))
        .route("/series/{series_id}/dates/{number}/restore", post(restore))
}

pub fn path(day: impl ToString) -> String {
    format!("/week?date={}", escaped(day))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    let week = viewer.run(form.decode::<ShowWeek>()?).await?;
    page(&viewer, &week, html! {})
}

async fn plan(viewer: Viewer, form: Form) -> Result {
    let done = viewer.run(form.decode::<PlanWeek>()?).await?;
    page(&viewer, &done.week, report(&done))
}

async fn cancel(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<CancelDate>()?).await?;
    see(&path(form.get("_date")))
}

async fn restore(viewer: Viewer, form: Form) -> Result {
    viewer.run(OpenDate { restore: true, ..form.decode()? }).await?;
    see(&path(form.get("_date")))
}

fn page(viewer: &Viewer, week: &ClassWeek, report: Markup) -> Result {
    let ClassWeek { monday, sunday, entries, to_plan } = week;
    let span = format!("{} to {}", monday.strftime("%-d %B"), sunday.strftime("%-d %B %Y"));
    let other_weeks = html! {
        a #previous .button href=(path(*monday - 7.days())) { "Previous" span.unseen { " week" } }
        a #next .button href=(path(*monday + 7.days())) { "Next" span.unseen { " week" } }
    };
    let content = html! {
        (ui::heading("The week", &span, other_weeks))
        div #week .stack.rows data-live {
            @if *to_plan > 0 {
                form method="post" action="/week" data-inplace {
                    (ui::hidden("date", monday))
                    button #plan-week .volt.large { "Plan the week" }
                    " " small { (classes(*to_plan)) " to plan" }
                }
            }
            (report)
            @if entries.is_empty() {
                (ui::empty(Icon::CALENDAR, "No class this week",
                    "Make a class, and choose Repeat weekly in its lobby to have it here every week.",
                    html! { a.button.volt href="/classes/new" { "New class" } }))
            }
            div.grid.days { @for entries in entries.chunk_by(|a, b| a.date == b.date) { (day(viewer, entries)) } }
        }
    };
    viewer.page(Section::Today, "The week", content).with("class.css").ok()
}

fn report(PlannedWeek { planned, failed, .. }: &PlannedWeek) -> Markup {
    html! {
        @if !planned.is_empty() { p.notice.good role="status" { "Planned " (classes(planned.len())) "." } }
        @if !failed.is_empty() {
            div.notice.bad role="alert" {
                @for UnplannedClass { session_id, name, date, error } in failed {
                    p {
                        a href=(class::path(session_id, "")) { (name) ", " (date.strftime("%A")) }
                        " was not planned. " (ui::sentence(&error.message))
                    }
                }
            }
        }
    }
}

/// `entries` are those of one day, and there is at least one.
fn day(viewer: &Viewer, entries: &[TimetableEntry]) -> Markup {
    let date = entries[0].date;
    html! {
        section.card {
            h2 { (ui::day(date)) @if date == viewer.context.today() { " " span.badge.info { "Today" } } }
            ul.list {
                @for entry in entries {
                    li {
                        (timetable::label(viewer, entry, None))
                        (timetable::state(viewer, entry))
                        (cancelling(entry, viewer.context.today()))
                    }
                }
            }
        }
    }
}

/// The button that cancels a date of a series, or puts it back.
fn cancelling(entry: &TimetableEntry, today: Date) -> Markup {
    let Some(series) = entry.series.as_ref().filter(|_| entry.date >= today) else {
        return html! {};
    };
    let (which, date) =
        (format!("{} on {}", entry.name, ui::day(entry.date)), ui::hidden("_date", entry.date));
    html! {
        @match entry.state {
            EntryState::Running | EntryState::Finished => {},
            EntryState::Cancelled => form method="post" action=(timetable::date_path(series, "/restore")) data-inplace="It is back on." {
                (date)
                button.quiet aria-label={ "Put back " (which) } title="Put it back" { (Icon::AGAIN) }
            },
            _ => form method="post" action=(timetable::date_path(series, "/cancel")) data-inplace="Cancelled."
                data-confirm={ "Cancel " (which) "? Its plan and check-ins go, and other weeks stay." } {
                (date)
                button.quiet aria-label={ "Cancel " (which) } title="Cancel this date" { (Icon::CLOSE) }
            },
        }
    }
}

fn classes(count: usize) -> String {
    format!("{count} {}", if count == 1 { "class" } else { "classes" })
}
