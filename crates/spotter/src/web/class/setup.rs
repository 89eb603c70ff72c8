//! Making a class, and changing its name, time, template, length and equipment.

use axum::Router;
use axum::routing::{get, post};
use maud::{Markup, html};
use spotter_core::group::whiteboard::write;
use spotter_core::group::{Room, Usage};
use spotter_core::session::Status;
use spotter_ops::classes::{
    ClassDetails, CreateClass, RemoveClass, Settings, ShowClass, ShowSettings, UnclearName,
    UpdateClass,
};

use super::whiteboard::{self, Board};
use super::{path, see_tab, session_id, sheet};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, equipment, see, ui};

const DROPS_THE_PLAN: &str = "This drops the class's plan, with its swaps and pins. Go on?";

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/classes/new", get(show_new).post(create))
        .route("/classes/{session_id}/setup", get(show).post(update))
        .route("/classes/{session_id}/whiteboard", get(show_board).post(rewrite))
        .route("/classes/{session_id}/remove", post(remove))
}

async fn show_new(viewer: Viewer) -> Result {
    let minutes = viewer.run(ShowSettings {}).await?.minutes;
    let form = Form::default().with("date", viewer.context.today()).with_all("minutes", minutes);
    new_page(&viewer, &form, &[], None).await
}

async fn create(viewer: Viewer, form: Form) -> Result {
    let written = match whiteboard::read(&viewer, &form).await {
        Ok(Board::Blank) => None,
        Ok(Board::Read(template)) => Some(template),
        Ok(Board::Unclear(questions)) => return new_page(&viewer, &form, &questions, None).await,
        Err(failure) => return new_page(&viewer, &form, &[], Some(&failure)).await,
    };
    let attempt = async {
        let class: CreateClass = form.decode()?;
        viewer.run(CreateClass { template: written.or(class.template.clone()), ..class }).await
    };
    match attempt.await {
        Ok(class) => see(&path(&class.heading.session_id, "")),
        Err(failure) => new_page(&viewer, &form, &[], Some(&failure)).await,
    }
}

async fn new_page(
    viewer: &Viewer,
    form: &Form,
    questions: &[UnclearName],
    failure: Option<&Failure>,
) -> Result {
    let settings = viewer.run(ShowSettings {}).await?;
    let body = html! {
        form.stack method="post" action="/classes/new" {
            (ui::error(failure))
            (basics(form, &settings, None))
            (whiteboard::fields(form, questions))
            (form.field("number", "minutes", "Length in minutes").hint("Left blank, it is your usual length, if you have set one."))
            button.primary.large { "Create class" }
        }
    };
    sheet(viewer, "New class", "", "/", body).after(failure).ok()
}

async fn show(viewer: Viewer, form: Form) -> Result {
    let class = viewer.run(ShowClass { session_id: session_id(&form)? }).await?;
    let settings = viewer.run(ShowSettings {}).await?;
    let ClassDetails { heading, warmup, minutes, share, .. } = &class;
    let stored = (Form::default().with("name", &heading.name).with("date", heading.date))
        .with_all("time", heading.time.map(|time| time.strftime("%H:%M")))
        .with("template", &heading.template)
        .with("warmup", warmup);
    let (id, a_blank_is) =
        (&heading.session_id, if class.equipment.is_some() { "none" } else { "plenty" });
    let body = html! {
        form.stack method="post" action=(path(id, "/setup")) data-inplace="Saved."
            data-confirm=[(heading.status == Status::Planned).then_some(DROPS_THE_PLAN)] data-confirm-if="template" {
            (ui::hidden("version", heading.version))
            (ui::hidden("_tab", form.get("_tab")))
            (ui::hidden("_a_blank_is", a_blank_is))
            (basics(&stored, &settings, Some(&class)))
            p { a.button href=(path(id, "/whiteboard")) { "Write the class yourself" } }
            (equipment::usage_fields(&Usage { minutes: *minutes, share: share.clone() }))
            h2 { "Equipment today" }
            (equipment::fields(&settings.equipment_kinds, class.equipment.as_ref(), a_blank_is))
            button.primary.large { "Save" }
        }
        form method="post" action=(path(id, "/remove")) data-confirm="Delete this class, with its check-ins and plan?" {
            button.quiet.danger { "Delete this class" }
        }
    };
    sheet(&viewer, "Class set-up", &heading.name, &path(id, ""), body).ok()
}

