//! Scores and prescriptions as a physiotherapist reads them.

use spotter_core::care::{Aerobic, Prescribed, Report, in_sets};
use spotter_core::catalog::Demand;
use spotter_core::rehab::{Form, KneeExercise, Language, Scores, Stages, Worded};
use spotter_core::vocab::{Set, Vocabulary};
use spotter_core::warning::Warning;
use spotter_formats::rehab::wording;
use spotter_formats::words::Say;
use spotter_ops::rehab::{KneeResult, KneeScores};

use crate::cli::{model, output};

const ENGLISH: Language = Language::English;

/// A dash where there is none.
pub fn figure(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}

pub fn scores(reply: &KneeScores) -> String {
    let mut table = output::table(&["Section", "Total", "Average (1-5)", "Normalized (0-100)"]);
    for (section, score) in &reply.scores.questionnaire_sections {
        table.add_row([
            section.wording(ENGLISH).to_owned(),
            figure(score.map(|score| score.total)),
            figure(score.map(|score| score.avg)),
            figure(score.map(|score| score.normalized_0_100)),
        ]);
    }
    let (koos, stands) = (koos(&reply.scores), stands(&reply.scores));
    format!("{}{table}\n\n{koos}\n{stands}", output::warnings(&reply.warnings))
}

pub fn scores_line(reply: &KneeScores) -> String {
    format!("{} {}{}", koos(&reply.scores), stands(&reply.scores), indented(&reply.warnings))
}

fn koos(scores: &Scores) -> String {
    let each = scores.koos.iter().map(|(subscale, &score)| format!("{subscale} {}", figure(score)));
    format!("KOOS: {}.", each.collect::<Vec<_>>().join(", "))
}

fn stands(scores: &Scores) -> String {
    let test = &scores.sts_assessment;
    let (count, range) = (figure(test.repetition_count), &test.age_gender_benchmark_range);
    format!("Sit to stand: {count}, {} for {range}.", test.benchmark_performance.label())
}

fn indented(warnings: &[Warning]) -> String {
    warnings.iter().map(|warning| format!("\n  ! {}", warning.message)).collect()
}

pub fn result(result: &KneeResult) -> String {
    let prescription = &result.prescription;
    let saved = result.athlete.as_ref().zip(result.visit);
    let saved = saved.map(|(athlete, visit)| format!(" Saved as visit {visit} for {athlete}."));
    let first_draft = prescription.stages.as_ref().map(|stages| {
        let (summary, koos) = (&stages.patient_assessment.capability_summary, koos(&stages.scores));
        format!(
            "{summary}\n{koos}\n\nRisks\n{}\nRecommended, and reviewed\n{}",
            risks(stages),
            decisions(stages)
        )
    });
    let measures: String = prescription
        .measures
        .iter()
        .map(|it| format!("{}: {}\n", it.label.en, it.reading().en))
        .collect();
    format!(
        "{}{measures}{}\n{}\n{}\n{}{}\n{}{}",
        output::warnings(&prescription.warnings),
        first_draft
            .or(prescription.reasoning.as_ref().map(|it| format!("{it}\n")))
            .unwrap_or_default(),
        if result.draft { "Prescription (DRAFT)" } else { "Prescription" },
        plan(prescription),
        restrictions(prescription.restrictions.avoid_demands),
        saved.unwrap_or_default(),
        prescription.disclaimer,
        model::render::report(result.model.as_ref()),
    )
}

pub fn result_line(KneeResult { prescription, .. }: &KneeResult) -> String {
    let exercises = prescription.final_prescription.iter().map(|each| {
        let modified = if each.modifications.is_empty() { "" } else { " (modified)" };
        format!("{}{modified}", each.name.en)
    });
    format!(
        "{}\n  {}{}",
        exercises.collect::<Vec<_>>().join(", "),
        restrictions(prescription.restrictions.avoid_demands),
        indented(&prescription.warnings)
    )
}

fn risks(stages: &Stages) -> String {
    let checks = stages.safety_review.checks().into_iter();
    checks
        .map(|(check, review)| format!("  {:<16}{}\n", check.wording(ENGLISH), review.reasoning))
        .collect()
}

