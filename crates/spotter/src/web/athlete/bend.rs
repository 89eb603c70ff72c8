//! Bending a programme to life: moving a session, time off, coming back, other equipment and its
//! last day.

use axum::Router;
use axum::routing::{get, post};
use jiff::ToSpan;
use jiff::civil::Date;
use maud::{Markup, html};
use serde::Deserialize;
use spotter_core::catalog::{Catalog, Equipment};
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::limit::Days;
use spotter_core::programme::{Change, Kit, Pause, Status};
use spotter_core::text;
use spotter_core::warning::Warning;
use spotter_ops::plans::{
    ChangeProgramme, EndProgramme, PlannedWorkout, ProgrammeReply, ProgrammeSummary, ShowProgramme,
};

use super::{errand, named, path};
use crate::server::{Failure, Server};
use crate::web::icons::Icon;
use crate::web::{Form, Result, Viewer, escaped, see, ui};

/// How many of the next sessions can be moved here, beside those missed in the last week.
const OFFERED: usize = 3;
const TRAVEL_KIT: [(&str, &str); 6] = [
    ("dumbbells", "Dumbbells"),
    ("bench", "Bench"),
    ("bands", "Bands"),
    ("kettlebell", "Kettlebell"),
    ("pull_up_bar", "Pull-up bar"),
    ("any", "A full gym"),
];

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/athletes/{athlete}/change", get(show).post(change))
        .route("/athletes/{athlete}/change/last-day", post(set_last_day))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    page(&viewer, &form, None, &[]).await
}

async fn change(viewer: Viewer, form: Form) -> Result {
    let changed = async {
        let fields = form.clone().without("athlete").without("programme_id");
        let change = match fields.under("equipment.").next() {
            // With nothing ticked, they have no equipment.
            Some(_) if fields.get("equipment.available[]").is_empty() => {
                let date = |name| fields.get(name).parse().ok();
                let (from, until) = (date("equipment.from"), date("equipment.until"));
                Change::Equipment(Kit { available: Vec::new(), from, until, weights: None })
            }
            _ => fields.decode()?,
        };
        // Time off and other equipment are for every programme that has those days.
        let is_for_all = matches!(change, Change::Pause(_) | Change::Equipment(_));
        let programme_id =
            form.all("programme_id").next().filter(|_| !is_for_all).map(str::to_owned);
        let athlete = programme_id.is_none().then(|| form.get("athlete").parse()).transpose()?;
        viewer.run(ChangeProgramme { athlete, programme_id, changes: vec![change] }).await
    };
    match changed.await {
        Ok(it) => after_saving(&viewer, &it.athlete, &it.programme, &it.warnings).await,
        Err(failure) => page(&viewer, &form, Some(&failure), &[]).await,
    }
}

