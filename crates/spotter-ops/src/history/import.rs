//! Importing an app's export.

use std::sync::Arc;

use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::athlete::Athlete;
use spotter_core::catalog::{Additions, Catalog, Entry};
use spotter_core::code::Code;
use spotter_core::dose::Unit;
use spotter_core::fault::Fault;
use spotter_core::history::{
    self, Changes, Length, LogKey, LoggedSet, LoggedWorkout, OnClash, Terms,
};
use spotter_core::ids::UserId;
use spotter_core::warning::Warning;
use spotter_formats::Source;
use spotter_formats::history::{Choice, ColumnReading, NotSets, Options};
use spotter_formats::table::date::DateOrder;
use spotter_store::{ImportRow, Reader, random_id};

use super::names::{CustomName, MatchedName, Namer};
use super::{Upload, columns};
use crate::{Context, Error, Lane, Operation, Result, Role};

const WORKOUTS_PER_STEP: usize = 200;
const SAMPLED: usize = 8;
const SETS_SAMPLED: usize = 100;

/// Told how many workouts are stored so far, and of how many.
pub type Progress = Box<dyn Fn(usize, usize) + Send + Sync>;

/// Imports an app's export or a person's own sheet, all of it or none. Nothing that is stored
/// already is added again.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportHistory {
    pub athlete: UserId,
    /// Puts the athlete on record. A business's first athlete is made without it.
    #[serde(default)]
    pub new: bool,
    pub file: Upload,
    /// For a file that doesn't state its weight unit. The athlete's own unless given.
    #[serde(default)]
    pub unit: Option<Unit>,
    /// For distances that could be in several units. It is remembered for the athlete.
    #[serde(default)]
    pub distance_unit: Option<Length>,
    /// For a file whose dates all read in several ways, such as 03/04/2026.
    #[serde(default)]
    pub date_order: Option<DateOrder>,
    /// What a column holds and then its heading, as in `exercise=menu`, or its number, as in
    /// `reps=#4`. It is remembered for the athlete's next file with the same headings.
    #[serde(default)]
    pub column: Vec<Choice>,
    /// Counts 9.5 reps as 9.
    #[serde(default)]
    pub whole_reps: bool,
    /// Lists the rows that can't be read and imports the rest.
    #[serde(default)]
    pub skip_bad_rows: bool,
    /// Leaves out the columns that aren't read, even if they could change the numbers.
    #[serde(default)]
    pub skip_unread_columns: bool,
    /// Where the file has other sets for a stored day: adds them to those that are stored.
    #[serde(default)]
    pub keep_both: bool,
    /// Where the file has other sets for a stored day: puts them in place of those that are stored.
    #[serde(default)]
    pub replace: bool,
    /// Reports what would happen, and stores nothing.
    #[serde(default)]
    pub dry_run: bool,
    #[serde(skip)]
    pub progress: Option<Progress>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ImportReport {
    pub athlete: UserId,
    pub athlete_is_new: bool,
    /// `strong`, `hevy`, `fitnotes`, `fitbod`, `stronglifts`, `gymrun`, `gymbook`, `wodify`,
    /// `spotter` or `spreadsheet`.
    pub app: String,
    /// The file is a sheet that a person made, and no app's export.
    pub own_sheet: bool,
    /// Those that were read, of a workbook that has several.
    pub sheets: Vec<String>,
    /// How the columns of the first of them were read.
    pub columns: Vec<ColumnReading>,
    pub dry_run: bool,
    /// The first exercises of the latest workouts.
    pub sample: Vec<SampleSet>,
    pub workouts_in_file: usize,
    pub sets_in_file: usize,
    #[serde(flatten)]
    pub changes: Changes,
    pub not_sets: NotSets,
    pub skipped_rows: Vec<Fault>,
    pub matched: Vec<MatchedName>,
    pub custom_exercises: Vec<CustomName>,
    pub warnings: Vec<Warning>,
}

