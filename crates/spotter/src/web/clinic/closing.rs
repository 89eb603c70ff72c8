//! Correcting, voiding and discharging from a visit's page.

use axum::Router;
use axum::routing::post;
use maud::{Markup, html};
use spotter_core::care::Closing;
use spotter_core::ids::UserId;
use spotter_ops::rehab::{Discharge, VisitList, VisitReply, VisitSummary, VoidVisit};

use super::{Clinic, path, review, visit_path};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, see};

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/clinic/{athlete}/visits/{visit}/void", post(void))
        .route("/clinic/{athlete}/visits/{visit}/discharge", post(discharge))
}

async fn void(clinic: Clinic, form: Form) -> Result {
    let voided = async { clinic.viewer.run(form.decode::<VoidVisit>()?).await }.await;
    after(&clinic, &form, voided).await
}

async fn discharge(clinic: Clinic, form: Form) -> Result {
    let discharged = async { clinic.viewer.run(form.decode::<Discharge>()?).await }.await;
    after(&clinic, &form, discharged).await
}

async fn after(clinic: &Clinic, form: &Form, outcome: Result<VisitList, Failure>) -> Result {
    match outcome {
        Ok(list) => see(&path(&list.athlete, "")),
        Err(failure) => review::page(clinic, form, Some(&failure)).await,
    }
}

pub fn notices(clinic: &Clinic, shown: &VisitReply) -> Markup {
    let visit = &shown.summary;
    let notice = |tone: &str, what: &str, it: &Closing| {
        let day = clinic.day(it.signature.at.to_zoned(clinic.viewer.context.zone()).date());
        html! { p.notice.(tone) { span { b { (what) } " " (day) ", " (shown.who(&it.signature)) ": " q { (it.reason) } } } }
    };
    html! {
        @if let Some(it) = &visit.voided { (notice("bad", clinic.say("closing-is-void"), it)) }
        @if let Some(it) = &visit.discharged { (notice("info", clinic.say("closing-is-discharged"), it)) }
        @if let Some(it) = &visit.red_flag_cleared {
            @let day = clinic.day(it.at.to_zoned(clinic.viewer.context.zone()).date());
            p.notice.good { span { b { (clinic.say("signing-red-flag-cleared")) } " · " (day) ", " (shown.who(it)) } }
        }
        @for it in &visit.amendments { (notice("info", clinic.say("closing-answers-corrected"), it)) }
    }
}

pub fn forms(clinic: &Clinic, athlete: &UserId, visit: &VisitSummary) -> Markup {
    let (at, form) = (|rest| visit_path(athlete, visit.visit, rest), Form::default());
    let is_open = visit.discharged.is_none();
    let question = clinic.say("closing-confirm-void");
    html! {
        section.card.stack.tight {
            h2 { (clinic.say("closing-correct-or-end")) }
            @if is_open { div.row { a.button href=(at("/amend")) { (clinic.say("closing-correct-the-answers")) } } }
            @if is_open && visit.signed_off.is_some() {
                details {
                    summary { (clinic.say("closing-discharge")) }
                    form.stack.tight method="post" action=(at("/discharge")) {
                        (form.field("text", "reason", clinic.say("closing-why-plan-over")).required())
                        (form.check("lift_limits", clinic.say("closing-also-lift-limits-classes")))
                        div.row { button { (clinic.say("closing-end-the-plan")) } }
                    }
                }
            }
            details {
                summary { (clinic.say("closing-void-this-visit")) }
                form.stack.tight method="post" action=(at("/void")) data-confirm=(question) {
                    (form.field("text", "reason", clinic.say("closing-why-should-not-count")).required())
                    div.row { button.danger { (clinic.say("closing-void-it")) } }
                }
            }
        }
    }
}
