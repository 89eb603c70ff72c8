//! Answering the red flags of a visit that was saved without them, and setting one aside.

use axum::Router;
use axum::routing::post;
use maud::{Markup, html};
use spotter_core::care::{Protocol, Urgency};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_core::vocab::Vocabulary;
use spotter_ops::rehab::{ScreenVisit, VisitReply};

use super::{Clinic, path, review, visit_path};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, see, ui};

const TICKED: &str = "red_flags[]";
const NONE: &str = "_none";

pub fn routes() -> Router<Server> {
    Router::new().route("/clinic/{athlete}/visits/{visit}/screening", post(answer))
}

async fn answer(clinic: Clinic, form: Form) -> Result {
    let athlete: UserId = form.get("athlete").parse()?;
    match async { clinic.viewer.run(read(&form)?).await }.await {
        Ok(result) => see(&visit_path(&athlete, result.visit.unwrap_or(1), "")),
        Err(failure) if failure.error.code == Code::RedFlag => see(&path(&athlete, "")),
        Err(failure) => review::page(&clinic, &form.without(TICKED), Some(&failure)).await,
    }
}

fn read(form: &Form) -> Result<ScreenVisit, Failure> {
    if !form.get(NONE).is_empty() {
        return form.clone().with("red_flags", "none").decode();
    }
    if form.get(TICKED).is_empty() {
        return Err(
            Fault::new(Code::MissingField, "tick a red flag, or choose None of these").into()
        );
    }
    form.decode()
}

/// Nothing, unless the flags are unanswered or one awaits a clinician's view.
pub fn question(
    clinic: &Clinic,
    athlete: &UserId,
    shown: &VisitReply,
    protocol: &Protocol,
) -> Markup {
    let (visit, recorded) = (&shown.summary, shown.patient.red_flags.clone().unwrap_or_default());
    if visit.draft {
        return unanswered(clinic, athlete, shown, protocol);
    } else if visit.red_flags.is_empty()
        || visit.red_flags.iter().any(|flag| protocol.is_same_day(flag))
    {
        return html! {};
    }
    html! {
        form.card.stack.tight method="post" action=(visit_path(athlete, visit.visit, "/screening")) {
            h2 { (clinic.say("screening-consider-referring")) }
            p { (clinic.say("screening-there-no-plan-until")) }
            @for flag in recorded.iter() { (ui::hidden(TICKED, flag)) (ui::hidden("considered[]", flag)) }
            div.row { button { (clinic.say("screening-i-have-considered-them")) } }
        }
    }
}

/// "None" has a button of its own, so that nothing is recorded by leaving everything unticked.
fn unanswered(
    clinic: &Clinic,
    athlete: &UserId,
    shown: &VisitReply,
    protocol: &Protocol,
) -> Markup {
    let (visit, notes) = (&shown.summary, shown.patient.notes.as_deref());
    let options = Urgency::ALL.iter().flat_map(|&urgency| clinic.flag_options(protocol, urgency));
    let action = visit_path(athlete, visit.visit, "/screening");
    let is_noted = !visit.red_flags.is_empty();
    let overrule = is_noted.then(|| clinic.say("screening-notes-mention-red-flag"));
    let asking = clinic.say("screening-does-patient-any-these");
    html! {
        section.card.stack.tight {
            h2 { (clinic.say("red-flags")) }
            @if is_noted {
                div.notice.bad {
                    p { (clinic.say("screening-notes-seem-mention")) }
                    @for flag in visit.red_flags.iter() { p { b { (clinic.flag(protocol, flag)) } } }
                    p { q { (notes.unwrap_or_default()) } }
                }
            } @else {
                p { (clinic.say("screening-draft-cant-signed-until")) }
            }
            @if clinic.viewer.may::<ScreenVisit>() {
                form.stack.tight method="post" action=(action) {
                    (Form::default().with_all(TICKED, visit.red_flags.iter()).chips("checkbox", TICKED, asking, options))
                    div.row { button.primary[is_noted] { (clinic.say("screening-record-those-ticked-stop")) } }
                }
                form.row method="post" action=(action) data-confirm=[overrule] {
                    button name=(NONE) value="true" { (clinic.say("none-of-these")) }
                }
            }
        }
    }
}
