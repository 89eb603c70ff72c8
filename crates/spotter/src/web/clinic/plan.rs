//! A visit's plan, and the forms that change it.

use axum::Router;
use axum::routing::post;
use maud::{Markup, html};
use spotter_core::care::{Dosing, PlanChange, Prescribed, Report, Words};
use spotter_core::catalog::Catalog;
use spotter_core::code::Code;
use spotter_core::dose::Sides;
use spotter_core::limit::Side;
use spotter_formats::rehab::wording;
use spotter_ops::rehab::{ChangePlan, VisitReply};

use super::{Clinic, review, visit_path};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, guide, see, ui};

const BACK: &str = "#plan";

pub fn routes() -> Router<Server> {
    Router::new().route("/clinic/{athlete}/visits/{visit}/changes", post(change).get(review::show))
}

async fn change(clinic: Clinic, form: Form) -> Result {
    let athlete = form.get("athlete").parse()?;
    match async { clinic.viewer.run(read(&form)?).await }.await {
        Ok(result) => see(&visit_path(&athlete, result.visit.unwrap_or(1), BACK)),
        Err(failure) => review::page(&clinic, &form, Some(&failure)).await,
    }
}

/// A form sends every field, and a cleared one takes its value away.
fn read(form: &Form) -> Result<ChangePlan, Failure> {
    let mut change: PlanChange = form.clone().without("athlete").without("visit").decode()?;
    if change.remove.is_some() {
        (change.dose, change.set) = (None, Dosing::default());
    } else if change.dose.is_some() {
        change.set.cue.get_or_insert_default();
        change.set.load_kg.get_or_insert(0.0);
        change.set.may_step_up = Some(form.get("_stays").is_empty());
        // The range follows a new dose, unless it was changed too.
        change.set.most = change.set.most.filter(|most| most.to_string() != form.get("_most"));
        // A blank ceiling allows no more load than the dose has.
        let is_changed = form.get("set.most_load_kg") != form.get("_most_load");
        change.set.most_load_kg = is_changed.then(|| change.set.most_load_kg.unwrap_or(0.0));
    } else if change.review_on.is_some() || change.aerobic.is_some() {
        change.advice.get_or_insert_default();
    }
    let (athlete, visit) = (Some(form.get("athlete").parse()?), form.get("visit").parse().ok());
    Ok(ChangePlan { athlete, visit, changes: vec![change] })
}

/// What the forms need. There is none for a reader who can't change the plan.
pub struct Editing<'a> {
    pub action: String,
    pub shown: &'a VisitReply,
    /// What was last sent, if it was refused.
    pub sent: &'a Form,
    pub failure: Option<&'a Failure>,
}

pub fn card(
    clinic: &Clinic,
    plan: &Report,
    shown: &VisitReply,
    editing: Option<&Editing>,
    catalog: &Catalog,
) -> Markup {
    let language = clinic.language;
    html! {
        section #plan .card.stack {
            h2 { (clinic.say("plan-the-plan")) }
            @if let Some(reasoning) = &plan.reasoning { p.muted lang="en" { (ui::sentence(reasoning)) } }
            ol.plan {
                @for work in &plan.final_prescription {
                    li {
                        (exercise(clinic, work, plan, shown, catalog))
                        @if let Some(editing) = editing { (dose_form(clinic, work, editing)) }
                    }
                }
            }
            @if let Some(aerobic) = &plan.aerobic {
                p { b { (wording::aerobic(aerobic, language)) } " " (aerobic.progression.get(language)) }
            }
            @for advice in &plan.advice { p { (advice.get(language)) } }
            @if let Some(day) = plan.review_on { p { (clinic.say("plan-review-day")) b { (clinic.day(day)) } } }
            @if let Some(editing) = editing { (add_form(clinic, plan, editing)) (rest_form(clinic, plan, editing)) }
        }
    }
}

fn exercise(
    clinic: &Clinic,
    work: &Prescribed,
    plan: &Report,
    shown: &VisitReply,
    catalog: &Catalog,
) -> Markup {
    let (language, how) = (clinic.language, catalog.guide(work.exercise_id.as_str()));
    let is_ruled_out = shown.summary.ruled_out.contains(&work.exercise_id);
    let rung = |it: &Prescribed| {
        let dose = wording::dose(it.dose, language) + wording::sides(it, plan, language);
        let (name, dose) = (it.name.get(language), dose.trim_end_matches('.').to_owned());
        clinic.say_with("plan-rung", [("name", name.into()), ("dose", dose.into())])
    };
    html! {
        div.work {
            (guide::still(&how, work.name.get(language)))
            div.stack.tight {
                h3 { (work.name.get(language)) }
                p {
                    b { (wording::dose(work.dose, language)) (wording::sides(work, plan, language)) }
                    " " (ui::capitalised(&wording::days(work.days_per_week, language))) (clinic.say("full-stop")) (work.cautions(language))
                }
                @if let Some(range) = &work.range {
                    small {
                        (clinic.say("plan-at-home")) (range.least) "–" (range.most)
                        (if work.is_timed() { clinic.say("plan-seconds") } else { clinic.say("plan-times") })
                        @if let Some(load) = range.most_load { (clinic.say("plan-up-to-load")) (load) }
                        @if let Some(easier) = &range.easier { (clinic.say("plan-down-to")) (rung(easier)) }
                        @if let Some(harder) = &range.harder { (clinic.say("plan-up-to")) (rung(harder)) }
                    }
                }
                (guide::video(&how, language))
                @if let Some(it) = &work.overruled {
                    p.notice.warn { (clinic.say("plan-overruled-by")) (shown.who(&it.signature)) ": " q { (it.reason) } " " small lang="en" { (ui::sentence(&it.rejection)) } }
                }
                @if is_ruled_out { p.notice.bad { (clinic.say("plan-ruled-out-since")) } }
            }
        }
    }
}

