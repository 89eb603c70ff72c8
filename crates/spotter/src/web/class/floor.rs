//! Floor: what the whole room sees, on a paired TV or on a screen that staff have opened.

use axum::Router;
use axum::routing::get;
use maud::{Markup, html};
use spotter_core::session::Status;
use spotter_ops::classes::{Floor, Group, ShowFloor};

use super::short_names::ShortNames;
use super::{events, join, offline, remote, round_name, session_id};
use crate::server::Server;
use crate::web::qr::SiteUrl;
use crate::web::{Form, Page, Result, Viewer, guide, ui};

pub(super) const TAB: &str = "Floor";

pub fn routes() -> Router<Server> {
    Router::new().route("/classes/{session_id}/floor", get(show))
}

async fn show(viewer: Viewer, site_url: SiteUrl, form: Form) -> Result {
    let floor = viewer.run(ShowFloor { session_id: session_id(&form)? }).await?;
    let content = class(&viewer.me.business_name, &floor, &site_url, controls(&floor, TAB));
    page(&format!("Floor: {}", floor.class.name), &events(&floor.class), content).ok()
}

/// `content` is a header, a body and a [`footer`]. It is replaced at each of the `events`, with no
/// reload, since a browser that reloads must be asked for sound again.
pub(super) fn page(title: &str, events: &str, content: Markup) -> Page {
    let content =
        html! { div #floor .floor data-live data-events=(events) { (content) } (offline()) };
    let assets = ["floor.css", "timer.js", "floor.js", "sound.js", "awake.js"];
    assets.into_iter().fold(Page::bare(title, content), Page::with)
}

/// For staff alone. `tab` names the page to come back to.
pub(super) fn controls(floor: &Floor, tab: &str) -> Markup {
    html! { @if is_on(floor) { (remote::buttons(floor, tab, None)) } }
}

fn is_on(floor: &Floor) -> bool {
    matches!(floor.class.status, Status::Planned | Status::Running)
}

pub(super) fn class(business: &str, floor: &Floor, site_url: &SiteUrl, controls: Markup) -> Markup {
    let class = &floor.class;
    let starts =
        class.time.filter(|_| class.round == 0).map(|it| it.strftime(" · %H:%M").to_string());
    let rounds = html! {
        ol.rounds.grow {
            @for (name, number) in class.rounds.iter().zip(1..) {
                li.past[number < class.round] aria-current=[(number == class.round).then_some("step")] { (name) }
            }
        }
    };
    html! {
        header {
            div.grow {
                p.eyebrow { (business) " · " (class.name) (starts.unwrap_or_default()) }
                h1 {
                    @match class.status {
                        Status::Lobby => "Welcome",
                        Status::Planned => { "Up first: " (round_name(class)) },
                        Status::Running => span data-round-name { (round_name(class)) },
                        Status::Finished => "That's a wrap",
                    }
                }
            }
            @if class.status == Status::Planned {
                figure.late { figcaption { "Scan to check in" } (join::qr_code(&site_url.join_url(&floor.join_code))) }
            }
            @if is_on(floor) { (remote::timer(&floor.timing)) }
        }
        @match class.status {
            Status::Lobby => (welcome(floor, site_url)),
            Status::Finished => p.farewell { "Well done, everyone." },
            _ => (boards(&floor.boards)),
        }
        (footer(rounds, controls, class.status != Status::Running))
    }
}

/// The scripts show the sound's button, and the advice if the browser has no wake lock.
pub(super) fn footer(start: Markup, controls: Markup, has_advice: bool) -> Markup {
    html! {
        footer {
            (start)
            button #sound type="button" hidden { "Mute" }
            (controls)
            @if has_advice {
                p.sleep-advice {
                    "If this screen goes dark by itself, turn off sleep and the screen saver in its own settings."
                }
            }
        }
    }
}

fn welcome(floor: &Floor, site_url: &SiteUrl) -> Markup {
    let names = ShortNames::new(&floor.arrived);
    html! {
        div.welcome {
            (join::qr_code(&site_url.join_url(&floor.join_code)))
            div {
                h2 { "Scan to check in" }
                ul { @for name in &floor.arrived { li { (names.of(name)) } } }
            }
        }
    }
}

fn boards(boards: &[Vec<Group>]) -> Markup {
    let names = ShortNames::new(boards.iter().flatten().flat_map(|group| &group.names));
    html! {
        div.boards {
            @for (number, board) in boards.iter().enumerate() {
                div.board data-board=(number) hidden[number > 0] {
                    @let places = board.chunk_by(|a, b| a.place.is_some() && a.place == b.place);
                    @for (position, groups) in places.enumerate() { (card(position, groups, &names)) }
                }
            }
        }
    }
}

/// One group, or all those at one station.
fn card(position: usize, groups: &[Group], names: &ShortNames) -> Markup {
    html! {
        section.group data-hue=(position % ui::HUES) {
            @if let Some(place) = &groups[0].place { p.eyebrow { (place) } }
            @for group in groups { (work(group, names)) }
        }
    }
}

fn work(Group { exercises, names, .. }: &Group, short: &ShortNames) -> Markup {
    // Those with the same dose share a box with it.
    let mut boxes: Vec<(Vec<&str>, Vec<&String>)> = Vec::new();
    for (at, name) in names.iter().enumerate() {
        let doses: Vec<&str> = exercises.iter().map(|work| work.doses[at].as_str()).collect();
        match boxes.iter_mut().find(|(known, _)| *known == doses) {
            Some((_, names)) => names.push(name),
            None => boxes.push((doses, vec![name])),
        }
    }
    html! {
        div.work {
            // One figure beside two names could be taken for either.
            @if exercises.iter().all(|work| work.guide.figure().is_some()) {
                div.drawings { @for work in exercises { (guide::moving(&work.guide, &work.name)) } }
            }
            div.lifts { @for work in exercises { h2 { (work.name) } } }
            div.people {
                @for (doses, names) in boxes {
                    p.who {
                        span.names { @for name in names { b title=(name) { (short.of(name)) } } }
                        span.dose { @for dose in doses { span { (dose) } } }
                    }
                }
            }
        }
    }
}
