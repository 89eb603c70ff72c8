//! An assessment's form, with the knee's questionnaire and test. `clinic.js` saves it as it is filled in.

use axum::Router;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse};
use axum::routing::{get, post};
use maud::{Markup, html};
use serde_json::json;
use spotter_core::care::KNEE;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_core::rehab::{Alignment, FormItem, Intake, Item, Norms, Scale, Sway, ToeTouch};
use spotter_core::vocab::Vocabulary;
use spotter_ops::conditions::ListConditions;
use spotter_ops::rehab::{
    AmendVisit, DiscardKneeDraft, FinishKneeDraft, KneeDraft, SaveKneeDraft, ShowKneeDraft,
    ShowKneeForm, ShowVisit,
};

use super::{Clinic, intake, path, visit_path};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, see, ui};

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/clinic/{athlete}/questionnaire", get(show).post(finish))
        .route("/clinic/{athlete}/draft", post(save))
        .route("/clinic/{athlete}/discard", post(discard))
        .route("/clinic/{athlete}/visits/{visit}/amend", get(show_saved).post(amend))
}

async fn show(clinic: Clinic, form: Form) -> Result {
    let draft = clinic.viewer.run(form.decode::<ShowKneeDraft>()?).await?;
    page(&clinic, &as_form(&draft, &form).marked_saved(), None).await
}

/// `draft` as the fields of the page at the address that `asked` came to.
fn as_form(draft: &KneeDraft, asked: &Form) -> Form {
    // The page has fields of its own for goals, and none for limits.
    let form = Form::of(draft)
        .without("is_started")
        .without("patient.goals[]")
        .without("patient.limits[]");
    intake::with_own_fields(form.with("athlete", asked.get("athlete")), &draft.patient)
}

async fn show_saved(clinic: Clinic, form: Form) -> Result {
    let shown = clinic.viewer.run(form.decode::<ShowVisit>()?).await?;
    let norms =
        shown.result.and_then(|it| it.prescription.stages).map(|it| it.scores.sts_assessment.norms);
    let patient =
        Intake { assessed_on: Some(shown.summary.day), ..shown.patient }.on_one_to_five()?;
    let saved = Form::of(&json!({"patient": patient, "norms": norms}));
    let saved = saved.with("athlete", form.get("athlete")).with("visit", form.get("visit"));
    page(&clinic, &intake::with_own_fields(saved, &patient), None).await
}

async fn amend(clinic: Clinic, form: Form) -> Result {
    let athlete: UserId = form.get("athlete").parse()?;
    let attempt = async {
        let mut amend: AmendVisit = form.decode()?;
        intake::read_own_fields(&form, &mut amend.patient)?;
        // The form has no field for these.
        let show =
            ShowVisit { athlete: amend.athlete.clone(), visit: amend.visit, ..Default::default() };
        let Intake { id, name, limits, considered, .. } = clinic.viewer.run(show).await?.patient;
        let ticked = amend.patient.red_flags.clone().unwrap_or_default();
        let considered = considered.iter().filter(|flag| ticked.contains(flag)).collect();
        amend.patient = Intake { id, name, limits, considered, ..amend.patient };
        clinic.viewer.run(amend).await.map(|result| result.visit)
    };
    after(&clinic, &form, &athlete, attempt.await).await
}

async fn after(
    clinic: &Clinic,
    form: &Form,
    athlete: &UserId,
    saved: Result<Option<u32>, Failure>,
) -> Result {
    match saved {
        Ok(visit) => see(&visit_path(athlete, visit.unwrap_or(1), "")),
        Err(failure) if failure.error.code == Code::RedFlag => see(&path(athlete, "")),
        Err(failure) => page(clinic, form, Some(&failure)).await,
    }
}

