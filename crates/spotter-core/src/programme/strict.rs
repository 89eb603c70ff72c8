//! Exercise ids taken strictly, with errors that say which id was probably meant.

use jiff::civil::Date;
use rustc_hash::FxHashMap;

use super::Trainee;
use crate::catalog::{Catalog, Equipment, Exercise, Ix, settle};
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::fields::LISTED;
use crate::ids::ExerciseId;
use crate::suggest::check_equipment;
use crate::text;

const SUGGESTIONS: usize = 3;

/// Looks up the ids of one input. A bad id is explained once, however often it comes.
pub struct StrictIds<'a> {
    trainee: Trainee<'a>,
    unknown: FxHashMap<ExerciseId, Vec<Ix>>,
    substitutes: FxHashMap<Ix, Vec<Ix>>,
}

impl<'a> StrictIds<'a> {
    pub fn new(trainee: Trainee<'a>) -> Self {
        Self { trainee, unknown: FxHashMap::default(), substitutes: FxHashMap::default() }
    }

    /// Goes on under the limits that are in force on `day`.
    pub fn turn_to(&mut self, day: Date) {
        let before = self.trainee;
        self.trainee = before.on(day);
        if !self.trainee.is_as(&before) {
            self.substitutes.clear();
        }
    }

    /// An exercise that exists.
    pub fn known(&mut self, id: &ExerciseId) -> Result<Ix, Fault> {
        self.trainee.catalog.by_id(id.as_str()).ok_or_else(|| {
            let likely = self.likely(id);
            self.fault(Code::UnknownExercise, unknown(id), &likely)
        })
    }

    /// An exercise that exists and breaks none of the athlete's limits.
    pub fn permitted(&mut self, id: &ExerciseId) -> Result<Ix, Fault> {
        let Some(ix) = self.trainee.catalog.by_id(id.as_str()) else {
            // An id that would itself be refused is no use as a correction.
            let mut likely = self.likely(id);
            if let Some((why, safe)) = likely.first().and_then(|&meant| self.refusal(meant)) {
                let message = format!("{}, and {why}", unknown(id));
                return Err(self.fault(Code::UnknownExercise, message, &safe));
            }
            likely.retain(|&ix| self.trainee.bar(ix).is_none());
            return Err(self.fault(Code::UnknownExercise, unknown(id), &likely));
        };
        match self.refusal(ix) {
            Some((why, safe)) => Err(self.fault(Code::RestrictedExercise, why, &safe)),
            None => Ok(ix),
        }
    }

    /// Why `ix` is refused, and its substitutes.
    fn refusal(&mut self, ix: Ix) -> Option<(String, Vec<Ix>)> {
        let trainee = self.trainee;
        let bar = trainee.bar(ix)?;
        let closest = || trainee.substitutes(ix).into_iter().take(SUGGESTIONS).collect();
        let safe = self.substitutes.entry(ix).or_insert_with(closest).clone();
        let (id, name) = (&trainee.catalog[ix].id, &trainee.profile.name);
        let advice = if safe.is_empty() { "; nothing like it is safe, so remove it" } else { "" };
        Some((format!("{} is not for {name}: it {bar}{advice}", text::quoted(id.as_str())), safe))
    }

    fn likely(&mut self, id: &ExerciseId) -> Vec<Ix> {
        if self.unknown.len() < Faults::ENOUGH && !self.unknown.contains_key(id) {
            self.unknown.insert(id.clone(), likely(self.trainee.catalog, id));
        }
        self.unknown.get(id).cloned().unwrap_or_default()
    }

    fn fault(&self, code: Code, message: String, meant: &[Ix]) -> Fault {
        let ids = meant.iter().map(|&ix| self.trainee.catalog[ix].id.as_str());
        Fault::new(code, message).suggesting(ids)
    }
}

/// Refuses each kind in a list of what somebody has that is probably misspelt.
pub fn check_kit(kinds: &[Equipment], catalog: &Catalog) -> Result<(), Faults> {
    check_changed_kit(kinds, &[], catalog)
}

/// The same for a list that takes the place of a `stored` one, whose kinds may stay.
pub fn check_changed_kit(
    kinds: &[Equipment],
    stored: &[Equipment],
    catalog: &Catalog,
) -> Result<(), Faults> {
    LISTED.check(kinds.len())?;
    let added = kinds.iter().enumerate().filter(|(_, kind)| !stored.contains(kind));
    let unknown = added.filter_map(|(at, kind)| {
        let fault = check_equipment(Some(std::slice::from_ref(kind)), catalog).err()?;
        Some(Fault { place: Some(format!("[{at}]").into()), ..fault })
    });
    Faults(unknown.collect()).or(())
}

/// Whether the name of `exercise` has every word of `name`.
pub fn has_the_words(exercise: &Exercise, name: &str) -> bool {
    let stems = |words: &str| -> Vec<String> {
        words.split([' ', '-', '_']).filter(|it| !it.is_empty()).map(text::stem).collect()
    };
    let (wanted, own) = (stems(name), stems(&exercise.name));
    !wanted.is_empty() && wanted.iter().all(|word| own.contains(word))
}

/// The one of `planned` that a loose `name` is for, or else any exercise that it leaves no doubt of.
pub fn meant_among(catalog: &Catalog, name: &str, planned: &[Ix]) -> Option<Ix> {
    // An id from another namespace is a slip in an id, and no name.
    if name.contains(':') {
        return None;
    }
    let meant = settle(catalog, name).ok();
    // `squat` may be a day's goblet squat, and is never its split squat or a stretch.
    let is_alike = |ix: Ix| {
        meant.is_none_or(|it| catalog[it].movement_pattern == catalog[ix].movement_pattern)
    };
    let like =
        planned.iter().copied().filter(|&ix| has_the_words(&catalog[ix], name) && is_alike(ix));
    match like.collect::<Vec<_>>()[..] {
        _ if meant.is_some_and(|ix| {
            planned.contains(&ix) || text::squashed(&catalog[ix].name) == text::squashed(name)
        }) =>
        {
            meant
        }
        [] => meant,
        [only] => Some(only),
        _ => None,
    }
}

fn unknown(id: &ExerciseId) -> String {
    format!("no exercise has the id {}", text::quoted(id.as_str()))
}

/// `Kettlebell_Swings` of `EXERCISE:Kettlebell_Swings`.
fn without_origin(id: &ExerciseId) -> &str {
    id.as_str().rsplit(':').next().unwrap_or_default()
}

/// The same name in another namespace, then exercises of that name, then near spellings.
fn likely(catalog: &Catalog, id: &ExerciseId) -> Vec<Ix> {
    let name = without_origin(id);
    let namesakes =
        catalog.iter().filter(|(_, each)| without_origin(&each.id).eq_ignore_ascii_case(name));
    let mut likely: Vec<Ix> = namesakes.map(|(ix, _)| ix).collect();
    likely.extend(catalog.named(name));
    match settle(catalog, &name.replace(['_', '-'], " ")) {
        Ok(ix) => likely.push(ix),
        Err(unsure) => {
            likely.extend(unsure.suggestions.iter().filter_map(|name| catalog.exactly(name)));
        }
    }
    let mut distinct = Vec::new();
    for ix in likely {
        if distinct.len() < SUGGESTIONS && !distinct.contains(&ix) {
            distinct.push(ix);
        }
    }
    distinct
}
