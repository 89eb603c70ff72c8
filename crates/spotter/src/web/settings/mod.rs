//! Settings: a list of the pages that the viewer's role may open.

mod access;
mod assistants;
mod audit;
pub mod conditions;
mod reports;
mod room;
mod screens;
mod staff;
mod templates;
mod time_zone;
mod weights;

use axum::Router;
use axum::routing::get;
use maud::{Markup, html};
use spotter_ops::Operation;
use spotter_ops::accounts::{ListAccounts, ListAudit, ListTokens};
use spotter_ops::classes::{SaveEquipment, SaveTemplate, ShowClassReport};
use spotter_ops::clock::SaveTimeZone;
use spotter_ops::conditions::SaveCondition;
use spotter_ops::oauth::ListGrants;
use spotter_ops::screens::ListScreens;
use spotter_ops::weights::SaveWeights;

use super::{Page, Result, Section, Viewer, ui};
use crate::server::Server;

pub fn routes() -> Router<Server> {
    let pages = [
        access::routes(),
        assistants::routes(),
        audit::routes(),
        conditions::routes(),
        reports::routes(),
        room::routes(),
        screens::routes(),
        staff::routes(),
        templates::routes(),
        time_zone::routes(),
        weights::routes(),
    ];
    pages.into_iter().fold(Router::new().route("/settings", get(list)), Router::merge)
}

/// One page of the settings, as the list of them shows it.
struct Entry {
    title: &'static str,
    address: &'static str,
    holds: &'static str,
    is_open: fn(&Viewer) -> bool,
}

const fn entry<O: Operation>(
    title: &'static str,
    address: &'static str,
    holds: &'static str,
) -> Entry {
    Entry { title, address, holds, is_open: Viewer::may::<O> }
}

const GROUPS: [(&str, &[Entry]); 4] = [
    (
        "The room",
        &[
            entry::<SaveEquipment>(
                "Equipment",
                "/settings/equipment",
                "What there is, and a class's usual length",
            ),
            entry::<SaveWeights>(
                "Weights",
                "/settings/weights",
                "Bars, plates, dumbbells and machines",
            ),
            entry::<ListScreens>("Screens", "/settings/screens", "Pair a TV"),
            entry::<SaveTimeZone>(
                "Time zone",
                "/settings/time-zone",
                "When the day begins and ends",
            ),
        ],
    ),
    (
        "Training",
        &[
            entry::<SaveTemplate>("Templates", "/settings/templates", "The shapes of a class"),
            entry::<SaveCondition>(
                "Conditions",
                "/settings/conditions",
                "What pregnancy, an operation or an illness changes",
            ),
        ],
    ),
    (
        "Signing in",
        &[
            entry::<ListAccounts>(
                "Staff",
                "/settings/staff",
                "Who has an account, and in what role",
            ),
            entry::<ListTokens>(
                "Access",
                "/settings/access",
                "Your password, and tokens for programs",
            ),
            entry::<ListGrants>("Assistants", assistants::PATH, "Connect or disconnect one"),
        ],
    ),
    (
        "Looking back",
        &[
            entry::<ShowClassReport>(
                "Reports",
                "/settings/reports",
                "Attendance, regulars and swaps",
            ),
            entry::<ListAudit>("Audit log", "/settings/audit", "Who read or changed what"),
        ],
    ),
];

async fn list(viewer: Viewer) -> Result {
    let content = html! {
        (ui::heading("Settings", &viewer.me.business_name, html! {}))
        div.halves {
            @for (group, entries) in GROUPS {
                @let open = Vec::from_iter(entries.iter().filter(|it| (it.is_open)(&viewer)));
                @if !open.is_empty() {
                    section.card {
                        h2 { (group) }
                        ul.list.links {
                            @for it in open { (ui::link_row(it.address, html! {}, it.title, it.holds, html! {})) }
                        }
                    }
                }
            }
        }
    };
    viewer.page(Section::Settings, "Settings", content).with("records.css").ok()
}

fn frame(viewer: &Viewer, title: &str, body: Markup) -> Page {
    let back = html! { a.button href="/settings" { "All settings" } };
    let content = html! { (ui::heading(title, "", back)) (body) };
    viewer.page(Section::Settings, &format!("{title}: Settings"), content).with("records.css")
}
