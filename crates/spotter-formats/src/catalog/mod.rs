//! Catalogue files: Spotter's own shape as JSON, CSV or XLSX, free-exercise-db, and the
//! Functional Fitness spreadsheet.

mod free_exercise_db;
pub mod functional_fitness;
mod sheet;

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;
use spotter_core::catalog::{Catalog, Entry, Fatigue, Function, Pattern, Trust};
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::{caps, text};

use crate::{Source, json};

/// The entries of a catalogue file, and the catalogue that they make.
pub struct CatalogFile {
    pub entries: Vec<Entry>,
    pub catalog: Catalog,
}

pub fn read(source: &Source, trust: Trust) -> Result<CatalogFile, Faults> {
    let file = if source.is_json() { read_json(source, trust) } else { sheet::read(source, trust) };
    file.map_err(|faults| faults.in_file(source.name()))
}

fn read_json(source: &Source, trust: Trust) -> Result<CatalogFile, Faults> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Wrapped {
        exercises: Vec<Entry>,
    }

    let value = json::parse(source)?;
    let list = value.get("exercises").unwrap_or(&value);
    caps::EXERCISES.check(list.as_array().map_or(0, Vec::len))?;
    match &value {
        Value::Array(rows) if rows.first().is_some_and(free_exercise_db::is_row) => {
            CatalogFile::new(free_exercise_db::entries(&value)?, trust)
        }
        Value::Array(_) => CatalogFile::new(json::decode(&value)?, trust),
        _ => {
            let Wrapped { exercises } = json::decode(&value)?;
            CatalogFile::new(exercises, trust).map_err(|faults| faults.at("exercises"))
        }
    }
}

/// The likely function and fatigue of an exercise from a source that states neither.
fn role(
    pattern: Pattern,
    is_jump: bool,
    is_compound: bool,
    on_barbell: bool,
) -> (Function, Fatigue) {
    use Pattern::*;
    match pattern {
        Mobility => (Function::Cooldown, Fatigue::LowLocal),
        Conditioning | Carry => (Function::Capacity, Fatigue::Metabolic),
        Core => (Function::Core, Fatigue::ModerateLocal),
        _ if is_jump => (Function::Capacity, Fatigue::Metabolic),
        ShoulderIsolation | ArmIsolation | LegIsolation => (Function::Accessory, Fatigue::LowLocal),
        _ if !is_compound => (Function::Accessory, Fatigue::ModerateLocal),
        _ if on_barbell => (Function::PrimaryStrength, Fatigue::HighSystemic),
        _ => (Function::SecondaryStrength, Fatigue::ModerateSystemic),
    }
}

impl CatalogFile {
    fn new(entries: Vec<Entry>, trust: Trust) -> Result<Self, Faults> {
        Self::placed(entries, trust, |at| format!("the entry at [{at}]"))
    }

    /// An entry that is given twice counts once. `place_of` says where in the file one is.
    fn placed(
        written: Vec<Entry>,
        trust: Trust,
        place_of: impl Fn(usize) -> String,
    ) -> Result<Self, Faults> {
        if written.is_empty() {
            return Err(Fault::new(Code::NoExercises, "has no exercises").into());
        }
        let (mut entries, mut positions) = (Vec::<Entry>::new(), Vec::new());
        let (mut by_id, mut faults) = (HashMap::new(), Faults::default());
        for (at, entry) in written.into_iter().enumerate() {
            let id = entry.id();
            let first = *by_id.entry(id.clone()).or_insert(entries.len());
            let Some(earlier) = entries.get(first) else {
                entries.push(entry);
                positions.push(at);
                continue;
            };
            let field = if entry.id.is_some() { "id" } else { "name" };
            let is_same = text::key(&entry.name) == text::key(&earlier.name)
                && *earlier == Entry { name: earlier.name.clone(), ..entry };
            if !is_same && !faults.has_enough() {
                let (id, other) = (text::quoted(id.as_str()), place_of(positions[first]));
                let message = format!(
                    "{other} has the id {id} too, and says something else; keep one, or give \
                     each its own {field}"
                );
                let fault = Fault::new(Code::DuplicateExercise, message);
                faults.push(fault.at(format!("[{at}].{field}")));
            }
        }
        faults.or(())?;
        let as_written = |mut fault: Fault| {
            let moved = fault.place.as_deref().and_then(|place| {
                let (at, rest) = place.strip_prefix('[')?.split_once(']')?;
                Some(format!("[{}]{rest}", positions.get(at.parse::<usize>().ok()?)?).into())
            });
            fault.place = moved.or(fault.place);
            fault
        };
        let catalog = Catalog::new(entries.clone(), trust).map_err(|it| it.map(as_written))?;
        Ok(Self { entries, catalog })
    }
}
