//! What a visit's report says: the knee's risks and two stages, its scores, and what was entered.

use maud::{Markup, html};
use spotter_core::care::{Protocol, Report};
use spotter_core::rehab::{
    Decision, ExerciseDecision, Flags, Intake, Item, KneeExercise, Language, Reason, Risk,
    Selected, Stages, Wording,
};
use spotter_core::vocab::Vocabulary;
use spotter_ops::rehab::VisitSummary;

use super::Clinic;
use crate::web::ui;

pub fn checks(clinic: &Clinic, knee: &Stages) -> Markup {
    html! {
        div.checks {
            @for (check, review) in knee.safety_review.checks() {
                @let tone = match review.risk_level { Risk::Low => "good", Risk::Moderate => "warn", Risk::High => "bad" };
                section.card {
                    div.row.spread {
                        h2 { (clinic.word(check)) }
                        span.badge.(tone) { (clinic.word(review.risk_level)) }
                    }
                    details {
                        summary { (clinic.say("report-why")) }
                        p lang="en" { (ui::sentence(&review.reasoning)) " " (review.verdict) }
                    }
                }
            }
        }
    }
}

pub fn stages(clinic: &Clinic, knee: &Stages) -> Markup {
    let first = clinic.say("report-stage-one");
    let second = clinic.say("report-stage-two");
    html! {
        section.card.stages {
            div.pair.head { h2 { (first) } h2 { (second) } }
            @for (selected, decided) in knee.selected_exercises.iter().zip(&knee.exercise_decisions) {
                @let tone = match decided.decision { Decision::Approved => "good", Decision::Modified => "warn", Decision::Rejected => "bad" };
                div.pair {
                    div.stage { p.eyebrow { (first) } (recommended(clinic, selected)) }
                    div.stage.(tone) {
                        p.eyebrow { (second) }
                        (reviewed(clinic, decided, tone))
                    }
                }
            }
        }
    }
}

fn recommended(clinic: &Clinic, selected: &Selected) -> Markup {
    html! {
        div.row {
            h3.grow { (Wording::new(&selected.exercise_name, &selected.name_zh).get(clinic.language)) }
            @for target in selected.covers.iter() { span.badge.info { (clinic.word(target)) } }
        }
        small { (clinic.word(selected.position)) " · " (difficulty(clinic, selected.difficulty)) }
        @match clinic.language {
            Language::English => p.muted { (ui::sentence(&selected.reasoning)) },
            Language::Chinese => details { summary { (clinic.say("report-why")) } p.muted lang="en" { (ui::sentence(&selected.reasoning)) } },
        }
    }
}

fn reviewed(clinic: &Clinic, decided: &ExerciseDecision, tone: &str) -> Markup {
    let replacement = decided.replacement.as_ref().map(|id| {
        KneeExercise::by_id(id.as_str()).map_or(id.as_str(), |it| it.name(clinic.language))
    });
    html! {
        div.row { span.badge.(tone) { (clinic.word(decided.decision)) } }
        p.muted {
            @match clinic.language {
                Language::English => (ui::sentence(&decided.reasoning)),
                Language::Chinese => (sentences(clinic, decided.reasons.iter())),
            }
        }
        @if let Some(name) = replacement { div.row { span { (clinic.say("report-instead")) } h3.grow { (name) } } }
    }
}

pub fn sentences(clinic: &Clinic, reasons: impl IntoIterator<Item = Reason>) -> String {
    reasons.into_iter().flat_map(|reason| [clinic.word(reason), clinic.say("full-stop")]).collect()
}

fn difficulty(clinic: &Clinic, difficulty: u8) -> String {
    format!("{} {difficulty}", clinic.say("report-difficulty"))
}

