//! The pages of one class, and what they share.

mod attendee;
mod blueprint;
mod check_in;
mod choices;
mod condition;
mod dose;
mod floor;
mod join;
mod lobby;
mod model;
mod not_you;
mod plan;
mod remote;
mod repeat;
mod roster;
mod setup;
mod short_names;
mod sore_joints;
mod station;
mod to_tick;
mod tv;
mod whiteboard;
mod workout;

use axum::Router;
use maud::{Markup, html};
use spotter_core::ids::UserId;
use spotter_core::session::{SessionId, Status};
use spotter_ops::classes::ClassHeading;

use super::icons::Icon;
use super::{Form, Page, Result, Section, Viewer, body_map, escaped, see, ui};
use crate::server::Server;

/// Each tab's label, and its address under the class.
const TABS: [(&str, &str); 3] = [("Lobby", ""), ("Plan", "/plan"), ("Blueprint", "/blueprint")];

pub fn routes() -> Router<Server> {
    let pages = [
        blueprint::routes(),
        check_in::routes(),
        choices::routes(),
        dose::routes(),
        condition::routes(),
        floor::routes(),
        join::routes(),
        lobby::routes(),
        model::routes(),
        not_you::routes(),
        plan::routes(),
        remote::routes(),
        repeat::routes(),
        roster::routes(),
        setup::routes(),
        to_tick::routes(),
        tv::routes(),
        workout::routes(),
    ];
    pages.into_iter().fold(Router::new(), Router::merge)
}

pub fn path(class: &SessionId, rest: &str) -> String {
    format!("/classes/{}{rest}", escaped(class))
}

pub fn place_path(class: &SessionId, athlete: &UserId, rest: &str) -> String {
    path(class, &format!("/roster/{}{rest}", escaped(athlete)))
}

fn session_id(form: &Form) -> Result<SessionId> {
    Ok(form.get("session_id").parse()?)
}

/// Back to the page that a form names in `_tab`, or to the lobby.
fn see_tab(form: &Form) -> Result {
    let rest = match form.get("_tab") {
        tv::TAB => return see(tv::PATH),
        floor::TAB => "/floor",
        tab => TABS.iter().find(|(label, _)| *label == tab).map_or("", |(_, rest)| rest),
    };
    see(&path(&session_id(form)?, rest))
}

/// The attribute that makes a page follow its class.
fn events(class: &ClassHeading) -> String {
    format!("/api{}", path(&class.session_id, "/events"))
}

/// One tab of a class, kept live.
fn tab(
    viewer: &Viewer,
    class: &ClassHeading,
    current: &str,
    actions: Markup,
    body: Markup,
) -> Page {
    let detail = format!("{} · {}", ui::day(class.date), time_and_template(class));
    // It opens a window of its own, with no way from there to a page that shows anybody's limits.
    let actions = html! {
        (actions)
        @if class.status != Status::Finished {
            a.button href=(path(&class.session_id, "/floor")) target="_blank" { (Icon::SCREEN) "Show on TV" }
        }
    };
    let content = html! {
        div #top .stack data-live data-events=(events(class)) {
            (ui::heading(&class.name, &detail, actions))
            nav.tabs aria-label="Class" {
                @for (label, rest) in TABS {
                    a href=(path(&class.session_id, rest)) aria-current=[(label == current).then_some("page")] { (label) }
                }
            }
        }
        (body)
        (offline())
    };
    viewer.page(Section::Today, &format!("{current}: {}", class.name), content).with("class.css")
}

/// A page that `app.js` shows as a dialog over the one that led to it.
fn sheet(viewer: &Viewer, title: &str, detail: &str, back: &str, body: Markup) -> Page {
    let content = html! {
        div.card.narrow {
            div #sheet .stack {
                div.sheet-top {
                    div.grow { p.eyebrow { (detail) } h1 { (title) } }
                    a.button.quiet href=(back) data-close aria-label="Close" { (Icon::CLOSE) }
                }
                (body)
            }
        }
    };
    viewer.page(Section::Today, title, content).with("class.css")
}

/// Shown only while the page has lost the server.
fn offline() -> Markup {
    html! { p.offline.badge.warn { "Reconnecting…" } }
}

pub fn time_and_template(class: &ClassHeading) -> String {
    let time = class.time.map(|time| time.strftime("%H:%M · ").to_string());
    time.unwrap_or_default() + &class.template_name
}

pub fn status(class: &ClassHeading) -> Markup {
    match class.status {
        Status::Lobby => html! { span.badge.info { "Check-in open" } },
        Status::Planned => html! { span.badge.good { "Planned" } },
        Status::Running => html! { span.badge.warn { (round_name(class)) } },
        Status::Finished => html! { span.badge { "Finished" } },
    }
}

/// The round under way, or the first before the start.
fn round_name(class: &ClassHeading) -> &str {
    class.rounds.get(class.round.saturating_sub(1)).map_or("", String::as_str)
}
