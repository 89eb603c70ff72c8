//! The programmes compiled into Spotter.

use serde::Deserialize;

use super::{Day, Phase};
use crate::text::counted;
use crate::vocab::Vocabulary;
use crate::vocabulary;

vocabulary! {
    Builtin as "built-in programme" {
        FullBody2 = "full-body-2", FullBody3 = "full-body-3", UpperLower4 = "upper-lower-4",
        FiveThreeOne = "five-three-one", Gzclp = "gzclp", NoviceAb = "novice-ab",
    }
    synonyms {
        "2" => [FullBody2], "2 days" => [FullBody2], "3" => [FullBody3], "3 days" => [FullBody3],
        "4" => [UpperLower4], "4 days" => [UpperLower4], "upper lower" => [UpperLower4],
        "531" => [FiveThreeOne], "5 3 1" => [FiveThreeOne],
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Template {
    pub name: String,
    pub phases: Vec<Phase>,
    pub days: Vec<Day>,
    pub days_per_week: Option<u32>,
}

impl Builtin {
    pub(super) const USUAL: Self = Self::FullBody3;

    /// Whether it fits itself to a person's level and goal. The others are published as they are.
    pub(super) fn fits_itself(self) -> bool {
        matches!(self, Self::FullBody2 | Self::FullBody3 | Self::UpperLower4)
    }

    pub(super) fn template(self) -> Template {
        let file = match self {
            Self::FullBody2 => include_str!("../../data/programmes/full-body-2.json"),
            Self::FullBody3 => include_str!("../../data/programmes/full-body-3.json"),
            Self::UpperLower4 => include_str!("../../data/programmes/upper-lower-4.json"),
            Self::FiveThreeOne => include_str!("../../data/programmes/five-three-one.json"),
            Self::Gzclp => include_str!("../../data/programmes/gzclp.json"),
            Self::NoviceAb => include_str!("../../data/programmes/novice-ab.json"),
        };
        serde_json::from_str(file).expect("built-in data parses")
    }

    /// A built-in name such as `Full body, 3 days`, for another number of `sessions` a week.
    /// None if it is right as it is, or is somebody's own.
    pub(super) fn recounted(name: &str, sessions: usize) -> Option<String> {
        let (stem, count) = name.rsplit_once(", ")?;
        let is_a_count = (1..=7).any(|days| count == counted(days, "day"));
        let is_built_in = |it: &Self| it.name().rsplit_once(", ").is_some_and(|it| it.0 == stem);
        let right = counted(sessions, "day");
        (is_a_count && count != right && Self::ALL.iter().any(is_built_in))
            .then(|| format!("{stem}, {right}"))
    }

    pub fn name(self) -> String {
        self.template().name
    }
}
