//! Who needs a clinician, and how one patient's home programme is going.

use axum::Router;
use axum::routing::post;
use jiff::ToSpan;
use jiff::civil::Date;
use maud::{Markup, html};
use spotter_core::care::{Alert, AlertKind};
use spotter_formats::rehab::wording;
use spotter_ops::rehab::{ClinicAlerts, FollowUp, HomePlan, HomeReply};

use super::{Clinic, path, visit_path};
use crate::server::Server;
use crate::web::chart::{Axis, Chart};
use crate::web::{Form, Result, see, ui};

const WEEKS_CHARTED: i32 = 26;

pub fn routes() -> Router<Server> {
    Router::new().route("/clinic/{athlete}/follow-up", post(follow_up))
}

async fn follow_up(clinic: Clinic, form: Form) -> Result {
    see(&path(&clinic.viewer.run(form.decode::<FollowUp>()?).await?.athlete, ""))
}

fn badge(clinic: &Clinic, &Alert { kind, day }: &Alert) -> Markup {
    let (tone, words) = match kind {
        AlertKind::RedFlag => ("bad", clinic.say("red-flag")),
        AlertKind::Fall => ("bad", clinic.say("alerts-had-a-fall")),
        AlertKind::SteppedDown => ("bad", clinic.say("alerts-flaring")),
        AlertKind::Paused => {
            return html! { span.badge.warn { (clinic.say("alerts-an-exercise-is-paused")) } };
        }
        AlertKind::Idle => ("warn", clinic.say("alerts-nothing-logged-since")),
        AlertKind::AwaitsSigning => ("info", clinic.say("alerts-awaits-signing")),
        AlertKind::ReviewDue => ("info", clinic.say("alerts-review-due")),
    };
    html! { span.badge.(tone) { (words) " " (day.strftime(clinic.say("pattern-day-month"))) } }
}

pub fn list(clinic: &Clinic, alerts: &ClinicAlerts) -> Markup {
    html! {
        section #alerts .stack.tight {
            h2 { (clinic.say("alerts-who-needs-you")) }
            @if alerts.patients.is_empty() { p.muted { (clinic.say("alerts-nobody-for-now")) } }
            @else {
                ul.card.list.links {
                    @for patient in &alerts.patients {
                        @let first = &patient.alerts[0];
                        @let to_sign = first.visit.filter(|_| first.alert.kind == AlertKind::AwaitsSigning);
                        @let address = to_sign.map_or_else(|| path(&patient.athlete, ""), |it| visit_path(&patient.athlete, it, ""));
                        li { a href=(address) {
                            (ui::avatar(&patient.name))
                            span.grow { b { (patient.name) } span.row { @for it in &patient.alerts { (badge(clinic, &it.alert)) } } }
                        } }
                    }
                }
            }
        }
    }
}

pub fn at_home(clinic: &Clinic, home: &HomeReply, plan: &HomePlan, protocol: &str) -> Markup {
    let (language, dates) = (clinic.language, clinic.date_pattern());
    let title = clinic.say("alerts-days-exercised-each-week");
    let adherence =
        Chart { title, points: weeks(plan, home.date), axis: Axis(0.0, 7.0), hue: 0, dates };
    let points = plan.home.days.iter().filter_map(|it| Some((it.day, it.pain?.into()))).collect();
    let pain = Chart {
        title: clinic.say("alerts-pain-in-the-exercises"),
        points,
        axis: Axis(0.0, 10.0),
        hue: 1,
        dates,
    };
    let can_be_seen_to =
        |it: &Alert| matches!(it.kind, AlertKind::Fall | AlertKind::SteppedDown | AlertKind::Idle);
    let flags = plan
        .home
        .days
        .iter()
        .filter_map(|it| it.report.as_ref())
        .flat_map(|it| it.red_flags.iter());
    html! {
        section.card.stack {
            div.row { h2.grow { (clinic.say("alerts-at-home")) (protocol) } @for alert in &plan.home.alerts { (badge(clinic, alert)) } }
            @for sign in plan.signs.iter().filter(|sign| flags.clone().any(|id| id == sign.id)) {
                p.notice.bad { span { (clinic.say("alerts-they-reported")) q { (sign.words.get(language)) } } }
            }
            @if plan.home.days.is_empty() { p.muted { (clinic.say("alerts-nothing-is-logged-yet")) } }
            div.charts {
                @if !plan.home.days.is_empty() { figure { figcaption { h3 { (adherence.title) } } (adherence.bars()) } }
                @if !pain.points.is_empty() { figure { figcaption { h3 { (pain.title) } } (pain.line()) } }
            }
            ul.list.doses { @for work in &plan.home.exercises { li { span { (work.name.get(language)) } span.muted { (wording::dose(work.dose, language)) } } } }
            @if plan.home.alerts.iter().any(can_be_seen_to) && clinic.viewer.may::<FollowUp>() {
                form.row method="post" action=(path(&home.athlete, "/follow-up")) { button { (clinic.say("alerts-followed-up")) } }
            }
        }
    }
}

/// Each week of the plan, by its first day.
fn weeks(plan: &HomePlan, today: Date) -> Vec<(Date, f64)> {
    let starts = plan.since.series(1.week()).take_while(|&start| start <= today);
    let starts = starts.skip_while(|&start| start < today.saturating_sub(WEEKS_CHARTED.weeks()));
    let days = |start: Date| {
        let week = start..start.saturating_add(1.week());
        (
            start,
            plan.home.days.iter().filter(|it| it.sets_done > 0 && week.contains(&it.day)).count()
                as f64,
        )
    };
    starts.map(days).collect()
}
