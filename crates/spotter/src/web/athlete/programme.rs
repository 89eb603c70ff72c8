//! An athlete's programme as a calendar, and starting or ending one.

use axum::Router;
use axum::routing::{get, post};
use jiff::civil::Date;
use maud::{Markup, html};
use spotter_core::assigned::AssignedBlock;
use spotter_core::athlete::Athlete;
use spotter_core::catalog::{Catalog, Equipment};
use spotter_core::code::Code;
use spotter_core::dose::Unit;
use spotter_core::programme::{Builtin, Status};
use spotter_core::text;
use spotter_core::vocab::Vocabulary;
use spotter_core::warning::Warning;
use spotter_ops::plans::{
    CreateProgramme, EndProgramme, ExportProgramme, GiveProgramme, ListProgrammes, PlannedWorkout,
    ProgrammeReply, ShowProgramme, WeekReply,
};

use super::{bend, named, path, singles, tab};
use crate::server::{Failure, Server};
use crate::web::icons::Icon;
use crate::web::{Form, Result, Viewer, download, equipment, escaped, see, ui};

/// The lifts whose maxes the barbell programmes start from.
const BARBELL_LIFTS: [&str; 4] =
    ["barbell-back-squat", "barbell-bench-press", "barbell-deadlift", "barbell-overhead-press"];
const MAXES: &str = "programme.maxes.";

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/athletes/{athlete}/programme", get(show).post(start))
        .route("/athletes/{athlete}/programme/end", post(end))
        .route("/athletes/{athlete}/programme/calendar", get(export))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    let form = form.with("programme.start", viewer.context.today());
    page(&viewer, &form.with("programme.builtin", Builtin::FullBody3), None, None).await
}

async fn start(viewer: Viewer, form: Form) -> Result {
    // The unit is that of the maxes. With none, loads are in the athlete's own.
    let has_maxes = form.under(MAXES).next().is_some();
    let request = if has_maxes { form.clone() } else { form.clone().without("programme.unit") };
    let attempt = async {
        let mut request: CreateProgramme = request.decode()?;
        request.programme.equipment = equipment::read_kit(&form)?;
        viewer.run(request).await
    };
    match attempt.await {
        Ok(created) => match created.warnings.iter().find(|it| it.code == Code::PastDate) {
            Some(query) => page(&viewer, &form, None, Some(query)).await,
            None => see(&path(&created.athlete, "/programme")),
        },
        Err(failure) => page(&viewer, &form, Some(&failure), None).await,
    }
}

async fn end(viewer: Viewer, form: Form) -> Result {
    let programme_id = form.get("programme_id").to_owned();
    viewer.run(EndProgramme { programme_id, until: None }).await?;
    see(&path(&form.get("athlete").parse()?, "/programme"))
}

async fn export(viewer: Viewer, form: Form) -> Result {
    let calendar = viewer.run(form.decode::<ExportProgramme>()?).await?;
    download("programme.ics", "text/calendar", calendar.ics)
}

async fn page(
    viewer: &Viewer,
    form: &Form,
    failure: Option<&Failure>,
    query: Option<&Warning>,
) -> Result {
    let record = named(viewer, form).await?;
    if record.is_on_hold() {
        return tab(viewer, &record, "Plan", html! {}).ok();
    }
    let athlete = Some(record.id.clone());
    let mut all = viewer.run(ListProgrammes { athlete: athlete.clone() }).await?.programmes;
    let singles = singles::section(viewer, &record, &all).await?;
    let ran_out = bend::after_running_out(viewer, &record.id, all.last()).await?;
    all.retain(|each| !each.ended && each.end >= viewer.context.today());
    let asked = all.iter().position(|each| each.id == form.get("programme_id"));
    let body = match asked.or(all.len().checked_sub(1)).map(|at| all.remove(at)) {
        Some(running) => {
            let whole = ShowProgramme { athlete, programme_id: Some(running.id), week: None };
            let week = form.get("week").parse().ok().or(running.current_week).unwrap_or(1);
            let catalog = viewer.context.catalog().await?;
            calendar(viewer, &record, &viewer.run(whole).await?, week, &catalog)
        }
        None => {
            let (unit, catalog) =
                (viewer.context.unit_of(&record).await?, viewer.context.catalog().await?);
            let kit = match failure {
                Some(_) => equipment::read_kit(form)?,
                None => equipment::gyms_kit(viewer).await?.filter(|_| record.equipment.is_none()),
            };
            starter(&record, unit, kit.as_deref(), form, failure, &catalog)
        }
    };
    let body = html! {
        (ui::notices("warn", query.map(|it| &it.message)))
        (singles)
        (ran_out)
        @for other in &all {
            p.notice.info { a href={ "?programme_id=" (escaped(&other.id)) } { "Also under way: " (other.name) } }
        }
        (body)
    };
    tab(viewer, &record, "Plan", body).with("coach.css").after(failure).ok()
}

