//! Giving a built-in programme to several people, and what came of giving one.

use axum::Router;
use axum::routing::get;
use maud::html;
use spotter_core::catalog::Equipment;
use spotter_core::programme::{Builtin, Weekday};
use spotter_core::text;
use spotter_core::vocab::Vocabulary;
use spotter_ops::plans::{GiveProgramme, Given};

use super::{page, people};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, athlete, equipment, ui};

const PATH: &str = "/programmes/give";

pub fn routes() -> Router<Server> {
    Router::new().route(PATH, get(show).post(give))
}

async fn show(viewer: Viewer) -> Result {
    let form = Form::default().with("programme.start", viewer.context.today());
    let form = form.with("programme.builtin", Builtin::FullBody3);
    choose(&viewer, &form, equipment::gyms_kit(&viewer).await?, None).await
}

async fn give(viewer: Viewer, form: Form) -> Result {
    let kit = equipment::read_kit(&form)?;
    if people::wants_finding(&form) {
        return choose(&viewer, &form, kit, None).await;
    }
    let given = async {
        let ticked = people::ticked(&form)?;
        // With nobody ticked, the operation says so better than a missing field would.
        let mut request: GiveProgramme = form.clone().with("athletes[]", "nobody").decode()?;
        request.programme.equipment.clone_from(&kit);
        viewer.run(GiveProgramme { athletes: ticked, ..request }).await
    };
    match given.await {
        Ok(given) => outcome(&viewer, &given).await,
        Err(failure) => choose(&viewer, &form, kit, Some(&failure)).await,
    }
}

async fn choose(
    viewer: &Viewer,
    form: &Form,
    kit: Option<Vec<Equipment>>,
    failure: Option<&Failure>,
) -> Result {
    let catalog = viewer.context.catalog().await?;
    let people = people::card(viewer, form, PATH).await?;
    let body = html! {
        form.stack.editor method="post" action=(PATH) {
            (ui::error(failure))
            section.card.stack {
                div.fields {
                    (form.select("programme.builtin", "Programme", Builtin::ALL.iter().map(|it| (it, it.name()))))
                    (form.field("date", "programme.start", "First day").required())
                }
                (form.chips("checkbox", "programme.weekdays[]", "Training days, if they are fixed", ui::options::<Weekday>()))
                (equipment::kit_fields(catalog.kinds(), kit.as_deref()))
                p { a href="/programmes/new" { "Or write your own" } }
            }
            (people)
            div.row.save { button.primary.large { "Give programme" } }
        }
    };
    page(viewer, "Give a programme", "Each person has their own limits and loads.", body, failure)
}

pub async fn outcome(viewer: &Viewer, Given { given, warnings }: &Given) -> Result {
    let everybody =
        people::records(viewer, given.iter().map(|it| it.athlete.clone()).collect()).await?;
    let body = html! {
        (ui::notices("warn", warnings.iter().map(|it| &it.message)))
        ul.card.list.attention {
            @for each in given {
                @let name = everybody.iter().find(|it| it.id == each.athlete).map_or(each.athlete.to_string(), |it| it.distinct_name());
                li {
                    (ui::avatar(&name))
                    div.grow {
                        a href=(athlete::path(&each.athlete, "/programme")) { (name) }
                        (ui::notices("warn", each.warnings.iter().map(|it| &it.message)))
                    }
                }
            }
        }
    };
    let name = given.iter().find_map(|each| each.programme.as_ref()).map_or("", |it| &it.name);
    page(viewer, &format!("Given to {}", text::counted(given.len(), "athlete")), name, body, None)
}
