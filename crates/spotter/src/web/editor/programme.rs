//! Writing a programme for one person or several, and editing one.

use axum::Router;
use axum::http::Method;
use axum::routing::get;
use maud::{Markup, html};
use serde_json::{Value, json};
use spotter_core::athlete::Athlete;
use spotter_core::catalog::{Equipment, Loading};
use spotter_core::programme::Weekday;
use spotter_ops::plans::{CreateProgramme, EditProgramme, GiveProgramme, ShowProgramme};

use super::draft::{Draft, Object, items, number, remove_start_loads};
use super::shape::{EXERCISE, PROGRAMME};
use super::sheet::Sheet;
use super::{give, object, open, page, people, record, saved, wants_saving};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, athlete, equipment, escaped, ui};

const WEEKDAYS: &str = "weekdays";
const EQUIPMENT: &str = "equipment";
const MAXES: &str = "maxes";
const MAX: &str = "max.";

/// What saving does.
enum Purpose<'a> {
    Start(&'a Athlete),
    Edit { athlete: &'a Athlete, id: &'a str, version: u32 },
    Give,
}

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/athletes/{athlete}/new-programme", get(write).post(write))
        .route("/programmes/new", get(write_for_several).post(write_for_several))
        .route("/programmes/{programme_id}/edit", get(edit).post(edit))
}

fn blank(viewer: &Viewer) -> Object {
    let mut blank = PROGRAMME.blank();
    blank.insert("start".into(), json!(viewer.context.today()));
    let phases = json!([{"type": "accumulation", "weeks": 5}, {"type": "deload", "weeks": 1}]);
    blank.insert("phases".into(), phases);
    blank
}

async fn write(viewer: Viewer, method: Method, form: Form) -> Result {
    let athlete = record(&viewer, form.get("athlete").parse()?).await?;
    let mut json = blank(&viewer);
    json.extend(athlete.unit.map(|unit| ("unit".into(), json!(unit))));
    set_kit(&mut json, equipment::gyms_kit(&viewer).await?.filter(|_| athlete.equipment.is_none()));
    work_on(&viewer, Purpose::Start(&athlete), json, (method == Method::POST).then_some(&form))
        .await
}

/// `like` is a programme to copy, without what is its owner's alone.
async fn write_for_several(viewer: Viewer, method: Method, form: Form) -> Result {
    viewer.context.permit::<GiveProgramme>()?;
    let mut json = blank(&viewer);
    if let Some(like) = form.all("like").next() {
        let whole =
            ShowProgramme { programme_id: Some(like.to_owned()), ..ShowProgramme::default() };
        if let Some(mut copy) = viewer.run(whole).await?.description {
            (copy.start, copy.equipment, copy.weights) = (viewer.context.today(), None, None);
            copy.maxes.clear();
            json = object(&copy);
            json.values_mut().for_each(remove_start_loads);
        }
    }
    set_kit(&mut json, equipment::gyms_kit(&viewer).await?);
    work_on(&viewer, Purpose::Give, json, (method == Method::POST).then_some(&form)).await
}

async fn edit(viewer: Viewer, method: Method, form: Form) -> Result {
    let id = form.get("programme_id");
    let stored = viewer
        .run(ShowProgramme { programme_id: Some(id.to_owned()), ..ShowProgramme::default() })
        .await?;
    let athlete = record(&viewer, stored.athlete).await?;
    let purpose = Purpose::Edit {
        athlete: &athlete,
        id,
        version: form.get("_version").parse().unwrap_or(stored.version),
    };
    work_on(
        &viewer,
        purpose,
        object(&stored.description),
        (method == Method::POST).then_some(&form),
    )
    .await
}

/// Shows `json`, or goes on with what was `posted`.
async fn work_on(
    viewer: &Viewer,
    purpose: Purpose<'_>,
    json: Object,
    posted: Option<&Form>,
) -> Result {
    let athlete = match purpose {
        Purpose::Start(athlete) | Purpose::Edit { athlete, .. } => Some(athlete),
        Purpose::Give => None,
    };
    let (mut draft, mut failure) = (open(viewer, &PROGRAMME, json, athlete).await?, None);
    if let Some(form) = posted {
        draft.take_up(form)?;
        read_weekdays(&mut draft.json, form);
        read_maxes(&mut draft.json, form);
        set_kit(&mut draft.json, equipment::read_kit(form)?);
    }
    if let Some(form) = posted.filter(|form| wants_saving(form)) {
        match save(viewer, &purpose, &mut draft, form).await {
            Ok(done) => return done,
            Err(refusal) => failure = Some(refusal),
        }
    }
    let (title, action, save, below) = match purpose {
        Purpose::Start(athlete) => (
            "New programme",
            athlete::path(&athlete.id, "/new-programme"),
            "Start programme",
            maxes(&draft),
        ),
        Purpose::Edit { id, version, .. } => {
            let below = html! { (maxes(&draft)) (ui::hidden("_version", version)) };
            ("Edit programme", format!("/programmes/{}/edit", escaped(id)), "Save changes", below)
        }
        Purpose::Give => {
            let below =
                people::card(viewer, posted.unwrap_or(&Form::default()), "/programmes/new").await?;
            ("New programme", "/programmes/new".to_owned(), "Give programme", below)
        }
    };
    let detail = match (&purpose, athlete) {
        (Purpose::Edit { .. }, Some(it)) => {
            format!("For {}. Only the sessions to come change.", it.distinct_name())
        }
        (_, Some(it)) => format!("For {}. Loads follow what they log.", it.distinct_name()),
        (_, None) => "For several people. Each has their own limits and loads.".to_owned(),
    };
    let back = athlete.map_or("/athletes".to_owned(), |it| athlete::path(&it.id, "/programme"));
    let sheet = Sheet { draft: &draft, action: &action, failure: failure.as_ref() };
    page(
        viewer,
        title,
        &detail,
        sheet.form(html! { (weekdays(&draft.json)) (kit(&draft)) }, below, save, &back),
        failure.as_ref(),
    )
}

