//! The knee exercises: entries of the built-in catalogue with a knee profile.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Item::{self, F1, F2, F4, Sp1, Sp4, Sp5};
use super::{Check, Language, Target};
use crate::catalog::{Catalog, Demand, Exercise, Pattern};
use crate::code::Code;
use crate::fault::Fault;
use crate::ids::ExerciseId;
use crate::vocab::Set;
use crate::{text, vocabulary};

vocabulary! {
    /// From the least demanding to the most.
    Position as "position" {
        Supine = "supine_lying", SideLying = "side_lying", Seated = "seated",
        Quadruped = "quadruped",
        /// With a chair, a counter or a rail to hold.
        Supported = "supported_stand",
        DoubleLeg = "dl_stand", Split = "split_stand", SingleLeg = "sl_stand",
    }
}

vocabulary! {
    Kind as "kind of exercise" {
        /// Repetitions, off the feet.
        Floor = "floor",
        Standing = "standing",
        /// One long hold to a set.
        Hold = "hold",
        /// Repeated short contractions with no movement.
        Squeeze = "squeeze",
    }
}

impl Position {
    pub fn is_standing(self) -> bool {
        self >= Self::Supported
    }

    /// The questionnaire items that bear on it.
    pub fn items(self) -> &'static [Item] {
        match self {
            Self::Supine | Self::SideLying | Self::Seated | Self::Supported => &[],
            Self::Quadruped => &[Sp5],
            Self::DoubleLeg => &[F4, Sp1],
            Self::Split => &[F2, F4, Sp1, Sp4],
            Self::SingleLeg => &[F1, F2, Sp4],
        }
    }

    /// The items that the review reads for a stance. One leg is never easier than two.
    pub(super) fn reviewed_items(self) -> &'static [Item] {
        match self {
            Self::SingleLeg => &[F1, F2, F4, Sp1, Sp4],
            Self::DoubleLeg | Self::Split => self.items(),
            Self::Supported => &[F4, Sp1],
            Self::Supine | Self::SideLying | Self::Seated | Self::Quadruped => &[],
        }
    }
}

/// Recruitment from 0 to 5.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Muscles {
    pub quad: u8,
    pub hamstring: u8,
    pub glute_max: u8,
    pub hip_flexors: u8,
    pub glute_med_min: u8,
    pub adductors: u8,
}

impl Muscles {
    fn named(self) -> [(&'static str, u8); 6] {
        [
            ("hip flexors", self.hip_flexors),
            ("adductors", self.adductors),
            ("hamstrings", self.hamstring),
            ("glute max", self.glute_max),
            ("hip abductors", self.glute_med_min),
            ("quadriceps", self.quad),
        ]
    }

    /// The summed difference in the six muscles.
    pub(super) fn distance(self, other: Self) -> u8 {
        self.named().into_iter().zip(other.named()).map(|(a, b)| a.1.abs_diff(b.1)).sum()
    }

    pub(super) fn strongest(self) -> (&'static str, u8) {
        self.named().into_iter().max_by_key(|muscle| muscle.1).unwrap_or_default()
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KneeExercise {
    pub number: u8,
    pub id: ExerciseId,
    pub position: Position,
    /// From 1 to 10.
    pub difficulty: u8,
    pub muscles: Muscles,
    /// Needs the trunk held steady over the working side.
    pub core_ipsi: bool,
    /// Trains the trunk against the opposite limb.
    pub core_contra: bool,
    pub toe_touch: bool,
    pub kneels: bool,
    pub kind: Kind,
    pub easier: Option<ExerciseId>,
    /// Seated, or with something to hold, so that no risk or answer rules out its stance.
    pub supported: bool,
}

static ALL: LazyLock<Vec<KneeExercise>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/knee.json")).expect("built-in data parses")
});

impl PartialEq for KneeExercise {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl KneeExercise {
    /// In order of number.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    pub fn by_id(id: &str) -> Option<&'static Self> {
        ALL.iter().find(|exercise| exercise.id.as_str() == id)
    }

    /// The exercise with this id, number, or name in either language.
    pub fn find(words: &str) -> Result<&'static Self, Fault> {
        let catalog = Catalog::builtin();
        let by_number = || {
            let number = words.trim().parse::<u8>().ok()?;
            ALL.iter().find(|exercise| exercise.number == number)
        };
        let by_name = || {
            let mut named = catalog.named(words).iter();
            named.find_map(|&ix| Self::by_id(catalog[ix].id.as_str()))
        };
        let by_loose_id =
            || ALL.iter().find(|each| text::stem(each.id.as_str()) == text::stem(words));
        Self::by_id(words).or_else(by_number).or_else(by_name).or_else(by_loose_id).ok_or_else(
            || {
                let message = format!(
                    "{} is not one of the {} knee exercises",
                    text::quoted(words),
                    ALL.len()
                );
                let nearest = text::nearest_few(words, ALL.iter().map(|each| each.id.as_str()), 3);
                Fault::new(Code::UnknownExercise, message).suggesting(nearest)
            },
        )
    }

    /// Its entry in the built-in catalogue.
    pub fn entry(&self) -> &'static Exercise {
        static ENTRIES: LazyLock<Vec<&'static Exercise>> = LazyLock::new(|| {
            let entry = |each: &KneeExercise| Catalog::builtin().get(each.id.as_str());
            ALL.iter().map(entry).collect::<Option<_>>().expect("each is in the catalogue")
        });
        ENTRIES[usize::from(self.number) - 1]
    }

    pub fn name(&self, language: Language) -> &'static str {
        let entry = self.entry();
        entry.name_zh.as_ref().filter(|_| language == Language::Chinese).unwrap_or(&entry.name)
    }

    pub fn meets(&self, check: Check) -> bool {
        match check {
            Check::WeightBearing => self.position.is_standing(),
            Check::Kneeling => self.kneels,
            Check::CoreStability => self.core_ipsi,
        }
    }

    /// A stand, a squat, a lunge or a step.
    pub fn is_daily_function(&self) -> bool {
        matches!(self.entry().movement_pattern, Some(Pattern::Squat | Pattern::Lunge))
            && self.kind == Kind::Standing
    }

    pub fn is_balance(&self) -> bool {
        self.position == Position::Supported && self.entry().movement_pattern == Some(Pattern::Core)
    }

    pub(super) fn is_step(&self) -> bool {
        self.entry().needs("box")
    }

    pub(super) fn bends_deeply(&self) -> bool {
        self.entry().has_demand(Demand::DeepKneeFlexion)
    }

    /// Those of `targets` that it covers.
    pub fn covers(&self, targets: Set<Target>) -> Set<Target> {
        targets.iter().filter(|target| target.is_covered_by(self)).collect()
    }

    /// Adductor work with no abductor work to balance it, which only a varus knee wants.
    pub(super) fn pulls_the_knee_in(&self, targets: Set<Target>) -> bool {
        Target::Varus.is_covered_by(self)
            && !Target::Valgus.is_covered_by(self)
            && !targets.contains(Target::Varus)
    }

    /// The exercises below it, nearest first.
    pub fn easier_chain(&self) -> impl Iterator<Item = &'static Self> + use<> {
        let easier = |exercise: &Self| Self::by_id(exercise.easier.as_ref()?.as_str());
        std::iter::successors(easier(self), move |exercise| easier(exercise))
    }
}