pub fn scores(clinic: &Clinic, visit: &VisitSummary, plan: &Report) -> Markup {
    let test = plan.stages.as_ref().map(|knee| &knee.scores.sts_assessment);
    html! {
        section.card.stack {
            h2 { (clinic.say("report-scores")) }
            @if plan.stages.is_some() { p.muted { (clinic.say("report-koos-higher-is-better")) } }
            div.stats {
                @for measure in &visit.measures {
                    div.stat {
                        b { (measure.reading().get(clinic.language)) }
                        small {
                            (measure.label.get(clinic.language))
                            @if let Some(test) = test.filter(|_| measure.id == "stands") {
                                ": " (clinic.word(test.benchmark_performance)) " (" (test.age_gender_benchmark_range) ")"
                            }
                        }
                    }
                }
            }
        }
    }
}

/// All of the intake that isn't among the scores.
pub fn entered(clinic: &Clinic, patient: &Intake, protocol: &Protocol) -> Markup {
    let yes = |answer: Option<bool>| {
        answer.map(|it| if it { clinic.say("yes") } else { clinic.say("no") }.to_owned())
    };
    let (person, test) = (&patient.demographics, patient.sts_assessment);
    let number = |value: Option<f64>| value.map(|it| it.to_string());
    let list = |all: Vec<String>| Some(all.join(", ")).filter(|it| !it.is_empty());
    let flags = |all: &Flags| list(all.iter().map(|id| clinic.flag(protocol, id)).collect());
    let goals = patient.goals.iter().map(|it| {
        format!("{} ({})", it.activity, it.rating.map_or("–".into(), |it| it.to_string()))
    });
    let conditions =
        patient.stated_limits().into_iter().filter_map(|it| Some(it.condition?.replace('_', " ")));
    let rows = [
        (
            clinic.say("age"),
            person.date_of_birth.map(|it| clinic.day(it)).or(person.age.map(|it| it.to_string())),
        ),
        (clinic.say("gender"), person.gender.as_ref().map(|_| clinic.word(person.gender()).into())),
        (clinic.say("height"), number(person.height_cm)),
        (clinic.say("weight"), number(person.weight_kg)),
        (clinic.say("falls-last-year"), patient.falls_last_year.map(|it| it.to_string())),
        (clinic.say("report-gets-to-the-floor"), yes(patient.can_get_to_floor)),
        (clinic.say("report-lies-flat"), yes(patient.can_lie_flat)),
        (clinic.say("report-heart-or-lung-disease"), yes(patient.has_heart_or_lung_disease)),
        (clinic.say("report-conditions"), list(conditions.collect())),
        (clinic.say("report-goals"), list(goals.collect())),
        (
            clinic.say("red-flags"),
            patient
                .red_flags
                .as_ref()
                .map(|it| flags(it).unwrap_or(clinic.say("report-none").into())),
        ),
        (clinic.say("report-considered"), flags(&patient.considered)),
        (clinic.say("trunk-sway"), test.trunk_sway.map(|it| clinic.word(it).into())),
        (clinic.say("hip-sway"), test.hip_sway.map(|it| clinic.word(it).into())),
        (clinic.say("knee-alignment"), test.knee_alignment.map(|it| clinic.word(it).into())),
        (
            clinic.say("toe-touch"),
            patient.flexibility.toe_touch_test.map(|it| clinic.word(it).into()),
        ),
    ];
    let answers = patient.read_answers().ok();
    let answers = Item::ALL.iter().filter_map(|&item| {
        Some((clinic.word(item), format!("{} / 5", answers.as_ref()?.get(item)?)))
    });
    html! {
        section.card.stack.tight {
            @if let Some(notes) = &patient.notes { h2 { (clinic.say("notes")) } p { (notes) } }
            details {
                summary { (clinic.say("report-what-was-entered")) }
                ul.list {
                    @for (label, value) in rows.into_iter().filter_map(|(label, value)| Some((label, value?))).chain(answers) {
                        li { span.grow { (label) } b { (value) } }
                    }
                }
            }
        }
    }
}
