//! How an exercise is loaded, and so what a weight that is logged with it means.

use super::movement::Words;
use super::{Entry, Exercise, Pattern};
use crate::vocabulary;

vocabulary! {
    Loading as "loading" {
        Barbell = "barbell", CurlBar = "curl_bar",
        /// A barbell with plates on one end.
        Landmine = "landmine",
        Dumbbell = "dumbbell", Kettlebell = "kettlebell",
        /// A stack, or plates on a machine or a sled.
        Machine = "machine",
        /// A plate or a bag that is held.
        Plate = "plate",
        Ball = "ball",
        /// The whole body, plus any weight that is added.
        BodyWeight = "body_weight",
        /// The whole body less help. A weight of either sign is help.
        Assisted = "assisted",
        Band = "band",
        /// No load, unless somebody logs one.
        None = "none",
    }
}

/// The first kind in this list that an exercise needs is what gets loaded.
const LOADED: &[(&str, Loading)] = &[
    ("landmine", Loading::Landmine),
    ("barbell", Loading::Barbell),
    ("trap_bar", Loading::Barbell),
    ("smith_machine", Loading::Barbell),
    ("ez_bar", Loading::CurlBar),
    ("dumbbells", Loading::Dumbbell),
    ("kettlebell", Loading::Kettlebell),
    ("leg_press", Loading::Machine),
    ("sled", Loading::Machine),
    ("weight_plate", Loading::Plate),
    ("sandbag", Loading::Plate),
    ("med_ball", Loading::Ball),
    ("bands", Loading::Band),
];

/// Lifts of the whole body, which can take help or added weight.
const WHOLE_BODY: &str = "pull up, pullup, chin up, chinup, chin, dip, muscle up";
const PART_OF_THE_BODY: &str =
    "bench, chair, seated, machine, scapular, negative, kipping, hip, plank";
/// Lifts whose bar, plate or ball is only something to hang from or stand on.
const LEANED_ON: &str = "inverted row, australian, rack row, deficit push up, ball push up, \
    front foot elevated split squat";

/// Kinds of equipment that can be kept going on for minutes on end.
const STEADY: [&str; 8] =
    ["outdoors", "treadmill", "bike", "rower", "ski_erg", "elliptical", "stair_climber", "pool"];

impl Loading {
    /// Whether an exercise of this name takes help.
    pub fn is_named_assisted(name: &str) -> bool {
        let words = Words::new(name);
        words.has_any("assisted, assist") && (words.has_any(WHOLE_BODY) || words.has_any("push up"))
    }

    /// What its name and equipment point to.
    pub(super) fn likely(entry: &Entry) -> Self {
        let words = Words::new(&entry.name);
        let kinds = || entry.equipment.iter().flatten().map(|kind| kind.as_str());
        let has = |wanted| kinds().any(|kind| kind == wanted);
        let is_whole_body = words.has_any(WHOLE_BODY) && !words.has_any(PART_OF_THE_BODY);
        if has("assist_machine") || Self::is_named_assisted(&entry.name) {
            return Self::Assisted;
        } else if is_whole_body {
            return if has("bands") { Self::Assisted } else { Self::BodyWeight };
        } else if words.has_any(LEANED_ON) && !words.has_any("dumbbell, kettlebell, weighted") {
            return Self::None;
        }
        let machine = kinds().any(|kind| kind.ends_with("machine")).then_some(Self::Machine);
        let loaded = LOADED.iter().find(|(kind, _)| has(kind)).map(|&(_, loading)| loading);
        loaded.filter(|&it| it != Self::Band).or(machine).or(loaded).unwrap_or(Self::None)
    }

    /// Whether something other than the body or a band makes the load.
    pub fn is_implement(self) -> bool {
        !matches!(self, Self::BodyWeight | Self::Assisted | Self::Band | Self::None)
    }
}

impl Exercise {
    pub fn needs(&self, kind: &str) -> bool {
        self.equipment.iter().any(|each| each.as_str() == kind)
    }

    /// Whether it is done with one dumbbell or kettlebell for the whole body, and not one a hand.
    pub fn is_one_weight(&self) -> bool {
        let (words, has) = (Words::new(&self.name), |loading| self.loading == loading);
        has(Loading::Kettlebell) && !words.has_any("double")
            || has(Loading::Dumbbell)
                && words.has_any("goblet, sit to stand, hip thrust, bridge, sumo, pullover")
    }

    /// A pull-up or a dip whose name asks for no added weight, so that no load means the body alone.
    pub fn is_body_alone(&self) -> bool {
        self.loading == Loading::BodyWeight && !Words::new(&self.name).has_any("weighted")
    }

    /// Running, rowing and the like, done in one long stretch.
    pub fn is_steady(&self) -> bool {
        self.movement_pattern == Some(Pattern::Conditioning)
            && STEADY.iter().any(|kind| self.needs(kind))
            && !self.name.to_lowercase().contains("sprint")
    }
}

#[cfg(test)]
mod tests {
    use super::Loading::{self, *};
    use crate::catalog::{Catalog, Entry};

    #[test]
    fn what_is_only_hung_from_or_stood_on_is_no_load() {
        for (id, loading) in [
            ("inverted-row", None),
            ("deficit-push-up", None),
            ("front-foot-elevated-split-squat", None),
            ("medicine-ball-push-up", None),
            ("bench-dip", None),
            ("assisted-sit-to-stand", None),
            ("barbell-deficit-deadlift", Barbell),
            ("machine-seated-dip", Machine),
            ("weighted-dip", BodyWeight),
            ("chin-up", BodyWeight),
            ("assisted-dip", Assisted),
            ("band-assisted-pull-up", Assisted),
            ("landmine-press", Landmine),
            ("band-curl", Band),
        ] {
            assert_eq!(Catalog::builtin().get(id).unwrap().loading, loading, "{id}");
        }
        let named = |name: &str| Loading::likely(&Entry { name: name.into(), ..Entry::default() });
        assert_eq!(["Triceps Dip (Assisted)", "Zorb"].map(named), [Assisted, None]);
    }
}
