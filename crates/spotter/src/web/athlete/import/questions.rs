//! What an import asks about a file, and the fields that answer it.

use maud::{Markup, html};
use spotter_core::code::Code;
use spotter_core::dose::Unit;
use spotter_core::fault::Fault;
use spotter_core::history::Length;
use spotter_formats::history::{ColumnReading, Holds};
use spotter_formats::table::date::DateOrder;

use super::Attempt;
use crate::server::Failure;
use crate::web::{plain, ui};

const HOLDS: [(Holds, &str); 19] = [
    (Holds::Date, "Date"),
    (Holds::Exercise, "Exercise"),
    (Holds::Sets, "How many sets"),
    (Holds::Reps, "Reps"),
    (Holds::Weight, "Weight"),
    (Holds::SetsByReps, "Sets × reps, as 3x5 or 3x5x60"),
    (Holds::WeightByReps, "Weight × reps, as 60x5"),
    (Holds::RepsByWeight, "Reps × weight, as 5x60"),
    (Holds::SetNumber, "Which set it is"),
    (Holds::SetType, "Warm-up or working set"),
    (Holds::Unit, "Unit, such as kg"),
    (Holds::Seconds, "A set's time, in seconds"),
    (Holds::Minutes, "A set's time, in minutes"),
    (Holds::Distance, "Distance"),
    (Holds::Rpe, "RPE"),
    (Holds::TimeOfDay, "Time of day"),
    (Holds::Workout, "The workout's name"),
    (Holds::Notes, "Notes"),
    (Holds::Ignore, "Leave it out"),
];

pub fn asked(Attempt { failure, .. }: &Attempt) -> Markup {
    html! {
        @match failure.as_ref().and_then(question) {
            Some(question) => p.notice.warn role="alert" { span { (question) "." noscript { " Then choose the file again." } } },
            None => @match failure.as_ref().filter(|it| it.error.details.iter().any(|it| it.place.is_some())) {
                Some(failure) => (bad_rows(&failure.error.details)),
                None => (ui::error(failure.as_ref())),
            },
        }
    }
}

fn bad_rows(faults: &[Fault]) -> Markup {
    const SHOWN: usize = 5;
    html! {
        div.notice.bad role="alert" {
            b { "Some rows can't be read. Mend them in the file, or answer below." }
            @for fault in faults.iter().take(SHOWN) { p { (plain::fault(fault)) } }
            @if faults.len() > SHOWN { p { "More rows follow these." } }
        }
    }
}

/// What the import asked, in words for the form that answers it.
fn question(Failure { error, .. }: &Failure) -> Option<String> {
    // What follows the cause is how to answer at the command line.
    let cause = |fault: &Fault| {
        let cause = fault.message.split("; ").next().unwrap_or_default();
        fault.place.iter().map(|place| format!("{place}: ")).collect::<String>() + cause
    };
    let causes = error.details.iter().map(cause).collect::<Vec<_>>().join("; ");
    Some(match error.code {
        Code::UnitNeeded => {
            "This file doesn't say whether its weights are in kg or lb. Say which".into()
        }
        Code::DistanceUnitNeeded => {
            "This file doesn't say what its distances are in. Say which".into()
        }
        Code::AmbiguousDate => format!("In this file, {causes}. Say which"),
        Code::SeveralSheets => format!("This file {causes}. Tick the sheets to read"),
        Code::WorkoutClash => {
            format!("This file {causes}. Say whether to keep both or replace them")
        }
        Code::MissingColumn => {
            "Say below which columns hold the date, the exercise and the reps".into()
        }
        Code::UnreadColumn | Code::DuplicateField => {
            format!("In this file, {causes}. Say below what it holds")
        }
        _ => return None,
    })
}

pub fn answers(Attempt { form, failure, report }: &Attempt) -> Markup {
    const ON_CLASH: [(&str, &str); 2] = [("keep_both", "Keep both"), ("replace", "Replace")];
    const LENGTHS: [Length; 5] =
        [Length::Metre, Length::Kilometre, Length::Mile, Length::Yard, Length::Foot];
    let asked =
        |code: Code| failure.as_ref()?.error.details.iter().find(|fault| fault.code == code);
    // An answer stays on the form until the file is stored.
    let is_open = |code, field| asked(code).is_some() || !form.get(field).is_empty();
    let sheets: Vec<&str> = match asked(Code::SeveralSheets) {
        Some(question) => question.suggestions.iter().map(String::as_str).collect(),
        None => form.all("sheet").collect(),
    };
    let columns: &[ColumnReading] = match (failure, report) {
        (Some(failure), _) => &failure.error.columns,
        (None, Some(report)) if report.dry_run => &report.columns,
        _ => &[],
    };
    let is_about_columns = [Code::MissingColumn, Code::UnreadColumn, Code::DuplicateField]
        .into_iter()
        .any(|it| asked(it).is_some());
    html! {
        div.fields {
            (form.select("unit", "Weights in", ui::options_or::<Unit>("As in file")))
            (form.select("date_order", "Dates", ui::options_or::<DateOrder>("As in file")))
        }
        @if is_open(Code::DistanceUnitNeeded, "distance_unit") {
            (form.chips("radio", "distance_unit", "Distances in", LENGTHS.map(|unit| (unit, unit))))
        }
        @if is_open(Code::SeveralSheets, "sheet") {
            (form.chips("checkbox", "sheet", "Sheets to read", sheets.iter().map(|name| (name, name))))
        }
        @if is_open(Code::WorkoutClash, "clash") { (form.chips("radio", "clash", "Stored sets that differ", ON_CLASH)) }
        @if !columns.is_empty() {
            details #columns open[is_about_columns || report.as_ref().is_some_and(|it| it.own_sheet)] {
                summary { "What each column holds" }
                div.stack.rows.columns { @for column in columns { (picker(column)) } }
                small { "Your answers are remembered for the next file with these headings." }
            }
        }
        @if is_open(Code::UnreadColumn, "skip_unread_columns") {
            (form.check("skip_unread_columns", "Leave out the columns that aren't read"))
        }
        @if is_open(Code::PartRep, "whole_reps") { (form.check("whole_reps", "Count only full reps, so 9.5 as 9")) }
        (form.check("skip_bad_rows", "Skip rows that can't be read"))
    }
}

fn picker(ColumnReading { number, heading, samples, read_as, chosen }: &ColumnReading) -> Markup {
    let by_itself = match (chosen, read_as) {
        (Some(_), _) => "Let Spotter decide".to_owned(),
        (None, Some(read_as)) => format!("Read as {read_as}"),
        (None, None) => "Not read".to_owned(),
    };
    html! {
        label {
            span {
                b { @if heading.is_empty() { "Column " (number) } @else { (heading) } }
                small { (samples.join(" · ")) }
            }
            select name="column" {
                option value={ (Holds::Auto) "=#" (number) } { (by_itself) }
                @for (holds, words) in HOLDS {
                    option value={ (holds) "=#" (number) } selected[*chosen == Some(holds)] { (words) }
                }
            }
        }
    }
}
