//! The patient's handout: a printable page in large type, which loads nothing.

use jiff::civil::Date;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use spotter_core::care::Prescribed;
use spotter_core::rehab::{DISCLAIMER, Language, Worded};

use super::{Case, Standing, wording};
use crate::qr;
use crate::words::Say;

const WEEKS: u8 = 6;
/// A longer name is set smaller, so that it is whole and the plan still fits its page.
const LONG_NAME_BYTES: usize = 70;

pub const STYLE: &str = include_str!("handout.css");

/// The whole page. [`STYLE`] is its only style, for a server that must allow it by hash.
pub fn html(case: &Case<'_>, language: Language) -> String {
    let plan = case.plan;
    let days =
        plan.final_prescription.iter().map(|each| each.days_per_week).max().unwrap_or_default();
    let shared =
        plan.final_prescription.iter().all(|each| each.days_per_week == days).then_some(days);
    let content = html! {
        header {
            h1 { (plan.title.get(language)) }
            @if let Some(name) = case.name { span.name.long[name.len() > LONG_NAME_BYTES] { (name) } }
            @if let Some(side) = plan.side { b { (side.wording(language)) } }
            span { (day(case.day, language)) }
        }
        @match case.standing {
            Standing::Unscreened => p.plan.draft { (language.say("handout-unscreened")) },
            Standing::Superseded(_) | Standing::Replaced(_) => p.plan.draft { (language.say("handout-superseded")) },
            Standing::Voided => p.plan.draft { (language.say("handout-voided")) },
            Standing::Unsigned => p.plan { span.draft { (language.say("handout-unsigned")) } (schedule(shared, language)) },
            Standing::Signed | Standing::Discharged(_) => p.plan { (schedule(shared, language)) },
        }
        @if case.objections.have_rules_changed() { p.plan.draft { (language.say("handout-rules-changed")) } }
        ol {
            @for (index, each) in plan.final_prescription.iter().enumerate() {
                (exercise(index + 1, each, shared.is_none(), case, language))
            }
        }
        div.more {
            @if let Some(aerobic) = plan.aerobic.as_ref().filter(|it| !case.rules_out(&it.exercise_id)) {
                p { span.dose { (wording::aerobic(aerobic, language)) } " " (aerobic.progression.get(language)) }
            }
            p { @for advice in &plan.advice { (advice.get(language)) " " } }
        }
        div.advice {
            section {
                h2 { (language.say("handout-pace")) }
                p {
                    @if plan.final_prescription.iter().any(|it| it.range.is_some()) { (wording::stepping_up(plan.thresholds, language)) " " }
                    (plan.easing_off.get(language))
                }
            }
            section.stop {
                h2 { (language.say("handout-stop")) }
                p { (plan.stop.get(language)) " " b { (language.say("emergency")) } }
            }
        }
        div.end {
            div { (tick_chart(days, language)) (signature(case, language)) }
            @if let Some(link) = case.link { figure { (qr::code(link, language.say("handout-scan"))) figcaption { (language.say("handout-scan")) } } }
        }
        footer { (DISCLAIMER.get(language)) }
    };
    let page = html! {
        (DOCTYPE)
        html lang=(language) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (plan.title.get(language)) }
                style { (PreEscaped(STYLE)) }
            }
            body class=(type_size(case, language)) { (content) }
        }
    };
    page.into_string()
}

/// The largest type in which the plan should fit one page, by a count of its lines at 14 points.
fn type_size(case: &Case<'_>, language: Language) -> &'static str {
    const BESIDE_A_FIGURE: usize = 72;
    const ACROSS: usize = 95;
    let width =
        |text: &str| text.chars().map(|it| if it.is_ascii() { 1 } else { 2 }).sum::<usize>();
    let exercise = |it: &Prescribed| {
        let dose = wording::dose(it.dose, language) + wording::sides(it, case.plan, language);
        let dose = dose + &wording::ceiling(it, language).unwrap_or_default();
        let texts =
            [it.name.get(language), &dose, it.instructions.get(language), &it.cautions(language)];
        texts.iter().map(|text| width(text).div_ceil(BESIDE_A_FIGURE)).sum::<usize>().max(3)
    };
    let advice: usize = case.plan.advice.iter().map(|it| width(it.get(language))).sum();
    let notices = usize::from(case.objections.have_rules_changed());
    match case.plan.final_prescription.iter().map(exercise).sum::<usize>()
        + advice.div_ceil(ACROSS)
        + notices
    {
        ..=21 => "",
        22..=27 => "full",
        _ => "crowded",
    }
}

fn exercise(
    number: usize,
    each: &Prescribed,
    says_days: bool,
    case: &Case<'_>,
    language: Language,
) -> Markup {
    let (is_ruled_out, cautions) = (case.rules_out(&each.exercise_id), each.cautions(language));
    html! {
        li {
            @if !is_ruled_out { (figure(each, case, language)) }
            div {
                h2 {
                    (number) ". " (each.name.get(language))
                    @if says_days { " (" (wording::days(each.days_per_week, language)) ")" }
                }
                @if is_ruled_out { p.draft { (language.say("handout-ruled-out")) } }
                @else {
                    p { (each.instructions.get(language)) }
                    p {
                        span.dose { (wording::dose(each.dose, language)) (wording::sides(each, case.plan, language)) }
                        (wording::ceiling(each, language).unwrap_or_default())
                    }
                    @if !cautions.is_empty() { p.changes { (cautions) } }
                }
            }
        }
    }
}

/// Inline, so that the page is whole as one file. Nothing, for an exercise that has none.
fn figure(each: &Prescribed, case: &Case<'_>, language: Language) -> Markup {
    html! {
        @if let Some(figure) = case.catalog.guide(each.exercise_id.as_str()).figure() {
            div.figure role="img" aria-label=(each.name.get(language)) { (PreEscaped(figure.still())) }
        }
    }
}

fn tick_chart(days: u8, language: Language) -> Markup {
    html! {
        table {
            caption { (language.say("handout-chart")) }
            tr {
                @for week in 1..=WEEKS {
                    td {
                        (language.say_with("handout-week", [("week", week.into())]))
                        div { @for _ in 0..days { i {} } }
                    }
                }
            }
        }
    }
}

fn signature(case: &Case<'_>, language: Language) -> Markup {
    let (review, phone) = (case.plan.review_on.map(|on| day(on, language)), &case.clinic.phone);
    let parts = [
        review.map(|day| language.say_with("handout-review", [("day", day.into())])),
        case.signer.map(|name| language.say_with("handout-signed", [("name", name.into())])),
        case.clinic.name.clone(),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    html! {
        p.signature {
            (parts.join(" · "))
            @if let Some(phone) = phone {
                @if !parts.is_empty() { " · " }
                span.phone { (language.say_with("handout-phone", [("phone", phone.into())])) }
            }
        }
    }
}

fn day(day: Date, language: Language) -> String {
    day.strftime(language.say("pattern-date")).to_string()
}

/// `shared` is the days a week of every exercise, unless they differ.
fn schedule(shared: Option<u8>, language: Language) -> String {
    let Some(count) = shared else { return language.say("handout-days-differ").to_owned() };
    let days = wording::days(count, language);
    match count {
        ..=3 => language.say_with("handout-schedule-spread", [("days", days.into())]),
        _ => language.say_with("handout-schedule", [("days", days.into())]),
    }
}
