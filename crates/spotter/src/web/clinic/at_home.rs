//! What the logging screen gains for a care plan: the morning's questions, figures, and how it went.

use axum::Router;
use axum::routing::{get, post};
use maud::{Markup, html};
use spotter_core::care::{DayReport, Direction, Morning};
use spotter_core::vocab::Vocabulary;
use spotter_core::worksheet::Card;
use spotter_formats::rehab::wording;
use spotter_ops::Role;
use spotter_ops::plans::ShowWorksheet;
use spotter_ops::rehab::{HomePlan, HomeReply, ReportDay, ShowHome};

use super::Clinic;
use crate::server::Server;
use crate::web::logging::{self, Extras, Screen};
use crate::web::{Form, Result, Section, athlete, see, ui};

/// Efforts out of 10, for the three words that a patient chooses from.
const EFFORTS: [u8; 3] = [3, 6, 8];

pub fn routes() -> Router<Server> {
    Router::new().route("/clinic/{athlete}/day", post(report)).route("/care", get(today))
}

/// A patient's own exercises for today, or their front page if they have no plan.
async fn today(clinic: Clinic) -> Result {
    let home = clinic.viewer.run(ShowHome::default()).await?;
    let has_plan = home.plans.iter().any(|plan| plan.since <= home.date);
    if has_plan { see(&logging::path(&home.athlete, &home.workout_id)) } else { see("/") }
}

async fn report(clinic: Clinic, form: Form) -> Result {
    let home = clinic.viewer.run(form.decode::<ReportDay>()?).await?;
    let is_end = !form.get("report.pain").is_empty();
    see(&(logging::path(&home.athlete, &home.workout_id) + if is_end { "#how" } else { "" }))
}

pub async fn page(clinic: &Clinic, home: &HomeReply) -> Result {
    let (viewer, language, is_own) =
        (&clinic.viewer, clinic.language, clinic.viewer.me.account.role == Role::Client);
    let plans: Vec<&HomePlan> = home.plans.iter().filter(|it| it.since <= home.date).collect();
    let (athlete, workout_id) = (Some(home.athlete.clone()), home.workout_id.clone());
    let has_work = plans.iter().any(|it| !it.home.exercises.is_empty());
    let sheet = if has_work {
        Some(viewer.run(ShowWorksheet { athlete, workout_id, language }).await?.sheet)
    } else {
        None
    };
    let title =
        sheet.as_ref().and_then(|it| it.name.as_deref()).unwrap_or(clinic.say("home-exercises"));
    let extras = |card: &Card| {
        let mut all =
            plans.iter().flat_map(|plan| plan.home.exercises.iter().map(move |it| (plan, it)));
        let lead = all.find(|(_, it)| it.exercise_id == card.exercise_id).map(|(plan, work)| html! {
            p { (work.instructions.get(language)) }
            p { b { (wording::dose(work.dose, language)) (wording::sides(work, &plan.plan, language)) } " " (ui::capitalised(&wording::days(work.days_per_week, language))) }
        });
        Extras { lead, ..Extras::default() }
    };
    let inbox = logging::path(&home.athlete, &home.workout_id) + "/sets";
    let screen = sheet.as_ref().map(|sheet| Screen {
        sheet,
        inbox,
        is_live: home.date == viewer.context.today(),
        language,
        extras: &extras,
    });
    let back = if is_own { "/".to_owned() } else { athlete::path(&home.athlete, "/log") };
    let content = html! {
        div.stack.narrow.at-home data-resume[is_own && has_work] {
            div #top .row.spread { div { p.eyebrow { (clinic.day(home.date)) } h1 { (title) } } (clinic.language_switch()) }
            @if home.on_hold { (stop(clinic, home)) } @else {
                @if home.date == viewer.context.today() && plans.iter().any(|plan| has_hurt(home, plan)) {
                    p.notice.bad { (clinic.say("set-stop-for-today")) }
                }
                @for plan in &plans { (morning(clinic, home, plan)) }
                @if let Some(screen) = screen { (screen) }
                div #how .stack { @for plan in &plans { (afterwards(clinic, home, plan)) } }
            }
            p.muted { (unwatched(clinic, home)) }
            a.button.large href=(back) data-finish { (clinic.say("home-finish")) }
        }
    };
    let page = viewer.page(if is_own { Section::Today } else { Section::Clinic }, title, content);
    let page =
        page.in_language(language.as_str()).with("class.css").with("clinic.css").with("at-home.js");
    if has_work { logging::equipped(page) } else { page }.ok()
}

fn call(clinic: &Clinic, home: &HomeReply) -> Markup {
    html! {
        (home.clinic.as_deref().unwrap_or(clinic.say("home-your-physiotherapist")))
        @if let Some(phone) = &home.phone {
            " " a href={ "tel:" (phone.replace(|it: char| !it.is_ascii_digit() && it != '+', "")) } { (phone) }
        }
    }
}

fn unwatched(clinic: &Clinic, home: &HomeReply) -> Markup {
    html! {
        (clinic.say("home-nobody-watches"))
        (call(clinic, home)) (clinic.say("full-stop")) (clinic.say("emergency"))
    }
}

