//! A person settled against one catalogue.

use super::{Client, Goal, Intensity, Preferences};
use crate::catalog::{Catalog, Ix, Level, Muscle, settle_all};
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::ids::{self, UserId};
use crate::limit::{Adaptation, Days, Exclusion, Filter};
use crate::vocab::Set;

/// A person on some days, with every required field present and every exercise name settled.
#[derive(Debug, Clone)]
pub struct Profile {
    pub id: UserId,
    pub name: String,
    pub strength: Level,
    pub skill: Level,
    pub goal: Goal,
    pub intensity: Intensity,
    pub targets: Set<Muscle>,
    pub lessen: Set<Muscle>,
    pub requests: Vec<Ix>,
    pub(super) filter: Filter,
    // These three are sorted canonical exercises, so that each covers its twins.
    favorites: Vec<Ix>,
    recent: Vec<Ix>,
    declined: Vec<Ix>,
}

impl Profile {
    /// Somebody with no record, under every limit that they state, whatever its dates.
    pub fn new(client: &Client, catalog: &Catalog) -> Result<Self, Faults> {
        Self::on(Days::ALWAYS, client, catalog)
    }

    /// Somebody with no record, under those of their limits that are in force on any of `days`.
    pub fn on(days: Days, client: &Client, catalog: &Catalog) -> Result<Self, Faults> {
        Self::over(Preferences::default(), Filter::default(), days, client, catalog)
    }

    /// `client` laid over what is stored. Preferences replace; limits only add up.
    pub(crate) fn over(
        stored: Preferences,
        filter: Filter,
        days: Days,
        client: &Client,
        catalog: &Catalog,
    ) -> Result<Self, Faults> {
        let (mut faults, wants) = (Faults::default(), client.preferences().over(stored));
        let name = client.name.as_deref().map(|name| ids::checked(name).map_err(|f| f.at("name")));
        let name = faults.keep(name.transpose()).flatten();
        let id = faults.keep(client.id().ok_or_else(|| missing("user_id", "give an id or a name")));
        let mut capacity = |level: Option<Level>, field| {
            let hint = "use very_low, low, moderate or high, or name a stored athlete";
            faults.keep(level.ok_or_else(|| missing(field, hint)))
        };
        let strength = capacity(wants.strength_capacity, "strength_capacity");
        let skill = capacity(wants.skill_capacity, "skill_capacity");

        let mut exercises = |names: &[String], field| {
            faults.keep(settle_all(catalog, names).map_err(|f| f.at(field))).unwrap_or_default()
        };
        let canonical = |list: Vec<Ix>| sorted(list.into_iter().map(|ix| catalog.canonical(ix)));
        let requests = sorted(exercises(&wants.include, "exercise_requests.include"));
        let favorites = canonical(exercises(&wants.favorites, "favorites"));
        let recent = canonical(exercises(&wants.recent, "recent"));
        let filter = faults.keep(filter.with(client.stated_limits(), days, catalog));

        let (Some(id), Some(strength), Some(skill), Some(filter)) = (id, strength, skill, filter)
        else {
            return Err(faults);
        };
        faults.or(Self {
            name: name.unwrap_or(id.as_str()).to_owned(),
            id,
            strength,
            skill,
            goal: wants.primary_goal.unwrap_or(Goal::GeneralFitness),
            intensity: wants.intensity.unwrap_or(Intensity::Moderate),
            targets: wants.muscle_target,
            lessen: wants.muscle_lessen,
            requests,
            filter,
            favorites,
            recent,
            declined: Vec::new(),
        })
    }

    /// The same person, once their coach has said no to `exercises` for one class.
    #[must_use]
    pub fn declining(mut self, exercises: impl Iterator<Item = Ix>, catalog: &Catalog) -> Self {
        let declined = sorted(exercises.map(|ix| catalog.canonical(ix)));
        self.requests.retain(|&ix| !declined.contains(&catalog.canonical(ix)));
        Self { declined, ..self }
    }

    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    /// The limit that `ix` breaks, if any. No request or swap gets round these.
    pub fn restriction(&self, catalog: &Catalog, ix: Ix) -> Option<Exclusion> {
        self.filter.exclusion(catalog, ix)
    }

    /// How `ix` is to be done within their limits.
    pub fn adaptation(&self, catalog: &Catalog, ix: Ix) -> Adaptation {
        self.filter.adaptation(&catalog[ix])
    }

    /// The level that `ix` needs and the person lacks, if any.
    pub fn above_level(&self, catalog: &Catalog, ix: Ix) -> Option<Exclusion> {
        let exercise = &catalog[ix];
        if exercise.strength_level > self.strength {
            Some(Exclusion::Strength(exercise.strength_level))
        } else if exercise.skill_level > self.skill {
            Some(Exclusion::Skill(exercise.skill_level))
        } else {
            None
        }
    }

    /// Why Spotter won't offer `ix`: a limit, the business, their coach, or a level, which a
    /// request skips.
    pub fn exclusion(&self, catalog: &Catalog, ix: Ix) -> Option<Exclusion> {
        let declined =
            || self.declined.contains(&catalog.canonical(ix)).then_some(Exclusion::Declined);
        self.restriction(catalog, ix).or_else(|| {
            if catalog[ix].hidden {
                Some(Exclusion::Hidden)
            } else if self.requested(ix) {
                None
            } else if catalog[ix].is_labelled() {
                self.above_level(catalog, ix).or_else(declined)
            } else {
                Some(Exclusion::Unlabelled)
            }
        })
    }

    pub fn requested(&self, ix: Ix) -> bool {
        self.requests.contains(&ix)
    }

    pub fn is_favorite(&self, catalog: &Catalog, ix: Ix) -> bool {
        self.favorites.contains(&catalog.canonical(ix))
    }

    pub fn did_recently(&self, catalog: &Catalog, ix: Ix) -> bool {
        self.recent.contains(&catalog.canonical(ix))
    }
}

fn missing(field: &str, hint: &str) -> Fault {
    Fault::new(Code::MissingField, format!("missing; {hint}")).at(field)
}

fn sorted(list: impl IntoIterator<Item = Ix>) -> Vec<Ix> {
    let mut list: Vec<Ix> = list.into_iter().collect();
    list.sort_unstable();
    list.dedup();
    list
}
