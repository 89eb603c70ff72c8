//! An athlete's profile, and handing over or erasing their data.

use axum::Router;
use axum::routing::{get, post};
use maud::{Markup, html};
use spotter_core::athlete::{Athlete, Sex};
use spotter_core::catalog::Level;
use spotter_core::dose::Unit;
use spotter_core::select::Goal;
use spotter_core::vocab::{Set, Vocabulary};
use spotter_ops::accounts::AddAccount;
use spotter_ops::athletes::{
    AddAthlete, AthleteFields, Clearable, EraseAthlete, ExportAthlete, UpdateAthlete,
};
use spotter_ops::rehab::ListVisits;

use super::{link, named, path, tab};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, escaped, see, ui};

const STILL_LINKED: &str = "_linked";

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/athletes/{athlete}/profile", get(show).post(save))
        .route("/athletes/{athlete}/erase", post(erase))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    let athlete = named(&viewer, &form).await?;
    let link = form.get("link").to_owned();
    let form = Form::of(&athlete).with_all(STILL_LINKED, &athlete.linked_ids);
    page(&viewer, &athlete, &form.with("linked_ids[]", link), None).await
}

async fn save(viewer: Viewer, form: Form) -> Result {
    let athlete = named(&viewer, &form).await?;
    match async { viewer.run(change(&viewer, &athlete, &form)?).await }.await {
        Ok(_) => see(&path(&athlete.id, "/profile")),
        Err(failure) => page(&viewer, &athlete, &form, Some(&failure)).await,
    }
}

/// A blank field is cleared. The form's version shows that it saw all that is now stored.
fn change(viewer: &Viewer, athlete: &Athlete, form: &Form) -> Result<UpdateAthlete, Failure> {
    let fields: AthleteFields =
        form.clone().without("athlete").with("user_id", &athlete.id).decode()?;
    let were_shown = athlete.linked_ids.iter().filter(|_| viewer.context.actor.may_lift_limits());
    let unticked = were_shown.filter(|id| form.all(STILL_LINKED).all(|it| it != id.as_str()));
    let clear = Set::of(Clearable::ALL) - Set::of(&[Clearable::Intensity, Clearable::Weights]);
    // A box that isn't ticked sends nothing.
    let self_directed = viewer.may::<AddAthlete>().then_some(fields.self_directed == Some(true));
    Ok(UpdateAthlete(AthleteFields {
        clear,
        self_directed,
        unlink: unticked.cloned().collect(),
        ..fields
    }))
}

async fn erase(viewer: Viewer, form: Form) -> Result {
    viewer.run(form.decode::<EraseAthlete>()?).await?;
    see("/athletes")
}

async fn page(
    viewer: &Viewer,
    athlete: &Athlete,
    form: &Form,
    failure: Option<&Failure>,
) -> Result {
    let weighed_in =
        athlete.personal.body_weight.map(|it| it.unit).or(athlete.unit).unwrap_or(Unit::Kg);
    let body = html! {
        div.split {
            form #profile .card.stack method="post" action=(path(&athlete.id, "/profile")) data-live data-inplace="Saved" {
                (ui::error(failure))
                (ui::hidden("version", form.get("version")))
                h2 { "Profile" }
                div.fields {
                    @if viewer.may::<AddAthlete>() { (form.field("text", "name", "Name")) }
                    (form.select("unit", "Weights in", ui::options_or::<Unit>("As logged")))
                }
                (level_fields(form))
                div.fields {
                    (form.field("date", "date_of_birth", "Date of birth"))
                    (form.select("sex", "Sex", ui::options_or::<Sex>("Not given")))
                    (form.field("number", &format!("body_weight_{weighed_in}"), &format!("Body weight in {weighed_in}")))
                }
                (form.field("textarea", "notes", "Notes").hint("Staff and they themselves can read these. They change no plan."))
                @if viewer.may::<AddAthlete>() {
                    (form.check("self_directed", "May end or edit a coach's programme, and raise their own levels"))
                }
                @if viewer.context.actor.may_lift_limits() {
                    @if !athlete.linked_ids.is_empty() {
                        (form.chips("checkbox", STILL_LINKED, "Ids in other systems", athlete.linked_ids.iter().map(|id| (id, id))))
                    }
                    (form.field("text", "linked_ids[]", "Link a booking system's id"))
                }
                div.row { button.primary { "Save" } }
            }
            div.stack {
                (link::card(viewer, athlete).await?)
                @if viewer.may::<AddAccount>() {
                    section.card.stack.tight {
                        h2 { "Account" }
                        p.muted { "With a password, they can also read their assessments and connect an assistant." }
                        a.button href={ "/settings/staff?athlete=" (escaped(&athlete.id)) "#add" } { "Give them an account" }
                    }
                }
                section.card.stack.tight {
                    h2 { "Training elsewhere" }
                    a.button href=(path(&athlete.id, "/weights")) { "Say which weights there are" }
                }
                (own_data(viewer, athlete))
            }
        }
    };
    tab(viewer, athlete, "Profile", body).after(failure).ok()
}

pub fn level_fields(form: &Form) -> Markup {
    html! {
        div.fields {
            (form.select("strength_capacity", "Strength", ui::options_or::<Level>("Not known")))
            (form.select("skill_capacity", "Skill", ui::options_or::<Level>("Not known")))
            (form.select("primary_goal", "Goal", ui::options_or::<Goal>("None")))
        }
    }
}

fn own_data(viewer: &Viewer, athlete: &Athlete) -> Markup {
    let api = |rest| format!("/api{}", path(&athlete.id, rest));
    let question = format!(
        "Erase {} and everything stored about them? It can't be undone.",
        athlete.distinct_name()
    );
    html! {
        form.card.stack.tight method="post" action=(path(&athlete.id, "/erase")) data-confirm=(question) {
            h2 { "Personal data" }
            a.button href=(api("/history")) download { "Download training as CSV" }
            @if viewer.may::<ExportAthlete>() { a.button href=(api("/export")) download="everything.json" { "Download everything" } }
            @if viewer.may::<ExportAthlete>() && !viewer.may::<ListVisits>() { small { "A clinician's download also has their assessments and care plans." } }
            @if viewer.may::<EraseAthlete>() { button.danger { "Erase this person" } }
        }
    }
}