fn dose_form(clinic: &Clinic, work: &Prescribed, editing: &Editing) -> Markup {
    let (dose, name) = (work.dose, work.name.get(clinic.language));
    let own = editing.shown.doses.get(&work.exercise_id).cloned().unwrap_or_default();
    let most = work.range.as_ref().map(|range| range.most);
    let set = Dosing {
        sets: Some(dose.sets),
        reps: dose.reps.map(|it| it.max).filter(|_| !work.is_timed()),
        hold_seconds: dose.hold_seconds.or(dose.seconds.map(|it| it.max)),
        load_kg: dose.load.map(|load| load.kg()),
        side: Some(match dose.sides {
            Sides::LeftOnly => Side::Left,
            Sides::RightOnly => Side::Right,
            _ => Side::Both,
        }),
        days_per_week: Some(work.days_per_week),
        most,
        most_load_kg: work.range.as_ref().and_then(|range| range.most_load).map(|load| load.kg()),
        ..own.clone()
    };
    let is_refused =
        editing.failure.is_some() && editing.sent.get("dose") == work.exercise_id.as_str();
    let stored =
        Form::of(&serde_json::json!({"set": set, "_stays": own.may_step_up == Some(false)}));
    let form = if is_refused { editing.sent } else { &stored };
    let number = |name, label| form.field("number", name, label);
    html! {
        details open[is_refused] {
            summary { (clinic.say("plan-change")) span.unseen { " " (name) } }
            form.stack.tight method="post" action=(editing.action) {
                (ui::hidden("dose", &work.exercise_id))
                (ui::hidden("_most", most.unwrap_or_default()))
                (ui::hidden("_most_load", stored.get("set.most_load_kg")))
                div.fields {
                    (number("set.sets", clinic.say("plan-sets")))
                    (number("set.reps", clinic.say("times")))
                    (number("set.hold_seconds", clinic.say("plan-hold")))
                    (number("set.load_kg", clinic.say("plan-load")))
                    (number("set.days_per_week", clinic.say("plan-days-a-week")))
                    (form.select("set.side", clinic.say("plan-side"), clinic.options::<Side>()))
                }
                div.fields.level {
                    (number("set.most", if work.is_timed() { clinic.say("plan-at-home-most-seconds") } else { clinic.say("plan-at-home-up-to") }))
                    (number("set.most_load_kg", clinic.say("plan-at-home-most-load")))
                }
                small { (clinic.say("plan-ceilings-follow")) }
                (form.field("text", "set.cue", clinic.say("plan-your-cue")))
                (form.check("_stays", clinic.say("plan-never-step-up-harder")))
                div.row {
                    button.primary { (clinic.say("plan-save-the-dose")) }
                    button.danger name="remove" value=(work.exercise_id) { (clinic.say("remove")) }
                }
            }
        }
    }
}

fn add_form(clinic: &Clinic, plan: &Report, editing: &Editing) -> Markup {
    let Editing { action, shown, sent, failure } = editing;
    let form = if sent.get("add").is_empty() { &Form::default() } else { *sent };
    let is_rejected = failure.is_some_and(|it| it.error.code == Code::UnsafeExercise)
        && !form.get("add").is_empty();
    let offered = shown
        .offered
        .iter()
        .filter(|id| !plan.has(id))
        .filter_map(|id| Catalog::builtin().get(id.as_str()));
    let listed = plan
        .final_prescription
        .iter()
        .map(|it| (it.exercise_id.as_str(), it.name.get(clinic.language)));
    let places = std::iter::once(("", clinic.say("plan-nothing"))).chain(listed);
    html! {
        form #offered-form .stack.tight method="post" action=(action) {
            h3 { (clinic.say("plan-add-an-exercise")) }
            div.halves {
                label.field {
                    span { (clinic.say("plan-exercise-list-whole-library")) }
                    input name="add" value=(form.get("add")) list="offered" autocomplete="off" required;
                    datalist #offered { @for each in offered { option value=(Words::name_of(each).get(clinic.language)) {} } }
                }
                (form.select("remove", clinic.say("plan-in-place-of"), places))
            }
            @if is_rejected {
                (form.field("textarea", "overrule", clinic.say("plan-overrule-review-say-why")))
            }
            div.row {
                button { (clinic.say("plan-review-and-add")) }
                small { (clinic.say("plan-any-change-needs-new")) }
            }
        }
    }
}

fn rest_form(clinic: &Clinic, plan: &Report, editing: &Editing) -> Markup {
    let aerobic = plan.aerobic.as_ref().map(|it| (it.minutes, it.days_per_week)).unzip();
    let form = Form::of(&serde_json::json!({
        "aerobic": {"minutes": aerobic.0, "days_per_week": aerobic.1},
        "review_on": plan.review_on,
        "advice": editing.shown.own_advice,
    }));
    html! {
        details {
            summary { (clinic.say("plan-change-aerobic-work-advice")) }
            form.stack.tight method="post" action=(editing.action) {
                div.fields {
                    (form.field("text", "aerobic.exercise", clinic.say("plan-other-aerobic-work")))
                    (form.field("number", "aerobic.minutes", clinic.say("plan-minutes")))
                    (form.field("number", "aerobic.days_per_week", clinic.say("plan-days-a-week")))
                    (form.field("date", "review_on", clinic.say("plan-review-on")))
                }
                (form.field("textarea", "advice", clinic.say("plan-your-advice")))
                div.row { button { (clinic.say("save")) } }
            }
        }
    }
}