/// A field that is refused holds up no other, since one of those may be a red flag.
async fn save(clinic: Clinic, form: Form) -> Result {
    let Err(failure) = keep(&clinic, &form).await else {
        return Ok(StatusCode::NO_CONTENT.into_response());
    };
    let refused: Vec<_> =
        failure.error.details.iter().filter_map(|it| it.place.as_deref()).collect();
    let rest = form.undoing(&refused);
    let is_kept = !refused.is_empty() && keep(&clinic, &rest).await.is_ok();
    let form = if is_kept { rest.marked_saved() } else { form };
    Ok((
        failure.status,
        Html(html! { (form.before_field()) (clinic.error(Some(&failure))) }.into_string()),
    )
        .into_response())
}

/// What was changed on this device, over what any other has saved: to store, and as a form.
async fn merge(clinic: &Clinic, form: &Form) -> Result<(SaveKneeDraft, Form), Failure> {
    let protocol = Some(form.all("patient.protocol").next().unwrap_or(KNEE).to_owned());
    let show = ShowKneeDraft { athlete: form.get("athlete").parse()?, protocol };
    let stored = clinic.viewer.run(show).await?;
    let merged = form.changes_over(as_form(&stored, form), &intake::goal_fields());
    let mut draft = SaveKneeDraft { merged_with: Some(stored), ..merged.decode()? };
    intake::read_own_fields(&merged, &mut draft.patient)?;
    Ok((draft, merged.marked_saved()))
}

async fn keep(clinic: &Clinic, form: &Form) -> Result<(), Failure> {
    clinic.viewer.run(merge(clinic, form).await?.0).await.map(drop)
}

async fn finish(clinic: Clinic, mut form: Form) -> Result {
    let athlete: UserId = form.get("athlete").parse()?;
    let attempt = async {
        let (draft, saved) = merge(&clinic, &form).await?;
        // Back, or a device that was left open, sends this once the visit has been saved.
        let is_blank = |it: &KneeDraft| !it.is_started && json!(it.patient) == json!(draft.patient);
        if draft.merged_with.as_ref().is_some_and(is_blank) {
            let message = "nothing new has been entered, so no visit was added";
            return Err(Fault::new(Code::MissingField, message).into());
        }
        clinic.viewer.run(draft).await?;
        form = saved;
        clinic.viewer.run(FinishKneeDraft { athlete: athlete.clone() }).await.map(|it| it.visit)
    };
    let outcome = attempt.await;
    after(&clinic, &form, &athlete, outcome).await
}

async fn discard(clinic: Clinic, form: Form) -> Result {
    see(&path(&clinic.viewer.run(form.decode::<DiscardKneeDraft>()?).await?.athlete, ""))
}

/// With a `visit` in `form` it corrects that visit, and saves nothing until it is sent.
async fn page(clinic: &Clinic, form: &Form, failure: Option<&Failure>) -> Result {
    let athlete = clinic.athlete(form).await?;
    let named = form.get("patient.protocol");
    let protocol = clinic.protocol(if named.is_empty() { KNEE } else { named }).await?;
    let text = clinic.viewer.run(ShowKneeForm { language: clinic.language }).await?;
    let conditions = clinic.viewer.run(ListConditions {}).await?.conditions;
    let (at, amended) = (|rest| path(&athlete.id, rest), form.get("visit").parse::<u32>().ok());
    let action =
        amended.map_or_else(|| at("/questionnaire"), |it| visit_path(&athlete.id, it, "/amend"));
    let body = html! {
        // After Back, a browser would fill it in again with the answers of a visit that is saved.
        form #questionnaire .stack.questionnaire method="post" action=(action) autocomplete="off" data-save=[amended.is_none().then(|| at("/draft"))] {
            (clinic.error(failure))
            p.muted { (protocol.scope.get(clinic.language)) }
            (ui::hidden("patient.scale", Scale::OneToFive))
            (ui::hidden("patient.protocol", named))
            (form.before_field())
            @if amended.is_some() {
                div.card { (form.field("text", "reason", clinic.say("questionnaire-why-answers-being-corrected")).required()) }
            }
            (intake::red_flags(clinic, form, &protocol))
            (intake::person(clinic, form, &conditions))
            (intake::pain_and_goals(clinic, form))
            @if protocol.knee_stages {
                p.notice.info { (text.notice) " " (clinic.say("questionnaire-rules-need-squatting-twisting")) }
                @for section in &text.sections {
                    section.card.stack {
                        h2 { (section.title) }
                        @for each in &section.items { (item(form, each)) }
                    }
                }
                (tests(clinic, form))
            }
            (intake::tests(clinic, form, &protocol))
            (intake::day_and_notes(clinic, form))
            (finish_bar(clinic, protocol.knee_stages))
        }
    };
    let question = clinic.say("questionnaire-throw-away-these-answers");
    let discard = html! {
        @if amended.is_none() {
            form method="post" action=(at("/discard")) data-confirm=(question) {
                button.quiet { (clinic.say("questionnaire-discard")) }
            }
        }
    };
    let state = amended
        .map_or(clinic.say("questionnaire-saved-as-you-go").to_owned(), |it| clinic.visit_name(it));
    let detail = format!("{} · {state}", protocol.name.get(clinic.language));
    clinic
        .page(&athlete.distinct_name(), &detail, discard, body)
        .with("clinic.js")
        .after(failure)
        .ok()
}

