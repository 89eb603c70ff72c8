//! Signing a visit off, and the versions of it that were signed.

use axum::Router;
use axum::routing::get;
use maud::{Markup, html};
use spotter_core::code::Code;
use spotter_core::ids::UserId;
use spotter_ops::rehab::{KneeResult, MakeHandout, SignOffVisit, VisitSummary};

use super::{Clinic, review, visit_path};
use crate::server::Server;
use crate::web::icons::Icon;
use crate::web::{Form, Result, see, ui};

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/clinic/{athlete}/visits/{visit}/sign-off", get(review::show).post(sign_off))
}

/// If it is refused, the page shows the visit as it now stands.
async fn sign_off(clinic: Clinic, form: Form) -> Result {
    match clinic.viewer.run(form.decode::<SignOffVisit>()?).await {
        Ok(signed) => see(&visit_path(&form.get("athlete").parse()?, signed.visit, "")),
        Err(failure) => review::page(&clinic, &form, Some(&failure)).await,
    }
}

pub fn standing(clinic: &Clinic, visit: &VisitSummary) -> Markup {
    let warns = |code| visit.warnings.iter().any(|warning| warning.code == code);
    html! {
        @if visit.voided.is_some() { span.badge { (clinic.say("signing-void")) } }
        @else if visit.discharged.is_some() { span.badge { (clinic.say("signing-discharged")) } }
        @else if !visit.red_flags.is_empty() && visit.red_flag_cleared.is_some() { span.badge { (clinic.say("signing-red-flag-cleared")) } }
        @else if !visit.red_flags.is_empty() { span.badge.bad { (clinic.say("red-flag")) } }
        @else if warns(Code::Superseded) { span.badge { (clinic.say("signing-replaced")) } }
        @else if visit.signed_off.is_some() { span.badge.good { (Icon::CHECK) (clinic.say("signing-signed-off")) } }
        @else if visit.draft { span.badge.warn { (clinic.say("signing-draft")) } }
        @else { span.badge.warn { (clinic.say("signing-not-signed-off")) } }
        @if warns(Code::RuledOut) || warns(Code::RulesChanged) { span.badge.bad { (clinic.say("signing-out-of-date")) } }
    }
}

pub fn next_step(
    clinic: &Clinic,
    athlete: &UserId,
    visit: &VisitSummary,
    result: &KneeResult,
) -> Markup {
    let signed = |rest: &str| version_path(athlete, visit, visit.version) + rest;
    html! {
        @if visit.signed_off.is_some() {
            a.button.primary href=(signed("/handout")) { (clinic.say("signing-handout")) }
            @if clinic.viewer.may::<MakeHandout>() && visit.discharged.is_none() && visit.signed_versions.iter().all(|it| it.version <= visit.version) {
                form method="post" action=(visit_path(athlete, visit.visit, "/handout")) {
                    button { (clinic.say("signing-with-a-qr-code")) }
                }
            }
            a.button href=(signed("/fhir")) { (clinic.say("signing-fhir")) }
        } @else if !visit.draft && clinic.viewer.may::<SignOffVisit>() {
            form method="post" action=(visit_path(athlete, visit.visit, "/sign-off")) {
                (ui::hidden("mark", result.mark.as_deref().unwrap_or_default()))
                button.primary { (clinic.say("signing-sign-off")) }
            }
        }
    }
}

/// Nothing, unless a version other than the one on show was signed.
pub fn versions(clinic: &Clinic, athlete: &UserId, visit: &VisitSummary) -> Markup {
    let others = visit.signed_versions.iter().rev().filter(|it| it.version != visit.version);
    html! {
        @if others.clone().next().is_some() {
            section.card.stack.tight {
                h2 { (clinic.say("signing-other-signed-versions")) }
                ul.list.links {
                    @for signed in others {
                        @let day = clinic.day(signed.signature.at.to_zoned(clinic.viewer.context.zone()).date());
                        @let name = version_name(clinic, signed.version);
                        (ui::link_row(&version_path(athlete, visit, signed.version), html! {}, &name, &day, html! {}))
                    }
                }
            }
        }
    }
}

pub fn version_name(clinic: &Clinic, version: u32) -> String {
    clinic.say_with("signing-version", [("version", version.into())])
}

fn version_path(athlete: &UserId, visit: &VisitSummary, version: u32) -> String {
    visit_path(athlete, visit.visit, &format!("/versions/{version}"))
}
