//! An athlete's journal.

use axum::Router;
use axum::routing::{get, post};
use maud::{Markup, html};
use spotter_ops::journal::{AddNote, DeleteNote, ListNotes};

use super::{named, path, tab};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, see, ui};

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/athletes/{athlete}/journal", get(show).post(add))
        .route("/athletes/{athlete}/journal/delete", post(delete))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    page(&viewer, &form, html! {}, None).await
}

async fn add(viewer: Viewer, form: Form) -> Result {
    match async { viewer.run(form.decode::<AddNote>()?).await }.await {
        Ok(added) => match added.urgent {
            Some(urgent) => {
                let advice = html! { div.notice.bad role="alert" { p { (urgent.advice) } } };
                page(&viewer, &form.without("text"), advice, None).await
            }
            None => see(&path(&added.athlete, "/journal")),
        },
        Err(failure) => page(&viewer, &form, html! {}, Some(&failure)).await,
    }
}

async fn delete(viewer: Viewer, form: Form) -> Result {
    let athlete = named(&viewer, &form).await?;
    viewer.run(form.decode::<DeleteNote>()?).await?;
    see(&path(&athlete.id, "/journal"))
}

async fn page(viewer: &Viewer, form: &Form, advice: Markup, failure: Option<&Failure>) -> Result {
    let athlete = named(viewer, form).await?;
    let asked = Form::default().with("athlete", &athlete.id).with("to", form.get("to"));
    let journal = viewer.run(asked.decode::<ListNotes>()?).await?;
    let here = path(&athlete.id, "/journal");
    let body = html! {
        div.stack.narrow {
            (advice)
            form.card.stack method="post" action=(here) {
                (ui::error(failure))
                (form.field("textarea", "text", "Note").required().hint("Sleep, aches, how it felt. Staff can read it."))
                (form.field("date", "date", "Day, if not today"))
                div.row { button.primary { "Add note" } }
            }
            @if !journal.notes.is_empty() {
                form.card method="post" action={ (here) "/delete" } data-confirm="Delete this note?" {
                    ul.list {
                        @for note in &journal.notes {
                            @let day = note.date.strftime("%a %-d %b %Y").to_string();
                            li {
                                span.grow {
                                    b { (day) @if note.mentions_pain { " " span.badge.bad { "Pain" } } }
                                    span.note { (note.text) }
                                }
                                button.quiet name="note_id" value=(note.id) { "Delete" span.unseen { " the note of " (day) } }
                            }
                        }
                    }
                }
            }
            @if let Some(next) = journal.next { a.button href={ (here) "?to=" (next) } { "Older notes" } }
        }
    };
    tab(viewer, &athlete, "Journal", body).after(failure).ok()
}
