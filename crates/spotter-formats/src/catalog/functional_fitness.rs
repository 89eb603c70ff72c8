//! The Functional Fitness Exercise Database, a spreadsheet, as of its version 2.9.
//!
//! It has no ids, so an exercise is numbered by its place among the rows. It says nothing of
//! joints or demands, so those stay unknown unless a built-in exercise has the same name.

use std::collections::HashMap;

use spotter_core::catalog::movement::Words;
use spotter_core::catalog::{Entry, Equipment, Level, Measure, Muscle, Pattern, Trust};
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::ids::{self, ExerciseId};
use spotter_core::text;
use spotter_core::vocab::{Set, Vocabulary};

use super::CatalogFile;
use crate::table::{Row, Table};

/// What stands before the number in each id.
pub const ID_PREFIX: &str = "CANONICAL:FFDB:";

const NAME: &str = "Exercise";
const LEVEL: &str = "Difficulty Level";
const GROUP: &str = "Target Muscle Group";
const MUSCLES: [&str; 3] = ["Prime Mover Muscle", "Secondary Muscle", "Tertiary Muscle"];
const EQUIPMENT: [&str; 2] = ["Primary Equipment", "Secondary Equipment"];
const PATTERN: &str = "Movement Pattern #1";
const MECHANICS: &str = "Mechanics";
const CLASS: &str = "Primary Exercise Classification";

const LEVELS: &[(&str, Level)] = &[
    ("Beginner", Level::VeryLow),
    ("Novice", Level::Low),
    ("Intermediate", Level::Moderate),
    ("Advanced", Level::High),
    ("Expert", Level::High),
    ("Master", Level::High),
    ("Grand Master", Level::High),
    ("Legendary", Level::High),
];

/// Words in the sheet's anatomical names, which may go down to a muscle's head. The first match wins.
const ANATOMY: &[(&str, Muscle)] = &[
    ("bicep femoris", Muscle::Hamstrings),
    ("femoris, vastus", Muscle::Quads),
    ("abdominis", Muscle::Core),
    ("deltoid, infraspinatus, supraspinatus, subscapularis, teres minor", Muscle::Shoulders),
    ("teres major", Muscle::Lats),
    ("pectoralis, serratus", Muscle::Chest),
    ("bicep, brachialis", Muscle::Biceps),
    ("tricep, anconeus", Muscle::Triceps),
    ("brachioradialis, carpi", Muscle::Forearms),
    ("trapezius, levator scapulae", Muscle::Traps),
    ("iliopsoas", Muscle::HipFlexors),
    ("medius, minimus, tensor fasciae", Muscle::Abductors),
    ("adductor", Muscle::Adductors),
    ("gastrocnemius, soleus, tibialis posterior", Muscle::Calves),
    ("extensor digitorum longus, extensor hallucis", Muscle::Shins),
];

/// By words in the sheet's pattern. The first match wins.
const PATTERNS: &[(&str, Pattern)] = &[
    ("knee dominant", Pattern::Squat),
    ("hip hinge, hip extension, hip dominant, spinal extension", Pattern::Hinge),
    ("horizontal push, horizontal adduction", Pattern::HorizontalPush),
    ("vertical push", Pattern::VerticalPush),
    ("horizontal pull", Pattern::HorizontalPull),
    ("vertical pull", Pattern::VerticalPull),
    ("carry", Pattern::Carry),
    ("locomotion", Pattern::Conditioning),
    ("anti, spinal, lateral flexion", Pattern::Core),
    ("shoulder, scapular", Pattern::ShoulderIsolation),
    ("elbow, wrist", Pattern::ArmIsolation),
    ("hip, ankle", Pattern::LegIsolation),
];

/// Equipment that Spotter knows by another name.
const KINDS: &[(&str, &str)] = &[
    ("bench", "bench"),
    ("superband, miniband", "bands"),
    ("sandbag", "sandbag"),
    ("wall ball, slam ball", "med_ball"),
];