async fn set_last_day(viewer: Viewer, form: Form) -> Result {
    let ended = async {
        // With no day, it would stop at once.
        let LastDay { until } = form.clone().without("athlete").without("programme_id").decode()?;
        let programme_id = form.get("programme_id").to_owned();
        viewer.run(EndProgramme { programme_id, until: Some(until) }).await
    };
    match ended.await {
        Ok(it) => {
            after_saving(&viewer, &form.get("athlete").parse()?, &it.programme, &it.warnings).await
        }
        Err(failure) => page(&viewer, &form, Some(&failure), &[]).await,
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LastDay {
    until: Date,
}

async fn after_saving(
    viewer: &Viewer,
    athlete: &UserId,
    programme: &ProgrammeSummary,
    warnings: &[Warning],
) -> Result {
    if warnings.is_empty() {
        let query = format!("/change?programme_id={}&saved=true", escaped(&programme.id));
        return see(&path(athlete, &query));
    }
    let form = Form::default().with("athlete", athlete).with("programme_id", &programme.id);
    page(viewer, &form.with("saved", true), None, warnings).await
}

/// The offer to go on from where a run of missed sessions began, if there is one.
pub fn pick_up(programme: &ProgrammeReply, today: Date) -> Markup {
    html! {
        @if programme.lapsed > 0 {
            form.card.stack.tight method="post" action=(path(&programme.athlete, "/change")) {
                (ui::hidden("programme_id", &programme.summary.id))
                h2 { (text::counted(programme.lapsed, "session")) " missed" }
                p.muted { "They can come next, on the usual weekdays, and the rest after them." }
                button name="resume.on" value=(today) { "Pick up where it stopped" }
            }
        }
    }
}

/// The same for their `newest` programme, if its last day has gone.
pub async fn after_running_out(
    viewer: &Viewer,
    athlete: &UserId,
    newest: Option<&ProgrammeSummary>,
) -> Result<Markup> {
    let today = viewer.context.today();
    let Some(over) = newest.filter(|it| !it.ended && it.end < today) else { return Ok(html! {}) };
    let (athlete, programme_id) = (Some(athlete.clone()), Some(over.id.clone()));
    Ok(pick_up(&viewer.run(ShowProgramme { athlete, programme_id, week: None }).await?, today))
}

/// The pauses, swaps, equipment and the like that a programme is under.
pub fn in_force(programme: &ProgrammeSummary, catalog: &Catalog) -> Markup {
    let name = |id: &ExerciseId| {
        catalog.get(id.as_str()).map_or_else(|| id.to_string(), |it| it.name.clone())
    };
    let pauses = programme.pauses.iter().map(|&it| paused(it));
    let trips = programme.trips.iter();
    let trips = trips.map(|it| format!("With {}{}", kit(&it.available), during(it.days)));
    let swaps = programme.swaps.iter();
    let swaps = swaps
        .map(|it| format!("{} in place of {}{}", name(&it.by), name(&it.out), during(it.days)));
    let adjustments = programme.adjustments.iter().map(|(id, is_added, days)| {
        format!("{} {}{}", name(id), if *is_added { "added" } else { "left out" }, during(*days))
    });
    ui::notices("info", pauses.chain(trips).chain(swaps).chain(adjustments))
}

/// For a member's home page, while `programme` is paused.
pub fn welcome_back(athlete: &UserId, programme: &ProgrammeSummary, today: Date) -> Option<Markup> {
    let pause = programme.pauses.iter().find(|pause| pause.covers(today))?;
    Some(html! {
        form.card.stack.tight method="post" action=(path(athlete, "/change")) {
            h2 { "Time off" }
            p.muted { "Your programme is paused until " (ui::day(pause.until)) "." }
            button name="resume.on" value=(today) { "I'm back" }
        }
    })
}

fn paused(Pause { from, until }: Pause) -> String {
    format!("Paused{}", during(Days { from: Some(from), until: Some(until) }))
}

fn kit(available: &[Equipment]) -> String {
    text::list(Equipment::labels(available), "and")
}

fn during(Days { from, until }: Days) -> String {
    if let Some(day) = from.filter(|_| from == until) {
        return format!(" on {}", short(day));
    }
    let ends = [("from", from), ("until", until)].into_iter();
    ends.filter_map(|(word, date)| Some(format!(" {word} {}", short(date?)))).collect()
}

fn short(date: Date) -> String {
    date.strftime("%a %-d %b").to_string()
}

async fn page(
    viewer: &Viewer,
    form: &Form,
    failure: Option<&Failure>,
    warnings: &[Warning],
) -> Result {
    let (athlete, today) = (named(viewer, form).await?, viewer.context.today());
    let programme_id = form.all("programme_id").next().map(str::to_owned);
    let whole = ShowProgramme { athlete: Some(athlete.id.clone()), programme_id, week: None };
    let programme = viewer.run(whole).await?;
    let sessions = programme.weeks.iter().flat_map(|week| &week.workouts);
    let mut to_come: Vec<_> = sessions.clone().filter(|it| it.status.is_to_come()).collect();
    to_come.sort_by_key(|it| it.workout.date);
    let lately = today.saturating_sub(1.week());
    let missed = sessions.filter(|it| it.status == Status::Missed && it.workout.date >= lately);
    let movable: Vec<_> = missed.chain(to_come.iter().copied().take(OFFERED)).collect();
    let sunday = today.saturating_add((7 - today.weekday().to_monday_one_offset()).days());
    let (monday, next_sunday) = (sunday.saturating_add(1.day()), sunday.saturating_add(1.week()));
    let pauses = &programme.summary.pauses;
    let mut weeks = vec![("this week", today, sunday), ("next week", monday, next_sunday)];
    weeks.retain(|&(_, from, until)| !pauses.iter().any(|it| it.covers(from) && it.covers(until)));
    let seven_days = (today, today.saturating_add(6.days()));
    let catalog = viewer.context.catalog().await?;
    let posting = |fields: Markup| {
        html! {
            form.stack.tight method="post" action=(path(&athlete.id, "/change")) {
                (ui::hidden("programme_id", &programme.summary.id)) (fields)
            }
        }
    };
    let dates = |change: &str, (from, until): (Date, Date)| {
        let names = [format!("{change}.from"), format!("{change}.until")];
        let is_sent = !form.get(&names[0]).is_empty();
        let form = if is_sent {
            form.clone()
        } else {
            form.clone().with(&names[0], from).with(&names[1], until)
        };
        html! { div.fields {
            (form.field("date", &names[0], "First day").required())
            (form.field("date", &names[1], "Last day").required())
        } }
    };
    let body = html! {
        (ui::error(failure))
        (ui::notices("good", (form.get("saved") == "true").then(|| saved(&to_come))))
        (ui::notices("warn", warnings.iter().map(|it| &it.message)))
        (in_force(&programme.summary, &catalog))
        (pick_up(&programme, today))
        section.card.stack.tight {
            h2 { "Time off" }
            p.muted { "No session is lost. The rest shift by whole weeks." }
            @for pause in pauses {
                form.stack.tight method="post" action=(path(&athlete.id, "/change")) {
                    button.primary[pause.from <= today] name="resume.on" value=(pause.from.max(today)) {
                        @if pause.from <= today { "I'm back" } @else { "Call off the pause from " (pause.from.strftime("%-d %b")) }
                    }
                }
            }
            @for (words, from, until) in weeks {
                (posting(html! {
                    (ui::hidden("pause.from", from))
                    button name="pause.until" value=(until) { "I'm away " (words) " " small { "to " (until.strftime("%-d %b")) } }
                }))
            }
            details open[failure.is_some() && !form.get("pause.from").is_empty()] {
                summary { "Other days, past ones too" }
                (posting(html! { (dates("pause", seven_days)) button { "Pause" } }))
            }
        }
        @if !movable.is_empty() {
            section.card.stack {
                h2 { "Move a session" }
                @for planned in &movable { (posting(days_for(planned, &to_come, &programme.summary, today))) }
            }
        }
        section.card.stack.tight {
            h2 { "Train with other equipment" }
            (posting(html! {
                (form.chips("checkbox", "equipment.available[]", "What will there be? Pick none for body weight.", TRAVEL_KIT))
                (dates("equipment", seven_days))
                button { "Use this on those days" }
            }))
        }
        @if programme.may_change {
            @if !to_come.is_empty() {
                section.card.stack.tight {
                    h2 { "Change one session" }
                    p.muted { "What is left blank stays. Pain and limits still hold it down." }
                    @for planned in to_come.iter().take(OFFERED) {
                        @let workout = &planned.workout;
                        @let is_sent = ["dose.on", "add.on"].iter().any(|it| form.get(it) == workout.date.to_string());
                        @let typed = if is_sent { form.clone() } else { Form::default() };
                        details open[is_sent] {
                            summary { (short(workout.date)) " " span.muted { (workout.name.as_deref().unwrap_or_default()) } }
                            div.stack { @for fields in one_offs(planned, &typed) { (posting(fields)) } }
                        }
                    }
                }
            }
            form.card.stack.tight method="post" action=(path(&athlete.id, "/change/last-day")) {
                (ui::hidden("programme_id", &programme.summary.id))
                h2 { "End it on a later day" }
                p.muted { "It runs until " (ui::day(programme.summary.end)) "." }
                (form.field("date", "until", "The programme's last day").required())
                button { "End it then" }
            }
        }
        a.button href={ (path(&athlete.id, "/calendar?programme_id=")) (escaped(&programme.summary.id)) } { (Icon::CALENDAR) "Add to a calendar" }
    };
    errand(viewer, &athlete, "Change the plan", body).after(failure).ok()
}

fn saved(to_come: &[&PlannedWorkout]) -> String {
    let next =
        to_come.first().map(|it| format!(" The next session is on {}", ui::day(it.workout.date)));
    format!("Saved.{}", next.unwrap_or_default())
}

/// The fields of three forms for the session `planned` only: a dose, an exercise less and one more.
fn one_offs(planned: &PlannedWorkout, form: &Form) -> [Markup; 3] {
    let working = planned.workout.exercises().filter(|(kind, _)| !kind.is_drill());
    let mut exercises: Vec<_> = working.map(|(_, it)| (&it.exercise_id, &it.name)).collect();
    exercises.dedup();
    let session = |change: &str| {
        html! {
            (ui::hidden(&format!("{change}.on"), planned.workout.date))
            @if let Some(name) = &planned.workout.name { (ui::hidden(&format!("{change}.day"), name)) }
        }
    };
    let amounts = |change: &str| {
        html! { div.fields {
            @for (field, label) in [("sets", "Sets"), ("reps", "Reps"), ("load", "Load")] {
                (form.field("number", &format!("{change}.{field}"), label))
            }
        } }
    };
    [
        html! {
            (session("dose"))
            (form.select("dose.exercise", "Exercise", exercises.clone()))
            (amounts("dose"))
            button { "Use this in that session" }
        },
        html! {
            (session("remove"))
            (form.select("remove.exercise", "Leave out", exercises))
            button { "Leave it out of that session" }
        },
        html! {
            (session("add"))
            (form.field("text", "add.exercise", "Add").required())
            (amounts("add"))
            button { "Add it to that session" }
        },
    ]
}

/// A button for each free day within three of the session's, or of today if it was missed.
fn days_for(
    planned: &PlannedWorkout,
    all: &[&PlannedWorkout],
    programme: &ProgrammeSummary,
    today: Date,
) -> Markup {
    let (date, name) = (planned.workout.date, planned.workout.name.as_deref().unwrap_or("Workout"));
    let is_free = |day: &Date| {
        *day >= today
            && all.iter().all(|other| other.workout.date != *day)
            && programme.pauses.iter().all(|pause| !pause.covers(*day))
    };
    let days = (-3..=3).map(|days| date.max(today).saturating_add(days.days()));
    let free: Vec<Date> = days.filter(is_free).collect();
    html! {
        (ui::hidden("move.from", date))
        p { b { (short(date)) } " " span.muted { (name) } @if planned.status == Status::Missed { " " span.badge.warn { "Missed" } } }
        @if free.is_empty() { small { "No day near it is free." } }
        div.free-days {
            @for day in free {
                button name="move.to" value=(day) aria-label={ "Move " (ui::day(date)) " to " (day.strftime("%a %-d")) } { (day.strftime("%a %-d")) }
            }
        }
    }
}