fn stop(clinic: &Clinic, home: &HomeReply) -> Markup {
    html! {
        div.notice.bad role="alert" {
            h2 { (clinic.say("home-stop-your-exercises")) }
            p { b { (clinic.say("home-see-a-doctor-today")) } }
            p { (clinic.say("home-then-call")) (call(clinic, home)) (clinic.say("home-until-cleared")) }
        }
    }
}

fn said(home: &HomeReply, plan: &HomePlan) -> DayReport {
    plan.home
        .days
        .iter()
        .find(|it| it.day == home.date)
        .and_then(|it| it.report.clone())
        .unwrap_or_default()
}

fn has_hurt(home: &HomeReply, plan: &HomePlan) -> bool {
    plan.home.days.iter().any(|it| it.day == home.date && it.pain > Some(plan.thresholds.most_pain))
}

fn form(home: &HomeReply, plan: &HomePlan, fields: Markup) -> Markup {
    html! {
        form.stack.tight method="post" action=(super::path(&home.athlete, "/day")) {
            (ui::hidden("protocol", &plan.protocol)) (ui::hidden("date", home.date)) (fields)
        }
    }
}

fn morning(clinic: &Clinic, home: &HomeReply, plan: &HomePlan) -> Markup {
    let (said, language) = (said(home, plan), clinic.language);
    let answer = |morning, words: &str| {
        html! {
            button.large.primary[said.morning == Some(morning)] name="report.morning" value=(morning)
                aria-pressed=(said.morning == Some(morning)) { (words) }
        }
    };
    let ticks =
        Form::default().with("report.swelling", said.swelling).with("report.fell", said.fell);
    let questions = html! {
        (ticks.check("report.swelling", clinic.say("home-i-have-new-swelling")))
        (ticks.check("report.fell", clinic.say("home-had-fall")))
        div.answers { (answer(Morning::Usual, clinic.say("home-as-usual-or-better"))) (answer(Morning::Worse, clinic.say("home-worse"))) }
    };
    let signs = html! {
        @for sign in &plan.signs {
            label.check { input type="checkbox" name="report.red_flags[]" value=(sign.id); (sign.words.get(language)) }
        }
        div.row { button.danger.large { (clinic.say("home-report-it")) } }
    };
    let last_move = plan.home.moves.iter().rfind(|it| !it.exercises.is_empty());
    let last_session =
        plan.home.days.iter().rfind(|it| it.day < home.date && it.sets_done > 0).map(|it| it.day);
    let is_news = |day| Some(day) >= last_session && (day < home.date || said.pain.is_none());
    html! {
        section.card.stack.tight {
            h2 { (clinic.say("home-how-were-morning")) }
            @if home.plans.len() > 1 { p.eyebrow { (plan.title.get(language)) } }
            (form(home, plan, questions))
            details { summary { (clinic.say("home-something-else-is-wrong")) } (form(home, plan, signs)) }
        }
        @if said.fell { p.notice.warn { span { (clinic.say("home-after-a-fall-call")) (call(clinic, home)) (clinic.say("home-if-hurt")) } } }
        @match last_move.filter(|it| is_news(it.day)).map(|it| it.direction) {
            Some(Direction::Down) => p.notice.warn { (clinic.say("home-stepped-down")) },
            Some(Direction::Up) if last_move.is_some_and(|it| it.day < home.date) => p.notice.good { (clinic.say("home-stepped-up")) },
            _ => {},
        }
        @for name in &plan.paused { p.notice.warn { (name.get(language)) (clinic.say("home-is-paused")) } }
    }
}

fn afterwards(clinic: &Clinic, home: &HomeReply, plan: &HomePlan) -> Markup {
    let (said, language) = (said(home, plan), clinic.language);
    let given =
        Form::default().with_all("report.pain", said.pain).with_all("report.effort", said.effort);
    let efforts = EFFORTS.into_iter().zip([
        clinic.say("home-easy"),
        clinic.say("home-about-right"),
        clinic.say("home-hard"),
    ]);
    let questions = html! {
        (given.chips("radio", "report.pain", clinic.say("home-pain"), (0..=10).map(|it| (it, it))))
        (given.chips("radio", "report.effort", clinic.say("home-how-hard-were-they"), efforts))
        button.primary.large { (clinic.say("save")) }
    };
    html! {
        @if let Some(aerobic) = &plan.aerobic {
            p.card { b { (wording::aerobic(aerobic, language)) } " " (aerobic.progression.get(language)) }
        }
        section.card.stack.tight {
            h2 { (clinic.say("home-how-did-it-go")) }
            @if home.plans.len() > 1 { p.eyebrow { (plan.title.get(language)) } }
            @if said.pain > Some(plan.thresholds.most_pain) {
                p.notice.warn role="status" { (clinic.say("home-too-much-pain")) }
            } @else if said.pain.is_some() { p.notice.good role="status" { (clinic.say("home-saved")) } }
            (form(home, plan, questions))
        }
    }
}
