//! The clinic's front page: who needs a clinician, who is being seen, and starting with somebody new.

use axum::Router;
use axum::routing::get;
use maud::{Markup, html};
use spotter_core::athlete::Athlete;
use spotter_core::ids::UserId;
use spotter_ops::Role;
use spotter_ops::athletes::SearchAthletes;
use spotter_ops::rehab::{ListAlerts, ListPatients, ListProtocols, ListedPatient};

use super::{Clinic, alerts, path, settings};
use crate::server::{Failure, Server};
use crate::web::athlete::namesake;
use crate::web::icons::Icon;
use crate::web::{Form, Result, escaped, seat_path, see, ui};

pub fn routes() -> Router<Server> {
    Router::new().route("/clinic", get(show).post(add))
}

async fn show(clinic: Clinic, form: Form) -> Result {
    page(&clinic, &form, None).await
}

async fn add(clinic: Clinic, form: Form) -> Result {
    match async { clinic.viewer.run(namesake::read(&form)?).await }.await {
        Ok(added) => see(&start(&added.athlete.id, &form)),
        Err(failure) => page(&clinic, &form, Some(&failure)).await,
    }
}

fn start(athlete: &UserId, form: &Form) -> String {
    path(athlete, &format!("/questionnaire?protocol={}", escaped(form.get("_protocol"))))
}

async fn page(clinic: &Clinic, form: &Form, failure: Option<&Failure>) -> Result {
    let title = clinic.say("clinic");
    if !clinic.viewer.may::<ListPatients>() {
        return clinic.page(title, "", html! {}, closed(clinic)).ok();
    }
    let results = match form.get("query") {
        "" => lately_seen(clinic, &clinic.viewer.run(ListPatients {}).await?.patients),
        query => found(clinic, query).await?,
    };
    let needing = alerts::list(clinic, &clinic.viewer.run(ListAlerts {}).await?);
    let protocols = clinic.viewer.run(ListProtocols {}).await?.protocols;
    let protocols = protocols.iter().map(|it| (&it.id, it.name.get(clinic.language)));
    let namesakes = namesake::namesakes(&clinic.viewer, failure).await;
    let asking = (clinic.say("patients-namesake-question"), clinic.say("patients-somebody-new"));
    let open = |it: &Athlete, name: &str| {
        html! {
            a.button href=(start(&it.id, form)) { (clinic.say("patients-yes")) (name) }
        }
    };
    let body = html! {
        div.split {
            div.stack {
                (needing)
                form role="search" action="/clinic" data-search {
                    (form.field("search", "query", clinic.say("patients-find-patient-gym-member")))
                }
                div #results { (results) }
            }
            form.card.stack method="post" action="/clinic" {
                h2 { (clinic.say("patients-new-patient")) }
                @if namesakes.is_empty() { (clinic.error(failure)) }
                (form.field("text", "name", clinic.say("patients-name")).required())
                (form.field("text", "user_id", clinic.say("patients-reference")))
                (form.select("_protocol", clinic.say("protocol"), protocols))
                button.primary.large { (clinic.say("patients-start-the-questionnaire")) }
                @if !namesakes.is_empty() { (namesake::question(&namesakes, asking, open)) }
                small {
                    (clinic.say("patients-they-train-here-find"))
                }
            }
        }
    };
    let settings = html! { a.button href=(settings::PATH) { (clinic.say("patients-protocols-and-settings")) } };
    clinic
        .page(title, clinic.say("patients-care-plans"), settings, body)
        .with("search.js")
        .after(failure)
        .ok()
}

fn closed(clinic: &Clinic) -> Markup {
    let seat = clinic.viewer.server.seats().iter().find(|seat| seat.role == Role::Clinician);
    let action = html! {
        @if let Some(seat) = seat {
            a.button.primary href=(seat_path(seat)) { (clinic.say("patients-try-clinician")) }
        } @else if clinic.viewer.me.account.role == Role::Owner {
            a.button.primary href="/settings/staff" { (clinic.say("patients-add-a-clinician")) }
        }
    };
    let title = clinic.say("patients-assessments-are-for-clinicians");
    let advice = clinic.say("patients-only-clinician-account-opens");
    ui::empty(Icon::PULSE, title, advice, action)
}

fn lately_seen(clinic: &Clinic, patients: &[ListedPatient]) -> Markup {
    if patients.is_empty() {
        let advice = clinic.say("patients-visit-few-questions-tests");
        return ui::empty(Icon::PULSE, clinic.say("no-visits-yet"), advice, html! {});
    }
    html! {
        ul.card.list.links {
            @for patient in patients {
                (row(&patient.athlete, &patient.name, &last_seen(clinic, patient), html! {
                    @if patient.is_on_hold { span.badge.bad { (clinic.say("patients-on-hold")) } }
                    @if patient.has_draft { span.badge.info { (clinic.say("patients-under-way")) } }
                }))
            }
        }
    }
}

fn last_seen(clinic: &Clinic, &ListedPatient { visits, last_visit, .. }: &ListedPatient) -> String {
    let Some(day) = last_visit.map(|day| clinic.day(day)) else { return String::new() };
    clinic.say_with("patients-last-seen", [("visits", visits.into()), ("day", day.into())])
}

async fn found(clinic: &Clinic, query: &str) -> Result<Markup> {
    let athletes = clinic.viewer.run(SearchAthletes { query: query.to_owned() }).await?.athletes;
    Ok(html! {
        ul.card.list.links {
            @for athlete in &athletes { (row(&athlete.id, &athlete.distinct_name(), &clinic.birthday(athlete).unwrap_or_default(), html! {})) }
            @if athletes.is_empty() { li { p.muted { (clinic.say("patients-nobody-has-that-name")) } } }
        }
    })
}

fn row(id: &UserId, name: &str, detail: &str, badges: Markup) -> Markup {
    ui::link_row(&path(id, ""), ui::avatar(name), name, detail, badges)
}
