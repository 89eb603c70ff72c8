//! What a log says of one exercise.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::Trainee;
use super::bounds;
use super::merge::both_notes;
use super::strict::StrictIds;
use super::workout::written_load;
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::fields::Fields;
use crate::history::{LoggedSet, SetKind, SetSource, bounds as logged};
use crate::ids::ExerciseId;
use crate::text;

/// Sets of one exercise. A field left out is as logged before, or planned.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Done {
    pub exercise_id: ExerciseId,
    /// The planned exercise that this replaced.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instead_of: Option<ExerciseId>,
    /// How many sets; 0 if it was skipped.
    #[serde(default, alias = "sets", skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// One number for every set, or one for each: [5, 5, 3].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reps: Option<RepsDone>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub load_kg: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub load_lb: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rpe: Option<f64>,
    /// From 0 to 10.
    #[schemars(range(max = 10))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pain: Option<u8>,
    /// The average, in beats a minute.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heart_rate: Option<u16>,
    /// The weight is right, however unlikely.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub confirmed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distance_m: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum RepsDone {
    Every(u32),
    Each(Vec<u32>),
}

impl Done {
    pub(super) fn target(&self) -> &ExerciseId {
        self.instead_of.as_ref().unwrap_or(&self.exercise_id)
    }

    /// A difference is about the working sets, unless the plan has it only as a warm-up.
    pub(super) fn replaces(&self, set: &LoggedSet) -> bool {
        set.exercise_id == *self.target() && set.kind != SetKind::Warmup
    }

    pub(super) fn stated_count(&self) -> Option<usize> {
        match &self.reps {
            Some(RepsDone::Each(reps)) => Some(reps.len()),
            _ => self.count.map(|count| count as usize),
        }
    }

    fn is_measured(&self) -> bool {
        self.reps.is_some() || self.seconds.is_some() || self.distance_m.is_some()
    }

    pub(super) fn check(&self, planned: &[LoggedSet], ids: &mut StrictIds) -> Result<(), Faults> {
        let mut fields = Fields::default();
        let exists = fields.keep("exercise_id", ids.known(&self.exercise_id)).is_some();
        let is_planned = planned.iter().any(|set| self.replaces(set));
        if !is_planned && (self.instead_of.is_some() || self.count == Some(0)) {
            let field = if self.instead_of.is_some() { "instead_of" } else { "exercise_id" };
            let message = format!("{} is not in the plan", text::quoted(self.target().as_str()));
            let ids = planned.iter().map(|set| set.exercise_id.as_str());
            let nearest = text::nearest(self.target().as_str(), ids);
            fields.0.push(Fault::new(Code::NotPlanned, message).suggesting(nearest).at(field));
        } else if exists && !is_planned && !self.is_measured() {
            fields.refuse("reps", "give reps, seconds or distance_m, as no plan states them");
        }
        let count = self.stated_count().map(|count| count as f64);
        fields.number("count", count.filter(|_| self.count != Some(0)), bounds::SETS);
        let reps = match &self.reps {
            Some(RepsDone::Each(reps)) => {
                if self.count.is_some_and(|count| count as usize != reps.len()) {
                    fields.refuse("count", "differs from the number of reps listed; leave it out");
                }
                reps.iter().max().copied()
            }
            Some(RepsDone::Every(reps)) => Some(*reps),
            None => None,
        };
        fields.number("reps", reps, logged::REPS);
        fields.number("load_kg", self.load_kg, logged::WEIGHT);
        fields.number("load_lb", self.load_lb, logged::WEIGHT);
        fields.same_load(self.load_kg, self.load_lb);
        fields.number("rpe", self.rpe, logged::RPE);
        fields.number("pain", self.pain, logged::PAIN);
        fields.number("heart_rate", self.heart_rate, logged::HEART_RATE);
        fields.number("seconds", self.seconds, logged::SECONDS);
        fields.number("distance_m", self.distance_m, logged::DISTANCE_M);
        let note_length = self.notes.as_ref().map_or(0, |notes| notes.chars().count());
        fields.keep("notes", logged::NOTE_LENGTH.check(note_length));
        fields.or(())
    }

    /// Its sets, each with its position in the plan. Earlier entries have `taken` some of `own`.
    pub(super) fn sets(
        &self,
        own: &[(usize, &LoggedSet)],
        taken: usize,
        is_last: bool,
        trainee: Trainee,
    ) -> Vec<(usize, LoggedSet)> {
        let rest = if is_last { own.len().saturating_sub(taken).max(1) } else { 1 };
        let blank = blank_set(&self.exercise_id, trainee);
        if self.count == Some(0) && self.pain > Some(0) {
            // Only a set holds pain, and a warm-up of no reps counts as no work.
            let tried =
                LoggedSet { kind: SetKind::Warmup, reps: Some(0), pain: self.pain, ..blank };
            return vec![(own.first().map_or(usize::MAX, |&(at, _)| at), tried)];
        }
        let set = |index: usize| {
            let same = own.get(taken + index);
            let (at, planned) = same.or(own.last()).copied().unwrap_or((usize::MAX, &blank));
            let same = same.map_or(&blank, |(_, set)| set);
            let reps = self.reps.as_ref().map(|reps| match reps {
                RepsDone::Every(reps) => *reps,
                RepsDone::Each(reps) => reps[index],
            });
            // A load belongs to the exercise that it was planned for. So does an amount, if the
            // one that took its place has its own.
            let is_as_planned = planned.is_of(&self.exercise_id, trainee.catalog);
            let planned_load = planned.weight.filter(|_| is_as_planned);
            let amounts = if is_as_planned || !self.is_measured() { planned } else { &blank };
            let set = LoggedSet {
                weight: written_load(self.load_kg, self.load_lb).or(planned_load),
                reps: reps.or(amounts.reps),
                rpe: self.rpe.or(same.rpe),
                pain: self.pain.or(same.pain),
                heart_rate: self.heart_rate.or(same.heart_rate),
                confirmed: self.confirmed
                    || same.confirmed && self.load_kg.or(self.load_lb).is_none(),
                kind: same.kind,
                seconds: self.seconds.map(f64::from).or(amounts.seconds),
                distance_m: self.distance_m.or(amounts.distance_m),
                superset: planned.superset,
                block_type: planned.block_type,
                notes: both_notes(
                    same.notes.as_deref(),
                    self.notes.as_deref().filter(|_| index == 0),
                ),
                ..blank.clone()
            };
            (at, set)
        };
        (0..self.stated_count().unwrap_or(rest)).map(set).collect()
    }
}

pub(super) fn blank_set(id: &ExerciseId, trainee: Trainee) -> LoggedSet {
    let name = trainee.catalog.get(id.as_str()).map_or(id.as_str(), |exercise| &exercise.name);
    LoggedSet::new(SetSource::Workout, id.clone(), name)
}

impl<'de> Deserialize<'de> for RepsDone {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = RepsDone;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a whole number, or a list with one for each set")
            }

            fn visit_u64<E: de::Error>(self, reps: u64) -> Result<RepsDone, E> {
                Ok(RepsDone::Every(reps.try_into().unwrap_or(u32::MAX)))
            }

            fn visit_f64<E: de::Error>(self, reps: f64) -> Result<RepsDone, E> {
                self.visit_u64(crate::load::whole(reps, &Self)?)
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<RepsDone, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(list)).map(RepsDone::Each)
            }
        }

        input.deserialize_any(Visitor)
    }
}

impl JsonSchema for RepsDone {
    fn schema_name() -> Cow<'static, str> {
        "RepsDone".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["integer", "array"], "items": {"type": "integer"}})
    }
}
