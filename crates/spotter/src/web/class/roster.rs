//! Adding people to a class, taking them off, and answering their requests.

use axum::Router;
use axum::routing::{get, post};
use maud::{Markup, html};
use spotter_core::athlete::{ASSUMED_LEVEL, Athlete};
use spotter_core::catalog::Level;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::session::SessionId;
use spotter_core::text;
use spotter_ops::athletes::{AddAthlete, AthleteFields, SearchAthletes};
use spotter_ops::classes::{AddToClass, DecideRequest, RemoveFromClass, ShowClass};

use super::{path, see_tab, session_id, sheet};
use crate::server::{Failure, Server};
use crate::web::athlete::namesake;
use crate::web::{Form, Result, Viewer, ui};

/// With more on record than this, the coach searches.
const OFFERED: usize = 40;

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/classes/{session_id}/add", get(show).post(add))
        .route("/classes/{session_id}/add-new", post(add_new))
        .route("/classes/{session_id}/roster/{athlete}/remove", post(remove))
        .route("/classes/{session_id}/roster/{athlete}/decision", post(decide))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    let class = viewer.run(ShowClass { session_id: session_id(&form)? }).await?;
    let (id, search) = (&class.heading.session_id, form.get("_search"));
    let mut others = viewer.run(SearchAthletes { query: search.to_owned() }).await?.athletes;
    others.retain(|other| class.roster.iter().all(|place| place.athlete.id != other.id));
    let is_searchable = others.len() > OFFERED || !search.is_empty();
    let everyone = || others.iter().chain(class.roster.iter().map(|place| &place.athlete));
    let offered = others.iter().take(OFFERED).map(|it| (&it.id, it.name_among(everyone())));
    let tab = ui::hidden("_tab", form.get("_tab"));
    let body = html! {
        @if is_searchable {
            form.row.bottom action=(path(id, "/add")) data-sheet {
                (tab)
                div.grow { (form.field("search", "_search", "Find by name")) }
                button autofocus { "Search" }
            }
        }
        @if !others.is_empty() {
            form.stack method="post" action=(path(id, "/add")) data-inplace="Added." {
                (tab)
                (form.chips("checkbox", "athletes[]", "On record", offered))
                button.primary { "Add to class" }
            }
        } @else if is_searchable {
            p.muted { "Nobody on record has that name." }
        }
        (new_form(id, &form.clone().with("strength_capacity", ASSUMED_LEVEL), html! {}))
        @if !class.roster.is_empty() {
            p.muted role="status" { "In the class: " (text::list(class.roster.iter().map(|place| place.athlete.distinct_name()), "and")) "." }
            a.button href=(path(id, "")) data-close { "Done adding" }
        }
    };
    sheet(&viewer, "Add people", &class.heading.name, &path(id, ""), body).ok()
}

async fn add(viewer: Viewer, form: Form) -> Result {
    if form.get("athletes[]").is_empty() {
        return Err(Fault::new(Code::MissingField, "choose somebody to add").into());
    }
    viewer.run(form.decode::<AddToClass>()?).await?;
    see_tab(&form)
}

async fn add_new(viewer: Viewer, form: Form) -> Result {
    let session_id = session_id(&form)?;
    let fields: AthleteFields = form.clone().without("session_id").decode()?;
    let fields = AthleteFields { skill_capacity: fields.strength_capacity, ..fields };
    let athlete = match form.get("_known") {
        "" => match viewer.run(AddAthlete(fields)).await {
            Ok(added) => added.athlete.id,
            Err(failure) => return ask(&viewer, &form, failure).await,
        },
        known => known.parse()?,
    };
    viewer.run(AddToClass { session_id, athletes: vec![athlete] }).await?;
    see_tab(&form)
}

/// The form again, with the question of who it is. Any other failure is passed on.
async fn ask(viewer: &Viewer, form: &Form, failure: Failure) -> Result {
    let namesakes = namesake::namesakes(viewer, Some(&failure)).await;
    if namesakes.is_empty() {
        return Err(failure.into());
    }
    let id = session_id(form)?;
    let pick =
        |it: &Athlete, name: &str| html! { button name="_known" value=(it.id) { "Yes, " (name) } };
    let body = new_form(&id, form, namesake::question(&namesakes, namesake::IN_ENGLISH, pick));
    sheet(viewer, "Add people", "", &path(&id, ""), body).after(Some(&failure)).ok()
}

fn new_form(class: &SessionId, form: &Form, question: Markup) -> Markup {
    let is_for_latecomer = form.get("_tab") == "Plan";
    html! {
        form.stack.divided method="post" action=(path(class, "/add-new")) data-inplace="Added." data-again[!is_for_latecomer] {
            (ui::hidden("_tab", form.get("_tab")))
            (form.field("text", "name", "Somebody new").required())
            (form.chips("radio", "strength_capacity", "Their strength and skill", ui::options::<Level>()))
            button { "Add new athlete" }
            (question)
        }
    }
}

async fn remove(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<RemoveFromClass>()?).await?;
    see_tab(&form)
}

async fn decide(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<DecideRequest>()?).await?;
    see_tab(&form)
}
