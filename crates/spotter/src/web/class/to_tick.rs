//! What a check-in raised, for the coach to tick. Only staff's screens show it, and none prints it.

use axum::Router;
use axum::routing::post;
use maud::{Markup, html};
use spotter_core::session::{CheckIn, Place, Status};
use spotter_core::text;
use spotter_ops::classes::{ClassDetails, ClassHeading, TickCheckIn};

use super::{place_path, see_tab};
use crate::server::Server;
use crate::web::icons::Icon;
use crate::web::{Form, Result, Viewer, escaped, ui};

pub fn routes() -> Router<Server> {
    Router::new().route("/classes/{session_id}/roster/{athlete}/ticks", post(tick))
}

async fn tick(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<TickCheckIn>()?).await?;
    see_tab(&form)
}

/// Marks a person who has something that nobody has ticked.
pub fn badge(class: &ClassHeading, place: &Place) -> Markup {
    let open = place.to_tick(class.date).count();
    let is_urgent =
        |said: &CheckIn| said.urgent.as_ref().is_some_and(|it| !said.is_ticked(it.advice));
    html! {
        @if place.check_in.as_ref().is_some_and(is_urgent) { span.badge.bad.no-print { "Urgent" } }
        @if open > 0 { span.badge.warn.no-print { (open) " to tick" } }
    }
}

/// Everything that one person's check-in raised, ticked or not.
pub fn in_lobby(class: &ClassHeading, place: &Place) -> Markup {
    Items { class, place, tab: "Lobby", shows_ticked: true }.all()
}

/// What a check-in left unclear is in no plan, so the coach must not miss it. Until the class
/// starts, a question is shown again even if it has been ticked.
pub fn on_plan(ClassDetails { heading: class, roster, .. }: &ClassDetails) -> Markup {
    html! {
        @for place in roster {
            (Items { class, place, tab: "Plan", shows_ticked: class.round == 0 }.all())
        }
    }
}

/// What to ask before the class starts, if anybody has something that nobody has ticked.
pub fn last_call(details: &ClassDetails) -> Option<String> {
    let is_open = |place: &&Place| place.to_tick(details.heading.date).next().is_some();
    let names = details.roster.iter().filter(is_open).map(|place| place.athlete.distinct_name());
    let names = text::list(names, "and");
    (!names.is_empty()).then(|| format!("You haven't ticked all that {names} said. Start anyway?"))
}

struct Items<'a> {
    class: &'a ClassHeading,
    place: &'a Place,
    tab: &'a str,
    shows_ticked: bool,
}

impl Items<'_> {
    fn all(&self) -> Markup {
        let Some(said) = &self.place.check_in else { return html! {} };
        let (name, athlete) = (&self.place.athlete.distinct_name(), &self.place.athlete.id);
        let confirm = |id| {
            place_path(
                &self.class.session_id,
                athlete,
                &format!("/condition?condition={}", escaped(id)),
            )
        };
        html! {
            @if let Some(urgent) = &said.urgent {
                (self.item(said, "bad", urgent.advice, html! { b { "Find " (name) " now." } " They were told: " (urgent.advice) }))
            }
            @for question in &said.questions {
                (self.item(said, "warn", question, html! { b { "Ask " (name) ": " } (question) }))
            }
            @for words in said.unread.iter().filter(|it| self.tab == "Lobby" || !said.is_ticked(it)) {
                (self.item(said, "info", words, html! { b { "Not understood, from " (name) ": " } "“" (words) "”" }))
            }
            @for id in self.place.conditions_to_confirm(self.class.date).filter(|_| self.is_open()) {
                (self.form("warn", id, html! {
                    p { (name) " named " b { (id.replace('_', " ")) } ". It changes nothing until you confirm it." }
                    div.row {
                        a.button href=(confirm(id)) data-sheet { "Add as a limit" }
                        button { "Don't add" }
                    }
                }))
            }
        }
    }

    fn is_open(&self) -> bool {
        self.class.status != Status::Finished
    }

    fn item(&self, said: &CheckIn, tone: &str, item: &str, words: Markup) -> Markup {
        html! {
            @if !said.is_ticked(item) {
                (self.form(tone, item, html! {
                    p { (words) }
                    @if self.is_open() { button { (Icon::CHECK) "Done" } }
                }))
            } @else if self.shows_ticked {
                p.muted.no-print { span.badge.good { "Ticked" } " " (words) }
            }
        }
    }

    fn form(&self, tone: &str, item: &str, content: Markup) -> Markup {
        let action = place_path(&self.class.session_id, &self.place.athlete.id, "/ticks");
        html! {
            form.notice.request.no-print.(tone) method="post" action=(action) data-inplace {
                (ui::hidden("items[]", item)) (ui::hidden("_tab", self.tab)) (content)
            }
        }
    }
}
