//! What the last weeks say: stalls, neglected patterns and the week's load.

use maud::{Markup, html};
use spotter_core::dose::Unit;
use spotter_core::history::Lately;
use spotter_core::ids::UserId;

use super::exercise;

pub fn cards(athlete: &UserId, lately: &Lately, unit: Unit) -> Markup {
    let Lately { stalled, neglected_patterns, weekly_load, endurance, .. } = lately;
    html! {
        @if !stalled.is_empty() || !neglected_patterns.is_empty() {
            section #stalled .card.stack.tight {
                h2 { "Worth a look" }
                @for stall in stalled {
                    p { span.badge.info { "Stalled" } " " a href=(exercise::path(athlete, &stall.id)) { (stall.name) } ". " (stall.in_words(unit)) }
                }
                @if !neglected_patterns.is_empty() {
                    p { span.badge.warn { "Neglected" } " Next to no work in four weeks: " (neglected_patterns.label()) "." }
                }
            }
        }
        section #load .card.stack.tight {
            div { h2 { "Weekly load" } p.muted { "Warm-up sets are left out." } }
            table {
                thead { tr { th { "Per week" } th.number { "Last 7 days" } th.number { "Weeks before" } } }
                tbody {
                    @for [name, now, before] in weekly_load.rows(unit) {
                        tr { td { (name) } td.number { (now) } td.number { (before) } }
                    }
                }
            }
            p.muted { "Sets in four weeks, with a secondary muscle as half: " (lately.muscles_in_words()) "." }
            @for sport in endurance { p { (sport) } }
        }
    }
}
