//! A model's work, for a person to read.

use spotter_core::text::counted;
use spotter_ops::model::{Checked, Evaluation, ModelReport, Prompt, Prompts, SetUp, Tally};

use crate::cli::output;

/// The lines that close a result which a model was asked about.
pub fn report(report: Option<&ModelReport>) -> String {
    const MOST_SHOWN: usize = 12;
    let Some(report) = report else { return String::new() };
    let reviewer = report.review_name.as_ref().filter(|name| **name != report.name);
    let mut text = format!(
        "\nModel {}{}: {} of {} kept; {}, {} tokens in and {} out\n",
        report.name,
        reviewer.map(|name| format!(", reviewed by {name}")).unwrap_or_default(),
        report.kept,
        counted(report.proposed, "pick"),
        counted(report.calls as usize, "call"),
        report.input_tokens,
        report.output_tokens,
    );
    text.extend(report.added.iter().map(|addition| format!("  added {addition}\n")));
    let shown = report.repairs.iter().take(MOST_SHOWN);
    text.extend(shown.map(|repair| format!("  overruled: {}\n", repair.message)));
    if report.repairs.len() > MOST_SHOWN {
        text += &format!("  and {} more; --json lists them\n", report.repairs.len() - MOST_SHOWN);
    }
    text.extend(
        report.notes.iter().map(|it| format!("  The model's notes, unchecked: \"{it}\"\n")),
    );
    text
}

pub fn prompts(Prompts { prompts }: &Prompts) -> String {
    let one = |Prompt { task, system, user, shape }: &Prompt| {
        let schema = serde_json::json!(shape);
        format!(
            "=== {task}: system ===\n{}\n\n=== {task}: user ===\n{}\n\n\
             === {task}: schema of the answer ===\n{schema}\n\n",
            system.trim_end(),
            user.trim_end(),
        )
    };
    prompts.iter().map(one).collect()
}

pub fn set_up(set_up: &SetUp) -> String {
    let one = |Checked { name, address, key_from, seconds, problem }: &Checked| {
        let key = key_from.map_or("no key".to_owned(), |variable| format!("key from {variable}"));
        let verdict = match problem {
            Some(problem) => format!("Not working: {problem}."),
            None => format!("Working: it answered in the right shape in {seconds:.1} s."),
        };
        format!("{name} at {address}, {key}\n  {verdict}\n")
    };
    set_up.models.iter().map(one).collect()
}

pub fn evaluation(Evaluation { name, classes, patients, cases }: &Evaluation) -> String {
    let headings = ["Sample", "Picks", "Broke a rule", "Value", "Planner's", "Tokens", "Seconds"];
    let mut table = output::table(&headings);
    let mut fallbacks = String::new();
    for case in cases {
        table.add_row([case.sample.clone()].into_iter().chain(cells(case.tally)));
        fallbacks.extend(case.model.fallback.iter().map(|it| format!("! {}: {it}\n", case.sample)));
    }
    let mut text = format!("{name}\n{table}\n{fallbacks}\n");
    if classes.picks > 0 {
        let share = percent(classes.value.as_f64(), classes.planner_value.as_f64());
        text += &format!(
            "Classes: {}; the plans have {share} of the planner's value.\n",
            broke(classes)
        );
    }
    if patients.picks > 0 {
        let lenient = counted(patients.too_lenient, "review");
        text += &format!("Patients: {}; the rules tightened {lenient}.\n", broke(patients));
    }
    text
}

fn cells(tally: Tally) -> [String; 6] {
    let has_value = tally.planner_value.quarters() != 0;
    let [value, planners] = [tally.value, tally.planner_value]
        .map(|points| if has_value { points.to_string() } else { "-".to_owned() });
    [
        tally.picks.to_string(),
        tally.broke_a_rule.to_string(),
        value,
        planners,
        format!("{} + {}", tally.input_tokens, tally.output_tokens),
        format!("{:.1}", tally.milliseconds as f64 / 1000.0),
    ]
}

fn broke(&Tally { picks, broke_a_rule, .. }: &Tally) -> String {
    let share = percent(broke_a_rule as f64, picks as f64);
    format!("{broke_a_rule} of {} broke a rule ({share})", counted(picks, "pick"))
}

fn percent(part: f64, whole: f64) -> String {
    format!("{:.1}%", 100.0 * part / whole)
}
