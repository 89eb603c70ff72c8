//! Kinds of equipment: an open vocabulary with one spelling for each kind.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::code::Code;
use crate::fault::Fault;
use crate::{ids, text, vocab};

/// The kinds that the built-in catalogue uses, each with other names for it.
const KNOWN: &[(&str, &[&str])] = &[
    ("barbell", &["bb", "olympic bar", "olympic barbell"]),
    ("dumbbells", &["db", "dumbell", "adjustable dumbbells", "hand weights", "powerblock"]),
    ("bench", &["weight bench", "flat bench", "adjustable bench", "incline bench"]),
    ("kettlebell", &["kb"]),
    (
        "bands",
        &[
            "resistance band",
            "mini band",
            "theraband",
            "loop band",
            "elastic band",
            "exercise band",
            "booty band",
            "resistance tube",
        ],
    ),
    (
        "cable_machine",
        &[
            "cable",
            "cable tower",
            "cable station",
            "cable crossover",
            "functional trainer",
            "pulley",
        ],
    ),
    ("back_machine", &[]),
    ("trx", &["suspension trainer", "suspension straps", "sling trainer"]),
    ("landmine", &[]),
    ("box", &["plyo box", "jump box"]),
    ("pull_up_bar", &["chin up bar", "chinning bar", "doorway pull up bar"]),
    ("dip_bars", &["parallel bars", "dip station"]),
    ("rings", &["gymnastic rings", "gym rings"]),
    ("ez_bar", &["ez curl bar", "curl bar"]),
    ("trap_bar", &["hex bar"]),
    ("smith_machine", &["smith", "multipower"]),
    ("weight_plate", &["plate", "bumper plate"]),
    ("med_ball", &["medicine ball", "slam ball", "wall ball"]),
    (
        "swiss_ball",
        &["stability ball", "exercise ball", "gym ball", "yoga ball", "physio ball", "fitball"],
    ),
    ("bosu_ball", &["bosu"]),
    ("ab_wheel", &["ab roller"]),
    ("sliders", &["gliders", "gliding discs", "valslides"]),
    ("sandbag", &[]),
    ("sled", &["prowler"]),
    ("battle_ropes", &["battling ropes"]),
    ("jump_rope", &["skipping rope", "speed rope"]),
    ("foam_roller", &["foam roll"]),
    (
        "rower",
        &["rowing machine", "row erg", "concept2", "concept2 rower", "waterrower", "indoor rower"],
    ),
    (
        "bike",
        &[
            "exercise bike",
            "stationary bike",
            "spin bike",
            "indoor bike",
            "recumbent bike",
            "air bike",
            "fan bike",
            "airdyne",
            "assault bike",
            "echo bike",
            "bike erg",
            "wattbike",
            "peloton",
            "turbo trainer",
        ],
    ),
    ("treadmill", &["running machine", "woodway", "assault runner"]),
    ("elliptical", &["cross trainer", "elliptical trainer", "elliptical machine"]),
    ("stair_climber", &["stairmaster", "stepmill", "stair machine"]),
    ("ski_erg", &["ski machine"]),
    ("pool", &["swimming pool"]),
    ("ghd", &["glute ham developer"]),
    ("roman_chair", &["hyperextension bench", "back extension bench"]),
    ("leg_press", &["leg press machine"]),
    (NO_OUTDOORS, &["indoors", "indoors only"]),
];

/// In a list of what somebody has, this says that they can't train outside.
const NO_OUTDOORS: &str = "no_outdoors";
/// In such a list, each of these is a full gym.
const FULL_GYM: [&str; 3] = ["any", "all", "full_gym"];
/// What any home has. The built-in exercises that use these list no equipment.
const HOUSEHOLD: &str = "chair stool sofa couch bed table counter wall door doorway floor stair mat \
    yogamat exercisemat towel pillow cushion broomstick";

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[schemars(inline)]
pub struct Equipment(String);

impl Equipment {
    /// `Dumbbell`, `DBs` and `dumbbells` are one kind. An unknown word is a kind of its own.
    pub fn new(word: &str) -> Self {
        if KNOWN.iter().any(|(kind, _)| *kind == word) {
            return Self(word.to_owned());
        }
        let stem = text::stem(word);
        let known = KNOWN.iter().find(|(kind, others)| {
            let mut names = std::iter::once(kind).chain(*others);
            names.any(|name| name.get(..1) == stem.get(..1) && text::stem(name) == stem)
        });
        Self(known.map_or_else(|| text::key(word), |(kind, _)| (*kind).to_owned()))
    }