/// The page that follows, unless the programme is refused.
async fn save(
    viewer: &Viewer,
    purpose: &Purpose<'_>,
    draft: &mut Draft,
    form: &Form,
) -> Result<Result, Failure> {
    let (programme, idempotency_key) = (draft.finish()?, None);
    Ok(match *purpose {
        Purpose::Start(athlete) => {
            let request =
                CreateProgramme { athlete: Some(athlete.id.clone()), programme, idempotency_key };
            saved(viewer, athlete, &viewer.run(request).await?)
        }
        Purpose::Edit { athlete, id, version } => {
            let request =
                EditProgramme { programme_id: id.to_owned(), programme, version: Some(version) };
            saved(viewer, athlete, &viewer.run(request).await?)
        }
        Purpose::Give => {
            let request =
                GiveProgramme { athletes: people::ticked(form)?, programme, idempotency_key };
            give::outcome(viewer, &viewer.run(request).await?).await
        }
    })
}

fn kit(draft: &Draft) -> Markup {
    let stated = draft.json.get(EQUIPMENT).and_then(Value::as_array);
    let kit: Option<Vec<_>> =
        stated.map(|all| all.iter().filter_map(Value::as_str).map(Equipment::new).collect());
    equipment::kit_fields(draft.catalog.kinds(), kit.as_deref())
}

fn set_kit(json: &mut Object, kit: Option<Vec<Equipment>>) {
    json.remove(EQUIPMENT);
    json.extend(kit.map(|kit| (EQUIPMENT.to_owned(), json!(kit))));
}

fn stored_weekdays(json: &Object) -> impl Iterator<Item = &str> {
    json.get(WEEKDAYS).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}

fn weekdays(json: &Object) -> Markup {
    let ticked = Form::default().with_all(WEEKDAYS, stored_weekdays(json));
    html! {
        div.stack.tight {
            (ticked.chips("checkbox", WEEKDAYS, "Training days", ui::options::<Weekday>()))
            small { "With none ticked, they are spread over the week." }
        }
    }
}

/// Their order says which day falls on which, so it stays unless other ones are ticked.
fn read_weekdays(json: &mut Object, form: &Form) {
    let (mut stored, mut ticked): (Vec<_>, Vec<_>) =
        (stored_weekdays(json).collect(), form.all(WEEKDAYS).collect());
    stored.sort_unstable();
    ticked.sort_unstable();
    if stored != ticked {
        json.insert(WEEKDAYS.into(), form.all(WEEKDAYS).collect());
    }
}

/// A field for each max that is stated, and for each barbell lift.
fn maxes(draft: &Draft) -> Markup {
    let stated = draft.json.get(MAXES).and_then(Value::as_object).cloned().unwrap_or_default();
    let slots = items(&draft.json, "days").flat_map(|(_, day)| items(day, "slots"));
    let named = slots.filter_map(|(_, slot)| draft.catalog.get(slot.get(EXERCISE.key)?.as_str()?));
    let mut lifts: Vec<&str> = stated.keys().take(MOST_MAXES).map(String::as_str).collect();
    for lift in named.filter(|exercise| exercise.loading == Loading::Barbell) {
        if !lifts.contains(&lift.id.as_str()) {
            lifts.push(lift.id.as_str());
        }
    }
    let form = Form::of(&json!({"max": stated}));
    html! {
        @if !lifts.is_empty() {
            section.card.stack.tight {
                h2 { "One-rep maxes" }
                small { "One that is left blank is estimated from their logs." }
                div.fields.maxes { @for id in lifts { (form.field("number", &format!("{MAX}{id}"), draft.name_of(id))) } }
            }
        }
    }
}

const MOST_MAXES: usize = 100;

fn read_maxes(json: &mut Object, form: &Form) {
    let max = |(id, typed): (&str, &str)| {
        (id.to_owned(), number(typed.trim()).unwrap_or_else(|| typed.into()))
    };
    json.insert(MAXES.into(), form.under(MAX).map(max).collect::<Object>().into());
}
