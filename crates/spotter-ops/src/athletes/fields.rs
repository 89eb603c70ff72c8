//! What a request may say about an athlete, and how that changes their record.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::athlete::{Athlete, Sex};
use spotter_core::caps::Cap;
use spotter_core::catalog::{Catalog, Demand, Equipment, Joint, Level, Muscle, settle_all};
use spotter_core::code::Code;
use spotter_core::dose::{Unit, Weight};
use spotter_core::fault::{Fault, Faults};
use spotter_core::identity::Claim;
use spotter_core::ids::{self, UserId};
use spotter_core::limit::{Lift, Stated, WrittenLimit};
use spotter_core::load::Weights;
use spotter_core::select::{Goal, Intensity, Preferences};
use spotter_core::vocab::Set;
use spotter_core::{caps, vocabulary};

/// A group client's fields and a few more. One that is given replaces what is stored, but limits
/// only add up: it takes `lift` to remove one.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AthleteFields {
    /// For a new athlete, the name unless given.
    #[serde(alias = "id", alias = "athlete")]
    pub user_id: Option<UserId>,
    pub name: Option<String>,
    pub strength_capacity: Option<Level>,
    pub skill_capacity: Option<Level>,
    pub primary_goal: Option<Goal>,
    pub intensity: Option<Intensity>,
    pub muscle_target: Option<Set<Muscle>>,
    pub muscle_lessen: Option<Set<Muscle>>,
    pub exercise_requests: Requests,
    pub avoid_joints: Set<Joint>,
    pub avoid_demands: Set<Demand>,
    /// With dates, a severity, a side or a note; or conditions.
    pub limits: Vec<WrittenLimit>,
    pub favorites: Option<Vec<String>>,
    pub recent: Option<Vec<String>>,
    #[serde(alias = "birth_date")]
    pub date_of_birth: Option<Date>,
    pub sex: Option<Sex>,
    pub body_weight_kg: Option<f64>,
    pub body_weight_lb: Option<f64>,
    pub notes: Option<String>,
    /// Fields to empty.
    pub clear: Set<Clearable>,
    pub unit: Option<Unit>,
    /// High is conservative: about this share of suggestions are familiar.
    #[schemars(range(min = 0, max = 1))]
    pub novelty_preference: Option<f64>,
    /// What they can train with: `[]` for body weight only, `["any"]` for a full gym.
    pub equipment: Option<Vec<Equipment>>,
    /// Which weights exist where they train, in place of the business's.
    pub weights: Option<Weights>,
    /// Lets them end or edit a coach's programme, and raise their own levels. Only staff set it.
    pub self_directed: Option<bool>,
    /// Other systems' ids for them, such as a booking system's, to add to those that they have.
    pub linked_ids: Vec<UserId>,
    /// Linked ids to take away.
    pub unlink: Vec<UserId>,
    /// Somebody new, though an athlete has a name or id like theirs.
    pub new: Option<bool>,
    /// Limits to remove. Only staff may, and not through an assistant.
    pub lift: Lift,
    /// The version that was read. The change is refused if another has been stored since.
    pub version: Option<u32>,
}

/// Exercises by id or name.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Requests {
    pub include: Option<Vec<String>>,
    pub avoid: Vec<String>,
}

vocabulary! {
    /// A field of an athlete's that can be emptied.
    Clearable as "field" {
        Strength = "strength_capacity", Skill = "skill_capacity", Goal = "primary_goal",
        Intensity = "intensity", Unit = "unit", DateOfBirth = "date_of_birth", Sex = "sex",
        BodyWeight = "body_weight", Notes = "notes",
        Weights = "weights",
    }
}

const LINKED_IDS: Cap = Cap::new(20, "ids linked to one athlete");

impl AthleteFields {
    pub(super) fn claim(&self) -> Claim {
        Claim::new(self.user_id.as_ref(), self.name.as_deref(), false)
    }

