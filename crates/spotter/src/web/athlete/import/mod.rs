//! Uploading a training log, and settling the names that it leaves unknown.

mod questions;
mod report;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Multipart, Path};
use axum::routing::{get, post};
use maud::{Markup, html};
use spotter_core::athlete::Athlete;
use spotter_core::caps::FILE_BYTES;
use spotter_core::ids::UserId;
use spotter_core::text::counted;
use spotter_ops::history::{
    CustomName, ImportHistory, ImportReport, ListImports, ListUnsettledNames,
};
use spotter_ops::own_exercises::{ListMappings, MapExercise};

use super::{named, past_imports, path, tab};
use crate::server::{Failure, Server, body};
use crate::web::upload::receive;
use crate::web::{Form, Result, Viewer, escaped, library, see, ui};

const NAMES_SHOWN: usize = 40;

/// What came of sending a file.
#[derive(Default)]
struct Attempt {
    form: Form,
    report: Option<ImportReport>,
    failure: Option<Failure>,
}

pub fn routes() -> Router<Server> {
    let upload = post(upload).layer(DefaultBodyLimit::max(FILE_BYTES.most));
    Router::new()
        .route("/athletes/{athlete}/import", get(show).merge(upload))
        .route("/athletes/{athlete}/names", post(settle))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    page(&viewer, &named(&viewer, &form).await?, &Attempt::default()).await
}

async fn upload(viewer: Viewer, Path(id): Path<String>, parts: Multipart) -> Result {
    let athlete = named(&viewer, &Form::default().with("athlete", id)).await?;
    let mut attempt = Attempt::default();
    attempt.failure = import(&viewer, &athlete.id, parts, &mut attempt).await.err();
    if attempt.report.as_ref().is_some_and(|report| !report.dry_run) {
        // The answers were about this file, and would misread the next.
        attempt.form = Form::default();
    }
    page(&viewer, &athlete, &attempt).await
}

async fn import(
    viewer: &Viewer,
    athlete: &UserId,
    parts: Multipart,
    attempt: &mut Attempt,
) -> Result<(), Failure> {
    let file;
    (file, attempt.form) = body::in_time(receive(parts)).await?;
    let form = &attempt.form;
    let is_set = |name| !form.get(name).is_empty();
    let import = ImportHistory {
        unit: form.all("unit").next().map(str::parse).transpose()?,
        distance_unit: form.all("distance_unit").next().map(str::parse).transpose()?,
        date_order: form.all("date_order").next().map(str::parse).transpose()?,
        column: form.all("column").map(str::parse).collect::<Result<_, _>>()?,
        whole_reps: is_set("whole_reps"),
        skip_bad_rows: is_set("skip_bad_rows"),
        skip_unread_columns: is_set("skip_unread_columns"),
        keep_both: form.get("clash") == "keep_both",
        replace: form.get("clash") == "replace",
        dry_run: is_set("preview"),
        ..ImportHistory::new(athlete.clone(), file)
    };
    attempt.report = Some(viewer.run(import).await?);
    Ok(())
}

async fn settle(viewer: Viewer, form: Form) -> Result {
    viewer.run(library::mappings::read(&form)?).await?;
    see(&path(&form.get("athlete").parse()?, "/import"))
}

async fn page(viewer: &Viewer, athlete: &Athlete, attempt: &Attempt) -> Result {
    let names = viewer.run(ListUnsettledNames { athlete: athlete.id.clone() }).await?.names;
    let mut settled = Vec::new();
    if viewer.may::<ListMappings>() {
        settled = viewer.run(ListMappings { athlete: Some(athlete.id.clone()) }).await?.mappings;
        settled.retain(|mapping| mapping.athlete.is_some());
    }
    let imports = viewer.run(ListImports { athlete: Some(athlete.id.clone()) }).await?;
    let body = html! {
        div.halves {
            div #import .stack {
                @if let Some(report) = attempt.report.as_ref().filter(|it| !it.dry_run) { (report::imported(report)) }
                (chooser(&athlete.id, attempt))
                (past_imports::list(&imports))
            }
            section #names .card.stack data-live {
                h2 { "Names to settle" }
                @if names.is_empty() {
                    p.muted { "None. A name that Spotter isn't sure of is never guessed: it waits here." }
                } @else {
                    p.muted { "Their sets are kept. Say what each is, and it counts towards charts and limits too." }
                    div.stack.rows { @for name in names.iter().take(NAMES_SHOWN) { (unsettled(viewer, &athlete.id, name)) } }
                    @if names.len() > NAMES_SHOWN { small { (names.len() - NAMES_SHOWN) " more follow these." } }
                }
                @if !settled.is_empty() {
                    details #settled {
                        summary { (counted(settled.len(), "name")) " settled" }
                        div.stack.rows { @for each in &settled { (library::mappings::row(each, &path(&athlete.id, "/names"))) } }
                    }
                }
            }
        }
    };
    // A preview that ends in a question has done its job.
    let failure = attempt.failure.as_ref().filter(|_| attempt.form.get("preview").is_empty());
    tab(viewer, athlete, "Import", body).with("import.js").after(failure).ok()
}

fn chooser(athlete: &UserId, attempt: &Attempt) -> Markup {
    html! {
        form.card.stack method="post" enctype="multipart/form-data" action=(path(athlete, "/import")) data-import {
            h2 { "Import history" }
            label.field {
                span { "Export from an app, or your own sheet" }
                input type="file" name="file" required;
                small {
                    "Strong, Hevy, FitNotes, Fitbod, StrongLifts, GymRun, GymBook and Wodify are known. "
                    "Importing a file again adds only what is new."
                }
            }
            div #questions .stack {
                (questions::asked(attempt))
                @if let Some(report) = attempt.report.as_ref().filter(|it| it.dry_run) { (report::preview(report)) }
                (questions::answers(attempt))
            }
            label #import-progress .field hidden { span role="status" {} progress {} }
            button.primary { "Import" }
        }
    }
}

fn unsettled(viewer: &Viewer, athlete: &UserId, name: &CustomName) -> Markup {
    let form = |class: &str, fields: Markup| {
        html! {
            form.(class) method="post" action=(path(athlete, "/names")) data-inplace={ (name.name) " is settled" } {
                (ui::hidden("from", &name.id)) (fields)
            }
        }
    };
    html! {
        div.stack.tight role="group" aria-label=(name.name) {
            div.row { h3.grow { (name.name) } span.badge { (counted(name.sets, "set")) } }
            @if viewer.may::<MapExercise>() {
                @if !name.suggestions.is_empty() {
                    (form("row", html! { @for each in &name.suggestions { button name="to" value=(each.id) { (each.name) } } }))
                }
                (form("inline", html! { (Form::default().field("text", "to", "It is another exercise").required()) button { "Settle" } }))
                a href=(library::path(&name.id, &format!("/labels?athlete={}", escaped(athlete)))) { "Keep it as its own, and label it" }
            } @else {
                small { "A coach can settle this." }
            }
        }
    }
}
