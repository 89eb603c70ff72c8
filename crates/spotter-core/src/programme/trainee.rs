//! Everything about one athlete that a plan is made for and checked against.

use jiff::civil::Date;

use crate::catalog::{Catalog, Equipment, Exercise, Ix, Measure, Pattern};
use crate::dose::{Unit, Weight};
use crate::history::{LoggedWorkout, usual_unit};
use crate::limit::Exclusion;
use crate::load::{Lifting, Weights};
use crate::select::{Profile, Timeline, closest_safe};

/// What is done outside, and the same thing on a machine.
const INDOORS: [(&str, &str); 4] = [
    ("running", "treadmill-run"),
    ("walking", "treadmill-walk"),
    ("hiking", "incline-treadmill-walk"),
    ("cycling", "stationary-bike"),
];

#[derive(Debug, Clone, Copy)]
pub struct Trainee<'a> {
    pub catalog: &'a Catalog,
    /// On the day in hand, which is today until [`Trainee::on`] says otherwise.
    pub profile: &'a Profile,
    pub timeline: &'a Timeline,
    /// None means a full gym.
    pub equipment: Option<&'a [Equipment]>,
    /// The one that they chose.
    pub unit: Option<Unit>,
    pub body_weight: Option<Weight>,
    /// None means a usual gym's.
    pub weights: Option<&'a Weights>,
    /// Oldest first.
    pub history: &'a [LoggedWorkout],
}

impl<'a> Trainee<'a> {
    /// Them under the limits that are in force on `day`.
    #[must_use]
    pub fn on(self, day: Date) -> Self {
        Self { profile: self.timeline.on(day, self.profile, self.catalog), ..self }
    }

    /// The unit that they chose, or else the one that they log in.
    pub fn unit(&self) -> Unit {
        usual_unit(self.unit, self.history)
    }

    pub fn lifting(&self) -> Lifting<'a> {
        let Self { catalog, history, body_weight: body, weights, .. } = *self;
        Lifting { catalog, history, unit: self.unit(), body, weights }
    }

    /// Whether `other`, who is the same person on another day, has the same limits.
    pub(super) fn is_as(&self, other: &Self) -> bool {
        std::ptr::eq(self.profile, other.profile)
    }

    /// Why `ix` may not be planned even when it is asked for by id.
    pub fn bar(&self, ix: Ix) -> Option<Exclusion> {
        let hidden = self.catalog[ix].hidden.then_some(Exclusion::Hidden);
        self.profile.restriction(self.catalog, ix).or(hidden)
    }

    /// The first thing that `ix` needs and the athlete doesn't have.
    pub(super) fn lacks(&self, ix: Ix) -> Option<&'a Equipment> {
        self.catalog[ix].equipment.iter().find(|kind| !kind.is_among(self.equipment))
    }

    /// Whether `ix` is within their limits and their equipment, whatever its level.
    pub(super) fn can_do(&self, ix: Ix) -> bool {
        self.bar(ix).is_none() && self.lacks(ix).is_none()
    }

    /// Why they can't do `ix`, if they can't, and the closest exercise that they can.
    /// If they can, how to do it within their limits.
    pub fn caution(&self, ix: Ix) -> Option<String> {
        let lacking = || Some(format!("needs {}, which they lack", self.lacks(ix)?.label()));
        let Some(why) = self.bar(ix).map(|bar| bar.to_string()).or_else(lacking) else {
            return self.profile.adaptation(self.catalog, ix).advice();
        };
        Some(match self.substitutes(ix).first() {
            Some(&other) => format!("It {why}. Closest for them: {}", self.catalog[other].id),
            None => format!("It {why}."),
        })
    }

    /// What they can do in place of `ix`, closest first.
    pub(super) fn substitutes(&self, ix: Ix) -> Vec<Ix> {
        // The core helps in most lifts, and still a crunch is no stand-in for a press.
        let is_alike = |other| is_core(&self.catalog[other]) == is_core(&self.catalog[ix]);
        let mut closest = closest_safe(self.profile, self.catalog, ix, |other| {
            is_alike(other) && self.lacks(other).is_none()
        });
        if self.catalog[ix].is_steady() {
            // A treadmill is the same run indoors, whatever their level. Then comes what can be kept up.
            let indoors =
                INDOORS.iter().filter(|(outdoors, _)| self.catalog[ix].id.as_str() == *outdoors);
            let indoors =
                indoors.filter_map(|(_, id)| self.catalog.by_id(id)).filter(|&it| self.can_do(it));
            let indoors: Vec<Ix> = indoors.collect();
            closest.retain(|other| !indoors.contains(other));
            closest.sort_by_key(|&other| {
                (!self.catalog[other].is_steady(), self.catalog[other].dose != Measure::Time)
            });
            closest.splice(..0, indoors);
        }
        closest
    }
}

pub(super) fn is_core(exercise: &Exercise) -> bool {
    exercise.movement_pattern == Some(Pattern::Core)
}
