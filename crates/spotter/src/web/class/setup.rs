//! Making a class, and changing its name, time, template and equipment.

use axum::Router;
use axum::routing::{get, post};
use maud::{Markup, html};
use spotter_core::group::Room;
use spotter_ops::classes::{
    ClassDetails, CreateClass, RemoveClass, Settings, ShowClass, ShowSettings, UpdateClass,
};

use super::{path, see_tab, session_id, sheet};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, equipment, see, ui};

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/classes/new", get(show_new).post(create))
        .route("/classes/{session_id}/setup", get(show).post(update))
        .route("/classes/{session_id}/remove", post(remove))
}

async fn show_new(viewer: Viewer) -> Result {
    new_page(&viewer, &Form::default().with("date", viewer.context.today()), None).await
}

async fn create(viewer: Viewer, form: Form) -> Result {
    match async { viewer.run(form.decode::<CreateClass>()?).await }.await {
        Ok(class) => see(&path(&class.heading.session_id, "")),
        Err(failure) => new_page(&viewer, &form, Some(&failure)).await,
    }
}

async fn new_page(viewer: &Viewer, form: &Form, failure: Option<&Failure>) -> Result {
    let settings = viewer.run(ShowSettings {}).await?;
    let body = html! {
        form.stack method="post" action="/classes/new" {
            (ui::error(failure))
            (basics(form, &settings, None))
            button.primary.large { "Create class" }
        }
    };
    sheet(viewer, "New class", "", "/", body).after(failure).ok()
}

async fn show(viewer: Viewer, form: Form) -> Result {
    let class = viewer.run(ShowClass { session_id: session_id(&form)? }).await?;
    let settings = viewer.run(ShowSettings {}).await?;
    let ClassDetails { heading, warmup, .. } = &class;
    let stored = (Form::default().with("name", &heading.name).with("date", heading.date))
        .with_all("time", heading.time.map(|time| time.strftime("%H:%M")))
        .with("template", &heading.template)
        .with("warmup", warmup);
    let id = &heading.session_id;
    let body = html! {
        form.stack method="post" action=(path(id, "/setup")) data-inplace="Saved." {
            (ui::hidden("version", heading.version))
            (ui::hidden("_tab", form.get("_tab")))
            (basics(&stored, &settings, Some(&class)))
            h2 { "Equipment today" }
            (equipment::fields(&settings.equipment_kinds, class.equipment.as_ref()))
            button.primary.large { "Save" }
        }
        form method="post" action=(path(id, "/remove")) data-confirm="Delete this class, with its check-ins and plan?" {
            button.quiet.danger { "Delete this class" }
        }
    };
    sheet(&viewer, "Class set-up", &heading.name, &path(id, ""), body).ok()
}

async fn update(viewer: Viewer, form: Form) -> Result {
    let equipment: Option<Room> = equipment::read(&form)?;
    let (any_equipment, warmup) = (equipment.is_none(), Some(!form.get("warmup").is_empty()));
    viewer.run(UpdateClass { equipment, any_equipment, warmup, ..form.decode()? }).await?;
    see_tab(&form)
}

async fn remove(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<RemoveClass>()?).await?;
    see("/")
}

fn basics(form: &Form, settings: &Settings, class: Option<&ClassDetails>) -> Markup {
    let offered = settings.builtin_templates.iter().chain(&settings.own_templates);
    let mut templates: Vec<_> = offered.map(|it| (&it.id, &it.name)).collect();
    // The class's own may have been given whole, or removed since.
    let own = class.map(|class| (&class.heading.template, &class.heading.template_name));
    if let Some(own) = own.filter(|(own, _)| templates.iter().all(|(id, _)| id != own)) {
        templates.push(own);
    }
    html! {
        (form.field("text", "name", "Name").hint("Such as Tuesday Strength. Left blank, it is the template's."))
        div.fields { (form.field("date", "date", "Date").required()) (form.field("time", "time", "Time")) }
        (form.select("template", "Template", templates))
        label.check {
            input type="checkbox" name="warmup" value="true" checked[form.get("warmup") == "true"];
            "Add a warm-up and a cool-down"
        }
    }
}
