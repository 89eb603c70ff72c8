//! Workouts to open, as a member's home page and an athlete's Workouts tab list them.

use maud::{Markup, html};
use spotter_core::history::SetSource;
use spotter_core::ids::UserId;
use spotter_core::rehab::Language;
use spotter_core::text::counted;
use spotter_formats::words::Say;
use spotter_ops::plans::{Agenda, ListedLog, Task};

use super::{athlete, logging, ui};

/// A card for each of today's.
pub fn today(agenda: &Agenda) -> Markup {
    html! { @for task in &agenda.today { (card(&agenda.athlete, task)) } }
}

fn card(athlete: &UserId, task: &Task) -> Markup {
    let Task { sets, sets_done, care, .. } = task;
    let is_finished = sets_done >= sets;
    html! {
        a.card.stack.tight.task href=(logging::path(athlete, &task.workout_id)) {
            div.row.spread {
                span.eyebrow { @if care.is_some() { (Language::English.say("care-plan")) " · " span lang="zh-Hant" { (Language::Chinese.say("care-plan")) } } @else { "Workout" } }
                @if let Some(week) = care { span.badge.info { (week.days_done) " of " (week.days) " days this week" } }
            }
            h2 { (task.name.as_deref().unwrap_or("Today's workout")) }
            p.muted { (task.exercises.join(" · ")) }
            progress value=(sets_done) max=(sets.max(&1)) aria-hidden="true" {}
            small { (sets_done) " of " (counted(*sets, "set")) " done" }
            span.button.large.volt[!is_finished] {
                @if is_finished { "Done. Look it over" } @else if *sets_done > 0 { "Carry on" } @else { "Start" }
            }
        }
    }
}

/// The ways to bend the day and the week.
pub fn changes(agenda: &Agenda) -> Markup {
    let at = |rest| athlete::path(&agenda.athlete, rest);
    let is_planned = agenda.today.iter().any(|task| task.care.is_none() && task.sets_done == 0);
    html! {
        @if !agenda.on_hold {
            div.abreast {
                a.button href=(at("/suggestion")) { @if is_planned { "Short of time or tired?" } @else { "Suggest a workout" } }
                @if agenda.has_programme { a.button href=(at("/change")) { "Move, pause or travel" } }
            }
        }
    }
}

/// What is next, and what was missed.
pub fn other_days(agenda: &Agenda) -> Markup {
    html! {
        @for (title, tasks) in [("Next", &agenda.next), ("Missed", &agenda.missed)] {
            @if !tasks.is_empty() {
                h2 { (title) }
                ul.card.list.links {
                    @for Task { workout_id, date, name, exercises, .. } in tasks {
                        @let detail = format!("{} · {}", ui::day(*date), counted(exercises.len(), "exercise"));
                        (ui::link_row(&logging::path(&agenda.athlete, workout_id), html! {}, name.as_deref().unwrap_or("Workout"), &detail, html! {}))
                    }
                }
            }
        }
    }
}

pub fn logs(athlete: &UserId, logs: &[ListedLog]) -> Markup {
    let row = |log: &ListedLog| {
        let badges = html! {
            @match log.source {
                SetSource::Class => span.badge { "Class" },
                SetSource::Import => span.badge { "Imported" },
                SetSource::Workout => {},
            }
            @if log.doubted > 0 { span.badge.warn { "Check a weight" } }
            @if let Some(pain) = log.pain.filter(|&pain| pain > 0) { span.badge.bad { "Pain " (pain) } }
        };
        let name = log.name.as_ref().or(log.exercises.first()).map_or("Workout", String::as_str);
        let detail =
            format!("{} · {}", log.date.strftime("%a %-d %b %Y"), counted(log.sets, "set"));
        ui::link_row(&logging::path(athlete, &log.workout_id), html! {}, name, &detail, badges)
    };
    html! { ul.card.list.links { @for log in logs { (row(log)) } } }
}
