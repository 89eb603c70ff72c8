//! The clinic's name, phone, thresholds and protocols.

use axum::Router;
use axum::routing::{get, post};
use maud::html;
use spotter_formats::{Source, json};
use spotter_ops::rehab::{
    ListProtocols, RemoveProtocol, SaveClinicSettings, SaveProtocol, ShowClinicSettings,
};

use super::Clinic;
use crate::server::{Failure, Server};
use crate::web::{Form, Result, escaped, see, ui};

pub const PATH: &str = "/clinic-settings";
const FILE: &str = "_file";

pub fn routes() -> Router<Server> {
    Router::new()
        .route(PATH, get(show).post(save))
        .route("/clinic-settings/protocols", post(save_protocol))
        .route("/clinic-settings/protocols/remove", post(remove_protocol))
}

async fn show(clinic: Clinic, form: Form) -> Result {
    let copied = match form.get("copy") {
        "" => String::new(),
        id => serde_json::to_string_pretty(&clinic.protocol(id).await?).unwrap_or_default(),
    };
    page(&clinic, &Form::default().with(FILE, copied), None).await
}

async fn save(clinic: Clinic, form: Form) -> Result {
    let attempt = async {
        let (name, phone) = (Some(form.get("name").to_owned()), Some(form.get("phone").to_owned()));
        clinic.viewer.run(SaveClinicSettings { name, phone, ..form.decode()? }).await
    };
    after(&clinic, &form, attempt.await.err()).await
}

async fn save_protocol(clinic: Clinic, form: Form) -> Result {
    let attempt = async {
        let protocol = json::read(&Source::new("the protocol", form.get(FILE))?)?;
        clinic.viewer.run(SaveProtocol { protocol }).await
    };
    after(&clinic, &form, attempt.await.err()).await
}

async fn remove_protocol(clinic: Clinic, form: Form) -> Result {
    let attempt = async { clinic.viewer.run(form.decode::<RemoveProtocol>()?).await };
    after(&clinic, &form, attempt.await.err()).await
}

async fn after(clinic: &Clinic, form: &Form, failure: Option<Failure>) -> Result {
    match failure {
        None => see(PATH),
        Some(failure) => page(clinic, form, Some(&failure)).await,
    }
}

async fn page(clinic: &Clinic, sent: &Form, failure: Option<&Failure>) -> Result {
    let settings = clinic.viewer.run(ShowClinicSettings {}).await?;
    let protocols = clinic.viewer.run(ListProtocols {}).await?.protocols;
    let stored = Form::of(&settings.thresholds)
        .with_all("name", settings.name)
        .with_all("phone", settings.phone);
    let form = if sent.get("most_pain").is_empty() { &stored } else { sent };
    let number = |name, label| form.field("number", name, label).required();
    let body = html! {
        (clinic.error(failure))
        form.card.stack method="post" action=(PATH) {
            h2 { (clinic.say("settings-on-handouts-and-phones")) }
            div.halves {
                (form.field("text", "name", clinic.say("settings-clinic-name")))
                (form.field("tel", "phone", clinic.say("settings-phone")))
            }
            h2 { (clinic.say("settings-stepping-at-home")) }
            p.muted { (clinic.say("settings-pain-effort-out-10")) }
            div.halves {
                (number("easy_sessions", clinic.say("settings-up-after-many-easy")))
                (number("easy_pain", clinic.say("settings-easy-pain-up")))
                (number("easy_effort", clinic.say("settings-and-effort-up-to")))
                (number("most_pain", clinic.say("settings-down-at-pain-over")))
                (number("downs", clinic.say("settings-list-after-many-steps")))
                (number("idle_days", clinic.say("settings-many-days-nothing")))
            }
            div.row { button.primary { (clinic.say("save")) } }
        }
        section #protocols .card.stack {
            h2 { (clinic.say("settings-protocols")) }
            ul.list {
                @for each in &protocols {
                    li {
                        span.grow { b { (each.name.get(clinic.language)) } " " small { (each.scope.get(clinic.language)) } }
                        a.button href={ (PATH) "?copy=" (escaped(&each.id)) "#file" } { (clinic.say("settings-open")) span.unseen { " " (each.id) } }
                        @if each.own {
                            form method="post" action={ (PATH) "/protocols/remove" } data-confirm=(clinic.say("settings-remove-your-own-version")) {
                                (ui::hidden("id", &each.id)) button.danger { (clinic.say("remove")) }
                            }
                        }
                    }
                }
            }
            form #file .stack.tight method="post" action={ (PATH) "/protocols" } {
                label.field {
                    span { (clinic.say("settings-a-protocol-file")) }
                    textarea.file name=(FILE) rows="14" spellcheck="false" required { (sent.get(FILE)) }
                }
                div.row { button { (clinic.say("settings-check-and-save")) } }
            }
        }
    };
    let back = html! { a.button href="/clinic" { (clinic.say("settings-back")) } };
    clinic.page(clinic.say("settings-clinic-settings"), "", back, body).after(failure).ok()
}
