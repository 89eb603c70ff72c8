//! Today: the day's classes, and the way to start one from last time's roster.

use std::collections::HashSet;

use axum::Router;
use axum::routing::get;
use jiff::civil::Date;
use maud::{Markup, html};
use spotter_core::session::Status;
use spotter_core::text;
use spotter_ops::classes::{
    ClassHeading, ClassListing, ListClasses, ShowSettings, ShowTimetable, TimetableEntry,
};
use spotter_ops::{PageSize, Role};

use super::icons::Icon;
use super::{Form, Result, Section, Viewer, attention, home, timetable, ui};
use crate::server::Server;

const PAGE: usize = 30;
const OFFERED_AGAIN: usize = 3;

pub fn routes() -> Router<Server> {
    Router::new().route("/", get(show))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    if viewer.me.account.role == Role::Client {
        return home::show(&viewer).await;
    }
    let today = viewer.context.today();
    let (after, limit) =
        (form.get("after").parse().ok(), PageSize::try_from(PAGE).unwrap_or_default());
    let past = viewer.run(ListClasses { until: Some(today), after, limit }).await?;
    let entries = viewer.run(ShowTimetable::default()).await?.entries;
    let (current, coming): (Vec<_>, Vec<_>) = entries.iter().partition(|it| it.date == today);
    let earlier = past.classes.iter().filter(|class| class.heading.date < today);
    let earlier: Vec<TimetableEntry> = earlier.map(Into::into).collect();
    let is_new = past.classes.is_empty() && entries.is_empty();
    let actions = html! {
        a.button href="/week" { "The week" }
        a.button.primary href="/classes/new" { "New class" }
    };
    let content = html! {
        (ui::heading("Today", &ui::day(today), actions))
        @if is_new && viewer.me.account.role != Role::Clinician && viewer.run(ShowSettings {}).await?.equipment.is_none() {
            p.notice.info { "Plans take every kind of equipment for granted until you " a href="/settings/equipment" { "say what your room has" } "." }
        }
        @if !current.is_empty() {
            div.grid { @for class in current { (timetable::card(&viewer, class)) } }
        } @else if earlier.is_empty() && coming.is_empty() {
            (ui::empty(Icon::BARBELL, "No class today yet",
                "Make a class, add who is coming, and Spotter plans a workout for each of them, within their limits.",
                html! { a.button.volt.large href="/classes/new" { "Start your first class" } }))
        }
        (attention::on_today(&viewer).await)
        (again(&past.classes, &entries, today))
        (timetable::list(&viewer, "Coming up", coming.into_iter().take(PAGE)))
        (timetable::list(&viewer, "Earlier", &earlier))
        @if let Some(next) = &past.next { p { a.button href={ "/?after=" (next) } { "Older classes" } } }
    };
    viewer.page(Section::Today, "Today", content).with("class.css").with("coach.css").ok()
}

/// Offers the latest class of each name, unless that is today's and still to be run, or repeats.
fn again(classes: &[ClassListing], coming: &[TimetableEntry], today: Date) -> Markup {
    let repeating = coming.iter().filter(|it| it.series.is_some() && it.date > today);
    let mut names: HashSet<_> = repeating.map(|it| &it.name).collect();
    let latest = classes.iter().filter(|class| names.insert(&class.heading.name));
    let is_over = |it: &ClassHeading| it.date < today || it.status == Status::Finished;
    let offered: Vec<_> = latest.filter(|it| it.clients > 0 && is_over(&it.heading)).collect();
    html! {
        @if !offered.is_empty() {
            h2 { "Run one again" }
            div.grid {
                @for ClassListing { heading, clients, .. } in offered.into_iter().take(OFFERED_AGAIN) {
                    form.card.stack.tight method="post" action="/classes/new" {
                        h3 { (heading.name) }
                        small { (text::counted(*clients, "client")) " on " (ui::day(heading.date)) }
                        button.volt name="like" value=(heading.session_id) { "Start from this roster" }
                    }
                }
            }
        }
    }
}
