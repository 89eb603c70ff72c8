//! One visit: its plan, its review, and what was entered.

use axum::Router;
use axum::routing::get;
use maud::{Markup, html};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::rehab::Reason;
use spotter_core::vocab::Vocabulary;
use spotter_ops::rehab::{ChangePlan, ShowVisit};

use super::plan::{self, Editing};
use super::report::{checks, entered, scores, sentences, stages};
use super::{Clinic, closing, path, screening, signing, visit_path};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, ui};

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/clinic/{athlete}/visits/{visit}", get(show))
        .route("/clinic/{athlete}/visits/{visit}/versions/{version}", get(show))
}

pub async fn show(clinic: Clinic, form: Form) -> Result {
    page(&clinic, &form, None).await
}

pub async fn page(clinic: &Clinic, form: &Form, failure: Option<&Failure>) -> Result {
    let athlete = clinic.athlete(form).await?;
    let which = ["athlete", "visit", "version"]
        .iter()
        .fold(Form::default(), |it, name| it.with(name, form.get(name)));
    let shown = clinic.viewer.run(which.decode::<ShowVisit>()?).await?;
    let (visit, result) = (&shown.summary, shown.result.as_ref());
    let protocol = clinic.protocol(&visit.protocol).await?;
    let may_change = clinic.viewer.may::<ChangePlan>()
        && form.get("version").is_empty()
        && visit.voided.is_none();
    let action = visit_path(&athlete.id, visit.visit, "/changes");
    let editing = (may_change && visit.discharged.is_none()).then_some(Editing {
        action,
        shown: &shown,
        sent: form,
        failure,
    });
    let catalog = clinic.viewer.context.catalog().await?;
    let body = html! {
        (refusal(clinic, form, failure))
        (closing::notices(clinic, &shown))
        @if may_change { (screening::question(clinic, &athlete.id, &shown, &protocol)) }
        (clinic.objections(visit))
        @if let Some(plan) = result.map(|result| &result.prescription) {
            (clinic.warnings(plan.warnings.iter().filter(|it| it.code != Code::Draft && !visit.warnings.contains(it))))
            (plan::card(clinic, plan, &shown, editing.as_ref(), &catalog))
            @if let Some(knee) = &plan.stages { (checks(clinic, knee)) (stages(clinic, knee)) }
            div.halves {
                (scores(clinic, visit, plan))
                (clinic.restrictions(plan.restrictions.avoid_demands))
            }
        } @else if !visit.red_flags.is_empty() || athlete.is_on_hold() {
            div.notice.bad {
                @for flag in visit.red_flags.iter() { b { (clinic.flag(&protocol, flag)) } }
                @if athlete.is_on_hold() { p { (see_a_doctor(clinic)) } }
            }
        }
        (signing::versions(clinic, &athlete.id, visit))
        (entered(clinic, &shown.patient, &protocol))
        @if may_change { (closing::forms(clinic, &athlete.id, visit)) }
    };
    let actions = html! {
        (signing::standing(clinic, visit))
        @if let Some(result) = result.filter(|_| visit.voided.is_none()) { (signing::next_step(clinic, &athlete.id, visit, result)) }
        a.button href=(path(&athlete.id, "")) { (clinic.say("review-progress")) }
    };
    let mut detail = vec![
        protocol.name.get(clinic.language).to_owned(),
        clinic.visit_name(visit.visit),
        clinic.day(visit.day),
    ];
    detail.extend(
        (visit.version > 1 || visit.signed_versions.len() > 1)
            .then(|| signing::version_name(clinic, visit.version)),
    );
    detail.extend(shown.patient.side.map(|side| clinic.word(side).to_owned()));
    clinic.page(&athlete.distinct_name(), &detail.join(" · "), actions, body).after(failure).ok()
}

pub fn see_a_doctor(clinic: &Clinic) -> &'static str {
    clinic.say("review-after-same-day-red")
}

/// A rejected exercise with its reasons, or any other failure.
fn refusal(clinic: &Clinic, form: &Form, failure: Option<&Failure>) -> Markup {
    let name = form.get("add");
    let Some(Failure { error, .. }) =
        failure.filter(|it| it.error.code == Code::UnsafeExercise && !name.is_empty())
    else {
        return clinic.error(failure);
    };
    let why = |fault: &Fault| match Reason::ALL.iter().find(|it| it.code() == fault.code) {
        Some(&reason) => sentences(clinic, [reason]),
        None => ui::sentence(&fault.message) + " ",
    };
    html! {
        div.notice.bad role="alert" {
            b { (clinic.say_with("review-refused", [("name", name.into())])) }
            p { @for fault in error.details.iter().skip(1) { (why(fault)) } }
            a href="#offered-form" { (clinic.say("review-overrule-choose-another")) }
        }
    }
}