fn decisions(stages: &Stages) -> String {
    let lines =
        stages.selected_exercises.iter().zip(&stages.exercise_decisions).map(|(pick, decided)| {
            let mut decision = decided.decision.label();
            if let Some(other) =
                decided.replacement.as_ref().and_then(|id| KneeExercise::by_id(id.as_str()))
            {
                decision += &format!(", and replaced by {}", other.name(ENGLISH));
            }
            format!(
                "  {}: {decision}\n    {}\n    {}\n",
                pick.exercise_name, pick.reasoning, decided.reasoning
            )
        });
    lines.collect()
}

pub fn plan(plan: &Report) -> String {
    let advice: String = plan.advice.iter().map(|it| format!("  {}\n", it.en)).collect();
    let review = plan.review_on.map(|day| format!("  Review on {day}.\n")).unwrap_or_default();
    let (work, aerobic) = (work(&plan.final_prescription), aerobic(plan.aerobic.as_ref()));
    let (pace, stop) = (&plan.easing_off.en, &plan.stop.en);
    let emergency = ENGLISH.say("emergency");
    format!(
        "{work}{aerobic}{advice}  {pace}\n  When to stop and get help: {stop} {emergency}\n{review}"
    )
}

pub fn work(all: &[Prescribed]) -> String {
    let lines = all.iter().zip(1..).map(|(each, number)| {
        let (name, dose, days) =
            (&each.name.en, in_sets(&each.dose), wording::days(each.days_per_week, ENGLISH));
        let cautions = each.modifications.iter().chain(&each.cues).map(|it| it.en.clone());
        let overruled = each
            .overruled
            .iter()
            .map(|it| format!("Overruled by {}: {}", it.signature.by, it.reason));
        let notes =
            cautions.chain(overruled).chain(range(each)).map(|text| format!("     - {text}\n"));
        format!(
            "  {number}. {name}: {dose}{}, {days}\n{}",
            each.dose.effort(),
            notes.collect::<String>()
        )
    });
    lines.collect()
}

fn range(work: &Prescribed) -> Option<String> {
    let range = work.range.as_ref()?;
    let unit = if work.is_timed() { "s" } else { "reps" };
    let load = range.most_load.map(|load| format!(", up to {load}"));
    let easier = range.easier.iter().map(|it| format!("; down to {}", it.name.en));
    let harder = range.harder.iter().map(|it| format!("; up to {}", it.name.en));
    let rest: String = load.into_iter().chain(easier).chain(harder).collect();
    Some(format!("At home: {}-{} {unit}{rest}.", range.least, range.most))
}

pub fn aerobic(aerobic: Option<&Aerobic>) -> String {
    aerobic
        .map(|it| format!("  {} {}\n", wording::aerobic(it, ENGLISH), it.progression.en))
        .unwrap_or_default()
}

pub fn restrictions(demands: Set<Demand>) -> String {
    if demands.is_empty() {
        return "This visit adds no limits for gym classes.".to_owned();
    }
    format!("Limits for gym classes only, not for the plan above: {}.", demands.label())
}

pub fn exercises(all: &[&KneeExercise]) -> String {
    let mut table = output::table(&["No.", "Id", "Position", "Difficulty", "Chinese name"]);
    for each in all {
        table.add_row([
            each.number.to_string(),
            each.id.to_string(),
            each.position.to_string(),
            each.difficulty.to_string(),
            each.name(Language::Chinese).to_owned(),
        ]);
    }
    table.to_string()
}

pub fn form(form: &Form) -> String {
    let sections = form.sections.iter().map(|section| {
        let items = section.items.iter().map(|each| {
            format!(
                "  {:<5}{} ({} 1 … 5 {})\n",
                each.item, each.text, each.choices[0], each.choices[4]
            )
        });
        format!("\n{}\n{}", section.title, items.collect::<String>())
    });
    format!("{}\n{}", form.notice, sections.collect::<String>())
}