/// One exercise of one workout, as it was read.
#[derive(Debug, Serialize, JsonSchema)]
pub struct SampleSet {
    pub date: Date,
    pub logged_as: String,
    /// `2 × 5 at 60 kg, 1 × 3 at 60 kg`.
    pub sets: String,
}

fn sample(workouts: &[LoggedWorkout]) -> Vec<SampleSet> {
    let runs = workouts.iter().rev().flat_map(|workout| {
        let runs = workout.sets.chunk_by(|a, b| a.name == b.name);
        runs.map(|run| SampleSet {
            date: workout.date(),
            logged_as: run[0].name.clone(),
            sets: LoggedSet::in_words(&run.iter().take(SETS_SAMPLED).collect::<Vec<_>>()),
        })
    });
    runs.take(SAMPLED).collect()
}

impl ImportHistory {
    pub fn new(athlete: UserId, file: Source) -> Self {
        Self {
            athlete,
            new: false,
            file: Upload(file),
            unit: None,
            distance_unit: None,
            date_order: None,
            column: Vec::new(),
            whole_reps: false,
            skip_bad_rows: false,
            skip_unread_columns: false,
            keep_both: false,
            replace: false,
            dry_run: false,
            progress: None,
        }
    }

    fn options(&self, record: Option<&Athlete>, today: Date) -> Options<'static> {
        Options {
            unit: self.unit,
            distance_unit: self.distance_unit,
            usual_unit: record.and_then(|record| record.unit),
            usual_distance_unit: record.and_then(|record| record.distance_unit),
            date_order: self.date_order,
            whole_reps: self.whole_reps,
            skip_bad_rows: self.skip_bad_rows,
            skip_unread_columns: self.skip_unread_columns,
            ..Options::on(today)
        }
    }

    fn on_clash(&self) -> Result<OnClash, Fault> {
        match (self.keep_both, self.replace) {
            (false, false) => Ok(OnClash::Ask),
            (true, false) => Ok(OnClash::KeepBoth),
            (false, true) => Ok(OnClash::Replace),
            (true, true) => {
                Err(Fault::new(Code::InvalidValue, "give keep_both or replace, not both"))
            }
        }
    }
}

impl Operation for ImportHistory {
    type Reply = ImportReport;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<ImportReport> {
        let on_clash = self.on_clash()?;
        let record = context.athlete_or_new(&self.athlete, self.new).await?;
        let options = self.options(record.as_ref(), context.today());
        let Self { athlete, file, column, dry_run, progress, .. } = self;
        let athlete = record.as_ref().map_or(athlete, |record| record.id.clone());
        let catalog = context.catalog_of(&athlete).await?;

        let mut namer =
            Namer::new(&catalog, context.base_catalog(), context.actor.may_lift_limits());
        let remembered = columns::remembered(context, &athlete).await?;
        let options = Options { columns: &column, remembered: &remembered, ..options };
        let export =
            spotter_formats::history::read(&file.0, options, |it, kg| namer.identify(it, kg))?;
        let sample = sample(&export.workouts);
        let (matched, custom_exercises) = namer.report(&export.workouts);
        let workouts_in_file = export.workouts.len();
        let sets_in_file = export.workouts.iter().map(|workout| workout.sets.len()).sum();
        let warnings = export
            .warnings
            .into_iter()
            .chain(history::doubts(&export.workouts, [], &catalog))
            .collect();
        let terms = Terms { catalog: &catalog, assumed: export.assumed, on_clash };
        let (incoming, zone) = (export.workouts, context.zone());
        let in_file = |error: Error| Error {
            columns: export.columns.clone().into(),
            ..error.in_file(file.0.name())
        };

        let changes = if dry_run {
            let delta = Delta::find(&mut context.read(), &athlete, incoming, terms, &zone).await;
            delta.map_err(in_file)?.changes
        } else {
            let mut writer = context.write().await?;
            let delta = Delta::find(&mut writer, &athlete, incoming, terms, &zone)
                .await
                .map_err(in_file)?;
            let entries = namer.entries(delta.workouts.iter().map(|(_, workout)| workout));
            check_fit(&catalog, &entries).map_err(in_file)?;
            let mut saved = writer.ensure_athlete(&athlete).await?;
            let has_new_unit =
                options.distance_unit.is_some() && options.distance_unit != saved.distance_unit;
            if has_new_unit {
                saved.distance_unit = options.distance_unit;
                writer.save_athlete(&mut saved).await?;
            }
            let has_new_columns = columns::differ(&export.chosen, &remembered);
            if has_new_columns {
                columns::remember(&mut writer, &athlete, &export.chosen).await?;
            }
            writer.save_private_exercises(&athlete, &entries).await?;
            if !delta.workouts.is_empty() {
                writer
                    .begin_import(&athlete, &delta.row(export.app, context), &delta.replaced)
                    .await?;
            }
            let mut stored = 0;
            for step in delta.workouts.chunks(WORKOUTS_PER_STEP) {
                writer.save_logged_workouts(&athlete, step).await?;
                stored += step.len();
                progress.iter().for_each(|tell| tell(stored, delta.workouts.len()));
            }
            // A file that brings nothing new leaves the database exactly as it was.
            if record.is_none() || has_new_unit || has_new_columns || !delta.workouts.is_empty() {
                writer.commit().await?;
            }
            delta.changes
        };
        Ok(ImportReport {
            athlete,
            athlete_is_new: record.is_none(),
            app: export.app.to_owned(),
            own_sheet: export.is_own_sheet,
            sheets: export.sheets,
            columns: export.columns,
            dry_run,
            sample,
            workouts_in_file,
            sets_in_file,
            changes,
            not_sets: export.not_sets,
            skipped_rows: export.skipped,
            matched,
            custom_exercises,
            warnings,
        })
    }
}

