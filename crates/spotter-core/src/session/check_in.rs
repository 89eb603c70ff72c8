//! What a person says about today.

use schemars::JsonSchema;
use serde::Serialize;

use crate::catalog::{Catalog, Ix, Joint, Muscle, Named};
use crate::checkin::{ParsedCheckIn, Urgent, add_once};
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::limit::{Limit, Limits, Severity, Shorthand, Side, SoreJoint, Subject};
use crate::select::{Client, ExerciseRequests, Intensity, Profile};
use crate::vocab::{Set, Vocabulary};
use crate::vocabulary;

/// Its wishes hold for one class, on top of the athlete's record.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "StoredCheckIn")]
pub struct CheckIn {
    pub intensity: Option<Intensity>,
    pub muscle_target: Set<Muscle>,
    pub muscle_lessen: Set<Muscle>,
    /// `limits`, in short.
    #[serde(flatten)]
    pub avoided: Shorthand,
    /// The limits on the athlete's record that came from this check-in.
    pub limits: Vec<Limit>,
    pub requests: Vec<Ask>,
    /// Their own words, oldest first.
    pub words: Vec<String>,
    /// What those words left unclear, for the coach to ask.
    pub questions: Vec<String>,
    /// The parts of those words that were not understood, for the coach to read.
    pub unread: Vec<String>,
    /// The ids of conditions that they named, for the coach to confirm.
    pub conditions: Vec<String>,
    /// The most urgent advice that any of their words called for.
    pub urgent: Option<Urgent>,
    /// The questions, unread words, conditions and advice that a coach has dealt with.
    pub ticked: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "CheckInRequest")]
pub struct Ask {
    pub exercise: Named,
    pub standing: Standing,
}

vocabulary! {
    /// Whether a request reaches the planner, which still holds it to the person's limits.
    Standing as "standing" { Accepted = "accepted", Waiting = "waiting", Declined = "declined" }
}

impl Ask {
    /// A request skips the level filter, so one that the filter would stop waits for the coach.
    pub fn new(profile: &Profile, catalog: &Catalog, ix: Ix) -> Self {
        let is_within = catalog[ix].is_labelled() && profile.above_level(catalog, ix).is_none();
        let standing = if is_within { Standing::Accepted } else { Standing::Waiting };
        Self { exercise: Named::of(catalog, ix), standing }
    }
}

impl CheckIn {
    /// Shows those of a person's `limits` that they said for `class`.
    #[must_use]
    pub fn showing(self, limits: &Limits, class: &str) -> Self {
        let limits: Vec<Limit> = limits.said_for(class).cloned().collect();
        Self { avoided: Shorthand::of(&limits), limits, ..self }
    }

    /// Each joint that its limits are on, at their strictest.
    pub fn sore_joints(&self) -> impl Iterator<Item = SoreJoint> {
        let all = self.limits.iter().filter_map(|limit| match limit.subject {
            Subject::Joint(sore) => Some(sore),
            _ => None,
        });
        let stricter = |one: SoreJoint, other: SoreJoint| match (one.severity, other.severity) {
            (Severity::Avoid, Severity::Light) => one,
            (Severity::Light, Severity::Avoid) => other,
            _ if one.side == other.side => one,
            _ => SoreJoint { side: Side::Both, ..one },
        };
        let of = move |&joint: &Joint| all.clone().filter(|it| it.joint == joint).reduce(stricter);
        Joint::ALL.iter().filter_map(of)
    }

    /// Makes `wanted` their requests. Asking again doesn't lose the coach's yes, and one that the
    /// coach has declined stays, so that dropping it is no way round that.
    pub fn ask_for(&mut self, wanted: &[Ix], profile: &Profile, catalog: &Catalog) {
        let mut earlier = std::mem::take(&mut self.requests);
        for &ix in wanted {
            let known = earlier.iter().position(|ask| ask.exercise.id == catalog[ix].id);
            let ask = known.map_or_else(|| Ask::new(profile, catalog, ix), |at| earlier.remove(at));
            self.requests.push(ask);
        }
        self.requests.extend(earlier.into_iter().filter(|ask| ask.standing == Standing::Declined));
    }

