//! Lobby: who has checked in and what they said, live.

use std::collections::BTreeSet;

use axum::Router;
use axum::routing::get;
use maud::{Markup, html};
use spotter_core::catalog::Named;
use spotter_core::limit::{Days, Subject};
use spotter_core::session::{CheckIn, Place, Standing, Status};
use spotter_ops::classes::{ClassDetails, ClassHeading, ShowClass, ShowRepetition};

use super::join;
use super::{check_in, path, place_path, plan, repeat, session_id, tab, to_tick};
use crate::server::Server;
use crate::web::icons::Icon;
use crate::web::qr::SiteUrl;
use crate::web::{Form, Result, Viewer, ui};

pub fn routes() -> Router<Server> {
    Router::new().route("/classes/{session_id}", get(show))
}

async fn show(viewer: Viewer, site_url: SiteUrl, form: Form) -> Result {
    let class = viewer.run(ShowClass { session_id: session_id(&form)? }).await?;
    let (heading, id) = (&class.heading, &class.heading.session_id);
    let repetition = viewer.run(ShowRepetition { session_id: id.clone() }).await?;
    let action = html! {
        @if heading.status == Status::Lobby && !class.roster.is_empty() { (plan::first_plan_button(heading))
        }
    };
    let body = html! {
        div.split {
            div #roster data-live { (roster(&class)) }
            div #room .stack data-live {
                @if heading.status != Status::Finished { (join::invitation(&site_url, &class.join_code)) }
                (room(&class))
                (repeat::card(&repetition))
            }
        }
    };
    tab(&viewer, heading, "Lobby", action, body).ok()
}

fn roster(ClassDetails { heading, roster, .. }: &ClassDetails) -> Markup {
    let add = html! {
        @if heading.status != Status::Finished {
            a #add .button href=(path(&heading.session_id, "/add")) data-sheet { "Add people" }
        }
    };
    if roster.is_empty() {
        let advice = "Add who is coming. They check in on their own phones, or you can for them.";
        return ui::empty(Icon::PEOPLE, "Nobody here yet", advice, add);
    }
    let arrived = roster.iter().filter(|place| place.check_in.is_some()).count();
    html! {
        section.card {
            div.row.spread { h2 { (arrived) " of " (roster.len()) " checked in" } (add) }
            ul.list.roster { @for place in roster { (person(heading, place)) } }
        }
    }
}

fn person(class: &ClassHeading, place: &Place) -> Markup {
    let Place { athlete, check_in, .. } = place;
    let (name, at) =
        (&athlete.distinct_name(), |rest| place_path(&class.session_id, &athlete.id, rest));
    let in_force = athlete.limits.during(Days::only(class.date));
    let stored = in_force.filter(|it| it.source.class() != Some(class.session_id.as_str()));
    let is_listed = |it: &&Subject| !matches!(it, Subject::Exercise(_) | Subject::Hold { .. });
    let on_record: BTreeSet<String> =
        stored.map(|it| &it.subject).filter(is_listed).map(Subject::advice).collect();
    html! {
        li {
            (ui::avatar(name))
            div.grow.stack.tight {
                div.row {
                    h3 { (name) }
                    @if athlete.is_on_hold() { span.badge.bad { "On hold: see a clinician" } }
                    @else if check_in.is_some() { span.badge.good { (Icon::CHECK) "Checked in" } }
                    @else { span.badge { "Not yet" } }
                    (to_tick::badge(class, place))
                }
                div.row {
                    @if let Some(said) = check_in { (check_in::badges(said)) }
                    @for advice in &on_record { span.badge.warn.no-print { "On record: " (advice) } }
                }
            }
            @if class.status != Status::Finished {
                div.row.actions {
                    a.button.quiet href=(at("/check-in")) {
                        @if check_in.is_some() { "Edit" } @else { "Check in" }
                        span.unseen { " " (name) }
                    }
                    form method="post" action=(at("/remove")) data-inplace data-confirm=[before_taking_off(class, place)] {
                        button.quiet aria-label={ "Take " (name) " off" } title="Take off this class" { (Icon::CLOSE) }
                    }
                }
            }
            @if let Some(said) = check_in { div.stack.tight.said.no-print { (notes(class, place, said)) } }
        }
    }
}

/// What to ask first, unless adding them again would put everything back.
fn before_taking_off(class: &ClassHeading, place: &Place) -> Option<String> {
    let lost = match (class.status != Status::Lobby, place.check_in.is_some()) {
        (true, true) => "their check-in and the rest of their workout",
        (true, false) => "the rest of their workout",
        (false, true) => "their check-in",
        (false, false) => place.has_link.then_some("their link")?,
    };
    Some(format!("Take {} off, and drop {lost}?", place.athlete.name()))
}

fn notes(class: &ClassHeading, place: &Place, said: &CheckIn) -> Markup {
    html! {
        @for words in &said.words { p.muted { "“" (words) "”" } }
        (to_tick::in_lobby(class, place))
        (waiting_requests(class, place, "Lobby"))
    }
}

/// A yes and a no for each request that is above the person's level.
pub fn waiting_requests(class: &ClassHeading, place: &Place, tab: &str) -> Markup {
    let asks = place.check_in.iter().flat_map(|said| &said.requests);
    let waiting =
        asks.filter(|ask| ask.standing == Standing::Waiting && class.status != Status::Finished);
    let action = place_path(&class.session_id, &place.athlete.id, "/decision");
    html! {
        @for Named { id, name } in waiting.map(|ask| &ask.exercise) {
            form.notice.warn.request method="post" action=(action) data-inplace {
                (ui::hidden("exercise", id))
                (ui::hidden("_tab", tab))
                p { (place.athlete.distinct_name()) " asks for " b { (name) } ", which is above their level." }
                div.row {
                    button name="approve" value="true" { "Approve" }
                    button name="approve" value="false" { "Not today" }
                }
            }
        }
    }
}

fn room(ClassDetails { heading, equipment, .. }: &ClassDetails) -> Markup {
    html! {
        section.card.stack.tight {
            div.row.spread {
                h2 { "Set-up" }
                @if heading.status != Status::Finished {
                    a #setup .button href=(path(&heading.session_id, "/setup")) data-sheet { "Change" }
                }
            }
            h3 { (heading.template_name) }
            p.muted { (heading.rounds.join(" · ")) }
            h3 { "Equipment" }
            @match equipment {
                Some(room) => div.row { (plan::equipment(room)) },
                None => p.muted { "Not counted, so a plan may ask for anything. Count it to share it out." },
            }
        }
    }
}
