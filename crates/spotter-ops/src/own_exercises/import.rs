//! Importing a catalogue file as the business's own exercises.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::catalog::{Catalog, Entry, Trust};
use spotter_core::fault::{Faults, Warning};
use spotter_core::ids::ExerciseId;
use spotter_core::text;
use spotter_formats::Source;

use super::add::check_text;
use super::{Edit, merged, numbering};
use crate::{Context, Operation, Result, Role};

/// Adds many exercises, all or none. One that was imported before is updated and keeps its id.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportExercises {
    pub exercises: Vec<Entry>,
}

impl ImportExercises {
    /// From free-exercise-db, the Functional Fitness spreadsheet, or Spotter's own JSON or sheet.
    pub fn from_file(source: &Source) -> Result<Self> {
        Ok(Self { exercises: spotter_formats::catalog::read(source, Trust::Checked)?.entries })
    }
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Imported {
    pub added: usize,
    pub updated: usize,
    pub unchanged: usize,
    /// Passed over, since the built-in catalogue has them.
    pub built_in: usize,
    pub warnings: Vec<Warning>,
}

impl Operation for ImportExercises {
    type Reply = Imported;
    const ROLES: &'static [Role] = Role::STAFF;
    const IS_HEAVY: bool = true;

    async fn perform(self, context: &Context) -> Result<Imported> {
        context.check_in_person("import a catalogue")?;
        let mut entries = self.exercises;
        check(&entries).map_err(|faults| faults.at("exercises"))?;
        let mut edit = Edit::begin(context).await?;
        let mut report = Imported::default();
        let given = entries.len();
        entries.retain(|entry| !is_built_in(entry, edit.base, &mut report.warnings));
        report.built_in = given - entries.len();
        numbering::assign_ids(&mut entries, &edit.own);

        let ids: Vec<ExerciseId> = entries.iter().map(Entry::id).collect();
        let own: HashMap<_, _> = edit.own.iter().map(|entry| (entry.id(), entry)).collect();
        let mut changed = Vec::new();
        for entry in entries {
            let stored = own.get(&entry.id()).copied();
            let entry = merged(entry, stored.unwrap_or(&Entry::default()))?;
            match stored {
                None => report.added += 1,
                Some(stored) if *stored != entry => report.updated += 1,
                Some(_) => continue,
            }
            changed.push(entry);
        }
        report.unchanged = ids.len() - changed.len();
        edit.writer.save_exercises(&changed).await?;
        report.warnings.extend(missing_labels(&edit.commit().await?, &ids));
        Ok(report)
    }
}

fn check(entries: &[Entry]) -> Result<(), Faults> {
    Catalog::new(entries.to_vec(), Trust::AsWritten)?;
    let checked = entries.iter().enumerate();
    let faults =
        checked.filter_map(|(index, e)| Some(check_text(e).err()?.at(format!("[{index}]"))));
    Faults(faults.take(Faults::ENOUGH).collect()).or(())
}

/// A built-in exercise keeps its labels, so a file that is more cautious about it gets a warning.
fn is_built_in(entry: &Entry, base: &Catalog, warnings: &mut Vec<Warning>) -> bool {
    let id = entry.id();
    let same = base.get(id.as_str());
    let same =
        same.filter(|it| id.origin().is_some() || text::stem(&it.name) == text::stem(&entry.name));
    let Some(known) = same else { return false };
    let joints = entry.loaded_joints.unwrap_or_default() - known.loaded_joints.unwrap_or_default();
    let demands = entry.demands.unwrap_or_default() - known.demands.unwrap_or_default();
    let extra: Vec<_> =
        [joints.label(), demands.label()].into_iter().filter(|l| !l.is_empty()).collect();
    if !extra.is_empty() {
        let (name, extra) = (&known.name, extra.join(", "));
        let message = format!("{name} keeps its built-in labels, which lack the file's: {extra}");
        warnings.push(Warning::new("built_in_labels_kept", message));
    }
    true
}

fn missing_labels(catalog: &Catalog, ids: &[ExerciseId]) -> Vec<Warning> {
    let imported = || ids.iter().filter_map(|id| catalog.get(id.as_str()));
    let unknown = imported().filter(|it| it.loaded_joints.is_none() || it.demands.is_none());
    let unlabelled = imported().filter(|it| !it.is_labelled());
    let notes = [
        (
            "unknown_label",
            unknown.count(),
            "with unknown joints or demands: kept from anyone who avoids one",
        ),
        ("unlabelled", unlabelled.count(), "with no muscle or pattern: offered only on request"),
    ];
    let notes = notes.into_iter().filter(|&(_, count, _)| count > 0);
    let warning = |(code, count, what)| {
        Warning::new(code, format!("{} {what}", text::counted(count, "exercise")))
    };
    notes.map(warning).collect()
}
