//! A sheet with a row for each date and a column for each exercise.
//!
//! A heading is taken for an exercise only if the built-in catalogue knows it, or a person says that
//! its column holds sets, reps or a weight. Each such column is a block of its own, from 1.

use spotter_core::catalog::Catalog;
use spotter_core::catalog::resolver::Resolver;
use spotter_core::{ids, text};

use super::Share;
use super::term::Term;
use crate::history::format::Column::*;
use crate::history::heading::{Heading, Slot};
use crate::history::layout::Layout;
use crate::history::measure;
use crate::table::Table;
use crate::table::unit::Label;

/// Makes `layout` that of such a sheet, if it is one.
pub fn find_exercises(layout: &mut Layout, table: &Table) {
    let counts = |it: &Slot| !it.is_chosen && matches!(it.column, Sets | Reps | Packed);
    if layout.has(Exercise) || !layout.has(Start) || layout.all.iter().any(counts) {
        return;
    }
    let (mut slots, mut names, mut is_known) = (Vec::new(), Vec::new(), false);
    for at in 0..layout.width {
        let heading = text::narrowed(table.header.cell(at));
        let (name, label, share) = with_share(&heading).unwrap_or_else(|| {
            let (name, label) = name_and_label(&heading);
            (name, label, None)
        });
        let slot = match layout.all.iter().find(|it| it.at == at) {
            Some(slot) if slot.is_chosen && slot.column.is_measure() && !name.is_empty() => {
                is_known |= is_exercise(name);
                if share.is_some() { slot.under(label) } else { *slot }
            }
            None if is_exercise(name) => {
                is_known = true;
                let column = match label.or(table.label(at)) {
                    Some(Label::Reps) => Reps,
                    Some(Label::Time(_)) => Seconds,
                    Some(Label::Length(_)) => Distance,
                    _ => Packed,
                };
                Slot::new(at, column).under(label).under(table.label(at))
            }
            _ => continue,
        };
        names.push(name.to_owned());
        slots.push(Slot { block: names.len() as u16, nth: 0, share: share.or(slot.share), ..slot });
    }
    if !is_known {
        return;
    }
    // Any other measure is of no one exercise, and is left to be asked about.
    layout.all.retain(|slot| slot.column == Notes || !slot.column.is_of_a_set());
    for notes in layout.all.iter_mut().filter(|slot| slot.column == Notes) {
        notes.column = WorkoutNotes;
    }
    layout.all.extend(slots);
    layout.all.sort_by_key(|slot| slot.at);
    layout.exercises = names;
}

/// `Bench (lb per side)` as `Bench`, its unit, and what part of the load its weights are.
fn with_share(heading: &str) -> Option<(&str, Option<Label>, Option<Share>)> {
    let (name, inside) = heading.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    let term = Term::read(&format!("1 {inside}")).filter(|it| it.column == Some(Weight))?;
    Some((name.trim(), Label::of(measure::split_unit(&term.text).1), Some(term.share?)))
}

/// `Squat (kg)` as `Squat` and its unit.
fn name_and_label(heading: &str) -> (&str, Option<Label>) {
    let parts = heading.rsplit_once(['(', '[']).or_else(|| heading.rsplit_once([' ', '_']));
    match parts.map(|(name, last)| (name.trim(), Label::of(last))) {
        Some((name, label @ Some(Label::Weight(_) | Label::Length(_) | Label::Time(_))))
            if heading.ends_with([')', ']']) || matches!(label, Some(Label::Weight(_))) =>
        {
            (name, label)
        }
        Some((name, Some(Label::Reps))) if heading.ends_with([')', ']']) => {
            (name, Some(Label::Reps))
        }
        _ => (heading, None),
    }
}

/// `Squat weight` and `Squat 2` are each only a part of one.
fn is_exercise(heading: &str) -> bool {
    let last = heading.rsplit([' ', '_']).next().unwrap_or_default();
    let is_part =
        last.starts_with(char::is_numeric) || Heading::new(0, last).in_a_sheet().is_some();
    let resolves = || Catalog::builtin().resolver().resolve(heading, super::SURE).best().is_some();
    ids::checked(heading).is_ok() && !is_part && (Resolver::is_bare_movement(heading) || resolves())
}
