//! Reading logs set by set, and correcting a set.

use clap::Args;
use spotter_core::dose::Unit;
use spotter_core::history::{LoggedSet, SetDone, SetId};
use spotter_core::text::counted;
use spotter_ops::plans::{CorrectSet, LogPage, SetReply, WorksheetReply};

use crate::cli::output;
use crate::cli::plans::Whose;

#[derive(Args)]
pub struct Correct {
    /// The set's id, from `history show`
    set: u64,
    #[command(flatten)]
    whose: Whose,
    #[arg(long, allow_negative_numbers = true)]
    weight: Option<f64>,
    /// kg or lb [default: the athlete's]
    #[arg(long)]
    unit: Option<Unit>,
    #[arg(long)]
    reps: Option<u32>,
    #[arg(long)]
    seconds: Option<f64>,
    #[arg(long, value_name = "METRES")]
    distance_m: Option<f64>,
    #[arg(long)]
    rpe: Option<f64>,
    /// From 0 to 10
    #[arg(long)]
    pain: Option<u8>,
    /// The average, in beats a minute
    #[arg(long, value_name = "BPM")]
    heart_rate: Option<u16>,
    #[arg(long)]
    notes: Option<String>,
    /// Clear whatever isn't given
    #[arg(long)]
    replace: bool,
    /// The weight is right, though it was flagged as mistyped
    #[arg(long)]
    confirm: bool,
}

impl From<Correct> for CorrectSet {
    fn from(flags: Correct) -> Self {
        let Correct {
            weight, unit, reps, seconds, distance_m, rpe, pain, heart_rate, notes, ..
        } = flags;
        Self {
            athlete: flags.whose.athlete,
            set_id: SetId(flags.set),
            workout_id: None,
            set: SetDone { weight, unit, reps, seconds, distance_m, rpe, pain, heart_rate, notes },
            replace: flags.replace,
            confirmed: flags.confirm.then_some(true),
        }
    }
}

pub fn logs(page: &LogPage) -> String {
    if page.logs.is_empty() {
        return "No workouts.".to_owned();
    }
    let mut table = output::table(&["Id", "Date", "Name", "Sets", "Weights to check"]);
    for log in &page.logs {
        table.add_row([
            log.workout_id.clone(),
            log.date.to_string(),
            log.name.clone().unwrap_or_default(),
            log.sets.to_string(),
            if log.doubted > 0 { log.doubted.to_string() } else { String::new() },
        ]);
    }
    let more = page.next.as_ref().map(|next| format!("\nFor older ones, add --after {next}"));
    table.trim_fmt() + &more.unwrap_or_default()
}

pub fn log(WorksheetReply { sheet, .. }: &WorksheetReply) -> String {
    let mut table = output::table(&["Set id", "Exercise", "Kind", "Done"]);
    let lines = sheet.cards().flat_map(|card| &card.sets);
    let done: Vec<_> = lines.filter_map(|it| Some((it.done.as_ref()?, it.is_doubted))).collect();
    for &(set, is_doubted) in &done {
        let shown = LoggedSet { weight: set.weight.map(|it| it.to(sheet.unit)), ..set.clone() };
        table.add_row([
            set.id.map(|id| id.0.to_string()).unwrap_or_default(),
            set.name.clone(),
            set.kind.to_string(),
            in_words(&shown) + if is_doubted { " (probably mistyped)" } else { "" },
        ]);
    }
    let (name, sets) = (sheet.name.as_deref().unwrap_or("Workout"), counted(done.len(), "set"));
    format!("{name} on {}: {sets} logged.\n\n{}", sheet.date, table.trim_fmt())
}

pub fn changed(verb: &str, SetReply { set, workout_id, warnings, .. }: &SetReply) -> String {
    let line = format!("{verb} {} in {workout_id}: {}", set.name, in_words(set));
    warnings.iter().fold(line, |text, warning| format!("{text}\nWarning: {}", warning.message))
}

fn in_words(set: &LoggedSet) -> String {
    let pain = set.pain.map(|pain| format!("pain {pain}"));
    let heart_rate = set.heart_rate.map(|rate| format!("{rate} bpm"));
    let confirmed = set.confirmed.then(|| "confirmed".to_owned());
    let parts = [Some(set.times(1).to_string()), pain, heart_rate, confirmed, set.notes.clone()];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
