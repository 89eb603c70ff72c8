//! A person whom a business keeps on record.

mod leave;
mod personal;
mod shown;

use std::collections::BTreeMap;

pub use personal::{Personal, Sex};

use crate::catalog::{Catalog, Equipment, Ix, Level, Named};
use crate::code::Code;
use crate::dose::Unit;
use crate::fault::{Fault, Faults};
use crate::history::Length;
use crate::ids::{ExerciseId, UserId};
use crate::limit::{Days, Hold, Limits};
use crate::select::{Client, Preferences, Profile};
use crate::text;
use crate::warning::Warning;

/// A beginner's level, for a person whose capacities nobody has stated.
pub const ASSUMED_LEVEL: Level = Level::Low;
pub const DEFAULT_NOVELTY_PREFERENCE: f64 = 0.8;

/// Replies show it as `shown` has it, which also describes its fields.
#[derive(Debug, Clone, PartialEq)]
pub struct Athlete {
    pub id: UserId,
    pub name: Option<String>,
    /// Whether somebody else on record has their name. The store works it out on each read.
    pub has_namesake: bool,
    pub personal: Personal,
    /// With exercises as ids.
    pub preferences: Preferences,
    pub limits: Limits,
    pub unit: Option<Unit>,
    pub distance_unit: Option<Length>,
    pub novelty_preference: f64,
    pub equipment: Option<Vec<Equipment>>,
    pub linked_ids: Vec<UserId>,
    /// Staff's leave to end or edit a coach's programme, and to raise their own levels.
    pub self_directed: bool,
    /// The name of each exercise id in `preferences`.
    pub exercise_names: BTreeMap<String, String>,
    pub version: u32,
}

impl Athlete {
    pub fn new(id: UserId) -> Self {
        Self {
            id,
            name: None,
            has_namesake: false,
            personal: Personal::default(),
            preferences: Preferences::default(),
            limits: Limits::default(),
            unit: None,
            distance_unit: None,
            novelty_preference: DEFAULT_NOVELTY_PREFERENCE,
            equipment: None,
            linked_ids: Vec::new(),
            self_directed: false,
            exercise_names: BTreeMap::new(),
            version: 0,
        }
    }

    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(self.id.as_str())
    }

    /// Their own id, and then those linked to it.
    pub fn ids(&self) -> impl Iterator<Item = &UserId> {
        std::iter::once(&self.id).chain(&self.linked_ids)
    }

    /// Whether `id` is one of those, in any case.
    pub fn has_id(&self, id: &UserId) -> bool {
        self.ids().any(|known| known.is_like(id))
    }

    /// Whether taking them for a stranger could put them in harm's way.
    pub fn has_limits(&self) -> bool {
        self.limits.standing().next().is_some() || self.limits.of_clinic().is_some()
    }

    /// Their name, with what tells them from anybody else on record who has it.
    pub fn distinct_name(&self) -> String {
        if self.has_namesake { self.name_and_id() } else { self.name().to_owned() }
    }

    /// The same for a room, which is told an id only if one of `others` has that name too.
    pub fn name_among<'a>(&self, mut others: impl Iterator<Item = &'a Self>) -> String {
        let key = text::person_key(self.name());
        let is_shared = others.any(|it| it.id != self.id && text::person_key(it.name()) == key);
        if is_shared { self.name_and_id() } else { self.name().to_owned() }
    }

    /// `Tom Okafor (1042)`. An id that was made by numbering the name gives only its number.
    pub fn name_and_id(&self) -> String {
        let (name, id) = (self.name(), self.id.as_str());
        match id.strip_prefix(name) {
            Some("") => name.to_owned(),
            rest => format!("{name} ({})", rest.and_then(|it| it.strip_prefix(' ')).unwrap_or(id)),
        }
    }

    /// The name of an exercise on their record.
    pub fn exercise_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.exercise_names.get(id).map_or(id, String::as_str)
    }

    /// Whether they have all that `ix` needs. `today` stands in place of their own equipment.
    pub fn is_equipped_with(&self, today: Option<&[Equipment]>, catalog: &Catalog, ix: Ix) -> bool {
        let (has, needs) = (today.or(self.equipment.as_deref()), &catalog[ix].equipment);
        needs.iter().all(|kind| kind.is_among(has))
    }

    pub fn is_on_hold(&self) -> bool {
        self.limits.hold().is_some()
    }

    /// Refuses a person who is on hold.
    pub fn check_hold(&self) -> Result<(), Fault> {
        let Some(Hold { since }) = self.limits.hold() else { return Ok(()) };
        let name = self.name();
        let message = format!(
            "{name} is on hold since {since}; nothing is planned until a clinician clears it"
        );
        Err(Fault::new(Code::RedFlagHold, message))
    }

    /// Says so if Spotter has to assume a capacity that neither the record nor `today` states.
    pub fn assumption(&self, today: &Client) -> Option<Warning> {
        let strength = today.strength_capacity.or(self.preferences.strength_capacity);
        let unstated = match (strength, today.skill_capacity.or(self.preferences.skill_capacity)) {
            (None, None) => "strength or skill",
            (None, Some(_)) => "strength",
            (Some(_), None) => "skill",
            (Some(_), Some(_)) => return None,
        };
        let name = self.name();
        let message = format!(
            "{name} has no {unstated} capacity on record, so Spotter assumes {ASSUMED_LEVEL}; \
             update the athlete to change that"
        );
        Some(Warning::new(Code::AssumedCapacity, message).about(&self.id))
    }

    /// Them on `days`, with what they say `today` laid over this record.
    ///
    /// Every stored limit that is in force applies. A stored wish that the catalogue lacks is
    /// dropped, but such an exercise to avoid is an error.
    pub fn profile(&self, today: Client, days: Days, catalog: &Catalog) -> Result<Profile, Faults> {
        self.check_avoided(Days { until: None, ..days }, catalog)?;
        let mut stored = self.preferences.clone();
        stored.strength_capacity.get_or_insert(ASSUMED_LEVEL);
        stored.skill_capacity.get_or_insert(ASSUMED_LEVEL);
        let find = |id: &String| {
            let named = Named { id: ExerciseId::new(id), name: self.exercise_name(id).to_owned() };
            named.find_in(catalog).map(|ix| catalog[ix].id.to_string())
        };
        for wishes in [&mut stored.include, &mut stored.favorites, &mut stored.recent] {
            *wishes = wishes.iter().filter_map(find).collect();
        }
        let (user_id, name) = (Some(self.id.clone()), today.name.or_else(|| self.name.clone()));
        let today = Client { user_id, name, ..today };
        Profile::over(stored, self.limits.filter(days, catalog), days, &today, catalog)
    }

    /// Refuses a catalogue that lacks an exercise that they avoid on any of `days`.
    fn check_avoided(&self, days: Days, catalog: &Catalog) -> Result<(), Faults> {
        let unknown = self.limits.unknown_to(catalog, days).into_iter().map(|exercise| {
            let (who, what) = (self.name(), text::quoted(&exercise.name));
            let message = format!(
                "{who} avoids {what}, which this catalogue lacks; add it, or lift that limit"
            );
            Fault::new(Code::UnknownExercise, message)
        });
        Faults(unknown.collect()).or(())
    }
}
