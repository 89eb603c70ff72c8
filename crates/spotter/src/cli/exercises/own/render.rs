//! Exercises, imports and gaps in words.

use spotter_core::catalog::Equipment;
use spotter_core::text;
use spotter_core::vocab::{Set, Vocabulary};
use spotter_ops::own_exercises::{ExerciseDetails, Gaps, Imported, Mapping, Mappings};

use crate::cli::output;

pub fn details(details: &ExerciseDetails) -> String {
    let ExerciseDetails {
        exercise, hidden, same_as, private_to, caution, proposed, warnings, ..
    } = details;
    let equipment = text::list(exercise.equipment.iter().map(Equipment::label), "and");
    let side = if exercise.per_side { ", each side" } else { "" };
    let private_to = match private_to.as_slice() {
        [] => String::new(),
        owners => format!("{} (--everyone shares it)", text::list(owners, "and")),
    };
    let fields = output::fields(&[
        ("Also called", exercise.names().skip(1).collect::<Vec<_>>().join(", ")),
        ("Same as", text::list(same_as, "and")),
        ("Private to", private_to),
        ("Pattern", exercise.movement_pattern.map(Vocabulary::label).unwrap_or_default()),
        ("Muscle", exercise.primary_muscle.map(Vocabulary::label).unwrap_or_default()),
        ("Also works", exercise.secondary_muscles.label()),
        ("Loads", known(exercise.loaded_joints)),
        ("Lightly", exercise.light_joints.label()),
        ("One arm", if exercise.one_arm { "can do it alone" } else { "" }.to_owned()),
        ("Demands", known(exercise.demands)),
        ("Your cautions", caution.map(|it| it.to_string()).unwrap_or_default()),
        ("Proposed", proposed.map(|it| it.to_string()).unwrap_or_default()),
        ("Strength", exercise.strength_level.label()),
        ("Skill", exercise.skill_level.label()),
        ("Equipment", or_none(equipment)),
        ("Used as", exercise.function_tags.label()),
        ("Counted in", format!("{}{side}", exercise.dose)),
        ("Easier", text::list(&exercise.easier, "or")),
        ("Harder", text::list(&exercise.harder, "or")),
        ("Cue", exercise.cue.clone().unwrap_or_default()),
        ("Steps", details.steps.join(" ")),
        ("Mistake", details.mistake.clone().unwrap_or_default()),
        ("Figure", if details.has_figure { "yes" } else { "none" }.to_owned()),
        ("Video", details.video.clone().unwrap_or_default()),
    ]);
    let hidden = if *hidden { ", hidden" } else { "" };
    format!("{}{} ({}){hidden}\n{fields}", output::warnings(warnings), exercise.name, exercise.id)
}

fn known(labels: Option<Set<impl Vocabulary>>) -> String {
    labels.map_or_else(|| "unknown".to_owned(), |labels| or_none(labels.label()))
}

fn or_none(words: String) -> String {
    if words.is_empty() { "none".to_owned() } else { words }
}

pub fn imported(report: &Imported) -> String {
    let Imported { added, updated, unchanged, built_in, made_cautious, warnings } = report;
    let others = [(updated, "updated"), (unchanged, "unchanged"), (built_in, "built in already")];
    let others = others.iter().filter(|(count, _)| **count > 0);
    let others: String = others.map(|(count, what)| format!(", {count} {what}")).collect();
    let cautious = match made_cautious.as_slice() {
        [] => String::new(),
        ids => {
            format!("\nThe file's more cautious labels now hold for {}.", text::list(ids, "and"))
        }
    };
    let added = text::counted(*added, "exercise");
    format!("{}{added} added{others}.{cautious}", output::warnings(warnings))
}

pub fn mappings(Mappings { mappings }: &Mappings) -> String {
    if mappings.is_empty() {
        return "Nothing is mapped.".to_owned();
    }
    let mut table = output::table(&["Name", "Id", "Counts as", "For"]);
    for Mapping { from, to, athlete, .. } in mappings {
        let whom = athlete.as_ref().map_or("everyone", |athlete| athlete.as_str());
        table.add_row([&from.name, from.id.as_str(), &to.name, whom]);
    }
    table.trim_fmt()
}

pub fn gaps(Gaps { gaps }: &Gaps) -> String {
    if gaps.is_empty() {
        return "No name has been asked for and not found.".to_owned();
    }
    let mut table = output::table(&["Name", "Times", "Last asked"]);
    for gap in gaps {
        table.add_row([gap.name.clone(), gap.times.to_string(), gap.last_asked.to_string()]);
    }
    table.trim_fmt()
}