    pub fn stated_limits(&self) -> Stated<'_> {
        Stated {
            joints: self.avoid_joints,
            demands: self.avoid_demands,
            exercises: &self.exercise_requests.avoid,
            exercises_field: "exercise_requests.avoid",
            limits: &self.limits,
        }
    }

    /// Every field but the limits. The weights are stored apart, and are only checked here.
    pub(crate) fn apply(&self, athlete: &mut Athlete, catalog: &Catalog) -> Result<(), Faults> {
        let mut faults = Faults::default();
        faults.keep(self.apply_wishes(athlete, catalog));
        faults.keep(self.apply_links(athlete));
        if let Some(weights) = &self.weights {
            faults.keep(weights.check(catalog).map_err(|faults| faults.at("weights")));
        }
        let name = self.name.as_deref().map(ids::checked).transpose();
        let name = faults.keep(name.map_err(|fault| fault.at("name"))).flatten();
        athlete.name = name.map(str::to_owned).or(athlete.name.take());

        let Athlete { preferences: wants, personal, unit, .. } = athlete;
        self.put(Clearable::Strength, self.strength_capacity, &mut wants.strength_capacity);
        self.put(Clearable::Skill, self.skill_capacity, &mut wants.skill_capacity);
        self.put(Clearable::Goal, self.primary_goal, &mut wants.primary_goal);
        self.put(Clearable::Intensity, self.intensity, &mut wants.intensity);
        wants.muscle_target = self.muscle_target.unwrap_or(wants.muscle_target);
        wants.muscle_lessen = self.muscle_lessen.unwrap_or(wants.muscle_lessen);
        self.put(Clearable::Unit, self.unit, unit);
        self.put(Clearable::DateOfBirth, self.date_of_birth, &mut personal.date_of_birth);
        self.put(Clearable::Sex, self.sex, &mut personal.sex);
        let weight = faults.keep(self.body_weight()).flatten();
        self.put(Clearable::BodyWeight, weight, &mut personal.body_weight);
        let notes = self.notes.as_deref().map(|notes| notes.trim().to_owned());
        self.put(Clearable::Notes, notes, &mut personal.notes);
        personal.notes.take_if(|notes| notes.is_empty());

        athlete.self_directed = self.self_directed.unwrap_or(athlete.self_directed);
        athlete.novelty_preference = self.novelty_preference.unwrap_or(athlete.novelty_preference);
        if !(0.0..=1.0).contains(&athlete.novelty_preference) {
            faults.push(
                Fault::new(Code::InvalidValue, "must be from 0 to 1").at("novelty_preference"),
            );
        }
        if let Some(kinds) = &self.equipment {
            let kinds = available(kinds, catalog).map_err(|faults| faults.at("equipment"));
            athlete.equipment = faults.keep(kinds).flatten();
        }
        faults.or(())
    }

    fn apply_links(&self, athlete: &mut Athlete) -> Result<(), Fault> {
        let given = self.linked_ids.len().max(self.unlink.len());
        LINKED_IDS.check(given).map_err(|fault| fault.at("linked_ids"))?;
        for id in &self.unlink {
            let linked = athlete.linked_ids.iter().map(UserId::as_str);
            let at = athlete.linked_ids.iter().position(|linked| linked.is_like(id));
            let at = at.ok_or_else(|| {
                Fault::unknown(Code::UnknownLinkedId, id.as_str(), linked).at("unlink")
            })?;
            athlete.linked_ids.remove(at);
        }
        for id in &self.linked_ids {
            if !athlete.ids().any(|known| known.unpadded() == id.unpadded()) {
                athlete.linked_ids.push(id.clone());
            }
        }
        LINKED_IDS.check(athlete.linked_ids.len()).map_err(|fault| fault.at("linked_ids"))
    }

    /// What is `given` outranks `clear`, so a form can clear whatever it leaves blank.
    pub(super) fn put<T>(&self, field: Clearable, given: Option<T>, stored: &mut Option<T>) {
        if given.is_some() || self.clear.contains(field) {
            *stored = given;
        }
    }

    fn body_weight(&self) -> Result<Option<Weight>, Fault> {
        let kg = self.body_weight_kg.map(Weight::from_kg);
        let lb = self.body_weight_lb.map(|lb| Weight::new(lb, Unit::Lb));
        match (kg, lb) {
            (Some(kg), Some(lb)) if (kg.kg() - lb.kg()).abs() > 0.5 => {
                let message = format!("{lb} is not {kg}; give only one of them");
                Err(Fault::new(Code::InvalidValue, message).at("body_weight_lb"))
            }
            _ => Ok(lb.or(kg)),
        }
    }

    /// Stores each list as ids, and keeps the names of just those ids.
    fn apply_wishes(&self, athlete: &mut Athlete, catalog: &Catalog) -> Result<(), Faults> {
        let Preferences { include, favorites, recent, .. } = &mut athlete.preferences;
        let mut lists = [
            ("exercise_requests.include", include, &self.exercise_requests.include),
            ("favorites", favorites, &self.favorites),
            ("recent", recent, &self.recent),
        ];
        let (mut faults, names) = (Faults::default(), &mut athlete.exercise_names);
        for (field, list, given) in &mut lists {
            let Some(given) = given else { continue };
            let found = faults.keep(settle_all(catalog, given).map_err(|it| it.at(&field)));
            list.clear();
            for exercise in found.into_iter().flatten().map(|ix| &catalog[ix]) {
                let id = exercise.id.to_string();
                names.insert(id.clone(), exercise.name.clone());
                if !list.contains(&id) {
                    list.push(id);
                }
            }
        }
        names.retain(|id, _| lists.iter().any(|(_, list, _)| list.contains(id)));
        faults.or(())
    }
}

/// The kinds named, or none for a full gym. A word that is nearly a known kind is a typo.
fn available(kinds: &[Equipment], catalog: &Catalog) -> Result<Option<Vec<Equipment>>, Faults> {
    caps::EQUIPMENT_KINDS.check(kinds.len())?;
    if kinds.iter().any(Equipment::is_full_gym) && !kinds.iter().any(Equipment::is_no_outdoors) {
        return Ok(None);
    }
    let mut kinds = kinds.to_vec();
    kinds.retain(|kind| !kind.is_body_weight());
    kinds.sort();
    kinds.dedup();
    let known = || catalog.kinds().iter().chain(Catalog::builtin().kinds()).map(Equipment::as_str);
    let named =
        kinds.iter().filter(|it| !it.is_full_gym() && !it.is_no_outdoors() && !it.is_household());
    let unknown = named.map(Equipment::as_str).filter(|&kind| known().all(|k| k != kind));
    let faults = unknown.map(|kind| Fault::unknown(Code::UnknownEquipment, kind, known()));
    Faults(faults.filter(|fault| !fault.suggestions.is_empty()).collect()).or(Some(kinds))
}
