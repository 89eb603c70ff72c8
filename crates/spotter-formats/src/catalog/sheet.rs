//! A catalogue as a spreadsheet, an exercise to a row.

use spotter_core::caps;
use spotter_core::catalog::{Entry, Trust};
use spotter_core::fault::Faults;

use super::{CatalogFile, functional_fitness};
use crate::Source;
use crate::table::{Columns, Field, Shape, Table, may_bear_on_safety};

const FIELDS: &[Field] = &[
    Field::new("id", &["exercise id"]),
    Field::new("name", &["exercise", "exercise name", "title", "exercise title"]),
    Field::new("name_zh", &[]),
    Field::new("aliases", &["alias", "other names", "also known as"]),
    Field::new(
        "primary_muscle",
        &["muscle", "muscle group", "main muscle", "target muscle", "body part"],
    ),
    Field::new("secondary_muscles", &[]),
    Field::new("loaded_joints", &["joints"]),
    Field::new("light_joints", &[]),
    Field::new("demands", &[]),
    Field::new("label_set", &[]),
    Field::new("one_arm", &[]),
    Field::new("movement_pattern", &["pattern"]),
    Field::new("secondary_patterns", &[]),
    Field::new("function_tags", &["tags", "function"]),
    Field::new("fatigue_profile", &["fatigue"]),
    Field::new("strength_level", &["strength"]),
    Field::new("skill_level", &["skill", "level", "difficulty"]),
    Field::new("equipment", &["equipment needed"]),
    Field::new("family", &[]),
    Field::new("movement", &[]),
    Field::new("worth", &[]),
    Field::new("staple", &[]),
    Field::new("cue", &["coaching cue", "desc", "description", "instructions", "how to"]),
    Field::new("dose", &[]),
    Field::new("per_side", &[]),
    Field::new("loading", &[]),
    Field::new("easier", &[]),
    Field::new("harder", &[]),
    Field::new("map_to", &[]),
    Field::new("confirmed", &[]),
    Field::new("provisional", &[]),
];

/// The labels that decide whom an exercise is kept from.
const SAFETY: [&str; 6] =
    ["loaded_joints", "light_joints", "demands", "strength_level", "skill_level", "provisional"];

const SHAPE: Shape = Shape {
    rows: caps::EXERCISES,
    is_heading: |cell| Field::find(FIELDS, cell).is_some() || functional_fitness::is_heading(cell),
    is_its_header: |header| Field::among(FIELDS, header).any(|path| path == "name"),
    heads_names: |cell| {
        Field::find(FIELDS, cell).is_some_and(|it| ["id", "name"].contains(&it.path))
    },
};

pub(super) fn read(source: &Source, trust: Trust) -> Result<CatalogFile, Faults> {
    let table = Table::read(source, &SHAPE)?;
    if functional_fitness::is_table(&table) {
        return functional_fitness::read(&table, trust);
    }
    let columns = table.columns_or_ignored(
        |_, heading| Ok(Field::named(FIELDS, heading)?.path),
        |heading| may_bear_on_safety(heading, FIELDS, &SAFETY),
    )?;
    let mut entries: Vec<Entry> = columns.decode_all()?;
    entries.iter_mut().for_each(|entry| read_blanks(entry, &columns, trust));
    let file = CatalogFile::placed(entries, trust, |at| format!("line {}", table.rows[at].line));
    file.map_err(|faults| faults.map(|fault| columns.place_item(fault, "")))
}

/// A blank cell in a list's column is an empty list. For joints and demands it is unknown,
/// unless the labels are trusted: there the word `none` says that nothing is loaded.
fn read_blanks(entry: &mut Entry, columns: &Columns<'_>, trust: Trust) {
    fn none_if_blank<T: Default>(list: &mut Option<T>, applies: bool) {
        if applies {
            list.get_or_insert_default();
        }
    }
    let trusted = trust == Trust::AsWritten;
    none_if_blank(&mut entry.secondary_muscles, columns.has("secondary_muscles"));
    none_if_blank(&mut entry.function_tags, columns.has("function_tags"));
    none_if_blank(&mut entry.light_joints, columns.has("light_joints"));
    none_if_blank(&mut entry.equipment, columns.has("equipment"));
    none_if_blank(&mut entry.loaded_joints, trusted && columns.has("loaded_joints"));
    none_if_blank(&mut entry.demands, trusted && columns.has("demands"));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries(text: &str) -> Result<Vec<Entry>, String> {
        let file = crate::catalog::read(&Source::new("own", text).unwrap(), Trust::Checked);
        file.map(|file| file.entries).map_err(|faults| faults.to_string())
    }

    #[test]
    fn other_headings_and_anatomical_names_are_read() {
        let same = entries("name,cue,muscle\nHeel Pop,Go slowly,calves").unwrap();
        assert_eq!(entries("Title,Desc,BodyPart\n\"Heel\nPop\",Go slowly,Soleus").unwrap(), same);
    }

    #[test]
    fn only_a_heading_that_is_alike_is_suggested() {
        assert!(entries("name,equipmnet\nA,b").unwrap_err().ends_with(r#"mean "equipment"?"#));
        assert!(entries("name,Style\nA,b").unwrap_err().contains("use one of id, name,"));
    }

    #[test]
    fn a_column_can_be_ignored_unless_it_may_bear_on_safety() {
        let ignoring = |heading: &str| {
            let source = Source::new("own", format!("name,{heading}\nKeg Toss,knees")).unwrap();
            let file = crate::catalog::read(&source.ignoring([heading]), Trust::Checked);
            file.map(|file| file.entries).map_err(|faults| faults.to_string())
        };
        let refusal = entries("name,Remarks\nKeg Toss,fun").unwrap_err();
        assert!(refusal.contains(r#"--ignore-column "Remarks""#), "{refusal}");
        for heading in ["Remarks", "Video", "Description"] {
            assert_eq!(ignoring(heading), entries("name\nKeg Toss"), "{heading}");
        }
        for heading in ["Joints", "Jionts", "Loaded jonts", "Demnds", "Skil", "Contraindications"] {
            let refusal = ignoring(heading).unwrap_err();
            assert!(refusal.contains("can't be ignored") && !refusal.contains("--"), "{refusal}");
        }
    }

    #[test]
    fn a_row_given_twice_is_one_and_a_clash_names_both_lines() {
        let twice = "name,muscle\nKeg Toss,glutes\nPlank,abs\nkeg toss,Glutes\n";
        assert_eq!(entries(twice).unwrap().len(), 2);
        assert_eq!(entries(r#"[{"name": "Keg Toss"}, {"name": "Keg Toss"}]"#).unwrap().len(), 1);
        let clash = entries(&format!("{twice}Plank,neck")).unwrap_err();
        assert!(clash.starts_with("own: line 5") && clash.contains("line 3"), "{clash}");
        let later = entries("name,label_set\nA,1\nA,1\nB,9").unwrap_err();
        assert!(later.starts_with("own: line 4"), "{later}");
    }
}
