//! What an import did, or would do.

use maud::{Markup, html};
use spotter_core::code::Code;
use spotter_core::text::{self, counted};
use spotter_ops::history::ImportReport;

use super::path;
use crate::web::{plain, ui};

/// Past this many, the matches are too sure to be worth reading.
const MATCHES_SHOWN: usize = 200;

pub fn preview(report: &ImportReport) -> Markup {
    let (sets, workouts) =
        (counted(report.sets_in_file, "set"), counted(report.workouts_in_file, "workout"));
    html! {
        section #preview .stack.tight aria-label="Preview" {
            div.notice.good role="status" {
                b { (sets) " in " (workouts) " from " (origin(report)) "." }
                p { "Import will add " (counted(report.changes.sets_added, "set")) ". Nothing is stored yet." }
            }
            table {
                thead { tr { th { "Date" } th { "Exercise" } th { "Read as" } } }
                tbody {
                    @for set in &report.sample {
                        tr { td { (set.date.strftime("%-d %b %Y")) } td { (set.logged_as) } td { (set.sets) } }
                    }
                }
            }
            (cautions(report))
        }
    }
}

fn origin(report: &ImportReport) -> String {
    match report.app.as_str() {
        _ if report.own_sheet => "your own sheet".into(),
        "fitnotes" => "FitNotes".into(),
        "stronglifts" => "StrongLifts".into(),
        "gymrun" => "GymRun".into(),
        "gymbook" => "GymBook".into(),
        app => ui::capitalised(app),
    }
}

fn cautions(report: &ImportReport) -> Markup {
    let warnings =
        report.warnings.iter().filter(|it| !report.dry_run || it.code != Code::UnknownColumn);
    html! {
        (ui::notices("warn", warnings.map(|it| &it.message)))
        (ui::notices("warn", report.skipped_rows.iter().take(MATCHES_SHOWN).map(|it| format!("skipped {}", plain::fault(it)))))
    }
}

pub fn imported(report: &ImportReport) -> Markup {
    let changes = &report.changes;
    let (workouts, sets) =
        (counted(changes.workouts_added, "workout"), counted(changes.sets_added, "set"));
    let origin = origin(report);
    let others =
        [(changes.sets_corrected, "corrected"), (changes.sets_already_stored, "already stored")];
    html! {
        section.card.stack {
            div.notice.good role="status" {
                @match (changes.workouts_added, changes.sets_added) {
                    (0, 0) => b { "No new sets from " (origin) "." },
                    (0, _) => b { "Added " (sets) " from " (origin) "." },
                    _ => b { "Added " (workouts) " and " (sets) " from " (origin) "." },
                }
                @if !report.sheets.is_empty() { p { "Sheets read: " (text::list(&report.sheets, "and")) "." } }
                @for (count, what) in others { @if count > 0 { p { (counted(count, "set")) " " (what) "." } } }
            }
            (cautions(report))
            details {
                summary { (counted(report.matched.len(), "name")) " recognised, the least sure first" }
                dl.facts { @for each in report.matched.iter().take(MATCHES_SHOWN) { dt { (each.logged_as) } dd { (each.exercise.name) } } }
            }
            a.button.primary href=(path(&report.athlete, "?_all_time=true")) { "See the charts" }
        }
    }
}
