//! The form that says which weights exist, for a business or for one athlete.

use maud::{Markup, html};
use spotter_core::catalog::{Catalog, Equipment, Loading, settle};
use spotter_core::code::Code;
use spotter_core::dose::Unit;
use spotter_core::fault::{Fault, Faults};
use spotter_core::load::Weights;

use super::{Form, ui};
use crate::server::Failure;

/// Each list's field, label and hint.
const LISTS: [(&str, &str, &str); 4] = [
    ("bars", "Bars", "Such as 15, 20"),
    ("plates", "Plates", "Each size once, such as 1.25, 2.5, 5, 10, 20"),
    ("dumbbells", "Dumbbells", "Such as 5, 7.5, 10, 12.5"),
    ("kettlebells", "Kettlebells", "Such as 8, 12, 16, 24"),
];
const BLANK_MACHINES: usize = 2;
/// As many as can be stored, and the blank ones.
const MOST_MACHINES: usize = 100 + BLANK_MACHINES;

/// What the form shows for `weights`. With none, it starts in `unit`.
pub fn filled(weights: Option<&Weights>, unit: Option<Unit>, catalog: &Catalog) -> Form {
    let mut weights = weights.cloned().unwrap_or(Weights { unit, ..Weights::default() });
    weights.bars.extend(weights.bar.take());
    let mut form = Form::of(&weights);
    for (field, ..) in LISTS {
        let list = form
            .all(&format!("{field}[]"))
            .map(|it| it.trim_end_matches(".0"))
            .collect::<Vec<_>>()
            .join(", ");
        form = form.with(field, list);
    }
    for (at, (key, step)) in weights.machines.iter().enumerate() {
        let name =
            catalog.get(key).map_or_else(|| kind_name(&Equipment::new(key)), |it| it.name.clone());
        form = form.with(&format!("machine_{at}"), name).with(&format!("step_{at}"), step);
    }
    form
}

fn kind_name(kind: &Equipment) -> String {
    ui::capitalised(&kind.label())
}

/// The items of a list. Where spaces divide them, a comma inside one may be a decimal point.
fn listed(typed: &str) -> Result<Vec<&str>, Fault> {
    let words: Vec<&str> = typed.split_whitespace().collect();
    match words.iter().map(|word| word.trim_matches(',')).find(|word| word.contains(',')) {
        Some(word) if words.len() > 1 => {
            let message = format!(
                "“{word}” may be one weight or several. Write a decimal with a point, and put a \
                 space between weights"
            );
            Err(Fault::new(Code::InvalidValue, message))
        }
        _ => Ok(words.into_iter().flat_map(|word| word.split(',')).collect()),
    }
}

/// None if the form is blank, or was cleared.
pub fn read(form: &Form, catalog: &Catalog) -> Result<Option<Weights>, Failure> {
    let mut fields = Form::default();
    for field in ["unit", "smallest_plate", "machine_step"] {
        fields = fields.with(field, form.get(field));
    }
    if form.get("_clear") == "true" {
        return Ok(None);
    }
    for (field, ..) in LISTS {
        let items = listed(form.get(field)).map_err(|fault| fault.at(field))?;
        fields = fields.with_all(&format!("{field}[]"), items);
    }
    let (mut weights, mut faults) = (fields.decode::<Weights>()?, Faults::default());
    for at in 0..MOST_MACHINES {
        let (name, step) = (format!("machine_{at}"), format!("step_{at}"));
        let Some(name) = form.all(&name).next().map(str::trim) else { continue };
        let kind = catalog.kinds().iter().find(|kind| kind.label().eq_ignore_ascii_case(name));
        let key = match kind {
            Some(kind) => Ok(kind.as_str().to_owned()),
            None => settle(catalog, name).map(|ix| catalog[ix].id.to_string()),
        };
        let Step { step } = Form::default().with("step", form.get(&step)).decode()?;
        weights
            .machines
            .extend(faults.keep(key.map_err(|it| it.at("machine"))).map(|key| (key, step)));
    }
    let is_blank = weights == Weights { unit: weights.unit, ..Weights::default() };
    Ok(faults.or((!is_blank).then_some(weights))?)
}

#[derive(serde::Deserialize)]
struct Step {
    step: f64,
}

/// All of the form but its heading. `clear` names what holds when nothing is stated.
pub fn fields(form: &Form, catalog: &Catalog, clear: &str) -> Markup {
    let is_named = |at: &usize| !form.get(&format!("machine_{at}")).is_empty();
    let named = (0..MOST_MACHINES).rfind(is_named).map_or(0, |last| last + 1);
    let machines = catalog
        .exercises()
        .iter()
        .filter(|it| matches!(it.loading, Loading::Machine | Loading::Assisted));
    let kinds = catalog
        .kinds()
        .iter()
        .filter(|kind| machines.clone().any(|it| it.equipment.contains(kind)));
    html! {
        div.fields {
            (form.select("unit", "Unit", ui::options::<Unit>()))
            (form.field("number", "smallest_plate", "Smallest plate").hint("In place of a list of plates."))
            (form.field("number", "machine_step", "Machines' step").hint("For any not named below."))
        }
        div.halves { @for (field, label, hint) in LISTS { (form.field("text", field, label).hint(hint)) } }
        fieldset.stack.tight {
            legend { "Machines with a step of their own" }
            @for at in 0..named + BLANK_MACHINES {
                div.machine {
                    @let (name, step) = (format!("machine_{at}"), format!("step_{at}"));
                    input name=(name) value=(form.get(&name)) list="machines" autocomplete="off"
                        placeholder="Machine or exercise" aria-label={ "Machine " (at + 1) };
                    input name=(step) value=(form.get(&step)) type="number" step="any"
                        placeholder="Step" aria-label={ "Step of machine " (at + 1) };
                }
            }
            datalist #machines {
                @for kind in kinds { option value=(kind_name(kind)) {} }
                @for exercise in machines.clone() { option value=(exercise.name) {} }
            }
        }
        div.row {
            button.primary { "Save weights" }
            button.quiet name="_clear" value="true" { (clear) }
        }
    }
}
