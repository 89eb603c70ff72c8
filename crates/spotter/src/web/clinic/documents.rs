//! What leaves the clinic: the handout and the FHIR bundle.

use axum::Router;
use axum::response::{Html, IntoResponse};
use axum::routing::get;
use maud::{Markup, html};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::rehab::Language;
use spotter_formats::rehab::handout::STYLE;
use spotter_formats::words::Say;
use spotter_ops::rehab::{KneeResult, MakeHandout, ShowVisit};

use super::{Clinic, other_language, visit_path};
use crate::server::Server;
use crate::web::qr::SiteUrl;
use crate::web::{Form, Result, assets, download};

const LANGUAGE: &str = "_language";

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/clinic/{athlete}/visits/{visit}/handout", get(handout).post(with_a_link))
        .route("/clinic/{athlete}/visits/{visit}/fhir", get(fhir))
        .route("/clinic/{athlete}/visits/{visit}/versions/{version}/handout", get(handout))
        .route("/clinic/{athlete}/visits/{visit}/versions/{version}/fhir", get(fhir))
}

async fn handout(clinic: Clinic, form: Form) -> Result {
    let language = language(&clinic, &form)?;
    let visit = ShowVisit { handout: Some(language), ..form.decode()? };
    printable(
        &result(&clinic, visit).await?.handout.unwrap_or_default(),
        bar(&form, language, "get")?,
    )
}

async fn with_a_link(clinic: Clinic, site_url: SiteUrl, form: Form) -> Result {
    let language = language(&clinic, &form)?;
    let form = form.with("site", site_url.at("")).with("language", language);
    let made = clinic.viewer.run(form.decode::<MakeHandout>()?).await?;
    printable(&made.handout, bar(&form, language, "post")?)
}

/// The patient's may not be the one that the clinician works in.
fn language(clinic: &Clinic, form: &Form) -> Result<Language> {
    Ok(form.all(LANGUAGE).next().map(str::parse).transpose()?.unwrap_or(clinic.language))
}

/// `method` is how this handout was asked for.
fn bar(form: &Form, language: Language, method: &str) -> Result<Markup> {
    let (athlete, other) = (form.get("athlete").parse()?, other_language(language));
    Ok(html! {
        nav {
            a href=(visit_path(&athlete, form.get("visit").parse().unwrap_or(1), "")) { (language.say("handout-back")) }
            form method=(method) { button name=(LANGUAGE) value=(other) lang=(other) { (other.say("language-name")) } }
            button #print { (language.say("handout-print")) }
        }
    })
}

fn printable(page: &str, bar: Markup) -> Result {
    // The content policy allows no inline style, so the same text comes as an asset.
    let links = html! {
        link rel="stylesheet" href=(assets::url("handout.css"));
        link rel="stylesheet" href=(assets::url("handout-bar.css"));
        link rel="icon" href=(assets::url("icon.svg"));
        script type="module" src=(assets::url("print.js")) {}
    };
    let page = page.replacen(&format!("<style>{STYLE}</style>"), &links.0, 1);
    Ok(Html(page.replacen("<header>", &(bar.0 + "<header>"), 1)).into_response())
}

async fn fhir(clinic: Clinic, form: Form) -> Result {
    let bundle = result(&clinic, ShowVisit { fhir: true, ..form.decode()? }).await?.fhir;
    download("visit.json", "application/fhir+json", bundle.unwrap_or_default().to_string())
}

async fn result(clinic: &Clinic, visit: ShowVisit) -> Result<KneeResult> {
    let shown = clinic.viewer.run(visit).await?;
    let unsigned = shown.summary.warnings.into_iter().find(|it| it.code == Code::AwaitsSigning);
    shown.result.ok_or_else(|| match unsigned.filter(|_| shown.summary.exercises.is_empty()) {
        Some(why) => Fault::new(why.code, why.message).into(),
        None => Fault::new(Code::RedFlagHold, "a red flag stops this visit's exercises").into(),
    })
}