/// Refuses new exercises that would leave the business with a catalogue that can't be built.
fn check_fit(catalog: &Arc<Catalog>, entries: &[Entry]) -> Result<()> {
    if !entries.is_empty() {
        catalog.with(Additions { entries: entries.to_vec(), ..Additions::default() })?;
    }
    Ok(())
}

/// What an export changes, as workouts with the keys to save them under.
struct Delta {
    batch: String,
    /// The keys among `workouts` that are stored already.
    replaced: Vec<LogKey>,
    workouts: Vec<(LogKey, LoggedWorkout)>,
    changes: Changes,
}

impl Delta {
    async fn find(
        reader: &mut Reader,
        athlete: &UserId,
        mut incoming: Vec<LoggedWorkout>,
        terms: Terms<'_>,
        zone: &TimeZone,
    ) -> Result<Self> {
        // On another clock a workout may have begun up to two days sooner.
        let since = incoming.first().map(|first| first.date().saturating_sub(2.days()));
        let stored = reader.history(athlete, since).await?;
        let (imported, logged): (Vec<_>, Vec<_>) =
            stored.into_iter().partition(|(key, _)| key.is_import());
        let (keys, imported): (Vec<_>, Vec<_>) = imported.into_iter().unzip();
        let logged: Vec<_> = logged.into_iter().map(|(_, workout)| workout).collect();
        history::set_clocks(&mut incoming, &imported, zone);
        let merged = history::merge(incoming, &imported, &logged, terms)?;
        // Numbered, so that workouts with one start read back in the file's order.
        let batch = random_id();
        let replaced = merged.workouts.iter().filter_map(|(at, _)| Some(keys[(*at)?].clone()));
        let replaced = replaced.collect();
        let keyed = merged.workouts.into_iter().enumerate().map(|(number, (replaces, workout))| {
            let new_key = || LogKey::of_import(&batch, number);
            (replaces.map_or_else(new_key, |at| keys[at].clone()), workout)
        });
        Ok(Self { workouts: keyed.collect(), batch, replaced, changes: merged.changes })
    }

    fn row(&self, app: &str, context: &Context) -> ImportRow {
        ImportRow {
            id: self.batch.clone(),
            at: context.now(),
            app: app.to_owned(),
            sets_added: self.changes.sets_added as i64,
            sets_corrected: self.changes.sets_corrected as i64,
        }
    }
}
