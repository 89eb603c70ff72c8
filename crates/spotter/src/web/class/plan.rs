//! Plan: clients by rounds, with warnings first.

use axum::Router;
use axum::routing::{get, post};
use maud::{Markup, html};
use spotter_core::catalog::Catalog;
use spotter_core::group::{Assignment, Drill, PlanBlock, PlanClient, Room, Sheet};
use spotter_core::session::Status;
use spotter_core::text;
use spotter_ops::classes::{
    ClassDetails, ClassHeading, ClassOverview, ClassPlan, PlanClass, ShowClassOverview, UndoPlan,
};

use super::{choices, lobby, path, place_path, remote, round_name, session_id, tab, to_tick};
use crate::server::Server;
use crate::web::icons::Icon;
use crate::web::{Form, Result, Viewer, guide, see, ui};

/// With more blocks than this the table scrolls sideways.
const FITTING_BLOCKS: usize = 6;

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/classes/{session_id}/plan", get(show).post(make))
        .route("/classes/{session_id}/undo", post(undo))
}

async fn make(viewer: Viewer, form: Form) -> Result {
    let made = viewer.run(form.decode::<PlanClass>()?).await?;
    see(&path(&made.class.session_id, "/plan"))
}

async fn undo(viewer: Viewer, form: Form) -> Result {
    let earlier = viewer.run(form.decode::<UndoPlan>()?).await?;
    see(&path(&earlier.class.session_id, "/plan"))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    let id = session_id(&form)?;
    let ClassOverview { details, plan, floor } =
        viewer.run(ShowClassOverview { session_id: id.clone() }).await?;
    let class = &details.heading;
    let (mut actions, mut body, mut controls) = (html! {}, unplanned(&details), html! {});
    if let Some(plan) = &plan {
        // Only paper shows the figures, and a large class's page has no bytes to spare for them.
        let is_for_paper = !form.get("cards").is_empty();
        let figures = if is_for_paper { Some(viewer.context.catalog().await?) } else { None };
        body = planned(&details, plan, figures.as_deref());
        controls = remote::bar(&floor, "Plan", to_tick::last_call(&details));
        actions = html! { button data-print=(path(&id, "/plan?cards=true")) { "Print cards" } };
    }
    let body = html! {
        (crate::web::attention::after_class(&viewer, class).await)
        div #plan .stack data-live { (body) }
        div #remote .remote.no-print data-live { (controls) }
    };
    let actions = html! { (super::model::link(&viewer, class)) (actions) };
    tab(&viewer, class, "Plan", actions, body).with("coach.css").with("timer.js").ok()
}

pub fn first_plan_button(class: &ClassHeading) -> Markup {
    html! {
        form method="post" action=(path(&class.session_id, "/plan")) {
            button #make-plan .volt.large { "Plan this class" }
        }
    }
}

fn unplanned(ClassDetails { heading, roster, .. }: &ClassDetails) -> Markup {
    let action = match roster.is_empty() {
        true => {
            html! { a.button href=(path(&heading.session_id, "")) { "Add people in the lobby" } }
        }
        false => first_plan_button(heading),
    };
    let advice =
        "Everyone on the roster gets a safe workout. An ache that comes in later still reaches it.";
    ui::empty(Icon::BARBELL, "No plan yet", advice, action)
}

fn planned(details: &ClassDetails, stored: &ClassPlan, figures: Option<&Catalog>) -> Markup {
    let (class, plan) = (&stored.class, &stored.plan.plan);
    let changes = stored.plan.changes.iter().flatten().map(|change| &change.message);
    html! {
        @if class.status != Status::Finished {
            div.stack.tight.no-print.alerts {
                (to_tick::on_plan(details))
                @if (1..=class.finished_rounds).contains(&class.round) {
                    p.notice.info { (round_name(class)) " is over. You can run it again, and it stays as it was." }
                }
                (ui::notices("warn", plan.warnings.iter().map(|warning| &warning.message)))
                @for place in &details.roster { (lobby::waiting_requests(class, place, "Plan")) }
                (ui::notices("info", changes))
            }
            (tools(stored))
        }
        (grid(class, plan, figures))
        (cues(plan))
        p.muted.no-print { small { "In a round, one colour is one movement done together. Tap any exercise for why, for safe swaps, and to change its dose." } }
        div.halves.no-print {
            section.card.stack.tight {
                h2 { "Set out" }
                p.muted { "About " (plan.minutes) " minutes in all." }
                div.row { (equipment(&plan.equipment)) }
            }
            (drills("Warm-up", plan, &plan.warmup))
            (drills("Cool-down", plan, &plan.cooldown))
        }
    }
}