async fn update(viewer: Viewer, form: Form) -> Result {
    let counts: Option<Room> = equipment::read(&form)?;
    let (any_equipment, warmup) = (counts.is_none(), Some(!form.get("warmup").is_empty()));
    let (equipment, recount) =
        if form.get("_a_blank_is") == "plenty" { (None, counts) } else { (counts, None) };
    let (share, any_length) = (Some(equipment::read_share(&form)?), form.get("minutes").is_empty());
    let name = match form.get("name") {
        "" => template_name(&viewer, &form).await?,
        name => name.to_owned(),
    };
    viewer
        .run(UpdateClass {
            name: Some(name),
            any_time: form.get("time").is_empty(),
            equipment,
            recount,
            any_equipment,
            share,
            any_length,
            warmup,
            ..form.decode()?
        })
        .await?;
    see_tab(&form)
}

/// The name of the template that is chosen, which a class with no name of its own takes.
async fn template_name(viewer: &Viewer, form: &Form) -> Result<String> {
    let class = viewer.run(ShowClass { session_id: session_id(form)? }).await?.heading;
    let Settings { builtin_templates, own_templates, .. } = viewer.run(ShowSettings {}).await?;
    let mut offered = builtin_templates.into_iter().chain(own_templates);
    Ok(offered.find(|it| it.id == form.get("template")).map_or(class.template_name, |it| it.name))
}

async fn show_board(viewer: Viewer, form: Form) -> Result {
    let class = viewer.run(ShowClass { session_id: session_id(&form)? }).await?;
    let catalog = viewer.context.catalog().await?;
    let form = form
        .with("version", class.heading.version)
        .with("_planned", class.heading.status == Status::Planned)
        .with(whiteboard::FIELD, write(&class.blocks, &catalog));
    board_page(&viewer, &form, &[], None)
}

async fn rewrite(viewer: Viewer, form: Form) -> Result {
    let attempt = async {
        match whiteboard::read(&viewer, &form).await? {
            Board::Unclear(questions) => return Ok(questions),
            Board::Read(template) => {
                drop(viewer.run(UpdateClass { template: Some(template), ..form.decode()? }).await?)
            }
            Board::Blank => {}
        }
        Ok(Vec::new())
    };
    match attempt.await {
        Ok(questions) if questions.is_empty() => see(&path(&session_id(&form)?, "/plan")),
        Ok(questions) => board_page(&viewer, &form, &questions, None),
        Err(failure) => board_page(&viewer, &form, &[], Some(&failure)),
    }
}

fn board_page(
    viewer: &Viewer,
    form: &Form,
    questions: &[UnclearName],
    failure: Option<&Failure>,
) -> Result {
    let id = session_id(form)?;
    let body = html! {
        form.stack method="post" action=(path(&id, "/whiteboard"))
            data-confirm=[(form.get("_planned") == "true").then_some(DROPS_THE_PLAN)] {
            (ui::error(failure))
            @for name in ["version", "_planned"] { (ui::hidden(name, form.get(name))) }
            (whiteboard::fields(form, questions))
            button.primary.large { "Save" }
        }
    };
    sheet(viewer, "Whiteboard", "", &path(&id, "/plan"), body).after(failure).ok()
}

async fn remove(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<RemoveClass>()?).await?;
    see("/")
}

fn basics(form: &Form, settings: &Settings, class: Option<&ClassDetails>) -> Markup {
    let offered = settings.builtin_templates.iter().chain(&settings.own_templates);
    let mut templates: Vec<_> = offered.clone().map(|it| (&it.id, &it.name)).collect();
    // The class's own may have been given whole, or removed since.
    let own = class.map(|class| (&class.heading.template, &class.heading.template_name));
    if let Some(own) = own.filter(|(own, _)| templates.iter().all(|(id, _)| id != own)) {
        templates.push(own);
    }
    html! {
        (form.field("text", "name", "Name").hint("Such as Tuesday Strength. Left blank, it is the template's."))
        div.fields { (form.field("date", "date", "Date").required()) (form.field("time", "time", "Time")) }
        div {
            (form.select("template", "Template", templates))
            details {
                summary { "What each template is" }
                @for it in offered.filter(|it| !it.description.is_empty()) { p { b { (it.name) ": " } (it.description) } }
            }
        }
        label.check {
            input type="checkbox" name="warmup" value="true" checked[form.get("warmup") == "true"];
            "Add a warm-up and a cool-down"
        }
    }
}