fn starter(
    athlete: &Athlete,
    unit: Unit,
    kit: Option<&[Equipment]>,
    form: &Form,
    failure: Option<&Failure>,
    catalog: &Catalog,
) -> Markup {
    let unit = form.get("programme.unit").parse().unwrap_or(unit);
    let form = form.clone().with("programme.unit", unit);
    let start = html! {
        form.stack.starter method="post" action=(path(&athlete.id, "/programme")) {
            (ui::error(failure))
            (form.select("programme.builtin", "Programme", Builtin::ALL.iter().map(|it| (it, it.name()))))
            (form.field("date", "programme.start", "First day").required())
            (equipment::kit_fields(catalog.kinds(), kit))
            details open[form.under(MAXES).next().is_some()] {
                summary { "One-rep maxes, for a barbell programme" }
                div.stack.tight {
                    small { "One that is left blank is estimated from their logs." }
                    div.fields {
                        @for lift in BARBELL_LIFTS.iter().filter_map(|id| catalog.get(id)) {
                            (form.field("number", &format!("{MAXES}{}", lift.id), &lift.name))
                        }
                        (form.select("programme.unit", "Maxes in", Unit::ALL.iter().map(|it| (it, it))))
                    }
                }
            }
            button.primary { "Start programme" }
            a.button href=(path(&athlete.id, "/new-programme")) { "Write your own" }
        }
    };
    let advice = "A programme keeps to their limits, and its loads follow what they log.";
    ui::empty(Icon::CALENDAR, "No programme under way", advice, start)
}

/// Every week in outline, and the `open` one in full.
fn calendar(
    viewer: &Viewer,
    athlete: &Athlete,
    programme: &ProgrammeReply,
    open: u32,
    catalog: &Catalog,
) -> Markup {
    let (summary, today) = (&programme.summary, viewer.context.today());
    let at = |rest| path(&athlete.id, rest);
    html! {
        form.row.spread method="post" action=(at("/programme/end")) data-confirm="End this programme from today?" {
            div {
                h2 { (summary.name) }
                p.muted { (text::counted(summary.week_count, "week")) ", until " (ui::day(summary.end)) }
            }
            div.row {
                a.button href={ (at("/change?programme_id=")) (summary.id) } { "Move or pause" }
                a.button href={ (at("/calendar?programme_id=")) (summary.id) } { (Icon::CALENDAR) "Add to a calendar" }
                @if viewer.may::<GiveProgramme>() {
                    a.button href={ "/programmes/new?like=" (summary.id) } { "Give to others" }
                }
                @if programme.may_change {
                    a.button href={ "/programmes/" (summary.id) "/edit" } { "Edit" }
                    button.quiet name="programme_id" value=(summary.id) { "End" }
                }
            }
        }
        (bend::in_force(summary, catalog))
        (bend::pick_up(programme, today))
        div.card.stack.rows {
            @for each in &programme.weeks {
                (week(&summary.id, each, each.week.week == open, today))
            }
        }
    }
}

fn week(
    programme_id: &str,
    WeekReply { week, workouts, warnings }: &WeekReply,
    is_open: bool,
    today: Date,
) -> Markup {
    html! {
        section.stack.tight id={ "week-" (week.week) } {
            div.row {
                h3 { "Week " (week.week) }
                span.badge data-hue=(week.phase.index()) { (ui::capitalised(&week.phase.label())) }
                span.grow {}
                @if !is_open { a href={ "?programme_id=" (programme_id) "&week=" (week.week) "#week-" (week.week) } { "Show exercises" } }
            }
            @if is_open { (ui::notices("warn", warnings.iter().map(|it| &it.message))) }
            div.week { @for workout in workouts { (session(workout, is_open, today)) } }
        }
    }
}

fn session(
    PlannedWorkout { status, workout, .. }: &PlannedWorkout,
    is_open: bool,
    today: Date,
) -> Markup {
    html! {
        div.session.stack.tight {
            div.row {
                b { (workout.date.strftime("%a %-d %b")) }
                span.grow.muted { (workout.name.as_deref().unwrap_or_default()) }
                @match status {
                    Status::Done => span.badge.good { "Logged" },
                    Status::Missed => span.badge.warn { "Missed" },
                    Status::Skipped => span.badge { "Skipped" },
                    _ if workout.date == today => span.badge.info { "Today" },
                    Status::Projected if is_open => span.badge { "Projected" },
                    Status::Planned | Status::Projected => {},
                }
            }
            @if is_open {
                @if let Some(notes) = &workout.notes { small.aside { (notes) } }
                ul { @for block in &workout.blocks { (exercises(block)) } }
            }
        }
    }
}

/// An item for each exercise, with all of its sets.
pub(super) fn exercises(block: &AssignedBlock) -> Markup {
    html! {
        @if let Some(timing) = block.timing { li.muted { (ui::capitalised(&timing.to_string())) } }
        @for entries in block.runs() {
            @let doses: Vec<_> = entries.iter().map(|entry| entry.dose.to_string()).collect();
            li {
                (entries[0].name)
                small {
                    @if let Some(name) = &block.name { (name) ": " }
                    (doses.join("; "))
                    @if let Some(advice) = &entries[0].advice { ". " (advice) }
                }
                @for note in entries[0].notes.iter().chain(&entries[0].reason) { small.aside { (note) } }
            }
        }
    }
}
