//! `spotter history import`.

use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use spotter_core::dose::Unit;
use spotter_core::history::Length;
use spotter_core::ids::UserId;
use spotter_core::text::{self, counted};
use spotter_formats::history::Choice;
use spotter_formats::table::date::DateOrder;
use spotter_ops::Result;
use spotter_ops::history::{CustomName, ImportHistory, ImportReport, MatchedName, Progress};

use crate::cli::{Session, Verdict, output};

/// About 2,000 sets. A shorter file is done before a bar could be read.
const LONG_FILE_BYTES: usize = 150_000;
/// A match under this confidence is shown, for a person to look over.
const SURE: f64 = 0.9;

#[derive(Args)]
pub struct Import {
    /// An app's export or your own sheet, as CSV or XLSX. The app and language are found from it
    file: PathBuf,
    /// Whose history it is
    #[arg(long, value_name = "ID")]
    athlete: UserId,
    /// Put the athlete on record. The first athlete of all is made without this
    #[arg(long)]
    new: bool,
    /// The unit of weights, if the file doesn't state it [default: the athlete's unit]
    #[arg(long, value_name = "kg|lb")]
    unit: Option<Unit>,
    /// The unit of distances that could be in several. It is remembered for the athlete
    #[arg(long, value_name = "m|km|mi")]
    distance_unit: Option<Length>,
    /// How to read dates such as 03/04/2026, if none in the file settles it
    #[arg(long, value_name = "day-first|month-first|year-first")]
    date_order: Option<DateOrder>,
    /// What a column holds, as in exercise=menu or reps=#4. It is remembered for the athlete's next
    /// file with the same headings. WHAT is date, time_of_day, workout, exercise, sets, set_number,
    /// set_type, reps, weight, unit, seconds, minutes, distance, rpe, notes, sets_x_reps,
    /// weight_x_reps, reps_x_weight, ignore or auto
    #[arg(long, value_name = "WHAT=HEADING")]
    column: Vec<Choice>,
    /// Count 9.5 reps as 9
    #[arg(long)]
    whole_reps: bool,
    /// List the rows that can't be read and import the rest
    #[arg(long)]
    skip_bad_rows: bool,
    /// Leave out columns that aren't read, even if they could change the numbers
    #[arg(long)]
    skip_unread_columns: bool,
    /// Where the file has other sets for a stored day, add them to the stored ones
    #[arg(long, conflicts_with = "replace")]
    keep_both: bool,
    /// Where the file has other sets for a stored day, put them in place of the stored ones
    #[arg(long)]
    replace: bool,
    /// Show what would happen, and store nothing
    #[arg(long)]
    dry_run: bool,
}

impl Import {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        let source = session.globals.open(&self.file)?;
        let request = ImportHistory {
            new: self.new,
            unit: self.unit,
            distance_unit: self.distance_unit,
            date_order: self.date_order,
            column: self.column,
            whole_reps: self.whole_reps,
            skip_bad_rows: self.skip_bad_rows,
            skip_unread_columns: self.skip_unread_columns,
            keep_both: self.keep_both,
            replace: self.replace,
            dry_run: self.dry_run,
            progress: (source.bytes().len() >= LONG_FILE_BYTES).then(progress_bar),
            ..ImportHistory::new(self.athlete, source)
        };
        session.show(&session.context.run(request).await?, render)
    }
}

/// Drawn on standard error if that is a terminal, and cleared when the import ends.
fn progress_bar() -> Progress {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
    let bar =
        ProgressBar::no_length().with_message("Reading").with_finish(ProgressFinish::AndClear);
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.tick();
    Box::new(move |stored, all| {
        bar.set_message("Storing");
        bar.set_length(all as u64);
        bar.set_position(stored as u64);
    })
}

fn render(report: &ImportReport) -> String {
    let skipped = report.skipped_rows.iter().map(|fault| format!("  - {fault}\n"));
    let skipped = match report.skipped_rows.len() {
        0 => String::new(),
        count => {
            format!("\nSkipped {}:\n{}", counted(count, "bad row"), skipped.collect::<String>())
        }
    };
    let (matches, customs) = (unsure_matches(&report.matched), customs(&report.custom_exercises));
    [output::warnings(&report.warnings), totals(report), reading(report), skipped, matches, customs]
        .concat()
}

fn totals(report: &ImportReport) -> String {
    let ImportReport { athlete, app, changes, not_sets, .. } = report;
    let (sets, workouts) =
        (counted(report.sets_in_file, "set"), counted(report.workouts_in_file, "workout"));
    let verb = if report.dry_run { "Dry run: would add" } else { "Added" };
    let whom = if report.athlete_is_new {
        format!("the new athlete {athlete}")
    } else {
        athlete.to_string()
    };
    let origin = if report.own_sheet { "your own sheet".into() } else { format!("a {app} export") };
    let mut lines = format!(
        "Read {sets} in {workouts} from {origin}.\n{verb} {} and {} to {whom}.\n",
        counted(changes.sets_added, "set"),
        counted(changes.workouts_added, "workout"),
    );
    if !report.sheets.is_empty() {
        let names = report.sheets.iter().map(|name| text::quoted(name));
        lines += &format!("  Sheets read: {}\n", text::list(names, "and"));
    }
    for (count, label) in [
        (changes.sets_already_stored, "Sets stored already"),
        (changes.sets_corrected, "Sets corrected to match the file"),
        (not_sets.planned, "Sets planned and not done, left out"),
        (not_sets.rest_timers, "Rest timers, left out"),
        (not_sets.notes, "Note rows, kept as notes"),
    ] {
        if count > 0 {
            lines += &format!("  {label}: {count}\n");
        }
    }
    lines
}

/// How a person's own sheet was understood and, in a dry run, some of its sets.
fn reading(report: &ImportReport) -> String {
    let shown = report.columns.iter().filter(|it| report.own_sheet || it.chosen.is_some());
    let read = shown.filter_map(|it| {
        Some(format!("{} as {}", text::quoted(&it.heading), it.read_as.as_ref()?))
    });
    let read = read.collect::<Vec<_>>().join(", ");
    let mut lines = if read.is_empty() { read } else { format!("  Columns read: {read}\n") };
    let mut table = output::table(&["Date", "Exercise", "Read as"]);
    for set in report.sample.iter().filter(|_| report.dry_run) {
        table.add_row([set.date.to_string(), set.logged_as.clone(), set.sets.clone()]);
    }
    if !table.is_empty() {
        lines += &format!("\n{}\n", table.trim_fmt());
    }
    lines
}

fn unsure_matches(matched: &[MatchedName]) -> String {
    let mut table = output::table(&["In the file", "Taken for", "Confidence"]);
    for each in matched.iter().filter(|each| each.exercise.confidence < SURE) {
        table.add_row([
            &each.logged_as,
            &each.exercise.name,
            &format!("{:.2}", each.exercise.confidence),
        ]);
    }
    if table.is_empty() {
        String::new()
    } else {
        format!("\nMatches worth a look:\n{}\n", table.trim_fmt())
    }
}

fn customs(customs: &[CustomName]) -> String {
    if customs.is_empty() {
        return String::new();
    }
    let mut table = output::table(&["Id", "Sets", "Might be"]);
    for custom in customs {
        let ids = text::list(custom.suggestions.iter().map(|each| &each.id), "or");
        table.add_row([custom.id.to_string(), custom.sets.to_string(), ids]);
    }
    format!(
        "\nKept as custom exercises:\n{}\nTo count one with a known exercise: spotter exercises map FROM TO\n",
        table.trim_fmt()
    )
}
