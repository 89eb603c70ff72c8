//! Conditions: reading each, and changing one or starting a new one from it.

use axum::Router;
use axum::routing::{get, post};
use maud::{Markup, html};
use serde::Deserialize;
use spotter_core::catalog::{Condition, Conditions, Demand, Joint, Precaution};
use spotter_core::vocab::Vocabulary;
use spotter_ops::conditions::{ListConditions, RemoveCondition, SaveCondition, ShowCondition};

use super::frame;
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, escaped, see, ui};

const PATH: &str = "/settings/conditions";
/// The button that keeps the original, and saves the form under its new name.
const AS_NEW: &str = "_as_new";

pub fn routes() -> Router<Server> {
    Router::new()
        .route(PATH, get(list))
        .route("/settings/conditions/{id}", get(edit).post(save))
        .route("/settings/conditions/{id}/remove", post(remove))
}

fn path(condition: &Condition, rest: &str) -> String {
    format!("{PATH}/{}{rest}", escaped(&condition.id))
}

async fn list(viewer: Viewer) -> Result {
    viewer.context.permit::<SaveCondition>()?;
    let all = viewer.run(ListConditions {}).await?;
    let body = html! {
        p.muted { "The built-in conditions are a model's digest of the guidance that each names. No clinician has validated them." }
        div.halves { @for it in &all.conditions { (card(it, all.own.contains(&it.id))) } }
    };
    frame(&viewer, "Conditions", body).ok()
}

fn card(condition: &Condition, is_own: bool) -> Markup {
    let has_original = Conditions::builtin().iter().any(|it| it.id == condition.id);
    html! {
        form.card.stack.tight method="post" action=(path(condition, "/remove")) aria-label=(condition.name)
            data-confirm="Remove your version? It changes training for everybody who has it." {
            div.row { h2.grow { (condition.name) } span.badge.good[is_own] { @if is_own { "Your own" } @else { "Built in" } } }
            (explained(condition))
            div.row {
                a.button href=(path(condition, "")) { "Change or copy" span.unseen { " " (condition.name) } }
                @if is_own { button.quiet { @if has_original { "Go back to the built-in one" } @else { "Remove" } } }
            }
        }
    }
}

pub fn explained(condition: &Condition) -> Markup {
    let favoured: Vec<&str> = condition.favour.iter().map(|it| it.name.as_str()).collect();
    html! {
        @for (when, what) in condition.in_words() { p { b { (when) ": " } (what) } }
        @if !favoured.is_empty() { p { b { "Favours: " } (favoured.join("; ")) "." } }
        @if !condition.refer.is_empty() { p { b { "When to stop and refer: " } (condition.refer.join(" ")) } }
        @if !condition.guidance.is_empty() { small { (condition.guidance.join(" ")) } }
    }
}

async fn remove(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<RemoveCondition>()?).await?;
    see(PATH)
}

async fn original(viewer: &Viewer, form: &Form) -> Result<Condition> {
    viewer.context.permit::<SaveCondition>()?;
    Ok(viewer.run(ShowCondition { id: form.get("id").to_owned() }).await?)
}

async fn edit(viewer: Viewer, form: Form) -> Result {
    let condition = original(&viewer, &form).await?;
    let mut form =
        Form::default().with("name", &condition.name).with("refer", condition.refer.join("\n"));
    for (at, it) in condition.precautions.iter().enumerate() {
        let field = |name| format!("_p{at}.{name}");
        form = form
            .with_all(&field("avoid_demands[]"), it.avoid_demands.iter())
            .with_all(&field("light_joints[]"), it.light_joints.iter())
            .with_all(&format!("_kept{at}[]"), it.avoid_work.iter().map(|work| &work.name))
            .with_all(&field("from_week"), it.from_week)
            .with_all(&field("max_rpe"), it.max_rpe)
            .with_all(&field("cue"), &it.cue);
    }
    editor(&viewer, &condition, &form.with_all("weeks", condition.weeks), None)
}

