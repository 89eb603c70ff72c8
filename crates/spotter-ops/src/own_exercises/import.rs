//! Importing a catalogue file as the business's own exercises.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::catalog::{Catalog, Caution, Entry, Exercise, Trust};
use spotter_core::code::Code;
use spotter_core::fault::Faults;
use spotter_core::ids::ExerciseId;
use spotter_core::text;
use spotter_core::warning::Warning;

use super::add::check_text;
use super::{Edit, merged, numbering};
use crate::history::Upload;
use crate::{Context, Lane, Operation, Result, Role};

/// Adds a file's exercises, all or none. One that was imported before is updated and keeps its id.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportExercises {
    /// From free-exercise-db, the Functional Fitness spreadsheet, or Spotter's own JSON or sheet.
    pub file: Upload,
    /// The headings of columns not to read. One that may bear on safety can't be ignored.
    #[serde(default)]
    pub ignore_column: Vec<String>,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Imported {
    pub added: usize,
    pub updated: usize,
    pub unchanged: usize,
    /// Not added, since the built-in catalogue has them.
    pub built_in: usize,
    /// Those of them that took a joint, a demand or a higher level from the file.
    pub made_cautious: Vec<ExerciseId>,
    pub warnings: Vec<Warning>,
}

impl Operation for ImportExercises {
    type Reply = Imported;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<Imported> {
        context.check_in_person("import a catalogue")?;
        let source = self.file.0.ignoring(self.ignore_column);
        let mut entries = spotter_formats::catalog::read(&source, Trust::Checked)?.entries;
        check(&entries).map_err(|faults| faults.at("exercises"))?;
        let mut edit = Edit::begin(context).await?;
        let mut report = Imported::default();
        for entry in &entries {
            let Some(known) = built_in(entry, edit.base) else { continue };
            let stored = edit.caution(&known.id);
            let caution = stored.and(Caution::of(entry).beyond(known));
            report.built_in += 1;
            if caution != stored {
                edit.writer.set_caution(&known.id, caution).await?;
                report.made_cautious.push(known.id.clone());
            }
        }
        entries.retain(|entry| built_in(entry, edit.base).is_none());
        numbering::assign_ids(&mut entries, &edit.shared.entries);

        let ids: Vec<ExerciseId> = entries.iter().map(Entry::id).collect();
        let own: HashMap<_, _> =
            edit.shared.entries.iter().map(|entry| (entry.id(), entry)).collect();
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

/// The built-in exercise that `entry` is, which is then not added a second time.
fn built_in<'a>(entry: &Entry, base: &'a Catalog) -> Option<&'a Exercise> {
    let id = entry.id();
    let same = base.get(id.as_str());
    same.filter(|it| id.origin().is_some() || text::stem(&it.name) == text::stem(&entry.name))
}

fn missing_labels(catalog: &Catalog, ids: &[ExerciseId]) -> Vec<Warning> {
    let imported = || ids.iter().filter_map(|id| catalog.get(id.as_str()));
    let unknown = imported().filter(|it| it.loaded_joints.is_none() || it.demands.is_none());
    let unlabelled = imported().filter(|it| !it.is_labelled());
    let notes = [
        (
            Code::UnknownLabel,
            unknown.count(),
            "with unknown joints or demands: kept from anyone who avoids one",
        ),
        (
            Code::Unlabelled,
            unlabelled.count(),
            "with no muscle or pattern: offered only on request",
        ),
    ];
    let notes = notes.into_iter().filter(|&(_, count, _)| count > 0);
    let warning = |(code, count, what)| {
        Warning::new(code, format!("{} {what}", text::counted(count, "exercise")))
    };
    notes.map(warning).collect()
}