    /// Adds the wishes that were `heard` in `words`.
    pub fn hear(
        &mut self,
        words: String,
        heard: ParsedCheckIn,
        profile: &Profile,
        catalog: &Catalog,
    ) {
        let today = heard.preferences;
        self.intensity = today.intensity.or(self.intensity);
        self.muscle_lessen |= today.muscle_lessen;
        self.muscle_target = (self.muscle_target | today.muscle_target) - self.muscle_lessen;
        for ix in today.exercise_requests.include.iter().filter_map(|id| catalog.by_id(id)) {
            if self.requests.iter().all(|ask| ask.exercise.id != catalog[ix].id) {
                self.requests.push(Ask::new(profile, catalog, ix));
            }
        }
        let is_new = !self.words.contains(&words);
        add_once(&mut self.words, words);
        heard.questions.into_iter().for_each(|it| add_once(&mut self.questions, it));
        heard.unread.into_iter().for_each(|it| add_once(&mut self.unread, it));
        heard.conditions.into_iter().for_each(|it| add_once(&mut self.conditions, it));
        if let Some(urgent) = heard.urgent {
            let level = self.urgent.as_ref().map_or(urgent.level, |it| it.level.max(urgent.level));
            let urgent = self.urgent.insert(level.into());
            // The advice is the same for a second warning sign, and the sign is new.
            self.ticked.retain(|it| !is_new || it != urgent.advice);
        }
    }

    /// Marks `items` as dealt with. They are named in full, so that none is ticked unseen.
    pub fn tick(&mut self, items: &[String]) -> Result<(), Faults> {
        let advice = self.urgent.as_ref().map(|urgent| urgent.advice);
        let known = |item: &String| {
            let lists = [&self.questions, &self.unread, &self.conditions];
            let is_known = lists.iter().any(|it| it.contains(item)) || advice == Some(item);
            let unknown = || Fault::new(Code::InvalidValue, "this check-in has no such item");
            is_known.then(|| item.clone()).ok_or_else(unknown)
        };
        Faults::each(items, known)?.into_iter().for_each(|it| add_once(&mut self.ticked, it));
        Ok(())
    }

    pub fn is_ticked(&self, item: &str) -> bool {
        self.ticked.iter().any(|ticked| ticked == item)
    }

    /// The advice, questions and unread words that no coach has ticked yet.
    pub(super) fn to_tick(&self) -> impl Iterator<Item = &str> {
        let said = self.questions.iter().chain(&self.unread).map(String::as_str);
        self.urgent.iter().map(|it| it.advice).chain(said).filter(|it| !self.is_ticked(it))
    }

    /// The requests that the coach has said no to.
    pub fn declined(&self, catalog: &Catalog) -> impl Iterator<Item = Ix> {
        let declined = self.requests.iter().filter(|ask| ask.standing == Standing::Declined);
        declined.filter_map(move |ask| catalog.by_id(ask.exercise.id.as_str()))
    }

    /// Its wishes, for the planner. A request for something that the catalogue has lost is dropped.
    pub fn as_client(&self, catalog: &Catalog) -> Client {
        let accepted = self.requests.iter().filter(|ask| ask.standing == Standing::Accepted);
        let include = accepted.map(|ask| ask.exercise.id.to_string());
        Client {
            intensity: self.intensity,
            muscle_target: self.muscle_target,
            muscle_lessen: self.muscle_lessen,
            exercise_requests: ExerciseRequests {
                include: include.filter(|id| catalog.by_id(id).is_some()).collect(),
                avoid: Vec::new(),
            },
            ..Client::default()
        }
    }
}
