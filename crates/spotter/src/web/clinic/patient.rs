//! One patient: their visits, their progress, and any red flag.

use axum::Router;
use axum::routing::{get, post};
use maud::{Markup, html};
use spotter_core::care::{Change, Measure, Protocol, Trend, Words};
use spotter_core::catalog::Catalog;
use spotter_core::code::Code;
use spotter_core::ids::{ExerciseId, UserId};
use spotter_ops::rehab::{
    ClearRedFlag, KneeProgress, ListProtocols, ListVisits, Progress, ShowHome, ShowKneeDraft,
    VisitList, VisitSummary,
};

use super::{Clinic, alerts, path, review, signing, visit_path};
use crate::server::Server;
use crate::web::chart::{Axis, Chart};
use crate::web::icons::Icon;
use crate::web::{Form, Result, see, ui};

const HUES: usize = 6;

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/clinic/{athlete}", get(show))
        .route("/clinic/{athlete}/clear", post(clear))
}

async fn clear(clinic: Clinic, form: Form) -> Result {
    see(&path(&clinic.viewer.run(form.decode::<ClearRedFlag>()?).await?.athlete, ""))
}

async fn show(clinic: Clinic, form: Form) -> Result {
    let (athlete, viewer) = (clinic.athlete(&form).await?, &clinic.viewer);
    let id = || athlete.id.clone();
    let list = viewer.run(ListVisits { athlete: Some(id()) }).await?;
    let mut start = html! {};
    if viewer.may::<ShowKneeDraft>() {
        let draft = viewer.run(ShowKneeDraft { athlete: id(), protocol: None }).await?;
        let protocols = viewer.run(ListProtocols {}).await?.protocols;
        let protocols = protocols.iter().map(|it| (&it.id, it.name.get(clinic.language)));
        let (action, chosen) = (path(&athlete.id, "/questionnaire"), Form::of(&draft.patient));
        start = html! {
            @if draft.is_started { a.button.primary href=(action) { (clinic.say("patient-continue-the-visit")) } }
            @else if list.hold.is_none() {
                form.row.new-visit action=(action) {
                    (chosen.select("protocol", clinic.say("protocol"), protocols))
                    button.primary { (clinic.say("patient-new-visit")) }
                }
            }
        };
    }
    let mut courses: Vec<(Protocol, Progress)> = Vec::new();
    for visit in list.visits.iter().rev().filter(|visit| visit.voided.is_none()) {
        if courses.iter().all(|(protocol, _)| protocol.id != visit.protocol) {
            let progress =
                KneeProgress { athlete: Some(id()), protocol: Some(visit.protocol.clone()) };
            courses.push((clinic.protocol(&visit.protocol).await?, viewer.run(progress).await?));
        }
    }
    let home = viewer.run(ShowHome { athlete: Some(id()), date: None }).await?;
    let name_of = |id: &str| {
        let course = courses.iter().find(|(protocol, _)| protocol.id == id);
        course.map_or("", |(protocol, _)| protocol.name.get(clinic.language))
    };
    let body = html! {
        (red_flags(&clinic, &list, &courses))
        @if list.visits.is_empty() {
            @let advice = clinic.say("patient-scores-exercises-here");
            (ui::empty(Icon::PULSE, clinic.say("no-visits-yet"), advice, html! {}))
        } @else {
            @for visit in list.visits.iter().filter(|it| !it.warnings.is_empty() && home.plans.iter().any(|plan| plan.visit == it.visit)) {
                section.stack.tight { h2 { (clinic.visit_name(visit.visit)) } (clinic.objections(visit)) }
            }
            div.split {
                div.stack {
                    @for plan in &home.plans { (alerts::at_home(&clinic, &home, plan, name_of(&plan.protocol))) }
                    @for (protocol, progress) in &courses { (course(&clinic, protocol, progress)) }
                }
                div.stack {
                    section.card.stack.tight {
                        h2 { (clinic.say("patient-visits")) }
                        ul.list.links { @for each in list.visits.iter().rev() { (visit(&clinic, &list.athlete, each, name_of(&each.protocol))) } }
                    }
                    @if !list.avoid_demands.is_empty() { (clinic.restrictions(list.avoid_demands)) }
                }
            }
        }
    };
    let born = clinic.birthday(&athlete);
    clinic
        .page(
            &athlete.distinct_name(),
            born.as_deref().unwrap_or(clinic.say("clinic")),
            start,
            body,
        )
        .ok()
}

fn course(clinic: &Clinic, protocol: &Protocol, progress: &Progress) -> Markup {
    let is_shown = |code| {
        matches!(
            code,
            Code::AssessAgain | Code::TooFewLeft | Code::MeasureWorse | Code::Implausible
        )
    };
    html! {
        (clinic.warnings(progress.warnings.iter().filter(|it| is_shown(it.code))))
        (charts(clinic, protocol, progress))
        @if !progress.steps.is_empty() { (steps(clinic, progress)) }
    }
}

