//! Adding an exercise of the business's own, or labelling one that it has.

use axum::Router;
use axum::routing::get;
use maud::html;
use spotter_core::catalog::{
    Demand, Entry, Function, Joint, LABEL_SET, Level, Measure, Muscle, Pattern,
};
use spotter_core::code::Code;
use spotter_core::ids::ExerciseId;
use spotter_ops::classes::ShowSettings;
use spotter_ops::own_exercises::{ClearableLabel, SaveExercise, ShowExercise};

use super::{page, path, whose};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, see, ui};

/// The athlete whose exercise is being labelled, if the address names one.
const ATHLETE: &str = "_athlete";
const IS_PRIVATE: &str = "_private";
const EVERYONE: &str = "_everyone";

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/library/new", get(start).post(save))
        .route("/library/exercises/{exercise}/labels", get(edit))
}

async fn start(viewer: Viewer, form: Form) -> Result {
    editor(&viewer, &form, None).await
}

async fn edit(viewer: Viewer, form: Form) -> Result {
    let details = viewer.run(form.decode::<ShowExercise>()?).await?;
    let labels = Form::of(&details.exercise).with(ATHLETE, form.get("athlete"));
    // Whoever confirmed older labels never saw the newer demands.
    let is_current = details.exercise.label_set == LABEL_SET;
    let labels = if is_current { labels } else { labels.without("confirmed") };
    let labels = match details.proposed {
        Some(it) => labels
            .with_all("loaded_joints[]", it.loaded_joints.iter())
            .with_all("demands[]", it.demands.iter()),
        None => labels,
    };
    let labels = labels.with(IS_PRIVATE, if details.private_to.is_empty() { "" } else { "true" });
    editor(&viewer, &labels, None).await
}

async fn save(viewer: Viewer, form: Form) -> Result {
    match async { viewer.run(read(&form)?).await }.await {
        Ok(saved) => see(&path(&saved.exercise.id, &whose(&saved))),
        Err(failure) => editor(&viewer, &form, Some(&failure)).await,
    }
}

/// No joint or demand ticked means "none" only from somebody who says that they checked.
fn read(form: &Form) -> Result<SaveExercise, Failure> {
    let mut entry: Entry = form.decode()?;
    entry.secondary_muscles.get_or_insert_default();
    entry.function_tags.get_or_insert_default();
    entry.equipment.get_or_insert_default();
    if *entry.confirmed.get_or_insert(false) {
        entry.loaded_joints.get_or_insert_default();
        entry.demands.get_or_insert_default();
        entry.label_set = Some(LABEL_SET);
    }
    // Unticking these only narrows who is offered it, so it counts without that check.
    if entry.id.is_some() || entry.confirmed == Some(true) {
        entry.light_joints.get_or_insert_default();
        entry.one_arm.get_or_insert_default();
    }
    Ok(SaveExercise {
        athlete: form.all(ATHLETE).next().map(str::parse).transpose()?,
        everyone: !form.get(EVERYONE).is_empty(),
        new: entry.id.is_none(),
        clear: ClearableLabel::ALL.to_vec(),
        exercise: entry,
    })
}

/// The exercise whose name was asked for again.
fn existing(failure: &Failure) -> Option<ExerciseId> {
    let fault = failure.error.details.iter().find(|fault| fault.code == Code::ExerciseExists)?;
    fault.suggestions.first().map(ExerciseId::new)
}

async fn editor(viewer: &Viewer, form: &Form, failure: Option<&Failure>) -> Result {
    let kinds = viewer.run(ShowSettings {}).await?.equipment_kinds;
    let kinds = kinds.iter().map(|kind| (kind, ui::capitalised(&kind.label())));
    let title = if form.get("id").is_empty() { "Add an exercise" } else { "Edit labels" };
    let content = html! {
        (ui::heading(title, "Labels decide who is offered it. What is not known counts against it.", html! {}))
        form.stack method="post" action="/library/new" {
            @match failure.and_then(existing) {
                Some(id) => div.notice.bad role="alert" {
                    p { "An exercise with that name exists already. Give yours another name, or " a href=(path(&id, "")) { "open that one" } "." }
                },
                None => (ui::error(failure)),
            }
            @for name in ["id", ATHLETE, IS_PRIVATE] { (ui::hidden(name, form.get(name))) }
            div.halves {
                section.card.stack {
                    h2 { "What it is" }
                    (form.field("text", "name", "Name").required())
                    (form.field("textarea", "cue", "Coaching cue"))
                    div.fields {
                        (form.select("movement_pattern", "Pattern", ui::options_or::<Pattern>("Not known")))
                        (form.select("primary_muscle", "Primary muscle", ui::options_or::<Muscle>("Not known")))
                        (form.select("dose", "Counted in", ui::options::<Measure>()))
                    }
                    (form.chips("checkbox", "function_tags[]", "Used as", ui::options::<Function>()))
                    details {
                        summary { "Other muscles" }
                        (form.chips("checkbox", "secondary_muscles[]", "Also works", ui::options::<Muscle>()))
                    }
                    details { summary { "Equipment" } (form.chips("checkbox", "equipment[]", "Needs all of", kinds)) }
                }
                section.card.stack {
                    h2 { "Who can do it" }
                    div.fields {
                        (form.select("strength_level", "Strength needed", ui::options_or::<Level>("Not known, so high")))
                        (form.select("skill_level", "Skill needed", ui::options_or::<Level>("Not known, so high")))
                    }
                    (form.chips("checkbox", "loaded_joints[]", "Joints that it loads", ui::options::<Joint>()))
                    (form.chips("checkbox", "light_joints[]", "Of those, the ones that it loads only lightly", ui::options::<Joint>()))
                    (form.check("one_arm", "One arm can do it alone"))
                    (form.chips("checkbox", "demands[]", "What it demands", ui::options::<Demand>()))
                    (form.check("confirmed", "I have checked: it loads and demands nothing else"))
                }
            }
            @if !form.get(IS_PRIVATE).is_empty() {
                (form.check(EVERYONE, "Show it to everyone, and keep it if its athlete is erased"))
            }
            div.row { button.primary.large { "Save exercise" } a.button.quiet href="/library" data-back { "Cancel" } }
        }
    };
    page(viewer, title, content).after(failure).ok()
}
