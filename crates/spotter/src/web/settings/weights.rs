//! Which weights the business has.

use axum::Router;
use axum::routing::get;
use maud::html;
use spotter_ops::weights::{SaveWeights, ShowWeights};

use super::frame;
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, see, ui, weights};

const PATH: &str = "/settings/weights";

pub fn routes() -> Router<Server> {
    Router::new().route(PATH, get(show).post(save))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    viewer.context.permit::<SaveWeights>()?;
    let stored = viewer.run(ShowWeights {}).await?.weights;
    let filled = weights::filled(stored.as_ref(), None, &*viewer.context.catalog().await?);
    page(&viewer, &filled.with("saved", form.get("saved")), None).await
}

async fn save(viewer: Viewer, form: Form) -> Result {
    viewer.context.permit::<SaveWeights>()?;
    let catalog = viewer.context.catalog().await?;
    match async { viewer.run(SaveWeights { weights: weights::read(&form, &catalog)? }).await }.await
    {
        Ok(_) => see(&format!("{PATH}?saved=true")),
        Err(failure) => page(&viewer, &form, Some(&failure)).await,
    }
}

async fn page(viewer: &Viewer, form: &Form, failure: Option<&Failure>) -> Result {
    let catalog = viewer.context.catalog().await?;
    let body = html! {
        form.card.stack method="post" action=(PATH) {
            div {
                h2 { "What there is to lift" }
                p.muted { "Planned loads are ones that these can make. What you leave blank is as in a usual gym." }
            }
            (ui::notices("good", form.all("saved").map(|_| "saved, and the plans still to come follow")))
            (ui::error(failure))
            (weights::fields(form, &catalog, "Use a usual gym's"))
        }
    };
    frame(viewer, "Weights", body).with("coach.css").after(failure).ok()
}
