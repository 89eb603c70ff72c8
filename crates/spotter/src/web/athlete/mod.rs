//! The list of athletes, and the tabs of one.

pub mod bend;
mod exercise;
mod goals;
mod import;
mod journal;
mod lately;
pub mod limits;
mod link;
mod list;
mod members;
pub mod namesake;
pub mod new_limit;
mod past_imports;
mod profile;
mod programme;
mod progress;
mod singles;
mod span;
mod suggestion;
mod weights;
mod workouts;

use std::collections::BTreeSet;

use axum::Router;
use jiff::civil::Date;
use maud::{Markup, html};
use spotter_core::athlete::Athlete;
use spotter_core::ids::UserId;
use spotter_core::limit::Days;
use spotter_core::vocab::Vocabulary;
use spotter_ops::athletes::ShowAthlete;
use spotter_ops::rehab::ListVisits;

use super::{Form, Page, Result, Section, Viewer, clinic, escaped, ui};
use crate::server::Server;

/// Each tab's label, and its address under the athlete.
const TABS: [(&str, &str); 8] = [
    ("Progress", ""),
    ("Workouts", "/log"),
    ("Plan", "/programme"),
    ("Journal", "/journal"),
    ("Goals", "/goals"),
    ("Limits", "/limits"),
    ("Profile", "/profile"),
    ("Import", "/import"),
];

pub fn routes() -> Router<Server> {
    let pages = [
        exercise::routes(),
        goals::routes(),
        bend::routes(),
        import::routes(),
        journal::routes(),
        limits::routes(),
        link::routes(),
        list::routes(),
        members::routes(),
        past_imports::routes(),
        profile::routes(),
        programme::routes(),
        progress::routes(),
        suggestion::routes(),
        weights::routes(),
        workouts::routes(),
    ];
    pages.into_iter().fold(Router::new(), Router::merge)
}

pub fn path(athlete: &UserId, rest: &str) -> String {
    format!("/athletes/{}{rest}", escaped(athlete))
}

/// The athlete whom the address names.
pub(super) async fn named(viewer: &Viewer, form: &Form) -> Result<Athlete> {
    Ok(viewer.run(ShowAthlete { athlete: Some(form.get("athlete").parse()?) }).await?.athlete)
}

pub(super) fn tab(viewer: &Viewer, athlete: &Athlete, current: &str, body: Markup) -> Page {
    let actions = html! {
        (limit_badges(athlete, viewer.context.today()))
        @if viewer.may::<ListVisits>() { a.button href=(clinic::path(&athlete.id, "")) { "Clinic" } }
    };
    let hold = athlete.check_hold().err().map(|fault| fault.message);
    let content = html! {
        div #top data-live { (ui::heading(&athlete.distinct_name(), &level_and_goal(athlete), actions)) }
        (ui::tabs("Athlete", TABS.map(|(label, rest)| (label, path(&athlete.id, rest))), current))
        (ui::notices("bad", hold))
        (body)
    };
    let title = format!("{current}: {}", athlete.distinct_name());
    viewer.page(Section::Athletes, &title, content).with("records.css")
}

/// A page for one quick job. It has no tabs, which would take half of a phone's screen.
pub(super) fn errand(viewer: &Viewer, athlete: &Athlete, title: &str, body: Markup) -> Page {
    let (section, whose, back) = match viewer.me.account.id == athlete.id {
        true => (Section::Today, String::new(), "/".to_owned()),
        false => (Section::Athletes, athlete.distinct_name(), path(&athlete.id, "/programme")),
    };
    let content = html! {
        div.stack.narrow {
            (ui::heading(title, &whose, html! { a.button href=(back) { "Back" } }))
            (ui::notices("bad", athlete.check_hold().err().map(|fault| fault.message)))
            (body)
        }
    };
    viewer.page(section, title, content).with("class.css").with("records.css")
}

/// The line under a name. A date of birth helps to tell namesakes apart.
fn level_and_goal(athlete: &Athlete) -> String {
    let wants = &athlete.preferences;
    let born = athlete.personal.date_of_birth.filter(|_| athlete.has_namesake);
    let born = born.map(|day| day.strftime("born %-d %b %Y").to_string());
    let level = wants.strength_capacity.map(|level| format!("{} strength", level.label()));
    let goal = wants.primary_goal.map(|goal| format!("goal: {}", goal.label()));
    ui::capitalised(&[born, level, goal].into_iter().flatten().collect::<Vec<_>>().join(" · "))
}

fn limit_badges(athlete: &Athlete, today: Date) -> Markup {
    const SHOWN: usize = 4;
    let (clinics, own): (Vec<_>, Vec<_>) =
        athlete.limits.during(Days::only(today)).partition(|limit| limit.source.plan().is_some());
    let own: BTreeSet<String> = own.into_iter().map(|limit| limit.subject.advice()).collect();
    html! {
        @if athlete.is_on_hold() { span.badge.bad { "On hold" } }
        @for advice in own.iter().rev().take(SHOWN) { span.badge.warn { (advice) } }
        @if own.len() > SHOWN { span.badge.warn { (own.len() - SHOWN) " more" } }
        @if clinics.len() > usize::from(athlete.is_on_hold()) { span.badge.info { "Clinic limits" } }
    }
}