fn item(form: &Form, FormItem { item, text, choices }: &FormItem) -> Markup {
    let name = format!("patient.answers.{item}");
    html! {
        div.item role="radiogroup" aria-labelledby=(item) {
            span id=(item) { small { (item) " " } (text) }
            div.chips.scale {
                @for (answer, choice) in Scale::OneToFive.range().zip(choices) {
                    label {
                        input type="radio" name=(name) value=(answer) checked[form.get(&name) == answer.to_string()];
                        span { (choice) }
                    }
                }
            }
        }
    }
}

fn tests(clinic: &Clinic, form: &Form) -> Markup {
    let norms = [
        (Norms::HongKong, clinic.say("questionnaire-hong-kong")),
        (Norms::UnitedStates, clinic.say("questionnaire-united-states")),
    ];
    html! {
        section.card.stack {
            h2 { (clinic.say("questionnaire-sit-to-stand")) }
            p.muted {
                (clinic.say("questionnaire-use-43-cm-armless"))
            }
            div.stopwatch {
                span role="timer" data-over=(clinic.say("questionnaire-time-is-up")) { "0:30" }
                button #start .large type="button" data-again=(clinic.say("questionnaire-restart")) { (clinic.say("questionnaire-start")) }
                button #stand .volt.large type="button" { (clinic.say("questionnaire-add-stand")) }
            }
            div.halves {
                (form.field("number", "patient.sts_assessment.repetition_count", clinic.say("questionnaire-stands")))
                (form.select("norms", clinic.say("questionnaire-norms"), norms))
                (form.chips("radio", "patient.sts_assessment.trunk_sway", clinic.say("trunk-sway"), clinic.options::<Sway>()))
                (form.chips("radio", "patient.sts_assessment.hip_sway", clinic.say("hip-sway"), clinic.options::<Sway>()))
                (form.chips("radio", "patient.sts_assessment.knee_alignment", clinic.say("knee-alignment"), clinic.options::<Alignment>()))
                (form.chips("radio", "patient.flexibility.toe_touch_test", clinic.say("toe-touch"), clinic.options::<ToeTouch>()))
            }
        }
    }
}

fn finish_bar(clinic: &Clinic, has_items: bool) -> Markup {
    html! {
        div.card.finish {
            div.grow {
                div #refusal {}
                div #signed-out .notice.warn hidden {
                    p { (clinic.say("questionnaire-signed-out")) }
                    a href="/sign-in" target="_blank" { (clinic.say("questionnaire-sign-in-again")) }
                }
                div.row.spread {
                    small hidden[!has_items] { span #answered { "0" } " / " (Item::ALL.len()) }
                    small #saved role="status" data-saved=(clinic.say("questionnaire-saved"))
                        data-saving=(clinic.say("questionnaire-saving"))
                        data-failed=(clinic.say("questionnaire-not-saved-yet")) {}
                }
                progress hidden[!has_items] max=(Item::ALL.len()) value="0" aria-label=(clinic.say("questionnaire-answered")) {}
            }
            button.primary { (clinic.say("questionnaire-recommend")) }
        }
    }
}
