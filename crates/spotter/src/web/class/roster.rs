//! Adding people to a class, taking them off, and answering their requests.

use axum::Router;
use axum::routing::{get, post};
use maud::html;
use spotter_core::athlete::{ASSUMED_LEVEL, Athlete};
use spotter_core::catalog::Level;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_core::text;
use spotter_ops::athletes::{AddAthlete, AthleteFields, ListAthletes};
use spotter_ops::classes::{AddToClass, DecideRequest, RemoveFromClass, ShowClass};

use super::{path, see_tab, session_id, sheet};
use crate::server::Server;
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
    let mut others = athletes(&viewer).await?;
    others.retain(|other| class.roster.iter().all(|place| place.athlete.id != other.id));
    let is_searchable = others.len() > OFFERED;
    others.retain(|other| other.name().to_lowercase().contains(&search.trim().to_lowercase()));
    others.sort_by_cached_key(|athlete| athlete.name().to_lowercase());
    let offered = others.iter().take(OFFERED).map(|athlete| (&athlete.id, athlete.name()));
    let tab = ui::hidden("_tab", form.get("_tab"));
    let level = Form::default().with("strength_capacity", ASSUMED_LEVEL);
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
        form.stack.divided method="post" action=(path(id, "/add-new")) data-inplace="Added." {
            (tab)
            (form.field("text", "name", "Somebody new").required())
            (level.chips("radio", "strength_capacity", "Their strength and skill", ui::options::<Level>()))
            button { "Add new athlete" }
        }
    };
    sheet(&viewer, "Add people", &class.heading.name, &path(id, ""), body).ok()
}

async fn add(viewer: Viewer, form: Form) -> Result {
    if form.get("athletes[]").is_empty() {
        return Err(Fault::new("missing_field", "choose somebody to add").into());
    }
    viewer.run(form.decode::<AddToClass>()?).await?;
    see_tab(&form)
}

async fn add_new(viewer: Viewer, form: Form) -> Result {
    let session_id = session_id(&form)?;
    let fields: AthleteFields = form.clone().without("session_id").decode()?;
    // A second record would have none of the first one's limits.
    let name = form.get("name").trim();
    if athletes(&viewer).await?.iter().any(|it| it.name().to_lowercase() == name.to_lowercase()) {
        let message =
            format!("{} is on record already; choose them from the list", text::quoted(name));
        return Err(Fault::new("athlete_exists", message).into());
    }
    let fields = AthleteFields { skill_capacity: fields.strength_capacity, ..fields };
    let athletes = vec![viewer.run(AddAthlete(fields)).await?.athlete.id];
    viewer.run(AddToClass { session_id, athletes }).await?;
    see_tab(&form)
}

async fn remove(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<RemoveFromClass>()?).await?;
    see_tab(&form)
}

async fn decide(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<DecideRequest>()?).await?;
    see_tab(&form)
}

async fn athletes(viewer: &Viewer) -> Result<Vec<Athlete>> {
    let (mut all, mut after) = (Vec::new(), None::<UserId>);
    loop {
        let page = viewer.run(ListAthletes { after, ..ListAthletes::default() }).await?;
        all.extend(page.athletes);
        after = page.next;
        if after.is_none() {
            return Ok(all);
        }
    }
}
