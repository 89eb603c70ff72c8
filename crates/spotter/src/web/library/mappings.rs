//! Every mapping, with the buttons that undo one or make it everyone's.

use axum::Router;
use axum::routing::get;
use maud::{Markup, html};
use spotter_core::text;
use spotter_ops::own_exercises::{ListMappings, MapExercise, Mapping};

use super::tab;
use crate::server::Server;
use crate::web::icons::Icon;
use crate::web::{Form, Result, Viewer, athlete, see, ui};

const PATH: &str = "/library/mappings";
const SHOWN: usize = 200;

pub fn routes() -> Router<Server> {
    Router::new().route(PATH, get(show).post(change))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    let all = viewer.run(form.decode::<ListMappings>()?).await?.mappings;
    let advice = "When you say what a name in somebody's history is, it is listed here.";
    let body = html! {
        div #mappings data-live {
            @if all.is_empty() { (ui::empty(Icon::BOOK, "Nothing is mapped", advice, html! {})) }
            @else { div.card.stack.rows { @for each in all.iter().take(SHOWN) { (row(each, PATH)) } } }
            @if all.len() > SHOWN { small { "The first " (SHOWN) " of " (all.len()) ". Each athlete's Import tab has theirs." } }
        }
    };
    tab(&viewer, "Mappings", body).ok()
}

async fn change(viewer: Viewer, form: Form) -> Result {
    viewer.run(read(&form)?).await?;
    see(PATH)
}

/// What a form of [`row`] asks for. A form that names a target itself maps to that.
pub fn read(form: &Form) -> Result<MapExercise> {
    let mut map: MapExercise = form.decode()?;
    if let Some(target) = form.all("_widen").next() {
        (map.to, map.everyone) = (Some(target.to_owned()), true);
    }
    Ok(map)
}

pub fn row(Mapping { from, to, athlete, athlete_name }: &Mapping, action: &str) -> Markup {
    let warning = format!(
        "Everybody will see the name {}, and it will stay if this athlete is erased. Go on?",
        text::quoted(&from.name)
    );
    html! {
        form.stack.tight method="post" action=(action) data-inplace="Saved" aria-label=(from.name) {
            (ui::hidden("from", &from.id))
            p { b { (from.name) } " counts as " (to.name) }
            div.row {
                @if let Some(id) = athlete {
                    (ui::hidden("athlete", id))
                    span.muted { "For " a href=(athlete::path(id, "/import")) { (athlete_name.as_deref().unwrap_or(id.as_str())) } " only" }
                    button.quiet name="_widen" value=(to.id) data-confirm=(warning) { "Use for everyone" }
                } @else {
                    span.muted { "For everyone" }
                }
                button { "Undo" }
            }
        }
    }
}
