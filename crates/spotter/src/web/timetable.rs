//! A class, or a date of a series, as Today, a member's home page and the week list it.

use axum::Router;
use axum::routing::post;
use maud::{Markup, html};
use spotter_core::session::{SessionId, Status};
use spotter_core::text;
use spotter_ops::Role;
use spotter_ops::classes::{EntryState, OpenDate, SeriesDate, TimetableEntry};

use super::{Form, Result, Viewer, class, escaped, see, ui};
use crate::server::Server;

pub fn routes() -> Router<Server> {
    Router::new().route("/series/{series_id}/dates/{number}", post(open))
}

pub fn date_path(SeriesDate { series_id, number }: &SeriesDate, rest: &str) -> String {
    format!("/series/{}/dates/{number}{rest}", escaped(series_id))
}

async fn open(viewer: Viewer, form: Form) -> Result {
    let class = viewer.run(form.decode::<OpenDate>()?).await?;
    see(&address(&viewer, &class.session_id, class.status == Status::Lobby))
}

fn address(viewer: &Viewer, id: &SessionId, is_in_lobby: bool) -> String {
    match viewer.me.account.role {
        Role::Client => class::place_path(id, &viewer.me.account.id, ""),
        _ => class::path(id, if is_in_lobby { "" } else { "/plan" }),
    }
}

/// Where a link to it goes, if it is a class.
fn link(viewer: &Viewer, entry: &TimetableEntry) -> Option<String> {
    Some(address(viewer, entry.session_id.as_ref()?, entry.state == EntryState::Lobby))
}

/// Where a form that opens it posts, if it is not a class yet.
fn opener(entry: &TimetableEntry) -> Option<String> {
    entry
        .series
        .as_ref()
        .filter(|_| entry.state == EntryState::Unopened)
        .map(|it| date_path(it, ""))
}

/// For one of today's.
pub fn card(viewer: &Viewer, entry: &TimetableEntry) -> Markup {
    let TimetableEntry { name, template_name, clients, checked_in, coach, .. } = entry;
    let content = html! {
        div.row.spread { span.eyebrow { (joined([time(entry), Some(template_name.clone())])) } (state(viewer, entry)) }
        h2 { (name) }
        @if entry.state != EntryState::Cancelled {
            div.stack.tight {
                progress value=(checked_in) max=(clients.max(&1)) aria-hidden="true" {}
                small { (checked_in) " of " (clients) " checked in" @if let Some(coach) = coach { " · " (coach.name) } }
            }
        }
    };
    html! {
        @if let Some(address) = link(viewer, entry) {
            a.card.stack.class-card href=(address) { (content) }
        } @else if let Some(action) = opener(entry) {
            form.card.stack.class-card method="post" action=(action) {
                (content)
                button.volt { @if viewer.me.account.role == Role::Client { "Check in" } @else { "Open" } span.unseen { " " (name) } }
            }
        } @else {
            div.card.stack.class-card { (content) }
        }
    }
}

/// A list under a heading, with each one's day. Nothing if it is empty.
pub fn list<'a>(
    viewer: &Viewer,
    title: &str,
    entries: impl IntoIterator<Item = &'a TimetableEntry>,
) -> Markup {
    let entries: Vec<_> = entries.into_iter().collect();
    html! {
        @if !entries.is_empty() {
            h2 { (title) }
            ul.card.list.timetable {
                @for entry in entries {
                    li { (label(viewer, entry, Some(ui::day(entry.date)))) (state(viewer, entry)) }
                }
            }
        }
    }
}

/// Its name over its `day`, time, coach and head count. Tapping it opens the class.
pub fn label(viewer: &Viewer, entry: &TimetableEntry, day: Option<String>) -> Markup {
    let coach = entry.coach.as_ref().map(|coach| coach.name.clone());
    let people = Some(text::counted(entry.clients, "client"));
    let content =
        html! { b { (entry.name) } small { (joined([day, time(entry), coach, people])) } };
    html! {
        @if let Some(address) = link(viewer, entry) {
            a.grow.entry href=(address) { (content) }
        } @else if let Some(action) = opener(entry) {
            form.grow method="post" action=(action) { button.entry { (content) } }
        } @else {
            span.grow.entry.cancelled { (content) }
        }
    }
}

pub fn state(viewer: &Viewer, entry: &TimetableEntry) -> Markup {
    html! {
        @match entry.state {
            EntryState::Cancelled => span.badge.bad { "Cancelled" },
            EntryState::Planned => span.badge.good { "Planned" },
            EntryState::Running => span.badge.warn { (entry.round.as_deref().unwrap_or("Running")) },
            EntryState::Finished => span.badge { "Finished" },
            EntryState::Lobby if entry.date == viewer.context.today() => span.badge.info { "Check-in open" },
            EntryState::Lobby | EntryState::Unopened => span.badge.info { "Not planned" },
        }
    }
}

fn time(entry: &TimetableEntry) -> Option<String> {
    entry.time.map(|time| time.strftime("%H:%M").to_string())
}

fn joined<const N: usize>(parts: [Option<String>; N]) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