/// Nothing, unless they are on hold or a visit's flag is open.
fn red_flags(clinic: &Clinic, list: &VisitList, courses: &[(Protocol, Progress)]) -> Markup {
    let is_open = |it: &&VisitSummary| {
        !it.red_flags.is_empty() && it.red_flag_cleared.is_none() && it.voided.is_none()
    };
    let is_last = |it: &&VisitSummary| {
        list.visits
            .iter()
            .rfind(|last| last.protocol == it.protocol)
            .is_some_and(|last| last.visit == it.visit)
    };
    let open = list.visits.iter().filter(is_open).filter(|it| list.hold.is_some() || is_last(it));
    if list.hold.is_none() && open.clone().next().is_none() {
        return html! {};
    }
    let question = clinic.say("patient-doctor-cleared-them-exercise");
    html! {
        form.notice.bad method="post" action=(path(&list.athlete, "/clear")) data-confirm=(question) {
            @if list.hold.is_some() { h2 { (clinic.say("patient-hold-red-flag")) } p { (review::see_a_doctor(clinic)) } }
            @else { h2 { (clinic.say("patient-red-flag-awaits")) } }
            @for visit in open {
                @for (protocol, _) in courses.iter().filter(|it| it.0.id == visit.protocol) {
                    @for flag in visit.red_flags.iter() { b { (clinic.flag(protocol, flag)) } }
                }
                @if visit.draft || list.hold.is_none() {
                    a href=(visit_path(&list.athlete, visit.visit, "")) {
                        @if visit.draft { (clinic.say("patient-was-read-notes")) }
                        @else { (clinic.say("patient-consider-make-plan")) }
                    }
                }
            }
            @if clinic.viewer.may::<ClearRedFlag>() {
                div.row { button { (clinic.say("patient-clear-the-red-flag")) } }
            }
        }
    }
}

fn visit(clinic: &Clinic, athlete: &UserId, visit: &VisitSummary, protocol: &str) -> Markup {
    let (address, name) = (visit_path(athlete, visit.visit, ""), clinic.visit_name(visit.visit));
    ui::link_row(
        &address,
        html! {},
        &name,
        format!("{} · {protocol}", clinic.day(visit.day)).trim_end_matches([' ', '·']),
        signing::standing(clinic, visit),
    )
}

fn charts(clinic: &Clinic, protocol: &Protocol, progress: &Progress) -> Markup {
    let counts = |it: &&VisitSummary| {
        it.protocol == protocol.id && it.red_flags.is_empty() && it.voided.is_none()
    };
    let visits = progress.list.visits.iter().filter(counts);
    let Some(latest) = visits.clone().next_back() else { return html! {} };
    let chart = |(hue, measure): (usize, &Measure)| {
        let value = |visit: &VisitSummary| {
            Some((visit.day, visit.measures.iter().find(|it| it.id == measure.id)?.value))
        };
        let points: Vec<_> = visits.clone().filter_map(value).collect();
        let is_koos = latest.koos.keys().any(|subscale| subscale.to_string() == measure.id);
        let axis = if is_koos {
            Axis(0.0, 100.0)
        } else if matches!(measure.id.as_str(), "pain_rating" | "goals") {
            Axis(0.0, 10.0)
        } else {
            Axis::around(points.iter().map(|it| it.1).chain([0.0]))
        };
        let chart = Chart {
            title: measure.label.get(clinic.language),
            points,
            axis,
            hue: hue % HUES,
            dates: clinic.date_pattern(),
        };
        figure(clinic, &chart, progress.changes.iter().find(|it| it.measure == measure.id))
    };
    html! {
        section.card.stack {
            div.row.spread {
                h2 { (clinic.say("patient-progress")) (protocol.name.get(clinic.language)) }
                (trend(clinic, progress.trend))
            }
            p.muted {
                (clinic.say("patient-change-since-visit-before"))
                @if protocol.knee_stages { " " (clinic.say("report-koos-higher-is-better")) }
            }
            div.charts { @for figure in latest.measures.iter().filter(|it| !it.is_yes_no).enumerate().map(chart) { (figure) } }
        }
    }
}

fn figure(clinic: &Clinic, chart: &Chart<'_>, change: Option<&Change>) -> Markup {
    let Some((_, latest)) = chart.points.last() else { return html! {} };
    html! {
        figure {
            figcaption.row {
                h3.grow { (chart.title) }
                b { (latest) }
                @if let Some(&Change { change, meaningful, is_gain, error, .. }) = change {
                    span.badge.good[meaningful && is_gain].bad[meaningful && !is_gain] { (format!("{change:+}")) }
                    @if let Some(error) = error { small { (clinic.say("patient-error")) (error) } }
                }
            }
            (chart.line())
        }
    }
}

fn trend(clinic: &Clinic, trend: Option<Trend>) -> Markup {
    match trend {
        Some(Trend::Better) => html! { span.badge.good { (clinic.say("patient-better")) } },
        Some(Trend::Mixed) => html! { span.badge.warn { (clinic.say("patient-mixed")) } },
        Some(Trend::Steady) => html! { span.badge { (clinic.say("patient-steady")) } },
        Some(Trend::Worse) => html! { span.badge.bad { (clinic.say("patient-worse")) } },
        None => html! {},
    }
}

fn steps(clinic: &Clinic, progress: &Progress) -> Markup {
    let name = |id: &ExerciseId| {
        let name = Catalog::builtin().get(id.as_str()).map(Words::name_of);
        name.map_or_else(|| id.to_string(), |it| it.get(clinic.language).to_owned())
    };
    html! {
        section.card.stack.tight {
            h2 { (clinic.say("patient-plan-before-latest")) }
            ul.list {
                @for step in &progress.steps {
                    li {
                        span.grow {
                            (name(&step.from))
                            @if step.from != step.to { " → " b { (name(&step.to)) } }
                        }
                        @match step.step {
                            "up" => span.badge.good { (clinic.say("patient-step-up")) },
                            "down" => span.badge.warn { (clinic.say("patient-step-down")) },
                            "replaced" => span.badge.bad { (clinic.say("patient-replaced")) },
                            _ => span.badge { (clinic.say("patient-keep")) },
                        }
                    }
                }
            }
        }
    }
}
