//! For staff: who needs a word, on Today, after a class and on a page of its own.

use axum::Router;
use axum::routing::{get, post};
use maud::{Markup, html};
use spotter_core::attention::{Concern, ConcernKind, Raise, recent_start};
use spotter_core::ids::UserId;
use spotter_core::session::Status;
use spotter_ops::athletes::UpdateAthlete;
use spotter_ops::attention::{Flagged, ListAttention, ListClassAttention};
use spotter_ops::classes::ClassHeading;

use super::icons::Icon;
use super::{Form, Result, Section, Viewer, athlete, class, see, ui};
use crate::server::Server;

const TITLE: &str = "Needs a word";
/// How many Today has room for. It makes room for anybody in pain or with a limit about to lapse.
const ON_TODAY: usize = 8;

pub fn routes() -> Router<Server> {
    Router::new().route("/attention", get(show)).route("/attention/raise", post(raise))
}

async fn show(viewer: Viewer) -> Result {
    let athletes = viewer.run(ListAttention {}).await?.athletes;
    let content = html! {
        (ui::heading(TITLE, "Who has hurt, struggled, stayed away or done well lately.", html! {}))
        div #attention .stack data-live {
            @if athletes.is_empty() {
                (ui::empty(Icon::CHECK, "Nobody just now", "Logged sets, check-ins and limits bring people here.", html! {}))
            } @else {
                (list(&athletes, &ui::hidden("_all", true)))
            }
        }
    };
    viewer.page(Section::Today, TITLE, content).with("coach.css").ok()
}

async fn raise(viewer: Viewer, form: Form) -> Result {
    viewer.run(UpdateAthlete(form.decode()?)).await?;
    match form.get("_class").parse() {
        Ok(id) => see(&class::path(&id, "/plan")),
        Err(_) => see(if form.get("_all").is_empty() { "/" } else { "/attention" }),
    }
}

/// The first few, for Today. That page must open even when the server is too busy for this.
pub async fn on_today(viewer: &Viewer) -> Markup {
    let listed = viewer.run(ListAttention {}).await.map(|reply| reply.athletes);
    let cannot_wait =
        |it: &&Flagged| it.concerns.iter().any(|it| it.kind <= ConcernKind::LimitLapsing);
    html! {
        div #attention .stack data-live {
            @match listed {
                Ok(athletes) if athletes.is_empty() => {},
                Ok(athletes) => {
                    @let shown = athletes.iter().filter(cannot_wait).count().max(ON_TODAY).min(athletes.len());
                    h2 { (TITLE) }
                    (list(&athletes[..shown], &html! {}))
                    @if athletes.len() > shown { p { a.button href="/attention" { "See all " (athletes.len()) } } }
                },
                Err(failure) => { h2 { (TITLE) } (ui::error(Some(&failure))) },
            }
        }
    }
}

/// The people of a class that has lately finished. For any other, an empty place for them.
pub async fn after_class(viewer: &Viewer, class: &ClassHeading) -> Markup {
    let session_id = class.session_id.clone();
    let is_news =
        class.status == Status::Finished && class.date >= recent_start(viewer.context.today());
    let listed =
        if is_news { Some(viewer.run(ListClassAttention { session_id }).await) } else { None };
    html! {
        div #attention .stack.no-print data-live {
            @if let Some(listed) = listed {
                h2 { (TITLE) }
                @match listed {
                    Ok(reply) if reply.athletes.is_empty() => p.muted { "Nobody in this class, going by what is logged so far." },
                    Ok(reply) => (list(&reply.athletes, &ui::hidden("_class", &class.session_id))),
                    Err(failure) => (ui::error(Some(&failure))),
                }
            }
        }
    }
}

/// `back` is the field that tells a form which page it is on.
fn list(athletes: &[Flagged], back: &Markup) -> Markup {
    html! {
        ul.card.list.attention.rows {
            @for Flagged { athlete: id, name, concerns } in athletes {
                li {
                    (ui::avatar(name))
                    div.grow {
                        a href=(athlete::path(id, tab(concerns))) { (name) }
                        @for concern in concerns {
                            p { (badge(concern.kind)) small { (concern.message) } }
                            @if let Some(raise) = concern.raise { (raise_button(id, name, raise, back)) }
                        }
                    }
                }
            }
        }
    }
}

/// The athlete's page that bears on their most pressing concern.
fn tab(concerns: &[Concern]) -> &'static str {
    let first = concerns.first();
    match first.map(|first| first.kind) {
        // Pain on no exercise was told of in a note.
        Some(ConcernKind::Pain) if first.is_some_and(|it| it.exercise_id.is_none()) => "/journal",
        Some(ConcernKind::Pain | ConcernKind::LimitLapsing) => "/limits",
        Some(ConcernKind::Missed | ConcernKind::RanOut | ConcernKind::Stalled) => "/programme",
        _ => "",
    }
}

fn badge(kind: ConcernKind) -> Markup {
    let (tone, word) = match kind {
        ConcernKind::Pain => ("bad", "Pain"),
        ConcernKind::LimitLapsing => ("warn", "Limit"),
        ConcernKind::MissedReps => ("warn", "Reps"),
        ConcernKind::StoppedComing => ("warn", "Away"),
        ConcernKind::Missed => ("warn", "Missed"),
        ConcernKind::RanOut => ("warn", "Ran out"),
        ConcernKind::Outgrown => ("good", "Level"),
        ConcernKind::Stalled => ("info", "Stalled"),
        ConcernKind::Record => ("good", "Record"),
    };
    html! { span.badge.(tone) { (word) } }
}

/// It sends the levels themselves, so that two coaches who both tap raise them once.
fn raise_button(id: &UserId, name: &str, raise: Raise, back: &Markup) -> Markup {
    html! {
        form method="post" action="/attention/raise" data-inplace="Level raised." {
            (ui::hidden("user_id", id))
            @if let Some(level) = raise.strength_capacity { (ui::hidden("strength_capacity", level)) }
            @if let Some(level) = raise.skill_capacity { (ui::hidden("skill_capacity", level)) }
            (back)
            button { "Raise " (raise.in_words()) span.unseen { " for " (name) } }
        }
    }
}
