//! The clinic's pages, in English and Traditional Chinese.

mod alerts;
pub mod at_home;
mod closing;
mod documents;
mod intake;
mod patient;
mod patients;
mod plan;
mod questionnaire;
mod report;
mod review;
mod screening;
mod settings;
mod signing;
mod words;

use axum::Router;
use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::header::ACCEPT_LANGUAGE;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect};
use axum::routing::post;
use axum_extra::extract::CookieJar;
use maud::{Markup, html};
use spotter_core::athlete::Athlete;
use spotter_core::care::Protocol;
use spotter_core::ids::UserId;
use spotter_core::rehab::{DISCLAIMER, Language};
use spotter_core::vocab::Vocabulary;
use spotter_formats::words::Say;
use spotter_ops::athletes::ShowAthlete;
use spotter_ops::rehab::ShowProtocol;

use super::sign_in::on_this_site;
use super::{Form, Page, Problem, Result, Section, Viewer, escaped, ui};
use crate::server::{Server, cookie};

const LANGUAGE_COOKIE: &str = "spotter_language";
const YEAR_SECONDS: u64 = 365 * 24 * 60 * 60;

pub fn routes() -> Router<Server> {
    let pages = [
        alerts::routes(),
        at_home::routes(),
        closing::routes(),
        documents::routes(),
        plan::routes(),
        settings::routes(),
        patient::routes(),
        patients::routes(),
        questionnaire::routes(),
        review::routes(),
        screening::routes(),
        signing::routes(),
    ];
    let language = Router::new().route("/language", post(choose_language));
    pages.into_iter().fold(language, Router::merge)
}

pub fn path(athlete: &UserId, rest: &str) -> String {
    format!("/clinic/{}{rest}", escaped(athlete))
}

fn visit_path(athlete: &UserId, visit: u32, rest: &str) -> String {
    path(athlete, &format!("/visits/{visit}{rest}"))
}

/// A viewer, and the language that they last chose, or else their browser's.
pub struct Clinic {
    pub viewer: Viewer,
    pub language: Language,
    /// Where choosing another language comes back to.
    address: String,
}

impl FromRequestParts<Server> for Clinic {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, server: &Server) -> Result<Self> {
        let cookies = CookieJar::from_headers(&parts.headers);
        let chosen =
            cookies.get(LANGUAGE_COOKIE).and_then(|it| Language::from_canonical(it.value()));
        Ok(Self {
            language: chosen.unwrap_or_else(|| preferred(&parts.headers)),
            address: parts.uri.path().to_owned(),
            viewer: Viewer::from_request_parts(parts, server).await?,
        })
    }
}

/// A browser lists its languages with the one that it prefers first.
pub fn preferred(headers: &HeaderMap) -> Language {
    let listed = headers.get(ACCEPT_LANGUAGE).and_then(|it| it.to_str().ok()).unwrap_or_default();
    match listed.split([',', ';', '-']).next().map(str::trim) {
        Some("zh" | "yue") => Language::Chinese,
        _ => Language::English,
    }
}

fn other_language(language: Language) -> Language {
    match language {
        Language::English => Language::Chinese,
        Language::Chinese => Language::English,
    }
}

impl Clinic {
    async fn athlete(&self, form: &Form) -> Result<Athlete> {
        let athlete = Some(form.get("athlete").parse()?);
        Ok(self.viewer.run(ShowAthlete { athlete }).await?.athlete)
    }

    async fn protocol(&self, id: &str) -> Result<Protocol> {
        Ok(self.viewer.run(ShowProtocol { id: id.to_owned() }).await?)
    }

    fn language_switch(&self) -> Markup {
        let other = other_language(self.language);
        html! {
            form method="post" action="/language" {
                (ui::hidden("next", &self.address))
                button name="language" value=(other) lang=(other) { (other.say("language-name")) }
            }
        }
    }

    fn page(&self, title: &str, detail: &str, actions: Markup, body: Markup) -> Page {
        let actions = html! { (actions) (self.language_switch()) };
        let content = html! {
            (ui::heading(title, detail, actions))
            (body)
            small { (DISCLAIMER.get(self.language)) }
        };
        let page = self.viewer.page(Section::Clinic, title, content);
        page.in_language(self.language.as_str()).with("records.css").with("clinic.css")
    }
}

async fn choose_language(viewer: Viewer, form: Form) -> Result {
    let language = Language::parse(form.get("language"))?;
    let cookie = cookie::set(&viewer.server, LANGUAGE_COOKIE, language.as_str(), YEAR_SECONDS);
    Ok((cookie, Redirect::to(on_this_site(form.get("next")))).into_response())
}