fn tools(ClassPlan { class, undo, .. }: &ClassPlan) -> Markup {
    let at = |rest| path(&class.session_id, rest);
    html! {
        div.row.no-print {
            a #latecomer .button href=(at("/add?_tab=Plan")) data-sheet { "Add latecomer" }
            a #equipment .button href=(at("/setup?_tab=Plan")) data-sheet { "Equipment" }
            form.row method="post" action=(at("/plan")) data-inplace {
                (ui::hidden("version", class.version))
                button #refit title="Fit in new requests and free places, moving little else" { "Refit" }
                button #replan name="afresh" value="true" title="Choose again, but for pins and rounds begun" { "Replan" }
            }
            form.row method="post" action=(at("/undo")) data-inplace={ "Undid " (undo.as_deref().unwrap_or_default()) "." } {
                (ui::hidden("version", class.version))
                button #undo disabled[undo.is_none()] aria-describedby="last-step" { "Undo" }
                small #last-step { @if let Some(step) = undo { (step) } }
            }
            @if (1..class.rounds.len()).contains(&class.round) { (remote::finish_early(class)) }
        }
    }
}

fn grid(class: &ClassHeading, plan: &Sheet, figures: Option<&Catalog>) -> Markup {
    let is_now =
        |block: &PlanBlock| class.status == Status::Running && block.name == round_name(class);
    html! {
        div.card.scroll.plan.wide[plan.blocks.len() > FITTING_BLOCKS] tabindex="0" role="region" aria-label="Who does what" {
            table {
                thead { tr {
                    th { "Client" }
                    @for block in &plan.blocks {
                        th.now[is_now(block)] {
                            b { (block.name) }
                            @if is_now(block) { " · now" } @else if block.done { " · done" } @else { " · " (block.minutes) " min" }
                            @if block.equipment.iter().next().is_some() { small { (block.equipment) } }
                        }
                    }
                } }
                tbody {
                    @for client in &plan.clients {
                        tr {
                            th scope="row" { (person(class, client)) }
                            @if figures.is_some() { (own_drills("Warm-up", &plan.warmup, client)) }
                            @for block in &plan.blocks {
                                td.now[is_now(block)].done[block.done] data-round=(block.name) { (cell(class, plan, block, client, figures)) }
                            }
                            @if figures.is_some() { (own_drills("Cool-down", &plan.cooldown, client)) }
                        }
                    }
                }
            }
        }
    }
}

fn person(class: &ClassHeading, client: &PlanClient) -> Markup {
    html! {
        a.person href=[(!client.has_left).then(|| place_path(&class.session_id, &client.user_id, ""))] {
            (ui::avatar(&client.name))
            span {
                (client.name)
                small {
                    @match client.start_station {
                        _ if client.has_left => "Left early",
                        Some(station) => { "Starts at " (station) },
                        None => (text::counted(client.total_sets as usize, "set")),
                    }
                }
            }
        }
        @if !client.limits.is_empty() {
            ul.own-version.no-print aria-label="Why they have their own version" {
                @for limit in &client.limits { li { (limit) } }
            }
        }
    }
}