pub(super) fn is_heading(cell: &str) -> bool {
    let cell = text::squashed(cell);
    [LEVEL, GROUP, MUSCLES[0], EQUIPMENT[0], PATTERN].iter().any(|h| text::squashed(h) == cell)
}

pub(super) fn is_table(table: &Table) -> bool {
    table.header.cells.iter().filter(|cell| is_heading(cell)).count() >= 2
}

pub(super) fn read(table: &Table, trust: Trust) -> Result<CatalogFile, Faults> {
    let headings = table.header.cells.iter().map(|heading| text::squashed(heading));
    let sheet = Sheet { table, columns: headings.zip(0..).collect() };
    if sheet.column(NAME).is_none() {
        let fault = Fault::new(Code::MissingField, format!("has no {NAME:?} column"));
        return Err(table.fault_at(fault, &table.header, None).into());
    }
    let (mut entries, mut faults) = (Vec::new(), Faults::default());
    let mut first_named = HashMap::new();
    for (row, number) in table.rows.iter().zip(1..) {
        if faults.has_enough() {
            break;
        }
        let Some(entry) = faults.keep(sheet.entry(row)) else { continue };
        // The sheet repeats a few exercises, and those are one answer.
        let id = ExerciseId::new(format!("{ID_PREFIX}{number}"));
        let first = first_named.entry(text::stem(&entry.name)).or_insert_with(|| id.clone());
        entries.push(Entry {
            map_to: (*first != id).then(|| first.clone()),
            id: Some(id),
            ..entry
        });
    }
    CatalogFile::new(faults.or(entries)?, trust)
}

struct Sheet<'a> {
    table: &'a Table,
    columns: HashMap<String, usize>,
}

impl Sheet<'_> {
    fn column(&self, heading: &str) -> Option<usize> {
        self.columns.get(&text::squashed(heading)).copied()
    }

    /// Empty where the sheet says that there is nothing, or that it doesn't know.
    fn cell<'r>(&self, row: &'r Row, heading: &str) -> &'r str {
        let cell = self.column(heading).map_or("", |column| row.cell(column));
        let is_nothing =
            ["none", "unsorted", "bodyweight"].contains(&text::squashed(cell).as_str());
        if is_nothing { "" } else { cell }
    }

    fn entry(&self, row: &Row) -> Result<Entry, Fault> {
        let cell = |heading| self.cell(row, heading);
        let at = |heading| move |fault| self.table.fault_at(fault, row, self.column(heading));
        let name = ids::checked(cell(NAME)).map_err(at(NAME))?;
        let level = level(cell(LEVEL)).map_err(at(LEVEL))?;
        let [prime, second, third] = MUSCLES.map(|heading| muscle(cell(heading)));
        let primary = prime.or_else(|| muscle(cell(GROUP)));
        let others = [second, third].into_iter().flatten().filter(|&each| Some(each) != primary);
        let kinds = EQUIPMENT.map(cell).into_iter().filter(|kind| !kind.is_empty());
        let kinds = kinds.map(|kind| by_words(KINDS, kind).unwrap_or(kind).parse::<Equipment>());
        let mut entry = Entry {
            name: name.to_owned(),
            primary_muscle: primary,
            secondary_muscles: Some(others.collect()),
            strength_level: level,
            skill_level: level,
            equipment: Some(kinds.collect::<Result<_, _>>().map_err(at(EQUIPMENT[0]))?),
            dose: Words::new(cell(PATTERN)).has_any("isometric").then_some(Measure::Time),
            ..Entry::default()
        };
        if entry.builtin_twin().is_none() {
            entry.movement_pattern = pattern(name, cell(PATTERN), cell(CLASS), primary);
            let role = entry.movement_pattern.map(|pattern| {
                let is_compound = cell(MECHANICS).eq_ignore_ascii_case("compound");
                let is_jump = cell(CLASS).eq_ignore_ascii_case("plyometric");
                let on_barbell = cell(EQUIPMENT[0]).eq_ignore_ascii_case("barbell");
                super::role(pattern, is_jump, is_compound, on_barbell)
            });
            entry.function_tags = role.map(|(function, _)| Set::of(&[function]));
            entry.fatigue_profile = role.map(|(_, fatigue)| fatigue);
        }
        Ok(entry)
    }
}

