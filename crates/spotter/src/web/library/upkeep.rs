//! The lists that keep a library in order: own and hidden exercises, doubts, and names not found.

use axum::Router;
use axum::routing::get;
use maud::{Markup, html};
use spotter_core::text;
use spotter_ops::catalog::CheckCatalog;
use spotter_ops::own_exercises::{AliasExercise, ExportExercises, Gap, ListGaps};

use super::{path, row, tab};
use crate::server::Server;
use crate::web::icons::Icon;
use crate::web::{Form, Result, Viewer, escaped, see, ui};

const SHOWN: usize = 200;

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/library/own", get(own))
        .route("/library/hidden", get(hidden))
        .route("/library/doubts", get(doubts))
        .route("/library/gaps", get(gaps).post(alias))
}

async fn own(viewer: Viewer) -> Result {
    let advice = "Exercises that you add, and those that come in with a history, are listed here.";
    let none = ui::empty(Icon::BOOK, "None of your own yet", advice, html! {});
    exercises(&viewer, "Your own", ExportExercises { own: true, hidden: false }, none).await
}

async fn hidden(viewer: Viewer) -> Result {
    let advice = "Hide an exercise from its page, and no plan here will offer it.";
    let none = ui::empty(Icon::BOOK, "Nothing is hidden", advice, html! {});
    exercises(&viewer, "Hidden", ExportExercises { own: false, hidden: true }, none).await
}

async fn exercises(viewer: &Viewer, title: &str, which: ExportExercises, none: Markup) -> Result {
    let all = viewer.run(which).await?.exercises;
    let catalog = viewer.context.library().await?;
    let rows = all.iter().map(|it| {
        row(&catalog, &it.id, &it.name, (it.movement_pattern, it.primary_muscle), &it.equipment)
    });
    tab(viewer, title, list(rows, none)).ok()
}

async fn doubts(viewer: Viewer) -> Result {
    let report = viewer.run(CheckCatalog {}).await?;
    let rows = report.findings.iter().map(|finding| {
        let kind = html! { span.badge.warn { (ui::capitalised(&finding.code.as_str().replace('_', " "))) } };
        html! {
            @match &finding.exercise {
                Some(id) => li { a href=(path(id, "")) { span.grow { (ui::sentence(&finding.message)) } span.row { (kind) } } },
                None => li { p.check { (ui::sentence(&finding.message)) } },
            }
        }
    });
    let advice =
        format!("No label looks wrong among {}.", text::counted(report.exercises, "exercise"));
    tab(
        &viewer,
        "Doubtful labels",
        list(rows, ui::empty(Icon::CHECK, "No doubts", &advice, html! {})),
    )
    .ok()
}

fn list(rows: impl ExactSizeIterator<Item = Markup>, none: Markup) -> Markup {
    let count = rows.len();
    html! {
        @if count == 0 { (none) } @else { ul.card.list.links.exercises { @for row in rows.take(SHOWN) { (row) } } }
        @if count > SHOWN { small { "The first " (SHOWN) " of " (count) "." } }
    }
}

async fn gaps(viewer: Viewer) -> Result {
    let gaps = viewer.run(ListGaps::default()).await?.gaps;
    let advice = "When somebody asks for an exercise that the library lacks, its name waits here.";
    let body = html! {
        div #gaps data-live {
            @if gaps.is_empty() { (ui::empty(Icon::CHECK, "Every name was found", advice, html! {})) }
            @else { div.card.stack.rows { @for each in &gaps { (gap(each)) } } }
        }
    };
    tab(&viewer, "Not found", body).ok()
}

fn gap(Gap { name, times, last_asked }: &Gap) -> Markup {
    html! {
        form.halves method="post" action="/library/gaps" data-inplace="Saved as another name" aria-label=(name) {
            div {
                h2 { (name) }
                p.muted { "Asked for " (text::counted(*times as usize, "time")) ", last on " (ui::day(*last_asked)) }
                a href={ "/library/new?name=" (escaped(name)) } { "Add it as your own" }
            }
            div.inline {
                (Form::default().field("text", "exercise", "It is another name for").required())
                button name="alias" value=(name) { "Save" }
            }
        }
    }
}

async fn alias(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<AliasExercise>()?).await?;
    see("/library/gaps")
}