    /// Whether somebody who `has` those kinds has this one. No list is a full gym, and anybody
    /// has the outdoors unless they say not.
    pub fn is_among(&self, has: Option<&[Self]>) -> bool {
        let Some(has) = has else { return true };
        if self.0 == "outdoors" {
            return !has.iter().any(Self::is_no_outdoors);
        }
        has.iter().any(|kind| kind == self || kind.is_full_gym())
    }

    pub fn is_full_gym(&self) -> bool {
        FULL_GYM.contains(&self.as_str())
    }

    /// `none`, or another word for having no equipment.
    pub fn is_body_weight(&self) -> bool {
        matches!(self.as_str(), "none" | "bodyweight" | "body_weight")
    }

    /// A chair, a mat or the like: no typo in a list of what somebody has, though nothing needs it.
    pub fn is_household(&self) -> bool {
        let stem = text::stem(&self.0);
        HOUSEHOLD.split(' ').any(|thing| thing == stem)
    }

    pub fn is_no_outdoors(&self) -> bool {
        self.0 == NO_OUTDOORS
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The kind as it stands in a sentence: `pull up bar`.
    pub fn label(&self) -> String {
        self.0.replace('_', " ")
    }

    /// What somebody `has`, for a list that follows "with". It is never empty.
    pub fn labels(has: &[Self]) -> Vec<String> {
        let things = has.iter().filter(|kind| !kind.is_body_weight() && !kind.is_no_outdoors());
        let mut labels = Vec::from_iter(things.map(Self::label));
        if has.iter().any(Self::is_full_gym) {
            labels = vec!["a full gym".to_owned()];
        } else if labels.is_empty() {
            labels.push("no equipment".to_owned());
        }
        labels.extend(has.iter().find(|kind| kind.is_no_outdoors()).map(Self::label));
        labels
    }
}

impl FromStr for Equipment {
    type Err = Fault;

    fn from_str(word: &str) -> Result<Self, Fault> {
        let kind = Self::new(ids::checked(word)?);
        if kind.0.is_empty() {
            let message = format!("{} is not a kind of equipment", text::quoted(word));
            return Err(Fault::new(Code::InvalidValue, message));
        }
        Ok(kind)
    }
}

impl<'de> Deserialize<'de> for Equipment {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        vocab::read_word(input, "equipment", Self::from_str)
    }
}

impl fmt::Display for Equipment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_kind_are_equal() {
        for word in ["Dumbbell", "DBs", "dumbbells"] {
            assert_eq!(Equipment::new(word).as_str(), "dumbbells");
        }
        assert_eq!(Equipment::new("Pull-up Bars").as_str(), "pull_up_bar");
        assert_eq!(Equipment::new("Tractor Tyre").as_str(), "tractor_tyre");
    }

    #[test]
    fn a_list_is_worded_by_what_it_means() {
        for (kinds, words) in [
            ("none", "no equipment"),
            ("bodyweight bench pull_up_bar", "bench and pull up bar"),
            ("any", "a full gym"),
            ("no_outdoors", "no equipment and no outdoors"),
        ] {
            let has = Vec::from_iter(kinds.split(' ').map(Equipment::new));
            assert_eq!(text::list(Equipment::labels(&has), "and"), words);
        }
    }

    #[test]
    fn brands_and_everyday_words_are_understood() {
        for (word, kind) in [
            ("Airdyne", "bike"),
            ("Assault Bike", "bike"),
            ("Concept 2", "rower"),
            ("TheraBands", "bands"),
            ("StairMaster", "stair_climber"),
            ("SkiErg", "ski_erg"),
        ] {
            assert!(Equipment::new(kind).is_among(Some(&[Equipment::new(word)])), "{word}");
        }
        let words = ["chair", "Yoga mats", "stairs", "roman chair", "chian"];
        assert_eq!(
            words.map(|it| Equipment::new(it).is_household()),
            [true, true, true, false, false]
        );
    }
}
