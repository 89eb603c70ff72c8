//! Permanent ids for imported exercises: a stored id never comes to mean another exercise.

use std::collections::{HashMap, HashSet};

use spotter_core::catalog::Entry;
use spotter_core::ids::ExerciseId;
use spotter_core::text;
use spotter_formats::catalog::functional_fitness::ID_PREFIX;

/// Gives each of `entries` its permanent id, and keeps their references to each other in step.
pub(super) fn assign_ids(entries: &mut [Entry], stored: &[Entry]) {
    let mut ids = Ids::new(stored, entries);
    let moved: HashMap<_, _> = entries.iter().map(|entry| (entry.id(), ids.next(entry))).collect();
    for entry in entries {
        let written = entry.id();
        let references = entry.map_to.iter_mut().chain(&mut entry.easier).chain(&mut entry.harder);
        for id in references.chain([entry.id.insert(written)]) {
            if let Some(permanent) = moved.get(id) {
                id.clone_from(permanent);
            }
        }
    }
}

struct Ids {
    taken: HashSet<ExerciseId>,
    /// Stored ids that nothing in this import has claimed, by origin and name, the first last.
    unclaimed: HashMap<(String, String), Vec<ExerciseId>>,
    /// Every row number up to this one is taken.
    numbered: usize,
}

impl Ids {
    fn new(stored: &[Entry], imported: &[Entry]) -> Self {
        let mut taken: HashSet<_> = imported.iter().filter_map(lasting_id).cloned().collect();
        let mut unclaimed: HashMap<_, Vec<_>> = HashMap::new();
        for entry in stored.iter().rev().filter(|entry| taken.insert(entry.id())) {
            unclaimed.entry(key(&entry.id(), entry)).or_default().push(entry.id());
        }
        Self { taken, unclaimed, numbered: 0 }
    }

    /// Without a lasting id, it is the name that tells whether `entry` was stored before.
    fn next(&mut self, entry: &Entry) -> ExerciseId {
        if let Some(id) = lasting_id(entry) {
            return id.clone();
        }
        let wanted = entry.id.clone().filter(is_row_number);
        let wanted = wanted.unwrap_or_else(|| ExerciseId::custom(&entry.name));
        if let Some(stored) = self.unclaimed.get_mut(&key(&wanted, entry)).and_then(Vec::pop) {
            return stored;
        }
        let (mut id, mut repeat) = (wanted.clone(), 1);
        while !self.taken.insert(id.clone()) {
            id = ExerciseId::new(if is_row_number(&wanted) {
                self.numbered += 1;
                format!("{ID_PREFIX}{}", self.numbered)
            } else {
                repeat += 1;
                format!("{wanted}_{repeat}")
            });
        }
        id
    }
}

/// A plain id means something only within its file, and a row number only in one version of it.
fn lasting_id(entry: &Entry) -> Option<&ExerciseId> {
    entry.id.as_ref().filter(|id| id.origin().is_some() && !is_row_number(id))
}

fn is_row_number(id: &ExerciseId) -> bool {
    id.as_str().starts_with(ID_PREFIX)
}

fn key(id: &ExerciseId, entry: &Entry) -> (String, String) {
    (id.origin().unwrap_or_default().to_owned(), text::stem(&entry.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each exercise is written `id=name`, with no id if it is empty.
    fn assigned(stored: &[&str], imported: &[&str]) -> Vec<String> {
        let entry = |text: &&str| {
            let (id, name) = text.split_once('=').unwrap();
            Entry { id: id.parse().ok(), name: name.into(), ..Entry::default() }
        };
        let mut imported: Vec<Entry> = imported.iter().map(entry).collect();
        assign_ids(&mut imported, &stored.iter().map(entry).collect::<Vec<_>>());
        imported.iter().map(|entry| entry.id().to_string()).collect()
    }

    #[test]
    fn a_renamed_exercise_keeps_its_id_and_its_old_name_gets_another() {
        let ids = assigned(&["CUSTOM:Zorb=Zorb"], &["=Zorb", "CUSTOM:Zorb=Blorp"]);
        assert_eq!(ids, ["CUSTOM:Zorb_2", "CUSTOM:Zorb"]);
    }

    #[test]
    fn namesakes_keep_their_order_from_one_import_to_the_next() {
        let ids = ["CUSTOM:Zorb", "CUSTOM:Zorb_2"];
        assert_eq!(assigned(&[], &["1=Zorb", "2=zorb"]), ids);
        assert_eq!(
            assigned(&["CUSTOM:Zorb=Zorb", "CUSTOM:Zorb_2=zorb"], &["1=Zorb", "2=zorb"]),
            ids
        );
    }
}