fn by_words<T: Copy>(table: &[(&str, T)], cell: &str) -> Option<T> {
    let words = Words::new(cell);
    table.iter().find(|(phrases, _)| words.has_any(phrases)).map(|&(_, found)| found)
}

fn level(cell: &str) -> Result<Option<Level>, Fault> {
    match LEVELS.iter().find(|(word, _)| text::squashed(word) == text::squashed(cell)) {
        None if !cell.is_empty() => {
            Err(Fault::unknown(Code::UnknownLevel, cell, LEVELS.iter().map(|l| l.0)))
        }
        found => Ok(found.map(|&(_, level)| level)),
    }
}

/// Muscles only steer choice, so one that Spotter has no word for is left out.
fn muscle(cell: &str) -> Option<Muscle> {
    let cell = Some(cell).filter(|cell| !cell.is_empty())?;
    by_words(ANATOMY, cell).or_else(|| Muscle::parse(cell).ok())
}

/// None for the likes of a club swing, which is then found by name but never offered unasked.
fn pattern(name: &str, stated: &str, class: &str, muscle: Option<Muscle>) -> Option<Pattern> {
    match by_words(PATTERNS, stated) {
        _ if class.eq_ignore_ascii_case("mobility") => Some(Pattern::Mobility),
        Some(Pattern::Squat)
            if Words::new(name).has_any("lunge, split squat, step up, step down") =>
        {
            Some(Pattern::Lunge)
        }
        None if matches!(muscle, Some(Muscle::Core | Muscle::Obliques)) => Some(Pattern::Core),
        found => found,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;

    const SHEET: &str = "\
,Download Most Recent Database Version
,
,Exercise,Short YouTube Demonstration,Difficulty Level,Target Muscle Group ,Prime Mover Muscle,Secondary Muscle,Primary Equipment ,Secondary Equipment,Movement Pattern #1,Mechanics
,Clubbell Order Step Up ,Video Demonstration,Novice,Quadriceps,Quadriceps Femoris,Biceps Femoris,Clubbell,Bench (Flat),Knee Dominant,Compound
,Bodyweight Wobble,,Grand Master,Shoulders,Posterior Deltoids,,Bodyweight,None,Unsorted*,
,Bodyweight Wobble,,Legendary,Shoulders,Posterior Deltoids,,Bodyweight,None,Unsorted*,
";

    fn read(sheet: &str) -> Result<CatalogFile, Faults> {
        crate::catalog::read(&Source::new("ff.csv", sheet)?, Trust::Checked)
    }

    #[test]
    fn rows_become_numbered_exercises_with_unknown_joints() {
        let CatalogFile { entries, catalog } = read(SHEET).unwrap();
        assert_eq!(
            serde_json::to_value(&entries[0]).unwrap(),
            serde_json::json!({
                "id": "CANONICAL:FFDB:1", "name": "Clubbell Order Step Up",
                "primary_muscle": "quads", "secondary_muscles": ["hamstrings"],
                "movement_pattern": "lunge", "function_tags": ["secondary_strength"],
                "fatigue_profile": "moderate_systemic", "strength_level": "low",
                "skill_level": "low", "equipment": ["clubbell", "bench"],
            })
        );
        let wobble = &catalog[catalog.exactly("bodyweight wobble").unwrap()];
        assert_eq!(wobble.id.as_str(), "CANONICAL:FFDB:2");
        assert!(wobble.equipment.is_empty() && !wobble.is_labelled());
    }

    #[test]
    fn an_unknown_level_names_its_cell() {
        let faults = read(&SHEET.replace("Novice", "Novis")).err().unwrap().to_string();
        assert!(faults.starts_with(r#"ff.csv: line 4, column "Difficulty Level": unknown level"#));
    }
}
