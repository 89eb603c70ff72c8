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
    html! {
        @if agenda.stopped_by_pain {
            p.notice.bad { b { "No more training today." } " Too much pain was logged. Pain that is severe, or lasts, needs a clinician." }
        }
        @for task in &agenda.today { (card(agenda, task)) }
    }
}

fn card(agenda: &Agenda, task: &Task) -> Markup {
    let Task { sets, sets_done, care, .. } = task;
    // A workout counts as done from its first set, whatever is left of it.
    let is_logged = care.is_none() && *sets_done > 0;
    let (action, is_due) = match *sets_done {
        _ if agenda.stopped_by_pain => ("Look it over", false),
        done if done >= *sets => ("Done. Look it over", false),
        _ if is_logged => ("Add more sets", false),
        0 => ("Start", true),
        _ => ("Carry on", true),
    };
    html! {
        a.card.stack.tight.task href=(logging::path(&agenda.athlete, &task.workout_id)) {
            div.row.spread {
                span.eyebrow { @if care.is_some() { (Language::English.say("care-plan")) " · " span lang="zh-Hant" { (Language::Chinese.say("care-plan")) } } @else { "Workout" } }
                @if let Some(week) = care { span.badge.info { (week.days_done) " of " (week.days) " days this week" } }
                @if is_logged { span.badge.good { "Logged" } }
            }
            h2 { (task.name.as_deref().unwrap_or("Today's workout")) }
            p.muted { (task.exercises.join(" · ")) }
            progress value=(sets_done) max=(sets.max(&1)) aria-hidden="true" {}
            small { (sets_done) " of " (counted(*sets, if care.is_some() { "round" } else { "set" })) " done" }
            span.button.large.volt[is_due] { (action) }
        }
    }
}

/// The ways to bend the day and the week.
pub fn changes(agenda: &Agenda) -> Markup {
    let at = |rest| athlete::path(&agenda.athlete, rest);
    let is_planned = agenda.today.iter().any(|task| task.care.is_none() && task.sets_done == 0);
    html! {
        @if agenda.may_suggest || agenda.has_programme {
            div.abreast {
                @if agenda.may_suggest {
                    a.button href=(at("/suggestion")) { @if is_planned { "Short of time or tired?" } @else { "Suggest a workout" } }
                }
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