async fn save(viewer: Viewer, form: Form) -> Result {
    let condition = original(&viewer, &form).await?;
    let new = !form.get(AS_NEW).is_empty();
    match async { viewer.run(SaveCondition { condition: read(&form, &condition)?, new }).await }
        .await
    {
        Ok(_) => see(PATH),
        Err(failure) => editor(&viewer, &condition, &form, Some(&failure)),
    }
}

/// `original` with what the form changes. What the form has no field for stays.
fn read(form: &Form, original: &Condition) -> Result<Condition, Failure> {
    #[derive(Deserialize)]
    struct Sent {
        name: String,
        weeks: Option<u8>,
    }
    let Sent { name, weeks } =
        Form::default().with("name", form.get("name")).with("weeks", form.get("weeks")).decode()?;
    let mut precautions = Vec::new();
    for (at, mut old) in with_a_blank(original).enumerate() {
        old.avoid_work.retain(|work| form.all(&format!("_kept{at}[]")).any(|it| it == work.name));
        let mut fields = Form::default();
        form.under(&format!("_p{at}."))
            .for_each(|(name, value)| fields.push(name.to_owned(), value.to_owned()));
        let Precaution { from_week, avoid_demands, light_joints, max_rpe, cue, .. } =
            fields.decode()?;
        precautions.push(Precaution {
            from_week,
            avoid_demands,
            light_joints,
            max_rpe,
            cue,
            ..old
        });
    }
    precautions.retain(|it| *it != Precaution::default());
    let lines = form.get("refer").lines().map(str::trim).filter(|line| !line.is_empty());
    let refer = lines.map(str::to_owned).collect();
    let changed = Condition { name: name.clone(), weeks, precautions, refer, ..original.clone() };
    if form.get(AS_NEW).is_empty() {
        return Ok(changed);
    }
    // What it favours and rests on is about the original.
    let (aliases, favour, guidance) = Default::default();
    Ok(Condition { id: name, aliases, favour, guidance, ..changed })
}

fn with_a_blank(condition: &Condition) -> impl Iterator<Item = Precaution> {
    condition.precautions.iter().cloned().chain([Precaution::default()])
}

fn editor(
    viewer: &Viewer,
    condition: &Condition,
    form: &Form,
    failure: Option<&Failure>,
) -> Result {
    let (written, count) = (condition.in_words(), condition.precautions.len());
    let demands = || Demand::ALL.iter().map(|it| (it, ui::capitalised(&it.in_words())));
    let body = html! {
        form.stack method="post" action=(path(condition, "")) {
            (ui::error(failure))
            section.card.stack {
                div.fields {
                    (form.field("text", "name", "Name").required())
                    @if condition.weeks.is_some() { (form.field("number", "weeks", "Weeks that it lasts")) }
                }
                (form.field("textarea", "refer", "When to stop and refer").hint("A line for each."))
            }
            @for (at, precaution) in with_a_blank(condition).enumerate() {
                @let field = |name| format!("_p{at}.{name}");
                details.card open[at < count] {
                    summary { (written.get(at).map_or("Add a precaution", |(when, _)| when)) }
                    div.stack {
                        (form.chips("checkbox", &field("avoid_demands[]"), "Leave out", demands()))
                        @let kinds = precaution.avoid_work.iter().map(|it| (&it.name, ui::capitalised(&it.name)));
                        @if kinds.len() > 0 { (form.chips("checkbox", &format!("_kept{at}[]"), "Also leave out", kinds)) }
                        (form.chips("checkbox", &field("light_joints[]"), "Go light on", ui::options::<Joint>()))
                        div.fields {
                            @if condition.needs.is_some() { (form.field("number", &field("from_week"), "From week").hint("Blank: from the start")) }
                            (form.field("number", &field("max_rpe"), "Most effort, out of 10").hint("Blank: no cap"))
                        }
                        (form.field("text", &field("cue"), "Cue").hint("The person reads it with each workout."))
                    }
                }
            }
            div.row {
                button.primary data-confirm="This changes training for everybody who has it. Save?" { "Save for everybody" }
                button name=(AS_NEW) value="true" { "Save as a new condition" }
                a.button.quiet href=(PATH) { "Cancel" }
            }
        }
    };
    frame(viewer, "Conditions", body).after(failure).ok()
}
