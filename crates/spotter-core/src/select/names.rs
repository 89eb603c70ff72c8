//! Settling the exercises that a request names.

use crate::catalog::{Catalog, Ix};
use crate::fault::Fault;
use crate::{ids, text};

/// The one exercise that `name` means, or an error with the candidates.
pub fn settle(catalog: &Catalog, name: &str) -> Result<Ix, Fault> {
    let name = ids::checked(name)?;
    if let Some(ix) = catalog.exactly(name).or_else(|| by_builtin_id(catalog, name)) {
        return Ok(ix);
    }
    let names = catalog.exercises().iter().map(|exercise| exercise.name.as_str());
    let message = format!("unknown exercise {}", text::quoted(name));
    Err(Fault::new("unknown_exercise", message).suggesting(text::nearest_few(name, names, 3)))
}

/// A built-in id, as a stored profile holds it, in a catalogue that has other ids.
fn by_builtin_id(catalog: &Catalog, id: &str) -> Option<Ix> {
    let builtin = Catalog::builtin().get(id)?;
    let mut mapped = catalog.iter().filter(|(_, each)| each.map_to.as_ref() == Some(&builtin.id));
    let by_name = || builtin.names().find_map(|name| catalog.exactly(name));
    mapped.next().map(|(ix, _)| ix).or_else(by_name)
}