fn cell(
    class: &ClassHeading,
    plan: &Sheet,
    block: &PlanBlock,
    client: &PlanClient,
    figures: Option<&Catalog>,
) -> Markup {
    let movement = |row: &Assignment| {
        row.particulars.movement.clone().unwrap_or_else(|| row.exercise.to_string())
    };
    let mut shared: Vec<String> =
        block.assignments.iter().filter(|row| !row.shared_with.is_empty()).map(movement).collect();
    shared.sort();
    shared.dedup();
    let hue =
        |row: &Assignment| Some(shared.iter().position(|it| *it == movement(row))? % ui::HUES);
    let address =
        |exercise| choices::address(&class.session_id, &client.user_id, &block.id, exercise);
    let own: Vec<_> = block.assignments.iter().filter(|row| row.client == client.user_id).collect();
    let earlier: Vec<_> =
        block.earlier_laps.iter().filter(|row| row.client == client.user_id).collect();
    html! {
        @for row in &earlier { small { "Did " (text::counted(row.sets as usize, "lap")) " of " (row.name) } }
        @for row in &own {
            a.pick href=(address(Some(&row.exercise))) data-sheet data-hue=[hue(row)] {
                @if let Some(catalog) = figures { (guide::still(&catalog.guide(row.exercise.as_str()), &row.name)) }
                b { (row.name) }
                span {
                    (row.particulars.in_words(&row.dosage))
                    @if row.advice.is_some() { i { "pain-free" } }
                    @if !row.shared_with.is_empty() { i { "with " (text::counted(row.shared_with.len(), "other")) } }
                    @if row.pinned { i { "pinned" } }
                }
                @if let Some(rest) = row.dosage.rest_seconds.filter(|_| figures.is_some()) { small.print-only { "Rest " (rest) " s" } }
                @if let Some(ramp_up) = ramp_up(row) { small { "First " (ramp_up) } }
                @for turn in block.turns.iter().filter(|it| row.particulars.items.iter().any(|own| (&own.equipment, own.item) == (&it.equipment, it.item))) {
                    @let others = plan.clients.iter().filter(|it| turn.clients.contains(&it.user_id) && it.user_id != client.user_id);
                    small { (ui::capitalised(&turn.equipment.label())) " " (turn.item) ", with " (text::list(others.map(|it| &it.name), "and")) }
                }
                @if let Some(reason) = &row.particulars.reason { small.no-print { (reason) } }
            }
        }
        @if own.is_empty() && (block.done || client.has_left) { @if earlier.is_empty() { small { "Not here" } } }
        @else if block.assignments.is_empty() { a.pick href=(address(None)) data-sheet { small { "Left out" } } }
        @else if own.is_empty() { a.pick.free href=(address(None)) data-sheet { "Nothing fits. Choose…" } }
    }
}

/// For a printed card. On a screen, the whole class's are listed once.
fn own_drills(title: &str, drills: &[Drill], client: &PlanClient) -> Markup {
    let own = Vec::from_iter(drills.iter().filter(|it| it.clients.contains(&client.user_id)));
    html! {
        @if !own.is_empty() {
            td.drills data-round=(title) { @for drill in own { small { b { (drill.name) } " " (drill.reps) } } }
        }
    }
}

/// `8 at 20 kg, 5 at 40 kg`.
fn ramp_up(row: &Assignment) -> Option<String> {
    let sets = row
        .particulars
        .ramp_up
        .iter()
        .filter_map(|it| Some(format!("{} at {}", it.amount(), it.load?)));
    sets.reduce(|a, b| format!("{a}, {b}"))
}

fn cues(plan: &Sheet) -> Markup {
    let told: Vec<_> = plan.clients.iter().filter(|client| !client.advice.is_empty()).collect();
    html! {
        @if !told.is_empty() {
            section.card.stack.tight.no-print {
                h2 { "Tell them quietly" }
                @for client in told { p { b { (client.name) ": " } (client.advice.join(" ")) } }
            }
        }
    }
}

pub fn equipment(room: &Room) -> Markup {
    html! {
        @for (kind, count) in room.iter() { span.badge { (count) " × " (kind.label()) } }
        @if room.iter().next().is_none() { span.badge { "No equipment" } }
    }
}

fn drills(title: &str, plan: &Sheet, drills: &[Drill]) -> Markup {
    let who = |drill: &Drill| match drill.clients.len() == plan.clients.len() {
        true => "everyone".to_owned(),
        false => {
            let doing = plan.clients.iter().filter(|it| drill.clients.contains(&it.user_id));
            text::list(doing.map(|client| &client.name), "and")
        }
    };
    html! {
        @if !drills.is_empty() {
            section.card.stack.tight {
                h2 { (title) }
                @for drill in drills { p { (drill.step) ". " b { (drill.name) } small { " " (drill.reps) ", " (who(drill)) } } }
            }
        }
    }
}
